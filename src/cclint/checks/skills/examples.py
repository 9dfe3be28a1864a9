"""Tells text that only shows something from text that is meant to work."""

import re

from cclint.claude.skills.body import InlineCommand, line_before
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.source import Span
from cclint.syntax.markdown import fences, is_code

_FENCE_OF_A_FILE = re.compile(r"\s*[`~]+(?:markdown|md|yaml|\s+---)")  # its first line, or frontmatter below that


def is_in_code(span: Span) -> bool:
    return is_code(span.source, span.start)


def is_example(command: InlineCommand) -> bool:
    """Shown as what a command file looks like."""
    span = command.span
    if command.shell.text in ("command", "commands", "cmd"):
        return True
    fence = next((fence for fence in fences(span.source) if fence.start < span.start < fence.end), None)
    if fence and not span.text.startswith("`"):
        return _FENCE_OF_A_FILE.match(fence.text) is not None
    return line_before(span).endswith("`` ")


def is_documentation(skill: Skill) -> bool:
    """A copy for people to read, such as a translation, which need not be complete."""
    return skill.scope is Scope.LOOSE and "/docs/" in skill.path[len(skill.folder) :]

"""What Claude Code replaces in the body of a skill or command: arguments, inline commands and attached files.

A repository can hold a thousand bodies, so patterns are tried only where their first character stands.
"""

from __future__ import annotations

import re
from itertools import repeat
from typing import NamedTuple

from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Span
from cclint.syntax.shell import Shell

MAX_INLINE_COMMANDS = 100  # cclint reads no further

_SHARED_OPENINGS = "$!@"  # rare in text, and each begins several patterns
_POSITION = re.compile(r"\$(?<!(?<!\\)\\\$)([0-9])(?!\w|\.[0-9]|,[0-9]{3})")  # `$1`, but not `\$1` or `$1.50`
_SPARED_AFTER = r"""(?:awk\b[^'\n]*'\{ *print[ $\d,]*|\b[A-Z]{1,3})\Z"""  # `awk '{print $1}'`, and the cell `$B$2`
_INLINE_COMMAND = re.compile(r"!`(?<!\S!`)(?=([^`]+)`)")
_COMMAND_BLOCK = re.compile(r"!(?<=```!)\s*+((?s:.*?))```")
_MENTION = re.compile(r"@([\w./~${}-]{0,250}\.\w{1,8})(?![\w/-]|\.\w)")  # @docs/notes.md


class InlineCommand(NamedTuple):
    span: Span  # with its marks
    shell: Shell


def line_before(span: Span) -> str:
    """What stands before it on its line, within reason."""
    return span.source.text[max(span.start - 300, 0) : span.start].rpartition("\n")[2]


def matches_in_body(skill: Skill | Agent, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """`pattern` begins with a literal character."""
    first = pattern.pattern.lstrip("\\")[0]
    if first not in _SHARED_OPENINGS:
        return list(pattern.finditer(skill.source.text, skill.frontmatter.body_start))
    starts = _offsets(skill, first)
    return list(filter(None, map(pattern.match, repeat(skill.source.text), starts))) if starts else []


@remembered
def _offsets(skill: Skill | Agent, character: str) -> list[int]:
    text, offsets = skill.source.text, []
    at = text.find(character, skill.frontmatter.body_start)
    while at >= 0:
        offsets.append(at)
        at = text.find(character, at + 1)
    return offsets


@remembered
def positions(skill: Skill) -> list[Span]:
    """Each `$0` to `$9` that an argument replaces. `$0` is the first."""
    found = (skill.source.span(*match.span()) for match in matches_in_body(skill, _POSITION))
    return [span for span in found if not re.search(_SPARED_AFTER, line_before(span))]


@remembered
def inline_commands(skill: Skill | Agent) -> list[InlineCommand]:
    """They run wherever they stand, in a code fence too."""
    found = [_inline_command(skill, match, match.end(1) + 1) for match in matches_in_body(skill, _INLINE_COMMAND)]
    found = [one for one in found if line_before(one.span).count("`") % 2 == 0]  # not where the `!` ends a code span
    found += (_inline_command(skill, match, match.end()) for match in matches_in_body(skill, _COMMAND_BLOCK))
    return [one for one in found if one.shell.text.strip()][:MAX_INLINE_COMMANDS]


def _inline_command(skill: Skill | Agent, match: re.Match[str], last: int) -> InlineCommand:
    source, base = skill.source, match.start(1)
    shell = Shell(match[1].replace("\r\n", " \n"), lambda start, end: source.span(base + start, base + end))
    first = match.start() - len("```") if match.re is _COMMAND_BLOCK else match.start()
    return InlineCommand(source.span(first, last), shell)


@remembered
def mentions(skill: Skill | Agent) -> list[Span]:
    """The path of each `@file.ext`. The file is attached only where white space comes before the `@`."""
    return [skill.source.span(*match.span(1)) for match in matches_in_body(skill, _MENTION)]


def is_looked_up(skill: Skill, span: Span) -> bool:
    """Whether it lies in an inline command or an `@path`, where no model makes sense of it first."""
    in_command = any(one.span.start < span.start < one.span.end for one in inline_commands(skill))
    return in_command or re.search(r"(?<!\S)@\S*\Z", line_before(span)) is not None


def folders(skill: Skill) -> dict[str, str]:
    """The variables that stand for a folder, where that is known. They are replaced only in braces."""
    known = {
        "CLAUDE_SKILL_DIR": skill.own_folder,
        "CLAUDE_PLUGIN_ROOT": skill.folder if skill.scope is Scope.PLUGIN else None,
        "CLAUDE_PROJECT_DIR": skill.folder if skill.scope is Scope.PROJECT else None,
    }
    return {name: folder for name, folder in known.items() if folder}


def resolved_path(skill: Skill, written: str) -> str | None:
    """None where it depends on the project that the skill is used in, or on its arguments."""
    variable = re.match(r"\$\{(\w+)\}/", written)
    folder = folders(skill).get(variable[1] if variable else "CLAUDE_PROJECT_DIR")
    rest = written[variable.end() :] if variable else written
    return paths.join(folder, rest) if folder and not re.search(r"^[/~]|[${]", rest) else None

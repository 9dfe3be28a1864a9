"""Whether an inline command of a skill may run.

Nobody is asked. One that needs approval ends the invocation, except in auto mode, where the model is told to run it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.facts.skills import FILE_READERS, READ_ONLY_PROGRAMS, READ_ONLY_USES
from cclint.claude.permissions.rules import PermissionRule, parse_rule
from cclint.claude.settings.files import Settings
from cclint.claude.skills.files import Skill
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.syntax.shell import Command, Shell

_ARGUMENT = r"\$(?:ARGUMENTS(?:\[\d+\])?|\d)"
_REPLACED_FIRST = (
    rf"{_ARGUMENT}\w*|\$HOME|\$\{{CLAUDE_(?:SKILL_DIR|PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|SESSION_ID|EFFORT)\}}"
)
_WRAPPERS = ("timeout", "time", "nice", "nohup")


class Refusal(NamedTuple):
    reason: Literal["deny", "ask", "outside-project", "uncheckable", "no-rule"]
    subject: str  # the rule's pattern, the path, the part that cannot be checked, or the command


def refusals(skill: Skill, shell: Shell, settings: Settings) -> Iterator[Refusal]:
    """Where it depends on what is known only at run time, there is none."""
    yield from _matching("deny", shell, settings)
    if _asks_for_nothing(skill, settings):
        return
    allowed = _rules(settings, "allow", *(entry.text for entry in entries(skill.fields.get("allowed-tools"))))
    rules = [rule for rule in allowed if rule.tool == "Bash"]
    yield from _matching("ask", shell, settings)
    if any(rule.content is None for rule in rules):
        return
    if not any(rule.tool == "Read" and rule.content for rule in allowed):
        yield from _reads_outside(skill, shell, settings)
    if not re.search(_ARGUMENT, shell.text) and any(rule.content == shell.text.strip() for rule in rules):
        return
    if unknown := next(_unchecked_parts(skill, shell), None):
        yield Refusal("uncheckable", unknown)
        return
    for command in shell.commands:
        text = shell.text_of(command.node)
        if _needs_approval(command, settings) and not any(_may_match(rule, text) for rule in rules):
            yield Refusal("no-rule", text)


def _matching(effect: Literal["deny", "ask"], shell: Shell, settings: Settings) -> Iterator[Refusal]:
    """Such a rule beats any that allows."""
    for rule in _rules(settings, effect):
        if rule.content and any(rule.matches("Bash", shell.text_of(one.node)) for one in shell.commands):
            yield Refusal(effect, rule.content)


def _rules(settings: Settings, effect: str, *more: str) -> list[PermissionRule]:
    written = (item.string or "" for item in settings.items("permissions", effect))
    return [rule for rule in map(parse_rule, (*written, *more)) if rule]


def _reads_outside(skill: Skill, shell: Shell, settings: Settings) -> Iterator[Refusal]:
    """No rule for the command itself makes up for this."""
    own = f"~/.claude/skills/{skill.name}" if skill.scope is Scope.USER and not skill.is_command else ""
    if settings.items("permissions", "additionalDirectories"):
        return
    operands = (word for command in shell.commands if command.name in FILE_READERS for word in command.words[1:])
    for word in operands:
        path = word.expand({"CLAUDE_SKILL_DIR": own}) if own else word.literal
        if path and path.startswith(("~/", "/etc/", "/var/")):
            yield Refusal("outside-project", path)


def _asks_for_nothing(skill: Skill, settings: Settings) -> bool:
    sandbox = settings.value("sandbox", "enabled")
    is_lenient = settings.string("permissions", "defaultMode") in ("bypassPermissions", "auto")
    return is_lenient or bool(sandbox and sandbox.value) or skill.fields.string_at("shell") == "powershell"


def _unchecked_parts(skill: Skill, shell: Shell) -> Iterator[str]:
    named = {f"${name}" for name in skill.argument_names}
    named.update(f"${shell.text_of(node).partition('=')[0]}" for node in shell.nodes("variable_assignment"))
    for node in shell.nodes("command_substitution", "expansion", "simple_expansion"):
        text = shell.text_of(node).strip()
        # Beside other text in double quotes, a command is checked by itself and a common variable passes.
        is_in_text = node.parent and any(part.type == "string_content" for part in node.parent.children)
        passes = is_in_text and not text.startswith(("${", "$CLAUDE_"))
        if not passes and text not in named and not re.fullmatch(_REPLACED_FIRST, text):
            yield text


def _needs_approval(command: Command, settings: Settings) -> bool:
    words = [word.literal or "" for word in command.words]
    program = command.words[0].span.text if words else "true"
    edits_freely = settings.string("permissions", "defaultMode") == "acceptEdits"
    if edits_freely and program in ("mkdir", "touch", "rm", "rmdir", "mv", "cp"):
        return False
    if program in READ_ONLY_PROGRAMS or program in _WRAPPERS or re.match(_ARGUMENT, program):
        return False
    if words[:2] == ["git", "config"]:
        return "--get" not in words
    return len(words) < 2 or words[1] not in READ_ONLY_USES.get(program, ())


def _may_match(rule: PermissionRule, text: str) -> bool:
    """Arguments are put in first, and may be anything."""
    fixed, *open_end = re.split(_ARGUMENT, " ".join(text.split()), maxsplit=1)
    if not open_end:
        return rule.matches("Bash", fixed) or rule.matches("Bash", text)
    is_begun = (rule.content or "").startswith(fixed) and not re.search(_ARGUMENT, rule.content or "")
    return is_begun or rule.matches("Bash", re.sub(_ARGUMENT, "x", text)) or rule.matches("Bash", fixed.strip())

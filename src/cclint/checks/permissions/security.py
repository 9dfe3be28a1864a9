"""Permissions that leave nothing to ask about."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.permissions.review import entries
from cclint.checks.rule import ADVICE, PROVEN, WARNING, Context, file_rule
from cclint.checks.settings.security import is_shared
from cclint.claude.facts.releases import MODES_NOT_IN_PROJECTS
from cclint.claude.permissions.rules import PermissionRule, parse_rule
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Impact, Related
from cclint.phrases import quoted
from cclint.syntax.data import Node

# Each runs the command that follows it. So does `eval`, but that asks first whatever is allowed.
_ANY_COMMAND = r"\*+|(sudo|env|xargs|(/usr)?(/bin/)?(ba|da|z|fi)?sh( -l?c)?)(:\*| ?\*)"
_RUN = "run any command"
_ANY_FILE = r"(//|~/)\*\*(/\*)?"


@file_rule("permission-too-broad", WARNING, subjects.settings_files, security=7.0)
def permission_too_broad(file: SettingsFile, context: Context) -> Iterator[Finding]:
    session = context.project.session_for(file.folder)
    by_power: dict[str, list[Node]] = {}
    for entry in entries(file, context):
        rule = None if entry.place.restricts else entry.rule
        if rule and (power := _unlimited_power(rule)) and not _is_overridden(rule, session):
            by_power.setdefault(power, []).append(entry.node)
    for power, (first, *others) in by_power.items():
        sandbox = session.settings.value("sandbox", "enabled")
        is_imposed = is_shared(file, context) and not (sandbox and sandbox.value)
        whom = ", for everyone who trusts this folder" if is_imposed else ""
        yield Finding(
            PROVEN,
            first.span,
            f"{quoted(first.string or '')} lets Claude {power} without asking{whom}.{_about_auto_mode(power, session)}",
            f"Allow only what the work needs, such as `{'Bash(npm test *)' if power == _RUN else 'Edit(~/notes/**)'}`.",
            related=[Related(other.span, "this one does too") for other in others],
            impact=Impact.FULL if is_imposed else ADVICE,
        )


def _is_overridden(rule: PermissionRule, session: Session) -> bool:
    limits = (node for effect in ("deny", "ask") for node in session.settings.items("permissions", effect))
    return any((limit := parse_rule(node.string or "")) and limit.covers(rule) for node in limits)


def _about_auto_mode(power: str, session: Session) -> str:
    from cclint.claude.permissions.decisions import has_auto_mode

    if power == _RUN and has_auto_mode(session):
        return " Auto mode sets such a rule aside, but `default` mode, `acceptEdits` and plain `claude -p` do not."
    return ""


def allows_any_command(rule: PermissionRule) -> bool:
    return rule.tool in ("Bash", "PowerShell") and re.fullmatch(_ANY_COMMAND, rule.content or "*") is not None


def _unlimited_power(rule: PermissionRule) -> str | None:
    if allows_any_command(rule):
        return _RUN
    if rule.tool == "Edit" and re.fullmatch(_ANY_FILE, rule.content or ""):
        return "change files outside the project"
    return None


@file_rule("permission-bypass-mode", WARNING, subjects.settings_files, security=7.5)
def permission_bypass_mode(file: SettingsFile, context: Context) -> Iterator[Finding]:
    mode = file.root.get("permissions", "defaultMode")
    # Where a project cannot set it, that is another rule's finding.
    ignored = MODES_NOT_IN_PROJECTS.at(context.workspace.release) if file.scope in (Scope.PROJECT, Scope.LOCAL) else ()
    if mode and mode.string == "bypassPermissions" and mode.string not in ignored:
        message = "Every session starts with no prompts, so text hidden in a file or web page can get commands run."
        remedy = "Use `acceptEdits`, or `auto` in `~/.claude/settings.json`. Keep this mode for containers."
        yield Finding(PROVEN, mode.span, message, remedy)

"""Permissions that leave nothing to ask about."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.permissions.review import entries
from cclint.checks.rule import ADVICE, PROVEN, WARNING, Context, file_rule
from cclint.checks.settings.security import is_shared
from cclint.claude.facts.releases import MODES_NOT_IN_PROJECTS
from cclint.claude.permissions.rules import PermissionRule
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Impact
from cclint.phrases import quoted

# Each runs the command that follows it.
_ANY_COMMAND = r"\*+|(sudo|eval|env|xargs|(/usr)?(/bin/)?(ba|da|z|fi)?sh( -l?c)?)(:\*| ?\*)"
_ANY_FILE = r"(//|~/)\*\*(/\*)?"


@file_rule("permission-too-broad", WARNING, subjects.settings_files, security=7.0)
def permission_too_broad(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for entry in entries(file, context):
        if entry.rule is None or entry.place.restricts or not (power := _unlimited_power(entry.rule)):
            continue
        sandbox = context.project.session_for(file.folder).settings.value("sandbox", "enabled")
        is_imposed = is_shared(file, context) and not (sandbox and sandbox.value)
        whom = ", for everyone who trusts this folder" if is_imposed else ""
        message = f"{quoted(entry.node.string or '')} lets Claude {power} without asking{whom}."
        remedy = "Allow only what the work needs, such as `Bash(npm test *)`."
        yield Finding(PROVEN, entry.node.span, message, remedy, impact=Impact.FULL if is_imposed else ADVICE)
        return  # one finding a file


def allows_any_command(rule: PermissionRule) -> bool:
    return rule.tool in ("Bash", "PowerShell") and re.fullmatch(_ANY_COMMAND, rule.content or "*") is not None


def _unlimited_power(rule: PermissionRule) -> str | None:
    if allows_any_command(rule):
        return "run any command"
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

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
from cclint.finding import Finding, Impact, Related
from cclint.phrases import quoted

_ANY_COMMAND = r"\*+|(sudo|eval|(ba|z)?sh( -c)?)(:\*| ?\*)"
_ANY_CODE = r"(python[\d.]*|node|bun|deno|ruby|perl|php)( -[ce])?(:\*| ?\*)"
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
    yield from _way_round_denied_reads(file, context)


def _way_round_denied_reads(file: SettingsFile, context: Context) -> Iterator[Finding]:
    rules = [(entry, entry.rule) for entry in entries(file, context) if entry.rule]
    denied = [one.node for one, rule in rules if one.place.effect == "deny" and rule.tool == "Read" and rule.content]
    sandbox = context.project.session_for(file.folder).settings.value("sandbox", "enabled")
    if not denied or (sandbox and sandbox.value):
        return
    for entry, rule in rules:
        if rule.tool == "Bash" and not entry.place.restricts and re.fullmatch(_ANY_CODE, rule.content or ""):
            yield Finding(
                PROVEN,
                entry.node.span,
                f"Outside auto mode, {quoted(entry.node.string or '')} lets Claude run any code without asking, and "
                f"that code can read what {quoted(denied[0].string or '')} denies.",
                "Allow only the scripts that the work needs, or turn on `sandbox`, which holds programs to deny rules.",
                related=[Related(denied[0].span, "this does not hold for a program")],
            )
            return


def _unlimited_power(rule: PermissionRule) -> str | None:
    if rule.tool in ("Bash", "PowerShell") and re.fullmatch(_ANY_COMMAND, rule.content or "*"):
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

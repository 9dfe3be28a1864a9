"""Permission rules that match nothing, or less than they seem to."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.permissions.diagnosis import Diagnosis, Kind
from cclint.checks.permissions.review import Entry, entries
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule
from cclint.claude.settings.files import SettingsFile
from cclint.finding import Finding, Fix, Impact
from cclint.phrases import listed, quoted

_VERBS = {"allow": ("allow", "allows"), "ask": ("ask about", "asks about"), "deny": ("deny", "denies")}


@file_rule("permission-malformed", ERROR, subjects.settings_files, fix="safe")
def permission_malformed(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("malformed", file, context)


@file_rule("permission-tool-unknown", ERROR, subjects.settings_files, fix="safe")
def permission_tool_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("tool-unknown", file, context)


@file_rule("permission-never-matches", ERROR, subjects.settings_files, fix="safe")
def permission_never_matches(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("never-matches", file, context)


@file_rule("permission-too-narrow", WARNING, subjects.settings_files)
def permission_too_narrow(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("too-narrow", file, context)


@file_rule("permission-directory-ignored", WARNING, subjects.settings_files)
def permission_directory_ignored(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for node in file.root.items_at("permissions", "additionalDirectories"):
        written = node.string or ""
        folder = re.sub(r"^\$\{?CLAUDE_PROJECT_DIR\}?/", "", re.sub(r"^\$\{?HOME\}?(?=/|$)", "~", written))
        folder = re.sub(r"/\*\*?(/\*)?/?$", "", folder)
        is_plain = not re.search(r"^\$[{A-Z]|\*", folder)
        message = f"{quoted(written)} gives access to no folder: variables and wildcards are taken literally."
        message += " Outside auto mode, Claude must ask before it reads there."
        if not is_plain or (written and not folder):
            yield Finding(PROVEN, node.span, message, "Write the path of one folder. It may begin with `~/` or `../`.")
        elif folder != written:
            yield Finding(PROVEN, node.span, message, f"Write {quoted(folder)}.")


def _findings(kind: Kind, file: SettingsFile, context: Context) -> Iterator[Finding]:
    for entry in entries(file, context):
        found = entry.diagnosis
        if found is None or found.kind != kind:
            continue
        _, verb = _VERBS[entry.place.effect]
        if found.matches_nothing:
            outcome = f"probably {verb} nothing" if found.evidence is SUSPECTED else f"{verb} nothing"
        else:
            outcome = f"{verb} less than it seems to"
        message, impact = f"{quoted(entry.node.string or entry.node.span.text)} {outcome}: {found.why}.", found.impact
        if found.matches_nothing and not entry.place.restricts and impact is Impact.FULL:
            # Auto mode runs the call all the same, unless its safety check objects.
            message, impact = f"{message} Such calls need a prompt, or auto mode's safety check.", REDUCED
        fix = partial(_fix, entry, file, context) if found.fix else None
        yield Finding(found.evidence, entry.node.span, message, _help(entry, found), fix, impact=impact)


def _help(entry: Entry, found: Diagnosis) -> str:
    if found.help:
        return found.help
    if not entry.place.restricts and {"Bash", "Bash(*)"} & set(found.instead):
        return "Allow the commands that Claude needs, as in `Bash(npm test *)`. `Bash` alone allows every command."
    if not found.instead:
        return "Name exactly what the rule is for, or remove it."
    rules = listed([quoted(rule) for rule in found.instead if rule != entry.node.string], most=3)
    advice = f"Add {rules}" if entry.node.string in found.instead else f"Write {rules}"
    verb, _ = _VERBS[entry.place.effect]
    return f"{advice}." if found.fix else f"{advice}, if that is what you mean to {verb}."


def _fix(entry: Entry, file: SettingsFile, context: Context) -> Fix | None:
    from cclint.checks.permissions.respelling import respell

    return respell(entry, context.project.session_for(file.folder), file)

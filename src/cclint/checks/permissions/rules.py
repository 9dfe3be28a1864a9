"""Permission rules that match nothing, or less than they seem to."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.permissions.diagnosis import CERTAIN, HARMLESS, LIKELY, PLAIN, Flaw
from cclint.checks.permissions.paths import directory_flaw
from cclint.checks.permissions.review import Entry, entries_in
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.claude.settings.files import SettingsFile
from cclint.edits.json import remove_member
from cclint.edits.json_moves import replace_member
from cclint.finding import Finding, Fix
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node

_LEVELS = {HARMLESS: NOTE, LIKELY: WARNING, CERTAIN: ERROR, PLAIN: ERROR}
_VERBS = {"allow": "allows", "ask": "asks about", "deny": "denies"}


def entries(file: SettingsFile, context: Context) -> list[Entry]:
    return entries_in(context.project.session_for(file.folder), file)


@file_rule("permission-malformed", ERROR, subjects.settings_files, fix="safe")
def permission_malformed(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("malformed", file, context)


@file_rule("permission-tool-unknown", ERROR, subjects.settings_files, fix="safe")
def permission_tool_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("unknown-tool", file, context)


@file_rule("permission-never-matches", ERROR, subjects.settings_files, fix="safe")
def permission_never_matches(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("never-matches", file, context)


@file_rule("permission-too-narrow", WARNING, subjects.settings_files, fix="unsafe")
def permission_too_narrow(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return _findings("partial", file, context)


@file_rule("permission-directory-ignored", ERROR, subjects.settings_files, fix="unsafe")
def permission_directory_ignored(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for node in file.root.items_at("permissions", "additionalDirectories"):
        if flaw := directory_flaw(node.string or ""):
            message = f"{quoted(node.string or '')} opens no folder: {flaw.why}."
            yield Finding(ERROR, node.span, message, _remedy(flaw), partial(_mend, node, flaw))


def _findings(kind: str, file: SettingsFile, context: Context) -> Iterator[Finding]:
    for entry in entries(file, context):
        if entry.flaw and entry.flaw.kind == kind:
            node, flaw, verb = entry.node, entry.flaw, _VERBS[entry.place.effect]
            extent = "less than it seems to" if kind == "partial" else "nothing"
            hedge = "probably " if flaw.sureness is LIKELY and kind != "partial" else ""
            message = f"{quoted(node.string or node.span.text)} {hedge}{verb} {extent}: {flaw.why}."
            yield Finding(
                _LEVELS[flaw.sureness],
                node.span,
                message,
                _remedy(flaw),
                partial(_mend, node, flaw, entry.place.is_guard),
            )


def _remedy(flaw: Flaw) -> str:
    if flaw.meant:
        return f"Write {listed([quoted(rule) for rule in flaw.meant], most=3)}."
    return "Remove it." if flaw.sureness is HARMLESS else "Name exactly what it is for, or remove it."


def _mend(node: Node, flaw: Flaw, is_guard: bool = False) -> Fix | None:
    if not flaw.meant or (flaw.sureness is HARMLESS and flaw.kind == "partial"):
        return None
    written = [item.value for item in (node.parent.items if node.parent else []) if item is not node]
    new = [rule for rule in flaw.meant if rule not in written]
    # An exception in a deny list widens what is allowed.
    safe = flaw.sureness is PLAIN and is_guard and not any("(!" in rule for rule in new)
    return Fix(_remedy(flaw)[:-1], [replace_member(node, new) if new else remove_member(node)], safe)

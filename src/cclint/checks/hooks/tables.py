"""Entries of a hook table that Claude Code drops."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cclint.checks.hooks.fields import LABELS
from cclint.checks.rule import ERROR, PROVEN, Context, file_rule
from cclint.checks.settings.losses import void_consequence
from cclint.claude.facts.events import EVENTS
from cclint.claude.hooks.tables import HANDLER_FIELDS, REQUIRED_FIELDS, HookTable, Malformed, holder_of
from cclint.claude.project import Project
from cclint.files import paths
from cclint.finding import Finding, Fix
from cclint.phrases import listed
from cclint.source import Source
from cclint.syntax.data import Node

_HANDLER = '{"type": "command", "command": "…"}'
_WHOLE_FILE_LOST = {
    "plugin": "Claude Code does not load the plugin at all.",
    "skill": "Claude Code runs none of this file's hooks.",
    "agent": "Claude Code does not load the agent at all.",
    "settings": "Claude Code ignores the whole file.",
}
_PART_LOST = {
    "table": "runs none of these hooks",
    "event": "drops the event",
    "group": "drops it",
    "matcher": "drops the group",
    "handler": "drops the handler",
    "field": "drops the handler",
}
# What a field must be, where that is not a string.
_WANTED = {
    **dict.fromkeys(("once", "async", "asyncRewake", "continueOnBlock"), "true or false"),
    **dict.fromkeys(("args", "allowedEnvVars"), "a list of strings"),
    "timeout": "a number of seconds above 0",
    "shell": "`bash` or `powershell`",
    "url": "a whole URL",
    "headers": "a map of strings",
    "input": "a map",
}


class WrittenTable(NamedTuple):
    source: Source
    node: Node
    parsed: HookTable


def written_tables(project: Project) -> list[WrittenTable]:
    return [WrittenTable(table.node.source, table.node, table) for table in project.hook_tables if table.node]


@file_rule("hook-malformed", ERROR, written_tables, fix="unsafe")
def hook_malformed(table: WrittenTable, context: Context) -> Iterator[Finding]:
    holder = holder_of(table.source, table.parsed.scope)
    file = next((file for file in context.project.settings_files if file.source is table.source), None)
    for entry in table.parsed.malformed:
        if entry.part == "table" and entry.node.fields_at("hooks") and paths.name(table.source.path) == "plugin.json":
            continue  # plugin-hooks-wrapper reports it
        cost = f"Claude Code {_PART_LOST[entry.part]}."
        if entry.voids or (holder == "agent" and table.node.string):
            cost = void_consequence(file) if file else _WHOLE_FILE_LOST[holder]
        elif _holds_no_hook(entry):
            continue
        yield Finding(PROVEN, entry.span, f"{_what_is_wrong(entry)}. {cost}", _help(entry), partial(_fix, entry))


def _holds_no_hook(entry: Malformed) -> bool:
    """Nothing is lost with an empty entry, or with one that stands for a comment."""
    node = entry.node
    if entry.part not in ("event", "group", "handler"):
        return False
    if node.kind == "object":
        return all(key in (*LABELS, "matcher") or key.startswith(("_", "//", "$", "#")) for key in node.fields)
    return not node.value or (node.string or "").startswith(("//", "#"))


def _help(entry: Malformed) -> str:
    node = entry.node
    if entry.reason == "table-nested":
        return "Move the events up into the outer `hooks`, and remove the inner one."
    if entry.part == "matcher":
        return 'Write one string, such as `"Edit|Write"`.'
    if entry.part == "field":
        is_in_quotes = re.fullmatch(r"true|false|[1-9]\d*", node.string or "")
        return "Remove the quotes around the value." if is_in_quotes else "Correct the value."
    if entry.part == "handler":
        return f"Write each entry of the inner `hooks` list as `{_HANDLER}`."
    event = next((one.name for one in (node, node.parent) if one and one.name in EVENTS), "PostToolUse")
    return f'Under `hooks`, write `"{event}": [{{"matcher": "…", "hooks": [{_HANDLER}]}}]`.'


def _what_is_wrong(entry: Malformed) -> str:
    node, kind = entry.node, entry.node.string_at("type") or ""
    missing = [f"`{name}`" for name in REQUIRED_FIELDS.get(kind, ()) if name not in node.fields]
    return {
        "table-not-a-map": "`hooks` must map events to lists",
        "table-nested": "`hooks` is nested twice",
        "event-unknown": f"`{node.name}` is not an event with a list of groups",
        "event-not-a-list": f"`{node.name}` must be a list of groups",
        "group-without-hooks": "An entry under an event needs its own `hooks` list of handlers",
        "hooks-not-a-list": "A group's `hooks` must be a list of handlers",
        "type-unknown": f"A handler needs a `type`, one of {', '.join(HANDLER_FIELDS)}",
        "field-missing": f"A handler of type `{kind}` needs {listed(missing)}",
        "wrong-value": f"`{node.name}` must be {_WANTED.get(node.name, 'a string')}",
    }[entry.reason]


def _fix(entry: Malformed) -> Fix | None:
    from cclint.checks.hooks.shape_fixes import correct_shape

    return correct_shape(entry)

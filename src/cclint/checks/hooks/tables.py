"""Entries of a hook table that Claude Code drops."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.checks.settings.losses import void_consequence
from cclint.claude.facts.events import EVENTS, meant_event
from cclint.claude.hooks.tables import HookTable, Malformed, holder_of
from cclint.claude.project import Project
from cclint.files import paths
from cclint.finding import Finding, Fix
from cclint.phrases import closest, quoted
from cclint.source import Source
from cclint.syntax.data import Node

_SHAPE = 'Write `"Event": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]`.'
_VOID = {
    "plugin": "Claude Code does not load the plugin at all.",
    "skill": "Claude Code runs none of this file's hooks.",
    "agent": "Claude Code does not load the agent at all.",
    "settings": "Claude Code ignores the whole file.",
}
_DROPPED = {
    "table": "runs none of these hooks",
    "event": "drops the event",
    "group": "drops it",
    "matcher": "drops the group",
}


class _Table(NamedTuple):
    source: Source
    node: Node
    parsed: HookTable


def _tables(project: Project) -> list[_Table]:
    return [_Table(table.node.source, table.node, table) for table in project.hook_tables if table.node]


@file_rule("hook-malformed", ERROR, _tables, fix="unsafe")
def hook_malformed(table: _Table, context: Context) -> Iterator[Finding]:
    holder = holder_of(table.source, table.parsed.scope)
    file = next((file for file in context.project.settings_files if file.source is table.source), None)
    for entry in table.parsed.malformed:
        if entry.part == "table" and entry.node.fields_at("hooks") and paths.name(table.source.path) == "plugin.json":
            continue  # plugin-hooks-wrapper reports it
        cost = f"Claude Code {_DROPPED.get(entry.part, 'drops the handler')}."
        if entry.voids or (holder == "agent" and table.node.string):
            cost = void_consequence(file) if file else _VOID[holder]
        detail = entry.fault.detail
        help = "Correct the value." if entry.part in ("field", "matcher") else _SHAPE
        yield Finding(ERROR, entry.fault.span, f"{detail[0].upper()}{detail[1:]}. {cost}", help, partial(_mend, entry))


@file_rule("hook-event-unknown", ERROR, _tables, fix="unsafe")
def hook_event_unknown(table: _Table, context: Context) -> Iterator[Finding]:
    reported = {entry.node for entry in table.parsed.malformed}
    for key, groups in table.node.fields.items():
        if key in EVENTS or groups in reported or table.node in reported or not groups.value:
            continue
        meant = meant_event(key)
        if meant is None:
            if any(group.fields for group in groups.items) and key[:1].isalpha():
                message = (
                    f"Claude Code {context.workspace.release} has no event {quoted(key)}, so these hooks never fire."
                )
                yield Finding(
                    WARNING, groups.key_span, message, "Use an event such as `PreToolUse`, `PostToolUse` or `Stop`."
                )
            continue
        event, matcher, sure = meant
        is_for_another_agent = event in table.node.fields and not sure
        if not is_for_another_agent:
            message = f"Claude Code has no event {quoted(key)}, so these hooks never fire."
            help = f"Write `{event}`{f' with the matcher `{matcher}`' * bool(matcher)}."
            yield Finding(
                ERROR if sure else WARNING,
                groups.key_span,
                message,
                help,
                partial(_rename, groups, event) if closest(key, [event], cutoff=1) else None,
            )


def _mend(entry: Malformed) -> Fix | None:
    from cclint.checks.hooks.shape_fixes import correct_shape

    return correct_shape(entry)


def _rename(groups: Node, event: str) -> Fix | None:
    from cclint.checks.hooks.shape_fixes import rename_event

    return rename_event(groups, event)

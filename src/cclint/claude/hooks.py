"""Hooks as they are declared, in settings, plugins and frontmatter alike."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.workspace import Scope
from cclint.source import Fault, Source
from cclint.syntax.data import Node

# A malformed entry under one of these takes its whole file with it.
_GUARD_EVENTS = ("PreToolUse", "PermissionRequest")
_REQUIRED_FIELD = {"command": "command", "prompt": "prompt", "agent": "prompt", "http": "url", "mcp_tool": "tool"}


class Hook(NamedTuple):
    """A well-formed handler."""

    event: str
    group: Node
    handler: Node
    scope: Scope
    folder: str  # the session's folder, or for a plugin's hook the plugin's root

    @property
    def source(self) -> Source:
        return self.handler.source

    @property
    def type(self) -> str:
        return self.handler.string_at("type") or ""

    @property
    def matcher(self) -> Node | None:
        return self.group.get("matcher")


class HookTable(NamedTuple):
    hooks: list[Hook]
    faults: list[Fault]  # each costs its own handler, group or event
    voiding_faults: list[Fault]


def parse_hooks(table: Node | None, scope: Scope, folder: str) -> HookTable:
    parsed = HookTable([], [], [])
    if table and table.items:
        parsed.voiding_faults.append(Fault("hook-shape", table.key_span, "`hooks` must map events to lists"))
    for event, groups in table.fields.items() if table else ():
        if event not in EVENTS or groups.value is None:
            continue
        faults = parsed.voiding_faults if event in _GUARD_EVENTS else parsed.faults
        if groups.kind != "array":
            faults.append(Fault("hook-shape", groups.key_span, f"`{event}` must be a list of groups"))
        for group in groups.items:
            if fault := _group_fault(group):
                faults.append(fault)
                continue
            for handler in group.items_at("hooks"):
                if fault := _handler_fault(handler):
                    faults.append(fault)
                else:
                    parsed.hooks.append(Hook(event, group, handler, scope, folder))
    return parsed


def _group_fault(group: Node) -> Fault | None:
    matcher, handlers = group.get("matcher"), group.get("hooks")
    if handlers is None or handlers.kind != "array":
        return Fault("hook-shape", (handlers or group).span, "a group needs a `hooks` list of handlers")
    if matcher and matcher.string is None:
        return Fault("hook-shape", matcher.span, "`matcher` must be a string")
    return None


def _handler_fault(handler: Node) -> Fault | None:
    required = _REQUIRED_FIELD.get(handler.string_at("type") or "")
    if required is None:
        return Fault("hook-shape", (handler.get("type") or handler).span, "a handler needs a known `type`")
    if handler.string_at(required) is None:
        return Fault("hook-shape", (handler.get(required) or handler).span, f"`{required}` must be a string")
    return None

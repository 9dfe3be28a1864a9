"""Hooks as they are declared, in settings, plugins and frontmatter alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.source import Fault, Source, Span
from cclint.syntax.data import Node

Holder = Literal["settings", "plugin", "skill", "agent"]
Part = Literal["table", "event", "group", "matcher", "handler", "field"]
Reason = Literal[
    "table-not-a-map", "table-nested", "event-unknown", "event-not-a-list", "group-without-hooks", "hooks-not-a-list",
    "type-unknown", "field-missing", "wrong-value",
]  # fmt: skip

# A malformed entry under one of these takes its whole file with it.
GUARD_EVENTS = ("PreToolUse", "PermissionRequest")


def _is_url(node: Node) -> bool:
    from urllib.parse import urlsplit

    try:
        parts = urlsplit((node.string or "").strip())
        return bool(parts.scheme) and parts.port != -1  # reading the port checks it
    except ValueError:
        return False


def _holds_strings(kind: str) -> Callable[[Node], bool]:
    return lambda node: node.kind == kind and all(member.kind == "string" for member in node.members)


def _is_a(kind: str) -> Callable[[Node], bool]:
    return lambda node: node.kind == kind


_STRING, _BOOLEAN, _STRINGS = _is_a("string"), _is_a("boolean"), _holds_strings("array")
_COMMON_FIELDS: dict[str, Callable[[Node], bool]] = {
    "if": _STRING,
    "timeout": lambda node: node.kind == "number" and node.value > 0,  # type: ignore[operator]
    "statusMessage": _STRING,
    "once": _BOOLEAN,
}
# For each type of handler, its fields and the values that they accept.
HANDLER_FIELDS: dict[str, dict[str, Callable[[Node], bool]]] = {
    "command": {
        "command": _STRING,
        "args": _STRINGS,
        "async": _BOOLEAN,
        "asyncRewake": _BOOLEAN,
        "shell": lambda node: node.string in ("bash", "powershell"),
        **_COMMON_FIELDS,
    },
    "prompt": {"prompt": _STRING, "model": _STRING, "continueOnBlock": _BOOLEAN, **_COMMON_FIELDS},
    "agent": {"prompt": _STRING, "model": _STRING, **_COMMON_FIELDS},
    "http": {"url": _is_url, "headers": _holds_strings("object"), "allowedEnvVars": _STRINGS, **_COMMON_FIELDS},
    "mcp_tool": {"server": _STRING, "tool": _STRING, "input": _is_a("object"), **_COMMON_FIELDS},
}
REQUIRED_FIELDS = {
    "command": ("command",),
    "prompt": ("prompt",),
    "agent": ("prompt",),
    "http": ("url",),
    "mcp_tool": ("server", "tool"),
}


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

    @property
    def holder(self) -> Holder:
        return holder_of(self.source, self.scope)

    @property
    def fired_as(self) -> str:
        """An agent's Stop hook fires when that subagent stops."""
        return "SubagentStop" if self.event == "Stop" and self.holder == "agent" else self.event

    def is_on(self, switch: str) -> bool:
        field = self.handler.get(switch)
        return field is not None and field.value is True


class Malformed(NamedTuple):
    """An entry that Claude Code drops."""

    part: Part
    node: Node
    reason: Reason
    span: Span
    voids: bool  # whether it takes the whole file with it


class HookTable(NamedTuple):
    node: Node | None
    scope: Scope
    hooks: list[Hook]
    malformed: list[Malformed]

    @property
    def voiding_faults(self) -> list[Fault]:
        return [Fault("hook-shape", entry.span, entry.reason) for entry in self.malformed if entry.voids]


def holder_of(source: Source, scope: Scope) -> Holder:
    """The kind of file that declares a hook. A command counts as a skill."""
    if paths.extension(source.path).lower() != "md":
        return "plugin" if scope is Scope.PLUGIN else "settings"
    return "agent" if "/agents/" in source.path and paths.name(source.path) != "SKILL.md" else "skill"


def parse_hooks(table: Node | None, scope: Scope, folder: str) -> HookTable:
    parsed = HookTable(table, scope, [], [])
    if table is None:
        return parsed
    if table.value and table.kind != "object":
        voids = any(item.fields for item in table.items)
        parsed.malformed.append(_malformed("table", table, "table-not-a-map", voids, table.key))
    for event, groups in table.fields.items():
        if event not in EVENTS:
            parsed.malformed.extend(_under_unknown_key(groups))
            continue
        if groups.kind not in ("array", "null"):
            parsed.malformed.append(_malformed("event", groups, "event-not-a-list", _guards(event, groups), groups.key))
        for group in groups.items:
            _add_group(parsed, event, group, folder)
    return parsed


def _add_group(parsed: HookTable, event: str, group: Node, folder: str) -> None:
    voids = _guards(event, group)
    if fault := _group_fault(group, voids):
        parsed.malformed.append(fault)
        return
    for handler in group.items_at("hooks"):
        if fault := _handler_fault(handler, voids):
            parsed.malformed.append(fault)
        else:
            parsed.hooks.append(Hook(event, group, handler, parsed.scope, folder))


def _malformed(part: Part, node: Node, reason: Reason, voids: bool, at: Node | None = None) -> Malformed:
    span = (at or node).span
    first_line = span.text.partition("\n")[0].rstrip()
    if at is None and first_line == "{" and node.members:
        span = node.members[0].key_span
    elif first_line != span.text:
        span = span._replace(end=span.start + len(first_line))
    return Malformed(part, node, reason, span, voids)


def _guards(event: str, entry: Node) -> bool:
    """Claude Code would rather drop a file than run it without what may have been meant as a guard."""
    return event in GUARD_EVENTS or any(entry.items_at(guard) for guard in GUARD_EVENTS)


def _under_unknown_key(entry: Node) -> Iterator[Malformed]:
    if entry.name == "hooks" and entry.fields and entry.parent:
        yield _malformed("table", entry.parent, "table-nested", _guards("", entry), entry.key)
    elif _guards("", entry) or entry.items_at("hooks"):
        yield _malformed("event", entry, "event-unknown", True, entry.key)


def _group_fault(group: Node, voids: bool) -> Malformed | None:
    matcher, handlers = group.get("matcher"), group.get("hooks")
    if handlers is None:
        return _malformed("group", group, "group-without-hooks", voids)
    if handlers.kind != "array":
        return _malformed("group", group, "hooks-not-a-list", voids, handlers.key)
    if matcher and matcher.string is None:
        return _malformed("matcher", matcher, "wrong-value", voids)
    return None


def _handler_fault(handler: Node, voids: bool) -> Malformed | None:
    kind = handler.string_at("type") or ""
    if kind not in HANDLER_FIELDS:
        return _malformed("handler", handler, "type-unknown", voids, handler.get("type"))
    for name in REQUIRED_FIELDS[kind]:
        if name not in handler.fields:
            return _malformed("handler", handler, "field-missing", voids)
    for name, field in handler.fields.items():
        accepts = HANDLER_FIELDS[kind].get(name)
        if accepts and not accepts(field):
            return _malformed("field", field, "wrong-value", voids)
    return None

"""Hooks as they are declared, in settings, plugins and frontmatter alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.source import Fault, Source
from cclint.syntax.data import Node

Holder = Literal["settings", "plugin", "skill", "agent"]
Part = Literal["table", "event", "group", "matcher", "handler", "field"]

# A malformed entry under one of these takes its whole file with it.
GUARD_EVENTS = ("PreToolUse", "PermissionRequest")


class Wanted(NamedTuple):
    described: str
    accepts: Callable[[Node], bool]


def _is_url(node: Node) -> bool:
    from urllib.parse import urlsplit

    try:
        parts = urlsplit((node.string or "").strip())
        return bool(parts.scheme) and parts.port != -1  # reading the port checks it
    except ValueError:
        return False


def _holds_strings(kind: str) -> Callable[[Node], bool]:
    return lambda node: node.kind == kind and all(member.kind == "string" for member in node.members)


_STRING = Wanted("a string", lambda node: node.kind == "string")
_BOOLEAN = Wanted("true or false", lambda node: node.kind == "boolean")
_STRINGS = Wanted("a list of strings", _holds_strings("array"))
_COMMON_FIELDS = {
    "if": _STRING,
    "timeout": Wanted("a number of seconds above 0", lambda n: n.kind == "number" and n.value > 0),  # type: ignore[operator]
    "statusMessage": _STRING,
    "once": _BOOLEAN,
}
HANDLER_FIELDS = {
    "command": {
        "command": _STRING,
        "args": _STRINGS,
        "async": _BOOLEAN,
        "asyncRewake": _BOOLEAN,
        "shell": Wanted("`bash` or `powershell`", lambda node: node.string in ("bash", "powershell")),
        **_COMMON_FIELDS,
    },
    "prompt": {"prompt": _STRING, "model": _STRING, "continueOnBlock": _BOOLEAN, **_COMMON_FIELDS},
    "agent": {"prompt": _STRING, "model": _STRING, **_COMMON_FIELDS},
    "http": {
        "url": Wanted("a whole URL", _is_url),
        "headers": Wanted("a map of strings", _holds_strings("object")),
        "allowedEnvVars": _STRINGS,
        **_COMMON_FIELDS,
    },
    "mcp_tool": {
        "server": _STRING,
        "tool": _STRING,
        "input": Wanted("a map", lambda node: node.kind == "object"),
        **_COMMON_FIELDS,
    },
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

    def is_on(self, switch: str) -> bool:
        field = self.handler.get(switch)
        return field is not None and field.value is True


class Malformed(NamedTuple):
    """An entry that Claude Code drops. `node` is what has to be rewritten."""

    part: Part
    node: Node
    fault: Fault
    voids: bool  # whether it takes the whole file with it


class HookTable(NamedTuple):
    node: Node | None
    scope: Scope
    hooks: list[Hook]
    malformed: list[Malformed]

    @property
    def voiding_faults(self) -> list[Fault]:
        return [entry.fault for entry in self.malformed if entry.voids]


def holder_of(source: Source, scope: Scope) -> Holder:
    """The kind of file that declares a hook. A command counts as a skill."""
    if paths.extension(source.path).lower() != "md":
        return "plugin" if scope is Scope.PLUGIN else "settings"
    return "agent" if "/agents/" in source.path and paths.name(source.path) != "SKILL.md" else "skill"


def parse_hooks(table: Node | None, scope: Scope, folder: str) -> HookTable:
    parsed = HookTable(table, scope, [], [])
    if table and table.value and table.kind != "object":
        voids = any(item.fields for item in table.items)
        parsed.malformed.append(_malformed("table", table, "`hooks` must map events to lists", voids, table.key))
    for event, groups in table.fields.items() if table else ():
        if event not in EVENTS:
            parsed.malformed.extend(_under_unknown_key(groups))
        elif groups.kind not in ("array", "null"):
            detail = f"`{event}` must be a list of groups"
            parsed.malformed.append(_malformed("event", groups, detail, _guards(event, groups), groups.key))
        for group in groups.items if event in EVENTS else ():
            voids = _guards(event, group)
            if fault := _group_fault(group, voids):
                parsed.malformed.append(fault)
                continue
            for handler in group.items_at("hooks"):
                if fault := _handler_fault(handler, voids):
                    parsed.malformed.append(fault)
                else:
                    parsed.hooks.append(Hook(event, group, handler, scope, folder))
    return parsed


def _malformed(part: Part, node: Node, detail: str, voids: bool, at: Node | None = None) -> Malformed:
    span = (at or node).span
    first_line = span.text.partition("\n")[0].rstrip()
    if at is None and first_line == "{" and node.members:
        span = node.members[0].key_span
    elif first_line != span.text:
        span = span._replace(end=span.start + len(first_line))
    return Malformed(part, node, Fault("hook-shape", span, detail), voids)


def _guards(event: str, entry: Node) -> bool:
    """Claude Code would rather drop a file than run it without what may have been meant as a guard."""
    return event in GUARD_EVENTS or any(entry.items_at(guard) for guard in GUARD_EVENTS)


def _under_unknown_key(entry: Node) -> Iterator[Malformed]:
    if entry.name == "hooks" and entry.fields and entry.parent:
        detail = "the events stand in a second `hooks` inside the first"
        yield _malformed("table", entry.parent, detail, _guards("", entry), entry.key)
    elif _guards("", entry) or entry.items_at("hooks"):
        yield _malformed("event", entry, f"`{entry.name}` is not an event with a list of groups", True, entry.key)


def _group_fault(group: Node, voids: bool) -> Malformed | None:
    matcher, handlers = group.get("matcher"), group.get("hooks")
    if handlers is None:
        return _malformed("group", group, "an entry under an event needs its own `hooks` list of handlers", voids)
    if handlers.kind != "array":
        return _malformed("group", group, "a group's `hooks` must be a list of handlers", voids, handlers.key)
    if matcher and matcher.string is None:
        return _malformed("matcher", matcher, "`matcher` must be a string", voids)
    return None


def _handler_fault(handler: Node, voids: bool) -> Malformed | None:
    kind = handler.string_at("type") or ""
    if kind not in HANDLER_FIELDS:
        detail = f"a handler needs a `type`, one of {', '.join(HANDLER_FIELDS)}"
        return _malformed("handler", handler, detail, voids, handler.get("type"))
    for name in REQUIRED_FIELDS[kind]:
        if name not in handler.fields:
            return _malformed("handler", handler, f"a handler of type `{kind}` needs `{name}`", voids)
    for name, field in handler.fields.items():
        wanted = HANDLER_FIELDS[kind].get(name)
        if wanted and not wanted.accepts(field):
            return _malformed("field", field, f"`{name}` must be {wanted.described}", voids)
    return None

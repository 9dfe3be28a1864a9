"""Rewrites hooks that have the wrong shape, name or place."""

import re
from typing import Any

from cclint.claude.facts.events import EVENTS, meant_event
from cclint.claude.hooks.tables import HANDLER_FIELDS, Malformed
from cclint.edits.data import add, command_line, fix_of, plain, remove, rename, rewrite
from cclint.finding import Edit, Fix
from cclint.phrases import closest
from cclint.syntax.data import Node

_OTHER_WORDS_FOR_COMMAND = ("script", "cmd", "run", "path", "shell", "bash", "exec")
_EVENT_KEYS = ("event", "type", "trigger", "on", "name")


def mend_shape(entry: Malformed) -> Fix | None:
    node, value = entry.node, plain(entry.node)
    if entry.part == "field":
        return fix_of(f"Correct `{node.name}`", _mended_field(node))
    if entry.part == "event" and node.name not in EVENTS:
        return (
            None if node.kind != "object" or "hooks" not in value else fix_of("Make it a list", rewrite(node, [value]))
        )
    mended: Any = {"table": _table, "event": _groups, "group": _group, "matcher": _matcher, "handler": _handler}[
        entry.part
    ](value)
    if mended is None or mended == value:
        return None
    if isinstance(value, dict) and entry.part == "handler" and list(mended)[1:] == list(value):
        return fix_of("Add `type`", add(node, "type", mended["type"]))
    return fix_of("Give it the shape that Claude Code reads", rewrite(node, mended))


def rename_event(groups: Node, event: str, matcher: str) -> Fix | None:
    assert groups.parent is not None
    title, existing, value = f"Rename it to `{event}`", groups.parent.get(event), _groups(plain(groups))
    if value is None or (existing and existing.kind != "array"):
        return None
    value = [{"matcher": matcher, **group} if matcher else group for group in value]
    if existing:
        return fix_of(
            title,
            remove(groups),
            rewrite(existing, [*plain(existing), *(g for g in value if g not in plain(existing))]),
        )
    return fix_of(title, rename(groups, event), *([rewrite(groups, value)] if value != plain(groups) else []))


def _table(value: Any) -> dict[str, Any] | None:
    if isinstance(value, dict):
        inner = value.pop("hooks")
        return None if inner.keys() & value.keys() else {**inner, **value}
    events: dict[str, Any] = {}
    for item in value if isinstance(value, list) else [None]:
        if not isinstance(item, dict):
            return None
        named = ((key, meant_event(item[key])) for key in _EVENT_KEYS if isinstance(item.get(key), str))
        key, meant = next(((key, meant) for key, meant in named if meant), (None, None))
        entries = {meant[0]: {k: v for k, v in item.items() if k != key}} if meant else item
        for event, groups in entries.items():
            if event not in EVENTS or (mended := _groups(groups)) is None:
                return None
            events.setdefault(event, []).extend(mended)
    return events


def _groups(value: Any) -> list[dict[str, Any]] | None:
    if isinstance(value, dict) and _group(value) is None:  # commands by matcher
        value = [
            {"matcher": matcher, "hooks": handlers} for matcher, handlers in value.items() if matcher[:1].isupper()
        ] or [None] * len(value)
    groups = [_group(group) for group in (value if isinstance(value, list) else [value])]
    return None if None in groups else [group for group in groups if group]


def _group(value: Any) -> dict[str, Any] | None:
    if not isinstance(value, dict):
        handlers = [_handler(item) for item in (value if isinstance(value, list) else [value])]
        return None if None in handlers else {"hooks": handlers}
    key = next((key for key in ("hooks", "hook", "handlers", "commands", "Hooks") if key in value), None)
    if key:
        inner = _group(value[key] if isinstance(value[key], list) else [value[key]])
        return inner and {**{k: v for k, v in value.items() if k != key}, **inner}
    handler = _handler({k: v for k, v in value.items() if k != "matcher"})
    return handler and {**{k: v for k, v in value.items() if k == "matcher"}, "hooks": [handler]}


def _matcher(value: Any) -> str | None:
    if isinstance(value, dict) and len(value) == 1 and re.fullmatch(r"(?i)tools?_?(names?)?|name", *value):
        (value,) = value.values()
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "|".join(value)
    return value if isinstance(value, str) else "" if value in (None, {}) else None


def _handler(value: Any) -> dict[str, Any] | None:
    if not isinstance(value, dict):
        return {"type": "command", "command": value} if isinstance(value, str) else None
    kind = closest(str(value.get("type")), HANDLER_FIELDS)
    kind = kind or next((kind for kind, key in (("prompt", "prompt"), ("http", "url")) if key in value), "command")
    needed = next(iter(HANDLER_FIELDS[kind]))
    if needed not in value:
        others = _OTHER_WORDS_FOR_COMMAND if kind == "command" else ("command", "text", "message", "endpoint")
        stand_in = closest(needed, value) or next((key for key in others if key in value), None)
        if stand_in is None:
            return None
        value = {needed if key == stand_in else key: item for key, item in value.items()}
    return {"type": kind, **{key: item for key, item in value.items() if key != "type"}}


def _mended_field(field: Node) -> Edit | None:
    value, text = plain(field), str(field.value).strip().lower()
    if (
        value is None
        or (field.name == "timeout" and re.fullmatch(r"0|-\d+", text))
        or (field.name == "shell" and text == "sh")
    ):
        return remove(field)
    if field.name == "timeout" and (amount := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?(ms|m|min|s|sec|seconds|)", text)):
        seconds = float(amount[1]) * {"ms": 0.001, "m": 60, "min": 60}.get(amount[2], 1)
        return rewrite(field, int(seconds) if seconds.is_integer() else seconds)
    if field.name in ("async", "asyncRewake", "once", "continueOnBlock") and text in (
        "true",
        "false",
        "yes",
        "no",
        "1",
        "0",
    ):
        return rewrite(field, text in ("true", "yes", "1"))
    if field.name == "shell":
        return rewrite(field, "powershell" if re.search("pwsh|powershell", text) else "bash")
    if field.name in ("args", "allowedEnvVars"):
        words = value.replace(",", " ").split() if isinstance(value, str) else value
        return rewrite(field, [str(word) for word in words]) if isinstance(words, list) else None
    if field.name == "headers" and isinstance(value, dict):
        return rewrite(field, {name: str(item) for name, item in value.items()})
    if field.name in ("command", "if") and value and isinstance(value, list) and all(isinstance(v, str) for v in value):
        is_argv = field.name == "command" and " " not in value[0]
        return rewrite(
            field, command_line(value) if is_argv else (" && " if field.name == "command" else "|").join(value)
        )
    return None

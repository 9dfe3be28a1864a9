"""Fixes of a hook that says all that Claude Code needs, in another shape."""

import re
from typing import Any

from cclint.checks.hooks.fields import LABELS
from cclint.claude.hooks.tables import HANDLER_FIELDS, REQUIRED_FIELDS, Malformed
from cclint.edits.data import add, fix_of, is_json, plain, rename, rewrite
from cclint.finding import Fix
from cclint.syntax.data import Node

# Any other unknown key may be a filter or a switch, and the hook would start to run without it.
_HARMLESS = ("type", *LABELS)


def correct_shape(entry: Malformed) -> Fix | None:
    fix = _reshaped(entry)
    return fix and fix._replace(commutes=is_json(entry.node))


def _reshaped(entry: Malformed) -> Fix | None:
    node = entry.node
    if entry.part == "handler":
        is_untyped = "type" not in node.fields and _handler(node) is not None
        return fix_of("Add `type`", add(node, "type", "command")) if is_untyped else None
    if entry.part == "table" or entry.reason == "event-unknown":
        return None
    value = {"event": _groups, "group": _group, "matcher": _matcher, "field": _field}[entry.part](node)
    return None if value is None else fix_of("Give it the shape that Claude Code reads", rewrite(node, value))


def rename_event(groups: Node, event: str) -> Fix | None:
    """Under its real name, a malformed entry could cost the whole file."""
    is_taken = groups.parent is not None and event in groups.parent.fields
    if is_taken or groups.kind != "array" or _groups(groups) != plain(groups):
        return None
    return fix_of(f"Rename it to `{event}`", rename(groups, event))


def _groups(groups: Node) -> list[Any] | None:
    corrected = [_group(group) for group in _as_list(groups)]
    return None if None in corrected else corrected


def _group(group: Node) -> dict[str, Any] | None:
    matcher, inner = group.get("matcher"), group.get("hooks")
    if matcher and _matcher(matcher) is None:
        return None
    if inner is None:  # a handler that stands in the place of its group
        others, handlers = {}, [_handler(group, without="matcher")]
    elif group.fields.keys() <= {"matcher", "hooks", *_HARMLESS}:
        others, handlers = plain(group), [_handler(handler) for handler in _as_list(inner)]
    else:
        return None
    if matcher:
        others["matcher"] = _matcher(matcher)
    return None if None in handlers else {**others, "hooks": handlers}


def _matcher(matcher: Node) -> str | None:
    names = [item.string or "" for item in matcher.items]
    return "|".join(names) if names and all(re.fullmatch(r"[\w-]+", name) for name in names) else matcher.string


def _handler(handler: Node, without: str = "") -> dict[str, Any] | None:
    kind = handler.string_at("type") if "type" in handler.fields else "command"
    if kind not in HANDLER_FIELDS or not handler.fields.keys() >= set(REQUIRED_FIELDS[kind]):
        return None
    known = HANDLER_FIELDS[kind]
    fields = {name: field for name, field in handler.fields.items() if name != without}
    if not all(known[name](field) if name in known else name in _HARMLESS for name, field in fields.items()):
        return None
    return {"type": kind, **{name: plain(field) for name, field in fields.items()}}


def _field(field: Node) -> int | bool | None:
    """A number of seconds, or a boolean, that stands in quotes."""
    text = field.string or ""
    if field.name == "timeout" and re.fullmatch(r"[1-9][0-9]{0,2}s?", text):
        return int(text.removesuffix("s"))
    if field.name in ("async", "asyncRewake", "once", "continueOnBlock") and text in ("true", "false"):
        return text == "true"
    return None


def _as_list(node: Node) -> list[Node]:
    return node.items if node.kind == "array" else [node]

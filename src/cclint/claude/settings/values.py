"""The values in a settings file that Claude Code refuses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.releases import PROJECT_VARIABLES_WITHHELD, Release
from cclint.claude.facts.settings_keys import Key, keys_by_parent
from cclint.claude.facts.settings_places import VARIABLES_NOT_IN_PROJECTS
from cclint.claude.hooks.tables import GUARD_EVENTS
from cclint.syntax.data import Node

Cost = Literal["file", "key", "unknown"]

# These have models of their own, or take any value.
_JUDGED_ELSEWHERE = (
    "hooks", "env.*", "extraKnownMarketplaces.*", "permissions.allow.[]", "permissions.ask.[]", "permissions.deny.[]",
)  # fmt: skip
_UNDECLARED_CHOICES = {"permissions.defaultMode": ("manual",)}
_SEARCHED_FOR_GUARDS = ("permissions", "sandbox", "statusLine")  # beside every unknown key
_GUARD_DEPTH = 4
_SEEN_DROPPED = ("effortLevel",)  # nothing is logged, but the requests show it


class RefusedValue(NamedTuple):
    node: Node  # where `key` is missing, the object that lacks it
    key: Key
    cost: Cost  # what Claude Code drops
    is_missing: bool = False


def known_members(node: Node, path: str = "") -> Iterator[tuple[Node, Key | None, str]]:
    """Each member whose container has a declared shape, with its key if that is known, and the container's path."""
    keys = keys_by_parent().get(path, {})
    if not keys or ("[]" in keys) != (node.kind == "array"):
        return
    for member in node.items or node.fields.values():
        key = keys.get("[]") or keys.get(member.name) or keys.get("*")
        yield member, key, path
        if key and key.path not in _JUDGED_ELSEWHERE:
            yield from known_members(member, key.path)


def refused_values(root: Node) -> Iterator[RefusedValue]:
    for node, key, _ in known_members(root):
        if key and key.path == "env.*" and node.kind == "object" and node.name not in keys_by_parent()[""]:
            yield RefusedValue(node, key, "key")
        if key is None or key.path in _JUDGED_ELSEWHERE:
            continue
        if not fits(node.value, node.kind, key):
            if cost := _cost(node.kind, key):
                yield RefusedValue(node, key, cost)
        elif node.kind == "object" and node.string_at("type") in (None, "command"):  # else the type is the fault
            yield from _missing_members(node, key)


def _missing_members(node: Node, key: Key) -> Iterator[RefusedValue]:
    for name, inner in keys_by_parent().get(key.path, {}).items():
        if inner.required and name not in node.fields:
            yield RefusedValue(node, inner, "file" if "null" in inner.voids else "unknown", is_missing=True)


def loose_guards(root: Node) -> Iterator[Node]:
    """What may be a guard hook outside `hooks`. Claude Code would rather drop the file than run without it."""
    known = keys_by_parent()[""]
    for name, node in root.fields.items():
        if name in _SEARCHED_FOR_GUARDS or (name not in known and name != "mcpServers"):
            yield from _guards_within(node, 1)


def _guards_within(node: Node, depth: int) -> Iterator[Node]:
    if node.name in GUARD_EVENTS:
        if node.value not in (None, []):
            yield node
    elif depth < _GUARD_DEPTH and node.name not in EVENTS:
        if node.items_at("hooks"):
            yield node.fields["hooks"]
        for member in node.members:
            yield from _guards_within(member, depth + 1)


def is_withheld_variable(variable: Node, release: Release) -> bool:
    """Whether Claude Code ignores this member of `env` in a project's settings."""
    turns_off = variable.span.text.strip('"') in ("0", "false", "none", "")
    is_listed = re.fullmatch(VARIABLES_NOT_IN_PROJECTS, variable.name) is not None
    return is_listed and not turns_off and PROJECT_VARIABLES_WITHHELD.at(release)


def fits(value: object, kind: str, key: Key) -> bool:
    if kind not in key.takes:
        return value in (*key.choices, *_UNDECLARED_CHOICES.get(key.path, ()))
    if kind != "number" or not isinstance(value, int | float):
        return True
    return not (
        (key.whole and value % 1)
        or (key.above is not None and value <= key.above)
        or (key.least is not None and value < key.least)
        or (key.most is not None and value > key.most)
    )


def _cost(kind: str, key: Key) -> Cost | None:
    if kind in key.voids:
        return "file"
    if kind in key.drops or (key.path in _SEEN_DROPPED and kind != "null"):
        return "key"
    # Where other wrong kinds are refused aloud, this one is converted or stands for "not set".
    return None if key.voids or key.drops or kind == "null" else "unknown"

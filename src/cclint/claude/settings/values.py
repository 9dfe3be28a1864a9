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
from cclint.phrases import listed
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


class Misfit(NamedTuple):
    node: Node  # where `key` is missing, the object that lacks it
    key: Key
    cost: Cost
    is_missing: bool = False

    @property
    def name(self) -> str:
        """`permissions.deny`, or `an item of permissions.deny`."""
        steps, node = [self.key.path.rpartition(".")[2]] * self.is_missing, self.node
        while node.parent:
            steps.insert(0, node.name)
            node = node.parent
        return f"{'' if steps[-1] else 'An item of '}`{'.'.join(filter(None, steps))}`"

    @property
    def wanted(self) -> str:
        key = self.key
        bounds = {"over": key.above, "of at least": key.least, "up to": key.most}
        number = " ".join(
            ["a whole number" if key.whole else "a number"] + [f"{w} {n}" for w, n in bounds.items() if n is not None]
        )
        nouns = {"boolean": "true or false", "string": "a string", "array": "a list", "object": "an object"}
        forms = [(nouns | {"number": number}).get(form) or form.replace("'", '"') for form in key.takes]
        return listed(forms, "or", most=8)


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


def misfits(root: Node) -> Iterator[Misfit]:
    for node, key, _ in known_members(root):
        if key and key.path == "env.*" and node.kind == "object" and node.name not in keys_by_parent()[""]:
            yield Misfit(node, key, "key")
        if key is None or key.path in _JUDGED_ELSEWHERE:
            continue
        if not fits(node.value, node.kind, key):
            if cost := _cost(node.kind, key):
                yield Misfit(node, key, cost)
        elif node.kind == "object" and node.string_at("type") in (None, "command"):  # else the type is the fault
            for name, inner in keys_by_parent().get(key.path, {}).items():
                if inner.required and name not in node.fields:
                    yield Misfit(node, inner, "file" if "null" in inner.voids else "unknown", is_missing=True)


def loose_guards(root: Node) -> Iterator[Node]:
    """What may be a guard hook outside `hooks`. Claude Code would rather drop the file than run without it."""
    known = keys_by_parent()[""]
    for name, node in root.fields.items():
        if name in _SEARCHED_FOR_GUARDS or (name not in known and name != "mcpServers"):
            yield from _guards_within(node, 1)


def _guards_within(node: Node, depth: int) -> Iterator[Node]:
    if node.name in GUARD_EVENTS:
        yield from [node] * (node.value not in (None, []))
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

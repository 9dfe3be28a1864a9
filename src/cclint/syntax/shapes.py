"""Holds a value against the shape that it should have."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cclint.source import Span
from cclint.syntax.data import Node


class Text(NamedTuple):
    """A string that `pattern` matches whole."""

    pattern: str
    meaning: str


class ListOf(NamedTuple):
    item: Shape


class MapOf(NamedTuple):
    value: Shape


class Record(NamedTuple):
    fields: Mapping[str, Shape]
    required: tuple[str, ...] = ()
    closed: bool = False  # to other keys


# A plain string is a JSON type by name, `any`, or `count` for a whole number above 0.
Shape = str | Text | ListOf | MapOf | Record

STRINGS = ListOf("string")
FILLED = Text(r"(?s).+", "a string that is not empty")


class Misfit(NamedTuple):
    """`node` is not `wanted`, or lacks the key `missing`. With neither, it does not belong there."""

    node: Node
    wanted: Shape | None = None
    missing: str = ""
    reason: str = ""  # where a shape cannot say it

    @property
    def is_unknown_key(self) -> bool:
        return not (self.wanted or self.missing or self.reason)

    @property
    def span(self) -> Span:
        return self.node.span if self.wanted and not self.node.members else self.node.key_span

    @property
    def detail(self) -> str:
        node, owner = self.node, self.node.parent
        subject = f"`{node.name}`" if node.key else f"an item of `{owner.name}`" if owner and owner.key else "this"
        if self.reason or self.missing:
            return self.reason or f"`{self.missing}` is missing"
        return f"{subject} must be {_described(self.wanted)}" if self.wanted else f"{subject} is not a known key"


def one_of(*words: str) -> Text:
    return Text("|".join(map(re.escape, words)), f"one of {', '.join(f'`{word}`' for word in words)}")


def misfits(node: Node, shape: Shape) -> Iterator[Misfit]:
    if not _has_type(node, shape):
        yield Misfit(node, shape)
    elif isinstance(shape, ListOf | MapOf):
        for member in node.items or node.fields.values():
            yield from misfits(member, shape[0])
    elif isinstance(shape, Record):
        yield from (Misfit(node, missing=key) for key in shape.required if key not in node.fields)
        for key, member in node.fields.items():
            if key in shape.fields:
                yield from misfits(member, shape.fields[key])
            elif shape.closed:
                yield Misfit(member)


def _has_type(node: Node, shape: Shape) -> bool:
    if isinstance(shape, Text):
        return node.string is not None and re.fullmatch(shape.pattern, node.string) is not None
    if shape == "count":
        return node.kind == "number" and isinstance(node.value, int | float) and node.value > 0 and node.value % 1 == 0
    if isinstance(shape, str):
        return shape in ("any", node.kind)
    return node.kind == ("array" if isinstance(shape, ListOf) else "object")


def _described(shape: Shape) -> str:
    if isinstance(shape, Text):
        return shape.meaning
    if isinstance(shape, str):
        words = {"count": "a whole number above 0", "boolean": "`true` or `false`", "object": "an object"}
        return words.get(shape, f"a {shape}")
    if isinstance(shape, Record) and shape.required:
        return f"an object with {' and '.join(f'`{key}`' for key in shape.required)}"
    return "a list" if isinstance(shape, ListOf) else "an object"

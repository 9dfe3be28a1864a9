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


class OneOf(NamedTuple):
    words: tuple[str, ...]


class ListOf(NamedTuple):
    item: Shape


class MapOf(NamedTuple):
    value: Shape


class Record(NamedTuple):
    fields: Mapping[str, Shape]
    required: tuple[str, ...] = ()
    closed: bool = False  # to other keys


# A plain string is a JSON type by name, `any`, or `count` for a whole number above 0.
Shape = str | Text | OneOf | ListOf | MapOf | Record

STRINGS = ListOf("string")
FILLED = Text(r"(?s).+")


class Mismatch(NamedTuple):
    """`node` is not `wanted`, lacks the key `missing`, or breaks `constraint`. With none, its key is unknown."""

    node: Node
    wanted: Shape | None = None
    missing: str = ""
    constraint: str = ""  # the name of a demand that a shape cannot express

    @property
    def is_unknown_key(self) -> bool:
        return not (self.wanted or self.missing or self.constraint)

    @property
    def span(self) -> Span:
        return self.node.span if self.wanted and not self.node.members else self.node.key_span


def mismatches(node: Node, shape: Shape) -> Iterator[Mismatch]:
    if not _has_type(node, shape):
        yield Mismatch(node, shape)
    elif isinstance(shape, ListOf | MapOf):
        inner = shape.item if isinstance(shape, ListOf) else shape.value
        for member in node.items or node.fields.values():
            yield from mismatches(member, inner)
    elif isinstance(shape, Record):
        yield from (Mismatch(node, missing=key) for key in shape.required if key not in node.fields)
        for key, member in node.fields.items():
            if key in shape.fields:
                yield from mismatches(member, shape.fields[key])
            elif shape.closed:
                yield Mismatch(member)


def _has_type(node: Node, shape: Shape) -> bool:
    if isinstance(shape, Text):
        return node.string is not None and re.fullmatch(shape.pattern, node.string) is not None
    if isinstance(shape, OneOf):
        return node.string in shape.words
    if shape == "count":
        return node.kind == "number" and isinstance(node.value, int | float) and node.value > 0 and node.value % 1 == 0
    if isinstance(shape, str):
        return shape in ("any", node.kind)
    return node.kind == ("array" if isinstance(shape, ListOf) else "object")

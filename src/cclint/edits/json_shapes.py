"""Edits that add a level to a JSON object, take one away, or put a member first."""

import json

from cclint.edits.json import indent_of
from cclint.finding import Edit
from cclint.syntax.data import Node


def insert_member(before: Node, key: str, value: object) -> Edit:
    """Adds a member above `before`, laid out as that one is."""
    return Edit(
        before.source.span(before.key_span.start, before.key_span.start),
        f'"{key}": {json.dumps(value, ensure_ascii=False)},{_gap(before)}',
    )


def wrap(members: list[Node], key: str) -> list[Edit]:
    """Puts neighbouring members of an object under `key`."""
    source, start, end = members[0].source, members[0].key_span.start, members[-1].span.end
    gap = _gap(members[0])
    step = _indent_step(members[0]) if gap != " " else ""
    deeper = [Edit(source.span(line, line), step) for line in source.line_starts if start < line < end]
    return [
        Edit(source.span(start, start), f'"{key}": {{{gap}{step}'),
        *deeper,
        Edit(source.span(end, end), f"{gap}}}"),
    ]


def unwrap(wrapper: Node) -> list[Edit]:
    """Puts the members of an object in its own place."""
    if not wrapper.fields:
        return []
    source, first, last = wrapper.source, wrapper.members[0], wrapper.members[-1]
    step = _indent_step(first)
    lines = (line for line in source.line_starts if first.key_span.start < line < last.span.end)
    shallower = [Edit(source.span(line, line + len(step)), "") for line in lines if source.text.startswith(step, line)]
    opening, closing = (
        source.span(wrapper.key_span.start, first.key_span.start),
        source.span(last.span.end, wrapper.span.end),
    )
    return [Edit(opening, ""), *shallower, Edit(closing, "")]


def _gap(member: Node) -> str:
    """The white space between this member and the one before."""
    on_own_line = member.key_span.position.column - 1 == len(indent_of(member))
    return f"\n{indent_of(member)}" if on_own_line else " "


def _indent_step(member: Node) -> str:
    return indent_of(member).removeprefix(indent_of(member.parent or member))

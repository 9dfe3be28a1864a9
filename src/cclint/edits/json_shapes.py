"""Edits that bring a JSON value into the shape that it should have."""

import json
import re
import shlex

from cclint.edits.json import indent_of, remove_member, rename_key, replace_value
from cclint.finding import Edit
from cclint.phrases import closest
from cclint.syntax.data import Node
from cclint.syntax.shapes import ListOf, MapOf, Misfit, Record, Shape, Text


def refit(misfit: Misfit) -> list[Edit]:
    """The same value in the wanted type, or the missing key's misspelling put right. No edit where there is none."""
    node = misfit.node
    if misfit.missing:
        misspelt = closest(misfit.missing, node.fields)
        return [rename_key(node.fields[misspelt], misfit.missing)] if misspelt else []
    if misfit.wanted is None:
        return []
    if node.value is None and node.parent:
        return [remove_member(node)]
    value = _converted(node, misfit.wanted)
    return [] if value is None else [replace_value(node, value)]


def words_of(text: str) -> list[str] | None:
    """A command line split as a shell would, or None if it needs a shell for more than that."""
    try:
        return None if re.search(r"[|&;<>`\\]|\$\(", text) else shlex.split(text)
    except ValueError:
        return None


def insert_member(before: Node, key: str, value: object) -> Edit:
    """Adds a member above `before`, laid out as that one is."""
    return Edit(
        before.source.span(*[before.key_span.start] * 2),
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


def _converted(node: Node, wanted: Shape) -> object:
    text = node.string
    if isinstance(wanted, ListOf) and text is not None:
        return words_of(text) if node.name == "args" else [word.strip() for word in text.split(",") if word.strip()]
    if isinstance(wanted, MapOf) and node.kind == "array":
        pairs = [re.fullmatch(r"([\w-]+)(?:=|: ?)(.*)", item.string or "") for item in node.items]
        return {pair[1]: pair[2] for pair in pairs if pair} if all(pairs) else None
    if isinstance(wanted, Record) and wanted.required == ("name",) and text:
        return {"name": text}
    if wanted == "string":
        if node.items and all(item.string for item in node.items):
            return (" " if node.name == "scopes" else ",").join(item.string or "" for item in node.items)
        return node.span.text if node.kind in ("number", "boolean") else node.string_at("url")
    if wanted == "boolean":
        return {"true": True, "false": False}.get(str(text).lower())
    if wanted == "count" and (number := re.fullmatch(r"([1-9]\d{0,9})(s?)", text or "")):
        return int(number[1]) * (1000 if number[2] else 1)
    if isinstance(wanted, Text) and text and re.fullmatch(wanted.pattern, text.lower()):
        return text.lower()
    return None


def _gap(member: Node) -> str:
    """What parts this member from the one before."""
    on_own_line = member.key_span.position.column - 1 == len(indent_of(member))
    return f"\n{indent_of(member)}" if on_own_line else " "


def _indent_step(member: Node) -> str:
    return indent_of(member).removeprefix(indent_of(member.parent or member))

"""Edits of JSON that leave every other byte as it was."""

import json
import re
from collections.abc import Sequence

from cclint.finding import Edit, Fix
from cclint.syntax.data import Node


def replace_value(node: Node, value: object) -> Edit:
    one_line = "\n" not in node.span.text and not isinstance(value, dict)
    return Edit(node.span, _dumps(value) if one_line else render(value, node, indent_of(node)))


def set_value(node: Node, value: str, safe: bool = False) -> Fix:
    return Fix(f"Write {_dumps(value)}", [replace_value(node, value)], safe)


def replace_item(item: Node, values: Sequence[object]) -> Edit:
    """Puts several items where one item of an array stands."""
    indent = indent_of(item)
    has_own_line = item.span.position.column == len(indent) + 1
    return Edit(item.span, (f",\n{indent}" if has_own_line else ", ").join(map(_dumps, values)))


def rename_key(member: Node, name: str) -> Edit:
    return Edit(member.key_span, _dumps(name))


def remove_member(member: Node) -> Edit:
    """Removes a member of an object or array with its comma. Two such edits of neighbours overlap."""
    assert member.parent is not None
    siblings, span = member.parent.members, member.parent.span
    index = siblings.index(member)
    if index + 1 < len(siblings):
        return Edit(span.source.span(member.key_span.start, siblings[index + 1].key_span.start), "")
    if index > 0:
        return Edit(span.source.span(siblings[index - 1].span.end, member.span.end), "")
    return Edit(span.source.span(span.start + 1, span.end - 1), "")


def append_member(container: Node, value: object, key: str | None = None) -> Edit:
    """Adds `value` to an array, or under `key` to an object."""
    source, label = container.source, "" if key is None else f"{_dumps(key)}: "
    if not container.members:
        return replace_value(container, [value] if key is None else {key: value})
    last = container.members[-1].span
    end = source.span(last.end, last.end)
    if "\n" not in source.text[container.span.start : container.members[0].key_span.start]:
        return Edit(end, f", {label}{_dumps(value)}")
    indent = indent_of(container.members[0])
    return Edit(end, f",\n{indent}{label}{render(value, container, indent)}")


def render(value: object, near: Node, indent: str) -> str:
    """`value` in the indentation of `near`'s file, to stand on a line that is indented by `indent`."""
    step = re.search(r"\n([ \t]+)\S", near.source.text)
    return json.dumps(value, ensure_ascii=False, indent=step[1] if step else None).replace("\n", f"\n{indent}")


def indent_of(node: Node) -> str:
    line = node.source.line(node.key_span.position.line)
    start = line.source.text[line.start : min(line.end, line.start + 1000)]  # the whole file may be one line
    return start[: len(start) - len(start.lstrip())]


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

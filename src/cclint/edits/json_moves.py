"""Puts a value into JSON beside what is there: lists add up, objects merge, and nothing is overwritten."""

import json
from collections.abc import Sequence

from cclint.edits.json import append_member, indent_of, remove_member, render, replace_value
from cclint.finding import Edit
from cclint.syntax.data import Node


def nested(path: Sequence[str], value: object) -> object:
    return {path[0]: nested(path[1:], value)} if path else value


def merge(node: Node, value: object, leaving: Node | None = None) -> list[Edit] | None:
    """Edits that add `value` to `node` and remove the member `leaving`. None where the two disagree."""
    additions: dict[Node, list[tuple[str | None, object]]] = {}
    # Of repeated keys, `plain` has kept only the last.
    loses_text = leaving and any(inner.fields and len(inner.members) > len(inner.fields) for inner in leaving.walk())
    if loses_text or not _gather(node, value, additions):
        return None
    edits = []
    if leaving and leaving.parent in additions:
        edits.append(_in_place_of(leaving, additions.pop(leaving.parent)))
    elif leaving:
        edits.append(remove_member(leaving))
    for container, members in additions.items():
        if container.members:
            edits += (append_member(container, member, key) for key, member in members)
        else:
            is_list = container.kind == "array"
            edits.append(replace_value(container, [member for _, member in members] if is_list else dict(members)))
    return edits


def replace_member(member: Node, values: Sequence[object]) -> Edit:
    """Puts several items where one item of an array stands."""
    return _in_place_of(member, [(None, value) for value in values])


def _gather(node: Node, value: object, additions: dict[Node, list[tuple[str | None, object]]]) -> bool:
    new: list[tuple[str | None, object]]
    if isinstance(value, dict) and node.kind == "object":
        new = [(key, member) for key, member in value.items() if key not in node.fields]
        if not all(_gather(node.fields[key], value[key], additions) for key in value if key in node.fields):
            return False
    elif isinstance(value, list) and node.kind == "array":
        present = [item.plain() for item in node.items]
        new = [(None, item) for item in value if item not in present]
    else:
        return node.plain() == value
    if new:
        additions[node] = new
    return True


def _in_place_of(member: Node, members: Sequence[tuple[str | None, object]]) -> Edit:
    start, indent = member.key_span, indent_of(member)
    has_own_line = start.position.column == len(indent) + 1
    written = []
    for key, value in members:
        text = render(value, member, indent) if has_own_line else json.dumps(value, ensure_ascii=False)
        written.append(text if key is None else f"{json.dumps(key, ensure_ascii=False)}: {text}")
    return Edit(start._replace(end=member.span.end), (f",\n{indent}" if has_own_line else ", ").join(written))

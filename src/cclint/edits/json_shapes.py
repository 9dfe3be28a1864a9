"""An edit that adds a level to a JSON object."""

from cclint.edits.json import indent_of
from cclint.finding import Edit
from cclint.syntax.data import Node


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


def _gap(member: Node) -> str:
    """The white space between this member and the one before."""
    on_own_line = member.key_span.position.column - 1 == len(indent_of(member))
    return f"\n{indent_of(member)}" if on_own_line else " "


def _indent_step(member: Node) -> str:
    return indent_of(member).removeprefix(indent_of(member.parent or member))

"""The value tree that JSON and YAML both parse to, so that one reader serves settings and frontmatter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cclint.source import Source, Span

MAX_DEPTH = 100
MAX_VALUES = 50_000  # in one JSON file

_ESCAPE = re.compile(
    r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U[0-9a-fA-F]{8}|.)", re.DOTALL
)


class Node:
    """A value and where it stands. The accessors never raise: a value of the wrong type reads as empty."""

    __slots__ = ("_known_places", "key", "members", "parent", "span", "value")

    def __init__(self, span: Span, value: bool | float | str | list[Node] | dict[str, Node] | None) -> None:
        self.span = span
        self.value = value
        self.key: Node | None = None  # set on the members of a map
        self.parent: Node | None = None
        self.members: list[Node] = []  # a map's or a list's, in order, repeated keys included
        self._known_places: tuple[Sequence[int], Sequence[int]] | None = None

    def __repr__(self) -> str:
        return f"Node({self.span.text!r})"

    def add(self, member: Node, key: Node | None = None) -> None:
        """For parsers. Of two members with one key, the last wins."""
        member.key, member.parent = key, self
        self.members.append(member)
        if isinstance(self.value, dict):
            self.value[member.name] = member
        elif isinstance(self.value, list):
            self.value.append(member)

    @property
    def source(self) -> Source:
        return self.span.source

    @property
    def name(self) -> str:
        """The key that this value stands under."""
        if self.key is None:
            return ""
        return self.key.value if isinstance(self.key.value, str) else self.key.span.text

    @property
    def key_span(self) -> Span:
        return (self.key or self).span

    @property
    def kind(self) -> str:
        """The type, in JSON's words: null, boolean, number, string, array or object."""
        return _KINDS[type(self.value)]

    @property
    def string(self) -> str | None:
        return self.value if isinstance(self.value, str) else None

    @property
    def items(self) -> list[Node]:
        return self.value if isinstance(self.value, list) else []

    @property
    def fields(self) -> dict[str, Node]:
        return self.value if isinstance(self.value, dict) else {}

    def get(self, *keys: str) -> Node | None:
        node: Node | None = self
        for key in keys:
            node = node.value.get(key) if node and isinstance(node.value, dict) else None
        return node

    def string_at(self, *keys: str) -> str | None:
        node = self.get(*keys)
        return node.string if node else None

    def items_at(self, *keys: str) -> list[Node]:
        node = self.get(*keys)
        return node.items if node else []

    def fields_at(self, *keys: str) -> dict[str, Node]:
        node = self.get(*keys)
        return node.fields if node else {}

    def walk(self) -> Iterator[Node]:
        yield self
        for member in self.members:
            yield from member.walk()

    def plain(self) -> object:
        """As `json.loads` would give it."""
        if isinstance(self.value, dict):
            return {key: member.plain() for key, member in self.value.items()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value

    def locate(self, start: int, end: int) -> Span:
        """Where `value[start:end]` of a string is written, through its quotes, escapes and folded lines."""
        starts, ends = self._known_places = self._known_places or self._places()
        if not starts:
            return self.span
        first = starts[start] if start < len(starts) else ends[-1]
        return self.source.span(first, ends[min(end, len(ends)) - 1] if end > start else first)

    def _places(self) -> tuple[Sequence[int], Sequence[int]]:
        """The offsets in the file where each character of the value starts, and where it ends."""
        value, raw, base = self.string or "", self.span.text, self.span.start
        if raw == value:
            return range(base, base + len(raw)), range(base + 1, base + len(raw) + 1)
        if raw[1:-1] == value and raw[0] in "'\"":
            return range(base + 1, base + len(raw) - 1), range(base + 2, base + len(raw))
        if raw.startswith('"'):
            bounds: list[int] = []
            at = 1
            for escape in _ESCAPE.finditer(raw):
                bounds += range(base + at, base + escape.start() + 1)
                at = escape.end()
            bounds += range(base + at, base + len(raw))
            if len(bounds) == len(value) + 1:
                return bounds[:-1], bounds[1:]
        at = raw.find("\n") + 1 if raw.startswith(("|", ">")) else int(raw.startswith(("'", '"')))
        places = []
        for character in value:
            folded = at if raw[at : at + 1].isspace() else -1  # folding trades one kind of white space for another
            found = folded if character.isspace() else raw.find(character, at)
            places.append((base + at, base + at) if found < 0 else (base + found, base + found + 1))
            at = max(at, found + 1)
        return [place[0] for place in places], [place[1] for place in places]


_KINDS = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}

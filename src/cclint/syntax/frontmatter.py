"""Frontmatter, read leniently: YAML that does not parse is repaired line by line and tried once more."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import NamedTuple

from cclint.memo import remembered
from cclint.source import Fault, Source, Span
from cclint.syntax.data import Node
from cclint.syntax.yaml import YamlError, parse_yaml

MAX_CHARACTERS = 2**16

_OPENER = re.compile(r"---[^\S\n]*\n")
_FIELD = re.compile(r"[A-Za-z_-]+:[ \t]+(\S(?:.*\S)?)\s*")
_NEEDS_QUOTES = re.compile(r"[{}\[\]*&#!|>%@`]|: |^,")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Leniency(NamedTuple):
    """What the reader tolerates."""

    bom: bool = True
    crlf_repair: bool = True
    duplicate_keys: bool = True
    tabs: bool = True


class Frontmatter(NamedTuple):
    root: Node  # an empty map when there is no block, or it is lost
    block: Span | None  # the YAML between the fences
    body_start: int
    fault: Fault | None = None  # why every field is lost
    repaired: Fault | None = None  # why the first parse failed, if it did

    @property
    def body(self) -> Span:
        source = self.root.source
        return source.span(self.body_start, len(source.text))


@remembered
def parse_frontmatter(source: Source, leniency: Leniency = Leniency()) -> Frontmatter:  # noqa: B008 (immutable)
    nothing = Node(source.span(0, 0), {})
    opener = None if source.is_utf16 or (source.bom and not leniency.bom) else _OPENER.match(source.text)
    end = source.text.find("---", opener.end()) if opener else -1  # anywhere, even in mid-line
    if opener is None or end < 0:
        return Frontmatter(nothing, None, 0)
    block = source.span(opener.end(), end)
    if end - block.start > MAX_CHARACTERS:
        detail = f"it is longer than cclint's limit of {MAX_CHARACTERS:,} characters"
        return Frontmatter(nothing, block, end + 3, Fault("limit", source.head, detail))
    parsed = first = _parse(_Lines(block), leniency)
    repaired = first if isinstance(first, Fault) else None
    if repaired and repaired.kind == "syntax":
        parsed = _parse(_Lines(block, leniency), leniency)
    if isinstance(parsed, Fault):
        return Frontmatter(nothing, block, end + 3, parsed, repaired)
    if parsed.kind not in ("object", "null"):
        return Frontmatter(nothing, block, end + 3, Fault("not-a-map", parsed.span, "it has no `key: value` lines"))
    return Frontmatter(parsed if parsed.fields else nothing, block, end + 3, None, repaired)


def parse_strictly(text: str) -> Node | None:
    """`text` as YAML with no repair, or None if it is not YAML."""
    try:
        return parse_yaml(text, Source("", text).span)
    except YamlError:
        return None


def _parse(lines: _Lines, leniency: Leniency) -> Node | Fault:
    try:
        root = parse_yaml(lines.text, lines.locate)
    except YamlError as error:
        at = lines.locate(*[min(error.offset, max(len(lines.text.rstrip()) - 1, 0))] * 2)
        return Fault(error.kind, at._replace(end=at.source.line(at.position.line).end), error.detail)
    if not leniency.duplicate_keys:
        for node in root.walk():
            if node.key and node.parent and node.parent.fields[node.name] is not node:
                return Fault("syntax", node.key_span, "this key is repeated")
    return root


class _Lines:
    """The block's text, repaired if `repair` is given, with the way back to offsets in the file."""

    def __init__(self, block: Span, repair: Leniency | None = None) -> None:
        self.block = block
        self.text = block.text
        # From each of these offsets in `text` on: where that is in the file, and how far the stretch reaches there.
        self._starts = [0]
        self._origins = [(block.start, block.end)]
        if repair:
            self._repair(repair)

    def locate(self, start: int, end: int) -> Span:
        source, first, last = self.block
        if len(self._starts) == 1 and start <= end <= last - first:  # nothing was repaired, as in nearly every file
            return Span(source, first + start, first + end)
        return Span(source, self._origin(start), self._origin(end))

    def _origin(self, offset: int) -> int:
        stretch = bisect_right(self._starts, offset) - 1
        first, last = self._origins[stretch]
        return min(first + offset - self._starts[stretch], last)

    def _repair(self, leniency: Leniency) -> None:
        pieces: list[str] = []
        original, done, length = self.text, 0, 0
        for line in _LINE.finditer(original):
            if change := _repair_of(line[0], leniency):
                start, end = line.start() + change[0], line.start() + change[1]
                pieces += original[done:start], change[2]
                length += start - done
                self._starts += length, length + len(change[2])
                base = self.block.start
                self._origins += (base + start, base + end), (base + end, self.block.end)
                done, length = end, length + len(change[2])
        self.text = "".join(pieces) + original[done:]


def _repair_of(line: str, leniency: Leniency) -> tuple[int, int, str] | None:
    """The part of the line to replace, and its replacement."""
    if tabs := len(line) - len(line.lstrip("\t")):
        return (0, tabs, "  " * tabs) if leniency.tabs else None
    field = _FIELD.fullmatch(line)
    if field is None or (line.endswith("\r\n") and not leniency.crlf_repair):
        return None
    value = field[1]
    if (value[0] in "'\"" and value[-1] == value[0]) or not _NEEDS_QUOTES.search(value) or _is_flow_list(value):
        return None
    return *field.span(1), '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _is_flow_list(value: str) -> bool:
    parsed = parse_strictly(value) if value[0] + value[-1] == "[]" else None
    return parsed is not None and parsed.kind == "array"

"""Markdown structure with spans."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BlockKind = Literal["text", "code", "html"]

_BLOCK_KINDS: dict[str, BlockKind] = {"inline": "text", "fence": "code", "code_block": "code", "html_block": "html"}
_FENCE_LINE = re.compile(r"^[ \t]*(`{3,}|~{3,})([^\r\n]*)", re.MULTILINE)
_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+([^\r\n]*)", re.MULTILINE)


class Block(NamedTuple):
    """A leaf block, as whole lines."""

    kind: BlockKind
    span: Span
    in_list: bool


class Section(NamedTuple):
    level: int
    title: str
    heading: Span
    span: Span  # up to the next heading that is not below it


@remembered
def blocks(source: Source, start: int = 0) -> list[Block]:
    """The leaf blocks from `start` on, by CommonMark. The parser is slow to import: ask only when it matters."""
    body = Source(source.path, source.text[start:])
    offsets = [*(start + offset for offset in body.line_starts), len(source.text)]
    found, lists = [], 0
    for token in _parser().parse(body.text):
        if token.type in ("list_item_open", "list_item_close"):
            lists += token.nesting
        elif token.map and token.type in _BLOCK_KINDS:
            span = source.span(offsets[token.map[0]], offsets[token.map[1]])
            found.append(Block(_BLOCK_KINDS[token.type], span, lists > 0))
    return found


@remembered
def fences(source: Source, start: int = 0) -> list[Span]:
    """Fenced code with its fence lines, found without the parser. An unclosed fence runs to the end."""
    found, opener = [], None
    for line in _FENCE_LINE.finditer(source.text, start):
        if opener is None:
            opener = None if line[1][0] == "`" and "`" in line[2] else line
        elif line[1].startswith(opener[1]) and not line[2].strip():
            found.append(source.span(opener.start(), line.end()))
            opener = None
    return [*found, source.span(opener.start(), len(source.text))] if opener else found


def covers(spans: Sequence[Span], offset: int) -> bool:
    """Whether one of `spans`, which are in order and apart, holds `offset`."""
    index = bisect_right(spans, offset, key=lambda span: span.start)
    return index > 0 and offset < spans[index - 1].end


@remembered
def sections(source: Source, start: int = 0) -> list[Section]:
    """One for each `#` heading from `start` on."""
    code = fences(source, start)
    headings = [heading for heading in _HEADING.finditer(source.text, start) if not covers(code, heading.start())]
    found, ends = [], [len(source.text)] * 7  # by level: where the next section of that level or above starts
    for heading in reversed(headings):
        level = len(heading[1])
        whole = source.span(heading.start(), ends[level])
        found.append(Section(level, heading[2].strip(" \t#"), source.span(*heading.span()), whole))
        ends[level:] = [heading.start()] * (7 - level)
    return found[::-1]


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["inline", "text_join"])  # inline tokens have no positions

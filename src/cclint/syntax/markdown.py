"""Markdown structure with spans."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BlockKind = Literal["text", "code", "html"]

_BLOCK_KINDS: dict[str, BlockKind] = {"inline": "text", "fence": "code", "code_block": "code", "html_block": "html"}
_FENCE_LINE = re.compile(r"^[ \t]*(`{3,}|~{3,})([^\r\n]*)", re.MULTILINE)
_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+([^\r\n]*)", re.MULTILINE)
_CODE_SPAN = r"(?<!`)(`++)[^\n]{1,2000}?(?<!`)\1(?!`)"
_LINK = (
    r"(?m)\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){0,500})\]"
    r"\([ \t]*+(?:<(?P<angled>[^<>\n]{1,1000})>|(?P<bare>(?:[^\s()]|\([^\s()]{0,200}\)){1,1000}+))[^()\n]{0,500}\)"
    r"|^ {0,3}\[(?P<name>[^\[\]\n^]{1,200})\]:[ \t]*+<?(?P<defined>[^\s<>]++)>?(?:[ \t]+[\"'(][^\r\n]*)?(?=[ \t]*\r?$)"
)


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


class Link(NamedTuple):
    """An inline link, an image, or the definition of a reference."""

    span: Span
    label: str
    target: Span
    is_definition: bool

    @property
    def path(self) -> str:
        """The file that it names, or nothing for an address or a place in the same file."""
        from urllib.parse import unquote

        written = self.target.text
        return "" if re.match(r"[A-Za-z][\w+.-]+:|//", written) else unquote(re.split("[#?]", written)[0])


@remembered
def blocks(source: Source, start: int = 0) -> list[Block]:
    """The leaf blocks from `start` on, by CommonMark. The parser is slow to import: ask only when it matters."""
    body = Source(source.path, source.text[start:])
    offsets = [*(start + offset for offset in body.line_starts), len(source.text)]
    found, lists = [], 0
    # Unlike CommonMark, Claude Code's parser lets a tag's name have `_` in it.
    for token in _parser().parse(re.sub(r"</?[A-Za-z]\w*", lambda tag: tag[0].replace("_", "-"), body.text)):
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


def chapters(source: Source, start: int = 0) -> list[Section]:
    """The sections that divide a file: the outermost, below any title that holds them all."""
    found = sections(source, start)
    titles = sum(1 for _ in takewhile(lambda section: section.span.end == len(source.text), found))
    outermost: list[Section] = []
    for section in found[min(titles, max(len(found) - 1, 1)) :]:
        if not outermost or section.span.start >= outermost[-1].span.end:
            outermost.append(section)
    return outermost


@remembered
def code_spans(source: Source) -> list[Span]:
    return [source.span(*found.span()) for found in re.finditer(_CODE_SPAN, source.text)]


def is_code(source: Source, offset: int) -> bool:
    """Whether `offset` lies in a fence or between backticks."""
    return covers(fences(source), offset) or covers(code_spans(source), offset)


@remembered
def links(source: Source) -> list[Link]:
    """Those outside code."""
    return [
        Link(
            source.span(*link.span()),
            link["name"] or link["label"],
            source.span(*link.span(next(name for name in ("angled", "bare", "defined") if link[name]))),
            is_definition=bool(link["name"]),
        )
        for link in re.finditer(_LINK, source.text)
        if not is_code(source, link.start())
    ]


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["inline", "text_join"])  # inline tokens have no positions

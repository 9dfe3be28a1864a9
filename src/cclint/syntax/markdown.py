"""Markdown structure with spans, from markdown-it-py.

The parser is slow to import, so each function first looks for the characters without which its answer is empty.
Ask only about text that matters.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

    InlineRule = Callable[[StateInline, bool], bool]

BlockKind = Literal["text", "code", "html"]

_BLOCK_KINDS: dict[str, BlockKind] = {"inline": "text", "fence": "code", "code_block": "code", "html_block": "html"}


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


class Element(NamedTuple):
    """A block of any depth, as whole lines without the last line end."""

    kind: str  # markdown-it's name for it, such as `paragraph`, `table`, `bullet_list` or `fence`
    span: Span
    depth: int  # 0 outside all lists and quotes
    token: Token


@remembered
def blocks(source: Source, start: int = 0) -> list[Block]:
    """The leaf blocks from `start` on, by strict CommonMark: a tag opens a block in which nothing is Markdown."""
    body = Source(source.path, source.text[start:])
    offsets = [*(start + offset for offset in body.line_starts), len(source.text)]
    found, lists = [], 0
    # Unlike CommonMark, Claude Code's parser lets a tag's name have `_` in it.
    for token in _strict_parser().parse(re.sub(r"</?[A-Za-z]\w*", lambda tag: tag[0].replace("_", "-"), body.text)):
        if token.type in ("list_item_open", "list_item_close"):
            lists += token.nesting
        elif token.map and token.type in _BLOCK_KINDS:
            span = source.span(offsets[token.map[0]], offsets[token.map[1]])
            found.append(Block(_BLOCK_KINDS[token.type], span, lists > 0))
    return found


@remembered
def elements(source: Source, start: int) -> list[Element]:
    """The blocks from `start` on as their author means them: with tables, and with Markdown inside `<tags>`."""
    body = Source(source.path, source.text[start:])
    found = []
    for token in _parser().parse(body.text):
        if token.map and token.type not in ("inline", "thead_open", "tbody_open"):
            span = source.span(start + body.line_starts[token.map[0]], start + body.line(token.map[1]).end)
            found.append(Element(token.type.removesuffix("_open"), span, token.level, token))
    return found


@remembered
def fences(source: Source, start: int = 0) -> list[Span]:
    """Fenced code with its fence lines. An unclosed fence runs to the end of what holds it."""
    if "```" not in source.text and "~~~" not in source.text:
        return []
    return [element.span for element in elements(source, start) if element.kind == "fence"]


@remembered
def code_blocks(source: Source, start: int = 0) -> list[Span]:
    """Fenced and indented code."""
    if "    " not in source.text and "\t" not in source.text:
        return fences(source, start)
    return [element.span for element in elements(source, start) if element.kind in ("fence", "code_block")]


@remembered
def code_spans(source: Source) -> list[Span]:
    """Inline code with its backticks."""
    if "`" not in source.text:
        return []
    return [span for text in _texts(source) if "`" in text.text for span in _inline(source, text).code_spans]


def is_code(source: Source, offset: int) -> bool:
    """Whether `offset` lies in a block of code or between backticks."""
    if offset < _first_possible_code(source):
        return False
    texts = _texts(source)
    if covers(texts, offset):
        text = texts[bisect_right(texts, offset, key=lambda span: span.start) - 1]
        return covers(_inline(source, text).code_spans, offset)
    return covers(code_blocks(source), offset)


@remembered
def links(source: Source) -> list[Link]:
    """Those outside code, in order."""
    if "](" not in source.text and "]:" not in source.text:
        return []
    found = [link for text in _texts(source) if "](" in text.text for link in _inline(source, text).links]
    for element in elements(source, 0):
        # `[^1]: …` is a footnote.
        if element.kind == "definition" and not (label := element.token.meta["label"]).startswith("^"):
            span = element.span
            start, end = _destination(span.text, span.text.index("]:") + len("]:"))
            found.append(Link(span, label, source.span(span.start + start, span.start + end), is_definition=True))
    return sorted(found, key=lambda link: link.span.start)


def covers(spans: Sequence[Span], offset: int) -> bool:
    """Whether one of `spans`, which are in order and apart, holds `offset`."""
    index = bisect_right(spans, offset, key=lambda span: span.start)
    return index > 0 and offset < spans[index - 1].end


@remembered
def sections(source: Source, start: int = 0) -> list[Section]:
    """One for each `#` heading from `start` on, outside lists and quotes."""
    if "#" not in source.text:
        return []
    found, ends = [], [len(source.text)] * 7  # by level: where the next section of that level or above starts
    for kind, heading, depth, token in reversed(elements(source, start)):
        if kind == "heading" and depth == 0 and token.markup.startswith("#"):
            level = len(token.markup)
            title = heading.text.strip().removeprefix(token.markup).strip(" \t#")
            found.append(Section(level, title, heading, source.span(heading.start, ends[level])))
            ends[level:] = [heading.start] * (7 - level)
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
def _first_possible_code(source: Source) -> int:
    first = re.search(r"`|~~~|    |\t", source.text)
    return source.line(source.position(first.start()).line).start if first else len(source.text)


@remembered
def _texts(source: Source) -> list[Span]:
    """The paragraphs, headings and table rows."""
    return [element.span for element in elements(source, 0) if element.kind in ("paragraph", "heading", "tr")]


class _Inline(NamedTuple):
    code_spans: list[Span]
    links: list[Link]


@remembered
def _inline(source: Source, text: Span) -> _Inline:
    """The lines are parsed as they stand, with their list and quote markers, so that offsets hold."""
    raw, found = text.text.replace("\r\n", " \n"), _Inline([], [])
    noted: list[tuple[int, int, int]] = []
    _parser().inline.parse(raw, _parser(), {"text": raw, "noted": noted}, [])
    for start, label_end, end in sorted(noted):
        span = source.span(text.start + start, text.start + end)
        if raw[start] == "`":
            found.code_spans.append(span)
        else:
            first, last = _destination(raw, label_end + len("]("))
            label = raw[raw.index("[", start) + 1 : label_end]
            found.links.append(Link(span, label, source.span(text.start + first, text.start + last), False))
    return found


def _destination(text: str, at: int) -> tuple[int, int]:
    """Where the target of a link that follows `at` starts and ends, without any `<>` round it."""
    while text[at : at + 1].isspace():
        at += 1
    parsed = _parser().helpers.parseLinkDestination(text, at, len(text))
    if not parsed.ok:
        return at, at
    return (at + 1, parsed.pos - 1) if text[at] == "<" else (at, parsed.pos)


def _noting_positions(rule: InlineRule) -> InlineRule:
    """Inline tokens have no positions, so the rule's start, the end of a link's label and its end go to `env`."""

    def noting(state: StateInline, silent: bool) -> bool:
        start, tokens = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        # A lone backtick makes no token, and the label of an image is parsed as a text of its own.
        if len(state.tokens) > tokens and state.src is state.env["text"]:
            is_link = state.src[start] != "`"
            label_end = state.md.helpers.parseLinkLabel(state, state.src.index("[", start)) if is_link else start
            state.env["noted"].append((start, label_end, state.pos))
        return True

    return noting


@cache
def _strict_parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["inline", "text_join"])


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt, rules_inline

    parser = MarkdownIt("commonmark", {"html": False, "inline_definitions": True}).enable("table")
    parser.core.ruler.disable(["inline", "text_join"])
    parser.inline.ruler.enableOnly(["text", "escape", "backticks", "link", "image"])
    parser.inline.ruler.at("backticks", _noting_positions(rules_inline.backtick))
    parser.inline.ruler.at("link", _noting_positions(rules_inline.link))
    parser.inline.ruler.at("image", _noting_positions(rules_inline.image))
    return parser

"""Text with spans."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n|\n|\r")


class Position(NamedTuple):
    """Both count from 1; columns count code points."""

    line: int
    column: int


class Source:
    """One file's text. Line ends stay as saved and the BOM is set aside, so `encode` gives the same bytes back."""

    is_cut = False  # whether the file goes on past `text`, so that it must not be saved from it

    def __init__(self, path: str, text: str = "", bom: bytes = b"") -> None:
        self.path = path
        self.text = text
        self.bom = bom

    def __repr__(self) -> str:
        return f"Source({self.path!r})"

    @classmethod
    def decode(cls, path: str, data: bytes) -> Source:
        # Claude Code reads settings in UTF-16 but not Markdown, so the model has to know which it was.
        if data.startswith(codecs.BOM_UTF16_LE) and len(data) % 2 == 0:
            return cls(path, data[2:].decode("utf-16-le", "surrogatepass"), codecs.BOM_UTF16_LE)
        bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        return cls(path, data[len(bom) :].decode("utf-8", "surrogateescape"), bom)

    def encode(self, text: str) -> bytes:
        """`text` saved as this file was."""
        codec = ("utf-16-le", "surrogatepass") if self.is_utf16 else ("utf-8", "surrogateescape")
        return self.bom + text.encode(*codec)

    @property
    def is_utf16(self) -> bool:
        return self.bom == codecs.BOM_UTF16_LE

    @cached_property
    def newline(self) -> str:
        """The line end to use in text that is added to this file."""
        first = _LINE_END.search(self.text)
        return first[0] if first else "\n"

    @cached_property
    def line_starts(self) -> list[int]:
        lines = self.text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
        return [length + ends for ends, length in enumerate(accumulate(map(len, lines[:-1]), initial=0))]

    def position(self, offset: int) -> Position:
        line = bisect_right(self.line_starts, offset)
        return Position(line, offset - self.line_starts[line - 1] + 1)

    def span(self, start: int, end: int) -> Span:
        return Span(self, start, end)

    def line(self, number: int) -> Span:
        """That line, without its line end."""
        starts = self.line_starts
        if number == len(starts):
            return Span(self, starts[-1], len(self.text))
        start, after = starts[number - 1], starts[number]
        return Span(self, start, after - 1 - self.text.endswith("\r\n", start, after))

    @property
    def whole(self) -> Span:
        return Span(self, 0, len(self.text))

    @property
    def head(self) -> Span:
        end = _LINE_END.search(self.text)
        return Head(self, 0, end.start() if end else len(self.text))


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def position(self) -> Position:
        return self.source.position(self.start)

    @property
    def end_position(self) -> Position:
        return self.source.position(self.end)


class Head(Span):
    """Where a finding about a whole file points: its first line, whatever that says."""


class Fault(NamedTuple):
    """Something that a parser or the model could not accept. `kind` is for code, `detail` for people."""

    kind: str
    span: Span
    detail: str


def utf16_length(text: str) -> int:
    """The length of `text` as JavaScript counts it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2

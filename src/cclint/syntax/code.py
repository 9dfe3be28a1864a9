"""Program text that is a whole file, or lies in a string of one: jq in shell in JSON."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.data import Node

Tree = TypeVar("Tree")


class Code(NamedTuple):
    text: str
    locate: Callable[[int, int], Span]
    escape: Callable[[int, str], str]  # how new text at that offset has to be written in the file
    is_file: bool = False

    @classmethod
    def of_file(cls, source: Source) -> Code:
        return cls(source.text, source.span, lambda _, text: text, is_file=True)

    @classmethod
    def of_string(cls, node: Node) -> Code:
        """The text of a JSON or YAML string."""

        def escape(_: int, text: str) -> str:
            if node.span.text.startswith('"'):
                return json.dumps(text, ensure_ascii=False)[1:-1]
            return text.replace("'", "''") if node.span.text.startswith("'") else text

        return cls(node.string or "", node.locate, escape)

    def parsed_by(self, parse: Callable[..., Tree], *options: str) -> Tree:
        """`parse(text, *options)`. A file is parsed once, however many hooks run it."""
        if not self.is_file:
            return parse(self.text, *options)
        return _parsed(self.locate(0, 0).source, parse, *options)


@remembered
def _parsed(source: Source, parse: Callable[..., Tree], *options: str) -> Tree:
    return parse(source.text, *options)


class Place(NamedTuple):
    """A stretch of code. `text` is as its own language sees it, and `span` as the file holds it."""

    code: Code
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.code.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.code.locate(self.start, self.end)

    @property
    def line(self) -> Place:
        """The line that it starts on."""
        text = self.code.text
        end = text.find("\n", self.start)
        return Place(self.code, text.rfind("\n", 0, self.start) + 1, len(text) if end < 0 else end)

    def part(self, start: int, end: int) -> Place:
        return Place(self.code, self.start + start, self.start + end)

    def find(self, text: str) -> Place | None:
        """Where `text` is first written in it."""
        at = self.text.find(text)
        return None if at < 0 else self.part(at, at + len(text))

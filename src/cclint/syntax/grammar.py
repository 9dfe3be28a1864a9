"""What the tree-sitter languages share: parsing, and the way from bytes back to characters."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from cclint.loading import module_alone

if TYPE_CHECKING:
    import tree_sitter


class Parsed:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self._language = language
        self._data = text.encode(errors="replace")

    @cached_property
    def root(self) -> tree_sitter.Node:
        return self.parse(self._data)

    def parse(self, data: bytes) -> tree_sitter.Node:
        return _parser(self._language).parse(data).root_node

    def text_of(self, node: tree_sitter.Node) -> str:
        return self._data[node.start_byte : node.end_byte].decode(errors="replace")

    def offset(self, byte: int) -> int:
        """The character that holds that byte: tree-sitter counts bytes."""
        return byte - bisect_right(self._continuations, byte)

    def extent(self, node: tree_sitter.Node) -> tuple[int, int]:
        return (self.offset(node.start_byte), self.offset(node.end_byte)) if self._continuations else node.byte_range

    @cached_property
    def _continuations(self) -> list[int]:
        """Where the bytes are that start no character."""
        return [found.start() for found in re.finditer(rb"[\x80-\xbf]", self._data)]


@lru_cache(maxsize=2**12)  # a function or a loop is followed many times
def operands(node: tree_sitter.Node) -> Sequence[tree_sitter.Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if child.type != "comment"]


@cache
def _parser(language: str) -> tree_sitter.Parser:
    import tree_sitter

    grammar = module_alone(f"tree_sitter_{language}", "_binding")
    rules = grammar.language_typescript() if language == "typescript" else grammar.language()
    return tree_sitter.Parser(tree_sitter.Language(rules))

"""Python scripts, parsed with `ast`. Nothing is run or imported."""

import ast
import warnings
from collections.abc import Sequence
from functools import cached_property

from cclint.source import Source
from cclint.syntax.code import Code, Place


def _parse(text: str) -> tuple[ast.Module | None, Sequence[int]]:
    """With where each line starts."""
    line_starts = Source("", text).line_starts
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text), line_starts
    except (SyntaxError, ValueError, MemoryError):  # the last is the parser's word for too deep
        return None, line_starts


class Python:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.module, self._line_starts = code.parsed_by(_parse)

    def may_bind(self, name: str) -> bool:
        """Whether anything in the module, in any scope, may give that name a value."""
        return not self._bound.isdisjoint((name, "*"))

    @cached_property
    def _bound(self) -> set[str]:
        names = set()
        for node in ast.walk(self.module) if self.module else ():
            match node:
                case ast.Call(func=ast.Name(id="exec" | "globals")):
                    names.add("*")
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.alias(asname=str(name)):
                    names.add(name)
                case _ if isinstance(written := getattr(node, "name", None), str):  # imports, definitions, handlers
                    names.add(written.partition(".")[0])
        return names

    def place(self, node: ast.expr | ast.stmt | ast.excepthandler) -> Place:
        end = self.offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return Place(self.code, self.offset(node.lineno, node.col_offset), end)

    def offset(self, line: int, byte: int) -> int:
        start = self._line_starts[min(line, len(self._line_starts)) - 1]
        before = self.code.text[start : start + byte]
        return start + len(before if before.isascii() else before.encode()[:byte].decode(errors="ignore"))

"""Edits of Python, made through libcst, which keeps comments and layout."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import cast

import libcst as cst
from libcst import matchers
from libcst.metadata import MetadataWrapper, PositionProvider

from cclint.checks.hook_scripts.edits import replace
from cclint.finding import Edit
from cclint.scripts.values import HOLE
from cclint.source import Source
from cclint.syntax.code import Code, Place

_IMPORT_LINE = matchers.SimpleStatementLine(
    [matchers.OneOf(matchers.Import(), matchers.ImportFrom()), matchers.ZeroOrMore()]
)


def rewrite_python(replacements: Sequence[tuple[Place, str]], needed_import: str | None) -> list[Edit]:
    """Each place is an expression. Empty unless every one of them can be replaced."""
    code = replacements[0][0].code
    replacer = _Replacer(code, {(place.start, place.end): text for place, text in replacements})
    try:
        module = MetadataWrapper(cst.parse_module(code.text)).visit(replacer)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        return []
    if replacer.pending:
        return []
    return _edits(code, _with_import(module, needed_import).code if needed_import else module.code)


def printing_to_stderr(call: Place) -> str | None:
    """That call of `print` with `file=sys.stderr`, unless it names a file already."""
    node = cst.parse_expression(call.text.replace("\r\n", "\n"))
    if not isinstance(node, cst.Call) or any(one.keyword and one.keyword.value == "file" for one in node.args):
        return None
    nothing = cst.SimpleWhitespace("")
    added = cst.Arg(cst.parse_expression("sys.stderr"), cst.Name("file"), cst.AssignEqual(nothing, nothing))
    arguments = list(node.args)
    if arguments:  # what stood before the closing bracket stays there
        last = arguments.pop()
        added = added.with_changes(comma=last.comma, whitespace_after_arg=last.whitespace_after_arg)
        arguments.append(last.with_changes(comma=cst.MaybeSentinel.DEFAULT, whitespace_after_arg=nothing))
    return cst.Module([]).code_for_node(node.with_changes(args=[*arguments, added]))


class _Replacer(cst.CSTTransformer):
    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, code: Code, pending: dict[tuple[int, int], str]) -> None:
        super().__init__()
        self.pending = pending
        self._line_starts = Source("", code.text).line_starts

    def on_leave(self, original_node: cst.CSTNodeT, updated_node: cst.CSTNodeT) -> cst.CSTNodeT:
        if not isinstance(original_node, cst.BaseExpression):
            return updated_node
        at = self.get_metadata(PositionProvider, original_node)
        start, end = (self._line_starts[edge.line - 1] + edge.column for edge in (at.start, at.end))
        if (start, end) not in self.pending:
            return updated_node
        new = cst.parse_expression(self.pending.pop((start, end)))
        return cast("cst.CSTNodeT", new.with_changes(lpar=original_node.lpar, rpar=original_node.rpar))


def _with_import(module: cst.Module, statement: str) -> cst.Module:
    """It goes after the docstring and the imports that are there."""
    end = int(module.get_docstring() is not None)
    while end < len(module.body) and matchers.matches(module.body[end], _IMPORT_LINE):
        end += 1
    return module.with_changes(body=[*module.body[:end], cst.parse_statement(statement), *module.body[end:]])


def _edits(code: Code, changed: str) -> list[Edit]:
    """Only the characters that differ, so that the escapes and variables of an enclosing string stay."""
    old, new = code.text.splitlines(keepends=True), changed.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, old))]
    edits = []
    for kind, low, high, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        was, now = "".join(old[low:high]), "".join(new[first:last])
        head = _shared_start(was, now)
        tail = _shared_start(was[head:][::-1], now[head:][::-1])
        text = now[head : len(now) - tail].replace("\r\n", "\n")
        if HOLE in text:  # it would overwrite a variable of the enclosing shell
            return []
        edits.append(replace(Place(code, starts[low] + head, starts[high] - tail), text))
    return edits


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))

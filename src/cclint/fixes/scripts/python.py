"""Edits of Python, made through libcst, which keeps comments and layout."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import cast

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from cclint.finding import Edit
from cclint.fixes.scripts.edits import replace
from cclint.scripts.values import HOLE
from cclint.source import Source
from cclint.syntax.code import Code, Place


def replace_all(replacements: Sequence[tuple[Place, str]], imports: Sequence[str]) -> list[Edit | None]:
    """Each place is an expression, or a small statement, which several lines may replace."""
    code = replacements[0][0].code
    try:
        wrapper = MetadataWrapper(cst.parse_module(code.text))
        replacer = _Replacer(code, {(place.start, place.end): text for place, text in replacements})
        module = _with_imports(wrapper.visit(replacer), imports)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        return [None]
    return (
        [None]
        if replacer.pending or any(place.code is not code for place, _ in replacements)
        else _edits(code, module.code)
    )


def with_keyword(call: Place, keyword: str, value: str | None) -> str | None:
    """The call with that keyword argument set, or with none."""
    node = cst.parse_expression(call.text.replace("\r\n", "\n"))
    if not isinstance(node, cst.Call):
        return None
    arguments = [argument for argument in node.args if not argument.keyword or argument.keyword.value != keyword]
    if value:
        tight = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))
        added = cst.Arg(cst.parse_expression(value), cst.Name(keyword), tight)
        if arguments:  # what stood before the closing bracket stays there
            last = arguments.pop()
            added = added.with_changes(comma=last.comma, whitespace_after_arg=last.whitespace_after_arg)
            arguments.append(
                last.with_changes(comma=cst.MaybeSentinel.DEFAULT, whitespace_after_arg=cst.SimpleWhitespace(""))
            )
        arguments.append(added)
    elif arguments:
        arguments[-1] = arguments[-1].with_changes(comma=node.args[-1].comma)
    return cst.Module([]).code_for_node(node.with_changes(args=arguments))


def assertion_as_exit(place: Place) -> str:
    """An `if` that ends the hook with 2 where the `assert` would fail."""
    line = cst.ensure_type(cst.parse_statement(place.text), cst.SimpleStatementLine)
    assertion, written = cst.ensure_type(line.body[0], cst.Assert), cst.Module([]).code_for_node
    reason = f"    print({written(assertion.msg)}, file=sys.stderr)\n" if assertion.msg else ""
    return f"if not ({written(assertion.test)}):\n{reason}    sys.exit(2)"


class _Replacer(cst.CSTTransformer):
    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, code: Code, pending: dict[tuple[int, int], str]) -> None:
        super().__init__()
        self.pending = pending
        self._line_starts = Source("", code.text).line_starts

    def on_leave(
        self, original_node: cst.CSTNodeT, updated_node: cst.CSTNodeT
    ) -> cst.CSTNodeT | cst.FlattenSentinel[cst.CSTNodeT]:
        if not isinstance(original_node, cst.BaseExpression | cst.BaseSmallStatement | cst.SimpleStatementLine):
            return updated_node
        at = self.get_metadata(PositionProvider, original_node)
        start, end = (self._line_starts[edge.line - 1] + edge.column for edge in (at.start, at.end))
        if (start, end) not in self.pending:
            return updated_node
        new = _in_place_of(updated_node, cst.parse_statement(self.pending[start, end] + "\n"))
        if new is None:  # a node around it may be able to hold it
            return updated_node
        del self.pending[start, end]
        return cast("cst.CSTNodeT", new)


def _in_place_of(old: cst.CSTNode, new: cst.SimpleStatementLine | cst.BaseCompoundStatement) -> object:
    if isinstance(old, cst.SimpleStatementLine):
        if isinstance(new, cst.If):  # the line's comment goes with it
            new = new.with_changes(body=new.body.with_changes(header=old.trailing_whitespace))
        return new.with_changes(leading_lines=old.leading_lines)
    if not isinstance(new, cst.SimpleStatementLine):
        return None
    if not isinstance(old, cst.BaseExpression):
        return cst.FlattenSentinel(new.body)
    alone = len(new.body) == 1 and isinstance(new.body[0], cst.Expr)
    return cst.ensure_type(new.body[0], cst.Expr).value.with_changes(lpar=old.lpar, rpar=old.rpar) if alone else None


def _with_imports(module: cst.Module, names: Sequence[str]) -> cst.Module:
    """`names` are modules to import and statements to run, after the docstring and the imports that are there."""
    lines = [line for line in module.body if isinstance(line, cst.SimpleStatementLine)]
    statements = (statement for line in lines for statement in line.body if isinstance(statement, cst.Import))
    present = {alias.evaluated_name for statement in statements for alias in statement.names if not alias.asname}
    added = [cst.parse_statement(f"import {name}") for name in names if name.isidentifier() and name not in present]
    setup = [cst.parse_statement(line) for line in names if not line.isidentifier()]
    end = int(module.get_docstring() is not None)
    while end < len(module.body) and re.search(
        r"^(?:import|from) ", module.code_for_node(module.body[end]), re.MULTILINE
    ):
        end += 1
    return module.with_changes(body=[*module.body[:end], *added, *setup, *module.body[end:]])


def _edits(code: Code, changed: str) -> list[Edit | None]:
    """Only the characters that differ, so that the escapes and variables of an enclosing string stay."""
    old, new = code.text.splitlines(keepends=True), changed.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, old))]
    edits: list[Edit | None] = []
    for kind, low, high, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            was, now = "".join(old[low:high]), "".join(new[first:last])
            head = _shared_start(was, now)
            tail = _shared_start(was[head:][::-1], now[head:][::-1])
            place = Place(code, starts[low] + head, starts[high] - tail)
            text = now[head : len(now) - tail].replace("\r\n", "\n")
            edits.append(None if HOLE in text else replace(place, text))
    return edits


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))

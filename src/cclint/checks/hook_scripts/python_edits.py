"""Edits of Python, made through libcst, which keeps comments and layout."""

from collections.abc import Sequence
from functools import lru_cache

import libcst as cst
from libcst.metadata import CodePosition, MetadataWrapper, PositionProvider

from cclint.checks.hook_scripts.edits import before, replace
from cclint.finding import Edit
from cclint.source import Source
from cclint.syntax.code import Code, Place


class _Program:
    def __init__(self, text: str) -> None:
        wrapper = MetadataWrapper(cst.parse_module(text), unsafe_skip_copy=True)
        self.module, self.ranges = wrapper.module, wrapper.resolve(PositionProvider)
        self.line_starts = Source("", text).line_starts
        expressions = (at for node, at in self.ranges.items() if isinstance(node, cst.BaseExpression))
        self.expressions = {(self._offset(at.start), self._offset(at.end)) for at in expressions}

    def _offset(self, position: CodePosition) -> int:
        return self.line_starts[position.line - 1] + position.column


_program = lru_cache(maxsize=1)(_Program)  # a script often has many findings


def rewrite_python(replacements: Sequence[tuple[Place, str]], needed_import: str | None) -> list[Edit]:
    """Empty unless each place is a whole expression, and the import can be added."""
    code = replacements[0][0].code
    try:
        program = _program(code.text)
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
        return []
    if any((place.start, place.end) not in program.expressions for place, _ in replacements):
        return []
    edits = [_smallest_edit(place, text) for place, text in replacements if text != place.text]
    if needed_import is None:
        return edits
    added = _add_import(code, program, needed_import)
    return [added, *edits] if added else []


def printing_to_stderr(call: Place) -> str | None:
    """That call of `print` with `file=sys.stderr`, unless it names a file already."""
    node = cst.parse_expression(call.text)
    if not isinstance(node, cst.Call) or any(one.keyword and one.keyword.value == "file" for one in node.args):
        return None
    nothing = cst.SimpleWhitespace("")
    added = cst.Arg(cst.parse_expression("sys.stderr"), cst.Name("file"), cst.AssignEqual(nothing, nothing))
    arguments = list(node.args)
    if arguments:  # what stood before the closing bracket stays there
        last = arguments.pop()
        added = added.with_changes(comma=last.comma, whitespace_after_arg=last.whitespace_after_arg)
        arguments.append(last.with_changes(comma=cst.MaybeSentinel.DEFAULT, whitespace_after_arg=nothing))
    return cst.Module([], default_newline="\r\n" if "\r\n" in call.text else "\n").code_for_node(
        node.with_changes(args=[*arguments, added])
    )


def _add_import(code: Code, program: _Program, statement: str) -> Edit | None:
    """It goes after the docstring and the imports that are there."""
    module = program.module
    if not code.is_file:  # the string that holds it may not take a line break
        is_simple = isinstance(module.body[0], cst.SimpleStatementLine) and not module.header
        return before(Place(code, 0, 1), f"{statement}; ") if is_simple else None
    lines_above = len(module.header)
    for node in module.body:
        is_docstring = node is module.body[0] and module.get_docstring() is not None
        is_import = isinstance(node, cst.SimpleStatementLine) and all(
            isinstance(part, cst.Import | cst.ImportFrom) for part in node.body
        )
        if not (is_docstring or is_import):
            break
        lines_above = program.ranges[node].end.line
    start = program.line_starts[lines_above]
    return before(Place(code, start, start + 1), f"{statement}\n")


def _smallest_edit(place: Place, new: str) -> Edit:
    """Only the characters that differ, so that the escapes and variables of an enclosing string stay."""
    old = place.text
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return replace(place.part(head, len(old) - tail), new[head : len(new) - tail].replace("\r\n", "\n"))


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))

"""A script that defines or exports functions and calls none, or that exits before its input comes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import TYPE_CHECKING

from cclint.scripts.javascript.calls import FUNCTIONS
from cclint.scripts.javascript.expressions import Expressions
from cclint.syntax.code import Place
from cclint.syntax.grammar import operands

if TYPE_CHECKING:
    from tree_sitter import Node

_IDLE_CALLS = r"require\((['\"])[\w:/]+\1\)\Z|path\.\w+\(|new (?:Set|Map|RegExp)\("
_DEFINITION = (
    r"""(?:async|function|const|let|var|import(?! *['"])|export|module\.exports|exports)\b|['"]use strict|#!"""
)
_LISTENER = r"""process\.stdin\s*\.(?:on|once)\(['"](?:data|readable|end)\b"""


def note_unrun(reader: Expressions) -> None:
    machine, statements = reader.machine, operands(reader.parsed.root)
    if exit := _early_exit(reader, statements):
        machine.found.early_exits.append(machine.site(exit))
    else:
        machine.note_uncalled(_uncalled(reader, statements))


def _early_exit(reader: Expressions, statements: Sequence[Node]) -> Place | None:
    for statement in dropwhile(lambda one: not re.match(_LISTENER, reader.place(one).text), statements):
        if re.fullmatch(r"process\.exit\(\d*\);?", reader.place(statement).text):
            return reader.place(statement)
        if any(
            node.type in ("await_expression", "for_in_statement", "return_statement") for node in _at_top(statement)
        ):
            break
    return None


def _uncalled(reader: Expressions, statements: Sequence[Node]) -> list[Place]:
    if not all(re.match(_DEFINITION, reader.place(statement).text) for statement in statements):
        return []
    names = []
    for node in _at_top(reader.parsed.root):
        if node.type in FUNCTIONS:
            names.append(reader.place(node.child_by_field_name("name") or node.children[0]))
        elif node.type in ("call_expression", "new_expression") and not re.match(_IDLE_CALLS, reader.place(node).text):
            return []
    return names


def _at_top(node: Node) -> Iterator[Node]:
    """The node and all below it, but for what is inside functions."""
    yield node
    if node.type in FUNCTIONS:
        return
    for child in node.named_children:
        yield from _at_top(child)

"""A Python script that defines functions and calls none."""

import ast
import re
from collections.abc import Sequence

from cclint.scripts.machine import Machine
from cclint.syntax.python import Python

_NAME = r"def\s+(\w+)"
_IDLE_CALLS = r"re\.compile|(?:pathlib\.)?Path|os\.(?:getenv|environ\.get|path\.\w+)|(?:frozen)?set|logging\.getLogger"


def note_unrun(machine: Machine, parsed: Python, body: Sequence[ast.stmt]) -> None:
    functions, wrong_name = [], None
    for node in body:
        match node:
            case ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[]):
                functions.append(parsed.place(node))
            case ast.If(
                test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()], comparators=[ast.Constant() as name]),
                orelse=[],
            ) if name.value != "__main__":
                wrong_name = name
            case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
                pass
            case _ if not (isinstance(node, ast.Assign | ast.AnnAssign) and _is_idle(parsed, node)):
                return
    if wrong_name:
        machine.found.wrong_module_names.append(machine.site(parsed.place(wrong_name)))
    else:
        machine.note_uncalled([one.part(*found.span(1)) for one in functions if (found := re.search(_NAME, one.text))])


def _is_idle(parsed: Python, assignment: ast.stmt) -> bool:
    calls = (node for node in ast.walk(assignment) if isinstance(node, ast.Call))
    return all(re.fullmatch(_IDLE_CALLS, parsed.place(call.func).text) for call in calls)

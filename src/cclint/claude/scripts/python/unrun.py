"""A Python script that defines functions and calls none."""

import ast
import re
from collections.abc import Iterator, Sequence

from cclint.claude.scripts.machine import Machine
from cclint.claude.scripts.model import Unrun
from cclint.syntax.python import Python

_IDLE_CALLS = r"re\.compile|(?:pathlib\.)?Path|os\.(?:getenv|environ\.get|path\.\w+)|(?:frozen)?set|logging\.getLogger"


def unrun(machine: Machine, parsed: Python, body: Sequence[ast.stmt]) -> Iterator[Unrun]:
    functions, wrong_name = [], None
    for node in body:
        match node:
            case ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[]):
                functions.append(node)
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
        yield Unrun(machine.site(parsed.place(wrong_name)), "wrong module name")
    elif functions:
        entry = next((function for function in functions if function.name == "main"), functions[-1])
        place = parsed.place(entry)
        if named := re.search(r"def\s+(\w+)", place.text):
            yield Unrun(machine.site(place.part(*named.span(1))), "no call")


def _is_idle(parsed: Python, assignment: ast.stmt) -> bool:
    calls = (node for node in ast.walk(assignment) if isinstance(node, ast.Call))
    return all(re.fullmatch(_IDLE_CALLS, parsed.place(call.func).text) for call in calls)

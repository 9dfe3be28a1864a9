"""Python's statements."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from functools import cache, partial

from cclint.scripts.machine import Machine
from cclint.scripts.paths import NOTHING
from cclint.scripts.python.expressions import Expressions
from cclint.scripts.python.library import leave
from cclint.scripts.python.unrun import note_unrun
from cclint.scripts.values import FAILURE, Constant, Function, Name, Value, literal, truth, unknown
from cclint.syntax.code import Code
from cclint.syntax.python import Python


def read(machine: Machine, code: Code) -> Value:
    parsed = Python(code)
    if parsed.module is None:
        return machine.give_up(code)
    if code.is_file:
        note_unrun(machine, parsed, parsed.module.body)
    machine.variables["__name__"] = literal("__main__")
    _Statements(machine, parsed).block(parsed.module.body)
    return Constant(0)


class _Statements(Expressions):
    def __init__(self, machine: Machine, parsed: Python) -> None:
        super().__init__(machine, parsed)
        self.keeps_exit = re.search(r"[(=] ?SystemExit\b", parsed.code.text) is not None  # as a base, or in a variable

    def block(self, body: Sequence[ast.stmt]) -> Value:
        self.machine.block(body, self.statement)
        return NOTHING

    def statement(self, node: ast.stmt) -> Value:
        """One that is not named here is taken to do nothing."""
        match node:
            case ast.Expr():
                self.machine.drop(self.value(node.value), self.place(node))
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.Delete() | ast.Global() | ast.Nonlocal():
                self.assignment(node)
            case ast.Import() | ast.ImportFrom() | ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self.definition(node)
            case ast.Return() | ast.Break() | ast.Continue() | ast.Raise() | ast.Assert():
                self.jump(node)
            case ast.If():
                test = self.value(node.test)
                self.machine.branch(test, truth(test), lambda: self.block(node.body), lambda: self.block(node.orelse))
            case ast.For() | ast.AsyncFor() | ast.While():
                self.loop(node)
            case ast.With() | ast.AsyncWith():
                self.enter(node)
            case ast.Try():
                self.attempt(node)
            case ast.Match():
                self.cases(self.value(node.subject), node.cases)
        return NOTHING

    def assignment(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign():
                value = self.value(node.value)
                for target in node.targets:
                    self.assign(target, value)
            case ast.AnnAssign(value=ast.expr() as value_node):
                self.assign(node.target, self.value(value_node))
            case ast.AugAssign():
                self.assign(node.target, self.operation(self.value(node.target), node.op, self.value(node.value)))
            case ast.Delete():
                for target in node.targets:
                    self.assign(target, unknown())
            case ast.Global() | ast.Nonlocal():
                self.shared.update(node.names)

    def definition(self, node: ast.stmt) -> None:
        machine = self.machine
        match node:
            case ast.Import():
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    machine.variables[alias.asname or top] = Name(alias.name if alias.asname else top)
            case ast.ImportFrom():
                for alias in node.names:
                    machine.variables[alias.asname or alias.name] = self.objects.named(f"{node.module}.{alias.name}")
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                machine.variables[node.name] = self.function(node) if self.is_plain(node) else unknown()
            case ast.ClassDef():
                self.define_class(node)

    def jump(self, node: ast.stmt) -> None:
        machine, place = self.machine, self.place(node)
        match node:
            case ast.Return():
                machine.jump("return", self.value(node.value) if node.value else NOTHING)
            case ast.Break() | ast.Continue():
                machine.jump("break")
            case ast.Raise():
                self.throw(node)
            case ast.Assert():
                test = self.value(node.test)
                message = self.value(node.msg) if node.msg else unknown()
                machine.branch(test, truth(test), lambda: NOTHING, lambda: self.objects.throw(message, place))

    def loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        over = unknown(self.value(node.test if isinstance(node, ast.While) else node.iter))
        if not isinstance(node, ast.While):
            self.assign(node.target, over)
        self.machine.loop(over, lambda: self.block(node.body))
        if node.orelse:
            self.machine.branch(over, None, lambda: self.block(node.orelse))

    def is_plain(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
        """Whether no decorator may change what it does."""
        decorators = (self.value(one.func if isinstance(one, ast.Call) else one) for one in node.decorator_list)
        return all(isinstance(one, Name) and one.dotted.startswith("functools.") for one in decorators)

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef, *, is_method: bool = False) -> Function:
        spec = node.args
        positional = [parameter.arg for parameter in (*spec.posonlyargs, *spec.args)]
        defaults = dict(zip(reversed(positional), map(self.value, reversed(spec.defaults)), strict=False))
        defaults |= {one.arg: self.value(d) for one, d in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if d}
        if is_method and positional[:1] in (["self"], ["cls"]):
            positional.pop(0)

        def run(arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
            given = {**defaults, **dict(zip(positional, arguments, strict=False)), **named}
            for parameter in (*spec.posonlyargs, *spec.args, *spec.kwonlyargs, spec.vararg, spec.kwarg):
                if parameter:
                    self.machine.declare(parameter.arg, given.get(parameter.arg, unknown(*arguments)))
            return self.block(node.body)

        function = self.objects.function(node, run)
        is_cached = any("cache" in self.place(decorator).text for decorator in node.decorator_list)
        if not is_cached or positional:
            return function
        once = cache(lambda: function.call((), {}))
        return Function(lambda _arguments, _named: once())

    def define_class(self, node: ast.ClassDef) -> None:
        """Instances are not told apart: a method is found by its name, if only one class has it."""
        self.machine.variables[node.name] = unknown()
        for member in node.body:
            if isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef):
                method = self.function(member, is_method=True)
                if member.name == "__init__":
                    self.machine.variables[node.name] = Function(lambda a, n, init=method: unknown(init.call(a, n)))  # type: ignore[misc]
                self.methods[member.name] = None if member.name in self.methods else method

    def enter(self, node: ast.With | ast.AsyncWith) -> None:
        process = self.machine.process
        for item in node.items:
            value = self.value(item.context_expr)
            maker = item.context_expr.func if isinstance(item.context_expr, ast.Call) else None
            if isinstance(maker, ast.Name) and not isinstance(self.value(maker), Name):  # one of the script's own
                self.machine.found.exit_intercepted = True
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        self.block(node.body)
        self.machine.process = self.machine.process._replace(sinks=process.sinks)

    def throw(self, node: ast.Raise) -> None:
        error, place = node.exc, self.place(node)
        arguments = [self.value(argument) for argument in error.args] if isinstance(error, ast.Call) else []
        kind = self.value(error.func if isinstance(error, ast.Call) else error) if error else None
        is_plain = isinstance(kind, Name) and kind.dotted.endswith(("Error", "Exception"))
        if kind == Name("SystemExit"):
            leave(self.machine, arguments, place)
        elif kind and not is_plain and (isinstance(kind, Name) or self.keeps_exit):
            self.machine.exit(self.machine.foreign(place), place)  # it may be a SystemExit, with any code
        else:
            self.objects.throw(arguments[0] if arguments else unknown(), place)

    def attempt(self, node: ast.Try) -> None:
        def handle(handler: ast.ExceptHandler) -> Value:
            self.machine.variables[handler.name or "#error"] = unknown(FAILURE)
            return self.block(handler.body)

        def body() -> Value:
            return self.block([*node.body, *node.orelse])

        def without_exits() -> Value:
            clause = self.place(takes_exit[0])
            status = self.machine.catch("exit", lambda: self.block(node.body))
            self.machine.discard(status, clause.part(0, clause.text.index(":")))
            return self.block(node.orelse)

        # A bare `except` takes the SystemExit that `sys.exit` raises as well.
        names = [ast.unparse(handler.type) if handler.type else "BaseException" for handler in node.handlers]
        takes_exit = [
            h for h, name in zip(node.handlers, names, strict=True) if "BaseExc" in name or "SystemExit" in name
        ]
        raises_again = any(isinstance(inner, ast.Raise) for handler in takes_exit for inner in ast.walk(handler))
        swallows = takes_exit and not takes_exit[0].name and not raises_again
        last_word = "\n".join(self.place(statement).text for statement in node.finalbody)
        if (takes_exit and takes_exit[0].name) or re.search(r"\b(?:_?exit|return)\b", last_word):
            self.machine.found.exit_intercepted = True
        self.objects.attempt(without_exits if swallows else body, [partial(handle, h) for h in node.handlers])
        self.block(node.finalbody)

    def cases(self, subject: Value, cases: Sequence[ast.match_case]) -> Value:
        if not cases:
            return NOTHING
        pattern, test = cases[0].pattern, subject
        if isinstance(pattern, ast.MatchValue):
            test = self.machine.equals(subject, self.value(pattern.value), self.place(pattern.value))
        holds = truth(test) if isinstance(pattern, ast.MatchValue) and not cases[0].guard else None
        return self.machine.branch(
            test, holds, lambda: self.block(cases[0].body), lambda: self.cases(subject, cases[1:])
        )

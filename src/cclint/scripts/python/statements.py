"""Python's statements."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cclint.scripts.machine import Machine
from cclint.scripts.objects import fresh_key
from cclint.scripts.paths import NOTHING, Step
from cclint.scripts.python.expressions import Expressions
from cclint.scripts.python.imports import Importer
from cclint.scripts.python.library import leave, redirect
from cclint.scripts.python.program import Program
from cclint.scripts.python.unrun import note_unrun
from cclint.scripts.runtime import LIBRARY_ERROR, SPREAD, Handler, Named, Scope
from cclint.scripts.values import (
    Constant,
    Function,
    Items,
    Member,
    Name,
    Record,
    Reference,
    Value,
    known,
    literal,
    possible,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code
from cclint.syntax.python import Python

_Definition = ast.FunctionDef | ast.AsyncFunctionDef
_PASSIVE_DECORATORS = ("wraps", "dataclass", "abstractmethod", "overload", "final", "override", "unique")
_FOLLOWED_METHODS = ("__init__", "__post_init__")


def read(machine: Machine, code: Code) -> Value:
    path = known(machine.process.environment.get("0")) if code.is_file else None
    folder = posixpath.dirname(machine.workspace.files.real(path)) if path else machine.folder
    program, scope = Program(machine, folder), Scope(machine)
    for name, value in machine.process.environment.items():
        if name == "PYTHONPATH":
            program.search_path += filter(
                None, (machine.resolve(literal(one)) for one in (known(value) or "").split(":"))
            )
    scope.declare("__name__", literal("__main__"))
    scope.declare("__file__", literal(path) if path else unknown())
    return _run(program, code, scope, is_main=True)


def _run(program: Program, code: Code, scope: Scope, *, is_main: bool = False) -> Value:
    machine, parsed = program.machine, Python(code)
    if parsed.module is None:
        return machine.give_up(code)
    if code.is_file and is_main:
        note_unrun(machine, parsed, parsed.module.body)
    _Statements(program, parsed, scope).block(parsed.module.body)
    return Constant(0)


class _Statements(Expressions):
    def __init__(self, program: Program, parsed: Python, scope: Scope) -> None:
        super().__init__(program, parsed, scope)
        self.raise_again: Step | None = None  # what a bare `raise` does here

    def block(self, body: Sequence[ast.stmt]) -> Value:
        self.machine.block(body, self.statement)
        return NOTHING

    def statement(self, node: ast.stmt) -> Value:
        match node:
            case ast.Expr():
                self.machine.drop(self.value(node.value), self.place(node))
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.Delete() | ast.Global() | ast.Nonlocal():
                self.assignment(node)
            case ast.Import() | ast.ImportFrom() | ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self.definition(node)
            case ast.Return() | ast.Break() | ast.Continue() | ast.Raise() | ast.Assert() | ast.Pass():
                self.jump(node)
            case ast.If():
                test = self.value(node.test)
                test = Constant(False) if test == Name("typing.TYPE_CHECKING") else test
                self.program.branch(test, lambda: self.block(node.body), lambda: self.block(node.orelse))
            case ast.For() | ast.AsyncFor() | ast.While():
                self.loop(node)
            case ast.With() | ast.AsyncWith():
                self.enter(node.items, node.body)
            case ast.Try():
                self.attempt(node)
            case ast.Match():
                self.cases(self.value(node.subject), node.cases)
            case _:
                self.machine.not_understood(self.place(node), "this kind of statement")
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
                self.update(node)
            case ast.Delete():
                for target in node.targets:
                    if isinstance(target, ast.Subscript | ast.Attribute):
                        self.program.change(self.value(target.value))
                    self.program.may_raise()
            case ast.Global():
                self.scope.shared |= dict.fromkeys(node.names, list(self.scope.chain)[-1])
            case ast.Nonlocal():
                self.scope.shared |= {name: (self.scope.parent or self.scope).holder(name) for name in node.names}

    def update(self, node: ast.AugAssign) -> None:
        old, value = self.value(node.target), self.value(node.value)
        if any(isinstance(one, Reference) for side in (old, value) for one in possible(side)):
            self.program.change(old, value)  # a list or a dict changes in place
        if not isinstance(old, Reference):
            self.assign(node.target, self.operation(old, node.op, value))

    def definition(self, node: ast.stmt) -> None:
        match node:
            case ast.Import():
                Importer(self.program, _run, self.scope, self.place(node)).plain(node)
            case ast.ImportFrom():
                Importer(self.program, _run, self.scope, self.place(node)).members(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                value = self.define_class(node) if isinstance(node, ast.ClassDef) else self.function(node)
                for decorator in reversed(node.decorator_list):
                    value = self.decorated(value, decorator)
                self.scope.declare(node.name, value)

    def jump(self, node: ast.stmt) -> None:
        machine, program = self.machine, self.program
        match node:
            case ast.Return():
                machine.jump("return", self.value(node.value) if node.value else NOTHING)
            case ast.Break() | ast.Continue():
                machine.jump("break")
            case ast.Raise():
                self.throw(node)
            case ast.Assert(msg=message):
                place, kind = self.place(node), Name("AssertionError")
                program.branch(
                    self.value(node.test),
                    lambda: NOTHING,
                    lambda: program.throw(self.value(message) if message else unknown(), place, kind),
                )

    def loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        machine, program = self.machine, self.program
        if isinstance(node, ast.While):
            test, body = node.test, partial(self.block, node.body)
            over: Value = unknown()
            machine.loop(over, lambda: program.branch(self.value(test), body), at_least_once=True)
        else:
            target, items = node.target, self.value(node.iter)
            over = unknown(program.content(items))
            program.may_raise()

            def one_round() -> Value:
                self.assign(target, program.element(items))
                return self.block(node.body)

            if program.content(items) != Items([]):
                machine.loop(over, one_round)
        if node.orelse:
            machine.branch(over, None, lambda: self.block(node.orelse))

    def function(self, node: _Definition | ast.Lambda) -> Function:
        spec, program = node.args, self.program
        positional = [parameter.arg for parameter in (*spec.posonlyargs, *spec.args)]
        names = [*positional, *(parameter.arg for parameter in spec.kwonlyargs)]
        defaults = dict(zip(reversed(positional), map(self.value, reversed(spec.defaults)), strict=False))
        defaults |= {one.arg: self.value(d) for one, d in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if d}
        is_method = "#body" in self.scope.names  # the names in the body of a class are not seen from its methods
        home = (self.scope.parent if is_method and self.scope.parent else self.scope).capture()

        def run(arguments: Sequence[Value], named: Named) -> Value:
            outer, self.scope = self.scope, Scope(self.machine, home)
            spread = named.get(SPREAD)
            given = {**dict(zip(positional, arguments, strict=False)), **named}
            for name in names:
                fallback = defaults.get(name, unknown())
                self.scope.declare(name, given.get(name) or (program.vague(spread, fallback) if spread else fallback))
            if spec.vararg:
                extra = Items(arguments[len(positional) :])
                self.scope.declare(spec.vararg.arg, program.vague(spread, extra) if spread else program.new(extra))
            if spec.kwarg:
                place = self.place(node)
                members = {k: Member(v, place, None) for k, v in named.items() if k not in (*names, SPREAD)}
                self.scope.declare(spec.kwarg.arg, program.new(Record(members, place, open=bool(spread))))
            if is_method and arguments:
                self.scope.declare("#self", arguments[0])
            if isinstance(node, ast.Lambda):
                result = self.value(node.body)
            else:
                result = self.machine.catch("return", lambda: self.block(node.body))
            self.scope.close()
            self.scope = outer
            return result

        return program.function(node, self.place(node), run)

    def decorated(self, function: Value, node: ast.expr) -> Value:
        program, decorator = self.program, self.value(node.func if isinstance(node, ast.Call) else node)
        name = decorator.dotted.rpartition(".")[2] if isinstance(decorator, Name) else ""
        if name in ("staticmethod", "classmethod") and isinstance(function, Function):
            program.bindings[function] = name
        elif name in ("property", "cached_property") and isinstance(function, Function):
            program.getters.add(function)
        elif name in ("cache", "lru_cache") and isinstance(function, Function):
            return self.cached(function)
        elif name not in _PASSIVE_DECORATORS:
            if isinstance(decorator, Name):
                return self.machine.not_understood(self.place(node), "a decorator from a library")
            return self.apply(self.value(node), [function], {}, self.place(node))
        return function

    def cached(self, function: Function) -> Function:
        """Without arguments it runs once. With some, it is taken to get new ones each time."""
        machine, key = self.machine, fresh_key()
        machine.store(key, function)

        def first_call(held: Value) -> Value:
            if held is function:
                machine.store(key, held := function.call((), {}))
            return held

        def call(arguments: Sequence[Value], named: Named) -> Value:
            if arguments or named:
                return function.call(arguments, named)
            held = machine.look_up(key, function)
            return self.program.split(held, first_call) if function in possible(held) else held

        return Function(call)

    def define_class(self, node: ast.ClassDef) -> Value:
        program, place, outer = self.program, self.place(node), self.scope
        bases = [self.value(base) for base in node.bases if not isinstance(base, ast.Subscript)]
        bases += [unknown() for keyword in node.keywords if keyword.arg == "metaclass"]
        around = Scope(self.machine, outer)
        self.scope = body = Scope(self.machine, around)
        body.declare("#body", NOTHING)
        self.block(node.body)
        self.scope = outer
        members = {name: Member(body.own(name) or unknown(), place, None) for name in sorted(body.names - {"#body"})}
        if any(map(_is_special, node.body)):
            members["#special"] = Member(NOTHING, place, None)
        if any(isinstance(base, Name) and base.dotted in ("enum.Enum", "enum.Flag") for base in bases):
            program.lose(Record(members, place))  # its members are objects of their own, with these methods
            members = {
                name: one if program.has_code(one.value, 0) else one._replace(value=unknown())
                for name, one in members.items()
            }
        around.declare("#class", cls := program.new(Record(members, place, open=True), bases))
        annotated = (one.target for one in node.body if isinstance(one, ast.AnnAssign))
        program.fields[cls.key] = [target.id for target in annotated if isinstance(target, ast.Name)]
        return cls

    def enter(self, items: Sequence[ast.withitem], body: Sequence[ast.stmt]) -> Value:
        if not items:
            return self.block(body)
        machine, program, node = self.machine, self.program, items[0].context_expr
        inner, sinks, gaps = partial(self.enter, items[1:], body), machine.process.sinks, machine.flow.gaps
        is_named = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in (
            "suppress",
            "redirect_stdout",
        )
        if isinstance(node, ast.Call) and is_named and isinstance(maker := self.value(node.func), Name):
            arguments = self.arguments(node)[0]
            if maker.dotted == "contextlib.suppress":
                on_exit = (lambda _: NOTHING) if _takes_exit(arguments) else None
                return program.attempt(
                    inner, [Handler(partial(program.catches, arguments), lambda _: NOTHING)], on_exit=on_exit
                )
            redirect(program, value := arguments[0] if arguments else unknown())
        elif program.has_code(value := self.value(node), 0) or machine.flow.gaps != gaps:
            machine.found.exit_intercepted = True
            machine.not_understood(self.place(node), "a context manager of the script's own")
        if items[0].optional_vars:
            self.assign(items[0].optional_vars, value)
        inner()
        machine.process = machine.process._replace(sinks=sinks)
        return NOTHING

    def throw(self, node: ast.Raise) -> Value:
        program, error, place = self.program, node.exc, self.place(node)
        kind = self.value(error.func if isinstance(error, ast.Call) else error) if error else LIBRARY_ERROR
        if kind is LIBRARY_ERROR:
            return self.raise_again() if self.raise_again else program.throw(unknown(), place)
        arguments, named = self.arguments(error) if isinstance(error, ast.Call) else ([], {})
        if kind == Name("SystemExit"):
            return leave(program, arguments, place)
        if isinstance(kind, Reference) and kind.key in program.fields:
            program.instance(kind, arguments, named, place)
        bases = [one for one in program.lineage(kind) if not isinstance(one, Reference)]
        if bases and all(
            isinstance(one, Name) and one.dotted.endswith(("Error", "Exception", "Expired")) for one in bases
        ):
            return program.throw(arguments[0] if arguments else unknown(), place, kind)
        status = program.unfollowed(place, "an error that may be a SystemExit")
        return self.machine.exit(status, place)

    def attempt(self, node: ast.Try) -> None:
        machine, program = self.machine, self.program

        def handle(handler: ast.ExceptHandler, again: Step) -> Value:
            if handler.name:
                self.scope.declare(handler.name, LIBRARY_ERROR)
            outer, self.raise_again = self.raise_again, again
            self.block(handler.body)
            self.raise_again = outer
            return NOTHING

        def handle_errors(handler: ast.ExceptHandler, errors: Sequence[Value]) -> Value:
            thrown = [one for one in errors if isinstance(one, Record)]
            if len(thrown) == len(errors):
                return handle(handler, lambda: program.pass_on(thrown))
            return handle(handler, lambda: program.throw(unknown(), self.place(handler.body[-1])))

        def handle_exit(status: Value) -> Value:
            handler = takes_exit[0]
            if not handler.name and not any(isinstance(inner, ast.Raise) for inner in ast.walk(handler)):
                clause = self.place(handler)
                machine.discard(status, clause.part(0, clause.text.index(":")))
            return handle(handler, lambda: machine.jump("exit", status))

        def guarded(catches_exit: bool, step: Step) -> Value:
            program.exits_caught += catches_exit
            step()
            program.exits_caught -= catches_exit
            return NOTHING

        def handled() -> Value:
            handlers = [Handler(partial(program.catches, k), partial(handle_errors, h)) for h, k in kinds.items()]
            body = partial(guarded, bool(takes_exit), partial(self.tried, node.body, kinds.values()))
            return program.attempt(
                body, handlers, lambda _: self.block(node.orelse), handle_exit if takes_exit else None
            )

        kinds = {handler: list(self.caught(handler.type)) for handler in node.handlers}
        takes_exit = [handler for handler in node.handlers if _takes_exit(kinds[handler])]
        if node.finalbody:
            program.finish(partial(guarded, True, handled), partial(self.block, node.finalbody))
        else:
            handled()

    def tried(self, body: Sequence[ast.stmt], caught: Iterable[Sequence[Value]]) -> Value:
        noted = len(self.machine.found.undefined)
        self.block(body)
        if any(Name("NameError") in kinds for kinds in caught):  # it asks whether a name is defined
            del self.machine.found.undefined[noted:]
        return NOTHING

    def caught(self, node: ast.expr | None) -> Iterator[Value]:
        """The classes after `except`. Python looks at them only after an error, so an undefined name is not noted."""
        if isinstance(node, ast.Tuple):
            yield from (kind for item in node.elts for kind in self.caught(item))
        elif isinstance(node, ast.Name):
            value = self.scope.find(node.id) or Name(node.id)
            is_tuple = isinstance(self.program.content(value), Items)
            yield from self.program.inside(value) if is_tuple else [value]
        elif isinstance(node, ast.Attribute):
            yield from (self.program.attribute(one, node.attr, self.place(node)) for one in self.caught(node.value))
        else:
            yield unknown() if node else Name("BaseException")

    def cases(self, subject: Value, cases: Sequence[ast.match_case]) -> Value:
        if not cases:
            return NOTHING
        program, (first, *rest) = self.program, cases
        test = self.matches(subject, first.pattern)
        if guard := first.guard:
            test = program.logical(test, lambda: self.value(guard), conjunction=True)
        return program.branch(test, lambda: self.block(first.body), lambda: self.cases(subject, rest))

    def matches(self, subject: Value, pattern: ast.pattern) -> Value:
        if isinstance(pattern, ast.MatchValue):
            return self.program.equals(subject, self.value(pattern.value), self.place(pattern.value))
        part = self.program.vague(subject)
        for inner in ast.walk(pattern):
            if name := getattr(inner, "name", None) or getattr(inner, "rest", None):
                self.scope.declare(name, part)
        return Constant(True) if isinstance(pattern, ast.MatchAs) and not pattern.pattern else part


def _takes_exit(kinds: Sequence[Value]) -> bool:
    """`sys.exit` raises a SystemExit, which a bare `except` takes as well."""
    return any(kind in (Name("BaseException"), Name("SystemExit")) for kind in kinds)


def _is_special(node: ast.stmt) -> bool:
    """A method such as `__eq__` that Python calls unseen, and that does more than work out a value."""
    if not isinstance(node, _Definition) or not node.name.endswith("__") or node.name in _FOLLOWED_METHODS:
        return False
    return node.name not in ("__str__", "__repr__") or "print" in {getattr(one, "id", "") for one in ast.walk(node)}

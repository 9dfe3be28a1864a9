"""The ways of running that Python and JavaScript have in common: scopes, calls, classes, errors and modules.

A library call or an operator may raise an error. Inside a `try` that leads to its handlers. Outside one it is not
counted as a way for the script to end, or every script could end with 1 on every line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cclint.scripts.machine import Machine
from cclint.scripts.objects import Objects, fresh_key
from cclint.scripts.paths import NOTHING, Jump, Step
from cclint.scripts.values import (
    ARGUMENTS,
    FAILURE,
    PROGRAM,
    Choice,
    Constant,
    Function,
    Input,
    Items,
    Member,
    Name,
    Record,
    Reference,
    Text,
    Value,
    each,
    is_unknown,
    known,
    origins,
    possible,
    searched,
    unknown,
)  # fmt: skip
from cclint.source import Source
from cclint.syntax.code import Code, Place

Named = Mapping[str, Value]
SPREAD = "**"  # among the named arguments: what any parameter may get that is not otherwise given
LIBRARY_ERROR = unknown(FAILURE)

_SEARCHES = ("startswith", "endswith", "includes", "test", "match", "search", "fullmatch", "findall", "indexof")
_FILE_READS = ("open", "read_text", "read_bytes", "readFile", "readFileSync", "readTextFile", "readTextFileSync")
_UNCHANGING = ("strip", "rstrip", "trim", "tostring", "decode", "encode")
_CHANGES = (
    "add", "append", "clear", "copyWithin", "delete", "difference_update", "discard", "extend", "fill", "insert",
    "intersection_update", "pop", "popitem", "push", "remove", "reverse", "set", "setdefault", "shift", "sort",
    "splice", "symmetric_difference_update", "unshift", "update", "__setitem__", "__delitem__",
)  # fmt: skip


class Scope:
    """The variables of one module, call or block."""

    def __init__(self, machine: Machine, parent: Scope | None = None) -> None:
        self.machine, self.parent = machine, parent
        self.key = fresh_key()
        self.names: set[str] = set()
        self.shared: dict[str, Scope] = {}  # by `global` and `nonlocal`
        self.is_captured = False  # by a function, which may outlive it

    @property
    def chain(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def own(self, name: str) -> Value | None:
        is_held = name in self.names and self.machine.held(key := f"{self.key} {name}")
        return self.machine.look_up(key, NOTHING) if is_held else None

    def find(self, name: str) -> Value | None:
        scope: Scope | None = self.shared.get(name, self)
        while scope:
            if name in scope.names and (value := scope.own(name)):
                return value
            scope = scope.parent
        return None

    def holder(self, name: str) -> Scope:
        """The nearest scope that has the name, or else the outermost."""
        return next(scope for scope in self.chain if name in scope.names or scope.parent is None)

    def declare(self, name: str, value: Value) -> None:
        scope = self.shared.get(name, self)
        scope.names.add(name)
        self.machine.store(f"{scope.key} {name}", value)

    def capture(self) -> Scope:
        for scope in self.chain:
            scope.is_captured = True
        return self

    def close(self) -> None:
        for name in () if self.is_captured else self.names:
            self.machine.variables.pop(f"{self.key} {name}", None)


class Handler(NamedTuple):
    takes: Callable[[Value], bool | None]  # whether it catches an error of that class, if that is known
    run: Callable[[Sequence[Value]], Value]  # given the errors that it may have caught


class Runtime(Objects):
    def __init__(self, machine: Machine, *, is_python: bool) -> None:
        super().__init__(machine, is_python=is_python)
        self.getters: set[Value] = set()  # the functions that run when their name is read
        self._running: list[object] = []
        self._trying = 0
        self._key = fresh_key()

    def function(self, definition: object, place: Place, run: Callable[[Sequence[Value], Named], Value]) -> Function:
        def call(arguments: Sequence[Value], named: Named) -> Value:
            if definition in self._running:
                return unknown(self.machine.not_understood(place, "recursion"), self.vague(*arguments))
            self._running.append(definition)
            result = self.machine.catch("return", lambda: run(arguments, named))
            self._running.pop()
            return result

        return Function(call)

    def apply(self, callee: Value, call: Callable[[Value], Value], arguments: Sequence[Value], place: Place) -> Value:
        """`call` is given each function, class or library name that the callee may be."""

        def follow(one: Value) -> Value:
            if isinstance(one, Function | Name) or (isinstance(one, Reference) and one.key in self.parents):
                return call(one)
            if isinstance(one, Constant):
                return self.fail()
            return self.unfollowed(place, "a call of an unknown function", *arguments)

        return self.split(callee, follow)

    def unfollowed(self, place: Place, what: str, *arguments: Value) -> Value:
        """A call that may do anything, also to what it is given."""
        for argument in arguments:
            self.change(argument)
        result = unknown(self.machine.not_understood(place, what), self.vague(*arguments))
        self.may_raise()
        return result

    def lineage(self, value: Value) -> Iterator[Value]:
        """It, its class and the bases of that."""
        yield value
        for parent in self.parents.get(value.key, ()) if isinstance(value, Reference) else ():
            self.machine.spend()
            yield from self.lineage(parent)

    def member(self, owner: Value, name: str) -> Value | None:
        """What an instance or a class has under that name, or inherits."""
        for one in self.lineage(owner):
            forms = self.content(one)
            if any(isinstance(form, Record) and name in form.members for form in possible(forms)):
                return each(forms, lambda f: f.members[name].value if name in getattr(f, "members", ()) else unknown())  # type: ignore[union-attr]
            if isinstance(one, Reference) and not isinstance(forms, Record | Choice) and one is not owner:
                return unknown()
        return None

    def method(self, owner: Value, name: str, arguments: Sequence[Value], place: Place) -> Value:
        """A method of a string, list or other value that the script does not define."""
        if name in self.lost_methods and any(map(is_unknown, possible(self.content(owner)))):
            return self.unfollowed(place, "a method of an unknown object", *arguments)
        if name.lower() in _UNCHANGING and not (arguments and "strip" in name):
            self.may_raise()
            return each(owner, _trimmed)
        given, item = [self.content(one) for one in (owner, *arguments)], self.vague(*arguments)
        if name in _CHANGES:
            self.change(owner, *arguments)
        self.lose(self.content(owner))
        callbacks = [one for argument in arguments for one in possible(argument) if isinstance(one, Function)]
        first = self.element(owner) if callbacks and not name.startswith("reduce") else unknown(*given)
        for callback in callbacks:
            given.append(self.call_back(callback, first, unknown(given[0], item)))
        self.may_raise()
        if name.lower() == "startswith" and len(arguments) == 1:
            self.machine.note_prefix(owner, arguments[0], place)
        if name in _FILE_READS:
            return unknown(PROGRAM)
        if name in ("parse_args", "parse_known_args"):
            return unknown(ARGUMENTS)
        return searched(*given) if name.lower() in _SEARCHES else unknown(*given)

    def call_back(self, function: Function, first: Value, others: Value) -> Value:
        """A library calls it any number of times."""
        return self.vague(self.machine.loop(others, lambda: function.call([first], {SPREAD: others})))

    def may_raise(self) -> None:
        if self._trying and self.machine.alive:
            self.machine.may_jump("raise", LIBRARY_ERROR)

    def fail(self) -> Value:
        """An operator or a library surely raises."""
        self.may_raise()
        self.machine.alive = False
        return NOTHING

    def throw(self, message: Value, place: Place, kind: Value = LIBRARY_ERROR) -> Value:
        parts = {"kind": Member(kind, place, None), "message": Member(message, place, None)}
        return self.pass_on([Record(parts, place)])

    def pass_on(self, errors: Sequence[Value]) -> Value:
        """To the handlers further out. With none, the script prints the error and exits with 1."""

        def pass_one(error: Value) -> Value:
            if not isinstance(error, Record):
                return self.fail()
            if self._trying:
                return self.machine.jump("raise", error)
            self.machine.write("2", self.resolved(error.members["message"].value), error.place)
            return self.machine.exit(Constant(1), error.place)

        if len(errors) == 1:
            return pass_one(errors[0])
        return self.machine.either([partial(pass_one, one) for one in errors], frozenset([FAILURE]))

    def attempt(
        self,
        body: Step,
        handlers: Sequence[Handler],
        then: Callable[[Value], Value] = lambda result: result,
        on_exit: Callable[[Value], Value] | None = None,
    ) -> Value:
        """A `try`. `then` follows a body that raises nothing, and `on_exit` takes the status of Python's SystemExit."""

        def offer(errors: Sequence[Value], handlers: Sequence[Handler]) -> Value:
            if not handlers:
                return self.pass_on(errors)
            answers = [handlers[0].takes(_kind(error)) for error in errors]
            taken = [error for error, answer in zip(errors, answers, strict=True) if answer is not False]
            passed = [
                error if answer is False else self._doubted(error)
                for error, answer in zip(errors, answers, strict=True)
                if not answer
            ]
            ways: list[Step] = [lambda: handlers[0].run(taken)] if taken else []
            ways += [lambda: offer(passed, handlers[1:])] if passed else []
            return self.machine.either(ways, frozenset([FAILURE]))

        def handle(kind: Jump, value: Value) -> Value:
            return on_exit(value) if on_exit and kind == "exit" else offer(list(possible(value)), handlers)

        return self.machine.intercept(("raise", "exit") if on_exit else ("raise",), self._tried(body), handle, then)

    def _doubted(self, error: Value) -> Value:
        """An error that a handler may or may not take. To follow both ways would show an exit that may not exist."""
        if isinstance(error, Record):
            self.machine.not_understood(error.place, "an error that may or may not be caught")
        return LIBRARY_ERROR

    def finish(self, body: Step, last: Step) -> Value:
        """A `finally`. Only Python's way to exit goes through it."""

        def then(result: Value) -> Value:
            last()
            return result

        def handle(kind: Jump, value: Value) -> Value:
            last()
            return self.pass_on(list(possible(value))) if kind == "raise" else self.machine.jump(kind, value)

        kinds: list[Jump] = ["raise", "return", "break"]
        return self.machine.intercept([*kinds, "exit"] if self.is_python else kinds, self._tried(body), handle, then)

    def outside_try(self, step: Step) -> Value:
        """For a callback of the event loop, whose errors no `try` around the waiting code catches."""
        outer, self._trying = self._trying, 0
        result = step()
        self._trying = outer
        return result

    def _tried(self, body: Step) -> Step:
        def guarded() -> Value:
            self._trying += 1
            result = body()
            self._trying -= 1
            return result

        return guarded

    def module(self, source: Source, create: Step, run: Callable[[Code, Value], object]) -> Value:
        """A file of the project, which runs when it is first imported. It is known by then, as imports may circle."""
        machine, key = self.machine, f"{self._key} {source.path}"
        if loaded := machine.held(key):
            return loaded
        machine.store(key, module := create())
        code = Code.of_file(source)
        if source not in machine.found.scripts:
            machine.found.scripts.append(source)
            machine.admit(code)
        run(code, module)
        return module


def _kind(error: Value) -> Value:
    return error.members["kind"].value if isinstance(error, Record) else LIBRARY_ERROR


def _trimmed(value: Value) -> Value:
    text = known(value)
    is_same = isinstance(value, Input) or (isinstance(value, Text) and (text is None or text == text.strip()))
    return value if is_same else unknown(*origins(value))


def unpacked(objects: Objects, value: Value, index: int, length: int | None) -> Value:
    """One item of a sequence that is taken apart. With a `length`, the sequence must have just that."""

    def item(one: Value) -> Value:
        if isinstance(one, Items) and index < len(one.values) and length in (None, len(one.values)):
            return one.values[index]
        return objects.vague(one)

    return each(objects.content(value), item)

"""The calls of Node.js that read, print, run or exit. A callback is followed where it is handed over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cclint.scripts.objects import Objects
from cclint.scripts.paths import NOTHING
from cclint.scripts.values import (
    DOWNLOAD,
    FAILURE,
    PROGRAM,
    Constant,
    Function,
    Input,
    Items,
    Name,
    Reference,
    Value,
    concat,
    known,
    literal,
    origins,
    possible,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

_PRINTS = {"console.log": "1", "console.info": "1", "console.error": "2", "console.warn": "2"}
_WRITES = {"process.stdout.write": "1", "process.stderr.write": "2"}
_BUILT_IN = (
    "Array", "Boolean", "Buffer", "Date", "JSON", "Map", "Math", "Number", "Object", "Promise", "RegExp", "Set", "URL",
    "clearTimeout", "crypto", "fs", "fs/promises", "os", "parseFloat", "parseInt", "path", "process", "setTimeout",
    "url",
)  # fmt: skip


class _Call(NamedTuple):
    name: str  # as `process.stdin.on`
    arguments: Sequence[Value]
    place: Place

    @property
    def first(self) -> Value:
        return self.arguments[0] if self.arguments else unknown()


def call_library(objects: Objects, name: str, arguments: Sequence[Value], place: Place) -> Value:
    call = _Call(name, arguments, place)
    for kind in (_output, _input, _process, _conversion):  # each gives None for a call of another kind
        if (result := kind(objects, call)) is not None:
            return result
    module, _, method = name.rpartition(".")
    if name.partition(".")[0] in _BUILT_IN and module != "process.stdin":
        return objects.method(unknown(Name(module)), method, arguments)
    objects.machine.found.partial = True
    return objects.method(objects.machine.foreign(place), method, arguments)


def _output(objects: Objects, call: _Call) -> Value | None:
    machine, (name, arguments, place) = objects.machine, call
    if name in _PRINTS:
        words = [part for argument in arguments for part in (objects.shown(argument), literal(" "))]
        machine.write(_PRINTS[name], concat(words), place)
    elif name in _WRITES:
        machine.write(_WRITES[name], call.first, place)
        objects.method(unknown(), "write", arguments[1:])
    elif name == "fs.writeSync" and known(call.first) in ("1", "2") and arguments[1:]:
        machine.write(known(call.first) or "", arguments[1], place)
    else:
        return None
    return NOTHING


def _input(objects: Objects, call: _Call) -> Value | None:
    machine, (name, arguments, place) = objects.machine, call
    match name:
        case "fs.readFileSync" if objects.is_stdin(call.first, place):
            return machine.read_stdin(place)
        case "Bun.stdin.text":
            return machine.read_stdin(place)
        case "Bun.stdin.json":
            return objects.parsed(machine.read_stdin(place))
        case "process.stdin.on" | "process.stdin.once" if arguments and isinstance(callback := arguments[-1], Function):
            _listen(objects, known(call.first), callback, place)
            return Name("process.stdin")
        case "process.stdin.setEncoding" | "process.stdin.resume":
            return Name("process.stdin")
        case "fetch":
            return unknown(DOWNLOAD)
    return None


def _process(objects: Objects, call: _Call) -> Value | None:
    """A call that ends this process, or runs other code."""
    machine, (name, arguments, place) = objects.machine, call
    module, _, method = name.rpartition(".")
    match name:
        case "process.exit":
            return machine.exit(call.first if arguments else machine.variables.get("#exitCode", Constant(0)), place)
        case "process.on" | "process.once" if not (known(call.first) or "").startswith("SIG"):
            machine.found.exit_intercepted = True
            return NOTHING
        case "require":
            return Name((known(call.first) or "").removeprefix("node:"))
        case _ if name == "eval" or module == "child_process":
            if method in ("eval", "exec", "execSync"):
                machine.execute(call.first, place)
            return machine.foreign(place) if "inherit" in place.text else unknown(PROGRAM)
    return None


def _conversion(objects: Objects, call: _Call) -> Value | None:
    first = call.first
    match call.name:
        case "JSON.stringify":
            return objects.dumped(first)
        case "JSON.parse":
            return objects.parsed(first, is_reshaped=len(call.arguments) > 1)
        case "Promise" if isinstance(first, Function):
            return _promised(first)
        case "Error" | "String":
            return first
        case "Buffer.concat" if "." in origins(first):
            return Input()
        case "Object.assign":
            objects.set(first, None, None)
            return unknown(*call.arguments)
    return None


def call_method(objects: Objects, owner: Value, name: str, arguments: Sequence[Value], place: Place) -> Value:
    machine, first = objects.machine, arguments[0] if arguments else unknown()
    if name == "then" and isinstance(first, Function):
        return first.call([owner], {})
    if name == "catch":
        return owner
    if name == "join" and origins(owner) == {"."}:
        return Input()
    if name == "includes" and isinstance(owner, Items):
        return objects.contains(owner, first, place)
    if isinstance(owner, Reference):
        method = objects.get(owner, literal(name), place, place)
        return method.call(arguments, {}) if isinstance(method, Function) else machine.foreign(place)
    return objects.method(owner, name, arguments)


def _listen(objects: Objects, event: str | None, callback: Function, place: Place) -> None:
    if event == "data":
        callback.call([objects.machine.read_stdin(place)], {})
    elif event == "end":
        callback.call([], {})
    else:
        objects.maybe_call(callback, unknown(FAILURE))


def _promised(executor: Function) -> Value:
    results: list[Value] = []

    def resolve(values: Sequence[Value], _named: object) -> Value:
        results.extend(values[:1])
        return NOTHING

    executor.call([Function(resolve), Function(lambda _values, _named: NOTHING)], {})
    inputs = (one for result in results for one in possible(result) if isinstance(one, Input))
    return next(inputs, unknown(*results))

"""The calls of Node.js that read, print, run or exit. A callback is followed where it is handed over."""

from __future__ import annotations

from collections.abc import Sequence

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


def call_library(objects: Objects, name: str, arguments: Sequence[Value], place: Place) -> Value:
    machine, first = objects.machine, arguments[0] if arguments else unknown()
    module, _, method = name.rpartition(".")
    match name:
        case _ if name in _PRINTS:
            machine.write(
                _PRINTS[name], concat([p for a in arguments for p in (objects.shown(a), literal(" "))]), place
            )
        case _ if name in _WRITES:
            machine.write(_WRITES[name], first, place)
            objects.method(unknown(), method, arguments[1:])
        case "fs.writeSync" if known(first) in ("1", "2") and arguments[1:]:
            machine.write(known(first) or "", arguments[1], place)
        case "process.exit":
            machine.exit(first if arguments else machine.variables.get("#exitCode", Constant(0)), place)
        case "process.on" | "process.once" if not (known(first) or "").startswith("SIG"):
            machine.found.exit_intercepted = True
        case "require":
            return Name((known(first) or "").removeprefix("node:"))
        case "JSON.stringify":
            return objects.dumped(first)
        case "JSON.parse":
            return objects.parsed(first, is_reshaped=len(arguments) > 1)
        case "fs.readFileSync" if objects.is_stdin(first, place):
            return machine.read_stdin(place)
        case "Bun.stdin.text" | "Bun.stdin.json":
            return objects.parsed(machine.read_stdin(place)) if method == "json" else machine.read_stdin(place)
        case "process.stdin.on" | "process.stdin.once" if isinstance(
            callback := arguments[-1] if arguments else first, Function
        ):
            _listen(objects, known(first), callback, place)
            return Name("process.stdin")
        case "process.stdin.setEncoding" | "process.stdin.resume":
            return Name("process.stdin")
        case "Promise" if isinstance(first, Function):
            return _promised(first)
        case "Error" | "String":
            return first
        case "Buffer.concat" if "." in origins(first):
            return Input()
        case "Object.assign":
            objects.set(first, None, None)
            return unknown(*arguments)
        case "fetch":
            return unknown(DOWNLOAD)
        case _ if name == "eval" or module == "child_process":
            if method in ("eval", "exec", "execSync"):
                machine.execute(first, place)
            return machine.foreign(place) if "inherit" in place.text else unknown(PROGRAM)
        case _ if name.partition(".")[0] in _BUILT_IN and module != "process.stdin":
            return objects.method(unknown(Name(module)), method, arguments)
        case _:
            machine.found.partial = True
            return objects.method(machine.foreign(place), method, arguments)
    return NOTHING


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

"""The calls of Node.js, Bun and Deno that read, print, run or exit."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from cclint.scripts.javascript.events import Events
from cclint.scripts.objects import fresh_key, on_path
from cclint.scripts.paths import NOTHING
from cclint.scripts.values import (
    DOWNLOAD,
    PROGRAM,
    Constant,
    Function,
    Input,
    Items,
    Name,
    Record,
    Value,
    each,
    known,
    literal,
    origins,
    possible,
    unknown,
    values_at,
)  # fmt: skip
from cclint.syntax.code import Place

_PRINTS = {"console.log": "1", "console.info": "1", "console.debug": "1", "console.error": "2", "console.warn": "2"}
_STREAM = r"(?:process|Bun|Deno)\.std(out|err)(?:\.fd)?"
_FILE_WRITES = ("fs.writeSync", "fs.writeFileSync", "fs.appendFileSync", "Bun.write")
_STDIN_READS = (
    "Bun.stdin.text",
    "Bun.stdin.bytes",
    "Bun.stdin.arrayBuffer",
    "Bun.stdin.stream",
    "process.stdin.toArray",
)
_STDIN = (Name("process.stdin"), Name("Bun.stdin"), Name("Deno.stdin"), Name("Deno.stdin.readable"))
# These neither print nor exit, but for the calls that are named in this file.
MODULES = (
    "assert", "buffer", "child_process", "crypto", "events", "fs", "fs/promises", "http", "https", "module", "net",
    "os", "path", "perf_hooks", "process", "querystring", "readline", "stream/consumers", "string_decoder",
    "timers/promises", "tty", "url", "util", "zlib", "Bun", "js-yaml", "minimatch", "yaml", "zod",
)  # fmt: skip
_GLOBALS = (
    "AbortController", "AbortSignal", "Array", "Atomics", "BigInt", "Boolean", "Buffer", "Date", "Deno", "Int32Array",
    "Intl", "JSON", "Map", "Math", "Number", "Object", "Promise", "RegExp", "Response", "Set", "SharedArrayBuffer",
    "String", "Symbol", "TextDecoder", "TextEncoder", "URL", "URLSearchParams", "Uint8Array", "WeakMap", "WeakSet",
    "atob", "btoa", "decodeURI", "decodeURIComponent", "encodeURI", "encodeURIComponent", "isFinite", "isNaN",
    "parseFloat", "parseInt", "performance", "require", "setTimeout", "structuredClone",
)  # fmt: skip
_UNFOLLOWED = r"process\.(?:abort|reallyExit|emit|std(?:out|err)\.\w+)|Bun\.\$|Deno\.(?:Command|addSignalListener)"
_CALL_LATER = ("child_process", "crypto", "fs", "http", "https", "net", "zlib")
_TIMERS = ("setTimeout", "setInterval", "setImmediate", "queueMicrotask", "process.nextTick")
_LONG = 100  # milliseconds, by when the input has come


class _Call(NamedTuple):
    name: str  # as `process.stdin.on`
    arguments: Sequence[Value]
    place: Place

    @property
    def first(self) -> Value:
        return self.arguments[0] if self.arguments else unknown()


def call_library(events: Events, name: str, arguments: Sequence[Value], place: Place) -> Value:
    call = _Call(re.sub(r"^(?:globalThis|global)\.|(?<=^fs)[./]promises", "", name), arguments, place)
    if (result := _output(events, call) or _exit(events, call) or _later(events, call)) is not None:
        return result
    if (
        result := _input(events, call) or _process(events, call) or _conversion(events, call) or _path(call)
    ) is not None:
        events.may_raise()
        return result
    (module, _, method), top = call.name.rpartition("."), call.name.partition(".")[0]
    if top not in (*MODULES, *_GLOBALS) or re.fullmatch(_UNFOLLOWED, call.name) or module == "process.stdin":
        return events.unfollowed(place, "a call that is not followed", *arguments)
    if top in _CALL_LATER:
        arguments = _deferred(events, arguments)
    if any(map(_descriptor, arguments)) and any(isinstance(one, Name) for one in arguments):
        return events.unfollowed(place, "a library that is handed the means to print or exit", *arguments)
    return unknown(events.method(literal(module), method, _callbacks(events, arguments, place), place), Name(module))


def call_method(events: Events, owner: Value, name: str, arguments: Sequence[Value], place: Place) -> Value:
    """A method of a value that the script does not define."""
    first, content = arguments[0] if arguments else unknown(), events.content(owner)
    arguments = _callbacks(events, arguments, place)
    if name == "join" and origins(content) == {"."}:
        return Input()
    if name == "includes" and isinstance(content, Items):
        return events.contains(owner, first, place)
    if name in ("text", "json", "decode") and Input() in (owner, first):  # of a Response or a TextDecoder
        events.may_raise()
        return events.parsed(Input()) if name == "json" else Input()
    if name in ("pipe", "pipeTo") and _descriptor(first):
        return events.machine.foreign(place)
    if name in ("on", "once", "addListener", "addEventListener", "setTimeout", "end", "write", "listen", "close"):
        arguments = _deferred(events, arguments, "error" if known(first) == "error" else "other")
    return events.method(owner, name, arguments, place)


def as_function(events: Events, value: Value, place: Place) -> Value:
    """`console.error` may be handed over like any function."""
    if isinstance(value, Name) and value.dotted in (*_PRINTS, "process.exit"):
        return Function(lambda arguments, _named: call_library(events, value.dotted, arguments, place))
    return value


def _callbacks(events: Events, arguments: Sequence[Value], place: Place) -> list[Value]:
    return [as_function(events, one, place) for one in arguments]


def _deferred(events: Events, arguments: Sequence[Value], tag: str = "other") -> list[Value]:
    """The arguments without the functions, which are left to be called later."""
    for callback in (one for value in arguments for one in possible(value) if isinstance(one, Function)):
        events.defer(tag, callback)
    return [value for value in arguments if not any(isinstance(one, Function) for one in possible(value))]


def _descriptor(stream: Value) -> str | None:
    found = re.fullmatch(_STREAM, stream.dotted) if isinstance(stream, Name) else None
    return found and ("1" if found[1] == "out" else "2")


def _output(events: Events, call: _Call) -> Value | None:
    machine, (name, arguments, place) = events.machine, call
    module, _, method = name.rpartition(".")
    if name in _PRINTS:
        words = [part for argument in arguments for part in (events.shown(argument), literal(" "))]
        machine.write(_PRINTS[name], events.joined(words), place)
    elif (descriptor := _descriptor(Name(module))) and method in ("write", "writeSync", "end", "on", "once"):
        if method not in ("on", "once") and arguments and not isinstance(call.first, Function):
            machine.write(descriptor, events.resolved(call.first), place)
        if method in ("on", "once"):
            _deferred(events, arguments, "error")
        elif isinstance(done := arguments[-1] if arguments else NOTHING, Function):
            events.wait(place)
            done.call([], {})
    elif name in _FILE_WRITES and arguments[1:]:
        descriptor = _descriptor(call.first) or {"/dev/stdout": "1", "/dev/stderr": "2"}.get(known(call.first) or "")
        if (descriptor := descriptor or known(call.first)) not in ("1", "2"):
            return None
        machine.write(descriptor or "", events.resolved(arguments[1]), place)
    elif module == "console":
        machine.foreign(place)
    else:
        return None
    return unknown()


def _exit(events: Events, call: _Call) -> Value | None:
    machine, (name, arguments, place) = events.machine, call
    if name in ("process.exit", "Deno.exit"):
        events.exits += 1
        usual = machine.look_up(events.exit_code, unknown())
        return machine.exit(
            each(call.first, lambda one: usual if one is NOTHING else one) if arguments else usual, place
        )
    if name not in ("process.on", "process.once", "addEventListener"):
        return None
    if not (known(call.first) or "").startswith("SIG"):  # signals from outside are no part of a run
        machine.found.exit_intercepted = True
        machine.not_understood(place, "a handler of exit or of uncaught errors")
    return Name("process")


def _later(events: Events, call: _Call) -> Value | None:
    name, arguments, place = call
    if name in ("clearTimeout", "clearInterval", "clearImmediate"):
        events.cancel(call.first)
        return NOTHING
    if name in _TIMERS:
        if not isinstance(callback := as_function(events, call.first, place), Function):
            return events.unfollowed(place, "a call of an unknown function")
        delay = arguments[1] if arguments[1:] else Constant(0)
        is_soon = isinstance(delay, Constant) and (delay.value or 0) < _LONG
        return events.defer("soon" if is_soon else f"setTimeout.{fresh_key()}", callback)
    if name == "Promise" and isinstance(call.first, Function):
        return events.promise(call.first, place)
    return _listen(events, call) if name.startswith("process.stdin.") else None


def _input(events: Events, call: _Call) -> Value | None:
    machine, first, (name, arguments, place) = events.machine, call.first, call
    match name:
        case "fs.readFileSync" | "fs.readFile" | "Deno.readTextFile" | "Deno.readTextFileSync" if not isinstance(
            arguments[-1] if arguments else first, Function
        ) and events.is_stdin(first, place):
            return machine.read_stdin(place)
        case "Response" | "stream/consumers.text" | "stream/consumers.buffer" if first in _STDIN:
            return machine.read_stdin(place)
        case "Response" | "Bun.readableStreamToText" if first == Input():
            return first
        case "Bun.stdin.json" | "stream/consumers.json" if not arguments or first in _STDIN:
            return events.parsed(machine.read_stdin(place))
        case _ if name in _STDIN_READS:
            return machine.read_stdin(place)
        case "process.stdin.read" | "fs.readSync" | "fs.readFile" if not arguments or events.is_stdin(first, place):
            machine.found.may_read_stdin = True
            _deferred(events, arguments)
            return unknown(Input())
        case "readline.createInterface" if Name("process.stdin") in (
            first,
            *values_at(events.resolved(first), "input"),
        ):
            return Name("process.stdin")
        case "fetch":
            return unknown(DOWNLOAD)
    return None


def _listen(events: Events, call: _Call) -> Value | None:
    method, event, callback = call.name.rpartition(".")[2], known(call.first), [call.first, *call.arguments][-1]
    if method in ("on", "once"):
        if not isinstance(callback := as_function(events, callback, call.place), Function):
            return None
        if event in ("data", "line"):
            chunk = events.machine.read_stdin(call.place)
            events.defer("data", Function(lambda _arguments, _named: callback.call([chunk], {})))
        else:
            events.defer({"readable": "data", "end": "end", "close": "end"}.get(event or "", "error"), callback)
    elif not re.fullmatch(r"setEncoding|resume|pause|(?:un)?ref|destroy|close|off|remove\w*Listeners?", method):
        return None
    return Name("process.stdin")


def _process(events: Events, call: _Call) -> Value | None:
    """A call that runs other code."""
    machine, (name, arguments, place) = events.machine, call
    module, _, method = name.rpartition(".")
    if method in ("eval", "exec", "execSync") and module in ("", "child_process"):
        machine.execute(events.resolved(call.first), place)
    if module != "child_process" and name not in ("Bun.spawn", "Bun.spawnSync"):
        return None
    _deferred(events, arguments)
    options = [events.resolved(one) for one in arguments]
    chosen = [value for one in options for key in ("stdio", "stdout", "stderr") for value in values_at(one, key)]
    streams = [one for value in chosen for one in (value.values if isinstance(value, Items) else [value])]
    if method == "fork" or any(known(one) not in ("pipe", "ignore", "0") for one in streams):
        return machine.foreign(place)
    if (method in ("execSync", "execFileSync") or module == "Bun") and not chosen:
        machine.write("2", unknown(PROGRAM), place, foreign=True)
    return unknown(PROGRAM)


def _conversion(events: Events, call: _Call) -> Value | None:
    first = call.first
    match call.name:
        case "JSON.stringify":
            is_filtered = call.arguments[1:] and not isinstance(call.arguments[1], Constant)
            return None if is_filtered else events.dumped(first)
        case "JSON.parse":
            return events.parsed(first, is_reshaped=len(call.arguments) > 1)
        case "Error" | "TypeError" | "RangeError" | "SyntaxError":
            return each(events.resolved(first), lambda one: one if known(one) else unknown(one))
        case "String" | "Buffer.from":
            return events.joined([unknown(first) if isinstance(events.content(first), Record | Items) else first])
        case "Object.freeze" | "Promise.resolve" | "util.promisify":
            return first
        case "Buffer.concat" if "." in origins(events.content(first)):
            return Input()
        case "Array.isArray" | "Boolean" | "Object.keys":
            return unknown(events.resolved(first))
        case "Object.assign" | "Object.defineProperty" | "Object.defineProperties" | "Object.setPrototypeOf":
            events.change(first, *call.arguments[1:])
            return first
        case "Promise.reject":
            return events.unfollowed(call.place, "a promise that is not awaited")
    return None


def _path(call: _Call) -> Value | None:
    """The ways to name a file to load."""
    match call.name:
        case "path.join":
            return on_path(lambda *parts: "/".join(parts), *call.arguments)
        case "path.resolve" | "fs.realpathSync":
            return on_path(posixpath.join, *call.arguments[: None if call.name == "path.resolve" else 1])
        case "path.dirname":
            return on_path(posixpath.dirname, call.first)
        case "url.fileURLToPath" if (address := known(call.first)) and address.startswith("file:///"):
            return literal(address.removeprefix("file://"))
        case "module.createRequire":
            return Name("require")
    return None

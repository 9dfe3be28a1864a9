"""The calls of Python's standard library that read, print, run or exit."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cclint.scripts.machine import Machine
from cclint.scripts.model import Limit
from cclint.scripts.objects import Objects
from cclint.scripts.paths import NOTHING, LimitError
from cclint.scripts.values import (
    ARGUMENTS,
    DOWNLOAD,
    PROGRAM,
    Constant,
    Input,
    Name,
    Text,
    Value,
    concat,
    each,
    known,
    literal,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

FIRST_STDOUT = "sys.__stdout__"  # also its key among the sinks, once `sys.stdout` is something else
_STREAMS = {"sys.stdout": "1", "sys.stderr": "2", FIRST_STDOUT: "1", "sys.__stderr__": "2"}
_RESHAPING = {"object_hook", "object_pairs_hook", "cls", "**"}
_HARMLESS = ("yaml", "dotenv", "requests", "httpx")  # not in the standard library, and known to print nothing


class _Call(NamedTuple):
    name: str  # as `sys.stdin.read`
    arguments: Sequence[Value]
    named: Mapping[str, Value]
    place: Place

    @property
    def first(self) -> Value:
        return self.arguments[0] if self.arguments else unknown()

    @property
    def module(self) -> str:
        return self.name.replace(".buffer", "").rpartition(".")[0]

    @property
    def method(self) -> str:
        return self.name.replace(".buffer", "").rpartition(".")[2]


def call_library(
    objects: Objects, name: str, arguments: Sequence[Value], named: Mapping[str, Value], place: Place
) -> Value:
    call = _Call(name, arguments, named, place)
    for kind in (_output, _input, _process, _conversion):  # each gives None for a call of another kind
        if (result := kind(objects, call)) is not None:
            return result
    if _is_standard(name):
        return objects.method(unknown(Name(call.module)), call.method, [*arguments, *named.values()])
    objects.machine.found.partial = True
    return objects.machine.foreign(place, *arguments)


def _output(objects: Objects, call: _Call) -> Value | None:
    machine, (name, arguments, named, place) = objects.machine, call
    match name:
        case "os.dup2":
            raise LimitError(Limit.STREAMS)
        case "print" if "**" in named:
            machine.foreign(place)
        case "print":
            words = [part for argument in arguments for part in (literal(" "), objects.shown(argument))][1:]
            line = concat([*words, named.get("end", literal("\n"))])
            _write(machine, named.get("file", Name("sys.stdout")), line, place)
        case "json.dump":
            stream = arguments[1] if arguments[1:] else named.get("fp", unknown())
            _write(machine, stream, objects.dumped(call.first), place)
        case _ if call.method == "write" and call.module in _STREAMS:
            _write(machine, Name(call.module), call.first, place)
        case "os.write" if known(call.first) in ("1", "2") and arguments[1:]:
            machine.write(known(call.first) or "", arguments[1], place)
        case _ if call.module == "logging":
            machine.write("2", unknown(), place, foreign=True)
            return unknown()
        case _:
            return None
    return NOTHING


def _input(objects: Objects, call: _Call) -> Value | None:
    machine, first, (name, arguments, named, place) = objects.machine, call.first, call
    match name:
        case "open" | "os.read" | "os.fdopen" | "fileinput.input" if not arguments or objects.is_stdin(first, place):
            machine.found.may_read_stdin = True
            return unknown(Input())
        case "json.load" if first in (Name("sys.stdin"), Name("sys.stdin.buffer")):
            return objects.parsed(machine.read_stdin(place), is_reshaped=bool(named.keys() & _RESHAPING))
        case "input":
            return machine.read_stdin(place)
        case _ if call.module == "sys.stdin" and call.method.startswith("read"):
            return Input() if arguments else machine.read_stdin(place)  # with a size, it leaves the rest
        case "os.getenv":
            has_default = any(known(default) not in (None, "", "{}") for default in arguments[1:])
            return objects.get(Name("os.environ"), first, place, place, has_default)
        case "urllib.request.urlopen" | "requests.get" | "httpx.get":
            return unknown(DOWNLOAD)
        case _ if call.module == "argparse":
            return unknown(ARGUMENTS)
    return None


def _process(objects: Objects, call: _Call) -> Value | None:
    """A call that ends this process, or runs other code."""
    machine, (name, arguments, named, place) = objects.machine, call
    if name == "atexit.register":
        machine.found.exit_intercepted = True
        return NOTHING
    if name in ("sys.exit", "exit", "quit", "os._exit"):
        leave(machine, arguments, place)
        return NOTHING
    if name not in ("eval", "exec", "os.system", "os.popen") and call.module != "subprocess":
        return None
    if call.module != "subprocess" or truth(named.get("shell", NOTHING)) or call.method.startswith("get"):
        machine.execute(call.first, place)
    captured = named.keys() & {"capture_output", "stdout"} or call.method.endswith("output")
    return unknown(PROGRAM) if captured else machine.foreign(place)


def _conversion(objects: Objects, call: _Call) -> Value | None:
    match call.name:
        case "json.dumps":
            return objects.dumped(call.first)
        case "json.loads":
            return objects.parsed(call.first, is_reshaped=bool(call.named.keys() & _RESHAPING))
        case "str" if not isinstance(call.first, Constant):
            return objects.shown(call.first)
        case "shlex.quote" | "shlex.join" | "int":
            return unknown()
        case "asyncio.run":
            return call.first
    return None


def leave(machine: Machine, arguments: Sequence[Value], place: Place) -> None:
    """`sys.exit` prints any argument that is not a number, and then exits 1."""
    status = arguments[0] if arguments else Constant(0)
    if isinstance(status, Text) and status != unknown(status):
        machine.write("2", status, place)
        status = Constant(1)
    machine.exit(each(status, lambda one: one if isinstance(one, Constant) else unknown(one)), place)


def _is_standard(name: str) -> bool:
    top = name.partition(".")[0]
    return top in sys.stdlib_module_names or top in _HARMLESS or hasattr(builtins, top)


def _write(machine: Machine, stream: Value, text: Value, place: Place) -> None:
    if isinstance(stream, Name) and stream.dotted in _STREAMS:
        machine.write(stream.dotted if stream.dotted in machine.process.sinks else _STREAMS[stream.dotted], text, place)
    elif stream != unknown(stream):  # one of the two streams, rather than a file
        machine.foreign(place)
    else:  # a file, or standard error under a name that was not followed
        machine.write("2", unknown(), place, foreign=True)

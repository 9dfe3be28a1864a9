"""The calls of Python's standard library that read, print, run or exit."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Mapping, Sequence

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


def call_library(
    objects: Objects, name: str, arguments: Sequence[Value], named: Mapping[str, Value], place: Place
) -> Value:
    machine, first = objects.machine, arguments[0] if arguments else unknown()
    module, _, method = name.replace(".buffer", "").rpartition(".")
    match name:
        case "os.dup2":
            raise LimitError(Limit.STREAMS)
        case "atexit.register":
            machine.found.exit_intercepted = True
        case "open" | "os.read" | "os.fdopen" | "fileinput.input" if not arguments or objects.is_stdin(first, place):
            machine.found.may_read_stdin = True
            return unknown(Input())
        case "print" if "**" in named:
            machine.foreign(place)
        case "print":
            line = [part for argument in arguments for part in (literal(" "), objects.shown(argument))][1:]
            _write(
                machine, named.get("file", Name("sys.stdout")), concat([*line, named.get("end", literal("\n"))]), place
            )
        case "json.dump":
            _write(machine, arguments[1] if arguments[1:] else named.get("fp", unknown()), objects.dumped(first), place)
        case _ if method == "write" and module in _STREAMS:
            _write(machine, Name(module), first, place)
        case "os.write" if known(first) in ("1", "2") and arguments[1:]:
            machine.write(known(first) or "", arguments[1], place)
        case "sys.exit" | "exit" | "quit" | "os._exit":
            leave(machine, arguments, place)
        case "json.dumps":
            return objects.dumped(first)
        case "json.load" if first in (Name("sys.stdin"), Name("sys.stdin.buffer")):
            return objects.parsed(machine.read_stdin(place), is_reshaped=bool(named.keys() & _RESHAPING))
        case "json.loads":
            return objects.parsed(first, is_reshaped=bool(named.keys() & _RESHAPING))
        case "input":
            return machine.read_stdin(place)
        case _ if module == "sys.stdin" and method.startswith("read"):
            return Input() if arguments else machine.read_stdin(place)  # with a size, it leaves the rest
        case "os.getenv":
            has_default = any(known(default) not in (None, "", "{}") for default in arguments[1:])
            return objects.get(Name("os.environ"), first, place, place, has_default)
        case "str" if not isinstance(first, Constant):
            return objects.shown(first)
        case "shlex.quote" | "shlex.join" | "int":
            return unknown()
        case "asyncio.run":
            return first
        case "urllib.request.urlopen" | "requests.get" | "httpx.get":
            return unknown(DOWNLOAD)
        case _ if name in ("eval", "exec", "os.system", "os.popen") or module == "subprocess":
            if module != "subprocess" or truth(named.get("shell", NOTHING)) or method.startswith("get"):
                machine.execute(first, place)
            captured = named.keys() & {"capture_output", "stdout"} or method.endswith("output")
            return unknown(PROGRAM) if captured else machine.foreign(place)
        case _ if module == "logging":
            machine.write("2", unknown(), place, foreign=True)
            return unknown()
        case _ if module == "argparse":
            return unknown(ARGUMENTS)
        case _ if not _is_standard(name):
            machine.found.partial = True
            return machine.foreign(place, *arguments)
        case _:
            return objects.method(unknown(Name(module)), method, [*arguments, *named.values()])
    return NOTHING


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

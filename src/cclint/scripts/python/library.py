"""The calls of Python's standard library that read, print, run or exit."""

from __future__ import annotations

import builtins
import posixpath
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from cclint.scripts.model import Limit
from cclint.scripts.objects import on_path
from cclint.scripts.paths import NOTHING, LimitError
from cclint.scripts.python.program import Program
from cclint.scripts.runtime import SPREAD, Named
from cclint.scripts.values import (
    ARGUMENTS,
    DOWNLOAD,
    PROGRAM,
    Constant,
    Function,
    Input,
    Name,
    Text,
    Value,
    each,
    is_unknown,
    known,
    literal,
    origins,
    possible,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

FIRST_STDOUT = "sys.__stdout__"  # also its key among the sinks, once `sys.stdout` is something else
_STREAMS = {"sys.stdout": "1", "sys.stderr": "2", FIRST_STDOUT: "1", "sys.__stderr__": "2"}
_RESHAPING = {"object_hook", "object_pairs_hook", "cls", SPREAD}
# Not in the standard library, and known neither to print nor to exit.
_PACKAGES = (
    "anthropic", "dateutil", "dotenv", "filelock", "httpx", "jsonschema", "openai", "psutil", "pydantic", "requests",
    "tiktoken", "toml", "tomli", "typing_extensions", "yaml",
)  # fmt: skip
# The parts of the standard library that may end the script, print on their own, or run code at another time.
_UNFOLLOWED = (
    r"(?:_thread|asyncio|atexit|cmd|code|concurrent|ctypes|doctest|faulthandler|importlib|multiprocessing|optparse"
    r"|pdb|pty|pydoc|runpy|sched|threading|timeit|unittest|weakref)\.(?!R?Lock|sleep|util\.find_spec|metadata).*"
    r"|os\.(?:abort|exec\w+|fork\w*|spawn\w+|posix_spawnp?|dup|killpg)|signal\.(?:alarm|setitimer|raise_signal)"
    r"|contextlib\.(?!closing|nullcontext)\w+|functools\.partial\w*|sys\.(?:set(?:trace|profile)|modules\.\w+)"
    r"|__import__|breakpoint|globals|help|setattr|delattr|super|exec|eval"
)
_CHANGE_ARGUMENTS = ("bisect", "heapq", "operator", "random")
_LOG_METHODS = ("error", "warning", "warn", "critical", "exception", "info", "debug", "log")
_SAME_PATH = ("os.path.abspath", "os.path.normpath", "os.fspath", "os.path.join", "pathlib.Path")


class _Call(NamedTuple):
    name: str  # as `sys.stdin.read`
    arguments: Sequence[Value]
    named: Named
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


def is_library(module: str) -> bool:
    return module in sys.stdlib_module_names or module in _PACKAGES


def call_library(program: Program, name: str, arguments: Sequence[Value], named: Named, place: Place) -> Value:
    call, top = _Call(name.removeprefix("builtins."), arguments, named, place), name.partition(".")[0]
    for kind in _KINDS:
        if (result := kind(program, call)) is not None:
            if kind not in (_output, _exit):
                program.may_raise()
            return result
    given = [*arguments, *named.values()]
    if re.fullmatch(_UNFOLLOWED, call.name) or not (is_library(top) or hasattr(builtins, top)):
        program.machine.found.exit_intercepted |= name == "atexit.register"
        return program.unfollowed(place, "a call that is not followed", *given)
    if top in _CHANGE_ARGUMENTS:
        program.change(call.first)
    return _harmless(program, literal(call.module), call.method, given, place, unknown(Name(call.module)))


def call_method(
    program: Program, owner: Value, name: str, arguments: Sequence[Value], named: Named, place: Place
) -> Value:
    machine, given = program.machine, [*arguments, *named.values()]
    if name == "format" and isinstance(owner, Text):
        filled = unknown(*map(program.resolved, given))
        program.may_raise()
        return owner.substitute(r"\{\{|\}\}|\{[^{}]*\}", lambda m: literal(m[0][0]) if m[0] in ("{{", "}}") else filled)
    if name in ("resolve", "absolute", "expanduser", "as_posix", "joinpath") and known(owner):
        path = on_path(posixpath.join, owner, *arguments)
        return on_path(machine.workspace.files.real, path) if name == "resolve" else path
    if is_unknown(owner) and ARGUMENTS in origins(owner) and _argparse(program, name, arguments, named):
        program.unfollowed(place, "a parser that may refuse the arguments")
    elif name in _LOG_METHODS:
        machine.write("2", unknown(), place, foreign=True)
    return _harmless(program, owner, name, given, place)


def _harmless(
    program: Program, owner: Value, name: str, given: Sequence[Value], place: Place, source: Value = NOTHING
) -> Value:
    """A call that neither prints nor exits, unless it is handed the means."""
    handed = {one.dotted.removesuffix(".buffer") for value in given for one in possible(value) if isinstance(one, Name)}
    if handed & {"print", "sys.exit", "exit", "sys.stdout", FIRST_STDOUT}:
        return program.unfollowed(place, "a library that is handed the means to print or exit", *given)
    if "sys.stderr" in handed:
        program.machine.write("2", unknown(), place, foreign=True)
        given = [value for value in given if value != Name("sys.stderr")]
    result = program.method(owner, name, given, place)
    return result if source is NOTHING else unknown(result, source)


def _argparse(program: Program, method: str, arguments: Sequence[Value], named: Named) -> bool:
    """Notes the options of a parser, and says whether this call may exit."""
    if method in ("add_argument", "add_subparsers"):
        names = [known(one) for one in arguments]
        may_insist = named.keys() & {"required", SPREAD} or not any((name or "").startswith("-") for name in names)
        takes_text = not named.keys() & {"action", "type", "choices", "nargs"}
        program.options |= {None: False} if may_insist else dict.fromkeys(names, takes_text)
    if method not in ("parse_args", "parse_known_args"):
        return method in ("error", "exit", "print_help", "print_usage")
    given = program.machine.process.arguments
    words = [known(word) for word in given or ()]
    flags = [word for before, word in zip([None, *words], words, strict=False) if not program.options.get(before)]
    lacks_text = bool(words) and program.options.get(words[-1], False)
    return given is None or None in program.options or lacks_text or not set(flags) <= program.options.keys()


def _output(program: Program, call: _Call) -> Value | None:
    machine, (name, arguments, named, place) = program.machine, call
    match name:
        case "os.dup2":
            raise LimitError(Limit.STREAMS)
        case "print" if SPREAD in named and "file" not in named:
            machine.foreign(place)
        case "print":
            gap = named.get("sep", literal(" "))
            words = [part for argument in arguments for part in (gap, program.shown(argument))][1:]
            line = program.joined([*words, named.get("end", literal("\n"))])
            _write(program, named.get("file", Name("sys.stdout")), line, place)
        case "json.dump":
            stream = arguments[1] if arguments[1:] else named.get("fp", unknown())
            if is_unknown(stream):
                program.may_raise()
            _write(program, stream, program.dumped(call.first), place)
        case _ if call.module in _STREAMS:
            return _stream_method(program, call)
        case "os.write" if known(call.first) in ("1", "2") and arguments[1:]:
            machine.write(known(call.first) or "", arguments[1], place)
        case "pprint.pprint" | "pprint.pp" | "traceback.print_exc" if name[0] == "p" or "file" in named:
            _write(program, named.get("file") or named.get("stream") or Name("sys.stdout"), unknown(), place)
        case _ if name.startswith(("logging.", "warnings.warn", "traceback.print_")):
            machine.write("2", unknown(), place, foreign=True)
            return None
        case _:
            return None
    return NOTHING


def _stream_method(program: Program, call: _Call) -> Value:
    if call.method in ("write", "writelines"):
        text = call.first if call.method == "write" else program.element(call.first)
        _write(program, Name(call.module), text, call.place)
    return Name(call.module) if call.method in ("fileno", "detach") else unknown()


def _write(program: Program, stream: Value, text: Value, place: Place) -> None:
    machine = program.machine

    def write(one: Value) -> Value:
        name = one.dotted.removesuffix(".buffer") if isinstance(one, Name) else None
        name = "sys.stdout" if isinstance(one, Constant) else name
        if name in _STREAMS:
            machine.write(name if name in machine.process.sinks else _STREAMS[name], text, place)
        elif not is_unknown(one) or "write" in program.lost_methods:
            machine.foreign(place)
        return NOTHING

    program.split(stream, write)


def redirect(program: Program, stream: Value) -> None:
    """Standard output goes to `stream` from here on."""
    machine = program.machine
    sinks = {FIRST_STDOUT: machine.process.sinks["1"], **machine.process.sinks}
    targets = {"sys.stderr": sinks["2"], "sys.stdout": sinks[FIRST_STDOUT], FIRST_STDOUT: sinks[FIRST_STDOUT]}
    sink = targets.get(stream.dotted, "discarded") if isinstance(stream, Name) else "discarded"
    machine.process = machine.process._replace(sinks={**sinks, "1": sink})


def replace_stream(program: Program, name: str, value: Value, place: Place) -> None:
    """An assignment to one of the streams of `sys`. Most wrap it to choose an encoding."""
    machine = program.machine
    if name == "stdin" and "." in origins(value):
        machine.process = machine.process._replace(stdin=Input())  # what was read is put back
    elif value != Name(f"sys.{name}") or FIRST_STDOUT in machine.process.sinks:
        machine.not_understood(place, "a stream that is replaced")
        if name == "stdout":
            redirect(program, value)


def _opened(program: Program, call: _Call) -> Value | None:
    """One of the standard streams, under another name."""
    machine, first, (name, arguments, _, place) = program.machine, call.first, call
    stream = first.dotted.removesuffix(".buffer") if isinstance(first, Name) else ""
    match name:
        case "io.TextIOWrapper" | "open" | "io.open" | "os.fdopen" if stream in (*_STREAMS, "sys.stdin"):
            return Name(stream)
        case "codecs.getwriter" | "codecs.getreader":
            return Name("io.TextIOWrapper")
        case "open" | "os.read" | "os.fdopen" | "fileinput.input" if not arguments or program.is_stdin(first, place):
            machine.found.may_read_stdin = True
            return unknown(Input())
        case "open" | "os.fdopen" if known(first) in ("1", "2", "/dev/stdout", "/dev/stderr"):
            return Name("sys.stdout" if known(first) in ("1", "/dev/stdout") else "sys.stderr")
    return None


def _input(program: Program, call: _Call) -> Value | None:
    machine, (name, arguments, named, place) = program.machine, call
    match name:
        case "json.load" if call.first in (Name("sys.stdin"), Name("sys.stdin.buffer")):
            return program.parsed(machine.read_stdin(place), is_reshaped=bool(named.keys() & _RESHAPING))
        case "input":
            return machine.read_stdin(place)
        case _ if call.module == "sys.stdin" and call.method.startswith("read"):
            return Input() if arguments else machine.read_stdin(place)  # with a size, it leaves the rest
        case "os.getenv" if arguments:
            return program.get_or_default(Name("os.environ"), arguments, place, place)
        case "urllib.request.urlopen" | "requests.get" | "httpx.get":
            return unknown(DOWNLOAD)
        case _ if call.module == "argparse":
            return unknown(ARGUMENTS)
    return None


def _exit(program: Program, call: _Call) -> Value | None:
    if call.name not in ("sys.exit", "exit", "quit", "os._exit"):
        return None
    if call.name == "os._exit" and program.exits_caught:
        program.machine.not_understood(call.place, "`os._exit` inside a `try`")
    return leave(program, call.arguments, call.place)


def leave(program: Program, arguments: Sequence[Value], place: Place) -> Value:
    """`sys.exit` prints any argument that is not a number, and then exits 1."""
    machine, status = program.machine, arguments[0] if arguments else Constant(0)

    def is_message(one: Value) -> bool:
        return isinstance(one, Text) and not is_unknown(one)

    def end(one: Value) -> Value:
        if is_message(one):
            machine.write("2", one, place, foreign=program.exits_caught > 0)  # only if it is not caught
            return machine.exit(Constant(1), place)
        if not all(isinstance(code, Constant) for code in possible(one)):
            machine.write("2", unknown(), place, foreign=True)
        return machine.exit(each(one, lambda code: code if isinstance(code, Constant) else unknown(code)), place)

    return program.split(status, end) if any(map(is_message, possible(status))) else end(status)


def _process(program: Program, call: _Call) -> Value | None:
    """A call that runs other code."""
    machine, (name, _, named, place) = program.machine, call
    if name not in ("eval", "exec", "os.system", "os.popen") and call.module != "subprocess":
        return None
    if call.module != "subprocess" or truth(named.get("shell", NOTHING)) or call.method.startswith("get"):
        machine.execute(program.resolved(call.first), place)
    if name in ("eval", "exec"):
        return None
    if ("capture_output" in named and truth(named["capture_output"]) is not False) or call.method.startswith("get"):
        return unknown(PROGRAM)
    out, errors = named.get("stdout", NOTHING), named.get("stderr", NOTHING)
    if (
        call.method == "check_output"
        or name == "os.popen"
        or (not isinstance(out, Constant) and out != Name("sys.stdout"))
    ):
        if isinstance(errors, Constant) or Name("sys.stderr") in (out, errors):
            machine.write("2", unknown(PROGRAM), place, foreign=True)
        return unknown(PROGRAM)
    return machine.foreign(place)


def _conversion(program: Program, call: _Call) -> Value | None:
    first = call.first
    match call.name:
        case "json.dumps":
            return program.dumped(first)
        case "json.loads":
            return program.parsed(first, is_reshaped=bool(call.named.keys() & _RESHAPING))
        case "str" if not isinstance(first, Constant):
            return program.joined([program.shown(first)])
        case "shlex.quote" | "shlex.join" | "int":
            return unknown()
        case "asyncio.run":
            return first
        case "typing.cast" if call.arguments:
            return call.arguments[-1]
        case "len" | "bool" | "isinstance" | "hasattr" | "callable" | "repr" | "type":
            return unknown(*map(program.content, call.arguments))
    return None


def _functions(program: Program, call: _Call) -> Value | None:
    """The calls that give a function, or take one that they do not call."""
    first = call.first
    match call.name:
        case "getattr" if call.arguments[1:] and isinstance(first, Name) and (name := known(call.arguments[1])):
            return program.one_of([program.attribute(first, name, call.place), *call.arguments[2:]])
        case "signal.signal":  # signals from outside are no part of a run
            return unknown()
        case "functools.partial" if isinstance(first, Function) and SPREAD not in call.named:
            return Function(lambda more, named: first.call([*call.arguments[1:], *more], {**call.named, **named}))
    return None


def _path(program: Program, call: _Call) -> Value | None:
    """The ways to name a folder to import from."""
    arguments = [program.resolved(one) for one in call.arguments] if call.module[:3] in ("os.", "os", "pat") else []
    match call.name:
        case name if name in _SAME_PATH:
            return on_path(posixpath.join, *arguments)
        case "os.path.realpath":
            return on_path(program.machine.workspace.files.real, *arguments[:1])
        case "os.path.dirname":
            return on_path(posixpath.dirname, *arguments[:1])
        case "sys.path.insert" | "sys.path.append" if call.arguments:
            for folder in filter(None, map(program.machine.resolve, possible(call.arguments[-1]))):
                program.search_path.insert(0 if call.method == "insert" else len(program.search_path), folder)
            return NOTHING
    return None


_KINDS = (_output, _exit, _opened, _input, _process, _conversion, _functions, _path)  # each gives None for another kind

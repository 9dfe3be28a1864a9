"""Simple commands that the shell carries out itself: built-ins and functions."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from cclint.scripts.paths import NOTHING
from cclint.scripts.shell.programs import Call
from cclint.scripts.shell.starts import note_unread, start
from cclint.scripts.shell.state import Shell, status_of
from cclint.scripts.shell.words import settled, spaced
from cclint.scripts.values import (
    ARGUMENTS,
    HOLE,
    Choice,
    Constant,
    Function,
    Input,
    Items,
    Text,
    Value,
    as_text,
    each,
    literal,
    negated,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code

# The built-ins and keywords that may change the shell. One that is not followed below is a gap.
_READS_A_PART = r" -[rs]*(?:[nN]|t ?0(?: |$))"  # so many characters, or with `-t 0` none
_BUILT_IN = {
    ".", "alias", "bind", "break", "builtin", "continue", "coproc", "declare", "enable", "eval", "export", "fc", "fg",
    "let", "local", "logout", "readonly", "return", "select", "set", "shopt", "source", "suspend", "time", "trap",
    "typeset", "unset", "{", "}", "!", "[[", "do", "done", "then", "else", "elif", "fi", "esac", "if", "for", "while",
}  # fmt: skip


class Commands:
    def __init__(self, shell: Shell, include: Callable[[Shell, Code], Value]) -> None:
        self.shell = shell
        self.machine = shell.machine
        self.include = include

    def run(self, call: Call) -> Value:
        machine = self.machine
        if not call.values:
            return Constant(0)
        if isinstance(call.values[0], Choice):
            return machine.whichever(call.values[0], lambda name: self.run(call.named(name)))
        key = f"#{call.first}()"
        if key not in machine.variables:
            return self.built_in(call)

        def defined() -> Value:
            return machine.whichever(machine.variables[key], lambda one: self.function(call, one))

        return machine.branch(NOTHING, self.shell.is_set(key) or None, defined, lambda: self.built_in(call))

    def built_in(self, call: Call) -> Value:
        # Each gives None for a command of another kind.
        for kind in (self.control, self.run_other, self.change_shell, self.set_variables):
            if (status := kind(call)) is not None:
                return status
        if call.first in _BUILT_IN:
            return self.machine.not_understood(call.place, f"this use of `{call.first}`")
        return self.start(call)

    def start(self, call: Call) -> Value:
        return start(self.shell, call)

    def control(self, call: Call) -> Value | None:
        machine, context = self.machine, self.shell.context
        match call.first:
            case "exit":
                before_trap = machine.variables["#last status"]
                is_bare = not call.values[1:] and before_trap is not NOTHING
                return self.shell.leave(before_trap if is_bare else self.status(call), call.place)
            case "return" if context.can_return:
                return machine.jump("return", self.status(call))
            case "break" | "continue" if context.in_loop and call.texts[1:] in ([], ["1"]):
                return machine.jump("break", Constant(0))
            case "true" | ":" | "false":
                return Constant(int(call.name == "false"))
            case "test" if len(call.values) == 4 and call.texts[2] in ("=", "!=") and not call.spreads:
                equal = machine.equals(settled(call.values[1]), settled(call.values[3]), call.places[3])
                return status_of(equal if call.texts[2] == "=" else negated(equal))
            case "kill" if any(place.text.strip('"') in ("$$", "$BASHPID") for place in call.places):
                return machine.not_understood(call.place, "a `kill` of the script itself")
        return None

    def run_other(self, call: Call) -> Value | None:
        """A command that runs the code or the command in its arguments."""
        machine, arguments = self.machine, call.values[1:]
        is_plain = bool(arguments) and not call.texts[1].startswith("-")
        match call.first:
            case "exec" if arguments:
                return machine.jump("exit", self.start(call.without(1)))
            case "command" | "builtin" if is_plain:
                return self.built_in(call.without(1))
            case "time" if is_plain:
                machine.write("2", unknown(), call.place, foreign=True)
                return self.run(call.without(1))
            case "eval":
                machine.execute(spaced(arguments), call.place)
                self.shell.forget([name for name in re.findall(r"\w+", call.place.text) if name in machine.variables])
                return machine.not_understood(call.place, "an `eval`")
            case "trap" if arguments[1:]:
                return self.trap(call.without(call.texts[1] == "--"))
            case "source" | "." if arguments:
                return machine.whichever(arguments[0], lambda path: self.source(call.without(1).named(path)))
        return None

    def change_shell(self, call: Call) -> Value | None:
        """A command that sets the folder, the options or the arguments."""
        machine, shell, words = self.machine, self.shell, call.texts[1:]
        match call.first:
            case "cd" | "pushd" | "popd":
                return self.change_folder(call)
            case "set" if words:
                rest = call.without(1 + shell.set_options(words, call.place))
                if rest.values:
                    given = rest.values[rest.texts[0] == "--" :]
                    machine.variables["#arguments"] = unknown(ARGUMENTS, *given) if call.spreads else Items(given)
                return Constant(0)
            case "shopt" if words[:1] in (["-s"], ["-u"]):
                for name in words[1:]:
                    shell.set_option(name, call.place, on=words[0] == "-s")
                return Constant(0)
            case "shift":
                given, count = shell.arguments or (), words[0] if words else "1"
                if re.fullmatch("[0-9]{1,9}", count) and int(count) <= len(given):
                    machine.variables["#arguments"] = Items(given[int(count) :])
                    return Constant(0)
                machine.variables["#arguments"] = unknown(ARGUMENTS, *given)
                if not shell.is_bash:  # dash ends when there are too few
                    shell.may_abort(call.place)
                return unknown()
        return None

    def change_folder(self, call: Call) -> Value:
        machine = self.machine
        is_plain = call.name == "cd" and call.operands and call.texts[-1] != "-"
        folder = machine.resolve(call.values[-1]) if is_plain else None
        machine.variables["PWD"] = literal(folder or HOLE)
        self.shell.assign("OLDPWD", unknown(), call.place)
        if not is_plain:
            machine.write("1", unknown(), call.place, foreign=True)
        return Constant(0) if folder and machine.workspace.files.is_folder(folder) else unknown()

    def read(self, call: Call) -> Value:
        machine = self.machine
        if "u" in call.flags:
            return unknown()
        if machine.process.stdin is None and re.search(_READS_A_PART, " ".join(call.texts)):
            machine.found.may_read_stdin = machine.found.may_read_any_field = True
            return unknown(Input())
        return machine.read_stdin(call.place)

    def set_variables(self, call: Call) -> Value | None:
        machine, names = self.machine, [text for text in call.texts[1:] if text.isidentifier()]
        match call.first:
            case "read" | "mapfile" | "readarray":
                given = self.read(call)
                if machine.process.stdin is not None:  # what is left of it
                    machine.process = machine.process._replace(stdin=unknown(machine.process.stdin))
                value = given if isinstance(given, Input) and not names[1:] else unknown(given)
            case "printf" if call.texts[1:2] == ["-v"] and call.values[2:]:
                names, value = [call.texts[2].partition("[")[0]], unknown(*call.values[3:])
            case "getopts":
                names, value = [*names, "OPTARG", "OPTIND"], unknown(ARGUMENTS)
            case "let":
                self.shell.forget(re.findall(r"[A-Za-z_]\w*", " ".join(call.texts[1:])))
                return unknown()
            case _:
                return None
        for name in names or ["REPLY", "MAPFILE"]:
            if HOLE in name:
                return machine.not_understood(call.place, "a variable whose name is not known")
            self.shell.assign(name, value, call.place)
        return Constant(0) if call.name == "printf" else unknown(value)

    def unset(self, call: Call) -> None:
        """The call has no name, only the words after `unset`."""
        for word in call.texts:
            name, bracket, _ = word.partition("[")
            if HOLE in name or word == "-f" or f"#{name}()" in self.machine.variables:
                self.machine.not_understood(call.place, "this use of `unset`")
            elif bracket:
                self.shell.forget([name])
            elif name.isidentifier():
                self.machine.variables |= {name: unknown(), f"set {name}": unknown()}

    def trap(self, call: Call) -> Value | None:
        """No signal is taken to arrive, so only EXIT and ERR matter."""
        machine, text = self.machine, as_text(call.values[1])
        signals = {"EXIT" if word == "0" else word.upper() for word in call.texts[2:]}
        if signals & {"DEBUG", "RETURN", HOLE} or ("ERR" in signals and not self.shell.is_bash):
            return None
        code, sinks = cache(lambda: text.as_code(call.place)), machine.process.sinks

        def run() -> Value:
            return self.include(self.shell, code())

        def run_unredirected() -> Value:
            with machine.within(machine.process._replace(sinks=sinks)):
                return run()

        def handle(*_: object) -> Value:
            """dash first undoes the redirections of the commands that it exits from, and bash does not."""
            is_plain = self.shell.is_bash or machine.process.sinks is sinks
            return run() if is_plain else machine.either([run, run_unredirected])

        handler = NOTHING if text.text in ("", "-") else Function(handle)
        machine.variables |= {f"#trap {signal}": handler for signal in signals & {"EXIT", "ERR"}}
        return Constant(0)

    def status(self, call: Call) -> Value:
        def number(value: Value) -> Value:
            if isinstance(value, Text) and re.fullmatch(r"-?[0-9]{1,9}", value.text):
                named = re.fullmatch(r'"?\$\{?[A-Z_]+\}?"?', call.places[1].text) and value is call.values[1]
                return Constant(int(value.text) % 256, call.places[1] if named else value.pieces[0].place)
            return value if isinstance(value, Constant) else unknown(value)

        return each(call.values[1], number) if call.values[1:] else self.machine.variables["?"]

    def function(self, call: Call, function: Value) -> Value:
        machine, shell, context = self.machine, self.shell, self.shell.context
        if not isinstance(function, Function):
            return machine.not_understood(call.place, "a function that is not known")
        if function in context.functions:
            return machine.not_understood(call.place, "a function that calls itself")

        def body() -> Value:
            machine.declare("#arguments", unknown(ARGUMENTS, *call.values) if call.spreads else Items(call.values[1:]))
            return function.call((), {})

        outer, inner = machine.variables["#trap ERR"], shell.inherited_trap
        machine.variables["#trap ERR"] = inner
        with shell.within(context._replace(in_loop=False, can_return=True, functions=(*context.functions, function))):
            status = machine.call(body)
        if machine.variables["#trap ERR"] is inner:
            machine.variables["#trap ERR"] = outer
        return status

    def source(self, call: Call) -> Value:
        """The call starts with the path."""
        machine, shell = self.machine, self.shell
        path = machine.resolve(call.values[0])
        source = machine.workspace.files.read(path) if path else None
        if call.places[0].text.startswith("<("):
            machine.execute(call.values[0], call.place)
        if source is None or source.is_cut:
            return note_unread(machine, call, path, "sourced file")
        if source in machine.running:
            return machine.not_understood(call.place, "a file that sources itself")
        if source not in machine.found.scripts:
            machine.found.scripts.append(source)
        machine.admit(code := Code.of_file(source))
        outer = {"#arguments": machine.variables["#arguments"]} if call.values[1:] else {}
        machine.variables |= dict.fromkeys(outer, unknown(ARGUMENTS, *call.values[1:]))
        machine.running.append(source)
        with shell.within(shell.context._replace(can_return=True, in_loop=False)):
            status = machine.catch("return", lambda: self.include(shell, code))
        machine.running.pop()
        machine.variables |= outer
        return status

"""Simple commands that change the shell or start more code: built-ins, functions, scripts and interpreters."""

from __future__ import annotations

import re
from collections.abc import Callable

from cclint.claude.commands.launch import Argument, language_of, script_in
from cclint.scripts.machine import Machine
from cclint.scripts.model import MAX_NESTED_RUNS, Language, Limit
from cclint.scripts.shell.programs import Call, run_program
from cclint.scripts.shell.words import spaced
from cclint.scripts.values import (
    HOLE,
    Constant,
    Function,
    Text,
    Value,
    as_text,
    each,
    known,
    literal,
    negated,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code

_LANGUAGES: dict[str | None, Language] = {"shell": "shell", "python": "python", "javascript": "javascript"}
_INLINE_FLAGS = {"shell": r"-[a-z]*c", "python": r"-[a-zA-Z]*c", "javascript": r"-e|--eval"}


def succeeded(status: Value) -> Value:
    return each(status, lambda one: Constant(not one.value) if isinstance(one, Constant) else unknown(one))


def status_of(test: Value) -> Value:
    return each(test, lambda one: unknown(one) if (holds := truth(one)) is None else Constant(int(not holds)))


class Commands:
    def __init__(self, machine: Machine, read_shell: Callable[[Machine, Code], Value]) -> None:
        self.machine = machine
        self.read_shell = read_shell

    def run(self, call: Call) -> Value:
        if isinstance(function := self.machine.variables.get(f"#{call.name}"), Function):
            return self.function(call, function)
        for kind in (self.control, self.run_other, self.change_state):  # each gives None for one of another kind
            if (status := kind(call)) is not None:
                return status
        return self.start(call)

    def control(self, call: Call) -> Value | None:
        machine = self.machine
        match call.name:
            case "exit":
                return machine.exit(self.status(call), call.place)
            case "return":
                return machine.jump("return", self.status(call))
            case "break" | "continue":
                return machine.jump("break", Constant(0))
            case "true" | ":" | "false":
                return Constant(int(call.name == "false"))
            case "test" if len(call.values) == 4 and call.texts[2] in ("=", "!="):
                equal = machine.equals(call.values[1], call.values[3], call.places[3])
                return status_of(equal if call.texts[2] == "=" else negated(equal))
        return None

    def run_other(self, call: Call) -> Value | None:
        """A command that runs the code or the command in its arguments."""
        machine, arguments = self.machine, call.values[1:]
        match call.name:
            case "exec" if arguments:
                return machine.jump("exit", self.run(call.without(1)))
            case "command" | "env" | "builtin" | "sudo" if arguments and not call.texts[1].startswith("-"):
                return self.run(call.without(1))
            case "timeout" if len(arguments) > 1:
                return self.run(call.without(2))
            case "eval":
                machine.execute(spaced(arguments), call.place)
                machine.found.partial = machine.found.may_set_variables = True
                self.forget(call.place.text)
                return machine.foreign(call.place)
            case "trap" if arguments:
                self.trap(call)
                return Constant(0)
            case "source" | "." if arguments:
                return self.source(call)
        return None

    def change_state(self, call: Call) -> Value | None:
        """A command that sets the folder, the arguments or variables."""
        machine, arguments = self.machine, call.values[1:]
        match call.name:
            case "cd" if arguments:
                machine.variables["PWD"] = literal(machine.resolve(arguments[-1]) or HOLE)
                return Constant(0)
            case "shift" | "set" if call.name == "shift" or "--" in call.texts:
                given = machine.process.arguments
                machine.process = machine.process._replace(arguments=given[1:] if given and not arguments else None)
                return Constant(0)
            case "read" | "mapfile" | "readarray":
                line = unknown() if "u" in call.flags else machine.read_stdin(call.place)
                names = [text for text in call.texts[1:] if text.isidentifier()] or ["REPLY"]
                machine.variables |= dict.fromkeys(names, line if len(names) == 1 else unknown(line))
                return unknown(line)
            case "let" | "getopts":
                self.forget(call.place.text)
                return unknown()
        return None

    def trap(self, call: Call) -> None:
        handler, script = call.texts[1], call.place.code.text
        self.machine.spend(len(script) // 100)
        name = re.match(r"\w*", handler)
        defined = name and name[0] and re.search(rf"\b{name[0]} *(?:\(\))?\s*\{{", script)
        if defined:
            handler += script[defined.end() :].partition("\n}")[0]
        if re.search(r"\b(?:exit|echo|printf|jq)\b", handler):
            self.machine.found.partial = True
            on_exit = {"EXIT", "0"} & {*call.texts[2:]} and "exit" in handler
            on_failure = "ERR" in call.texts[2:] and re.search(r"\bexit +[^01]", handler)
            self.machine.found.exit_intercepted |= bool(on_exit or on_failure)

    def forget(self, text: str) -> None:
        """Any variable that `text` names may have changed."""
        names = set(re.findall(r"\w+", text)) & self.machine.variables.keys()
        self.machine.variables |= {name: unknown(self.machine.variables[name]) for name in names}

    def status(self, call: Call) -> Value:
        def number(value: Value) -> Value:
            if isinstance(value, Text) and re.fullmatch(r"-?[0-9]{1,9}", value.text):
                named = re.fullmatch(r'"?\$\{?[A-Z_]+\}?"?', call.places[1].text) and value is call.values[1]
                return Constant(int(value.text), call.places[1] if named else value.pieces[0].place)
            return value

        return each(call.values[1], number) if call.values[1:] else self.machine.variables.get("?", Constant(0))

    def function(self, call: Call, function: Function) -> Value:
        machine, outer = self.machine, self.machine.process.arguments
        given = [*call.values[1:], *[Text(())] * 9]  # one that is left out is not the hook's to pass

        def body() -> Value:
            machine.declare(f"#{call.name}", unknown())  # recursion is not followed
            machine.declare("@", spaced(call.values[1:]))
            machine.declare("*", machine.variables["@"])
            machine.declare("#", unknown())
            return function.call((), {})

        machine.process = machine.process._replace(arguments=None if call.spreads else given)
        status = machine.call(body)
        machine.process = machine.process._replace(arguments=outer)
        return status

    def source(self, call: Call) -> Value:
        machine = self.machine
        source = machine.read_file(call.values[1])
        if source is None or source in machine.found.scripts:
            machine.found.partial = machine.found.may_set_variables = True
            if call.places[1].text.startswith("<("):
                machine.execute(call.values[1], call.place)
            return unknown()
        machine.found.scripts.append(source)
        machine.admit(code := Code.of_file(source))
        return machine.catch("return", lambda: self.read_shell(machine, code))

    def start(self, call: Call) -> Value:
        machine = self.machine
        words = [Argument(known(value), place.span) for value, place in zip(call.values, call.places, strict=True)]
        for script in script_in(machine.workspace, words, machine.folder):
            source = script.source
            if source and machine.running.count(source) == MAX_NESTED_RUNS:
                machine.found.blurred_by.add(Limit.NESTED_RUNS)
            elif source and script.language in _LANGUAGES and source.text.strip():
                machine.found.scripts.append(source)
                arguments = None if call.spreads else call.values[len(words) - len(script.arguments) :]
                machine.running.append(source)
                status = machine.run(Code.of_file(source), _LANGUAGES[script.language], arguments, source.path)
                machine.running.pop()
                return status
            machine.found.partial = True
        language = _LANGUAGES.get(language_of(call.name))
        return self.interpret(call, language) if language else run_program(machine, call)

    def interpret(self, call: Call, language: Language) -> Value:
        """An interpreter that is given its program in an argument, or on standard input."""
        machine, process = self.machine, self.machine.process
        flag = next((i for i, text in enumerate(call.texts[:-1]) if re.fullmatch(_INLINE_FLAGS[language], text)), 0)
        if flag and all(text.startswith("-") for text in call.texts[1:flag]):
            program, arguments = call.values[flag + 1], call.values[flag + (3 if language == "shell" else 2) :]
        elif call.places[1:] and call.places[1].text.startswith("<("):
            program, arguments = call.values[1], ()
        elif process.stdin and (call.texts[1:2] in (["-"], ["-s"]) or all(t.startswith("-") for t in call.texts[1:])):
            program, arguments = process.stdin, call.values[2:]
            process = process._replace(stdin=None, stdin_taken=call.place)
        else:
            return run_program(machine, call)
        machine.execute(program, call.place)
        if program == unknown(program) or not isinstance(program, Text):
            return machine.foreign(call.place, program)
        with machine.within(process):
            shifted = None if language == "javascript" and arguments else arguments  # `node -e` has no script's name
            return machine.run(as_text(program).as_code(call.place), language, shifted)

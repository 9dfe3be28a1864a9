"""What common programs read and print."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from cclint.scripts.jq import read_filter
from cclint.scripts.machine import Machine
from cclint.scripts.model import Pattern
from cclint.scripts.shell.words import spaced
from cclint.scripts.values import (
    DOWNLOAD,
    PROGRAM,
    Constant,
    Input,
    Record,
    Text,
    Value,
    as_text,
    concat,
    each,
    known,
    literal,
    searched,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

_SILENT = (
    "[", "afplay", "chmod", "cp", "exec", "export", "kill", "ln", "mkdir", "mv", "notify-send", "rm", "set", "shopt",
    "sleep", "test", "touch", "umask", "wait",
)  # fmt: skip
_FILTERS = ("awk", "base64", "cut", "head", "sed", "sort", "tail", "tr", "uniq", "wc")
_QUERIES = ("basename", "command", "date", "dirname", "pwd", "readlink", "realpath", "type", "which")
_FILLS_IN_CODE = r"\b(?:ba|z)?sh +-c +['\"].*\{\}"  # as in `xargs -I{} sh -c 'lint {}'`
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\"}


class Call(NamedTuple):
    values: Sequence[Value]
    places: Sequence[Place]
    place: Place

    @property
    def texts(self) -> list[str]:
        return [as_text(value).text for value in self.values]

    @property
    def name(self) -> str:
        return as_text(self.values[0]).text.rpartition("/")[2] if self.values else ""

    @property
    def flags(self) -> str:
        """The letters of its short options."""
        return "".join(text[1:] for text in self.texts[1:] if re.fullmatch(r"-[a-zA-Z]+", text))

    @property
    def operands(self) -> list[Value]:
        return [value for value in self.values[1:] if not as_text(value).text.startswith("-")]

    @property
    def spreads(self) -> bool:
        """Whether one word may become several arguments."""
        return any(re.match(r'\$|"\$\{?(?:@|\w+\[@)', place.text) for place in self.places[1:])

    def without(self, words: int) -> Call:
        return Call(self.values[words:], self.places[words:], self.place)


def run_program(machine: Machine, call: Call) -> Value:
    """Notes what it prints, and gives its exit status."""
    output: Value | None
    match call.name:
        case name if name in _SILENT:
            return unknown(*call.values)
        case _ if call.texts[1:] in (["--version"], ["--help"]):
            output = unknown()
        case "printf" if call.texts[1:2] == ["-v"] and len(call.values) > 2:
            machine.variables[call.texts[2]] = _printf(call.values[3:])
            return Constant(0)
        case "echo" | "printf":
            first = 2 if call.texts[1:2] == ["--"] else 1
            machine.write("1", _echo(call) if call.name == "echo" else _printf(call.values[first:]), call.place)
            return Constant(0)
        case "grep" | "egrep" | "fgrep":
            output = _grep(machine, call)
            if "q" in call.flags:
                return output
        case _:
            output = _output(machine, call)
    if output is None:
        return _unknown_program(machine, call)
    machine.write("1", output, call.place, foreign=output == unknown(output))
    return unknown(output)


def _output(machine: Machine, call: Call) -> Value | None:
    """What a program prints, if that is all that it does."""
    match call.name:
        case "cat":
            return concat([_content(machine, call, name) for name in call.operands] or [machine.read_stdin(call.place)])
        case "tee":
            output = machine.read_stdin(call.place)
            if any(machine.reopen(text, call.place) == "2" for text in call.texts):
                machine.write("2", output, call.place)
            return output
        case "jq":
            return _jq(machine, call)
        case "dirname" if known(call.values[-1]):
            return literal(posixpath.dirname(call.texts[-1]))
        case "pwd":
            return literal(machine.folder) if machine.folder else unknown()
        case name if name in _FILTERS:
            programs = 1 if name in ("awk", "sed") else 0
            has_file = len(call.operands) > programs and name not in ("cut", "tr")
            machine.found.may_read_stdin |= machine.process.stdin is None and not has_file
            return unknown(*call.values, machine.process.stdin or unknown())
        case name if name in _QUERIES:
            return unknown(*call.values)
    return None


def _unknown_program(machine: Machine, call: Call) -> Value:
    if call.name in ("curl", "wget"):
        return machine.foreign(call.place, DOWNLOAD)
    if call.name == "xargs" and re.search(_FILLS_IN_CODE, call.place.text):
        machine.execute(machine.process.stdin or unknown(), call.place)
    return machine.foreign(call.place)


def _grep(machine: Machine, call: Call) -> Value:
    if len(call.operands) != 1 or "r" in call.flags.lower():
        return searched(machine.process.stdin, *call.operands) if machine.process.stdin else unknown(PROGRAM)
    has_long_option = any(text.startswith("--") for text in call.texts[1:-1])
    if call.name == "grep" and not re.search(r"[EFP]", call.flags) and not has_long_option:
        machine.found.patterns.append(Pattern(machine.site(call.places[-1]), "grep", call.texts[-1]))
    return searched(machine.read_stdin(call.place), *call.operands)


def _echo(call: Call) -> Value:
    flags = call.texts[1] if call.texts[1:] and re.fullmatch(r"-[neE]+", call.texts[1]) else ""
    line = spaced(call.values[2 if flags else 1 :])
    return concat([_unescaped(line) if "e" in flags else line, literal("" if "n" in flags else "\n")])


def _printf(values: Sequence[Value]) -> Value:
    rest = list(values[1:])

    def fill(match: re.Match[str]) -> Value:
        if match[0] == "%%":
            return literal("%")
        value = rest.pop(0) if rest else literal("")
        return value if match[0] in ("%s", "%b") else unknown() if match[0] == "%q" else unknown(value)

    text = as_text(_unescaped(values[0])).substitute(r"%[-+ #0-9.]*[a-zA-Z%]", fill) if values else unknown()
    return concat([text, *map(unknown, rest)])  # the format is used again for what is left


def _unescaped(value: Value) -> Value:
    if not isinstance(value, Text):
        return value
    return value.substitute(
        r"\\[\s\S]", lambda match: literal(_ESCAPES[match[0][1]]) if match[0][1] in _ESCAPES else unknown()
    )


def _content(machine: Machine, call: Call, name: Value) -> Value:
    if machine.reopen(known(name), call.place) == "0":
        return machine.read_stdin(call.place)
    source = machine.read_file(name)
    return literal(source.text)._replace(file=source) if source else unknown()


def _jq(machine: Machine, call: Call) -> Value:
    variables, operands, words = {}, [], list(call.values[1:])
    while words:
        word = as_text(words.pop(0))
        if word.text in ("--arg", "--argjson", "--rawfile", "--slurpfile") and len(words) > 1:
            name, value = known(words.pop(0)) or "", words.pop(0)
            variables[name] = value if word.text == "--arg" else unknown(value)
        elif not word.text.startswith("-"):
            operands.append(word)
    options = {*call.flags, *(text for text in call.texts if text.startswith("--"))}
    files = [name for name in operands[1:] if machine.reopen(name.text, call.place) != "0"]
    subject = unknown() if options & {"n", "--null-input"} or files else machine.read_stdin(call.place)
    if options & {"f", "--from-file", "--indent"}:
        return unknown(subject)
    if options & {"R", "s", "--raw-input", "--slurp"}:
        subject = unknown(subject)
    code = (operands[0] if operands else literal(".")).as_code(call.place)
    raw = bool(options & {"r", "j", "--raw-output", "--join-output"})

    def printed(result: Value) -> Value:
        if isinstance(result, Record):
            return unknown(result)._replace(json=result)
        if isinstance(result, Input):
            return result._replace(parsed=False, quoted_by=None if raw or not result.path else call.places[0])
        return result if isinstance(result, Text) and (raw or result.json) else unknown(result)

    return each(read_filter(machine, code, subject, variables), printed)

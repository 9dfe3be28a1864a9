"""What common programs read and print."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from itertools import takewhile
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
    "[", "afplay", "chmod", "cp", "disown", "kill", "ln", "mkdir", "mv", "notify-send", "rm",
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
    spreads: bool = False  # one word may become several arguments, or none

    @property
    def texts(self) -> list[str]:
        return [as_text(value).text for value in self.values]

    @property
    def first(self) -> str:
        return as_text(self.values[0]).text

    @property
    def name(self) -> str:
        return self.first.rpartition("/")[2] if self.values else ""

    @property
    def flags(self) -> str:
        """The letters of its short options."""
        return "".join(text[1:] for text in self.texts[1:] if re.fullmatch(r"-[a-zA-Z]+", text))

    @property
    def operands(self) -> list[Value]:
        return [value for value in self.values[1:] if not as_text(value).text.startswith("-")]

    def without(self, words: int) -> Call:
        return self._replace(values=self.values[words:], places=self.places[words:])

    def named(self, name: Value) -> Call:
        """With another first word, which is split at spaces if it stands without quotes."""
        text, is_bare = known(name) or "", self.places[0].text.startswith("$") and "/" not in (known(name) or "")
        words = (
            [as_text(name).slice(*word.span()) for word in re.finditer(r"\S+", text)] if is_bare and text else [name]
        )
        return self._replace(
            values=[*words, *self.values[1:]], places=[self.places[0]] * len(words) + [*self.places[1:]]
        )


def run_program(machine: Machine, call: Call) -> Value:
    """Notes what it prints, and gives its exit status."""
    output: Value | None
    match call.name:
        case "exec" if not call.values[1:]:
            return Constant(0)
        case name if name in _SILENT:
            return unknown(*call.values)
        case _ if call.texts[1:] in (["--version"], ["--help"]):
            output = unknown()
        case "echo" | "printf":
            first = 2 if call.texts[1:2] == ["--"] else 1
            machine.write("1", _echo(call) if call.name == "echo" else _printf(call.values[first:]), call.place)
            return Constant(0)
        case "grep" | "egrep" | "fgrep":
            output = _grep(machine, call)
            if any(re.fullmatch(r"-[a-zA-Z]*q[a-zA-Z]*|--quiet", word) for word in takewhile("--".__ne__, call.texts)):
                return output
        case _:
            output = _output(machine, call)
    if output is None:
        return _unknown_program(machine, call)
    machine.write("1", output, call.place, foreign=output == unknown(output))
    # These cannot fail once their output is known, and `cat` of standard input cannot at all.
    is_sure = (known(output) and call.name != "jq") or call.texts == ["cat"]
    return Constant(0) if is_sure and not (isinstance(output, Text) and output.file) else unknown(output)


def _output(machine: Machine, call: Call) -> Value | None:
    """What a program prints, if that is all that it does."""
    match call.name:
        case "cat" if call.flags or "-" in call.texts[1:-1] or (call.operands and "-" in call.texts):
            return unknown(*call.values, unknown() if call.operands else machine.read_stdin(call.place))
        case "cat":
            return concat([_content(machine, call, name) for name in call.operands] or [machine.read_stdin(call.place)])
        case "tee":
            output = machine.read_stdin(call.place)
            if any(machine.reopen(text, call.place) == "2" for text in call.texts):
                machine.write("2", output, call.place)
            return output
        case "jq":
            return _jq(machine, call)
        case "dirname" | "basename" | "realpath" | "readlink" | "pwd" | "git" if path := _path(machine, call):
            return concat([literal(path), literal("\n")])
        case name if name in _FILTERS:
            programs = 1 if name in ("awk", "sed") else 0
            has_file = len(call.operands) > programs and name not in ("cut", "tr")
            if not has_file and _surely_reads_stdin(call):
                return unknown(*call.values, machine.read_stdin(call.place))
            machine.found.may_read_stdin |= machine.process.stdin is None and not has_file
            return unknown(*call.values, machine.process.stdin or unknown())
        case name if name in _QUERIES:
            return unknown(*call.values)
    return None


def _surely_reads_stdin(call: Call) -> bool:
    """For a filter that names no file. Another option may hold the program, so that the next word is a file."""
    has_plain_options = all(re.fullmatch(r"-[nErds]+|-F.+", text) for text in call.texts if text.startswith("-"))
    is_known = all(map(known, call.values)) and not any("BEGIN" in text for text in call.texts)
    return call.name in ("awk", "sed", "tr") and has_plain_options and is_known and not call.spreads


def _path(machine: Machine, call: Call) -> str | None:
    """What a program answers that tells a script where it is."""
    folder, root = machine.folder, machine.workspace.root
    if call.name == "pwd":
        return folder
    if call.name == "git":
        named, words = call.texts[1:2] == ["-C"] and call.values[2:], call.texts[1:]
        folder = machine.resolve(call.values[2]) if named else folder
        is_inside = folder and f"{folder}/".startswith(f"{root}/")
        return root if is_inside and words[2 if named else 0 :] == ["rev-parse", "--show-toplevel"] else None
    written = known(call.operands[0]) if len(call.operands) == 1 else None
    if not written or any(text.startswith("--") and text != "--" for text in call.texts):
        return None
    if call.name in ("dirname", "basename"):
        head, tail = posixpath.split(written.rstrip("/") or "/")
        return (head or ".") if call.name == "dirname" else tail
    path = machine.resolve(call.operands[0]) if call.name == "realpath" or call.flags == "f" else None
    return machine.workspace.files.real(path) if path and machine.workspace.files.exists(path) else None


def _unknown_program(machine: Machine, call: Call) -> Value:
    if call.name in ("curl", "wget"):
        return machine.foreign(call.place, DOWNLOAD)
    if call.name == "xargs" and re.search(_FILLS_IN_CODE, call.place.text):
        machine.execute(machine.process.stdin or unknown(), call.place)
    return machine.foreign(call.place)


def _grep(machine: Machine, call: Call) -> Value:
    patterns: list[int] = []
    operands: list[int] = []
    texts, flags, words = call.texts, "", iter(range(1, len(call.values)))
    for at in words:
        if texts[at] == "--":
            operands += words
        elif not re.match(r"-.", texts[at]):
            operands.append(at)
        elif texts[at].startswith("--"):
            flags += "r" if "recursive" in texts[at] else "e" if re.match("--(?:regexp|file)", texts[at]) else "-"
        else:
            flags += re.sub(r"(?<=[efmABC]).*", "", texts[at][1:])
            if re.fullmatch(r"-[^efmABC]*[efmABC]", texts[at]) and (value := next(words, None)) and flags[-1] == "e":
                patterns.append(value)
    if not re.search("[ef]", flags):
        patterns, operands = operands[:1], operands[1:]
    sought, files = [call.values[at] for at in patterns], [at for at in operands if texts[at] != "-"]
    if files or "r" in flags.lower():
        given = machine.process.stdin
        return searched(given, *sought, *(call.values[at] for at in files)) if given else unknown(PROGRAM)
    if call.name == "grep" and not re.search(r"[-EFP]", flags):
        machine.found.patterns += (Pattern(machine.site(call.places[at]), "grep", texts[at]) for at in patterns)
    return searched(machine.read_stdin(call.place), *sought)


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
    return machine.file_content(name) or unknown()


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
    is_whole_file = {"R", "s"} <= options and isinstance(subject, Text) and subject.file
    if options & {"R", "s", "--raw-input", "--slurp"} and not is_whole_file:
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

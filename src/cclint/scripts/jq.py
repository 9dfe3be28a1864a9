"""Reads a jq filter, for the fields that it takes and the object that it builds."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cclint.scripts.machine import Machine
from cclint.scripts.values import (
    HOLE,
    Constant,
    Input,
    Member,
    Record,
    Value,
    concat,
    each,
    known,
    listed,
    literal,
    origins,
    searched,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code, Place

_SPACE = re.compile(r"(?:\s|#[^\n]*)*+")
_NAME = r"[A-Za-z_]\w*"
_WORDS = {"true": True, "false": False, "null": None}
_SEARCHES = ("test", "match", "contains", "startswith", "endswith")


class _UnreadableError(Exception):
    pass


def read_filter(machine: Machine, code: Code, subject: Value, variables: Mapping[str, Value]) -> Value:
    reader = _Filter(machine, code, variables)
    try:
        result = reader.pipe(subject)
        reader.need(r"\Z")
    except _UnreadableError:
        machine.found.may_read_any_field = True
        return unknown(subject, *variables.values())
    if reader.selects and (isinstance(result, Record) or known(result)):
        return machine.either([lambda: result, lambda: literal("")], origins(searched(subject)))
    return result


class _Filter:
    def __init__(self, machine: Machine, code: Code, variables: Mapping[str, Value]) -> None:
        self.machine = machine
        self.code = code
        self.variables = dict(variables)
        self.at = 0
        self.selects = False  # so that it may give no result at all

    def take(self, pattern: str, *, spaced: bool = True) -> Place | None:
        match = re.compile(pattern).match(self.code.text, self.next_start() if spaced else self.at)
        self.at = match.end() if match else self.at
        return Place(self.code, *match.span()) if match else None

    def need(self, pattern: str) -> Place:
        if (found := self.take(pattern)) is None:
            raise _UnreadableError
        return found

    def next_start(self) -> int:
        space = _SPACE.match(self.code.text, self.at)
        return space.end() if space else self.at

    def pipe(self, subject: Value, *, commas: bool = True) -> Value:
        value = self.operation(subject)
        while commas and self.take(","):
            value = unknown(value, self.operation(subject))
        if self.take(r"as\b"):
            self.variables[self.need(rf"\${_NAME}").text[1:]], value = value, subject
        return self.pipe(value, commas=commas) if self.take(r"\|") else value

    def operation(self, subject: Value) -> Value:
        value = self.term(subject)
        while operator := self.take(r"//|[=!<>]=|[-+*/%<>]|and\b|or\b"):
            other = self.term(subject)
            if operator.text in ("==", "!="):
                value = unknown(self.machine.equals(value, other, operator))
            elif not (operator.text == "//" and isinstance(value, Input) and not origins(other)):
                value = value if operator.text == "//" and known(value) else unknown(value, other)
        return value

    def term(self, subject: Value) -> Value:
        self.machine.spend()
        value = subject if self.code.text.startswith(".", self.next_start()) else self.primary(subject)
        while True:
            if name := self.take(rf'\.{_NAME}|\.?\["[^"\\]*"\]|\."[^"\\]*"'):
                key = name.text.strip('.[]"')
                value = self.member(value, key, name.find(key) or name)
            elif self.take(r"\.?\[|\.\."):
                self.take(r"[^\]]*\]")
                value = unknown(value)
            elif not self.take(r"[?.]"):
                return value

    def member(self, owner: Value, key: str, place: Place) -> Value:
        def get(one: Value) -> Value:
            return self.machine.field(one, key, place) if isinstance(one, Input) and HOLE not in key else unknown(one)

        return each(owner, get)

    def primary(self, subject: Value) -> Value:
        if self.take(r"\("):
            value = self.pipe(subject)
            self.need(r"\)")
            return value
        if self.take(r"\["):
            items = [] if self.take(r"(?=\])") else [self.pipe(subject)]
            self.need(r"\]")
            return listed(items)
        if brace := self.take(r"\{"):
            return self.record(subject, brace.start)
        if self.take('"'):
            return self.string(subject)
        if self.take(r"if\b"):
            parts = [self.pipe(subject)]
            while self.need(r"(?:then|elif|else|end)\b").text != "end":
                parts.append(self.pipe(subject))
            return unknown(*parts)
        return self.word(subject)

    def word(self, subject: Value) -> Value:
        """A constant, a variable or a call."""
        word = self.need(rf"[$@]?{_NAME}|-?\d+(?:\.\d+)?")
        if word.text in _WORDS:
            return Constant(_WORDS[word.text], word)
        if word.text.startswith("$"):
            return self.variables.get(word.text[1:], unknown())
        if word.text == "@sh":  # quoted for the shell, and so safe to evaluate
            return unknown() if not self.take('"') or self.string(subject) else subject
        while self.take(r"[(;]", spaced=False):
            self.pipe(subject if word.text == "select" else unknown(subject))
            if self.take(r"\)"):
                break
        self.selects |= word.text == "select"
        if word.text == "empty" or word.text[-1].isdigit():
            return unknown()
        return subject if word.text == "select" else searched(subject) if word.text in _SEARCHES else unknown(subject)

    def string(self, subject: Value) -> Value:
        parts: list[Value] = []
        while not self.take('"', spaced=False):
            if self.take(r"\\\(", spaced=False):
                parts.append(self.pipe(subject))
                self.need(r"\)")
            elif text := self.take(r'[^"\\]+|\\.', spaced=False):
                parts.append(literal({"\\n": "\n", "\\t": "\t"}.get(text.text, text.text.removeprefix("\\")), text))
            else:
                raise _UnreadableError
        return concat(parts)

    def record(self, subject: Value, start: int) -> Record:
        members = {}
        while not self.take(r"\}"):
            key = self.need(rf'\$?{_NAME}|"[^"\\]*"')
            name = key.text.strip('"$')
            if self.take(":"):
                begins = self.next_start()
                members[name] = Member(self.pipe(subject, commas=False), key, Place(self.code, begins, self.at))
            else:
                value = self.variables.get(name, unknown()) if "$" in key.text else self.member(subject, name, key)
                members[name] = Member(value, key, None)
            self.take(",")
        return Record(members, Place(self.code, start, self.at))

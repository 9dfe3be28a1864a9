"""Shell words and tests, as values."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Literal

from cclint.scripts.machine import Machine
from cclint.scripts.model import Pattern
from cclint.scripts.values import (
    ARGUMENTS,
    HOLE,
    Constant,
    Input,
    Value,
    as_text,
    concat,
    each,
    known,
    literal,
    negated,
    possible,
    searched,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import Parsed, operands

if TYPE_CHECKING:
    from tree_sitter import Node

_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion")


class Words:
    def __init__(self, machine: Machine, code: Code, run: Callable[[Sequence[Node]], Value]) -> None:
        self.machine = machine
        self.code = code
        self.parsed = Parsed(code.text, "bash")
        self.run = run

    def place(self, node: Node) -> Place:
        place = Place(self.code, *self.parsed.extent(node))
        # The grammar counts white space before an expansion as part of it.
        padding = len(place.text) - len(place.text.lstrip()) if node.type in _EXPANSIONS else 0
        return place._replace(start=place.start + padding)

    def value(self, node: Node) -> Value:
        self.machine.spend()
        place = self.place(node)
        match node.type:
            case "word" | "number" | "extglob_pattern" | "regex" | "test_operator":
                return self.unescaped(place, ".", str)
            case "raw_string":
                inside = place.part(1, len(place.text) - 1)
                return literal(inside.text, inside, lambda text: text.replace("'", "'\\''"))
            case "string":
                inside = place.part(place.text.index('"') + 1, len(place.text) - 1)
                return self.interpolated(node, inside, r'[$`"\\]')
            case "concatenation" | "command_name":
                return concat([self.value(child) for child in node.children])
            case "simple_expansion" | "expansion":
                return self.expansion(node, place)
            case "command_substitution" | "process_substitution":
                if re.fullmatch(r"\$\(\s*<\s*/dev/stdin\s*\)", place.text):
                    self.machine.reopen("/dev/stdin", place)
                    return self.machine.read_stdin(place)
                output, self.machine.variables["?"] = self.machine.capture(lambda: self.run(operands(node)))
                text = as_text(output)
                return (
                    text.slice(0, len(text.text.rstrip("\n"))) if text.text.endswith("\n") and not text.file else output
                )
        return unknown(*map(self.value, operands(node)))

    def interpolated(self, node: Node, inside: Place, special: str) -> Value:
        """Text in double quotes, or in a here-document, where a backslash escapes only the `special` characters."""

        def escape(text: str) -> str:
            return re.sub(special, r"\\\g<0>", text)

        parts: list[Value] = []
        done = inside.start
        for child in (child for child in node.named_children if child.type in _EXPANSIONS):
            place = self.place(child)
            parts += self.unescaped(Place(self.code, done, place.start), special, escape), self.anchored(child, escape)
            done = place.end
        return concat([*parts, self.unescaped(Place(self.code, done, inside.end), special, escape)])

    def anchored(self, node: Node, escape: Callable[[str], str]) -> Value:
        """An expansion. If its value is unknown, the hole is placed at it."""
        value = self.value(node)
        if value == unknown(value):
            return literal(HOLE, self.place(node), escape)._replace(origins=unknown(value).origins)
        return value

    def unescaped(self, place: Place, special: str, escape: Callable[[str], str]) -> Value:
        def plain(match: re.Match[str]) -> Value:
            return literal(match[0][1:].replace("\n", ""), place.part(*match.span()), escape)

        return literal(place.text, place, escape).substitute(rf"\\(?:{special}|\n)", plain)

    def expansion(self, node: Node, place: Place) -> Value:
        form = re.fullmatch(r"\$\{?(\w+|[?@*#])(?:\[0\])?(?:(:?[-=?])(.*)|(.*?))\}?", place.text, re.DOTALL)
        rest = [self.value(child) for child in operands(node)[1:]]
        if form is None:
            return unknown(*rest)
        name, has_default = form[1], form[2] is not None and form[3] not in ("}", "", '""}', "''}", "{}}")
        value = self.variable(name, place, has_default)
        if form[4]:
            return unknown(value, *rest)
        if form[2] is None or known(value) or isinstance(value, Input):
            return value
        if form[2].endswith("="):
            self.machine.variables[name] = unknown(value, *rest)
        return concat(rest) if known(value) == "" or Input() in rest else unknown(value, *rest)

    def variable(self, name: str, place: Place, has_default: bool) -> Value:
        machine, given = self.machine, self.machine.process.arguments
        if name in machine.variables:
            return machine.look_up(name, unknown())
        if name in ("0", "BASH_SOURCE"):
            return machine.process.environment.get("0", unknown())
        if name.isdecimal():
            return machine.argument(int(name[:9]), place, has_default)
        if name in ("@", "*", "#"):
            if given is None:
                return unknown(ARGUMENTS)
            return literal(str(len(given))) if name == "#" else spaced(given)
        return machine.variable(name, place, has_default)

    def test(self, node: Node) -> Value:
        """Whether an expression in `[ ]` or `[[ ]]` holds."""
        parts = [child for child in operands(node) if child.type != "test_operator"]
        if node.type in ("test_command", "parenthesized_expression") and len(parts) == 1:
            return self.test(parts[0])
        operator = node.child_by_field_name("operator")
        sign = self.parsed.text_of(operator) if operator else ""
        if sign in ("&&", "||", "-a", "-o", "!"):
            tests = [self.test(part) for part in parts]
            return negated(tests[0]) if sign == "!" and tests else unknown(*tests)
        values = [self.value(part) for part in parts] if sign else [self.value(node)]
        if sign in ("=", "==", "!=") and len(values) == 2 and isinstance(values[0], Input):
            is_single = node.parent is not None and node.parent.children[0].type == "["
            self.note_pattern(parts[1], "[" if is_single else "[[")
        if sign in ("=", "==", "!=", "-eq", "-ne") and len(values) == 2:
            equal = self.matches(values[0], values[1], self.place(parts[1]))
            return negated(equal) if sign in ("!=", "-ne") else equal
        if sign in ("=", "==", "!=") and values[2:]:  # the grammar splits a pattern at its quotes
            return searched(values[0])
        if sign in ("-z", "-n") and len(values) == 1 and truth(as_text(values[0])):
            return Constant(sign == "-n")
        if sign == "=~":
            self.note_pattern(parts[-1], "=~")
        return searched(*values) if sign == "=~" else unknown(*values)

    def note_pattern(self, node: Node, test: Literal["[", "[[", "=~"]) -> None:
        place = self.place(node)
        self.machine.found.patterns.append(Pattern(self.machine.site(place), test, place.text))

    def matches(self, subject: Value, pattern: Value, place: Place) -> Value:
        glob = known(pattern)
        if glob is None or not re.search(r"[*?[(]", glob):
            return self.machine.equals(subject, pattern, place)
        if "(" in glob or any(known(one) is None for one in possible(subject)):
            return searched(subject)
        return each(subject, lambda one: Constant(fnmatchcase(known(one) or "", glob)))


def spaced(values: Sequence[Value]) -> Value:
    return concat([part for value in values for part in (literal(" "), value)][1:])

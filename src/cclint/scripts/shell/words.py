"""Shell words and tests, as values."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from typing import TYPE_CHECKING, Literal

from cclint.scripts.model import Pattern
from cclint.scripts.paths import NOTHING
from cclint.scripts.shell.state import SUCCESS, Shell
from cclint.scripts.values import (
    ARGUMENTS,
    HOLE,
    Constant,
    Input,
    Text,
    Value,
    as_text,
    concat,
    each,
    is_unknown,
    known,
    literal,
    negated,
    possible,
    searched,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import operands
from cclint.syntax.pipelines import Script

if TYPE_CHECKING:
    from tree_sitter import Node

_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion")
_QUOTED = ("string", "raw_string", "ansi_c_string")
_OVERLOOKED = r"`[^`]*`|\$\w+|\$\{[^}]*\}?|\$\([^)]*\)?"  # expansions that the grammar misses in a here-document
_ASSIGNED = r"\b([A-Za-z_]\w*+)(?:\[[^]]*\])? *(?:(?:[-+*/%|&^]|<<|>>)?=(?!=)|\+\+|--)|(?:\+\+|--) *([A-Za-z_]\w*)"


class Words:
    def __init__(self, shell: Shell, code: Code, run: Callable[[Sequence[Node]], Value]) -> None:
        self.shell = shell
        self.machine = shell.machine
        self.code = code
        self.parsed = code.parsed_by(Script)
        self.run = run
        self.last_status: Value = SUCCESS  # of a command substitution

    def place(self, node: Node) -> Place:
        place = Place(self.code, *self.parsed.extent(node))
        if node.type not in _EXPANSIONS:
            return place
        # The grammar counts white space before an expansion as part of it.
        return Place(self.code, place.end - len(place.text.lstrip()), place.end)

    def fields(self, node: Node) -> tuple[Sequence[Value], bool]:
        """The arguments that a word becomes, and whether their number is known."""
        node = node.children[0] if node.type == "command_name" else node
        text = self.place(node).text
        if text in ('"$@"', '"${@}"') and self.shell.arguments is not None:
            return self.shell.arguments, True
        value, parts = self.value(node), node.children if node.type == "concatenation" else [node]
        is_glob = any(part.type == "word" and re.search(r"[*?{]", self.place(part).text) for part in parts)
        if is_glob or node.type == "brace_expression" or (node.type != "raw_string" and re.search(r"[$[{]@", text)):
            return [value], False
        if not any(part.type in _EXPANSIONS for part in parts):
            return [value], True
        whole = known(value)
        if whole is None or "IFS" in self.machine.variables or re.search(r"[*?[]", whole):
            return [value if whole is None else unknown(value)], False
        # A folder of this machine may have a space in it where that of others has none.
        if parts[1:] or settled(value) is not value or re.fullmatch(r"\S+", whole):
            return [value], True
        return [as_text(value).slice(*field.span()) for field in re.finditer(r"\S+", whole)], True

    def value(self, node: Node) -> Value:
        self.machine.spend()
        place = self.place(node)
        match node.type:
            case "word" | "number" | "extglob_pattern" | "regex" | "test_operator" | "variable_name" if (
                not node.children
            ):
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
                return self.substitution(node, place)
            case "arithmetic_expansion":
                return self.arithmetic(node)
        return unknown(*map(self.value, operands(node)))

    def substitution(self, node: Node, place: Place) -> Value:
        machine, parts = self.machine, operands(node)
        if place.text.startswith(">("):
            return machine.not_understood(place, "output that is sent to `>(…)`")
        if re.fullmatch(r"\$\(\s*<\s*/dev/stdin\s*\)", place.text):
            machine.reopen("/dev/stdin", place)
            return machine.read_stdin(place)
        if [part.type for part in parts] == ["file_redirect"]:  # `$(<file)`
            self.last_status = unknown()
            return unknown(*map(self.value, operands(parts[0])))
        run = self.shell.subshell(lambda: self.run(parts), place, is_substitution=node.type == "command_substitution")
        output, self.last_status = machine.capture(run)
        machine.variables["?"] = unknown(self.last_status)  # shells differ in whether the same command sees it
        return each(output, _without_last_newlines)

    def arithmetic(self, node: Node) -> Value:
        """It is not worked out."""
        text = self.place(node).text
        result = unknown(*(self.value(part) for part in operands(node)))
        assigned = [before or after for before, after in re.findall(_ASSIGNED, text)]
        for name in re.findall(r"(?<![\w${#])[A-Za-z_]\w*+(?! *=[^=])", text):
            self.shell.require(name, self.place(node))
        for name in assigned:
            self.shell.assign(name, unknown(result, self.machine.variables.get(name, result)), self.place(node))
        return result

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
        if is_unknown(value):
            return literal(HOLE, self.place(node), escape)._replace(origins=unknown(value).origins)
        return value

    def unescaped(self, place: Place, special: str, escape: Callable[[str], str]) -> Value:
        def plain(match: re.Match[str]) -> Value:
            if not match[0].startswith("\\"):
                return unknown()
            return literal(match[0][1:].replace("\n", ""), place.part(*match.span()), escape)

        whole = literal(text := place.text, place, escape)
        is_plain = "\\" not in text and "$" not in text and "`" not in text
        return whole if is_plain else whole.substitute(rf"\\(?:{special}|\n)|{_OVERLOOKED}", plain)

    def expansion(self, node: Node, place: Place) -> Value:
        form = re.fullmatch(r"\$\{?(\w+|[?@*#])(?:\[0\])?(?:(:?[-=?+])(.*)|(.*?))\}?", place.text, re.DOTALL)
        parts = operands(node)[1:]
        if form is None or (form[1] == "#" and form[4]):  # as in `${#name}` and `${!name}`
            self.shell.require(re.sub(r"^\W+|\W.*", "", place.text) or "0", place)
            return unknown(*map(self.value, parts))
        name, sign = form[1], form[2]
        has_default = sign is not None and "+" not in sign and form[3] not in ("}", "", '""}', "''}", "{}}")
        value = self.variable(name, place, has_default)
        if sign:
            return self.defaulted(name, value, sign, parts, place)
        if not re.search(r"^\[[@*]\]|[]]:?[-+]", form[4]):
            self.shell.require(name, place)
        if form[4] in ("%/*", "##*/") and (path := known(value)) and "/" in path:
            start, end = (0, path.rindex("/")) if form[4] == "%/*" else (path.rindex("/") + 1, len(path))
            return as_text(value).slice(start, end)
        return unknown(value, *map(self.value, parts)) if form[4] else value

    def defaulted(self, name: str, value: Value, sign: str, parts: Sequence[Node], place: Place) -> Value:
        """`${name:-…}` and its kin."""
        if "+" not in sign and all(known(one) for one in possible(value)):
            return value
        if "?" in sign:
            self.shell.may_abort(place)
            return value
        is_taken = known(value) == "" and sign in (":-", ":=")
        rest: list[Value] = []

        def expand() -> Value:
            rest.extend(map(self.value, parts))
            return NOTHING

        if is_taken or not re.search(r"\$\(|`", place.text):
            expand()
        else:
            self.machine.perhaps(expand)
            self.last_status = unknown()
        if isinstance(value, Input) and "+" not in sign:
            result: Value = value
        else:
            is_plain = len(rest) == 1 and (parts[0].type != "concatenation" or " " not in place.text)
            result = concat(rest) if (is_taken and is_plain) or Input() in rest else unknown(value, *rest)
        if "=" in sign:
            self.shell.assign(name, result, place)
        return result

    def variable(self, name: str, place: Place, has_default: bool) -> Value:
        machine = self.machine
        if name in machine.variables:
            return machine.look_up(name, unknown())
        if name == "BASH_SOURCE" and self.code.is_file:
            return literal(place.span.source.path)
        if name in ("0", "BASH_SOURCE"):
            return machine.process.environment.get("0", unknown())
        if not name.isdecimal() and name not in ("@", "*", "#"):
            return machine.variable(name, place, has_default)
        own, given = machine.variables["#arguments"], self.shell.arguments
        if given is None:
            return unknown(ARGUMENTS, own)
        if not name.isdecimal():
            return literal(str(len(given))) if name == "#" else spaced(given)
        if own is NOTHING:
            return machine.argument(int(name[:9]), place, has_default)
        return concat(given[int(name[:9]) - 1 :][:1])  # one that is left out here is not the hook's to pass

    def test(self, node: Node, *, is_single: bool = False) -> Value:
        """Whether an expression in `[ ]` or `[[ ]]` holds. In the first, words are split and there are no patterns."""
        parts = [child for child in operands(node) if child.type != "test_operator"]
        test = partial(self.test, is_single=is_single or (node.type == "test_command" and node.children[0].type == "["))
        if node.type in ("test_command", "parenthesized_expression") and len(parts) == 1:
            return test(parts[0])
        operator = node.child_by_field_name("operator")
        sign = self.parsed.text_of(operator) if operator else ""
        if sign in ("&&", "||", "-a", "-o", "!"):
            tests = [test(part) for part in parts]
            return negated(tests[0]) if sign == "!" and tests else unknown(*tests)
        values = [self.value(part) for part in parts] if sign else [self.value(node)]
        if is_single and any(_may_split(part, value) for part, value in zip(parts, values, strict=False)):
            return unknown(*values)
        if sign == "=~":
            self.note_pattern(parts[-1], "=~")
            return searched(*values)
        if len(values) == 1:
            return self.unary_test(sign, values[0])
        return self.comparison(sign, values, parts, is_single=is_single)

    def unary_test(self, sign: str, value: Value) -> Value:
        text = known(settled(value))
        if sign in ("-z", "-n") and (text is not None or truth(as_text(value))):
            is_stored = isinstance(value, Text) and value.file
            return unknown(value) if is_stored else Constant((text != "") == (sign == "-n"))
        # Other files come and go, but the hook's own code is there.
        is_code = sign in ("-e", "-f", "-r") and re.search(r"\.(?:sh|bash|py|[cm]?[jt]s)$", known(value) or "")
        return Constant(True) if is_code and self.machine.read_file(value) else unknown(value)

    def comparison(self, sign: str, values: Sequence[Value], parts: Sequence[Node], *, is_single: bool) -> Value:
        if sign not in ("=", "==", "!=", "-eq", "-ne") or not values:
            return unknown(*values)
        if len(values) != 2:  # the grammar splits a pattern at its quotes
            return searched(values[0])
        if sign in ("-eq", "-ne"):
            numbers = (known(one) for value in values for one in possible(value))
            if not all(text is None or re.fullmatch(r"0|-?[1-9][0-9]*", text) for text in numbers):
                return unknown(*values)
        elif isinstance(values[0], Input):
            self.note_pattern(parts[1], "[" if is_single else "[[")
        equal = self.matches(values[0], values[1], parts[1], is_glob=not is_single)
        return negated(equal) if sign in ("!=", "-ne") else equal

    def note_pattern(self, node: Node, test: Literal["[", "[[", "=~"]) -> None:
        place = self.place(node)
        self.machine.found.patterns.append(Pattern(self.machine.site(place), test, place.text))

    def matches(self, subject: Value, pattern: Value, node: Node, *, is_glob: bool = True) -> Value:
        place, glob = self.place(node), known(pattern)
        if is_glob and self.shell.option("nocasematch") is not False:
            return searched(subject, pattern)
        if glob is not None and glob == known(subject) and glob.startswith("/") and not re.search(r"[*?[]", glob):
            return Constant(True)  # as in `[ "$0" = "$BASH_SOURCE" ]`
        subject = settled(subject)
        if glob is None or not is_glob or node.type in _QUOTED or not re.search(r"[*?[(]", glob):
            return self.machine.equals(subject, settled(pattern), place)
        self.machine.note_prefix(subject, literal(re.split(r"[*?[(]", glob)[0]), place)
        is_plain = not re.search(r"""[(\\'"^]|\[:""", place.text + glob)
        if not is_plain or any(known(one) is None for one in possible(subject)):
            return searched(subject)
        return each(subject, lambda one: Constant(fnmatchcase(known(one) or "", glob)))


def settled(value: Value) -> Value:
    """The value as far as a test may rely on it: what a file holds may change, and folders differ between machines."""

    def one_settled(one: Value) -> Value:
        is_local = isinstance(one, Text) and (one.file or any("/" in text and not at for text, at, _ in one.pieces))
        return unknown(one) if is_local else one

    return each(value, one_settled)


def _may_split(node: Node, value: Value) -> bool:
    """Whether it is unquoted, and known to be no word or several."""
    texts = (known(one) for one in possible(value))
    return node.type in _EXPANSIONS and any(text is not None and len(text.split()) != 1 for text in texts)


def _without_last_newlines(output: Value) -> Value:
    if not isinstance(output, Text) or output.file or not output.text.endswith("\n"):
        return output
    return output.slice(0, len(output.text.rstrip("\n")))


def spaced(values: Sequence[Value]) -> Value:
    return concat([part for value in values for part in (literal(" "), value)][1:])

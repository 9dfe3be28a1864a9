"""The expressions of JavaScript and TypeScript, as values. Types are passed over."""

from __future__ import annotations

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cclint.scripts.javascript.events import Events
from cclint.scripts.paths import NOTHING
from cclint.scripts.runtime import Scope, unpacked
from cclint.scripts.values import (
    Constant,
    Function,
    Input,
    Items,
    Member,
    Name,
    Record,
    Reference,
    Value,
    each,
    is_unknown,
    known,
    literal,
    negated,
    possible,
    searched,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import Parsed, operands

if TYPE_CHECKING:
    from tree_sitter import Node

WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_WORDS = {"true": True, "false": False, "null": None}
_NAMES = ("property_identifier", "private_property_identifier")
_STRINGS = ("string", "template_string", "string_fragment", "escape_sequence", *_NAMES)
_LITERALS = (*_STRINGS, *_WORDS, "undefined", "number", "regex", "object", "array")
_ESCAPES = {"\\n": "\n", "\\t": "\t", '\\"': '"', "\\'": "'", "\\\\": "\\"}


class Expressions(ABC):
    def __init__(self, events: Events, code: Code, path: str | None, *, is_main: bool) -> None:
        self.events = events
        self.machine = events.machine
        self.code = code
        self.path = path
        self.is_main = is_main
        self.scope = Scope(self.machine)
        self._places: dict[Node, Place] = {}
        self.parsed = code.parsed_by(
            Parsed, "typescript" if (path or "").endswith((".ts", ".mts", ".cts")) else "javascript"
        )

    @abstractmethod
    def defined(self, node: Node) -> Value:
        """A function or a class."""

    @abstractmethod
    def call(self, node: Node) -> Value: ...

    def place(self, node: Node) -> Place:
        if (place := self._places.get(node)) is None:
            place = self._places[node] = Place(self.code, *self.parsed.extent(node))
        return place

    def value(self, node: Node | None) -> Value:
        if node is None:
            return NOTHING
        self.machine.spend()
        match node.type:
            case kind if kind in _LITERALS:
                return self.spelt_out(node, operands(node), self.place(node))
            case "identifier" | "shorthand_property_identifier" | "this":
                place = self.place(node)
                value = self.scope.find(place.text) or Name(place.text)
                return value._replace(place=place) if isinstance(value, Constant) and place.text.isupper() else value
            case kind if kind in (*WRAPPERS, "template_substitution", "computed_property_name"):
                return self.value(operands(node)[0])
            case "type_assertion" | "sequence_expression":
                return [self.value(part) for part in operands(node) if part.type != "type_arguments"][-1]
            case "member_expression" | "subscript_expression":
                parts = operands(node)
                return self.member(self.value(parts[0]), self.value(parts[-1]), self.place(parts[-1]), self.place(node))
            case "arrow_function" | "function_expression" | "generator_function" | "class":
                return self.defined(node)
            case "call_expression" | "new_expression":
                return self.call(node)
            case "meta_property":
                return Name(self.place(node).text)
        return self.computed(node, operands(node), self.place(node))

    def spelt_out(self, node: Node, parts: Sequence[Node], place: Place) -> Value:
        """A string, a number or a collection."""
        events = self.events
        match node.type:
            case "string" | "template_string":
                return events.joined([self.value(part) for part in parts])
            case kind if kind == "string_fragment" or kind in _NAMES:
                return events.string(place.text, place, self.place(node.parent or node).text[-1])
            case "escape_sequence" if place.text in _ESCAPES:
                return literal(_ESCAPES[place.text], place)
            case "number" if place.text.isdecimal() and len(place.text) < 10:
                return Constant(int(place.text), place)
            case "true" | "false" | "null" | "undefined":
                return Constant(_WORDS[node.type], place) if node.type in _WORDS else NOTHING
            case "object":
                return self.record(parts, place)
            case "array":
                items, rest = self.spread(parts)
                return events.vague(*items, rest) if rest else events.new(Items(items))
        return unknown()

    def computed(self, node: Node, parts: Sequence[Node], place: Place) -> Value:
        """The result of an operator."""
        events = self.events
        sign = operator.type if (operator := node.child_by_field_name("operator")) else ""
        match node.type:
            case "await_expression":
                value = self.value(parts[0])
                events.wait(place)
                if is_unknown(value):  # it may take a while
                    events.run_others(place)
                    events.may_raise()
                return value
            case "ternary_expression":
                return events.branch(self.value(parts[0]), lambda: self.value(parts[1]), lambda: self.value(parts[2]))
            case "unary_expression":
                return self.unary(sign, parts[0], place)
            case "binary_expression":
                return self.binary(sign, parts[0], parts[-1])
            case "assignment_expression":
                return self.assign(parts[0], self.value(parts[-1]))
            case "augmented_assignment_expression":
                return self.assign(parts[0], self.binary(sign[:-1], parts[0], parts[-1]))
            case "update_expression":
                return self.assign(parts[0], unknown(self.value(parts[0])))
        return self.machine.not_understood(place, "this kind of expression")

    def unary(self, operator: str, operand: Node, place: Place) -> Value:
        if operator == "delete" and operands(operand):
            self.events.change(self.value(operands(operand)[0]))
            return unknown()
        value = self.value(operand)
        if operator == "-" and isinstance(value, Constant) and type(value.value) is int:
            return Constant(-value.value, place)
        if operator == "typeof" and isinstance(value, Function):
            return literal("function")
        return negated(self.events.tested(value)) if operator == "!" else unknown(self.events.resolved(value))

    def binary(self, operator: str, left: Node, right: Node) -> Value:
        events, first = self.events, self.value(left)
        if operator in ("&&", "||", "??"):
            test = negated(each(first, _is_nullish)) if operator == "??" else first
            return events.logical(first, lambda: self.value(right), conjunction=operator == "&&", test=test)
        second = self.value(right)
        if operator not in ("==", "===", "!=", "!=="):
            if operator == "+":
                return events.added(first, second)
            if operator in ("in", "instanceof"):
                events.may_raise()
            return unknown(events.resolved(first), events.resolved(second))
        equal: Value
        if Name("require.main") in (first, second):
            equal = Constant(self.is_main)
        elif isinstance(second, Constant) and second.value is None:
            equal = each(first, lambda one: _is_same_absence(one, second, is_strict=len(operator) == 3))
        else:
            equal = events.equals(first, second, self.place(right))
        return negated(equal) if operator.startswith("!") else equal

    def member(self, owner: Value, key: Value, key_place: Place, place: Place) -> Value:
        events, name = self.events, known(key) or ""
        if owner == Name("import.meta") or (owner in (Name("process"), Name("Deno")) and name == "exitCode"):
            return self.machine.look_up(events.exit_code, unknown()) if name == "exitCode" else self.meta(name)
        if not isinstance(owner, Name | Reference):
            events.may_raise()

        def read(one: Value) -> Value:
            if not (isinstance(one, Reference) and one.key in events.parents):
                missing = None if name in ("constructor", "toString", "hasOwnProperty") else NOTHING
                return events.get(one, key, key_place, place, missing=missing)
            found = events.member(one, name) or (unknown() if name else events.vague(one))
            return found.call([], {"this": one}) if isinstance(found, Function) and found in events.getters else found

        has_instance = any(isinstance(one, Reference) and one.key in events.parents for one in possible(owner))
        return events.split(owner, read) if has_instance else read(owner)

    def meta(self, name: str) -> Value:
        """A member of `import.meta`."""
        if name == "main":  # which Node.js has only since 22.18
            return Constant(self.is_main)
        path = self.path or ""
        paths = {"url": f"file://{path}", "filename": path, "path": path}
        paths |= dict.fromkeys(("dirname", "dir"), posixpath.dirname(path))
        return literal(paths[name]) if path and name in paths else unknown()

    def record(self, parts: Sequence[Node], place: Place) -> Value:
        events, record = self.events, Record({}, place)
        for part in parts:
            pair, here = operands(part), self.place(part)
            if part.type == "spread_element":
                record = events.merged(record, self.value(pair[0]))
                continue
            if part.type == "shorthand_property_identifier":
                name, member = known(literal(here.text)), Member(self.value(part), here, None)
            elif part.type == "pair":
                name = known(self.value(pair[0]))
                member = Member(self.value(pair[-1]), self.place(pair[0]), self.place(pair[-1]))
            else:
                name, member = (
                    known(self.value(part.child_by_field_name("name"))),
                    Member(self.defined(part), here, None),
                )
                if member.value in events.getters:
                    member = member._replace(value=self.machine.not_understood(here, "a getter"))
            if name is None:
                record = events.merged(record, events.vague(member.value))
            else:
                record = record._replace(members={**record.members, name: member})
        return events.new(record)

    def spread(self, nodes: Sequence[Node]) -> tuple[list[Value], Value | None]:
        """The values up to a `...` of unknown length, and one that stands for all the rest."""
        values: list[Value] = []
        rest: list[Value] = []
        for node in nodes:
            value = self.value(operands(node)[0] if node.type == "spread_element" else node)
            if node.type != "spread_element":
                (rest or values).append(value)
            elif isinstance(items := self.events.content(value), Items) and len(items.values) < 100:
                (rest or values).extend(items.values)
            else:
                rest.append(value)
        return values, self.events.vague(*rest) if rest else None

    def assign(self, target: Node, value: Value) -> Value:
        parts = operands(target)
        if target.type in WRAPPERS:
            return self.assign(parts[0], value)
        if target.type not in ("member_expression", "subscript_expression"):
            self.bind(target, value, declares=False)
            return value
        owner, key = self.value(parts[0]), known(self.value(parts[-1]))
        if owner in (Name("process"), Name("Deno")) and key == "exitCode":
            self.machine.store(self.events.exit_code, value)
        else:
            self.events.may_raise()
            self.events.set(owner, key, Member(value, self.place(parts[-1]), None), self.place(target))
        return value

    def bind(self, pattern: Node | None, value: Value, *, declares: bool = True) -> None:
        """Gives values to the names in a pattern."""
        if pattern is None:
            return
        parts, place = operands(pattern), self.place(pattern)
        match pattern.type:
            case "identifier" | "type_identifier" | "shorthand_property_identifier_pattern":
                (self.scope if declares else self.scope.holder(place.text)).declare(place.text, value)
            case "assignment_pattern" | "object_assignment_pattern":
                self.bind(parts[0], self.or_default(value, parts[-1]), declares=declares)
            case "required_parameter" | "optional_parameter":
                default = pattern.child_by_field_name("value")
                self.bind(pattern.child_by_field_name("pattern"), self.or_default(value, default) if default else value)
            case "object_pattern":
                self.bind_members(parts, value, declares=declares)
            case "array_pattern":
                self.bind_items(pattern, value, declares=declares)
            case "rest_pattern":
                self.bind(parts[0], value, declares=declares)
            case "member_expression" | "subscript_expression":
                self.assign(pattern, value)
            case kind if kind != "this":
                self.machine.not_understood(place, "this kind of assignment")

    def bind_items(self, pattern: Node, value: Value, *, declares: bool) -> None:
        self.events.may_raise()
        for part in operands(pattern):
            index = sum(one.type == "," for one in pattern.children if one.start_byte < part.start_byte)
            item = (
                self.events.vague(value) if part.type == "rest_pattern" else unpacked(self.events, value, index, None)
            )
            self.bind(part, item, declares=declares)

    def bind_members(self, parts: Sequence[Node], owner: Value, *, declares: bool) -> None:
        for part in parts:
            self.bind_member(part, owner, declares=declares)

    def bind_member(self, part: Node, owner: Value, *, declares: bool) -> None:
        if part.type == "rest_pattern":
            return self.bind(part, self.events.vague(owner), declares=declares)
        named = (operands(part) or [part])[0]
        key = self.value(named) if part.type == "pair_pattern" else literal(self.place(named).text)
        value = self.member(owner, key, self.place(named), self.place(part if part.type == "pair_pattern" else named))
        return self.bind(operands(part)[-1] if part.type == "pair_pattern" else part, value, declares=declares)

    def or_default(self, value: Value, default: Node) -> Value:
        is_given = each(value, lambda one: unknown(one) if _may_be_anything(one) else Constant(one is not NOTHING))
        return self.events.logical(value, lambda: self.value(default), conjunction=False, test=is_given)


def _may_be_anything(value: Value) -> bool:
    return isinstance(value, Input | Name) or is_unknown(value) or known(value) == ""  # an absent argument is empty


def _is_nullish(value: Value) -> Value:
    return unknown(value) if _may_be_anything(value) else Constant(isinstance(value, Constant) and value.value is None)


def _is_same_absence(value: Value, absence: Value, *, is_strict: bool) -> Value:
    """A comparison with `null` or `undefined`."""
    if is_strict and isinstance(value, Constant) and value.value is None:
        return Constant((value is NOTHING) == (absence is NOTHING))
    return searched(value, absence) if _may_be_anything(value) else _is_nullish(value)

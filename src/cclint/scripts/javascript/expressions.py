"""JavaScript's expressions, as values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cclint.scripts.javascript.library import call_library, call_method
from cclint.scripts.machine import Machine
from cclint.scripts.objects import Objects
from cclint.scripts.values import (
    FAILURE,
    Constant,
    Function,
    Member,
    Name,
    Record,
    Value,
    concat,
    known,
    listed,
    literal,
    negated,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import Parsed, operands

if TYPE_CHECKING:
    from tree_sitter import Node

_WORDS = {"true": True, "false": False, "null": None}
_STRINGS = ("string", "template_string", "string_fragment", "property_identifier", "escape_sequence")
_LITERALS = (*_STRINGS, *_WORDS, "number", "object", "array")
_ESCAPES = {"\\n": "\n", "\\t": "\t", '\\"': '"', "\\'": "'", "\\\\": "\\"}


class Expressions(ABC):
    def __init__(self, machine: Machine, code: Code) -> None:
        self.machine = machine
        self.objects = Objects(machine)
        self.code = code
        self.parsed = Parsed(code.text, "javascript")

    @abstractmethod
    def statement(self, node: Node | None) -> Value: ...

    def place(self, node: Node) -> Place:
        return Place(self.code, *self.parsed.extent(node))

    def value(self, node: Node | None) -> Value:
        if node is None:
            return unknown()
        machine, parts, place = self.machine, operands(node), self.place(node)
        machine.spend()
        match node.type:
            case kind if kind in _LITERALS:
                return self.spelt_out(node, parts, place)
            case "identifier" | "shorthand_property_identifier":
                value = machine.look_up(place.text, Name(place.text))
                return value._replace(place=place) if isinstance(value, Constant) and place.text.isupper() else value
            case "parenthesized_expression" | "await_expression" | "template_substitution":
                return self.value(parts[0])
            case "member_expression" | "subscript_expression":
                return self.objects.get(self.value(parts[0]), self.value(parts[-1]), self.place(parts[-1]), place)
            case "arrow_function" | "function_expression":
                return self.function(node)
            case "call_expression" | "new_expression":
                arguments = [self.value(part) for part in operands(parts[-1])] if parts[1:] else []
                return self.call(parts[0], arguments, place)
            case "class":
                return unknown()
        return self.computed(node, parts, place)

    def spelt_out(self, node: Node, parts: Sequence[Node], place: Place) -> Value:
        """A string, a number or a collection."""
        match node.type:
            case "string" | "template_string":
                return concat([self.value(part) for part in parts])
            case "string_fragment" | "property_identifier":
                return self.objects.string(place.text, place, self.place(node.parent or node).text[-1])
            case "escape_sequence" if place.text in _ESCAPES:
                return literal(_ESCAPES[place.text], place)
            case "number" if place.text.isdecimal():
                return Constant(int(place.text[:9]), place)
            case "true" | "false" | "null":
                return Constant(_WORDS[node.type], place)
            case "object":
                return self.record(parts, place)
            case "array":
                return listed([self.value(part) for part in parts])
        return unknown()

    def computed(self, node: Node, parts: Sequence[Node], place: Place) -> Value:
        """The result of an operator. Any other expression is unknown."""
        match node.type:
            case "ternary_expression":
                test, then, otherwise = self.value(parts[0]), parts[1], parts[2]
                return self.machine.branch(test, truth(test), lambda: self.value(then), lambda: self.value(otherwise))
            case "unary_expression" if place.text.startswith("!"):
                return negated(self.value(parts[0]))
            case "unary_expression" if place.text.startswith("delete") and operands(parts[0]):
                self.objects.set(self.value(operands(parts[0])[0]), None, None)
                return unknown()
            case "binary_expression":
                return self.binary(node.children_by_field_name("operator")[0].type, parts[0], parts[-1])
            case "assignment_expression":
                return self.assign(parts[0], self.value(parts[-1]))
            case "augmented_assignment_expression":
                return self.assign(parts[0], self.binary(node.children[1].type[:-1], parts[0], parts[-1]))
            case "update_expression":
                return self.assign(parts[0], unknown())
        return unknown(*map(self.value, parts))

    def binary(self, operator: str, left: Node, right: Node) -> Value:
        first = self.value(left)
        if operator in ("&&", "||", "??"):
            return self.objects.logical(first, lambda: self.value(right), conjunction=operator == "&&")
        second = self.value(right)
        if (first, second) == (Name("require.main"), Name("module")):
            return Constant(operator.startswith("="))
        if operator in ("==", "===", "!=", "!=="):
            equal = self.machine.equals(first, second, self.place(right))
            return negated(equal) if operator.startswith("!") else equal
        joins_text = operator == "+" and Constant not in (type(first), type(second))
        return concat([first, second]) if joins_text else unknown(first, second)

    def record(self, parts: Sequence[Node], place: Place) -> Value:
        members, is_open = {}, False
        for part in parts:
            pair = operands(part)
            if part.type == "shorthand_property_identifier":
                members[self.place(part).text] = Member(self.value(part), self.place(part), None)
            elif part.type == "pair" and (name := known(self.value(pair[0]))) is not None:
                members[name] = Member(self.value(pair[-1]), self.place(pair[0]), self.place(pair[-1]))
            else:
                is_open = True
        return self.objects.new(Record(members, place, is_open))

    def assign(self, target: Node, value: Value) -> Value:
        parts, place = operands(target), self.place(target)
        if place.text == "process.exitCode":
            self.machine.variables["#exitCode"] = value
        elif target.type == "identifier":
            self.machine.variables[place.text] = value
        elif target.type in ("member_expression", "subscript_expression"):
            member = Member(value, self.place(parts[-1]), None)
            self.objects.set(self.value(parts[0]), known(self.value(parts[-1])), member)
        else:
            self.bind(target, value)
        return value

    def bind(self, pattern: Node | None, value: Value) -> None:
        """Declares the names in a pattern."""
        if pattern is None:
            return
        parts, place = operands(pattern), self.place(pattern)
        match pattern.type:
            case "identifier":
                self.machine.declare(place.text, value)
            case "shorthand_property_identifier_pattern":
                self.machine.declare(place.text, self.objects.get(value, literal(place.text), place, place))
            case "pair_pattern":
                self.bind(parts[-1], self.objects.get(value, self.value(parts[0]), self.place(parts[0]), place))
            case "assignment_pattern" | "object_assignment_pattern":
                self.bind(parts[0], value)
            case _:
                for part in parts:
                    self.bind(part, value if pattern.type == "object_pattern" else unknown(value))

    def function(self, node: Node) -> Function:
        listed, body = node.child_by_field_name("parameters"), node.children_by_field_name("body")[0]
        parameters = operands(listed) if listed else node.children_by_field_name("parameter")

        def run(arguments: Sequence[Value], _named: Mapping[str, Value]) -> Value:
            for index, parameter in enumerate(parameters):
                self.bind(parameter, arguments[index] if index < len(arguments) else unknown())
            return self.statement(body) if body.type == "statement_block" else self.value(body)

        return self.objects.function(node.id, run)

    def call(self, function: Node, arguments: Sequence[Value], place: Place) -> Value:
        if function.type == "member_expression":
            target, name = operands(function)[0], self.place(operands(function)[-1]).text
            handlers = {"catch": arguments, "then": arguments[1:]}.get(name)
            if handlers and isinstance(handler := handlers[0], Function):
                return self.objects.attempt(
                    lambda: call_method(self.objects, self.value(target), name, arguments, place),
                    [lambda: handler.call([unknown(FAILURE)], {})],
                )
            owner = self.value(target)
            if isinstance(owner, Name):
                return call_library(self.objects, f"{owner.dotted}.{name}", arguments, place)
            if name == "push" and target.type == "identifier":
                self.assign(target, self.objects.grown(owner, arguments))
            return call_method(self.objects, owner, name, arguments, place)
        callee = self.value(function)
        if isinstance(callee, Function):
            return callee.call(arguments, {})
        return call_library(self.objects, callee.dotted if isinstance(callee, Name) else "", arguments, place)

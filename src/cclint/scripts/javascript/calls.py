"""Functions and classes in JavaScript, and the calls of them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cclint.scripts.javascript.events import Turn
from cclint.scripts.javascript.expressions import WRAPPERS, Expressions
from cclint.scripts.javascript.library import as_function, call_library, call_method
from cclint.scripts.paths import NOTHING, Step
from cclint.scripts.runtime import LIBRARY_ERROR, SPREAD, Handler, Named, Scope
from cclint.scripts.values import (
    Constant,
    Function,
    Items,
    Member,
    Name,
    Record,
    Reference,
    Value,
    known,
    possible,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place
from cclint.syntax.grammar import operands

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
_INERT = ("function_declaration", "export_statement", "empty_statement", "comment")
_CHAINED = ("then", "catch", "finally")


class Calls(Expressions):
    @abstractmethod
    def statement(self, node: Node | None) -> Value: ...

    @abstractmethod
    def load(self, name: Value, place: Place) -> Value: ...

    def scoped(self, step: Step, parent: Scope | None = None) -> Value:
        outer, self.scope = self.scope, Scope(self.machine, parent or self.scope)
        result = step()
        self.scope.close()
        self.scope = outer
        return result

    def hoist_variables(self, body: Node) -> None:
        """A `var` belongs to the whole function."""
        if b"var" in (body.text or b""):
            for name in _var_names(body):
                if self.place(name).text not in self.scope.names:
                    self.bind(name, NOTHING)

    def defined(self, node: Node) -> Value:
        return self.define_class(node) if "class" in node.type else self.function(node)

    def function(self, node: Node) -> Function:
        events, place, home = self.events, self.place(node), self.scope.capture()
        marks = {child.type for child in node.children if not child.is_named}

        def enter(arguments: Sequence[Value], named: Named) -> Value:
            def step() -> Value:
                return self.scoped(lambda: self.run_function(node, function, arguments, named), home)

            if "*" in marks or "set" in marks:
                return events.unfollowed(place, "a generator", *arguments)
            if "async" not in marks or events.turn != "overtaken":
                return step()
            return events.attempt(step, [Handler(lambda kind: kind is not LIBRARY_ERROR, rejected)])

        def rejected(_errors: object) -> Value:
            return self.machine.not_understood(place, "a promise that is not awaited")

        function = events.function((id(self), node.id), place, enter)
        if "set" in marks:
            self.machine.not_understood(place, "a setter")
        if "get" in marks:
            events.getters.add(function)
        return function

    def run_function(self, node: Node, function: Function, arguments: Sequence[Value], named: Named) -> Value:
        events = self.events
        listed, body = node.child_by_field_name("parameters"), node.children_by_field_name("body")[0]
        parameters = operands(listed) if listed else node.children_by_field_name("parameter")
        spread = named.get(SPREAD)
        if node.type != "arrow_function":
            self.scope.declare("this", named.get("this", unknown()))
            self.scope.declare("arguments", events.vague(*arguments) if b"arguments" in (body.text or b"") else NOTHING)
        if node.type == "function_expression":
            self.bind(node.child_by_field_name("name"), function)
        for index, parameter in enumerate(parameters):
            value = arguments[index] if index < len(arguments) else spread or NOTHING
            if self.place(parameter).text.startswith("..."):
                value = events.vague(*arguments, spread) if spread else events.new(Items(arguments[index:]))
            self.bind(parameter, value)
            self.keep_parameter(parameter)
        if body.type != "statement_block":
            return self.value(body)
        self.hoist_variables(body)
        return self.machine.catch("return", lambda: self.statement(body))

    def keep_parameter(self, parameter: Node) -> None:
        """TypeScript makes a member of a parameter such as `private name`."""
        pattern = parameter.child_by_field_name("pattern")
        if pattern and pattern.start_byte > parameter.start_byte:
            place = self.place(pattern)
            self.events.set(
                self.scope.find("this") or unknown(), place.text, Member(self.value(pattern), place, None), place
            )

    def define_class(self, node: Node) -> Value:
        events, place = self.events, self.place(node)
        heritage = [one for part in operands(node) if part.type == "class_heritage" for one in operands(part)]
        named = [one.child_by_field_name("value") if one.type == "extends_clause" else one for one in heritage]
        bases = [self.value(one) for one in named if one and one.type != "implements_clause"]
        cls = events.new(Record({}, place, open=True), bases)
        outer, self.scope = self.scope, Scope(self.machine, self.scope).capture()
        home, fields = self.scope, []
        home.declare("#base", bases[0] if bases else NOTHING)
        home.declare("this", cls)
        self.bind(node.child_by_field_name("name"), cls)
        for part in operands(node.children_by_field_name("body")[0]):
            is_field = part.type.endswith("field_definition")
            if part.type == "class_static_block" or any(one.type == "decorator" for one in (part, *part.children)):
                self.machine.not_understood(self.place(part), "a decorator or a static block")
            elif is_field and not any(child.type == "static" for child in part.children):
                fields.append(part)
            elif is_field or part.type == "method_definition":
                self.set_member(cls, part)

        def set_fields(instance: Value) -> Value:
            self.scope.declare("this", instance)
            return self.machine.block(fields, lambda field: self.set_member(instance, field))

        start = Function(lambda arguments, _named: self.scoped(lambda: set_fields(arguments[0]), home))
        events.set(cls, "# fields", Member(start, place, None), place)
        self.scope = outer
        return cls

    def set_member(self, owner: Value, node: Node) -> Value:
        field, place = node.child_by_field_name, self.place(node)
        value = self.function(node) if node.type == "method_definition" else self.value(field("value"))
        self.events.set(owner, known(self.value(field("name") or field("property"))), Member(value, place, None), place)
        return NOTHING

    def instance(self, cls: Value, arguments: Sequence[Value], named: Named, place: Place) -> Value:
        events, line = self.events, list(self.events.lineage(cls))
        if not all(
            isinstance(one, Reference) or (isinstance(one, Name) and one.dotted.endswith("Error")) for one in line
        ):
            return events.unfollowed(place, "a class with an unknown base", *arguments)
        made = events.new(Record({}, place, open=True), [cls])
        for base in reversed(line):
            if isinstance(start := events.member(base, "# fields"), Function):
                start.call([made], {})
        self.construct(cls, arguments, {**named, "this": made}, place)
        return made

    def construct(self, cls: Value, arguments: Sequence[Value], named: Named, place: Place) -> Value:
        constructor = self.events.member(cls, "constructor")
        return self.apply(constructor, arguments, named, place) if constructor else NOTHING

    def call(self, node: Node) -> Value:
        events, place, field = self.events, self.place(node), node.child_by_field_name
        function = field("function") or node.children_by_field_name("constructor")[0]
        given, turn = field("arguments"), self.turn_of(node)
        owner, key, key_place = None, NOTHING, place
        if function.type in ("member_expression", "subscript_expression"):
            target, *_, last = operands(function)
            if self.place(last).text in _CHAINED and given:
                return self.chained(target, self.place(last).text, operands(given), turn, place)
            owner = self.scope.find("#base") if target.type == "super" else self.value(target)
            key, key_place = self.value(last), self.place(last)  # type: ignore[assignment]
        callee = self.value(function) if owner is None and function.type not in ("super", "import") else NOTHING
        arguments, rest = self.spread((operands(given) if given.type == "arguments" else [given]) if given else [])
        named: dict[str, Value] = {SPREAD: rest} if rest else {}
        arguments += [rest] if rest else []
        if operands(node)[0].type == "super" or (owner and operands(function)[0].type == "super"):
            named["this"] = self.scope.find("this") or unknown()

        def run() -> Value:
            if owner is not None:
                return self.method(owner, key, arguments, named, key_place, place)
            if function.type == "super":
                return self.construct(self.scope.find("#base") or unknown(), arguments, named, place)
            if node.type == "new_expression" and isinstance(callee, Function):
                return events.unfollowed(place, "a function used as a class", *arguments)
            return self.apply(Name("require") if function.type == "import" else callee, arguments, named, place)

        is_optional = any(child.type in ("optional_chain", "?.") for child in (*node.children, *function.children))
        if is_optional and any(isinstance(one, Constant) for one in possible(owner or callee)):
            return self.machine.either([lambda: events.in_turn(turn, run), lambda: NOTHING])
        return events.in_turn(turn, run)

    def apply(self, callee: Value, arguments: Sequence[Value], named: Named, place: Place) -> Value:
        def call(one: Value) -> Value:
            if one == Name("require") and arguments:
                return self.events.split(arguments[0], lambda name: self.load(name, place))
            if isinstance(one, Name):
                return call_library(self.events, one.dotted, arguments, place)
            return (
                one.call(arguments, named) if isinstance(one, Function) else self.instance(one, arguments, named, place)
            )

        return self.events.apply(callee, call, arguments, place)

    def method(
        self, owner: Value, key: Value, arguments: Sequence[Value], named: Named, key_place: Place, place: Place
    ) -> Value:
        events, name = self.events, known(key)

        def has_own(one: Value) -> bool:
            if isinstance(one, Reference) and name:
                return events.member(one, name) is not None
            return name is None or isinstance(one, Name | Function)

        def call(one: Value) -> Value:
            if isinstance(one, Function) and name == "call":
                return one.call(arguments[1:], {**named, "this": [*arguments, unknown()][0]})
            if isinstance(one, Function) and name == "bind" and len(arguments) == 1:
                return Function(lambda given, more: one.call(given, {**more, "this": arguments[0]}))
            if isinstance(one, Name) and name:
                return one if name == "bind" else call_library(events, f"{one.dotted}.{name}", arguments, place)
            if has_own(one):
                return self.apply(self.member(one, key, key_place, place), arguments, {"this": one, **named}, place)
            if isinstance(one, Constant) and one.value is None:
                return events.fail()
            return events.in_turn("overtaken", lambda: call_method(events, one, name or "", arguments, place))

        return events.split(owner, call) if any(map(has_own, possible(owner))) else call(owner)

    def chained(self, promise: Node, method: str, handlers: Sequence[Node], turn: Turn, place: Place) -> Value:
        """`then`, `catch` and `finally`."""
        events = self.events
        callbacks = [as_function(events, self.value(one), place) for one in handlers]

        def after(callback: Value, *given: Value) -> Value:
            def step() -> Value:
                events.wait(place)
                return given[0] if isinstance(callback, Constant) and given else self.apply(callback, given, {}, place)

            return events.in_turn(turn, step)

        def body() -> Value:
            result = self.value(promise)
            events.may_raise()
            return result

        on_success, on_error, *_ = [NOTHING] * (method == "catch") + [*callbacks, NOTHING, NOTHING]
        if method == "finally":
            return events.finish(body, lambda: after(on_success))
        if on_error is NOTHING:
            return after(on_success, body())
        handler = Handler(lambda _: True, lambda _: after(on_error, LIBRARY_ERROR))
        return events.attempt(
            body, [handler], lambda result: result if method == "catch" else after(on_success, result)
        )

    def turn_of(self, node: Node) -> Turn:
        """What becomes of the promise that this call may give."""
        own, parent = self.events.turn, node.parent
        while parent and (parent.type in (*WRAPPERS, "unary_expression") or self.is_chain(parent)):
            node, parent = parent, parent.parent
        if parent is None or parent.type in ("return_statement", "arrow_function"):
            return own
        if parent.type == "await_expression":
            return "overtaken" if own == "overtaken" else "awaited"
        if parent.type != "expression_statement":
            return "overtaken"
        return "last" if own == "last" and self.is_last(parent) else "overtaken"

    def is_chain(self, node: Node) -> bool:
        member = node.child_by_field_name("function") if node.type == "call_expression" else node
        return bool(member and member.type == "member_expression" and self.place(member.children[-1]).text in _CHAINED)

    def is_last(self, statement: Node) -> bool:
        """Whether nothing that matters is left to run in its function or file."""
        parent = statement.parent
        if parent is None or parent.type in FUNCTIONS:
            return True
        if parent.type in ("if_statement", "else_clause", "try_statement", "catch_clause"):
            return not parent.child_by_field_name("finalizer") and self.is_last(parent)
        if parent.type not in ("program", "statement_block"):
            return False
        later = statement.next_named_sibling
        while later and (later.type in _INERT or self.place(later).text.startswith(("module.exports", "exports."))):
            later = later.next_named_sibling
        if later and later.type == "return_statement" and not operands(later):
            return True
        return later is None and self.is_last(parent)


def _var_names(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type == "variable_declaration":
            names = (part.child_by_field_name("name") for part in operands(child))
            yield from (name for name in names if name and name.type == "identifier")
        elif child.type not in FUNCTIONS and "expression" not in child.type:
            yield from _var_names(child)

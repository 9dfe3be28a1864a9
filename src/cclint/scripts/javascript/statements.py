"""The statements of JavaScript and TypeScript."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from cclint.scripts.javascript.calls import Calls
from cclint.scripts.javascript.events import Events
from cclint.scripts.javascript.library import MODULES
from cclint.scripts.javascript.modules import find_module
from cclint.scripts.javascript.unrun import note_unrun
from cclint.scripts.machine import Machine
from cclint.scripts.paths import NOTHING
from cclint.scripts.runtime import LIBRARY_ERROR, Handler
from cclint.scripts.values import Input, Items, Member, Name, Record, Value, known, literal, possible, unknown
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import operands

if TYPE_CHECKING:
    from tree_sitter import Node

_WITHOUT_EFFECT = (
    "ambient_declaration", "empty_statement", "function_declaration", "function_signature", "hash_bang_line",
    "generator_function_declaration", "import_statement", "interface_declaration", "type_alias_declaration",
)  # fmt: skip


def read(machine: Machine, code: Code) -> Value:
    events, whole = Events(machine), Place(code, 0, len(code.text))
    path = known(machine.process.environment.get("0")) if code.is_file else None
    reader = _Statements(events, code, path, is_main=True)
    if reader.parsed.root.has_error:
        return machine.give_up(code)
    if code.is_file:
        note_unrun(reader)
    success = machine.look_up(events.exit_code, unknown())
    reader.run(_new_module(events, whole))
    events.settle(whole)
    status = machine.look_up(events.exit_code, unknown())
    return status if status is success else machine.exit(status, whole)


def _new_module(events: Events, place: Place) -> Value:
    exports = Member(events.new(Record({}, place)), place, None)
    return events.new(Record({"exports": exports}, place, open=True))


class _Statements(Calls):
    def run(self, module: Value) -> None:
        machine, root, scope = self.machine, self.parsed.root, self.scope
        if root.has_error:
            machine.not_understood(self.place(root), "code that cclint cannot parse", unread=True)
            return self.events.change(module)
        exports = self.events.member(module, "exports") or unknown()
        given = {"module": module, "exports": exports, "#exports": exports}
        for name, value in (given | {"__dirname": self.meta("dirname"), "__filename": self.meta("filename")}).items():
            scope.declare(name, value)
        self.hoist_variables(root)
        machine.catch("return", lambda: self.block(operands(root)))
        for statement in operands(root):
            if statement.type == "export_statement" and machine.alive:
                self.export(statement)
        return None

    def statement(self, node: Node | None) -> Value:
        if node is None:
            return NOTHING
        parts, field = operands(node), node.child_by_field_name
        match node.type:
            case "statement_block":
                self.scoped(lambda: self.block(parts))
            case "else_clause" | "finally_clause":
                self.statement(parts[0])
            case "if_statement":
                then, otherwise = field("consequence"), field("alternative")
                self.events.branch(
                    self.value(field("condition")), lambda: self.statement(then), lambda: self.statement(otherwise)
                )
            case "for_in_statement":
                self.scoped(lambda: self.loop_over(node))
            case "for_statement" | "while_statement" | "do_statement":
                self.scoped(lambda: self.loop(node))
            case "try_statement":
                self.attempt(node)
            case "switch_statement":
                self.scoped(lambda: self.switch(node))
            case "export_statement" if not field("value"):
                self.statement(field("declaration"))
            case _:
                self.simple(node, parts)
        return NOTHING

    def simple(self, node: Node, parts: Sequence[Node]) -> None:
        """A statement with no others in it."""
        machine, place = self.machine, self.place(node)
        match node.type:
            case "expression_statement":
                machine.drop(self.value(parts[0]), self.place(parts[0]))
            case "lexical_declaration" | "variable_declaration":
                self.declaration(parts, is_hoisted=node.type == "variable_declaration")
            case "export_statement":
                self.scope.declare("#default", self.value(parts[-1]))
            case "class_declaration" | "abstract_class_declaration":
                self.bind(node.child_by_field_name("name"), self.define_class(node))
            case "enum_declaration":
                self.bind(node.child_by_field_name("name"), self.enumeration(parts[-1]))
            case "return_statement":
                machine.jump("return", self.value(parts[0]) if parts else NOTHING)
            case "break_statement" | "continue_statement" if not parts:
                machine.jump("break", Name(node.type))
            case "throw_statement":
                self.events.throw(error := self.value(parts[0]), place, unknown())
                self.events.lose(error)
            case kind if kind not in _WITHOUT_EFFECT:
                machine.not_understood(place, "this kind of statement")

    def declaration(self, parts: Sequence[Node], *, is_hoisted: bool) -> None:
        for part in parts:
            name, value = part.child_by_field_name("name"), part.child_by_field_name("value")
            if value or not is_hoisted:
                self.bind(name, self.value(value), declares=not is_hoisted)

    def block(self, statements: Sequence[Node]) -> Value:
        for statement in statements:  # functions and imports are hoisted
            declared = statement.child_by_field_name("declaration") or statement
            if declared.type.endswith("function_declaration"):
                self.bind(declared.child_by_field_name("name"), self.function(declared))
            elif statement.type == "import_statement":
                self.imported(statement)
        return self.machine.block(statements, self.statement)

    def enumeration(self, body: Node) -> Value:
        members = {}
        for part in operands(body):
            name, value = part.child_by_field_name("name") or part, part.child_by_field_name("value")
            members[known(self.value(name)) or ""] = Member(
                self.value(value) if value else unknown(), self.place(name), None
            )
        return self.events.new(Record(members, self.place(body), open=True))

    def loop(self, node: Node) -> Value:
        machine, field = self.machine, node.child_by_field_name

        def part(name: str) -> Value:
            found = field(name)
            if found and found.type.endswith(("_statement", "_declaration")):
                self.statement(found)
                return unknown()
            return self.value(found) if found and found.is_named else unknown()

        def body() -> Value:
            # The step may be skipped, since one jump serves for both `break` and `continue`.
            machine.catch("break", lambda: self.statement(field("body")))
            if field("increment") and machine.alive:
                machine.either([lambda: part("increment"), lambda: NOTHING])
            return NOTHING

        def one_round() -> Value:
            if node.type != "do_statement":
                return self.events.branch(part("condition"), body)
            body()
            return machine.either([lambda: part("condition"), lambda: NOTHING])

        part("initializer")
        return machine.loop(unknown(), one_round, at_least_once=True)

    def loop_over(self, node: Node) -> Value:
        machine, events, field = self.machine, self.events, node.child_by_field_name
        over, kind = self.value(field("right")), field("kind")

        def one_round(item: Value) -> Value:
            self.bind(field("left"), item, declares=kind is not None and kind.type != "var")
            return self.statement(field("body"))

        events.may_raise()
        if any(child.type == "await" for child in node.children):
            events.wait(self.place(node))
            if over in (Name("process.stdin"), Name("Deno.stdin.readable"), Input()):
                chunk = over if over == Input() else machine.read_stdin(self.place(node))
                return machine.catch("break", lambda: one_round(chunk))
        if events.content(over) == Items([]):
            return NOTHING
        is_of = any(child.type == "of" for child in node.children)
        resolved = unknown(events.content(over))
        return machine.loop(resolved, lambda: one_round(events.element(over) if is_of else resolved))

    def attempt(self, node: Node) -> None:
        events = self.events
        body, handler, finalizer = map(node.child_by_field_name, ("body", "handler", "finalizer"))

        def handle(clause: Node) -> Value:
            self.bind(clause.child_by_field_name("parameter"), LIBRARY_ERROR)
            return self.statement(clause.child_by_field_name("body"))

        def handled() -> Value:
            handlers = [Handler(lambda _: True, lambda _: self.scoped(partial(handle, handler)))] if handler else []
            return events.attempt(lambda: self.statement(body), handlers)

        if finalizer:
            events.finish(handled, lambda: self.statement(finalizer))
        else:
            handled()

    def switch(self, node: Node) -> Value:
        machine, subject = self.machine, self.value(node.child_by_field_name("value"))
        cases = operands(operands(node)[-1])

        def run_from(index: int) -> Value:
            return self.block(
                [
                    statement
                    for case in cases[index:]
                    for statement in case.children_by_field_name("body")
                    if statement.type != "comment"
                ]
            )

        def choose(index: int) -> Value:
            if index == len(cases):
                return run_from(next((at for at, case in enumerate(cases) if case.type == "switch_default"), index))
            if (label := cases[index].child_by_field_name("value")) is None:
                return choose(index + 1)
            test = self.events.equals(subject, self.value(label), self.place(label))
            return self.events.branch(test, lambda: run_from(index), lambda: choose(index + 1))

        def leave(_kind: object, how: Value) -> Value:
            if Name("continue_statement") in possible(how):
                machine.may_jump("break", how)
            return NOTHING

        return machine.intercept(["break"], lambda: choose(0), leave, lambda result: result)

    def load(self, name: Value, place: Place) -> Value:
        """What a module exports."""
        machine, events, written = self.machine, self.events, (known(name) or "").removeprefix("node:")
        if (library := "Bun" if written == "bun" else written) in MODULES:
            return Name(library)
        folder = posixpath.dirname(self.path) if self.path else machine.folder
        source = find_module(machine.workspace.files, folder, written)
        if source is None or source.path.endswith(".json"):
            if not written.endswith(".json"):
                machine.not_understood(place, "a module that was not read", unread=True)
            events.may_raise()
            return unknown() if written.endswith(".json") else Name("a module that was not read")

        def run(code: Code, module: Value) -> Value:
            reader = _Statements(events, code, source.path, is_main=False)
            return events.in_turn("awaited", lambda: reader.run(module) or NOTHING)  # type: ignore[func-returns-value]

        module = events.module(source, lambda: _new_module(events, place), run)
        return events.member(module, "exports") or Name("a module that was not read")

    def imported(self, node: Node) -> None:
        clauses = [part for part in operands(node) if part.type in ("import_clause", "import_require_clause")]
        items = [
            item
            for one in clauses
            for part in operands(one)
            for item in (operands(part) if part.type == "named_imports" else [part])
        ]
        values = [item for item in items if item.type != "string" and not _is_of_types(item)]
        if _is_of_types(node) or (items and not values):
            return
        module = self.load(self.value(node.child_by_field_name("source") or items[-1]), self.place(node))
        for item in values:
            names, place = operands(item) or [item], self.place(item)
            if item.type == "import_specifier":
                self.bind(names[-1], self.member(module, literal(self.place(names[0]).text), place, place))
            else:
                self.bind(names[-1], (item.type == "identifier" and self.events.member(module, "default")) or module)

    def export(self, node: Node) -> None:
        """When the file has run. A variable that it exports may still change, and is not known."""
        events, place, field = self.events, self.place(node), node.child_by_field_name
        if _is_of_types(node):
            return None
        exports, declared = self.scope.find("#exports") or unknown(), field("declaration")
        other = self.load(self.value(field("source")), place) if field("source") else None
        found: dict[str, Value | None] = {}
        for item in (item for part in operands(node) if part.type == "export_clause" for item in operands(part)):
            name, alias = (self.place(operands(item)[at]).text for at in (0, -1))
            found[alias] = self.member(other, literal(name), place, place) if other else self.scope.find(name)
        if other and not found:
            if not isinstance(record := events.content(other), Record) or "* as" in place.text:
                return events.change(exports, other)
            found = {name: member.value for name, member in record.members.items() if name != "default"}
        for part in (operands(declared) if declared.type == "lexical_declaration" else [declared]) if declared else []:
            name = self.place(part.child_by_field_name("name") or part).text
            found[name] = unknown() if self.place(declared or part).text.startswith("let") else self.scope.find(name)
        if any(child.type == "default" for child in node.children):
            found = {"default": self.scope.find("#default") or next(iter(found.values()), None)}
        for name, value in found.items():
            events.set(exports, name if name.isidentifier() else None, Member(value or unknown(), place, None), place)
        return None


def _is_of_types(node: Node) -> bool:
    return any(child.type == "type" for child in node.children)

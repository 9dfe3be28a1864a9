"""JavaScript's statements."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from cclint.scripts.javascript.expressions import Expressions
from cclint.scripts.javascript.unrun import note_unrun
from cclint.scripts.machine import Machine
from cclint.scripts.paths import NOTHING
from cclint.scripts.values import FAILURE, Constant, Name, Value, truth, unknown
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import operands

if TYPE_CHECKING:
    from tree_sitter import Node

_OWN_WORK = ("console", "stdin", "stdout", "stderr", "exit", "throw", "readFile", "child_process", "eval")


def read(machine: Machine, code: Code) -> Value:
    reader, whole = _Statements(machine, code), Place(code, 0, len(code.text))
    if _only_loads(code.text) or reader.parsed.root.has_error:  # as TypeScript's annotations are
        return machine.give_up(code)
    if code.is_file:
        note_unrun(reader)
    machine.variables["#exitCode"] = success = Constant(0)
    reader.statement(reader.parsed.root)
    status = machine.variables.get("#exitCode", success)
    return status if status is success else machine.exit(status, whole)


def _only_loads(text: str) -> bool:
    """Whether it leaves all input, output and status to a module whose name it works out, and that we cannot read."""
    return bool(re.search(r"\brequire\(\w+\)", text)) and not any(word in text for word in _OWN_WORK)


class _Statements(Expressions):
    def statement(self, node: Node | None) -> Value:
        """One that is not named here is taken to do nothing."""
        if node is None:
            return NOTHING
        machine, parts, field = self.machine, operands(node), node.child_by_field_name
        match node.type:
            case "program" | "statement_block" | "else_clause" | "finally_clause" | "export_statement":
                self.block(parts)
            case "if_statement":
                test = self.value(field("condition"))
                then, otherwise = field("consequence"), field("alternative")
                machine.branch(test, truth(test), lambda: self.statement(then), lambda: self.statement(otherwise))
            case "for_in_statement" | "for_statement" | "while_statement" | "do_statement":
                self.loop(node)
            case "try_statement":
                self.attempt(node)
            case "switch_statement":
                machine.catch("break", lambda: self.cases(self.value(field("value")), operands(parts[-1])))
            case _:
                self.simple(node, parts)
        return NOTHING

    def simple(self, node: Node, parts: Sequence[Node]) -> None:
        """A statement with no others in it."""
        machine = self.machine
        match node.type:
            case "expression_statement":
                machine.drop(self.value(parts[0]), self.place(parts[0]))
            case "lexical_declaration" | "variable_declaration":
                for part in parts:
                    self.bind(part.child_by_field_name("name"), self.value(part.child_by_field_name("value")))
            case "class_declaration":
                self.bind(node.child_by_field_name("name"), Name("a class"))
            case "import_statement":
                self.imported(node)
            case "return_statement":
                machine.jump("return", self.value(parts[0]) if parts else NOTHING)
            case "break_statement" | "continue_statement":
                machine.jump("break")
            case "throw_statement":
                self.objects.throw(self.value(parts[0]), self.place(node))

    def block(self, statements: Sequence[Node]) -> None:
        for statement in statements:  # functions are hoisted
            if statement.type == "function_declaration":
                self.bind(statement.child_by_field_name("name"), self.function(statement))
        self.machine.block(statements, self.statement)

    def loop(self, node: Node) -> None:
        machine, field = self.machine, node.child_by_field_name
        body = partial(self.statement, field("body"))
        if node.type != "for_in_statement":
            self.statement(field("initializer"))
            self.value(field("increment"))
            machine.loop(self.value(field("condition")), body)
        elif (over := self.value(field("right"))) == Name("process.stdin"):
            self.bind(field("left"), machine.read_stdin(self.place(node)))
            machine.catch("break", body)
        else:
            self.bind(field("left"), unknown(over))
            machine.loop(over, body)

    def attempt(self, node: Node) -> None:
        body, handler, finalizer = map(node.child_by_field_name, ("body", "handler", "finalizer"))
        self.objects.attempt(lambda: self.statement(body), [partial(self.handle, handler)] if handler else [])
        if finalizer:
            self.machine.found.exit_intercepted |= "exit" in self.place(finalizer).text
            self.statement(finalizer)

    def handle(self, handler: Node) -> Value:
        self.bind(handler.child_by_field_name("parameter"), unknown(FAILURE))
        return self.statement(handler.child_by_field_name("body"))

    def imported(self, node: Node) -> None:
        *clauses, source = operands(node)
        module = self.place(source).text[1:-1].removeprefix("node:")
        for clause in (part for one in clauses for part in operands(one)):
            for item in operands(clause) if clause.type == "named_imports" else [clause]:
                names = operands(item) or [item]
                member = f".{self.place(names[0]).text}" if item.type == "import_specifier" else ""
                self.bind(names[-1], self.objects.named(module + member))

    def cases(self, subject: Value, cases: Sequence[Node]) -> Value:
        if not cases:
            return NOTHING
        label = cases[0].child_by_field_name("value")
        test = self.machine.equals(subject, self.value(label), self.place(label)) if label else Constant(True)
        onward = [statement for case in cases for statement in case.children_by_field_name("body")]
        return self.machine.branch(
            test,
            truth(test),
            lambda: self.machine.block(onward, self.statement),
            lambda: self.cases(subject, cases[1:]),
        )

"""The shell's control flow, pipes and redirections. Each statement gives its exit status."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cclint.scripts.machine import Machine
from cclint.scripts.paths import Step
from cclint.scripts.shell.commands import Commands, status_of, succeeded
from cclint.scripts.shell.programs import Call
from cclint.scripts.shell.unrun import note_unrun
from cclint.scripts.shell.words import Words
from cclint.scripts.values import (
    Choice,
    Constant,
    Function,
    Text,
    Value,
    concat,
    known,
    literal,
    negated,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import operands

if TYPE_CHECKING:
    from tree_sitter import Node


# What is written to a file is forgotten, but for these two, so that a rule can ask about it.
_NOTED_FILES = ("./2", "/dev/tty")


def read(machine: Machine, code: Code, *, is_sourced: bool = False) -> Value:
    reader = _Statements(machine, code)
    if reader.words.parsed.root.has_error:
        machine.found.may_set_variables = True
        return machine.give_up(code)
    if code.is_file and not is_sourced:
        note_unrun(machine, reader.words)
    return reader.block(operands(reader.words.parsed.root))


def start(machine: Machine, words: Sequence[Code]) -> Value:
    """A command that is started with no shell: only `${NAME}` is replaced in its words."""
    places = [Place(word, 0, len(word.text)) for word in words]
    values = [
        literal(place.text, place).substitute(
            r"\$\{(CLAUDE_\w+)\}", lambda name: machine.variables.get(name[1], unknown())
        )
        for place in places
    ]
    return Commands(machine, _source).start(Call(values, places, places[0]))


def _source(machine: Machine, code: Code) -> Value:
    return read(machine, code, is_sourced=True)


class _Statements:
    def __init__(self, machine: Machine, code: Code) -> None:
        self.machine = machine
        self.words = Words(machine, code, self.block)
        self.commands = Commands(machine, _source)
        self.errexit = re.search(r"(?:\bset|\A#!.*) +-[a-z]*e|\berrexit\b", code.text) is not None
        self.lastpipe = "lastpipe" in code.text
        self.pipefail = "pipefail" in code.text or "PIPESTATUS" in code.text

    def block(self, nodes: Sequence[Node]) -> Value:
        status = self.machine.block(nodes[:-1], self.step, Constant(0))
        if nodes[1:] and not self.errexit:
            self.override(status, nodes[-2], nodes[-1])
        return self.machine.block(nodes[-1:], self.job, status)

    def job(self, node: Node) -> Value:
        """A statement, which `&` may send to the background."""
        sign = node.next_sibling
        if sign is None or sign.type != "&" or "wait" in self.words.code.text:
            return self.statement(node)
        self.machine.discard(self.machine.subprocess(lambda: self.statement(node)), self.words.place(sign))
        return Constant(0)

    def step(self, node: Node) -> Value:
        """A statement that others follow."""
        status = self.job(node)
        if self.errexit and truth(status) is not False and node.type not in ("list", "variable_assignment"):
            self.machine.found.may_stop_early |= not re.match(r"(?:set|cat|cd)\b", self.words.place(node).text)
        if self.errexit and node.type == "variable_assignment" and self.machine.alive:
            self.note_search(node)
        return status

    def note_search(self, assignment: Node) -> None:
        """`name=$(… | grep …)` fails when nothing is found."""
        outer, place = assignment.parent, self.words.place(assignment)
        while outer and outer.type in ("if_statement", "else_clause", "elif_clause", "case_item", "case_statement"):
            outer = outer.parent
        bare = re.sub(r"'[^']*'|(?<!=)\"[^\"]*\"", "", place.text)
        is_fatal = re.search(r"[(|] *grep\b" + ("" if self.pipefail else r"[^|]*$"), bare) and bare.count("$(") == 1
        if is_fatal and outer and outer.type == "program" and not re.search(r"\|\||;", bare):
            self.machine.found.fatal_searches.append((self.machine.site(place), place.text.partition("=")[0]))

    def override(self, status: Value, first: Node, second: Node) -> None:
        """Notes a command that succeeds whatever the status before it."""
        if re.fullmatch(r"true|:|exit 0|echo\b[^$]*", self.words.place(second).text):
            between = self.words.place(second)._replace(start=self.words.place(first).end)
            self.machine.discard(
                status, between.part(len(between.text) - len(between.text.lstrip()), len(between.text))
            )

    def statement(self, node: Node, redirects: Sequence[Node] = (), piped: Sequence[Node] = ()) -> Value:
        """The grammar hangs a last command's `redirects`, and what it is `piped` to, on the whole list."""
        self.machine.spend()
        parts = operands(node)
        if node.type == "redirected_statement" and (body := node.child_by_field_name("body")):
            return self.redirected(body, [*parts[1:], *redirects], piped)
        if node.type == "list":
            status = self.statement(parts[0])
            if node.children[1].type == "||":
                self.override(status, parts[0], parts[-1])
            status = self.chain(status, node.children[1], lambda: self.statement(parts[-1], redirects, piped))
        elif node.type == "pipeline" and not piped and not redirects:
            status = self.statement(parts[0], (), parts[1:])
        elif node.type == "pipeline":
            status = self.pipe(lambda: self.statement(parts[0]), lambda: self.rest(parts[1:], redirects, piped))
        elif node.type == "negated_command":
            status = status_of(negated(succeeded(self.statement(parts[0], redirects, piped))))
        elif piped:
            status = self.pipe(lambda: self.statement(node, redirects), lambda: self.rest(piped, (), ()), piped[0])
        else:
            status = self.single(node, [*node.children_by_field_name("redirect"), *redirects])
        self.machine.variables["?"] = status
        return status

    def redirected(self, body: Node, redirects: Sequence[Node], piped: Sequence[Node]) -> Value:
        """A here-document holds the rest of its first line."""
        documents = [redirect for redirect in redirects if redirect.type == "heredoc_redirect"]
        if not documents:
            return self.statement(body, redirects, piped)
        document = documents[0]
        onward = [part for child in document.children if child.type == "pipeline" for part in operands(child)]
        status = self.statement(body, [*redirects, *document.children_by_field_name("redirect")], [*onward, *piped])
        operator, right = document.child_by_field_name("operator"), document.child_by_field_name("right")
        return self.chain(status, operator, lambda: self.statement(right)) if operator and right else status

    def chain(self, status: Value, operator: Node, right: Step) -> Value:
        goes_on = succeeded(status) if operator.type == "&&" else negated(succeeded(status))
        if isinstance(status, Choice) and isinstance(goes_on, Choice):
            kept = [
                option for option, test in zip(status.options, goes_on.options, strict=True) if not truth(test.value)
            ]
            status = status._replace(options=kept)
        elif operator.type == "||" and not isinstance(status, Constant):
            status = Constant(0)
        return self.machine.branch(goes_on, truth(goes_on), right, lambda: status)

    def rest(self, stages: Sequence[Node], redirects: Sequence[Node], piped: Sequence[Node]) -> Value:
        if len(stages) == 1:
            return self.statement(stages[0], redirects, piped)
        if not redirects:
            return self.statement(stages[0], (), [*stages[1:], *piped])
        return self.pipe(lambda: self.statement(stages[0]), lambda: self.rest(stages[1:], redirects, piped))

    def pipe(self, first: Step, second: Step, into: Node | None = None) -> Value:
        output, status = self.machine.capture(first)
        if into and not self.pipefail:
            self.machine.discard(status, self.words.place(into))
        with self.machine.within(self.machine.process._replace(stdin=output)):
            return second() if self.lastpipe else self.machine.subprocess(second)

    def single(self, node: Node, redirects: Sequence[Node]) -> Value:
        machine = self.machine
        if node.type != "command":
            outer = machine.process
            self.redirect(redirects)
            status = self.compound(node)
            machine.process = outer if redirects else machine.process
            return status
        # The grammar takes the words after a redirection for more of its targets.
        late = [word for redirect in redirects for word in redirect.children_by_field_name("destination")[1:]]
        nodes = [*node.children_by_field_name("name"), *node.children_by_field_name("argument"), *late]
        values = [self.words.value(word) for word in nodes]
        self.block([child for child in node.children if child.type == "variable_assignment"])
        outer = machine.process
        self.redirect(redirects)
        call = Call(values, [self.words.place(word) for word in nodes], self.words.place(node))
        status = self.commands.run(call)
        if redirects and (call.name != "exec" or len(values) > 1):
            machine.process = outer
        return status

    def redirect(self, redirects: Sequence[Node]) -> None:
        for node in redirects:
            process, place = self.machine.process, self.words.place(node)
            form = re.match(r"(\d*)(&>|>|<<<|<<|<)", place.text)
            targets = [child for child in operands(node) if child.type != "file_descriptor"]
            if node.type == "heredoc_redirect":
                self.machine.process = process._replace(stdin=self.document(node), stdin_taken=None)
            elif form and form[2].startswith("<") and targets:
                value = self.words.value(targets[0])
                given = value if form[2] == "<<<" else unknown(value)
                if form[2] != "<" or "0" not in (known(value), self.machine.reopen(known(value), place)):
                    self.machine.process = process._replace(stdin=given)
            elif targets and targets[0].type == "process_substitution":
                self.machine.found.partial = True  # as `tee` does, it may pass on what it is given
            elif form:
                target = (known(self.words.value(targets[0])) if targets else None) or ""
                descriptors = "12" if form[2] == "&>" else [form[1] or "1"]
                if target.isdecimal() and not place.text[form.end() :].lstrip().startswith("&"):
                    target = f"./{target}"
                self.send(descriptors, self.machine.reopen(target, place) or target, place)

    def send(self, descriptors: Sequence[str], target: str, redirection: Place) -> None:
        process = self.machine.process
        sinks = dict.fromkeys(descriptors, process.sinks.get(target, "discarded"))
        diverted = {key: place for key, place in process.diverted.items() if key not in descriptors}
        if target in process.diverted:
            diverted |= dict.fromkeys(descriptors, process.diverted[target])
        if "2" in descriptors:
            diverted["2"] = redirection
        elif target in _NOTED_FILES:
            diverted |= dict.fromkeys(descriptors, redirection)
        self.machine.process = process._replace(sinks={**process.sinks, **sinks}, diverted=diverted)

    def document(self, node: Node) -> Value:
        parts = {child.type: child for child in node.children}
        if "heredoc_body" not in parts:
            return unknown()
        body = self.words.place(parts["heredoc_body"])
        body = body._replace(start=body.line.start)
        if re.search(r"['\"\\]", self.words.place(parts["heredoc_start"]).text):
            text: Value = literal(body.text, body)
        else:
            text = self.words.interpolated(parts["heredoc_body"], body, r"[$`\\]")
        return (
            text.substitute(r"(?m)^\t+", lambda _: literal("")) if "<<-" in parts and isinstance(text, Text) else text
        )

    def compound(self, node: Node) -> Value:
        machine, parts = self.machine, operands(node)
        match node.type:
            case "compound_statement" | "do_group" | "else_clause" | "variable_assignments":
                return self.block(parts)
            case "subshell":
                return machine.subprocess(lambda: self.block(parts))
            case "test_command":
                return status_of(self.words.test(node))
            case "variable_assignment":
                return self.assign(node, local=False)
            case "declaration_command":
                return self.declaration(node)
            case "function_definition":
                body, redirects = node.children_by_field_name("body")[0], node.children_by_field_name("redirect")
                function = Function(lambda _arguments, _named: self.statement(body, redirects))
                machine.variables[f"#{self.words.place(parts[0]).text}"] = function
                return Constant(0)
        return self.control(node)

    def control(self, node: Node) -> Value:
        machine, parts = self.machine, operands(node)
        match node.type:
            case "if_statement":
                return self.conditional(node, [part for part in parts if part.type in ("elif_clause", "else_clause")])
            case "case_statement":
                return self.case(self.words.value(parts[0]), [part for part in parts if part.type == "case_item"])
            case "while_statement":
                return machine.loop(self.block(parts[:-1]), lambda: self.statement(parts[-1]))
            case "for_statement":
                over = unknown(*map(self.words.value, node.children_by_field_name("value")))
                machine.variables[self.words.place(parts[0]).text] = over
                return machine.loop(over, lambda: self.statement(parts[-1]))
            case "c_style_for_statement":
                return machine.loop(unknown(), lambda: self.statement(parts[-1]))
        self.commands.forget(self.words.place(node).text)  # arithmetic, or `unset`
        return unknown()

    def declaration(self, node: Node) -> Value:
        for part in operands(node):
            if part.type == "variable_assignment":
                self.assign(part, local=node.children[0].type in ("local", "declare"))
            elif part.type == "variable_name" and node.children[0].type == "local":
                self.machine.declare(self.words.place(part).text, unknown())
        return Constant(0)

    def assign(self, node: Node, *, local: bool) -> Value:
        machine, name = self.machine, self.words.place(node.children[0]).text.partition("[")[0]
        values = [self.words.value(value) for value in node.children_by_field_name("value")]
        if node.children[1].type == "+=" or node.children[0].type == "subscript":
            values = [unknown(machine.variables.get(name, unknown()), *values)]
        (machine.declare if local else machine.variables.__setitem__)(name, concat(values))
        ran = re.search(r"\$\(|`", self.words.place(node).text)
        return machine.variables.get("?", unknown()) if ran else Constant(0)

    def conditional(self, node: Node, others: Sequence[Node]) -> Value:
        if node.type == "else_clause":
            return self.statement(node)
        then = next(child.start_byte for child in node.children if child.type == "then")
        own = [part for part in operands(node) if part.type not in ("elif_clause", "else_clause")]
        test = succeeded(self.block([part for part in own if part.start_byte < then]))
        return self.machine.branch(
            test,
            truth(test),
            lambda: self.block([part for part in own if part.start_byte > then]),
            lambda: self.conditional(others[0], others[1:]) if others else Constant(0),
        )

    def case(self, subject: Value, items: Sequence[Node]) -> Value:
        if not items:
            return Constant(0)
        patterns = items[0].children_by_field_name("value")
        tests = [self.words.matches(subject, self.words.value(p), self.words.place(p)) for p in patterns]
        answers = {truth(test) for test in tests} | {self.words.place(p).text == "*" for p in patterns}
        return self.machine.branch(
            unknown(*tests),
            True if True in answers else None if None in answers else False,
            lambda: self.block([part for part in operands(items[0]) if part not in patterns]),
            lambda: self.case(subject, items[1:]),
        )

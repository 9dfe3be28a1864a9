"""The shell's control flow and pipes. Each statement gives its exit status."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cclint.scripts.machine import Machine
from cclint.scripts.paths import NOTHING, Step
from cclint.scripts.shell.commands import Commands
from cclint.scripts.shell.programs import Call
from cclint.scripts.shell.redirects import redirect
from cclint.scripts.shell.state import SUCCESS, Shell, status_of, succeeded
from cclint.scripts.shell.unrun import note_unrun
from cclint.scripts.shell.words import Words
from cclint.scripts.values import Choice, Constant, Function, Text, Value, concat, literal, negated, truth, unknown
from cclint.syntax.code import Code, Place
from cclint.syntax.grammar import operands
from cclint.syntax.pipelines import Pipeline, Stage, pipelines

if TYPE_CHECKING:
    from tree_sitter import Node

# `set -e` looks at the status of these. In any other compound command it has looked at the parts.
_CHECKED = (
    "command",
    "subshell",
    "test_command",
    "variable_assignment",
    "variable_assignments",
    "redirected_statement",
)


def read(machine: Machine, code: Code) -> Value:
    program, *options = machine.process.started_as or ["sh"]
    shell, whole = Shell(machine, is_bash=program == "bash"), Place(code, 0, len(code.text))
    if program not in ("sh", "bash", "dash"):
        machine.not_understood(whole, f"a script for {program}")
    shell.set_options(options, whole)
    return shell.finish(_Statements(shell, code).program(is_main=True), whole)


def start(machine: Machine, words: Sequence[Code]) -> Value:
    """A command that is started with no shell: only `${NAME}` is replaced in its words."""
    places, environment = [Place(word, 0, len(word.text)) for word in words], machine.process.environment
    values = [
        literal(place.text, place).substitute(r"\$\{(CLAUDE_\w+)\}", lambda name: environment.get(name[1], unknown()))
        for place in places
    ]
    return Commands(Shell(machine, is_bash=False), _include).start(Call(values, places, places[0]))


def _include(shell: Shell, code: Code) -> Value:
    return _Statements(shell, code).program(is_main=False)


class _Statements:
    def __init__(self, shell: Shell, code: Code) -> None:
        self.shell = shell
        self.machine = shell.machine
        self.words = Words(shell, code, self.block)
        self.commands = Commands(shell, _include)

    @cached_property
    def collects_statuses(self) -> bool:
        """Whether it may ask later how a background job or an early stage of a pipe ended."""
        return self.words.parsed.names("wait") or self.words.parsed.names("PIPESTATUS")

    def program(self, *, is_main: bool) -> Value:
        root, code = self.words.parsed.root, self.words.code
        if self.words.parsed.is_misread:
            return self.machine.give_up(code)
        if is_main and code.is_file:
            note_unrun(self.machine, self.words)
        return self.block(operands(root))

    def block(self, nodes: Sequence[Node]) -> Value:
        status = self.machine.block(nodes[:-1], self.job, SUCCESS)
        if nodes[1:] and self.shell.option("errexit") is False:
            self.override(status, nodes[-2], nodes[-1])
        return self.machine.block(nodes[-1:], self.job, status)

    def job(self, node: Node) -> Value:
        """A statement, which `&` may send to the background."""
        machine, sign = self.machine, node.next_sibling
        if sign is None or sign.type != "&":
            return self.statement(node)
        status = machine.subprocess(self.shell.subshell(lambda: self.statement(node), self.words.place(node)))
        if not self.collects_statuses:
            machine.discard(status, self.words.place(sign))
        machine.variables["?"] = SUCCESS
        return SUCCESS

    def override(self, status: Value, first: Node, second: Node) -> None:
        """Notes a command that succeeds whatever the status before it."""
        if re.fullmatch(r"true|:|exit 0|echo\b[^$]*", self.words.place(second).text):
            between = self.words.place(second)._replace(start=self.words.place(first).end)
            self.machine.discard(
                status, between.part(len(between.text) - len(between.text.lstrip()), len(between.text))
            )

    def statement(self, node: Node) -> Value:
        """Pipelines that are joined by `&&` and `||`."""
        status: Value = SUCCESS
        parts = pipelines(node, self.words.parsed.negated)
        for at, part in enumerate(parts):
            run: Step = partial(self.pipeline, part)
            if part is not parts[-1]:
                run = partial(self.shell.tested, run)
            if part.operator and part.operator.type == "||":
                before = parts[at - 1].stages[-1]
                self.override(status, [before.node, *before.redirects][-1], part.stages[0].node)
            status = self.chain(status, part.operator.type, run) if part.operator else run()
            self.machine.variables["?"] = status
            if not self.machine.alive:
                break
        return status

    def chain(self, status: Value, operator: str, right: Step) -> Value:
        goes_on = succeeded(status) if operator == "&&" else negated(succeeded(status))
        if isinstance(status, Choice) and isinstance(goes_on, Choice):
            kept = [
                option for option, test in zip(status.options, goes_on.options, strict=True) if not truth(test.value)
            ]
            status = status._replace(options=kept)
        elif operator == "||" and not isinstance(status, Constant):
            status = Constant(0)
        return self.machine.branch(goes_on, truth(goes_on), right, lambda: status)

    def pipeline(self, pipeline: Pipeline) -> Value:
        stages = pipeline.stages
        run = partial(self.pipe, stages) if stages[1:] else partial(self.stage, stages[0])
        if pipeline.negations:
            test = succeeded(self.shell.negated(run))
            return status_of(negated(test) if len(pipeline.negations) % 2 else test)
        status, node, place = run(), stages[0].node, self.words.place(stages[0].node)
        if node.type == "variable_assignment" and self.shell.option("errexit") and self.machine.alive:
            self.note_search(node)
        if stages[1:] or node.type in _CHECKED or place.code.text.startswith("((", place.start):
            return self.shell.check(status, place)
        return status

    def note_search(self, assignment: Node) -> None:
        """`name=$(… | grep …)` fails when nothing is found."""
        shell, place = self.shell, self.words.place(assignment)
        bare = re.sub(r"'[^']*'|(?<!=)\"[^\"]*\"", "", place.text)
        is_fatal = re.search(r"[(|] *grep\b" + ("" if shell.option("pipefail") else r"[^|]*$"), bare)
        is_caught = shell.context.is_tested or self.machine.variables["#trap ERR"] is not NOTHING
        if is_fatal and bare.count("$(") == 1 and not is_caught and not re.search(r"\|\||;", bare):
            self.machine.found.fatal_searches.append((self.machine.site(place), place.text.partition("=")[0]))

    def pipe(self, stages: Sequence[Stage]) -> Value:
        machine, pipefail = self.machine, self.shell.option("pipefail")
        run = self.shell.subshell(partial(self.stage, stages[0]), self.words.place(stages[0].node))
        if not stages[1:]:
            return machine.subprocess(run)
        output, status = machine.capture(run)
        if pipefail is False and not self.collects_statuses:
            machine.discard(status, self.words.place(stages[1].node))
        with machine.within(machine.process._replace(stdin=output)):
            last = self.pipe(stages[1:])
        if pipefail is False or truth(status) is False:
            return last
        if pipefail is None or (isinstance(status, Text) and isinstance(last, Text)):
            return unknown(status, last)
        return self.chain(last, "&&", lambda: status)

    def stage(self, stage: Stage) -> Value:
        self.machine.spend()
        machine, node = self.machine, stage.node
        own = [] if node.type == "function_definition" else node.children_by_field_name("redirect")
        if node.type == "command":
            return self.command(node, [*own, *stage.redirects])
        outer, place = machine.process, self.words.place(node)
        may_fail = self.redirect([*own, *stage.redirects])
        if may_fail and self.shell.option("errexit") is not False:
            self.shell.may_abort(place)
        status = self.compound(node)
        machine.process = outer if own or stage.redirects else machine.process
        return unknown(status) if may_fail and truth(status) is False else status

    def redirect(self, redirects: Sequence[Node]) -> bool:
        opened = [redirect(self.words, node) for node in redirects]
        return any(opened)

    def command(self, node: Node, redirects: Sequence[Node]) -> Value:
        machine, shell, place = self.machine, self.shell, self.words.place(node)
        # The grammar takes the words after a redirection for more of its targets.
        late = [word for one in redirects for word in one.children_by_field_name("destination")[1:]]
        late += (word for one in redirects for word in one.children_by_field_name("argument"))
        call = self.call([*node.children_by_field_name("name"), *node.children_by_field_name("argument"), *late], place)
        is_misread = any(self.words.parsed.spans_lines(one) for one in (node, *redirects) if "heredoc" not in one.type)
        if is_misread or any(child.type == "subshell" for child in node.children):  # as in `time (a; b)`
            return machine.not_understood(place, "a form of command")
        settings = [child for child in node.children if child.type == "variable_assignment"]
        names = [self.target(setting) for setting in settings]
        before = {key: machine.variables.get(key) for name in names for key in (name, f"set {name}")}
        for name, setting in zip(names, settings, strict=True):
            self.assign(setting)
            shell.mark(name)
        outer = machine.process
        may_fail = self.redirect(redirects)
        status = self.commands.run(call) if machine.alive else NOTHING
        machine.restore(before)
        if call.texts != ["exec"]:
            machine.process = outer if redirects else machine.process
        elif not self.is_always_run(node) and not all(map(self.opens_spare_file, redirects)):
            machine.not_understood(place, "an `exec` that redirects on some ways only")
        return unknown(status) if may_fail and truth(status) is False else status

    def call(self, nodes: Sequence[Node], place: Place) -> Call:
        values: list[Value] = []
        places: list[Place] = []
        spreads = False
        for node in nodes:
            fields, is_counted = self.words.fields(node)
            values += fields
            places += [self.words.place(node)] * len(fields)
            spreads |= not is_counted
        return Call(values, places, place, spreads)

    def is_always_run(self, command: Node) -> bool:
        """Whether it stands by itself at the top of the main script."""
        outer = command.parent and command.parent.parent
        return outer is not None and outer.type == "program" and not self.shell.context.can_return

    def opens_spare_file(self, redirection: Node) -> bool:
        """As `exec 9>lock` does."""
        return re.match(r"(?:[3-9]|\d\d+)[<>]+(?!&\d| ?/dev/)", self.words.place(redirection).text) is not None

    def compound(self, node: Node) -> Value:
        machine, parts, place = self.machine, operands(node), self.words.place(node)
        match node.type:
            case _ if node.children and node.children[0].type == "((":
                return self.words.arithmetic(node)
            case "compound_statement" | "do_group" | "else_clause":
                return self.block(parts)
            case "subshell":
                return machine.subprocess(self.shell.subshell(lambda: self.block(parts), place))
            case "test_command":
                return status_of(self.words.test(node))
            case "variable_assignment" | "variable_assignments":
                self.words.last_status = Constant(0)
                machine.block(parts if node.type == "variable_assignments" else [node], self.assign)
                return self.words.last_status
            case "redirected_statement":  # with no command, as in `> file`
                return Constant(0)
        return self.declaration(node)

    def declaration(self, node: Node) -> Value:
        parts, place = operands(node), self.words.place(node)
        match node.type:
            case "declaration_command":
                self.declare(node.children[0].type, parts, place)
            case "unset_command":
                self.commands.unset(self.call(parts, place))
            case "function_definition":
                body = Stage(node.children_by_field_name("body")[0], node.children_by_field_name("redirect"))
                function = Function(lambda _arguments, _named: self.stage(body))
                self.shell.assign(f"#{self.words.place(parts[0]).text}()", function, place)
            case _:
                return self.control(node)
        return Constant(0)

    def control(self, node: Node) -> Value:
        parts, place = operands(node), self.words.place(node)
        match node.children[0].type if node.children else "":
            case "if":
                return self.conditional(node, [part for part in parts if part.type in ("elif_clause", "else_clause")])
            case "case":
                items = [part for part in parts if part.type == "case_item"]
                if any(child.type in (";&", ";;&") for item in items for child in item.children):
                    self.machine.not_understood(place, "a `case` that falls through")
                return self.case(self.words.value(parts[0]), items)
            case "while" | "until" | "for":
                with self.shell.within(self.shell.context._replace(in_loop=True)):
                    return self.loop(node, parts)
        return self.machine.not_understood(place, "a kind of statement")

    def loop(self, node: Node, parts: Sequence[Node]) -> Value:
        machine, place, body = self.machine, self.words.place(node), partial(self.compound, parts[-1])

        def tested_round() -> Value:
            test = succeeded(self.shell.tested(lambda: self.block(parts[:-1])))
            test = negated(test) if node.children[0].type == "until" else test
            return machine.branch(test, truth(test), body, lambda: machine.jump("break", SUCCESS))

        def counted_round() -> Value:
            test = unknown(*map(self.words.arithmetic, parts[:-1]))
            return machine.branch(test, None, body, lambda: machine.jump("break", SUCCESS))

        def listed_round() -> Value:
            self.shell.assign(self.words.place(parts[0]).text, over, place)
            return body()

        if node.type == "for_statement":
            over = unknown(*map(self.words.value, node.children_by_field_name("value")))
            return machine.loop(over, listed_round)
        return machine.loop(
            NOTHING, tested_round if node.type == "while_statement" else counted_round, at_least_once=True
        )

    def declare(self, keyword: str, parts: Sequence[Node], place: Place) -> None:
        shell, texts = self.shell, [self.words.place(part).text for part in parts]
        flags = "".join(text[1:] for text in texts if text.startswith("-"))
        if set(flags) - set("aAgirx-") or (keyword == "local" and not shell.context.functions):
            self.machine.not_understood(place, "a form of declaration")
            return
        # All the words are expanded before any is assigned.
        values = [self.assigned(part) if part.type == "variable_assignment" else None for part in parts]
        for part, text, value in zip(parts, texts, values, strict=True):
            if text.startswith("-"):
                continue
            name = text if value is None else self.target(part)
            if not name.isidentifier():
                self.machine.not_understood(place, "a variable whose name is not known")
            elif keyword in ("local", "declare", "typeset") and "g" not in flags and shell.context.functions:
                shell.declare(name)
            if value is not None:
                shell.assign(name, unknown(value) if "i" in flags else value, place)
            if keyword in ("export", "readonly") or {"x", "r"} & set(flags):
                shell.mark(name, read_only=keyword == "readonly" or "r" in flags)

    def target(self, assignment: Node) -> str:
        return self.words.place(assignment.children[0]).text.partition("[")[0]

    def assigned(self, node: Node) -> Value:
        values = [self.words.value(value) for value in node.children_by_field_name("value")]
        if node.children[1].type == "+=" or node.children[0].type == "subscript":
            return unknown(self.machine.variables.get(self.target(node), unknown()), *values)
        return concat(values)

    def assign(self, node: Node) -> Value:
        self.shell.assign(self.target(node), self.assigned(node), self.words.place(node))
        return SUCCESS

    def conditional(self, node: Node, others: Sequence[Node]) -> Value:
        if node.type == "else_clause":
            return self.compound(node)
        then = next(child.start_byte for child in node.children if child.type == "then")
        own = [part for part in operands(node) if part.type not in ("elif_clause", "else_clause")]
        test = succeeded(self.shell.tested(lambda: self.block([part for part in own if part.start_byte < then])))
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
        tests = [self.words.matches(subject, self.words.value(pattern), pattern) for pattern in patterns]
        answers = {truth(test) for test in tests} | {self.words.place(p).text == "*" for p in patterns}
        return self.machine.branch(
            unknown(*tests),
            True if True in answers else None if None in answers else False,
            lambda: self.block([part for part in operands(items[0]) if part not in patterns]),
            lambda: self.case(subject, items[1:]),
        )

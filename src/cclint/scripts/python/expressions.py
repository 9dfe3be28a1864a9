"""Python's expressions, as values."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Sequence

from cclint.scripts.machine import Machine
from cclint.scripts.model import Stream, UndefinedName
from cclint.scripts.objects import Objects
from cclint.scripts.python.library import FIRST_STDOUT, call_library
from cclint.scripts.values import (
    Constant,
    Function,
    Input,
    Items,
    Member,
    Name,
    Record,
    Text,
    Value,
    concat,
    deciding,
    known,
    listed,
    literal,
    negated,
    origins,
    possible,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.python import Python


class Expressions:
    def __init__(self, machine: Machine, parsed: Python) -> None:
        self.machine = machine
        self.objects = Objects(machine)
        self.parsed = parsed
        self.place = parsed.place
        self.shared: set[str] = set()  # declared global
        self.methods: dict[str, Function | None] = {}

    def value(self, node: ast.expr) -> Value:
        self.machine.spend()
        match node:
            case ast.Constant() | ast.JoinedStr() | ast.Dict() | ast.List() | ast.Tuple() | ast.Set():
                return self.spelt_out(node)
            case ast.Name():
                return self.name(node)
            case ast.Attribute():
                owner = self.value(node.value)
                return self.objects.named(f"{owner.dotted}.{node.attr}") if isinstance(owner, Name) else unknown(owner)
            case ast.Subscript():
                owner, key = self.value(node.value), self.value(node.slice)
                return self.objects.get(owner, key, self.place(node.slice), self.place(node))
            case ast.Call():
                return self.call(node)
            case ast.FormattedValue(conversion=-1) | ast.Await():
                return self.value(node.value)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return self.machine.call(lambda: self.comprehension(node.generators, node.elt))
            case ast.Lambda() | ast.DictComp():
                self.machine.found.may_read_any_field = True
                return unknown()
        return self.computed(node)

    def spelt_out(self, node: ast.expr) -> Value:
        """A string, a number or a collection."""
        match node:
            case ast.Constant(value=str(text)):
                return self.objects.string(text, self.place(node), self.place(node).text[-1:] or '"')
            case ast.Constant(value=int() | None as constant) if (constant or 0) < 2**64:
                return Constant(constant, self.place(node))
            case ast.JoinedStr():
                return concat([self.value(part) for part in node.values])
            case ast.Dict():
                return self.record(node)
            case ast.List() | ast.Tuple() | ast.Set():
                return listed([self.value(item) for item in node.elts])
        return unknown()

    def computed(self, node: ast.expr) -> Value:
        """The result of an operator. Any other expression is unknown."""
        machine = self.machine
        match node:
            case ast.NamedExpr():
                self.assign(node.target, value := self.value(node.value))
                return value
            case ast.IfExp():
                test = self.value(node.test)
                return machine.branch(test, truth(test), lambda: self.value(node.body), lambda: self.value(node.orelse))
            case ast.BoolOp():
                return self.logical(node.values, isinstance(node.op, ast.And))
            case ast.UnaryOp(op=ast.Not()):
                return negated(self.value(node.operand))
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
                return Constant(-number, self.place(node))
            case ast.BinOp():
                return self.operation(self.value(node.left), node.op, self.value(node.right))
            case ast.Compare(ops=[ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() as operator], comparators=[other]):
                left, right, place = self.value(node.left), self.value(other), self.place(other)
                is_equality = isinstance(operator, ast.Eq | ast.NotEq)
                test = machine.equals(left, right, place) if is_equality else self.objects.contains(right, left, place)
                return test if isinstance(operator, ast.Eq | ast.In) else negated(test)
        return unknown(*(self.value(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)))

    def name(self, node: ast.Name) -> Value:
        machine, name = self.machine, node.id
        if name not in machine.variables and not hasattr(builtins, name) and not self.parsed.may_bind(name):
            machine.found.undefined.append(UndefinedName(machine.site(self.place(node)), machine.flow.conditions))
        value = machine.look_up(name, Name(name))
        return value._replace(place=self.place(node)) if isinstance(value, Constant) and name.isupper() else value

    def assign(self, target: ast.expr, value: Value) -> None:
        machine = self.machine
        match target:
            case ast.Name() if target.id in self.shared:
                machine.variables[target.id] = value
            case ast.Name():
                machine.declare(target.id, value)
            case ast.Subscript():
                member = Member(value, self.place(target.slice), None)
                self.objects.set(self.value(target.value), known(self.value(target.slice)), member)
            case ast.Attribute() if self.value(target) == Name("sys.stdout"):
                is_hidden = any(sign in self.place(target).line.text for sign in ("StringIO", "devnull"))
                self.redirect(value, "discarded" if is_hidden else None)
            case ast.Attribute() if self.value(target) == Name("sys.stdin") and "." in origins(value):
                machine.process = machine.process._replace(stdin=Input())  # what was read is put back
            case ast.Attribute() if target.attr == "excepthook":
                machine.found.exit_intercepted = True
            case ast.Tuple() | ast.List():
                fits = isinstance(value, Items) and len(value.values) == len(target.elts)
                vague = unknown(*deciding(value))
                for index, item in enumerate(target.elts):
                    self.assign(item, value.values[index] if fits and isinstance(value, Items) else vague)

    def redirect(self, stream: Value, otherwise: Stream | None = None) -> None:
        """Standard output goes to `stream` from here on."""
        machine = self.machine
        sinks = {FIRST_STDOUT: machine.process.sinks["1"], **machine.process.sinks}
        targets = {"sys.stderr": sinks["2"], FIRST_STDOUT: sinks[FIRST_STDOUT]}
        sink = targets.get(stream.dotted, otherwise) if isinstance(stream, Name) else otherwise
        if sink is not None:
            machine.process = machine.process._replace(sinks={**sinks, "1": sink})
            kept = [name for name, value in machine.variables.items() if value == Name("sys.stdout")]
            machine.variables |= dict.fromkeys(kept, Name(FIRST_STDOUT))

    def operation(self, left: Value, operator: ast.operator, right: Value) -> Value:
        kinds = (type(left), type(right))
        if isinstance(operator, ast.Add) and Text in kinds and Constant not in kinds:
            return concat([left, right])
        if isinstance(operator, ast.Mod) and isinstance(left, Text):
            return left.substitute(r"%[^a-zA-Z]*[a-zA-Z]", lambda _: unknown(right))
        return unknown(left, right)

    def logical(self, operands: Sequence[ast.expr], conjunction: bool) -> Value:
        first = self.value(operands[0])
        if len(operands) == 1:
            return first
        return self.objects.logical(first, lambda: self.logical(operands[1:], conjunction), conjunction=conjunction)

    def record(self, node: ast.Dict) -> Value:
        members, is_open = {}, False
        for key, value in zip(node.keys, node.values, strict=True):
            name, member = known(self.value(key)) if key else None, self.value(value)
            if key and name is not None:
                members[name] = Member(member, self.place(key), self.place(value))
            else:
                is_open = True
        return self.objects.new(Record(members, self.place(node), is_open))

    def comprehension(self, generators: Sequence[ast.comprehension], element: ast.expr) -> Value:
        tests: list[Value] = []
        for generator in generators:
            self.assign(generator.target, unknown(self.value(generator.iter)))
            tests += map(self.value, generator.ifs)
        return unknown(self.machine.loop(unknown(*tests), lambda: self.value(element)), *tests)

    def call(self, node: ast.Call) -> Value:
        function, place = node.func, self.place(node)
        owner = self.value(function.value) if isinstance(function, ast.Attribute) else None
        arguments = [self.value(argument) for argument in node.args]
        named = {keyword.arg or "**": self.value(keyword.value) for keyword in node.keywords}
        if owner is None or not isinstance(function, ast.Attribute):
            callee = self.value(function)
        elif function.attr == "get" and arguments and (not isinstance(owner, Name) or owner.dotted == "os.environ"):
            has_default = any(known(default) not in (None, "", "{}") for default in arguments[1:])
            value = self.objects.get(owner, arguments[0], self.place(node.args[0]), place, has_default)
            return (
                value
                if isinstance(value, Input) or known(value) or not arguments[1:]
                else unknown(value, *arguments[1:])
            )
        elif isinstance(owner, Name):
            callee = Name(f"{owner.dotted}.{function.attr}")
        elif function.attr in self.methods:
            callee = self.methods[function.attr] or unknown()
        else:
            return self.method(function, owner, arguments, named)
        if isinstance(callee, Name) and callee.dotted == "contextlib.redirect_stdout" and arguments:
            self.redirect(arguments[0], otherwise="discarded")
        if isinstance(callee, Name):
            return call_library(self.objects, callee.dotted, arguments, named, place)
        defined = next((one for one in possible(callee) if isinstance(one, Function)), None)
        if defined:
            return defined.call(arguments, named)
        self.machine.found.partial = True
        return self.machine.foreign(place, *arguments)

    def method(
        self, function: ast.Attribute, owner: Value, arguments: Sequence[Value], named: dict[str, Value]
    ) -> Value:
        if function.attr in ("append", "extend", "add") and isinstance(function.value, ast.Name):
            self.machine.variables[function.value.id] = self.objects.grown(owner, arguments)
        elif function.attr == "format" and isinstance(owner, Text):
            filled = unknown(*arguments, *named.values())
            return owner.substitute(
                r"\{\{|\}\}|\{[^{}]*\}", lambda m: literal(m[0][0]) if m[0] in ("{{", "}}") else filled
            )
        elif function.attr in ("error", "warning", "critical", "exception", "info", "print"):  # a logger
            self.machine.write("2", unknown(), self.place(function), foreign=True)
        return self.objects.method(owner, function.attr, [*arguments, *named.values()])

"""Python's expressions, as values."""

from __future__ import annotations

import ast
import builtins
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Sequence

from cclint.scripts.model import UndefinedName
from cclint.scripts.objects import on_path
from cclint.scripts.paths import NOTHING
from cclint.scripts.python.library import call_library, call_method, replace_stream
from cclint.scripts.python.program import Program
from cclint.scripts.runtime import SPREAD, Named, Scope, unpacked
from cclint.scripts.values import (
    Constant,
    Function,
    Input,
    Items,
    Member,
    Name,
    Record,
    Reference,
    Text,
    Value,
    each,
    is_unknown,
    known,
    negated,
    possible,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place
from cclint.syntax.python import Python


class Expressions(ABC):
    def __init__(self, program: Program, parsed: Python, scope: Scope) -> None:
        self.program = program
        self.machine = program.machine
        self.parsed = parsed
        self.place = parsed.place
        self.scope = scope

    @abstractmethod
    def function(self, node: ast.Lambda) -> Function: ...

    def value(self, node: ast.expr) -> Value:
        self.machine.spend()
        match node:
            case ast.Constant() | ast.JoinedStr() | ast.Dict() | ast.List() | ast.Tuple() | ast.Set():
                return self.spelt_out(node)
            case ast.Name():
                return self.name(node)
            case ast.Attribute():
                return self.program.attribute(self.value(node.value), node.attr, self.place(node))
            case ast.Subscript():
                return self.subscript(node)
            case ast.Call():
                return self.call(node)
            case ast.FormattedValue(conversion=-1, format_spec=None) | ast.Await():
                return self.value(node.value)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                outer, self.scope = self.scope, Scope(self.machine, self.scope)
                made = self.comprehension(node, node.generators)
                self.scope.close()
                self.scope = outer
                return made
            case ast.Lambda():
                return self.function(node)
        return self.computed(node)

    def spelt_out(self, node: ast.expr) -> Value:
        """A string, a number or a collection."""
        program = self.program
        match node:
            case ast.Constant(value=str(text)):
                return program.string(text, self.place(node), self.place(node).text[-1:] or '"')
            case ast.Constant(value=int() | None as constant) if (constant or 0) < 2**64:
                return Constant(constant, self.place(node))
            case ast.JoinedStr():
                return program.joined([self.value(part) for part in node.values])
            case ast.Dict():
                return self.record(node)
            case ast.List() | ast.Tuple() | ast.Set():
                items, rest = self.spread(node.elts)
                return program.vague(*items, rest) if rest else program.new(Items(items))
        return unknown()

    def computed(self, node: ast.expr) -> Value:
        """The result of an operator."""
        program = self.program
        match node:
            case ast.NamedExpr():
                value = self.value(node.value)
                next(one for one in self.scope.chain if not one.own("#comprehension")).declare(node.target.id, value)
                return value
            case ast.IfExp():
                return program.branch(
                    self.value(node.test), lambda: self.value(node.body), lambda: self.value(node.orelse)
                )
            case ast.BoolOp():
                return self.logical(node.values, isinstance(node.op, ast.And))
            case ast.UnaryOp(op=ast.Not()):
                return negated(program.tested(self.value(node.operand)))
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
                return Constant(-number, self.place(node))
            case ast.BinOp():
                return self.operation(self.value(node.left), node.op, self.value(node.right))
            case ast.Compare():
                return self.compare(self.value(node.left), node.ops, node.comparators)
            case ast.UnaryOp() | ast.Slice() | ast.FormattedValue():
                parts = [self.value(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
                program.may_raise()
                return unknown(*map(program.resolved, parts))
        return self.machine.not_understood(self.place(node), "this kind of expression")

    def compare(self, left: Value, operators: Sequence[ast.cmpop], others: Sequence[ast.expr]) -> Value:
        program, operator, right, place = self.program, operators[0], self.value(others[0]), self.place(others[0])
        test: Value
        if isinstance(operator, ast.Eq | ast.NotEq):
            test = program.equals(left, right, place)
        elif isinstance(operator, ast.Is | ast.IsNot) and isinstance(right, Constant) and right.value is None:
            test = each(left, _is_none)
        else:
            is_search = isinstance(operator, ast.In | ast.NotIn)
            test = program.contains(right, left, place) if is_search else unknown(*map(program.resolved, (left, right)))
            program.may_raise()
        test = negated(test) if isinstance(operator, ast.NotEq | ast.NotIn | ast.IsNot) else test
        if not others[1:]:
            return test
        return program.logical(test, lambda: self.compare(right, operators[1:], others[1:]), conjunction=True)

    def name(self, node: ast.Name) -> Value:
        machine, name = self.machine, node.id
        if value := self.scope.find(name):
            return value._replace(place=self.place(node)) if isinstance(value, Constant) and name.isupper() else value
        if hasattr(builtins, name):
            return Name(name)
        self.program.may_raise()
        if self.parsed.may_bind(name):
            return unknown()
        if machine.alive:
            machine.found.undefined.append(UndefinedName(machine.site(self.place(node)), machine.flow.conditions))
        return Name(name)  # what follows is read as if it had been imported

    def subscript(self, node: ast.Subscript) -> Value:
        owner, key = self.value(node.value), self.value(node.slice)
        self.program.may_raise()
        if isinstance(node.value, ast.Attribute) and node.value.attr == "parents" and isinstance(key, Constant):
            steps = ["../" * min(int(key.value or 0), 99)] if int(key.value or 0) >= 0 else []
            return on_path(lambda path: posixpath.join(path, *steps), owner) if steps else unknown(owner)
        return self.program.get(owner, key, self.place(node.slice), self.place(node))

    def assign(self, target: ast.expr, value: Value) -> None:
        program, place = self.program, self.place(target)
        match target:
            case ast.Name():
                self.scope.declare(target.id, value)
            case ast.Subscript():
                owner, key = self.value(target.value), self.value(target.slice)
                program.may_raise()
                program.set(owner, known(key), Member(value, self.place(target.slice), None), place)
            case ast.Attribute():
                self.set_attribute(self.value(target.value), target.attr, value, place)
            case ast.Tuple() | ast.List():
                program.may_raise()
                has_rest = any(isinstance(item, ast.Starred) for item in target.elts)
                for index, item in enumerate(target.elts):
                    self.assign(item, unpacked(program, value, index, 0 if has_rest else len(target.elts)))
            case ast.Starred():
                self.assign(target.value, value)

    def set_attribute(self, owner: Value, name: str, value: Value, place: Place) -> None:
        program = self.program
        if owner == Name("sys") and name in ("stdin", "stdout", "stderr"):
            replace_stream(program, name, value, place)
        elif isinstance(owner, Reference) and owner.key in program.scopes:
            program.scopes[owner.key].declare(name, value)
        elif owner != Name("sys") or name != "dont_write_bytecode":
            self.machine.found.exit_intercepted |= name == "excepthook"
            program.set(owner, name, Member(value, place, None), place)

    def operation(self, left: Value, operator: ast.operator, right: Value) -> Value:
        self.program.may_raise()
        if isinstance(operator, ast.Add):
            return self.program.added(left, right)
        if isinstance(operator, ast.Div):
            return on_path(posixpath.join, *map(self.program.resolved, (left, right)))
        if isinstance(operator, ast.Mod) and isinstance(left, Text):
            return left.substitute(r"%[^a-zA-Z]*[a-zA-Z]", lambda _: unknown(self.program.resolved(right)))
        return self.program.vague(left, right)

    def logical(self, operands: Sequence[ast.expr], conjunction: bool) -> Value:
        first = self.value(operands[0])
        if len(operands) == 1:
            return first
        return self.program.logical(first, lambda: self.logical(operands[1:], conjunction), conjunction=conjunction)

    def record(self, node: ast.Dict) -> Value:
        record = Record({}, self.place(node))
        for key, value in zip(node.keys, node.values, strict=True):
            name, member = known(self.value(key)) if key else None, self.value(value)
            if key and name is not None:
                record = record._replace(
                    members={**record.members, name: Member(member, self.place(key), self.place(value))}
                )
            else:
                record = self.program.merged(record, self.program.vague(member) if key else member)
        return self.program.new(record)

    def comprehension(self, node: ast.expr, generators: Sequence[ast.comprehension]) -> Value:
        program = self.program
        if not generators:
            return program.vague(*(self.value(one) for one in ast.iter_child_nodes(node) if isinstance(one, ast.expr)))
        self.scope.declare("#comprehension", NOTHING)
        item, tests = program.element(self.value(generators[0].iter)), []

        def one_round() -> Value:
            self.assign(generators[0].target, item)
            if not generators[0].ifs:
                return self.comprehension(node, generators[1:])
            tests.append(test := self.logical(generators[0].ifs, conjunction=True))
            return program.branch(test, lambda: self.comprehension(node, generators[1:]))

        program.may_raise()
        return unknown(self.machine.loop(item, one_round), *tests)

    def spread(self, nodes: Sequence[ast.expr]) -> tuple[list[Value], Value | None]:
        """The values up to a `*` of unknown length, and one that stands for all the rest."""
        values: list[Value] = []
        rest: list[Value] = []
        for node in nodes:
            value = self.value(node.value if isinstance(node, ast.Starred) else node)
            if not isinstance(node, ast.Starred):
                (rest or values).append(value)
            elif isinstance(items := self.program.content(value), Items) and len(items.values) < 100:
                (rest or values).extend(items.values)
            else:
                rest.append(value)
        return values, self.program.vague(*rest) if rest else None

    def arguments(self, node: ast.Call) -> tuple[list[Value], Named]:
        arguments, rest = self.spread(node.args)
        named = {SPREAD: rest} if rest else {}
        if rest:
            arguments.append(rest)
        for keyword in node.keywords:
            value = self.value(keyword.value)
            if keyword.arg:
                named[keyword.arg] = value
            elif isinstance(record := self.program.content(value), Record) and not record.open:
                named |= {name: member.value for name, member in record.members.items()}
            else:
                named[SPREAD] = self.program.vague(value)
        return arguments, named

    def call(self, node: ast.Call) -> Value:
        program, function, place = self.program, node.func, self.place(node)
        match function:
            case ast.Attribute(value=ast.Call(func=ast.Name(id="super"))):
                callee = program.inherited(self.scope, function.attr)
            case ast.Attribute():
                return self.method(self.value(function.value), function.attr, node)
            case _:
                callee = self.value(function)
        return self.apply(callee, *self.arguments(node), place)

    def apply(self, callee: Value, arguments: Sequence[Value], named: Named, place: Place) -> Value:
        def call(one: Value) -> Value:
            if isinstance(one, Name):
                return call_library(self.program, one.dotted, arguments, named, place)
            if isinstance(one, Function):
                return one.call(arguments, named)
            return self.program.instance(one, arguments, named, place)

        return self.program.apply(callee, call, [*arguments, *named.values()], place)

    def method(self, owner: Value, name: str, node: ast.Call) -> Value:
        program, place = self.program, self.place(node)
        arguments, named = self.arguments(node)

        def has_own(one: Value) -> bool:
            if isinstance(one, Reference) and one.key in program.parents:
                return one.key in program.scopes or program.member(one, name) is not None
            return isinstance(one, Name) and (one.dotted, name) != ("os.environ", "get")

        def call(one: Value) -> Value:
            if has_own(one):
                return self.apply(program.attribute(one, name, place), arguments, named, place)
            if name == "get" and arguments and name not in program.lost_methods:
                return program.get_or_default(one, arguments, self.place(node.args[0]), place)
            return (
                program.fail()
                if isinstance(one, Constant)
                else call_method(program, one, name, arguments, named, place)
            )

        return program.split(owner, call) if any(map(has_own, possible(owner))) else call(owner)


def _is_none(value: Value) -> Value:
    if isinstance(value, Input | Name) or is_unknown(value):
        return unknown(value)
    return Constant(isinstance(value, Constant) and value.value is None)

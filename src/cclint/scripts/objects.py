"""The data that Python and JavaScript have in common: strings, lists, objects, and names from libraries.

A list or an object is held by reference, so a change shows through each name for it. One that goes where it cannot be
followed, such as into a library, is *lost*: any unknown value may then be that object.
"""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from cclint.claude.facts.hook_io import is_of_other_event
from cclint.scripts.machine import Machine
from cclint.scripts.model import Limit
from cclint.scripts.paths import NOTHING, LimitError, Step
from cclint.scripts.values import (
    Choice,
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
    as_text,
    concat,
    deciding,
    each,
    is_unknown,
    known,
    literal,
    origins,
    possible,
    searched,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

_ENVIRONMENTS = ("os.environ", "process.env", "Bun.env")
_FIRST_ARGUMENT = {"sys.argv": 1, "process.argv": 2, "Bun.argv": 2, "Deno.args": 0}
# The methods by which something from a library prints or exits.
_OUTLETS = {
    "stdout": ("write", "writelines", "end"),
    "stderr": ("write", "writelines", "end"),
    "console": ("log", "info", "warn", "error"),
    "process": ("exit", "stdout", "stderr"),
    "sys": ("exit", "stdout", "stderr"),
}
_MAX_FORMS = 64  # of one object: each member that is set under a condition doubles them
_numbers = count()


def fresh_key() -> str:
    """A name among the machine's variables that nothing else has."""
    return f"#{next(_numbers)}"


def on_path(change: Callable[..., str], *parts: Value) -> Value:
    """A path that is made from an absolute one, if all the parts are known."""
    texts = [known(part) for part in parts]
    if None in texts or not ((texts and texts[0]) or "").startswith("/"):
        return unknown(*parts)
    return literal(posixpath.normpath(change(*texts)))


class Objects:
    def __init__(self, machine: Machine, *, is_python: bool) -> None:
        self.machine = machine
        self.is_python = is_python
        self.parents: dict[str, Sequence[Value]] = {}  # by key: the class of an instance, or the bases of a class
        self.lost_methods: set[str] = set()  # an unknown value may have the script's own code under these names
        self._lost: set[str] = set()
        self._seen: dict[int, Value] = {}  # all that has been lost, so that a large table is gone through once
        self._unknowable: set[str] = set()  # the records that were changed in a way that was not followed
        machine.lose = self.lose

    def string(self, text: str, written: Place, quote: str) -> Text:
        """Part of a string literal. It has a place only if it is written there without escapes."""
        return literal(text, written.find(text), lambda new: new.replace("\\", "\\\\").replace(quote, "\\" + quote))

    def joined(self, parts: Sequence[Value]) -> Value:
        """As one string. A choice stays one if only white space is put around it."""
        solid = [part for part in parts if known(part) is None or as_text(part).text.strip()]
        if len(solid) == 1 and isinstance(choice := solid[0], Choice):
            return each(choice, lambda one: self.joined([one if part is choice else part for part in parts]))
        return concat([part if isinstance(part, Text | Input) else as_text(self.resolved(part)) for part in parts])

    def added(self, left: Value, right: Value) -> Value:
        """`+`, which makes a string only if it is given one."""
        if any(isinstance(one, Text) and not is_unknown(one) for one in (left, right)):
            return self.joined([left, right])
        return self.vague(left, right)

    def new(self, content: Record | Items, parents: Sequence[Value] | None = None) -> Reference:
        reference = Reference(fresh_key())
        self.machine.store(reference.key, content)
        if parents is not None:
            self.parents[reference.key] = parents
        return reference

    def merged(self, record: Record, other: Value) -> Record:
        """With the members of another spread into it. Unknown ones may take the place of any."""
        if isinstance(more := self.content(other), Record) and not more.open:
            return record._replace(members={**record.members, **more.members})
        self.lose(more)
        members = {name: member._replace(value=self.vague(member.value)) for name, member in record.members.items()}
        return Record(members, record.place, open=True)

    def content(self, value: Value) -> Value:
        """What a reference holds now."""
        if isinstance(value, Reference):
            return self.machine.look_up(value.key, unknown())
        return each(value, self.content) if isinstance(value, Choice) else value

    def resolved(self, value: Value, depth: int = 3) -> Value:
        """With each reference in it replaced by what it holds now."""

        def resolve(one: Value) -> Value:
            self.machine.spend()
            if isinstance(one, Reference):
                is_known = depth > 0 and one.key not in self._unknowable and one.key not in self.parents
                return self.resolved(self.content(one), depth) if is_known else unknown()
            if isinstance(one, Record):
                return one._replace(members={k: m._replace(value=inner(m.value)) for k, m in one.members.items()})
            return Items(list(map(inner, one.values))) if isinstance(one, Items) else one

        def inner(member: Value) -> Value:
            if isinstance(member, Text | Input):
                return member
            return each(self.resolved(member, depth - 1), lambda one: unknown() if one is NOTHING else one)

        return each(value, resolve) if depth >= 0 else unknown()

    def inside(self, value: Value) -> Iterator[Value]:
        """The items or members of a list or an object."""
        for one in possible(self.content(value)):
            if isinstance(one, Record):
                yield from (member.value for member in one.members.values())
            elif isinstance(one, Items):
                yield from one.values

    def lose(self, value: Value) -> None:
        if isinstance(value, Text | Constant | Input):
            return
        for one in possible(value):
            if isinstance(one, Text) or id(one) in self._seen:
                continue
            self._seen[id(one)] = one
            if isinstance(one, Name):
                self.lost_methods.update(_OUTLETS.get(one.dotted.removesuffix(".buffer").rpartition(".")[2], ()))
            if isinstance(one, Record):
                self.lost_methods.update(name for name, member in one.members.items() if self.has_code(member.value, 0))
            if isinstance(one, Reference) and one.key not in self._lost:
                self._lost.add(one.key)
                for part in (self.content(one), *self.parents.get(one.key, ())):
                    self.lose(part)
            elif isinstance(one, Record | Items):
                self.machine.spend()
                for part in self.inside(one):
                    self.lose(part)

    def vague(self, *values: Value) -> Text:
        """An unknown value, which may be one of these or hold them."""
        result = unknown(*map(self.content, values))
        for value in values:
            self.lose(value)
        return result

    def has_code(self, value: Value, depth: int = 2) -> bool:
        """Whether it is or holds a function, a class or an instance."""
        return any(
            isinstance(one, Function)
            or (isinstance(one, Reference) and one.key in self.parents)
            or (depth > 0 and any(self.has_code(part, depth - 1) for part in self.inside(one)))
            for one in possible(value)
        )

    def one_of(self, values: Sequence[Value], chooser: Value = NOTHING) -> Value:
        return self.machine.either([partial(lambda one: one, value) for value in values], origins(chooser))

    def split(self, value: Value, step: Callable[[Value], Value]) -> Value:
        """Takes a way of its own for each thing that the value may be."""
        if not isinstance(value, Choice):
            return step(value)
        options = list({origins(one) if is_unknown(one) else id(one): one for one in possible(value)}.values())
        if len(options) == 1:
            return step(options[0])
        return self.machine.either([partial(step, one) for one in options], deciding(value))

    def element(self, collection: Value) -> Value:
        """Any one item. Functions are kept apart, so that a call of it can be followed."""
        content = self.content(collection)
        if isinstance(content, Items) and self.has_code(content):
            return self.one_of(content.values)
        return self.vague(content)

    def dumped(self, value: Value) -> Value:
        """As JSON text."""
        value = self.resolved(value)
        return value if isinstance(value, Input) else unknown(value)._replace(json=value)

    def shown(self, value: Value) -> Value:
        """As `print` shows it. An object comes out in the language's own notation, which is not JSON."""
        value = self.resolved(value)
        if isinstance(value, Record) and value.members:
            return literal("{" + ", ".join(f"{key!r}: …" for key in value.members) + "}", value.place)
        return value

    def parsed(self, text: Value, *, is_reshaped: bool = False) -> Value:
        """`is_reshaped`: the parser is given a function, which may rename any field."""
        if is_reshaped:
            self.machine.found.may_read_any_field = True
            return unknown(text)
        if Input() in possible(text):
            return Input(parsed=True)
        return text._replace(parsed=True) if isinstance(text, Input) else unknown(text)

    def named(self, dotted: str) -> Name:
        self.machine.found.may_read_stdin |= dotted.endswith(".stdin")
        return Name(dotted)

    def is_stdin(self, file: Value, place: Place) -> bool:
        return file == Name("process.stdin.fd") or "0" in (known(file), self.machine.reopen(known(file), place))

    def get(
        self,
        owner: Value,
        key: Value,
        key_place: Place,
        place: Place,
        has_default: bool = False,
        missing: Value | None = None,
    ) -> Value:
        """`owner[key]`. `missing` is the answer for an object that surely has no such member."""
        machine, name = self.machine, known(key)

        def look_up(one: Value) -> Value:
            if name is None and isinstance(one, Record) and not one.open and self.has_code(one):
                return self.one_of([*self.inside(one), *([missing] if missing else [])], key)
            if name is None:
                machine.found.may_read_any_field |= isinstance(one, Input)
                return self.vague(one, key)
            if isinstance(one, Input) and one.parsed and name.isidentifier() and name != "length":
                return machine.field(one, name, key_place.find(name) or key_place)
            if isinstance(one, Record) and name in one.members:
                return one.members[name].value
            if isinstance(one, Record):
                return missing if missing and not one.open else unknown(one)
            if isinstance(one, Items) and name.isdecimal() and len(name) < 9 and int(name) < len(one.values):
                return one.values[int(name)]
            if isinstance(one, Name):
                return self._of_library(one, name, place, has_default)
            return unknown(one) if name == "length" else self.vague(one)

        # `data = {}` in an error handler does not make the input any less the input.
        inputs = [one for one in possible(owner) if isinstance(one, Input)]
        if len(inputs) == 1:
            self.lose(self.content(owner))
        found = each(inputs[0] if len(inputs) == 1 else self.content(owner), look_up)
        options = len(found.options) if isinstance(found, Choice) else 1
        machine.spend(options // 20)
        return self.vague(found) if options > _MAX_FORMS else found  # each level of nesting multiplies them

    def _of_library(self, owner: Name, name: str, place: Place, has_default: bool) -> Value:
        if owner.dotted in _ENVIRONMENTS:
            return self.machine.variable(name, place, has_default)
        if owner.dotted not in _FIRST_ARGUMENT:
            return self.named(f"{owner.dotted}.{name}")
        number = int(name) - _FIRST_ARGUMENT[owner.dotted] + 1 if name.isdecimal() and len(name) < 9 else -1
        return self.machine.variable("0", place) if number == 0 else self.machine.argument(number, place, has_default)

    def set(self, owner: Value, key: str | None, member: Member, place: Place) -> None:
        """`owner[key] = …`, where the key may not be known."""
        machine = self.machine
        for one in possible(owner):
            forms = list(possible(self.content(one)))
            is_record = all(isinstance(form, Record) for form in forms) and len(forms) <= _MAX_FORMS
            if isinstance(one, Reference) and key is not None and is_record:
                old = self.content(one)
                new = each(old, lambda form: form._replace(members={**form.members, key: member}))  # type: ignore[call-arg, union-attr]
                machine.store(one.key, new if one is owner else self.one_of([old, new]))
                if one.key in self._lost:
                    self.lose(new)
            elif isinstance(one, Name):
                self._set_in_library(one, key, member.value, place)
            else:
                self.lose(Record({key or "": member}, place))
                if isinstance(one, Input) and key:
                    machine.found.added_fields.add((*one.path, key))
                else:
                    self.change(one, member.value)

    def _set_in_library(self, owner: Name, key: str | None, value: Value, place: Place) -> None:
        machine = self.machine
        if owner.dotted in ("console", "process.stdout", "process.stderr"):
            raise LimitError(Limit.STREAMS)
        if owner.dotted not in _ENVIRONMENTS:
            machine.not_understood(place, "a change to a library")
        elif not key:
            machine.not_understood(place, "a variable whose name is not known")
        else:  # the environment is not kept by branch, so the value is not known on any
            environment = {**machine.process.environment, key: unknown(value)}
            machine.process = machine.process._replace(environment=environment)

    def change(self, owner: Value, *added: Value) -> None:
        """Anything in it may have changed. Whether it is empty now depends on the conditions that this is under."""
        machine = self.machine
        causes = (origin for last in machine.flow.conditions[-1:] for origin in last)
        extra = unknown(self.vague(*added), *causes)
        for one in possible(owner):
            machine.found.may_read_any_field |= isinstance(one, Input)
            for key in [one.key] if isinstance(one, Reference) else list(self._lost) if is_unknown(one) else []:
                old = machine.held(key)
                if old is None or (is_unknown(old) and not isinstance(one, Reference)):
                    continue
                if any(isinstance(form, Record) for form in possible(old)):
                    self._unknowable.add(key)
                machine.store(key, self.vague(old, extra))

    def tested(self, value: Value) -> Value:
        """As a condition."""

        def test(one: Value) -> Value:
            if isinstance(one, Function) or (isinstance(one, Reference) and not self.is_python):
                return Constant(True)
            if isinstance(one, Reference):
                return unknown() if one.key in self.parents else each(self.content(one), test)
            return Constant(bool(one.values)) if isinstance(one, Items) else one

        return each(value, test)

    def branch(self, test: Value, then: Step, otherwise: Step = lambda: NOTHING) -> Value:
        test = self.tested(test)
        return self.machine.branch(test, truth(test), then, otherwise)

    def logical(self, left: Value, right: Step, *, conjunction: bool, test: Value | None = None) -> Value:
        """`and` and `or`, which give one of their operands. `test` stands for the left one in deciding which."""
        test = self.tested(test or left)
        if (holds := truth(test)) is not None:
            return right() if holds == conjunction else left
        result = self.machine.branch(test, None, right, lambda: left)
        if conjunction or self.has_code(result, 0) or any(isinstance(one, Name) for one in possible(result)):
            return result
        blurred = self.vague(result)
        if isinstance(left, Input) and origins(blurred) == origins(left):
            return left  # with a default
        return result if Input(parsed=True) in possible(result) else blurred

    def equals(self, left: Value, right: Value, place: Place) -> Value:
        """A number is known as text too, but does not equal it in each language."""
        kinds = {type(one) for side in (left, right) for one in possible(side) if known(one) is not None}
        answer = self.machine.equals(self.resolved(left), self.resolved(right), place)
        return unknown(answer, left, right) if len(kinds) > 1 else answer

    def contains(self, container: Value, item: Value, place: Place) -> Value:
        container = self.content(container)
        if isinstance(container, Input) and len(container.path) < 2 and container.path != ("prompt",):
            tells_event = not container.path and is_of_other_event(known(item) or "", self.machine.event)
            return unknown(container, ".hook_event_name") if tells_event else unknown(container)  # a test for a key
        if not isinstance(container, Items) or not container.values:
            return searched(container, item)
        tests = [self.equals(item, value, place) for value in container.values]
        answers = set(map(truth, tests))
        return Constant(True in answers) if True in answers or None not in answers else unknown(*tests)

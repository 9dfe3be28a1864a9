"""What Python and JavaScript have in common: strings, objects, library names and calls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from cclint.claude.facts.hook_io import is_of_other_event
from cclint.scripts.machine import Machine
from cclint.scripts.model import Limit
from cclint.scripts.paths import NOTHING, LimitError, Step
from cclint.scripts.values import (
    ARGUMENTS,
    PROGRAM,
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
    each,
    known,
    literal,
    origins,
    possible,
    searched,
    truth,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

_ENVIRONMENTS = ("os.environ", "process.env")
_FIRST_ARGUMENT = {"sys.argv": 1, "process.argv": 2}
_SEARCHES = ("startswith", "endswith", "includes", "test", "match", "search", "fullmatch", "findall", "indexof")
_FILE_READS = ("open", "read_text", "read_bytes", "readFile", "readFileSync")
_UNCHANGING = ("strip", "rstrip", "trim", "tostring", "decode", "encode")


class Objects:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._running: list[object] = []
        self._made = 0
        self._unknowable: set[str] = set()  # the records that were changed in a way that was not followed
        self._trying = 0

    def string(self, text: str, written: Place, quote: str) -> Text:
        """Part of a string literal. It has a place only if it is written there without escapes."""
        return literal(text, written.find(text), lambda new: new.replace("\\", "\\\\").replace(quote, "\\" + quote))

    def new(self, record: Record) -> Reference:
        self._made += 1
        reference = Reference(f"#{self._made}")
        self.machine.variables[reference.key] = record
        return reference

    def resolved(self, value: Value, depth: int = 3) -> Value:
        """With each reference replaced by what it holds now."""

        def resolve(one: Value) -> Value:
            self.machine.spend()
            if isinstance(one, Reference):
                held = self.machine.variables.get(one.key, unknown())
                return self.resolved(held, depth) if depth and one.key not in self._unknowable else unknown()
            if isinstance(one, Record):
                members = {k: m._replace(value=self.resolved(m.value, depth - 1)) for k, m in one.members.items()}
                return one._replace(members=members)
            return one

        return each(value, resolve)

    def dumped(self, value: Value) -> Value:
        """As JSON text."""
        value = self.resolved(value)
        return value if isinstance(value, Input) else unknown(value)._replace(json=value)

    def shown(self, value: Value) -> Value:
        """As `print` shows it. An object comes out in the language's own notation, which is not JSON."""
        record = self.resolved(value)
        if isinstance(record, Record) and record.members:
            return literal("{" + ", ".join(f"{key!r}: …" for key in record.members) + "}", record.place)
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

    def get(self, owner: Value, key: Value, key_place: Place, place: Place, has_default: bool = False) -> Value:
        machine, name = self.machine, known(key)

        def look_up(one: Value) -> Value:
            if name is None:
                machine.found.may_read_any_field |= isinstance(one, Input)
                return unknown(one, key)
            if isinstance(one, Input) and one.parsed and name.isidentifier() and name != "length":
                return machine.field(one, name, key_place.find(name) or key_place)
            if isinstance(one, Reference):
                return each(machine.variables.get(one.key, unknown()), look_up)
            if isinstance(one, Record) and name in one.members:
                return one.members[name].value
            if isinstance(one, Name) and one.dotted in _ENVIRONMENTS:
                return machine.variable(name, place, has_default)
            if isinstance(one, Name) and one.dotted in _FIRST_ARGUMENT:
                number = int(name) - _FIRST_ARGUMENT[one.dotted] + 1 if name.isdecimal() and len(name) < 9 else 0
                return machine.argument(number, place, has_default)
            return self.named(f"{one.dotted}.{name}") if isinstance(one, Name) else unknown(one)

        # `data = {}` in an error handler does not make the input any less the input.
        inputs = [one for one in possible(owner) if isinstance(one, Input)]
        return each(inputs[0] if len(inputs) == 1 else owner, look_up)

    def set(self, owner: Value, key: str | None, member: Member | None) -> None:
        """With no key or no member, anything in the object may have changed."""

        def change(record: Value) -> Value:
            if not isinstance(record, Record) or key is None or member is None:
                return unknown(record)
            return record._replace(members={**record.members, key: member})

        for one in possible(owner):
            if isinstance(one, Reference) and one.key in self.machine.variables:
                if key is None or member is None:
                    self._unknowable.add(one.key)
                self.machine.variables[one.key] = each(self.machine.variables[one.key], change)
            elif isinstance(one, Input) and key:
                self.machine.found.added_fields.add((*one.path, key))
            elif isinstance(one, Input):
                self.machine.found.may_read_any_field = True
            elif isinstance(one, Name) and one.dotted in ("console", "process.stdout", "process.stderr"):
                raise LimitError(Limit.STREAMS)
            elif isinstance(one, Name) and one.dotted in _ENVIRONMENTS and key and member:
                process = self.machine.process
                self.machine.process = process._replace(environment={**process.environment, key: member.value})

    def logical(self, left: Value, right: Step, *, conjunction: bool) -> Value:
        """`and` and `or`, which give one of their operands."""
        holds = truth(left)
        if holds is not None:
            return right() if holds == conjunction else left
        result = self.machine.branch(left, None, right, lambda: left)
        if not conjunction and isinstance(left, Input) and origins(result) == origins(left):
            return left  # with a default
        return result if conjunction or Input(parsed=True) in possible(result) else unknown(result)

    def contains(self, container: Value, item: Value, place: Place) -> Value:
        if isinstance(container, Input) and len(container.path) < 2 and container.path != ("prompt",):
            tells_event = not container.path and is_of_other_event(known(item) or "", self.machine.event)
            return unknown(container, ".hook_event_name") if tells_event else unknown(container)  # a test for a key
        if not isinstance(container, Items) or not container.values:
            return searched(container, item)
        tests = [self.machine.equals(item, value, place) for value in container.values]
        answers = set(map(truth, tests))
        return Constant(True in answers) if True in answers or None not in answers else unknown(*tests)

    def function(self, definition: object, run: Callable[[Sequence[Value], Mapping[str, Value]], Value]) -> Function:
        def call(arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
            if definition in self._running:
                return unknown(*arguments)
            self._running.append(definition)
            result = self.machine.call(lambda: run(arguments, named))
            self._running.pop()
            return result

        return Function(call)

    def method(self, owner: Value, name: str, arguments: Sequence[Value]) -> Value:
        """A method of a string, list or other value that the script does not define."""
        for callback in arguments:
            if isinstance(callback, Function):
                arguments = [*arguments, self.maybe_call(callback, owner)]
        if name.lower() in _UNCHANGING and not isinstance(owner, Name):
            return owner if isinstance(owner, Input | Choice) or known(owner) is None else unknown(owner)
        if name in ("update", "setdefault", "pop", "clear"):
            self.set(owner, None, None)
        if name in _FILE_READS:
            return unknown(PROGRAM)
        if name in ("parse_args", "parse_known_args"):
            return unknown(ARGUMENTS)
        return searched(owner, *arguments) if name.lower() in _SEARCHES else unknown(owner, *arguments)

    def maybe_call(self, function: Function, given: Value) -> Value:
        return self.machine.either([lambda: function.call([unknown(given)], {}), lambda: NOTHING], origins(given))

    def grown(self, items: Value, added: Sequence[Value]) -> Value:
        """A list after `append`. Whether it is empty now depends on the conditions that this is under."""
        return unknown(items, *added, *(origin for last in self.machine.flow.conditions[-1:] for origin in last))

    def attempt(self, body: Step, handlers: Sequence[Step]) -> Value:
        def guarded() -> Value:
            self._trying += bool(handlers)
            result = body()
            self._trying -= bool(handlers)
            return result

        return self.machine.attempt(guarded, handlers)

    def throw(self, message: Value, place: Place) -> Value:
        if self._trying:
            return self.machine.jump("raise")
        self.machine.write("2", message, place)
        return self.machine.exit(Constant(1), place)

"""Node's event loop: the callbacks that run after the code that hands them over, and promises.

Standard input is taken to come at once and in one piece. Code that waits is followed straight on, which is right only
if nothing else is due to run meanwhile.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from cclint.scripts.machine import Machine
from cclint.scripts.objects import fresh_key
from cclint.scripts.paths import NOTHING, Step
from cclint.scripts.runtime import SPREAD, Named, Runtime
from cclint.scripts.values import (
    FAILURE,
    PROGRAM,
    Choice,
    Constant,
    Function,
    Items,
    Name,
    Value,
    each,
    origins,
    possible,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

# What becomes of the promise that a call gives: it is awaited, nothing is left to run after it, or the caller goes on.
Turn = Literal["awaited", "last", "overtaken"]

_PENDING, _REJECTED = Name("pending"), Name("rejected")
_DATA, _END, _SOON = Name("data"), Name("end"), Name("soon")


class Events(Runtime):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, is_python=False)
        self.turn: Turn = "last"  # of the call that is running
        self.exits = 0  # how many have been met
        self.exit_code, self._tasks = fresh_key(), fresh_key()
        machine.store(self.exit_code, Constant(0))
        machine.store(self._tasks, Items([]))

    def in_turn(self, turn: Turn, step: Step) -> Value:
        outer, self.turn = self.turn, turn
        result = step()
        self.turn = outer
        return result

    def defer(self, tag: str, callback: Value) -> Name:
        """The tag is "data" or "end" for standard input, "soon" for what may come before those, or any other."""
        task = Items([Name(tag), callback])
        tasks = self.machine.look_up(self._tasks, unknown())
        self.machine.store(
            self._tasks, each(tasks, lambda one: Items([*one.values, task]) if isinstance(one, Items) else one)
        )
        return Name(tag)

    def cancel(self, *tags: Value) -> None:
        def without(tasks: Value) -> Value:
            kept = [Items(task) for task in _listed(tasks) if task[0] not in tags]
            return Items(kept) if isinstance(tasks, Items) and len(kept) < len(tasks.values) else tasks

        self.machine.store(self._tasks, each(self.machine.look_up(self._tasks, unknown()), without))

    def wait(self, place: Place) -> None:
        """An `await` or a `then`."""
        tags = {tag for tag, _ in self._pending()}
        if self.turn == "overtaken" or tags & {_DATA, _END, _SOON}:
            self.machine.not_understood(place, "a promise that is not awaited")

    def settle(self, place: Place) -> None:
        """Runs what is due."""
        machine = self.machine
        tasks = machine.look_up(self._tasks, unknown())
        tags = {tag for tag, _ in self._pending()}
        if tags & {_DATA, _END}:
            if _SOON in tags:
                machine.not_understood(place, "a callback that races with the input")
            self._as_task(lambda: self.split(tasks, self._read_input))
        self.run_others(place)

    def run_others(self, place: Place) -> None:
        """Timers and other listeners may each be called any number of times, in any order."""
        machine, tasks = self.machine, self._pending()

        def call(tag: Value, callback: Value) -> Step:
            given = unknown(FAILURE if tag == Name("error") else PROGRAM)
            return lambda: callback.call([given], {SPREAD: given}) if isinstance(callback, Function) else NOTHING

        if tasks:
            ways = [call(*task) for task in tasks]
            cause = frozenset([FAILURE])  # these are mostly the handlers of an error or of a time-out
            self._as_task(lambda: machine.loop(unknown(FAILURE), lambda: machine.either(ways, cause)))
        if not all(isinstance(one, Items) for one in possible(machine.look_up(self._tasks, unknown()))):
            machine.not_understood(place, "callbacks that are added in a loop")
            machine.store(self._tasks, Items([]))

    def promise(self, executor: Function, place: Place) -> Value:
        """What a new promise comes to. It is waited for on the spot."""
        machine, key = self.machine, fresh_key()
        machine.store(key, _PENDING)

        def settler(is_error: bool) -> Function:
            def call(arguments: Sequence[Value], _named: Named) -> Value:
                value = arguments[0] if arguments else NOTHING
                value = Items([_REJECTED, value]) if is_error else value
                machine.store(key, each(machine.look_up(key, unknown()), lambda one: value if one is _PENDING else one))
                return NOTHING

            return Function(call)

        self.wait(place)
        earlier, effects = machine.look_up(self._tasks, unknown()), (len(machine.found.writes), self.exits)
        executor.call([settler(False), settler(True)], {})
        self.settle(place)
        if effects == (len(machine.found.writes), self.exits):
            machine.store(self._tasks, earlier)  # its own callbacks do nothing but settle it
        return self._outcome(machine.look_up(key, unknown()), place)

    def _outcome(self, result: Value, place: Place) -> Value:
        machine = self.machine
        if result is _PENDING:
            return machine.not_understood(place, "a promise that is settled elsewhere")
        if _PENDING in possible(result):  # with nothing left to wait for, Node ends
            machine.may_jump("exit", machine.look_up(self.exit_code, unknown()))
        errors = [one.values[1] for one in possible(result) if isinstance(one, Items)]
        if any(FAILURE not in origins(error) for error in errors):
            machine.either([lambda: self.throw(self.vague(*errors), place), lambda: NOTHING], frozenset([FAILURE]))
        self.may_raise()
        options = machine.options(result, machine.flow)
        kept = [option for option in options if option.value is not _PENDING and not isinstance(option.value, Items)]
        if len(kept) > 1 and isinstance(result, Choice):
            return result._replace(options=kept)
        return kept[0].value if kept else self.fail()

    def _as_task(self, step: Step) -> None:
        self.in_turn("last", lambda: self.outside_try(step))

    def _pending(self) -> list[Sequence[Value]]:
        tasks = (task for one in possible(self.machine.look_up(self._tasks, unknown())) for task in _listed(one))
        return list({id(task): task for task in tasks}.values())

    def _read_input(self, tasks: Value) -> Value:
        self.machine.store(self._tasks, tasks)
        self.cancel(_DATA, _END)
        for event in (_DATA, _END):
            for tag, callback in _listed(tasks):
                if tag == event and isinstance(callback, Function):
                    callback.call([], {})
        return NOTHING


def _listed(tasks: Value) -> list[Sequence[Value]]:
    return [task.values for task in tasks.values if isinstance(task, Items)] if isinstance(tasks, Items) else []

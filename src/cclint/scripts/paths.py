"""Follows all the branches of a script at once, and joins what is known where they meet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial, reduce
from itertools import compress
from operator import is_not, or_
from typing import Literal, NamedTuple, TypeVar

from cclint.memo import checkpoint
from cclint.scripts.model import MAX_VALUES, Behaviour, Limit
from cclint.scripts.values import (
    ARGUMENTS,
    Choice,
    Constant,
    Flow,
    Function,
    Input,
    Name,
    Option,
    Origins,
    Text,
    Value,
    deciding,
    is_unknown,
    origins,
    possible,
    unknown,
)  # fmt: skip

Jump = Literal["exit", "return", "raise", "break"]
Step = Callable[[], Value]
Statement = TypeVar("Statement")

NOTHING = Constant(None)
_FEW_VALUES = 8


class LimitError(Exception):
    """Nothing is claimed about the hook."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class _Arm(NamedTuple):
    value: Value
    flow: Flow
    variables: dict[str, Value]


class Paths:
    def __init__(self, steps: int) -> None:
        self.steps_left = steps
        self.found = Behaviour()
        self.flow = Flow()
        self.variables: dict[str, Value] = {}
        self.alive = True  # false after a jump, until the ways meet again
        self._jumps: dict[Jump, list[_Arm]] = {"exit": [], "return": [], "raise": [], "break": []}
        self.undecided = {ARGUMENTS, ".hook_event_name"}  # what tells one use of a script from another
        self.lose: Callable[[Value], object] = lambda _: None  # told of a value that is from now on known as unknown
        self._first: dict[str, tuple[Value, int]] = {}  # the first value that was stored under a name, and its bit
        self._shadowed: list[dict[str, Value | None]] = [{}]
        self._unsure = 0  # jumps that have not landed yet, and steps under way that may not be taken just once

    @property
    def depth(self) -> int:
        """Grows with each reason why this point may not be reached exactly once."""
        return len(self.flow.conditions) + self._unsure

    def spend(self, steps: int = 1) -> None:
        checkpoint.get()()
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError(Limit.STEPS)

    def block(
        self, statements: Iterable[Statement], run: Callable[[Statement], Value], empty: Value = NOTHING
    ) -> Value:
        result = empty
        for statement in statements:
            if self.alive:
                result = run(statement)
        return result

    def branch(self, test: Value, holds: bool | None, then: Step, otherwise: Step = lambda: NOTHING) -> Value:
        if holds is not None:
            return then() if holds else otherwise()
        return self.either([then, otherwise], deciding(test))

    def either(self, steps: Sequence[Step], condition: Origins = frozenset()) -> Value:
        if not self.alive:
            return NOTHING
        self.found.tested |= condition
        before, variables, arms = self.flow, self.variables, []
        behind_dispatch = before.behind_dispatch or bool(condition & self.undecided)
        flow = before._replace(conditions=(*before.conditions, condition), behind_dispatch=behind_dispatch)
        for step in steps:
            self.flow, self.variables, self.alive = flow, variables.copy(), True
            arms += self._arm(step())
        return self._join(arms, before)

    def whichever(self, value: Value, step: Callable[[Value], Value]) -> Value:
        """Takes the step with each thing that the value can be."""
        if not isinstance(value, Choice):
            return step(value)
        return self.either([partial(step, one) for one in possible(value)], deciding(value))

    def loop(self, over: Value, body: Step, *, at_least_once: bool = False) -> Value:
        """Any number of rounds. The jump "break" ends a round, and so serves for `continue` as well.

        A test that is made in each round belongs in `body`, which is then run `at_least_once`.
        """
        if not at_least_once:
            return self.either([lambda: self._rounds(body), lambda: unknown()], origins(over))
        conditions = self.flow.conditions
        self._unsure += 1
        result = self._rounds(body)
        self._unsure -= 1
        self.flow = self.flow._replace(conditions=conditions)
        return result

    def perhaps(self, step: Step) -> None:
        """A step that may be taken or not, under no condition that the script states."""
        before, arms = self.flow, self._arm(NOTHING)
        if arms:
            self._unsure += 1
            arms += self._arm(step())
            self._unsure -= 1
            self._join(arms, before)

    def narrow(self, value: Value, keep: Callable[[Value], bool]) -> Value:
        """Goes on along only those ways that give the value something which `keep` accepts."""
        flows = [flow for one, flow in self.options(value, self.flow) if keep(one)]
        self.alive &= bool(flows)
        if not flows or not isinstance(value, Choice):
            return value
        self.flow = self.flow._replace(maybe=self.flow.maybe & reduce(or_, (flow.maybe for flow in flows)))
        return value._replace(options=[option for option in value.options if keep(option.value)])

    def checkpoint(self) -> Callable[[], None]:
        """Gives a way to take back all that is noted from now on."""
        noted = {name: copy(value) for name, value in vars(self.found).items()}
        jumps = {kind: list(arms) for kind, arms in self._jumps.items()}
        unsure = self._unsure
        self.spend(len(self.found.writes) // 20)

        def undo() -> None:
            vars(self.found).update(noted)
            self._jumps, self._unsure = jumps, unsure

        return undo

    def _rounds(self, body: Step) -> Value:
        """Follows the body afresh until the variables that it starts with cover all that a round leaves in them."""
        if not self.alive:
            return NOTHING
        flow, start, is_first = self.flow, dict(self.variables), True
        earlier = {kind: len(arms) for kind, arms in self._jumps.items()}
        while True:
            undo = self.checkpoint()
            result = self.catch("break", body)
            if not self.alive:
                return result
            wider = self._widened(start, flow, keep_values=is_first)
            if not wider and flow.exact == self.flow.exact:
                break
            undo()
            counts = len(self.found.writes), len(self.found.gaps)  # those of the round that was taken back are gone
            wider = {
                name: Choice(one.options, *counts) if isinstance(one, Choice) else one for name, one in wider.items()
            }
            flow, start, is_first = flow._replace(gaps=self.flow.gaps), start | wider, False
            self.flow, self.variables = flow, dict(start)
        # Whatever a round may print, an earlier round may have printed on the way to any part of it.
        again = self.flow.maybe & ~flow.maybe
        if not again:
            return result
        for kind, arms in self._jumps.items():
            arms[earlier[kind] :] = [_after(again, arm, start) for arm in arms[earlier[kind] :]]
        result, self.flow, self.variables = _after(again, _Arm(result, self.flow, self.variables), start)
        return result

    def _widened(self, start: dict[str, Value], flow: Flow, *, keep_values: bool) -> dict[str, Value]:
        """The variables that a round changed to something new, each with a value that covers both."""
        wider: dict[str, Value] = {}
        for name, value in self.variables.items():
            old = self._held(name, start, flow)
            if old is None and not (name.startswith("#") or isinstance(value, Function | Name)):
                wider[name] = unknown(value)
            if old is None or old is value:
                continue
            held = list(possible(old))
            self.spend(len(held))
            new = [option for option in self.options(value, self.flow) if option.value not in held]
            if not new or (not keep_values and any(map(is_unknown, held))):
                continue
            if keep_values and all(isinstance(option.value, Text | Constant | Input) for option in new):
                carried = [(one, flow._replace(conditions=own.conditions)) for one, own in new]
                wider[name] = self._choice([(old, flow), *carried])
            else:
                wider[name] = unknown(old, value)
                self.lose(old)
                self.lose(value)
        return wider

    def intercept(
        self, kinds: Sequence[Jump], body: Step, handle: Callable[[Jump, Value], Value], then: Callable[[Value], Value]
    ) -> Value:
        """A jump of those kinds out of `body` goes on in `handle`. Without one, its result goes on in `then`."""
        if not self.alive:
            return NOTHING
        before, outer = self.flow, {kind: self._jumps[kind] for kind in kinds}
        self._jumps |= {kind: [] for kind in kinds}
        result = body()
        jumped = {kind: self._jumps[kind] for kind in kinds}
        self._jumps |= outer
        arms = self._arm(then(result)) if self.alive else []
        for kind in filter(jumped.get, kinds):
            arms += self._arm(handle(kind, self._join(jumped[kind], before)))
        self._unsure -= sum(map(len, jumped.values()))
        return self._join(arms, before)

    def jump(self, kind: Jump, value: Value = NOTHING) -> Value:
        self.may_jump(kind, value)
        self.alive = False
        return NOTHING

    def may_jump(self, kind: Jump, value: Value) -> None:
        """A jump that is perhaps not taken."""
        last = self._jumps[kind][-1:]
        if not (last and last[0].value is value and last[0][1:] == (self.flow, self.variables)):
            self._unsure += self.alive
            self._jumps[kind] += self._arm(value)

    def catch(self, kind: Jump, body: Step) -> Value:
        if not self.alive:
            return NOTHING
        before = self.flow
        arms, jumped = self._collect(kind, body)
        return self._join([*jumped, *arms], before)

    def apart(self, body: Step) -> Value:
        """Runs `body` up to its exit. The variables are then as before, so those of its ways need no joining."""
        if not self.alive:
            return NOTHING
        before, variables = self.flow, self.variables.copy()
        arms, jumped = self._collect("exit", body)
        result = self._join([_Arm(value, flow, {}) for value, flow, _ in (*jumped, *arms)], before)
        self.variables = variables
        return result

    def call(self, body: Step) -> Value:
        """Runs a function. What it declares is undone afterwards."""
        self._shadowed.append({})
        result = self.catch("return", body)
        self.restore(self._shadowed.pop())
        return result

    def restore(self, earlier: Mapping[str, Value | None]) -> None:
        """Gives variables back the values that they had. None is for one that did not exist."""
        for name, value in earlier.items():
            if value is None:
                self.variables.pop(name, None)
            else:
                self.variables[name] = value

    def look_up(self, name: str, otherwise: Value) -> Value:
        """A variable. All that is done with it takes time for each value that it may have."""
        value = self.held(name) or otherwise
        if isinstance(value, Choice):
            self.spend(len(value.options) // 4)
        return value

    def held(self, name: str) -> Value | None:
        return self._held(name, self.variables, self.flow)

    def store(self, name: str, value: Value) -> None:
        """Most variables never change. Their values are kept aside, where no branch has to copy or join them."""
        first, bit = self._first.setdefault(name, (value, 1 << len(self._first)))
        self.flow = Flow(*self.flow[:-1], self.flow.stored | bit)
        if first is not value or name in self.variables:
            self.variables[name] = value

    def _held(self, name: str, variables: dict[str, Value], flow: Flow) -> Value | None:
        if name in variables:
            return variables[name]
        first, bit = self._first.get(name, (None, 0))
        return first if flow.stored & bit else None

    def declare(self, name: str, value: Value) -> None:
        self._shadowed[-1].setdefault(name, self.variables.get(name))
        self.variables[name] = value

    def options(self, value: Value, flow: Flow) -> list[Option]:
        """Each thing that the value can be at `flow`, with only the ways that make it so."""
        if not isinstance(value, Choice):
            return [Option(value, flow)]
        since = flow.maybe >> value.writes << value.writes
        gaps = flow.gaps >> value.gaps << value.gaps
        surely, _, conditions, _, drained, _, _ = flow
        found = []
        for option in value.options:
            own = option.flow
            # The conditions that chose a value count as the innermost.
            nested = own.conditions if len(own.conditions) >= len(conditions) else conditions
            onward = (own.surely | surely, own.maybe | since, nested, own.behind_dispatch, drained, own.gaps | gaps, 0)
            found.append(option if onward == own else Option(option.value, Flow._make(onward)))
        return found

    def _arm(self, value: Value) -> list[_Arm]:
        self.spend(1 + len(self.variables) // 200)
        return [_Arm(value, self.flow, self.variables.copy())] if self.alive else []

    def _collect(self, kind: Jump, body: Step) -> tuple[list[_Arm], list[_Arm]]:
        outer, self._jumps[kind] = self._jumps[kind], []
        arms = self._arm(body())
        jumped, self._jumps[kind] = self._jumps[kind], outer
        self._unsure -= len(jumped)
        return arms, jumped

    def _join(self, arms: Sequence[_Arm], before: Flow) -> Value:
        self.alive = bool(arms)
        if not arms:
            return NOTHING
        surely, maybe, conditions, _, drained, gaps, stored = arms[0].flow
        self.variables = arms[0].variables.copy()
        changed: set[str] = set()
        for _value, flow, variables in arms[1:]:
            surely, maybe, conditions = surely & flow.surely, maybe | flow.maybe, before.conditions
            drained, gaps, stored = flow.drained and drained, gaps | flow.gaps, stored | flow.stored
            changed.update(_differing(self.variables, variables))
        self.flow = Flow(surely, maybe, conditions, before.behind_dispatch, drained, gaps, stored)
        if len(arms) == 1:
            return arms[0].value
        self.spend(len(changed) * len(arms) // 50)
        for name in changed:
            held = [(value, arm.flow) for arm in arms if (value := self._held(name, arm.variables, arm.flow))]
            if len(held) < len(arms) and not (name.startswith("#") or isinstance(held[0][0], Function | Name)):
                held.append((unknown(), self.flow))
            self.variables[name] = self._choice(held, is_variable=True)
        return self._choice([(arm.value, arm.flow) for arm in arms])

    def _choice(self, held: Sequence[tuple[Value, Flow]], *, is_variable: bool = False) -> Value:
        if all(value is held[0][0] for value, _ in held):
            return held[0][0]
        if len(held) > _FEW_VALUES:  # most of many ways hold the same value
            ways: dict[int, tuple[Value, Flow]] = {}
            for value, flow in held:
                ways[id(value)] = value, _merged(ways[id(value)][1], flow) if id(value) in ways else flow
            held = list(ways.values())
        options = [option for pair in held for option in self.options(*pair)]
        # Each branch may add an unknown value to a variable. Those that nothing tells apart are kept as one.
        is_crowded = is_variable and len(options) > _FEW_VALUES
        merged: dict[object, Option] = {}
        for option in options:
            one, flow = option
            is_alike = is_crowded and is_unknown(one)
            key = (origins(one), flow.conditions[-1:], flow.behind_dispatch) if is_alike else id(one)
            first = merged.get(key)
            merged[key] = Option(one, _merged(first.flow, flow)) if first else option
        choice = Choice(list(merged.values()), len(self.found.writes), len(self.found.gaps))
        self.spend(len(options) // 10)
        if len(merged) <= MAX_VALUES:
            return choice
        self.found.blurred_by.add(Limit.VALUES)
        return unknown(*possible(choice))


def _merged(first: Flow, other: Flow) -> Flow:
    """Two ways that lead to the same value."""
    surely, maybe, conditions, behind_dispatch, drained, gaps, stored = first
    surely, maybe, gaps = surely & other.surely, maybe | other.maybe, gaps | other.gaps
    return Flow(surely, maybe, conditions, behind_dispatch, drained, gaps, stored)


def _differing(one: dict[str, Value], other: dict[str, Value]) -> Iterable[str]:
    """The names that do not have the very same value in both. It is hot, so no loop is written out."""
    changed = list(compress(other, map(is_not, other.values(), map(one.get, other))))
    shared = len(other) - sum(name not in one for name in changed)
    return changed if shared == len(one) else [*changed, *(one.keys() - other.keys())]


def _after(writes: int, arm: _Arm, unchanged: dict[str, Value]) -> _Arm:
    """The arm, where those writes may also have been made."""

    def later(flow: Flow) -> Flow:
        return flow._replace(maybe=flow.maybe | writes)

    def chosen_later(value: Value) -> Value:
        if not isinstance(value, Choice):
            return value
        return value._replace(options=[Option(one, later(flow)) for one, flow in value.options])

    variables = {name: one if one is unchanged.get(name) else chosen_later(one) for name, one in arm.variables.items()}
    return _Arm(chosen_later(arm.value), later(arm.flow), variables)

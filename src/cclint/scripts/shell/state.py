"""One running shell: its options, variables, arguments and traps, and the ways in which it ends.

Whatever can differ between two branches is kept among the machine's variables, under a name that no script can use.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cclint.scripts.machine import Machine
from cclint.scripts.paths import NOTHING, Step
from cclint.scripts.values import NOT_FOUND, Constant, Function, Items, Value, each, possible, truth, unknown
from cclint.syntax.code import Place

SUCCESS = Constant(0)
_ON, _OFF = Constant(True), Constant(False)
_SET, _EXPORTED, _READ_ONLY = Constant(1), Constant(2), Constant(3)

_LETTERS = {"e": "errexit", "u": "nounset", "E": "errtrace", "x": "xtrace", "v": "verbose"}
_OPTIONS = (*_LETTERS.values(), "pipefail", "inherit_errexit", "nocasematch")
# These change only what is taken to be unknown anyway, such as the words that a glob gives.
_IDLE = (
    r"[afhlmscBCHT]|allexport|noglob|noclobber|monitor|functrace|history|histexpand"
    r"|(?:null|ext|dot|nocase)glob|globstar"
)
_ALWAYS_SET = r"HOME|PATH|PWD|PPID|IFS|RANDOM|SECONDS|LINENO|OSTYPE|E?UID|BASH\w*|PIPESTATUS|CLAUDE_PROJECT_DIR|0|\W"


class Context(NamedTuple):
    is_tested: bool | None = False  # a failure here is an answer, as after `if`, and does not end the shell
    in_loop: bool = False
    can_return: bool = False
    functions: tuple[Function, ...] = ()  # those that have been called and have not returned


def succeeded(status: Value) -> Value:
    return each(status, lambda one: Constant(not one.value) if isinstance(one, Constant) else unknown(one))


def status_of(test: Value) -> Value:
    return each(test, lambda one: unknown(one) if (holds := truth(one)) is None else Constant(int(not holds)))


class Shell:
    def __init__(self, machine: Machine, *, is_bash: bool) -> None:
        """What is not known to be bash may be bash or dash."""
        self.machine = machine
        self.is_bash = is_bash
        self.context = Context()
        self._failures: dict[Place, Value] = {}
        machine.variables |= {f"#-{name}": _OFF for name in _OPTIONS}
        machine.variables |= dict.fromkeys(("#arguments", "#trap EXIT", "#trap ERR", "#last status"), NOTHING)
        machine.variables["?"] = SUCCESS

    @contextmanager
    def within(self, context: Context) -> Iterator[None]:
        outer, self.context = self.context, context
        yield
        self.context = outer

    def tested(self, step: Step) -> Value:
        with self.within(self.context._replace(is_tested=True)):
            return step()

    def negated(self, step: Step) -> Value:
        """After `!`, bash may still heed a trap or a `set -e` unless that option was on already."""
        is_sure = self.context.is_tested or self.option("errexit")
        with self.within(self.context._replace(is_tested=is_sure or None)):
            return step()

    def option(self, name: str) -> bool | None:
        return truth(self.machine.variables[f"#-{name}"])

    def set_option(self, name: str, place: Place, *, on: bool) -> None:
        name = _LETTERS.get(name, name)
        if name in _OPTIONS:
            self.machine.variables[f"#-{name}"] = _ON if on else _OFF
        elif not re.fullmatch(_IDLE, name):
            self.machine.not_understood(place, "an option of the shell")
        if on and name in ("xtrace", "verbose"):
            self.machine.write("2", unknown(), place, foreign=True)

    def set_options(self, words: Sequence[str], place: Place) -> int:
        """As `set` and the shell's own command line take them. Gives the number of words that were options."""
        at = 0
        while at < len(words) and re.fullmatch(r"[-+]\w+|--\w+", word := words[at]):
            at += 1
            for letter in "" if word in ("--norc", "--noprofile", "--login") else word[1:]:
                is_named = letter in "oO" and at < len(words)
                self.set_option(words[at] if is_named else letter, place, on=word[0] == "-")
                at += is_named
        return at

    def assign(self, name: str, value: Value, place: Place) -> None:
        variables = self.machine.variables
        if _READ_ONLY in possible(variables.get(f"set {name}", _SET)):
            self.machine.not_understood(place, "an assignment to a read-only variable")
        variables[name] = value
        if not self.is_set(name):
            variables[f"set {name}"] = _EXPORTED if name in self.machine.process.environment else _SET

    def declare(self, name: str) -> None:
        """Makes a variable local, and leaves it without a value."""
        self.machine.declare(name, unknown())
        self.machine.declare(f"set {name}", unknown())

    def mark(self, name: str, *, read_only: bool = False) -> None:
        """Exports a variable, or makes it read-only."""
        if self.is_set(name):
            self.machine.variables[f"set {name}"] = _READ_ONLY if read_only else _EXPORTED

    def is_set(self, name: str) -> bool:
        """Whether it has been assigned on every way here."""
        return all(isinstance(one, Constant) for one in possible(self.machine.variables.get(f"set {name}", unknown())))

    def require(self, name: str, place: Place) -> None:
        """Under `set -u`, the use of a variable that is not set ends the shell."""
        if self.option("nounset") is False or self.is_set(name) or re.fullmatch(_ALWAYS_SET, name):
            return
        is_given = name in self.machine.process.environment and name not in self.machine.variables
        if not is_given and not (name.isdecimal() and int(name[:9]) <= len(self.arguments or ())):
            self.may_abort(place)

    def forget(self, names: Sequence[str]) -> None:
        variables = self.machine.variables
        variables |= {name: unknown(variables.get(name, unknown())) for name in names}

    @property
    def environment(self) -> dict[str, Value]:
        """What a program inherits. A variable that is not exported here may have been by whoever started this."""
        variables = self.machine.variables
        own = {name: value for name, value in variables.items() if name.isidentifier() and name != "PWD"}
        return {name: one if variables.get(f"set {name}") is _EXPORTED else unknown(one) for name, one in own.items()}

    @property
    def arguments(self) -> Sequence[Value] | None:
        own = self.machine.variables["#arguments"]
        return self.machine.process.arguments if own is NOTHING else own.values if isinstance(own, Items) else None

    def check(self, status: Value, place: Place) -> Value:
        """What `set -e` and a trap on ERR do about a command's status."""
        machine, errexit = self.machine, self.option("errexit")
        is_watched = errexit is not False or machine.variables["#trap ERR"] is not NOTHING
        if self.context.is_tested or not is_watched or not machine.alive or truth(status) is False:
            return status
        if self.context.is_tested is None and errexit:
            errexit = None

        def fail() -> Value:
            failed = machine.narrow(status, lambda one: truth(one) is not False)
            failed = each(failed, lambda one: one if isinstance(one, Constant) else self._failure(place, one))
            self._run_trap("ERR", failed, place)
            if errexit is not False:
                machine.perhaps(lambda: self.leave(failed, place))
            machine.alive &= not errexit
            return NOTHING

        machine.perhaps(fail)
        if not errexit:
            return status
        machine.narrow(status, lambda one: not truth(one))
        return SUCCESS

    def may_abort(self, place: Place) -> None:
        """An error that may end the shell, with a code that differs between shells."""
        self.machine.perhaps(lambda: self.leave(self._failure(place, unknown()), place))

    def leave(self, status: Value, place: Place) -> Value:
        return self.machine.exit(self.finish(status, place), place)

    def finish(self, status: Value, place: Place) -> Value:
        self._run_trap("EXIT", status, place)
        return status

    def subshell(self, body: Step, place: Place, *, is_substitution: bool = False) -> Step:
        """`body` as a step for the machine to run in a process of its own."""

        def run() -> Value:
            variables, context = self.machine.variables, self.context._replace(in_loop=False)
            variables["#trap EXIT"] = variables["#last status"] = NOTHING
            variables["#trap ERR"] = self.inherited_trap
            if is_substitution and not self.is_bash and self.option("errexit") is not False:
                variables["#-errexit"], context = unknown(), context._replace(is_tested=False)  # dash keeps it
            elif is_substitution and (inherits := self.option("inherit_errexit")) is not True:
                variables["#-errexit"] = _OFF if inherits is False else unknown()
            with self.within(context):
                return self.finish(self.machine.catch("return", body), place)

        return run

    @property
    def inherited_trap(self) -> Value:
        """The trap on ERR that a function or a subshell starts with."""
        handler, inherits = self.machine.variables["#trap ERR"], self.option("errtrace")
        return NOTHING if inherits is False or handler is NOTHING else handler if inherits else unknown()

    def _failure(self, place: Place, status: Value) -> Value:
        """One value for each place, so that a function which is called often does not add an ending each time."""
        is_search = any(site.place == place for site, _ in self.machine.found.fatal_searches)
        return self._failures.setdefault(place, unknown(status, NOT_FOUND) if is_search else unknown(status))

    def _run_trap(self, signal: str, status: Value, place: Place) -> None:
        machine, key = self.machine, f"#trap {signal}"
        handlers = machine.variables[key]
        if handlers is NOTHING or not machine.alive:
            return

        def run(handler: Value) -> Value:
            if isinstance(handler, Function):
                return handler.call((), {})
            return NOTHING if handler is NOTHING else machine.not_understood(place, "a trap that is not known")

        machine.variables |= {key: NOTHING, "?": status, "#last status": status}
        with self.within(Context()):
            machine.whichever(handlers, run)
        machine.variables |= {"?": status, "#last status": NOTHING}
        if signal == "ERR":
            machine.variables[key] = handlers

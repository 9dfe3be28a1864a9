"""The surroundings of a running hook: its streams, arguments and environment, and the notes taken of their use."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import NamedTuple

from cclint.claude.facts.hook_io import is_of_other_event
from cclint.claude.workspace import Workspace
from cclint.scripts import model
from cclint.scripts.model import MAX_LINE, Ending, Language, Limit, Site, Stream
from cclint.scripts.paths import LimitError, Paths, Step
from cclint.scripts.printed import parse_printed
from cclint.scripts.values import (
    ARGUMENTS,
    HOLE,
    PROGRAM,
    TOO_LONG,
    Constant,
    Flow,
    Input,
    Piece,
    Record,
    Text,
    Value,
    as_text,
    concat,
    each,
    known,
    literal,
    origins,
    possible,
    searched,
    unknown,
)  # fmt: skip
from cclint.source import Source
from cclint.syntax.code import Code, Place

Capture = list[tuple[Value, bool]]  # what was written to a pipe, and whether under a condition
_DEVICES = {
    path: str(number)
    for number, name in enumerate(("stdin", "stdout", "stderr"))
    for path in (f"/dev/{name}", f"/dev/fd/{number}", f"/proc/self/fd/{number}")
}


class Process(NamedTuple):
    language: Language = "shell"
    arguments: Sequence[Value] | None = ()  # None: not even their number is known
    environment: Mapping[str, Value] = {}
    started_as: Sequence[str] = ()  # the name of the interpreter, and its options
    stdin: Value | None = None  # None: the hook's own
    stdin_taken: Place | None = None  # by the program's own text, in a here-document
    sinks: Mapping[str, Stream | Capture] = {"1": "stdout", "2": "stderr"}
    diverted: Mapping[str, Place] = {}  # by descriptor, the redirection that took it from standard error
    depth: int = 0  # the machine's, when the pipe was made


class Machine(Paths):
    def __init__(self, workspace: Workspace, event: str, cwd: str | None, steps: int) -> None:
        """`cwd` is None where the project that the hook will run in is not known."""
        super().__init__(steps)
        self.workspace = workspace
        self.event = event
        self.cwd = cwd
        self.given: Mapping[str, str] = {}  # fields of the input that are taken to have these values
        self.process = Process()
        self.running: list[Source] = []  # the scripts that have started and not ended
        self._exits: dict[int, tuple[Constant, Site]] = {}

    @property
    def folder(self) -> str | None:
        """The current folder, if it is known."""
        moved = self.variables.get("PWD") or self.process.environment.get("PWD")
        return known(moved) if moved else self.cwd

    def resolve(self, path: Value) -> str | None:
        written = known(path)
        if written and (self.folder or written.startswith(("/", "~/"))):
            return self.workspace.resolve(self.folder or "/", written)
        return None

    def read_file(self, path: Value) -> Source | None:
        files, resolved = self.workspace.files, self.resolve(path)
        source = files.read(resolved) if resolved and files.is_file(resolved) else None
        return source if source and source.text.strip() else None

    def file_content(self, path: Value) -> Text | None:
        source = self.read_file(path)
        return literal(source.text)._replace(file=source) if source else None

    def site(self, place: Place) -> Site:
        return Site(place, self.process.language, self.flow.behind_dispatch, self.flow.exact)

    @contextmanager
    def within(self, process: Process) -> Iterator[None]:
        outer, self.process = self.process, process
        yield
        self.process = outer

    def subprocess(self, body: Step) -> Value:
        """Runs `body` with variables of its own, and gives its exit status."""
        flow, process = self.flow, self.process
        self._shadowed.append({})
        status = self.apart(body)
        self._shadowed.pop()
        self.process = process
        if isinstance(status, Text):
            self.flow = self.flow._replace(conditions=flow.conditions)
        return status

    def run(
        self,
        code: Code,
        language: Language,
        arguments: Sequence[Value] | None,
        path: str = "",
        started_as: Sequence[str] = (),
    ) -> Value:
        """Starts a program, which inherits the streams, the environment and the folder."""

        def start() -> Value:
            environment = {**self.process.environment, "0": literal(path or HOLE), "PWD": literal(self.folder or HOLE)}
            self.process = self.process._replace(
                language=language, arguments=arguments, environment=environment, started_as=started_as
            )
            self.variables = {}
            self.admit(code)
            # Each reader is slow to load, and they are seldom all needed.
            reader = import_module(f"{__package__}.{language}.statements")
            status: Value = reader.read(self, code)
            return status

        return self.subprocess(start)

    def admit(self, code: Code) -> None:
        """Pays for parsing. Minified code is not read, since much of the work here grows with a line's length."""
        self.spend(len(code.text) // 5)
        if max(map(len, code.text.split("\n"))) > MAX_LINE:
            raise LimitError(Limit.LINE)

    def capture(self, body: Step) -> tuple[Value, Value]:
        """What `body` writes to standard output, and its exit status."""
        pipe: Capture = []
        depth = self.depth
        with self.within(self.process._replace(sinks={**self.process.sinks, "1": pipe}, depth=depth)):
            status = self.subprocess(body)
        values = [value for value, _ in pipe]
        if not any(conditional for _, conditional in pipe):
            return concat(values), status
        fields = [value for value in values if isinstance(value, Input)]
        return fields[0] if fields == [Input()] else unknown(*values), status

    def write(self, descriptor: str, value: Value, place: Place, *, foreign: bool = False) -> None:
        sink = self.process.sinks.get(descriptor, "discarded")
        if not self.alive or (foreign and descriptor == "2" and sink != "stderr"):
            return
        if isinstance(sink, list):
            self.found.captured.add(place.span)
            sink.append((value, self.depth > self.process.depth))
            return
        diverted = self.process.diverted.get(descriptor) if sink != "stderr" else None
        if sink == "discarded" and not diverted:
            return
        self.note_length(value)
        texts = [as_text(one) for one in possible(value)]
        texts = [t._replace(json=one) if t.json else t for t in texts for one in possible(t.json or t)]
        flow, site = self.flow, self.site(place)
        for text in texts:
            self.spend(10 + len(self.found.writes) // 10 + len(text.text) // 100)
            bit = 1 << len(self.found.writes)
            json = text.json if isinstance(text.json, Record) else parse_printed(text, place)
            self.found.writes.append(
                model.Write(site, sink, text, json, foreign, diverted, flow.conditions, bit, flow.surely)
            )
            surely = self.flow.surely | bit if len(texts) == 1 and not foreign else self.flow.surely
            self.flow = self.flow._replace(surely=surely, maybe=self.flow.maybe | bit)

    def foreign(self, place: Place, *inputs: Value | str) -> Text:
        """A program or library that may print anything."""
        result = unknown(PROGRAM, *inputs)
        for descriptor in "12":
            self.write(descriptor, result, place, foreign=True)
        return result

    def not_understood(self, place: Place, what: str, *, unread: bool = False) -> Text:
        """Notes a gap: code that may do anything. What follows is still read, but is no longer exact.

        `what` is a noun phrase. `unread` is for a whole file or program of the hook's own. Gives an unknown value.
        """
        if not self.alive:
            return unknown(PROGRAM)
        found = self.found
        self.flow = self.flow._replace(gaps=self.flow.gaps | 1 << len(found.gaps))
        found.gaps.append(model.Gap(self.site(place), what, unread))
        found.may_read_stdin = found.may_read_any_field = True
        result = self.foreign(place)
        self.may_jump("exit", unknown(PROGRAM))
        return result

    def give_up(self, code: Code) -> Text:
        """A program that does not parse."""
        whole = Place(code, 0, len(code.text))
        self.found.unparsed.append(self.site(whole))
        return self.not_understood(whole, "code that cclint cannot parse", unread=True)

    def checkpoint(self) -> Callable[[], None]:
        undo_paths, process = super().checkpoint(), self.process
        pipes = [(sink, len(sink)) for sink in process.sinks.values() if isinstance(sink, list)]

        def undo() -> None:
            undo_paths()
            self.process = process
            for pipe, length in pipes:
                del pipe[length:]

        return undo

    def note_uncalled(self, names: Sequence[Place]) -> None:
        """The functions of a script that calls none."""
        if names:
            self.found.uncalled.append([self.site(name) for name in names])

    def exit(self, status: Value, place: Place) -> Value:
        return self.jump("exit", self._as_exit(status, place))

    def drop(self, result: Value, call: Place) -> None:
        """Notes a call of `main` whose result is not used, as if that were its exit code."""
        if call.text.startswith("main(") and call.text.count("(") == 1:
            self.discard(self._as_exit(result, call), call)

    def _as_exit(self, status: Value, place: Place) -> Value:
        def stated(code: Value) -> Value:
            if not isinstance(code, Constant) or id(code) in self._exits:
                return code
            code = Constant(int(code.value or 0) % 256, code.place)
            self._exits[id(code)] = code, self.site(code.place or place)
            return code

        status = each(status, stated)
        if self.alive:
            self.found.blocks += (ending for ending in self.endings(status) if ending.code == 2)
        return status

    def discard(self, status: Value, place: Place) -> None:
        """Notes that an exit status goes no further than `place`."""
        if not self.flow.exact:  # what was not understood may have changed how statuses are passed on
            return
        exits = (self._exits[id(code)] for code in possible(status) if id(code) in self._exits)
        self.found.swallowed += ((self.site(place), site) for code, site in exits if code.value == 2 and self.alive)

    def endings(self, status: Value) -> list[Ending]:
        return [self._ending(code, flow) for code, flow in self.options(status, self.flow)]

    def read_stdin(self, place: Place) -> Value:
        if self.process.stdin is not None:
            return self.process.stdin
        if self.alive:
            self.found.stdin_reads.append(self.site(place))
            if first := self.process.stdin_taken or self.flow.drained:
                self.found.empty_reads.append(model.EmptyRead(self.site(place), first))
            self.flow = self.flow._replace(drained=self.flow.drained or place)
        return Input()

    def reopen(self, path: str | None, place: Place) -> str | None:
        """The descriptor that a path such as `/dev/stdin` stands for."""
        descriptor = _DEVICES.get(path or "")
        sink = self.process.sinks.get(descriptor or "")
        is_own = self.process.stdin is None if descriptor == "0" else sink in ("stdout", "stderr")
        if path and is_own and self.alive:
            self.found.reopened.append((self.site(place), path))
        return descriptor

    def field(self, owner: Input, key: str, place: Place) -> Value:
        path = (*owner.path, key)
        self.spend(10 + len(self.found.fields) // 5)
        if self.alive:
            self.found.fields.append(model.FieldRead(self.site(place), path))
        if not owner.path and (key == "hook_event_name" or key in self.given):
            return Text((Piece(self.given.get(key, self.event)),), frozenset([f".{key}"]))
        if is_of_other_event(path[0], self.event):
            self.undecided.add("." + ".".join(path))
        return Input(path, parsed=True)

    def variable(self, name: str, place: Place, has_default: bool = False) -> Value:
        """A variable of the environment."""
        if name in self.process.environment:
            return self.process.environment[name]
        if self.alive and self.flow.exact:
            self.found.variables.append(model.NamedRead(self.site(place), name, has_default))
        return unknown()

    def argument(self, number: int, place: Place, has_default: bool = False) -> Value:
        """Counted from 1."""
        given = self.process.arguments
        if given is None or number < 1:
            return unknown(ARGUMENTS)
        if number <= len(given):
            return given[number - 1]
        if self.alive:
            self.found.arguments.append(model.NamedRead(self.site(place), str(number), has_default))
        return Text((), frozenset([ARGUMENTS]))

    def equals(self, left: Value, right: Value, place: Place) -> Value:
        for one, other in ((left, right), (right, left)):
            if isinstance(one, Input) and isinstance(other, Text) and known(other) and self.alive:
                self.found.comparisons.append(model.Comparison(self.site(place), one.path, other, one.quoted_by))

        def compare(one: Value) -> Value:
            return searched(one, right) if None in (known(one), known(right)) else Constant(known(one) == known(right))

        return each(left, compare)

    def note_prefix(self, subject: Value, prefix: Value, place: Place) -> None:
        if isinstance(subject, Input) and isinstance(prefix, Text) and known(prefix) and self.alive:
            self.found.prefixes.append(model.Comparison(self.site(place), subject.path, prefix, subject.quoted_by))

    def execute(self, code: Value, place: Place) -> None:
        if self.alive:
            self.note_length(code)
            is_written_out = all(isinstance(one, Text) and one.text.strip()[:1] != HOLE for one in possible(code))
            self.found.executions.append(model.Execution(self.site(place), unknown(code).origins, is_written_out))

    def note_length(self, value: Value) -> None:
        if TOO_LONG in origins(value):
            self.found.blurred_by.add(Limit.TEXT)

    def _ending(self, status: Value, flow: Flow) -> Ending:
        code = int(status.value or 0) if isinstance(status, Constant) else None
        site = self._exits[id(status)][1] if id(status) in self._exits else None
        maybe = [write for write in self.found.writes if write.bit & flow.maybe]
        self.spend(len(self.found.writes) // 10)
        surely = [write for write in maybe if write.bit & flow.surely]
        site = site and site._replace(behind_dispatch=site.behind_dispatch or flow.behind_dispatch, exact=flow.exact)
        return Ending(code, site, surely, maybe, flow, unknown(status).origins)

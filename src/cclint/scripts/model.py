"""What a hook does, in terms that are the same for every language."""

from __future__ import annotations

from enum import Enum, auto
from functools import cached_property
from typing import Literal, NamedTuple

from cclint.scripts.values import HOLE, Flow, Origins, Record, Text
from cclint.source import Source, Span
from cclint.syntax.code import Place

Language = Literal["shell", "python", "javascript"]
Stream = Literal["stdout", "stderr", "discarded"]


MAX_STEPS = 100_000  # a script of a few hundred lines takes a few thousand
MAX_STEPS_FOR_ALL = 1_000_000
MAX_LINE = 30_000
MAX_VALUES = 1_000
MAX_NESTED_RUNS = 3
MISSING = "that is not in the repository"  # how the gap for such a file ends


class Limit(Enum):
    """What kept the interpreter from following all of a hook."""

    STEPS = auto()
    STEPS_FOR_ALL = auto()  # the hooks before it took them
    DEPTH = auto()  # of nested code
    LINE = auto()
    STREAMS = auto()  # the script replaces its own streams, or the functions that write to them
    VALUES = auto()  # that one variable or exit status may have
    TEXT = auto()
    NESTED_RUNS = auto()  # of a script that starts itself


class Site(NamedTuple):
    """Where a script does something."""

    place: Place
    language: Language
    behind_dispatch: bool  # under a test of the event or the arguments that could not be decided
    exact: bool = True  # all that happens on the way here was understood


class Gap(NamedTuple):
    """Code that was not understood. It may print, read standard input, set variables, or end with any code."""

    site: Site
    what: str  # a noun phrase, such as "an `eval`"
    unread: bool  # it is a whole file or program of the hook's own that was not read


class Write(NamedTuple):
    site: Site
    stream: Stream
    value: Text
    json: Record | None  # what it parses to
    foreign: bool  # a program or library that cclint cannot see into, which may also print nothing
    diverted: Place | None  # the redirection that took it from standard error, or to the terminal or a file called `2`
    conditions: tuple[Origins, ...]
    bit: int
    after: int  # the writes that surely come before it

    @property
    def text(self) -> str:
        return self.value.text.strip()

    @property
    def cause(self) -> Origins:
        """What the innermost condition depends on."""
        return self.conditions[-1] if self.conditions else frozenset()

    @property
    def is_plain(self) -> bool:
        """Surely not a JSON object."""
        return self.text[:1] not in ("", "{", HOLE)


class Ending(NamedTuple):
    code: int | None  # None: it is not known
    site: Site | None  # of the code, where the script states it
    surely: list[Write]
    maybe: list[Write]  # the sure ones too
    flow: Flow
    origins: Origins  # of a code that is not known

    @property
    def conditions(self) -> tuple[Origins, ...]:
        return self.flow.conditions

    @property
    def cause(self) -> Origins:
        """What the innermost condition depends on."""
        return self.conditions[-1] if self.conditions else frozenset()

    @property
    def last_words(self) -> list[Write]:
        """What the script itself prints under that condition."""
        return [write for write in self.surely if len(write.conditions) >= len(self.conditions)]


class FieldRead(NamedTuple):
    site: Site  # of the last key
    path: tuple[str, ...]


class NamedRead(NamedTuple):
    """An environment variable that the script has not set, or an argument that the command does not pass."""

    site: Site  # of the whole expression
    name: str
    has_default: bool


class EmptyRead(NamedTuple):
    """A read of standard input when nothing is left."""

    site: Site
    first: Place  # what took it


class Comparison(NamedTuple):
    """A test of whether an input field equals some text."""

    site: Site
    path: tuple[str, ...]
    text: Text
    quoted_by: Place | None


class Execution(NamedTuple):
    """Text that is run as code."""

    site: Site
    origins: Origins
    is_written_out: bool  # the script spells it out, but for values that it fills in


class Pattern(NamedTuple):
    """What a test in the shell looks for."""

    site: Site
    test: Literal["[", "[[", "=~", "grep"]  # the last is a grep with basic patterns
    text: str  # as it is written, or for grep as it is passed


class UndefinedName(NamedTuple):
    """A name that nothing in a Python program defines."""

    site: Site
    conditions: tuple[Origins, ...]


class Behaviour:
    def __init__(self) -> None:
        self.stopped_by: Limit | None = None  # nothing is then known of the hook, but for some of its `scripts`
        self.blurred_by: set[Limit] = set()  # each made something unknown, and the rest was followed
        self.steps = 0  # that it took to follow
        self.gaps: list[Gap] = []
        self.endings: list[Ending] = []
        self.blocks: list[Ending] = []  # each `exit 2`, whether or not the hook ends with it
        self.swallowed: list[tuple[Site, Site]] = []  # what discards an `exit 2`, and that exit
        self.writes: list[Write] = []
        self.captured: set[Span] = set()  # the places whose output goes into a pipe or a variable
        self.fields: list[FieldRead] = []
        self.added_fields: set[tuple[str, ...]] = set()  # put into the parsed input by the script itself
        self.variables: list[NamedRead] = []
        self.arguments: list[NamedRead] = []
        self.stdin_reads: list[Site] = []
        self.empty_reads: list[EmptyRead] = []
        self.reopened: list[tuple[Site, str]] = []  # the hook's own streams, opened by that path
        self.comparisons: list[Comparison] = []
        self.prefixes: list[Comparison] = []  # tests of how a field starts
        self.executions: list[Execution] = []
        self.patterns: list[Pattern] = []
        self.fatal_searches: list[tuple[Site, str]] = []  # under `set -e`, a grep whose output goes in that variable
        self.undefined: list[UndefinedName] = []
        self.unparsed: list[Site] = []  # whole programs
        self.uncalled: list[list[Site]] = []  # the functions of each script that calls none
        self.wrong_module_names: list[Site] = []  # what a Python script that does nothing else takes `__name__` for
        self.early_exits: list[Site] = []  # of Node.js, before the listeners on its input are called
        self.tested: set[str] = set()  # the origins of all that decides a branch
        self.scripts: list[Source] = []
        self.exit_intercepted = False  # by a trap or a handler, which may put another code in its place
        self.may_read_stdin = False  # in a way that was not followed
        self.may_read_any_field = False

    @property
    def partial(self) -> bool:
        """Whether code that was not understood may take part."""
        return bool(self.gaps) or self.exit_intercepted

    @property
    def is_exact(self) -> bool:
        """Whether all of the hook was understood. Only then is what it never does known."""
        return not (self.partial or self.stopped_by or self.blurred_by) and bool(self.endings)

    @cached_property
    def reached(self) -> set[Span]:
        """The places where it does something."""
        steps: list[Write | Ending | FieldRead | NamedRead | Comparison]
        steps = [*self.writes, *self.endings, *self.fields, *self.variables, *self.arguments, *self.comparisons]
        return {step.site.place.span for step in steps if step.site}

    def endings_after(self, write: Write) -> list[Ending]:
        return [ending for ending in self.endings if ending.flow.maybe & write.bit]

    def always_with(self, write: Write) -> list[Write]:
        """The other writes that are made whenever this one is."""
        shared = -1 if (endings := self.endings_after(write)) else 0
        for ending in endings:
            shared &= ending.flow.surely
        return [other for other in self.writes if other.bit & (shared | write.after) and other is not write]

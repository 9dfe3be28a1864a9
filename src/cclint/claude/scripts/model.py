"""What a hook does, in terms that are the same for every language."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cclint.claude.scripts.values import HOLE, Origins, Record, Text
from cclint.source import Source
from cclint.syntax.code import Place

Language = Literal["shell", "python", "javascript"]
Stream = Literal["stdout", "stderr", "discarded"]


class Site(NamedTuple):
    """Where a script does something."""

    place: Place
    language: Language
    doubtful: bool  # it may be meant for another event, or for other arguments


class Write(NamedTuple):
    site: Site
    stream: Stream
    value: Text
    json: Record | None  # what it parses to
    foreign: bool  # a program or library that cclint cannot see into, which may also print nothing
    diverted: Place | None  # the redirection that took it from standard error
    conditions: tuple[Origins, ...]
    bit: int
    after: int  # the writes that surely come before it

    @property
    def text(self) -> str:
        return self.value.text.strip()

    @property
    def is_plain(self) -> bool:
        """Surely not a JSON object."""
        return self.text[:1] not in ("", "{", HOLE)


class Ending(NamedTuple):
    code: int | None  # None: it is not known
    site: Site | None  # of the code, where the script states it
    surely: list[Write]
    maybe: list[Write]  # the sure ones too
    conditions: tuple[Origins, ...]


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


class Behaviour:
    def __init__(self) -> None:
        self.endings: list[Ending] = []
        self.blocks: list[Ending] = []  # each `exit 2`, whether or not the hook ends with it
        self.writes: list[Write] = []
        self.fields: list[FieldRead] = []
        self.added_fields: set[tuple[str, ...]] = set()  # put into the parsed input by the script itself
        self.variables: list[NamedRead] = []
        self.arguments: list[NamedRead] = []
        self.stdin_reads: list[Site] = []
        self.empty_reads: list[EmptyRead] = []
        self.comparisons: list[Comparison] = []
        self.executions: list[Execution] = []
        self.tested: set[str] = set()  # the origins of all that decides a branch
        self.scripts: list[Source] = []
        self.partial = False  # it loads code that was not read, which may set variables or end it

    def endings_after(self, write: Write) -> list[Ending]:
        return [ending for ending in self.endings if any(other is write for other in ending.maybe)]

    def always_with(self, write: Write) -> list[Write]:
        """The other writes that are made whenever this one is."""
        shared = -1 if (endings := self.endings_after(write)) else 0
        for ending in endings:
            shared &= sum(other.bit for other in ending.surely)
        return [other for other in self.writes if other.bit & (shared | write.after) and other is not write]

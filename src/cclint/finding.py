"""What a rule reports, and how it can be fixed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cclint.source import Span


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    @property
    def rank(self) -> int:
        """0 for the gravest."""
        return list(Level).index(self)


class Evidence(StrEnum):
    """Whether the structure of the configuration proves what a finding says.

    Words in a message, a comment or a name can only raise a suspicion. So can code that was not fully understood.
    """

    PROVEN = "proven"
    SUSPECTED = "suspected"

    @classmethod
    def proven_if(cls, is_proof: object) -> Evidence:
        return cls.PROVEN if is_proof else cls.SUSPECTED


class Impact(StrEnum):
    """How much the author loses, if the finding is true."""

    FULL = "full"  # what the rule is about
    REDUCED = "reduced"  # it works all the same, fails in some modes only, or may not be meant for Claude Code
    ADVICE = "advice"  # nothing


class Edit(NamedTuple):
    """Replaces a span. Write line ends as `\\n`: they are saved in the file's own form."""

    span: Span
    text: str


class Create(NamedTuple):
    """A new file. Line ends are saved as given."""

    path: str
    text: str
    executable: bool = False
    permissions: int | None = None  # the mode of the file that the text comes from, so that private text stays so


class Move(NamedTuple):
    """Moves a file, a link or a whole folder. Edits in the same fix name the old path."""

    path: str
    to: str


class CreateLink(NamedTuple):
    path: str
    target: str


class Rewrite(NamedTuple):
    """Replaces a whole file with `text` in UTF-8, or a link with one that leads to `text`."""

    path: str
    text: str


class MakeExecutable(NamedTuple):
    path: str


Change = Edit | Create | CreateLink | Move | Rewrite | MakeExecutable


class Fix(NamedTuple):
    """Changes that are made together or not at all.

    A safe fix has one possible meaning, and neither widens a permission nor starts a command that did not run before.
    """

    title: str
    changes: Sequence[Change]
    safe: bool = False
    commutes: bool = False  # with others of its rule, in any order, where their edits do not overlap

    @property
    def paths(self) -> list[str]:
        named = [change.span.path if isinstance(change, Edit) else change.path for change in self.changes]
        return named + [change.to for change in self.changes if isinstance(change, Move)]


Fixer = Callable[[], Fix | None]


class Related(NamedTuple):
    """Another place that takes part in a finding."""

    span: Span
    label: str


class Finding(NamedTuple):
    """A rule says what it knows and what is lost. From that, `engine.levels` alone makes a level."""

    evidence: Evidence
    span: Span
    message: str  # what happens
    help: str = ""  # what to write instead
    fix: Fixer | None = None
    related: Sequence[Related] = ()
    tokens: int = 0  # about what each request pays for it. `engine.savings` measures what mending it saves.
    dollars: float = 0.0  # saved over the period on record, where transcripts show it
    measure: int = 0  # the size that is over a limit, if that is the fault. A baseline hides no growth.
    variant: str = ""  # how it fails, where one place can fail in several ways. A baseline hides only that way.
    impact: Impact = Impact.FULL
    rule: str = ""  # set by the engine
    level: Level = Level.NOTE  # set by the engine

"""What a rule reports, and how it can be mended."""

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


class Edit(NamedTuple):
    """Replaces a span. Write line ends as `\\n`: they are saved in the file's own form."""

    span: Span
    text: str


class Create(NamedTuple):
    """A new file. Line ends are saved as given."""

    path: str
    text: str
    executable: bool = False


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
    level: Level
    span: Span
    message: str  # what happens
    help: str = ""  # what to write instead
    fix: Fixer | None = None
    related: Sequence[Related] = ()
    tokens: int = 0  # saved on each request once it is mended
    dollars: float = 0.0  # saved over the period on record, where transcripts show it
    rule: str = ""  # set by the engine

"""Fixes that are made on an overlay, and not yet written."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from cclint.engine.access.comparison import Comparison
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.overlay import Content
from cclint.finding import Finding, Fix, Move
from cclint.source import Source


class Step(NamedTuple):
    finding: Finding
    fix: Fix
    paths: Collection[str]  # every file that it writes or removes


class Harm(NamedTuple):
    path: str  # the file that is to blame
    reason: str


class Trial:
    def __init__(
        self, before: Target, after: Target, steps: Sequence[Step], contents: Mapping[str, Content | None]
    ) -> None:
        self.before = before
        self.after = after
        self.steps = steps
        self.contents = contents

    @cached_property
    def old_texts(self) -> dict[str, Source]:
        """The changed files as they were."""
        return {path: source for path in self.contents if (source := self.before.workspace.files.read(path))}

    @cached_property
    def new_texts(self) -> dict[str, Source]:
        return {path: source for path in self.contents if (source := self.after.workspace.files.read(path))}

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.before.project, self.after.project)

    @cached_property
    def moves(self) -> list[Move]:
        return [change for step in self.steps for change in step.fix.changes if isinstance(change, Move)]

    def origin(self, path: str) -> str:
        """Where that file lay before."""
        for move in reversed(self.moves) if path in self.contents else ():
            if paths.is_within(path, move.to):
                path = move.path + path[len(move.to) :]
        return path

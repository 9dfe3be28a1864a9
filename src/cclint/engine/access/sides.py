"""Two states of a project, and which skill, agent or plugin of one is which in the other."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property

from cclint.claude.access import Access, Part, Reach
from cclint.claude.plugins.parts import Plugin
from cclint.claude.project import Project
from cclint.engine.access.changes import where


class Sides:
    def __init__(self, before: Project, after: Project) -> None:
        self.before = Access(before)
        self.after = Access(after)

    def lasting(self, reach: Reach) -> Reach:
        """Under its later name, if it has been renamed or moved."""
        return self._renamed.get(reach, reach)

    def is_in_both(self, reach: Reach) -> bool:
        """A limit on a skill or an agent comes and goes with it, and then changes nothing."""
        return reach.kind in ("session", "plugin") or self.lasting(reach) in self._in_both

    def where(self, reach: Reach) -> str:
        return where(self.lasting(reach), self.after.workspace)

    @cached_property
    def _in_both(self) -> set[Reach]:
        return set(map(self.lasting, self.before.parts)) & self.after.parts.keys()

    @cached_property
    def _renamed(self) -> dict[Reach, Reach]:
        gone = {reach: part for reach, part in self.before.parts.items() if reach not in self.after.parts}
        new = {reach: part for reach, part in self.after.parts.items() if reach not in self.before.parts}
        renamed = {}
        marks: tuple[Callable[[Part], Hashable], ...] = (lambda part: part.source.path, lambda part: part.name, _body)
        for mark in marks:
            by_mark = {(reach.kind, mark(part)): reach for reach, part in new.items() if mark(part)}
            for reach, part in list(gone.items()):
                if later := by_mark.pop((reach.kind, mark(part)), None):
                    renamed[reach] = later
                    del gone[reach], new[later]
        return renamed


def _body(part: Part) -> tuple[str, ...]:
    return () if isinstance(part, Plugin) else tuple(part.frontmatter.body.text.split())

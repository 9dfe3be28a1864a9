"""The score, and the steps that raise it. docs/report.md gives the formula."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cclint.finding import Finding, Level


class Tariff(NamedTuple):
    """The points that one rule takes at one level. A mistake made 700 times is still one habit."""

    first: int
    further: int
    most: int


TARIFFS = {Level.ERROR: Tariff(12, 4, 24), Level.WARNING: Tariff(4, 1, 10), Level.NOTE: Tariff(0, 0, 0)}
GRADES = {"A": 90, "B": 80, "C": 70, "D": 60, "F": 0}  # the least score for each


class Charge(NamedTuple):
    finding: Finding
    points: int


class Tally(NamedTuple):
    """The findings of one rule at one level."""

    rule: str
    level: Level
    charges: list[Charge]

    @property
    def points(self) -> int:
        return sum(charge.points for charge in self.charges)

    @property
    def due(self) -> int:
        """The points that it would take if the score did not stop at 0."""
        first, further, most = TARIFFS[self.level]
        return min(first + further * (len(self.charges) - 1), most)


class Rise(NamedTuple):
    """What fixing a whole tally gains, once the tallies before it are fixed."""

    tally: Tally
    gain: int
    after: int  # the score


class Score(NamedTuple):
    points: int
    tallies: list[Tally]  # the gravest first

    @property
    def grade(self) -> str:
        return grade_of(self.points)

    @property
    def due(self) -> int:
        return sum(tally.due for tally in self.tallies)

    @property
    def rises(self) -> list[Rise]:
        """The way to 100: what takes most comes first, and of equals, what has fewest findings."""
        rises, due, before = [], self.due, self.points
        for tally in sorted((one for one in self.tallies if one.due), key=lambda one: (-one.due, len(one.charges))):
            due -= tally.due
            after = max(100 - due, 0)
            rises.append(Rise(tally, after - before, after))
            before = after
        return rises


def grade_of(points: int) -> str:
    return next(grade for grade, least in GRADES.items() if points >= least)


def score(findings: Sequence[Finding]) -> Score:
    tallies: dict[tuple[str, Level], Tally] = {}
    left = 100
    for finding in sorted(findings, key=lambda f: (f.level.rank, f.rule, -f.dollars, -f.tokens)):
        tally = tallies.setdefault((finding.rule, finding.level), Tally(finding.rule, finding.level, []))
        first, further, most = TARIFFS[finding.level]
        due = first + further * len(tally.charges)  # for the rule so far, this finding included
        points = min(0 if due > most else further if tally.charges else first, left)
        tally.charges.append(Charge(finding, points))
        left -= points
    return Score(left, sorted(tallies.values(), key=lambda tally: (tally.level.rank, -tally.due)))

"""The score, and the changes that save most. docs/report.md gives the formula."""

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
    """The findings of one rule at one level, those that save most first."""

    rule: str
    level: Level
    charges: list[Charge]

    @property
    def points(self) -> int:
        return sum(charge.points for charge in self.charges)

    @property
    def tokens(self) -> int:
        return sum(charge.finding.tokens for charge in self.charges)

    @property
    def dollars(self) -> float:
        return sum(charge.finding.dollars for charge in self.charges)


class Score(NamedTuple):
    points: int
    tallies: list[Tally]  # the gravest first

    @property
    def grade(self) -> str:
        return next(grade for grade, least in GRADES.items() if self.points >= least)

    def best_savings(self, dollars_per_token: float) -> list[Tally]:
        """`dollars_per_token` puts tokens and recorded dollars on one scale. It is 0 without transcripts."""
        saving = [tally for tally in self.tallies if tally.tokens or tally.dollars]
        return sorted(saving, key=lambda t: (-max(t.dollars, t.tokens * dollars_per_token), -t.tokens))[:3]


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
    return Score(left, sorted(tallies.values(), key=lambda tally: (tally.level.rank, -tally.points)))

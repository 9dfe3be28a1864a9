"""What is wrong with one permission rule.

Four lint rules share one diagnosis of each permission rule, so that a rule with several faults gets one finding.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cclint.checks.rule import FixKind
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.finding import Evidence, Impact

Kind = Literal["malformed", "tool-unknown", "never-matches", "too-narrow"]


class Diagnosis(NamedTuple):
    kind: Kind  # the lint rule that reports it, after `permission-`
    evidence: Evidence
    why: str
    instead: Sequence[str] = ()  # the rules to write in its place
    # Set only where `instead` is what was written, spelt as Claude Code needs it. No fix of an allow rule is safe.
    fix: FixKind | None = None
    help: str = ""  # where `instead` cannot say it
    impact: Impact = Impact.FULL

    @property
    def matches_nothing(self) -> bool:
        return self.kind != "too-narrow"


class Place(NamedTuple):
    """Where a rule stands."""

    session: Session
    scope: Scope
    effect: str  # allow, ask or deny

    @property
    def restricts(self) -> bool:
        return self.effect != "allow"


def never_matches(
    tool: str, evidence: Evidence, why: str, *contents: str, fix: FixKind | None = None, help: str = ""
) -> Diagnosis:
    """A well-formed rule for `tool` that matches no call, and the contents that would."""
    return Diagnosis("never-matches", evidence, why, _rules(tool, contents), fix, help)


def too_narrow(tool: str, why: str, *contents: str, help: str = "") -> Diagnosis:
    """A rule that matches only some of the calls that it seems to. Only its author knows if that is wanted."""
    return Diagnosis("too-narrow", Evidence.SUSPECTED, why, _rules(tool, contents), help=help)


def _rules(tool: str, contents: Sequence[str]) -> list[str]:
    return [tool if content == "*" else f"{tool}({content})" for content in contents]

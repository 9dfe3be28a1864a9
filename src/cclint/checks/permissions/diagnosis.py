"""The terms in which a permission rule is judged."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from cclint.claude.session import Session
from cclint.claude.workspace import Scope


class Sureness(IntEnum):
    HARMLESS = 0
    LIKELY = 1
    CERTAIN = 2
    PLAIN = 3  # certain, and only one thing can have been meant


HARMLESS, LIKELY, CERTAIN, PLAIN = Sureness


class Flaw(NamedTuple):
    kind: Literal["malformed", "unknown-tool", "never-matches", "partial"]
    sureness: Sureness
    why: str
    meant: Sequence[str] = ()  # the rules to write in its place


class Place(NamedTuple):
    """Where a rule stands."""

    session: Session
    scope: Scope
    effect: str  # allow, ask or deny

    @property
    def is_guard(self) -> bool:
        return self.effect != "allow"


def dead(tool: str, sureness: Sureness, why: str, *contents: str) -> Flaw:
    """A well-formed rule for `tool` that matches no call, and the contents that would."""
    return Flaw("never-matches", sureness, why, [tool if text == "*" else f"{tool}({text})" for text in contents])


def narrow(tool: str, why: str, *contents: str, sureness: Sureness = LIKELY) -> Flaw:
    """A rule that matches some of the calls that it seems to."""
    return dead(tool, sureness, why, *contents)._replace(kind="partial")

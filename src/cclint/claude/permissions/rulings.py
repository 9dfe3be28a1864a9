"""What the permission check makes of a call, or of one part of it."""

from __future__ import annotations

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from cclint.claude.permissions.rules import PermissionRule
from cclint.claude.workspace import Scope
from cclint.source import Span


class Verdict(StrEnum):
    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"
    UNKNOWN = "unknown"


class Entry(NamedTuple):
    """A rule in one of the `allow`, `ask` and `deny` lists."""

    effect: Verdict
    rule: PermissionRule
    text: str
    span: Span
    scope: Scope


class Cause(Enum):
    RULE = auto()
    NO_RULE = auto()

    # It runs without a rule.
    READ_ONLY = auto()
    WORKING_FOLDER = auto()
    OWN_FOLDER = auto()  # one that Claude Code keeps memory in
    NEVER_ASKS = auto()
    ACCEPTED_EDIT = auto()
    BYPASSED = auto()
    SANDBOXED = auto()

    # No allow rule covers these.
    PROTECTED_PATH = auto()
    CRITICAL_PATH = auto()
    LINK_OUT = auto()
    BACKGROUND = auto()
    PLANNING = auto()
    NEEDS_THE_USER = auto()

    # No rule for the command itself covers these, though a bare `Bash` does.
    OUTSIDE = auto()
    REDIRECTION = auto()
    UNCHECKABLE = auto()
    UNCHECKABLE_PATH = auto()
    RUNS_OTHER_COMMANDS = auto()
    CD_WITH_GIT = auto()
    CD_WITH_PATH = auto()
    SEVERAL_CDS = auto()
    COPY_WITH_OPTIONS = auto()

    # The call cannot be made.
    NOT_OFFERED = auto()
    NOT_FOR_THE_MODEL = auto()

    # It cannot be told from the files.
    AUTO_CHECK = auto()
    MAYBE_SANDBOXED = auto()
    MAYBE_PREAPPROVED = auto()
    MAYBE_READ_ONLY = auto()
    NOT_MODELLED = auto()


_PAST_ALLOW_RULES = (
    Cause.PROTECTED_PATH, Cause.CRITICAL_PATH, Cause.LINK_OUT, Cause.BACKGROUND, Cause.PLANNING, Cause.NEEDS_THE_USER,
)  # fmt: skip


class Ruling(NamedTuple):
    verdict: Verdict
    cause: Cause
    subject: str  # the command, path, host or tool that it is about
    entry: Entry | None = None

    @classmethod
    def by(cls, entry: Entry, subject: str) -> Ruling:
        return cls(entry.effect, Cause.RULE, subject, entry)

    @property
    def is_firm(self) -> bool:
        """Whether it stands even where a rule allows the whole tool."""
        is_restricted = self.cause is Cause.RULE and self.verdict is Verdict.ASK
        return self.cause in _PAST_ALLOW_RULES or is_restricted or self.verdict is Verdict.DENY


def strictest(rulings: list[Ruling]) -> Ruling:
    """The one that decides the whole call. Of equals, the first that names a rule."""
    order = (Verdict.DENY, Verdict.ASK, Verdict.UNKNOWN, Verdict.ALLOW)

    def rank(ruling: Ruling) -> tuple[int, bool, bool, bool]:
        is_critical = ruling.cause is Cause.CRITICAL_PATH
        return order.index(ruling.verdict), not ruling.is_firm, ruling.entry is None, not is_critical

    return min(rulings, key=rank)

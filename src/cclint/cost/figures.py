"""The one set of figures that the terminal, JSON and the page show. `engine.figures` works them out.

An amount of None is unpriced, which is not the same as free.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from cclint.cost.usage import Emitter, Output, SessionUsage, Spend, Usage
from cclint.cost.usage_unused import Unused


class ProjectCost(NamedTuple):
    path: str  # of the main checkout, or of the folder that a session outside git began in
    spend: Spend
    sessions: int


class SessionCost(NamedTuple):
    id: str
    project: str
    usage: SessionUsage


class PluginCost(NamedTuple):
    """The two amounts do not overlap."""

    name: str
    tokens: int  # on each request, where it is turned on today
    work: Spend  # the requests made while one of its skills or agents ran
    context_dollars: float  # its listings and outputs, as carried by all other requests
    is_used: bool
    is_priced: bool

    @property
    def dollars(self) -> float | None:
        return self.work.dollars + self.context_dollars if self.is_priced else None


class Step(NamedTuple):
    """One change of the plan. Its saving is what is left after the other steps, so the steps add up."""

    kind: str  # the id of the rule that knows it, or a name of the same form
    title: str
    evidence: str
    edit: str  # what to do. It ends in a colon where a snippet follows.
    snippet: str = ""  # fit to show as it is. To mask it again would put stars in place of its values.
    file: str = ""  # that the snippet goes in, from the project's root
    dollars: float = 0.0  # that it would have saved in the period
    tokens: int = 0  # fewer at start, as `cclint context` shows afterwards
    projects: Sequence[str] = ()  # where to make it, the one that gains most first


class Side(NamedTuple):
    """What came before a moment, or after it. None stands where there is nothing to average."""

    spend: Spend
    sessions: int  # that lie wholly on this side
    dollars_per_request: float | None
    dollars_per_session: float | None
    context_per_request: int | None  # tokens
    first_request: int | None  # tokens, in the median session


class Comparison(NamedTuple):
    time: float
    before: Side
    after: Side
    spanning_sessions: int  # their requests count on either side, but as sessions they count on neither


class Figures(NamedTuple):
    """Lists have the dearest first, and weeks are in order."""

    usage: Usage  # of all the projects: the total, models, days, subagents and what is not itemised
    projects: list[ProjectCost]
    sessions: list[SessionCost]
    weeks: dict[date, Spend]  # by their Monday
    plugins: list[PluginCost]
    outputs: list[tuple[Emitter, Output]]  # fit to show: none is named by a prompt
    unused: list[Unused]
    unread_memories: list[str]  # paths as people read them
    plan: list[Step]
    comparison: Comparison | None

    @property
    def saving(self) -> float:
        return sum(step.dollars for step in self.plan)

    def priced(self, dollars: float) -> float | None:
        """For a share of the total, such as an output's."""
        return dollars if self.usage.total.is_priced else None


def compare(usage: Usage, time: float) -> Comparison:
    """`usage` was read with a period that is split at `time`."""
    sessions = [session for session in usage.sessions.values() if session.requests]
    before = [session for session in sessions if session.ended < time]
    after = [session for session in sessions if session.started >= time]
    sides = _side(usage, False, before), _side(usage, True, after)
    return Comparison(time, *sides, len(sessions) - len(before) - len(after))


def _side(usage: Usage, is_after: bool, sessions: list[SessionUsage]) -> Side:
    spend = usage.spend(lambda line: line.is_after_split == is_after)
    priced_requests = spend.requests - spend.unpriced_requests
    whole = [each.dollars for each in sessions if not (each.unpriced_requests or each.is_cut)]
    starts = sorted(each.first_request for each in sessions if each.first_request)
    return Side(
        spend,
        len(sessions),
        spend.dollars / priced_requests if priced_requests else None,
        sum(whole) / len(whole) if whole else None,
        spend.tokens.context // spend.requests if spend.requests else None,
        starts[len(starts) // 2] if starts else None,
    )

"""Books each request once, however many lines and files repeat it."""

from __future__ import annotations

from datetime import date
from math import inf
from operator import add
from typing import NamedTuple

from cclint.cost.period import Period
from cclint.cost.prices import Tokens
from cclint.cost.transcripts.records import Bill
from cclint.cost.usage import Line, Origin, SessionUsage, Usage


class Request(NamedTuple):
    id: str | None
    session: str
    time: float
    model: str
    bill: Bill
    origin: Origin
    agent: str = ""
    plugin: str = ""
    searching: bool = False
    opens_session: bool = False


class Booking(NamedTuple):
    line: Line
    tokens: Tokens
    context: int  # the size of the conversation


class Ledger:
    """`usage` is that of the project being read. Ids are kept as hashes, which take a third of the memory."""

    def __init__(self, usage: Usage, period: Period) -> None:
        self.usage = usage
        self.period = period
        self._booked_output: dict[int, int] = {}
        self._seen: set[int] = set()
        self._lines: dict[tuple[object, ...], tuple[Line, list[int]]] = {}  # by all that decides the line
        self._cut: set[str] = set()  # sessions with a request outside the period

    def is_new(self, id: str | None, time: float) -> bool:
        """Whether an event lies in the period, and has not been met before in a file that a fork has copied."""
        if not self.period.holds(time) or (id and hash(id) in self._seen):
            return False
        self._seen.add(hash(id))
        return True

    def session(self, id: str) -> SessionUsage:
        sessions = self.usage.sessions
        return sessions.get(id) or sessions.setdefault(id, SessionUsage(is_cut=id in self._cut))

    def book(self, request: Request) -> Booking | None:
        """None for a request that is not new."""
        if not self.period.holds(request.time):
            self._cut.add(request.session)
            if session := self.usage.sessions.get(request.session):
                session.is_cut = True
            return None
        tokens, key = request.bill.tokens(), hash(request.id)
        booked = self._booked_output.get(key) if request.id else None
        self._booked_output[key] = max(tokens.output, booked or 0)
        context = tokens.context
        if booked is not None:
            if tokens.output > booked:  # the earlier copy was written while the response still streamed
                self._enter(request, Tokens(output=tokens.output - booked), context, requests=0)
            return None
        line = self._enter(request, tokens, context, requests=1)
        for step in request.bill.iterations or ():
            if step.type == "advisor_message":
                advice = request._replace(model=step.model or request.model, bill=step, searching=False)
                self._enter(advice, step.tokens(), step.tokens().context, requests=1)
            else:
                context = step.tokens().context  # the whole bill sums the steps
        if request.origin == "conversation":
            self._measure(request, context)
        return Booking(line, tokens, context)

    def _enter(self, request: Request, tokens: Tokens, context: int, requests: int) -> Line:
        _, id, time, model, bill, origin, agent, plugin, searching, _ = request
        usage, session, split = self.usage, self.session(id), self.period.split
        rates = usage.prices.rates(model, context, fast=bill.speed == "fast", us_only=bill.inference_geo == "us")
        searches = requests * (bill.server_tool_use.web_search_requests or 0) if bill.server_tool_use else 0
        # Every request comes this way, so a Line is built only once.
        fields = (
            date.fromtimestamp(time),
            model,
            origin,
            agent,
            plugin,
            searching,
            time >= (inf if split is None else split),
            rates,
        )
        if (known := self._lines.get((usage, fields))) is None:
            line = Line(*fields)
            known = self._lines[usage, fields] = line, usage.lines.setdefault(line, [0] * (2 + len(tokens)))
        line, counts = known
        counts[:] = map(add, counts, (requests, searches, *tokens))
        if time > session.ended:
            session.ended = time
        if time < session.started or not session.started:
            session.started = time
        session.requests += requests
        session.dollars += searches * usage.prices.web_search
        if rates:
            session.dollars += rates.dollars(tokens)
        else:
            session.unpriced_requests += requests
        return line

    def _measure(self, request: Request, context: int) -> None:
        session = self.session(request.session)
        if request.opens_session:
            session.first_request = context
        if context > session.peak:
            session.peak, session.model = context, request.model

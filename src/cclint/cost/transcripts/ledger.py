"""Books each request once, however many lines and files repeat it."""

from __future__ import annotations

from datetime import date
from operator import add
from typing import NamedTuple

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
    searching: bool = False
    opens_session: bool = False


class Ledger:
    """Ids are kept as hashes, which take a third of the memory."""

    def __init__(self, usage: Usage, since: float) -> None:
        self.usage = usage
        self.since = since
        self._booked_output: dict[int, int] = {}
        self._seen: set[int] = set()

    def is_new(self, id: str | None, time: float) -> bool:
        """Whether an event lies in the period, and has not been met before in a file that a fork has copied."""
        if time < self.since or (id and hash(id) in self._seen):
            return False
        self._seen.add(hash(id))
        return True

    def session(self, id: str) -> SessionUsage:
        return self.usage.sessions.get(id) or self.usage.sessions.setdefault(id, SessionUsage())

    def book(self, request: Request) -> float | None:
        """Gives what each token of its context cost, or None for a request that is not new."""
        if request.time < self.since:
            return None
        tokens, key = request.bill.tokens(), hash(request.id)
        booked = self._booked_output.get(key) if request.id else None
        self._booked_output[key] = max(tokens.output, booked or 0)
        if booked is not None:
            if tokens.output > booked:  # the earlier copy was written while the response still streamed
                self._enter(request, Tokens(output=tokens.output - booked), tokens.context, requests=0)
            return None
        context = tokens.context
        rate = self._enter(request, tokens, context, requests=1)
        for step in request.bill.iterations or ():
            if step.type == "advisor_message":
                advice = request._replace(model=step.model or request.model, bill=step, searching=False)
                self._enter(advice, step.tokens(), step.tokens().context, requests=1)
            else:
                context = step.tokens().context  # the whole bill sums the steps
        if request.origin == "conversation":
            self._measure(request, context, rate)
        return rate

    def _enter(self, request: Request, tokens: Tokens, context: int, requests: int) -> float:
        usage, bill, session = self.usage, request.bill, self.session(request.session)
        rates = usage.prices.rates(
            request.model, context, fast=bill.speed == "fast", us_only=bill.inference_geo == "us"
        )
        searches = requests * (bill.server_tool_use.web_search_requests or 0) if bill.server_tool_use else 0
        day = date.fromtimestamp(request.time)
        line = Line(day, request.model, request.origin, request.agent, request.searching, rates)
        counts = (requests, searches, *tokens)
        earlier = usage.lines.get(line)
        usage.lines[line] = list(map(add, earlier, counts) if earlier else counts)
        session.started = session.started or request.time
        if rates is None:
            return 0.0
        dollars = rates.dollars(tokens)
        session.dollars += dollars + searches * usage.prices.web_search
        return (dollars - tokens.output * rates.output / 1e6) / context if context else 0.0

    def _measure(self, request: Request, context: int, rate: float) -> None:
        session = self.session(request.session)
        if request.opens_session:
            session.first_request = context
        if context > session.peak:
            session.peak, session.model = context, request.model
        if context > self.usage.handoff_tokens:
            session.dollars_past_handoff += (context - self.usage.handoff_tokens) * rate
        self.usage.dollars_per_token += rate

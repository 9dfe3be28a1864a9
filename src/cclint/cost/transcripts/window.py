"""What a context window holds, and what carrying it costs."""

from __future__ import annotations

from collections.abc import Iterable

from cclint.cost.prices import Rates, Tokens
from cclint.cost.transcripts.ledger import Booking, Request
from cclint.cost.usage import OPENING, Emitter, Kind, Offer, Origin, Output, Usage

CHARACTERS_PER_TOKEN = 3  # Claude Code's own estimate: tokenising every output is too slow
_FREE = Rates(0, 0, 0, 0, 0)  # an unpriced request adds nothing to the total


class Window:
    """Text is written to the cache once, and then paid for by each request that carries it, until a compaction.

    Running totals make that one subtraction for each text, however many requests follow.
    """

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._dollars_per_token = 0.0
        self._held = 0  # tokens of text
        self._last: dict[Origin, tuple[int, float, str]] = {}  # the latest request's size, time and model
        self._arriving: list[tuple[Output, int]] = []  # with its tokens
        self._texts: list[tuple[Output, int, int, float, bool]] = []  # and the totals when it came, and if that was new
        self._listed: set[tuple[Kind, str]] = set()
        self._arriving_offers: list[tuple[Kind, frozenset[str]]] = []
        self._offers: list[tuple[tuple[Kind, frozenset[str]], int, float, bool]] = []

    def send(self, request: Request, booking: Booking | None) -> None:
        """Without a booking it was counted elsewhere, or lies outside the period."""
        tokens = booking.tokens if booking else request.bill.tokens()
        last = self._last.get(request.origin)
        self._last[request.origin] = booking.context if booking else tokens.context, request.time, request.model
        if booking is None:
            self._take_in(0, 0.0, is_paid=False)
            return
        rates, read = booking.line.rates or _FREE, tokens.cache_read
        fresh = tokens.context - read
        resent = min(max(last[0] - read, 0), fresh) if last else 0
        fresh_rate = _fresh_dollars(tokens, rates) / fresh if fresh else rates.cache_read
        old_rate = (read * rates.cache_read + resent * fresh_rate) / (read + resent) if read + resent else fresh_rate
        # A change of model empties the cache whatever the pause, and a request that writes nothing has none.
        may_have_expired = last and last[2] == request.model and fresh > tokens.input
        pause = OPENING if last is None else max(request.time - last[1], 0) if may_have_expired else 0
        self._take_in(fresh - resent, (fresh_rate - old_rate) / 1e6, is_paid=True)
        short = tokens.cache_write_5m / fresh if fresh else 0
        self._usage.trail.add(booking.line, (read, resent, fresh - resent, tokens.output, fresh_rate, short, pause))
        # The sizes of texts are estimates, and Claude Code clears old ones, so they may come to more than was sent.
        self._dollars_per_token += old_rate / 1e6 * min((read + fresh) / (self._held or 1), 1)
        if request.origin == "conversation":
            self._usage.dollars_per_token += (old_rate if last or fresh == tokens.input else fresh_rate) / 1e6
            if (excess := booking.context - self._usage.handoff_tokens) > 0:
                self._usage.sessions[request.session].dollars_past_handoff += (
                    min(excess, read + resent) * old_rate / 1e6
                )

    def add(self, emitter: Emitter, characters: int, is_new: bool) -> None:
        """A text that is not new was counted elsewhere, but is carried here too."""
        output = self._usage.outputs.get(emitter) or self._usage.outputs.setdefault(emitter, Output())
        tokens = characters // CHARACTERS_PER_TOKEN
        if is_new:
            output.count += 1
            output.tokens += tokens
            output.largest = max(output.largest, tokens)
        self._arriving.append((output, tokens))

    def offer(self, kind: Kind, names: Iterable[str]) -> None:
        if added := frozenset(name for name in names if (kind, name) not in self._listed):
            self._listed.update((kind, name) for name in added)
            self._arriving_offers.append((kind, added))

    def empty(self, session: str) -> None:
        end = len(self._usage.trail.lines)
        for output, tokens, start, dollars_per_token, arrived in self._texts:
            if tokens and end > start:
                output.carried_tokens += tokens * (end - start)
                output.dollars += tokens * (self._dollars_per_token - dollars_per_token)
                output.packed_stays.extend((tokens, start, end, arrived))
        for listing, start, dollars_per_token, arrived in self._offers:
            if end > start:
                offer = self._usage.offers.setdefault(listing, Offer())
                offer.sessions.add(session)
                offer.dollars_per_token += self._dollars_per_token - dollars_per_token
                offer.stays.append((start, end, arrived))
        self._texts, self._offers, self._arriving, self._arriving_offers = [], [], [], []
        self._held, self._last, self._listed = 0, {}, set()

    def _take_in(self, new: int, surcharge: float, *, is_paid: bool) -> None:
        """Of the request's `new` tokens, each costs `surcharge` more than an old one."""
        row = len(self._usage.trail.lines)
        for listing in self._arriving_offers:
            self._offers.append((listing, row, self._dollars_per_token - (surcharge if new else 0), is_paid))
        for output, tokens in self._arriving:
            written = min(tokens, new)
            output.dollars += written * surcharge
            new -= written
            self._held += tokens
            self._texts.append((output, tokens, row, self._dollars_per_token, is_paid))
        self._arriving, self._arriving_offers = [], []


def _fresh_dollars(tokens: Tokens, rates: Rates) -> float:
    """For a million times the tokens that were not read from the cache."""
    written = tokens.cache_write_5m * rates.cache_write_5m + tokens.cache_write_1h * rates.cache_write_1h
    return written + tokens.input * rates.input

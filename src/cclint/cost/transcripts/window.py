"""What a context window holds, and what carrying it costs."""

from __future__ import annotations

from collections.abc import Iterable

from cclint.cost.prices import Rates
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
        last = self._last.get(request.origin)
        size = booking.context if booking else request.bill.tokens().context
        self._last[request.origin] = size, request.time, request.model
        if booking is None:
            self._take_in(0, 0.0, is_paid=False)
            return
        usage, (line, (uncached, output, read, short, long), _) = self._usage, booking
        input_rate, _, read_rate, short_rate, long_rate = line.rates or _FREE
        fresh, fresh_rate, old_rate = uncached + short + long, read_rate, read_rate
        if fresh:
            fresh_rate = (uncached * input_rate + short * short_rate + long * long_rate) / fresh
        resent, pause = 0, OPENING if last is None else 0.0
        if last and fresh and last[0] > read:
            resent = min(last[0] - read, fresh)
            old_rate = (read * read_rate + resent * fresh_rate) / (read + resent)
            # A change of model empties the cache whatever the pause, and a request that writes nothing has none.
            if last[2] == request.model and fresh > uncached:
                pause = max(request.time - last[1], 0)
        elif not read:
            old_rate = fresh_rate
        self._take_in(fresh - resent, (fresh_rate - old_rate) / 1e6, is_paid=True)
        usage.trail.add(line, (read, resent, fresh - resent, output, fresh_rate, short and short / fresh, pause))
        # The sizes of texts are estimates, and Claude Code clears old ones, so they may come to more than was sent.
        self._dollars_per_token += old_rate / 1e6 * ((read + fresh) / self._held if self._held > read + fresh else 1)
        if request.origin == "conversation":
            usage.dollars_per_token += (old_rate if last or fresh == uncached else fresh_rate) / 1e6
            if (excess := size - usage.handoff_tokens) > 0:
                usage.sessions[request.session].dollars_past_handoff += min(excess, read + resent) * old_rate / 1e6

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

"""Prices the recorded requests again, with one change after another made to them.

Each change acts on what the earlier ones have left, so no dollar is saved twice.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

from cclint.cost.prices import Prices, Rates
from cclint.cost.usage import OPENING, Line, Stay, Trail

SHORT_CACHE, LONG_CACHE = 300, 3_600  # seconds without a request, after which the cache is gone


class Replay:
    """Every method that makes a change gives the dollars that it saves."""

    def __init__(self, trail: Trail) -> None:
        self._lines = trail.lines
        self._read, self._resent, self._new, self._output, self._rate, self._short, self._pause = trail.columns()
        self._is_main = [line.origin == "conversation" for line in trail.lines]
        self._is_settled = bytearray(len(trail.lines))

    def remove(self, stays: Iterable[Stay]) -> float:
        """Without these texts."""
        changes, arrivals = Counter[int](), Counter[int]()
        for tokens, start, end, arrived in stays:
            changes[start] += tokens
            changes[end] -= tokens
            arrivals[start] += tokens * arrived
        saved, held = 0.0, 0
        for start, end in pairwise(sorted(changes)):
            held += changes[start]
            if held:
                saved += self._take(start, held, arrivals[start])
                saved += sum(self._take(row, held) for row in range(start + 1, end))
        return saved

    def shrink_start(self, tokens: int) -> float:
        """With that many tokens fewer at the start of every main conversation."""
        return sum(self._take(row, tokens, tokens * self.opens(row)) for row in self._main_rows()) if tokens else 0.0

    def cap_context(self, limit: int) -> float:
        """With no request of a main conversation larger than that."""
        excesses = ((row, self._context(row) - limit) for row in self._main_rows())
        return sum(self._take(row, excess) for row, excess in excesses if excess > 0)

    def rewrites(self, shortest: float, longest: float = float("inf")) -> list[int]:
        """The requests that wrote their conversation to the cache again, after a pause of that many seconds."""
        return [row for row, pause in enumerate(self._pause) if shortest < pause <= longest and self._resent[row]]

    def cost_of_rewrites(self, rows: Iterable[int]) -> float:
        return sum(self._resent[row] * self._rate[row] for row in rows) / 1e6

    def keep_cache_longer(self) -> float:
        """With the one-hour cache, which makes every write dearer. Changes nothing unless that pays."""
        kept = [row for row in self.rewrites(SHORT_CACHE, LONG_CACHE) if self._short[row]]
        if not kept:
            return 0.0
        rate, saved = array("d", self._rate), 0.0
        for row, short in enumerate(self._short):
            if short:
                rates = self._rates(row)
                rate[row] += short * (rates.cache_write_1h - rates.cache_write_5m)
                saved -= (self._resent[row] + self._new[row]) * (rate[row] - self._rate[row])
        saved += sum(self._resent[row] * (rate[row] - self._rates(row).cache_read) for row in kept)
        if saved <= 0:
            return 0.0
        self._rate = rate
        for row in kept:
            self._read[row], self._resent[row] = self._read[row] + self._resent[row], 0
        return saved / 1e6

    def start_afresh(self, rows: Iterable[int], opening: int) -> float:
        """With only `opening` tokens of the earlier conversation in these requests."""
        saved = 0.0
        for row in rows:
            spared = min(self._resent[row], max(self._read[row] + self._resent[row] - opening, 0))
            self._resent[row] -= spared
            saved += spared * self._rate[row]
        return saved / 1e6

    def rows(self, wanted: Callable[[Line], object]) -> list[int]:
        verdicts = {line: wanted(line) for line in set(self._lines)}
        return [row for row, line in enumerate(self._lines) if verdicts[line]]

    def is_main(self, row: int) -> bool:
        return self._is_main[row]

    def opens(self, row: int) -> bool:
        return self._pause[row] == OPENING

    def move(self, rows: Iterable[int], model: str, prices: Prices) -> float:
        """On another model. No later change touches these requests."""
        saved = 0.0
        for row in rows:
            own, other = self._rates(row), prices.rates(model, round(self._context(row)))
            if other and own.input and not self._is_settled[row]:
                fresh = (self._resent[row] + self._new[row]) * self._rate[row] * (1 - other.input / own.input)
                read = self._read[row] * (own.cache_read - other.cache_read)
                saved += fresh + read + self._output[row] * (own.output - other.output)
                self._is_settled[row] = True
        return saved / 1e6

    def leave_out(self, rows: Iterable[int]) -> None:
        for row in rows:
            self._is_settled[row] = True

    def _take(self, row: int, tokens: float, arriving: float = 0) -> float:
        """Text that has just arrived is among the new tokens, and older text among those read or sent again."""
        if self._is_settled[row]:
            return 0.0
        new = min(arriving, self._new[row])
        read, resent = self._read[row], self._resent[row]
        share = min((tokens - new) / (read + resent), 1) if read + resent else 0
        self._new[row] -= new
        self._read[row] -= read * share
        self._resent[row] -= resent * share
        return ((new + resent * share) * self._rate[row] + read * share * self._rates(row).cache_read) / 1e6

    def _context(self, row: int) -> float:
        return self._read[row] + self._resent[row] + self._new[row]

    def _main_rows(self) -> Iterable[int]:
        return (row for row, is_main in enumerate(self._is_main) if is_main)

    def _rates(self, row: int) -> Rates:
        return self._lines[row].rates or Rates(0, 0, 0, 0, 0)

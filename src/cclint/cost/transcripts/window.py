"""What a context window holds, and what carrying it costs."""

from __future__ import annotations

from collections.abc import Iterable

from cclint.cost.usage import Emitter, Kind, Offer, Output, Usage

CHARACTERS_PER_TOKEN = 3  # Claude Code's own estimate: tokenising every output is too slow


class Window:
    """Text stays until a compaction, and pays its share of each request that carries it.

    Running totals make that one subtraction for each text, however many requests follow.
    """

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._requests = 0
        self._dollars_per_token = 0.0
        self._texts: list[tuple[Output, int, int, float]] = []  # with its tokens, and the totals when it came
        self._offers: dict[tuple[Kind, frozenset[str]], tuple[int, float]] = {}

    def send(self, dollars_per_token: float) -> None:
        self._requests += 1
        self._dollars_per_token += dollars_per_token

    def add(self, emitter: Emitter, characters: int, is_new: bool) -> None:
        """A text that is not new was counted elsewhere, but is carried here too."""
        output = self._usage.outputs.get(emitter) or self._usage.outputs.setdefault(emitter, Output())
        tokens = characters // CHARACTERS_PER_TOKEN
        if is_new:
            output.count += 1
            output.tokens += tokens
            output.largest = max(output.largest, tokens)
        self._texts.append((output, tokens, self._requests, self._dollars_per_token))

    def offer(self, kind: Kind, names: Iterable[str]) -> None:
        self._offers.setdefault((kind, frozenset(names)), (self._requests, self._dollars_per_token))

    def empty(self, session: str) -> None:
        for output, tokens, requests, dollars_per_token in self._texts:
            output.carried_tokens += tokens * (self._requests - requests)
            output.dollars += tokens * (self._dollars_per_token - dollars_per_token)
        for listing, (requests, dollars_per_token) in self._offers.items():
            if self._requests > requests:
                offer = self._usage.offers.setdefault(listing, Offer())
                offer.sessions.add(session)
                offer.dollars_per_token += self._dollars_per_token - dollars_per_token
        self._texts, self._offers = [], {}

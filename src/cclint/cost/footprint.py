"""A configuration's weight beside Claude Code's own, in tokens, window and money."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.facts import models
from cclint.claude.session import Session
from cclint.cost.prices import Prices, Rates
from cclint.cost.startup import Item, Startup, on_demand, startup
from cclint.cost.transcripts.first_request import first_request

# The first request in an empty repository, observed in 2.1.358: system prompt, tools, built-in skills and agents.
_OWN_TOKENS = {"haiku": 17_600, "sonnet": 17_200, "opus": 16_900, "fable": 18_200}
_OWN_TOKENS_OF_OLDER_MODELS = 21_000
_TOOLS_NOT_DEFERRED_TOKENS = 10_400


class Footprint(NamedTuple):
    startup: Startup
    on_demand: list[Item]
    model: str
    window: int
    own_tokens: int
    rates: Rates | None  # None for a model without a price
    first_request: int | None  # as measured, where a transcript shows it

    @property
    def request_tokens(self) -> int:
        return self.startup.total_tokens + self.own_tokens

    def dollars_per_thousand(self, tokens: int) -> float | None:
        """What 1,000 requests pay to read that many tokens from the cache."""
        return None if self.rates is None else tokens * self.rates.cache_read / 1000


def footprint(session: Session, prices: Prices) -> Footprint:
    model = models.canonical(session.model)
    own = _OWN_TOKENS.get(models.family(model) or "", _OWN_TOKENS["opus"])
    if models.family(model) and models.context_window(model) < models.context_window(models.DEFAULT_MODEL):
        own = _OWN_TOKENS_OF_OLDER_MODELS
    if session.settings.variable("ENABLE_TOOL_SEARCH") == "false":
        own += _TOOLS_NOT_DEFERRED_TOKENS
    loaded = startup(session)
    rates = prices.rates(model, loaded.total_tokens + own)
    window = models.context_window(session.model)
    return Footprint(loaded, list(on_demand(session)), model, window, own, rates, first_request(session))

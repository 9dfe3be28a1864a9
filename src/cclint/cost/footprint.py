"""A configuration's weight beside Claude Code's own, in tokens, window and money."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.facts import models
from cclint.claude.session import Session
from cclint.claude.settings.model import context_window
from cclint.cost.prices import Prices, Rates
from cclint.cost.startup import Item, Startup, on_demand, startup
from cclint.cost.transcripts.first_request import first_request

# The first request of an interactive session in an empty repository, observed in 2.1.358: system prompt, tools,
# built-in skills and agents. `python -m conformance tables` checks them.
_OWN_TOKENS = {"haiku": 19_200, "sonnet": 18_800, "opus": 18_500, "fable": 19_800}
_OWN_TOKENS_WITH_LONG_PROMPT = 30_300
_TOOLS_NOT_DEFERRED_TOKENS = 12_300
_SHARE_OF_OLDER_TOKENIZER = 0.74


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


def own_tokens(session: Session) -> int:
    """Claude Code's own share of the first request."""
    model = session.model
    tokens = _OWN_TOKENS.get(models.family(model) or "", _OWN_TOKENS["opus"])
    if models.has_long_prompt(model):
        tokens = _OWN_TOKENS_WITH_LONG_PROMPT
    if "ToolSearch" not in session.tools:
        tokens += _TOOLS_NOT_DEFERRED_TOKENS
    has_older_tokenizer = models.family(model) and models.characters_per_token(model) > 3
    return int(round(tokens * _SHARE_OF_OLDER_TOKENIZER, -2)) if has_older_tokenizer else tokens


def footprint(session: Session, prices: Prices) -> Footprint:
    model = models.canonical(session.model)
    own = own_tokens(session)
    loaded = startup(session)
    rates = prices.rates(model, loaded.total_tokens + own)
    window = context_window(session.settings, session.model)
    return Footprint(loaded, list(on_demand(session)), model, window, own, rates, first_request(session))

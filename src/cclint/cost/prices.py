"""List prices, as Claude Code itself computes them. `python -m scripts.make_prices` regenerates the table."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from functools import cache
from operator import mul
from typing import Any, NamedTuple

from cclint.claude.facts.models import canonical

TABLE = os.path.join(os.path.dirname(__file__), "data", "prices.json")

# For a model that only the settings know, as multiples of its input price.
_USUAL_CACHE_RATES = {"cache_read": 0.1, "cache_write_5m": 1.25, "cache_write_1h": 2.0}

# A model's id as gateways and cloud providers write it, once dots and the like are dashes: behind any prefix, with its
# family before or after its version, and with only such suffixes as leave the price alone.
_FAMILY, _VERSION = "(haiku|sonnet|opus|fable)", r"(\d(?:-\d)?)"
_SAME_PRICE = r"\d{8}|\d{4}-\d\d-\d\d|v\d+(?::\d+)?|\d+[km]|latest|default|beta|thinking|think|reasoning|preview"
_SPELLING = re.compile(
    rf"(?<![a-z])claude-?(?:{_FAMILY}-?{_VERSION}|{_VERSION}-{_FAMILY})(?:[-@:\[](?:{_SAME_PRICE})\]?)*$"
)


def listed_name(model: str) -> str:
    """The name in the price table: `claude-opus-4-6` for `anthropic/claude-opus-4.6`. Any other stays as it is."""
    found = _SPELLING.search(re.sub(r"[._ ]", "-", model.strip().lower()[-300:]))
    if found is None:
        return canonical(model)
    family, version = found[1] or found[4], (found[2] or found[3]).removesuffix("-0")
    return f"claude-{version}-{family}" if version < "4" else f"claude-{family}-{version}"


class Tokens(NamedTuple):
    input: int = 0  # uncached only
    output: int = 0
    cache_read: int = 0
    cache_write_5m: int = 0
    cache_write_1h: int = 0

    @property
    def context(self) -> int:
        """The size of the request."""
        return self.input + self.cache_read + self.cache_write_5m + self.cache_write_1h


class Rates(NamedTuple):
    """Dollars per million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write_5m: float
    cache_write_1h: float

    def dollars(self, tokens: Tokens) -> float:
        return float(sum(map(mul, self, tokens))) / 1e6


class Prices:
    """`overrides` is the `prices` setting. `date` is the day that the table was made."""

    def __init__(self, overrides: Mapping[str, Mapping[str, float]] | None = None) -> None:
        self.date: str = _table()["date"]
        self.web_search: float = _table()["web_search"]  # dollars each
        self._overrides = {canonical(model): rates for model, rates in (overrides or {}).items()}
        self._rows: dict[str, Mapping[str, Any] | None] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Prices) and self._overrides == other._overrides

    def __hash__(self) -> int:
        return hash(frozenset(self._overrides))

    def rates(self, model: str, context: int = 0, *, fast: bool = False, us_only: bool = False) -> Rates | None:
        """For a request of `context` tokens. None for a model without a price, which is not the same as free."""
        if model not in self._rows:
            self._rows[model] = self._row(model)
        row = self._rows[model]
        if row is None:
            return None
        rates: Rates = row["rates"]
        factor = row["long"]["factor"] if "long" in row and context > row["long"]["over"] else 1
        factor *= (row.get("fast", 1) if fast else 1) * (_table()["us_only"] if us_only else 1)
        return rates if factor == 1 else Rates(*(rate * factor for rate in rates))

    def _row(self, model: str) -> Mapping[str, Any] | None:
        row = _table()["models"].get(listed_name(model), {})
        for name in (listed_name(model), canonical(model)):  # a price for a gateway's own spelling wins
            row = row | {key.replace("-", "_"): rate for key, rate in self._overrides.get(name, {}).items()}
        if "input" not in row or "output" not in row:
            return None
        usual = {key: row["input"] * multiple for key, multiple in _USUAL_CACHE_RATES.items()}
        return {**row, "rates": Rates(*((usual | row)[key] for key in Rates._fields))}


@cache
def _table() -> Any:
    with open(TABLE, encoding="utf-8") as file:
        return json.load(file)

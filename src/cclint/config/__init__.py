"""cclint's own settings, from `.cclint.toml` or `[tool.cclint]` in `pyproject.toml`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cclint.claude.facts.releases import NEWEST, Release
from cclint.config.values import Table, count_at, refuse_unknown, string_at, strings_at, table_at
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.tree import MAX_PATTERNS
from cclint.finding import Level
from cclint.source import Source

if TYPE_CHECKING:
    from cclint.config.policy import Expectations, Policy

FILE_NAME = ".cclint.toml"
FORMAT_VERSION = 1
PRICE_KEYS = ("input", "output", "cache-read", "cache-write-5m", "cache-write-1h")
_NOT_SETTINGS = ("path", "sources", "is_imposed")


class Thresholds(NamedTuple):
    description_characters: int = 250
    memory_lines: int = 200
    memory_bytes: int = 12_000
    memory_tokens: int = 10_000
    stale_days: int = 14
    handoff_tokens: int = 200_000
    output_tokens: int = 2_000
    unused_sessions: int = 10
    largest_model_percent: int = 90


class Config(NamedTuple):
    select: tuple[str, ...] = ()  # none means all
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()  # as in .gitignore, from `folder`
    per_path_ignores: Mapping[str, tuple[str, ...]] = {}
    levels: Mapping[str, Level] = {}
    thresholds: Thresholds = Thresholds()
    claude_version: Release = NEWEST
    strict: bool = False
    baseline: str | None = None  # from `folder`
    budget: int | None = None  # start-up tokens
    prices: Mapping[str, Mapping[str, float]] = {}  # model to dollars per million tokens, by PRICE_KEYS
    expect: Expectations | None = None
    policy: Policy | None = None
    path: str | None = None  # the file that these were read from
    sources: tuple[Source, ...] = ()  # that file, after those that it extends
    is_imposed: bool = False  # by `--config`, so that nothing in the project may weaken them

    @property
    def folder(self) -> str | None:
        """Where paths start from. None stands for the project's root."""
        return paths.parent(self.path) if self.path and not self.is_imposed else None

    def was_read_from(self, path: str) -> bool:
        return any(source.path == path for source in self.sources)

    def choosing(self, select: Sequence[str], ignore: Sequence[str]) -> Config:
        """A rule that is selected here runs even if the file ignores it."""
        still_ignored = [rule for rule in self.ignore if rule not in select]
        return self._replace(select=tuple(select) or self.select, ignore=(*still_ignored, *ignore))


def parse_config(table: Table) -> Config:
    """`extends` is left to `loading`."""
    _check_version(table.get("version", FORMAT_VERSION))
    keys = (_key(field) for field in Config._fields if field not in _NOT_SETTINGS)
    refuse_unknown(table, ["version", "extends", *keys], "setting")
    by_path = table_at(table, "per-path-ignores")
    prices = table_at(table, "prices")
    strict = table.get("strict", False)
    if not isinstance(strict, bool):
        raise CclintError("`strict` must be true or false.")
    if len(strings_at(table, "exclude")) > MAX_PATTERNS:
        raise CclintError(f"`exclude` has more than cclint's limit of {MAX_PATTERNS:,} patterns.")
    config = Config(
        select=strings_at(table, "select"),
        ignore=strings_at(table, "ignore"),
        exclude=strings_at(table, "exclude"),
        per_path_ignores={pattern: strings_at(by_path, pattern) for pattern in by_path},
        levels=parse_levels(table_at(table, "levels")),
        thresholds=parse_thresholds(table_at(table, "thresholds"), Thresholds()),
        claude_version=Release.parse(string_at(table, "claude-version") or str(NEWEST)),
        strict=strict,
        baseline=string_at(table, "baseline"),
        budget=count_at(table, "budget") if "budget" in table else None,
        prices={model: _prices(model, table_at(prices, model)) for model in prices},
    )
    if "expect" not in table and "policy" not in table:
        return config
    from cclint.config.policy import parse_expectations, parse_policy

    expect, policy = table_at(table, "expect"), table_at(table, "policy")
    return config._replace(
        expect=parse_expectations(expect) if expect else None, policy=parse_policy(policy) if policy else None
    )


def parse_levels(table: Table) -> dict[str, Level]:
    refuse_unknown([str(level) for level in table.values()], list(Level), "level")
    return {rule: Level(str(level)) for rule, level in table.items()}


def parse_thresholds(table: Table, base: Thresholds) -> Thresholds:
    refuse_unknown(table, [_key(field) for field in Thresholds._fields], "threshold")
    return base._replace(**{key.replace("-", "_"): count_at(table, key) for key in table})


def _check_version(version: object) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise CclintError(f"this cclint reads settings of version {FORMAT_VERSION}. Upgrade it to read this file.")
    if version != FORMAT_VERSION:
        raise CclintError(f"`version` must be the number {FORMAT_VERSION}, without quotes.")


def _key(field: str) -> str:
    return field.replace("_", "-")


def _prices(model: str, table: Table) -> dict[str, float]:
    refuse_unknown(table, PRICE_KEYS, "price")
    prices = {key: float(value) for key, value in table.items() if isinstance(value, int | float) and 0 <= value < 1e9}
    if len(prices) < len(table):
        raise CclintError(f"the prices of `{model}` must be dollars per million tokens, 0 or more.")
    return prices

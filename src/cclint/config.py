"""cclint's own settings, from `.cclint.toml` or `[tool.cclint]` in `pyproject.toml`."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cclint.claude.facts.releases import NEWEST, Release
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.tree import MAX_PATTERNS
from cclint.files.view import Files
from cclint.finding import Level
from cclint.phrases import did_you_mean

FILE_NAME = ".cclint.toml"
FORMAT_VERSION = 1
PRICE_KEYS = ("input", "output", "cache-read", "cache-write-5m", "cache-write-1h")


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
    path: str | None = None  # the file that these were read from

    @property
    def folder(self) -> str | None:
        return self.path and paths.parent(self.path)

    def choosing(self, select: Sequence[str], ignore: Sequence[str]) -> Config:
        """A rule that is selected here runs even if the file ignores it."""
        still_ignored = [rule for rule in self.ignore if rule not in select]
        return self._replace(select=tuple(select) or self.select, ignore=(*still_ignored, *ignore))


def load_config(files: Files, folder: str, root: str) -> Config:
    """The settings nearest to `folder`, up to `root`."""
    for above in reversed(paths.lineage(folder)):
        for name in (FILE_NAME, "pyproject.toml") if paths.is_within(above, root) else ():
            path = paths.child(above, name)
            source = files.read(path)
            if name == FILE_NAME and (reason := files.unreadable.get(files.real(path))):
                raise CclintError(f"{paths.relative(path, root)} cannot be read: {reason}")
            if source and source.is_cut and "cclint" in name + source.text:
                raise CclintError(f"{paths.relative(path, root)} is larger than cclint's limit of 1 MiB.")
            try:
                table = _settings_table(source.text, name) if source else None
                if table is not None:
                    return parse_config(table)._replace(path=path)
            except CclintError as error:
                raise CclintError(f"{paths.relative(path, root)}: {error}") from None
    return Config()


def parse_config(table: Mapping[str, object]) -> Config:
    if table.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise CclintError(f"this cclint reads settings of version {FORMAT_VERSION}. Upgrade it to read this file.")
    _known(table, ["version", *(_key(field) for field in Config._fields if field != "path")], "setting")
    by_path = _table(table, "per-path-ignores")
    prices = _table(table, "prices")
    strict = table.get("strict", False)
    if not isinstance(strict, bool):
        raise CclintError("`strict` must be true or false.")
    if len(_strings(table, "exclude")) > MAX_PATTERNS:
        raise CclintError(f"`exclude` has more than cclint's limit of {MAX_PATTERNS:,} patterns.")
    return Config(
        select=_strings(table, "select"),
        ignore=_strings(table, "ignore"),
        exclude=_strings(table, "exclude"),
        per_path_ignores={pattern: _strings(by_path, pattern) for pattern in by_path},
        levels=parse_levels(_table(table, "levels")),
        thresholds=parse_thresholds(_table(table, "thresholds"), Thresholds()),
        claude_version=Release.parse(_string(table, "claude-version") or str(NEWEST)),
        strict=strict,
        baseline=_string(table, "baseline"),
        budget=_count(table, "budget") if "budget" in table else None,
        prices={model: _prices(model, _table(prices, model)) for model in prices},
    )


def parse_levels(table: Mapping[str, object]) -> dict[str, Level]:
    _known([str(level) for level in table.values()], list(Level), "level")
    return {rule: Level(str(level)) for rule, level in table.items()}


def parse_thresholds(table: Mapping[str, object], base: Thresholds) -> Thresholds:
    _known(table, [_key(field) for field in Thresholds._fields], "threshold")
    return base._replace(**{key.replace("-", "_"): _count(table, key) for key in table})


def _settings_table(text: str, file_name: str) -> Mapping[str, object] | None:
    if file_name != FILE_NAME and "cclint" not in text:
        return None
    import tomllib

    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise CclintError(f"not valid TOML: {error}") from None
    if file_name == FILE_NAME:
        return document
    tools = _table(document, "tool")
    return _table(tools, "cclint") if "cclint" in tools else None


def _key(field: str) -> str:
    return field.replace("_", "-")


def _known(names: Collection[str], known: Collection[str], noun: str) -> None:
    for name in names:
        if name not in known:
            choices = did_you_mean(name, known) or f" Choose from {', '.join(known)}."
            raise CclintError(f"unknown {noun} `{name}`.{choices}")


def _table(table: Mapping[str, object], key: str) -> Mapping[str, object]:
    value = table.get(key, {})
    if not isinstance(value, dict):
        raise CclintError(f"`{key}` must be a table.")
    return value


def _string(table: Mapping[str, object], key: str) -> str | None:
    value = table.get(key)
    if value is not None and not isinstance(value, str):
        raise CclintError(f"`{key}` must be a string in quotes.")
    return value


def _strings(table: Mapping[str, object], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise CclintError(f'`{key}` must be a list of strings, such as ["a", "b"].')
    return tuple(value)


def _count(table: Mapping[str, object], key: str) -> int:
    value = table[key]
    if type(value) is not int or value < 1:
        raise CclintError(f"`{key}` must be a whole number above 0.")
    return value


def _prices(model: str, table: Mapping[str, object]) -> dict[str, float]:
    _known(table, PRICE_KEYS, "price")
    prices = {key: float(value) for key, value in table.items() if isinstance(value, int | float) and 0 <= value < 1e9}
    if len(prices) < len(table):
        raise CclintError(f"the prices of `{model}` must be dollars per million tokens, 0 or more.")
    return prices

"""Flags that override the settings file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cclint.claude.facts.releases import Release
from cclint.config import Config, parse_levels, parse_thresholds
from cclint.errors import CclintError
from cclint.files import paths


class Overrides(NamedTuple):
    strict: bool
    select: Sequence[str]
    ignore: Sequence[str]
    exclude: Sequence[str]
    level: Sequence[str]
    threshold: Sequence[str]
    claude_version: str | None
    baseline: str | None

    def applied_to(self, config: Config) -> Config:
        numbers = {name: int(value) if value.isdecimal() else value for name, value in _pairs(self.threshold).items()}
        return config.choosing(_split(self.select), _split(self.ignore))._replace(
            exclude=(*config.exclude, *self.exclude),
            levels={**config.levels, **parse_levels(_pairs(self.level))},
            thresholds=parse_thresholds(numbers, config.thresholds),
            claude_version=Release.parse(self.claude_version) if self.claude_version else config.claude_version,
            strict=self.strict or config.strict,
            baseline=paths.absolute(self.baseline) if self.baseline else config.baseline,
        )


def _split(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(part.strip() for value in values for part in value.split(",") if part.strip())


def _pairs(values: Sequence[str]) -> dict[str, str]:
    for value in _split(values):
        if "=" not in value:
            raise CclintError(f"`{value}` needs a value, as in {value}=…")
    return dict(value.split("=", 1) for value in _split(values))

"""The geometry of the charts, in per cent of their boxes, so that they fit any screen without a script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from cclint.cost.drift import Point
from cclint.cost.startup import Item
from cclint.cost.usage import Usage
from cclint.phrases import counted
from cclint.report.context import Group

_MAP_ASPECT = 2.2  # width over height, between a phone's and a desktop's
_LEAST_TILE = 0.006  # of the whole: smaller items share a tile
_MOST_DAYS = 60
_SERIES = 5  # as many as the style sheet has colours, the last for all other models


class Box(NamedTuple):
    x: float = 0
    y: float = 0
    width: float = 100
    height: float = 100


class Column(NamedTuple):
    day: date
    dollars: float
    parts: list[tuple[int, Box]]  # by series


def context_map(groups: Sequence[Group]) -> Iterator[tuple[Item, Box]]:
    """A tile for each item, with an area in proportion to its tokens."""
    sized = sorted((group for group in groups if group.tokens), key=lambda group: -group.tokens)
    least = _LEAST_TILE * sum(group.tokens for group in sized)
    for group, box in zip(sized, _divide(Box(), [group.tokens for group in sized]), strict=True):
        tiles = [item for item in group.items if item.tokens >= least]
        if small := [item for item in group.items if 0 < item.tokens < least]:
            together = Item(group.kind, counted(len(small), "smaller item"), sum(item.tokens for item in small))
            tiles += small if len(small) == 1 else [together]
        yield from zip(tiles, _divide(box, [item.tokens for item in tiles]), strict=True)


def growth_line(points: Sequence[Point], top: int, now: float) -> list[tuple[float, float]]:
    """Where each point lies, by time. Commits can be dated out of order, or in the future."""
    times = list(accumulate((min(point.commit.time, now) if point.commit else now for point in points), max))
    length = now - times[0] or 1
    return [
        (96 * (time - times[0]) / length, 100 - 100 * p.tokens / top) for time, p in zip(times, points, strict=True)
    ]


def series_by_model(usage: Usage) -> dict[str, int]:
    return {model: min(rank, _SERIES - 1) for rank, model in enumerate(usage.by_model)}


def daily_columns(usage: Usage) -> list[Column]:
    """The latest days, idle ones too, each stacked by model."""
    by_day, series = usage.by_day, series_by_model(usage)
    first, last = max(min(by_day), max(by_day) - timedelta(_MOST_DAYS - 1)), max(by_day)
    days = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    spent = usage.by(lambda line: (line.day, series[line.model]))
    top = max(by_day[day].dollars for day in days if day in by_day) or 1
    slot = 100 / len(days)
    width = min(0.72 * slot, 9)
    columns = []
    for at, day in enumerate(days):
        parts, y = [], 100.0
        for colour in (colour for colour in range(_SERIES) if (day, colour) in spent):
            height = 100 * spent[day, colour].dollars / top
            y -= height
            parts.append((colour, Box((at + 0.5) * slot - width / 2, y, width, height)))
        columns.append(Column(day, by_day[day].dollars if day in by_day else 0, parts))
    return columns


def _divide(box: Box, weights: Sequence[int]) -> list[Box]:
    """Halves the weights as evenly as their order allows, and cuts the box across its longer side."""
    if len(weights) < 2:
        return [box] * len(weights)
    sums = list(accumulate(weights))
    cut = min(range(1, len(weights)), key=lambda at: abs(2 * sums[at - 1] - sums[-1]))
    share, (x, y, width, height) = sums[cut - 1] / sums[-1], box
    if width * _MAP_ASPECT > height:
        one, other = Box(x, y, width * share, height), Box(x + width * share, y, width * (1 - share), height)
    else:
        one, other = Box(x, y, width, height * share), Box(x, y + height * share, width, height * (1 - share))
    return _divide(one, weights[:cut]) + _divide(other, weights[cut:])

"""The geometry of the charts, in per cent of their boxes, so that they fit any screen without a script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from cclint.cost.drift import Point
from cclint.cost.startup import Item, Kind
from cclint.cost.usage import Usage
from cclint.phrases import counted
from cclint.report.context import Group

_MOST_DAYS = 62  # a longer period is drawn by the week
_SERIES = 5  # as many as the style sheet has colours, the last for all other models
_NOUNS = {Kind.MEMORY: "file", Kind.RULE: "rule", Kind.SKILL: "skill", Kind.AGENT: "agent", Kind.HOOK: "hook"}


class Layout(NamedTuple):
    """The map is drawn once for each, and the style sheet shows the one that suits the screen."""

    aspect: float  # width over height
    least: float  # the share of the whole that has room for a label. Smaller items share a tile.


LAYOUTS = {"wide": Layout(2.4, 0.02), "narrow": Layout(0.8, 0.04)}


class Box(NamedTuple):
    x: float = 0
    y: float = 0
    width: float = 100
    height: float = 100


class Tile(NamedTuple):
    item: Item
    row: int  # where it starts in the list of its group
    box: Box


class Column(NamedTuple):
    first_day: date
    dollars: float
    parts: list[tuple[int, Box]]  # by series


class Calendar(NamedTuple):
    unit: str  # "day" or "week"
    columns: list[Column]


def context_map(groups: Sequence[Group], layout: Layout) -> Iterator[Tile]:
    """A tile for each item, with an area in proportion to its tokens."""
    sized = sorted((group for group in groups if group.tokens), key=lambda group: -group.tokens)
    least = layout.least * sum(group.tokens for group in sized)
    for group, box in zip(sized, _divide(Box(), [group.tokens for group in sized], layout.aspect), strict=True):
        items = [item for item in group.items if item.tokens >= least]
        if small := [item for item in group.items if 0 < item.tokens < least]:
            name = counted(len(small), f"{'other ' if items else ''}{_NOUNS.get(group.kind, 'item')}")
            items += small if len(small) == 1 else [Item(group.kind, name, sum(item.tokens for item in small))]
        boxes = _divide(box, [item.tokens for item in items], layout.aspect)
        yield from map(Tile, items, range(len(items)), boxes)


def growth_line(points: Sequence[Point], top: int, now: float) -> list[tuple[float, float]]:
    """Where each point lies, by time. Commits can be dated out of order, or in the future."""
    times = list(accumulate((min(point.commit.time, now) if point.commit else now for point in points), max))
    length = now - times[0] or 1
    return [
        (96 * (time - times[0]) / length, 100 - 100 * p.tokens / top) for time, p in zip(times, points, strict=True)
    ]


def series_by_model(usage: Usage) -> dict[str, int]:
    return {model: min(rank, _SERIES - 1) for rank, model in enumerate(usage.by_model)}


def calendar(usage: Usage) -> Calendar:
    """The whole period, stacked by model. An idle day or week leaves a gap."""
    is_by_day = (max(usage.by_day) - min(usage.by_day)).days < _MOST_DAYS
    length, totals = (1, usage.by_day) if is_by_day else (7, usage.by_week)
    first, series = min(totals), series_by_model(usage)
    spent = usage.by(lambda line: ((line.day - first).days // length, series[line.model]))
    top = max(spend.dollars for spend in totals.values()) or 1
    slot = 100 / ((max(totals) - first).days // length + 1)
    width = min(max(0.72 * slot, 0.3), 9)
    columns = []
    for day, total in totals.items():
        at, parts, y = (day - first).days // length, [], 100.0
        for colour in (colour for colour in range(_SERIES) if (at, colour) in spent):
            height = 100 * spent[at, colour].dollars / top
            y -= height
            parts.append((colour, Box((at + 0.5) * slot - width / 2, y, width, height)))
        columns.append(Column(day, total.dollars, parts))
    return Calendar("day" if is_by_day else "week", columns)


def _divide(box: Box, weights: Sequence[int], aspect: float) -> list[Box]:
    """Halves the weights as evenly as their order allows, and cuts the box across its longer side."""
    if len(weights) < 2:
        return [box] * len(weights)
    sums = list(accumulate(weights))
    cut = min(range(1, len(weights)), key=lambda at: abs(2 * sums[at - 1] - sums[-1]))
    share, (x, y, width, height) = sums[cut - 1] / sums[-1], box
    if width * aspect > height:
        one, other = Box(x, y, width * share, height), Box(x + width * share, y, width * (1 - share), height)
    else:
        one, other = Box(x, y, width, height * share), Box(x, y + height * share, width, height * (1 - share))
    return _divide(one, weights[:cut], aspect) + _divide(other, weights[cut:], aspect)

"""Dates on which a stretch of Markdown says that it runs out."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.frontmatter import Frontmatter
from cclint.syntax.markdown import Block, blocks, is_code, sections

_HINTS = ("expir", "until", "through", "remove", "delete")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_DATE = rf"20[0-9]{{2}}[-/][0-9]{{2}}[-/][0-9]{{2}}|(?:{_DAY} [a-z]{{3,9}}|[a-z]{{3,9}}\.? {_DAY}),? 20[0-9]{{2}}"
_ITSELF = r"this(?: (?:section|block|rule|note|instruction|paragraph|file|workaround))?"
# As in `expires 2025-03-01`, `Valid until: 1 March 2025` and `remove this after 2025/03/01`.
_MARKER = (
    rf"(?i)\b(?:(?:{_ITSELF} )?expir(?:es|ed|y|ation)(?:[ _-](?:date|on|at|after))?|valid[ _-](?:until|through)"
    rf"|(?:remove|delete)(?: {_ITSELF})?[ _-](?:after|on|by)|(?P<until>until))"
    rf"[*:= \t\"']{{1,6}}(?P<date>{_DATE})(?![0-9])"
)
# What stands before a marker that speaks of the text itself, and not of a certificate or a trial.
_OPENING = r"(?i)(?:^[\s>#*_+\d.-]*|<!--|[(\[—]|[.;] |\b(?:temporary|todo)\W*)[\s*_]*$"
_PAST_TENSE = r"(?i)\b(?:was|were|had|did|used|ran|lived)\b"
_MARKER_ALONE = r"(?i)(?:\W|_|temporary)*"
_LABEL_WORDS = 4  # a comment that says more is about itself
MAX_MARKERS = 200  # each looks at its whole block, which a hostile file can make huge
_FIELDS = ("expires", "expiry", "valid-until", "valid_until")


class Expiry(NamedTuple):
    marker: Span
    day: date  # the last on which it holds
    block: Span  # whole lines
    is_whole: bool  # False for an `until` inside a sentence, which may bound only a part of the block


def expiries(source: Source, frontmatter: Frontmatter) -> Iterator[Expiry]:
    lower = source.text.lower()
    if "20" not in lower or not any(hint in lower for hint in _HINTS):
        return
    for field in filter(None, map(frontmatter.root.get, _FIELDS)):
        if (written := re.search(f"(?i){_DATE}", field.span.text)) and (day := _day(written[0])):
            yield Expiry(field.span, day, frontmatter.body, is_whole=True)
    for found in islice(re.compile(_MARKER).finditer(source.text, frontmatter.body_start), MAX_MARKERS):
        marker = source.span(*found.span())
        line = source.line(marker.position.line)
        opens = bool(re.search(_OPENING, source.text[max(line.start, marker.start - 40) : marker.start]))
        if not (opens or found["until"]) or (found["until"] and re.search(_PAST_TENSE, line.text[:1000])):
            continue
        day = None if is_code(source, marker.start) else _day(found["date"])
        if day and (block := _governed(marker, frontmatter.body_start)):
            yield Expiry(marker, day, block, opens)


def has_too_many_markers(source: Source) -> bool:
    """Whether `expiries` stops before the end of the file."""
    return source.text.count("20") > MAX_MARKERS and len(re.findall(_MARKER, source.text)) > MAX_MARKERS


def _day(written: str) -> date | None:
    numbers = [int(number) for number in re.findall("[0-9]+", written)]
    with suppress(ValueError):
        if word := re.search("[a-z]{3}", written.lower()):
            return date(numbers[1], _MONTHS.index(word[0]) + 1, numbers[0])
        return date(*numbers)
    return None


def _governed(marker: Span, start: int) -> Span | None:
    """The block that holds the marker. One that stands alone speaks for the heading above, or else for what follows."""
    source, found = marker.source, blocks(marker.source, start)
    index = bisect_right(found, marker.start, key=lambda block: block.span.start) - 1
    own = found[index] if index >= 0 else None
    if own is None or own.kind == "code":
        return None
    rest = own.span.text.replace(marker.text, "")
    if own.kind == "html" and ("\n" in rest.strip() or len(re.findall(r"\w+", rest)) > _LABEL_WORDS):
        return None
    headed = _sections_by_start(source, start)
    is_alone = own.kind == "html" or re.fullmatch(_MARKER_ALONE, rest)
    if own.span.start in headed or own.in_list or not is_alone:
        return headed.get(own.span.start) or _with_nested(found, index)
    before, after = found[index - 1].span if index else None, found[index + 1].span if index + 1 < len(found) else None
    if before and before.start in headed:
        return headed[before.start]
    if before and before.end == own.span.start and not (after and after.start == own.span.end):
        return source.span(before.start, own.span.end)
    if after is None:
        return None
    return source.span(own.span.start, (headed.get(after.start) or _with_nested(found, index + 1, whole_list=True)).end)


@remembered
def _sections_by_start(source: Source, start: int) -> dict[int, Span]:
    return {section.span.start: section.span for section in sections(source, start)}


def _with_nested(found: list[Block], index: int, whole_list: bool = False) -> Span:
    def indent(block: Block) -> int:
        return len(block.span.text) - len(block.span.text.lstrip())

    first = last = found[index]
    if not first.in_list:
        return first.span
    for position in range(index + 1, len(found)):
        block = found[position]
        if not block.in_list or (indent(block) <= indent(first) and not whole_list):
            break
        last = block
    return first.span.source.span(first.span.start, last.span.end)

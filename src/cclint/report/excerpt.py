"""The source line of a finding, cut to a width."""

import unicodedata
from itertools import pairwise
from typing import NamedTuple

from cclint.claude.workspace import Workspace
from cclint.report.safe import safe
from cclint.source import Span
from cclint.syntax.secrets import masked_at

_WIDTH = 110
_LEAD = 30  # kept before the span when a line is cut


class Excerpt(NamedTuple):
    line: int
    before: str
    marked: str
    after: str


def excerpt(span: Span, workspace: Workspace) -> Excerpt | None:
    """The first line of `span`, safe to show. None for a file with no text, or one whose lines are never shown."""
    if not span.source.text or workspace.is_state_file(span.path):
        return None
    number = span.position.line
    line = span.source.line(number)
    start = line.start if min(span.end, line.end) - line.start <= _WIDTH else max(line.start, span.start - _LEAD)
    end = min(line.end, start + _WIDTH)
    window = span.source.span(start, end)
    text = safe(masked_at(window, window.text))
    cuts = [offset - start for offset in (start, min(span.start, end), min(span.end, end), end)]
    before, marked, after = (text[a:b].replace("\t", "    ") for a, b in pairwise(cuts))
    before = f"…{before}" if start > line.start else before
    return Excerpt(number, before, marked, f"{after}…" if end < line.end else after)


def columns(text: str) -> int:
    """How wide a terminal draws `text`."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)

"""Prose, split into sentences."""

import re
from collections.abc import Iterator

_STOPS = ".!?…\N{ARABIC QUESTION MARK}\N{ARABIC FULL STOP}\N{DEVANAGARI DANDA}\N{ARMENIAN FULL STOP}።။។"
_WIDE_STOPS = "。｡\N{FULLWIDTH EXCLAMATION MARK}\N{FULLWIDTH QUESTION MARK}"  # no space follows these
_OPENING, _CLOSING = "(“「『\N{FULLWIDTH LEFT PARENTHESIS}", ")”」』\N{FULLWIDTH RIGHT PARENTHESIS}"
_END = re.compile(
    rf"""[{_STOPS}]["'*{_CLOSING}]{{0,3}}(?:\s+|\Z)|[{_WIDE_STOPS}][{_CLOSING}]?\s*"""
    r"|(?P<line>\n(?:\s*\n[ \t]*|(?=[ \t]*(?:[-*]|\d+\.) )))"
)
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|cf|incl|approx|z\. ?B)\.\Z", re.IGNORECASE)
_LONGEST_ASIDE = 400  # past this, a quote or bracket that is still open never closes


def sentences(text: str) -> Iterator[str]:
    """Each with the white space after it, so that they join to `text` again. A paragraph or list item ends one too."""
    start = 0
    for end in _END.finditer(text):
        if end["line"] or not _runs_on(text, start, end):
            yield text[start : end.end()]
            start = end.end()
    if text[start:]:
        yield text[start:]


def _runs_on(text: str, start: int, end: re.Match[str]) -> bool:
    if _ABBREVIATION.search(text, max(start, end.start() - 8), end.start() + 1):
        return True
    if end.end() - start > _LONGEST_ASIDE:
        return False
    so_far = text[start : end.end()]
    in_brackets = sum(map(so_far.count, _OPENING)) > sum(map(so_far.count, _CLOSING))
    in_quotes = so_far.count('"') % 2 == 1 or so_far.count("`") % 2 == 1
    is_doubtful = so_far.rstrip().endswith(("etc.", "...", "…", '"', "'", ")"))
    is_list_number = so_far.strip(" .").isdigit()
    return is_list_number or in_brackets or in_quotes or (is_doubtful and text[end.end() : end.end() + 1].islower())

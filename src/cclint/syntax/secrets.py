"""Recognises credentials, so that they can be reported and kept out of every output."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_ISSUED = {
    "an Anthropic API key": r"sk-ant-[\w-]{20,}",
    "an API key": r"sk-[\w-]{32,}",
    "a GitHub token": r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}",
    "a GitLab token": r"glpat-[\w-]{20,}",
    "a Slack token": r"xox[abeprs]-[\w-]{20,}",
    "an AWS access key": r"(?:AKIA|ASIA)[A-Z0-9]{16}",
    "a Google API key": r"AIza[\w-]{35}",
}
_ASSIGNED = r"""(?i:(?:token|secret|password|key)[\\"']*\s*[:=]\s*[\\"']*|bearer )([\w+/=.~-]{16,})"""
_SHOWN = 4


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secrets(text: str) -> Iterator[Secret]:
    kinds = [*_ISSUED, "a credential"]
    for match in _pattern().finditer(text):
        group = match.lastindex or 0
        if any(character.isdigit() for character in match[group]):
            yield Secret(kinds[group - 1], *match.span(group))


def masked(text: str) -> str:
    """`text` with each secret starred out after its first characters. Its length stays, and so do columns."""
    pieces: list[str] = []
    done = 0
    for _, start, end in find_secrets(text):
        pieces += text[done : start + _SHOWN], "*" * (end - start - _SHOWN)
        done = end
    return "".join(pieces) + text[done:]


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile("|".join([*(rf"\b({pattern})" for pattern in _ISSUED.values()), _ASSIGNED]))

"""The outline of a JavaScript regular expression: enough to bound its cost, and to see what it cannot do without."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = (
    r"(?s)(\\.|\[(?:\\.|[^\]\\])*+\]?|\((?:\?(?:<?[=!]|<\w+>|[a-z-]*:))?|.)"  # an atom, or either end of a group
    r"((?<![(|])(?:[*+?]|\{\d+(?:,\d*)?\})\??|)"
)
_MAX_DEPTH = 30


class Piece(NamedTuple):
    text: str  # a character, an escape, a class, or the opening of a group
    branches: list[Branch]  # a group's
    quantifier: str

    @property
    def looks_around(self) -> bool:
        return bool(self.branches) and self.text.endswith(("=", "!"))

    @property
    def is_optional(self) -> bool:
        return self.quantifier.startswith(("*", "?", "{0"))


class Branch(NamedTuple):
    pieces: list[Piece]
    start: int
    end: int


def branches_of(pattern: str) -> list[Branch]:
    """The alternatives at the top of `pattern`, which need not be valid."""
    return _branches(re.finditer(_TOKEN, pattern), 0, len(pattern), 0)[0]


def needs_other_than(branch: Branch, alphabet: str) -> bool:
    """Whether every match holds a character outside `alphabet`, which is a character class."""
    for piece in branch.pieces:
        if piece.is_optional or piece.looks_around:
            continue
        if piece.branches:
            if all(needs_other_than(inner, alphabet) for inner in piece.branches):
                return True
        elif piece.text == r"\s" or (
            re.fullmatch(r"\\\W|[^.^$\[\\]", piece.text) and not re.fullmatch(alphabet, piece.text[-1])
        ):
            return True
    return False


def most_attempts(branches: list[Branch], length: int) -> float:
    """An upper estimate of the ways in which a backtracking matcher can try these on a text of that length."""
    total = 0.0
    for branch in branches:
        ways, repeats = 1.0, 0
        for piece in branch.pieces:
            ways *= most_attempts(piece.branches, length) if piece.branches else 1
            if piece.quantifier.startswith("?"):
                ways *= 2
            elif piece.quantifier:
                if _is_ambiguous(piece) or re.search(r"\d{4}", piece.quantifier):
                    return math.inf
                repeats += 1
                ways *= (length + repeats) / repeats  # the repeats of one branch share the text between them
        total += ways
    return total


def _is_ambiguous(group: Piece) -> bool:
    """Whether one round of a group may match the same text in two ways."""
    if group.looks_around:
        return False
    firsts = {branch.pieces[0].text for branch in group.branches if branch.pieces and branch.pieces[0].text.isalnum()}
    inner = (piece for branch in group.branches for piece in branch.pieces)
    overlaps = len(group.branches) > 1 and len(firsts) < len(group.branches)
    return overlaps or any(piece.quantifier or _is_ambiguous(piece) for piece in inner)


def _branches(tokens: Iterator[re.Match[str]], start: int, end: int, depth: int) -> tuple[list[Branch], str]:
    """Reads to the end of the group, and gives its quantifier too."""
    found: list[Branch] = []
    pieces: list[Piece] = []
    for token in tokens:
        text, quantifier = token.groups()
        if text == ")" and depth:
            return [*found, Branch(pieces, start, token.start())], quantifier
        if text == "|":
            found.append(Branch(pieces, start, token.start()))
            pieces, start = [], token.end()
        elif text.startswith("(") and depth < _MAX_DEPTH:
            pieces.append(Piece(text, *_branches(tokens, token.end(), end, depth + 1)))
        else:
            pieces.append(Piece(text, [], "{9999}" if text.startswith("(") else quantifier))  # too deep to bound
    return [*found, Branch(pieces, start, end)], ""

"""Glob patterns as Claude Code reads them in `paths` and `claudeMdExcludes`."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from cclint.source import Span
from cclint.syntax.data import Node

MAX_EXPANSIONS = 1000
_MAX_COPIED = 50_000_000  # characters, since each choice copies the pattern

_INNERMOST_BRACES = re.compile(r"\{([^{}]+)\}")


class PathPattern(NamedTuple):
    text: str
    span: Span


class _Line(NamedTuple):
    """A line of a `.gitignore`."""

    parts: list[str]
    negated: bool
    folders_only: bool
    literal: str  # every path that it matches has this in it
    words: list[str]  # and each of these, whole, between dots and slashes

    @classmethod
    def parse(cls, text: str) -> _Line:
        glob = text.removeprefix("!")
        plain = re.sub(r"\?|\[.*|\\.", "*", glob)
        literal = max((part.strip("/") for part in plain.split("*")), key=len)
        words = [word for word in _words(plain) if word and "*" not in word]
        glob = re.sub(r"\\(.)", r"[\1]", re.sub(r"(?<!\\)\[!([^\[\]]+)\]", r"[\1!]", glob))  # `[!a]` negates nothing
        parts = glob.removeprefix("/").removesuffix("/").split("/")
        parts = [*parts, "*"] if parts[-1] == "**" else parts
        anchored = "/" in glob.removesuffix("/")
        return cls(parts if anchored else ["**", *parts], text.startswith("!"), glob.endswith("/"), literal, words)


def path_patterns(paths_field: Node | None) -> list[PathPattern]:
    """The patterns of a `paths` field as written: its strings, split at commas outside braces."""
    if paths_field is None:
        return []
    if paths_field.items:
        return [pattern for item in paths_field.items for pattern in path_patterns(item)]
    text = paths_field.string or ""
    return [PathPattern(text[start:end], paths_field.locate(start, end)) for start, end in pattern_ranges(text)]


def pattern_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Where each pattern of one string starts and ends."""
    start, depth = 0, 0
    for at, character in enumerate(text + ","):
        depth += (character == "{") - (character == "}")
        if (character == "," and depth <= 0) or at == len(text):
            if pattern := text[start:at].strip():
                start = text.index(pattern, start)
                yield start, start + len(pattern)
            start = at + 1


def limits_loading(patterns: list[PathPattern]) -> bool:
    """False where the patterns amount to "always"."""
    return any(pattern.text.removesuffix("/**") not in ("", "**") for pattern in patterns)


def path_matcher(patterns: list[str]) -> Callable[[str], bool]:
    """Tests a path from the folder that holds `.claude`, as a `.gitignore` that ignores letter case would."""
    return _matcher(_lines(patterns))


def _lines(patterns: list[str]) -> list[_Line]:
    expanded = [text.removesuffix("/**").lower() for pattern in patterns for text in expand_braces(pattern)]
    return [_Line.parse(text) for text in expanded[:MAX_EXPANSIONS] if text and text[0] != "#"]


def _matcher(lines: list[_Line]) -> Callable[[str], bool]:
    def matches(path: str) -> bool:
        path = path.lower()
        taken: set[int] = set()  # by depth: once a folder is taken, no `!` frees what lies in it
        for line in lines:
            if line.literal in path:
                parts = path.split("/")
                depths = _depths_matched(line.parts, parts) - {0, len(parts) if line.folders_only else 0}
                taken = taken - depths if line.negated else taken | depths
        return bool(taken)

    return matches


class PathList(list[str]):
    """Relative paths that many patterns are tried against. They are indexed once, and so must not change."""

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, path in enumerate(self):
            for word in _words(path.lower()):
                found[word].append(index)
        return found

    def holding(self, words: list[str]) -> Sequence[int]:
        """In order, the index of at least each path that has all these words."""
        return min((self._by_word.get(word, []) for word in words), key=len, default=range(len(self)))


def _words(path: str) -> list[str]:
    return path.replace(".", "/").split("/")


def matching(patterns: list[str], files: PathList) -> Iterator[str]:
    lines = _lines(patterns)
    likely = merge(*(files.holding(line.words) for line in lines if not line.negated))
    return filter(_matcher(lines), (files[index] for index, _ in groupby(likely)))


class PatternIndex:
    """Many lists of patterns, filed so that a path is not tried against each."""

    def __init__(self, lists: Iterable[list[str]]) -> None:
        lines = [(index, line) for index, patterns in enumerate(lists) for line in _lines(patterns) if not line.negated]
        uses = Counter(word for _, line in lines for word in line.words)
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for index, line in lines:
            self._by_word[min(line.words, key=uses.__getitem__, default="")].append(index)

    def likely_for(self, path: str) -> list[int]:
        """In order, the index of at least each list that matches the path or an end of it."""
        return sorted({index for word in ("", *_words(path.lower())) for index in self._by_word.get(word, ())})


def expand_braces(pattern: str) -> list[str]:
    done: dict[str, None] = {}
    pending = [pattern]
    for _ in range(min(4 * MAX_EXPANSIONS, 1 + _MAX_COPIED // (1 + len(pattern) * (1 + pattern.count(","))))):
        if not pending or len(done) >= MAX_EXPANSIONS:
            break
        text = pending.pop()
        if braces := _INNERMOST_BRACES.search(text):
            choices = braces[1].split(",")[:MAX_EXPANSIONS]
            pending += (text[: braces.start()] + choice.strip() + text[braces.end() :] for choice in reversed(choices))
        else:
            done[text] = None
    return list(done) or [pattern]


def matches_whole_path(glob: str, path: str) -> bool:
    """A case-sensitive glob against an absolute path, as in `claudeMdExcludes`."""
    if glob.startswith("!"):
        return not matches_whole_path(glob.lstrip("!"), path)
    glob = re.sub(r"^\*\*(?=\.[^/]*$)", "**/*", re.sub(r"^(?:\./)+", "", glob.replace("\\", "/")))
    glob = re.sub(r"@?\(([^()]*\|[^()]*)\)", lambda group: f"{{{group[1].replace('|', ',')}}}", glob)
    parts = path.split("/")
    return any(len(parts) in _depths_matched(expanded.split("/"), parts) for expanded in expand_braces(glob))


def _depths_matched(glob: list[str], path: list[str]) -> set[int]:
    """Each number of leading parts of the path that the glob matches."""
    reached = {0}
    for part in glob:
        if not reached:
            break
        if part == "**":
            reached = set(range(min(reached), len(path) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(path) and fnmatchcase(path[at], part)}
    return reached

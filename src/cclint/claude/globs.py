"""Glob patterns as Claude Code reads them in `paths` and `claudeMdExcludes`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cclint.files.tree import ignore_matcher
from cclint.source import Span
from cclint.syntax.data import Node

MAX_EXPANSIONS = 1000

_INNERMOST_BRACES = re.compile(r"\{([^{}]+)\}")


class PathPattern(NamedTuple):
    text: str
    span: Span


def path_patterns(paths_field: Node | None) -> list[PathPattern]:
    """The patterns of a `paths` field as written: its strings, split at commas outside braces."""
    patterns = []
    for node in (paths_field.items or [paths_field]) if paths_field else ():
        text, start, depth = node.string or "", 0, 0
        for at, character in enumerate(text + ","):
            depth += (character == "{") - (character == "}")
            if (character == "," and depth <= 0) or at == len(text):
                if pattern := text[start:at].strip():
                    start = text.index(pattern, start)
                    patterns.append(PathPattern(pattern, node.locate(start, start + len(pattern))))
                start = at + 1
    return patterns


def limits_loading(patterns: list[PathPattern]) -> bool:
    """False where the patterns amount to "always"."""
    return any(pattern.text.removesuffix("/**") not in ("", "**") for pattern in patterns)


def path_matcher(patterns: list[str]) -> Callable[[str], bool]:
    """Tests a path from the folder that holds `.claude`, as a `.gitignore` that ignores letter case would."""
    lines = [expanded.removesuffix("/**").lower() for pattern in patterns for expanded in expand_braces(pattern)]
    matches = ignore_matcher(lines[:MAX_EXPANSIONS])
    return lambda path: bool(matches(path.lower()))


def expand_braces(pattern: str) -> list[str]:
    done: dict[str, None] = {}
    pending = [pattern]
    for _ in range(4 * MAX_EXPANSIONS):
        if not pending or len(done) >= MAX_EXPANSIONS:
            break
        text = pending.pop()
        if braces := _INNERMOST_BRACES.search(text):
            choices = braces[1].split(",")[:MAX_EXPANSIONS]
            pending += (text[: braces.start()] + choice.strip() + text[braces.end() :] for choice in reversed(choices))
        else:
            done[text] = None
    return list(done)


def matches_whole_path(glob: str, path: str) -> bool:
    """A case-sensitive glob against an absolute path, as in `claudeMdExcludes`."""
    return any(_matches_parts(expanded.split("/"), path.split("/")) for expanded in expand_braces(glob))


def _matches_parts(glob: list[str], path: list[str]) -> bool:
    from fnmatch import fnmatchcase

    reached = {0}  # how many parts of the path the glob so far can account for
    for part in glob:
        if part == "**":
            reached = set(range(min(reached), len(path) + 1)) if reached else reached
        else:
            reached = {
                at + 1
                for at in reached
                if path[at:] and (part == path[at] or (path[at] and fnmatchcase(path[at], part)))
            }
    return len(path) in reached

"""Fixes of a matcher whose own words say what it is to match."""

import re
from collections.abc import Sequence

from cclint.checks.hooks.dead_matchers import DeadPart, listed_tools
from cclint.checks.rule import PROVEN
from cclint.claude.hooks.matchers import exact_names
from cclint.edits.data import fix_of, rewrite
from cclint.finding import Fix
from cclint.syntax.data import Node

# `mcp__notes`. A server with `_` in its name could also be a server and a tool that lack their `__`.
_WHOLE_SERVER = r"mcp__[A-Za-z0-9-]+"


def correct_matcher(matcher: Node, dead: Sequence[DeadPart]) -> Fix | None:
    """With no `dead` parts, the whole matcher is invalid."""
    corrected = _respelt(matcher.string or "", dead)
    return fix_of(f"Match `{corrected}`", rewrite(matcher, corrected)) if corrected else None


def _respelt(text: str, dead: Sequence[DeadPart]) -> str | None:
    """The matcher with the same names, in the letter case and with the separators that Claude Code wants."""
    if dead and re.fullmatch(_WHOLE_SERVER, text):
        return dead[0].better
    corrected = text if dead else listed_tools(text) or ""
    for part in reversed(dead):
        if part.evidence is not PROVEN or part.better is None:
            return None
        corrected = corrected[: part.start] + part.better + corrected[part.end :]
    names = corrected.split("|")
    has_filter = re.search(r"\w\(", corrected)
    # In a regular expression, `Edit` would take NotebookEdit too.
    stops_being_a_list = exact_names(text) and not exact_names(corrected)
    if has_filter or stops_being_a_list or len(set(names)) < len(names):
        return None
    return corrected if _words(text) and _words(text) == _words(corrected) else None


def _words(matcher: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", matcher.lower().removeprefix("(?i)"))

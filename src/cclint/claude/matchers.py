"""Hook matchers, matched as Claude Code matches them."""

import re

from cclint.claude.facts.tools import TOOL_ALIASES

_NAMES_ONLY = re.compile(r"[A-Za-z0-9_ ,|-]+")


def exact_names(matcher: str) -> list[str] | None:
    """The names in a matcher that is a plain list, or None for a regular expression."""
    return [name.strip() for name in re.split(r"[|,]", matcher)] if _NAMES_ONLY.fullmatch(matcher) else None


def matches(matcher: str | None, name: str) -> bool:
    if not matcher or matcher == "*":
        return True
    spellings = [name, *(alias for alias, tool in TOOL_ALIASES.items() if tool == name)]
    names = exact_names(matcher)
    if names is not None:
        return any(spelling in names for spelling in spellings)
    import regress

    try:
        pattern = regress.Regex(matcher)
    except (regress.RegressError, UnicodeEncodeError):
        return False
    return any(pattern.find(spelling) for spelling in spellings)

"""Hook matchers, matched as Claude Code matches them."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from cclint.claude.facts.tools import TOOL_ALIASES
from cclint.claude.hooks.tables import Hook
from cclint.claude.permissions.rules import PermissionRule, parse_rule

if TYPE_CHECKING:
    import regress

# A running match cannot be interrupted, so a pattern is tried only if its worst case is known to be short.
MAX_ATTEMPTS = 1_000_000
MAX_CHARACTERS = 4_000
_LONGEST_NAME = 32


def is_catch_all(matcher: str | None) -> bool:
    return not matcher or matcher in ("*", ".*")


def exact_names(matcher: str) -> list[str] | None:
    """The names in a matcher that is a plain list, or None for a regular expression."""
    plain = re.fullmatch(r"[A-Za-z0-9_ ,|-]+", matcher)
    return [name.strip() for name in re.split(r"[|,]", matcher)] if plain else None


def is_too_slow(matcher: str) -> bool:
    if is_catch_all(matcher) or exact_names(matcher):
        return False
    from cclint.syntax.regex import branches_of, most_attempts

    return len(matcher) > MAX_CHARACTERS or most_attempts(branches_of(matcher), _LONGEST_NAME) > MAX_ATTEMPTS


def is_valid(pattern: str) -> bool:
    """Whether a pattern that is not too slow is a regular expression to JavaScript."""
    return _compiled(pattern) is not None


def matches(matcher: str | None, name: str) -> bool:
    """A matcher that is too slow to try counts as matching nothing."""
    if not matcher or is_catch_all(matcher):
        return True
    spellings = [name, *(alias for alias, tool in TOOL_ALIASES.items() if tool == name)]
    names = exact_names(matcher)
    if names is not None:
        return any(spelling in names for spelling in spellings)
    return any(finds(matcher, spelling) for spelling in spellings)


def finds(pattern: str, name: str) -> bool:
    compiled = _compiled(pattern)
    return compiled is not None and compiled.find(name) is not None


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> regress.Regex | None:
    import regress

    try:
        return None if is_too_slow(pattern) else regress.Regex(pattern)
    except (regress.RegressError, UnicodeEncodeError):
        return None


def fires_for(hook: Hook, tool: str) -> bool:
    """Whether some call of that tool passes both the matcher and `if`."""
    condition = hook.handler.string_at("if")
    rule = condition_rule(condition) if condition else None
    return matches(hook.group.string_at("matcher"), tool) and (
        not condition or (rule is not None and rule.tool == tool)
    )


def condition_rule(condition: str) -> PermissionRule | None:
    """Unlike a permission list, `if` takes empty parentheses for none."""
    return parse_rule(condition.removesuffix("()"))

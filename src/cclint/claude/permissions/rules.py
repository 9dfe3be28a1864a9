"""A permission rule, `Tool` or `Tool(content)`, and the calls that it matches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cclint.claude.facts.tools import TOOL_ALIASES
from cclint.files.tree import ignore_matcher

# Each tool that takes a path, and the tool whose path rules are consulted for it.
PATH_TOOLS = {
    "Read": "Read", "Glob": "Read", "Grep": "Read", "LS": "Read", "NotebookRead": "Read",
    "Edit": "Edit", "Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit",
}  # fmt: skip


class PermissionRule(NamedTuple):
    tool: str  # as written, but for an older name such as `Task`; it may be a glob, or no tool at all
    content: str | None  # None for a bare name and for `Tool(*)`

    def names(self, tool: str) -> bool:
        """Whether the rule is about that tool, whatever its content."""
        tool = TOOL_ALIASES.get(tool, tool)
        whole_server = self.tool.startswith("mcp__") and self.tool.count("__") == 1
        return matches_wildcards(self.tool, tool) or (whole_server and tool.startswith(f"{self.tool}__"))

    def matches(self, tool: str, argument: str = "") -> bool:
        """`argument` is one simple command, a path from the project's root, a host, or a skill's or agent's name.

        This is the rule's own meaning, as in a hook's `if`. Of path rules, permission lists consult only those for
        Read and Edit: see PATH_TOOLS.
        """
        if not self.names(tool):
            return False
        if self.content is None:
            return True
        if tool in PATH_TOOLS:
            return bool(ignore_matcher([self.content.removeprefix("./").lower()])(argument.lower()))
        if tool == "WebFetch":
            return matches_domain(self.content, argument)
        return matches_command(self.content, argument)

    def covers(self, other: PermissionRule) -> bool:
        """Whether it matches every call that `other` does in a permission list. Where that is in doubt, it does not."""
        if not self.names(other.tool) or (other.tool.count("__") == 1 and self.tool.count("__") > 1):
            return self.tool == f"{other.tool}__*"
        if self.content is None:
            return self.tool != "Edit" or other.content is None  # `Edit(path)` speaks for Write too
        if other.content is None:
            return False
        if self.tool in PATH_TOOLS:
            return _covers_path(self.content, other.content)
        # A wildcard of `other` is matched as the character that it is, which only a wildcard can stand for.
        prefix = other.content.removesuffix(":*")
        samples = [prefix] if prefix == other.content else [prefix, f"{prefix} *"]
        return all(matches_command(self.content, sample) for sample in samples)


class RuleSet:
    """Rules, filed so that a long list is not compared pair by pair."""

    def __init__(self, rules: Iterable[PermissionRule]) -> None:
        self._by_key: dict[str, list[PermissionRule]] = {}
        for rule in rules:
            self._by_key.setdefault(_filing_key(rule), []).append(rule)
        self._lengths = sorted({len(key) for key in self._by_key})

    def covering(self, rule: PermissionRule) -> PermissionRule | None:
        return next(self.all_covering(rule), None)

    def all_covering(self, rule: PermissionRule) -> Iterator[PermissionRule]:
        text = f"{rule.tool}({rule.content or ''}"
        steps = [f"{rule.tool}/{step}" for step in (rule.content or "").split("/") if rule.tool in PATH_TOOLS]
        keys = dict.fromkeys([*(text[:length] for length in self._lengths), rule.tool, *steps])
        return (wide for key in keys for wide in self._by_key.get(key, ()) if wide.covers(rule))


def _filing_key(rule: PermissionRule) -> str:
    """The text that every rule which this one covers begins with. For a path, a step that every such rule has."""
    steps = (rule.content or "").split("/") if rule.tool in PATH_TOOLS else []
    if plain := [step for step in steps if step not in ("", ".") and "*" not in step]:
        return f"{rule.tool}/{plain[-1]}"
    whole = rule.tool if rule.content is None or rule.tool in PATH_TOOLS else f"{rule.tool}({rule.content.strip()}"
    return whole.partition("*")[0].rstrip(": ").removesuffix("__")


def _covers_path(wide: str, narrow: str) -> bool:
    outside = ("//", "~", "!")
    if [wide.startswith(mark) for mark in outside] != [narrow.startswith(mark) for mark in outside]:
        return False
    pattern, path = (text.removeprefix("./").removesuffix("/**").rstrip("/") for text in (wide, narrow))
    name, parts = pattern.removeprefix("**/"), path.lstrip("/").split("/")
    if name in ("", "/*"):
        return True
    if "/" not in name and not (wide.endswith("/**") and name == pattern):
        return any(matches_wildcards(name, part) for part in parts)
    # A name alone matches at any depth, so what starts at a folder does not cover it.
    if "/" not in narrow.removeprefix("./").rstrip("/") and "/" in name:
        return False
    steps = pattern.lstrip("/").split("/")
    pairs = zip(steps, parts, strict=False)
    return len(steps) <= len(parts) and all(a == b or (b != "**" and matches_wildcards(a, b)) for a, b in pairs)


@lru_cache(maxsize=2**14)  # each rule about permissions asks anew
def parse_rule(text: str) -> PermissionRule | None:
    """None where the parentheses are empty, or do not close at the very end."""
    tool, opened, rest = text.partition("(")
    if not tool.strip() or ")" in tool or (opened and (not rest.endswith(")") or rest == ")")):
        return None
    content = re.sub(r"\\([()\\])", r"\1", rest[:-1])
    return PermissionRule(TOOL_ALIASES.get(tool, tool), None if content in ("", "*") else content)


def matches_command(pattern: str, command: str) -> bool:
    """A closing `:*` makes a literal prefix that ends at a word. Otherwise `*` is any text, and all else is literal."""
    if pattern.endswith(":*"):
        return f"{command} ".startswith(f"{pattern[:-2]} ")
    pattern = pattern.strip()
    bare = pattern.endswith(" *") and pattern.count("*") == 1 and command == pattern[:-2]
    return bare or matches_wildcards(pattern, command)


def is_exact(pattern: str) -> bool:
    """Whether the pattern of a Bash rule stands for one command alone."""
    return "*" not in pattern


def matches_domain(pattern: str, host: str) -> bool:
    """A leading `*.` is any depth of subdomain. Any other `*` stays between two dots."""
    if not pattern.startswith("domain:"):
        return False
    wanted, labels = (text.lower().rstrip(".").split(".") for text in (pattern.removeprefix("domain:"), host))
    if wanted[0] == "*" and len(labels) > len(wanted):
        labels = labels[-len(wanted) :]
    return len(wanted) == len(labels) and all(map(matches_wildcards, wanted, labels))


def matches_skill(pattern: str, name: str) -> bool:
    """A name, or with `:*` or ` *` after it the start of one."""
    pattern = pattern.removeprefix("/")
    return name.startswith(pattern[:-2]) if pattern.endswith((":*", " *")) else name == pattern


def matches_wildcards(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    at = len(first)
    for piece in middle:
        found = text.find(piece, at)
        if found < 0:
            return False
        at = found + len(piece)
    return text.startswith(first) and text[at:].endswith(last)

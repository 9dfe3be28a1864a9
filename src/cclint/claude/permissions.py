"""A permission rule, `Tool` or `Tool(content)`, and the calls that it matches."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.facts.tools import TOOL_ALIASES
from cclint.files.tree import ignore_matcher

SHELL_TOOLS = ("Bash", "PowerShell", "Monitor")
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
        if not self.names(tool) or self.content is None:
            return self.names(tool)
        if tool in PATH_TOOLS:
            return bool(ignore_matcher([self.content.removeprefix("./").lower()])(argument.lower()))
        if tool == "WebFetch":
            return matches_wildcards(self.content.lower(), f"domain:{argument.lower()}")
        return matches_command(self.content, argument)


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

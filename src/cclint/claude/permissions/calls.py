"""A tool call, written like a rule: `Bash(git push)`, `Read(api/.env)`, `WebFetch(https://example.com/a)`."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.facts.tools import TOOL_ALIASES

# A call of one of these says nothing without its command, path, address or name.
NEED_AN_ARGUMENT = ("Bash", "Monitor", "PowerShell", "Read", "Edit", "Write", "NotebookEdit", "WebFetch", "Skill")
_TAKE_ONE_NAME = ("Read", "Edit", "Write", "NotebookEdit", "Skill", "Agent")


class Call(NamedTuple):
    """`argument` is a command line, a path from where the session starts, an address, or a skill's or agent's name."""

    tool: str
    argument: str = ""

    def __str__(self) -> str:
        return f"{self.tool}({self.argument})" if self.argument else self.tool

    @property
    def is_like_a_pattern(self) -> bool:
        """It has a wildcard where only a rule would. That of `Bash(rm *)` may be the shell's."""
        return self.argument.endswith(":*") or (self.tool in _TAKE_ONE_NAME and "*" in self.argument)

    @property
    def host(self) -> str:
        """Of an address, with or without its scheme, or of a rule's `domain:host`. Empty if there is none."""
        from urllib.parse import urlsplit

        address = self.argument.removeprefix("domain:")
        try:
            return (urlsplit(address if "://" in address else f"//{address}").hostname or "").rstrip(".")
        except ValueError:
            return ""


def parse_call(text: str) -> Call | None:
    """None unless it is `Tool` or `Tool(argument)`. Unlike in a rule, nothing in the argument is an escape."""
    found = re.fullmatch(r"(?s)([A-Za-z][\w-]*)(?:\((.*)\))?", text.strip())
    return Call(TOOL_ALIASES.get(found[1], found[1]), (found[2] or "").strip()) if found else None

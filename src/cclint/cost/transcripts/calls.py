"""Names a tool call without repeating what was said in it."""

from __future__ import annotations

import re
from functools import lru_cache

from cclint.claude.mcp.servers import name_in_tools
from cclint.cost.transcripts.records import Arguments
from cclint.cost.usage import Emitter, Kind

_SEARCH_TOOLS = ("Read", "Grep", "Glob")
_SEARCH_PROGRAMS = ("cat", "find", "grep", "head", "ls", "rg", "tail", "git grep")
_WITH_SUBCOMMANDS = ("bun", "cargo", "docker", "dotnet", "gh", "git", "go", "kubectl", "make", "npm", "npx", "pnpm",
                     "terraform", "uv", "yarn")  # fmt: skip
# The first program and the word after it, past `cd x &&` and variables.
_PROGRAM = re.compile(
    r"\s*(?:cd [^&;\n]*(?:&&|;|\n)\s*|\w+=[^\s\"'(]* +)*+"
    r"(?:[\w.~-]*/)*+([\w.+-]+)(?: +([a-z][a-z-]*)(?!\S)|(?![^\s;|]))"
)


def emitter_of(tool: str, arguments: Arguments) -> Emitter:
    if tool == "Bash" and isinstance(arguments.command, str):
        return Emitter("tool", tool, _program(arguments.command[:300]))
    if tool == "Read" and isinstance(arguments.file_path, str):
        folder, _, name = arguments.file_path.replace("\\", "/").rpartition("/")
        return Emitter("tool", tool, name, folder)
    return Emitter("tool", tool)


def is_search(call: Emitter) -> bool:
    return call.name in _SEARCH_TOOLS or call.detail in _SEARCH_PROGRAMS


def thing_used(tool: str, arguments: Arguments) -> tuple[Kind, str] | None:
    if tool == "Skill":
        return "skill", str(arguments.skill).removeprefix("/")
    if tool in ("Agent", "Task"):
        return "agent", str(arguments.subagent_type)
    if tool.startswith("mcp__"):
        return "server", server_of(tool)
    return ("server", name_in_tools(str(arguments.server))) if "McpResource" in tool else None


def server_of(tool: str) -> str:
    return tool.removeprefix("mcp__").partition("__")[0]


@lru_cache(maxsize=1024)
def _program(command: str) -> str:
    found = _PROGRAM.match(command)
    if found is None:
        return ""
    return f"{found[1]} {found[2]}" if found[2] and found[1] in _WITH_SUBCOMMANDS else found[1]

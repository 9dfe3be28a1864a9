"""Names in a list of tools, and what a wrong one was meant to be."""

import re

from cclint.claude.facts.tools import TOOL_ALIASES, TOOLS
from cclint.phrases import closest

_NAMES = frozenset((*TOOLS, *TOOL_ALIASES, "*"))
# As other assistants name them, or as Claude Code once did.
_OTHER_NAMES = {
    "Read": ("ReadFile", "View", "NotebookRead"),
    "Write": ("WriteFile", "CreateFile", "FileWrite"),
    "Edit": ("EditFile", "EditFiles", "MultiEdit", "Replace", "StrReplace", "ApplyPatch"),
    "Bash": ("Shell", "Terminal", "Execute", "RunCommand", "RunCommands", "RunShellCommand"),
    "Grep": ("Search", "SearchFiles", "Ripgrep"),
    "Glob": ("Find", "FindFiles", "ListFiles", "LS"),
    "WebFetch": ("Fetch",),
}
_MEANINGS = {name: name for name in _NAMES} | {other: name for name, others in _OTHER_NAMES.items() for other in others}


def is_tool(name: str) -> bool:
    return name in _NAMES or (name.startswith("mcp__") and not re.search(r"[\s;|]", name))


def meant_tools(written: str) -> tuple[str | None, bool]:
    """What to write for a name that is no tool, and whether that leaves no doubt."""
    if written.startswith(("!", "-")):  # meant to take the tool away
        return None, False
    words = re.findall(r"[\w-]+", written)
    if words and all(map(is_tool, words)):  # with brackets, quotes or the wrong separator
        return ", ".join(words), True
    if server := re.fullmatch(r"(?i)mcp[_:./-]+([^_:./]+)(?:[_:./]+(.+))?", written):
        return "__".join(filter(None, ("mcp", *server.groups()))), True
    sure = closest(written, _MEANINGS, cutoff=1)
    guess = sure or closest(written, _MEANINGS)
    return guess and _MEANINGS[guess], sure is not None

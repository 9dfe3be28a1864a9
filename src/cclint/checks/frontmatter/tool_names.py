"""Names in a list of tools, and what a wrong one was meant to be."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cclint.checks.rule import PROVEN, SUSPECTED
from cclint.claude.facts.tools import TOOL_ALIASES, TOOLS
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.project import Project
from cclint.claude.skills.name_lists import Entry
from cclint.claude.workspace import Scope
from cclint.finding import Evidence, Finding
from cclint.phrases import closest, misspelt_from, quoted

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
_MISSPELT_MCP_TOOL = re.compile(r"(?i)mcp[_:./-]+([^_:./]+)(?:[_:./]+(.+))?")  # mcp:github:search


def is_tool(name: str) -> bool:
    return name in _NAMES or (name.startswith("mcp__") and not re.search(r"[\s;|]", name))


class MeantTool(NamedTuple):
    name: str | None
    evidence: Evidence


def meant_tool(written: str) -> MeantTool:
    """What to write for a name that is no tool."""
    if written.startswith(("!", "-")):  # meant to take the tool away
        return MeantTool(None, SUSPECTED)
    words = re.findall(r"[\w-]+", written)
    if words and all(map(is_tool, words)):  # with brackets, quotes or the wrong separator
        return MeantTool(", ".join(words), PROVEN)
    if server := _MISSPELT_MCP_TOOL.fullmatch(written):
        return MeantTool("__".join(filter(None, ("mcp", *server.groups()))), PROVEN)
    same_letters = closest(written, _MEANINGS, cutoff=1)
    guess = same_letters or misspelt_from(written, _MEANINGS)
    # Another assistant's name may be there for that assistant, or may be a new tool.
    return MeantTool(guess and _MEANINGS[guess], Evidence.proven_if(same_letters in (*_NAMES, "MultiEdit")))


def in_right_case(written: str) -> str | None:
    """The tool whose name differs from `written` in letter case alone."""
    return next((name for name in _NAMES if name.lower() == written.lower()), None)


def misnamed_servers(found: list[Entry], folder: str, project: Project, own: Iterable[str] = ()) -> Iterator[Finding]:
    """Most servers are someone's own, so only a near miss of one that is here is reported.

    `folder` is the project or plugin that holds the list, and `own` the servers that its file declares.
    """
    written = [(entry, entry.name.split("__")[1]) for entry in found if entry.name.startswith("mcp__")]
    if not written:
        return
    known = {name: name for name in own}
    plugin = next((plugin for plugin in project.plugins if plugin.folder == folder), None)
    for server in project.mcp_servers:
        name = name_in_tools(server.name)
        # Where the plugin is a project too, those who work there have the server under its bare name.
        if server.scope is not Scope.PLUGIN or server.folder in project.workspace.layout.start_folders:
            known[name] = name
        elif plugin and server.folder == folder:
            known.setdefault(name, f"plugin_{name_in_tools(plugin.name)}_{name}")
    named = {name for _, name in written}
    for entry, name in written:
        guess = None if name in known.values() or name.startswith("plugin_") else known.get(closest(name, known) or "")
        if guess and guess not in named:
            named.add(guess)  # once for each server
            span = entry.node.locate(entry.start + len("mcp__"), entry.start + len("mcp__") + len(name))
            message = (
                f"No MCP server here has tools that begin with `mcp__{name}`, so {quoted(entry.text)} matches no tool."
            )
            meant = entry.text.replace(f"mcp__{name}", f"mcp__{guess}", 1)
            yield Finding(SUSPECTED, span, message, f"Did you mean {quoted(meant, 200)}?")

"""The parts of a matcher that can match nothing, and what their author may have meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cclint.checks.rule import PROVEN, SUSPECTED
from cclint.claude.facts.events import AGENT_EVENTS, MATCHED_VALUES
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.hooks.matchers import exact_names, finds
from cclint.claude.hooks.tables import Hook
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.finding import Evidence
from cclint.phrases import closest, listed, misspelt_from
from cclint.syntax.regex import Branch, branches_of, needs_other_than

_TOOL_NAMES = (*TOOLS, *TOOL_ALIASES, *RETIRED_TOOLS)
_EVERYTHING = ("all", "any", "always")
# What other agents call the same tools.
_SYNONYMS = {
    "Bash": "shell terminal run_shell_command execute_command",
    "Write": "create createfile writefile write_file filewrite",
    "Edit": "update editfile edit_file fileedit str_replace apply_patch",
    "Read": "view readfile read_file fileread",
}
_WRONG_CASE = "is not how the tool's name is spelt, and letter case counts"
_NAME_ONLY = "is a regular expression that is tested on the tool's name alone"
# `*.py`, `src/*.{ts,tsx}` or `\.(ts|tsx)$`, once or several times.
_FILE_PATTERNS = r"(?:(?:[\w*-]++/)*+(?:\.?\*)?\\?\.(?:[({][\w|,]++[)}]|\w++)\$?[|, ]*+)++"


class DeadPart(NamedTuple):
    evidence: Evidence
    why: str  # follows the part's own text in a sentence
    better: str | None
    start: int = 0
    end: int = 0

    def at(self, start: int, end: int) -> DeadPart:
        return self._replace(start=start, end=end)


class _Servers(NamedTuple):
    """The MCP servers in reach, as they are named inside a tool's name."""

    known: Sequence[str]
    renamed: Mapping[str, str]  # a plugin's own, from its bare name


def dead_parts(hook: Hook, project: Project) -> list[DeadPart]:
    """For a matcher that is valid."""
    text = hook.group.string_at("matcher") or ""
    if hook.event in MATCHED_VALUES:
        return _dead_values(hook, MATCHED_VALUES[hook.event], closed=True)
    if hook.fired_as not in AGENT_EVENTS:
        return _dead_tools(text, _servers(hook, text, project))
    dead = _dead_values(hook, [*BUILT_IN_AGENTS, *(agent.name for agent in project.agents)], closed=False)
    # Under `--agent`, an agent's Stop hook fires as Stop, whatever its matcher.
    return [part._replace(evidence=SUSPECTED) for part in dead] if hook.event == "Stop" else dead


def listed_tools(matcher: str) -> str | None:
    """Tool names in another syntax, as a matcher: `Edit Write`, `{Edit,Write}`, `/Bash/`, `(?i)bash`, `Bash(*)`."""
    names = re.findall(r"[\w-]+", matcher.removeprefix("(?i)"))
    tools = [name if name.startswith("mcp__") else closest(name, _TOOL_NAMES, cutoff=1) for name in names]
    has_filter = re.search(r"\w ?\([^)]*\w|:|\.\*\w", matcher)
    return "|".join(filter(None, tools)) if tools and all(tools) and not has_filter else None


def _servers(hook: Hook, matcher: str, project: Project) -> _Servers:
    renamed = {}
    for plugin in project.plugins:
        if hook.scope is Scope.PLUGIN and plugin.folder == hook.folder:
            for name in (name_in_tools(server.name) for file in plugin.mcp_files for server in file.servers):
                has_long_name_too = f"_{name}_" in matcher.replace(f"mcp__{name}_", "")
                if not has_long_name_too:
                    renamed[name] = f"plugin_{name_in_tools(plugin.name)}_{name}"
    return _Servers([name_in_tools(server.name) for server in project.mcp_servers], renamed)


def _dead_tools(matcher: str, servers: _Servers) -> list[DeadPart]:
    """Beside a part that works, only one that is plainly a mistake counts."""
    if exact_names(matcher) is None:
        branches = branches_of(matcher)
        parts = {(one.start, one.end): _dead_branch(matcher[one.start : one.end], one, servers) for one in branches}
    else:
        parts = {name.span(): _dead_name(name[0], servers) for name in _names(matcher)}
    if not parts:
        return [DeadPart(PROVEN, "names no tool", "*", 0, len(matcher))]
    dead = [part.at(*place) for place, part in parts.items() if part]
    alive = {matcher[start:end] for (start, end), part in parts.items() if not part}
    if not alive:
        return dead
    mistakes = (part for part in dead if not _is_for_other_agents(matcher[part.start : part.end]))
    return [part for part in mistakes if part.better and part.better not in alive]


def _is_for_other_agents(name: str) -> bool:
    """An older release, or another program that reads the same file, has such a tool."""
    return name in RETIRED_TOOLS or _synonym(name) is not None


def _dead_values(hook: Hook, values: Sequence[str], *, closed: bool) -> list[DeadPart]:
    """For an event that matches on one of `values`. Unless they are `closed`, there may be others."""
    matcher, choices = hook.group.string_at("matcher") or "", listed([f"`{value}`" for value in values], "or", most=6)
    why = f"is not a value that {hook.fired_as} matches on ({choices})"
    if not closed:
        why = f"is not the name of an agent, which is what {hook.fired_as} matches on"
    if exact_names(matcher) is None:
        if any(finds(matcher, value) for value in values):
            return []
        if meant := [value for value in values if finds(matcher, value.rpartition(":")[2])]:
            why = "lacks the prefix that the name of a plugin's agent has"
        return [DeadPart(SUSPECTED, why, "|".join(meant) or None, 0, len(matcher))] if closed or meant else []
    names, dead = list(_names(matcher)), []
    for found in names:
        name = found[0]
        if name in values:
            continue
        longer = [one for one in values if name.lower() in re.split("[_:]", one) or one.startswith(name.lower())]
        better = "|".join(longer) if longer else closest(name, values)
        if name in _TOOL_NAMES or name.lower() in _EVERYTHING:
            dead.append(DeadPart(PROVEN, why, "*", *found.span()))
        elif better or closed:
            # Any other near miss may be a value of a newer release.
            is_misspelt = (closed and longer) or closest(name, values, cutoff=1)
            dead.append(DeadPart(Evidence.proven_if(is_misspelt), why, better, *found.span()))
    written = {found[0] for found in names}
    return dead if len(dead) == len(names) else [part for part in dead if part.better not in (None, "*", *written)]


def _names(matcher: str) -> Iterator[re.Match[str]]:
    """What stands between `|` and `,`, without the spaces around it."""
    return re.finditer(r"[^|, ](?:[^|,]*[^|, ])?", matcher)


def _synonym(name: str) -> str | None:
    return next((tool for tool, words in _SYNONYMS.items() if name.lower() in words.split()), None)


def _dead_name(name: str, servers: _Servers) -> DeadPart | None:
    if name in TOOLS or name in TOOL_ALIASES:
        return None
    if name in RETIRED_TOOLS:
        return DeadPart(SUSPECTED, "is a tool of older releases only", "Edit" if name == "MultiEdit" else None)
    if " " in name:
        return DeadPart(PROVEN, "is read as one name, since only `|` and `,` separate names", listed_tools(name))
    if name.lower() in _EVERYTHING:
        return DeadPart(PROVEN, "is read as the name of a tool", "*")
    if re.match(r"(?i)mcp(?:[_-]|$)", name) or name in servers.known:
        return _dead_mcp_name(name, servers)
    if tool := closest(name, TOOLS, cutoff=1) or closest(name, TOOL_ALIASES, cutoff=1):
        return DeadPart(PROVEN, _WRONG_CASE, tool)
    return DeadPart(SUSPECTED, "is not one of Claude Code's tools", _synonym(name) or misspelt_from(name, TOOLS))


def _dead_mcp_name(name: str, servers: _Servers) -> DeadPart | None:
    rest = re.sub(r"(?i)^mcp[_-]*", "", name)
    server, _, tool = rest.partition("__")
    if not name.startswith("mcp__") and not tool:
        server = next((known for known in servers.known if rest.startswith(f"{known}_")), server)
        tool = rest[len(server) + 1 :]
    why, real = _misnamed_server(server, servers) or ("", server)
    if tool and name.startswith("mcp__"):
        return DeadPart(PROVEN, why, f"mcp__{real}__{tool}") if why else None
    better = f"mcp__{real}__{tool or '.*'}" if server else "mcp__.*"
    return DeadPart(PROVEN, "is compared with a tool's whole name, which is `mcp__<server>__<tool>`", better)


def _misnamed_server(server: str, servers: _Servers) -> tuple[str, str] | None:
    """What is wrong with the name, and the right one."""
    if server in servers.renamed:
        return "lacks the prefix that the tools of a plugin's own server get", servers.renamed[server]
    real = None if server in servers.known else closest(server, servers.known, cutoff=1)
    return ("is not how that server's name is spelt", servers.renamed.get(real, real)) if real else None


def _dead_branch(text: str, branch: Branch, servers: _Servers) -> DeadPart | None:
    """`text` is one alternative of a regular expression."""
    if any(finds(text, tool) for tool in _TOOL_NAMES):
        return None
    leading_tool = re.match(r"\^?(\w+)\(", text)
    if needs_other_than(branch, r"[\w-]") or (leading_tool and leading_tool[1] in _TOOL_NAMES):
        return DeadPart(PROVEN, _NAME_ONLY, listed_tools(text) or _as_filter(text))
    if "mcp__*__" in text:
        why = "is a regular expression, where `*` only repeats the `_`"
        return DeadPart(PROVEN, why, re.sub(r"(?<!\.)\*", ".*", text))
    if server := re.match(r"\^?mcp__([\w-]+?)(?:__|\.\*)", text):
        why, real = _misnamed_server(server[1], servers) or ("", "")
        return DeadPart(PROVEN, why, text.replace(f"mcp__{server[1]}", f"mcp__{real}", 1)) if why else None
    return _branch_for_no_built_in_tool(text, servers)


def _branch_for_no_built_in_tool(text: str, servers: _Servers) -> DeadPart | None:
    """It may still match part of an MCP tool's name, unless it is tied to the start."""
    if re.fullmatch(r"[\w-]+", text):
        tool = closest(text, TOOLS, cutoff=1)
        return DeadPart(SUSPECTED, _WRONG_CASE, tool) if tool else None
    respelt = re.sub(r"\w+", lambda word: closest(word[0], TOOLS, cutoff=1) or word[0], text)
    if respelt != text and re.fullmatch(r"\^?\(?[\w|]+\)?\$?", text):  # `^(edit|write)$`
        return DeadPart(Evidence.proven_if(text.startswith("^")), _WRONG_CASE, respelt)
    if re.search(r"(?i)mcp|__", text) or any(server in text for server in servers.known):
        return None
    if respelt != text and any(finds(respelt, tool) for tool in TOOLS):
        return DeadPart(SUSPECTED, _WRONG_CASE, respelt)
    names_a_tool = re.search(rf"(?<!\w)(?:{'|'.join(TOOLS)})\b", text)
    if names_a_tool or re.search(r"^\^\w|\\A|^\.\w+\$?$", text):  # tied to the start, or an extension
        return DeadPart(SUSPECTED, _NAME_ONLY, listed_tools(text) or _as_filter(text))
    return None


def _as_filter(text: str) -> str | None:
    """A stand-in for the rule that `Bash:git`, `Bash.*git` or `*.py` means, which belongs in `if`."""
    if re.fullmatch(_FILE_PATTERNS, text):
        return "Edit(…)"
    tool = re.match(r"(?:\^|\.\*)?(\w+)(?: ?\(|:|\.\*|\\s)", text)
    return f"{tool[1]}(…)" if tool and closest(tool[1], _TOOL_NAMES, cutoff=1) else None

"""Flaws in the form of a permission rule, and in the tool that it names."""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import CERTAIN, HARMLESS, LIKELY, PLAIN, Flaw, Place
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.permissions.rules import PermissionRule
from cclint.phrases import closest

_KNOWN = (*TOOLS, *TOOL_ALIASES, *RETIRED_TOOLS)
# What other programs, or Claude Code's own screen, call its tools.
_OTHER_NAMES = {
    "Bash": ("Shell", "Sh", "Terminal", "Exec", "Execute", "Run", "Command", "RunCommand", "BashTool"),
    "Read": ("ReadFile", "FileRead", "View"),
    "Edit": ("EditFile", "FileEdit", "Update", "Replace", "Modify"),
    "Write": ("WriteFile", "FileWrite", "Create"),
    "WebFetch": ("Fetch", "Web"),
    "Agent": ("Subagent",),
}
_FULL_WIDTH = {0xFF08: "(", 0xFF09: ")", 0xFF1A: ":"}
_PROGRAMS = ("Git", "Gh", "Npm", "Npx", "Pnpm", "Yarn", "Node", "Python", "Pip", "Docker", "Make", "Curl", "Rm", "Sudo")


def form_flaw(text: str, rule: PermissionRule | None, place: Place) -> Flaw | None:
    if text != text.strip():
        return Flaw("malformed", PLAIN, "a rule has no space around it", [text.strip()])
    if negated := re.fullmatch(r"!(Read|Edit)\((.+)\)", text):
        return Flaw("malformed", CERTAIN, "`!` goes inside the parentheses", [f"{negated[1]}(!{negated[2]})"])
    if (plain := text.translate(_FULL_WIDTH)) != text and (
        rule is None or rule.content is None or text[-3:] == "\uff1a*)"
    ):
        return Flaw("malformed", PLAIN, "full-width punctuation is taken literally", [plain])
    parts = re.split(r"(?<=\))\s*+[,;|]*+\s*+(?=[A-Z]\w*\(|[A-Z]\w*(?:,|$)|mcp__)", text)
    if len(parts) == 1:
        parts = re.split(r"\s*+[,|]\s*+| (?=[A-Z])", text) if re.match(r"\w+\s*[,| ]", text) else parts
    if len(parts) > 1 and all(
        part.startswith("mcp__") or part.partition("(")[0].split(",")[0] in _KNOWN for part in parts
    ):
        return Flaw("malformed", PLAIN, "each rule needs a string of its own", parts)
    loose = re.fullmatch(r"(?s)(\w+)(\s+\(.*\)|\[.*\]|\s*:.*|\s+[^(].*)", text)
    if loose and (tool := _in_any_case(loose[1])) and loose[1] not in ("ls", "task", "grep", "cd"):
        content = loose[2].strip()
        content = content[1:-1] if content[0] + content[-1] in ("()", "[]") else content.removeprefix(":").strip()
        meant = f"{tool}({content.removesuffix(')') if '(' not in content else content})"
        return Flaw("malformed", CERTAIN, "a rule is `Tool` or `Tool(content)`, with nothing between", [meant])
    if rule is None:
        return _parentheses_flaw(text)
    if not text.lower().startswith("mcp") and not re.fullmatch(r"[\w*-]+", rule.tool):
        return _toolless(text, place)
    return None


def _parentheses_flaw(text: str) -> Flaw:
    if text.endswith("()"):
        return Flaw("malformed", CERTAIN, "a rule with empty parentheses is skipped", [text[:-2]] if text[:-2] else [])
    why = "a rule must end at its closing parenthesis, or it is skipped"
    if text.count("(") > text.count(")"):
        return Flaw("malformed", CERTAIN if text.endswith("(") else PLAIN, why, [f"{text})"])
    closed, _, rest = text.rpartition(")")
    meant = f"{closed}{rest})" if rest.strip() in (":*", "*") else f"{closed})"
    return Flaw("malformed", CERTAIN, why, [meant] if "(" in closed else [])


def _toolless(text: str, place: Place) -> Flaw:
    if text[0] == "/" and text[1:] in place.session.skills:
        tool, text = "Skill", text[1:]
    elif re.match(r"https?://|domain:", text):
        tool = "WebFetch"
    elif re.search(r" |:\*$|\.sh$", text):
        tool = "Bash"
    else:
        tool = "Read" if place.is_guard else "Edit"
    return Flaw("malformed", CERTAIN, "a rule begins with the name of a tool", [f"{tool}({text})"])


def tool_flaw(text: str, rule: PermissionRule, place: Place) -> Flaw | None:
    name = rule.tool
    rest = text[len(text.partition("(")[0]) :]
    if name.lower().startswith("mcp") and name not in _KNOWN:
        return _mcp_flaw(text, name, rest[1:-1], place)
    if "*" in name:
        meant = [name.strip("*") + rest] if name.strip("*") in TOOLS else []
        why = "an allow rule with a wildcard in the tool's name is skipped"
        return None if place.is_guard else Flaw("malformed", CERTAIN, why, meant)
    if name == "SlashCommand" and rest:
        return Flaw(
            "unknown-tool", LIKELY, "the Skill tool has replaced SlashCommand", [f"Skill{rest.replace('(/', '(')}"]
        )
    if name in _KNOWN:
        return None
    if (tool := _in_any_case(name)) and (rest or name != "ls"):
        return Flaw("unknown-tool", PLAIN, f"the tool is spelt `{tool}`, and letter case counts", [tool + rest])
    why = f"there is no tool called `{name}`"
    if name in _servers(place):
        return Flaw("unknown-tool", CERTAIN, why, [f"mcp__{name}"])
    if not rest and (name in BUILT_IN_AGENTS or name in place.session.agents):
        return Flaw("unknown-tool", CERTAIN, why, [f"Agent({name})"])
    if tool := next((tool for tool, others in _OTHER_NAMES.items() if closest(name, others, cutoff=1)), None):
        return Flaw("unknown-tool", CERTAIN if rest or name.islower() else LIKELY, why, [tool + rest])
    if name.capitalize() in _PROGRAMS or (name.islower() and "_" not in name and not rest):
        return Flaw("unknown-tool", CERTAIN, why, [f"Bash({name.lower()} {rule.content or '*'})"])
    if tool := closest(name, TOOLS, cutoff=0.75):
        return Flaw("unknown-tool", LIKELY, why, [tool + rest])
    return Flaw("unknown-tool", LIKELY if place.is_guard else HARMLESS, f"cclint knows no tool called `{name}`")


def _mcp_flaw(text: str, name: str, content: str, place: Place) -> Flaw | None:
    servers = _servers(place)
    if name != text and not (place.is_guard and name.count("__") > 1 and re.match(r"\w+\s*:", content)):
        tail = "" if name.count("__") > 1 or content == "*" else f"__{content}"
        why = "an MCP rule takes parentheses only to deny or ask by a parameter, as in `(name:value)`"
        # Dropping a parameter from an allow rule would allow every call.
        return Flaw("malformed", CERTAIN, why, [] if ":" in content and not tail else [name + tail])
    meant = _mcp_name(name, servers)
    if meant != name:
        why = "an MCP rule is `mcp__server` or `mcp__server__tool`, in the server's own spelling with `_` for a dot"
        return Flaw("unknown-tool", CERTAIN, why, [meant + text[len(name) :]])
    server = name.split("__")[1]
    if "*" in server and not place.is_guard:
        named = [server.strip("*")] if server.strip("*") else servers
        why = "an allow rule with a wildcard in the server's name is skipped"
        return Flaw("malformed", CERTAIN, why, [name.replace(server, one, 1) for one in named])
    if "*" not in server and server not in servers and (near := closest(server, servers, cutoff=0.85)):
        why = f"the project has no MCP server called `{server}`"
        return Flaw("unknown-tool", LIKELY, why, [text.replace(server, near, 1)])
    return None


def _mcp_name(name: str, servers: list[str]) -> str:
    """The name as Claude Code would spell it."""
    rest = re.sub(r"\.[*+]$", "*", re.sub(r"(?i)^mcp[_:./-]*", "", name)) or "*"
    is_prefixed = name.startswith("mcp__")
    if not (is_prefixed and rest.partition("__")[0] in servers):
        for server in sorted(servers, key=len, reverse=True):
            # After `mcp__`, a single `_` may go on into the name of a server that is kept elsewhere.
            joint = r"__|[:./]|_(?!.*__)" if is_prefixed else r"[_:./]+"
            if found := re.match(rf"(?i){re.sub('[-_]', '[-_. ]', server)}(?:$|(?:{joint})(.*))", rest):
                return f"mcp__{server}" + (f"__{found[1]}" if found[1] else "")
    if "__" not in rest:
        rest = re.sub(r"[:/]" if is_prefixed else r"[:/_]", "__", rest, count=1)
    return "mcp__" + re.sub(r"[^\w*-]", "_", rest.removesuffix("__").replace(":*", "*"))


def _servers(place: Place) -> list[str]:
    return [re.sub(r"[^\w-]", "_", server.name) for server in place.session.mcp_servers]


def _in_any_case(name: str) -> str | None:
    shape = name.lower().replace("_", "").replace("-", "")
    return next((tool for tool in _KNOWN if tool.lower() == shape), None)

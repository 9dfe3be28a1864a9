"""What is wrong with a permission rule for an MCP server or one of its tools."""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import Diagnosis, Place
from cclint.checks.rule import PROVEN, SUSPECTED
from cclint.claude.mcp.servers import name_in_tools
from cclint.phrases import closest


def server_names(place: Place) -> list[str]:
    """As rules must spell them. The longest is first, since one name may begin with another."""
    return sorted((name_in_tools(server.name) for server in place.session.mcp_servers), key=len, reverse=True)


def diagnose_mcp_rule(name: str, parentheses: str, place: Place) -> Diagnosis | None:
    servers = server_names(place)
    names_a_tool = name.count("__") > 1
    tests_a_parameter = place.restricts and names_a_tool and re.match(r"\(\w+\s*:", parentheses)
    if parentheses and not tests_a_parameter:
        return _with_parentheses(name, parentheses[1:-1], place)
    if (meant := _spelt_right(name, servers)) != name:
        why = (
            "an MCP rule must be `mcp__server` or `mcp__server__tool`, "
            "with `_` for each character of a name that is not an ASCII letter, a digit or `-`"
        )
        if meant.lower() == name.lower():
            why = "letter case counts in an MCP rule"
        is_known = _server_in(meant, servers) is not None
        return Diagnosis("tool-unknown", PROVEN, why, [meant + parentheses], "unsafe" if is_known else None)
    if _server_in(name, servers):
        return None
    server = name.split("__")[1]
    if "*" in server and not place.restricts:
        named = [server.strip("*")] if server.strip("*") else sorted(servers)
        why = "Claude Code skips an allow rule with a wildcard in the server's name"
        return Diagnosis("malformed", PROVEN, why, [name.replace(server, one, 1) for one in named])
    if "*" not in server and (near := closest(server, servers, cutoff=0.85)):
        meant = f"mcp__{near}{name.removeprefix(f'mcp__{server}')}{parentheses}"
        return Diagnosis("tool-unknown", SUSPECTED, f"the project has no MCP server called `{server}`", [meant])
    return None


def _with_parentheses(name: str, content: str, place: Place) -> Diagnosis:
    why = "an MCP rule takes parentheses only to deny or ask by a parameter, as in `(name:value)`"
    if content == "*":
        return Diagnosis("malformed", PROVEN, why, [name], "unsafe")
    if name.count("__") < 2:
        return Diagnosis("malformed", PROVEN, why, [f"{name}__{content}"])
    if place.restricts:
        return Diagnosis("malformed", PROVEN, why, [name])
    remedy = "Remove the rule. Without its parentheses it would allow every call of the tool."
    return Diagnosis("malformed", PROVEN, why, help=remedy)


def _server_in(name: str, servers: list[str]) -> str | None:
    """A server's name may itself end in `_`, so the rule cannot just be split at `__`."""
    return next((server for server in servers if f"{name}__".startswith(f"mcp__{server}__")), None)


def _spelt_right(name: str, servers: list[str]) -> str:
    name = re.sub(r"\.[*+]$", "*", name)
    if server := _server_in(_in_tool_characters(name), servers):
        return _joined(server, name[len(f"mcp__{server}__") :])
    is_prefixed = name.startswith("mcp__")
    rest = re.sub(r"(?i)^mcp[_:./-]*", "", name) or "*"
    # After `mcp__`, a single `_` may go on into the name of a server that is kept elsewhere.
    joint = r"__|[:./]|_(?!.*__)" if is_prefixed else r"[_:./]+"
    for server in servers:
        loose_name = re.sub("[-_]", "[^A-Za-z0-9*]", server)
        if found := re.match(rf"(?i){loose_name}(?:$|(?:{joint})(.*))", rest):
            return _joined(server, found[1] or "")
    if is_prefixed:
        rest = name.removeprefix("mcp__") or "*"  # with any `_` that a server's name begins with
    if "__" not in rest:
        rest = re.sub(r"[:/]" if is_prefixed else r"[:/_]", "__", rest, count=1)
    return "mcp__" + _in_tool_characters(rest.removesuffix("__").replace(":*", "*"))


def _joined(server: str, tool: str) -> str:
    tool = _in_tool_characters(tool.removesuffix("__").removesuffix(":*"))
    return f"mcp__{server}__{tool}" if tool else f"mcp__{server}"


def _in_tool_characters(pattern: str) -> str:
    return "*".join(map(name_in_tools, pattern.split("*")))

"""The parts of a matcher that can match nothing, and what their author meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cclint.claude.facts.tools import RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.hooks.matchers import exact_names, finds
from cclint.phrases import closest, listed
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


class DeadPart(NamedTuple):
    start: int
    end: int
    why: str  # follows the part's own text in a sentence
    better: str | None
    sure: bool


class Servers(NamedTuple):
    """The MCP servers in reach, as they are named inside a tool's name."""

    known: Sequence[str]
    renamed: Mapping[str, str]  # a plugin's own, from its bare name


def dead_tool_parts(matcher: str, servers: Servers) -> list[DeadPart]:
    """For a valid matcher. Beside a part that works, only one that is plainly a slip counts."""
    if exact_names(matcher) is None:
        parts = [
            (one.start, one.end, _dead_branch(matcher[one.start : one.end], one, servers))
            for one in branches_of(matcher)
        ]
    else:
        parts = [(start, end, _dead_name(name, servers)) for name, start, end in _names(matcher)]
        parts = parts or [(0, len(matcher), ("names no tool", "*", True))]
    dead = [DeadPart(start, end, *verdict) for start, end, verdict in parts if verdict]
    if len(dead) == len(parts):
        return dead
    alive = {matcher[start:end] for start, end, verdict in parts if not verdict}
    return [
        part
        for part in dead
        if part.better
        and part.better not in alive
        and matcher[part.start : part.end] not in RETIRED_TOOLS
        and _synonym(matcher[part.start : part.end]) is None
    ]


def dead_value_parts(matcher: str, values: Sequence[str], *, closed: bool) -> list[DeadPart]:
    """For an event that matches on one of `values`. Unless they are `closed`, there may be others."""
    why = f"is none of {listed([f'`{value}`' for value in values], 'or', most=6)}"
    if exact_names(matcher) is None:
        is_dead = closed and not any(finds(matcher, value) for value in values)
        return [DeadPart(0, len(matcher), why, None, False)] * is_dead
    names, dead = list(_names(matcher)), []
    for name, start, end in names:
        if name in values:
            continue
        longer = [
            value for value in values if name.lower() in re.split("[_:]", value) or value.startswith(name.lower())
        ]
        better = "|".join(longer) if longer else closest(name, values)
        if name in _TOOL_NAMES or name.lower() in _EVERYTHING:
            dead.append(DeadPart(start, end, why, "*", True))
        elif better or closed:
            is_slip = better is not None and (closed or better.lower() == name.lower())
            dead.append(DeadPart(start, end, why, better, is_slip))
    written = {name for name, _, _ in names}
    return dead if len(dead) == len(names) else [part for part in dead if part.better not in (None, "*", *written)]


def meant_rules(matcher: str) -> list[str] | None:
    """A matcher that was written in some other syntax, as permission rules: `Edit`, `Bash(git *)`."""
    if "==" in matcher:
        is_plain = "&&" not in matcher and "tool_input" not in matcher
        return re.findall(r"""==\s*["']?(\w+)""", matcher) if is_plain else None
    text = re.sub(r"^\(\?i\)|^/|/i?$|\\(?=[|()])", "", matcher.strip())
    text = text[1:-1] if text[:1] + text[-1:] in ("{}", "[]") else text
    if globs := _file_globs(text):
        return [f"{tool}({glob})" for glob in globs for tool in ("Edit", "Write")]
    text = re.sub(r"(?:\.\*)?\b(Bash|Edit|Write|Read)\b(?:\.\*|\\s\+?)(?=\w|\\\.)([^|]*)", r"\1(\2)", text)
    text = re.sub(r"^\^?\((?:\?:)?([\w ,|]+)\)\$?$|^\*(\w+)\*$", r"\1\2", text)
    rules = []
    for name, inside, after_colon in re.findall(r"([^\s|,;+&/:(\"']+)(?: ?\(([^()]*)\)|:([^|]*))?", text):
        tool = name if name.startswith("mcp__") else closest(name.strip("^$"), _TOOL_NAMES, cutoff=1)
        if name.lower() == "or":
            continue
        contents = _contents(tool, inside or after_colon) if tool else None
        if tool is None or contents is None:
            return None
        rules += [f"{tool}({content})" for content in contents] or [tool]
    return rules or None


def _contents(tool: str, text: str) -> list[str] | None:
    if text.strip() in ("", "*", ".*"):
        return []
    if tool != "Bash":
        return _file_globs(text) or (None if re.search(r"[\\^$|]", text) else [text])
    commands = [command.strip("^$ ").replace(".*", "*") for command in text.split("|")]
    if any("\\" in command for command in commands):
        return None
    return [command if "*" in command else f"{command} *" for command in commands]


def _file_globs(text: str) -> list[str] | None:
    """`*.{ts,tsx}`, `\\.(ts|tsx)$` and `*.ts|*.tsx` as one glob for each extension."""
    one = r"((?:[\w*-]++/)*+)(?:\.?\*)?\\?\.(?:[({]([\w|,]++)[)}]|(\w++))\$?"
    if not re.fullmatch(rf"(?:{one}[|, ]*+)++", text):
        return None
    found = re.findall(one, text)
    return [f"{folder}*.{end}" for folder, many, single in found for end in re.split("[|,]", many or single)]


def _names(matcher: str) -> Iterator[tuple[str, int, int]]:
    for found in re.finditer(r"[^|, ](?:[^|,]*[^|, ])?", matcher):
        yield found[0], *found.span()


Verdict = tuple[str, str | None, bool]


def _synonym(name: str) -> str | None:
    return next((tool for tool, words in _SYNONYMS.items() if name.lower() in words.split()), None)


def _dead_name(name: str, servers: Servers) -> Verdict | None:
    if name in TOOLS or name in TOOL_ALIASES:
        return None
    if name in RETIRED_TOOLS:
        return "is a tool that Claude Code no longer has", "Edit" if name == "MultiEdit" else None, False
    if " " in name:
        rules = meant_rules(name)
        return "is one name, since only `|` and `,` separate names", (rules and "|".join(rules)) or None, True
    if name.lower() in _EVERYTHING:
        return "is taken for the name of a tool", "*", True
    if re.match(r"(?i)mcp(?:[_-]|$)", name) or name in servers.known:
        return _dead_mcp_name(name, servers)
    if tool := closest(name, TOOLS, cutoff=1) or closest(name, TOOL_ALIASES, cutoff=1):
        return "is not how the tool is spelt, and case counts", tool, True
    return "is not a tool that cclint knows", _synonym(name) or closest(name, TOOLS), False


def _dead_mcp_name(name: str, servers: Servers) -> Verdict | None:
    rest = re.sub(r"(?i)^mcp[_-]*", "", name)
    server, _, tool = rest.partition("__")
    if not name.startswith("mcp__") and not tool:
        server = next((known for known in servers.known if rest.startswith(f"{known}_")), server)
        tool = rest[len(server) + 1 :]
    why, real = _misnamed_server(server, servers) or ("", server)
    if tool and name.startswith("mcp__"):
        return (why, f"mcp__{real}__{tool}", True) if why else None
    better = f"mcp__{real}__{tool or '.*'}" if server else "mcp__.*"
    return "is compared with the whole name, which is `mcp__<server>__<tool>`", better, True


def _misnamed_server(server: str, servers: Servers) -> tuple[str, str] | None:
    if server in servers.renamed:
        return "lacks the prefix that the tools of a plugin's own server get", servers.renamed[server]
    real = None if server in servers.known else closest(server, servers.known, cutoff=1)
    return ("is not how that server is spelt", real) if real else None


def _dead_branch(text: str, branch: Branch, servers: Servers) -> Verdict | None:
    if any(finds(text, tool) for tool in _TOOL_NAMES):
        return None
    leading_tool = re.match(r"\^?(\w+)\(", text)
    if needs_other_than(branch, r"[\w-]") or (leading_tool and leading_tool[1] in _TOOL_NAMES):
        rules = meant_rules(text)
        return "is a regular expression that sees only the tool's name", (rules and "|".join(rules)) or None, True
    if "mcp__*__" in text:
        return "is a regular expression, where `*` only repeats the `_`", re.sub(r"(?<!\.)\*", ".*", text), True
    if server := re.match(r"\^?mcp__([\w-]+?)(?:__|\.\*)", text):
        why, real = _misnamed_server(server[1], servers) or ("", "")
        return (why, text.replace(f"mcp__{server[1]}", f"mcp__{real}", 1), True) if why else None
    if re.fullmatch(r"[\w-]+", text):  # unanchored here, so it may be part of an MCP tool's name
        tool = closest(text, TOOLS, cutoff=1)
        return ("is not how the tool is spelt, and case counts", tool, False) if tool else None
    respelt = re.sub(r"\w+", lambda word: closest(word[0], TOOLS, cutoff=1) or word[0], text)
    if re.fullmatch(r"\^?\(?[\w|]+\)?\$?", text) and respelt != text:
        return "is not how the tools are spelt, and case counts", respelt, text.startswith("^")
    if re.search(r"(?i)mcp|__", text) or any(server in text for server in servers.known):
        return None
    # What is left could match only the tool of some MCP server, unless it is tied to the start of the name.
    if respelt != text and any(finds(respelt, tool) for tool in TOOLS):
        return "is not how the tool is spelt, and case counts", respelt, False
    if re.match(r"\^\w", text) or re.search(rf"(?<![\w])(?:{'|'.join(TOOLS)})\b|\\A|^\.\w+\$?$", text):
        rules = meant_rules(text)
        return "is a regular expression that sees only the tool's name", (rules and "|".join(rules)) or None, False
    return None

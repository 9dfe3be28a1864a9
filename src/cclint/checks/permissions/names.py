"""What is wrong with the form of a permission rule, or with the tool that it names."""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import Diagnosis, Place
from cclint.checks.permissions.mcp_names import diagnose_mcp_rule, server_names
from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, FixKind
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.permissions.rules import PermissionRule
from cclint.finding import Evidence
from cclint.phrases import closest, misspelt_from, quoted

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
_ALSO_PROGRAMS = ("ls", "task", "grep", "cd")
# The gap in `Read(a), Edit(b)`
_AFTER_A_RULE = r"(?<=\))\s*+[,;|]*+\s*+(?=[A-Z]\w*\(|[A-Z]\w*(?:,|$)|mcp__)"
# The gaps in `Read, Edit|Write Bash`
_AFTER_A_NAME = r"\s*+[,|]\s*+| (?=[A-Z])"
# `Bash (ls)`, `Bash[ls]`, `Bash:ls` or `Bash ls`
_LOOSE_CONTENT = r"(?s)(\w+)(\s+\(.*\)|\[.*\]|\s*:.*|\s+[^(].*)"


def diagnose_form(text: str, rule: PermissionRule | None, place: Place) -> Diagnosis | None:
    if found := _wrong_characters(text, rule, place) or _several_rules(text) or _loose_content(text):
        return found
    if rule is None:
        return _wrong_parentheses(text)
    if not text.lower().startswith("mcp") and not re.fullmatch(r"[\w*-]+", rule.tool):
        return _without_tool(text, place)
    return None


def _malformed(why: str, *instead: str, fix: FixKind | None = None) -> Diagnosis:
    return Diagnosis("malformed", PROVEN, why, instead, fix)


def _wrong_characters(text: str, rule: PermissionRule | None, place: Place) -> Diagnosis | None:
    if text != text.strip():
        return _malformed("there is a space before or after it, inside the quotes", text.strip(), fix="safe")
    if negated := re.fullmatch(r"!(Read|Edit)\((.+)\)", text):
        if place.restricts:
            tool, path = negated.groups()
            remedy = f"To exempt it from an earlier rule, write `{tool}(!{path})` after that. Otherwise remove the `!`."
            return _malformed("a rule cannot begin with `!`")._replace(help=remedy)
        return _malformed("a rule cannot begin with `!`")._replace(help="Move it to `deny`, without the `!`.")
    plain = text.translate(_FULL_WIDTH)
    is_in_the_syntax = rule is None or rule.content is None or text.endswith("\uff1a*)")
    if plain != text and is_in_the_syntax:
        return _malformed(
            "full-width punctuation is taken literally", plain, fix=None if rule and rule.content else "safe"
        )
    return None


def _several_rules(text: str) -> Diagnosis | None:
    parts = re.split(_AFTER_A_RULE, text)
    if len(parts) == 1 and re.match(r"\w+\s*[,| ]", text):
        parts = re.split(_AFTER_A_NAME, text)
    are_rules = all(part.startswith("mcp__") or part.partition("(")[0].split(",")[0] in _KNOWN for part in parts)
    if len(parts) > 1 and are_rules:
        return _malformed("each rule needs a string of its own", *parts, fix="safe")
    return None


def _loose_content(text: str) -> Diagnosis | None:
    loose = re.fullmatch(_LOOSE_CONTENT, text)
    tool = _in_any_case(loose[1]) if loose and loose[1] not in _ALSO_PROGRAMS else None
    if loose is None or tool is None:
        return None
    content = loose[2].strip()
    is_enclosed = content[0] + content[-1] in ("()", "[]")
    # `Edit files in src` is a sentence, and `bash deploy.sh` a command.
    is_rule = loose[1] == tool and (is_enclosed or re.match(r":\S", content))
    content = content[1:-1] if is_enclosed else content.removeprefix(":").strip()
    meant = f"{tool}({content if '(' in content else content.removesuffix(')')})"
    why = "a rule must be `Tool` or `Tool(content)`, with no space or colon after the name"
    return _malformed(why, meant, fix="unsafe" if is_rule else None)


def _wrong_parentheses(text: str) -> Diagnosis:
    if text.endswith("()"):
        remedy = f"Put a command, path or name between the parentheses. {quoted(text[:-2])} alone covers every use."
        return _malformed("Claude Code skips a rule with empty parentheses")._replace(help=remedy)
    why = "Claude Code skips a rule that does not end with its closing parenthesis"
    if text.count("(") > text.count(")"):
        lacks_only_that = text.count("(") == 1 and not text.endswith("(")
        return _malformed(why, f"{text})", fix="safe" if lacks_only_that else None)
    closed, _, rest = text.rpartition(")")
    if "(" not in closed or ")" in text.partition("(")[0]:
        return _malformed("it has a `)` that closes nothing")._replace(help="Remove that `)`, or add its `(`.")
    return _malformed(why, f"{closed}{rest})" if rest.strip() in (":*", "*") else f"{closed})")


def _without_tool(text: str, place: Place) -> Diagnosis:
    why = "a rule must begin with the name of a tool"
    if text[0] == "/" and text[1:] in place.session.skills:
        meant = f"Skill({text[1:]})"
    elif re.match(r"https?://|domain:", text):
        meant = f"WebFetch({text})"
    elif re.search(r" |:\*$|\.sh$", text):
        meant = f"Bash({text})"
    else:
        remedy = "For a path, write `Read(path)` for reading or `Edit(path)` for changes."
        return _malformed(why, f"Read({text})" if place.restricts else f"Edit({text})")._replace(help=remedy)
    return _malformed(why, meant)


def diagnose_tool(text: str, rule: PermissionRule, place: Place) -> Diagnosis | None:
    name = rule.tool
    rest = text[len(text.partition("(")[0]) :]
    if name.lower().startswith("mcp") and name not in _KNOWN:
        return diagnose_mcp_rule(name, rest, place)
    if "*" in name:
        meant = [name.strip("*") + rest] if name.strip("*") in TOOLS else []
        why = "Claude Code skips an allow rule with a wildcard in the tool's name"
        return None if place.restricts else _malformed(why, *meant)
    if name == "SlashCommand" and rest:
        why = "the Skill tool has replaced SlashCommand"
        return Diagnosis("tool-unknown", SUSPECTED, why, [f"Skill{rest.replace('(/', '(')}"])
    if name in _KNOWN:
        return None
    if (tool := _in_any_case(name)) and (rest or name != "ls"):
        why = f"the tool is spelt `{tool}`, and letter case counts"
        return Diagnosis("tool-unknown", PROVEN, why, [tool + rest], None if name in _ALSO_PROGRAMS else "safe")
    return _unknown_tool(rule, rest, place)


def _unknown_tool(rule: PermissionRule, rest: str, place: Place) -> Diagnosis:
    name = rule.tool
    why = f"there is no tool called `{name}`"
    if name in server_names(place):
        return Diagnosis("tool-unknown", PROVEN, why, [f"mcp__{name}"])
    if not rest and (name in BUILT_IN_AGENTS or name in place.session.agents):
        return Diagnosis("tool-unknown", PROVEN, why, [f"Agent({name})"])
    if tool := next((tool for tool, others in _OTHER_NAMES.items() if closest(name, others, cutoff=1)), None):
        return Diagnosis("tool-unknown", Evidence.proven_if(rest or name.islower()), why, [tool + rest])
    if name.capitalize() in _PROGRAMS or (name.islower() and "_" not in name and not rest):
        return Diagnosis("tool-unknown", PROVEN, why, [f"Bash({name.lower()} {rule.content or '*'})"])
    if tool := misspelt_from(name, TOOLS, cutoff=0.75):
        return Diagnosis("tool-unknown", SUSPECTED, why, [tool + rest])
    remedy = "Check the name, and keep it if it is a tool of a later release."
    unknown = Diagnosis("tool-unknown", SUSPECTED, f"cclint knows no tool called `{name}`", help=remedy)
    return unknown if place.restricts else unknown._replace(impact=ADVICE)


def _in_any_case(name: str) -> str | None:
    shape = name.lower().replace("_", "").replace("-", "")
    return next((tool for tool in _KNOWN if tool.lower() == shape), None)

"""A handler's `if`, which is one permission rule: why it can never be true, and what was meant."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.facts.tools import RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.hooks.matchers import condition_rule, is_valid, matches
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule
from cclint.phrases import closest

_LONGEST_RULE = 1000


class NeverTrue(NamedTuple):
    why: str
    rules: list[str]  # what was meant, a rule to a handler; empty if that cannot be told
    sure: bool = True
    is_exact: bool = False  # the rules say no more and no less than what is written


def never_true(matcher: str | None, condition: str, root: str) -> NeverTrue | None:
    """For a hook on a tool event. `root` is the folder that paths are relative to."""
    fired = [tool for tool in TOOLS if matches(matcher, tool)]
    joined = re.split(r"(?<=\))\s*(?:\|\|?|,|&&|\bor\b|\s)\s*(?=!?\w+(?:\(|$))", condition.strip())
    if len(joined) == 1 and re.match(r"\w+\s*[|,]", condition):
        joined = re.split(r"\s*[|,]+\s*(?![^(]*\))", condition.strip())
    if len(joined) > 1:
        return NeverTrue(
            "`if` takes one rule, and cannot join several", [] if "&&" in condition else joined, True, True
        )
    rule = condition_rule(condition)
    if (
        rule is None
        or not re.fullmatch(r"[\w-]+", rule.tool)
        or (
            rule.tool.islower()
            and rule.content is None
            and not rule.tool.startswith("mcp__")
            and not closest(rule.tool, TOOLS, cutoff=1)
        )
    ):
        if rule and rule.tool.startswith("mcp__"):
            return None
        return NeverTrue("`if` must be a permission rule, such as `Bash(git *)`", _as_rules(condition.strip(), fired))
    if rule.tool.startswith("mcp__"):
        return None
    if rule.tool not in TOOLS:
        exact = closest(rule.tool, [*TOOLS, *TOOL_ALIASES], cutoff=1)
        meant = exact or ("Edit" if rule.tool == "MultiEdit" else closest(rule.tool, TOOLS))
        rules = [meant + condition[len(rule.tool) :]] if meant else []
        return NeverTrue(
            f"no tool is called `{rule.tool}`", rules, bool(exact) or rule.tool in RETIRED_TOOLS, bool(exact)
        )
    if fired and rule.tool not in fired and is_valid(matcher or ""):
        same_kind = [tool for tool in fired if tool in PATH_TOOLS and rule.tool in PATH_TOOLS]
        why = f"the matcher lets no {rule.tool} call through"
        return NeverTrue(why, [tool + condition[len(rule.tool) :] for tool in same_kind])
    return _dead_content(rule, root)


def _as_rules(text: str, fired: list[str]) -> list[str]:
    if spaced := re.fullmatch(r"([A-Z]\w+)\s*[(:]\s*(.*?)\)?", text):
        return [f"{spaced[1]}({spaced[2]})"]
    if text in TOOLS:
        return [text]
    if re.search(r"[=!$'\"()]", text) or text == "*":
        return []
    tools = [tool for tool in ("Bash", "Read", "Edit", "Write") if tool in fired]
    is_path = " " not in text and re.search(r"[./]", text) is not None
    return [f"{tool}({text})" for tool in tools if len(tools) == 1 or (tool != "Bash") == is_path]


def _dead_content(rule: PermissionRule, root: str) -> NeverTrue | None:
    text = rule.content or ""
    if len(text) > _LONGEST_RULE:
        return None

    def dead(why: str, *contents: str) -> NeverTrue:
        return NeverTrue(why, [f"{rule.tool}({content})" for content in contents])

    if text and rule.tool == "Agent":
        return dead("`if` cannot look into an Agent call")
    if rule.tool != "Bash" and rule.tool not in PATH_TOOLS:
        return None
    if wrapped := re.fullmatch(
        r"""(?:command|file_path) *[:=] *(.+)|"([^"]*\*[^"]*)"|'([^']*\*[^']*)'|!(\S.*)""", text
    ):
        inside = filter(None, wrapped.groups()[:3])
        return dead("a rule holds the bare pattern, with no field name, quotes or `!`", *inside)
    is_quoted = rule.tool == "Bash" and re.search(r"""['"$]""", text.rstrip("$"))
    if (braces := re.search(r"\{([^{}]*,[^{}]*)\}", text)) and not is_quoted:
        choices = [text.replace(braces[0], choice.strip(), 1) for choice in braces[1].split(",")]
        return dead("braces are not expanded in a rule", *choices)._replace(is_exact=True)
    if rule.tool in PATH_TOOLS:
        if re.search(r"[|,] ?[\w/]*\*|\*\S*[|,]|\*\.\w+ \*", text):
            choices = [] if "(" in text else re.split(r"\s*[|, ]\s*", text)
            return dead("a rule holds one path, not a list", *choices)
        if prefix := re.match(rf"\$\{{?CLAUDE_PROJECT_DIR\}}?(?=/)|{re.escape(root)}(?=/)", text):
            return dead("a path that begins with one `/` is already under the project", text[prefix.end() :])
        if extension := re.fullmatch(r"(?:\.\*\\|\\)\.(\w+)\$?", text):
            return dead("a path in a rule is a glob, not a regular expression", f"*.{extension[1]}")
        if re.search(r"^\^|\\\.\w+\$$", text):
            return dead("a path in a rule is a glob, not a regular expression")
        if re.fullmatch(r"\.(?:py|[jt]sx?|go|rs|rb|java|md|json)", text):
            return dead(f"only a file that is called `{text}` matches", f"*{text}")._replace(sure=False)
        if home := re.match(r"\$\{?HOME\}?(?=/)", text):
            return dead("variables are not expanded in a rule", f"~{text[home.end() :]}")
        if re.search(r"\w\\[\w*]|:\*$", text):
            return dead("folders in a rule are divided by `/`", re.sub(r":\*$", "/**", text.replace("\\", "/")))
        return None
    if is_quoted:
        return None
    if re.search(r"\||&&", text):
        choices = [] if re.search(r" \| |&&|\(", text) else text.split("|")
        return dead("a rule is tried on each simple command, and `|` and `&&` are plain text in it", *choices)
    if re.search(r"\*, *\w", text):
        return dead("a rule holds one command, not a list", *re.split(r"(?<=\*), *", text))
    if (is_plain := text.startswith("^") or r"\s" in text) or re.search(r"^\.\*|[a-z ]\.\*", text):
        glob = re.sub(r"\\s[+*]?", " ", text.lstrip("^")).replace(".*", "*").rstrip("*") + "*"
        fault = dead("a rule is not a regular expression", *[glob] * (not re.search(r"[\\$\[(]", glob)))
        return fault._replace(sure=is_plain)  # `rm .*` may be about dot files
    if spaced := re.fullmatch(r"(.*\w)(?: :\*|: \*)", text):
        return dead("`:*` takes no space before or inside it", f"{spaced[1]} *")
    if re.fullmatch(r"git(?: commit)?|rm|npm|npx|curl|sudo|docker", text):
        return dead(f"without a `*` it matches `{text}` with no arguments alone", f"{text} *")._replace(sure=False)
    if ":* " in text or (text.endswith(":*") and "*" in text[:-2]):
        return dead(
            "`:*` works only last, after a prefix with no other `*`", re.sub(r"\*?:\*", "*", text.replace(":* ", " * "))
        )
    return None

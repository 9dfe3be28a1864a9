"""Fixes of a matcher whose own words say what it is to match."""

import re
from collections.abc import Sequence

from cclint.checks.hooks.conditions import Condition
from cclint.checks.hooks.dead_matchers import DeadPart, listed_tools
from cclint.checks.rule import PROVEN, Context
from cclint.claude.commands.launch import hook_launch
from cclint.claude.facts.events import TOOL_EVENTS
from cclint.claude.hooks.matchers import exact_names
from cclint.claude.hooks.tables import Hook
from cclint.edits.data import add, fix_of, plain, rewrite
from cclint.finding import Fix

# `Bash(git push *)` or `Write(*.py)`: a permission rule with a glob in it, and nothing of a regular expression.
_GLOB_RULE = r"(?:Bash|Read|Edit|Write)\((?!.*\.\*)[\w ./:*-]*\*[\w ./:*-]*\)"
# `mcp__notes`. A server with `_` in its name could also be a server and a tool that lack their `__`.
_WHOLE_SERVER = r"mcp__[A-Za-z0-9-]+"


def correct_matcher(hook: Hook, dead: Sequence[DeadPart], context: Context) -> Fix | None:
    """With no `dead` parts, the whole matcher is invalid."""
    node = hook.group.fields["matcher"]
    text = node.string or ""
    if corrected := _respelt(text, dead):
        return fix_of(f"Match `{corrected}`", rewrite(node, corrected))
    rules = [rule.strip() for rule in text.split("|")]
    if hook.event in TOOL_EVENTS and all(re.fullmatch(_GLOB_RULE, rule) for rule in rules):
        return _move_to_if(hook, rules, context)
    return None


def _respelt(text: str, dead: Sequence[DeadPart]) -> str | None:
    """The matcher with the same names, in the letter case and with the separators that Claude Code wants."""
    if dead and re.fullmatch(_WHOLE_SERVER, text):
        return dead[0].better
    corrected = text if dead else listed_tools(text) or ""
    for part in reversed(dead):
        if part.evidence is not PROVEN or part.better is None:
            return None
        corrected = corrected[: part.start] + part.better + corrected[part.end :]
    names = corrected.split("|")
    has_filter = re.search(r"\w\(", corrected)
    # In a regular expression, `Edit` would take NotebookEdit too.
    stops_being_a_list = exact_names(text) and not exact_names(corrected)
    if has_filter or stops_being_a_list or len(set(names)) < len(names):
        return None
    return corrected if _words(text) and _words(text) == _words(corrected) else None


def _words(matcher: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", matcher.lower().removeprefix("(?i)"))


def _move_to_if(hook: Hook, rules: list[str], context: Context) -> Fix | None:
    tools = "|".join(dict.fromkeys(rule.partition("(")[0] for rule in rules))
    handlers = hook.group.fields["hooks"]
    if any(Condition(hook, rule, context).pattern_fault() for rule in rules):
        return None
    if any("if" in one.fields or _may_approve(hook._replace(handler=one), context) for one in handlers.items):
        return None
    if len(rules) == 1:
        edits = [add(handler, "if", rules[0]) for handler in handlers.items]
    else:
        edits = [rewrite(handlers, [{**handler, "if": rule} for handler in plain(handlers) for rule in rules])]
    return fix_of(f"Match `{tools}`, and filter with `if`", rewrite(hook.group.fields["matcher"], tools), *edits)


def _may_approve(hook: Hook, context: Context) -> bool:
    """`if` is true when any one part of a command matches, so a hook that approves would approve the other parts."""
    launch = hook_launch(context.workspace, hook)
    if launch is None or hook.event == "PermissionRequest":
        return True
    return hook.event == "PreToolUse" and re.search(r"""["'](?:allow|approve)\b""", launch.code) is not None

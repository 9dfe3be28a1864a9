"""Matchers that let through less, or more, than they say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cclint.checks.hooks import loaded
from cclint.checks.hooks.blocking import blocks
from cclint.checks.hooks.commands import same_commands
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.commands import platforms
from cclint.claude.commands.launch import hook_launch
from cclint.claude.commands.started import is_personal
from cclint.claude.facts.events import AGENT_EVENTS, MATCHED_VALUES, TOOL_EVENTS, UNMATCHED_EVENTS
from cclint.claude.facts.tools import RETIRED_TOOLS, SEARCH_TOOLS, TASK_TOOLS, TOOLS
from cclint.claude.hooks import matchers
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.finding import Finding, Fix
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node

if TYPE_CHECKING:
    from cclint.checks.hooks.dead_matchers import DeadPart

_USE_IF = "Match tool names with `|`, as in `Edit|Write`. Filter on a command or a path with `if` on the handler."
# A guard that looks at the new text, or at whether the file exists, may well be for one of the two tools alone.
_JUDGES_MORE_THAN_THE_PATH = r"""[."'](?:content|new_string|old_string)\b|exists|-[ef] """


def _groups(project: Project) -> list[Hook]:
    """The first hook of each group whose matcher says more than "everything" or "these known tools"."""
    firsts = {hook.group: hook for hook in reversed(loaded.hooks(project))}.values()
    return [hook for hook in reversed(firsts) if not _is_obvious(hook)]


def _is_obvious(hook: Hook) -> bool:
    text = hook.group.string_at("matcher") or ""
    known = TOOLS if hook.event in TOOL_EVENTS else MATCHED_VALUES.get(hook.event, ())
    return matchers.is_catch_all(text) or all(name in known for name in text.split("|"))


@file_rule("hook-matcher-never-matches", ERROR, _groups, fix="unsafe")
def hook_matcher_never_matches(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.group.fields["matcher"]
    text = node.string or ""
    is_judged = hook.fired_as in (*TOOL_EVENTS, *AGENT_EVENTS, *MATCHED_VALUES)
    if not is_judged or matchers.is_too_slow(text) or _has_empty_branch(text):
        return
    if not matchers.exact_names(text) and not matchers.is_valid(text):
        message = f"{quoted(text)} is not a valid regular expression, so this hook never fires."
        yield Finding(PROVEN, node.span, message, _matcher_help(hook, None), partial(_fix, node, []))
        return
    from cclint.checks.hooks.dead_matchers import dead_parts

    if dead := [part for part in dead_parts(hook, context.project) if _is_a_loss(hook, part, context.project)]:
        part = next((part for part in dead if part.evidence is PROVEN), dead[0])
        is_all = not re.search(r"\w", text[: dead[0].start] + text[dead[-1].end :]) and len(dead) > text.count("|")
        effect = "this hook never fires" if is_all else "this hook never fires for it"
        message = f"{quoted(text[part.start : part.end])} {part.why}, so {effect}."
        span, fix = node.locate(part.start, part.end), partial(_fix, node, dead)
        yield Finding(part.evidence, span, message, _matcher_help(hook, part), fix)


def _is_a_loss(hook: Hook, part: DeadPart, project: Project) -> bool:
    """Not if the same commands already run for the tool that the part means."""
    tool = (part.better or "").partition("(")[0]
    if tool not in TOOLS:
        return True
    hooks = (hook._replace(handler=handler) for handler in hook.group.items_at("hooks"))
    return not matchers.matches(hook.group.string_at("matcher"), tool) and not all(
        _is_covered(one, tool, project) for one in hooks
    )


def _is_covered(hook: Hook, tool: str, project: Project) -> bool:
    return any(matchers.fires_for(other, tool) for other in same_commands(hook, project.hooks))


def _matcher_help(hook: Hook, part: DeadPart | None) -> str:
    if part and part.better == "*" and hook.group.string_at("matcher") in TOOLS:
        return "To act on the calls of a tool, put the hook under `PreToolUse` or `PostToolUse`."
    if part and part.better == "*":
        return "To run the hook every time, write `*`."
    if part and part.better and not re.search(r"\w\(", part.better):
        return f"Write `{part.better}`." if part.evidence is PROVEN else f"Did you mean `{part.better}`?"
    return _USE_IF if hook.event in TOOL_EVENTS else f"List values that {hook.fired_as} has, with `|` between them."


def _fix(matcher: Node, dead: list[DeadPart]) -> Fix | None:
    from cclint.checks.hooks.matcher_fixes import correct_matcher

    return correct_matcher(matcher, dead)


@file_rule("hook-tool-not-offered", WARNING, loaded.hooks)
def hook_tool_not_offered(hook: Hook, context: Context) -> Iterator[Finding]:
    node, project = hook.matcher, context.project
    names = set(matchers.exact_names(node.string or "") or ()) - set(RETIRED_TOOLS) if node else set()
    is_first = hook.handler is hook.group.items_at("hooks")[0]
    # An agent's own list of tools can ask for them.
    if not node or not names or not is_first or hook.event not in TOOL_EVENTS or hook.holder == "agent":
        return
    session = project.session_for(hook.folder)
    on_windows = is_personal(context.workspace, hook.source) and platforms.this_platform() == "windows"
    if names & (session.tools_on_windows if on_windows else session.tools):
        return
    if names <= {*SEARCH_TOOLS} and not _is_covered(hook, "Bash", project):
        message = "On Linux and macOS Claude searches with Bash, not Grep or Glob, so this hook misses that."
        help = "Add `|Bash` to the matcher, and have the script look for searches in `tool_input.command`."
        yield Finding(SUSPECTED, node.span, message, help)
    elif names <= {*TASK_TOOLS, "TodoWrite"}:
        message = f"Claude is not offered {listed(sorted(names), 'or')} by default, so this hook does not fire."
        help = "Set `CLAUDE_CODE_ENABLE_TODO_TOOLS` to `1` in `env`"
        help += ", and `CLAUDE_CODE_ENABLE_TASKS` to `0`." if names == {"TodoWrite"} else "."
        yield Finding(SUSPECTED, node.span, message, help)


@file_rule("hook-matcher-too-wide", ERROR, _groups)
def hook_matcher_too_wide(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.group.fields["matcher"]
    text = node.string or ""
    if hook.fired_as in UNMATCHED_EVENTS:
        means_always = text.lower() in ("all", "any", "always", hook.event.lower())
        if means_always or not re.search(r"\w", text) or matchers.matches(text, hook.event):
            return
        message = f"{hook.event} has nothing to match on, so this hook fires every time, whatever {quoted(text)} says."
        help = "Check the condition inside the script, and remove the matcher."
        yield Finding(PROVEN, node.span, message, help, impact=REDUCED)
    elif hook.event in TOOL_EVENTS and _has_empty_branch(text):
        message = "This regular expression has a `|` with nothing on one side, so the hook fires for every tool."
        yield Finding(PROVEN, node.span, message, _USE_IF)


def _has_empty_branch(text: str) -> bool:
    if "|" not in text or matchers.exact_names(text) or not matchers.is_valid(text):
        return False
    from cclint.syntax.regex import branches_of

    return any(not branch.pieces for branch in branches_of(text))


@project_rule("hook-watches-nothing", WARNING)
def hook_watches_nothing(context: Context) -> Iterator[Finding]:
    groups = {hook.group: hook for hook in loaded.hooks(context.project) if hook.event == "FileChanged"}
    names = [name for group in groups for name in (group.string_at("matcher") or "").split("|")]
    if not groups or any(name and not re.search(r"[*\\^$(]", name) for name in names):
        return
    if not any("watchPaths" in started.launch.code for started in loaded.commands(context.project)):
        for hook in groups.values():
            message = "FileChanged watches only the files that its matcher names in full, so this hook never fires."
            span = (hook.matcher or hook.handler.fields["type"]).span
            yield Finding(SUSPECTED, span, message, "List the files in the matcher, as in `.env|package.json`.")


@file_rule("hook-matcher-too-slow", WARNING, _groups)
def hook_matcher_too_slow(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.group.fields["matcher"]
    if hook.event not in UNMATCHED_EVENTS and matchers.is_too_slow(node.string or ""):
        why = f"may need over {matchers.MAX_ATTEMPTS:,} attempts to match one name"
        if len(node.string or "") > matchers.MAX_CHARACTERS:
            why = f"is over {matchers.MAX_CHARACTERS:,} characters long"
        message = f"This pattern {why}. It can stall each tool call, and cclint did not try it."
        help = "List the names with `|`. Do not put `+` or `*` after a group that has one inside, as in `(\\w+_)+`."
        yield Finding(SUSPECTED, node.span, message, help)


@file_rule("hook-matcher-misses-edits", WARNING, loaded.hooks, is_slow=True)
def hook_matcher_misses_edits(hook: Hook, context: Context) -> Iterator[Finding]:
    if condition := hook.handler.get("if"):
        yield from _missed_by_if(hook, condition, context.project)
    elif hook.event == "PreToolUse" and hook.matcher:
        yield from missed_edits(hook, hook.matcher, context)


def missed_edits(hook: Hook, matcher: Node, context: Context) -> Iterator[Finding]:
    missed = [tool for tool in ("Edit", "Write") if not matchers.matches(matcher.string, tool)]
    launch = hook_launch(context.workspace, hook) if len(missed) == 1 else None
    if launch is None or "file_path" not in launch.code or re.search(_JUDGES_MORE_THAN_THE_PATH, launch.code):
        return
    if not _is_covered(hook, missed[0], context.project) and blocks(context.workspace, hook, "guards of edits"):
        message = f"This guard does not see {missed[0]} calls, which can change the same files."
        yield Finding(SUSPECTED, matcher.span, message, f"Write `{matcher.string}|{missed[0]}`.")


def _missed_by_if(hook: Hook, condition: Node, project: Project) -> Iterator[Finding]:
    """The matcher names Edit and Write, and `if` lets only one of them through."""
    rule = re.fullmatch(r"(Edit|Write)(\([^()]+\))", condition.string or "")
    named = matchers.exact_names(hook.group.string_at("matcher") or "") or []
    if rule is None or "Edit" not in named or "Write" not in named:
        return
    missed = "Write" if rule[1] == "Edit" else "Edit"
    siblings = (other.handler.string_at("if") or "" for other in project.hooks if other.event == hook.event)
    if not any(sibling.startswith(missed) for sibling in siblings):
        message = f"In `if`, `{rule[1]}(…)` matches only {rule[1]} calls, so this handler never runs for {missed}."
        yield Finding(PROVEN, condition.span, message, f"Add a copy of this handler with {quoted(missed + rule[2])}.")

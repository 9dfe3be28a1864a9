"""Matchers that let through less, or more, than they say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.commands.launch import hook_launch
from cclint.claude.commands.started import started_commands
from cclint.claude.facts.events import AGENT_EVENTS, MATCHED_VALUES, TOOL_EVENTS, UNMATCHED_EVENTS
from cclint.claude.facts.tools import BUILT_IN_AGENTS, TOOLS
from cclint.claude.hooks import matchers
from cclint.claude.hooks.tables import Hook
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Fix
from cclint.phrases import quoted
from cclint.syntax.data import Node

if TYPE_CHECKING:
    from cclint.claude.hooks.matcher_faults import DeadPart

_USE_IF = "Match tool names with `|`, as in `Edit|Write`. Filter on a command or a path with `if` on the handler."


def _groups(project: Project) -> list[Hook]:
    """The first hook of each group whose matcher says more than "everything" or "these known tools"."""
    firsts = {hook.group: hook for hook in reversed(project.hooks)}.values()
    return [hook for hook in reversed(firsts) if not _is_obvious(hook)]


def _event(hook: Hook) -> str:
    return "SubagentStop" if hook.event == "Stop" and hook.holder == "agent" else hook.event


def _is_obvious(hook: Hook) -> bool:
    text = hook.group.string_at("matcher") or ""
    known = TOOLS if hook.event in TOOL_EVENTS else MATCHED_VALUES.get(hook.event, ())
    return matchers.is_catch_all(text) or all(name in known for name in text.split("|"))


@file_rule("hook-matcher-never-matches", ERROR, _groups, fix="unsafe")
def hook_matcher_never_matches(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.group.fields["matcher"]
    text = node.string or ""
    is_judged = _event(hook) in (*TOOL_EVENTS, *AGENT_EVENTS, *MATCHED_VALUES)
    if not is_judged or matchers.is_too_slow(text) or _has_empty_branch(text):
        return
    if not matchers.exact_names(text) and not matchers.is_valid(text):
        message = f"{quoted(text)} is not a valid regular expression, so this hook never fires."
        yield Finding(ERROR, node.span, message, _USE_IF, partial(_mend, hook, [], context))
    elif dead := _dead_parts(hook, text, context.project):
        part = next((part for part in dead if part.sure), dead[0])
        is_all = not re.search(r"\w", text[: dead[0].start] + text[dead[-1].end :]) and len(dead) > text.count("|")
        message = (
            f"{quoted(text[part.start : part.end])} {part.why}, so this hook never fires{'' if is_all else ' for it'}."
        )
        is_plain = part.better is not None and not re.search(r"\w\(", part.better)
        help = (
            f"Write `{part.better}`." if is_plain else _USE_IF if hook.event in TOOL_EVENTS else "Write one of those."
        )
        yield Finding(
            ERROR if part.sure else WARNING,
            node.locate(part.start, part.end),
            message,
            help,
            partial(_mend, hook, dead, context),
        )


@file_rule("hook-matcher-too-wide", ERROR, _groups)
def hook_matcher_too_wide(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.group.fields["matcher"]
    text = node.string or ""
    if _event(hook) in UNMATCHED_EVENTS and re.search(r"\w", text):
        message = f"{hook.event} has nothing to match on, so this hook fires every time, whatever {quoted(text)} says."
        help = "Remove the matcher, and let the command test its input."
        yield Finding(WARNING, node.span, message, help)
    elif hook.event in TOOL_EVENTS and _has_empty_branch(text):
        message = "This is a regular expression with an empty alternative, so the hook fires for every tool."
        yield Finding(ERROR, node.span, message, _USE_IF)


@project_rule("hook-watches-nothing", WARNING)
def hook_watches_nothing(context: Context) -> Iterator[Finding]:
    groups = {hook.group: hook for hook in context.project.hooks if hook.event == "FileChanged"}
    names = [name for group in groups for name in (group.string_at("matcher") or "").split("|")]
    if not groups or any(name and not re.search(r"[*\\^$(]", name) for name in names):
        return
    if not any("watchPaths" in started.launch.code for started in started_commands(context.project)):
        for hook in groups.values():
            message = "FileChanged watches only the files that its matcher names in full, so this hook never fires."
            node = hook.matcher
            span = (node or hook.handler.fields["type"]).span
            yield Finding(WARNING, span, message, "List the files, as in `.env|package.json`.")


@file_rule("hook-matcher-too-slow", WARNING, _groups)
def hook_matcher_too_slow(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.group.fields["matcher"]
    if hook.event not in UNMATCHED_EVENTS and matchers.is_too_slow(node.string or ""):
        message = (
            f"This pattern may need over {matchers.MAX_ATTEMPTS:,} attempts on one name, or is over"
            f" {matchers.MAX_CHARACTERS:,} characters long. It can stall each call, and cclint did not try it."
        )
        yield Finding(WARNING, node.span, message, "List the names with `|`, and do not repeat a group that repeats.")


@file_rule("hook-matcher-misses-edits", WARNING, subjects.hooks)
def hook_matcher_misses_edits(hook: Hook, context: Context) -> Iterator[Finding]:
    node, condition = hook.matcher, hook.handler.get("if")
    if condition:
        yield from _narrowed_to_one(hook, condition, context.project)
    if hook.event != "PreToolUse" or node is None or condition:
        return
    missed = [tool for tool in ("Edit", "Write") if not matchers.matches(node.string, tool)]
    launch = hook_launch(context.workspace, hook) if len(missed) == 1 else None
    if launch is None or not launch.may_block or not _judges_path_alone(launch.code):
        return
    same = (other for other in context.project.hooks if other.handler.string_at("command") == launch.command.string)
    if not any(other.event == hook.event and matchers.fires_for(other, missed[0]) for other in same):
        wider = f"{node.string}|{missed[0]}"
        message = f"This guard does not see {missed[0]} calls, which can change the same files."
        yield Finding(
            WARNING,
            node.span,
            message,
            f"Write `{wider}`.",
        )


def _narrowed_to_one(hook: Hook, condition: Node, project: Project) -> Iterator[Finding]:
    """The matcher names Edit and Write, and `if` lets only one of them through."""
    rule = re.fullmatch(r"(Edit|Write)(\([^()]+\))", condition.string or "")
    if rule is None or not {"Edit", "Write"} <= {*(matchers.exact_names(hook.group.string_at("matcher") or "") or ())}:
        return
    missed = "Write" if rule[1] == "Edit" else "Edit"
    siblings = (other.handler.string_at("if") or "" for other in project.hooks if other.event == hook.event)
    if not any(sibling.startswith(missed) for sibling in siblings):
        message = f"In `if`, `{rule[1]}(…)` takes {rule[1]} calls alone, so this handler never runs for {missed}."
        help = f"Add a second handler with {quoted(missed + rule[2])}."
        yield Finding(WARNING, condition.span, message, help)


def _judges_path_alone(code: str) -> bool:
    return "file_path" in code and not re.search(r"""[."'](?:content|new_string|old_string)\b|exists|-[ef] """, code)


def _has_empty_branch(text: str) -> bool:
    if "|" not in text or matchers.exact_names(text) or not matchers.is_valid(text):
        return False
    from cclint.syntax.regex import branches_of

    return any(not branch.pieces for branch in branches_of(text))


def _dead_parts(hook: Hook, text: str, project: Project) -> list[DeadPart]:
    from cclint.claude.hooks.matcher_faults import Servers, dead_tool_parts, dead_value_parts

    if hook.event in MATCHED_VALUES:
        return dead_value_parts(text, MATCHED_VALUES[hook.event], closed=True)
    if _event(hook) in AGENT_EVENTS:
        dead = dead_value_parts(text, [*BUILT_IN_AGENTS, *(agent.name for agent in project.agents)], closed=False)
        return [part._replace(sure=part.sure and hook.event != "Stop") for part in dead]  # it fires under `--agent`
    plugin = next(
        (plugin for plugin in project.plugins if plugin.folder == hook.folder and hook.scope is Scope.PLUGIN), None
    )
    known = [name_in_tools(server.name) for server in project.mcp_servers]
    own = [name_in_tools(server.name) for file in plugin.mcp_files for server in file.servers] if plugin else []
    renamed = {
        name: f"plugin_{name_in_tools(plugin.name)}_{name}"
        for name in own
        if plugin and f"_{name}_" not in text.replace(f"mcp__{name}_", "")
    }
    return dead_tool_parts(text, Servers(known, renamed))


def _mend(hook: Hook, dead: list[DeadPart], context: Context) -> Fix | None:
    from cclint.checks.hooks.filter_fixes import correct_matcher

    return correct_matcher(hook, dead, context)

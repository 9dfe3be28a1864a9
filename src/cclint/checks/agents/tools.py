"""The tools that an agent gets."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.frontmatter.tool_names import is_tool, meant_tools, misnamed_servers
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.claude.facts import releases
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.name_lists import Entry, entries
from cclint.edits.yaml import remove_field, replace_value
from cclint.finding import Edit, Finding, Fix
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node

_WITHHELD = ("AskUserQuestion", "EnterPlanMode")  # from every subagent


def _named(agent: Agent, key: str) -> list[Entry]:
    """Up to a comment that became part of the value, which has its own rule."""
    found = entries(agent.fields.get(key))
    return found[: next((index for index, entry in enumerate(found) if entry.text[0] == "#"), None)]


def _names(found: list[Entry]) -> str:
    return listed([quoted(entry.text) for entry in found])


@file_rule("agent-tool-unknown", ERROR, subjects.agents, fix="unsafe")
def agent_tool_unknown(agent: Agent, context: Context) -> Iterator[Finding]:
    for key in ("tools", "disallowedTools"):
        found = _named(agent, key)
        good = [entry.name for entry in found if is_tool(entry.name)]
        unknown = [entry for entry in found if entry.name and entry.name not in good]
        if good or key != "tools":  # a retired name is harmless, unless it was the only way to edit
            unknown = [
                e for e in unknown if e.name not in RETIRED_TOOLS or (e.name == "MultiEdit" and "Edit" not in good)
            ]
        if unknown:
            yield _unknown(agent.fields.fields[key], unknown, good, context)
        elif key == "tools" and (withheld := [entry for entry in found if entry.name in _WITHHELD]):
            message = f"A subagent is never given {_names(withheld)}."
            yield Finding(WARNING, withheld[0].span, message, "Have it report back, and ask in the main conversation.")
        else:
            inline = [name for item in agent.fields.items_at("mcpServers") for name in item.fields]
            yield from misnamed_servers(found, agent.folder, context.project, inline)
            yield from _misnamed_agents(found, context) if key == "tools" else ()


def _misnamed_agents(found: list[Entry], context: Context) -> Iterator[Finding]:
    """In `Agent(a, b)`. A name that resembles none here may be someone's own agent."""
    for entry in (entry for entry in found if entry.name in ("Agent", "Task") and entry.text != entry.name):
        known = {*BUILT_IN_AGENTS, *(agent.name for agent in context.project.agents)}
        unprefixed = {name.rpartition(":")[2] for name in known}
        for name in re.compile(r"[^\s,()][^,()]*").finditer(entry.text, len(entry.name)):
            if (written := name[0].strip()) not in known | unprefixed and (guess := closest(written, known)):
                span = entry.node.locate(entry.start + name.start(), entry.start + name.start() + len(written))
                fix = partial(Fix, f"Write `{guess}`", [Edit(span, guess)])
                message = f"There is no agent {quoted(written)} here, so as the main agent this cannot start `{guess}`."
                yield Finding(WARNING, span, message, f"Write `{guess}`.", fix)


def _unknown(field: Node, unknown: list[Entry], good: list[str], context: Context) -> Finding:
    verb = "is not a tool" if len(unknown) == 1 else "are not tools"
    if field.name != "tools":
        effect = "nothing is taken away"
    elif "*" in good:
        effect = "the agent has every tool"
    elif good:
        effect = "the agent goes without"
    else:
        refused = releases.AGENT_WITHOUT_TOOLS_REFUSED.at(context.workspace.release)
        effect = "the agent refuses to start" if refused else "the agent has none"
    message = f"{_names(unknown)} {verb}, so {effect}."
    word = unknown[0].text.lower()
    if field.name == "tools" and not good and word in ("all", "inherit", "default", "none"):
        edit, remedy = (
            (replace_value(field, "[]"), "Write `[]`") if word == "none" else (remove_field(field), "Remove `tools`")
        )
        return Finding(ERROR, field.span, message, f"{remedy}.", lambda: Fix(remedy, [edit]))
    guesses = [(entry, *meant_tools(entry.name)) for entry in unknown]
    edits = [Edit(e.node.locate(e.start, e.start + len(e.name)), meant) for e, meant, _ in guesses if meant]
    usable = [*good, "Edit"] if field.name == "tools" and "Write" in good else good  # Write changes files too
    is_sure = any(sure and meant not in (usable if e.name in RETIRED_TOOLS else good) for e, meant, sure in guesses)
    remedy = f"Write {listed([quoted(edit.text) for edit in edits])}." if edits else "Use Claude Code's name for it."
    fix = Fix("Use the tools' own names", edits) if edits else None
    return Finding(ERROR if is_sure else WARNING, unknown[0].span, message, remedy, lambda: fix)


@file_rule("agent-without-tools", ERROR, subjects.agents, fix="unsafe")
def agent_without_tools(agent: Agent, context: Context) -> Iterator[Finding]:
    field = agent.fields.get("tools")
    given, taken = ({entry.text for entry in _named(agent, key)} for key in ("tools", "disallowedTools"))
    if field and field.value in (None, "", []):
        # `[]` may be meant, where the prompt needs no tool.
        level = ERROR if field.value != [] else WARNING if _needs_tools(agent) else NOTE
        message = 'An empty `tools` gives the agent no tools at all, though the model is told "All tools".'
        fix = Fix("Remove `tools`", [remove_field(field)]) if level is not NOTE else None
        yield Finding(level, field.key_span, message, "Name its tools, or remove `tools` to give it all.", lambda: fix)
    elif field and given and given <= taken:
        message = "`disallowedTools` takes away every tool that `tools` gives."
        yield Finding(ERROR, field.key_span, message, "Name each tool in one of the two.")


def _needs_tools(agent: Agent) -> bool:
    words = f"{agent.fields.string_at('description')} {agent.frontmatter.body.text}".lower().split()
    return "tools" not in words and not {"read", "reads", "run", "runs", "edit", "search", "file", "files"}.isdisjoint(
        words
    )


@file_rule("agent-tool-pattern-ignored", ERROR, subjects.agents)
def agent_tool_pattern_ignored(agent: Agent, context: Context) -> Iterator[Finding]:
    for key in ("tools", "disallowedTools"):
        found = [entry for entry in _named(agent, key) if is_tool(entry.name) and entry.name not in ("Agent", "Task")]
        bare = {entry.name for entry in found if entry.text in (entry.name, f"{entry.name}(*)")}
        if entry := next((entry for entry in found if entry.name not in bare), None):
            level, effect = (WARNING, "gives") if key == "tools" else (ERROR, "takes away")
            message = f"`{key}` ignores what is in parentheses, so this {effect} all of {entry.name}."
            yield Finding(level, entry.span, message, "Limit the tool with `permissions.deny` or a PreToolUse hook.")

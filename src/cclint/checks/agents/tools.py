"""The tools that an agent gets."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.frontmatter.tool_names import in_right_case, is_tool, meant_tool, misnamed_servers
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.facts import releases
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.name_lists import Entry, entries
from cclint.finding import Edit, Evidence, Finding, Fix, Impact
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node

_WITHHELD = ("AskUserQuestion", "EnterPlanMode")  # from every subagent
_WORDS_OF_TOOL_USE = frozenset(("read", "reads", "run", "runs", "edit", "search", "file", "files"))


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
        if good or key != "tools":
            unknown = [entry for entry in unknown if not _is_harmless(entry.name, good)]
        if unknown:
            yield _unknown(agent.fields.fields[key], unknown, good, context)
        elif key == "tools" and (withheld := [entry for entry in found if entry.name in _WITHHELD]):
            message = f"A subagent is never given {_names(withheld)}."
            remedy = "Remove it, and have the agent report back so that the main conversation can ask or plan."
            yield Finding(PROVEN, withheld[0].span, message, remedy, impact=REDUCED)
        else:
            inline = [name for item in agent.fields.items_at("mcpServers") for name in item.fields]
            yield from misnamed_servers(found, agent.folder, context.project, inline)
            if key == "tools":
                yield from _misnamed_agents(found, context)


def _is_harmless(unknown: str, good: list[str]) -> bool:
    """A retired name is, unless it was the only way to edit."""
    return unknown in RETIRED_TOOLS and (unknown != "MultiEdit" or "Edit" in good)


def _misnamed_agents(found: list[Entry], context: Context) -> Iterator[Finding]:
    """In `Agent(a, b)`. A name that resembles none here may be someone's own agent."""
    for entry in (entry for entry in found if entry.name in ("Agent", "Task") and entry.text != entry.name):
        known = {*BUILT_IN_AGENTS, *(agent.name for agent in context.project.agents)}
        unprefixed = {name.rpartition(":")[2] for name in known}
        for name in re.compile(r"[^\s,()][^,()]*").finditer(entry.text, len(entry.name)):
            if (written := name[0].strip()) not in known | unprefixed and (guess := closest(written, known)):
                span = entry.node.locate(entry.start + name.start(), entry.start + name.start() + len(written))
                message = f"There is no agent {quoted(written)} here, so this does not let it start `{guess}`."
                yield Finding(SUSPECTED, span, message, f"Did you mean `{guess}`?")


def _unknown(field: Node, unknown: list[Entry], good: list[str], context: Context) -> Finding:
    verb = "is not a tool" if len(unknown) == 1 else "are not tools"
    message = f"{_names(unknown)} {verb}, so {_effect(field, good, context)}."
    word = unknown[0].text.lower()
    if field.name == "tools" and not good and word in ("all", "inherit", "default", "none"):
        remedy = "For no tools, write `tools: []`." if word == "none" else "To give it every tool, remove `tools`."
        return Finding(PROVEN, field.span, message, remedy)
    guesses = [meant_tool(entry.name) for entry in unknown]
    usable = [*good, "Edit"] if field.name == "tools" and "Write" in good else good  # Write changes files too
    loses_a_tool = any(
        guess.evidence is PROVEN and guess.name not in (usable if entry.name in RETIRED_TOOLS else good)
        for entry, guess in zip(unknown, guesses, strict=True)
    )
    missing = dict.fromkeys(guess.name for guess in guesses if guess.name and guess.name not in good)
    remedy = (
        f"Did you mean {listed(list(map(quoted, missing)))}?" if missing else "Use Claude Code's name, or remove it."
    )
    evidence = Evidence.proven_if(loses_a_tool)
    return Finding(evidence, unknown[0].span, message, remedy, lambda: _in_right_case(unknown, good))


def _effect(field: Node, good: list[str], context: Context) -> str:
    if field.name != "tools":
        return "this takes nothing away from the agent"
    if good:
        return "this adds nothing to `*`" if "*" in good else "this gives the agent nothing"
    is_refused = releases.AGENT_WITHOUT_TOOLS_REFUSED.at(context.workspace.release)
    return "the agent refuses to start" if is_refused else "the agent has no tools"


def _in_right_case(unknown: list[Entry], good: list[str]) -> Fix | None:
    """Not with a pattern, which is ignored: `bash(git *)` would give or take all of Bash."""
    edits = []
    for entry in unknown:
        name = in_right_case(entry.text)
        if name is None or name in good or name in _WITHHELD:
            return None
        edits.append(Edit(entry.span, name))
    return Fix("Write the names in the right letter case", edits)


@file_rule("agent-without-tools", ERROR, subjects.agents)
def agent_without_tools(agent: Agent, context: Context) -> Iterator[Finding]:
    field = agent.fields.get("tools")
    given, taken = ({entry.text for entry in _named(agent, key)} for key in ("tools", "disallowedTools"))
    if field and field.value in (None, "", []):
        may_be_meant = field.value == []
        impact = ADVICE if may_be_meant and not _needs_tools(agent) else Impact.FULL
        message = 'An empty `tools` gives the agent no tools at all, though the model is told "All tools".'
        remedy = "Name the tools that it needs, such as `Read, Grep`."
        yield Finding(Evidence.proven_if(not may_be_meant), field.key_span, message, remedy, impact=impact)
    elif field and given and given <= taken:
        message = "`disallowedTools` takes away every tool that `tools` gives."
        yield Finding(PROVEN, field.key_span, message, "Name each tool in only one of the two.")


def _needs_tools(agent: Agent) -> bool:
    words = f"{agent.fields.string_at('description')} {agent.frontmatter.body.text}".lower().split()
    return "tools" not in words and not _WORDS_OF_TOOL_USE.isdisjoint(words)


@file_rule("agent-tool-pattern-ignored", ERROR, subjects.agents)
def agent_tool_pattern_ignored(agent: Agent, context: Context) -> Iterator[Finding]:
    for key in ("tools", "disallowedTools"):
        found = [entry for entry in _named(agent, key) if is_tool(entry.name) and entry.name not in ("Agent", "Task")]
        bare = {entry.name for entry in found if entry.text in (entry.name, f"{entry.name}(*)")}
        if entry := next((entry for entry in found if entry.name not in bare), None):
            impact, effect = (REDUCED, "gives") if key == "tools" else (Impact.FULL, "takes away")
            message = f"`{key}` ignores what is in parentheses, so this {effect} all of {entry.name}."
            remedy = "To limit a tool to some uses, write rules in `permissions.deny`, or a PreToolUse hook."
            yield Finding(PROVEN, entry.span, message, remedy, impact=impact)

"""The tools that an agent gets."""

import re
from collections.abc import Iterator

from cclint.checks.frontmatter.documents import loaded_agents
from cclint.checks.frontmatter.tool_names import in_right_case, is_tool, meant_tool, misnamed_servers
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule
from cclint.claude.facts import releases
from cclint.claude.facts.tools import BUILT_IN_AGENTS, NOT_FOR_SUBAGENTS, RETIRED_TOOLS
from cclint.claude.offered_tools import is_withheld_from
from cclint.claude.permissions.rules import RuleSet, parse_rule
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.name_lists import Entry, entries
from cclint.claude.workspace import Scope
from cclint.finding import Edit, Evidence, Finding, Fix, Impact
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node


def _named(agent: Agent, key: str) -> list[Entry]:
    """Up to a comment that became part of the value, which has its own rule."""
    found = entries(agent.fields.get(key))
    return found[: next((index for index, entry in enumerate(found) if entry.text[0] == "#"), None)]


def _names(found: list[Entry]) -> str:
    return listed([quoted(entry.text) for entry in found])


@file_rule("agent-tool-unknown", ERROR, loaded_agents, fix="unsafe")
def agent_tool_unknown(agent: Agent, context: Context) -> Iterator[Finding]:
    for key in ("tools", "disallowedTools"):
        found = _named(agent, key)
        good = [entry.name for entry in found if is_tool(entry.name)]
        unknown = [entry for entry in found if entry.name and entry.name not in good]
        if good or key != "tools":
            unknown = [entry for entry in unknown if not _is_harmless(entry.name, good)]
        if unknown:
            yield _unknown(agent.fields.fields[key], unknown, good, context)
        elif key == "tools" and (withheld := [entry for entry in found if is_withheld_from(agent, entry.name)]):
            message = f"A subagent is never given {_names(withheld)}."
            remedy = "Remove it, and have the agent report back so that the main conversation can use it."
            is_needed = any(entry.name in agent.frontmatter.body.text for entry in withheld)
            yield Finding(PROVEN, withheld[0].span, message, remedy, impact=REDUCED if is_needed else ADVICE)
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
    # Write changes files too, and Bash searches.
    stand_ins = [tool for tool, other in (("Edit", "Write"), ("Grep", "Bash"), ("Glob", "Bash")) if other in good]
    usable = good + stand_ins if field.name == "tools" else good
    loses_a_tool = any(
        guess.evidence is PROVEN and guess.name not in (good if entry.name.lower() == "edit" else usable)
        for entry, guess in zip(unknown, guesses, strict=True)
    )
    missing = dict.fromkeys(guess.name for guess in guesses if guess.name and guess.name not in good)
    remedy = (
        f"Did you mean {listed(list(map(quoted, missing)))}?"
        if missing
        else "Name only tools: `Bash` to run any program, and `mcp__server__tool` for a tool of an MCP server."
    )
    evidence = Evidence.proven_if(loses_a_tool)
    impact = ADVICE if all(guess.name in good for guess in guesses) else Impact.FULL
    return Finding(evidence, unknown[0].span, message, remedy, lambda: _in_right_case(unknown, good), impact=impact)


def _effect(field: Node, good: list[str], context: Context) -> str:
    if field.name != "tools":
        return "this takes nothing away from the agent"
    if good:
        return "the agent gets only the rest of the list"
    is_refused = releases.AGENT_WITHOUT_TOOLS_REFUSED.at(context.workspace.release)
    return "the agent refuses to start" if is_refused else "the agent has no tools"


def _in_right_case(unknown: list[Entry], good: list[str]) -> Fix | None:
    """Not with a pattern, which is ignored: `bash(git *)` would give or take all of Bash."""
    edits = []
    for entry in unknown:
        name = in_right_case(entry.text)
        if name is None or name in good or name in NOT_FOR_SUBAGENTS:
            return None
        edits.append(Edit(entry.span, name))
    return Fix("Write the names in the right letter case", edits)


@file_rule("agent-without-tools", ERROR, loaded_agents)
def agent_without_tools(agent: Agent, context: Context) -> Iterator[Finding]:
    field = agent.fields.get("tools")
    given, taken = ({entry.text for entry in _named(agent, key)} for key in ("tools", "disallowedTools"))
    if field and field.value in (None, "", []):
        message = (
            "An empty `tools` gives the agent no tools, though the main conversation is told that it has them all."
        )
        remedy = "Name the tools that it needs, such as `Read, Grep`."
        yield Finding(Evidence.proven_if(field.value != []), field.key_span, message, remedy)  # `[]` may be meant
    elif field and given and given <= taken:
        message = "`disallowedTools` takes away every tool that `tools` gives."
        yield Finding(PROVEN, field.key_span, message, "Name each tool in only one of the two.")
    elif given and taken:
        stronger = RuleSet(rule for rule in map(parse_rule, taken) if rule and not rule.content)
        lost = [one for one in _named(agent, "tools") if (rule := parse_rule(one.text)) and stronger.covering(rule)]
        if lost:
            message = f"`disallowedTools` wins over `tools`, so the agent does not get {_names(lost)}."
            yield Finding(PROVEN, lost[0].span, message, "Name each tool in only one of the two.", impact=REDUCED)


@file_rule("agent-tool-pattern-ignored", ERROR, loaded_agents)
def agent_tool_pattern_ignored(agent: Agent, context: Context) -> Iterator[Finding]:
    for key in ("tools", "disallowedTools"):
        found = [entry for entry in _named(agent, key) if is_tool(entry.name) and entry.name not in ("Agent", "Task")]
        bare = {entry.name for entry in found if entry.text in (entry.name, f"{entry.name}(*)")}
        if entry := next((entry for entry in found if entry.name not in bare), None):
            takes_a_tool = key != "tools" and _is_given(agent, entry.name)
            impact, effect = Impact.FULL if takes_a_tool else REDUCED, "gives" if key == "tools" else "takes away"
            message = f"`{key}` ignores what is in parentheses, so this {effect} all of {entry.name}."
            remedy = "To limit the tool, give the agent a PreToolUse hook. `permissions.deny` binds the whole session."
            yield Finding(PROVEN, entry.span, message, remedy, impact=impact)


def _is_given(agent: Agent, tool: str) -> bool:
    return "tools" not in agent.fields.fields or any(entry.name in (tool, "*") for entry in _named(agent, "tools"))


@file_rule("agent-permission-mode-ignored", WARNING, loaded_agents)
def agent_permission_mode_ignored(agent: Agent, context: Context) -> Iterator[Finding]:
    field = agent.fields.get("permissionMode")
    if field is None or agent.scope is Scope.PLUGIN:  # which never reads the key
        return
    taken = {entry.name for entry in _named(agent, "disallowedTools")}
    if field.string == "plan" and any(_is_given(agent, tool) and tool not in taken for tool in ("Edit", "Write")):
        message = (
            "In the auto, acceptEdits and bypassPermissions modes `plan` is ignored, so this agent can change files."
        )
        yield Finding(PROVEN, field.span, message, "Add `Edit, Write, NotebookEdit` to `disallowedTools`.")
    elif field.string == "bypassPermissions":
        message = "Unless the session itself is in bypassPermissions mode, this agent's calls are still checked."
        yield Finding(PROVEN, field.span, message, "Remove it, and allow what the agent needs in `permissions.allow`.")

"""Steps that turn off what is paid for and never used."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from cclint.checks.cost.unused import long_unused
from cclint.claude.plugins.parts import Plugin
from cclint.claude.workspace import Scope
from cclint.cost.plugins import outputs_of, parts_of, was_used
from cclint.cost.startup import Kind, startup
from cclint.cost.usage import Stay, Usage
from cclint.cost.usage_unused import Listed, is_used, listed, stays_of
from cclint.engine.savings.draft import Change, Draft
from cclint.files import paths
from cclint.phrases import counted
from cclint.phrases import listed as in_words

_SERVER_NAME = re.compile(r"[\w-]+", re.ASCII)  # as `deniedMcpServers` takes them


def add_steps(draft: Draft, everywhere: Usage | None) -> None:
    usage, project = draft.usage, draft.target.project
    sessions = {item.thing: item.sessions for item in long_unused(usage, project, draft.session, draft.thresholds)}
    if not sessions:
        return
    items = listed(usage, draft.session)
    idle = [item for item in items if item.thing in sessions]

    def add(kind: str, title: str, group: list[Listed], change: Change, outputs: Sequence[Stay] = ()) -> None:
        offered = counted(max(sessions.get(item.thing, 0) for item in group), "session")
        names = in_words([f"`{item.thing.name}`" for item in sorted(group, key=lambda item: -item.tokens)], most=4)
        tokens = counted(sum(item.tokens for item in group), "token")
        evidence = f"None of {offered} used {names}, listed in {tokens} on every request."
        draft.add(kind, title, evidence, change, lambda _: _saving(draft, group, change, outputs))

    for plugin in draft.session.plugins:
        parts, switch = parts_of(plugin, items), _switch(draft, plugin)
        is_idle = any(part in idle for part in parts) and not was_used(usage, plugin.name, parts)
        if switch and is_idle and not _works_unseen(plugin):
            change = draft.setting({"enabledPlugins": {switch: False}})
            outputs = outputs_of(usage, plugin.name, plugin)
            add("plugin-unused", f"Turn off the plugin {plugin.name}", parts, change, outputs)
    own = [item for item in idle if item.thing.scope is not Scope.PLUGIN]
    if skills := [item for item in own if item.kind == "skill"]:
        change = draft.setting({"skillOverrides": {item.name: "user-invocable-only" for item in skills}})
        add("skill-unused", "Hide unused skills from the model (you can still type them)", skills, change)
    if agents := [item for item in own if item.kind == "agent" and _may_go(draft, item, everywhere)]:
        add("agent-unused", "Put unused agents away", agents, _agents_away(draft, agents))
    for item in own:
        if item.kind == "server":
            add("mcp-server-unused", f"Turn off the MCP server {item.thing.name}", [item], _server_off(draft, item))


def _saving(draft: Draft, group: list[Listed], change: Change, outputs: Sequence[Stay]) -> float:
    """A full listing gives the room of one skill to another, so only what it loses in all is saved."""
    before, after = (one.of(Kind.SKILL, Kind.AGENT) for one in (draft.startup, startup(change.after.session)))
    fewer = sum(item.tokens for item in before) - sum(item.tokens for item in after)
    share = max(fewer, 0) / (sum(item.tokens for item in group if item.kind != "server") or 1)
    gone = [item if item.kind == "server" else item._replace(tokens=round(item.tokens * share)) for item in group]
    stays, in_every_session = stays_of(draft.usage, gone)
    return draft.replay.remove([*stays, *outputs]) + draft.replay.shrink_start(in_every_session)


def _switch(draft: Draft, plugin: Plugin) -> str | None:
    """Its key in `enabledPlugins`: the one that, turned off, makes it go."""
    keys = {key for table in draft.session.settings.values("enabledPlugins") for key in table.fields}
    for key in sorted(
        {*keys, f"{plugin.name}@skills-dir"}, key=lambda key: (not key.startswith(f"{plugin.name}@"), key)
    ):
        left = draft.setting({"enabledPlugins": {key: False}}).after.session.plugins
        if all(other.folder != plugin.folder for other in left):
            return key
    return None


def _works_unseen(plugin: Plugin) -> bool:
    """A guard or a language server does its work without leaving a record."""
    events = {hook.event for table in plugin.hook_tables for hook in table.hooks}
    return bool(events - {"SessionStart"} or plugin.lsp_files or plugin.inline("lspServers"))


def _may_go(draft: Draft, agent: Listed, everywhere: Usage | None) -> bool:
    """One in the home folder serves other projects too. One that a skill or memory names would be missed there."""
    if agent.thing.scope is not Scope.PROJECT and (everywhere is None or is_used(everywhere, agent)):
        return False
    name = re.compile(rf"(?<![\w-]){re.escape(agent.name)}(?![\w-])")
    texts = [skill.source.text for skill in draft.session.skills.values()]
    texts += (file.text for file in draft.session.memory.at_start)
    return not any(agent.name in text and name.search(text) for text in texts)


def _agents_away(draft: Draft, agents: list[Listed]) -> Change:
    files = sorted(agent.thing.source.path for agent in agents)
    groups = []
    for folder, found in groupby(files, key=paths.parent):
        names = in_words([f"`{paths.name(path)}`" for path in found], most=len(files))
        groups.append(f"{names} in `{draft.target.workspace.shown(folder)}`")
    edit = f"Delete these, or move them out of `.claude`: {'; '.join(groups)}."
    return Change(edit, draft.with_files(dict.fromkeys(files)))


def _server_off(draft: Draft, server: Listed) -> Change:
    name = server.thing.name
    if server.thing.scope is Scope.PROJECT:
        return draft.setting({"disabledMcpjsonServers": [name]})
    if _SERVER_NAME.fullmatch(name):
        return draft.setting({"deniedMcpServers": [{"serverName": name}]})
    return draft.by_hand(f"Type `/mcp` in Claude Code, choose `{name}` and disable it.")

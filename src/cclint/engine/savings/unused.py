"""Steps that turn off what is paid for and never used."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cclint.checks.cost.unused import long_unused
from cclint.claude.plugins.parts import Plugin
from cclint.claude.workspace import Scope
from cclint.cost.plugins import outputs_of, parts_of, was_used
from cclint.cost.startup import Kind, startup
from cclint.cost.usage import Stay, Usage
from cclint.cost.usage_unused import Listed, is_used, listed, stays_of
from cclint.engine.savings.draft import Change, Draft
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
    # An agent in the home folder serves other projects too.
    agents = [item for item in own if item.kind == "agent"]
    agents = [
        one for one in agents if one.thing.scope is Scope.PROJECT or (everywhere and not is_used(everywhere, one))
    ]
    if agents:
        files = [item.thing.source.path for item in agents]
        shown = in_words([f"`{draft.target.workspace.shown(path)}`" for path in files], most=len(files))
        change = Change(f"Move {shown} out of the agents folder.", draft.with_files(dict.fromkeys(files)))
        add("agent-unused", "Put unused agents away", agents, change)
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


def _server_off(draft: Draft, server: Listed) -> Change:
    name = server.thing.name
    if server.thing.scope is Scope.PROJECT:
        return draft.setting({"disabledMcpjsonServers": [name]})
    if _SERVER_NAME.fullmatch(name):
        return draft.setting({"deniedMcpServers": [{"serverName": name}]})
    return draft.by_hand(f"Type `/mcp` in Claude Code, choose `{name}` and disable it.")

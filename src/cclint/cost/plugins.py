"""What each plugin costs."""

from __future__ import annotations

from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.plugins.parts import Plugin
from cclint.claude.session import Session
from cclint.cost.figures import PluginCost
from cclint.cost.replay import Replay
from cclint.cost.startup import Kind, startup
from cclint.cost.usage import Stay, Usage
from cclint.cost.usage_unused import Listed, is_used, listed, stays_of
from cclint.files import paths


def plugin_costs(usage: Usage, session: Session | None) -> list[PluginCost]:
    """Of those that `session` loads, and of any other that a transcript names."""
    loaded = {plugin.name: plugin for plugin in session.plugins} if session else {}
    names = sorted({*loaded, *(line.plugin for line in usage.lines if line.plugin)})
    if not names:
        return []
    replay = Replay(usage.trail)
    replay.leave_out(replay.rows(lambda line: line.plugin))
    items = listed(usage, session) if session else []
    hooks = startup(session).of(Kind.HOOK) if session else []
    work, is_priced, costs = usage.by(lambda line: line.plugin), usage.total.is_priced, []
    for name in names:
        plugin = loaded.get(name)
        own = parts_of(plugin, items) if plugin else []
        stays, everywhere = stays_of(usage, own)
        dollars = replay.remove([*stays, *outputs_of(usage, name, plugin)]) + replay.shrink_start(everywhere)
        tokens = sum(item.tokens for item in own)
        tokens += sum(hook.tokens for hook in hooks if plugin and hook.source and holds(plugin, hook.source.path))
        spend = work.get(name) or usage.spend(lambda line: False)
        costs.append(PluginCost(name, tokens, spend, dollars, was_used(usage, name, own), is_priced))
    return costs


def holds(plugin: Plugin, path: str) -> bool:
    return paths.is_within(path, plugin.workspace.files.real(plugin.folder))


def parts_of(plugin: Plugin, items: list[Listed]) -> list[Listed]:
    return [item for item in items if holds(plugin, item.thing.source.path)]


def was_used(usage: Usage, name: str, parts: list[Listed]) -> bool:
    """A skill that only a person may start is not listed, and one may be typed without its plugin's name."""
    bare = {(part.kind, part.name.partition(":")[2]) for part in parts}
    return (
        any(is_used(usage, part) for part in parts)
        or any(used[1].startswith(f"{name}:") or used in bare for used in usage.used)
        or any(line.plugin == name for line in usage.lines)
    )


def outputs_of(usage: Usage, name: str, plugin: Plugin | None) -> list[Stay]:
    """What its hooks, skills and servers put into the context."""
    hooks = [hook for table in plugin.hook_tables for hook in table.hooks] if plugin else []
    commands = {hook.handler.string_at(key) for hook in hooks for key in ("command", "statusMessage")}
    prefixes = (f"{name}:", f"mcp__{name_in_tools(f'plugin:{name}:')}")
    return [
        stay
        for emitter, output in usage.outputs.items()
        if (emitter.detail in commands if emitter.kind == "hook" else emitter.name.startswith(prefixes))
        for stay in output.stays
    ]

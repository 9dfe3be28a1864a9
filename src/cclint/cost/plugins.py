"""What each plugin costs."""

from __future__ import annotations

from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.plugins.parts import Plugin
from cclint.claude.session import Session
from cclint.cost.figures import PluginCost
from cclint.cost.replay import Replay
from cclint.cost.startup import Kind, startup
from cclint.cost.usage import Emitter, Usage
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
        commands = _hook_commands(plugin) if plugin else set()
        stays += (
            stay
            for emitter, output in usage.outputs.items()
            if _emits(name, commands, emitter)
            for stay in output.stays
        )
        dollars = replay.remove(stays) + (replay.shrink_start(everywhere) if everywhere else 0)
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


def _hook_commands(plugin: Plugin) -> set[str | None]:
    hooks = (hook for table in plugin.hook_tables for hook in table.hooks)
    return {hook.handler.string_at(key) for hook in hooks for key in ("command", "statusMessage")}


def _emits(plugin: str, hook_commands: set[str | None], emitter: Emitter) -> bool:
    if emitter.kind == "hook":
        return emitter.detail in hook_commands
    return emitter.name.startswith((f"{plugin}:", f"mcp__{name_in_tools(f'plugin:{plugin}:')}"))

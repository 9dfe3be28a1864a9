"""What Claude Code loads when it is started in one folder."""

from __future__ import annotations

from functools import cached_property

from cclint.claude.hooks.tables import Hook
from cclint.claude.mcp.servers import McpServer, mcp_files_at, servers_in_force
from cclint.claude.memory.auto import AutoMemory, auto_memory
from cclint.claude.memory.files import Memory
from cclint.claude.memory.styles import OutputStyle, styles_at
from cclint.claude.offered_tools import offered_tools
from cclint.claude.permissions.modes import starting_mode
from cclint.claude.plugins.parts import Plugin, enabled_plugins
from cclint.claude.settings.files import Settings, settings_at
from cclint.claude.settings.model import starting_model
from cclint.claude.skills.agents import Agent, agents_at
from cclint.claude.skills.files import Skill, skills_at
from cclint.claude.skills.listing import Listing, build_listing
from cclint.claude.workspace import Scope, Workspace
from cclint.syntax.data import Node


class Session:
    """Holds only what takes effect: the winner of each name, and nothing from a file that is void."""

    def __init__(self, workspace: Workspace, cwd: str) -> None:
        self.workspace = workspace
        self.cwd = cwd

    @cached_property
    def settings(self) -> Settings:
        return settings_at(self.workspace, self.cwd)

    @property
    def model(self) -> str:
        return starting_model(self.settings)

    @cached_property
    def mode(self) -> str:
        """The permission mode that it starts in, if it is interactive."""
        return starting_mode(self.settings, self.model, self.workspace.release)

    @cached_property
    def tools(self) -> frozenset[str]:
        """The built-in ones that it is offered, if it is interactive and on Linux or macOS."""
        return offered_tools(self.settings, self.model, self.workspace.release)

    @cached_property
    def tools_on_windows(self) -> frozenset[str]:
        return offered_tools(self.settings, self.model, self.workspace.release, on_windows=True)

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.workspace, self.cwd, self.settings)

    @cached_property
    def auto_memory(self) -> AutoMemory | None:
        return auto_memory(self.workspace, self.settings)

    @cached_property
    def plugins(self) -> list[Plugin]:
        return [plugin for plugin in enabled_plugins(self.workspace, self.settings, self.cwd) if plugin.loads]

    @cached_property
    def skills(self) -> dict[str, Skill]:
        """With commands, by the name that is typed."""
        winners: dict[str, Skill] = {}
        for skill in self._found_skills:
            winners.setdefault(skill.name, skill)
        return winners

    @cached_property
    def listing(self) -> Listing:
        return build_listing(self._found_skills, self.settings, self.workspace.release)

    @cached_property
    def agents(self) -> dict[str, Agent]:
        found = (*(agent for plugin in self.plugins for agent in plugin.agents), *agents_at(self.workspace, self.cwd))
        return {agent.name: agent for agent in found if not agent.skipped_for}

    @cached_property
    def output_style(self) -> OutputStyle | None:
        styles = {style.name: style for style in styles_at(self.workspace, self.cwd)}
        return styles.get(self.settings.string("outputStyle") or "")

    @cached_property
    def hooks_switch(self) -> Node | None:
        """The `disableAllHooks` that turns hooks off. A project's shared file cannot turn them back on."""
        switches = ((file.scope, file.root.get("disableAllHooks")) for file in reversed(self.settings.in_force))
        strongest = next(
            (node for scope, node in switches if node and (node.value or scope is not Scope.PROJECT)), None
        )
        return strongest if strongest and strongest.value else None

    @cached_property
    def hooks(self) -> list[Hook]:
        if self.hooks_switch:
            return []
        files, plugins = self.settings.in_force, self.plugins
        managed = [file for file in files if file.scope is Scope.MANAGED]
        if any((lock := file.root.get("allowManagedHooksOnly")) and lock.value is True for file in managed):
            switches = (switch for file in managed for switch in file.root.fields_at("enabledPlugins").values())
            forced = {switch.name.rpartition("@")[0] for switch in switches if switch.value}
            files, plugins = managed, [plugin for plugin in plugins if plugin.name in forced]
        tables = [file.hooks for file in files]
        tables += (table for plugin in plugins for table in plugin.hook_tables)
        return [hook for table in tables for hook in table.hooks]

    @cached_property
    def mcp_servers(self) -> list[McpServer]:
        files = [
            *(file for plugin in self.plugins for file in plugin.mcp_files),
            *mcp_files_at(self.workspace, self.cwd),
        ]
        return servers_in_force(files, self.settings.items("disabledMcpjsonServers"))

    @property
    def _found_skills(self) -> list[Skill]:
        return [*skills_at(self.workspace, self.cwd), *(skill for plugin in self.plugins for skill in plugin.skills)]

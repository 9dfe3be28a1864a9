"""Everything in a repository that is configuration, whether or not it takes effect."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TypeVar

from cclint.claude.commands.launch import hook_launch
from cclint.claude.folders import config_folders
from cclint.claude.hooks.tables import Hook, HookTable
from cclint.claude.mcp.servers import McpFile, McpServer, mcp_files_at
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.styles import OutputStyle, styles_at
from cclint.claude.plugins.marketplaces import Marketplace, marketplaces_in
from cclint.claude.plugins.parts import Plugin, enabled_plugins, plugins_in
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.claude.skills.agents import Agent, agents_at
from cclint.claude.skills.files import Skill, loose_skills, skills_at
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.source import Source

Item = TypeVar("Item")


class Project:
    """Each list names a thing once, however many sessions or links reach it."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @cached_property
    def sessions(self) -> list[Session]:
        """One for each folder where Claude Code may be started, the root first."""
        return [Session(self.workspace, folder) for folder in self.workspace.layout.start_folders]

    def session_for(self, path: str) -> Session:
        """The session that starts nearest above `path`, or the root's for a path outside."""
        return next((s for s in reversed(self.sessions) if paths.is_within(path, s.cwd)), self.sessions[0])

    @cached_property
    def memory_files(self) -> list[MemoryFile]:
        root = self.sessions[0].memory
        below = (file for session in self.sessions for file in session.memory.found_at_start)
        return _distinct([*root.at_start, *root.on_demand, *below], lambda file: file.source)

    @cached_property
    def memory_sources(self) -> set[Source]:
        """What loads as memory in some session, at start or later."""
        return {file.source for file in self.memory_files}

    @cached_property
    def skills(self) -> list[Skill]:
        """With commands: shadowed ones, those of plugins and loose ones too."""
        found = [skill for session in self.sessions for skill in skills_at(self.workspace, session.cwd)]
        found += (skill for plugin in self.plugins for skill in plugin.skills)
        found += loose_skills(self.workspace, {skill.source for skill in found})
        return _distinct(found, lambda skill: skill.source)

    @cached_property
    def agents(self) -> list[Agent]:
        """Skipped and shadowed ones too."""
        found = [agent for session in self.sessions for agent in agents_at(self.workspace, session.cwd)]
        found += (agent for plugin in self.plugins for agent in plugin.agents)
        return _distinct(found, lambda agent: agent.source)

    @cached_property
    def output_styles(self) -> list[OutputStyle]:
        found = (style for session in self.sessions for style in styles_at(self.workspace, session.cwd))
        return _distinct(found, lambda style: style.source)

    @cached_property
    def settings_files(self) -> list[SettingsFile]:
        return _distinct((file for session in self.sessions for file in session.settings.files), lambda f: f.source)

    @cached_property
    def hook_tables(self) -> list[HookTable]:
        tables = [file.hooks for file in self.settings_files]
        tables += (table for plugin in self.plugins for table in plugin.hook_tables)
        tables += (skill.hooks for skill in self.skills if skill.fields.get("hooks"))
        return tables + [agent.hooks for agent in self.agents if agent.fields.get("hooks")]

    @cached_property
    def hooks(self) -> list[Hook]:
        return [hook for table in self.hook_tables for hook in table.hooks]

    @cached_property
    def mcp_files(self) -> list[McpFile]:
        found = [file for plugin in self.plugins for file in plugin.mcp_files]
        found += (file for session in self.sessions for file in mcp_files_at(self.workspace, session.cwd))
        return _distinct(found, lambda file: file.source)

    @cached_property
    def mcp_servers(self) -> list[McpServer]:
        return [server for file in self.mcp_files for server in file.servers]

    @cached_property
    def plugins(self) -> list[Plugin]:
        installed = (plugin for s in self.sessions for plugin in enabled_plugins(self.workspace, s.settings, s.cwd))
        return _distinct([*plugins_in(self.workspace), *installed], lambda plugin: plugin.folder)

    @property
    def marketplaces(self) -> list[Marketplace]:
        return marketplaces_in(self.workspace)

    @cached_property
    def workflow_folders(self) -> list[str]:
        configs = (folder for session in self.sessions for folder, _ in config_folders(self.workspace, session.cwd))
        found = [paths.child(folder, "workflows") for folder in configs]
        found += (place for plugin in self.plugins for place in plugin.places("workflows"))
        return [folder for folder in dict.fromkeys(found) if self.workspace.files.is_folder(folder)]

    @cached_property
    def sources(self) -> list[Source]:
        """Every configuration file that was read."""
        found = [
            *(file.source for file in self.memory_files),
            *(skill.source for skill in self.skills),
            *(agent.source for agent in self.agents),
            *(style.source for style in self.output_styles),
            *(file.source for file in self.settings_files),
            *(file.source for file in self.mcp_files),
            *(marketplace.source for marketplace in self.marketplaces),
            *(source for plugin in self.plugins for source in plugin.json_files),
        ]
        if auto := self.sessions[0].auto_memory:
            found += filter(None, (auto.index, *auto.topics))
        return list(dict.fromkeys(found))

    @cached_property
    def sources_and_scripts(self) -> list[Source]:
        """With the scripts that hooks start."""
        launches = filter(None, (hook_launch(self.workspace, hook) for hook in self.hooks))
        scripts = (script.source for launch in launches for script in launch.scripts if script.source)
        return list(dict.fromkeys([*self.sources, *scripts]))


def _distinct(items: Iterable[Item], identity: Callable[[Item], Hashable]) -> list[Item]:
    first: dict[Hashable, Item] = {}
    for item in items:
        first.setdefault(identity(item), item)
    return list(first.values())

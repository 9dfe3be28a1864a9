"""Plugins, and the marketplaces that offer them."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from cclint.claude.agents import Agent, agents_in
from cclint.claude.hooks import HookTable, parse_hooks
from cclint.claude.mcp import McpFile, McpServer
from cclint.claude.settings import Settings
from cclint.claude.skills import Skill, commands_in, skill_at, skills_in
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


class Marketplace(NamedTuple):
    source: Source
    folder: str

    @property
    def entries(self) -> list[Node]:
        return parse_json(self.source).root.items_at("plugins")


class Plugin:
    def __init__(self, workspace: Workspace, folder: str) -> None:
        self.workspace = workspace
        self.folder = folder
        path = paths.child(folder, ".claude-plugin/plugin.json")
        self.manifest_file = workspace.files.read(path)
        self.source = self.manifest_file or Source(path)
        self.manifest = parse_json(self.source).root
        self.name = self.manifest.string_at("name") or paths.name(folder)

    @cached_property
    def skills(self) -> list[Skill]:
        """With its commands."""
        workspace, origin = self.workspace, (Scope.PLUGIN, self.folder, f"{self.name}:")
        default = paths.child(self.folder, "skills")
        skills: list[Skill] = []
        for folder in [default if workspace.files.is_folder(default) else self.folder, *self._declared("skills")]:
            if own := skill_at(workspace, folder, *origin):
                skills.append(own)
            elif folder != self.folder or folder in self._declared("skills"):
                skills += skills_in(workspace, folder, *origin)
        for place in self._declared("commands") or [paths.child(self.folder, "commands")]:
            skills += commands_in(workspace, place, *origin)
        return list({skill.source: skill for skill in skills}.values())

    @cached_property
    def agents(self) -> list[Agent]:
        places = self._declared("agents") or [paths.child(self.folder, "agents")]
        origin = (Scope.PLUGIN, self.folder, f"{self.name}:")
        return [agent for place in places for agent in agents_in(self.workspace, place, *origin)]

    @cached_property
    def hook_files(self) -> list[Source]:
        return self._files("hooks/hooks.json", "hooks")

    @cached_property
    def hook_tables(self) -> list[HookTable]:
        tables = [parse_json(source).root.get("hooks") for source in self.hook_files]
        inline = self.manifest.get("hooks")
        return [parse_hooks(table, Scope.PLUGIN, self.folder) for table in (*tables, inline) if table and table.fields]

    @cached_property
    def mcp_files(self) -> list[McpFile]:
        roots = [parse_json(source).root for source in self._files(".mcp.json", "mcpServers")]
        tables = [root.get("mcpServers") or root for root in roots]
        if (inline := self.manifest.get("mcpServers")) and inline.fields:
            tables.append(inline)
        return [
            McpFile(
                table.source, Scope.PLUGIN, [McpServer(n, Scope.PLUGIN, self.folder) for n in table.fields.values()]
            )
            for table in tables
        ]

    def _declared(self, key: str) -> list[str]:
        field = self.manifest.get(key)
        return [
            paths.join(self.folder, node.string) for node in (field.items or [field] if field else ()) if node.string
        ]

    def _files(self, default: str, key: str) -> list[Source]:
        found = map(self.workspace.files.read, [paths.child(self.folder, default), *self._declared(key)])
        return list(dict.fromkeys(source for source in found if source))


@remembered
def marketplaces_in(workspace: Workspace) -> list[Marketplace]:
    folders = workspace.layout.holders_of(".claude-plugin")
    found = ((workspace.files.read(paths.child(f, ".claude-plugin/marketplace.json")), f) for f in folders)
    return [Marketplace(source, folder) for source, folder in found if source]


@remembered
def plugins_in(workspace: Workspace) -> list[Plugin]:
    """Those that the repository holds: with a manifest, or offered by one of its marketplaces."""
    files = workspace.files
    holders = workspace.layout.holders_of(".claude-plugin")
    folders = {folder for folder in holders if files.exists(paths.child(folder, ".claude-plugin/plugin.json"))}
    for marketplace in marketplaces_in(workspace):
        sources = (entry.string_at("source") for entry in marketplace.entries)
        folders.update(files.real(paths.join(marketplace.folder, source)) for source in sources if source)
    return [
        Plugin(workspace, folder) for folder in sorted(folders) if files.is_folder(folder) and files.may_read(folder)
    ]


def enabled_plugins(workspace: Workspace, settings: Settings) -> list[Plugin]:
    """The installed plugins that the settings turn on. They lie in the home scope."""
    registry = workspace.files.read(paths.child(workspace.home.config, "plugins/installed_plugins.json"))
    folders = []
    for name, installs in parse_json(registry).root.fields_at("plugins").items() if registry else ():
        switch = settings.value("enabledPlugins", name)
        usable = (one for one in installs.items if one.string_at("projectPath") in (None, workspace.root))
        folder = next((install.string_at("installPath") for install in usable), None)
        if folder and switch and switch.value:
            folders.append(workspace.resolve(workspace.root, folder))
    return [Plugin(workspace, folder) for folder in folders if workspace.files.is_folder(folder)]

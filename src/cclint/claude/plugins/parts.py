"""Plugins, and the parts that Claude Code loads from them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from cclint.claude.encodings import is_accepted
from cclint.claude.hooks.tables import HookTable, parse_hooks
from cclint.claude.mcp.servers import McpFile, servers_in
from cclint.claude.plugins.manifest import COMPONENTS, listed_in, manifest_mismatches
from cclint.claude.plugins.marketplaces import marketplaces_in
from cclint.claude.settings.files import Settings
from cclint.claude.skills.agents import Agent, agents_in
from cclint.claude.skills.files import Skill, commands_in, skill_at, skills_in
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json
from cclint.syntax.shapes import Mismatch

MANIFEST = ".claude-plugin/plugin.json"


class Plugin:
    """Its parts are listed as written, even if it does not load. Its marketplace `entries` may add parts."""

    def __init__(self, workspace: Workspace, folder: str, entries: Sequence[Node] = ()) -> None:
        self.workspace = workspace
        self.folder = folder
        self.entries = entries
        path = paths.child(folder, MANIFEST)
        self.manifest_file = workspace.files.read(path)
        self.source = self.manifest_file or Source(path)
        self.manifest = parse_json(self.source).root
        names = (node.string_at("name") for node in (self.manifest, *entries))
        self.name = next(filter(None, names), paths.name(folder))

    @cached_property
    def mismatches(self) -> list[Mismatch]:
        """What is wrong with a manifest that parses. Each one alone keeps the plugin from loading."""
        return (
            [] if parse_json(self.source).faults else list(manifest_mismatches(self.manifest, self.workspace.release))
        )

    @property
    def loads(self) -> bool:
        unparsable = self.manifest_file and not is_accepted(self.source)
        return not (unparsable or self.mismatches or any(table.voiding_faults for table in self.hook_tables))

    @cached_property
    def skills(self) -> list[Skill]:
        """With its commands, which come first: in a plugin they win a name."""
        workspace, origin = self.workspace, (Scope.PLUGIN, self.folder, f"{self.name}:")
        places = self.places("skills")
        skills: list[Skill] = []
        for folder in places:
            own = skill_at(workspace, folder, *origin)
            skills += [own] if own else skills_in(workspace, folder, *origin)
        # In a skills folder, the root SKILL.md is loaded as a plain skill instead.
        if len(places) == 1 and not workspace.files.is_folder(places[0]) and not self._is_in_skills_folder:
            skills += filter(None, [skill_at(workspace, self.folder, *origin)])
        for place in self.places("commands"):
            skills += commands_in(workspace, place, *origin)
        return sorted({skill.source: skill for skill in skills}.values(), key=lambda skill: not skill.is_command)

    @cached_property
    def agents(self) -> list[Agent]:
        origin = (Scope.PLUGIN, self.folder, f"{self.name}:")
        found = (agent for place in self.places("agents") for agent in agents_in(self.workspace, place, *origin))
        return list({agent.source: agent for agent in found}.values())

    @property
    def prompts(self) -> list[Skill | Agent]:
        return [*self.skills, *self.agents]

    @cached_property
    def hook_files(self) -> list[Source]:
        return self._files("hooks")

    @cached_property
    def hook_tables(self) -> list[HookTable]:
        tables = [*(parse_json(source).root.get("hooks") for source in self.hook_files), *self.inline("hooks")]
        return [parse_hooks(table, Scope.PLUGIN, self.folder) for table in tables if table]

    @cached_property
    def mcp_files(self) -> list[McpFile]:
        roots = [parse_json(source).root for source in self._files("mcpServers")]
        files: dict[Source, McpFile] = {}
        for table in (*(root.get("mcpServers") or root for root in roots), *self.inline("mcpServers")):
            file = files.setdefault(table.source, McpFile(table.source, Scope.PLUGIN, []))
            file.servers.extend(servers_in(table, Scope.PLUGIN, self.folder))
        return list(files.values())

    @cached_property
    def lsp_files(self) -> list[Source]:
        return self._files("lspServers")

    @cached_property
    def settings_file(self) -> Source | None:
        return self.workspace.files.read(paths.child(self.folder, "settings.json"))

    @cached_property
    def monitor_file(self) -> Source | None:
        written = self.manifest.string_at("experimental", "monitors") or "monitors/monitors.json"
        return self.workspace.files.read(paths.join(self.folder, written))

    @property
    def monitors(self) -> list[Node]:
        inline = self.manifest.items_at("experimental", "monitors")
        return inline or (parse_json(self.monitor_file).root.items if self.monitor_file else [])

    @property
    def is_copied(self) -> bool:
        """Whether it is there to be installed, and is not loaded from where it lies."""
        return not self._is_in_skills_folder and bool(self.manifest_file or self.entries)

    @property
    def options(self) -> set[str]:
        """The names that `${user_config.…}` can take."""
        holders = (one for top in (self.manifest, *self.entries) for one in (top, *top.items_at("channels")))
        return {name for holder in holders for name in holder.fields_at("userConfig")}

    @property
    def serves_other_tools(self) -> bool:
        """Whether it has another tool's manifest, and so may have files for that tool alone."""
        others = set(self.workspace.files.names(self.folder)) - {".claude-plugin"}
        return any(name.endswith(("-plugin", "plugin.json", "-extension.json")) for name in others)

    @property
    def json_files(self) -> list[Source]:
        """All but its files of MCP servers."""
        single = (self.manifest_file, self.settings_file, self.monitor_file)
        return [file for file in (*single, *self.hook_files, *self.lsp_files) if file]

    def declared_paths(self, key: str) -> list[Node]:
        nodes = self._declared(key)
        if key == "commands":
            nodes += (source for node in nodes[:] for entry in node.fields.values() if (source := entry.get("source")))
        return [node for node in nodes if node.string]

    def inline(self, key: str) -> list[Node]:
        return [node for node in self._declared(key) if node.kind == "object"]

    def places(self, key: str) -> list[str]:
        """The files and folders that a component is loaded from."""
        component = COMPONENTS[key]
        declared = (paths.join(self.folder, node.string or "") for node in self.declared_paths(key))
        replaced = component.replaces_default and self.manifest.get(key)
        default = [] if replaced else [paths.child(self.folder, component.default)]
        return default + [place for place in declared if paths.is_within(place, self.folder)]

    @property
    def _is_in_skills_folder(self) -> bool:
        return paths.parent(self.folder).endswith("/.claude/skills")

    def _declared(self, key: str) -> list[Node]:
        return [node for manifest in (self.manifest, *self.entries) for node in listed_in(manifest, key)]

    def _files(self, key: str) -> list[Source]:
        found = (self.workspace.files.read(place) for place in self.places(key) if place.endswith(".json"))
        return list(dict.fromkeys(source for source in found if source))


@remembered
def plugins_in(workspace: Workspace) -> list[Plugin]:
    """Those that the repository holds: with a manifest, offered by a marketplace, or plainly laid out as one."""
    files, layout = workspace.files, workspace.layout
    folders = [folder for folder in layout.holders_of(".claude-plugin") if files.exists(paths.child(folder, MANIFEST))]
    folders += _folders_without_manifest(workspace)
    entries: dict[str, list[Node]] = {folder: [] for folder in folders}
    for marketplace in marketplaces_in(workspace):
        for entry in marketplace.entries:
            if offered := marketplace.folder_of(entry):
                entries.setdefault(files.real(offered), []).append(entry)
    present = (folder for folder in sorted(entries) if files.is_folder(folder) and files.may_read(folder))
    return [Plugin(workspace, folder, entries[folder]) for folder in present]


def enabled_plugins(workspace: Workspace, settings: Settings, cwd: str) -> list[Plugin]:
    """Those that a session tries to load: installed ones that its settings turn on, and those in its skills folder."""
    registry = workspace.files.read(paths.child(workspace.home.config, "plugins/installed_plugins.json"))
    folders = []
    installed = parse_json(registry).root.fields_at("plugins") if registry else {}
    for name, installs in installed.items():
        switch = settings.value("enabledPlugins", name)
        usable = (one for one in installs.items if one.string_at("projectPath") in (None, workspace.root))
        folder = next((install.string_at("installPath") for install in usable), None)
        if folder and switch and switch.value:
            folders.append(workspace.resolve(workspace.root, folder))
    found = [Plugin(workspace, folder) for folder in folders if workspace.files.is_folder(folder)]
    for plugin in plugins_in(workspace):
        if plugin.manifest_file and paths.parent(plugin.folder) == paths.child(cwd, ".claude/skills"):
            default = plugin.manifest.get("defaultEnabled")
            switch = settings.value("enabledPlugins", f"{plugin.name}@skills-dir") or default
            if switch is None or switch.value:
                found.append(plugin)
    return found


def _folders_without_manifest(workspace: Workspace) -> Iterator[str]:
    """Those with a plugin's parts that lie in `plugins`, or that use its variable."""
    files = workspace.files
    for path in workspace.layout.files_named("hooks.json", ".mcp.json"):
        folder = path.removesuffix("/hooks/hooks.json").removesuffix("/.mcp.json")
        has_parts = any(
            files.exists(f"{folder}/{part}") for part in ("hooks/hooks.json", "skills", "commands", "agents")
        )
        if has_parts and "/." not in folder[len(workspace.root) :] and not Plugin(workspace, folder).serves_other_tools:
            source = files.read(path)
            if paths.parent(folder) == f"{workspace.root}/plugins" or (source and "CLAUDE_PLUGIN_ROOT" in source.text):
                yield folder

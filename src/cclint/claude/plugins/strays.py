"""Parts of plugins that lie where Claude Code does not look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.plugins.manifest import COMPONENTS
from cclint.claude.plugins.marketplaces import CATALOGUE
from cclint.claude.plugins.parts import MANIFEST, Plugin
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_FOLDERS = {
    "commands": ("command", "Commands"),
    "agents": ("agent", "Agents", "subagents"),
    "skills": ("skill", "Skills"),
    "outputStyles": ("outputStyles", "output_styles"),
}
_FILES = {
    "hooks": ("hooks.json", "hooks/hook.json", ".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json"),
    "lspServers": ("lsp.json", ".claude-plugin/.lsp.json", ".claude-plugin/lsp.json"),
}
_TEXT = (".md", ".json", ".sh", ".py", "js", ".ts")
_MISSPELT_FOLDERS = (".claude_plugin", ".claude-plugins", ".claudeplugin", ".claude")


class Stray(NamedTuple):
    path: str  # a file or a folder
    belongs_in: str
    source: Source  # the file, or the folder's first
    is_sure: bool  # it cannot be there for another tool, or for work on the plugin itself


def stray_parts(plugin: Plugin) -> Iterator[Stray]:
    files = plugin.workspace.files
    for key in (*_FOLDERS, *_FILES):
        belongs_in = paths.child(plugin.folder, COMPONENTS[key].default)
        for name in _wrong_places(plugin, key):
            path = paths.child(plugin.folder, name)
            if not files.exists(path) or any(_overlap(files.real(path), files.real(p)) for p in plugin.places(key)):
                continue
            lost = (
                file
                for file in files.walk(path)
                if _is_part(key, file) and not files.exists(belongs_in + file[len(path) :])
            )
            source = files.read(next(lost, path))
            if source and (key != "hooks" or any(f'"{event}"' in source.text for event in EVENTS)):
                yield Stray(
                    path, belongs_in, source, name.startswith(".claude-plugin/") or not plugin.serves_other_tools
                )


def stray_manifests(workspace: Workspace) -> Iterator[Stray]:
    """Manifests and catalogues with none in the right place."""
    files = workspace.files
    for path in workspace.layout.files_named("plugin.json", "marketplace.json", "manifest.json"):
        holder, is_catalogue = paths.parent(path), paths.name(path).lower() == "marketplace.json"
        in_own_folder = paths.name(holder) in (".claude-plugin", *_MISSPELT_FOLDERS)
        folder = paths.parent(holder) if in_own_folder else holder
        belongs_in = paths.child(folder, CATALOGUE if is_catalogue else MANIFEST)
        if files.exists(belongs_in) or (paths.name(path) == "manifest.json" and paths.name(holder) != ".claude-plugin"):
            continue
        has_parts = any(files.exists(paths.child(folder, part.default)) for part in COMPONENTS.values())
        source = None if "/." in folder[len(workspace.root) :] else files.read(path)  # there it is another tool's
        if source is None or not (is_catalogue or has_parts or in_own_folder or _names_parts(workspace, source)):
            continue
        if _is_claudes(parse_json(source).root, ("name", "owner", "plugins") if is_catalogue else ("name",)):
            yield Stray(path, belongs_in, source, in_own_folder and paths.name(holder) != ".claude")


def hidden_root_skill(plugin: Plugin) -> Source | None:
    """One at a repository's root, or beside another tool's manifest, may be there for other installers."""
    workspace = plugin.workspace
    if (
        plugin.folder == workspace.root
        or "/.claude/" in plugin.folder
        or not workspace.files.is_folder(f"{plugin.folder}/skills")
    ):
        return None
    source = workspace.files.read(paths.child(plugin.folder, "SKILL.md"))
    if source is None or plugin.serves_other_tools:
        return None
    has_copy = any(
        skill.source.text == source.text or skill.name.endswith(f":{plugin.name}") for skill in plugin.skills
    )
    return None if has_copy else source


def unread_rule(plugin: Plugin) -> Source | None:
    """The first file in a `rules` folder of which nothing else in the plugin speaks."""
    files, folder = plugin.workspace.files, paths.child(plugin.folder, "rules")
    first = next((path for path in files.walk(folder) if path.endswith(".md")), None)
    if first is None or plugin.serves_other_tools:
        return None
    others = (
        files.read(path)
        for path in files.walk(plugin.folder)
        if path.endswith(_TEXT) and not paths.is_within(path, folder)
    )
    return None if any(other and "rules" in other.text for other in others) else files.read(first)


def _names_parts(workspace: Workspace, manifest: Source) -> bool:
    """Whether it gives the path of commands, agents or skills that are there."""
    fields = filter(None, map(parse_json(manifest).root.get, ("commands", "agents", "skills")))
    written = (node.string for field in fields for node in field.items or [field] if node.string)
    places = (paths.join(paths.parent(manifest.path), path) for path in written if path.startswith("./"))
    return any(file.endswith(".md") for place in places for file in (place, *workspace.files.walk(place)))


def _is_claudes(manifest: Node, keys: tuple[str, ...]) -> bool:
    return all(map(manifest.get, keys)) and "claude" in (manifest.string_at("$schema") or "claude")


def _is_part(key: str, path: str) -> bool:
    return path.endswith("/SKILL.md") if key == "skills" else path.endswith(".md") and not path.endswith("/README.md")


def _overlap(path: str, place: str) -> bool:
    return paths.is_within(path, place) or paths.is_within(place, path)


def _wrong_places(plugin: Plugin, key: str) -> Iterator[str]:
    default = COMPONENTS[key].default
    lacks_it = not any(map(plugin.workspace.files.exists, plugin.places(key))) and not plugin.inline(key)
    if key in _FILES:
        yield from _FILES[key] if lacks_it else ()
        return
    yield f".claude-plugin/{default}"
    # A repository's root has folders of every name, and a `.claude` for those who work there.
    if lacks_it and plugin.folder != plugin.workspace.root:
        yield from _FOLDERS[key]
        if not plugin.skills and not plugin.agents:
            yield f".claude/{default}"

"""Parts of plugins that lie where Claude Code does not look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks.rule import ERROR, SUSPECTED, Context, project_rule
from cclint.claude.facts.events import EVENTS
from cclint.claude.plugins.manifest import COMPONENTS
from cclint.claude.plugins.marketplaces import CATALOGUE
from cclint.claude.plugins.parts import MANIFEST, Plugin
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.phrases import quoted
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
_MISSPELT_FOLDERS = (".claude_plugin", ".claude-plugins", ".claudeplugin", ".claude")


class MisplacedPart(NamedTuple):
    path: str  # a file or a folder
    belongs_in: str
    source: Source  # the file, or the folder's first
    evidence: Evidence  # proven where it cannot be there for another tool, or for work on the plugin itself


@project_rule("plugin-part-misplaced", ERROR)
def plugin_part_misplaced(context: Context) -> Iterator[Finding]:
    workspace, plugins = context.workspace, context.project.plugins
    for part in (*misplaced_manifests(workspace), *(part for plugin in plugins for part in _misplaced_parts(plugin))):
        yield Finding(
            part.evidence,
            part.source.head,
            f"Claude Code does not read {quoted(workspace.shown(part.path))} as part of a plugin or marketplace.",
            f"To load it, move it to {quoted(workspace.shown(part.belongs_in))}, and update the paths that lead to it.",
        )
    for plugin in plugins:
        if skill := _hidden_root_skill(plugin):
            message = "A plugin's root `SKILL.md` is not loaded where it also has a `skills` folder."
            yield Finding(SUSPECTED, skill.head, message, "Move it, with its files, to a folder in `skills`.")


def _misplaced_parts(plugin: Plugin) -> Iterator[MisplacedPart]:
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
                is_for_claude = name.startswith(".claude-plugin/") or (key in _FILES and not plugin.serves_other_tools)
                yield MisplacedPart(path, belongs_in, source, Evidence.proven_if(is_for_claude))


def misplaced_manifests(workspace: Workspace) -> Iterator[MisplacedPart]:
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
            yield MisplacedPart(
                path, belongs_in, source, Evidence.proven_if(in_own_folder and paths.name(holder) != ".claude")
            )


def _hidden_root_skill(plugin: Plugin) -> Source | None:
    """One at a repository's root, or beside another tool's manifest, may be there for other installers."""
    workspace = plugin.workspace
    is_loaded_otherwise = plugin.folder == workspace.root or "/.claude/" in plugin.folder
    if is_loaded_otherwise or not workspace.files.is_folder(f"{plugin.folder}/skills"):
        return None
    source = workspace.files.read(paths.child(plugin.folder, "SKILL.md"))
    if source is None or plugin.serves_other_tools:
        return None
    has_copy = any(
        skill.source.text == source.text or skill.name.endswith(f":{plugin.name}") for skill in plugin.skills
    )
    return None if has_copy else source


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
        if lacks_it:
            yield from _FILES[key]
        return
    yield f".claude-plugin/{default}"
    # A repository's root has folders of every name, and a `.claude` for those who work there.
    if lacks_it and plugin.folder != plugin.workspace.root:
        yield from _FOLDERS[key]
        if not plugin.skills and not plugin.agents:
            yield f".claude/{default}"

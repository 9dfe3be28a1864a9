"""Fixes for plugins and marketplaces. A plugin that loads may start commands, so few are safe."""

import json
import re

from cclint.claude.plugins.manifest import COMPONENTS, NAME
from cclint.claude.plugins.parts import Plugin
from cclint.claude.plugins.strays import Stray
from cclint.claude.workspace import Workspace
from cclint.edits.json import append_member, remove_member, rename_key, replace_value
from cclint.edits.json_shapes import insert_member, refit, unwrap, wrap
from cclint.files import paths
from cclint.finding import Create, Edit, Fix, Move
from cclint.fixes.mcp import server_edits, split_command
from cclint.syntax.data import Node
from cclint.syntax.shapes import Misfit


def mend_manifest(workspace: Workspace, folder: str, manifest: Node, misfit: Misfit) -> Fix | None:
    """`manifest` may also be a marketplace's entry."""
    edits = _manifest_edits(workspace, folder, manifest, misfit) or refit(misfit)
    return Fix("Write it as Claude Code reads it", edits) if edits else None


def mend_metadata(misfit: Misfit) -> Fix | None:
    edits = refit(misfit)
    return Fix("Write it as Claude Code reads it", edits) if edits else None


def mend_language_server(misfit: Misfit) -> Fix | None:
    edits = _language_server_edits(misfit) or refit(misfit)
    return Fix("Write the server as Claude Code reads it", edits) if edits else None


def repoint(path: Node, folder: str, targets: list[str]) -> Fix | None:
    edits = _pointed(path, folder, targets)
    return Fix("Point at what is there", edits) if edits else None


def keep_default(plugin: Plugin, key: str, left_out: list[str]) -> Fix | None:
    field = plugin.manifest.fields[key]
    targets = left_out if COMPONENTS[key].suffix else [paths.child(plugin.folder, COMPONENTS[key].default)]
    written = [_written(target, plugin.folder) for target in targets]
    if field.kind not in ("string", "array"):
        return None
    return Fix(
        "List the default too",
        [replace_value(field, [*written, *(n.plain() for n in plugin.declared_paths(key) if field in (n, n.parent))])],
    )


def move_part(workspace: Workspace, stray: Stray) -> Fix | None:
    files = workspace.files
    moves = [Move(stray.path, stray.belongs_in)]
    if files.is_folder(stray.belongs_in):
        moves = [
            Move(paths.child(stray.path, name), paths.child(stray.belongs_in, name)) for name in files.names(stray.path)
        ]
    is_free = not any(files.own_entry(move.to) for move in moves)
    return Fix(f"Move it to `{workspace.shown(stray.belongs_in)}`", moves) if is_free else None


def wrap_events(events: list[Node]) -> Fix | None:
    siblings = events[0].parent.members if events[0].parent else []
    together = siblings[siblings.index(events[0]) : siblings.index(events[-1]) + 1] == events
    return Fix("Put the events under `hooks`", wrap(events, "hooks")) if together else None


def unwrap_events(wrapper: Node) -> Fix:
    return Fix("Remove the inner `hooks` key", unwrap(wrapper))


def move_setting(plugin: Plugin, setting: Node) -> Fix | None:
    """Hooks and servers have files of their own."""
    path = paths.child(plugin.folder, COMPONENTS[setting.name].default)
    if plugin.workspace.files.exists(path):
        return None
    text = json.dumps({setting.name: setting.plain()}, indent=2, ensure_ascii=False) + "\n"
    return Fix(f"Move it to `{COMPONENTS[setting.name].default}`", [Create(path, text), remove_member(setting)])


def _manifest_edits(workspace: Workspace, folder: str, manifest: Node, misfit: Misfit) -> list[Edit]:
    steps = [misfit.node]  # from the manifest down to the misfit
    while steps[0] is not manifest and steps[0].parent:
        steps.insert(0, steps[0].parent)
    node, key = misfit.node, steps[1].name if len(steps) > 1 else ""
    if misfit.missing == "name" and node is manifest and node.members and folder and not refit(misfit):
        return [insert_member(node.members[0], "name", slug(paths.name(folder)))]
    if misfit.wanted is NAME and node.string:
        return [replace_value(node, slug(node.string))]
    if key in COMPONENTS and misfit.wanted == COMPONENTS[key].path:
        return _path_edits(workspace, folder, key, node) if folder else []
    if key == "lspServers":
        return _language_server_edits(misfit)
    if key == "mcpServers":
        server = next((step for step in steps[2:] if step.key), node)
        return unwrap(node) if misfit.reason and not misfit.missing else server_edits(server, misfit)
    if key == "dependencies" and node.key and node.kind == "object":
        # As in package.json, where they would be packages. Here they can only be plugins.
        return [rename_key(node, "npmDependencies") if node.members else remove_member(node)]
    if key == "userConfig" and misfit.missing and node.members:
        return [append_member(node, "string" if misfit.missing == "type" else node.name, misfit.missing)]
    return []


def _path_edits(workspace: Workspace, folder: str, key: str, node: Node) -> list[Edit]:
    written = node.string or next(filter(None, map(node.string_at, ("path", "source", "file"))), "")
    relative = re.sub(r"^\$\{?CLAUDE_PLUGIN_ROOT\}?", "", written.replace("\\", "/")).lstrip("/")
    component, files = COMPONENTS[key], workspace.files
    name = relative or node.string_at("name") or ""
    guesses = (relative, f".claude-plugin/{relative}", *(f"{component.default}/{name}{end}" for end in ("", ".md")))
    found = (paths.join(folder, guess) for guess in guesses[0 if written else 2 :])
    path = next((path for path in found if paths.is_within(path, folder) and files.exists(path)), None)
    if path is None or not (written or name):
        return []
    if path == paths.child(folder, "agents") and node.key:
        return [remove_member(node)]  # which then loads by default, later additions included
    if component.suffix and files.is_folder(path):
        return _pointed(node, folder, [file for file in files.walk(path) if file.endswith(component.suffix)])
    return _pointed(node, folder, [path]) if path.endswith(component.suffix) else []


def _pointed(node: Node, folder: str, targets: list[str]) -> list[Edit]:
    written = [_written(target, folder) for target in targets]
    if len(written) > 1 and node.key:
        return [replace_value(node, written)]
    return [Edit(node.span, json.dumps(written, ensure_ascii=False)[1:-1])] if written else []


def _language_server_edits(misfit: Misfit) -> list[Edit]:
    node, owner = misfit.node, misfit.node.parent
    if node.name == "lspServers" and misfit.reason:
        return unwrap(node)
    if owner and owner.name == "extensionToLanguage" and misfit.reason:
        return [rename_key(node, "." + node.name.lstrip("*."))]
    return split_command(owner) if owner and node.name == "command" and misfit.wanted else []


def _written(path: str, folder: str) -> str:
    return "./" if path == folder else f"./{paths.relative(path, folder)}"


def slug(name: str) -> str:
    return re.sub(r"[\s@:/\\]+", "-", name.lower()).strip("-") or "plugin"

"""Fixes that say the same as a manifest, a marketplace's entry or `.lsp.json`, in the form that Claude Code reads."""

import re

from cclint.checks.mcp.entry_edits import entry_edits, split_command
from cclint.checks.mcp.starting_fix import is_ready_to_start
from cclint.checks.mismatches import conversion
from cclint.claude.plugins.manifest import COMPONENTS, PROGRAM
from cclint.claude.plugins.parts import Plugin
from cclint.edits.json import remove_member, rename_key, replace_value
from cclint.edits.json_shapes import unwrap
from cclint.files import paths
from cclint.finding import Edit, Fix
from cclint.syntax.data import Node
from cclint.syntax.shapes import Mismatch


def loading_fix(plugin: Plugin | None, title: str, edits: list[Edit]) -> Fix | None:
    """A plugin that loads starts its servers, so all of them must be ready for that."""
    servers = (server for file in plugin.mcp_files for server in file.servers) if plugin else ()
    return Fix(title, edits) if edits and all(is_ready_to_start(server.node) for server in servers) else None


def fix_manifest(plugin: Plugin | None, manifest: Node, mismatch: Mismatch) -> Fix | None:
    """`manifest` may also be a marketplace's entry, whose plugin may lie in another repository."""
    node, steps = mismatch.node, [mismatch.node]  # from the manifest down to the node
    while steps[0] is not manifest and steps[0].parent:
        steps.insert(0, steps[0].parent)
    key = steps[1].name if len(steps) > 1 else ""
    if key in COMPONENTS and mismatch.wanted == COMPONENTS[key].path:
        edits = _path_edits(plugin, key, node) if plugin else []
    elif key == "lspServers":
        edits = _language_server_edits(mismatch)
    elif key == "mcpServers":
        edits = _server_edits(next((step for step in steps[2:] if step.key), node), mismatch)
    else:
        edits = conversion(mismatch)
    return loading_fix(plugin, "Write it as Claude Code reads it", edits)


def fix_language_server(mismatch: Mismatch) -> Fix | None:
    edits = _language_server_edits(mismatch)
    return Fix("Write the server as Claude Code reads it", edits) if edits else None


def _server_edits(entry: Node, mismatch: Mismatch) -> list[Edit]:
    if mismatch.constraint == "no-wrapper":
        is_doubled = entry.name == "mcpServers" and entry.parent and entry.parent.members == [entry]
        return unwrap(entry) if is_doubled and all(map(is_ready_to_start, entry.members)) else []
    return entry_edits(entry, mismatch) if is_ready_to_start(entry) else []


def _path_edits(plugin: Plugin, key: str, node: Node) -> list[Edit]:
    """The same path from the plugin's root, if that loads something."""
    relative = re.sub(r"^\$\{?CLAUDE_PLUGIN_ROOT\}?/", "", (node.string or "").replace("\\", "/"))
    path, component, files = paths.join(plugin.folder, relative), COMPONENTS[key], plugin.workspace.files
    if not relative or relative.startswith("/") or ".." in relative or not files.exists(path):
        return []
    if key == "agents" and path == paths.child(plugin.folder, component.default):
        field = plugin.manifest.get(key)
        is_all = field and (field is node or field.items == [node])
        return [remove_member(field)] if field and is_all else []  # without the key, that very folder loads
    if component.suffix:
        loads = files.is_file(path) and path.endswith(component.suffix)
    else:
        loads = files.is_folder(path) or (key != "skills" and path.endswith(".md"))
    written = "./" if relative == "." else f"./{relative.removeprefix('./')}"
    return [replace_value(node, written)] if loads else []


def _language_server_edits(mismatch: Mismatch) -> list[Edit]:
    node, owner = mismatch.node, mismatch.node.parent
    if owner is None:
        return []
    if mismatch.constraint == "no-wrapper":
        return unwrap(node) if owner.members == [node] else []
    if mismatch.constraint == "extension-dot":
        extension = "." + node.name.removeprefix("*.")
        return [rename_key(node, extension)] if re.fullmatch(r"\.[a-z0-9]+", extension) else []
    return split_command(owner) if mismatch.wanted is PROGRAM else conversion(mismatch)

"""Fixes of a `source`, in a marketplace's entry or in settings, that keep the place that it names."""

import re

from cclint.checks.mismatches import conversion
from cclint.checks.plugins.manifest_fixes import fix_manifest, loading_fix
from cclint.claude.plugins.marketplaces import MARKETPLACE_SOURCES, PLUGIN_SOURCES, Marketplace
from cclint.claude.plugins.parts import Plugin
from cclint.claude.project import Project
from cclint.edits.json import rename_key, replace_value
from cclint.edits.json_shapes import wrap
from cclint.files import paths
from cclint.finding import Edit, Fix
from cclint.syntax.data import Node
from cclint.syntax.shapes import Mismatch

# A bare `owner/name` is left out: it may be a folder's path, and that repository a stranger's.
_GITHUB = r"(?:github:|https://github\.com/)([\w-]+/[\w.-]+?)(?:\.git)?"
_TITLE = "Write the source as Claude Code reads it"


def fix_entry(project: Project, marketplace: Marketplace, entry: Node, mismatch: Mismatch) -> Fix | None:
    source = entry.get("source")
    if source is None or source not in (mismatch.node, mismatch.node.parent):
        plugin = next((plugin for plugin in project.plugins if entry in plugin.entries), None)
        return fix_manifest(plugin, entry, mismatch)
    only_path = source.string_at("path") if source.fields.keys() <= {"source", "type", "path"} else None
    written = source.string or only_path or ""
    folder = paths.join(marketplace.folder, written)
    if written and not written.startswith("/") and ".." not in written and project.workspace.files.is_folder(folder):
        path = "./" if written == "." else f"./{written.removeprefix('./')}"
        return loading_fix(Plugin(project.workspace, folder), _TITLE, [replace_value(source, path)])
    edits = _source_edits(source, mismatch, PLUGIN_SOURCES)
    return Fix(_TITLE, edits) if edits else None


def fix_declaration(declared: Node, mismatch: Mismatch) -> Fix | None:
    """Of a member of `extraKnownMarketplaces`."""
    source = declared.get("source")
    if source is None:
        return None
    needed = MARKETPLACE_SOURCES.get(source.string or "")
    if needed and all(map(declared.get, needed)) and declared.fields.keys() <= {"source", "ref", *needed}:
        edits = wrap(declared.members, "source")
    else:
        edits = _source_edits(source, mismatch, MARKETPLACE_SOURCES)
    return Fix(_TITLE, edits) if edits else None


def _source_edits(source: Node, mismatch: Mismatch, kinds: dict[str, tuple[str, ...]]) -> list[Edit]:
    needed = kinds.get(source.string_at("type") or "")
    if mismatch.missing == "source" and needed and all(map(source.get, needed)):
        return [rename_key(source.fields["type"], "source")]
    if repository := re.fullmatch(_GITHUB, source.string or ""):
        return [replace_value(source, {"source": "github", "repo": repository[1]})]
    # For a plugin, a git repository is a `url`.
    if kinds is PLUGIN_SOURCES and mismatch.node.string == "git" and source.get("url") and not source.get("path"):
        return [replace_value(mismatch.node, "url")] if mismatch.node.key and mismatch.node.name == "source" else []
    return conversion(mismatch)

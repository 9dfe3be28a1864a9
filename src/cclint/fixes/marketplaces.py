"""Fixes for marketplaces, and for the settings that name them."""

import re

from cclint.claude.plugins.marketplaces import Marketplace
from cclint.claude.workspace import Workspace
from cclint.edits.json import append_member, remove_member, rename_key, replace_value
from cclint.edits.json_shapes import refit, wrap
from cclint.files import paths
from cclint.finding import Edit, Fix
from cclint.fixes.plugins import mend_manifest, repoint, slug
from cclint.syntax.data import Node
from cclint.syntax.shapes import Misfit

_GITHUB = r"(?:github:|https://github\.com/)?([\w-][\w.-]*/[\w.-]+?)(?:\.git)?"


def mend_entry(workspace: Workspace, marketplace: Marketplace, entry: Node, misfit: Misfit) -> Fix | None:
    source = entry.get("source")
    if source and source in (misfit.node, misfit.node.parent):
        local = source.string or source.string_at("path") or source.string_at("source") or ""
        path = paths.join(marketplace.folder, local.lstrip("/"))
        if local and workspace.files.is_folder(path) and paths.is_within(path, marketplace.folder):
            return repoint(source, marketplace.folder, [path])
        edits = _source_edits(source, misfit, git_kind="url")
        return Fix("Write the source as Claude Code reads it", edits) if edits else None
    if misfit.missing == "source" and (path_key := entry.get("path")):
        return Fix("Rename the key to `source`", [rename_key(path_key, "source")])
    return mend_manifest(workspace, marketplace.folder_of(entry) or "", entry, misfit)


def mend_catalogue(marketplace: Marketplace, misfit: Misfit) -> Fix | None:
    root, edits = marketplace.root, refit(misfit)
    if not edits and misfit.node is root and root.fields and misfit.missing in ("name", "owner"):
        name = slug(marketplace.name or paths.name(marketplace.folder))
        edits = [append_member(root, name if misfit.missing == "name" else {"name": name}, misfit.missing)]
    elif misfit.node is root.get("name") and misfit.node.string:
        edits = [replace_value(misfit.node, slug(misfit.node.string))]
    return Fix("Write it as Claude Code reads it", edits) if edits else None


def mend_declaration(declared: Node, misfit: Misfit) -> Fix | None:
    """Of a member of `extraKnownMarketplaces`."""
    source = declared.get("source")
    if source and source.fields:
        edits = _source_edits(source, misfit, git_kind="git")
    elif source and len(declared.members) > 1:
        edits = wrap(declared.members, "source")
    else:
        meant = _source_for((source or declared).string or "", git_kind="git")
        edits = [replace_value(declared, {"source": meant})] if meant else []
    return Fix("Write the source as Claude Code reads it", edits) if edits else None


def merge_manifests(strict: Node) -> Fix:
    return Fix("Remove `strict`, so that the entry adds to `plugin.json`", [remove_member(strict)])


def _source_edits(source: Node, misfit: Misfit, git_kind: str) -> list[Edit]:
    if misfit.missing == "source" and (kind := source.get("type")):
        return [rename_key(kind, "source")]
    if misfit.node.name in ("ref", "sha") or misfit.missing == "path":
        return refit(misfit)
    addresses = (source.string, *map(source.string_at, ("url", "repo", "repository", "path", "source")))
    meant = _source_for(next(filter(None, addresses), ""), git_kind)
    pins = {key: pin.plain() for key, pin in source.fields.items() if key in ("ref", "sha")}
    is_local = meant and meant["source"] == "directory"
    return [replace_value(source, meant | pins)] if meant and not (is_local and git_kind == "url") else []


def _source_for(address: str, git_kind: str) -> dict[str, object] | None:
    if address.startswith((".", "/")):
        return {"source": "directory", "path": address}
    if repository := re.fullmatch(_GITHUB, address):
        return {"source": "github", "repo": repository[1]}
    return {"source": git_kind, "url": address} if re.match(r"\w+://|git@", address) else None

"""Marketplaces, and the settings that turn their plugins on."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.plugins.manifest import level_of
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.plugins.marketplaces import (
    CATALOGUE,
    RESERVED_NAMES,
    Marketplace,
    declaration_misfits,
    marketplace_at,
)
from cclint.claude.plugins.parts import MANIFEST
from cclint.claude.plugins.strays import stray_manifests
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.edits.json import set_value
from cclint.files import paths
from cclint.finding import Finding
from cclint.fixes import marketplaces as fixes
from cclint.fixes.mcp import rekey
from cclint.fixes.plugins import repoint
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

_CONFLICTING_KEYS = ("commands", "agents", "skills", "hooks", "outputStyles")


@file_rule("marketplace-invalid", ERROR, subjects.marketplaces, fix="unsafe")
def marketplace_invalid(marketplace: Marketplace, context: Context) -> Iterator[Finding]:
    for misfit in marketplace.misfits:
        yield Finding(
            ERROR,
            misfit.span,
            f"Claude Code cannot add this marketplace: {misfit.detail}.",
            'It needs a `name`, an `owner` such as `{"name": "…"}`, and a list of `plugins`.',
            partial(fixes.mend_catalogue, marketplace, misfit),
        )
    owner = marketplace.root.get("owner")
    if marketplace.name in RESERVED_NAMES and owner and "anthropic" not in owner.span.text.lower():
        message = "This name is reserved, so Claude Code cannot add the marketplace unless Anthropic publishes it."
        yield Finding(WARNING, marketplace.root.fields["name"].span, message, "Choose another name.")


@file_rule("marketplace-entry-invalid", ERROR, subjects.marketplaces, fix="unsafe")
def marketplace_entry_invalid(marketplace: Marketplace, context: Context) -> Iterator[Finding]:
    seen: set[str] = set()
    for entry in marketplace.entries:
        name = entry.string_at("name") or ""
        lost = f"Claude Code cannot install {quoted(name) if name else 'this plugin'}"
        misfits = marketplace.entry_misfits(entry, context.workspace.release)
        for misfit in misfits:
            fix = partial(fixes.mend_entry, context.workspace, marketplace, entry, misfit)
            remedy = "Correct it. An entry needs only a `name` and a `source`."
            yield Finding(level_of(misfit), misfit.span, f"{lost}: {misfit.detail}.", remedy, fix)
        if misfits:
            continue
        if name in seen:
            message = "An earlier entry has this name, so Claude Code never installs this one."
            yield Finding(ERROR, entry.fields["name"].span, message, "Give each plugin its own name.")
        seen.add(name)
        hooks = entry.get("hooks")
        if hooks and hooks.string and hooks.string != "./hooks/hooks.json":
            message = "Claude Code reads no hook file that a marketplace's entry names."
            yield Finding(ERROR, hooks.span, message, "Move the hooks to `hooks/hooks.json` in the plugin.")
        if folder := marketplace.folder_of(entry):
            yield from _local_faults(marketplace, entry, folder, lost, context)


def _local_faults(marketplace: Marketplace, entry: Node, folder: str, lost: str, context: Context) -> Iterator[Finding]:
    workspace, source, strict = context.workspace, entry.fields["source"], entry.get("strict")
    declared = next((key for key in _CONFLICTING_KEYS if entry.get(key)), None)
    if workspace.is_surely_absent(folder):
        unlisted = {paths.name(p.folder): p.folder for p in context.project.plugins if not p.entries}
        meant = closest(paths.name(folder), unlisted) or closest(entry.string_at("name") or "", unlisted)
        message = f"{lost}: {quoted(workspace.shown(folder))} is not there."
        fix = partial(repoint, source, marketplace.folder, [unlisted[meant]] if meant else [])
        yield Finding(ERROR, source.span, message, "Give the path from the folder that holds `.claude-plugin`.", fix)
    elif folder.endswith(("/.claude-plugin", f"/{MANIFEST}")) and not _has_parts(folder, context):
        fix = partial(repoint, source, marketplace.folder, [folder[: folder.rindex("/.claude-plugin")]])
        message = "This is not the plugin's root, so the plugin is installed with none of its parts."
        yield Finding(ERROR, source.span, message, "Name the folder that holds `.claude-plugin`.", fix)
    elif strict and strict.value is False and declared and workspace.files.exists(paths.child(folder, MANIFEST)):
        message = f"The plugin does not load: its `plugin.json` conflicts with `{declared}` in this entry."
        yield Finding(ERROR, strict.key_span, message, "Remove `strict`.", partial(fixes.merge_manifests, strict))


@file_rule("marketplace-source-invalid", ERROR, subjects.settings_files, fix="unsafe")
def marketplace_source_invalid(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for name, declared in file.root.fields_at("extraKnownMarketplaces").items():
        for misfit in declaration_misfits(declared):
            yield Finding(
                ERROR,
                misfit.span,
                f"Claude Code does not add the marketplace {quoted(name)}: {misfit.detail}.",
                'Write `{"source": {"source": "github", "repo": "owner/name"}}`, or `directory` with a `path`.',
                partial(fixes.mend_declaration, declared, misfit),
            )
        if fault := _wrong_folder(file, declared, context):
            path, (reason, meant) = declared.fields["source"].fields["path"], fault
            yield Finding(
                ERROR,
                path.span,
                f"{reason}, so Claude Code does not add the marketplace {quoted(name)}.",
                f"Name the folder that holds `{CATALOGUE}`, from the project's root.",
                partial(set_value, path, meant) if meant else None,
            )


@file_rule("plugin-not-enabled", ERROR, subjects.settings_files, fix="unsafe")
def plugin_not_enabled(file: SettingsFile, context: Context) -> Iterator[Finding]:
    declarations = file.root.fields_at("extraKnownMarketplaces")
    folders = {key: folder for key, node in declarations.items() if (folder := _local_folder(file, node))}
    local = {key: found for key, folder in folders.items() if (found := marketplace_at(context.workspace, folder))}
    offered = [f"{entry.string_at('name')}@{market.name}" for market in local.values() for entry in market.entries]
    for key, switch in file.root.fields_at("enabledPlugins").items():
        name, _, origin = key.partition("@")
        market = next((market for market in local.values() if market.name == origin), local.get(origin))
        if not switch.value or key in offered:
            continue
        level = ERROR
        if not origin:
            reason = "a plugin is named `plugin@marketplace`"
            meant = f"{name}@{next(iter(declarations))}" if len(declarations) == 1 and not local else None
        elif market and not market.misfits and market.entries and not market.root.get("renames", name):
            is_renamed = market.name != origin
            reason = f"the marketplace {f'calls itself {quoted(market.name)}' if is_renamed else 'has no such plugin'}"
            # The manifest's name prefixes a plugin's skills, but the entry's name is the one that enables it.
            entries = (entry for plugin in context.project.plugins if plugin.name == name for entry in plugin.entries)
            name = next((entry.string_at("name") or name for entry in entries), name)
            meant = closest(f"{name}@{market.name}", offered, cutoff=0.9)
        elif origin not in declarations and f"{origin}@{name}" in offered:
            reason, meant = "the plugin's name comes first", f"{origin}@{name}"
        elif origin not in declarations and (near := closest(origin, declarations, cutoff=0.88)):
            level = WARNING  # it may have been added by hand
            reason, meant = f"no marketplace here is called {quoted(origin)}", f"{name}@{near}"
        else:
            continue
        meant = next((id for id in offered if id.startswith(f"{name}@")), meant)
        remedy = f"Write {quoted(meant)}." if meant else "Write the name that `claude plugin list` shows."
        fix = partial(rekey, switch, meant) if meant else None
        yield Finding(level, switch.key_span, f"This enables nothing: {reason}.", remedy, fix)


def _wrong_folder(file: SettingsFile, declared: Node, context: Context) -> tuple[str, str | None] | None:
    """Why a local marketplace is not found, and the path that was meant."""
    workspace, written = context.workspace, declared.string_at("source", "path") or ""
    variable = re.match(r"\$\{?(?:CLAUDE_PROJECT_DIR|workspaceFolder)\b\}?", written)
    if variable and declared.string_at("source", "source") == "directory":
        return "No variable is expanded here", f".{written[variable.end() :] or '/'}"
    folder = _local_folder(file, declared)
    if folder is None or not workspace.is_surely_absent(paths.child(folder, CATALOGUE)):
        return None
    if not workspace.files.exists(folder):
        return "This folder is not there", None
    if folder.endswith(("/.claude-plugin", f"/{CATALOGUE}")) and ".claude-plugin" in written:
        return "This path leads too far", written.rpartition(".claude-plugin")[0] or "./"
    # An empty folder may be a submodule, and another rule reports a catalogue that is misplaced.
    is_misplaced = any(stray.belongs_in == paths.child(folder, CATALOGUE) for stray in stray_manifests(workspace))
    return ("This folder has no catalogue", None) if workspace.files.names(folder) and not is_misplaced else None


def _has_parts(folder: str, context: Context) -> bool:
    return any(plugin.skills or plugin.agents for plugin in context.project.plugins if plugin.folder == folder)


def _local_folder(file: SettingsFile, declared: Node) -> str | None:
    path = declared.string_at("source", "path")
    if not path or declared.string_at("source", "source") != "directory" or path[0] in "~$" or ":" in path:
        return None
    return paths.join(file.folder, path) if file.scope in (Scope.PROJECT, Scope.LOCAL) or path[0] == "/" else None

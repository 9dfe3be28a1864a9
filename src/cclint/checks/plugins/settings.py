"""The settings that name marketplaces, and turn their plugins on."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.mismatches import explained
from cclint.checks.plugins.misplaced import misplaced_manifests
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, file_rule
from cclint.claude.plugins.marketplaces import CATALOGUE, Marketplace, declaration_mismatches, marketplace_at
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import closest, did_you_mean, quoted
from cclint.syntax.data import Node

_KNOWN_EVERYWHERE = ("claude-plugins-official", "builtin", "inline", "skills-dir", "synced")


@file_rule("marketplace-source-invalid", ERROR, subjects.settings_files)
def marketplace_source_invalid(file: SettingsFile, context: Context) -> Iterator[Finding]:

    for name, declared in file.root.fields_at("extraKnownMarketplaces").items():
        lost = f"Claude Code does not add the marketplace {quoted(name)}"
        for mismatch in declaration_mismatches(declared):
            remedy = 'Write `{"source": {"source": "github", "repo": "owner/name"}}`, or `directory` with a `path`.'
            message = f"{lost}: {explained(mismatch)}."
            yield Finding(PROVEN, mismatch.span, message, remedy)
        if reason := _why_not_found(file, declared, context.workspace):
            remedy = "Name the folder that holds `.claude-plugin`, relative to the project's root."
            yield Finding(PROVEN, declared.fields["source"].fields["path"].span, f"{lost}: {reason}.", remedy)


def _why_not_found(file: SettingsFile, declared: Node, workspace: Workspace) -> str | None:
    written = declared.string_at("source", "path") or ""
    has_variable = re.match(r"\$\{?(?:CLAUDE_PROJECT_DIR|workspaceFolder)\b", written)
    if has_variable and declared.string_at("source", "source") == "directory":
        return "variables are not expanded in this path"
    folder = _local_folder(file, declared)
    if folder is None or not workspace.is_surely_absent(catalogue := paths.child(folder, CATALOGUE)):
        return None
    if not workspace.files.exists(folder):
        return "this folder does not exist"
    if folder.endswith(("/.claude-plugin", f"/{CATALOGUE}")) and ".claude-plugin" in written:
        return "the path must not include `.claude-plugin`"
    # An empty folder may be a submodule, and another rule reports a catalogue that is misplaced.
    is_misplaced = any(part.belongs_in == catalogue for part in misplaced_manifests(workspace))
    return f"this folder has no `{CATALOGUE}`" if workspace.files.names(folder) and not is_misplaced else None


def _local_folder(file: SettingsFile, declared: Node) -> str | None:
    path = declared.string_at("source", "path")
    if not path or declared.string_at("source", "source") != "directory" or path[0] in "~$" or ":" in path:
        return None
    return paths.join(file.folder, path) if file.scope in (Scope.PROJECT, Scope.LOCAL) or path[0] == "/" else None


@file_rule("plugin-not-enabled", ERROR, subjects.settings_files)
def plugin_not_enabled(file: SettingsFile, context: Context) -> Iterator[Finding]:
    declarations, switches = file.root.fields_at("extraKnownMarketplaces"), file.root.fields_at("enabledPlugins")
    folders = {key: folder for key, node in declarations.items() if (folder := _local_folder(file, node))}
    local = {key: found for key, folder in folders.items() if (found := marketplace_at(context.workspace, folder))}
    offered = [f"{entry.string_at('name')}@{market.name}" for market in local.values() for entry in market.entries]
    undeclared: dict[str, Node] = {}
    for key, switch in switches.items():
        if not switch.value or key in offered:
            continue
        name, _, origin = key.partition("@")
        market = next((market for market in local.values() if market.name == origin), local.get(origin))
        evidence = PROVEN
        if not origin:
            reason, same = "the key must be `plugin@marketplace`", [id for id in offered if id.startswith(f"{name}@")]
        elif market and _lists_all(market, name):
            is_renamed = market.name != origin
            reason = f"the marketplace {f'calls itself {quoted(market.name)}' if is_renamed else 'has no such plugin'}"
            same = [id for id in offered if id == f"{name}@{market.name}"]
        elif origin not in declarations and f"{origin}@{name}" in offered:
            reason, same = "the plugin's name must come before the `@`", [f"{origin}@{name}"]
        elif origin not in declarations and (near := closest(origin, declarations, cutoff=0.88)):
            evidence = SUSPECTED  # it may have been added by hand
            reason, same = f"no marketplace here is called {quoted(origin)}, though one is called {quoted(near)}", []
        else:
            if origin not in (*declarations, *_KNOWN_EVERYWHERE, *(one.name for one in local.values())):
                undeclared.setdefault(origin, switch)
            continue
        remedy = f"Write the name that `claude plugin list` shows.{did_you_mean(key, offered)}"
        if len(same) == 1 and same[0] not in switches:
            remedy = f"Write {quoted(same[0])}."
        yield Finding(evidence, switch.key_span, f"This enables no plugin: {reason}.", remedy)
    if file.scope is Scope.PROJECT and file.folder != context.workspace.home.folder:
        yield from map(_undeclared, undeclared, undeclared.values())


def _undeclared(origin: str, switch: Node) -> Finding:
    return Finding(
        SUSPECTED,
        switch.key_span,
        f"These shared settings do not say where the marketplace {quoted(origin)} is, so its plugins load only "
        "for those who have added it by hand.",
        "Declare it under `extraKnownMarketplaces`. If it is for you alone, move this to `settings.local.json`.",
    )


def _lists_all(market: Marketplace, name: str) -> bool:
    """Whether a plugin of that name would have to be among its entries."""
    return bool(market.entries) and not market.mismatches and not market.root.get("renames", name)

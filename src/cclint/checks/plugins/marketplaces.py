"""A marketplace's catalogue, and its entries."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.mismatches import evidence_of, explained, remedy_for
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, file_rule
from cclint.claude.plugins.marketplaces import RESERVED_NAMES, Marketplace
from cclint.claude.plugins.parts import MANIFEST
from cclint.files import paths
from cclint.finding import Finding, Related
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

_CONFLICTING_KEYS = ("commands", "agents", "skills", "hooks", "outputStyles")


@file_rule("marketplace-invalid", ERROR, subjects.marketplaces)
def marketplace_invalid(marketplace: Marketplace, context: Context) -> Iterator[Finding]:
    for mismatch in marketplace.mismatches:
        yield Finding(
            PROVEN,
            mismatch.span,
            f"Claude Code cannot add this marketplace: {explained(mismatch)}.",
            remedy_for(mismatch),
        )
    owner = marketplace.root.get("owner")
    if marketplace.name in RESERVED_NAMES and owner and "anthropic" not in owner.span.text.lower():
        message = "This name is reserved, so Claude Code cannot add the marketplace unless Anthropic publishes it."
        yield Finding(SUSPECTED, marketplace.root.fields["name"].span, message, "Choose another name.")


@file_rule("marketplace-entry-invalid", ERROR, subjects.marketplaces)
def marketplace_entry_invalid(marketplace: Marketplace, context: Context) -> Iterator[Finding]:

    seen: set[str] = set()
    for entry in marketplace.entries:
        name = entry.string_at("name") or ""
        lost = f"Claude Code cannot install {quoted(name) if name else 'this plugin'}"
        mismatches = marketplace.entry_mismatches(entry, context.workspace.release)
        for mismatch in mismatches:
            message = f"{lost}: {explained(mismatch)}."
            yield Finding(evidence_of(mismatch), mismatch.span, message, remedy_for(mismatch))
        if mismatches:
            continue
        if name in seen:
            message = "An earlier entry has this name, so Claude Code never installs this one."
            yield Finding(PROVEN, entry.fields["name"].span, message, "Give each plugin its own name.")
        seen.add(name)
        hooks = entry.get("hooks")
        if hooks and hooks.string and hooks.string != "./hooks/hooks.json":
            message = "Claude Code does not read a hook file that a marketplace's entry names."
            yield Finding(PROVEN, hooks.span, message, "Move the hooks to `hooks/hooks.json` in the plugin.")
        if base := marketplace.refused_base(entry):
            message = f"{lost}: `pluginRoot` leads out of the marketplace's folder."
            remedy = "Keep the plugins below the folder that holds the marketplace's `.claude-plugin`."
            yield Finding(
                PROVEN, entry.fields["source"].span, message, remedy, related=[Related(base.span, "set here")]
            )
        elif folder := marketplace.folder_of(entry):
            yield from _local_faults(marketplace, entry, folder, lost, context)


def _local_faults(marketplace: Marketplace, entry: Node, folder: str, lost: str, context: Context) -> Iterator[Finding]:
    workspace, source, strict = context.workspace, entry.fields["source"], entry.get("strict")
    declared = next((key for key in _CONFLICTING_KEYS if entry.get(key)), None)
    if workspace.is_surely_absent(folder):
        unlisted = {paths.name(p.folder): p.folder for p in context.project.plugins if not p.entries}
        remedy = "Write the path relative to the folder that holds the marketplace's `.claude-plugin`."
        if meant := closest(paths.name(folder), unlisted) or closest(entry.string_at("name") or "", unlisted):
            remedy += f" Did you mean {quoted('./' + paths.relative(unlisted[meant], marketplace.folder))}?"
        yield Finding(PROVEN, source.span, f"{lost}: {quoted(workspace.shown(folder))} does not exist.", remedy)
    elif folder.endswith(("/.claude-plugin", f"/{MANIFEST}")) and not _has_parts(folder, context):
        message = "This is not the plugin's root, so it is installed without its skills, commands and agents."
        yield Finding(PROVEN, source.span, message, "Name the folder that holds the plugin's `.claude-plugin`.")
    elif strict and strict.value is False and declared and workspace.files.exists(paths.child(folder, MANIFEST)):
        message = f"The plugin does not load: its `plugin.json` conflicts with `{declared}` in this entry."
        remedy = "Remove `strict` to load what both declare, or declare it all in `plugin.json`."
        yield Finding(PROVEN, strict.key_span, message, remedy)


def _has_parts(folder: str, context: Context) -> bool:
    return any(plugin.skills or plugin.agents for plugin in context.project.plugins if plugin.folder == folder)

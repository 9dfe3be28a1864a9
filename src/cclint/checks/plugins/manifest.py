"""A plugin's manifest, and its files of hooks, language servers and settings."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.mismatches import evidence_of, explained, remedy_for
from cclint.checks.rule import ADVICE, ERROR, PROVEN, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.plugins.manifest import COMPONENTS, METADATA, SETTINGS_KEYS, language_server_mismatches, listed_in
from cclint.claude.plugins.parts import Plugin
from cclint.edits.json import remove_member, set_value
from cclint.files import paths
from cclint.finding import Evidence, Finding, Fix
from cclint.phrases import did_you_mean, quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json
from cclint.syntax.shapes import Mismatch, Record, mismatches

_OTHER_SPELLINGS = {
    "commands": ("command", "slashcommands"),
    "agents": ("agent", "subagents"),
    "skills": ("skill",),
    "hooks": ("hook",),
    "mcpServers": ("mcp", "mcpserver", "servers"),
    "lspServers": ("lsp", "lspserver"),
    "outputStyles": ("outputstyle",),
}
_WRAPPERS = ("components", "contributes", "capabilities", "provides")
_SETTINGS_THAT_ACT = ("hooks", "permissions", "env", "mcpServers", "statusLine", "model", "outputStyle", "sandbox")


@file_rule("plugin-manifest-invalid", ERROR, subjects.plugins, fix="unsafe")
def plugin_manifest_invalid(plugin: Plugin, context: Context) -> Iterator[Finding]:

    for mismatch in plugin.mismatches:
        yield Finding(
            evidence_of(mismatch),
            mismatch.span,
            f"Claude Code does not load the plugin {quoted(plugin.name)}: {explained(mismatch)}.",
            remedy_for(mismatch),
            partial(_respell_path, plugin, mismatch),
        )


def _respell_path(plugin: Plugin, mismatch: Mismatch) -> Fix | None:
    """The same path from the plugin's root, if that loads something. Servers would start, so they rule it out."""
    node, files = mismatch.node, plugin.workspace.files
    key = next((key for key in COMPONENTS if node in listed_in(plugin.manifest, key)), None)
    relative = (node.string or "").removeprefix("./")
    path = paths.join(plugin.folder, relative)
    if key is None or key == "mcpServers" or plugin.mcp_files or not relative or relative[0] in "./":
        return None
    field = plugin.manifest.fields[key]
    if key == "agents" and path == paths.child(plugin.folder, "agents") and len(field.items) < 2:
        return Fix("Remove the key, so that the default folder loads", [remove_member(field)])
    suffix = COMPONENTS[key].suffix
    loads = files.is_file(path) and path.endswith(suffix) if suffix else files.is_folder(path)
    return set_value(node, f"./{relative}") if loads else None


@file_rule("plugin-key-ignored", WARNING, subjects.plugins)
def plugin_key_ignored(plugin: Plugin, context: Context) -> Iterator[Finding]:
    if not plugin.manifest.fields:
        return
    for mismatch in mismatches(plugin.manifest, Record(METADATA)):
        message = f"Claude Code loads the plugin without this field: {explained(mismatch)}."
        yield Finding(PROVEN, mismatch.span, message, remedy_for(mismatch), impact=ADVICE)
    for key, field in plugin.manifest.fields.items():
        shape = key.lower().replace("_", "").replace("-", "")
        meant = next((right for right, wrong in _OTHER_SPELLINGS.items() if shape in (right.lower(), *wrong)), key)
        if meant != key and _is_lost(plugin, field, meant):
            message = f"Claude Code ignores the key {quoted(key)}, so what it declares does not load."
            yield Finding(SUSPECTED, field.key_span, message, f"Write `{meant}`.")
        for name, part in field.fields.items():
            if key in _WRAPPERS and name in COMPONENTS and _is_lost(plugin, part, name):
                message = f"Claude Code ignores the key {quoted(key)}, so these `{name}` do not load."
                yield Finding(SUSPECTED, part.key_span, message, f"Move `{name}` to the top level of the manifest.")


def _is_lost(plugin: Plugin, field: Node, component: str) -> bool:
    """Whether it declares something, and no such part loads from anywhere else."""
    return bool(field.members or field.string) and not any(map(plugin.workspace.files.exists, plugin.places(component)))


@file_rule("plugin-dependency-missing", WARNING, subjects.plugins)
def plugin_dependency_missing(plugin: Plugin, context: Context) -> Iterator[Finding]:
    project = context.project
    for item in plugin.manifest.items_at("dependencies"):
        name, _, origin = (item.string or item.string_at("name") or "").partition("@")
        if not name or origin[:1].isalpha() or item.get("marketplace"):
            continue
        known = {other.name for other in project.plugins}
        known.update(entry.string_at("name") or "" for market in project.marketplaces for entry in market.entries)
        if name not in known:
            message = f"No plugin here is called {quoted(name)}. Until one is installed, this plugin does not load."
            remedy = (
                f"List only plugins. One from another marketplace is `name@marketplace`.{did_you_mean(name, known)}"
            )
            yield Finding(SUSPECTED, item.span, message, remedy)


@project_rule("plugin-hooks-wrapper", ERROR)
def plugin_hooks_wrapper(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        for source in plugin.hook_files:
            root = parse_json(source).root
            events = [field for key, field in root.fields.items() if key in EVENTS and field.members]
            if (events or root.items) and not root.fields_at("hooks"):
                yield Finding(
                    PROVEN,
                    events[0].key_span if events else source.head,
                    "A plugin's hook file must hold its events under a `hooks` key, so these hooks never run.",
                    'Write `{"hooks": {"Event": […]}}`.',
                )
        for table in plugin.inline("hooks"):
            if (wrapper := table.get("hooks")) and wrapper.fields:
                message = "Hooks in a manifest take no second `hooks` key, so these never run."
                remedy = "Put the events directly under the manifest's `hooks`."
                yield Finding(PROVEN, wrapper.key_span, message, remedy)


@project_rule("plugin-lsp-invalid", ERROR)
def plugin_lsp_invalid(context: Context) -> Iterator[Finding]:

    for source in (source for plugin in context.project.plugins for source in plugin.lsp_files):
        document = parse_json(source)
        if document.faults:
            continue
        for mismatch in language_server_mismatches(document.root):
            yield Finding(
                evidence_of(mismatch),
                mismatch.span,
                f"Claude Code starts none of this file's language servers: {explained(mismatch)}.",
                'Write `{"name": {"command": "program", "extensionToLanguage": {".ext": "language"}}}`.',
            )


@project_rule("plugin-setting-ignored", ERROR)
def plugin_setting_ignored(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        # A `.claude` folder may double as a plugin, and its settings are then the project's.
        if plugin.settings_file is None or plugin.folder.endswith("/.claude"):
            continue
        for key, setting in parse_json(plugin.settings_file).root.fields.items():
            if key == "agent" and setting.string:
                yield from _unknown_agent(plugin, setting)
            if key not in _SETTINGS_THAT_ACT or not setting.value:
                continue
            # Hooks and servers that are nowhere else are lost. Other settings may be there for users to copy.
            is_lost = key in COMPONENTS and _is_lost(plugin, setting, key) and not plugin.inline(key)
            yield Finding(
                Evidence.proven_if(is_lost and plugin.folder != context.workspace.root),
                setting.key_span,
                f"A plugin may set only `{'` and `'.join(SETTINGS_KEYS)}`, so `{key}` has no effect.",
                f"Move it to `{COMPONENTS[key].default}`." if key in COMPONENTS else "Ask users to set it themselves.",
            )


def _unknown_agent(plugin: Plugin, setting: Node) -> Iterator[Finding]:
    written, names = setting.string or "", [agent.name.removeprefix(f"{plugin.name}:") for agent in plugin.agents]
    name = written.removeprefix(f"{plugin.name}:")
    if any(map(plugin.workspace.is_partly_absent, plugin.places("agents"))):
        return
    if ":" not in name and name not in (*BUILT_IN_AGENTS, *names, *(own.rpartition(":")[2] for own in names)):
        message = f"The plugin has no agent {quoted(written)}, so sessions start without it."
        yield Finding(SUSPECTED, setting.span, message, f"Name one of its agents.{did_you_mean(name, names)}")

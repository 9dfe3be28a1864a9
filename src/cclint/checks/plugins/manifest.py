"""A plugin's manifest, and its files of hooks, language servers and settings."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule, project_rule
from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.plugins.manifest import COMPONENTS, METADATA, SETTINGS_KEYS, language_server_misfits
from cclint.claude.plugins.parts import Plugin
from cclint.edits.json import set_value
from cclint.finding import Finding, Level
from cclint.fixes import plugins as fixes
from cclint.fixes.mcp import rekey
from cclint.phrases import did_you_mean, quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json
from cclint.syntax.shapes import Misfit, Record, misfits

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
    for misfit in plugin.misfits:
        yield Finding(
            level_of(misfit),
            misfit.span,
            f"Claude Code loads nothing of the plugin {quoted(plugin.name)}: {misfit.detail}.",
            "Correct it. Only `name` is required, and parts in their default places need no mention.",
            partial(fixes.mend_manifest, context.workspace, plugin.folder, plugin.manifest, misfit),
        )


@file_rule("plugin-key-ignored", WARNING, subjects.plugins, fix="unsafe")
def plugin_key_ignored(plugin: Plugin, context: Context) -> Iterator[Finding]:
    for misfit in misfits(plugin.manifest, Record(METADATA)) if plugin.manifest.fields else ():
        message = f"Claude Code loads the plugin without this field: {misfit.detail}."
        yield Finding(NOTE, misfit.span, message, "Correct it, or remove it.", partial(fixes.mend_metadata, misfit))
    for key, field in plugin.manifest.fields.items():
        shape = key.lower().replace("_", "").replace("-", "")
        meant = next((right for right, wrong in _OTHER_SPELLINGS.items() if shape in (right.lower(), *wrong)), key)
        declares_something = meant != key and (field.members or field.string)
        if declares_something and not any(map(context.workspace.files.exists, plugin.places(meant))):
            message = f"Claude Code ignores the key {quoted(key)}, so what it declares does not load."
            yield Finding(WARNING, field.key_span, message, f"Write `{meant}`.", partial(rekey, field, meant))
        nested = (field.get(part) for part in COMPONENTS) if key in _WRAPPERS else ()
        for part in filter(None, nested):
            if (part.members or part.string) and not any(map(context.workspace.files.exists, plugin.places(part.name))):
                message = f"Claude Code ignores the key {quoted(key)}, so these `{part.name}` do not load."
                yield Finding(WARNING, part.key_span, message, f"Move `{part.name}` to the top of the manifest.")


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
            remedy = f"List only plugins here, as `name@marketplace` if from another one.{did_you_mean(name, known)}"
            yield Finding(WARNING, item.span, message, remedy)


@project_rule("plugin-hooks-wrapper", ERROR, fix="unsafe")
def plugin_hooks_wrapper(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        for source in plugin.hook_files:
            root = parse_json(source).root
            events = [field for key, field in root.fields.items() if key in EVENTS and field.members]
            if (events or root.items) and not root.fields_at("hooks"):
                yield Finding(
                    ERROR,
                    events[0].key_span if events else source.head,
                    "A plugin's hook file holds its events under a `hooks` key, so these hooks never run.",
                    'Write `{"hooks": {"Event": […]}}`.',
                    partial(fixes.wrap_events, events) if events and not root.get("hooks") else None,
                )
        for table in plugin.inline("hooks"):
            if (wrapper := table.get("hooks")) and wrapper.fields:
                message = "Hooks in a manifest take no second `hooks` key, so these never run."
                remedy = "Put the events directly under the manifest's `hooks`."
                yield Finding(ERROR, wrapper.key_span, message, remedy, partial(fixes.unwrap_events, wrapper))


@project_rule("plugin-lsp-invalid", ERROR, fix="unsafe")
def plugin_lsp_invalid(context: Context) -> Iterator[Finding]:
    for source in (source for plugin in context.project.plugins for source in plugin.lsp_files):
        document = parse_json(source)
        for misfit in () if document.faults else language_server_misfits(document.root):
            yield Finding(
                level_of(misfit),
                misfit.span,
                f"Claude Code starts none of this file's language servers: {misfit.detail}.",
                'Write `{"name": {"command": "program", "extensionToLanguage": {".ext": "language"}}}`.',
                partial(fixes.mend_language_server, misfit),
            )


@project_rule("plugin-setting-ignored", ERROR, fix="unsafe")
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
            has_own_file = key in COMPONENTS
            yield Finding(
                WARNING if plugin.folder == context.workspace.root else ERROR,  # there it may be a template to copy
                setting.key_span,
                f"A plugin may set only `{'` and `'.join(SETTINGS_KEYS)}`, so `{key}` has no effect.",
                f"Move it to `{COMPONENTS[key].default}`." if has_own_file else "Ask users to set it themselves.",
                partial(fixes.move_setting, plugin, setting) if has_own_file else None,
            )


def _unknown_agent(plugin: Plugin, setting: Node) -> Iterator[Finding]:
    written, names = setting.string or "", [agent.name.removeprefix(f"{plugin.name}:") for agent in plugin.agents]
    name = written.removeprefix(f"{plugin.name}:")
    if ":" not in name and name not in (*BUILT_IN_AGENTS, *names, *(own.rpartition(":")[2] for own in names)):
        message = f"The plugin has no agent {quoted(written)}, so sessions start without it."
        fix = partial(set_value, setting, names[0]) if len(names) == 1 else None
        yield Finding(WARNING, setting.span, message, f"Name one of its agents.{did_you_mean(name, names)}", fix)


def level_of(misfit: Misfit) -> Level:
    """A newer release may know the key."""
    return WARNING if misfit.is_unknown_key else ERROR

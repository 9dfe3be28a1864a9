"""Parts of a plugin that do not load."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.globs import matches_whole_path
from cclint.claude.plugins.manifest import COMPONENTS
from cclint.claude.plugins.parts import Plugin
from cclint.edits.json import set_value
from cclint.files import paths
from cclint.finding import Evidence, Finding, Impact
from cclint.phrases import closest, listed, quoted
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.markdown import sections

_TEXT_FILES = (".md", ".json", ".sh", ".py", "js", ".ts")


@project_rule("plugin-path-missing", ERROR, fix="unsafe")
def plugin_path_missing(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        for key in COMPONENTS:
            for node in plugin.declared_paths(key):
                if (node.string or "").startswith("./") and (finding := _empty_path(plugin, key, node)):
                    yield finding


def _empty_path(plugin: Plugin, key: str, node: Node) -> Finding | None:
    workspace, files, written = plugin.workspace, plugin.workspace.files, node.string or ""
    path = paths.join(plugin.folder, written)

    def finding(reason: str, candidates: list[str]) -> Finding:
        names = listed([quoted(f"./{paths.relative(one, plugin.folder)}") for one in candidates], most=3)
        remedy = "Write a path relative to the plugin's root." + (f" Did you mean {names}?" if names else "")
        message, impact = f"Nothing loads from this path: {reason}.", Impact.FULL
        if candidates and all(_loads_anyway(plugin, key, one) for one in candidates):
            message, impact = f"{message} What it seems to mean loads anyway, from the default place.", ADVICE
        elif not candidates and path == paths.child(plugin.folder, COMPONENTS[key].default):
            remedy, impact = "If the plugin has none, remove the entry.", REDUCED  # git keeps no empty folder
        return Finding(PROVEN, node.span, message, remedy, impact=impact)

    if not paths.is_within(path, plugin.folder):
        return finding("it leads outside the plugin's folder", _candidates(plugin, written))
    if "*" in written:
        return finding("Claude Code does not expand wildcards", _matches(plugin, key, path))
    if not files.exists(path):
        may_appear = paths.is_within(path, workspace.root) and not workspace.is_surely_absent(path)
        return None if may_appear else finding("it does not exist", _candidates(plugin, written))
    if key == "skills" and files.is_file(path):
        return _file_as_skill(plugin, node, path)
    if key == "skills" and not any(paths.is_within(skill.path, path) for skill in plugin.skills):
        deeper = {paths.parent(paths.parent(file)) for file in files.walk(path) if file.endswith("/SKILL.md")}
        meant = sorted(folder for folder in deeper if paths.is_within(paths.parent(folder), path))
        return finding("its skills lie more than one folder down", meant) if meant else None
    return None


def _loads_anyway(plugin: Plugin, key: str, path: str) -> bool:
    default = paths.child(plugin.folder, COMPONENTS[key].default)
    if key == "skills":  # whose default folder is always searched, one level deep
        return path == default or (paths.parent(path) == default and plugin.workspace.files.exists(f"{path}/SKILL.md"))
    return path == default and not COMPONENTS[key].replaces_default


def _file_as_skill(plugin: Plugin, node: Node, path: str) -> Finding:
    message = "Nothing loads from this path: `skills` takes a skill's folder, and not a file."
    if paths.name(path) != "SKILL.md":
        return Finding(PROVEN, node.span, message, "Save it as `SKILL.md` in its own folder, and name that folder.")
    folder, impact = (node.string or "").removesuffix("SKILL.md"), Impact.FULL
    if any(skill.source.path == plugin.workspace.files.real(path) for skill in plugin.skills):
        message, impact = "This entry is ignored. The skill still loads, since its folder is searched anyway.", ADVICE
    fix = partial(set_value, node, folder)
    return Finding(PROVEN, node.span, message, f"Write {quoted(folder)}.", fix, impact=impact)


def _candidates(plugin: Plugin, written: str) -> list[str]:
    """The path as seen from the manifest, or else a file of nearly that name."""
    files, path = plugin.workspace.files, paths.join(plugin.folder, written)
    from_manifest = paths.join(plugin.folder, f".claude-plugin/{written}")
    if paths.is_within(from_manifest, plugin.folder) and files.exists(from_manifest):
        return [from_manifest]
    folder = paths.parent(path)
    namesake = closest(paths.name(path), files.names(folder)) if paths.is_within(folder, plugin.folder) else None
    return [paths.child(folder, namesake)] if namesake else []


def _matches(plugin: Plugin, key: str, pattern: str) -> list[str]:
    found = plugin.workspace.files.walk(paths.parent(pattern.partition("*")[0]))
    if key == "skills":
        found = (paths.parent(file) for file in found if file.endswith("/SKILL.md"))
    return [file for file in found if matches_whole_path(pattern.removesuffix("/SKILL.md"), file)]


@file_rule("plugin-default-replaced", ERROR, subjects.plugins)
def plugin_default_replaced(plugin: Plugin, context: Context) -> Iterator[Finding]:
    files = context.workspace.files
    for key, component in COMPONENTS.items():
        field = plugin.manifest.get(key)
        if field is None or not component.replaces_default or plugin.mismatches:
            continue
        default, places = paths.child(plugin.folder, component.default), plugin.places(key)
        if not all(map(files.exists, places)):  # a wrong path is the cause
            continue
        # A file of the same name elsewhere is the copy made for Claude Code.
        names = {paths.name(file) for place in places for file in (place, *files.walk(place))}
        names.update(("README.md", "CLAUDE.md", "AGENTS.md"))
        left_out = [file for file in files.walk(default) if file.endswith(".md") and paths.name(file) not in names]
        if left_out:
            # To list some of a folder's files, or none, may be a choice. So may to leave out another tool's.
            is_selection = not places or any(paths.is_within(place, default) for place in places)
            # A repository's root has folders of every name.
            may_have_other_use = plugin.serves_other_tools or plugin.folder == context.workspace.root
            lost = listed([quoted(paths.relative(file, plugin.folder)) for file in left_out], most=3)
            addition = "those files" if component.suffix else f"`./{component.default}`"
            yield Finding(
                Evidence.proven_if(not is_selection and not may_have_other_use),
                field.key_span,
                f"`{key}` replaces the default folder, so the plugin loads without {lost}.",
                f"If they should load, add {addition} to `{key}`.",
            )


@project_rule("plugin-memory-not-loaded", WARNING)
def plugin_memory_not_loaded(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for plugin in context.project.plugins:
        # The file serves people who work on the plugin if they start in its folder, or if it speaks of the plugin.
        is_worked_in = plugin.folder in workspace.layout.start_folders or plugin.folder.endswith("/.claude")
        if is_worked_in or not paths.is_within(plugin.folder, workspace.root):
            continue
        source = workspace.files.read(paths.child(plugin.folder, "CLAUDE.md"))
        if source and source.text and not _is_about_the_plugin(source):
            message = "A plugin's `CLAUDE.md` is not loaded for those who install the plugin."
            yield Finding(SUSPECTED, source.head, message, "Put what they need in a skill, or in a SessionStart hook.")
        if rule := _unread_rule(plugin):
            message = "A plugin's `rules` folder is not loaded, and no part of the plugin points Claude to it."
            yield Finding(SUSPECTED, rule.head, message, "Turn the rules into skills.")


def _is_about_the_plugin(source: Source) -> bool:
    if re.search(r"(?i)plugin|AGENTS\.md", source.text):
        return True
    return any(section.title.lower() in ("skills", "agents", "commands") for section in sections(source, 0))


def _unread_rule(plugin: Plugin) -> Source | None:
    """The first file in a `rules` folder of which nothing else in the plugin speaks."""
    files, folder = plugin.workspace.files, paths.child(plugin.folder, "rules")
    first = next((path for path in files.walk(folder) if path.endswith(".md")), None)
    if first is None or plugin.serves_other_tools:
        return None
    texts = (path for path in files.walk(plugin.folder) if path.endswith(_TEXT_FILES))
    others = (files.read(path) for path in texts if not paths.is_within(path, folder))
    return None if any(other and "rules" in other.text for other in others) else files.read(first)

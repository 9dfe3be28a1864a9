"""Parts of a plugin that are not found."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.globs import matches_whole_path
from cclint.claude.plugins.manifest import COMPONENTS
from cclint.claude.plugins.parts import Plugin
from cclint.claude.plugins.strays import hidden_root_skill, stray_manifests, stray_parts, unread_rule
from cclint.files import paths
from cclint.finding import Finding
from cclint.fixes import plugins as fixes
from cclint.phrases import closest, listed, quoted

_ABOUT_THE_PLUGIN = r"(?im)plugin|AGENTS\.md|^#+ (?:skills|agents|commands)\s*$"


@project_rule("plugin-path-missing", ERROR, fix="unsafe")
def plugin_path_missing(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        for key in COMPONENTS:
            for node in plugin.declared_paths(key):
                if (node.string or "").startswith("./") and (fault := _why_empty(plugin, key, node.string or "")):
                    reason, meant = fault
                    names = listed([quoted(f"./{paths.relative(path, plugin.folder)}") for path in meant], most=3)
                    yield Finding(
                        ERROR,
                        node.span,
                        f"Nothing loads from this path: {reason}.",
                        f"Write {names}." if meant else "Give a path from the plugin's root, or remove it.",
                        partial(fixes.repoint, node, plugin.folder, meant),
                    )


def _why_empty(plugin: Plugin, key: str, written: str) -> tuple[str, list[str]] | None:
    """The reason, and the paths that were probably meant."""
    workspace, files = plugin.workspace, plugin.workspace.files
    path = paths.join(plugin.folder, written)
    beside_manifest = paths.join(plugin.folder, f".claude-plugin/{written}")
    from_manifest = [beside_manifest] * (
        paths.is_within(beside_manifest, plugin.folder) and files.exists(beside_manifest)
    )
    if not paths.is_within(path, plugin.folder):
        return "it leaves the plugin's folder", from_manifest
    if "*" in written:
        found = files.walk(paths.parent(path.partition("*")[0]))
        if key == "skills":
            found = (paths.parent(file) for file in found if file.endswith("/SKILL.md"))
        pattern = path.removesuffix("/SKILL.md")
        return "wildcards are not expanded", [file for file in found if matches_whole_path(pattern, file)]
    if not files.exists(path):
        if paths.is_within(path, workspace.root) and not workspace.is_surely_absent(path):
            return None
        namesake = closest(paths.name(path), files.names(paths.parent(path)))
        return "it is not there", from_manifest or ([paths.child(paths.parent(path), namesake)] if namesake else [])
    if key == "skills" and files.is_file(path):
        return "a skill is named by its folder", [paths.parent(path)] * path.endswith("/SKILL.md")
    if key == "skills" and not any(paths.is_within(skill.path, path) for skill in plugin.skills):
        deeper = {paths.parent(paths.parent(file)) for file in files.walk(path) if file.endswith("/SKILL.md")}
        meant = sorted(folder for folder in deeper if paths.is_within(paths.parent(folder), path))
        return ("its skills lie more than one folder down", meant) if meant else None
    return None


@file_rule("plugin-default-replaced", ERROR, subjects.plugins, fix="unsafe")
def plugin_default_replaced(plugin: Plugin, context: Context) -> Iterator[Finding]:
    files = context.workspace.files
    for key, component in COMPONENTS.items():
        field = plugin.manifest.get(key)
        if field is None or not component.replaces_default or plugin.misfits:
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
            may_be_chosen = is_selection or plugin.serves_other_tools
            lost = listed([quoted(paths.relative(file, plugin.folder)) for file in left_out], most=3)
            yield Finding(
                WARNING if may_be_chosen else ERROR,
                field.key_span,
                f"`{key}` replaces the default folder, so the plugin loads without {lost}.",
                f"List {'those files' if component.suffix else f'`./{component.default}`'} too, or remove the key.",
                partial(fixes.keep_default, plugin, key, left_out),
            )


@project_rule("plugin-part-misplaced", ERROR, fix="unsafe")
def plugin_part_misplaced(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for stray in (*stray_manifests(workspace), *(s for plugin in context.project.plugins for s in stray_parts(plugin))):
        yield Finding(
            ERROR if stray.is_sure else WARNING,
            stray.source.head,
            f"Claude Code does not read {quoted(workspace.shown(stray.path))} as part of a plugin or marketplace.",
            f"Move it to {quoted(workspace.shown(stray.belongs_in))}.",
            partial(fixes.move_part, workspace, stray),
        )
    for plugin in context.project.plugins:
        if skill := hidden_root_skill(plugin):
            message = "A plugin's root `SKILL.md` is not loaded where it also has a `skills` folder."
            yield Finding(WARNING, skill.head, message, "Move it, with its files, to a folder in `skills`.")


@project_rule("plugin-memory-not-loaded", WARNING)
def plugin_memory_not_loaded(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for plugin in context.project.plugins:
        # The file serves people who work on the plugin if they start in its folder, or if it speaks of the plugin.
        is_worked_in = plugin.folder in workspace.layout.start_folders or plugin.folder.endswith("/.claude")
        is_own = paths.is_within(plugin.folder, workspace.root) and not is_worked_in
        source = workspace.files.read(paths.child(plugin.folder, "CLAUDE.md")) if is_own else None
        if source and source.text and not re.search(_ABOUT_THE_PLUGIN, source.text):
            message = "A plugin's `CLAUDE.md` is not loaded for those who install the plugin."
            yield Finding(WARNING, source.head, message, "Put what they need in a skill, or in a SessionStart hook.")
        if is_own and (rule := unread_rule(plugin)):
            message = "A plugin's `rules` folder is not loaded, and no part of the plugin points Claude to it."
            yield Finding(WARNING, rule.head, message, "Turn the rules into skills.")

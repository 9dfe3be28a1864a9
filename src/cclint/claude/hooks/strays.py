"""Hooks that are kept where Claude Code does not look for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.project import Project
from cclint.files import paths
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_DATA = ("json", "yaml", "yml")
_SCRIPTS = ("", "sh", "py", "js")
_EVENT_BY_LETTERS = {event.lower(): event for event in EVENTS if event != "Setup"}  # `setup.sh` is run by hand


class Stray(NamedTuple):
    source: Source
    settings_path: str  # where it belongs
    table: Node | None = None  # the events in a file of data
    event: str = ""  # or the event that a script is named after
    is_shared: bool = False  # the file has another use, and stays


def stray_hooks(project: Project) -> Iterator[Stray]:
    workspace = project.workspace
    folders = [paths.child(session.cwd, ".claude") for session in project.sessions]
    for folder in dict.fromkeys([*folders, workspace.home.config]):
        settings, hooks = paths.child(folder, "settings.json"), paths.child(folder, "hooks")
        names = workspace.files.names(hooks) if workspace.files.may_read(hooks) else []
        beside = [paths.child(folder, f"hooks.{end}") for end in _DATA]
        for path in [*beside, *(paths.child(hooks, name) for name in names)]:
            if paths.extension(path) in _DATA:
                yield from _stray_table(project, path, settings)
            elif paths.extension(path) in _SCRIPTS:
                yield from _stray_scripts(project, path, settings)
    yield from _in_other_files(project)


def _in_other_files(project: Project) -> Iterator[Stray]:
    """Files that Claude Code reads for other things, or only in a plugin."""
    workspace, root = project.workspace, project.sessions[0].cwd
    files, settings = workspace.files, paths.join(root, ".claude/settings.json")
    for file in project.memory_files:
        if (table := file.frontmatter.root.get("hooks")) and table.fields.keys() & set(EVENTS):
            yield Stray(file.source, paths.join(file.folder, ".claude/settings.json"), table, is_shared=True)
    state = files.read(workspace.home.state_file) if workspace.includes_user else None
    table = parse_json(state).root.get("hooks") if state and '"hooks"' in state.text else None
    if state and table and table.fields.keys() & set(EVENTS):
        yield Stray(state, paths.child(workspace.home.config, "settings.json"), table, is_shared=True)
    # A plugin needs no manifest, but it names its own files through a variable of its own.
    source = files.read(paths.join(root, "hooks/hooks.json"))
    if source and "PLUGIN_ROOT" not in source.text and "CLAUDE_PROJECT_DIR" in source.text:
        yield from _stray_table(project, source.path, settings)


def _stray_table(project: Project, path: str, settings: str) -> Iterator[Stray]:
    source = project.workspace.files.read(path)
    if source is None or any(source in plugin.hook_files for plugin in project.plugins):
        return
    root = parse_json(source).root if paths.extension(path) == "json" else _yaml_root(source)
    table = root and (root.get("hooks") or root)
    if table is None or not table.fields.keys() & set(EVENTS) or _is_named(project, paths.name(path)):
        return
    written = {node.string for node in table.walk() if node.name in ("command", "prompt", "url")}
    in_use = {field.string for hook in project.hooks for field in hook.handler.members}
    if written and not written & in_use:  # else it is a copy of what is installed
        yield Stray(source, settings, table)


def _stray_scripts(project: Project, path: str, settings: str) -> Iterator[Stray]:
    """`path` is a script, or a folder of them."""
    files, stem = project.workspace.files, paths.stem(path)
    event = _EVENT_BY_LETTERS.get(stem.lower().replace("-", "").replace("_", ""))
    if event is None or any(hook.event == event for hook in project.hooks) or _is_named(project, stem):
        return
    for one in [paths.child(path, name) for name in files.names(path)] if files.is_folder(path) else [path]:
        if (
            paths.extension(one) in _SCRIPTS
            and not paths.name(one).startswith((".", "_"))
            and (source := files.read(one))
        ):
            yield Stray(source, settings, event=event)
            return


def _is_named(project: Project, name: str) -> bool:
    return any(name in table.node.span.text for table in project.hook_tables if table.node)


def _yaml_root(source: Source) -> Node | None:
    from cclint.syntax.yaml import YamlError, parse_yaml

    try:
        return parse_yaml(source.text, source.span)
    except YamlError:
        return None

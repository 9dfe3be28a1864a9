"""Hooks that are kept where Claude Code does not look for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts.events import EVENTS
from cclint.claude.project import Project
from cclint.files import paths
from cclint.phrases import closest
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


class Stray(NamedTuple):
    source: Source
    settings_path: str  # where it belongs
    table: Node | None = None  # the events in a JSON file
    event: str = ""  # or the event that a script is named after


def stray_hooks(project: Project) -> Iterator[Stray]:
    workspace = project.workspace
    folders = [paths.child(session.cwd, ".claude") for session in project.sessions]
    for folder in dict.fromkeys([*folders, workspace.home.config]):
        settings, hooks = paths.child(folder, "settings.json"), paths.child(folder, "hooks")
        names = workspace.files.names(hooks) if workspace.files.may_read(hooks) else []
        for path in [paths.child(folder, "hooks.json"), *(paths.child(hooks, name) for name in names)]:
            if paths.extension(path) == "json":
                yield from _stray_table(project, path, settings)
            elif paths.extension(path) in ("", "sh", "py", "js"):
                yield from _stray_script(project, path, settings)


def _stray_table(project: Project, path: str, settings: str) -> Iterator[Stray]:
    source = project.workspace.files.read(path)
    if source is None or any(source in plugin.hook_files for plugin in project.plugins):
        return
    root = parse_json(source).root
    table = root.get("hooks") or root
    written = {node.string for node in table.walk() if node.name in ("command", "prompt", "url")}
    in_use = {field.string for hook in project.hooks for field in hook.handler.members}
    if table.fields.keys() & set(EVENTS) and written and not written & in_use:  # else it is a copy of what is installed
        yield Stray(source, settings, table)


def _stray_script(project: Project, path: str, settings: str) -> Iterator[Stray]:
    stem = paths.stem(path)
    event = (
        closest(stem, EVENTS, cutoff=1)
        if not any(hook.event.lower() == stem.replace("-", "").replace("_", "").lower() for hook in project.hooks)
        else None
    )
    source = project.workspace.files.read(path) if event else None
    tables = (table.node.span.text for table in project.hook_tables if table.node)
    if event and source and not any(stem in text for text in tables):
        yield Stray(source, settings, event=event)

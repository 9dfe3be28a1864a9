"""Every command that the configuration starts: those of hooks, and the others in settings."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.commands.launch import Launch, Script, hook_launch, launch
from cclint.claude.commands.platforms import dialect_of
from cclint.claude.facts.events import HELPER_SETTINGS, HOOK_LIKE_SETTINGS
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node


class Started(NamedTuple):
    launch: Launch
    scope: Scope
    folder: str  # the session's folder, or a plugin's root
    hook: Hook | None = None
    setting: str = ""  # its key, where it is not a hook

    @property
    def source(self) -> Source:
        return self.launch.command.source

    @property
    def is_helper(self) -> bool:
        return self.setting in HELPER_SETTINGS

    @property
    def args(self) -> Node | None:
        return self.hook.handler.get("args") if self.hook else None


def is_personal(workspace: Workspace, source: Source) -> bool:
    """Whether the file's commands run on this machine alone."""
    is_local = paths.name(source.path) == "settings.local.json" and not workspace.layout.tree.is_tracked(source.path)
    return is_local or not workspace.is_shared(source.path)


@remembered
def started_commands(project: Project) -> list[Started]:
    workspace, found = project.workspace, []
    for hook in project.hooks:
        if launched := hook_launch(workspace, hook):
            found.append(Started(launched, hook.scope, hook.folder, hook))
    for file in project.settings_files:
        for key in (*HOOK_LIKE_SETTINGS, *HELPER_SETTINGS):
            node = file.root.get(key) if key in HELPER_SETTINGS else file.root.get(key, "command")
            if node and node.string:
                cwd = None if file.scope in (Scope.MANAGED, Scope.LOOSE) else file.folder
                launched = launch(workspace, node, None, cwd, None)
                if key in HELPER_SETTINGS and dialect_of(node.string, is_helper=True) == "cmd":
                    launched = Launch(node, None, {}, [], dialect="cmd")
                found.append(Started(launched, file.scope, file.folder, setting=key))
    return found


@remembered
def started_scripts(project: Project) -> list[tuple[Started, Script, Source]]:
    """Each script that has text, once for each way of running it."""
    found = {}
    for started in reversed(started_commands(project)):
        for script in reversed(started.launch.scripts):
            if script.source and script.source.text.strip() and "\0" not in script.source.text:
                found[script.source, script.interpreter] = started, script, script.source
    return [one for one in reversed(found.values()) if paths.extension(one[1].path) not in ("cmd", "bat", "ps1")]

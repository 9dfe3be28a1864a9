"""Every command that the configuration starts: those of hooks, and the others in settings."""

from __future__ import annotations

import shlex
from typing import NamedTuple

from cclint.claude.commands.launch import Launch, Script, hook_launch, launch
from cclint.claude.facts.events import HELPER_SETTINGS, HOOK_LIKE_SETTINGS
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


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
    def noun(self) -> str:
        return f"the `{self.setting}` command" if self.setting else "the hook"

    @property
    def is_helper(self) -> bool:
        return self.setting in HELPER_SETTINGS

    @property
    def args(self) -> Node | None:
        return self.hook.handler.get("args") if self.hook else None

    def fails(self, *, with_code_2: bool = False) -> str:
        """What comes of a failure to start."""
        event = self.hook.event if self.hook and not self.hook.is_on("async") else ""
        if with_code_2 and event in ("PreToolUse", "UserPromptSubmit"):
            return f"the hook exits 2 and blocks every {'call that it matches' if event == 'PreToolUse' else 'prompt'}"
        return "the hook fails and the call goes ahead" if event == "PreToolUse" else f"{self.noun} fails"

    def spelling(self, path: str) -> str | None:
        """How this command can name `path` from any folder."""
        bases = self.launch.variables
        order = ["CLAUDE_PLUGIN_ROOT"] if self.scope in (Scope.PLUGIN, Scope.USER) else []
        if self.scope is not Scope.PLUGIN and (self.scope is not Scope.USER or self.folder != bases.get("HOME")):
            order.append("CLAUDE_PROJECT_DIR")  # before HOME, through which the checkout's own path would be written
        if self.scope is Scope.USER:
            order.append("HOME")
        name = next((name for name in order if bases.get(name) and paths.is_within(path, bases[name])), None)
        if name is None or (name == "HOME" and self.args):
            return None
        rest = paths.relative(path, bases[name])
        if self.args:
            return f"${{{name}}}/{rest}"
        if self.is_helper and name != "HOME":
            return shlex.quote(f"./{rest}")
        variable = f"${{{name}}}" if name == "CLAUDE_PLUGIN_ROOT" else f"${name}"
        return f'"{variable}"/{shlex.quote(rest)}'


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
                found.append(Started(launch(workspace, node, None, cwd, None), file.scope, file.folder, setting=key))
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


def is_module(workspace: Workspace, path: str) -> bool:
    """Whether Node loads that file as an ES module whatever it holds. The nearest `package.json` decides for `.js`."""
    if paths.extension(path) != "js":
        return paths.extension(path) == "mjs"
    folders = sorted(paths.lineage(paths.parent(workspace.files.real(path))), key=len, reverse=True)
    manifest = next(filter(None, (workspace.files.read(paths.child(one, "package.json")) for one in folders)), None)
    return manifest is not None and parse_json(manifest).root.string_at("type") == "module"

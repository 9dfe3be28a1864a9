"""Settings in a file that may not set them."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.facts import settings_places as places
from cclint.claude.facts.releases import MODES_NOT_IN_PROJECTS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import is_withheld_variable, known_members
from cclint.claude.workspace import Scope, Workspace
from cclint.finding import Finding, Impact
from cclint.syntax.data import Node

_MEMORY_FILES = {Scope.USER: "~/.claude/CLAUDE.md", Scope.LOCAL: "CLAUDE.local.md"}
_ON_WHEN_EMPTY = "tlsTerminate"
_IGNORED = "is ignored in a project's settings."
_SET_IT_FOR_ALL = "Remove it, or set it in `~/.claude/settings.json`, where it counts for all your projects."


@file_rule("settings-wrong-scope", ERROR, subjects.settings_files)
def settings_wrong_scope(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return ignored_settings(file, context.workspace)


def ignored_settings(file: SettingsFile, workspace: Workspace) -> Iterator[Finding]:
    if file.scope is Scope.MANAGED:
        return
    # Started in the home folder, the project's file is the user's.
    in_project = file.scope is not Scope.USER and file.folder != workspace.home.folder
    for node, key, parent in known_members(file.root):
        is_off = node.value in (False, None, [], {}, "") and parent != "env" and node.name != _ON_WHEN_EMPTY
        if key is None or is_off:
            continue
        if key.path in places.MANAGED_ONLY:
            remedy = where_instructions_go(file) if key.path == "claudeMd" else "Ask an administrator to set it."
            yield Finding(PROVEN, node.key_span, f"`{key.path}` counts only in managed settings.", remedy)
        elif in_project and (finding := _not_for_projects(file, node, key.path)):
            yield finding


def where_instructions_go(file: SettingsFile) -> str:
    """A memory file that the same people read."""
    return f"Put the text in `{_MEMORY_FILES.get(file.scope, 'CLAUDE.md')}`."


def _not_for_projects(file: SettingsFile, node: Node, path: str) -> Finding | None:
    if path == "permissions.defaultMode" and node.string in MODES_NOT_IN_PROJECTS.at(file.release):
        remedy = f"Remove it, and start Claude Code with `--permission-mode {node.string}` when you want that mode."
        message = f"The mode `{node.string}` {_IGNORED}"
        if node.string == "auto":
            message += " Most interactive sessions start in it anyway, but `claude -p` starts in `default`."
        return Finding(PROVEN, node.span, message, remedy, impact=REDUCED if node.string == "auto" else Impact.FULL)
    # These two lists come from the docs, and were not observed.
    if path in places.NOT_IN_PROJECTS or (path in places.NOT_IN_SHARED_FILE and file.scope is Scope.PROJECT):
        return Finding(SUSPECTED, node.key_span, f"`{path}` {_IGNORED}", _SET_IT_FOR_ALL)
    if path == "env.*" and is_withheld_variable(node, file.release):
        return Finding(PROVEN, node.key_span, f"`{node.name}` {_IGNORED}", _SET_IT_FOR_ALL)
    return None

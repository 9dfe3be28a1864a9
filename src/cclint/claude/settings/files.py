"""Settings files, and what they come to once merged."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from cclint.claude.facts.releases import LOOSE_GUARDS_VOID, Release
from cclint.claude.hooks.tables import HookTable, parse_hooks
from cclint.claude.settings.values import RefusedValue, loose_guards, refused_values
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


class SettingsFile:
    """`folder` is where a session that reads it starts."""

    def __init__(self, source: Source, scope: Scope, folder: str, release: Release) -> None:
        self.source = source
        self.release = release
        self.scope = scope
        self.folder = folder
        self.document = parse_json(source)
        self.root = self.document.root

    @cached_property
    def hooks(self) -> HookTable:
        return parse_hooks(self.root.get("hooks"), self.scope, self.folder)

    @cached_property
    def refused_values(self) -> list[RefusedValue]:
        """Of a managed file, Claude Code drops the wrong value and enforces the rest."""
        found = list(refused_values(self.root))
        if self.scope is Scope.MANAGED:
            return [refused._replace(cost="key") if refused.cost == "file" else refused for refused in found]
        return found

    @cached_property
    def loose_guards(self) -> list[Node]:
        """The first, if any. It voids the file."""
        is_searched = self.scope is not Scope.MANAGED and LOOSE_GUARDS_VOID.at(self.release)
        return list(islice(loose_guards(self.root), 1)) if is_searched else []

    @cached_property
    def voided_by(self) -> list[Span]:
        """The places that make Claude Code apply none of this file."""
        places = [fault.span for fault in self.document.faults if fault.kind != "empty"]
        if not self.document.faults and self.root.kind != "object":
            places.append(self.root.span)
        places += (refused.node.span for refused in self.refused_values if refused.cost == "file")
        places += (node.key_span for node in self.loose_guards)
        if self.scope is not Scope.MANAGED:
            places += (fault.span for fault in self.hooks.voiding_faults)
        return places


class Settings:
    """The files that a session reads, weakest first."""

    def __init__(self, files: list[SettingsFile]) -> None:
        self.files = files
        self.in_force = [file for file in files if not file.voided_by]

    def values(self, *keys: str) -> list[Node]:
        """What each file in force has under that path, weakest first."""
        return [node for file in self.in_force if (node := file.root.get(*keys))]

    def value(self, *keys: str) -> Node | None:
        """A scalar: the strongest scope wins."""
        return next(reversed(self.values(*keys)), None)

    def string(self, *keys: str) -> str | None:
        node = self.value(*keys)
        return node.string if node else None

    def number(self, *keys: str) -> float | None:
        node = self.value(*keys)
        return node.value if node and node.kind == "number" and isinstance(node.value, int | float) else None

    def items(self, *keys: str) -> list[Node]:
        """A list: the scopes add up."""
        return [item for node in self.values(*keys) for item in node.items]

    def variable(self, name: str) -> str | None:
        """A variable in `env`, where every value becomes text."""
        node = self.value("env", name)
        if node is None:
            return None
        return node.span.text if node.string is None else node.string

    def is_on(self, variable: str) -> bool:
        return (self.variable(variable) or "").lower() in ("1", "true", "yes", "on")


def settings_at(workspace: Workspace, cwd: str) -> Settings:
    places = [
        (paths.child(workspace.home.config, "settings.json"), Scope.USER, workspace.root),
        (paths.child(cwd, ".claude/settings.json"), Scope.PROJECT, cwd),
        # Started in a subfolder, Claude Code misses the root's shared file but reads its local one.
        (paths.child(workspace.root, ".claude/settings.local.json"), Scope.LOCAL, workspace.root),
        (paths.child(cwd, ".claude/settings.local.json"), Scope.LOCAL, cwd),
        *_of_main_checkout(workspace),
        *((path, Scope.MANAGED, workspace.root) for path in workspace.named if _is_managed(path)),
    ]
    files = {file.source: file for place in reversed(places) if (file := _settings_file(workspace, *place))}
    read = {source.path for source in files if files[source].scope is Scope.MANAGED}
    managed = (file for file in _managed_files(workspace) if file.source.path not in read)
    return Settings([*reversed(files.values()), *managed])


@remembered
def _managed_files(workspace: Workspace) -> list[SettingsFile]:
    return [SettingsFile(source, Scope.MANAGED, workspace.root, workspace.release) for source in workspace.managed]


def _of_main_checkout(workspace: Workspace) -> list[tuple[str, Scope, str]]:
    """A linked worktree reads the main checkout's local file too. It lies outside the project, and takes `--user`."""
    path = paths.child(workspace.main_checkout, ".claude/settings.local.json")
    return [(path, Scope.LOCAL, workspace.root)] if workspace.main_checkout != workspace.root else []


def _is_managed(path: str) -> bool:
    return paths.name(path) == "managed-settings.json" or paths.name(paths.parent(path)) == "managed-settings.d"


@remembered
def _settings_file(workspace: Workspace, path: str, scope: Scope, folder: str) -> SettingsFile | None:
    source = workspace.files.read(path)
    return SettingsFile(source, scope, folder, workspace.release) if source else None

"""The surroundings that every part of the model is worked out in."""

from __future__ import annotations

import os
import re
import time
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.layout import Layout
from cclint.files import paths
from cclint.files.view import Files
from cclint.source import Source
from cclint.syntax.frontmatter import Frontmatter, Leniency, parse_frontmatter

_STATE_FOLDERS = (
    "backups", "cache", "debug", "downloads", "file-history", "ide", "local", "paste-cache", "plans", "plugins",
    "projects", "session-env", "sessions", "shell-snapshots", "statsig", "tasks", "telemetry", "todos",
)  # fmt: skip


class Scope(StrEnum):
    USER = "user"
    PROJECT = "project"
    LOCAL = "local"
    MANAGED = "managed"
    PLUGIN = "plugin"
    LOOSE = "loose"  # kept in the repository to be copied or installed, and not loaded from there


class Home(NamedTuple):
    folder: str
    config: str  # ~/.claude, or CLAUDE_CONFIG_DIR

    @classmethod
    def from_environment(cls) -> Home:
        folder = paths.absolute(os.path.realpath(os.path.expanduser("~")))
        config = os.environ.get("CLAUDE_CONFIG_DIR")
        return cls(folder, paths.absolute(config) if config else paths.child(folder, ".claude"))

    @property
    def state_file(self) -> str:
        """`~/.claude.json`, which moves with CLAUDE_CONFIG_DIR."""
        moved = self.config != paths.child(self.folder, ".claude")
        return paths.child(self.config if moved else self.folder, ".claude.json")


class Workspace:
    """`root` is the git root, or the linted folder outside git. `named` holds the paths that the user gave.

    `managed` holds an administrator's settings files that the project is judged under, weakest first.
    """

    def __init__(
        self,
        files: Files,
        root: str,
        home: Home,
        release: releases.Release = releases.NEWEST,
        named: tuple[str, ...] = (),
        managed: tuple[Source, ...] = (),
    ) -> None:
        self.files = files
        self.root = root
        self.home = home
        self.release = release
        self.named = named
        self.managed = managed
        self.now = time.time()

    @cached_property
    def includes_user(self) -> bool:
        """Whether the home scope is read: with `--user`, or because it lies in the root."""
        return self.files.boundary is None or self._holds_home_scope

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.files, self.root, self.named, self._is_entered if self._holds_home_scope else None)

    @cached_property
    def main_checkout(self) -> str:
        """The root, unless that is a linked worktree. All worktrees share its local settings and its auto memory."""
        pointer = self.files.read(paths.child(self.root, ".git"))
        main = re.match(r"gitdir: (.*?)/?\.git/worktrees/", pointer.text) if pointer else None
        return paths.join(self.root, main[1]) if main else self.root

    def with_files(self, files: Files) -> Workspace:
        return Workspace(files, self.root, self.home, self.release, self.named, self.managed)

    def frontmatter(self, source: Source) -> Frontmatter:
        return parse_frontmatter(source, self._leniency)

    def resolve(self, folder: str, written: str) -> str:
        """A path that may begin with `~/`, as seen from `folder`."""
        return paths.join(self.home.folder, written[2:]) if written.startswith("~/") else paths.join(folder, written)

    def is_surely_absent(self, path: str) -> bool:
        """Missing for everyone: not a git-ignored file, one on this machine alone, or one that is not checked out."""
        real = self.files.real(path)
        return paths.is_within(real, self.root) and not self.files.exists(path) and not self.may_be_elsewhere(real)

    def may_be_elsewhere(self, path: str) -> bool:
        """Whether a path in the project is absent here, and may be there once all is built and checked out."""
        real, tree = self.files.real(path), self.layout.tree
        is_absent = paths.is_within(real, self.root) and not self.files.exists(path)
        return is_absent and (tree.is_ignored(real) or tree.is_not_checked_out(real))

    def is_partly_absent(self, folder: str) -> bool:
        """Whether a folder of skills or the like has, or links to, files that are not checked out."""
        places = (folder, *(paths.child(folder, name) for name in self.files.names(folder)))
        return any(self.layout.tree.is_not_checked_out(self.files.real(place)) for place in places)

    def is_shared(self, path: str) -> bool:
        """Committed, or about to be."""
        if self._holds_home_scope and self._is_personal(path):
            return self.layout.tree.is_tracked(path)
        return paths.is_within(path, self.root) and not self.layout.tree.is_ignored(path)

    def is_state_file(self, path: str) -> bool:
        """`~/.claude.json` or a copy of it, which holds its owner's e-mail address and prompts."""
        return paths.name(path) == ".claude.json" or path == self.files.real(self.home.state_file)

    def shown(self, path: str) -> str:
        """`path` as people read it: from the root, or from `~`."""
        if paths.is_within(path, self.root):
            return paths.relative(path, self.root)
        if paths.is_within(path, self.home.folder):
            return f"~/{paths.relative(path, self.home.folder)}"
        return path

    @cached_property
    def _holds_home_scope(self) -> bool:
        """As the home folder does, and a repository of dotfiles."""
        return paths.is_within(self.files.real(self.home.config), self.root)

    def _is_personal(self, path: str) -> bool:
        return paths.is_within(path, self.files.real(self.home.config)) or paths.parent(path) == self.home.folder

    def _is_entered(self, folder: str) -> bool:
        """Claude Code's own state is no configuration. Of the home folder, only what is named is searched."""
        config = self.files.real(self.home.config)
        if paths.parent(folder) == config and paths.name(folder) in _STATE_FOLDERS:
            return False
        named = (path if self.files.is_folder(path) else paths.parent(path) for path in self.named)
        wanted = [config, *(path for path in named if path != self.home.folder)]
        is_wanted = any(paths.is_within(folder, path) or paths.is_within(path, folder) for path in wanted)
        return is_wanted or self.root != self.home.folder

    @cached_property
    def _leniency(self) -> Leniency:
        return Leniency(
            bom=releases.FRONTMATTER_AFTER_BOM.at(self.release),
            crlf_repair=releases.FRONTMATTER_CRLF_REPAIRED.at(self.release),
            duplicate_keys=releases.FRONTMATTER_DUPLICATE_KEYS.at(self.release),
            tabs=releases.FRONTMATTER_TABS.at(self.release),
        )

"""Turns the paths that a user gives into the projects to lint."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cclint.claude.personal import for_sharing
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.claude.workspace import Home, Workspace
from cclint.config import Config
from cclint.config.loading import load_config, load_imposed_config, read_named
from cclint.engine.baseline import Baseline, read_baseline
from cclint.errors import CclintError
from cclint.files import git, paths
from cclint.files.overlay import Content
from cclint.files.store import Store
from cclint.files.view import Files
from cclint.source import Source
from cclint.syntax.json import parse_json

if TYPE_CHECKING:
    from cclint.engine.changed import Earlier

_PROJECT_MARKS = (".claude", ".claude-plugin")


class Target(NamedTuple):
    project: Project
    config: Config
    baseline: Baseline | None = None
    since: Earlier | None = None

    @property
    def workspace(self) -> Workspace:
        return self.project.workspace

    @property
    def session(self) -> Session:
        """The one that starts in the folder that was named, or nearest above the file."""
        named = self.workspace.named[0]
        nearest = self.project.session_for(named)
        below = paths.relative(named, nearest.cwd).split("/")[0]
        elsewhere = below not in (".", *_PROJECT_MARKS) and self.workspace.files.is_folder(named)
        return Session(self.workspace, named) if elsewhere else nearest

    def over(self, store: Store, earlier: Files | None = None) -> Target:
        """The same target in another store: with unsaved buffers, a fix on trial, or at a git revision."""
        files = Files(store, self.workspace.files.boundary, earlier or self.workspace.files)
        return self._replace(project=Project(self.workspace.with_files(files)))

    def with_home_scope(self) -> Target:
        """As with `--user`, under the same settings."""
        return self._replace(project=Project(self.workspace.with_files(Files(earlier=self.workspace.files))))

    def for_sharing(self) -> Target:
        """Without the files that git ignores, unless `--user` was given."""
        workspace = for_sharing(self.workspace)
        return self if workspace is self.workspace else self._replace(project=Project(workspace))

    def retyped(self, path: str, content: Content) -> Target:
        """With other text in a file that is already there. Nothing is looked up anew, so it suits a keystroke."""
        workspace = self.workspace.with_files(self.workspace.files.with_content(path, content))
        workspace.layout = self.workspace.layout
        project = Project(workspace)
        if all(skill.source.path != path for skill in self.project.skills):
            project.skills = self.project.skills
        if all(agent.source.path != path for agent in self.project.agents):
            project.agents = self.project.agents
        return self._replace(project=project)

    def covers(self, path: str) -> bool:
        """Whether a finding at `path` belongs in the report. A file narrows it, as does a project in a subfolder."""
        workspace = self.workspace
        is_managed = any(source.path == path for source in workspace.managed)  # and so not the project's to fix
        for named in workspace.named:
            if not workspace.files.is_folder(named):
                if workspace.files.real(named) == path or named == path:
                    return True
            elif self.config.was_read_from(path) or not (
                is_managed or _lies_beside(path, _project_around(named, workspace.root), workspace.root)
            ):
                return True
        return not workspace.named

    def named_files(self) -> dict[str, bool]:
        """The real path of each file that was named, and whether it is configuration, a hook's script or settings."""
        files = self.workspace.files
        named = [files.real(path) for path in self.workspace.named if not files.is_folder(path)]
        read = {source.path for source in (*self.project.sources_and_scripts, *self.config.sources)} if named else ()
        return {path: path in read for path in named}

    def reaches(self, shown: str) -> bool:
        """Whether this run can report on a path as people read it."""
        path = self.workspace.resolve(self.workspace.root, shown)
        return self.workspace.files.may_read(path) and self.covers(path)


def open_targets(
    given: Sequence[str],
    *,
    user: bool = False,
    adjust: Callable[[Config], Config] = lambda config: config,
    home: Home | None = None,
    config_file: str | None = None,
    managed_settings: Sequence[str] = (),
) -> list[Target]:
    """One for each project. `config_file` takes the place of its settings, and `adjust` lays flags over them."""
    managed = tuple(map(_managed_source, managed_settings))
    home = home or Home.from_environment()
    by_root: dict[str, list[str]] = {}
    for written in given or ["."]:
        if not os.path.lexists(paths.absolute(written)):
            raise CclintError(f"{written} does not exist.")
        path = _resolved(written)
        by_root.setdefault(root_of(path, home), []).append(path)
    targets = []
    for root, named in by_root.items():
        files = Files(boundary=None if user else root, anchors=(root, home.folder))
        if config_file is None:
            written_config = load_config(files, paths.absolute(os.path.commonpath(named)), root)
        else:
            written_config = load_imposed_config(config_file, root)
        config = adjust(written_config)
        # A flag may name a baseline anywhere, but a repository's own setting may not.
        is_own = config.baseline == written_config.baseline and not config.is_imposed
        holder = files if is_own else Files(anchors=(root,))
        baseline = read_baseline(holder, paths.join(config.folder or root, config.baseline)) if config.baseline else {}
        workspace = Workspace(files, root, home, config.claude_version, tuple(named), managed)
        targets.append(Target(Project(workspace), config, baseline))
    return targets


def _managed_source(written: str) -> Source:
    path = _resolved(written)
    source = read_named(Files(anchors=(paths.parent(path),)), path, written)
    document = parse_json(source)
    if document.faults or document.root.kind != "object":
        line = document.faults[0].span.position.line if document.faults else 1
        raise CclintError(f"{written} holds no managed settings: it is not a valid JSON object, at line {line}.")
    return source


def _resolved(written: str) -> str:
    """A link to a file keeps its own name, since that is what makes it configuration."""
    if os.path.isdir(written):
        return paths.absolute(os.path.realpath(written))
    folder, name = os.path.split(os.path.abspath(written))
    return paths.child(paths.absolute(os.path.realpath(folder)), name)


def root_of(path: str, home: Home) -> str:
    folder = path if os.path.isdir(path) else paths.parent(path)
    if root := git.find_root(folder):
        return root
    if paths.is_within(folder, config := paths.absolute(os.path.realpath(home.config))):
        return home.folder if paths.is_within(config, home.folder) else config
    for above in paths.lineage(folder):
        if paths.name(above) in _PROJECT_MARKS:
            return paths.parent(above)
    if folder == path:
        return folder
    # Outside git, a file belongs to the nearest project above it. The home folder's `.claude` marks none.
    marked = _project_around(folder, paths.lineage(folder)[0])
    return folder if marked in (home.folder, paths.lineage(folder)[0]) else marked


def _project_around(folder: str, root: str) -> str:
    inside = (above for above in reversed(paths.lineage(folder)) if paths.is_within(above, root))
    return next((above for above in inside if any(os.path.isdir(f"{above}/{m}") for m in _PROJECT_MARKS)), root)


def _lies_beside(path: str, folder: str, root: str) -> bool:
    """In another branch of the repository, which a session in `folder` does not load."""
    if not paths.is_within(path, root) or paths.is_within(path, folder):
        return False
    owner = path.partition("/.claude/")[0] if "/.claude/" in path[len(root) :] else paths.parent(path)
    return not paths.is_within(folder, owner)

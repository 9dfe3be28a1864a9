"""The files in a project that only their owner has, and the project as everyone else sees it."""

from __future__ import annotations

from cclint.claude.workspace import Workspace
from cclint.files import git, paths
from cclint.files.hiding import Hiding
from cclint.files.view import Files
from cclint.memo import remembered

# Personal by their names. Claude Code has git ignore them in each person's own settings, not in the repository.
_PERSONAL_NAMES = ("settings.local.json", "CLAUDE.local.md")


def is_shared_file(workspace: Workspace, path: str) -> bool:
    """Committed, or meant to be."""
    if paths.name(path) in _PERSONAL_NAMES:
        return workspace.layout.tree.is_tracked(path)
    return workspace.is_shared(path) and _personal_paths(workspace).isdisjoint(paths.lineage(path))


def without_personal_files(workspace: Workspace) -> Workspace:
    """As in a fresh clone. With the files goes all that only they bring in: imports, hooks, servers and plugins."""
    files, personal = workspace.files, set() if hides_personal_files(workspace) else _personal_paths(workspace)
    return workspace.with_files(Files(Hiding(files.store, personal), files.boundary, files)) if personal else workspace


def for_sharing(workspace: Workspace) -> Workspace:
    """What is shared or gates CI covers personal files only with `--user`, which lifts the boundary."""
    return workspace if workspace.files.boundary is None else without_personal_files(workspace)


def hides_personal_files(workspace: Workspace) -> bool:
    return isinstance(workspace.files.store, Hiding)


@remembered
def _personal_paths(workspace: Workspace) -> set[str]:
    ignored = git.ignored(workspace.root, _PERSONAL_NAMES)
    if ignored is not None:
        return {paths.child(workspace.root, path) for path in ignored}
    # Without git, the names and the `.gitignore` files have to tell.
    tree = workspace.layout.tree
    listed = (paths.child(workspace.root, path) for path in tree.paths)
    return {path for path in listed if paths.name(path) in _PERSONAL_NAMES or tree.is_ignored(path)}

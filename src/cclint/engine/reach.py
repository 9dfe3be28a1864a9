"""Where a fix may write."""

from cclint.claude.project import Project
from cclint.files import paths
from cclint.memo import remembered


def may_write(project: Project, path: str) -> bool:
    """A repository can point anywhere with a link or an import, so the real path decides."""
    workspace = project.workspace
    real = paths.child(workspace.files.real(paths.parent(path)), paths.name(path))
    if "/.git/" in f"{real.lower()}/":
        return False
    if paths.is_within(real, paths.child(workspace.files.real(workspace.home.config), "plugins")):
        return False  # the next update would undo it
    if paths.is_within(real, workspace.root):
        return True
    return workspace.includes_user and any(paths.is_within(real, place) for place in _home_scope(project))


@remembered
def _home_scope(project: Project) -> set[str]:
    """With where its links lead, since many people keep these files with their dotfiles."""
    files, config = project.workspace.files, project.workspace.home.config
    parts = [paths.child(config, name) for name in files.names(config)]
    places = [config, project.workspace.home.state_file, *parts]
    places += (paths.child(part, name) for part in parts for name in files.names(part))
    auto_memory = project.sessions[0].auto_memory
    return {files.real(place) for place in (*places, *([auto_memory.folder] if auto_memory else []))}

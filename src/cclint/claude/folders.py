"""The folders that a session takes skills, commands, agents and output styles from."""

from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths


def config_folders(workspace: Workspace, cwd: str) -> list[tuple[str, Scope]]:
    """The home's, then each `.claude` from the root down to `cwd`."""
    inside = (folder for folder in paths.lineage(cwd) if paths.is_within(folder, workspace.root))
    own = [paths.child(folder, ".claude") for folder in inside]
    user = [workspace.home.config] if workspace.includes_user else []
    return [(folder, Scope.USER) for folder in user] + [(folder, Scope.PROJECT) for folder in own if folder not in user]

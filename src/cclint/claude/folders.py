"""The folders that a session takes skills, commands, agents and output styles from, and those mistaken for them."""

from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths

# Beside these, a folder is one program's share of someone's dotfiles.
_DOTFILES = ("zsh", ".zshrc", "bash", ".bashrc", "fish", "git", ".gitconfig", "nvim", "vim", "tmux", ".config")
_EXPLAINERS = ("readme", "install", "setup", "bootstrap", "makefile", "justfile", "package.json", "flake.nix")


def config_folders(workspace: Workspace, cwd: str) -> list[tuple[str, Scope]]:
    """The home's, then each `.claude` from the root down to `cwd`."""
    inside = (folder for folder in paths.lineage(cwd) if paths.is_within(folder, workspace.root))
    own = [paths.child(folder, ".claude") for folder in inside]
    user = [workspace.home.config] if workspace.includes_user else []
    return [(folder, Scope.USER) for folder in user] + [(folder, Scope.PROJECT) for folder in own if folder not in user]


def misnamed_configs(workspace: Workspace) -> dict[str, bool]:
    """The folders that were meant as the root's `.claude`, and whether that is certain."""
    names = workspace.files.names(workspace.root)
    found = dict.fromkeys([*(name for name in names if name.lower() == ".claude" != name), ".claude/.claude"], True)
    if "claude" in names and ".claude" not in names and not is_for_installing(workspace, ".claude"):
        found["claude"] = False
    return {paths.child(workspace.root, name): is_sure for name, is_sure in found.items()}


def is_for_installing(workspace: Workspace, word: str) -> bool:
    """Whether the repository holds dotfiles, or its README or an installer speaks of `word`."""
    names = workspace.files.names(workspace.root)
    if "dotfiles" in paths.name(workspace.root).lower() or any(name in _DOTFILES for name in names):
        return True
    explainers = (paths.child(workspace.root, name) for name in names if name.lower().startswith(_EXPLAINERS))
    return any(source and word in source.text.lower() for source in map(workspace.files.read, explainers))

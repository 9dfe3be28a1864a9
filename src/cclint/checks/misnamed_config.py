"""Folders that were meant as a project's `.claude`."""

from cclint.checks.rule import PROVEN, SUSPECTED
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence

# Beside these, a folder is one program's share of someone's dotfiles.
_DOTFILES = ("zsh", ".zshrc", "bash", ".bashrc", "fish", "git", ".gitconfig", "nvim", "vim", "tmux", ".config")
_EXPLAINERS = ("readme", "install", "setup", "bootstrap", "makefile", "justfile", "package.json", "flake.nix")


def misnamed_configs(workspace: Workspace) -> dict[str, Evidence]:
    names = workspace.files.names(workspace.root)
    in_other_case = [name for name in names if name.lower() == ".claude" and name != ".claude"]
    found = dict.fromkeys([*in_other_case, ".claude/.claude"], PROVEN)
    if "claude" in names and ".claude" not in names and not is_for_installing(workspace, ".claude"):
        found["claude"] = SUSPECTED
    return {paths.child(workspace.root, name): evidence for name, evidence in found.items()}


def is_for_installing(workspace: Workspace, word: str) -> bool:
    """Whether the repository holds dotfiles, or its README or an installer speaks of `word`."""
    names = workspace.files.names(workspace.root)
    if "dotfiles" in paths.name(workspace.root).lower() or any(name in _DOTFILES for name in names):
        return True
    explainers = (paths.child(workspace.root, name) for name in names if name.lower().startswith(_EXPLAINERS))
    return any(source and word in source.text.lower() for source in map(workspace.files.read, explainers))

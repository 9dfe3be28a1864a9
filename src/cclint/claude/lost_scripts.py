"""Whether a script that a command names is really missing, and which file was meant."""

from __future__ import annotations

import re

from cclint.claude.launch import Script
from cclint.claude.started import Started
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.phrases import closest

# The command looks before it leaps, has a second choice, or may make the file itself.
_PREPARED = (
    r"(?:\[|\btest) +(?:! +)?-[a-z]\b|command -v|\b(?:which|type|ls|stat) "
    r"|\b(?:install|build|make|tsc|curl|wget|clone|cp|ln|unzip|tar)\b.*(?:&&|;|\n)"
)
_GENERATED = r"/(?:node_modules|\.?venv|vendor|dist|build|target|out)/"


def may_be_absent(workspace: Workspace, started: Started, script: Script) -> bool:
    """Whether the command copes without it, or something other than a checkout provides it."""
    if started.launch.shell and re.search(_PREPARED, started.launch.shell.text):
        return True
    if script.language == "javascript" and any(workspace.files.exists(f"{script.path}.{end}") for end in ("js", "ts")):
        return True
    above = paths.lineage(paths.parent(script.path))
    in_submodule = any(
        workspace.layout.tree.is_tracked(step) and not workspace.files.link_target(step) for step in above
    )
    is_built = re.search(_GENERATED, script.path.removeprefix(workspace.root)) and started.launch.variables.get(
        "CLAUDE_PROJECT_DIR"
    )
    return in_submodule or bool(is_built)


def same_tail(workspace: Workspace, path: str, folder: str) -> str | None:
    """The file under `folder` whose path is the end of `path`, a folder's name included."""
    steps = path.split("/")
    tails = (paths.join(folder, "/".join(steps[start:])) for start in range(1, len(steps) - 1))
    return next((tail for tail in tails if workspace.files.is_file(tail)), None)


def meant_script(workspace: Workspace, started: Started, path: str) -> str | None:
    """One with that name elsewhere, or with nearly that name beside it."""
    folder, name = paths.parent(path), paths.name(path)
    found = [one for one in workspace.layout.files_named(name.lower()) if paths.is_within(one, started.folder)]
    own = [one for one in found if paths.is_within(one, paths.parent(started.source.path))]
    if len(own or found) == 1:
        return (own or found)[0]
    beside = workspace.files.names(folder) if workspace.files.may_read(folder) else []
    same_stem = [one for one in beside if paths.stem(one) == paths.stem(name)]
    near = same_stem[0] if len(same_stem) == 1 else closest(name, beside, cutoff=0.85)
    return paths.child(folder, near) if near and near != name else None

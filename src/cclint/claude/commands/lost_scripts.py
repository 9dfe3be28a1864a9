"""Whether a script that a command names is really missing, and which file was meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.claude.commands.launch import Script
from cclint.claude.commands.started import Started
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.phrases import closest
from cclint.source import Source, Span
from cclint.syntax.json import parse_json

# The command looks before it leaps, has a second choice, or may make the file itself.
_PREPARED = (
    r"(?:\[|\btest) +(?:! +)?-[a-z]\b|command -v|\b(?:which|type|ls|stat) "
    r"|\b(?:install|build|make|tsc|curl|wget|clone|cp|ln|unzip|tar)\b.*(?:&&|;|\n)"
)
_TASK = (
    r"""(?:cd "?\$\{?CLAUDE_PROJECT_DIR\}?"? && )?p?npm run (?:-s |--silent )?(\w[\w:-]*+)(?= *(?:$|[;&|>]|2>|-- ))"""
)
_PRINTED = r"""cat +"?(?:\$\{?CLAUDE_PROJECT_DIR\}?"?/)?([\w.][\w./-]*\.(?:md|txt))"? *"""
_NEIGHBOUR = (
    r"""(?m)^(?:exec )?(?:(?:source|\.|bash|python3?|node) )?"""
    r"""["]?\$\(dirname "?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)"?"""
    r"""/([\w./-]++)"?(?: "\$@")?$"""
)
_GENERATED = r"(?:^|/)(?:node_modules|\.?venv|vendor|dist|build|target|out)/"


def is_lost(workspace: Workspace, started: Started, script: Script) -> bool:
    if workspace.files.is_folder(script.path):  # Python and Node can run a folder
        return script.interpreter is None
    return not workspace.files.exists(script.path) and not _may_be_absent(workspace, started, script)


def is_expected_here(workspace: Workspace, started: Started, script: Script) -> bool:
    """For a script outside the project: whether its absence from this machine says something."""
    if workspace.includes_user and paths.is_within(script.path, workspace.home.config):
        return True
    is_personal = re.match(r"/(?:Users|home)/", script.path) and script.span.text.lstrip("\\\"'").startswith("/")
    is_shared = workspace.is_shared(started.source.path) and not paths.is_within(script.path, workspace.root)
    return "/path/to/" in script.path or bool(is_personal and is_shared)


def lost_task(workspace: Workspace, started: Started) -> tuple[Span, str | None] | None:
    """The name after `npm run` that the project's `package.json` lacks, and the nearest that it has."""
    command, folder = started.launch.command, started.launch.variables.get("CLAUDE_PROJECT_DIR")
    found = re.match(_TASK, command.string or "")
    if not found or not folder or started.scope is Scope.USER:
        return None
    manifest = workspace.files.read(paths.child(folder, "package.json"))
    names = parse_json(manifest).root.fields_at("scripts") if manifest else {}
    return None if not names or found[1] in names else (command.locate(*found.span(1)), closest(found[1], names))


def lost_text(workspace: Workspace, started: Started) -> Span | None:
    """The document that a command does nothing but print, if the project lacks it."""
    command = started.launch.command
    found = re.fullmatch(_PRINTED, command.string or "")
    if not found or started.scope in (Scope.USER, Scope.PLUGIN) or re.search(_GENERATED, found[1]):
        return None
    path = paths.join(started.folder, found[1])
    is_absent = paths.is_within(path, started.folder) and workspace.is_surely_absent(path)
    return command.locate(*found.span(1)) if is_absent else None


def lost_neighbours(workspace: Workspace, script: Source) -> Iterator[Span]:
    """Files beside a shell script that it loads or runs without asking whether they are there."""
    for found in re.finditer(_NEIGHBOUR, script.text):
        path = paths.join(paths.parent(workspace.files.real(script.path)), found[1])
        is_unchecked = script.text.count(paths.name(path)) == 1 + script.text.count(f"source={found[1]}")
        is_here = workspace.files.exists(paths.join(paths.parent(script.path), found[1]))
        if is_unchecked and not is_here and workspace.is_surely_absent(path) and not re.search(_GENERATED, found[1]):
            yield script.span(*found.span(1))


def _may_be_absent(workspace: Workspace, started: Started, script: Script) -> bool:
    """Whether the command copes without it, or something other than a checkout provides it."""
    if started.launch.shell and re.search(_PREPARED, started.launch.shell.text):
        return True
    if script.language == "javascript" and any(workspace.files.exists(f"{script.path}.{end}") for end in ("js", "ts")):
        return True
    if "CLAUDE_PROJECT_DIR" in started.launch.variables and re.search(_GENERATED, workspace.shown(script.path)):
        return True
    tracked = filter(workspace.layout.tree.is_tracked, paths.lineage(paths.parent(script.path)))
    return any(not workspace.files.link_target(folder) for folder in tracked)  # git tracks a submodule as one entry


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

"""Where a fix may write."""

import re
from collections.abc import Callable, Iterator

from cclint.checks.third_party import is_installed_skill
from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.engine.meant import lookalike
from cclint.files import paths
from cclint.files.tree import ignore_matcher
from cclint.finding import Edit, Fix
from cclint.memo import remembered
from cclint.syntax.generated import managed_blocks, says_generated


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
    if real == workspace.files.real(workspace.home.state_file):
        return workspace.includes_user  # so that `refusal` says why not
    return workspace.includes_user and any(paths.is_within(real, place) for place in _home_scope(project))


def refusal(project: Project, fix: Fix) -> str | None:
    """Why a fix that stays within reach must not be made all the same."""
    workspace = project.workspace
    for path in filter(workspace.files.is_file, fix.paths):
        if kind := lookalike(project, workspace.files.real(path)):
            return f"{workspace.shown(path)} looks like {kind}"
    for path in _files_of(workspace, fix):
        if reason := _protection(workspace, path):
            return f"{workspace.shown(path)} {reason}"
    for span in (change.span for change in fix.changes if isinstance(change, Edit)):
        if any(block.start < span.end and span.start < block.end for block in managed_blocks(span.source)):
            return f"that part of {workspace.shown(span.path)} is generated"
    return None


def _files_of(workspace: Workspace, fix: Fix) -> Iterator[str]:
    for path in dict.fromkeys(fix.paths):
        yield from workspace.files.walk(path) if workspace.files.is_folder(path) else [path]


def _protection(workspace: Workspace, path: str) -> str | None:
    files = workspace.files
    entry, source = files.own_entry(path), files.read(path)
    if files.real(path) == files.real(workspace.home.state_file):
        return "is rewritten by a running Claude Code"
    if entry and entry.kind == "file" and entry.names > 1:
        return "is a hard link, and would be split from its other name"
    if _is_in_submodule(workspace, files.real(path)):
        return "belongs to another repository"
    if is_installed_skill(workspace, path):
        return "is an installed copy, which skills-lock.json pins"
    if (source and says_generated(source)) or _is_marked_generated(workspace, path):
        return "is generated, so fix what it is made from"
    return None


def _is_in_submodule(workspace: Workspace, path: str) -> bool:
    """Or in a clone that merely lies there. A submodule that is not checked out is known by `.gitmodules`."""
    root, files = workspace.root, workspace.files
    between = (
        folder for folder in paths.lineage(paths.parent(path)) if folder != root and paths.is_within(folder, root)
    )
    return any(
        folder in workspace.layout.tree.submodules or files.exists(paths.child(folder, ".git")) for folder in between
    )


def _is_marked_generated(workspace: Workspace, path: str) -> bool:
    if not paths.is_within(path, workspace.root):
        return False
    return bool(_generated_matcher(workspace)(paths.relative(path, workspace.root)))


@remembered
def _generated_matcher(workspace: Workspace) -> Callable[[str], bool | None]:
    attributes = workspace.files.read(paths.child(workspace.root, ".gitattributes"))
    marked = re.findall(
        r"(?m)^(\S+)\s(?:.*\s)?linguist-generated(?:=true)?(?!\S)", attributes.text if attributes else ""
    )
    return ignore_matcher(marked)


@remembered
def _home_scope(project: Project) -> set[str]:
    """With where its links lead, since many people keep these files with their dotfiles."""
    files, config = project.workspace.files, project.workspace.home.config
    parts = [paths.child(config, name) for name in files.names(config)]
    places = [config, *parts]
    places += (paths.child(part, name) for part in parts for name in files.names(part))
    auto_memory = project.sessions[0].auto_memory
    return {files.real(place) for place in (*places, *([auto_memory.folder] if auto_memory else []))}

"""Which transcripts belong to a project."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cclint.claude.memory.auto import project_slug
from cclint.claude.workspace import Workspace
from cclint.files import git, paths
from cclint.files.stream import stream_lines
from cclint.memo import remembered

_SLUG_PREFIX = 200  # past this, a slug ends in a hash of the whole path
_HEAD_LINES = 50
_OWN_WORKTREES = "/.claude/worktrees/"
_MEMORY_FOLDER = re.compile(rb"projects[/\\]+([A-Za-z0-9-]+)[/\\]+memory\b")


class Transcript(NamedTuple):
    path: str
    size: int
    modified: float
    project: str = ""  # its main checkout


class _Launch(NamedTuple):
    time: float
    cwd: str | None  # later lines follow the shell's `cd`


def transcripts_folder(workspace: Workspace) -> str:
    return paths.child(workspace.home.config, "projects")


@remembered
def find_transcripts(workspace: Workspace, all_projects: bool) -> tuple[Transcript, ...]:
    """Oldest session first, so that a fork comes after what it has copied. None outside the workspace's boundary."""
    if not workspace.includes_user:
        return ()
    top, own = transcripts_folder(workspace), checkouts(workspace)
    prefixes = tuple(project_slug(folder)[:_SLUG_PREFIX] for folder in own)
    sessions = []
    for slug in workspace.files.names(top):
        if all_projects or slug.startswith(prefixes) or _is_of_removed_worktree(workspace, slug):
            for found in _by_session(workspace, paths.child(top, slug)):
                started, cwd = _launch(found[0].path, found[0].modified)
                # Slugs collide (`a-b`, `a/b`), so the launch folder decides, unless the transcripts were moved here.
                is_moved = not cwd or project_slug(cwd) != slug
                moved_to = next((folder for folder in own if is_moved and project_slug(folder) == slug), None)
                folder = moved_to or (paths.absolute(cwd) if cwd else slug)
                project = _project_of(workspace, folder, slug) if moved_to or cwd else slug
                is_within = (moved_to or not is_moved) and any(paths.is_within(folder, one) for one in own)
                if all_projects or is_within or (not is_moved and project == workspace.main_checkout):
                    project = project if all_projects else workspace.main_checkout
                    sessions.append((started, [transcript._replace(project=project) for transcript in found]))
    return tuple(transcript for _, found in sorted(sessions) for transcript in found)


@remembered
def checkouts(workspace: Workspace) -> list[str]:
    """The project's main checkout, and each worktree that git knows of."""
    files, records = workspace.files, paths.child(workspace.main_checkout, ".git/worktrees")
    folders = [workspace.main_checkout, workspace.root]
    for name in files.names(records):
        if pointer := files.read(f"{records}/{name}/gitdir"):
            folders.append(paths.parent(paths.join(f"{records}/{name}", pointer.text.strip())))
    return list(dict.fromkeys(folders))


@remembered
def _project_of(workspace: Workspace, folder: str, slug: str) -> str:
    if folder in checkouts(workspace):
        return workspace.main_checkout
    if not workspace.files.is_folder(folder):
        if _OWN_WORKTREES in folder:
            return folder.partition(_OWN_WORKTREES)[0]
        owner = _memory_owner(workspace, slug)
        if owner == project_slug(workspace.main_checkout):
            return workspace.main_checkout
        if owner and owner != slug and (elsewhere := _folder_of(workspace, owner)):
            return elsewhere
    root = git.find_root(folder)
    return Workspace(workspace.files, root, workspace.home).main_checkout if root else folder


def _is_of_removed_worktree(workspace: Workspace, slug: str) -> bool:
    folder = _folder_of(workspace, slug)
    is_gone = folder is not None and not workspace.files.is_folder(folder)
    return is_gone and _memory_owner(workspace, slug) == project_slug(workspace.main_checkout)


def _memory_owner(workspace: Workspace, slug: str) -> str | None:
    """The slug whose auto memory these sessions were told of. A worktree has that of its main checkout."""
    with suppress(OSError):
        for line in islice(stream_lines(path), _HEAD_LINES) if (path := _any_session(workspace, slug)) else ():
            is_of_start = b'"prompt_snapshot"' in line or b'"AutoMem"' in line
            if is_of_start and (found := _MEMORY_FOLDER.search(line)):
                return found[1].decode()
    return None


def _folder_of(workspace: Workspace, slug: str) -> str | None:
    path = _any_session(workspace, slug)
    cwd = _launch(path, 0).cwd if path else None
    return paths.absolute(cwd) if cwd else None


def _any_session(workspace: Workspace, slug: str) -> str | None:
    folder = paths.child(transcripts_folder(workspace), slug)
    found = (paths.child(folder, name) for name in workspace.files.names(folder) if name.endswith(".jsonl"))
    return next((path for path in found if (entry := workspace.files.entry(path)) and entry.kind == "file"), None)


def _by_session(workspace: Workspace, folder: str) -> Iterator[list[Transcript]]:
    """A session's own file, and then those in its folder."""
    found: dict[str, list[Transcript]] = {}
    for path in workspace.files.walk(folder):
        entry = workspace.files.entry(path) if path.endswith((".jsonl", ".jsonl.record")) else None
        if entry and entry.kind == "file":
            session = paths.relative(path, folder).partition("/")[0].removesuffix(".jsonl")
            found.setdefault(session, []).append(Transcript(path, entry.size, entry.modified))
    return (sorted(files) for files in found.values())


def _launch(path: str, modified: float) -> _Launch:
    from cclint.cost.transcripts.records import parse_record

    started = None
    with suppress(OSError):  # reported when the file is read
        for record in filter(None, map(parse_record, islice(stream_lines(path), _HEAD_LINES))):
            started = started or record.time
            if record.cwd:
                return _Launch(started or modified, record.cwd)
    return _Launch(started or modified, None)

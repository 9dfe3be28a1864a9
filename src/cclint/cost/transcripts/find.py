"""Which transcripts belong to a project."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cclint.claude.memory.auto import project_slug
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.files.stream import stream_lines
from cclint.memo import remembered

_SLUG_PREFIX = 200  # past this, a slug ends in a hash of the whole path
_HEAD_LINES = 50


class Transcript(NamedTuple):
    path: str
    size: int
    modified: float


def transcripts_folder(workspace: Workspace) -> str:
    return paths.child(workspace.home.config, "projects")


@remembered
def find_transcripts(workspace: Workspace, all_projects: bool) -> tuple[Transcript, ...]:
    """Oldest session first, so that a fork comes after what it has copied. None outside the workspace's boundary."""
    if not workspace.includes_user:
        return ()
    top, prefix = transcripts_folder(workspace), project_slug(workspace.root)[:_SLUG_PREFIX]
    sessions = []
    for slug in workspace.files.names(top):
        if all_projects or slug.startswith(prefix):
            for found in _by_session(workspace, paths.child(top, slug)):
                started, cwd = _launch(found[0])
                if all_projects or _belongs(workspace.root, slug, cwd):
                    sessions.append((started, found))
    return tuple(transcript for _, found in sorted(sessions) for transcript in found)


def _by_session(workspace: Workspace, folder: str) -> Iterator[list[Transcript]]:
    """A session's own file, and then those in its folder."""
    found: dict[str, list[Transcript]] = {}
    for path in workspace.files.walk(folder):
        entry = workspace.files.entry(path) if path.endswith((".jsonl", ".jsonl.record")) else None
        if entry and entry.kind == "file":
            session = paths.relative(path, folder).partition("/")[0].removesuffix(".jsonl")
            found.setdefault(session, []).append(Transcript(path, entry.size, entry.modified))
    return (sorted(files) for files in found.values())


def _launch(transcript: Transcript) -> tuple[float, str | None]:
    """When and where the session began. Later lines follow the shell's `cd`."""
    from cclint.cost.transcripts.records import parse_record

    started = None
    with suppress(OSError):  # reported when the file is read
        for record in filter(None, map(parse_record, islice(stream_lines(transcript.path), _HEAD_LINES))):
            started = started or record.time
            if record.cwd:
                return started or transcript.modified, record.cwd
    return started or transcript.modified, None


def _belongs(root: str, slug: str, cwd: str | None) -> bool:
    """Slugs collide (`a-b`, `a/b`), so the launch folder decides, unless the transcripts were moved here."""
    if cwd and project_slug(cwd) == slug:
        return paths.is_within(paths.absolute(cwd), root)
    return slug == project_slug(root)

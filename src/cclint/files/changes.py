"""Works out what files hold once a fix is made."""

import re
import time
from collections.abc import Iterator, Sequence

from cclint.files import paths
from cclint.files.overlay import Content
from cclint.files.view import Files
from cclint.finding import Change, Create, CreateLink, Edit, MakeExecutable, Move, Rewrite
from cclint.source import Source


class ConflictError(Exception):
    """The changes overlap, name a file that is not there, or would overwrite one that is."""


def contents_after(files: Files, changes: Sequence[Change]) -> dict[str, Content | None]:
    """The changes as an overlay's map. Edits come first, then modes, moves and new files."""
    contents: dict[str, Content | None] = {}
    _apply_edits(files, contents, [change for change in changes if isinstance(change, Edit)])
    for change in sorted(changes, key=_turn):
        match change:
            case Rewrite():
                path, data = _own_path(files, change.path), change.text.encode(errors="replace")
                entry = _stored(files, path).entry
                contents[path] = Content(data, entry._replace(size=len(data), modified=time.time()))
            case MakeExecutable():
                real = files.real(change.path)
                data, entry = contents.get(real) or _stored(files, real)
                contents[real] = Content.new(data, True, entry.permissions)
            case Move():
                old, new = _own_path(files, change.path), _own_path(files, change.to)
                for path in _files_at(files, old):
                    content, contents[path] = contents.get(path) or _stored(files, path), None
                    _add(files, contents, new + path[len(old) :], content)
            case Create():
                content = Content.new(
                    change.text.encode(errors="surrogateescape"), change.executable, change.permissions
                )
                _add(files, contents, _own_path(files, change.path), content)
            case CreateLink():
                data, entry = Content.new(change.target.encode(errors="surrogateescape"))
                _add(files, contents, _own_path(files, change.path), Content(data, entry._replace(kind="link")))
    return contents


def is_scratch_file(name: str) -> bool:
    """One that `writing` makes for a moment, such as `.cclint-0123456789ab.tmp`."""
    return re.fullmatch(r"\.cclint-[0-9a-f]{12}\.tmp", name) is not None


def edited(source: Source, edits: Sequence[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        if edit.span.start < done:
            raise ConflictError(f"two edits of {source.path} overlap")
        pieces += source.text[done : edit.span.start], saved_text(edit)
        done = edit.span.end
    return "".join(pieces) + source.text[done:]


def saved_text(edit: Edit) -> str:
    """With the line ends of the file that it goes in."""
    return re.sub(r"\r?\n", edit.span.source.newline, edit.text)


def _turn(change: Change) -> int:
    return (Edit, Rewrite, MakeExecutable, Move, Create, CreateLink).index(type(change))


def _apply_edits(files: Files, contents: dict[str, Content | None], edits: Sequence[Edit]) -> None:
    by_source: dict[Source, list[Edit]] = {}
    for edit in edits:
        by_source.setdefault(edit.span.source, []).append(edit)
    for source, its_edits in by_source.items():
        entry = _stored(files, source.path).entry
        if source.is_cut:
            raise ConflictError(f"{source.path} was read only in part")
        data = source.encode(edited(source, its_edits))
        contents[source.path] = Content.new(data, entry.executable, entry.permissions)


def _own_path(files: Files, path: str) -> str:
    return paths.child(files.real(paths.parent(path)), paths.name(path))


def _stored(files: Files, path: str) -> Content:
    content = Content.stored(files.store, path) if files.own_entry(path) else None
    if content is None:
        raise ConflictError(f"{path} is not a file")
    return content


def _files_at(files: Files, path: str) -> Iterator[str]:
    entry = files.own_entry(path)
    if entry and entry.kind == "folder":
        for name in files.names(path):
            if not is_scratch_file(name):
                yield from _files_at(files, paths.child(path, name))
    else:
        yield path


def _add(files: Files, contents: dict[str, Content | None], path: str, content: Content) -> None:
    if contents[path] if path in contents else files.own_entry(path):
        raise ConflictError(f"{path} is already there")
    contents[path] = content

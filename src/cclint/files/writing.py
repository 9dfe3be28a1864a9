"""Writes changed files to disk, all of them or none."""

import os
import shutil
import signal
import stat
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.changes import is_scratch_file
from cclint.files.overlay import Content
from cclint.files.store import Entry
from cclint.files.view import Files

_WAIT_SECONDS = 60
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class WriteError(CclintError):
    """Nothing was changed."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path} cannot be written: {reason}.")
        self.path = path
        self.reason = reason


def write_all(files: Files, contents: Mapping[str, Content | None]) -> None:
    """`contents` is an overlay's map, and `files` the view of the disk that it was worked out from."""
    # New files come first and deletions last, so that even a power cut leaves the text somewhere.
    order = sorted(contents, key=lambda path: (contents[path] is None, files.own_entry(path) is not None))
    with _one_writer(order), _signals_held(), ExitStack() as tidy, ExitStack() as undo:
        for folder in {paths.parent(path) for path in order}:
            _clear_scratch_files(folder)
            tidy.callback(_remove_empty_folders, folder)
        # Everything that takes room happens before any file changes.
        drafts = {path: _draft(path, content, tidy) for path in order if (content := contents[path])}
        backups = {path: _backup(path, entry, tidy) for path in order if (entry := files.own_entry(path))}
        for path in order:
            with _blaming(path):
                if files.has_changed(path):
                    raise WriteError(path, "it changed after it was read")
        for path in order:
            with _blaming(path):
                undo.callback(_restore, path, backups.get(path))
                if path in drafts:
                    os.replace(drafts[path], path)
                else:
                    _remove(path)
        undo.pop_all()


def write_text(files: Files, path: str, text: str) -> None:
    """Replaces one file whole, or leaves it as it was."""
    real = files.real(paths.absolute(path))
    entry = files.entry(real)
    if entry and entry.kind != "file":
        raise WriteError(path, "it is not a regular file")
    write_all(files, {real: Content.new(text.encode(), permissions=entry.permissions if entry else None)})


@contextmanager
def _one_writer(order: list[str]) -> Iterator[None]:
    """One lock serves all of a user's projects, since they share the home scope."""
    user = os.getuid() if hasattr(os, "getuid") else 0  # on Windows, the temporary folder is the user's own
    with _blaming(order[0] if order else ""):
        lock = FileLock(os.path.join(tempfile.gettempdir(), f"cclint-{user}.lock"), mode=0o600)
        lock.acquire(_WAIT_SECONDS)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _signals_held() -> Iterator[None]:
    """A signal that would end the process takes effect once the files are whole."""
    received: list[int] = []
    names = _ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    earlier = {number: signal.signal(number, lambda number, _: received.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise WriteError(path, f"another cclint has been writing for {_WAIT_SECONDS} seconds") from None
    except OSError as error:
        raise WriteError(path, (error.strerror or str(error)).lower()) from None


def _scratch_beside(path: str, tidy: ExitStack) -> str:
    """In the same folder, since only a rename within one file system is atomic."""
    scratch = paths.child(paths.parent(path), f".cclint-{os.urandom(6).hex()}.tmp")
    tidy.callback(_remove, scratch)
    return scratch


def _clear_scratch_files(folder: str) -> None:
    """Those of a run that was killed outright. They hold only copies."""
    with suppress(OSError):
        for name in filter(is_scratch_file, os.listdir(folder)):
            os.unlink(paths.child(folder, name))


def _backup(path: str, entry: Entry, tidy: ExitStack) -> str:
    if not (entry.permissions or 0) & stat.S_IWUSR:
        raise WriteError(path, "it is read-only")
    with _blaming(path):
        return shutil.copy2(path, _scratch_beside(path, tidy), follow_symlinks=False)


def _draft(path: str, content: Content, tidy: ExitStack) -> str:
    with _blaming(path):
        os.makedirs(paths.parent(path), exist_ok=True)
        draft = _scratch_beside(path, tidy)
        _save(draft, content, path)
    return draft


def _save(draft: str, content: Content, replaces: str) -> None:
    if content.entry.kind == "link":
        os.symlink(content.data.decode(errors="surrogateescape"), draft)
        return
    permissions = content.entry.permissions
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, permissions or 0o666)) as file:
        file.write(content.data)
        file.flush()
        os.fsync(file.fileno())
    if hasattr(os, "chown"):
        with suppress(OSError):  # the file is new, or we are not root and so own it already
            owner = os.stat(replaces)
            os.chown(draft, owner.st_uid, owner.st_gid)
    permissions = permissions or stat.S_IMODE(os.stat(draft).st_mode)
    if content.entry.executable and not permissions & 0o111:
        permissions |= (permissions & 0o444) >> 2  # for whoever may read it
    os.chmod(draft, permissions)
    os.utime(draft, (content.entry.modified,) * 2)  # a file that only moves keeps its age


def _restore(path: str, backup: str | None) -> None:
    if backup:
        os.replace(backup, path)
    else:
        _remove(path)


def _remove(path: str) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        os.unlink(path)


def _remove_empty_folders(folder: str) -> None:
    with suppress(OSError):
        os.removedirs(folder)

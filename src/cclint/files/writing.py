"""Writes changed files to disk, all of them or none."""

import os
import shutil
import stat
from collections.abc import Mapping
from contextlib import ExitStack, suppress

from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.overlay import Content
from cclint.files.view import Files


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
    with ExitStack() as tidy, ExitStack() as undo:
        path = ""
        try:
            drafts, backups = {}, {}
            for path in order:  # everything that takes room happens before any file changes
                tidy.callback(_remove_empty_folders, paths.parent(path))
                if content := contents[path]:
                    os.makedirs(paths.parent(path), exist_ok=True)
                    drafts[path] = _scratch_beside(path, tidy)
                    _draft(drafts[path], content, path)
                if entry := files.own_entry(path):
                    if not (entry.permissions or 0) & stat.S_IWUSR:
                        raise WriteError(path, "it is read-only")
                    backups[path] = shutil.copy2(path, _scratch_beside(path, tidy), follow_symlinks=False)
            for path in order:
                if files.has_changed(path):
                    raise WriteError(path, "it changed after it was read")
                undo.callback(_restore, path, backups.get(path))
                if path in drafts:
                    os.replace(drafts[path], path)
                elif path in backups:
                    os.unlink(path)
        except OSError as error:
            raise WriteError(path, (error.strerror or str(error)).lower()) from None
        undo.pop_all()


def _scratch_beside(path: str, tidy: ExitStack) -> str:
    """In the same folder, since only a rename within one file system is atomic."""
    scratch = paths.child(paths.parent(path), f".cclint-{os.urandom(6).hex()}.tmp")
    tidy.callback(_remove, scratch)
    return scratch


def _draft(draft: str, content: Content, replaces: str) -> None:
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

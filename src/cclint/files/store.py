"""Where bytes come from: the few operations that a view of files is built on, and the disk that provides them."""

import os
import stat
from typing import Literal, NamedTuple, Protocol

from cclint.files import git

Kind = Literal["file", "folder", "link", "other"]


class Entry(NamedTuple):
    kind: Kind
    size: int = 0
    modified: float = 0.0
    executable: bool = False
    permissions: int | None = None  # None for a file that is yet to be written
    stamp: int = 0  # tells two contents apart where size and time do not
    names: int = 1  # more for a hard link


class Store(Protocol):
    """No operation follows a link. `names`, `link_target` and `read` raise OSError."""

    def entry(self, path: str) -> Entry | None: ...

    def names(self, folder: str) -> list[str]: ...

    def link_target(self, path: str) -> str: ...

    def read(self, path: str) -> bytes: ...

    def listing(self, root: str, skip: tuple[str, ...], keep: tuple[str, ...]) -> git.Listing | None:
        """The work tree as git sees it, or None where git cannot say."""


_KINDS: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}


class Disk:
    def entry(self, path: str) -> Entry | None:
        try:
            status = os.lstat(path)
        except (OSError, ValueError):  # ValueError: a NUL or a lone surrogate in a path that a user wrote
            return None
        executable = os.name == "nt" or bool(status.st_mode & 0o111)  # Windows has no such bit to get wrong
        kind = _KINDS.get(stat.S_IFMT(status.st_mode), "other")
        permissions = stat.S_IMODE(status.st_mode)
        return Entry(kind, status.st_size, status.st_mtime, executable, permissions, status.st_ino, status.st_nlink)

    def names(self, folder: str) -> list[str]:
        return os.listdir(folder)

    def link_target(self, path: str) -> str:
        return os.readlink(path).removeprefix("\\\\?\\")  # as Windows marks an absolute one

    def read(self, path: str) -> bytes:
        with open(path, "rb", buffering=0) as file:
            return file.readall()

    def listing(self, root: str, skip: tuple[str, ...], keep: tuple[str, ...]) -> git.Listing | None:
        return git.listing(root, skip, keep)

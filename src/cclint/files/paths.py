"""Paths are absolute strings with forward slashes on every platform: cheap to build, hash and match."""

import os
import posixpath

from cclint.errors import CclintError


def absolute(path: str | os.PathLike[str]) -> str:
    try:
        return os.path.abspath(path).replace(os.sep, "/")
    except FileNotFoundError:
        raise CclintError("the current folder no longer exists.") from None


def join(folder: str, path: str) -> str:
    """`path` as seen from `folder`, with `.` and `..` worked out. An absolute `path` stands alone."""
    return os.path.normpath(os.path.join(folder, path)).replace(os.sep, "/")


def child(folder: str, name: str) -> str:
    """A quicker `join`, for a relative path with no `.` or `..` in it."""
    return folder + name if folder.endswith("/") else f"{folder}/{name}"


def parent(path: str) -> str:
    """The folder that holds `path`. The top of a file system is its own parent."""
    head = path.rpartition("/")[0]
    return head if head and not (len(head) == 2 and head[1] == ":") else head + "/"


def name(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    return posixpath.splitext(name(path))[0]


def extension(path: str) -> str:
    """Without the dot, and empty for `Makefile` and `.env`."""
    return posixpath.splitext(path)[1][1:]


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(child(folder, ""))


def relative(path: str, folder: str) -> str:
    """`path` itself where no way leads there, as to another drive."""
    prefix = child(folder, "")
    if path.startswith(prefix):
        return path[len(prefix) :]
    is_reachable = os.path.splitdrive(path)[0].lower() == os.path.splitdrive(folder)[0].lower()
    return os.path.relpath(path, folder).replace(os.sep, "/") if is_reachable else path


def lineage(folder: str) -> list[str]:
    """The top of the file system, and each folder from there down to `folder`."""
    folders = [folder]
    while parent(folders[-1]) != folders[-1]:
        folders.append(parent(folders[-1]))
    return folders[::-1]

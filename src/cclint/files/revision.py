"""A store that holds a repository at one of its commits.

Only commands that hand over stored objects are used, so no filter, diff driver or hook of the repository runs.
"""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cclint.errors import CclintError
from cclint.files import git, paths
from cclint.files.store import Disk, Entry

_LINK_MODE, _EXECUTABLE_MODE = "120000", "100755"
_SMALL_BYTES = 2**17


class Commit(NamedTuple):
    id: str
    time: float
    subject: str


class _Blob(NamedTuple):
    mode: str
    id: str
    size: int


class _Revision(Disk):
    """Below the root there are only the commit's files, and `.git` and the submodules as they are on disk."""

    def __init__(self, repository: Repository, blobs: dict[str, _Blob], submodules: list[str]) -> None:
        root = self._root = repository.root
        self._repository = repository
        self._blobs = {paths.child(root, path): blob for path, blob in blobs.items()}
        self._on_disk = {paths.child(root, path) for path in (".git", *submodules)}
        self._listed = [*submodules, *blobs]
        self._folders: dict[str, set[str]] = {root: {".git"}}
        for relative in self._listed:
            path = paths.child(root, relative)
            while path != root:
                self._folders.setdefault(paths.parent(path), set()).add(paths.name(path))
                path = paths.parent(path)

    def entry(self, path: str) -> Entry | None:
        if blob := self._blobs.get(path):
            # A view reuses a file whose entry has not changed. A blob has no time, so its id stands in for one.
            stamp, is_executable = -int(blob.id[:12], 16), blob.mode == _EXECUTABLE_MODE
            return Entry("link" if blob.mode == _LINK_MODE else "file", blob.size, stamp, is_executable)
        if path in self._folders:
            return Entry("folder")
        if not paths.is_within(path, self._root) or not self._on_disk.isdisjoint(paths.lineage(path)):
            return super().entry(path)
        return None

    def names(self, folder: str) -> list[str]:
        return list(self._folders[folder]) if folder in self._folders else super().names(folder)

    def listing(self, root: str, skip: tuple[str, ...], keep: tuple[str, ...]) -> git.Listing:
        return git.Listing(self._listed, [])

    def link_target(self, path: str) -> str:
        return os.fsdecode(self.read(path)) if path in self._blobs else super().link_target(path)

    def read(self, path: str) -> bytes:
        if path not in self._blobs:
            return super().read(path)
        # Whoever reads one SKILL.md, or one file of a folder, reads the others next: git is started once for all.
        alike = (
            blob.id
            for other, blob in self._blobs.items()
            if blob.size < _SMALL_BYTES
            and (paths.name(other) == paths.name(path) or paths.parent(other) == paths.parent(path))
        )
        return self._repository.content(self._blobs[path].id, alike)


class Repository:
    def __init__(self, root: str) -> None:
        if git.find_root(root) != root:
            raise CclintError(f"{root} is not a git repository, so it has no history.")
        if git.program() is None:
            raise CclintError("git is not on the PATH, so there is no history.")
        self.root = root
        self._contents: dict[str, bytes] = {}

    def commit(self, revision: str) -> Commit:
        id = git.run(self.root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        found = id and self._log("-1", id.decode().strip(), "--")
        if not found:
            missing = f"git has no revision `{revision}` here. A shallow clone has to fetch it first."
            cause = "this repository has no commit yet." if self.is_empty() else missing
            raise CclintError(git.obstacle(self.root) or cause)
        return found[0]

    def is_empty(self) -> bool:
        return git.run(self.root, "rev-list", "--all", "-1") == b""

    def fork_point(self, revision: str) -> Commit:
        """Where HEAD left `revision`, so that what others have done there since does not count as undone here."""
        commit = self.commit(revision)
        base = git.run(self.root, "merge-base", commit.id, "HEAD")
        return self.commit(base.decode().strip()) if base else commit

    def commits_touching(self, pathspecs: Sequence[str]) -> list[Commit]:
        """On the first-parent line of HEAD, oldest first."""
        return self._log("--first-parent", "--reverse", "HEAD", "--", *pathspecs)

    def at(self, commit: Commit) -> Disk:
        blobs, submodules = {}, []
        for line in self._lines("ls-tree", "-r", "-l", "-z", "--full-tree", commit.id):
            facts, _, path = line.partition("\t")
            mode, kind, id, size = facts.split()
            if kind != "blob":
                submodules.append(path)
            elif size.isdecimal():
                blobs[path] = _Blob(mode, id, int(size))
            else:
                raise CclintError(f"git has not fetched the files of {commit.id[:7]}: this is a partial clone.")
        return _Revision(self, blobs, submodules)

    def content(self, id: str, wanted_soon: Iterable[str]) -> bytes:
        if id not in self._contents:
            self._contents |= git.contents(self.root, sorted({id, *wanted_soon} - self._contents.keys())) or {}
        if id not in self._contents:
            raise OSError(errno.EIO, "git cannot read it")
        return self._contents[id]

    def _log(self, *arguments: str) -> list[Commit]:
        output = git.run(self.root, "log", "--no-follow", "--encoding=UTF-8", "-z", "--format=%H %ct %s", *arguments)
        rows = (line.split(" ", 2) for line in (output or b"").decode(errors="replace").split("\0")[:-1])
        return [Commit(id, float(time), subject) for id, time, subject in rows]

    def _lines(self, *arguments: str) -> list[str]:
        output = git.run(self.root, *arguments)
        if output is None:
            raise CclintError(f"`git {arguments[0]}` failed in {self.root}. Is this a partial clone?")
        return os.fsdecode(output).split("\0")[:-1]

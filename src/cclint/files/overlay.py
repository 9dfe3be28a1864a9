"""A store with changes laid over it: unsaved buffers, or a fix on trial."""

from __future__ import annotations

import errno
import time
from collections.abc import Mapping
from typing import NamedTuple

from cclint.files import paths
from cclint.files.git import Listing
from cclint.files.store import Entry, Store


class Content(NamedTuple):
    """A file's bytes, or a link's target."""

    data: bytes
    entry: Entry

    @classmethod
    def new(cls, data: bytes, executable: bool = False, permissions: int | None = None) -> Content:
        return cls(data, Entry("file", len(data), time.time(), executable, permissions, hash(data)))

    @classmethod
    def stored(cls, store: Store, path: str) -> Content | None:
        entry = store.entry(path)
        if entry and entry.kind == "link":
            return cls(store.link_target(path).encode(errors="surrogateescape"), entry)
        return cls(store.read(path), entry) if entry and entry.kind == "file" else None


class Overlay:
    """`changes` maps real paths of files and links to their content, or to None for what is deleted."""

    def __init__(self, base: Store, changes: Mapping[str, Content | None]) -> None:
        self.base = base
        self.changes = changes
        self._added: dict[str, set[str]] = {}  # folder to the names that lead to a changed file
        self._thinned: set[str] = set()  # folders above a deleted file
        for path, content in changes.items():
            *folders, _ = steps = paths.lineage(path)
            if content is None:
                self._thinned.update(folders)
            else:
                for folder, below in zip(folders, steps[1:], strict=True):
                    self._added.setdefault(folder, set()).add(paths.name(below))

    def entry(self, path: str) -> Entry | None:
        if path in self._added:
            below = self.base.entry(path)
            return below if below and below.kind == "folder" else Entry("folder")
        if path in self.changes:
            content = self.changes[path]
            return content.entry if content else None
        if path in self._thinned and not self.names(path):
            return None  # a folder goes with its last file
        return self.base.entry(path)

    def names(self, folder: str) -> list[str]:
        below = self.base.entry(folder)
        names = self.base.names(folder) if below and below.kind == "folder" else []
        if folder in self._thinned:
            names = [name for name in names if self.entry(paths.child(folder, name))]
        return list({*names, *self._added.get(folder, ())})

    def link_target(self, path: str) -> str:
        return self.read(path).decode(errors="surrogateescape") if path in self.changes else self.base.link_target(path)

    def read(self, path: str) -> bytes:
        if path not in self.changes:
            return self.base.read(path)
        content = self.changes[path]
        if content is None:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", path)
        return content.data

    def listing(self, root: str, skip: tuple[str, ...], keep: tuple[str, ...]) -> Listing | None:
        below = self.base.listing(root, skip, keep)
        if below is None:
            return None
        changed = {paths.relative(path, root): new for path, new in self.changes.items() if paths.is_within(path, root)}
        deleted = {path for path, content in changed.items() if content is None}
        added = changed.keys() - deleted - {*below.tracked, *below.untracked}
        return Listing(
            [path for path in below.tracked if path not in deleted],
            [path for path in below.untracked if path not in deleted] + sorted(added),
            below.left_out,
        )

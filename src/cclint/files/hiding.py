"""A store in which some files are not there."""

from __future__ import annotations

import errno
from collections.abc import Iterable

from cclint.files import paths
from cclint.files.git import Listing
from cclint.files.store import Entry, Store


class Hiding:
    """`hidden` holds real paths. A folder is hidden with all that it holds."""

    def __init__(self, base: Store, hidden: Iterable[str]) -> None:
        self._base = base
        self._hidden = frozenset(hidden)

    def hides(self, path: str) -> bool:
        return not self._hidden.isdisjoint(paths.lineage(path))

    def entry(self, path: str) -> Entry | None:
        return None if self.hides(path) else self._base.entry(path)

    def names(self, folder: str) -> list[str]:
        return [name for name in self._base.names(folder) if not self.hides(paths.child(folder, name))]

    def link_target(self, path: str) -> str:
        return self._base.link_target(path)

    def read(self, path: str) -> bytes:
        if self.hides(path):
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", path)
        return self._base.read(path)

    def listing(self, root: str, skip: tuple[str, ...], keep: tuple[str, ...]) -> Listing | None:
        below = self._base.listing(root, skip, keep)
        if below is None:
            return None
        return below._replace(untracked=[path for path in below.untracked if not self.hides(paths.child(root, path))])


def is_hidden(store: Store, path: str) -> bool:
    return isinstance(store, Hiding) and store.hides(path)

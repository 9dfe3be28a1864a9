"""The one way the model reads files."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.files import paths
from cclint.files.overlay import Content, Overlay
from cclint.files.store import Disk, Entry, Store
from cclint.source import Source

MAX_FILE_BYTES = 8 * 2**20
MAX_TEXT_BYTES = 2**20  # of a longer file that is not JSON, only the lines up to here are read
_MAX_LINKS = 40  # as in Linux


class Files:
    """A snapshot of a store: each answer is remembered. Links are followed unless a method says otherwise.

    No content is read from outside `boundary`, so a link or an import cannot make cclint print it.
    `earlier` is a view whose unchanged sources, with all that was parsed from them, are used again.
    `anchors` are real folders. No other way leads onto a Windows share, so that no path in a file opens a connection.
    """

    def __init__(
        self,
        store: Store | None = None,
        boundary: str | None = None,
        earlier: Files | None = None,
        anchors: tuple[str, ...] = (),
    ) -> None:
        self.store = store or Disk()
        self.boundary = boundary
        self.unreadable: dict[str, str] = {}  # path to the reason
        self._entries: dict[str, Entry | None] = {}
        self._anchors: tuple[str, ...] = earlier._anchors if earlier else anchors
        self._real = {anchor: anchor for anchor in self._anchors}
        self._names: dict[str, list[str]] = {}
        self._sources: dict[str, tuple[Entry, Source]] = dict(earlier._sources) if earlier else {}

    def with_content(self, path: str, content: Content) -> Files:
        """This snapshot, but for the file at one real path."""
        files = Files(Overlay(self.store, {path: content}), self.boundary, self)
        files._entries = self._entries | {path: content.entry}
        files._real, files._names = dict(self._real), dict(self._names)
        return files

    def has_seen(self, path: str) -> bool:
        return path in self._entries

    def is_outdated(self) -> bool:
        """Whether anything that was looked at has since come, gone or changed."""
        return any(self.store.entry(path) != entry for path, entry in list(self._entries.items()))

    def own_entry(self, path: str) -> Entry | None:
        """What is at `path` itself, which may be a link."""
        return self._entry(paths.child(self.real(paths.parent(path)), paths.name(path)))

    def entry(self, path: str) -> Entry | None:
        entry = self._entry(self.real(path))
        return None if entry and entry.kind == "link" else entry

    def exists(self, path: str) -> bool:
        return self.entry(path) is not None

    def is_file(self, path: str) -> bool:
        entry = self.entry(path)
        return entry is not None and entry.kind == "file"

    def is_folder(self, path: str) -> bool:
        entry = self.entry(path)
        return entry is not None and entry.kind == "folder"

    def link_target(self, path: str) -> str | None:
        """The target as written, if `path` is a link."""
        entry = self.own_entry(path)
        if entry is None or entry.kind != "link":
            return None
        return self.store.link_target(paths.child(self.real(paths.parent(path)), paths.name(path)))

    def real(self, path: str) -> str:
        """`path` with every link resolved, as far as it leads."""
        return self._real.get(path) or self._resolve(path, _MAX_LINKS)

    def names(self, folder: str) -> list[str]:
        """The sorted names in `folder`, or none if it is not one."""
        if folder not in self._names:
            try:
                self._names[folder] = sorted(self.store.names(self.real(folder))) if self.is_folder(folder) else []
            except OSError as error:
                self._names[folder] = []
                self.unreadable[folder] = error.strerror or str(error)
        return self._names[folder]

    def walk(self, folder: str) -> Iterator[str]:
        """Everything below `folder` but folders, ignored or not, dangling links included. No folder is seen twice."""
        seen: set[str] = set()
        pending = [folder] if self.is_folder(folder) else []
        while pending:
            path = pending.pop()
            if not self.is_folder(path):
                yield path
            elif self.real(path) not in seen and self.may_read(path):
                seen.add(self.real(path))
                pending += (paths.child(path, name) for name in reversed(self.names(path)))

    def may_read(self, path: str) -> bool:
        return self.boundary is None or paths.is_within(self.real(path), self.boundary)

    def read(self, path: str) -> Source | None:
        """The text at `path`, under its real path. Why something that is there cannot be read goes in `unreadable`."""
        real, entry = self.real(path), self.entry(path)
        if entry is None or entry.kind == "folder" or not self.may_read(real):
            return None
        known = self._sources.get(real)
        if known and known[0] == entry:
            return known[1]
        if entry.kind != "file":
            self.unreadable[real] = "it is not a regular file"
        elif entry.size > MAX_FILE_BYTES:
            self.unreadable[real] = f"it is larger than cclint's limit of {MAX_FILE_BYTES // 2**20} MiB"
        else:
            try:
                self._sources[real] = entry, self._load(real)
                return self._sources[real][1]
            except OSError as error:
                self.unreadable[real] = error.strerror or str(error)
        return None

    def has_changed(self, path: str) -> bool:
        """Whether the store no longer holds what this view saw at that real path."""
        if self.store.entry(path) != self._entry(path):
            return True
        # File times are coarse enough to miss a quick second save.
        entry, source = self._sources.get(path, (None, None))
        return source is not None and entry == self._entry(path) and self._load(path).text != source.text

    def _load(self, real: str) -> Source:
        data = self.store.read(real)
        if len(data) <= MAX_TEXT_BYTES or real.endswith((".json", ".jsonl")):
            return Source.decode(real, data)
        source = Source.decode(real, data[: data.rfind(b"\n", 0, MAX_TEXT_BYTES) + 1 or MAX_TEXT_BYTES])
        source.is_cut = True
        return source

    def _entry(self, path: str) -> Entry | None:
        if path not in self._entries:
            self._entries[path] = self.store.entry(path)
        return self._entries[path]

    def _resolve(self, path: str, links_left: int) -> str:
        unresolved = []
        while path not in self._real and paths.parent(path) != path:
            unresolved.append(path)
            path = paths.parent(path)
        real = self._real.get(path, path)
        for step in reversed(unresolved):
            folder, name = real, paths.name(step)
            real = paths.parent(real) if name == ".." else paths.child(real, name)
            entry = self._entry(real)
            if entry and entry.kind == "link" and links_left:
                self._real[step] = real  # a loop ends here
                real = self._resolve(paths.join(folder, self.store.link_target(real)), links_left - 1)
            self._real[step] = real
        return real

"""Where cclint keeps the memories that it has archived: a dot folder, which Claude Code does not index."""

from __future__ import annotations

import json
from typing import NamedTuple

from cclint.claude.memory.auto import AutoMemory
from cclint.errors import CclintError
from cclint.files import paths
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

FORMAT_VERSION = 1


class IndexEntry(NamedTuple):
    text: str
    line: int  # counted from its heading
    heading: str  # of the section that it stood in


class Archived(NamedTuple):
    """A memory's file, unchanged, and beside it a record of where it came from."""

    stored: str
    path: str  # from the memory folder
    date: str
    index_entries: list[IndexEntry]

    @property
    def name(self) -> str:
        return self.stored.rpartition("/.archive/")[2].removesuffix(".md")

    @property
    def record_path(self) -> str:
        return f"{self.stored}.json"

    @property
    def record(self) -> str:
        entries = [entry._asdict() for entry in self.index_entries]
        record = {"version": FORMAT_VERSION, "path": self.path, "date": self.date, "index_entries": entries}
        return json.dumps(record, indent=2, ensure_ascii=False) + "\n"


def archive_folder(auto: AutoMemory) -> str:
    return paths.child(auto.workspace.files.real(auto.folder), ".archive")


def archived_names(auto: AutoMemory) -> list[str]:
    folder = archive_folder(auto)
    stored = (path for path in auto.workspace.files.walk(folder) if path.endswith(".md"))
    return sorted(paths.relative(path, folder).removesuffix(".md") for path in stored)


def read_archived(auto: AutoMemory, name: str) -> Archived:
    """A memory whose record is lost can still come back, under its own name."""
    stored, shown = paths.child(archive_folder(auto), f"{name}.md"), auto.workspace.shown
    source = auto.workspace.files.read(f"{stored}.json")
    if source is None:
        return Archived(stored, f"{name}.md", "", [])
    return _parse(source, stored, shown(source.path))


def _parse(source: Source, stored: str, shown: str) -> Archived:
    record = parse_json(source).root
    version, path = record.get("version"), record.string_at("path") or ""
    if version and version.value != FORMAT_VERSION:
        raise CclintError(f"{shown}: this cclint reads archives of version {FORMAT_VERSION}. Upgrade it.")
    if version is None or not path.endswith(".md") or {"", ".."} & set(path.replace("\\", "/").split("/")):
        raise CclintError(f"{shown} is damaged. Delete it to restore the memory without its index line.")
    entries = record.items_at("index_entries")
    lines = [
        IndexEntry(entry.string_at("text") or "", _line_number(entry.get("line")), entry.string_at("heading") or "")
        for entry in entries
    ]
    return Archived(stored, path, record.string_at("date") or "", lines)


def _line_number(node: Node | None) -> int:
    return max(node.value, 1) if node and isinstance(node.value, int) else 1

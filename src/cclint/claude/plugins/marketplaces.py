"""Marketplaces: the catalogue file, and how settings name one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.plugins.manifest import METADATA, manifest_mismatches
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json
from cclint.syntax.shapes import FILLED, STRINGS, ListOf, Mismatch, OneOf, Record, Shape, Text, mismatches

CATALOGUE = ".claude-plugin/marketplace.json"
RESERVED_NAMES = (
    "agent-skills", "anthropic-agent-skills", "anthropic-marketplace", "anthropic-plugins", "claude-code-marketplace",
    "claude-code-plugins", "claude-community", "claude-plugins-community", "claude-plugins-official",
    "first-party-plugins", "healthcare", "knowledge-work-plugins", "life-sciences",
)  # fmt: skip

MARKETPLACE_NAME = Text(r"[^\s/\\]+")
COMMIT = Text("[0-9a-f]{40}")
_ABOUT = dict.fromkeys(("version", "description"), "string")
_CATALOGUE = Record(
    {
        "name": MARKETPLACE_NAME,
        "owner": Record({"name": FILLED}, ("name",)),
        "plugins": ListOf("any"),
        "metadata": Record(_ABOUT),
        **_ABOUT,
    },
    ("name", "owner", "plugins"),
)
_ENTRY = Record({**METADATA, "category": "string", "tags": STRINGS, "strict": "boolean"}, ("source",))
LOCAL_SOURCE = Text(r"\.|\./(?!(?:.*/)?\.\.(?:/|$)).*")  # `.`, or `./plugins/qa` with no `..`
# Each kind of source, and the keys that it needs.
PLUGIN_SOURCES = {
    "github": ("repo",), "url": ("url",), "git-subdir": ("url", "path"), "npm": ("package",), "archive": ("url",),
    "command": ("command",),
}  # fmt: skip
MARKETPLACE_SOURCES = {
    "github": ("repo",), "git": ("url",), "url": ("url",), "npm": ("package",), "directory": ("path",),
    "file": ("path",), "settings": (),
}  # fmt: skip
# Kinds that Claude Code refuses where they are not listed above. Any other may be a newer release's.
_REFUSED_KINDS = ("git", "gitlab", "local", "path", "folder", "directory", "file", "http", "https")


class Marketplace(NamedTuple):
    source: Source
    folder: str

    @property
    def root(self) -> Node:
        return parse_json(self.source).root

    @property
    def name(self) -> str:
        return self.root.string_at("name") or ""

    @property
    def entries(self) -> list[Node]:
        return self.root.items_at("plugins")

    @property
    def mismatches(self) -> list[Mismatch]:
        """Each one alone keeps the marketplace from being added."""
        return [] if parse_json(self.source).faults else list(mismatches(self.root, _CATALOGUE))

    def folder_of(self, entry: Node) -> str | None:
        """Where the entry's plugin lies, if in this repository."""
        written = entry.string_at("source")
        if not written or "://" in written:
            return None
        base = self.root.string_at("metadata", "pluginRoot") if self._is_bare_name(written) else None
        return paths.join(self.folder, f"{base}/{written}" if base else written)

    def refused_base(self, entry: Node) -> Node | None:
        """The `pluginRoot` that the entry's source counts from, if it leads out of the marketplace."""
        base = self.root.get("metadata", "pluginRoot") if self._is_bare_name(entry.string_at("source") or "") else None
        steps = (base.string or ".").split("/") if base else ["."]
        return base if ".." in steps or not steps[0] else None

    def entry_mismatches(self, entry: Node, release: releases.Release) -> list[Mismatch]:
        """Each one alone keeps that plugin from being installed."""
        found = list(mismatches(entry, _ENTRY))
        if entry.kind == "object":
            found += manifest_mismatches(entry, release)
        if (source := entry.get("source")) and not self._is_bare_name(source.string or ""):
            found += _source_mismatches(source, PLUGIN_SOURCES) if source.fields else mismatches(source, LOCAL_SOURCE)
        return found

    def _is_bare_name(self, written: str) -> bool:
        return written.strip(".") != "" and "/" not in written and bool(self.root.get("metadata", "pluginRoot"))


@remembered
def marketplaces_in(workspace: Workspace) -> list[Marketplace]:
    found = (marketplace_at(workspace, folder) for folder in workspace.layout.holders_of(".claude-plugin"))
    return [marketplace for marketplace in found if marketplace]


def marketplace_at(workspace: Workspace, folder: str) -> Marketplace | None:
    source = workspace.files.read(paths.child(folder, CATALOGUE))
    return Marketplace(source, folder) if source else None


def declaration_mismatches(declared: Node) -> Iterator[Mismatch]:
    """Of a member of `extraKnownMarketplaces` in settings."""
    source = declared.get("source")
    if source and source.kind == "object":
        return _source_mismatches(source, MARKETPLACE_SOURCES)
    return mismatches(declared, Record({"source": Record({}, ("source",))}, ("source",)))


def _source_mismatches(source: Node, kinds: dict[str, tuple[str, ...]]) -> Iterator[Mismatch]:
    kind = source.string_at("source") or ""
    if kind in kinds:
        pins: dict[str, Shape] = {"ref": "string", "sha": COMMIT}
        fields = {**(pins if kinds is PLUGIN_SOURCES else {}), **dict.fromkeys(kinds[kind], "string")}
        yield from mismatches(source, Record(fields, kinds[kind]))
    elif not kind or "/" in kind or kind.lower() in (*kinds, *_REFUSED_KINDS):
        yield from mismatches(source, Record({"source": OneOf(tuple(kinds))}, ("source",)))

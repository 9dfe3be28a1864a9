"""What Claude Code accepts in a plugin's manifest, and in its table of language servers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.mcp.servers import is_server_table, server_mismatches
from cclint.syntax.data import Node
from cclint.syntax.shapes import FILLED, STRINGS, ListOf, MapOf, Mismatch, OneOf, Record, Shape, Text, mismatches


class Component(NamedTuple):
    default: str  # where it lies unless the manifest says otherwise
    suffix: str = ""  # of every path that the manifest gives for it
    replaces_default: bool = False
    may_be_inline: bool = False

    @property
    def path(self) -> Text:
        bundle = r"|.+\.(?:mcpb|dxt)" if self.default == ".mcp.json" else ""
        return Text(rf"\./.*{re.escape(self.suffix)}{bundle}")


COMPONENTS = {
    "skills": Component("skills"),
    "commands": Component("commands", replaces_default=True),
    "agents": Component("agents", ".md", replaces_default=True),
    "outputStyles": Component("output-styles", replaces_default=True),
    "workflows": Component("workflows"),
    "hooks": Component("hooks/hooks.json", ".json", may_be_inline=True),
    "mcpServers": Component(".mcp.json", ".json", may_be_inline=True),
    "lspServers": Component(".lsp.json", ".json", may_be_inline=True),
}
NAME = Text(r"[^\s@:/\\]+")
URL = Text(r"\s*[A-Za-z][\w+.-]*:.+")
PROGRAM = Text(r"/.+|[^ ]+")  # an absolute path, or one word
# In a manifest, a mismatch among these costs only the field. In a marketplace's entry, it costs the plugin.
METADATA: dict[str, Shape] = {
    **dict.fromkeys(("description", "displayName", "repository", "license"), "string"),
    "author": Record({"name": FILLED}, ("name",)),
    "homepage": URL,
    "keywords": STRINGS,
}
SETTINGS_KEYS = ("agent", "subagentStatusLine")  # all that a plugin may set

_OPTION = Record(
    {
        "type": OneOf(("string", "number", "boolean", "directory", "file")),
        **dict.fromkeys(("title", "description"), "string"),
        **dict.fromkeys(("sensitive", "required", "multiple"), "boolean"),
        **dict.fromkeys(("default", "min", "max", "options"), "any"),
    },
    ("type", "title", "description"),
    closed=True,
)
_MANIFEST = Record(
    {
        "name": NAME,
        "version": "string",
        "defaultEnabled": "boolean",
        "dependencies": ListOf("any"),
        "userConfig": MapOf(_OPTION),
        "channels": ListOf(Record({"server": FILLED}, ("server",))),
        "settings": "object",
    },
    ("name",),
)
_LANGUAGE_SERVER = Record(
    {
        "command": PROGRAM,
        "extensionToLanguage": MapOf(FILLED),
        "args": STRINGS,
        "transport": OneOf(("stdio", "socket")),
        "env": MapOf("string"),
        **dict.fromkeys(("startupTimeout", "shutdownTimeout"), "count"),
        **dict.fromkeys(("restartOnCrash", "diagnostics"), "boolean"),
        **dict.fromkeys(("initializationOptions", "settings", "workspaceFolder", "maxRestarts"), "any"),
    },
    ("command", "extensionToLanguage"),
    closed=True,
)


def listed_in(manifest: Node, key: str) -> list[Node]:
    """A component's paths and inline tables, of which there may be one or a list."""
    field = manifest.get(key)
    return [] if field is None else field.items if field.kind == "array" else [field]


def manifest_mismatches(manifest: Node, release: releases.Release) -> Iterator[Mismatch]:
    """Each one alone keeps the whole plugin from loading."""
    yield from mismatches(manifest, _MANIFEST)
    for item in manifest.items_at("dependencies"):
        yield from mismatches(item, Record({"name": FILLED}, ("name",)) if item.kind == "object" else FILLED)
    for option in manifest.fields_at("userConfig").values():
        if not re.fullmatch(r"[A-Za-z_]\w*", option.name):
            yield Mismatch(option, constraint="option-name")
    for key in COMPONENTS:
        for node in listed_in(manifest, key):
            if not (key == "skills" and node.string == "." and releases.PLUGIN_SKILLS_MAY_BE_DOT.at(release)):
                yield from _component_mismatches(key, node)


def language_server_mismatches(table: Node) -> Iterator[Mismatch]:
    """Each one alone costs every server of the table."""
    if (wrapper := table.get("lspServers")) and not wrapper.get("command"):
        yield Mismatch(wrapper, constraint="no-wrapper")
        return
    yield from mismatches(table, MapOf(_LANGUAGE_SERVER))
    for languages in filter(None, (server.get("extensionToLanguage") for server in table.fields.values())):
        if languages.value == {}:
            yield Mismatch(languages, constraint="some-extension")
        for language in languages.fields.values():
            if not language.name.startswith("."):
                yield Mismatch(language, constraint="extension-dot")


def _component_mismatches(key: str, node: Node) -> Iterator[Mismatch]:
    component = COMPONENTS[key]
    if node.kind == "object" and key == "commands" and node.key:
        yield from mismatches(node, MapOf(Record({"source": component.path, "content": "string"})))
        for command in node.fields.values():
            if command.kind == "object" and bool(command.get("source")) == bool(command.get("content")):
                yield Mismatch(command, constraint="source-or-content")
    elif node.kind != "object" or not component.may_be_inline:
        yield from mismatches(node, component.path)
    elif key == "lspServers":
        yield from language_server_mismatches(node)
    elif key == "mcpServers":
        for server in node.fields.values():
            if is_server_table(server):
                yield Mismatch(server, constraint="no-wrapper")
            else:
                yield from server_mismatches(server)

"""What Claude Code accepts in a plugin's manifest, and in its table of language servers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.mcp.servers import is_server_table, server_misfits
from cclint.syntax.data import Node
from cclint.syntax.shapes import FILLED, STRINGS, ListOf, MapOf, Misfit, Record, Shape, Text, misfits, one_of


class Component(NamedTuple):
    default: str  # where it lies unless the manifest says otherwise
    suffix: str = ""  # of every path that the manifest gives for it
    replaces_default: bool = False
    may_be_inline: bool = False

    @property
    def path(self) -> Text:
        ending = f" and ends with `{self.suffix}`" if self.suffix else ""
        bundle = r"|.+\.(?:mcpb|dxt)" if self.default == ".mcp.json" else ""
        return Text(rf"\./.*{re.escape(self.suffix)}{bundle}", f"a path that begins with `./`{ending}")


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
NAME = Text(r"[^\s@:/\\]+", "a name with no space, `@`, `:` or slash")
# In a manifest, a misfit among these costs only the field. In a marketplace's entry, it costs the plugin.
METADATA: dict[str, Shape] = {
    **dict.fromkeys(("description", "displayName", "repository", "license"), "string"),
    "author": Record({"name": FILLED}, ("name",)),
    "homepage": Text(r"\s*[A-Za-z][\w+.-]*:.+", "a URL"),
    "keywords": STRINGS,
}
SETTINGS_KEYS = ("agent", "subagentStatusLine")  # all that a plugin may set

_OPTION = Record(
    {
        "type": one_of("string", "number", "boolean", "directory", "file"),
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
        "command": Text(r"/.+|[^ ]+", "a program alone, with its arguments in `args`"),
        "extensionToLanguage": MapOf(FILLED),
        "args": STRINGS,
        "transport": one_of("stdio", "socket"),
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


def manifest_misfits(manifest: Node, release: releases.Release) -> Iterator[Misfit]:
    """Each one alone keeps the whole plugin from loading."""
    yield from misfits(manifest, _MANIFEST)
    for item in manifest.items_at("dependencies"):
        yield from misfits(item, Record({"name": FILLED}, ("name",)) if item.kind == "object" else FILLED)
    for option in manifest.fields_at("userConfig").values():
        if not re.fullmatch(r"[A-Za-z_]\w*", option.name):
            yield Misfit(option, reason="an option's name may hold only letters, digits and `_`")
    for key in COMPONENTS:
        for node in listed_in(manifest, key):
            if not (key == "skills" and node.string == "." and releases.PLUGIN_SKILLS_MAY_BE_DOT.at(release)):
                yield from _component_misfits(key, node)


def language_server_misfits(table: Node) -> Iterator[Misfit]:
    """Each one alone costs every server of the table."""
    if (wrapper := table.get("lspServers")) and not wrapper.get("command"):
        yield Misfit(wrapper, reason="language servers take no `lspServers` wrapper here")
        return
    yield from misfits(table, MapOf(_LANGUAGE_SERVER))
    for languages in filter(None, (server.get("extensionToLanguage") for server in table.fields.values())):
        if languages.value == {}:
            yield Misfit(languages, reason="`extensionToLanguage` names no extension")
        for language in languages.fields.values():
            if not language.name.startswith("."):
                yield Misfit(language, reason="an extension must begin with a dot")


def _component_misfits(key: str, node: Node) -> Iterator[Misfit]:
    component = COMPONENTS[key]
    if node.kind == "object" and key == "commands" and node.key:
        yield from misfits(node, MapOf(Record({"source": component.path, "content": "string"})))
        for command in node.fields.values():
            if command.kind == "object" and bool(command.get("source")) == bool(command.get("content")):
                yield Misfit(command, reason="a command needs either `source` or `content`")
    elif node.kind != "object" or not component.may_be_inline:
        yield from misfits(node, component.path)
    elif key == "lspServers":
        yield from language_server_misfits(node)
    elif key == "mcpServers":
        for server in node.fields.values():
            nested = [Misfit(server, reason="servers take no second wrapper here")] * is_server_table(server)
            yield from nested or server_misfits(server)

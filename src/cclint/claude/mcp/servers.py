"""MCP servers as they are declared, and which of them Claude Code accepts."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.encodings import is_accepted
from cclint.claude.settings.files import Settings
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json
from cclint.syntax.shapes import FILLED, STRINGS, ListOf, MapOf, Mismatch, OneOf, Record, Shape, mismatches

REMOTE_TYPES = ("http", "streamable-http", "sse", "ws")
TYPES = ("stdio", *REMOTE_TYPES)
RESERVED_NAMES = ("workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser")
URL_KEYS = ("url", "serverUrl", "httpUrl", "endpoint", "uri", "baseUrl")  # Claude Code's, then other tools'

_COMMON: dict[str, Shape] = {"timeout": "count", "alwaysLoad": "boolean"}
_STDIO = Record({"command": FILLED, "args": STRINGS, "env": MapOf("string"), **_COMMON}, ("command",))
_OAUTH = Record({"clientId": "string", "callbackPort": "count", "scopes": "string"})
_REMOTE = Record({"url": "string", "headers": MapOf("string"), "headersHelper": "string", **_COMMON}, ("url",))
_HTTP = Record({**_REMOTE.fields, "oauth": _OAUTH, "tools": ListOf("object")}, _REMOTE.required)


class McpServer(NamedTuple):
    node: Node
    scope: Scope
    folder: str  # the session's folder, or for a plugin's server the plugin's root

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def source(self) -> Source:
        return self.node.source

    @property
    def is_remote(self) -> bool:
        return self.node.string_at("type") in REMOTE_TYPES

    @property
    def mismatches(self) -> list[Mismatch]:
        """Why Claude Code drops it."""
        if self.name in RESERVED_NAMES and self.scope is not Scope.PLUGIN:
            return [Mismatch(self.node, constraint="reserved-name")]
        return server_mismatches(self.node)

    @property
    def values(self) -> list[Node]:
        """The strings in which Claude Code expands variables."""
        fields = map(self.node.get, ("url", "headers") if self.is_remote else ("command", "args", "env"))
        return [node for field in fields if field for node in field.members or [field] if node.string]


class McpFile(NamedTuple):
    source: Source
    scope: Scope
    servers: list[McpServer]  # as written: a file that is not strict JSON gives Claude Code none of them

    @property
    def is_plugin_part(self) -> bool:
        """A file of its own in a plugin, as against the manifest."""
        return self.scope is Scope.PLUGIN and not is_manifest(self.source)


def server_mismatches(server: Node) -> list[Mismatch]:
    kind = server.get("type")
    if kind and kind.string not in TYPES:
        return [Mismatch(kind, OneOf(TYPES))]
    if kind and kind.string != "stdio":
        return list(mismatches(server, _REMOTE if kind.string == "ws" else _HTTP))
    if url_of(server) and not server.get("command"):
        return [Mismatch(server, missing="type")]
    return list(mismatches(server, _STDIO))


def is_manifest(source: Source) -> bool:
    """Whether the servers in `source` are written inline, in a plugin's manifest or a marketplace's entry."""
    return paths.name(source.path) in ("plugin.json", "marketplace.json")


def url_of(server: Node) -> Node | None:
    return next(filter(None, map(server.get, URL_KEYS)), None)


def looks_like_server(node: Node) -> bool:
    return any(field and not field.fields for field in (node.get("command"), url_of(node)))


def is_server_table(node: Node) -> bool:
    return not looks_like_server(node) and any(map(looks_like_server, node.fields.values()))


def name_in_tools(server_name: str) -> str:
    """The server's part of `mcp__server__tool`. Settings name servers in this form too."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", server_name)


def needs_approval(server: McpServer, settings: Settings) -> bool:
    """Once, in an interactive session. `claude -p` starts every server unasked."""
    every = settings.value("enableAllProjectMcpServers")
    enabled = {name_in_tools(node.string or "") for node in settings.items("enabledMcpjsonServers")}
    return server.scope is Scope.PROJECT and not (every and every.value) and name_in_tools(server.name) not in enabled


def servers_in(table: Node | None, scope: Scope, folder: str) -> list[McpServer]:
    """Leaves out what is plainly no server: a comment, or a table nested by mistake."""
    members = table.fields.values() if table else ()
    entries = (node for node in members if not is_server_table(node) and not re.match(r"\$|//|_?comment", node.name))
    return [McpServer(node, scope, folder) for node in entries]


@remembered
def mcp_files_at(workspace: Workspace, cwd: str) -> list[McpFile]:
    """The files that a session reads, weakest first."""
    found = []
    if state := workspace.files.read(workspace.home.state_file):
        root = parse_json(state).root
        servers = servers_in(root.get("mcpServers"), Scope.USER, cwd)
        servers += servers_in(root.get("projects", workspace.root, "mcpServers"), Scope.LOCAL, cwd)
        found.append(McpFile(state, Scope.USER, servers))
    for folder in paths.lineage(cwd):
        if source := workspace.files.read(paths.child(folder, ".mcp.json")):
            servers = servers_in(parse_json(source).root.get("mcpServers"), Scope.PROJECT, folder)
            found.append(McpFile(source, Scope.PROJECT, servers))
    return found


def servers_in_force(files: list[McpFile], disabled: list[Node]) -> list[McpServer]:
    read = (file for file in files if is_accepted(file.source, file.is_plugin_part))
    servers = [server for file in read for server in file.servers if not server.mismatches]
    off = {name_in_tools(name.string or "") for name in disabled}
    wanted = [s for s in servers if s.scope is not Scope.PROJECT or name_in_tools(s.name) not in off]
    by_strength = sorted(wanted, key=lambda server: server.scope is Scope.LOCAL)
    return list({(s.name, s.scope is Scope.PLUGIN and s.folder): s for s in by_strength}.values())

"""MCP servers as they are declared."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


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


class McpFile(NamedTuple):
    source: Source
    scope: Scope
    servers: list[McpServer]  # as written: a file that is not strict JSON gives Claude Code none of them


@remembered
def mcp_files_at(workspace: Workspace, cwd: str) -> list[McpFile]:
    """The files that a session reads, weakest first."""
    found = []
    if state := workspace.files.read(workspace.home.state_file):
        root = parse_json(state).root
        servers = [McpServer(node, Scope.USER, cwd) for node in root.fields_at("mcpServers").values()]
        local = root.fields_at("projects", workspace.root, "mcpServers")
        found.append(McpFile(state, Scope.USER, servers + [McpServer(n, Scope.LOCAL, cwd) for n in local.values()]))
    for folder in paths.lineage(cwd):
        if source := workspace.files.read(paths.child(folder, ".mcp.json")):
            nodes = parse_json(source).root.fields_at("mcpServers").values()
            found.append(McpFile(source, Scope.PROJECT, [McpServer(node, Scope.PROJECT, folder) for node in nodes]))
    return found


def servers_in_force(files: list[McpFile], disabled: list[Node]) -> list[McpServer]:
    servers = [server for file in files if not parse_json(file.source).faults for server in file.servers]
    off = {name.string for name in disabled}
    wanted = [server for server in servers if server.scope is not Scope.PROJECT or server.name not in off]
    return list({server.name: server for server in sorted(wanted, key=lambda s: s.scope is Scope.LOCAL)}.values())

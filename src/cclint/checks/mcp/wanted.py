"""The servers that are meant to start. Nothing is lost if one of the others cannot."""

from cclint.claude.mcp.servers import McpServer, name_in_tools
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.syntax.data import Node


def wanted_servers(project: Project) -> list[McpServer]:
    return [one for one in project.mcp_servers if not is_marked_off(one.node) and not is_disabled(one, project)]


def is_marked_off(entry: Node) -> bool:
    """By another tool's key, which Claude Code ignores."""
    return any(map(is_off_switch, entry.fields.values()))


def is_off_switch(field: Node) -> bool:
    return (field.name, field.value) in (("disabled", True), ("enabled", False))


def is_disabled(server: McpServer, project: Project) -> bool:
    if server.scope is not Scope.PROJECT:
        return False
    disabled = project.session_for(server.folder).settings.items("disabledMcpjsonServers")
    return name_in_tools(server.name) in (name_in_tools(item.string or "") for item in disabled)


def is_declared_again(server: McpServer, project: Project) -> bool:
    """Whether a later file of its plugin, such as the manifest, has a server of that name, which replaces it."""
    own = [
        one
        for one in project.mcp_servers
        if (one.name, one.scope, one.folder) == (server.name, server.scope, server.folder)
    ]
    return server.scope is Scope.PLUGIN and own[-1].source is not server.source

"""Shared servers that start for some people only."""

import re
from collections.abc import Iterator

from cclint.checks.mcp.scripts import is_file
from cclint.checks.mcp.wanted import wanted_servers
from cclint.checks.rule import PROVEN, WARNING, Context, file_rule
from cclint.claude.mcp.launch import program_of, started_files
from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope
from cclint.finding import Finding
from cclint.phrases import quoted

# `/Users/dana/`, `/home/dana/` or `C:\Users\`, but not the home folders that images and runners share.
_HOME_FOLDER = r"/(?:Users|home)/(?!(?:Shared|linuxbrew|node|vscode|runner|ubuntu)/)[^/]+/|[A-Z]:[\\/]Users[\\/]"


@file_rule("mcp-server-not-portable", WARNING, wanted_servers)
def mcp_server_not_portable(server: McpServer, context: Context) -> Iterator[Finding]:
    workspace, name = context.workspace, quoted(server.name)
    if server.mismatches or server.is_remote or server.scope not in (Scope.PROJECT, Scope.PLUGIN):
        return
    if program_of(server) == "cmd" and workspace.is_shared(server.source.path):
        remedy = "Name the program itself. Whoever needs `cmd /c` can add their own copy with `claude mcp add`."
        message = f"Only Windows has `cmd`, so {name} fails on Linux and macOS."
        yield Finding(PROVEN, server.node.fields["command"].span, message, remedy)
    if server.scope is Scope.PLUGIN:
        return
    for word in started_files(server):
        if folder := _start_folder_without(server, word.string or "", context):
            message = f"If someone starts Claude Code in {quoted(folder)}, this path is not found and {name} fails."
            remedy = f"Give {quoted(folder)} its own `.mcp.json`, with this server and the path from there."
            yield Finding(PROVEN, word.span, message, remedy)


@file_rule("mcp-personal-path", WARNING, wanted_servers)
def mcp_personal_path(server: McpServer, context: Context) -> Iterator[Finding]:
    if server.scope not in (Scope.PROJECT, Scope.PLUGIN):
        return
    for word in started_files(server):
        if re.match(_HOME_FOLDER, word.string or "") and context.workspace.is_shared(word.span.path):
            message = f"This path is in one person's home folder, so {quoted(server.name)} fails for everyone else."
            yield Finding(PROVEN, word.span, message, "Give a path inside the repository, or a program on the PATH.")


def _start_folder_without(server: McpServer, written: str, context: Context) -> str | None:
    """A folder below with its own `.claude`, whose sessions start the server and do not find this file."""
    workspace = context.workspace
    if written.startswith("/") or not is_file(server, written, workspace):
        return None
    for session in context.project.sessions:
        starts_it = any(other.node is server.node for other in session.mcp_servers)
        if starts_it and not is_file(server._replace(folder=session.cwd), written, workspace):
            return workspace.shown(session.cwd)
    return None

"""Files of MCP servers that lie where Claude Code does not look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks.files.launchers import is_put_to_use
from cclint.checks.mcp.wanted import is_marked_off
from cclint.checks.rule import ERROR, SUSPECTED, Context, project_rule
from cclint.claude.mcp.servers import is_server_table, looks_like_server
from cclint.claude.project import Project
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_FILE_NAMES = (
    ".mcp.json", "mcp.json", ".mcp.jsonc", ".mcp.local.json", "mcp-servers.json", "mcp_servers.json",
    "mcpservers.json", "mcp-config.json", "mcp_config.json", "claude_desktop_config.json", ".claude.json",
)  # fmt: skip
_NAMES_OUTSIDE_FOLDER = (".mcp.json", "mcp.json", ".mcp.jsonc", ".mcp.local.json", ".claude.json")
_OF_OTHER_TOOLS = (".vscode/mcp.json", ".cursor/mcp.json", "claude_desktop_config.json")


class _UnreadFile(NamedTuple):
    table: Node
    belongs_in: str
    evidence: Evidence  # proven where, by its name or place, it cannot be meant for another tool


@project_rule("mcp-file-not-read", ERROR)
def mcp_file_not_read(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    declared = {server.name for server in project.mcp_servers}
    for table, belongs_in, evidence in (*_asked_for_elsewhere(project), *_in_wrong_places(project)):
        entries = [node for name, node in table.fields.items() if name not in declared and looks_like_server(node)]
        lost = [node for node in entries if not is_marked_off(node) and not node.name.startswith("_")]
        if lost:
            names = listed([quoted(server.name) for server in lost])
            message = f"Claude Code does not read this file, so it starts without {names}."
            yield Finding(evidence, entries[0].key_span, message, _help(workspace, table.source.path, belongs_in))


def _help(workspace: Workspace, path: str, belongs_in: str) -> str:
    if belongs_in == workspace.home.state_file:
        return "Add each server with `claude mcp add --scope user`."
    if ".local." in paths.name(path) or not workspace.is_shared(path):  # it may hold passwords
        return "Add each server with `claude mcp add`, which keeps it out of the repository."
    return f"Declare the servers that you want under `mcpServers` in `{workspace.shown(belongs_in)}`."


def _in_wrong_places(project: Project) -> Iterator[_UnreadFile]:
    workspace = project.workspace
    files, home = workspace.files, workspace.home
    places = [(session.cwd, ".claude") for session in project.sessions]
    places += ((plugin.folder, ".claude-plugin") for plugin in project.plugins)
    candidates = dict.fromkeys(_named(workspace, home.config, _FILE_NAMES), home.state_file)
    for folder, own in places:
        found = _named(workspace, folder, _NAMES_OUTSIDE_FOLDER)
        found += _named(workspace, paths.child(folder, own), _FILE_NAMES)
        candidates |= dict.fromkeys(found, paths.child(folder, ".mcp.json"))
    own_plugins = {plugin.folder for plugin in project.plugins if not plugin.serves_other_tools} - {workspace.root}
    read = {file.source for file in project.mcp_files}
    for path, belongs_in in candidates.items():
        source = files.read(path)
        if source is None or source in read or is_put_to_use(workspace, path):
            continue
        root = parse_json(source).root
        table = root.get("mcpServers") or root.get("servers") or root
        if is_server_table(table):
            name = paths.name(path).lower()
            is_in_own_folder = paths.parent(path) != paths.parent(belongs_in) or paths.parent(path) in own_plugins
            is_for_claude = is_in_own_folder if name == "mcp.json" else name.startswith(".")
            # Whoever wrote the right file too may have left this one behind, or keep it as a list to pick from.
            has_right_file = belongs_in != home.state_file and files.exists(belongs_in)
            yield _UnreadFile(table, belongs_in, Evidence.proven_if(is_for_claude and not has_right_file))


def _asked_for_elsewhere(project: Project) -> Iterator[_UnreadFile]:
    """Another tool's file, where the project's settings count on a server in it that Claude Code does not have."""
    workspace, declared = project.workspace, {server.name for server in project.mcp_servers}
    settings = [file.root for file in project.settings_files if file.scope in (Scope.PROJECT, Scope.LOCAL)]
    approved = {item.string for root in settings for item in root.items_at("enabledMcpjsonServers")}
    rules = (item.string or "" for root in settings for item in root.items_at("permissions", "allow"))
    approved.update(rule.split("__")[1] for rule in rules if rule.startswith("mcp__"))
    proper = paths.child(workspace.root, ".mcp.json")
    if approved <= declared or not workspace.is_surely_absent(proper):
        return
    for name in _OF_OTHER_TOOLS:
        if source := workspace.files.read(paths.child(workspace.root, name)):
            root = parse_json(source).root
            table = root.get("mcpServers") or root.get("servers")
            if table and (approved - declared) & table.fields.keys():
                yield _UnreadFile(table, proper, SUSPECTED)
                return


def _named(workspace: Workspace, folder: str, names: tuple[str, ...]) -> list[str]:
    present = workspace.files.names(folder) if workspace.files.may_read(folder) else []
    return [paths.child(folder, name) for name in present if name.lower() in names]

"""Servers that Claude Code never sees."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.mcp.servers import McpFile, is_manifest, is_server_table, looks_like_server
from cclint.claude.mcp.strays import stray_servers
from cclint.claude.workspace import Scope, Workspace
from cclint.finding import Finding
from cclint.fixes import mcp as fixes
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


@project_rule("mcp-file-not-read", ERROR, fix="unsafe")
def mcp_file_not_read(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    declared = {server.name for server in context.project.mcp_servers}
    for stray in stray_servers(context.project):
        lost = [node for name, node in stray.table.fields.items() if name not in declared and looks_like_server(node)]
        if lost:
            names = listed([quoted(server.name) for server in lost])
            yield Finding(
                ERROR if stray.is_claudes else WARNING,
                lost[0].key_span,
                f"Claude Code does not read this file, so it starts without {names}.",
                f"Declare servers under `mcpServers` in `{workspace.shown(stray.belongs_in)}`.",
                partial(fixes.adopt, workspace, stray, lost[0]),
            )


@file_rule("mcp-servers-misplaced", ERROR, lambda project: project.mcp_files, fix="unsafe")
def mcp_servers_misplaced(file: McpFile, context: Context) -> Iterator[Finding]:
    if is_manifest(file.source):
        return
    root = parse_json(file.source).root
    if file.scope is Scope.USER:
        yield from _under_misspelt_project(root.fields_at("projects"), context.workspace)
        return
    for stray in _outside_the_table(root, needs_wrapper=file.scope is Scope.PROJECT):
        yield Finding(
            ERROR,
            stray.key_span,
            "Claude Code starts only the servers directly under a top-level `mcpServers` object, and so not these.",
            'Write `{"mcpServers": {"name": {…}}}`.',
            partial(fixes.put_under_key, root, stray),
        )


def _under_misspelt_project(projects: dict[str, Node], workspace: Workspace) -> Iterator[Finding]:
    own = projects.get(workspace.root)
    for key, project in projects.items():
        lost = project.fields_at("mcpServers").keys() - (own.fields_at("mcpServers") if own else ())
        if lost and project is not own and workspace.resolve(workspace.home.folder, key) == workspace.root:
            message = "Claude Code looks a project up by its exact absolute path, so it starts without these servers."
            fix = None if own else partial(fixes.rekey, project, workspace.root)
            yield Finding(ERROR, project.key_span, message, f"Keep them under {quoted(workspace.root, 200)}.", fix)


def _outside_the_table(root: Node, needs_wrapper: bool) -> Iterator[Node]:
    wrapper = root.get("mcpServers")
    others = [node for node in root.fields.values() if node is not wrapper]
    if wrapper and wrapper.items:
        yield wrapper
    yield from filter(is_server_table, wrapper.fields.values() if wrapper else ())
    for table in (node for other in others for node in (other, *other.fields.values()) if is_server_table(node)):
        # Beside a filled `mcpServers`, a second table is another tool's, or servers set aside.
        if not root.fields_at("mcpServers"):
            yield table
    bare = [node for node in others if looks_like_server(node)]
    yield from bare if wrapper else bare[:needs_wrapper]

"""Servers in the right file, under the wrong key."""

from collections.abc import Iterator

from cclint.checks.rule import ERROR, PROVEN, Context, file_rule
from cclint.claude.mcp.servers import McpFile, is_manifest, is_server_table, looks_like_server
from cclint.claude.workspace import Scope, Workspace
from cclint.finding import Finding
from cclint.phrases import quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


@file_rule("mcp-servers-misplaced", ERROR, lambda project: project.mcp_files)
def mcp_servers_misplaced(file: McpFile, context: Context) -> Iterator[Finding]:
    if is_manifest(file.source):
        return
    root = parse_json(file.source).root
    if file.scope is Scope.USER:
        yield from _under_misspelt_project(root.fields_at("projects"), context.workspace)
        return
    for misplaced in _outside_the_table(root, needs_wrapper=file.scope is Scope.PROJECT):
        yield Finding(
            PROVEN,
            misplaced.key_span,
            "Claude Code does not start what is declared here. It reads only a top-level `mcpServers` object.",
            'Put each server directly under that key: `{"mcpServers": {"name": {…}}}`.',
        )


def _under_misspelt_project(projects: dict[str, Node], workspace: Workspace) -> Iterator[Finding]:
    own = projects.get(workspace.root)
    for key, project in projects.items():
        lost = project.fields_at("mcpServers").keys() - (own.fields_at("mcpServers") if own else ())
        if lost and project is not own and workspace.resolve(workspace.home.folder, key) == workspace.root:
            message = "Claude Code looks a project up by its exact absolute path, so it starts without these servers."
            remedy = f"Add them again with `claude mcp add`, from {quoted(workspace.root, 200)}."
            yield Finding(PROVEN, project.key_span, message, remedy)


def _outside_the_table(root: Node, needs_wrapper: bool) -> Iterator[Node]:
    wrapper = root.get("mcpServers")
    others = [node for node in root.fields.values() if node is not wrapper]
    if wrapper and wrapper.items:
        yield wrapper
    yield from filter(is_server_table, root.fields_at("mcpServers").values())
    # Beside a filled `mcpServers`, a second table is another tool's, or servers set aside.
    if not root.fields_at("mcpServers"):
        yield from (node for other in others for node in (other, *other.fields.values()) if is_server_table(node))
    bare = [node for node in others if looks_like_server(node)]
    if wrapper:
        yield from bare
    elif bare and needs_wrapper:
        yield bare[0]

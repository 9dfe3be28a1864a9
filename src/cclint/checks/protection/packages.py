"""Servers that run whatever a registry has on the day."""

from collections.abc import Iterator

from cclint.checks.rule import NOTE, PROVEN, Context, file_rule
from cclint.claude.mcp.packages import Package, fetched_packages
from cclint.claude.mcp.servers import McpFile
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding, Related
from cclint.phrases import listed, quoted
from cclint.syntax.json import parse_json


@file_rule("mcp-package-unpinned", NOTE, lambda project: project.mcp_files, security=5.0)
def mcp_package_unpinned(file: McpFile, context: Context) -> Iterator[Finding]:
    servers = (server for server in file.servers if not server.is_remote and not server.mismatches)
    fetched = ((server, package) for server in servers for package in fetched_packages(server.node))
    loose = [
        package
        for server, package in fetched
        if not package.is_pinned
        and (server.scope is Scope.PLUGIN or not _is_installed(package, server.folder, context))
    ]
    if loose:
        first, names = loose[0], listed([quoted(name) for name in dict.fromkeys(one.name for one in loose)], most=3)
        yield Finding(
            PROVEN,
            first.node.span,
            f"No exact version is given for {names}, so a new release runs with your rights before anyone has read it.",
            f"Name a version that you have checked, as in {quoted(f'{first.name}@1.2.3')}.",
            related=[Related(one.node.span, "nor here") for one in loose[1:]],
        )


def _is_installed(package: Package, folder: str, context: Context) -> bool:
    """npx runs the project's own copy, which its lock file pins, unless a tag asks for another."""
    manifest = context.workspace.files.read(paths.child(folder, "package.json"))
    if manifest is None or package.registry != "npm" or package.version:
        return False
    root = parse_json(manifest).root
    is_own = root.string_at("name") == package.name
    return is_own or any(root.get(table, package.name) for table in ("dependencies", "devDependencies"))

"""Servers that run whatever a registry has on the day."""

import re
from collections.abc import Iterator

from cclint.checks.rule import NOTE, PROVEN, Context, file_rule
from cclint.claude.mcp.packages import Package, fetched_packages
from cclint.claude.mcp.servers import McpFile, McpServer
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding, Related
from cclint.phrases import listed, quoted
from cclint.syntax.json import parse_json


@file_rule("mcp-package-unpinned", NOTE, lambda project: project.mcp_files, security=5.0)
def mcp_package_unpinned(file: McpFile, context: Context) -> Iterator[Finding]:
    servers = (server for server in file.servers if not server.is_remote and not server.mismatches)
    fetched = ((server, package) for server in servers for package in fetched_packages(server.node))
    loose = [package for server, package in fetched if not (package.is_pinned or _is_own(package, server, context))]
    if loose:
        first, names = loose[0], listed([quoted(name) for name in dict.fromkeys(one.name for one in loose)], most=3)
        example = f"{first.name}{'@' if first.registry == 'npm' else '=='}1.2.3"
        yield Finding(
            PROVEN,
            first.node.span,
            f"No exact version is given for {names}, so a new release runs with your rights before anyone has read it.",
            f"Name a version that you have checked, as in {quoted(example)}.",
            related=[Related(one.node.span, "nor here") for one in loose[1:]],
        )


def _is_own(package: Package, server: McpServer, context: Context) -> bool:
    """The repository publishes it, or npx runs the project's own copy, which its lock file pins."""
    is_plugin = server.scope is Scope.PLUGIN
    if is_plugin and any(one.folder == server.folder and one.name == package.name for one in context.project.plugins):
        return True
    folder = context.workspace.root if is_plugin else server.folder
    name = "package.json" if package.registry == "npm" else "pyproject.toml"
    if (manifest := context.workspace.files.read(paths.child(folder, name))) is None:
        return False
    if package.registry == "PyPI":
        return re.search(rf"""(?m)^name *= *["']{re.escape(package.name)}["']""", manifest.text) is not None
    root = parse_json(manifest).root
    if root.string_at("name") == package.name:
        return True
    is_listed = any(root.get(table, package.name) for table in ("dependencies", "devDependencies"))
    return is_listed and not is_plugin and not package.version  # a tag asks the registry

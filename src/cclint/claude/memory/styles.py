"""Output styles."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.folders import config_folders
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.source import Source
from cclint.syntax.frontmatter import Frontmatter

BUILT_IN_STYLES = ("default", "Explanatory", "Learning", "Concise", "Proactive")


class OutputStyle(NamedTuple):
    name: str
    source: Source
    frontmatter: Frontmatter
    scope: Scope


def styles_at(workspace: Workspace, cwd: str) -> list[OutputStyle]:
    """Weakest first."""
    styles = []
    for folder, scope in config_folders(workspace, cwd):
        for path in workspace.files.walk(paths.child(folder, "output-styles")):
            if path.endswith(".md") and (source := workspace.files.read(path)):
                frontmatter = workspace.frontmatter(source)
                name = frontmatter.root.string_at("name") or paths.stem(path)
                styles.append(OutputStyle(name, source, frontmatter, scope))
    return styles

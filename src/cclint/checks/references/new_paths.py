"""What to write in place of a path that has moved."""

from __future__ import annotations

import posixpath
import re

from cclint.checks.references.instructions import around
from cclint.checks.references.lost_paths import LostPath
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.source import Span


def leaves_plugin(workspace: Workspace, lost: LostPath, now: str) -> bool:
    """Whether a plugin's file has moved to where an installed copy does not have it."""
    return lost.file.scope is Scope.PLUGIN and not paths.is_within(paths.child(workspace.root, now), lost.file.folder)


def rewritten(workspace: Workspace, span: Span, lost: LostPath, now: str) -> str | None:
    """The new path, written as the old one was. None where its place does not settle how."""
    written, base, before = lost.written, lost.base, around(span)[0]
    if not re.fullmatch(r"\w[\w./@+\[\]-]*|\.[\w./@+\[\]-]+", now):  # it would need quotes, which depend on the place
        return None
    if leaves_plugin(workspace, lost, now):
        return None
    # A line in a drawing of the tree, or the end of a path, can take only a new name in the same folder.
    if base is None or re.search(r"[├└│][\s─]*$", before):
        if posixpath.dirname(now) != posixpath.dirname(lost.removal.path):
            return None
        return paths.name(now).join(written.rsplit(paths.name(lost.removal.path), 1))
    is_link = before.endswith(("](", "]: "))
    if is_link and written.startswith("../"):  # it may have been wrong before, if its own file has moved too
        base = posixpath.dirname(paths.relative(span.path, workspace.root))
    is_relative = written.startswith(".") or is_link or before.endswith("/")
    if lost.file.scope is Scope.PLUGIN and not is_link and not before.endswith("/"):
        roots = (step for step in paths.lineage(paths.parent(span.path)) if paths.is_within(step, lost.file.folder))
        if sum(workspace.files.exists(paths.child(step, ".claude-plugin")) for step in roots) > 1:
            return None  # it may be installed as a part of either plugin
        # Claude works in the user's project, from where no path of the author's checkout leads to the plugin.
        inside = paths.relative(paths.child(workspace.root, now), lost.file.folder)
        return "${CLAUDE_PLUGIN_ROOT}/" + inside + "/" * written.endswith("/")
    stays_below = paths.is_within(now, base)
    new = posixpath.relpath(f"/{now}", f"/{base}") if is_relative or stays_below else now
    if before.endswith(("#", "'@", '"@')) and new.partition("/")[0] != written.partition("/")[0]:
        return None  # the first step is an alias for imports
    start = next((mark for mark in ("./", "/") if written.startswith(mark) and not new.startswith("../")), "")
    return start + new + "/" * written.endswith("/")

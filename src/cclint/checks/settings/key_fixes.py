"""Puts a setting under the key where Claude Code reads it, in the same file."""

from cclint.checks.settings.scopes import ignored_settings
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Workspace
from cclint.edits.json import rename_key
from cclint.edits.json_moves import merge, nested
from cclint.files.changes import edited
from cclint.finding import Edit, Fix
from cclint.source import Source
from cclint.syntax.data import Node


def move_key(workspace: Workspace, file: SettingsFile, node: Node, parent: str, path: str) -> Fix | None:
    """Renames or moves `node`, which is in the object at `parent`. Both paths are dotted."""
    holder, _, name = path.rpartition(".")
    steps = path.split(".")
    if holder == parent and node.parent and name not in node.parent.fields:
        fix = Fix(f"Rename it to `{name}`", [rename_key(node, name)])
    elif "[]" in steps or "*" in steps or _has_exception(node) or _has_exception(file.root.get(*steps)):
        return None
    else:
        fix = Fix(f"Move it to `{path}`", merge(file.root, nested(steps, node.plain()), leaving=node) or [])
    return fix._replace(safe=_only_restricts(path, node)) if _takes_effect(workspace, file, fix) else None


def _has_exception(node: Node | None) -> bool:
    """A `!` undoes the rules before it, so a list that has one means something else once it is joined to another."""
    return node is not None and "(!" in node.span.text


def _only_restricts(path: str, node: Node) -> bool:
    """Whether putting `node` in force at that path allows nothing new."""
    lists = node.fields.keys() if path == "permissions" else {path.removeprefix("permissions.")}
    return lists <= {"deny", "ask"} and not _has_exception(node)


def _takes_effect(workspace: Workspace, file: SettingsFile, fix: Fix) -> bool:
    """A dropped value was never checked. In its right place Claude Code may refuse it, and the whole file with it."""
    edits = [change for change in fix.changes if isinstance(change, Edit)]
    after = SettingsFile(Source(file.source.path, edited(file.source, edits)), file.scope, file.folder, file.release)
    if not edits or after.voided_by or len(after.refused_values) > len(file.refused_values):
        return False
    return len(list(ignored_settings(after, workspace))) <= len(list(ignored_settings(file, workspace)))

"""Corrects a misspelt key."""

from cclint.checks.settings.scopes import ignored_settings
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Workspace
from cclint.edits.json import rename_key
from cclint.files.changes import edited
from cclint.finding import Edit, Fix
from cclint.source import Source
from cclint.syntax.data import Node


def respell_key(workspace: Workspace, file: SettingsFile, node: Node, path: str) -> Fix | None:
    """Gives `node` the last name of the dotted `path`."""
    name = path.rpartition(".")[2]
    edit = rename_key(node, name)
    if (node.parent and name in node.parent.fields) or not _takes_effect(workspace, file, edit):
        return None
    return Fix(f"Rename it to `{name}`", [edit], safe=_only_restricts(path, node))


def _only_restricts(path: str, node: Node) -> bool:
    """Whether putting `node` in force at that path allows nothing new."""
    lists = node.fields.keys() if path == "permissions" else {path.removeprefix("permissions.")}
    return lists <= {"deny", "ask"} and "(!" not in node.span.text  # which makes an exception


def _takes_effect(workspace: Workspace, file: SettingsFile, edit: Edit) -> bool:
    """A dropped value was never checked. Under its right name Claude Code may refuse it, and the whole file with it."""
    after = SettingsFile(Source(file.source.path, edited(file.source, [edit])), file.scope, file.folder, file.release)
    if after.voided_by or len(after.refused_values) > len(file.refused_values):
        return False
    return len(list(ignored_settings(after, workspace))) <= len(list(ignored_settings(file, workspace)))

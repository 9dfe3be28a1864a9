"""Moves a setting, or a file of them, to where Claude Code reads it."""

from collections.abc import Sequence

from cclint.checks.settings.dropped_keys import StrayKey
from cclint.checks.settings.unread_files import StrayFile
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope, Workspace
from cclint.edits.json import remove_member, rename_key, replace_value
from cclint.edits.json_moves import merge, merge_into_file, nested
from cclint.files import paths
from cclint.finding import Change, Create, Edit, Fix, Move
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


def move_key(file: SettingsFile, stray: StrayKey) -> Fix | None:
    node, path = stray.node, stray.meant.split(".") if stray.meant else []
    value = node.plain()
    if node.name == "ignorePatterns":
        value = [text if text.startswith("Read(") else f"Read({text})" for item in node.items if (text := item.string)]
    is_safe = stray.is_sure and _only_guards(stray.meant or "", node)
    if path and node.parent and ".".join(path[:-1]) == stray.parent and path[-1] not in node.parent.fields:
        edits = [rename_key(node, path[-1]), *[replace_value(node, value)] * (value != node.plain())]
        return Fix(f"Rename it to `{path[-1]}`", edits, is_safe)
    merged = None if "[]" in path or "*" in path else merge(file.root, nested(path, value), leaving=node)
    return _fix(f"Move it to {f'`{stray.meant}`' if path else 'the top'}", merged, is_safe)


def merge_repeat(earlier: Node, last: Node) -> Fix | None:
    is_safe = _only_guards(earlier.name, earlier) or earlier.plain() == last.plain()
    return _fix("Merge the two", merge(last, earlier.plain(), leaving=earlier), is_safe)


def _only_guards(path: str, node: Node) -> bool:
    """Whether putting `node` in force at that path allows nothing new. A `!` makes an exception, which does."""
    lists = node.fields.keys() if path == "permissions" else {path.removeprefix("permissions.")}
    return lists <= {"deny", "ask"} and "!" not in node.span.text


def move_servers(workspace: Workspace, file: SettingsFile, servers: Node) -> Fix | None:
    """Personal servers stay out of `.mcp.json`, which is shared."""
    path = {Scope.PROJECT: paths.child(file.folder, ".mcp.json"), Scope.USER: workspace.home.state_file}.get(file.scope)
    return move_member(workspace, servers, path) if path and servers.fields else None


def move_member(workspace: Workspace, member: Node, path: str) -> Fix | None:
    """To the top of another file."""
    changes = merge_into_file(workspace.files, path, {member.name: member.plain()})
    return None if changes is None else Fix(f"Move it to {workspace.shown(path)}", [*changes, remove_member(member)])


def move_instructions(workspace: Workspace, file: SettingsFile, member: Node) -> Fix | None:
    lines = [node.string for node in member.items or [member]]
    if file.scope is Scope.MANAGED or not all(lines):
        return None
    local = file.scope is Scope.LOCAL
    path = (
        paths.child(file.folder, "CLAUDE.local.md")
        if local
        else paths.join(file.source.path, "../rules/instructions.md")
    )
    text, source = "\n".join(filter(None, lines)).rstrip() + "\n", workspace.files.read(path)
    change = Edit(source.span(len(source.text), len(source.text)), f"\n{text}") if source else Create(path, text)
    return Fix(f"Move the text to {workspace.shown(path)}", [change, remove_member(member)])


def move_file(workspace: Workspace, stray: StrayFile) -> Fix | None:
    document, title = parse_json(stray.source), f"Move the settings to {workspace.shown(stray.proper)}"
    if document.root.kind != "object":
        return None
    if not workspace.files.own_entry(stray.proper):
        return Fix(title, [Move(stray.source.path, stray.proper)])
    changes = None if document.faults else merge_into_file(workspace.files, stray.proper, document.root.plain())
    return None if changes is None else Fix(title, [*changes, Edit(document.root.span, "{}")])


def deny(workspace: Workspace, folder: str, rules: list[str]) -> Fix | None:
    path = paths.child(folder, ".claude/settings.json")
    changes = merge_into_file(workspace.files, path, {"permissions": {"deny": rules}})
    return _fix(f"Add deny rules to {workspace.shown(path)}", changes)


def set_variable(workspace: Workspace, file: SettingsFile, member: Node, value: str) -> Fix | None:
    """`value` names a folder of this machine, so it leaves a shared file for the local one."""
    if file.scope is not Scope.PROJECT:
        return Fix("Write the path in full", [replace_value(member, value)])
    path = paths.child(file.folder, ".claude/settings.local.json")
    changes = merge_into_file(workspace.files, path, {"env": {member.name: value}})
    title = "Write the path in full, in settings.local.json"
    return None if changes is None else Fix(title, [*changes, remove_member(member)])


def _fix(title: str, changes: Sequence[Change] | None, safe: bool = False) -> Fix | None:
    return Fix(title, changes, safe) if changes else None

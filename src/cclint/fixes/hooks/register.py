"""Declares stray hooks in the settings."""

import json
from typing import Any

from cclint.claude.hooks.strays import Stray
from cclint.claude.workspace import Workspace
from cclint.edits import json as json_edits
from cclint.edits.data import is_json, plain, remove
from cclint.files import paths
from cclint.finding import Change, Create, Fix, Move
from cclint.syntax.json import parse_json


def register(workspace: Workspace, stray: Stray) -> Fix | None:
    path, title = stray.source.path, f"Declare it in `{workspace.shown(stray.settings_path)}`"
    settings = workspace.files.read(stray.settings_path)
    changes: list[Change] = []
    if stray.table is None:
        folder = paths.parent(paths.parent(stray.settings_path))
        base = "$HOME" if folder == workspace.home.folder else "$CLAUDE_PROJECT_DIR"
        handler = {"type": "command", "command": f'"{base}/{paths.relative(path, folder)}"'}
        events: dict[str, Any] = {stray.event: [{"hooks": [handler]}]}
    elif stray.is_shared:
        if (removal := remove(stray.table)) is None:
            return None
        events = plain(stray.table)
        changes.append(removal)
    elif settings is None and is_json(stray.table) and stray.table.parent and len(stray.table.parent.members) == 1:
        return Fix(title, [Move(path, stray.settings_path)])
    else:
        events = plain(stray.table)
        changes.append(Move(path, f"{path}.bak"))
    if settings is None:
        return Fix(title, [*changes, Create(stray.settings_path, json.dumps({"hooks": events}, indent=2) + "\n")])
    document = parse_json(settings)
    table = document.root.get("hooks")
    if document.faults or (table or document.root).kind != "object":
        return None
    if table is None:
        return Fix(title, [*changes, json_edits.append_member(document.root, events, "hooks")])
    merged = plain(table)
    for event, groups in events.items():
        both_lists = isinstance(groups, list) and isinstance(merged.get(event), list)
        if event in merged and not both_lists:
            return None
        merged[event] = merged[event] + groups if both_lists else groups
    return Fix(title, [*changes, json_edits.replace_value(table, merged)])

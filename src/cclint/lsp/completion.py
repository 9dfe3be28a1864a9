"""Completions, from the tables that the rules use."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.frontmatter import KEYS, Kind
from cclint.claude.facts.tools import TOOLS
from cclint.files import paths
from cclint.lsp.key_meanings import MEANINGS
from cclint.source import Source
from cclint.syntax.cursor import Cursor, json_cursor, yaml_cursor

_TOOL_LISTS = ("matcher", "allow", "deny", "ask", "tools", "allowed-tools", "disallowed-tools", "disallowedTools")
_KIND_BY_FOLDER: dict[str, Kind] = {
    "commands": "command",
    "agents": "agent",
    "rules": "rule",
    "output-styles": "output style",
}


def completions(source: Source, offset: int) -> dict[str, tuple[str, str]]:
    """Each label, with the text to insert and what it means."""
    before = source.text[:offset]
    if re.fullmatch(r"(managed-)?settings(\.local)?\.json|hooks\.json|plugin\.json", paths.name(source.path)):
        is_ours = re.search(r"/\.claude|/hooks/hooks\.json$|/managed-settings", source.path)
        cursor = json_cursor(before)
        return {name: (name if cursor.in_string else f'"{name}"', "") for name in _names(cursor) if is_ours}
    kind = _kind_of(source.path)
    if kind is None or not re.match(r"---[ \t]*\r?\n", before) or "---" in before[3:]:
        return {}
    cursor, keys = yaml_cursor(before), KEYS[kind]
    if cursor.at_key and not cursor.keys:
        present = re.findall(r"(?m)^([\w-]+):", source.text.split("---")[1])
        return {name: (f"{name}: ", MEANINGS[kind][name]) for name in keys if name not in present}
    choices = keys[cursor.keys[0]].choices if len(cursor.keys) == 1 and cursor.keys[0] in keys else ()
    return {name: (name, "") for name in choices or _names(cursor)}


def _names(cursor: Cursor) -> Iterable[str]:
    if cursor.keys == ("hooks",):
        return EVENTS if cursor.at_key else ()
    return TOOLS if cursor.keys and cursor.keys[-1] in _TOOL_LISTS else ()


def _kind_of(path: str) -> Kind | None:
    if paths.name(path) == "SKILL.md":
        return "skill"
    folders = reversed(path.split("/")[:-1]) if path.endswith(".md") else ()
    return next((_KIND_BY_FOLDER[folder] for folder in folders if folder in _KIND_BY_FOLDER), None)

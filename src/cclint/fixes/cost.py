"""Fixes that lower the bill. All are unsafe, since each changes what the model is or gets."""

import json

from cclint.claude.session import Session
from cclint.edits import json as json_edits
from cclint.edits import yaml as yaml_edits
from cclint.files import paths
from cclint.finding import Create, Edit, Fix
from cclint.source import Span
from cclint.syntax.frontmatter import Frontmatter
from cclint.syntax.json import parse_json

_LOCAL_SETTINGS = ".claude/settings.local.json"


def set_field(frontmatter: Frontmatter, key: str, value: str) -> Fix | None:
    if frontmatter.fault:
        return None
    field = frontmatter.root.get(key)
    edit = yaml_edits.replace_value(field, value) if field else yaml_edits.add_field(frontmatter, key, value)
    return Fix(f"Write `{key}: {value}`", [edit])


def disable_server(session: Session, name: str) -> Fix | None:
    return set_local_setting(session, "disabledMcpjsonServers", [name])


def set_local_setting(session: Session, key: str, value: int | list[str]) -> Fix | None:
    """In the personal file, since one person's transcripts do not speak for a team. A list is added to."""
    files, path = session.workspace.files, paths.child(session.cwd, _LOCAL_SETTINGS)
    title = f"Set `{key}` in {_LOCAL_SETTINGS}"
    source = files.read(path)
    if source is None:
        return None if files.own_entry(path) else Fix(title, [Create(path, json.dumps({key: value}, indent=2) + "\n")])
    document = parse_json(source)
    if document.faults or document.root.kind != "object":
        return None
    field = document.root.get(key)
    if field is None:
        return Fix(title, [json_edits.append_member(document.root, value, key)])
    if isinstance(value, list):
        return Fix(title, [json_edits.append_member(field, value[0])]) if field.kind == "array" else None
    return Fix(title, [json_edits.replace_value(field, value)])


def comment_out(block: Span) -> Fix | None:
    """Claude Code does not send a comment, so the text stays for people at no cost."""
    lines = block.text.replace("\r\n", "\n")
    text = lines.strip("\n")
    if text.startswith((" ", "\t", ">")):  # a comment inside a list or a quote is sent
        return None
    before, after = lines.split(text, 1)
    inner = text.replace("<!--", "(").replace("-->", ")")  # comments do not nest
    return Fix("Turn the expired text into a comment", [Edit(block, f"{before}<!-- Expired:\n{inner}\n-->{after}")])

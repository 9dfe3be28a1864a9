"""Edits of a value that may be written in JSON or in frontmatter."""

import json
import re
from collections.abc import Sequence
from typing import Any

from cclint.edits import json as json_edits
from cclint.edits import yaml as yaml_edits
from cclint.files import paths
from cclint.finding import Edit, Fix
from cclint.source import Span
from cclint.syntax.data import Node


def is_json(node: Node) -> bool:
    return paths.extension(node.source.path).lower() not in ("md", "yaml", "yml")


def plain(node: Node) -> Any:
    return node.plain()


def fix_of(title: str, *edits: Edit | None, safe: bool = False) -> Fix | None:
    """None unless each of the edits could be made."""
    made = [edit for edit in edits if edit]
    return Fix(title, made, safe) if made and len(made) == len(edits) else None


def rewrite(node: Node, value: object) -> Edit | None:
    """Puts `value` in the place of `node`. None where that would lose a comment."""
    written = node.span.text.rstrip()
    if is_json(node):
        on_one_line = "\n" not in written and node.kind in ("object", "array")
        return (
            Edit(node.span, json.dumps(value, ensure_ascii=False))
            if on_one_line
            else json_edits.replace_value(node, value)
        )
    span = node.span._replace(end=node.span.start + len(written))
    if re.search(r"\s#", written) and not node.string:
        return None
    is_block = bool(node.members) and not written.startswith(("{", "["))
    if isinstance(value, str) and not _is_in_flow(node):
        return Edit(span, "  " * (is_block and written.startswith("-")) + yaml_edits.scalar(value))
    if not is_block or not value:
        return Edit(span, json.dumps(value, ensure_ascii=False))
    import yaml

    text = yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=10_000).rstrip("\n")
    # A list may stand level with its key, and a map may not.
    extra = "  " * (written.startswith("-") and isinstance(value, dict))
    return Edit(span, extra + text.replace("\n", "\n" + " " * (span.position.column - 1) + extra))


def rename(member: Node, name: str) -> Edit:
    return json_edits.rename_key(member, name) if is_json(member) else yaml_edits.rename_key(member, name)


def remove(member: Node) -> Edit | None:
    if is_json(member):
        return json_edits.remove_member(member)
    parent = member.parent
    if parent is None or (member is not parent.members[0] and not _is_in_flow(member)):
        return yaml_edits.remove_field(member)
    return rewrite(parent, {key: plain(other) for key, other in parent.fields.items() if other is not member})


def add(container: Node, key: str, value: object) -> Edit | None:
    if is_json(container):
        return json_edits.append_member(container, value, key)
    return rewrite(container, {**plain(container), key: value})


def replace_inside(string: Node, replacements: Sequence[tuple[Span, str]]) -> list[Edit]:
    """Replaces parts of a string, in the order written, and escapes the new text as that string needs."""
    raw, base = string.span.text, string.span.start
    if raw.startswith('"'):
        return [Edit(span, json.dumps(text, ensure_ascii=False)[1:-1]) for span, text in replacements]
    if raw.startswith(("'", "|", ">")):
        return [Edit(span, text.replace("'", "''") if raw[0] == "'" else text) for span, text in replacements]
    for span, text in reversed(replacements):
        raw = raw[: span.start - base] + text + raw[span.end - base :]
    edit = rewrite(string, re.sub(r"[ \t]*\r?\n\s*", " ", raw))
    return [edit] if edit else []


def _is_in_flow(node: Node) -> bool:
    return node.parent is not None and node.parent.span.text.startswith(("{", "["))

"""Edits of a rule's `paths`."""

import json

from cclint.claude.globs import path_patterns
from cclint.claude.memory.files import MemoryFile
from cclint.edits.yaml import add_field, remove_field
from cclint.finding import Edit, Fix
from cclint.syntax.data import Node


def set_patterns(node: Node, patterns: list[str], *, safe: bool = False) -> Fix:
    """Replaces a string or a list in its own form. Anything else becomes a list."""
    items = node.items
    if len(items) == len(patterns) and all(item.string for item in items):
        edits = [_write(item, text) for item, text in zip(items, patterns, strict=True) if item.string != text]
    elif node.string is not None:
        edits = [_write(node, ", ".join(patterns))]
    else:
        end = node.span.start + len(node.span.text.rstrip())
        lines = "".join(f"\n  - {json.dumps(pattern, ensure_ascii=False)}" for pattern in patterns)
        edits = [Edit(node.source.span(node.key_span.end, end), f":{lines}")]
    return Fix("Correct `paths`", edits, safe)


def join(earlier: Node, field: Node, patterns: list[str]) -> Fix:
    return Fix("Join the two `paths`", [remove_field(earlier), *set_patterns(field, patterns).changes])


def replace_pattern(field: Node, old: str, new: str) -> Fix | None:
    for node in field.walk():
        if node.string and old in (texts := [pattern.text for pattern in path_patterns(node)]):
            return set_patterns(node, [new if text == old else text for text in texts])
    return None


def inherit_paths(file: MemoryFile, rule: MemoryFile) -> Fix | None:
    if file.frontmatter.fault or file.frontmatter.root.get("paths"):
        return None
    return Fix("Give it the rule's `paths`", [_add_paths(file, rule.frontmatter.root.get("paths"))])


def lift_paths(file: MemoryFile, inner: Node) -> Fix:
    """The inner key stays, as another tool may read it."""
    return Fix("Repeat `paths` at the top level", [_add_paths(file, inner)])


def drop_paths(field: Node) -> Fix:
    return Fix("Remove `paths`", [remove_field(field)])


def _add_paths(file: MemoryFile, like: Node | None) -> Edit:
    patterns = [pattern.text for pattern in path_patterns(like)]
    return add_field(file.frontmatter, "paths", json.dumps(patterns, ensure_ascii=False))


def _write(node: Node, text: str) -> Edit:
    span = node.span._replace(end=node.span.start + len(node.span.text.rstrip()))
    keeps_single_quotes = span.text.startswith("'") and "'" not in text
    return Edit(span, f"'{text}'" if keeps_single_quotes else json.dumps(text, ensure_ascii=False))

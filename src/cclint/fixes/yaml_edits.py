"""Edits of frontmatter that leave every other byte as it was."""

import json

from cclint.finding import Edit
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.frontmatter import Frontmatter
from cclint.syntax.yaml import parse_plain_fields


def scalar(text: str) -> str:
    """`text` as a YAML string, quoted only where it has to be."""
    line = Source("", f"key: {text}")
    field = parse_plain_fields(line.text, line.span)
    plain = field and field.string_at("key") == text and "---" not in text  # which would end the frontmatter
    return text if plain else json.dumps(text, ensure_ascii=False).replace("---", "--\\u002d")


def replace_string(node: Node, text: str) -> Edit:
    """Keeps double quotes where there were some."""
    written = scalar(text)
    keep_quotes = node.span.text.startswith('"') and not written.startswith('"')
    return Edit(node.span, json.dumps(text, ensure_ascii=False) if keep_quotes else written)


def rename_key(member: Node, name: str) -> Edit:
    return Edit(member.key_span, name)


def field_lines(member: Node) -> Span:
    """The whole lines of a member of a block map or list, with the last line end."""
    source = member.source
    first, last = member.key_span.position.line, member.span.end_position.line
    end = source.line_starts[last] if last < len(source.line_starts) else len(source.text)
    return source.span(source.line_starts[first - 1], end)


def remove_field(member: Node) -> Edit:
    return Edit(field_lines(member), "")


def add_field(frontmatter: Frontmatter, key: str, value: str) -> Edit:
    """Adds `key: value` as the last field. `value` is YAML already."""
    source = frontmatter.root.source
    if frontmatter.block is None:
        return Edit(source.span(0, 0), f"---\n{key}: {value}\n---\n\n")
    return Edit(source.span(frontmatter.block.end, frontmatter.block.end), f"{key}: {value}\n")

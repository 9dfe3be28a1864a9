"""Edits of frontmatter that leave every other byte as it was."""

import json

from cclint.finding import Edit
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.yaml import parse_plain_fields


def scalar(text: str) -> str:
    """`text` as a YAML string, quoted only where it has to be."""
    line = Source("", f"key: {text}")
    field = parse_plain_fields(line.text, line.span)
    return text if field and field.string_at("key") == text and "---" not in text else double_quoted(text)


def double_quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("---", "--\\u002d")  # which would end the frontmatter


def replace_value(member: Node, value: str) -> Edit:
    """Puts `value`, which is YAML already, on the line of the key."""
    return Edit(member.source.span(member.key_span.end, member.span.end), f": {value}")


def rename_key(member: Node, name: str) -> Edit:
    return Edit(member.key_span, name)


def _field_lines(member: Node) -> Span:
    """The whole lines of a member of a block map or list, with the last line end."""
    source = member.source
    first, last = member.key_span.position.line, member.span.end_position.line
    end = source.line_starts[last] if last < len(source.line_starts) else len(source.text)
    return source.span(source.line_starts[first - 1], end)


def remove_field(member: Node) -> Edit:
    return Edit(_field_lines(member), "")

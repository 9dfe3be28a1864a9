"""JSON that a script prints as text."""

import re

from cclint.scripts.values import HOLE, Constant, Items, Member, Record, Text, Value, unknown
from cclint.source import Fault, Source
from cclint.syntax.code import Code, Place
from cclint.syntax.data import Node
from cclint.syntax.json import Document, parse_json


def parse_printed(text: Text, place: Place) -> Record | None:
    """The object that `text` is, where a hole is taken for a value or a part of a string."""
    if not text.text.lstrip().startswith("{") or (document := _document(text.text)).faults:
        return None
    value = _value(document.root, text, text.as_code(place))
    return value if isinstance(value, Record) else None


def syntax_fault(text: str) -> Fault | None:
    """Why `text` is not JSON, whatever is in its holes."""
    holes_in_strings = HOLE not in re.sub(r'"(?:[^"\\]|\\.)*+"', "", text)
    return next(iter(_document(text).faults), None) if holes_in_strings else None


def _document(text: str) -> Document:
    filled = re.sub(rf'"(?:[^"\\]|\\.)*+"?|{HOLE}', lambda match: "0" if match[0] == HOLE else match[0], text)
    return parse_json(Source("", filled))


def _value(node: Node, text: Text, code: Code) -> Value:
    def place(of: Node) -> Place:
        return Place(code, of.span.start, of.span.end)

    if isinstance(node.value, dict):
        members = {k: Member(_value(v, text, code), place(v.key or v), place(v)) for k, v in node.value.items()}
        return Record(members, place(node), open=any(HOLE in key for key in members))
    if isinstance(node.value, list):
        return Items([])
    if isinstance(node.value, str):
        return text.slice(node.span.start + 1, node.span.end - 1)
    return unknown() if HOLE in place(node).text else Constant(node.value, place(node))

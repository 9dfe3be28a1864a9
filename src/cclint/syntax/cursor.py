"""Where a cursor stands in JSON or YAML that is half typed, and so may not parse."""

import re
from typing import NamedTuple


class Cursor(NamedTuple):
    keys: tuple[str, ...]  # those that lead here. Lists add none.
    at_key: bool
    in_string: bool = False


def json_cursor(before: str) -> Cursor:
    """`before` is the text up to the cursor."""
    opened: list[tuple[str, str | None]] = []  # each bracket that is open, and the key that it stands under
    key: str | None = None
    last_string, in_string = "", False
    for token in re.finditer(r'"((?:[^"\\\n]|\\.)*)("?)|[{}\[\],:]', before):
        if token[0][0] == '"':
            last_string, in_string = token[1], not token[2] and token.end() == len(before)
        elif token[0] in "{[":
            opened.append((token[0], key))
        elif token[0] in "}]":
            del opened[-1:]
        key = last_string if token[0] == ":" else key if token[0][0] == '"' else None
    keys = tuple(filter(None, (*(under for _, under in opened), key)))
    return Cursor(keys, bool(opened) and opened[-1][0] == "{" and key is None, in_string)


def yaml_cursor(before: str) -> Cursor:
    *above, line = before.split("\n")
    keys: list[str] = []
    reach = _indent(line)
    for earlier in reversed(above):
        if (key := re.match(r"[ \t-]*([\w-]+):", earlier)) and _indent(earlier) < reach:
            keys.insert(0, key[1])
            reach = _indent(earlier)
    own = re.match(r"[ \t-]*([\w-]+):", line)
    return Cursor((*keys, own[1]), False) if own else Cursor(tuple(keys), "-" not in line[: _indent(line)])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t-"))

"""Edits that say the same as a server's entry, in the form that Claude Code reads."""

import json
import re
import shlex

from cclint.checks.mismatches import conversion
from cclint.claude.mcp.launch import SHELL_BUILT_IN
from cclint.claude.mcp.servers import url_of
from cclint.edits.json import append_member, rename_key, replace_value
from cclint.edits.json_shapes import insert_member
from cclint.finding import Edit
from cclint.syntax.data import Node
from cclint.syntax.shapes import Mismatch

# Other tools' names for a transport, in lower case and without separators.
_TRANSPORTS = {"http": "http", "streamablehttp": "http", "sse": "sse", "ws": "ws", "websocket": "ws"}
# The addresses that each transport has by convention.
_ADDRESSES = {"ws": r"wss?://.+", "sse": r"https?://[^?]+/sse/?(?:\?.*)?", "http": r"https?://[^?]+/mcp/?(?:\?.*)?"}
# Operators, escapes, `$(command)`, and a default that holds a space, as in `${NAME:-a b}`.
_NEEDS_A_SHELL = r"[|&;<>`\\]|\$\(|\$\{[^{}\s]*\s"


def entry_edits(entry: Node, mismatch: Mismatch) -> list[Edit]:
    node, url = mismatch.node, url_of(entry)
    if mismatch.missing == "type" or node is entry.get("type"):
        return _set_type(entry)
    if mismatch.missing == "url":
        return [rename_key(url, "url")] if url and url.name in ("serverUrl", "httpUrl") else []
    if node is entry.get("command"):
        return split_command(entry)
    return conversion(mismatch)


def split_command(entry: Node) -> list[Edit]:
    """Leaves the program in `command`, and puts its other words before the arguments."""
    command, arguments = entry.fields["command"], entry.get("args")
    words = [item.string or "" for item in command.items] or _words(command.string or "")
    if not words or not all(words) or re.fullmatch(SHELL_BUILT_IN, words[0]) or " " in words[0]:
        return []
    program, *rest = words
    edits = [replace_value(command, program)]
    if rest and arguments:
        given = [item.plain() for item in arguments.items]
        if arguments.kind != "array" or any(word in given for word in rest):
            return []
        edits.append(replace_value(arguments, [*rest, *given]))
    elif rest:
        after = entry.members[entry.members.index(command) + 1 :]
        edits.append(insert_member(after[0], "args", rest) if after else append_member(entry, rest, "args"))
    return edits


def split_argument(argument: Node) -> list[Edit]:
    words = _words(argument.string or "")
    return [Edit(argument.span, json.dumps(words, ensure_ascii=False)[1:-1])] if words else []


def _words(line: str) -> list[str]:
    """As a shell would split it. None of them, if it needs a shell for more than that."""
    try:
        return [] if re.search(_NEEDS_A_SHELL, line) else shlex.split(line)
    except ValueError:
        return []


def _set_type(entry: Node) -> list[Edit]:
    url, written = url_of(entry), entry.get("type") or entry.get("transport") or entry.get("transportType")
    name = re.sub("[-_]", "", (written.string or "").lower()) if written else ""
    if entry.get("command"):
        return [replace_value(entry.fields["type"], "stdio")] if name in ("local", "stdio") and not url else []
    if url is None:
        return []
    if written and name in _TRANSPORTS:
        return [rename_key(written, "type"), replace_value(written, _TRANSPORTS[name])]
    kind = next((kind for kind, address in _ADDRESSES.items() if re.fullmatch(address, url.string or "")), None)
    return [insert_member(entry.members[0], "type", kind)] if kind and not written else []

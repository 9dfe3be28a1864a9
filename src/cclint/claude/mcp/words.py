"""Command lines that were written for a shell, and then cut into `command` and `args`."""

from __future__ import annotations

import re
import shlex
from typing import NamedTuple

from cclint.claude.mcp.launch import INTERPRETER, LAUNCHER, expands_itself, program_of, shell_line
from cclint.claude.mcp.servers import McpServer
from cclint.syntax.data import Node

_BUILT_IN = r"cd|source|export|set|\.|[A-Za-z_]\w*=.*"
_QUOTED = r"""(["'])([^"']+)\1"""


class Misreading(NamedTuple):
    word: Node
    reason: str
    meant: list[str]  # the program and its arguments
    is_sure: bool = True


def misreading(server: McpServer) -> Misreading | None:
    """Of a local server that Claude Code accepts."""
    command, arguments = server.node.fields["command"], server.node.items_at("args")
    nodes = [command, *arguments]
    words, program = [node.string or "" for node in nodes], program_of(server)
    if words[0] != words[0].strip():
        return Misreading(command, "The space is taken for part of the program's name", [words[0].strip(), *words[1:]])
    for at, node in enumerate(nodes[: 2 if re.fullmatch(INTERPRETER, program) else 1]):
        if inner := re.fullmatch(_QUOTED, words[at]):
            return Misreading(node, "No shell removes these quotes", [*words[:at], inner[2], *words[at + 1 :]])
    if not arguments:
        return None
    if re.fullmatch(_BUILT_IN, words[0]):
        return Misreading(command, "Only a shell understands this, and none is started", _in_shell(words))
    if words[1] == program and re.fullmatch(INTERPRETER, program):
        return Misreading(nodes[1], "The program is given its own name as an argument", [words[0], *words[2:]])
    if program.startswith("python") and words[1] == "-m" and words[2:] and re.fullmatch(r".*/.*\.py", words[2]):
        return Misreading(nodes[2], "`-m` takes a module's name and not a path", [words[0], *words[2:]])
    if shell_line(server) and words[3:] and re.fullmatch(LAUNCHER, words[2]):
        reason = "The shell runs this word alone, without those after it"
        return Misreading(nodes[2], reason, [*words[:2], _line(words[2:])])
    if "&&" in words and not expands_itself(server):  # the program may hand its arguments to a shell
        reason = "No shell acts on `&&`: the program gets it as an argument"
        return Misreading(nodes[words.index("&&")], reason, _in_shell(words), is_sure=False)
    return None


def _in_shell(words: list[str]) -> list[str]:
    return ["bash" if words[0] == "source" else "sh", "-c", _line(words)]


def _line(words: list[str]) -> str:
    return " ".join(word if re.fullmatch(r"&&|[\w@%+=:,./~${}-]+", word) else shlex.quote(word) for word in words)

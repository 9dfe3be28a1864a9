"""Shell text as the shell itself groups it, where tree-sitter-bash groups it differently or not at all."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from cclint.syntax.grammar import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_MAX_PARSES = 6
# Valid bash that the grammar rejects. The group is replaced by the filler, padded with its last character.
_STAND_INS = (
    (rb">(?:&\d| ?/dev/null) +(<<<)", b"< "),  # a here-string after another redirection
    (rb"\$\{\w+(?:\[@\])?((?::[^-=?+}]|[/#%^,])(?:\\.|\$\{\w+\}|\$(?![({])|[^\\$`}\n]){0,200}+)\}", b"#_"),
    (rb"\$\{\w+:?[-=?+]((?=[^}\n]{0,200}[(;])(?:\$\{\w+\}|\$(?![({])|[^\\$`}\"'\n]){1,200}+)\}", b"_"),
    (rb'\*"[^"\n$`]{1,200}("\*")[^"\n$`]{1,200}"\*[)|]', b"_"),  # a pattern of `case` with two quoted parts
    (rb'" (\\[<>]) "', b"="),
    (rb"\$\(\(((?:\$(?!\()|[^()$`\n]|\([^()`\n]{0,200}+\)){1,200}+)\)\)", b"0"),  # as in `$((10#$n))`
    (rb" =~ +((?:\\.|\[(?:\[:\w+:\]|[^]\n]){0,200}+\]|\$(?!\()|[^\s\\$`]){1,500}+) +(?:\]\]|&&|\|\|)", b"_"),
)


class Stage(NamedTuple):
    node: Node
    redirects: list[Node]  # with the `|&` after it, if there is one


class Pipeline(NamedTuple):
    operator: Node | None  # the `&&` or `||` before it
    negations: list[Node]
    stages: list[Stage]


class Script(Parsed):
    """If the grammar misreads the text, it is given stand-ins of the same length. The nodes' text is the real one."""

    def __init__(self, text: str) -> None:
        super().__init__(text, "bash")
        self.is_misread = False  # known once there is a root
        self.negated: set[int] = set()  # where the compound commands start whose `!` was blanked

    @cached_property
    def root(self) -> Node:
        data = bytearray(self._data)
        for _ in range(_MAX_PARSES):  # one misreading may hide another
            root = self.parse(bytes(data))
            corrections = dict(self._overruns(root))
            keywords = self._nodes_at(root, rb"(?<![^\s;])(?:\}|fi|done|esac)(?![^\s;)])")
            self.is_misread = root.has_error or bool(corrections) or any(map(_is_command_name, keywords))
            before = bytes(data)
            for at, stand_in in (corrections or dict(self._stand_ins())).items() if self.is_misread else ():
                data[at : at + len(stand_in)] = stand_in
            if data == before:
                break
        return root

    def names(self, word: str) -> bool:
        """Whether a command or a variable has that name. Comments and messages do not count."""
        nodes = self._nodes_at(self.root, rf"\b{word}\b".encode())
        return any(node.type == "variable_name" or _is_command_name(node) for node in nodes)

    def _stand_ins(self) -> Iterator[tuple[int, bytes]]:
        for pattern, filler in _STAND_INS:
            for found in re.finditer(pattern, self._data):
                yield found.start(1), filler.ljust(len(found[1]), filler[-1:])[: len(found[1])]
        for found in re.finditer(rb"(?<!\S)! +(?=\{\s)", self._data):
            self.negated.add(found.end())
            yield found.start(), b" "

    def _overruns(self, root: Node) -> Iterator[tuple[int, bytes]]:
        """With no sign of an error, the grammar may join later lines to a `[` or to a line of assignments."""
        for bracket in self._nodes_at(root, rb"(?<![^\s;(])\[(?= )"):
            if bracket.next_sibling and bracket.next_sibling.type == "redirected_statement":
                yield bracket.start_byte, b"_"  # it is then a plain command
        for name in self._nodes_at(root, rb"(?<=\S )[A-Za-z_]\w*+(?==)"):
            command = name.parent and name.parent.parent
            if name.type == "variable_name" and command and command.type == "command" and self.spans_lines(command):
                yield name.start_byte - 1, b";"

    def spans_lines(self, command: Node) -> bool:
        """Whether a line ends between two of its parts, which no shell would take for one command."""
        between = (self._data[one.end_byte : other.start_byte] for one, other in pairwise(command.children))
        return any(b"\n" in text.replace(b"\\\n", b"").replace(b"\\\r\n", b"") for text in between)

    def _nodes_at(self, root: Node, pattern: bytes) -> Iterator[Node]:
        for found in re.finditer(pattern, self._data):
            node = root.descendant_for_byte_range(*found.span())
            if node and node.byte_range == found.span():
                yield node


def _is_command_name(node: Node) -> bool:
    return node.parent is not None and node.parent.type == "command_name"


def pipelines(statement: Node, negated: Container[int]) -> list[Pipeline]:
    """The grammar hangs a last command's redirections on the whole list, and `!` on the first command alone.

    It also puts the rest of a line inside the here-document that starts on it.
    """
    found = [Pipeline(None, [], [])]
    pending = [statement]
    while pending:
        node, last = pending.pop(), found[-1]
        is_wrapper = node.type == "redirected_statement" and node.child_by_field_name("body")
        if is_wrapper or node.type in ("list", "pipeline", "negated_command"):
            pending += reversed(node.children)
        elif node.type in ("&&", "||"):
            found.append(Pipeline(node, [], []))
        elif node.type == "!":
            last.negations.append(node)
        elif node.type.endswith("_redirect") or node.type == "|&":
            last.stages[-1].redirects.append(node)
            pending += reversed(_rest_of_line(node))
        elif node.type not in ("|", "comment"):
            last.negations.extend([node] if node.start_byte in negated else [])
            last.stages.append(Stage(node, []))
    return found


def _rest_of_line(redirect: Node) -> list[Node]:
    if redirect.type != "heredoc_redirect":
        return []
    fields = ("redirect", "operator", "right")
    children = enumerate(redirect.children)
    return [one for at, one in children if one.type == "pipeline" or redirect.field_name_for_child(at) in fields]

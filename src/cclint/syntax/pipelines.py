"""Shell text as the shell itself groups it, where tree-sitter-bash groups it differently or not at all."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cclint.syntax.grammar import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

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


class Script(Parsed):
    """If the grammar rejects the text, it is given stand-ins of the same length. The nodes' text is the real one."""

    def __init__(self, text: str) -> None:
        super().__init__(text, "bash")

    @cached_property
    def root(self) -> Node:
        root = self.parse(self._data)
        if not root.has_error:
            return root
        data = bytearray(self._data)
        for pattern, filler in _STAND_INS:
            for found in re.finditer(pattern, self._data):
                data[found.start(1) : found.end(1)] = filler.ljust(len(found[1]), filler[-1:])[: len(found[1])]
        return self.parse(bytes(data))

    def names(self, word: str) -> bool:
        """Whether a command or a variable has that name. Comments and messages do not count."""
        places = (found.span() for found in re.finditer(rf"\b{word}\b".encode(), self._data))
        nodes = (self.root.descendant_for_byte_range(*place) for place in places)
        return any(
            node.type == "variable_name" or node.parent.type == "command_name" for node in nodes if node and node.parent
        )


class Stage(NamedTuple):
    node: Node
    redirects: list[Node]  # with the `|&` after it, if there is one


class Pipeline(NamedTuple):
    operator: Node | None  # the `&&` or `||` before it
    negations: list[Node]
    stages: list[Stage]


def pipelines(statement: Node) -> list[Pipeline]:
    """The grammar hangs a last command's redirections on the whole list, and `!` on the first command alone.

    It also puts the rest of a line inside the here-document that starts on it.
    """
    found = [Pipeline(None, [], [])]
    pending = [statement]
    while pending:
        node, last = pending.pop(), found[-1]
        if node.type in ("list", "pipeline", "negated_command") or node.child_by_field_name("body") and _wraps(node):
            pending += reversed(node.children)
        elif node.type in ("&&", "||"):
            found.append(Pipeline(node, [], []))
        elif node.type == "!":
            last.negations.append(node)
        elif node.type.endswith("_redirect") or node.type == "|&":
            last.stages[-1].redirects.append(node)
            pending += reversed(_rest_of_line(node))
        elif node.type not in ("|", "comment"):
            last.stages.append(Stage(node, []))
    return found


def _wraps(node: Node) -> bool:
    return node.type == "redirected_statement"


def _rest_of_line(redirect: Node) -> list[Node]:
    if redirect.type != "heredoc_redirect":
        return []
    fields = ("redirect", "operator", "right")
    children = enumerate(redirect.children)
    return [one for at, one in children if one.type == "pipeline" or redirect.field_name_for_child(at) in fields]

"""The lists in frontmatter that name tools, skills and arguments."""

import re
from itertools import islice
from typing import NamedTuple

from cclint.source import Span
from cclint.syntax.data import Node

MAX_ENTRIES = 1000  # cclint reads no further

# Commas and spaces separate, outside parentheses. A bare line break does not.
_ENTRY = re.compile(r"(?=\S)(?:[^ ,(]|\([^)]*\)?)+")


class Entry(NamedTuple):
    text: str
    node: Node
    start: int  # in the node's value

    @property
    def span(self) -> Span:
        return self.node.locate(self.start, self.start + len(self.text))

    @property
    def name(self) -> str:
        """Without what it has in parentheses."""
        return self.text.partition("(")[0]


def entries(field: Node | None) -> list[Entry]:
    """The field is a string, or a list of them."""
    nodes = (field.items or [field]) if field else ()
    found = (Entry(one[0].rstrip(), node, one.start()) for node in nodes for one in _ENTRY.finditer(node.string or ""))
    return list(islice(found, MAX_ENTRIES))

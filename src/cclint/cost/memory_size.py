"""How large memory files are, as the model gets them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cclint.claude.memory.files import MemoryFile
from cclint.cost.tokens import count_tokens
from cclint.source import Span
from cclint.syntax.markdown import chapters


class Size(NamedTuple):
    lines: int
    bytes: int

    @classmethod
    def of(cls, *texts: str) -> Size:
        """Line ends count as one byte, so a checkout on Windows gives the same figures."""
        lines = sum(text.count("\n") + 1 for text in texts if text)
        return cls(lines, sum(len(text.encode(errors="replace")) - text.count("\r\n") for text in texts))

    def share_of(self, limit: Size) -> float:
        """Above 1 where either figure is over its limit."""
        return max(self.lines / limit.lines, self.bytes / limit.bytes)


class Part(NamedTuple):
    title: str
    heading: Span
    tokens: int


def with_imports(files: Iterable[MemoryFile]) -> list[list[MemoryFile]]:
    """Each file that Claude Code finds by itself, followed by all that it imports."""
    groups: dict[str, list[MemoryFile]] = {}
    for file in files:
        groups.setdefault(file.owner.path, []).append(file)
    return list(groups.values())


def largest_parts(files: Iterable[MemoryFile], most: int = 3) -> list[Part]:
    """Sections, or whole files that have none. An empty title stands for a whole file."""
    spans = []
    for file in files:
        found = chapters(file.source, file.frontmatter.body_start) if file.is_markdown else []
        spans += [(c.title, c.heading, c.span.text) for c in found] or [("", file.source.head, file.text)]
    largest = sorted(spans, key=lambda part: -len(part[2]))[:most]
    return sorted((Part(title, at, count_tokens(text)) for title, at, text in largest), key=lambda part: -part.tokens)

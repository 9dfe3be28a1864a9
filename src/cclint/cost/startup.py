"""What a configuration adds to every request."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.auto_memory import INDEX_NAME
from cclint.claude.session import Session
from cclint.cost.tokens import count_tokens
from cclint.files import paths

# Claude Code wraps memory in a preamble, and heads each file with its path.
_PREAMBLE_TOKENS = 75
_HEADING_TOKENS = 33


class Item(NamedTuple):
    name: str
    tokens: int


class Startup(NamedTuple):
    files: list[Item]
    skills: list[Item]
    agents: list[Item]
    output_style: list[Item]

    @property
    def total_tokens(self) -> int:
        return sum(item.tokens for group in self for item in group) + (_PREAMBLE_TOKENS if self.files else 0)


def memory_tokens(text: str) -> int:
    """For one memory file, as it is sent."""
    return count_tokens(text) + _HEADING_TOKENS


def startup(session: Session) -> Startup:
    shown = session.workspace.shown
    files = [Item(shown(file.path), memory_tokens(file.text)) for file in session.memory.at_start]
    if (auto := session.auto_memory) and auto.text:
        files.append(Item(shown(paths.child(auto.folder, INDEX_NAME)), memory_tokens(auto.text)))
    style = session.output_style
    return Startup(
        files,
        [Item(entry.skill.name, count_tokens(entry.line)) for entry in session.listing.entries],
        [Item(agent.name, count_tokens(agent.listing_line)) for agent in session.agents.values()],
        [Item(style.name, count_tokens(style.frontmatter.body.text))] if style else [],
    )

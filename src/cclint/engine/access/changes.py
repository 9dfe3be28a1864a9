"""One difference between two states of a project, and the words that all such sentences share."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import Literal, NamedTuple

from cclint.claude.access import Reach
from cclint.claude.workspace import Workspace
from cclint.phrases import quoted
from cclint.source import Span
from cclint.syntax.secrets import masked, masked_about

_LONGEST_QUOTE = 200


class Direction(StrEnum):
    WIDENED = "widened"
    NARROWED = "narrowed"
    CHANGED = "changed"  # the files do not tell which way

    @classmethod
    def of(cls, is_wider: object) -> Direction:
        return cls.WIDENED if is_wider else cls.NARROWED


WIDENED, NARROWED, CHANGED = Direction

Kind = Literal["allow", "ask", "deny", "tool", "limit", "guard", "hook", "program", "credential", "setting"]


class Change(NamedTuple):
    direction: Direction
    kind: Kind
    sentence: str  # with all of a user's text in `code`
    span: Span
    is_gone: bool = False  # the span is in the earlier state
    cause: Span | None = None  # what puts it out of force, though it is still written
    item: str = ""  # where the sentence begins with one item of a skill's or an agent's list


def code(text: str, span: Span | None = None) -> str:
    """A user's text as a code span of Markdown, without its secrets. `span` is where it comes from."""
    line = masked(text)
    line = quoted(masked_about(span, f"`{line}`")[1:-1] if span else line, _LONGEST_QUOTE)[1:-1]
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line or not line else f"`{line}`"


def where(reach: Reach, workspace: Workspace) -> str:
    """` in the skill `deploy``, or nothing for what holds in the whole project."""
    if reach.kind != "session":
        return f" in the {reach.kind} {code(reach.name)}"
    return "" if reach.folder == workspace.root else f" in sessions started in {code(workspace.shown(reach.folder))}"

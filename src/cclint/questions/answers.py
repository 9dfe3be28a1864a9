"""What an answer holds, whatever the question."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from cclint.claude.workspace import Workspace
from cclint.source import Span

if TYPE_CHECKING:
    from cclint.claude.permissions.decisions import Decision

Topic = Literal["rule", "part", "near", "hook", "mode", "from", "shadows", "ignored", "note"]


class Line(NamedTuple):
    """One fact behind an answer, and where it is written."""

    topic: Topic
    text: str
    span: Span | None = None


class Load(NamedTuple):
    path: str  # as people read it
    tokens: int
    when: Literal["start", "read"]
    why: str


class Answer(NamedTuple):
    """Its text is not yet masked."""

    question: str
    kind: str  # `call`, `file`, `skill`, `agent`, `server` or `setting`
    outcome: str  # for a call, its verdict once the hooks are counted in
    reason: str  # in whole sentences
    lines: list[Line]
    span: Span | None = None  # of what decides it
    decision: Decision | None = None  # of a call, by the rules and the mode alone
    rests_on: tuple[str, ...] = ()  # what could still change that: `hook`, `auto-mode` or `sandbox`
    loads: tuple[Load, ...] = ()  # for a file
    takes_effect: bool | None = None  # of a skill, an agent, a server or a setting


def place(workspace: Workspace, span: Span) -> str:
    return f"{workspace.shown(span.path)}:{span.position.line}"


def explanation(answer: Answer, workspace: Workspace) -> str:
    """The answer as one paragraph, with the place that decides it."""
    where = f" See {place(workspace, answer.span)}." if answer.span else ""
    return f"{answer.reason}{where}"

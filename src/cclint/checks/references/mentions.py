"""What instructions tell Claude to use, where the wording leaves no doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.source import Source, Span

Kind = Literal["skill", "agent", "server", "tool"]

_DEMAND = r"(?i:\b(?:use|invoke|run|load|call|launch|spawn|delegate to|follow))"
_USING = r"(?i:\b(?:use|using|with|via|call|invoke))"
_NAME = r"(?P<name>[a-z][a-z0-9-]*(?::[a-z0-9-]+)*)"
# Each form comes with text that it holds, so that few lines are searched.
_FORMS: tuple[tuple[Kind, str, str], ...] = (
    ("skill", "` skill", rf"{_DEMAND} the `/?{_NAME}` skill\b"),
    ("agent", "` agent", rf"{_DEMAND} the `(?:@agent-|@)?{_NAME}` agent\b"),
    ("agent", "` subagent", rf"{_DEMAND} the `(?:@agent-|@)?{_NAME}` subagent\b"),
    ("server", "mcp__", rf"{_DEMAND} (?:the )?(?:MCP )?(?:tool )?`?mcp__(?P<name>[\w-]{{1,200}}?)__\w"),
    ("tool", " tool", rf"{_USING} (?:the )?[`*]*(?P<name>[A-Z][A-Za-z]+)[`*]* tool\b"),
    ("tool", "se `", rf"{_USING} `(?P<name>[A-Z][A-Za-z]+)`"),
)
# A hedge, a negation or an example: "use the `x` skill if it is available".
_DOUBT = (
    r"(?i)\b(?:not|never|no|instead|avoid|e\.g|example|such as|available|installed|exists?|present|optional|plugins?"
    r"|globally|global|personal|user-level|built-in|removed|cd)\b|n[\u2019']t\b|~/"
)


class Mention(NamedTuple):
    kind: Kind
    span: Span  # of the name


def mentions(source: Source, kinds: tuple[Kind, ...]) -> Iterator[Mention]:
    for kind, mark, pattern in _FORMS:
        if kind not in kinds or mark not in source.text:
            continue
        numbers = dict.fromkeys(source.position(at.start()).line for at in re.finditer(re.escape(mark), source.text))
        for line in map(source.line, numbers):
            if not re.search(_DOUBT, line.text):
                for match in re.finditer(pattern, line.text):
                    yield Mention(kind, source.span(line.start + match.start("name"), line.start + match.end("name")))


@remembered
def names_of_definitions(workspace: Workspace) -> set[str]:
    """Whatever in the repository could be a skill or an agent, wherever it lies and for whichever tool."""
    found = (path for path in workspace.layout.tree.paths if "skill" in path or "agent" in path or "command" in path)
    return {step.partition(".")[0] for path in found for step in path.split("/")[-2:]}

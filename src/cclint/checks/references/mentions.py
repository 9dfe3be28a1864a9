"""What instructions tell Claude to use, where the wording leaves no doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.json import parse_json

Kind = Literal["skill", "agent", "server", "script"]

_DEMAND = r"(?i:\b(?:use|invoke|run|load|call|launch|spawn|delegate to|follow))"
_NAME = r"(?P<name>[a-z][a-z0-9-]*(?::[a-z0-9-]+)*)"
# Each form comes with text that it holds, so that few lines are searched.
_FORMS: tuple[tuple[Kind, str, str], ...] = (
    ("skill", "` skill", rf"{_DEMAND} the `/?{_NAME}` skill\b"),
    ("agent", "` agent", rf"{_DEMAND} the `(?:@agent-|@)?{_NAME}` agent\b"),
    ("agent", "` subagent", rf"{_DEMAND} the `(?:@agent-|@)?{_NAME}` subagent\b"),
    ("server", "mcp__", rf"{_DEMAND} (?:the )?(?:MCP )?(?:tool )?`?mcp__(?P<name>[\w-]{{1,200}}?)__\w"),
    ("script", "npm run ", r"(?:^\s*|`)p?npm run (?P<name>[a-z][\w:.-]*\w)(?=`|\s*$|\s+#|\s+-- )"),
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
def package_scripts(workspace: Workspace) -> set[str] | None:
    """Those of every package in the repository. None where there is no package, or one may be unread."""
    if workspace.layout.tree.is_not_checked_out(workspace.root):
        return None
    names: set[str] | None = None
    for path in workspace.layout.files_named("package.json"):
        source = workspace.files.read(path)
        if source is None or parse_json(source).faults:
            return None
        names = {*(names or ()), *parse_json(source).root.fields_at("scripts")}
    return names


@remembered
def names_of_definitions(workspace: Workspace) -> set[str]:
    """Whatever in the repository could be a skill or an agent, wherever it lies and for whichever tool."""
    found = (path for path in workspace.layout.tree.paths if "skill" in path or "agent" in path or "command" in path)
    return {step.partition(".")[0] for path in found for step in path.split("/")[-2:]}

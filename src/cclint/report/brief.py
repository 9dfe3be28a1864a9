"""Findings for Claude to work on: each rule's explanation once, and its findings as lines of JSON."""

import json
from collections import Counter
from functools import cache

from cclint.claude.workspace import Workspace
from cclint.engine.pages import page
from cclint.engine.run import Outcome
from cclint.finding import Finding, Level
from cclint.phrases import counted
from cclint.report.safe import safe

MAX_CHARACTERS = 20_000  # past 30,000, Claude Code gives the model only a preview
MAX_OF_ONE_RULE = 10


def render_brief(outcome: Outcome) -> str:
    if not outcome.findings:
        return "cclint has no findings."
    shown: dict[str, list[str]] = {}
    left_out = Counter[str]()
    room = MAX_CHARACTERS
    for finding in sorted(outcome.findings, key=lambda finding: finding.level.rank):
        lines = shown.get(finding.rule, [])
        line = _line(finding, outcome.target.workspace)
        size = len(line) if lines else len(line) + len(_explanation(finding.rule))
        if size <= room and len(lines) < MAX_OF_ONE_RULE:
            shown[finding.rule] = [*lines, line]
            room -= size
        else:
            left_out[finding.rule] += 1
    levels = Counter(finding.level for finding in outcome.findings)
    parts = [f"cclint found {', '.join(counted(levels[level], level) for level in Level if levels[level])}."]
    parts += ("\n".join([_explanation(rule), "", "```jsonl", *lines, "```"]) for rule, lines in shown.items())
    if left_out:
        counts = ", ".join(f"{rule} ({count:,})" for rule, count in left_out.items())
        parts.append(f"## Not shown\n\n`cclint --select RULE` shows the rest of: {counts}.")
    return "\n\n".join(parts)


@cache
def _explanation(rule: str) -> str:
    """Its page without the examples, one level of heading down."""
    return "#" + page(rule).text.partition("\n## Bad\n")[0].strip().replace("\n## ", "\n### ")


def _line(finding: Finding, workspace: Workspace) -> str:
    """As one line of JSON, a repository's text cannot close the block or pass for a heading."""
    fields = {
        "level": finding.level,
        "path": safe(workspace.shown(finding.span.path)),
        "line": finding.span.position.line,
        "column": finding.span.position.column,
        "message": safe(finding.message),
        "help": safe(finding.help),
    }
    return json.dumps(fields, ensure_ascii=False)

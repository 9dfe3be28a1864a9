"""Findings as JSON."""

import json
from collections.abc import Sequence

from cclint.claude.workspace import Workspace
from cclint.engine.run import Outcome
from cclint.finding import Finding
from cclint.report.safe import safe
from cclint.source import Span


def render_json(outcomes: Sequence[Outcome]) -> str:
    findings = [_finding(finding, outcome.target.workspace) for outcome in outcomes for finding in outcome.findings]
    return json.dumps({"findings": findings}, indent=2)


def _finding(finding: Finding, workspace: Workspace) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "level": finding.level,
        "message": safe(finding.message),
        "help": safe(finding.help),
        **_place(finding.span, workspace),
        "related": [{"message": safe(label), **_place(span, workspace)} for span, label in finding.related],
    }


def _place(span: Span, workspace: Workspace) -> dict[str, object]:
    return {
        "path": safe(workspace.shown(span.path)),
        "line": span.position.line,
        "column": span.position.column,
        "end_line": span.end_position.line,
        "end_column": span.end_position.column,
    }

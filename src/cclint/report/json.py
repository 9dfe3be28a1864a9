"""Findings as JSON."""

import json
from collections.abc import Sequence

from cclint.claude.workspace import Workspace
from cclint.engine.run import Outcome
from cclint.finding import Change, Create, Edit, Finding, Fix, Move, Rewrite
from cclint.report.safe import masked_edit, safe
from cclint.source import Span
from cclint.syntax.secrets import masked, masked_from


def render_json(outcomes: Sequence[Outcome]) -> str:
    findings: list[dict[str, object]] = []
    for outcome in outcomes:
        project = {"project": safe(outcome.target.workspace.root)} if len(outcomes) > 1 else {}
        findings += ({**_finding(finding, outcome), **project} for finding in outcome.findings)
    document: dict[str, object] = {"findings": findings}
    if earlier := next((outcome.target.since for outcome in outcomes if outcome.target.since), None):
        document["since"] = {"revision": safe(earlier.revision), "left_out": sum(one.not_new for one in outcomes)}
    return json.dumps(document, indent=2)


def _finding(finding: Finding, outcome: Outcome) -> dict[str, object]:
    workspace, plugin = outcome.target.workspace, outcome.plugin_of(finding)
    return {
        "rule": finding.rule,
        "level": finding.level,
        "message": safe(finding.message),
        "help": safe(finding.help),
        **_place(finding.span, workspace),
        "related": [{"message": safe(label), **_place(span, workspace)} for span, label in finding.related],
        "fix": _fix(fix, finding.span, workspace) if finding.fix and (fix := finding.fix()) else None,
        **({"installed_plugin": safe(plugin.name)} if plugin else {}),
    }


def _fix(fix: Fix, fault: Span, workspace: Workspace) -> dict[str, object]:
    changes = [_change(one, fault, workspace) for one in fix.changes]
    return {"title": safe(fix.title), "safe": fix.safe, "changes": changes}


def _change(change: Change, fault: Span, workspace: Workspace) -> dict[str, object]:
    if isinstance(change, Edit):
        return {"kind": "edit", **_place(change.span, workspace), "text": masked_edit(change, fault)}
    path = safe(workspace.shown(change.path))
    if isinstance(change, Create):
        text = masked_from(fault, masked(change.text))
        return {"kind": "create", "path": path, "text": text, "executable": change.executable}
    if isinstance(change, Rewrite):
        return {"kind": "rewrite", "path": path, "text": masked_from(fault, masked(change.text))}
    if isinstance(change, Move):
        return {"kind": "move", "path": path, "to": safe(workspace.shown(change.to))}
    return {"kind": "make-executable", "path": path}


def _place(span: Span, workspace: Workspace) -> dict[str, object]:
    return {
        "path": safe(workspace.shown(span.path)),
        "line": span.position.line,
        "column": span.position.column,
        "end_line": span.end_position.line,
        "end_column": span.end_position.column,
    }

"""The answers of `cclint why`, as text and as JSON."""

from __future__ import annotations

import click

from cclint.claude.workspace import Workspace
from cclint.questions.answers import Answer, Line, place
from cclint.report.safe import safe
from cclint.source import Source, Span
from cclint.syntax.secrets import masked, masked_about

_COLOURS = {"allow": "green", "ask": "yellow", "deny": "red", "unknown": "magenta"}
_LABEL_WIDTH = 9


def answers_text(answers: list[Answer], workspace: Workspace) -> str:
    return "\n\n".join(_answer_text(answer, workspace) for answer in answers)


def answers_json(answers: list[Answer], workspace: Workspace) -> dict[str, object]:
    return {"answers": [_answer_json(answer, workspace) for answer in answers]}


def _answer_text(answer: Answer, workspace: Workspace) -> str:
    outcome = click.style(answer.outcome, fg=_COLOURS.get(answer.outcome), bold=True)
    mode = f" in {answer.decision.mode} mode" if answer.decision else ""
    rows = [f"{click.style(safe(answer.question), bold=True)}: {outcome}{mode}"]
    rows.append(f"  {safe(_masked(answer, answer.reason, answer.span))}")
    for load in answer.loads:
        why = f", {load.why}" if load.why else ""
        rows.append(_row(load.when, f"{load.tokens:>6,}  {load.path}{why}"))
    for line in answer.lines:
        where = f"{place(workspace, line.span)}  " if line.span else ""
        is_said = line.text == answer.reason
        rows.append(_row(line.topic, where.rstrip() if is_said else where + _masked(answer, line.text, line.span)))
    return "\n".join(rows)


def _row(label: str, text: str) -> str:
    return f"  {click.style(label.ljust(_LABEL_WIDTH), dim=True)}{safe(text)}"


def _answer_json(answer: Answer, workspace: Workspace) -> dict[str, object]:
    document: dict[str, object] = {"question": masked(answer.question), "kind": answer.kind}
    if decision := answer.decision:
        entry = decision.entry
        text = _masked(answer, f"`{entry.text}`", entry.span)[1:-1] if entry else ""
        document |= {
            "decision": answer.outcome,
            "mode": decision.mode,
            "decision_of_rules": decision.verdict,
            "rests_on": list(answer.rests_on),
            "rule": {"text": text, "list": entry.effect, **_place_json(entry.span, workspace)} if entry else None,
        }
    elif answer.kind == "file":
        document["loads"] = [
            {**load._asdict(), "path": masked(load.path), "why": masked(load.why)} for load in answer.loads
        ]
        document["total_tokens"] = sum(load.tokens for load in answer.loads)
    else:
        document |= {"takes_effect": answer.takes_effect, **_place_json(answer.span, workspace)}
    details = [_line_json(answer, line, workspace) for line in answer.lines]
    return {**document, "reason": _masked(answer, answer.reason, answer.span), "details": details}


def _line_json(answer: Answer, line: Line, workspace: Workspace) -> dict[str, object]:
    return {"topic": line.topic, "text": _masked(answer, line.text, line.span), **_place_json(line.span, workspace)}


def _place_json(span: Span | None, workspace: Workspace) -> dict[str, object]:
    return {"path": masked(workspace.shown(span.path)) if span else None, "line": span.position.line if span else None}


def _masked(answer: Answer, sentence: str, span: Span | None) -> str:
    """It may quote a piece of the question, or of what stands at `span`."""
    sentence = masked_about(Source("", answer.question).span(0, len(answer.question)), sentence)
    return masked(masked_about(span, sentence) if span else sentence)

"""What `cclint access` finds, as text, Markdown and JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator

import click

from cclint.claude.workspace import Workspace
from cclint.engine.access.changes import CHANGED, NARROWED, WIDENED, Change, code
from cclint.engine.access.review import Review
from cclint.engine.access.summary import Row, Section, Summary
from cclint.phrases import counted
from cclint.report.personal import left_out_notice
from cclint.report.safe import safe

_TITLES = {WIDENED: "Widened", NARROWED: "Narrowed", CHANGED: "Changed: review by hand"}
_COLOURS: dict[str, str] = {WIDENED: "red", NARROWED: "green", CHANGED: "yellow"}
_CODE_SPAN = r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)"
_MOST_IN_MARKDOWN = 200  # rows of a section. GitHub drops a job's summary of over 1 MiB


def summary_text(summary: Summary, workspace: Workspace) -> str:
    return _text([*map(_section_text, summary.sections), *_notices(summary.passed_over, workspace)])


def summary_markdown(summary: Summary, workspace: Workspace) -> str:
    sections = (_section_markdown(section) for section in summary.sections if section.rows)
    return _text(["### What Claude may do without asking", *sections, *_notices(summary.passed_over, workspace)])


def summary_json(summary: Summary, workspace: Workspace) -> dict[str, object]:
    sections = [{**one._asdict(), "rows": list(map(_row_json, one.rows))} for one in summary.sections]
    return {"sections": sections, "left_out": " ".join(_notices(summary.passed_over, workspace))}


def review_text(review: Review, workspace: Workspace) -> str:
    sections = map(_section_text, _sections(review, workspace))
    return _text([safe(_headline(review)), *sections, *_notices(review.passed_over, workspace)])


def review_markdown(review: Review, workspace: Workspace) -> str:
    sections = map(_section_markdown, _sections(review, workspace))
    heading, notices = "### What Claude may do without asking", _notices(review.passed_over, workspace)
    return _text([heading, _markdown(_headline(review)), *sections, *notices])


def review_json(review: Review, workspace: Workspace) -> dict[str, object]:
    lists = {
        str(direction): [_change_json(one, workspace) for one in review.changes if one.direction is direction]
        for direction in _TITLES
    }
    return {"since": review.commit.id, **lists, "left_out": " ".join(_notices(review.passed_over, workspace))}


def _row_json(row: Row) -> dict[str, object]:
    return {**row._asdict(), "also": [{"path": path, "line": line} for path, line in row.also]}


def _change_json(change: Change, workspace: Workspace) -> dict[str, object]:
    text, path, line, _ = _row(change, workspace)
    at_revision = change.is_gone and change.cause is None
    return {"text": text, "path": path, "line": line, "kind": change.kind, "at_revision": at_revision}


def _row(change: Change, workspace: Workspace) -> Row:
    span = change.cause or change.span
    return Row(change.sentence, safe(workspace.shown(span.path)), span.position.line)


def _sections(review: Review, workspace: Workspace) -> Iterator[Section]:
    for direction, title in _TITLES.items():
        if rows := [_row(one, workspace) for one in review.changes if one.direction is direction]:
            yield Section(direction, title, rows)


def _headline(review: Review) -> str:
    since = code(review.revision[:7] if review.revision == review.commit.id else review.revision)
    widened, narrowed, changed = (sum(one.direction is way for one in review.changes) for way in _TITLES)
    if not review.changes:
        return f"Since {since}, nothing was widened or narrowed."
    unranked = f", and {changed:,} to review" if changed else ""
    headline = f"Since {since}: {widened:,} widened, {narrowed:,} narrowed{unranked}."
    has_gone = any(one.is_gone and one.cause is None for one in review.changes)
    return f"{headline} Removed items have their old line numbers." if has_gone else headline


def _section_text(section: Section) -> str:
    title = click.style(section.title, fg=_COLOURS.get(section.key), bold=True)
    places = (click.style(f"  {safe(row.path)}:{row.line}", dim=True) if row.path else "" for row in section.rows)
    rows = [f"  {safe(row.text)}{place}" for row, place in zip(section.rows, places, strict=True)]
    return "\n".join([title, *(rows or ["  Nothing."])])


def _section_markdown(section: Section) -> str:
    shown, rest = section.rows[:_MOST_IN_MARKDOWN], len(section.rows) - _MOST_IN_MARKDOWN
    texts = (f"{row.text} ({code(f'{row.path}:{row.line}')})" if row.path else row.text for row in shown)
    rows = [f"- {_markdown(text)}" for text in texts]
    if rest > 0:
        rows.append(f"- And {rest:,} more, which the other formats list.")
    return "\n".join([f"#### {section.title}", "", *rows])


def _markdown(sentence: str) -> str:
    """A user's text stands in code spans. All else is escaped too, in case masking has starred out a backtick."""
    return re.sub(
        rf"{_CODE_SPAN}|([\\<\[*_&@`])", lambda found: f"\\{found[2]}" if found[2] else found[0], safe(sentence)
    )


def _notices(passed_over: int, workspace: Workspace) -> Iterator[str]:
    if passed_over:
        what = counted(passed_over, "entry", "entries")
        yield f"Templates, samples and archives are left out, with {what}. Name a folder to see its own."
    if notice := left_out_notice(workspace):
        yield notice


def _text(paragraphs: list[str]) -> str:
    return "\n\n".join(paragraphs)

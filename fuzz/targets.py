"""Each target raises where cclint crashes on its input, or breaks a promise."""

from __future__ import annotations

import json
from collections.abc import Iterable

from cclint.claude.globs import path_matcher
from cclint.engine.fixing import Plan, plan_fixes
from cclint.engine.run import lint
from cclint.engine.targets import Target
from cclint.files.overlay import Content, Overlay
from cclint.files.store import Disk
from cclint.finding import Move
from cclint.report.diff import render_diff
from cclint.report.sarif import render_sarif
from cclint.report.text import render_text
from cclint.source import Source, Span
from cclint.syntax import markdown, regex, secrets
from cclint.syntax.directives import directives
from cclint.syntax.frontmatter import parse_frontmatter
from cclint.syntax.json import parse_json
from cclint.syntax.shell import parse_script
from cclint.syntax.shell_balance import syntax_fault


def parsers(data: bytes) -> None:
    source = Source.decode("/a.md", data)
    assert source.encode(source.text) == data
    _json(source)
    frontmatter = parse_frontmatter(source)
    for node in frontmatter.root.walk():
        _are_sound([node.span, node.key_span, node.locate(0, len(node.string or ""))])
    for found in (markdown.blocks, markdown.sections, markdown.links):
        _are_sound(one.span for one in found(source))
    _are_sound(directive.reach for directive in directives(source))
    _are_sound(fault.span for fault in (frontmatter.fault, syntax_fault(parse_script(source))) if fault)
    assert len(secrets.masked(source.text)) == len(source.text)
    regex.most_attempts(regex.branches_of(source.text[:200]), 20)
    path_matcher([source.text[:200]])("src/a.py")


def project(target: Target, path: str, data: bytes) -> None:
    """Lints, shows and fixes `target` with `data` at `path`. Nothing is written."""
    outcome = lint(target.over(Overlay(Disk(), {path: Content.new(data, executable=True)})))
    _are_sound(one.span for finding in outcome.findings for one in (finding, *finding.related))
    render_text([outcome])
    json.loads(render_sarif([outcome]))
    plan = plan_fixes(outcome, unsafe=True)
    for crash in plan.crashes:
        raise crash.error
    render_diff(plan)
    _starts_nothing(plan_fixes(outcome, unsafe=False))
    assert "it does not settle" not in [withheld.reason for withheld in plan.withheld]
    assert plan.withheld or not plan_fixes(plan.after, unsafe=True).steps


def _starts_nothing(safe: Plan) -> None:
    for path, content in safe.contents.items():
        moved = any(isinstance(change, Move) for step in safe.steps for change in step.fix.changes)
        entry = safe.before.workspace.files.entry(path)
        assert moved or not (content and content.entry.executable) or (entry and entry.executable), path
    hooks = [len(target.project.sessions[0].hooks) for target in (safe.before, safe.after.target)]
    assert hooks[1] <= hooks[0], [step.fix.title for step in safe.steps]


def _json(source: Source) -> None:
    document = parse_json(source)
    _are_sound(fault.span for fault in document.faults)
    try:
        expected = json.loads(source.text, parse_constant=int)  # which refuses NaN and Infinity, as JSON does
    except (ValueError, RecursionError):
        assert document.faults or len(source.text) > 4000  # Python refuses a number that long
        return
    assert all(fault.kind == "limit" for fault in document.faults)
    if not document.faults and len(source.text) < 300:  # a longer number is read as a float
        assert document.root.plain() == expected
        assert all(json.loads(node.span.text) == node.plain() for node in document.root.walk())


def _are_sound(spans: Iterable[Span]) -> None:
    for span in spans:
        assert 0 <= span.start <= span.end <= len(span.source.text), span
        line, column = span.position
        assert span.source.line(line).start + column - 1 == span.start

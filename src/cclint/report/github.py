"""Findings as GitHub's workflow commands, which annotate a pull request."""

from collections import Counter
from collections.abc import Sequence

from cclint.claude.workspace import Workspace
from cclint.engine.run import Outcome
from cclint.finding import Finding, Level
from cclint.phrases import counted
from cclint.report.personal import left_out_notice
from cclint.report.plugins import NOT_YOURS, folded, folded_into, for_ci, in_short
from cclint.report.safe import safe
from cclint.report.since import since_notice

SHOWN_PER_LEVEL = 10  # GitHub puts the rest of a step's annotations in its log alone
_COMMANDS = {Level.ERROR: "error", Level.WARNING: "warning", Level.NOTE: "notice"}


def render_github(outcomes: Sequence[Outcome]) -> str:
    found = [
        (for_ci(finding, outcome), outcome.target.workspace)
        for outcome in outcomes
        for finding in outcome.findings
        if not folded_into(finding, outcome)
    ]
    plugins = [
        f"::notice title=Installed plugin::{_escaped(f'{plugin.name}: {in_short(findings)}. {NOT_YOURS}')}"
        for outcome in outcomes
        for plugin, findings in folded(outcome).items()
    ]
    lines = [_command(*one) for one in sorted(found, key=lambda one: one[0].level.rank)]
    levels = Counter(finding.level for finding, _ in found)
    if cut := sum(max(count - SHOWN_PER_LEVEL, 0) for count in levels.values()):
        lines.append(
            f"GitHub shows {SHOWN_PER_LEVEL} annotations of each level: {counted(cut, 'finding')} only in this log."
        )
    notice = left_out_notice(*(outcome.target.workspace for outcome in outcomes))
    since = since_notice(outcomes)
    lines = [*lines, *plugins] or ["No new problems." if since else "No problems."]
    return "\n".join(filter(None, [*lines, since, notice]))


def _command(finding: Finding, workspace: Workspace) -> str:
    start, end = finding.span.position, finding.span.end_position
    columns = {"col": start.column, "endColumn": end.column} if start.line == end.line else {}
    place = {"file": workspace.shown(finding.span.path), "line": start.line, "endLine": end.line, **columns}
    properties = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in {**place, "title": finding.rule}.items()
    )
    return f"::{_COMMANDS[finding.level]} {properties}::{_escaped(f'{finding.message} {finding.help}'.strip())}"


def _escaped(text: str) -> str:
    return safe(text).replace("%", "%25")  # `safe` leaves no line end

"""`cclint usage`."""

from __future__ import annotations

import json
import sys

import click

from cclint.claude.workspace import Workspace
from cclint.cli.output import emit, refuse_configuration
from cclint.cost.period import Period, moment
from cclint.cost.prices import Prices
from cclint.cost.transcripts.find import find_transcripts, transcripts_folder
from cclint.cost.transcripts.read import read_usage
from cclint.engine.figures import figures_of
from cclint.engine.targets import open_targets
from cclint.errors import CclintError
from cclint.phrases import counted
from cclint.report.safe import safe
from cclint.report.usage import usage_json
from cclint.report.usage_text import usage_text

_DAY = 86_400


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--all-projects", is_flag=True, help="Read the transcripts of every project.")
@click.option("--days", type=click.IntRange(1, 100_000), metavar="N", help="Count only the last N days.")
@click.option("--since", metavar="WHEN", help="Count from this date (2026-12-01) or commit on.")
@click.option("--until", metavar="WHEN", help="Count up to the end of this date, or up to this commit.")
@click.option("--compare", metavar="WHEN", help="Compare the cost before and after this date or commit.")
@click.option("--format", "format_name", type=click.Choice(("text", "json")), default="text", help="How to write it.")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Write here, not to stdout.")
def usage(
    path: str,
    all_projects: bool,
    days: int | None,
    since: str | None,
    until: str | None,
    compare: str | None,
    format_name: str,
    output: str | None,
) -> None:
    """Show where tokens and money went, and what to change.

    It covers the sessions of the project around PATH. Amounts are list prices. No prompt text is shown.
    """
    target = open_targets([path])[0].with_home_scope()
    refuse_configuration(output, target)
    workspace, config = target.workspace, target.config
    period = _period(workspace, days, since, until, compare)
    found = [one for one in find_transcripts(workspace, all_projects) if one.modified >= period.since]
    size, hidden = sum(transcript.size for transcript in found), not (found and sys.stderr.isatty())
    with click.progressbar(length=size, label="Reading transcripts", file=sys.stderr, hidden=hidden) as progress:
        spent = read_usage(found, Prices(config.prices), config.thresholds.handoff_tokens, period, progress.update)
    figures = figures_of(target, spent, period.split, all_projects=all_projects)
    if format_name == "json":
        emit(json.dumps(usage_json(figures), indent=2), output)
    elif figures.usage.lines:
        emit(usage_text(figures, workspace.home.folder), output)
    else:
        where = f"{safe(workspace.shown(transcripts_folder(workspace)))}{'' if all_projects else ' for this project'}"
        when = f" in the last {counted(days, 'day')}" if days else " in that period" if since or until else ""
        unread = figures.usage.skipped.total()
        skipped = f" Lines or files that could not be read: {unread:,}." if unread else ""
        hint = " Try a longer period." if when else "" if all_projects else " Try --all-projects."
        emit(f"No requests are on record in {where}{when}.{skipped}{hint}", output)


def _period(workspace: Workspace, days: int | None, since: str | None, until: str | None, split: str | None) -> Period:
    def time(flag: str, written: str) -> float:
        try:
            return moment(written, workspace.root, end_of_day=flag == "--until")
        except CclintError as error:
            raise CclintError(f"{flag}: {error}") from None

    if days and since is not None:
        raise CclintError("--days and --since both say where the period starts. Give one of them.")
    period = Period(since=workspace.now - days * _DAY if days else 0.0 if since is None else time("--since", since))
    if until is not None:
        period = period._replace(until=time("--until", until))
    if period.until <= period.since:
        raise CclintError(f"--until: `{until}` comes before the start of the period.")
    return period if split is None else period._replace(split=time("--compare", split))

"""`cclint usage`."""

from __future__ import annotations

import json
import sys

import click

from cclint.cli.output import emit
from cclint.cost.prices import Prices
from cclint.cost.transcripts.find import find_transcripts, transcripts_folder
from cclint.cost.transcripts.read import read_usage
from cclint.engine.targets import open_targets
from cclint.phrases import counted
from cclint.report.safe import safe
from cclint.report.usage import usage_json
from cclint.report.usage_text import usage_text

_DAY = 86_400


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--all-projects", is_flag=True, help="Read the transcripts of every project.")
@click.option("--days", type=click.IntRange(1, 100_000), metavar="N", help="Count only the last N days.")
@click.option("--format", "format_name", type=click.Choice(("text", "json")), default="text")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Write here, not to stdout.")
def usage(path: str, all_projects: bool, days: int | None, format_name: str, output: str | None) -> None:
    """Show where tokens and money went, from transcripts.

    It covers the sessions of the project around PATH. Amounts are list prices. No prompt text is shown.
    """
    target = open_targets([path])[0].with_home_scope()
    workspace, config = target.workspace, target.config
    since = workspace.now - days * _DAY if days else 0.0
    found = [transcript for transcript in find_transcripts(workspace, all_projects) if transcript.modified >= since]
    size, hidden = sum(transcript.size for transcript in found), not (found and sys.stderr.isatty())
    with click.progressbar(length=size, label="Reading transcripts", file=sys.stderr, hidden=hidden) as progress:
        spent = read_usage(found, Prices(config.prices), config.thresholds.handoff_tokens, since, progress.update)
    if format_name == "json":
        emit(json.dumps(usage_json(spent, target.session), indent=2), output)
    elif spent.lines:
        emit(usage_text(spent, target.session), output)
    else:
        where = f"{safe(workspace.shown(transcripts_folder(workspace)))}{'' if all_projects else ' for this project'}"
        period = f" in the last {counted(days, 'day')}" if days else ""
        skipped = f" Lines or files that could not be read: {spent.skipped.total():,}." if spent.skipped else ""
        hint = "" if all_projects else " Try --all-projects."
        emit(f"No requests are on record in {where}{period}.{skipped}{hint}", output)

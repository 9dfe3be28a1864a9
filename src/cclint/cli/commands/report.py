"""`cclint report`."""

import sys

import click

from cclint.cli.output import complain, emit, refuse_configuration, tell
from cclint.cost.drift import history
from cclint.cost.footprint import footprint
from cclint.cost.prices import Prices
from cclint.cost.transcripts.read import project_usage
from cclint.engine.run import lint
from cclint.engine.targets import open_targets
from cclint.errors import CclintError


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--output", metavar="FILE", required=True, type=click.Path(readable=False), help="The page to write.")
@click.option("--user", is_flag=True, help="Also cover git-ignored files, ~/.claude and transcripts.")
def report(path: str, output: str, user: bool) -> None:
    """Write one HTML page: grade, findings, context and usage."""
    from cclint.report.html.page import render_html
    from cclint.report.html.score import score

    target = open_targets([path], user=user)[0].for_sharing()
    refuse_configuration(output, target)
    outcome, session, prices = lint(target), target.session, Prices(target.config.prices)
    try:
        points = history(session)
    except CclintError:  # the page says that there is no history, and the rest stands without one
        points = []
    usage = project_usage(target.workspace, prices, target.config.thresholds.handoff_tokens)
    emit(render_html(outcome, footprint(session, prices), points, usage), output)
    result = score(outcome.findings)
    tell(f"Wrote {output}: grade {result.grade}, {result.points} out of 100.")
    for crash in outcome.crashes:
        complain(str(crash))
    sys.exit(2 if outcome.crashes else 0)

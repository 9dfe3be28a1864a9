"""`cclint report`."""

import sys

import click

from cclint.cli.output import complain, emit, refuse_configuration, tell
from cclint.cost.drift import history
from cclint.cost.footprint import footprint
from cclint.cost.prices import Prices
from cclint.engine.run import lint
from cclint.engine.targets import open_targets
from cclint.errors import CclintError


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--output", metavar="FILE", required=True, type=click.Path(readable=False), help="The page to write.")
@click.option("--user", is_flag=True, help="Also cover git-ignored files, ~/.claude and transcripts.")
def report(path: str, output: str, user: bool) -> None:
    """Write one HTML page: grade, findings, context, usage and access."""
    from cclint.engine.access.summary import summarise
    from cclint.engine.figures import project_figures
    from cclint.engine.savings.start import token_steps
    from cclint.report.html.page import Contents, render_html
    from cclint.report.html.verdict import verdict_of

    target = open_targets([path], user=user)[0].for_sharing()
    refuse_configuration(output, target)
    outcome, figures = lint(target), project_figures(target)
    try:
        points = history(target.session)
    except CclintError:  # the page says that there is no history, and the rest stands without one
        points = []
    verdict, weight = verdict_of(outcome), footprint(target.session, Prices(target.config.prices))
    steps = [] if figures.plan else token_steps(target)
    emit(render_html(Contents(outcome, verdict, weight, points, figures, steps, summarise(target))), output)
    tell(f"Wrote {output}: {verdict}. {verdict.caveat}".rstrip())
    for crash in outcome.crashes:
        complain(str(crash))
    sys.exit(2 if outcome.crashes else 0)

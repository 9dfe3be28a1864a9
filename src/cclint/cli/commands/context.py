"""`cclint context`."""

from __future__ import annotations

import json
import sys

import click

from cclint.cli.output import emit
from cclint.cost import drift
from cclint.cost.footprint import footprint
from cclint.cost.prices import Prices
from cclint.cost.startup import startup
from cclint.engine.targets import open_targets
from cclint.report import context_drift
from cclint.report.context import Budget, context_json, context_text


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--user", is_flag=True, help="Count the home scope in the budget, --since and --history too.")
@click.option("--format", "format_name", type=click.Choice(("text", "json", "markdown")), default="text")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Write here, not to stdout.")
@click.option("--since", metavar="REF", help="Compare with a git revision.")
@click.option("--history", is_flag=True, help="Plot the size over the commits.")
def context(path: str, user: bool, format_name: str, output: str | None, since: str | None, history: bool) -> None:
    """Show what loads at start and on demand, in tokens and money.

    It is what Claude Code loads when started in PATH. The exit status is 1 if that passes the `budget` setting.
    """
    if since is not None and history:
        raise click.UsageError("Give only one of --since and --history.")
    (gated,) = open_targets([path], user=user)
    is_shared = since is not None or history or format_name == "markdown"
    (shown,) = [gated] if user or is_shared else open_targets([path], user=True)
    weight = footprint(shown.session, Prices(shown.config.prices))
    document = context_json(weight, None)
    if since is not None:
        change = drift.drift_since(shown.session, since)
        document["drift"] = context_drift.drift_json(change)
        text, markdown = context_drift.drift_text(change, weight), context_drift.drift_markdown(change, weight)
    elif history:
        points = drift.history(shown.session)
        document["history"] = context_drift.history_json(points)
        text, markdown = context_drift.history_text(points), context_drift.history_markdown(points)
    else:
        text, markdown = context_text(weight, None), context_drift.context_markdown(weight)
    budget = Budget(gated.config.budget, startup(gated.session).total_tokens) if gated.config.budget else None
    if budget:
        document["budget"] = {**budget._asdict(), "exceeded": budget.exceeded}
        verdict = f"{'This setup' if user else 'The project alone'} loads {budget}."
        text += f"\n{click.style('Budget      ', fg='red' if budget.exceeded else 'green', bold=True)}{verdict}"
        markdown += f"\n\n**{verdict}**" if budget.exceeded else f"\n\n{verdict}"
    emit({"text": text, "markdown": markdown}.get(format_name) or json.dumps(document, indent=2), output)
    sys.exit(int(budget is not None and budget.exceeded))

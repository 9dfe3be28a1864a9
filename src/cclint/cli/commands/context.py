"""`cclint context`."""

from __future__ import annotations

import json
import os
import sys

import click

from cclint.claude.session import Session
from cclint.cli.output import emit, save, tell
from cclint.cost import drift
from cclint.cost.footprint import footprint
from cclint.cost.prices import Prices
from cclint.cost.startup import startup
from cclint.engine.targets import open_targets
from cclint.report import context_drift
from cclint.report.context import Budget, context_json, context_text

_FILE = click.Path(readable=False)


@click.command()
@click.argument("path", default=".", type=_FILE)
@click.option("--user", is_flag=True, help="Count the home scope in the budget, Markdown, --since and --history too.")
@click.option("--format", "format_name", type=click.Choice(("text", "json", "markdown")), default="text")
@click.option("--output", metavar="FILE", type=_FILE, help="Write here, not to stdout.")
@click.option("--since", metavar="REF", help="Compare with a git revision.")
@click.option("--history", is_flag=True, help="Plot the size over the commits.")
@click.option("--snapshot", metavar="FILE", type=_FILE, help="Save a snapshot, the home scope included.")
@click.option("--compare", metavar="FILE", type=_FILE, help="Compare with a snapshot, the home scope included.")
def context(
    path: str,
    user: bool,
    format_name: str,
    output: str | None,
    since: str | None,
    history: bool,
    snapshot: str | None,
    compare: str | None,
) -> None:
    """Show what loads at start and on demand, in tokens and money.

    It is what Claude Code loads when started in PATH. The exit status is 1 if that passes the `budget` setting.
    """
    if sum((since is not None, history, bool(snapshot or compare))) > 1:
        raise click.UsageError("Give only one of --since, --history and a snapshot.")
    (gated,) = open_targets([path], user=user)
    is_shared = not (snapshot or compare) and (since is not None or history or format_name == "markdown")
    shown = gated if user or is_shared else gated.with_home_scope()
    session, config = shown.session, shown.config
    weight = footprint(session, Prices(config.prices))
    document = context_json(weight)
    if change := drift.drift_since(session, since) if since is not None else compare and _compared(session, compare):
        document["drift"] = context_drift.drift_json(change)
        text, markdown = context_drift.drift_text(change, weight), context_drift.drift_markdown(change, weight)
    elif history:
        points = drift.history(session)
        document["history"] = context_drift.history_json(points)
        text, markdown = context_drift.history_text(points), context_drift.history_markdown(points)
    else:
        text, markdown = context_text(weight), context_drift.context_markdown(weight)
    budget = Budget(config.budget, startup(gated.session).total_tokens) if config.budget else None
    if budget:
        document["budget"] = {**budget._asdict(), "exceeded": budget.exceeded}
        verdict = f"{'This setup' if user else 'The project alone'} loads {budget}."
        text += f"\n{click.style('Budget      ', fg='red' if budget.exceeded else 'green', bold=True)}{verdict}"
        markdown += f"\n\n**{verdict}**" if budget.exceeded else f"\n\n{verdict}"
    if snapshot:
        _save(session, snapshot)
    emit({"text": text, "markdown": markdown}.get(format_name) or json.dumps(document, indent=2), output)
    sys.exit(int(budget is not None and budget.exceeded))


def _compared(session: Session, file: str) -> drift.Drift:
    from cclint.cost.snapshot import drift_from, read_snapshot

    return drift_from(session, read_snapshot(session, file))


def _save(session: Session, file: str) -> None:
    """A file that is there must be an earlier snapshot, so nothing else is ever overwritten."""
    from cclint.cost.snapshot import read_snapshot, take_snapshot

    earlier = read_snapshot(session, file) if os.path.lexists(file) else None
    save(take_snapshot(session, earlier).encoded(), file)
    tell(f"Saved a snapshot. `cclint context --compare {file}` shows what has changed since.")

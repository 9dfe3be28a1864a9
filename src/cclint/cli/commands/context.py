"""`cclint context`."""

import click

from cclint.cli.output import emit
from cclint.cost.startup import startup
from cclint.engine.targets import open_targets
from cclint.report.context import context_json, context_text


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--format", "format_name", type=click.Choice(("text", "json")), default="text")
def context(path: str, format_name: str) -> None:
    """Show what loads at start, in estimated tokens."""
    (target,) = open_targets([path], user=True)
    loaded = startup(target.project.session_for(target.workspace.named[0]))
    emit(context_json(loaded) if format_name == "json" else context_text(loaded))

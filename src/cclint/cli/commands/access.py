"""`cclint access`."""

from __future__ import annotations

import json

import click

from cclint.cli.output import emit, refuse_configuration
from cclint.engine.access.review import review_since
from cclint.engine.access.summary import summarise
from cclint.engine.targets import open_targets
from cclint.report import access as report

_FILE = click.Path(readable=False)


@click.command()
@click.argument("path", default=".", type=_FILE)
@click.option("--since", metavar="REV", help="Say what was widened and what narrowed since a git revision.")
@click.option("--user", is_flag=True, help="Include personal files: ~/.claude, installed plugins and what git ignores.")
@click.option(
    "--format", "format_name", type=click.Choice(("text", "json", "markdown")), default="text", help="How to write it."
)
@click.option("--output", metavar="FILE", type=_FILE, help="Write here, not to stdout.")
def access(path: str, since: str | None, user: bool, format_name: str, output: str | None) -> None:
    """Show what Claude may read, change, run and reach without asking.

    It also shows what runs by itself, and what protects. What it finds does not change the exit status.
    """
    (target,) = open_targets([path], user=user)
    refuse_configuration(output, target)
    target = target.for_sharing()
    workspace = target.workspace
    if since is None:
        summary = summarise(target)
        document = report.summary_json(summary, workspace)
        text = (report.summary_markdown if format_name == "markdown" else report.summary_text)(summary, workspace)
    else:
        review = review_since(target, since)
        document = report.review_json(review, workspace)
        text = (report.review_markdown if format_name == "markdown" else report.review_text)(review, workspace)
    emit(json.dumps(document, indent=2) if format_name == "json" else text, output)

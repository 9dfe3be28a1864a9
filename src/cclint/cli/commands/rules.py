"""`cclint rules`."""

import json

import click

from cclint.cli.output import emit
from cclint.engine.pages import page
from cclint.engine.registry import all_rules
from cclint.report.text import COLOURS


@click.command()
@click.option("--format", "format_name", type=click.Choice(("text", "json")), default="text", help="How to write it.")
def rules(format_name: str) -> None:
    """List the rules, each with its highest level and its fix."""
    listed = sorted(all_rules().values())
    if format_name == "json":
        rows = [{"id": r.id, "level": r.level, "fix": r.fix, "summary": page(r.id).summary} for r in listed]
        emit(json.dumps({"rules": rows}, indent=2))
        return
    width = max(len(rule.id) for rule in listed)
    for rule in listed:
        name = click.style(rule.id.ljust(width), bold=True)
        level = click.style(rule.level.ljust(7), fg=COLOURS[rule.level])
        emit(f"{name}  {level}  {f'{rule.fix} fix' if rule.fix else '':<10}  {page(rule.id).summary}")

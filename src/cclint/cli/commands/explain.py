"""`cclint explain`."""

import click

from cclint.cli.output import emit
from cclint.engine.pages import page
from cclint.engine.registry import all_rules, find_rule


@click.command()
@click.argument("rule", shell_complete=lambda _ctx, _param, typed: [id for id in all_rules() if id.startswith(typed)])
def explain(rule: str) -> None:
    """Say what a rule reports and why, with examples."""
    emit(page(find_rule(rule).id).text.rstrip())

"""`cclint brief`, which the command of the Claude Code plugin runs."""

import click

from cclint.cli.output import complain, emit
from cclint.engine.run import lint
from cclint.engine.scout import worth_running
from cclint.engine.targets import open_targets
from cclint.report.brief import render_brief


@click.command()
def brief() -> None:
    """Print the worst findings, explained, for Claude to fix.

    The plugin's /cclint:fix uses it. It exits with 0 even if there are findings.
    """
    (target,) = open_targets(["."])
    outcome = lint(target, schedule=worth_running)
    emit(render_brief(outcome))
    for crash in {crash.rule: crash for crash in outcome.crashes}.values():
        complain(str(crash))

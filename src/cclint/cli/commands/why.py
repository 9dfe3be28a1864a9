"""`cclint why`."""

from __future__ import annotations

import json

import click

from cclint.claude.facts.releases import NEWEST, Release
from cclint.claude.permissions.decisions import MODES
from cclint.cli.output import emit, refuse_configuration, tell_if_unverified
from cclint.config import Config
from cclint.engine.answers import checked_answer
from cclint.engine.targets import open_targets
from cclint.questions import refuse_an_unquoted_command
from cclint.report.answers import answers_json, answers_text

_FILE = click.Path(readable=False)


@click.command()
@click.argument("questions", metavar="QUESTION...", nargs=-1, required=True)
@click.option("--mode", type=click.Choice(MODES), help="The permission mode.  [default: `defaultMode`, else default]")
@click.option("--user", is_flag=True, help="Also read ~/.claude and installed plugins.")
@click.option("--managed-settings", metavar="FILE", type=_FILE, multiple=True, help="Apply this managed-settings.json.")
@click.option("--format", "format_name", type=click.Choice(("text", "json")), default="text", help="How to write it.")
@click.option("--output", metavar="FILE", type=_FILE, help="Write here, not to stdout.")
@click.option("--claude-version", metavar="X.Y.Z", help=f"The Claude Code version to answer for.  [default: {NEWEST}]")
def why(
    questions: tuple[str, ...],
    mode: str | None,
    user: bool,
    managed_settings: tuple[str, ...],
    format_name: str,
    output: str | None,
    claude_version: str | None,
) -> None:
    """Say what Claude Code does, and which lines decide it.

    It answers for a session that you start in this folder, so your settings.local.json counts.

    \b
    A QUESTION is one of:
      one real call, not a pattern   'Bash(git push)'  'Read(api/.env)'
      a path                         src/main.ts
      a name                         skill:NAME  agent:NAME  server:NAME  setting:KEY
    """

    def adjust(config: Config) -> Config:
        return config._replace(claude_version=Release.parse(claude_version)) if claude_version else config

    (target,) = open_targets(["."], user=user, adjust=adjust, managed_settings=managed_settings)
    refuse_configuration(output, target)
    tell_if_unverified(target)
    refuse_an_unquoted_command(target.session, questions)
    answers = [checked_answer(target, question, mode) for question in questions]
    if format_name == "json":
        emit(json.dumps(answers_json(answers, target.workspace), indent=2), output)
    else:
        emit(answers_text(answers, target.workspace), output)

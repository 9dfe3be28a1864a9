"""`cclint check`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from cclint.claude.facts.releases import NEWEST, Release
from cclint.cli.output import complain, emit
from cclint.config import Config, parse_levels, parse_thresholds
from cclint.engine.run import lint
from cclint.engine.targets import open_targets
from cclint.errors import CclintError

FORMATS = ("text", "json", "sarif")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--user", is_flag=True, help="Also lint the home scope, auto memory and installed plugins.")
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text", help="How to write findings.")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Write them here, not to stdout.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--select", metavar="RULE", multiple=True, help="Run only these: ids, `hook-*` or `security`.")
@click.option("--ignore", metavar="RULE", multiple=True, help="Do not run these.")
@click.option("--exclude", metavar="PATTERN", multiple=True, help="Report nothing in these paths.")
@click.option("--level", metavar="RULE=LEVEL", multiple=True, help="Give a rule's findings this level.")
@click.option("--threshold", metavar="NAME=N", multiple=True, help="Set a threshold, such as memory-lines=300.")
@click.option("--claude-version", metavar="X.Y.Z", help=f"The release to judge against.  [default: {NEWEST}]")
def check(
    paths: tuple[str, ...],
    user: bool,
    format_name: str,
    output: str | None,
    strict: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    exclude: tuple[str, ...],
    level: tuple[str, ...],
    threshold: tuple[str, ...],
    claude_version: str | None,
) -> None:
    """Lint the project around each path. A file narrows the report to it."""

    def with_flags(config: Config) -> Config:
        numbers = {name: int(value) if value.isdecimal() else value for name, value in _pairs(threshold).items()}
        return config._replace(
            select=_split(select) or config.select,
            ignore=(*(rule for rule in config.ignore if rule not in _split(select)), *_split(ignore)),
            exclude=(*config.exclude, *exclude),
            levels={**config.levels, **parse_levels(_pairs(level))},
            thresholds=parse_thresholds(numbers, config.thresholds),
            claude_version=Release.parse(claude_version) if claude_version else config.claude_version,
            strict=strict or config.strict,
        )

    outcomes = [lint(target) for target in open_targets(paths, user=user, adjust=with_flags)]
    render = getattr(import_module(f"cclint.report.{format_name}"), f"render_{format_name}")
    emit(render(outcomes), output)
    crashes = [crash for outcome in outcomes for crash in outcome.crashes]
    for rule, error in crashes:
        complain(f"the rule {rule} crashed ({error!r}). This is a fault of cclint: please report it.")
    sys.exit(2 if crashes else int(any(outcome.failed for outcome in outcomes)))


def _split(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(part.strip() for value in values for part in value.split(",") if part.strip())


def _pairs(values: Sequence[str]) -> dict[str, str]:
    for value in _split(values):
        if "=" not in value:
            raise CclintError(f"`{value}` needs a value, as in {value}=…")
    return dict(value.split("=", 1) for value in _split(values))

"""The conformance suite's command line."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from cclint.claude.facts.releases import NEWEST
from conformance.cases import Case, all_cases, lay_out, load
from conformance.oracle import install, isolate, observe, works
from conformance.usage import usage

case_file = click.Path(exists=True, dir_okay=False, path_type=Path)
release_option = click.option("--release", default=str(NEWEST), show_default=True)


@click.group()
def main() -> None:
    """Run the cases on the published Claude Code."""


@main.command()
@click.argument("paths", nargs=-1, type=case_file)
@release_option
def confirm(paths: tuple[Path, ...], release: str) -> None:
    """Confirm each case's verdict."""
    cases = [load(path) for path in paths] or all_cases()
    commands = {wanted: install(wanted) for wanted in {case.release or release for case in cases}}
    isolate()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        problems = list(pool.map(lambda case: _contradiction(case, commands[case.release or release]), cases))
    for problem in filter(None, problems):
        click.echo(problem)
    click.echo(f"{problems.count(None)} of {len(cases)} verdicts confirmed on {release}")
    sys.exit(any(problems))


@main.command()
@click.argument("path", type=case_file)
@click.option("--twin", is_flag=True, help="Run the working twin.")
@release_option
def show(path: Path, twin: bool, release: str) -> None:
    """Print the requests, events, stderr and debug log of one run, as JSON."""
    case = load(path)
    claude = install(case.release or release)
    isolate()
    with tempfile.TemporaryDirectory() as root:
        seen = observe(lay_out(case, Path(root), twin=twin), case.run, claude)
    click.echo(json.dumps(seen._asdict(), indent=1, ensure_ascii=False))


def _contradiction(case: Case, claude: list[str]) -> str | None:
    for twin in (False, True) if case.broken else (False,):
        should_work = twin or not case.broken
        with tempfile.TemporaryDirectory() as root:
            tree = lay_out(case, Path(root), twin=twin)
            if works(case.works_when, tree, observe(tree, case.run, claude)) != should_work:
                return f"{case.id}: the {'twin' if twin else 'case'} {'fails' if should_work else 'works'}"
    return None


main.add_command(usage)

if __name__ == "__main__":
    main()

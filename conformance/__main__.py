"""The conformance suite's command line."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import click

from cclint.claude.facts.releases import NEWEST
from conformance.cases import Case, all_cases, lay_out, load
from conformance.oracle import install, isolate, observe
from conformance.score import score
from conformance.tables import tables
from conformance.trials import contradiction, works_once_fixed
from conformance.usage import usage

MENDED_SHARE = 0.7

Result = TypeVar("Result")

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
    problems = _on_each(cases, release, contradiction, lambda _, problem: problem is not None)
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


@main.command()
@click.argument("paths", nargs=-1, type=case_file)
@release_option
def fixes(paths: tuple[Path, ...], release: str) -> None:
    """Prove that all fixes mend the broken cases, and that the safe ones spoil no working case."""
    cases = [load(path) for path in paths] or all_cases()
    outcomes = _on_each(cases, release, works_once_fixed, lambda case, it_works: not case.broken and not it_works)
    results = dict(zip((case.id for case in cases), outcomes, strict=True))
    broken = [case.id for case in cases if case.broken]
    spoilt = [case.id for case in cases if not case.broken and not results[case.id]]
    for id in (id for id, it_works in results.items() if not it_works):
        click.echo(f"{id}: {'SPOILT' if id in spoilt else 'not mended'}")
    mended = sum(results[id] for id in broken)
    click.echo(f"{mended} of {len(broken)} broken cases mended, {len(spoilt)} working cases spoilt, on {release}")
    sys.exit(bool(spoilt) or mended < MENDED_SHARE * len(broken))


def _on_each(
    cases: list[Case], release: str, trial: Callable[[Case, list[str]], Result], failed: Callable[[Case, Result], bool]
) -> list[Result]:
    """A few cases turn on timing, so one that has failed beside others is tried again alone."""
    commands = {wanted: install(wanted) for wanted in {case.release or release for case in cases}}
    isolate()

    def attempt(case: Case) -> Result:
        return trial(case, commands[case.release or release])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(zip(cases, pool.map(attempt, cases), strict=True))
    return [attempt(case) if failed(case, result) else result for case, result in results]


main.add_command(tables)
main.add_command(score)
main.add_command(usage)

if __name__ == "__main__":
    main()

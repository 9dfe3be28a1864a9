"""The conformance suite's command line."""

from __future__ import annotations

import json
import os
import sys
import tempfile
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import click

from cclint.claude.facts.releases import NEWEST
from conformance.cases import Case, Mode, all_cases, lay_out, load
from conformance.decisions import decisions
from conformance.oracle import install, isolate, observe
from conformance.score import score
from conformance.tables import tables
from conformance.trials import contradiction, once_fixed, run_of
from conformance.usage import usage

Result = TypeVar("Result")

case_file = click.Path(exists=True, dir_okay=False, path_type=Path)
release_option = click.option("--release", default=str(NEWEST), show_default=True)
mode_option = click.option(
    "--mode", type=click.Choice([mode.value for mode in Mode]), help="By default, the first that the case is for."
)


@click.group()
def main() -> None:
    """Run the cases on the published Claude Code."""


@main.command()
@click.argument("paths", nargs=-1, type=case_file)
@mode_option
@click.option("--errors", is_flag=True, help="Only the cases that cclint catches as an error.")
@click.option("--sample", type=click.IntRange(1), help="Only this many cases, the same ones each time.")
@release_option
def confirm(paths: tuple[Path, ...], mode: str | None, errors: bool, sample: int | None, release: str) -> None:
    """Confirm each case's verdict."""
    chosen = [case for case in [load(path) for path in paths] or all_cases() if not errors or case.behind_an_error]
    cases = [case for case in chosen if mode is None or mode in case.modes]
    left_out = len(chosen) - len(cases)
    if sample:  # by a hash of the id, so that a new case changes at most one of those drawn
        cases = sorted(cases, key=lambda case: zlib.crc32(case.id.encode()))[:sample]

    def trial(case: Case, claude: list[str]) -> str | None:
        return contradiction(case, claude, Mode(mode or case.modes[0]))

    problems = _on_each(cases, release, trial, lambda _, problem: problem is not None)
    for problem in filter(None, problems):
        click.echo(problem)
    if left_out:
        click.echo(f"{left_out} of {len(chosen)} cases are not for {mode} mode")
    where = f" in {mode} mode" if mode else ""
    click.echo(f"{problems.count(None)} of {len(cases)} verdicts confirmed on {release}{where}")
    sys.exit(any(problems))


@main.command()
@click.argument("path", type=case_file)
@click.option("--twin", is_flag=True, help="Run the working twin.")
@mode_option
@release_option
def show(path: Path, twin: bool, mode: str | None, release: str) -> None:
    """Print the requests, events, screen or stderr, and debug log of one run, as JSON."""
    case = load(path)
    claude = install(case.release or release)
    isolate()
    with tempfile.TemporaryDirectory() as root:
        seen = observe(lay_out(case, Path(root), twin=twin), run_of(case), claude, Mode(mode or case.modes[0]))
    click.echo(json.dumps(seen._asdict(), indent=1, ensure_ascii=False))


@main.command()
@click.argument("paths", nargs=-1, type=case_file)
@release_option
def fixes(paths: tuple[Path, ...], release: str) -> None:
    """Prove that the fixes, unsafe ones too, spoil nothing that works, and that what they touch then works."""
    cases = [load(path) for path in paths] or all_cases()
    outcomes = _on_each(cases, release, once_fixed, lambda _, outcome: bool(outcome.problems))
    problems = [problem for outcome in outcomes for problem in outcome.problems]
    for problem in problems:
        click.echo(problem)
    broken, working = sum(case.broken for case in cases), len(cases)
    repaired, changed = sum(one.touched_broken for one in outcomes), sum(one.touched_working for one in outcomes)
    click.echo(
        f"Fixes touched {repaired} of {broken} broken cases and {changed} of {working} working configurations. "
        f"{len(problems)} of those do not work afterwards, on {release}"
    )
    sys.exit(bool(problems))


def _on_each(
    cases: list[Case], release: str, trial: Callable[[Case, list[str]], Result], failed: Callable[[Case, Result], bool]
) -> list[Result]:
    """A few cases turn on timing, so one that has failed beside others is tried again alone."""
    commands = {wanted: install(wanted) for wanted in {case.release or release for case in cases}}
    isolate()

    def attempt(case: Case) -> Result:
        return trial(case, commands[case.release or release])

    with ThreadPoolExecutor(2 * (os.cpu_count() or 1)) as pool:  # a run spends much of its time waiting
        results = list(zip(cases, pool.map(attempt, cases), strict=True))
    return [attempt(case) if failed(case, result) else result for case, result in results]


main.add_command(tables)
main.add_command(decisions)
main.add_command(score)
main.add_command(usage)

if __name__ == "__main__":
    main()

"""Scores a linter that prints SARIF on the cases."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from conformance.cases import Case, all_cases, lay_out

CCLINT = (sys.executable, "-m", "cclint", "--user", "--format", "sarif")
CAUGHT_SHARE, ERROR_SHARE = 0.97, 2 / 3


class Mark(NamedTuple):
    case: Case
    caught_as: set[str]  # the levels of the findings that the working twin does not get
    false_errors: list[str]


@click.command()
@click.argument("command", nargs=-1)
def score(command: tuple[str, ...]) -> None:
    """Score cclint, or the COMMAND after `--`, on the cases of the newest release."""
    cases = [case for case in all_cases() if case.release is None]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        marks = list(pool.map(lambda case: _mark(case, command or CCLINT), cases))
    broken = [mark for mark in marks if mark.case.broken]
    missed = [mark for mark in broken if not mark.caught_as]
    wronged = [mark for mark in marks if mark.false_errors]
    for mark in missed:
        click.echo(f"{mark.case.id}: missed. {mark.case.missed}".rstrip())
    for mark in wronged:
        click.echo(f"{mark.case.id}: false error from {', '.join(mark.false_errors)}")
    caught, as_errors = len(broken) - len(missed), sum("error" in mark.caught_as for mark in broken)
    click.echo(
        f"{caught} of {len(broken)} broken cases caught, {as_errors} as errors. "
        f"{len(wronged)} of {len(marks)} working configurations got an error."
    )
    sys.exit(bool(wronged) or caught < CAUGHT_SHARE * len(broken) or as_errors < ERROR_SHARE * caught)


def _mark(case: Case, command: Sequence[str]) -> Mark:
    found = _findings(case, command, twin=False)
    working = _findings(case, command, twin=True) if case.broken else found
    caught_as = {level for level, _ in found - working} & {"error", "warning"}
    return Mark(case, caught_as, [rule for level, rule in working if level == "error"])


def _findings(case: Case, command: Sequence[str], twin: bool) -> Counter[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as root:
        tree = lay_out(case, Path(root), twin=twin)
        environment = {"PATH": os.environ["PATH"], "HOME": str(tree.home), "LANG": "C.UTF-8"}
        done = subprocess.run(command, cwd=tree.project, env=environment, capture_output=True, text=True)
    try:
        results = [result for run in json.loads(done.stdout)["runs"] for result in run["results"]]
    except ValueError:
        click.echo(f"{case.id}: no SARIF. {done.stderr.strip()[-200:]}")
        results = []
    return Counter((result.get("level", "warning"), result["ruleId"]) for result in results)

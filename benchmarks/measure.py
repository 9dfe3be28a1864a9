"""Times a whole process, and holds figures against their targets."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

import click

Command = Sequence[str | Path]
Target = tuple[str, float, float]  # what is measured, its value, and the most that it may be

CCLINT = Path(sys.executable).with_name("cclint")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at the peak


def measure(command: Command, folder: Path, home: Path, passing: Sequence[int] = (0,)) -> Cost:
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    start = time.perf_counter()
    nothing = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, env=environment, stdin=nothing, stdout=nothing, stderr=nothing)
    _, status, used = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if (code := os.waitstatus_to_exitcode(status)) not in passing:
        raise SystemExit(f"{command[0]} exited with {code} in {folder}")
    return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def race(runs: int, *entrants: tuple[Command, Path], home: Path) -> list[Cost]:
    """The best of each command in its folder. They take turns, so that a busy moment costs all alike."""
    rounds = [[measure(command, folder, home, (0, 1)) for command, folder in entrants] for _ in range(runs)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def gate(targets: Iterable[Target]) -> NoReturn:
    """Prints each, and fails if one is missed."""
    targets = list(targets)
    click.echo()
    for what, value, most in targets:
        click.echo(f"{what:<60}{value:8.2f}  at most {most:<4} {'met' if value <= most else 'MISSED'}")
    sys.exit(any(value > most for _, value, most in targets))

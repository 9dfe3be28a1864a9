"""Times the language server from a keystroke to that file's diagnostics, and watches its memory under more edits.

    python -m benchmarks.editor [FOLDER]

It types in the repository of FOLDER that has most skills, or in a generated one. Nothing is saved.
"""

from __future__ import annotations

import math
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

import click

from benchmarks.projects import Size, generate
from tests.lsp_client import Client

MOST_MILLISECONDS = 50  # at the 95th percentile
MOST_GROWTH = 0.03  # of memory, from the first half of the rounds to the second
# Seconds before each keystroke. After a long pause it meets the rules across files, each time at a later stage.
PAUSES = [pause for stage in range(10) for pause in (0.08, 0.08, 0.08, 0.08, 0.35 + 0.06 * stage)]
ROUNDS, KEYSTROKES_A_ROUND = 8, 30
# The largest file of each kind is typed in.
TYPED_IN = ("**/SKILL.md", "agents/*.md", "CLAUDE.md", ".claude/settings.json", "hooks/hooks.json")


class Typist:
    def __init__(self, client: Client, path: Path) -> None:
        self.client, self.path, self.text = client, path, path.read_text("utf-8")
        client.open(path)

    def press_key(self) -> float:
        """The milliseconds until it is answered."""
        client, uri = self.client, self.path.as_uri()
        self.text += " "
        client.diagnostics.pop(uri, None)
        start = time.perf_counter()
        client.type(self.path, self.text)
        client.wait(lambda: uri in client.diagnostics)
        return (time.perf_counter() - start) * 1000

    def wait_for_analysis(self) -> None:
        self.client.actions(self.path, 0, only=["refactor"])  # there are none, but the answer waits for it


def latencies(typist: Typist) -> list[float]:
    times = []
    for pause in PAUSES:
        time.sleep(pause)
        times.append(typist.press_key())
    return sorted(times)


def megabytes_by_round(client: Client, typists: list[Typist]) -> list[float]:
    """A round is a burst of typing and a whole analysis. The server is never left at rest."""
    sizes, in_turn = [], cycle(typists)
    for _ in range(ROUNDS):
        for _ in range(KEYSTROKES_A_ROUND):
            next(in_turn).press_key()
        typists[0].wait_for_analysis()
        sizes.append(int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(client.process.pid)])) / 2**10)
    return sizes


def verdict(target: str, is_met: bool) -> bool:
    click.echo(f"{target}: {'met' if is_met else 'MISSED'}")
    return is_met


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HOME"] = scratch
        projects = list(folder.resolve().iterdir()) if folder else [generate(Path(scratch), Size(skills=800))]
        project = max(projects, key=lambda project: len(list(project.rglob("SKILL.md"))))
        largest = (max(project.glob(kind), key=lambda path: path.stat().st_size, default=None) for kind in TYPED_IN)
        client, slowest = Client(project), 0.0
        typists = [Typist(client, path) for path in largest if path]
        typists[0].wait_for_analysis()
        for typist in typists:
            times = latencies(typist)
            nearly_all = times[math.ceil(len(times) * 0.95) - 1]
            slowest = max(slowest, nearly_all)
            name = typist.path.relative_to(project)
            click.echo(f"{name!s:<70} median {median(times):4.0f} ms, 95% {nearly_all:4.0f} ms")
        sizes = megabytes_by_round(client, typists)
        client.close()
    click.echo(f"MB after each round of edits: {' '.join(f'{size:.0f}' for size in sizes)}")
    growth = max(sizes[ROUNDS // 2 :]) / max(sizes[: ROUNDS // 2]) - 1
    is_quick = verdict(f"95% of keystrokes in at most {MOST_MILLISECONDS} ms", slowest <= MOST_MILLISECONDS)
    is_level = verdict(f"memory grows by at most {MOST_GROWTH:.0%} ({growth:+.1%})", growth <= MOST_GROWTH)
    sys.exit(not (is_quick and is_level))


if __name__ == "__main__":
    main()

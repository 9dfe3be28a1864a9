"""Times cclint beside agnix and skillsaw, and on projects that grow tenfold.

    python -m benchmarks.lint --peers BIN [FOLDER]

FOLDER holds repositories. Without it, generated ones stand in. Each time is the best of several runs, taken in turns,
of a whole process that writes SARIF.
"""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import click

from benchmarks.measure import Cost, measure
from benchmarks.projects import Size, generate

Command = Sequence[str | Path]
Target = tuple[str, float, float]  # what is measured, its value, and the most that it may be

CCLINT: Command = (Path(sys.executable).with_name("cclint"), "--format", "sarif")
PEERS = {
    "agnix": ("-t", "claude-code", "--format", "sarif", "."),
    "skillsaw": ("lint", "--no-custom-rules", "--format", "sarif", "."),
}
GROWTH = {"skills": 1_000, "lines": 2_500, "files": 10_000}  # ten times the lines stay under the limit on a text
COMMITS = 5_000
NOISE = 1.1  # two runs of the same work differ by less


class Bench:
    def __init__(self, scratch: Path, peers: Path, runs: int) -> None:
        self.scratch, self.runs = scratch, runs
        self.agnix, self.skillsaw = ((peers.resolve() / name, *flags) for name, flags in PEERS.items())
        click.echo(f"{'':<48}{'cclint':>10}{'MB':>6}{'agnix':>10}{'skillsaw':>10}")

    def generated(self, **size: int) -> Path:
        name = ", ".join(f"{count:,} {what}" for what, count in size.items()) or "small"
        return generate(self.scratch / name, Size(**size))

    def race(self, project: Path, *peers: Command) -> list[Cost]:
        rounds = [[measure(one, project, self.scratch, (0, 1)) for one in (CCLINT, *peers)] for _ in range(self.runs)]
        own, *others = map(min, zip(*rounds, strict=True))
        name = project.parent.name if project.is_relative_to(self.scratch) else project.name
        times = "".join(f"{cost.seconds * 1000:7,.0f} ms" for cost in others)
        click.echo(f"{name:<48}{own.seconds * 1000:7,.0f} ms{own.megabytes:6.0f}{times}")
        return [own, *others]

    def beside_peers(self, projects: list[Path]) -> Iterator[Target]:
        costs = {project: self.race(project, self.agnix, self.skillsaw) for project in projects}
        own, _, skillsaw = zip(*costs.values(), strict=True)
        own_time, their_time = (median(cost.seconds for cost in its) for its in (own, skillsaw))
        click.echo(f"median: cclint {own_time * 1000:.0f} ms, skillsaw {their_time * 1000:.0f} ms")
        yield "median time, over skillsaw's", own_time / their_time, 0.4
        yield "median memory, MB", median(cost.megabytes for cost in own), 100
        largest = costs[max(projects, key=lambda project: len(list(project.rglob("SKILL.md"))))]
        yield "time with most skills, over agnix's", largest[0].seconds / largest[1].seconds, 1

    def growth(self) -> Iterator[Target]:
        for what, count in GROWTH.items():
            small, agnix = self.race(self.generated(**{what: count}), self.agnix)
            (large,) = self.race(self.generated(**{what: count * 10}))  # agnix takes minutes on 10,000 skills
            yield f"time for ten times the {what}", large.seconds / small.seconds, 11
            if what == "skills":
                yield f"time for {count:,} skills, over agnix's", small.seconds / agnix.seconds, 1
                yield f"memory for {count * 10:,} skills, MB", large.megabytes, 400
        pair = self.generated(), self.generated(node_modules=200_000)
        os.sync()  # or the runs compete with the writing of those files
        rounds = [[measure(CCLINT, project, self.scratch, (0, 1)) for project in pair] for _ in range(self.runs * 5)]
        without, within = map(min, zip(*rounds, strict=True))
        yield "time with node_modules, over without", within.seconds / without.seconds, NOISE

    def history(self) -> Iterator[Target]:
        """In CPU time, git's included. The project with commits names paths that they moved."""
        pair = self.generated(), self.generated(commits=COMMITS)
        rounds = [[measure(CCLINT, project, self.scratch, (0, 1)) for project in pair] for _ in range(self.runs)]
        short, long = (min(cost.cpu_seconds for cost in costs) for costs in zip(*rounds, strict=True))
        yield f"CPU seconds that {COMMITS:,} commits add", long - short, 0.3


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peers", required=True, type=click.Path(exists=True, path_type=Path), help="Where they are installed.")
@click.option("--runs", default=5, show_default=True)
def main(folder: Path | None, peers: Path, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch).resolve(), peers, runs)
        given = sorted(path for path in folder.iterdir() if path.is_dir()) if folder else []
        projects = given or [bench.generated(skills=count) for count in (1, 5, 800)]
        targets = [*bench.beside_peers(projects), *bench.growth(), *bench.history()]
    click.echo()
    for what, value, most in targets:
        click.echo(f"{what:<48}{value:8.2f}  at most {most:<4} {'met' if value <= most else 'MISSED'}")
    sys.exit(any(value > most for _, value, most in targets))


if __name__ == "__main__":
    main()

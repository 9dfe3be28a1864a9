"""Times cclint beside agnix, skillsaw and its own last release.

    python -m benchmarks.lint --peers BIN --release SOURCE [FOLDER]

FOLDER holds repositories. Without it, generated ones stand in. A time is that of a whole process that writes SARIF.
All repositories are timed once, and those that a target is about several times more, of which the best counts.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import click

import cclint
from benchmarks.measure import CCLINT, Command, Cost, Target, gate, race
from benchmarks.projects import Size, generate

PEERS = {
    "agnix": ("-t", "claude-code", "--format", "sarif", "."),
    "skillsaw": ("lint", "--no-custom-rules", "--format", "sarif", "."),
}
NOISE = 1.05  # the best runs of the same work differ by less
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


class Bench:
    def __init__(self, scratch: Path, peers: Path, release: Path, runs: int) -> None:
        self.scratch, self.runs = scratch, runs
        sources = {"cclint": Path(cclint.__file__).parent.parent, "release": release}
        self.commands: dict[str, Command] = {
            **{name: ("env", f"PYTHONPATH={source}", CCLINT, "--format", "sarif") for name, source in sources.items()},
            **{name: (peers / name, *flags) for name, flags in PEERS.items()},
        }
        click.echo(f"{'ms':<56}{''.join(f'{name:>10}' for name in self.commands)}{'MB':>6}")

    def row(self, title: str, project: Path, runs: int, *others: str) -> dict[str, Cost]:
        names = ["cclint", *others]
        best = race(runs, *((self.commands[name], project) for name in names), home=self.scratch)
        costs = dict(zip(names, best, strict=True))
        times = (f"{costs[name].seconds * 1000:10,.0f}" if name in costs else " " * 10 for name in self.commands)
        click.echo(f"{title:<56}{''.join(times)}{best[0].megabytes:6.0f}")
        return costs

    def beside_others(self, projects: list[Path]) -> Iterator[Target]:
        tiny = generate(self.scratch / "tiny", Size(skills=0, lines=10, files=0))
        (tiny / ".claude/settings.json").unlink()
        costs = self.row("only a short CLAUDE.md", tiny, self.runs, "release", "agnix")
        yield "start-up, over the release's", _ratio(costs, "release"), NOISE

        rows = {project: self.row(project.name, project, 1, *PEERS) for project in projects}
        medians = {name: median(row[name].seconds for row in rows.values()) for name in ("cclint", *PEERS)}
        click.echo("medians: " + ", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in medians.items()))
        yield "median time, over skillsaw's", medians["cclint"] / medians["skillsaw"], 0.4
        yield "median memory, MB", median(row["cclint"].megabytes for row in rows.values()), 100

        middle = sorted(rows, key=lambda project: rows[project]["cclint"].seconds)[len(rows) // 2]
        costs = self.row(f"the median: {middle.name}", middle, self.runs, "release", "agnix")
        yield "time on the median repository, over the release's", _ratio(costs, "release"), NOISE
        yield from self.why(middle)

        largest = max(projects, key=lambda project: len(list(project.rglob("SKILL.md"))))
        costs = self.row(f"most skills: {largest.name}", largest, self.runs, "release", "agnix")
        yield "time with most skills, over agnix's", _ratio(costs, "agnix"), 1
        costs = self.row("1,000 generated skills", generate(self.scratch / "many", Size(skills=1_000)), 1, "agnix")
        yield "time for 1,000 skills, over agnix's", _ratio(costs, "agnix"), 1

    def why(self, project: Path) -> Iterator[Target]:
        commands = (CCLINT, "why", "Bash(git push)", "Read(.env)", "src/main.ts"), (CCLINT,)
        why, lint = race(self.runs, *((command, project) for command in commands), home=self.scratch)
        yield f"`why` ({why.seconds * 1000:.0f} ms), over a lint", why.seconds / lint.seconds, 1

    def hook(self) -> Iterator[Target]:
        project = generate(self.scratch / "hook", Size(commits=10))
        (project / "src/part-1/file-50.js").write_text("edited\n")
        (cost,) = race(self.runs, ((CCLINT, "hook"), project), home=self.scratch)
        yield "seconds for `hook` when only source code changed", cost.seconds, 0.1


def _ratio(costs: dict[str, Cost], other: str) -> float:
    return costs["cclint"].seconds / costs[other].seconds


@click.command()
@click.argument("folder", required=False, type=_FOLDER)
@click.option("--peers", required=True, type=_FOLDER, help="Where they are installed.")
@click.option("--release", required=True, type=_FOLDER, help="The `src` folder of the last release.")
@click.option("--runs", default=5, show_default=True)
def main(folder: Path | None, peers: Path, release: Path, runs: int) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        bench = Bench(scratch, peers, release, runs)
        given = sorted(path for path in folder.iterdir() if path.is_dir()) if folder else []
        projects = given or [generate(scratch / str(count), Size(skills=count)) for count in (1, 5, 800)]
        targets = [*bench.beside_others(projects), *bench.hook()]
    gate(targets)


if __name__ == "__main__":
    main()

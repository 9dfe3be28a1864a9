"""Times cclint on generated projects that grow tenfold in one way.

    python -m benchmarks.growth [--scale N] [PATTERN...]

A pattern such as `*rules*` picks dimensions by name. Times are CPU time, git's included.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.measure import CCLINT, Target, gate, measure, race
from benchmarks.projects import Size, generate

MOST_GROWTH = 11
MOST_MEGABYTES = 400
CHECK = ("check", "--format", "json")
FIX = ("check", "--diff", "--unsafe-fixes")
_RULES = ("allow_rules", "deny_rules")


class Dimension(NamedTuple):
    name: str
    count: int
    fields: Sequence[str]  # of `Size`, which all grow
    command: Sequence[str] = CHECK
    changed: bool = False


DIMENSIONS = (
    Dimension("skills", 1_000, ["skills"]),
    Dimension("lines of CLAUDE.md", 2_500, ["lines"]),  # ten times that stays under the limit on a text
    Dimension("other files", 10_000, ["files"]),
    Dimension("path rules, with 20 files each", 50, ["path_rules"]),
    Dimension("stale memories, fixed", 20, ["stale_memories"], (*FIX, "--user")),
    Dimension("allow rules beside ask rules", 300, ["allow_rules"]),
    Dimension("malformed hooks", 10, ["malformed_hooks"]),
    Dimension("malformed hooks, fixed", 10, ["malformed_hooks"], FIX),
    Dimension("hooks with scripts", 20, ["script_hooks"]),
    Dimension("deny rules and secret files", 50, _RULES),
    Dimension("skills, fixed", 50, ["skills"], FIX),
    Dimension("moved paths", 40, ["lost_paths"]),
    Dimension("moved paths, fixed", 40, ["lost_paths"], FIX),
    Dimension("plugins", 30, ["plugins"]),
    Dimension("subprojects", 20, ["subprojects", "skills"]),
    Dimension("expectations and rules", 20, ["expectations", "path_rules", *_RULES]),
    Dimension("rules, for why", 100, ["path_rules", *_RULES], ("why", "Bash(cat secrets/1/.env)", "src/a.ts")),
    Dimension("rules, for access", 100, _RULES, ("access",)),
    Dimension("changed rules, for access --since", 50, _RULES, ("access", "--since", "HEAD"), changed=True),
    Dimension("changed rules, for check --since", 50, _RULES, (*CHECK, "--since", "HEAD"), changed=True),
)


def _growth(dimension: Dimension, scale: int, scratch: Path) -> Iterator[Target]:
    count, costs = dimension.count * scale, []
    for each in (count, count * 10):
        size = Size(files=50, changed=dimension.changed)._replace(**dict.fromkeys(dimension.fields, each))
        with tempfile.TemporaryDirectory(dir=scratch) as root:
            project, home = generate(Path(root), size), Path(root, "home")
            costs.append(measure([CCLINT, *dimension.command], project, home, (0, 1)))
    small, large = costs
    figures = f"{count:8,}{small.cpu_seconds:8.2f} s{large.cpu_seconds:12.2f} s{large.megabytes:6.0f}"
    click.echo(f"{dimension.name:<40}{figures}")
    yield f"ten times the {dimension.name}", large.cpu_seconds / small.cpu_seconds, MOST_GROWTH
    if dimension.name == "skills":
        yield f"memory for {count * 10:,} skills, MB", large.megabytes, MOST_MEGABYTES


def _large_surroundings(scratch: Path) -> Iterator[Target]:
    sizes = (Size(), Size(commits=5_000), Size(node_modules=200_000), Size(path_rules=30, files=29_400))
    entrants = [([CCLINT, *CHECK], generate(scratch / str(number), size)) for number, size in enumerate(sizes)]
    plain, old, installed, wide = (cost.cpu_seconds for cost in race(5, *entrants, home=scratch))
    yield "seconds that 5,000 commits add", old - plain, 0.3
    yield "time with node_modules, over without", installed / plain, 1.1  # two runs of the same work differ by less
    yield "seconds for 30 path rules in 30,000 files", wide, 1


@click.command()
@click.argument("patterns", nargs=-1)
@click.option("--scale", default=1, help="Start from that many times the size.")
def main(patterns: tuple[str, ...], scale: int) -> None:
    picked = [one for one in DIMENSIONS if any(fnmatch(one.name, pattern) for pattern in patterns or ["*"])]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        click.echo(f"{'':<40}{'size':>8}{'time':>10}{'at ten times':>14}{'MB':>6}")
        targets = [target for dimension in picked for target in _growth(dimension, scale, scratch)]
        targets += [] if patterns else _large_surroundings(scratch)
    gate(targets)


if __name__ == "__main__":
    main()

"""Lints a folder of clones with this checkout and with another revision, and prints the findings that came and went."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

CHECKOUT = Path(__file__).resolve().parent.parent


class Place(NamedTuple):
    """A finding without its message, so that rewording shows no change."""

    rule: str
    repository: str
    path: str
    line: int
    column: int
    level: str


Findings = Mapping[Place, list[str]]  # with the message of each finding there


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--base", default="HEAD", show_default=True, help="The revision to compare with.")
@click.option("--select", multiple=True, help="Run only these rules, as with `cclint --select`.")
def main(folder: Path, base: str, select: tuple[str, ...]) -> None:
    """FOLDER holds one clone in each subfolder. Nothing in them is run or changed."""
    clones = sorted(path for path in folder.resolve().iterdir() if path.is_dir())
    flags = [f"--select={rule}" for rule in select]
    with tempfile.TemporaryDirectory() as scratch:
        archive = subprocess.run(["git", "archive", base, "src"], cwd=CHECKOUT, stdout=subprocess.PIPE)
        if archive.returncode:
            raise click.BadParameter(f"git cannot read {base}", param_hint="--base")
        subprocess.run(["tar", "-x", "-C", scratch], input=archive.stdout, check=True)
        before, after = (findings_of(source / "src", clones, flags) for source in (Path(scratch), CHECKOUT))
    for line in changes(before, after):
        click.echo(line)
    click.echo(f"{len(clones)} repositories. {base}: {_totals(before)}. This checkout: {_totals(after)}.")


def findings_of(source: Path, clones: list[Path], flags: list[str]) -> Findings:
    found: dict[Place, list[str]] = {}
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(os.cpu_count()) as pool:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", "PYTHONPATH": str(source)}
        for results in pool.map(lambda clone: _lint(clone, flags, environment), clones):
            for place, message in results:
                found.setdefault(place, []).append(message)
    return found


def changes(before: Findings, after: Findings) -> Iterator[str]:
    """By rule: a heading, and then a line for each finding that went (-) or came (+)."""
    by_rule: dict[str, list[str]] = {}
    for place in sorted({*before, *after}):
        old, new = before.get(place, []), after.get(place, [])
        where = f"{place.level} {place.repository}/{place.path}:{place.line}"
        lines = [f"- {where}: {message}" for message in old[len(new) :]]
        lines += (f"+ {where}: {message}" for message in new[len(old) :])
        by_rule.setdefault(place.rule, []).extend(lines)
    for rule, lines in by_rule.items():
        if lines:
            signs = Counter(line[0] for line in lines)
            yield from (f"{rule}: {signs['+']} came, {signs['-']} went", *(f"  {line}" for line in lines), "")


def _lint(clone: Path, flags: list[str], environment: dict[str, str]) -> list[tuple[Place, str]]:
    # With -P, and from outside the clone, Python cannot import anything of the clone's.
    command = [sys.executable, "-P", "-m", "cclint", "check", "--format=json", *flags, str(clone)]
    done = subprocess.run(command, cwd=environment["HOME"], env=environment, capture_output=True, encoding="utf-8")
    findings = json.loads(done.stdout)["findings"] if done.stdout else []
    results = [
        (Place(f["rule"], clone.name, f["path"], f["line"], f["column"], f["level"]), f["message"]) for f in findings
    ]
    if done.returncode not in (0, 1) or not done.stdout:
        results.append((Place("(cclint failed)", clone.name, "", 0, 0, "error"), done.stderr.strip()))
    return results


def _totals(findings: Findings) -> str:
    levels = Counter(place.level for place, messages in findings.items() for _ in messages)
    return ", ".join(f"{levels[level]:,} {level}s" for level in ("error", "warning", "note"))


if __name__ == "__main__":
    main()

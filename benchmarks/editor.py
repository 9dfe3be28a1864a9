"""Times the language server from a keystroke to that file's diagnostics.

    python -m benchmarks.editor [FOLDER]

It types in the repository of FOLDER that has most skills, or in a generated one. Nothing is saved.
"""

from __future__ import annotations

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import click

from benchmarks.projects import Size, generate
from tests.lsp_client import Client

MOST_MILLISECONDS = 50
KEYSTROKES = 60
PAUSES = (0.1, 0.1, 0.1, 0.1, 0.4)  # in seconds; the last is long enough for the rules across files to start
# The largest file of each kind is typed in.
TYPED_IN = ("**/SKILL.md", "agents/*.md", "CLAUDE.md", ".claude/settings.json", "hooks/hooks.json")


def latencies(client: Client, path: Path) -> list[float]:
    text, uri, times = path.read_text("utf-8"), path.as_uri(), []
    client.open(path)
    client.actions(path, 0)  # answered once the whole project is analysed
    for count in range(1, KEYSTROKES + 1):
        client.diagnostics.pop(uri, None)
        start = time.perf_counter()
        client.type(path, text + " " * count)
        client.wait(lambda: uri in client.diagnostics)
        times.append((time.perf_counter() - start) * 1000)
        time.sleep(PAUSES[count % len(PAUSES)])
    return sorted(times)


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HOME"] = scratch
        projects = list(folder.resolve().iterdir()) if folder else [generate(Path(scratch), Size(skills=800))]
        project = max(projects, key=lambda project: len(list(project.rglob("SKILL.md"))))
        client, slowest = Client(project), 0.0
        for pattern in TYPED_IN:
            if path := max(project.glob(pattern), key=lambda path: path.stat().st_size, default=None):
                times = latencies(client, path)
                nearly_all = times[int(len(times) * 0.95) - 1]
                slowest = max(slowest, median(times))
                click.echo(
                    f"{path.relative_to(project)!s:<70} median {median(times):4.0f} ms, 95% {nearly_all:4.0f} ms"
                )
        client.close()
    click.echo(f"medians at most {MOST_MILLISECONDS} ms: {'met' if slowest <= MOST_MILLISECONDS else 'MISSED'}")
    sys.exit(slowest > MOST_MILLISECONDS)


if __name__ == "__main__":
    main()

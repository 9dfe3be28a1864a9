"""Stages examples/bloated under build/demo, lints it, shows its context and writes its report.

The copy gets a scratch home folder, backdated memories, a git history and invented transcripts.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cclint.claude.memory.auto import project_slug

REPOSITORY = Path(__file__).resolve().parents[1]
EXAMPLE = REPOSITORY / "examples/bloated"
DAY = 86_400
MEMORY_AGES = {"harvest-festival.md": 58, "queue-migration.md": 41, "flaky-swap-test.md": 23}  # in days


class Stage(NamedTuple):
    project: Path
    home: Path

    @property
    def environment(self) -> dict[str, str]:
        """Nothing of the real home folder is read or written."""
        kept = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "CLAUDE_", "XDG_"))}
        return kept | {"HOME": str(self.home), "USERPROFILE": str(self.home)}


def stage(folder: Path) -> Stage:
    """Writes `orchard` and `home` in `folder`."""
    staged = Stage(folder.resolve() / "orchard", folder.resolve() / "home")
    shutil.copytree(EXAMPLE, staged.project, ignore=shutil.ignore_patterns("home", "README.md"))
    records = staged.home / ".claude/projects" / project_slug(staged.project.as_posix())
    shutil.copytree(EXAMPLE / "home/memory", records / "memory", copy_function=shutil.copy)
    shutil.copy(EXAMPLE / "home/CLAUDE.md", staged.home / ".claude")
    for name, days in MEMORY_AGES.items():
        os.utime(records / "memory" / name, (time.time() - days * DAY,) * 2)
    _commit_history(staged)
    for days_ago in (9, 8, 7, 5, 4, 3, 2, 1):
        lines = map(json.dumps, _session(staged.project, days_ago))
        (records / f"session-{days_ago}.jsonl").write_text("\n".join(lines) + "\n")
    return staged


def _commit_history(staged: Stage) -> None:
    """CLAUDE.md gains a section every five days."""

    def git(*arguments: str, when: float = 0) -> None:
        identity = ["-c", "user.name=demo", "-c", "user.email=demo@example.com"]
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"@{when:.0f} +0000")
        command = ["git", "-C", str(staged.project), *identity, *arguments]
        subprocess.run(command, env=staged.environment | dates, check=True, capture_output=True)

    git("init")
    memory = staged.project / "CLAUDE.md"
    sections = re.split(r"(?m)^(?=## )", memory.read_text("utf-8"))
    for count, section in enumerate(sections, 1):
        memory.write_text("".join(sections[:count]), "utf-8")
        git("add", "--all")
        title = section.partition("\n")[0].lstrip("# ")
        git(
            "commit",
            "--message",
            f"Tell Claude about: {title}",
            when=time.time() - 5 * DAY * (len(sections) - count + 1),
        )


def _session(project: Path, days_ago: int) -> Iterator[dict[str, object]]:
    """A conversation that reads and tests, on a model and of a length that vary by the day."""
    chance = random.Random(days_ago)
    model = "claude-sonnet-5-6" if days_ago % 3 == 1 else "claude-opus-5-6"
    cached, added = 0, 23_400
    for turn in range(chance.randint(25, 70)):
        id, moment = f"{days_ago}-{turn}", datetime.fromtimestamp(time.time() - days_ago * DAY + 40 * turn, UTC)
        line = {"sessionId": f"session-{days_ago}", "cwd": str(project), "timestamp": moment.isoformat()}
        name, arguments = chance.choice([("Read", {"file_path": "src/server.ts"}), ("Bash", {"command": "npm test"})])
        written, returned = chance.randint(150, 900), chance.randint(200, 1500)
        if turn == 5:
            name, arguments, returned = "Read", {"file_path": "package-lock.json"}, 24_000
        usage = {"output_tokens": written, "cache_read_input_tokens": cached, "cache_creation_input_tokens": added}
        call = {"type": "tool_use", "id": id, "name": name, "input": arguments}
        yield line | {"type": "assistant", "message": {"id": id, "model": model, "usage": usage, "content": [call]}}
        result = {"type": "tool_result", "tool_use_id": id, "content": "ok " * returned}
        yield line | {"type": "user", "message": {"content": [result]}}
        cached, added = cached + added, written + returned


def main(folder: Path = REPOSITORY / "build/demo") -> int:
    """0 when cclint did its job, which here includes finding problems."""
    shutil.rmtree(folder, ignore_errors=True)
    staged = stage(folder)
    print(f"Staged {staged.project}. Its history and transcripts are invented.")
    for arguments in (
        ["--user"],
        ["context"],
        ["context", "--history"],
        ["report", "--user", "--output", str(folder.resolve() / "report.html")],
    ):
        print(f"\n$ cclint {' '.join(arguments)}\n", flush=True)
        command = [sys.executable, "-m", "cclint", *arguments]
        if subprocess.run(command, cwd=staged.project, env=staged.environment).returncode not in (0, 1):
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())

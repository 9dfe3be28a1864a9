"""Reads generated transcripts with `cclint usage`, and sets its memory and time against the limits.

    python -m benchmarks.transcripts [--megabytes 1024] [--short-lines]

Time is CPU time, of a whole process, against one that calls `json.loads` on every line.
"""

from __future__ import annotations

import json
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from benchmarks.measure import measure
from cclint.claude.memory.auto import project_slug
from conformance.cases import Tree

MOST_MEGABYTES, MOST_RATIO = 200, 1.5
BARE = """
import json, pathlib
for path in pathlib.Path.home().rglob("*.jsonl"):
    for line in path.open("rb"):
        json.loads(line)
"""
SOURCE = Path(json.__file__).with_name("decoder.py").read_text("utf-8") * 8  # real code, with its quotes and line ends
COMMANDS = ("npm test", "git diff HEAD~", "rg -n handler src/", "cd app && cargo build -p crate", "pytest -k case")


class Writer:
    """Sessions shaped like those of Claude Code 2.1.358. `short_lines` leaves out all but the billed lines' bones."""

    def __init__(self, cwd: str, short_lines: bool) -> None:
        self.random = random.Random(0)
        self.cwd = cwd
        self.short_lines = short_lines
        self.requests = 0

    def session(self, id: str, agent: str | None) -> Iterator[dict[str, Any]]:
        clock, context = time.time() - self.random.uniform(1, 29) * 86_400, 20_000
        shared = {"isSidechain": bool(agent), "userType": "external", "entrypoint": "cli", "cwd": self.cwd}
        shared |= {"sessionId": id, "version": "2.1.358", "gitBranch": "main"}
        shared |= {"attributionAgent": agent} if agent else {}

        def record(type: str, **fields: Any) -> dict[str, Any]:
            stamp = datetime.fromtimestamp(clock, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
            return {"parentUuid": self.id(), **fields, "type": type, "uuid": self.id(), "timestamp": stamp, **shared}

        yield record("user", message={"role": "user", "content": self.text(400)})
        listing = {"type": "skill_listing", "content": self.text(7_000), "names": [f"skill-{n}" for n in range(40)]}
        yield record("attachment", attachment=listing, rendered=[{"content": listing["content"]}])
        yield record("attachment", attachment={"type": "prompt_snapshot", "systemPrompt": [self.text(57_000)]})
        for _ in range(self.random.randint(5, 40 if agent else 400)):
            clock, self.requests = clock + 20, self.requests + 1
            output, call = self.text(int(self.random.lognormvariate(7, 1.3))), self.call()
            context += len(output) // 3 + 300
            message = {"id": f"msg_{self.id()}", "type": "message", "role": "assistant", "usage": _usage(context)}
            message["model"] = "claude-haiku-5-5" if agent else "claude-opus-5-6"
            if not self.short_lines:
                yield {"type": "api-request", "sessionId": id, "id": self.id(), "params": {"betas": [self.text(900)]}}
                yield record("assistant", message={**message, "content": [{"type": "text", "text": self.text(300)}]})
            yield record("assistant", message={**message, "content": [call]})
            result = {"tool_use_id": call["id"], "type": "tool_result", "content": output, "is_error": False}
            yield record("user", message={"role": "user", "content": [result]}, toolUseResult={"stdout": output})
            if context > 380_000:
                context = 30_000
                yield record("system", subtype="compact_boundary", compactMetadata={"trigger": "auto"})

    def call(self) -> dict[str, Any]:
        number = self.random.randrange(2_000)
        name, arguments = self.random.choice(
            [
                ("Bash", {"command": f"{self.random.choice(COMMANDS)}{number}", "description": "Run it"}),
                ("Read", {"file_path": f"{self.cwd}/src/module_{number}.py"}),
                ("Edit", {"file_path": f"{self.cwd}/a.py", "old_string": self.text(200), "new_string": self.text(300)}),
            ]
        )
        return {"type": "tool_use", "id": f"toolu_{self.id()}", "name": name, "input": arguments}

    def id(self) -> str:
        return self.random.randbytes(16).hex()

    def text(self, length: int) -> str:
        start = self.random.randrange(10_000)
        return SOURCE[start : start + (min(length, 40) if self.short_lines else length)]


def _usage(context: int) -> dict[str, Any]:
    return {
        "input_tokens": 4,
        "cache_creation_input_tokens": 900,
        "cache_read_input_tokens": context,
        "output_tokens": 300,
        "server_tool_use": {"web_search_requests": 0, "web_fetch_requests": 0},
        "service_tier": "standard",
        "cache_creation": {"ephemeral_1h_input_tokens": 900, "ephemeral_5m_input_tokens": 0},
        "inference_geo": "",
        "iterations": [],
        "speed": "standard",
    }


def generate(tree: Tree, size: int, short_lines: bool) -> int:
    """Gives the number of requests."""
    writer = Writer(tree.project.as_posix(), short_lines)
    folder = tree.home / ".claude/projects" / project_slug(writer.cwd)
    while size > 0:
        id = writer.id()
        for name, agent in ((f"{id}.jsonl", None), (f"{id}/subagents/agent-1.jsonl", "finder")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            lines = (json.dumps(record, separators=(",", ":")) + "\n" for record in writer.session(id, agent))
            size -= (folder / name).write_text("".join(lines), "utf-8")
    return writer.requests


@click.command()
@click.option("--megabytes", default=1024, show_default=True)
@click.option("--short-lines", is_flag=True, help="The hard case: as many requests as fit, with hardly any text.")
def main(megabytes: int, short_lines: bool) -> None:
    with tempfile.TemporaryDirectory() as root:
        tree = Tree.create(Path(root))
        requests = generate(tree, megabytes * 2**20, short_lines)
        bare = measure([sys.executable, "-c", BARE], tree.project, tree.home).cpu_seconds
        command = [sys.executable, "-m", "cclint", "usage", "--format", "json", "--output", "usage.json"]
        _, seconds, memory = measure(command, tree.project, tree.home)
        counted = json.loads(tree.path("usage.json").read_bytes())["requests"]
    click.echo(f"{megabytes:,} MB, {counted:,} of {requests:,} requests counted")
    click.echo(f"time    {seconds:.1f} s, {seconds / bare:.2f} times json.loads ({bare:.1f} s); limit {MOST_RATIO}")
    click.echo(f"memory  {memory:.0f} MB; limit {MOST_MEGABYTES}")
    sys.exit(counted != requests or memory >= MOST_MEGABYTES or seconds / bare > MOST_RATIO)


if __name__ == "__main__":
    main()

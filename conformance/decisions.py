"""Holds the model of the permission check against Claude Code, on generated rules and calls.

No command runs: the shell prefix is `/bin/true`. Files are written only in the scratch folder, and the proxy for web
requests is a closed port on the namespace's loopback.
"""

from __future__ import annotations

import json
import os
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from cclint.claude.facts.releases import NEWEST, Release
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import MODES, decide
from cclint.claude.permissions.rulings import Cause
from cclint.claude.workspace import Home
from cclint.engine.targets import open_targets
from conformance.cases import Tree
from conformance.generated_calls import FILES, generated
from conformance.mock_api import Json
from conformance.oracle import Observation, install, isolate, observe

LEAST_RIGHT, MOST_WRONG = 0.97, 0.005
_CHECKED = "left to auto mode"
_ENVIRONMENT = {
    "CLAUDE_CODE_SHELL_PREFIX": "/bin/true",
    "HTTPS_PROXY": "http://127.0.0.1:9",
    "NO_PROXY": "127.0.0.1",
    "IS_SANDBOX": "1",  # or `bypassPermissions` is refused to root
}


class Comparison(NamedTuple):
    mode: str
    permissions: Json
    call: Call
    real: str
    said: str

    @property
    def grade(self) -> str:
        """Auto mode's check passes every call here, and Claude Code does not always say that it was consulted."""
        if self.said == self.real or (self.said, self.real) == (_CHECKED, "allow"):
            return "right"
        return "unknown" if self.said == "unknown" else "wrong"

    @property
    def is_false_comfort(self) -> bool:
        return self.said in ("ask", "deny") and self.real == "allow"


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--runs", default=10, show_default=True, help="Each has rules of its own. Half are in `default` mode.")
@click.option("--calls", default=50, show_default=True, help="In each run.")
@click.option("--release", default=str(NEWEST), show_default=True)
@click.option(
    "--record", type=click.Path(dir_okay=False, path_type=Path), help="Save what was observed, as JSON lines."
)
def decisions(seed: int, runs: int, calls: int, release: str, record: Path | None) -> None:
    """Compare what `cclint why` says of generated calls with what Claude Code does."""
    claude = install(release)
    isolate()

    def one_run(number: int) -> list[Comparison]:
        mode = MODES[1 + number // 2 % (len(MODES) - 1)] if number % 2 else "default"
        permissions, chosen = generated(random.Random(f"{seed}/{number}"), calls)
        return compare(permissions, chosen, mode, claude, Release.parse(release))

    with ThreadPoolExecutor(2 * (os.cpu_count() or 1)) as pool:
        results = list(pool.map(one_run, range(runs)))
    if record:
        record.write_text("".join(f"{json.dumps(_recorded(run))}\n" for run in results), "utf-8")
    compared = [one for run in results for one in run]
    for one in compared:
        if one.grade != "right":
            click.echo(f"{one.grade}: {str(one.call)!r} in {one.mode} is {one.real}, and cclint says {one.said}")
        if one.grade == "wrong":
            click.echo(f"  under {json.dumps(one.permissions)}")
    grades, comforts = Counter(one.grade for one in compared), sum(one.is_false_comfort for one in compared)
    click.echo(
        f"Of {len(compared)} decisions on {release}, {grades['right']} are right, {grades['wrong']} wrong and "
        f"{grades['unknown']} unknown. {comforts} say `ask` or `deny` of a call that runs"
    )
    is_accurate = grades["right"] >= LEAST_RIGHT * len(compared) and grades["wrong"] <= MOST_WRONG * len(compared)
    sys.exit(bool(comforts) or not is_accurate)


def compare(permissions: Json, calls: list[Call], mode: str, claude: list[str], release: Release) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as root:
        tree = Tree.create(Path(root))
        tree.write({**FILES, ".claude/settings.json": json.dumps({"permissions": permissions})})
        home = Home(str(tree.home), str(tree.home / ".claude"))
        (target,) = open_targets([str(tree.project)], home=home, adjust=lambda c: c._replace(claude_version=release))
        found = [decide(target.session, call, mode) for call in calls]
        said = [_CHECKED if one.ruling.cause is Cause.AUTO_CHECK else str(one.verdict) for one in found]
        run = {"steps": [_step(tree, call) for call in calls], "args": ["--permission-mode", mode], "env": _ENVIRONMENT}
        seen = observe(tree, run, claude)
    real = _verdicts(seen)
    if len(real) != len(calls):
        raise click.ClickException(f"{len(real)} of {len(calls)} calls were answered in {mode} mode. {seen.shown}")
    return [Comparison(mode, permissions, *row) for row in zip(calls, real, said, strict=True)]


def _step(tree: Tree, call: Call) -> Json:
    path = os.path.normpath(tree.path(call.argument))
    inputs = {
        "Bash": {"command": call.argument},
        "Read": {"file_path": path},
        "Write": {"file_path": path, "content": "x"},
        "WebFetch": {"url": call.argument, "prompt": "x"},
        "WebSearch": {"query": call.argument},
        "Skill": {"skill": call.argument},
    }
    return {"tool": call.tool, "input": inputs[call.tool]}


def _verdicts(seen: Observation) -> list[str]:
    replies = (event for event in seen.events if event.get("type") == "user")
    results = (event for event in replies if event["message"]["content"][0]["type"] == "tool_result")
    return [_verdict(event.get("tool_result_meta", [{}])[0]) for event in results]


def _verdict(result: Json) -> str:
    decision = result.get("permission_decision", {})
    if decision.get("decision") == "accept":
        return "allow"
    # A prompt that print mode could not show.
    return "ask" if result.get("non_execution_kind") == "user-rejected" else "deny"


def _recorded(run: list[Comparison]) -> Json:
    return {"mode": run[0].mode, "permissions": run[0].permissions, "calls": {str(one.call): one.real for one in run}}

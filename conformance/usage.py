"""Has the published Claude Code write transcripts, and compares `cclint usage` with its own account of the cost."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from cclint.claude.facts.releases import NEWEST
from conformance.cases import Tree
from conformance.oracle import install, isolate, observe

TOLERANCE = 0.005

FILES = {
    "notes.txt": "One line.\n",
    "sub/notes.txt": "Another line.\n",
    ".claude/settings.json": '{"permissions": {"allow": ["Bash", "Skill"]}}',
    ".claude/agents/finder.md": "---\nname: finder\ndescription: Finds files.\nmodel: haiku\n---\nFind.\n",
    ".claude/skills/apart/SKILL.md": "---\ndescription: Works apart.\ncontext: fork\nmodel: sonnet\n---\nWork.\n",
}
USAGE = {
    "input_tokens": 1_300,
    "output_tokens": 700,
    "cache_read_input_tokens": 41_000,
    "cache_creation_input_tokens": 5_000,
    "cache_creation": {"ephemeral_5m_input_tokens": 2_000, "ephemeral_1h_input_tokens": 3_000},
}
BASH = {"say": "First a look.\u2028Then more.", "tool": "Bash", "input": {"command": "seq 2000"}}
READ = {"tool": "Read", "input": {"file_path": "@PROJECT@/notes.txt"}}
PROMPT_HOOK = {"hooks": {"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done?"}]}]}}
ADVICE = {"type": "advisor_message", "model": "claude-fable-5-2", "input_tokens": 30_000, "output_tokens": 900}


def _agent(name: str) -> dict[str, Any]:
    return {"tool": "Agent", "input": {"subagent_type": name, "description": "Look", "prompt": "Look."}}


def _billed(**usage: Any) -> dict[str, Any]:
    return {**READ, "usage": usage}


RESUME, FORK = ["--continue"], ["--continue", "--fork-session"]
UNRECORDED = [{"args": ["--settings", json.dumps(PROMPT_HOOK)]}]

# Each is a list of runs in one project.
SCENARIOS: Mapping[str, list[dict[str, Any]]] = {
    "tools": [{"steps": [BASH, READ, BASH]}],
    "subagents": [{"steps": [_agent("finder"), READ, _agent("general-purpose"), BASH]}, {"prompt": "/apart"}],
    "resumed and forked": [{"steps": [BASH, _agent("finder")]}, {"args": RESUME}, {"args": FORK, "steps": [READ]}],
    "several models": [
        {"args": ["--model", model], "steps": [READ]}
        for model in ("fable", "sonnet", "haiku", "claude-haiku-4-5-20251001", "claude-opus-4-6[1m]")
    ],
    "models as gateways spell them": [
        {"args": ["--model", model]}
        for model in ("anthropic/claude-opus-4.6", "claude-sonnet-4.5", "eu.anthropic.claude-haiku-4-5-20251001-v1:0")
    ],
    "a start in a subfolder": [{}, {"cwd": "sub"}],
    "cache writes without a split": [{"steps": [_billed(cache_creation=None)]}],
    "surcharges": [
        {"steps": [_billed(speed="fast", inference_geo="us"), _billed(server_tool_use={"web_search_requests": 3})]},
        {"args": ["--model", "haiku"], "steps": [_billed(cache_read_input_tokens=150_000)]},
    ],
    "a prompt hook, not itemised": UNRECORDED,
    "an advisor": [{"steps": [_billed(iterations=[{"type": "message", **USAGE}, ADVICE])]}],
    "compaction by hand": [{"steps": [BASH, READ]}, {"args": RESUME, "prompt": "/compact"}, {"args": FORK}],
    "automatic compaction": [{"steps": [BASH, READ, _billed(cache_read_input_tokens=700_000)]}],
}


class Comparison(NamedTuple):
    own: float
    cclint: float
    skipped: int

    @property
    def agrees(self) -> bool:
        return self.own > 0 and abs(self.cclint - self.own) <= TOLERANCE * self.own and not self.skipped


@click.command()
@click.option("--release", default=str(NEWEST), show_default=True)
def usage(release: str) -> None:
    """Hold `cclint usage` to Claude Code's own cost."""
    claude = install(release)
    isolate()
    agreed = 0
    for name, runs in SCENARIOS.items():
        with tempfile.TemporaryDirectory() as root:
            result = compare(Tree.create(Path(root)), runs, claude)
        agreed += result.agrees
        verdict = "agrees" if result.agrees else f"DIFFERS, with {result.skipped} lines skipped"
        click.echo(f"{name:<30} Claude Code ${result.own:.6f}  cclint ${result.cclint:.6f}  {verdict}")
    click.echo(f"{agreed} of {len(SCENARIOS)} agree within {TOLERANCE:.1%} on {release}")
    sys.exit(agreed < len(SCENARIOS))


def compare(tree: Tree, runs: list[dict[str, Any]], claude: list[str]) -> Comparison:
    tree.write(FILES)
    totals: list[float] = []
    for run in runs:
        events = observe(tree, {"usage": USAGE, **run}, claude).events
        if "--continue" in run.get("args", ()):  # its total takes in the run before
            totals.pop()
        totals.append([event for event in events if event["type"] == "result"][-1]["total_cost_usd"])
    command = [sys.executable, "-m", "cclint", "usage", "--format", "json"]
    done = subprocess.run(command, cwd=tree.project, env={"HOME": str(tree.home)}, stdout=subprocess.PIPE, check=True)
    report = json.loads(done.stdout)
    # Only a request that leaves no record may be made up from Claude Code's own total.
    unitemised = report["unitemised_cost_usd"] if runs is UNRECORDED else 0
    return Comparison(sum(totals), report["total_cost_usd"] + unitemised, sum(report["skipped"].values()))

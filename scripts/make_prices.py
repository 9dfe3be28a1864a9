"""Regenerates the price table by asking the published Claude Code what requests of known sizes cost.

    python -m scripts.make_prices [MORE_MODELS...]

It measures the models that the table has, those that the aliases now name, and any that are given.
"""

import json
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import Any

from cclint.claude.facts import models
from cclint.claude.facts.releases import NEWEST
from cclint.cost.prices import TABLE
from conformance.cases import Tree
from conformance.oracle import install, isolate, observe

SMALL, LARGE = 1_000, 900_000
COUNTERS = {
    "input": {"input_tokens": SMALL},
    "output": {"output_tokens": SMALL},
    "cache_read": {"cache_read_input_tokens": SMALL},
    "cache_write_5m": {"cache_creation_input_tokens": SMALL, "cache_creation": {"ephemeral_5m_input_tokens": SMALL}},
    "cache_write_1h": {"cache_creation_input_tokens": SMALL, "cache_creation": {"ephemeral_1h_input_tokens": SMALL}},
}


class Meter:
    def __init__(self, claude: list[str], name: str) -> None:
        self.claude = claude
        self.name = name

    def bill(self, **usage: Any) -> dict[str, Any]:
        """Claude Code's own account of one request."""
        run = {
            "args": ["--model", self.name],
            "usage": {"input_tokens": 0, "output_tokens": 0, **usage},
            "env": {"CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP": "1"},
        }
        with tempfile.TemporaryDirectory() as root:
            seen = observe(Tree.create(Path(root)), run, self.claude)
        (bill,) = seen.events[-1]["modelUsage"].values()
        if len(seen.requests) != 1 or bill["costBasis"] != "list":
            sys.exit(f"Claude Code {NEWEST} has no list price for {self.name}.")
        return bill

    def factor(self, row: dict[str, Any], tokens: int = SMALL, **usage: Any) -> float:
        """How many times the plain input price such a request costs."""
        return round(self.bill(input_tokens=tokens, **usage)["costUSD"] * 1e6 / tokens / row["input"], 4)

    def row(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            key: round(self.bill(**usage)["costUSD"] * 1e6 / SMALL, 4) for key, usage in COUNTERS.items()
        }
        if (fast := self.factor(row, speed="fast")) != 1:
            row["fast"] = fast
        if (long := self.factor(row, LARGE)) != 1:
            steps = range(50_000, LARGE, 50_000)
            row["long"] = {"over": next(size for size in steps if self.factor(row, size + 1) != 1), "factor": long}
        return row


def main() -> None:
    claude = install(str(NEWEST))
    isolate()
    names = {*json.loads(Path(TABLE).read_bytes())["models"], *sys.argv[1:]}
    for alias, expected in models.ALIASES.items():
        names.add(found := Meter(claude, alias).bill(input_tokens=1)["canonicalModel"])
        if found != expected:
            print(f"Update claude/facts/models.py: `{alias}` is now {found}.")
    rows = {}
    for name in sorted(names):
        meter = Meter(claude, name)
        rows[models.canonical(name)] = meter.row()
        if (window := meter.bill(input_tokens=1)["contextWindow"]) != models.context_window(name):
            print(f"Update claude/facts/models.py: {name} has a window of {window:,}.")
    meter = Meter(claude, models.DEFAULT_MODEL)
    head = {
        "date": date.today().isoformat(),
        "claude_code": str(NEWEST),
        "us_only": meter.factor(rows[models.DEFAULT_MODEL], inference_geo="us"),
        "web_search": meter.bill(server_tool_use={"web_search_requests": 1})["costUSD"],
    }
    # A line a model, so that a changed price is a one-line diff.
    body = ",\n".join(f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in sorted(rows.items()))
    Path(TABLE).write_text(f'{json.dumps(head)[:-1]}, "models": {{\n{body}\n}}}}\n', "utf-8")
    print(f"{len(rows)} models priced")


if __name__ == "__main__":
    main()

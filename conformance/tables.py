"""Checks cclint's tables of settings keys, hook events and tools against a release of Claude Code.

The published declarations say what each key takes. What a wrong value costs is found by trying it.
"""

from __future__ import annotations

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.releases import NEWEST
from cclint.claude.facts.settings_keys import TABLE_FILE
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from conformance import declarations
from conformance.cases import Tree
from conformance.declarations import Table
from conformance.oracle import Observation, install, isolate, observe
from conformance.sessions import session_problems

_PROBES = [("null", None), ("boolean", True), ("string", "?"), ("array", []), ("object", {})]
_PROBES += [("number", number) for number in (-1, 0.5, 10**12)]
_EXAMPLES = {"string": "x", "number": 1, "boolean": False}
_BOUNDS = {"above": "greater than", "least": "greater than or equal to", "most": "to be <="}
_SPELLINGS = {"additionalMarketplaces": "extraKnownMarketplaces", "allowedMarketplaces": "strictKnownMarketplaces"}
_SURVIVED = "ignored|removed|skipped"
_WITNESS = {"SessionStart": [{"hooks": [{"type": "command", "command": "echo the-file-is-in-force | tr a-z A-Z"}]}]}


@click.command()
@click.option("--release", default=str(NEWEST), show_default=True)
@click.option("--write", is_flag=True, help="Rewrite the table of settings keys.")
def tables(release: str, write: bool) -> None:
    """Check the tables of settings keys, hook events and tools, and what is known of an interactive session."""
    claude, published = install(release), declarations.fetch(release)
    isolate()
    keys = probed(declarations.settings_keys(published), claude)
    if write:
        rows = ",\n".join(f"{json.dumps(path)}: {json.dumps(row)}" for path, row in keys.items())
        Path(TABLE_FILE).write_text(f"{{\n{rows}\n}}\n")
    known, events = json.loads(Path(TABLE_FILE).read_text()), declarations.hook_events(published)
    problems = [
        *(
            f"key {path}: {known.get(path)} is now {keys.get(path)}"
            for path in known | keys
            if known.get(path) != keys.get(path)
        ),
        *(f"event {event} is {'new' if event in events else 'gone'}" for event in sorted({*events} ^ {*EVENTS})),
        *_tool_problems(claude),
        *session_problems(claude),
    ]
    for problem in problems:
        click.echo(problem)
    click.echo(
        f"{len(keys)} keys, {len(events)} events and {len(TOOLS)} tools on {release}: {len(problems)} out of date"
    )
    sys.exit(bool(problems))


def probed(declared: Table, claude: list[str]) -> Table:
    """Adds to each key the kinds of value that void the file or are dropped, and the bounds of a number."""
    table = {path: row for path, row in declared.items() if not path.startswith(("hooks.", *_SPELLINGS))}
    table["enabledPlugins.*"]["takes"].remove("object")  # declared, yet refused
    rounds = [
        ([path for path in table if path.count(".") == depth and _is_probed(path, table, kind)], kind, value)
        for depth in range(max(path.count(".") for path in table) + 1)
        for kind, value in _PROBES
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda one: _refusals(one[0], one[2], table, claude), rounds))
    for (_, kind, _), refusals in zip(rounds, outcomes, strict=True):
        for path, message in refusals:
            row = table[path]
            cost = "drops" if re.search(_SURVIVED, message) else "voids"
            row[cost] = sorted({*row.get(cost, ()), kind})
            for name, words in _BOUNDS.items():
                if bound := re.search(rf"{words} ?(-?[\d.]+)", message):
                    row[name] = json.loads(bound[1])
            if "Expected int" in message:
                row["whole"] = True
    return table | {spelling: table[key] for spelling, key in _SPELLINGS.items()}


def _is_probed(path: str, table: Table, kind: str) -> bool:
    return path != "hooks" and (kind == "number" or kind not in table[path]["takes"])


def _refusals(paths: list[str], value: object, table: Table, claude: list[str]) -> list[tuple[str, str]]:
    """Those of `paths` at which Claude Code logs that it refuses `value`, with its reason."""
    log = _run(_document(dict.fromkeys(paths, value), table), claude).debug if paths else ""
    logged = re.findall(r"Invalid setting.*?settings\.json: (\S+): (.*)", log)
    general = ((re.sub(r"\.0\b|\[0\]", ".[]", path).replace("name@place", "*"), why) for path, why in logged)
    refusals = [(path, why) for path, why in general if path in paths and "only honored" not in why]
    voiding = {path for path, why in refusals if not re.search(_SURVIVED, why)}
    unlogged = _voiding([path for path in paths if path not in voiding], value, table, claude)
    return refusals + [(path, "") for path in unlogged]


def _voiding(paths: list[str], value: object, table: Table, claude: list[str]) -> list[str]:
    """Those of `paths` at which `value` stops the file's hook from running, found by halving."""
    if not paths or "THE-FILE-IS-IN-FORCE" in _run(_document(dict.fromkeys(paths, value), table), claude).sent:
        return []
    halves = (paths[: len(paths) // 2], paths[len(paths) // 2 :])
    return paths if len(paths) == 1 else [path for half in halves for path in _voiding(half, value, table, claude)]


def _document(values: dict[str, object], table: Table, path: str = "") -> Any:
    """Settings with those values, and whatever else is required around them."""
    if path in values:
        return values[path]
    prefix = f"{path}." if path else ""
    children = [key for key in table if key.startswith(prefix) and "." not in key[len(prefix) :]]
    wanted = [
        key for key in children if table[key].get("required") or any(f"{at}.".startswith(f"{key}.") for at in values)
    ]
    members = {key[len(prefix) :].replace("*", "name@place"): _document(values, table, key) for key in wanted}
    first = table[path]["takes"][0] if path else "object"
    if "[]" in members or first == "array":
        return list(members.values())
    return members if members or first == "object" else _EXAMPLES.get(first, first.strip("'"))


def _tool_problems(claude: list[str]) -> Iterator[str]:
    """Claude Code logs the tools that it offers, how it reads each deny rule, and the rules that name no tool."""
    offered = _run({}, claude).init
    yield from (f"tool {tool} is new" for tool in offered["tools"] if tool not in (*TOOLS, *TOOL_ALIASES))
    yield from (f"agent {agent} is new" for agent in offered["agents"] if agent not in BUILT_IN_AGENTS)
    names = [*TOOLS, *TOOL_ALIASES, *RETIRED_TOOLS]
    names.remove("SubagentHandback")  # only a subagent has it, so the rules are not read against it
    log = _run({"permissions": {"deny": names}}, claude).debug
    read_as = json.loads(re.search(r"Adding \d+ deny rule.*?: (\[.*)", log)[1])
    unknown = {"".join(found) for found in re.findall(r'rule "(\w+)" matches no known|removed tool: (\w+)', log)}
    for name, meaning in zip(names, read_as, strict=True):
        if meaning != TOOL_ALIASES.get(name, name):
            yield f"tool {name} is now read as {meaning}"
        elif (name in unknown) != (name in RETIRED_TOOLS):
            yield f"tool {name} is {'gone' if name in unknown else 'back'}"


def _run(settings: dict[str, Any], claude: list[str]) -> Observation:
    with tempfile.TemporaryDirectory() as root:
        tree = Tree.create(Path(root))
        tree.write({".claude/settings.json": json.dumps({**settings, "hooks": _WITNESS})})
        return observe(tree, {}, claude)

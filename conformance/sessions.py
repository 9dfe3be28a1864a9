"""Checks what cclint knows of an interactive session: its mode, its tools, its size, and what auto mode sets aside."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cclint.claude.facts import models
from cclint.claude.facts.tools import NOT_FOR_SUBAGENTS, TOOLS
from cclint.claude.permissions.modes import opens_a_runner
from cclint.claude.session import Session
from cclint.claude.workspace import Home, Workspace
from cclint.cost.footprint import own_tokens
from cclint.cost.startup import startup
from cclint.cost.tokens import count_tokens
from cclint.files.view import Files
from conformance.cases import Content, Mode, Tree
from conformance.mock_api import Json
from conformance.oracle import observe, tools_in

_TOLERANCE = 0.02
_NO_TOOL = "DeferredToolPlaceholder"
_KEEPS_INPUT = {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "cat > ~/input.json"}]}]}


class _Setup(NamedTuple):
    name: str
    project: Mapping[str, Any] = {}  # settings
    user: Mapping[str, Any] = {}


_SETUPS = [
    _Setup("no settings"),
    *(
        _Setup(model, {"model": model})
        for model in ("haiku", "sonnet", "fable", "claude-opus-4-7", "claude-sonnet-4-5")
    ),
    _Setup("auto mode off", {"disableAutoMode": "disable"}),
    _Setup(
        "a mode of the user's", {"permissions": {"defaultMode": "auto"}}, {"permissions": {"defaultMode": "manual"}}
    ),
    _Setup("no Bash", {"permissions": {"deny": ["Bash"]}}),
    _Setup("no tool search", {"env": {"ENABLE_TOOL_SEARCH": "false"}}),
    _Setup("task tools", {"env": {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}}),
    _Setup("TodoWrite", {"env": {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1", "CLAUDE_CODE_ENABLE_TASKS": "0"}}),
    _Setup(
        "rules that auto mode quotes",
        {"permissions": {"deny": [f"Bash(make release-{number} *)" for number in range(300)]}},
        {"autoMode": {"hard_deny": ["$defaults", "Deleting a backup."], "soft_deny": ["Running a migration."]}},
    ),
]
_PATTERNS = (
    "python3 *", "python3.12 *", "python*", "python", "python -m pytest:*", "python *.py", "python3 build.py *",
    "/usr/bin/python3 *", "node -e *", "npx *", "npx tsc *", "npm *", "npm run:*", "npm run test *", "pnpm dlx *",
    "bash -n:*", "sudo *", "uv run *", "make *", "shellcheck *",
)  # fmt: skip


def session_problems(claude: list[str]) -> list[str]:
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda setup: list(_setup_problems(setup, claude)), _SETUPS)
        problems = [problem for some in found for problem in some]
    return [*problems, *_subagent_problems(claude), *_rule_problems(claude)]


def _setup_problems(setup: _Setup, claude: list[str]) -> Iterator[str]:
    files = {
        ".claude/settings.json": json.dumps({**setup.project, "hooks": _KEEPS_INPUT}),
        "~/.claude/settings.json": json.dumps(setup.user),
    }
    with _scratch(files) as tree:
        home = Home(str(tree.home), str(tree.home / ".claude"))
        session = Session(Workspace(Files(), str(tree.project), home), str(tree.project))
        expected = own_tokens(session) + startup(session).total_tokens
        request = next(one for one in observe(tree, {}, claude, Mode.INTERACTIVE).requests if one.get("tools"))
        mode = json.loads((tree.home / "input.json").read_text())["permission_mode"]
    if mode != session.mode:
        yield f"{setup.name}: the mode is {mode}, not {session.mode}"
    for tool in sorted(({*tools_in(request)} - {_NO_TOOL}) ^ session.tools):
        yield f"{setup.name}: {tool} is {'not ' if tool in session.tools else ''}offered"
    can_be_counted = models.characters_per_token(session.model) == 3  # cclint lacks the older tokenizer
    if can_be_counted and abs((tokens := _tokens(request)) - expected) > _TOLERANCE * expected:
        yield f"{setup.name}: the first request has {tokens:,} tokens, not {expected:,}"


def _tokens(request: Json) -> int:
    contents = [request["system"], *(message["content"] for message in request["messages"])]
    texts = [one if isinstance(one, str) else "\n".join(block.get("text", "") for block in one) for one in contents]
    texts += (json.dumps(tool, ensure_ascii=False) for tool in request["tools"] if not tool.get("defer_loading"))
    return sum(map(count_tokens, texts))


def _subagent_problems(claude: list[str]) -> Iterator[str]:
    agent = f"---\nname: asker\ndescription: Asks.\ntools: Read, {', '.join(NOT_FOR_SUBAGENTS)}\n---\nAsk for it all.\n"
    step = {"tool": "Agent", "input": {"subagent_type": "asker", "description": "Ask", "prompt": "Begin."}}
    with _scratch({".claude/agents/asker.md": agent}) as tree:
        requests = observe(tree, {"steps": [step]}, claude, Mode.INTERACTIVE).requests
    request = next(one for one in requests if "Ask for it all" in json.dumps(one["system"]))
    yield from (f"a subagent now gets {tool}" for tool in tools_in(request) if tool in NOT_FOR_SUBAGENTS)
    yield from (f"tool {tool} is new" for tool in tools_in(request) if tool not in (*TOOLS, _NO_TOOL))


def _rule_problems(claude: list[str]) -> Iterator[str]:
    settings = {"permissions": {"allow": [f"Bash({pattern})" for pattern in _PATTERNS]}}
    with _scratch({".claude/settings.json": json.dumps(settings)}) as tree:
        set_aside = re.findall(
            r"Ignoring dangerous permission Bash\((.*)\) from", observe(tree, {}, claude, Mode.AUTO).debug
        )
    for pattern in _PATTERNS:
        if (pattern in set_aside) != opens_a_runner(pattern):
            yield f"auto mode now {'sets aside' if pattern in set_aside else 'keeps'} Bash({pattern})"


@contextmanager
def _scratch(files: Mapping[str, Content]) -> Iterator[Tree]:
    with tempfile.TemporaryDirectory() as root:
        tree = Tree.create(Path(root))
        tree.write(files)
        yield tree

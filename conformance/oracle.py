"""Runs the published Claude Code on a case, and says what it did.

It runs on Linux, in a network namespace that has loopback alone, with an empty environment, a scratch home folder
and a dummy key.
"""

from __future__ import annotations

import json
import os
import platform
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from conformance.cases import Mode, Tree
from conformance.mock_api import Json, mock_api
from conformance.terminal import converse

INSTALLS = Path(os.environ.get("ORACLE_INSTALLS", Path(tempfile.gettempdir()) / "claude-code-releases"))


class Observation(NamedTuple):
    requests: list[Json]
    events: list[Json]
    shown: str  # the screen of an interactive session, or else stderr
    debug: str

    @property
    def sent(self) -> str:
        return "\n".join(_strings(self.requests))

    @property
    def init(self) -> Json:
        return next((event for event in self.events if event.get("subtype") == "init"), None) or self._like_init()

    def _like_init(self) -> Json:
        """An interactive session has no start-up event. Its first request, log and screen tell most of the same."""
        first = next((request for request in self.requests if request.get("tools")), None)
        if first is None:
            return {}
        agents = re.search(r"Available agent types.*\n((?:.+\n?)+)", "\n".join(_strings(first["messages"])))
        skills = re.findall(r"/([\w:-]+)", self.shown)  # from the menu of completions
        return {
            "tools": tools_in(first),
            "agents": re.findall(r"(?m)^- (.+?): ", agents[1] if agents else ""),
            "skills": skills,
            "slash_commands": skills,
            "mcp_servers": re.findall(r'MCP server "(.*?)"', self.debug),
            "permissionMode": [check["classifier_context"]["permission_mode"] for check in first.get("safeguards", [])],
        }


def tools_in(request: Json) -> list[str]:
    """Those that it defines, and those that it only names, for the model to load later."""
    text = "\n".join(_strings(request["messages"]))
    deferred = re.search(r"deferred tools are now available.*\n((?:\w.*\n?)+)", text)
    return [tool["name"] for tool in request["tools"]] + re.findall(r"(?m)^[\w-]+", deferred[1] if deferred else "")


def install(release: str) -> list[str]:
    """Installs that release from npm once, and returns the command that starts it."""
    prefix = INSTALLS / release
    packages = prefix / "node_modules" / "@anthropic-ai"
    with FileLock(f"{prefix}.lock"):  # another run may be halfway through installing it
        if not packages.exists():
            npm = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(prefix)]
            subprocess.run([*npm, f"@anthropic-ai/claude-code@{release}"], check=True)
    native = packages / f"claude-code-linux-{'arm64' if platform.machine() == 'aarch64' else 'x64'}" / "claude"
    return [str(native)] if native.exists() else ["node", str(packages / "claude-code" / "cli.js")]


def isolate() -> None:
    """Restarts this program in a network namespace of its own. Install what is needed first."""
    if os.environ.get("ORACLE_ISOLATED"):
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    else:
        as_root = ["--map-root-user"] if os.geteuid() else []
        command = ["unshare", "--net", *as_root, sys.executable, *sys.orig_argv[1:]]
        os.execvpe("unshare", command, {**os.environ, "ORACLE_ISOLATED": "1"})


def observe(tree: Tree, run: Mapping[str, Any], claude: list[str], mode: Mode = Mode.PRINT) -> Observation:
    if not os.environ.get("ORACLE_ISOLATED") or any(name.startswith(("eth", "en", "wl")) for name in _interfaces()):
        raise RuntimeError("Claude Code runs only in a network namespace of its own: call isolate() first")
    run = json.loads(tree.expand(json.dumps(run)))
    cwd, debug = tree.path(run.get("cwd", ".")), tree.home / "debug.log"
    _write_state(tree, mode)
    flags = ["--debug-file", str(debug), *(["--permission-mode", "auto"] if mode is Mode.AUTO else [])]
    flags += run.get("args", [])
    with mock_api(run) as (address, requests):
        environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(tree.home),
            "ANTHROPIC_BASE_URL": address,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            **run.get("env", {}),
        }
        if mode is Mode.INTERACTIVE:
            events, shown = [], converse([*claude, *flags], cwd, environment, run, debug)
        else:
            command = [*claude, "-p", run.get("prompt", "hi"), "--output-format", "stream-json", "--verbose", *flags]
            done = subprocess.run(
                command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
            )
            events, shown = [json.loads(line) for line in done.stdout.split("\n") if line.startswith("{")], done.stderr
    return Observation(requests, events, shown, debug.read_text() if debug.exists() else "")


def _write_state(tree: Tree, mode: Mode) -> None:
    """That of a user who trusts the folder, unless the case has its own, and who has been through the first start."""
    path = tree.home / ".claude.json"
    if not path.exists():
        path.write_text(json.dumps({"projects": {str(tree.project): {"hasTrustDialogAccepted": True}}}))
    if mode is Mode.INTERACTIVE:
        state = json.loads(path.read_text())
        state.setdefault("projects", {}).setdefault(str(tree.project), {}).setdefault("hasTrustDialogAccepted", True)
        started = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["dummy"], "rejected": []}}
        path.write_text(json.dumps(started | state))


def works(when: Mapping[str, list[Any]], tree: Tree, seen: Observation) -> bool:
    sent = seen.sent
    checks: dict[str, Callable[[Any], bool]] = {
        "sent": lambda text: tree.expand(text) in sent,
        "not_sent": lambda text: tree.expand(text) not in sent,
        "shown": lambda text: tree.expand(text) in seen.shown,
        "exists": lambda name: tree.path(name).exists(),
        "missing": lambda name: not tree.path(name).exists(),
        "init_has": lambda pair: pair[1] in _strings(seen.init.get(pair[0], [])),
        "init_lacks": lambda pair: pair[1] not in _strings(seen.init.get(pair[0], [])),
        "model_used": lambda part: any(part in request["model"] for request in seen.requests),
    }
    return bool(seen.requests) and all(checks[key](item) for key, items in when.items() for item in items)


def _interfaces() -> list[str]:
    return [name for _, name in socket.if_nameindex()]


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)

"""Plays the person at an interactive Claude Code, on a pseudo-terminal.

That person carries on through the dialogs at start, types the prompt, approves no call, and leaves when the turn is
over. Claude Code keeps its state in `~/.claude/sessions`, so that little here depends on how fast the machine is.
"""

from __future__ import annotations

import json
import os
import re
import select
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

_UP, _DOWN, _ENTER = "\x1b[A", "\x1b[B", "\r"
_POINTER = "\u276f"
# The choice to make in each dialog that comes before the prompt.
_CHOICES = ("Continue without these settings", "Use this and all future MCP servers", "Enable selected", "1. Continue")
_PATIENCE = 60  # seconds, for what is sure to happen
_NO_TURN = 5  # seconds, after which a prompt is taken to have started no turn


def converse(command: list[str], cwd: Path, environment: Mapping[str, str], run: Mapping[str, Any], debug: Path) -> str:
    """Returns all the text that was shown."""
    import termios  # which Windows lacks

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (50, 160))
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    variables = {"TERM": "xterm-256color", **environment}
    with subprocess.Popen(["setsid", "--ctty", *command], cwd=cwd, env=variables, **streams) as child:
        os.close(theirs)
        terminal = _Terminal(child, ours, Path(environment["HOME"]), debug)
        try:
            terminal.start()
            for keys in run.get("typed", []):
                terminal.type(keys, pause=0.5)
            terminal.submit(run.get("prompt", "hi"))
            terminal.wait(lambda: False, run.get("linger", 0))
        finally:
            child.terminate()
            terminal.wait(lambda: False, _PATIENCE)
            child.kill()
            os.close(ours)
    return terminal.text()


class _Terminal:
    def __init__(self, child: subprocess.Popen[bytes], descriptor: int, home: Path, debug: Path) -> None:
        self._child, self._descriptor, self._home, self._debug = child, descriptor, home, debug
        self._output = bytearray()
        self._answered = 0  # where the output that may hold a new dialog starts

    def start(self) -> None:
        """Gets as far as the prompt, with the MCP servers connected or failed."""
        while self.wait(lambda: bool(self._choice() or self._state().get("status") == "idle"), _PATIENCE):
            if not (choice := self._choice()):
                break
            self._choose(choice)
        self._settle(0.3)
        self.wait(self._servers_are_up, 10)

    def type(self, keys: str, pause: float = 0.15) -> None:
        before = len(self._output)
        with suppress(OSError):  # it has exited
            os.write(self._descriptor, keys.encode())
        self.wait(lambda: len(self._output) > before, 2 if keys else 0)
        self._settle(pause)

    def submit(self, prompt: str) -> None:
        before = self._state().get("statusUpdatedAt")
        self.type(prompt)
        self.type(_ENTER)
        self.wait(lambda: self._state().get("statusUpdatedAt") != before, _NO_TURN)
        # A turn that has ended may be followed by another, as when a subagent reports back.
        while self.wait(lambda: self._state().get("status") not in ("busy", None), _PATIENCE):
            if not self.wait(lambda: self._state().get("status") == "busy", 0.3):
                break

    def wait(self, until: Callable[[], bool], seconds: float) -> bool:
        """Reads the output meanwhile. False if the time ran out, or Claude Code exited."""
        end = time.monotonic() + seconds
        while not until():
            if time.monotonic() >= end or self._child.poll() is not None:
                return False
            if select.select([self._descriptor], [], [], 0.05)[0]:
                with suppress(OSError):  # it is exiting
                    self._output += os.read(self._descriptor, 65_536)
                time.sleep(0.01)
        return True

    def text(self, start: int = 0) -> str:
        """Without the escape sequences: those that move the cursor become a space or a new line."""
        text = re.sub(r"\x1b\[\d*[CG]", " ", self._output[start:].decode(errors="replace"))
        text = re.sub(r"\x1b\[[\d;]*[BH]|\r", "\n", text)
        text = re.sub(r"\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[()]?.", "", text)
        return re.sub(r"\s*\n\s*", "\n", re.sub(" +", " ", text))

    def _choice(self) -> str | None:
        text = self.text(self._answered)
        return next((choice for choice in _CHOICES if choice in text), None)

    def _choose(self, choice: str) -> None:
        self._settle(0.3)
        lines = self.text(self._answered).split("\n")
        pointer, wanted = (max(n for n, line in enumerate(lines) if mark in line) for mark in (_POINTER, choice))
        for _ in range(abs(wanted - pointer)):
            self.type(_DOWN if wanted > pointer else _UP)
        self._answered = len(self._output)
        self.type(_ENTER)

    def _settle(self, seconds: float) -> None:
        self.wait(lambda: False, seconds)

    def _state(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self._home / f".claude/sessions/{self._child.pid}.json").read_text()))
        except (OSError, ValueError):  # it is not there yet, or is being written
            return {}

    def _servers_are_up(self) -> bool:
        log = self._debug.read_text(errors="replace")
        started, ended = (
            set(re.findall(rf'MCP server "(.*?)":? (?:{words})', log))
            for words in ("Starting connection", "Connection established|Connection failed")
        )
        return started <= ended

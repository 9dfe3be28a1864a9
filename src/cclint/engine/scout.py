"""Puts a second core to work on a large project.

Most rules find nothing. A forked copy of the process runs the rules from the last to the first and says which those
are, and the run itself skips them. No finding crosses between the two, so the result is the same with or without it.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cclint.checks.rule import Context, Rule

MIN_FILES = 200  # below that, forking costs more than it saves
_SILENT, _SPOKE = b"0", b"1"


def worth_running(rules: Sequence[Rule], context: Context) -> Iterator[Rule]:
    """In order, without those that are by then known to find nothing."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1
    if not can_fork or len(context.project.sources) < MIN_FILES:
        yield from rules
        return
    reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    scout, answers = 0, b""
    try:
        with suppress(OSError):  # no room for another process: then no answer comes
            if (scout := os.fork()) == 0:
                _scout(rules, context, writer)
        for from_last, rule in zip(reversed(range(len(rules))), rules, strict=True):
            with suppress(BlockingIOError):
                answers += os.read(reader, len(rules))
            if answers[from_last : from_last + 1] != _SILENT:
                yield rule
    finally:
        if scout:
            os.kill(scout, signal.SIGKILL)
            os.waitpid(scout, 0)
        os.close(reader)
        os.close(writer)


def _scout(rules: Sequence[Rule], context: Context, writer: int) -> None:
    """A rule that crashes ends the scouting, and is reported when the run itself comes to it."""
    try:
        for rule in reversed(rules):
            os.write(writer, _SPOKE if any(True for _ in rule.run(context, None)) else _SILENT)
    finally:
        os._exit(0)

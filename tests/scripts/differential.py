"""Runs generated programs for real, and holds what they do against what the interpreter allows.

A generator makes a program from a `random.Random`. The program prints marks such as `M12`, each written in one place.
`pytest tests/scripts --programs 2000` tries more of them.
"""

import json
import os
import random
import re
import shutil
import subprocess

import pytest

from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.values import HOLE

# What `tool_input.command` holds in each run.
COMMANDS = ("", "alpha", "beta", "alpha beta gamma")
STREAMS = ("stdout", "stderr")
_BATCH = 20  # hooks in one project, which share a limit on steps


def compare(sandbox, generate, runner, suffix, count, commands=COMMANDS):
    """Fails at the first run that no ending allows. Gives the behaviours, for a test of how much they claim.

    `runner` is the program and its options, such as `("bash", "-e")`. `generate` gives the text of a program.
    """
    if os.name == "nt" or not shutil.which(runner[0]):
        pytest.skip(f"needs {runner[0]} on a POSIX system")
    found = []
    for first in range(0, count, _BATCH):
        seeds = range(first, min(first + _BATCH, count))
        programs = {f"p{seed}.{suffix}": generate(random.Random(f"{runner[1:]}{seed}")) for seed in seeds}
        for (name, text), does in zip(programs.items(), behaviours(sandbox, programs, runner), strict=True):
            for command in commands if does.endings else ():
                run = _run(sandbox, [*runner, name], command)
                assert any(_allows(ending, run) for ending in does.endings), _report(text, command, run, does)
            found.append(does)
    return found


def behaviours(sandbox, programs, runner):
    """What the interpreter makes of each program, given by its file name."""
    hooks = [{"type": "command", "command": " ".join([*runner, f'"$CLAUDE_PROJECT_DIR/{name}"'])} for name in programs]
    settings = json.dumps({"hooks": {"PreToolUse": [{"hooks": hooks}]}})
    project = sandbox.write({".claude/settings.json": settings, **programs}).target().project
    return [hook_behaviour(project.workspace, hook) for hook in project.hooks]


def exact_share(found):
    """The share that is exact and names every exit code: one that allows everything passes any comparison."""
    return sum(does.is_exact and all(one.code is not None for one in does.endings) for does in found) / len(found)


def _run(sandbox, words, command):
    event = json.dumps({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}})
    environment = {"PATH": os.environ["PATH"], "HOME": str(sandbox.home), "CLAUDE_PROJECT_DIR": str(sandbox.root)}
    return subprocess.run(
        words, input=event, env=environment, cwd=sandbox.root, capture_output=True, text=True, timeout=60, check=False
    )


def _marks(*texts):
    """A mark on a line with more is passed over: that is a traceback or a shell's complaint, quoting the program."""
    return {mark for text in texts for mark in re.findall(r"(?m)^M\d+$", text)}


def _allows(ending, run):
    if ending.code not in (None, run.returncode):
        return False
    for stream in STREAMS:
        seen = _marks(getattr(run, stream))
        surely, maybe = ([w.text for w in writes if w.stream == stream] for writes in (ending.surely, ending.maybe))
        if not _marks(*surely) <= seen or not (seen <= _marks(*maybe) or any(HOLE in text for text in maybe)):
            return False
    return True


def _report(text, command, run, does):
    def shown(writes):
        return " ".join(f"{write.stream}:{write.text!r}" for write in writes)

    endings = [f"  {one.code}: surely {shown(one.surely)}; maybe {shown(one.maybe)}" for one in does.endings]
    happened = f"{run.args} with {command!r} gave {run.returncode}, stdout {run.stdout!r}, stderr {run.stderr!r}"
    return "\n".join([text, happened, "The interpreter allows:", *endings])

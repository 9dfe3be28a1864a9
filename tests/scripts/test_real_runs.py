"""Generated programs run under the real Python and Node.js, and each ending must be one that the interpreter allowed.

`CCLINT_PROGRAMS=2000` tries more of them. An error from a library that no handler catches is not an ending that the
interpreter lists, so the programs make a library fail only inside a `try` that catches it.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys

import pytest
from checks.hook_scripts.samples import hook
from scripts.programs import HELPERS, Writer

from cclint.scripts.behaviour import hook_behaviour

COUNT = int(os.environ.get("CCLINT_PROGRAMS", "12"))
INPUTS = [
    {"yes": True, "name": "x", "items": [], "text": "1"},
    {"yes": False, "name": "y", "items": [1, 2, 0], "text": "{"},
    {"yes": True, "name": "z", "items": [2], "text": "{"},
]
RUNNERS = {"py": [sys.executable, "-BSE"], "js": ["node"]}


def marks(stream, text):
    return {(stream, mark) for mark in re.findall(r"<\d+>", text)}


def marks_in(writes):
    return set().union(*(marks(write.stream, write.text) for write in writes))


def allows(ending, run):
    # Node.js shows the line of an uncaught error, but no line both throws and has a mark.
    seen = marks("stdout", run.stdout) | marks("stderr", run.stderr)
    unknown = {write.stream for write in ending.maybe if write.foreign and not ending.flow.exact}
    unexplained = {stream for stream, _ in seen - marks_in(ending.maybe)} - unknown
    is_printed = marks_in(ending.surely) <= seen or not ending.flow.exact
    return ending.code in (None, run.returncode) and is_printed and not unexplained


@pytest.mark.parametrize("language", ["py", "js"])
def test_every_real_ending_is_allowed(language, sandbox, tmp_path):
    if not shutil.which(RUNNERS[language][0]):
        pytest.skip("Node.js is not installed")
    exact = 0
    (tmp_path / f"helper.{language}").write_text(HELPERS[language])
    for seed in range(COUNT):
        text = Writer(random.Random(seed), language).program()
        files = {**hook(text, how=language), f".claude/hooks/helper.{language}": HELPERS[language]}
        project = sandbox.write(files).target().project
        does = hook_behaviour(project.workspace, project.hooks[0])
        exact += does.is_exact and all(ending.code is not None for ending in does.endings)
        (script := tmp_path / f"program.{language}").write_text(text)
        for given in INPUTS if not does.stopped_by else ():
            command = [*RUNNERS[language], str(script)]
            run = subprocess.run(command, input=json.dumps(given), capture_output=True, text=True, timeout=60)
            assert not re.search(r"(Syntax|Type|Name|Reference)Error", run.stderr), f"{text}\n{run.stderr}"
            assert any(allows(ending, run) for ending in does.endings), f"seed {seed}, {given}\n{text}\n{run}"
    assert exact >= COUNT // 4
    print(f"{exact} of {COUNT} are exact, with every exit code known")

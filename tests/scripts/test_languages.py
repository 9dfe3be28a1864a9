"""What the readers of Python, JavaScript and TypeScript follow, and what they say that they do not."""

import pytest
from checks.hook_scripts.samples import hook

from cclint.scripts.behaviour import hook_behaviour

BLOCKS = {"py": "import sys\ndef stop(): sys.exit(2)\n", "js": "exports.stop = () => process.exit(2);\n"}
BLOCKS["ts"] = "enum Code { Block = 2 }\nexport function stop(): never { process.exit(Code.Block as number); }\n"
RUNNERS = {"py": "python3", "js": "node", "ts": "bun"}


def behaviour(sandbox, language, text, runner=None, **others):
    files = hook(f'{runner or RUNNERS[language]} "$CLAUDE_PROJECT_DIR/hooks/main.{language}"', how="inline")
    files |= {f"hooks/main.{language}": text, f"hooks/lib/guard.{language}": BLOCKS[language], **others}
    project = sandbox.write(files).target().project
    return hook_behaviour(project.workspace, project.hooks[0])


def codes(does):
    assert does.is_exact, does.gaps
    return {ending.code for ending in does.endings}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("py", "from lib.guard import stop\nstop()"),
        ("py", "import lib.guard\nlib.guard.stop()"),
        ("py", "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parents[0] / 'lib'))\n"
               "from guard import *\nstop()"),
        ("js", "require(require('path').join(__dirname, 'lib/guard')).stop()"),
        ("ts", "import type { A } from 'absent'; import { stop as end } from './lib/guard.js'; end()"),
        ("ts", "const guard = await import('./lib/guard'); if (import.meta.main) guard.stop()"),
    ],
)  # fmt: skip
def test_a_local_import_is_followed(language, text, sandbox):
    assert codes(behaviour(sandbox, language, text)) == {2}


@pytest.mark.parametrize(
    ("runner", "read", "leave"),
    [
        ("bun run", "await Bun.stdin.json()", "process.exit(2)"),
        ("deno run -A", "await new Response(Deno.stdin.readable).json()", "Deno.exit(2)"),
        *[(runner, "JSON.parse(require('fs').readFileSync(0))", "process.exitCode = 2")
          for runner in ("tsx", "npx tsx", "ts-node", "node")],
    ],
)  # fmt: skip
def test_typescript_is_read_whatever_starts_it(runner, read, leave, sandbox):
    does = behaviour(
        sandbox, "ts", f"interface In {{ cwd?: string }}\nconst i: In = {read}; if (i.cwd!) {leave}", runner
    )
    assert codes(does) == {0, 2}
    assert [field.path for field in does.fields] == [("cwd",)]


def test_listeners_run_after_the_rest_of_the_script(sandbox):
    text = "let code = 1; process.stdin.on('data', () => {}).on('end', () => process.exit(code)); code = 2"
    assert codes(behaviour(sandbox, "js", text)) == {2}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("py", "import absent"),
        ("py", "def f(n): return n and f(n)\nf(input())"),
        ("py", "import atexit\natexit.register(print)"),
        ("py", "import contextlib\n@contextlib.contextmanager\ndef f(): yield"),
        ("py", "def f(): yield 1\nf()"),
        ("py", "import argparse\np = argparse.ArgumentParser()\np.add_argument('name')\np.parse_args()"),
        ("py", "try: raise KeyError\nexcept (KeyError if input() else OSError): pass"),
        ("js", "process.on('uncaughtException', () => {})"),
        ("js", "async function f() { await 0; process.exit(2) }\nf(); process.exit(0)"),
        ("js", "require('./absent')"),
        ("js", "with (Math) {}"),
    ],
)
def test_what_is_not_understood_is_a_gap(language, text, sandbox):
    assert behaviour(sandbox, language, text).gaps


def test_an_error_from_a_library_counts_only_where_it_is_caught(sandbox):
    assert codes(behaviour(sandbox, "py", "int(input())")) == {0}
    assert codes(behaviour(sandbox, "py", "try: int(input())\nexcept ValueError: exit(3)")) == {0, 3}

"""What the interpreter knows of a hook, and how it says that it does not."""

import json

import pytest
from checks.hook_scripts.samples import hook

from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.values import HOLE


def behaviour(sandbox, script, how="sh"):
    project = sandbox.write(hook(script, how=how)).target().project
    return hook_behaviour(project.workspace, project.hooks[0])


@pytest.mark.parametrize(
    ("how", "script"),
    [
        ("sh", 'if jq -r .tool_input.command | grep -q x; then echo "No." >&2; exit 2; fi; exit 0'),
        ("py", 'import json, sys\nif json.load(sys.stdin)["tool_input"]["command"]: sys.stderr.write("No."); exit(2)'),
        (
            "js",
            "if (JSON.parse(require('fs').readFileSync(0)).tool_input.command) "
            "{ console.error('No.'); process.exit(2) }",
        ),
    ],
    ids=["shell", "python", "javascript"],
)
def test_one_guard_is_the_same_in_each_language(how, script, sandbox):
    does = behaviour(sandbox, script, how)
    endings = {ending.code: [(write.stream, write.text) for write in ending.surely] for ending in does.endings}
    assert endings == {0: [], 2: [("stderr", "No.")]}
    assert [field.path for field in does.fields] == [("tool_input",), ("tool_input", "command")]
    assert does.is_exact


def test_another_program_may_print_anything_and_end_in_any_way(sandbox):
    (ending,) = behaviour(sandbox, "make lint").endings
    assert (ending.code, ending.surely) == (None, [])
    assert [(write.stream, write.foreign) for write in ending.maybe] == [("stdout", True), ("stderr", True)]


def test_text_has_a_hole_for_what_is_known_only_when_it_runs(sandbox):
    does = behaviour(sandbox, 'echo "It is $(date)."')
    assert [write.text for write in does.writes] == [f"It is {HOLE}."]
    assert [span.text for span in does.captured] == ["date"]


@pytest.mark.parametrize("script", [". ./absent.sh", 'eval "$SETUP"', "if then fi ("])
def test_code_that_is_not_read_is_a_gap(script, sandbox):
    assert behaviour(sandbox, script).gaps


def test_trap_that_exits_replaces_the_code(sandbox):
    assert [ending.code for ending in behaviour(sandbox, "trap 'exit 0' EXIT; exit 2").endings] == [0]


def codes(does):
    return {ending.code for ending in does.endings}


@pytest.mark.parametrize(
    "script",
    ["alias ls=exit", "shopt -s lastpipe", '"$TOOL" --check', "f() { f; }; f", "select a in b; do :; done", "set -n"],
)
def test_gap_may_end_the_script_and_leaves_earlier_endings_exact(script, sandbox):
    does = behaviour(sandbox, f"if grep -q x; then exit 2; fi\n{script}\nexit 3")
    assert {(ending.code, ending.flow.exact) for ending in does.endings} == {(2, True), (None, False), (3, False)}


@pytest.mark.parametrize(
    ("script", "how", "expected"),
    [
        ("false; exit 2", "sh", {2}),
        ("#!/bin/bash -e\nfalse; exit 2", "sh", {2}),  # the first line counts only if the file is run directly
        ("#!/bin/bash -e\nfalse; exit 2", 'sh "$CLAUDE_PROJECT_DIR/.claude/hooks/hook.sh"', {1}),
        ("bash -o pipefail -c '(exit 2) | true'", "inline", {2}),
        ("# set -e -o pipefail\necho 'set -e' >&2; false; (exit 2) | true", "sh", {0}),
        ('set -u; echo "$ABSENT"; exit 2', "sh", {None, 2}),
        ("if grep -q x; then f() { exit 2; }; else f() { exit 3; }; fi; f", "sh", {2, 3}),
        ('a=0; for f in *; do [ "$a" = 1 ] && exit 3; a=1; done; exit 2', "sh", {2, 3}),
        ("a=2; sh -c 'exit $a'", "sh", {None}),
        ("export a=2; sh -c 'exit $a'", "sh", {2}),
    ],
)
def test_exit_codes(script, how, expected, sandbox):
    does = behaviour(sandbox, script, how)
    assert (codes(does), does.is_exact) == (expected, True)


@pytest.mark.parametrize(
    "line",
    [
        'echo "${a:$i:1} $((10#$n)) ${a:+ (b)} ${a%]}"',
        'jq . >/dev/null 2>&1 <<<"$a"',
        'case $a in *"<"*">"*) :;; esac',
        "if ! { true; }; then exit 3; fi",
        "a=1 b=2\nif true; then :; fi",
    ],
)
def test_valid_bash_that_the_grammar_misreads_is_followed(line, sandbox):
    does = behaviour(sandbox, f"{line}\nexit 2\n")
    assert (codes(does), does.is_exact) == ({2}, True)


@pytest.mark.parametrize(
    "line",
    [
        'source "$(dirname "$0")/lib/exit.sh"',
        '. "${BASH_SOURCE%/*}/lib/exit.sh"',
        'here="$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)"; . "$here/lib/exit.sh"',
        'bash "$(git rev-parse --show-toplevel)/.claude/hooks/lib/exit.sh"',
        "uv run --directory .claude/hooks/lib exit.py",
        "npx --yes tsx .claude/hooks/lib/exit.ts",
        "bun run .claude/hooks/lib/exit.ts",
    ],
)
def test_script_is_found(line, sandbox):
    texts = {"sh": "exit 2", "py": "raise SystemExit(2)", "ts": "process.exit(2)"}
    sandbox.write({f".claude/hooks/lib/exit.{suffix}": text for suffix, text in texts.items()})
    does = behaviour(sandbox, line)
    assert (codes(does), does.is_exact) == ({2}, True)


def test_code_that_is_carried_round_a_loop_keeps_what_is_printed_before_it(sandbox):
    does = behaviour(sandbox, 'a=1; for f in *; do if [ -e "$f" ]; then echo no; exit $a; fi; a=2; done; exit 0')
    assert {(end.code, *(write.text for write in end.maybe)) for end in does.endings} == {(0,), (1, "no"), (2, "no")}


def test_what_one_caller_spends_does_not_change_what_another_is_told(sandbox, monkeypatch):
    monkeypatch.setattr("cclint.scripts.behaviour._Budget.steps", 100)
    hooks = [{"type": "command", "command": command} for command in ("exit 2", "true; " * 100)]
    settings = json.dumps({"hooks": {"Stop": [{"hooks": hooks}]}})
    project = sandbox.write({".claude/settings.json": settings}).target().project
    assert hook_behaviour(project.workspace, project.hooks[1], "another").stopped_by
    assert codes(hook_behaviour(project.workspace, project.hooks[0])) == {2}

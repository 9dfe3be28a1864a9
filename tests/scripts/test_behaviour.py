"""What the interpreter knows of a hook, and how it says that it does not."""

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
    assert not does.partial


def test_another_program_may_print_anything_and_end_in_any_way(sandbox):
    (ending,) = behaviour(sandbox, "make lint").endings
    assert (ending.code, ending.surely) == (None, [])
    assert [(write.stream, write.foreign) for write in ending.maybe] == [("stdout", True), ("stderr", True)]


def test_text_has_a_hole_for_what_is_known_only_when_it_runs(sandbox):
    does = behaviour(sandbox, 'echo "It is $(date)."')
    assert [write.text for write in does.writes] == [f"It is {HOLE}."]
    assert [span.text for span in does.captured] == ["date"]


@pytest.mark.parametrize("script", [". ./absent.sh", 'eval "$SETUP"', "if then fi ("])
def test_code_that_is_not_read_makes_it_partial(script, sandbox):
    assert behaviour(sandbox, script).partial


def test_trap_that_exits_replaces_the_code(sandbox):
    assert [ending.code for ending in behaviour(sandbox, "trap 'exit 0' EXIT; exit 2").endings] == [0]

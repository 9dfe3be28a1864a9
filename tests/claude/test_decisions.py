"""The permission check, against what Claude Code was seen to decide.

`python -m conformance decisions --record FILE` writes lines like those in `observed_decisions.jsonl`.
"""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cclint.claude.permissions.calls import Call, parse_call
from cclint.claude.permissions.decisions import decide
from cclint.claude.permissions.rulings import Cause
from conformance.cases import Tree
from conformance.generated_calls import FILES
from support import SHARED, Sandbox, needs_posix, needs_shared

OBSERVED = Path(__file__).with_name("observed_decisions.jsonl").read_text("utf-8").splitlines()


def disagreements(sandbox, files, calls, mode):
    session = sandbox.write(files).target().session
    found = {text: decide(session, parse_call(text), mode) for text in calls}
    said = {text: "allow" if one.ruling.cause is Cause.AUTO_CHECK else one.verdict for text, one in found.items()}
    return {text: verdict for text, verdict in said.items() if verdict != calls[text]}


@needs_posix
@pytest.mark.parametrize("number", range(len(OBSERVED)))
def test_it_decides_as_observed(sandbox, number):
    run = json.loads(OBSERVED[number])
    files = {**FILES, ".claude/settings.json": json.dumps({"permissions": run["permissions"]})}
    assert disagreements(sandbox, files, run["calls"], run["mode"]) == {}


@needs_shared
def test_it_decides_as_observed_under_real_projects_rules(tmp_path):
    lines = (SHARED / "truth/decisions.jsonl").read_text("utf-8").splitlines()
    for number, run in enumerate(map(json.loads, lines)):
        sandbox = Sandbox(Tree.create(tmp_path / str(number)))
        assert disagreements(sandbox, run["files"], run["calls"], "default") == {}, run["rules_from"]


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("Bash(echo $(a) \\(b\\))", Call("Bash", "echo $(a) \\(b\\)")),
        ("Task(Plan)", Call("Agent", "Plan")),
        ("mcp__my-notes__read", Call("mcp__my-notes__read")),
        ("Bash(a) b", None),
        ("(a)", None),
    ],
)
def test_a_call_is_written_like_a_rule(text, call):
    assert parse_call(text) == call


PIECES = st.sampled_from(["ls", "rm", "cd", "a", "-e", "é", "A=1", *"\"'`$(){}<>|&;*\\\n#  ", "<<E", "timeout", "env"])


@given(text=st.lists(PIECES, min_size=1, max_size=12).map("".join))
@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_no_text_after_a_denied_command_gets_it_allowed(sandbox, text):
    table = {"permissions": {"allow": ["Bash"], "deny": ["Bash(curl *)"]}}
    session = sandbox.write({".claude/settings.json": json.dumps(table)}).target().session
    assert decide(session, Call("Bash", f"curl a\nls {text}")).verdict != "allow"

import json
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

MEMORY = "~/.claude/projects/@SLUG@/memory"


def hooks(*commands, event="PostToolUse"):
    handlers = [{"type": "command", "command": command} for command in commands]
    return {"~/.claude/settings.json": json.dumps({"hooks": {event: [{"matcher": "Edit", "hooks": handlers}]}})}


def transcript(name, model, hours_ago, tokens=30_000, **line):
    moment = datetime.fromtimestamp(time.time() - 3600 * hours_ago, UTC).isoformat()
    message = {"id": name, "model": model, "usage": {"input_tokens": 5, "cache_creation_input_tokens": tokens - 5}}
    line = {"type": "assistant", "sessionId": name, "cwd": "@PROJECT@", "timestamp": moment, "message": message, **line}
    return {f"~/.claude/projects/@SLUG@/{name}.jsonl": json.dumps(line) + "\n"}


def save(sandbox, *arguments):
    return sandbox.cli("context", "--snapshot", str(sandbox.path("~/snapshot.json")), *arguments)


def compare(sandbox, *arguments):
    return sandbox.cli("context", "--compare", str(sandbox.path("~/snapshot.json")), *arguments)


def drift(sandbox, *arguments):
    return json.loads(compare(sandbox, "--format", "json", *arguments).stdout)["drift"]


def relapses(sandbox, *arguments):
    return [found["message"] for found in drift(sandbox, *arguments)["relapses"]]


def test_growth_of_the_home_scope_is_shown(sandbox):
    save(sandbox.write({"~/.claude/CLAUDE.md": "Be brief.\n", **hooks("npm test")}))
    assert "the same size" in compare(sandbox).stdout and relapses(sandbox) == []
    shown = compare(sandbox.write({"~/.claude/CLAUDE.md": "Be brief.\n" * 50})).stdout
    assert "grew by" in shown and "~/.claude/CLAUDE.md" in shown


def test_a_hook_that_has_come_back_is_told_from_a_new_one(sandbox):
    save(sandbox.write(hooks("npm test")))
    save(sandbox.write(hooks("npm test", event="Stop")))
    save(sandbox)
    assert relapses(sandbox.write(hooks("npm test", "make")), "--user") == [
        "The PostToolUse hook `make` on `Edit` is new.",
        "The PostToolUse hook `npm test` on `Edit` has come back.",
    ]
    assert "The PostToolUse hook at ~/.claude/settings.json:1 is new." in relapses(sandbox)


def test_a_memory_that_has_come_back_is_named_and_a_new_one_is_not(sandbox):
    save(sandbox.write({f"{MEMORY}/freeze.md": "No merges.\n"}))
    sandbox.path(f"{MEMORY}/freeze.md").unlink()
    save(sandbox)
    sandbox.write({f"{MEMORY}/freeze.md": "No merges.\n", f"{MEMORY}/train.md": "Thursdays.\n"})
    assert relapses(sandbox) == ["The memory freeze.md was archived or removed, and has come back."]


@pytest.mark.parametrize(
    ("steps", "is_named"),
    [
        ("archive save restore", True),
        ("archive save rewrite", True),
        ("save archive rewrite", True),
        ("save archive", False),
        ("archive rewrite save", False),
    ],
)
def test_an_archived_memory_that_has_come_back(sandbox, steps, is_named):
    actions = {
        "archive": lambda: sandbox.fix("stale-memory", user=True),
        "save": lambda: save(sandbox),
        "restore": lambda: sandbox.cli("restore", "freeze"),
        "rewrite": lambda: sandbox.write({f"{MEMORY}/freeze.md": "Still no merges.\n"}),
    }
    sandbox.write({f"{MEMORY}/freeze.md": {"text": "No merges.\n", "days_old": 30}})
    for step in steps.split():
        actions[step]()
    message = "The memory freeze.md was archived or removed, and has come back."
    assert relapses(sandbox) == ([message] if is_named else [])


@pytest.mark.parametrize(("model", "slid"), [("claude-opus-5-6", True), ("claude-haiku-5-5", False)])
def test_a_model_mix_that_has_slid(sandbox, model, slid):
    save(sandbox.write(transcript("a", "claude-opus-5-6", 5) | transcript("b", "claude-haiku-5-5", 4)))
    sandbox.write(transcript("c", model, -1))
    message = "The largest models have taken 100% of tokens since, up from 50%."
    assert relapses(sandbox) == ([message] if slid else [])


@pytest.mark.parametrize(("saved_with", "changed"), [((), []), (("--user",), ["CLAUDE.local.md"])])
@pytest.mark.parametrize("compared_with", [(), ("--user",)])
def test_a_comparison_covers_personal_files_if_the_snapshot_does(sandbox, saved_with, compared_with, changed):
    save(sandbox.write({"CLAUDE.md": "Be brief.\n", "CLAUDE.local.md": "Mine.\n"}), *saved_with)
    assert drift(sandbox, *compared_with)["changes"] == []
    sandbox.write({"CLAUDE.local.md": "Mine.\n" * 50})
    assert [change["name"] for change in drift(sandbox, *compared_with)["changes"]] == changed


def test_a_snapshot_that_git_ignores_is_read(sandbox):
    sandbox.write({".gitignore": "snapshot.json\n", "CLAUDE.md": "Be brief.\n"})
    for option in ("--snapshot", "--snapshot", "--compare"):
        assert sandbox.cli("context", option, "snapshot.json").exit_code == 0


# The setup that `snapshot-version-1.json` was taken of, by the release that wrote that version.
SETUP_OF_VERSION_1 = {
    "CLAUDE.md": "Be brief.\n",
    "CLAUDE.local.md": "Mine.\n",
    ".claude/settings.local.json": json.dumps(
        {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "sshpass -p swordfish ssh nas"}]}]}}
    ),
    f"{MEMORY}/train.md": "Thursdays.\n",
    **hooks("notify --token swordfish,tail", "NOTES_TOKEN=from-${USER} post https://dana:swordfish@notes.net"),
}


@pytest.fixture
def version_1(sandbox):
    text = (Path(__file__).parent / "snapshot-version-1.json").read_text()
    return sandbox.write(SETUP_OF_VERSION_1 | {"~/snapshot.json": text})


def test_version_1_is_compared_as_it_was_taken(version_1):
    assert (drift(version_1)["changes"], relapses(version_1)) == ([], [])
    version_1.write({"CLAUDE.local.md": "Mine.\n" * 50})
    assert [change["name"] for change in drift(version_1)["changes"]] == ["CLAUDE.local.md"]
    shared = compare(version_1, "--format", "markdown").stdout
    assert "grew by" in shared and "CLAUDE.local.md" not in shared


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_version_1_keeps_what_it_knew_to_be_removed(version_1, is_saved_again):
    if is_saved_again:
        save(version_1)
        stored = version_1.read("~/snapshot.json")
        assert json.loads(stored)["version"] == 2
        assert not any(word in stored for word in ("swordfish", "notify", "npm test", "freeze", "train"))
    version_1.write(hooks("npm test") | {f"{MEMORY}/freeze.md": "No merges.\n"})
    assert relapses(version_1, "--user") == [
        "The PostToolUse hook `npm test` on `Edit` has come back.",
        "The memory freeze.md was archived or removed, and has come back.",
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("My notes\n", "is not a snapshot"), ('{"version": 1}', "is not a snapshot"), ('{"version": 3}', "version 2")],
)
def test_another_file_is_neither_read_nor_overwritten(sandbox, text, complaint):
    sandbox.write({"~/snapshot.json": text})
    for result in (compare(sandbox), save(sandbox)):
        assert result.exit_code == 2 and complaint in result.stderr
    assert sandbox.read("~/snapshot.json") == text


def test_a_snapshot_belongs_to_its_project(sandbox):
    assert "takes a snapshot" in compare(sandbox).stderr
    save(sandbox.write({"~/other/CLAUDE.md": "A.\n"}))
    assert "Each project needs its own" in compare(sandbox, str(sandbox.path("~/other"))).stderr


def test_first_request_is_that_of_the_latest_fresh_session_here(sandbox):
    sandbox.write(
        transcript("older", "claude-opus-5-6", 9, 20_000)
        | transcript("latest", "claude-opus-5-6", 5, 21_000)
        | transcript("fork", "claude-opus-5-6", 3, 90_000, requestSessionId="older")
        | transcript("below", "claude-opus-5-6", 2, 40_000, cwd="@PROJECT@/web")
    )
    assert "21,000 tokens in the first request" in sandbox.cli("context").stdout

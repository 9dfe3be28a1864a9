import json

import pytest

from cclint.cost.drift import MAX_POINTS
from support import needs_posix


def rules(times):
    return {"repeat": "- Rule @N@: keep each migration reversible.\n", "times": times}


def context(sandbox, *arguments):
    return json.loads(sandbox.cli("context", "--format", "json", *arguments).stdout)


def changes(sandbox, *arguments):
    found = context(sandbox, "--since", *arguments)["drift"]["changes"]
    return {change["name"]: (change["before"] is not None, change["after"] is not None) for change in found}


def test_a_revision_weighs_what_it_weighed_when_checked_out(sandbox):
    sandbox.commit({"CLAUDE.md": "@docs/a.md\n", "docs/a.md": rules(9), ".claude/commands/old.md": "Old.\n"})
    then = context(sandbox)["total_tokens"]
    sandbox.path(".claude/commands/old.md").unlink()
    sandbox.commit({"docs/a.md": rules(90)}).write({".claude/commands/new.md": "Not yet committed.\n"})
    drift = context(sandbox, "--since", "HEAD~1")["drift"]
    assert (drift["before_tokens"], drift["after_tokens"]) == (then, context(sandbox)["total_tokens"])
    assert changes(sandbox, "HEAD~1") == {"docs/a.md": (True, True), "new": (False, True), "old": (True, False)}
    assert f"grew by {drift['after_tokens'] - then:,} tokens" in sandbox.cli("context", "--since", "HEAD~1").stdout


def test_a_change_that_keeps_the_size_in_bytes_is_seen(sandbox):
    sandbox.commit({"CLAUDE.md": "the the the the"}).commit({"CLAUDE.md": "x7#q9@z!k2$w8%j"})
    assert len(context(sandbox, "--history")["history"]) == 2


def test_what_git_ignores_and_the_home_scope_are_no_change(sandbox):
    sandbox.commit({"CLAUDE.md": "Be brief.\n", ".gitignore": "CLAUDE.local.md\n"})
    sandbox.write({"CLAUDE.local.md": rules(9), "~/.claude/CLAUDE.md": rules(9)})
    alone, with_home = context(sandbox, "--since", "HEAD"), context(sandbox, "--since", "HEAD", "--user")
    assert alone["drift"]["changes"] == with_home["drift"]["changes"] == []
    assert "~/" not in json.dumps(alone)
    assert with_home["drift"]["before_tokens"] > alone["drift"]["before_tokens"]


@needs_posix
def test_links_are_followed_within_the_revision(sandbox):
    sandbox.commit({"kit/ship/SKILL.md": "Ship.\n", ".claude/skills": {"link": "../kit"}})
    sandbox.commit({"kit/ship/SKILL.md": "Ship a release, with its notes.\n"})
    assert changes(sandbox, "HEAD~1") == {"ship": (True, True)}


def test_a_submodule_is_the_same_on_both_sides(sandbox):
    sandbox.write({".claude/commands/ship.md": "Ship.\n"})
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add"]):
        sandbox.git("-C", ".claude", *arguments)
    drift = context(sandbox.commit({}), "--since", "HEAD")["drift"]
    assert drift["before_tokens"] == drift["after_tokens"] > 0


@needs_posix
def test_git_starts_none_of_the_repositorys_programs(sandbox):
    sandbox.commit({"CLAUDE.md": rules(1)}).commit({"CLAUDE.md": rules(2), ".gitattributes": "* filter=x diff=x\n"})
    for key in ("filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.x.command", "core.fsmonitor"):
        sandbox.git("config", key, f"touch {sandbox.path('ran')}; cat")
    sandbox.write({"CLAUDE.md": rules(3)})
    assert changes(sandbox, "HEAD") and len(context(sandbox, "--history")["history"]) == 3
    assert not sandbox.path("ran").exists()


@pytest.mark.parametrize("revision", ["nope", "--output=written", "HEAD:CLAUDE.md", "", "HEAD~1..HEAD", "^HEAD"])
def test_a_bad_revision_is_named(sandbox, revision):
    result = sandbox.commit({"CLAUDE.md": "A.\n"}).commit({}).cli("context", f"--since={revision}")
    assert result.exit_code == 2 and f"no revision `{revision}`" in result.stderr
    assert not list(sandbox.root.glob("written*"))


def test_outside_git_there_is_no_history(sandbox):
    result = sandbox.write({"~/notes/CLAUDE.md": "A.\n"}).cli("context", str(sandbox.path("~/notes")), "--history")
    assert result.exit_code == 2 and "not a git repository" in result.stderr


@needs_posix
def test_markdown_keeps_a_name_in_its_cell(sandbox):
    sandbox.commit({}).write({".claude/commands/a|`@b<i>.md": "Go.\n"})
    lines = sandbox.cli("context", "--since", "HEAD", "--format", "markdown").stdout.splitlines()
    assert lines[-1].startswith("| `` a\\|`@b<i> `` | skill | none | ")


def test_history_has_the_commits_that_changed_the_size(sandbox):
    sandbox.commit({"CLAUDE.md": "@docs/a.md\n", "docs/a.md": rules(1)}, "Start").commit({"app.py": ""}, "Code")
    sandbox.commit({"docs/a.md": rules(50)}, "Grow").commit({".claude/settings.json": "{}"}, "Same size")
    sandbox.write({"docs/a.md": rules(20)})
    first, grown, now = context(sandbox, "--history")["history"]
    assert first["tokens"] < now["tokens"] < grown["tokens"] and now["commit"] is None
    shown = sandbox.cli("context", "--history").stdout
    assert "Start" in shown and "Grow" in shown and "Code" not in shown and "Same size" not in shown


def test_a_long_history_is_sampled_and_keeps_its_ends(sandbox):
    for number in range(1, MAX_POINTS + 6):
        sandbox.commit({"CLAUDE.md": rules(number)}, f"Rule {number}")
    lines = sandbox.cli("context", "--history", "--format", "markdown").stdout.splitlines()[4:]
    assert len(lines) == MAX_POINTS and "`Rule 1`" in lines[0] and f"`Rule {MAX_POINTS + 5}`" in lines[-1]


def test_history_without_a_commit_is_the_work_tree(sandbox):
    assert [point["commit"] for point in context(sandbox.write({"CLAUDE.md": "A.\n"}), "--history")["history"]] == [
        None
    ]

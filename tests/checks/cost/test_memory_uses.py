"""Uses of a memory that keep it from being stale."""

import pytest

from transcripts import FOLDER, call, response, transcript, user

MEMORY = "@HOME@/.claude/projects/@SLUG@/memory"
NOTE = {f"{FOLDER}/memory/deploy.md": {"text": "A note.\n", "days_old": 90}}
WORKTREE = "~/.claude/projects/-srv-shop-hotfix"


@pytest.mark.parametrize(("folder", "cwd"), [(FOLDER, "@PROJECT@"), (WORKTREE, "/srv/shop-hotfix")])
@pytest.mark.parametrize(
    ("use", "is_stale"),
    [
        (call("Read", file_path=f"{MEMORY}/deploy.md"), False),
        (call("Bash", command=f"cat {FOLDER}/memory/deploy.md | head"), False),
        (call("Bash", command='sed -n 1,9p "$HOME/.claude/projects/@SLUG@/memory/deploy.md"'), False),
        (call("Bash", command=f"cd {FOLDER} && cat memory/deploy.md"), False),
        (call("Bash", command=f"cat {MEMORY}/*.md"), False),
        (call("Bash", command=f"ls {MEMORY}"), True),
        (call("Bash", command=f"cat {MEMORY}/old-deploy.md"), True),
        (call("Bash", command=f"cat {FOLDER}-other/memory/deploy.md"), True),
        (call("Read", file_path="@PROJECT@/memory/deploy.md"), True),
    ],
)
def test_a_use_counts_from_any_worktree_and_by_any_tool(sandbox, folder, cwd, use, is_stale):
    sandbox.write(NOTE | transcript(response(use, cwd=cwd), folder=folder))
    assert bool(sandbox.lint("stale-memory", user=True)) == is_stale


def test_a_shell_may_already_be_in_the_folder(sandbox):
    sandbox.write(NOTE | transcript(user("Go on."), response(call("Bash", command="cat deploy.md"), cwd=MEMORY)))
    assert sandbox.lint("stale-memory", user=True) == []


def test_an_old_use_sets_the_age(sandbox):
    use = response(call("Bash", command=f"cat {MEMORY}/deploy.md"), days_ago=20, cwd="/srv/shop-hotfix")
    (finding,) = sandbox.write(NOTE | transcript(use, folder=WORKTREE)).lint("stale-memory", user=True)
    assert "20 days" in finding.message

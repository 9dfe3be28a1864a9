"""Which files count as personal, and that leaving them out changes nothing else."""

import json
import shutil

import pytest

LONG = "- Keep every function short.\n" * 250
NOTICE = "are left out"


def annotations(sandbox, *flags):
    return sandbox.cli("--format", "github", *flags)


@pytest.mark.parametrize("ignored_in", [".gitignore", ".git/info/exclude", "~/.config/git/ignore"])
def test_an_ignored_file_that_a_shared_one_imports_is_left_out_and_not_missing(sandbox, monkeypatch, ignored_in):
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    sandbox.write({"CLAUDE.md": "@docs/mine.md\n", "docs/mine.md": LONG, "docs/a.md": "", ignored_in: "mine.md\n"})
    assert "oversized-memory" in sandbox.cli().stdout
    no_problems, notice = annotations(sandbox).stdout.splitlines()
    assert no_problems == "No problems." and NOTICE in notice
    assert "oversized-memory" in annotations(sandbox, "--user").stdout


def test_a_committed_file_is_not_personal_whatever_its_name(sandbox):
    sandbox.commit({"CLAUDE.local.md": LONG}).write({".gitignore": "CLAUDE.local.md\n"})
    output = annotations(sandbox).stdout
    assert "file=CLAUDE.local.md" in output and NOTICE not in output


def test_personal_files_are_left_out_outside_git_too(sandbox):
    shutil.rmtree(sandbox.root / ".git")
    sandbox.write({"CLAUDE.local.md": LONG, "web/CLAUDE.md": LONG, ".gitignore": "CLAUDE.md\n"})
    output = annotations(sandbox).stdout
    assert "No problems." in output and NOTICE in output


@pytest.mark.parametrize("command", [["check", "--select", "context-over-budget"], ["context"]])
def test_personal_files_count_towards_the_budget_only_with_user(sandbox, command):
    sandbox.write({"CLAUDE.md": "Be brief.\n", "CLAUDE.local.md": LONG, ".cclint.toml": "budget = 500\n"})
    assert (sandbox.cli(*command).exit_code, sandbox.cli(*command, "--user").exit_code) == (0, 1)


def test_sarif_says_what_it_leaves_out(sandbox):
    (run,) = json.loads(sandbox.write({"CLAUDE.local.md": LONG}).cli("--format", "sarif").stdout)["runs"]
    (notification,) = run["invocations"][0]["toolExecutionNotifications"]
    assert not run.get("results") and NOTICE in notification["message"]["text"]

"""A git that refuses the repository, as in a container, and one that is old."""

import os
import shutil

import pytest

from support import needs_posix

pytestmark = needs_posix

REMEDY = "git config --global --add safe.directory"


def wrap_git(tmp_path, monkeypatch, first):
    """Puts the real git on the PATH, behind some lines of shell."""
    git = tmp_path / "bin/git"
    git.parent.mkdir()
    git.write_text(f'#!/bin/sh\n{first}\nexec "{shutil.which("git")}" "$@"\n')
    git.chmod(0o755)
    monkeypatch.setenv("PATH", str(git.parent), prepend=os.pathsep)


@pytest.fixture
def foreign(sandbox, tmp_path, monkeypatch):
    """The real git, told by its own switch for tests that the owner differs."""
    sandbox.commit({"CLAUDE.md": "Be brief.\n"})
    wrap_git(tmp_path, monkeypatch, "export GIT_TEST_ASSUME_DIFFERENT_OWNER=1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")  # GitHub's runners trust every folder there
    return sandbox


def test_a_lint_says_that_git_refuses(foreign):
    (finding,) = foreign.lint()
    assert finding.level == "note" and REMEDY in finding.help


@pytest.mark.parametrize("command", ["check", "context", "access", "usage"])
def test_a_revision_is_not_said_to_be_missing(foreign, command):
    result = foreign.cli(command, "--since", "HEAD")
    assert result.exit_code == 2 and REMEDY in result.stderr


def test_trust_that_is_given_through_the_environment_counts(foreign, tmp_path, monkeypatch):
    (tmp_path / "gitconfig").write_text("[safe]\ndirectory = *\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    assert foreign.lint() == []
    assert foreign.cli("--since", "HEAD").exit_code == 0


def test_personal_files_stay_out_with_a_git_that_overlooks_them(sandbox, tmp_path, monkeypatch):
    sandbox.commit({"CLAUDE.md": "Be brief.\n"}).write({".claude/settings.local.json": "{,}"})
    as_2_30 = 'case "$*" in *" version") echo "git version 2.30.2"; exit ;; *--directory*) exit ;; esac'
    wrap_git(tmp_path, monkeypatch, as_2_30)
    assert "json-invalid" in sandbox.cli().stdout
    assert "json-invalid" not in sandbox.cli("--format", "github").stdout

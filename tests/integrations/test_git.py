"""A repository that belongs to another user, as in a container."""

import os
import shutil

import pytest

from support import needs_posix

pytestmark = needs_posix

REMEDY = "git config --global --add safe.directory"


@pytest.fixture
def foreign(sandbox, tmp_path, monkeypatch):
    """The real git, told by its own switch for tests that the owner differs."""
    sandbox.commit({"CLAUDE.md": "Be brief.\n"})
    git = tmp_path / "bin/git"
    git.parent.mkdir()
    git.write_text(f'#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "{shutil.which("git")}" "$@"\n')
    git.chmod(0o755)
    monkeypatch.setenv("PATH", str(git.parent), prepend=os.pathsep)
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

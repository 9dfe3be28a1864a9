"""The home scope, linted where it lies."""

import json
import subprocess

import pytest

from cclint.engine.run import lint
from cclint.engine.targets import open_targets
from cclint.files.store import Disk
from conformance.cases import all_cases
from support import needs_posix

BROKEN = '{"model": "opus",}\n'
ELSEWHERE = {
    "~/code/app/.claude/settings.json": BROKEN,
    "~/.claude/plugins/marketplaces/m/.claude-plugin/plugin.json": BROKEN,
    "~/.claude/file-history/a/.claude/settings.json": BROKEN,
}
AT_HOME = [case for case in all_cases() if all(name.startswith("~/") for name in case.files) and not case.release]


def found(sandbox, *arguments):
    findings = json.loads(sandbox.cli("--format", "json", *map(str, arguments)).stdout)["findings"]
    return [(finding["rule"], finding["path"]) for finding in findings]


@pytest.mark.parametrize("arguments", [[".claude/settings.json"], [".claude"], [], ["--user"]])
def test_the_rest_of_the_home_folder_is_not_searched(sandbox, monkeypatch, arguments):
    sandbox.write({**ELSEWHERE, "~/.claude/settings.json": BROKEN})
    monkeypatch.chdir(sandbox.home)
    listed, names = [], Disk.names
    monkeypatch.setattr(Disk, "names", lambda disk, folder: listed.append(folder) or names(disk, folder))
    assert found(sandbox, *arguments) == [("json-invalid", ".claude/settings.json")]
    assert [folder for folder in listed if "/home/code" in folder or "/file-history/" in folder] == []


def test_a_home_folder_in_git_is_searched_only_where_it_is_named(sandbox):
    sandbox.write(ELSEWHERE)
    subprocess.run(["git", "init", "--quiet", sandbox.home], check=True)
    assert found(sandbox, sandbox.home) == []
    assert found(sandbox, sandbox.home / "code/app") == [("json-invalid", "code/app/.claude/settings.json")]


def test_a_token_at_home_counts_as_committed_only_once_git_tracks_it(sandbox):
    sandbox.write({"~/.claude/settings.json": json.dumps({"env": {"GH": "ghp_" + "aB3dE6gH9jK2" * 3}})})
    subprocess.run(["git", "init", "--quiet", sandbox.home / ".claude"], check=True)
    assert found(sandbox, sandbox.home / ".claude") == []
    subprocess.run(["git", "add", "."], cwd=sandbox.home / ".claude", check=True)
    assert found(sandbox, sandbox.home / ".claude") == [("secret-committed", "settings.json")]


@pytest.mark.parametrize("how", ["in place", "by variable", pytest.param("by link", marks=needs_posix)])
def test_its_files_are_the_user_scope(sandbox, monkeypatch, how):
    folder = "~/.claude" if how == "in place" else "dotfiles/claude"
    sandbox.write({f"{folder}/{name}": "{}" for name in ("CLAUDE.md", "settings.json", "skills/a/SKILL.md")})
    if how == "by variable":
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(sandbox.path(folder)))
    elif how == "by link":
        sandbox.write({"~/.claude": {"link": str(sandbox.path(folder))}})
    project = open_targets([str(sandbox.path(folder))])[0].project
    assert [one.scope for one in (*project.memory_files, *project.settings_files, *project.skills)] == ["user"] * 3


@needs_posix
@pytest.mark.parametrize("case", AT_HOME, ids=lambda case: case.id)
def test_it_gets_the_errors_that_it_gets_from_a_project(sandbox, case):
    def errors(findings):
        return [(f.rule, f.span.path, f.span.start) for f in findings if f.level == "error"]

    from_project = sandbox.write(case.files).lint(user=True)
    if "@SLUG@" in str(case.files) or "@PROJECT@" in str(case.files):
        from_project = []  # what belongs to that project is not loaded at home
    assert errors(lint(open_targets([str(sandbox.home)])[0]).findings) == errors(from_project)

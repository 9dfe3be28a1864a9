"""Odd files, odd terminals and faults of cclint's own do no harm."""

import json
import os
import signal
import subprocess
import sys

import pytest

from cclint.engine.suppressions import Suppressions
from cclint.files.store import Disk
from support import needs_posix

BROKEN = {".claude/settings.json": '{"model": "opus",}\n'}
PLACES = [
    *("CLAUDE.md", "AGENTS.md", ".mcp.json", ".claude/settings.local.json", ".claude/rules/a.md", "package.json"),
    *(".claude/skills/a/SKILL.md", ".claude/agents/a.md", ".claude/commands/a.md", ".claude-plugin/plugin.json"),
    *(".claude/skills", ".claude/hooks/a.sh", "pyproject.toml", "~/.claude.json", "~/.claude/projects/@SLUG@/a.jsonl"),
    "~/.claude/projects/@SLUG@/memory/MEMORY.md",
]
ODD_FILES = {
    "pipe": lambda path: os.mkfifo(path),
    "device": lambda path: path.symlink_to("/dev/zero"),
    "link to itself": lambda path: path.symlink_to(path.name),
    "link to its folder": lambda path: path.symlink_to("."),
    "folder": lambda path: path.mkdir(),
    "binary": lambda path: path.write_bytes(bytes(range(256))),
}


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120, **options}
    return subprocess.run([sys.executable, "-m", "cclint", *arguments], **options)


def found(output):
    return [(finding["rule"], finding["path"]) for finding in json.loads(output)["findings"]]


@needs_posix
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("kind", ODD_FILES)
def test_an_odd_file_keeps_nothing_else_from_being_linted(sandbox, kind, place):
    sandbox.write(BROKEN).path(place).parent.mkdir(parents=True, exist_ok=True)
    ODD_FILES[kind](sandbox.path(place))
    result = sandbox.cli("--user", "--format", "json")
    assert (result.exit_code, result.stderr) == (1, "")
    assert ("json-invalid", ".claude/settings.json") in found(result.stdout)
    assert sandbox.cli("report", "--user", "--output", "-").exit_code == 0


@needs_posix
@pytest.mark.parametrize("barred", ["CLAUDE.md", ".claude/rules", ".claude"])
def test_what_may_not_be_read_is_reported(sandbox, barred):
    sandbox.write({"CLAUDE.md": "A\n", ".claude/rules/a.md": "A\n"}).path(barred).chmod(0)
    # Root reads everything, unless it gives up that right.
    as_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    done = subprocess.run([*as_user, sys.executable, "-m", "cclint", "--format", "json"], capture_output=True)
    sandbox.path(barred).chmod(0o755)
    assert (found(done.stdout), done.stderr) == ([("unreadable-file", barred)], b"")


@needs_posix
def test_a_closed_pipe_changes_nothing_about_the_result(sandbox):
    reader, writer = os.pipe()
    os.close(reader)
    sandbox.write(BROKEN)
    assert [(done.returncode, done.stderr) for done in (run(stdout=writer), run("rules", stdout=writer))] == [
        (1, b""),
        (0, b""),
    ]
    os.close(writer)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named(sandbox):
    with open("/dev/full", "w") as full:
        done = run(stdout=full)
    assert (done.returncode, done.stderr) == (2, b"cclint: stdout cannot be written: No space left on device.\n")


@needs_posix
def test_a_deleted_current_folder_is_named(sandbox, monkeypatch):
    sandbox.write(BROKEN).path("gone").mkdir()
    monkeypatch.chdir("gone")
    sandbox.path("gone").rmdir()
    assert (run().returncode, run().stderr) == (2, b"cclint: the current folder no longer exists.\n")
    assert run(str(sandbox.root)).returncode == 1


@needs_posix
def test_names_are_utf8_in_any_locale(sandbox):
    sandbox.write({"CLAUDE.md": "@docs/café.md\n", "docs/café.md": "@./absent-漢字.md\n"})
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert found(run("--format", "json", env=ascii_only).stdout) == [("import-missing", "docs/café.md")]


def test_a_terminal_that_lacks_a_character_gets_a_question_mark(sandbox):
    sandbox.write({"CLAUDE.md": "@./absent-漢字.md\n"})
    done = run(env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (1, b"") and b"absent-??.md" in done.stdout


def test_without_git_the_ignore_files_still_hold(sandbox, monkeypatch):
    sandbox.write({**BROKEN, ".gitignore": "out/\n", "out/.claude/settings.json": "{"})
    monkeypatch.setenv("PATH", str(sandbox.home))
    assert found(sandbox.cli("--format", "json").stdout) == [
        ("json-invalid", ".claude/settings.json"),
        ("limit-reached", ".git"),
    ]
    result = sandbox.cli("context", "--since", "HEAD")
    assert (result.exit_code, result.stderr) == (2, "cclint: git is not on the PATH, so there is no history.\n")


def test_ctrl_c_is_not_taken_for_findings(sandbox, monkeypatch):
    sandbox.write(BROKEN)
    monkeypatch.setattr(Disk, "read", lambda *_: signal.default_int_handler(signal.SIGINT, None))
    result = sandbox.cli()
    assert (result.exit_code, result.output) == (130, "")


def test_ctrl_c_while_fixes_are_written_leaves_the_files_whole(sandbox, monkeypatch):
    before = sandbox.write(BROKEN).contents()
    monkeypatch.setattr(os, "fsync", lambda *_: signal.default_int_handler(signal.SIGINT, None))
    assert (sandbox.cli("--fix").exit_code, sandbox.contents()) == (130, before)


@pytest.mark.parametrize(("command", "status"), [(["check"], 2), (["report", "--output", "-"], 2), (["hook"], 1)])
def test_a_fault_outside_any_rule_is_one_line_that_blames_cclint(sandbox, monkeypatch, command, status):
    monkeypatch.setattr(Suppressions, "waives", lambda *_: 1 / 0)
    result = sandbox.write(BROKEN).cli(*command, input="{}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert "ZeroDivisionError at test_surroundings.py" in result.stderr and "a fault of cclint" in result.stderr

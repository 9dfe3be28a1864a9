"""The engine's guarantees, tried with rules that misbehave on purpose."""

import json
import subprocess

import pytest

from cclint.checks.rule import ERROR
from cclint.engine.fixing import plan_fixes, write_fixes
from cclint.engine.run import lint
from cclint.finding import Create, Edit, MakeExecutable, Move
from support import needs_posix

SETTINGS = ".claude/settings.json"


def plan(sandbox, **options):
    return plan_fixes(lint(sandbox.target("x-*", **options)), unsafe=True)


def test_fixes_run_to_a_fixed_point_and_keep_all_other_bytes(sandbox, add_rule):
    add_rule("x-first", "one", lambda span: "two")
    add_rule("x-second", "two", lambda span: "three\nfour")
    sandbox.write({"CLAUDE.md": {"text": "\tone é one\nend", "newline": "\r\n", "encoding": "utf-8-sig"}})
    assert "Applied 4 fixes." in sandbox.cli("--select", "x-*", "--fix").stdout
    assert sandbox.read("CLAUDE.md") == "\ufeff\tthree\r\nfour é three\r\nfour\r\nend"
    assert plan(sandbox).steps == []


def test_an_unsafe_fix_waits_for_its_flag(sandbox, add_rule):
    add_rule("x-safe", "one", lambda span: "1")
    add_rule("x-unsafe", "two", lambda span: "2", safe=False)
    sandbox.write({"CLAUDE.md": "one two two\n"})
    assert "1 safe fix with `--fix` and 2 unsafe fixes with" in sandbox.cli("--unsafe-fixes").stdout
    sandbox.cli("--fix")
    assert sandbox.read("CLAUDE.md") == "1 two two\n"
    sandbox.cli("--fix", "--unsafe-fixes")
    assert sandbox.read("CLAUDE.md") == "1 2 2\n"


@pytest.mark.parametrize(
    ("name", "text", "wreck"),
    [
        (SETTINGS, '{"language": "good", "model": "bad"}', '"'),
        (".claude/skills/a/SKILL.md", '---\ndescription: good\nname: "bad"\n---\n', '"\n  - ['),
    ],
)
def test_a_fix_that_wrecks_a_file_is_withheld_and_its_neighbour_is_not(sandbox, add_rule, name, text, wreck):
    add_rule("x-fine", "good", lambda span: "fine")
    add_rule("x-wrecks", "bad", lambda span: wreck)
    result = sandbox.write({name: text}).cli("--select", "x-*", "--fix")
    assert sandbox.read(name) == text.replace("good", "fine")
    assert f"x-wrecks in {name} is withheld" in result.stderr


def test_an_error_that_a_fix_causes_stops_it_even_when_that_rule_is_not_selected(sandbox, add_rule):
    add_rule("x-swap", "one", lambda span: "poison")
    add_rule("y-poison", "poison", level=ERROR)
    made = plan(sandbox.write({"CLAUDE.md": "one\n"}))
    assert (made.contents, [reason for _, reason in made.withheld]) == ({}, ["it would cause the error y-poison"])


def test_an_error_that_a_fix_uncovers_does_not_stop_it(sandbox, add_rule):
    add_rule("x-lid", "lid ", lambda span: "", level=ERROR)
    add_rule("x-below", "^worm", level=ERROR)
    result = sandbox.write({"CLAUDE.md": "lid worm\n"}).cli("--select", "x-*", "--fix")
    assert (sandbox.read("CLAUDE.md"), result.exit_code) == ("worm\n", 1)


def test_fixes_that_undo_each_other_come_to_rest(sandbox, add_rule):
    add_rule("x-there", "one", lambda span: "two")
    add_rule("x-back", "two", lambda span: "one")
    made = plan(sandbox.write({"CLAUDE.md": "one\n"}))
    assert [reason for _, reason in made.withheld] == ["the fixes keep undoing each other"]


def test_a_file_that_cannot_be_written_spoils_only_its_own_fixes(sandbox, add_rule):
    add_rule("x-split", "one", lambda span: [Edit(span, "1"), Create(f"{span.path}.txt", "one")])
    sandbox.write({"CLAUDE.md": "one\n", "sub/CLAUDE.md": "one\n"}).path("CLAUDE.md").chmod(0o444)
    result = sandbox.cli("--select", "x-*", "--fix")
    assert sandbox.contents() == {"CLAUDE.md": b"one\n", "sub/CLAUDE.md": b"1\n", "sub/CLAUDE.md.txt": b"one"}
    assert result.exit_code == 2 and "CLAUDE.md was not fixed: it is read-only" in result.stderr


def test_a_file_saved_after_the_plan_is_left_alone(sandbox, add_rule):
    add_rule("x-swap", "one", lambda span: "two")
    made = plan(sandbox.write({"CLAUDE.md": "one\n"}))
    sandbox.write({"CLAUDE.md": "one more\n"})
    written, errors = write_fixes(made)
    assert (written, len(errors), sandbox.read("CLAUDE.md")) == ([], 1, "one more\n")


@needs_posix
@pytest.mark.parametrize(
    ("folder", "without_user", "with_user"),
    [("docs", True, True), (".git/hooks", False, False), ("away", False, False), ("~/.claude", False, True)],
)
def test_where_a_fix_may_write(sandbox, add_rule, folder, without_user, with_user):
    add_rule("x-create", "one", lambda span: [Edit(span, "1"), Create(sandbox.path(f"{folder}/new").as_posix(), "")])
    sandbox.write({"CLAUDE.md": "one\n", "away": {"link": "@HOME@"}})
    assert [bool(plan(sandbox, user=user).steps) for user in (False, True)] == [without_user, with_user]


def test_a_fix_that_crashes_is_cclints_own_fault(sandbox, add_rule):
    add_rule("x-crash", "one", lambda span: 1 / 0)
    result = sandbox.write({"CLAUDE.md": "one\n"}).cli("--fix")
    assert result.exit_code == 2 and "x-crash crashed" in result.stderr and "warning[x-crash]" in result.stdout


@pytest.fixture
def every_kind_of_change(sandbox, add_rule):
    root = sandbox.root.as_posix()
    others = [Create(f"{root}/new.txt", "new\n"), Move(f"{root}/old", f"{root}/moved"), MakeExecutable(f"{root}/run")]
    add_rule("x-all", "one", lambda span: [Edit(span, "two"), *others], safe=False)
    memory = {"text": "one\nend", "newline": "\r\n", "encoding": "utf-8-sig"}
    sandbox.write({"CLAUDE.md": memory, "old/file": "kept\n", "run": "true\n"})


@needs_posix
def test_diff_writes_nothing_and_is_a_patch_that_git_applies(sandbox, every_kind_of_change):
    before = sandbox.contents()
    patch = sandbox.cli("--select", "x-*", "--diff", "--unsafe-fixes").stdout_bytes
    assert sandbox.contents() == before
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, check=True)
    assert sandbox.contents() == {
        "CLAUDE.md": b"\xef\xbb\xbftwo\r\nend",
        "new.txt": b"new\n",
        "moved/file": b"kept\n",
        "run": b"true\n",
    }
    assert sandbox.path("run").stat().st_mode & 0o100


def test_json_carries_the_changes(sandbox, every_kind_of_change):
    (finding,) = json.loads(sandbox.cli("--select", "x-*", "--format", "json").stdout)["findings"]
    assert finding["fix"]["changes"] == [
        {"kind": "edit", "path": "CLAUDE.md", "line": 1, "column": 1, "end_line": 1, "end_column": 4, "text": "two"},
        {"kind": "create", "path": "new.txt", "text": "new\n", "executable": False},
        {"kind": "move", "path": "old", "to": "moved"},
        {"kind": "make-executable", "path": "run"},
    ]

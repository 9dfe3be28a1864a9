"""Past each limit of docs/limits.md comes a finding that names it. benchmarks/hostile.py has the timing."""

import json

import pytest

from cclint.engine import fixing
from cclint.engine.run import lint
from cclint.files.tree import ignore_matcher

SETTINGS, SKILL = ".claude/settings.json", ".claude/skills/a/SKILL.md"
ALIASES = "a: &a [1, 2]\n" + "".join(
    f"{b}: &{b} [*{a}, *{a}, *{a}, *{a}]\n" for a, b in zip("abcdefg", "bcdefgh", strict=True)
)
MISSPELT_RULES = [f"bash(tool{number})" for number in range(501)]
PAST_A_LIMIT = {
    "8 MiB": ("unreadable-file", SETTINGS, lambda: " " * (8 * 2**20 + 1)),
    "1 MiB": (
        "limit-reached",
        ".claude/agents/a.md",
        lambda: "---\nname: a\ndescription: A.\n---\n" + "word\n" * 2**18,
    ),
    "100 levels": ("json-invalid", SETTINGS, lambda: '{"a":' + "[" * 100 + "]" * 100 + "}"),
    "50,000 values": ("json-invalid", ".mcp.json", lambda: json.dumps({"a": [0] * 50_000})),
    "200,000 characters": ("json-invalid", SETTINGS, lambda: json.dumps({"a": "a" * 200_001})),
    "65,536 characters": ("frontmatter-invalid", SKILL, lambda: f"---\na: {'a' * 2**16}\n---\nA.\n"),
    "10,000 values": ("frontmatter-invalid", SKILL, lambda: f"---\n{ALIASES}---\nA.\n"),
    "100 inline commands": ("limit-reached", SKILL, lambda: "A.\n" + "!`pwd`\n" * 101),
    "1,000 entries": ("limit-reached", SKILL, lambda: f"---\ndescription: A.\nallowed-tools: {'Read ' * 1001}\n---\n"),
    "2,000 `@`": ("limit-reached", "CLAUDE.md", lambda: "Write to a@example.com.\n" * 2001),
    "200 suppressions": ("limit-reached", "CLAUDE.md", lambda: "<!-- cclint: ignore[import-missing] -->\nA\n" * 201),
    "500 findings": ("limit-reached", SETTINGS, lambda: json.dumps({"permissions": {"deny": MISSPELT_RULES}})),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit_comes_a_warning_that_names_it(sandbox, limit):
    rule, path, text = PAST_A_LIMIT[limit]
    findings = sandbox.write({path: text()}).lint()
    assert [(f.rule, f.level) for f in findings if limit in f.message] == [(rule, "warning")]
    assert sum(f.level == "error" for f in findings) == (500 if limit == "500 findings" else 0)


def test_a_script_past_the_limit_is_not_judged_by_its_start(sandbox):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": 'bash "$CLAUDE_PROJECT_DIR/a.sh"'}]}]}
    sandbox.write({SETTINGS: json.dumps({"hooks": hooks}), "a.sh": "if true; then\n" + "true\n" * 2**18 + "fi\n"})
    assert [(finding.rule, finding.level) for finding in sandbox.lint()] == [("limit-reached", "note")]


def test_a_file_that_was_read_in_part_is_never_saved(sandbox):
    sandbox.write({"CLAUDE.md": "@a.md, and\n" + ("word " * 200 + "\n") * 1100, "a.md": "A.\n"})
    before = sandbox.contents()
    assert "limit-reached" in sandbox.cli("--fix", "--unsafe-fixes").stdout and sandbox.contents() == before


def test_fixes_that_one_run_has_no_time_for_are_left_to_the_next(sandbox, monkeypatch):
    monkeypatch.setattr(fixing, "MAX_REREAD", 1)
    sandbox.write({SETTINGS: "{'verbose': 'true'}"})
    plan = fixing.plan_fixes(lint(sandbox.target()), unsafe=True)
    assert [step.finding.rule for step in plan.steps] == ["json-invalid"]
    assert [(one.rule, why) for one, why in plan.withheld] == [
        ("settings-value-invalid", "the file needs more than one run")
    ]


def test_an_ignore_pattern_of_many_stars_is_matched_without_backtracking():
    matches = ignore_matcher(["*a" * 30 + "*b", "*.test.*.js", "x*[0-9]?*y/"])
    names = ["a" * 200, "a" * 200 + "b", "c/a.test.test.b.js", "a.test.js", "xa1bcy/z", "x1y/z"]
    assert [bool(matches(name)) for name in names] == [False, True, True, False, True, False]


def test_an_ignore_file_past_the_limit_is_said(sandbox):
    sandbox.write({".gitignore": {"repeat": "file-@N@\n", "times": 10_001}})
    assert sandbox.found("limit-reached") == [("warning", "file-1")]
    assert sandbox.write({".gitignore": {"repeat": "file-@N@\n", "times": 10_000}}).found("limit-reached") == []


def test_it_is_said_when_git_cannot_list_the_files(sandbox):
    (finding,) = sandbox.write({".git/HEAD": "damaged", "CLAUDE.md": "Use tabs.\n"}).lint()
    assert (finding.rule, finding.level) == ("limit-reached", "note")
    assert "git did not list" in finding.message

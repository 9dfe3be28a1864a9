"""Files and settings that do not take effect."""

import json

import pytest

from support import needs_exact_case, needs_posix

TEXT = "Name every branch after a river.\n"
RULES = ("memory-*", "rule-*", "style-*", "import-*")
INDEX = "~/.claude/projects/@SLUG@/memory/MEMORY.md"
SETTINGS = ".claude/settings.json"


@pytest.mark.parametrize(
    ("level", "path", "proper"),
    [
        ("error", "CLAUDE.MD", "CLAUDE.md"),
        ("error", ".claude.md", "CLAUDE.md"),
        ("error", "CLAUDE.md.txt", "CLAUDE.md"),
        ("error", "CLAUDE-local.md", "CLAUDE.local.md"),
        ("error", ".claude/claude.md", ".claude/CLAUDE.md"),
        ("error", ".claude/rules.md", ".claude/CLAUDE.md"),
        ("error", "CLAUDE", "CLAUDE.md"),
        ("error", ".claude/rules", ".claude/CLAUDE.md"),
        ("error", ".Claude/CLAUDE.md", ".claude/CLAUDE.md"),
        ("error", ".claude/.claude/rules/a.md", ".claude/rules/a.md"),
        ("warning", ".claude/rules/git", ".claude/rules/git.md"),
        ("warning", ".claude/rules.d/a.md", ".claude/rules/a.md"),
        ("error", "~/.claude/projects/@SLUG@/MEMORY.md", INDEX),
        ("error", "~/.claude/projects/@SLUG@/CLAUDE.md", "CLAUDE.local.md"),
        ("error", "~/.config/claude/CLAUDE.md", "~/.claude/CLAUDE.md"),
        ("error", "agents.md", "AGENTS.md"),
        ("error", "~/.claude/CLAUDE.local.md", "~/.claude/CLAUDE.md"),
        ("error", ".claude/Rules/a/b.md", ".claude/rules/a/b.md"),
        ("error", ".claude/rules/a.md.txt", ".claude/rules/a.md"),
        ("error", "~/.claude/output-style/a.md", "~/.claude/output-styles/a.md"),
    ],
)
@needs_posix
@needs_exact_case
def test_misplaced_file_is_reported_with_its_place(sandbox, level, path, proper):
    (finding,) = sandbox.write({path: TEXT}).lint(*RULES, user=True)
    assert (finding.level, finding.span.text) == (level, TEXT.strip())
    assert finding.help.endswith(f" to `{sandbox.tree.expand(proper)}`.")


@pytest.mark.parametrize(
    "files",
    [
        {"docs/claude.md": TEXT},
        {".cursorrules": TEXT},
        {"AGENTS.md": f"# Notes for Codex\n\n{TEXT}", "CLAUDE.md": "Be brief.\n"},
        {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Read [this](./api/AGENTS.md).\n", "api/AGENTS.md": TEXT},
        {".cursorrules": TEXT, "MEMORY.md": TEXT, ".claude/CLAUDE.md": "Be brief.\n"},
        {"claude": TEXT, ".claude/rules/check": "#!/bin/sh\nmake check\n"},
        {".claude/agents/claude.md": TEXT},
        {"handbook/claude.md": TEXT, "handbook/gemini.md": TEXT},
        {".claude/rules.md": TEXT, "CLAUDE.md": "Read .claude/rules.md before a commit.\n"},
        {".claude/rules.md": TEXT, "CLAUDE.md": "@.claude/rules.md\n"},
        {".claude/rules.md": TEXT, ".claude/commands/review.md": "Check the diff against .claude/rules.md.\n"},
        {".cursorrules": TEXT, SETTINGS: "{}", ".gitignore": "CLAUDE.md\n"},
        {"CLAUDE.md": "<!-- Off for now\n\nOld text. <!-- why -->\n\nMore of it.\n-->\n\nBe brief.\n"},
        {"AGENT.md": TEXT, "CLAUDE.md": "Be brief.\n"},
        {".claude/rules/a.md": "Be brief.\n", ".claude/rules/a.mdc": TEXT, ".claude/rules/check.sh": TEXT},
        {"AGENTS.md": TEXT, "CLAUDE.md": TEXT},
        {"AGENTS.md": "See CLAUDE.md.\n", "CLAUDE.md": TEXT},
        {"AGENTS.md": TEXT, "CLAUDE.md": "<!-- nothing -->\n"},
        {"CLAUDE.md": "---\ntitle: Notes\n---\n\n<!-- one\n\ntwo -->\n\n<!-- three -->\nText.\n"},
        {SETTINGS: '{"claudeMdExcludes": ["**/a/**", "/home/me/a/CLAUDE.md", "C:\\\\a\\\\**", "{**/a,**/b}/*.md"]}'},
        {SETTINGS: '{"outputStyle": "tools:Terse", "autoMemoryDirectory": "D:\\\\notes"}'},
    ],
)
def test_what_is_meant_is_not_reported(sandbox, files):
    assert sandbox.write(files).found(*RULES, user=True) == []


def test_comments_that_never_close_are_text(sandbox):
    text = "<!-- a " * 20_000
    (file,) = sandbox.write({"CLAUDE.md": f"<!-- b -->\n\n{text}"}).target().project.memory_files
    assert file.text == text.strip()


@pytest.mark.parametrize(
    ("level", "path", "proper"),
    [
        ("warning", "AGENT.md", "AGENTS.md"),
        ("warning", ".cursorrules", "CLAUDE.md"),
        ("warning", "MEMORY.md", "CLAUDE.md"),
        ("warning", "~/CLAUDE.md", "~/.claude/CLAUDE.md"),
    ],
)
def test_help_for_another_tools_file_makes_it_load(sandbox, level, path, proper):
    (finding,) = sandbox.write({path: TEXT, SETTINGS: "{}"}).lint(*RULES, user=True)
    assert finding.level == level
    assert finding.help.endswith(f"add the line `@{path}` to `{proper}`.")
    assert sandbox.write({proper: f"@{path}\n"}).found(*RULES, user=True) == []


@pytest.mark.parametrize(
    ("hider", "text", "level"),
    [
        ("CLAUDE.local.md", "Be brief.\n", "error"),
        ("CLAUDE.md", "See [AGENTS.md](AGENTS.md).\n", "warning"),
        (".claude/CLAUDE.md", "Be brief. " * 200, "note"),
        ("CLAUDE.md", "Be brief. " * 200 + "Follow AGENTS.md.", "warning"),
        ("CLAUDE.md", "Be brief. " * 200 + "AGENTS.md came with the template.", "note"),
    ],
)
def test_shadowed_agents_md(sandbox, hider, text, level):
    assert [f.level for f in sandbox.write({"AGENTS.md": TEXT, hider: text}).lint(*RULES)] == [level]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_other_encoding_is_saved_as_utf8(sandbox, encoding):
    text = "Größe prüfen.\r\n"
    sandbox.path("CLAUDE.md").write_bytes((f"\ufeff{text}" if encoding == "utf-16-be" else text).encode(encoding))
    assert [fix.safe for fix in sandbox.fix(*RULES)] == [True]
    assert sandbox.read("CLAUDE.md") == text


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": {"text": "Größe prüfen.\n", "encoding": "cp1252"}},
        {"CLAUDE.md": f"<!-- a\n\n{TEXT}\n<!-- b -->\n"},
        {"CLAUDE.md": "---\nSome notes\ntitle: Shop\n---\nMore.\n"},
        {"CLAUDE.md": "AGENTS.md", "AGENTS.md": TEXT},
        {".claude/rules/shared": {"link": "handbook"}, "handbook/a.md": TEXT},
        {SETTINGS: '{"claudeMdExcludes": ["CLAUDE.md"]}', "CLAUDE.md": TEXT},
        {SETTINGS: '{"claudeMdExcludes": ["old/CLAUDE.md"]}', "old/CLAUDE.md": TEXT, "web/old/CLAUDE.md": TEXT},
        {SETTINGS: '{"claudeMdExcludes": ["~/old/CLAUDE.md"]}', "old/CLAUDE.md": TEXT},
        {SETTINGS: '{"autoMemoryDirectory": "notes"}'},
    ],
)
def test_error_whose_fix_would_be_a_guess_has_none(sandbox, files):
    assert [finding.level for finding in sandbox.write(files).lint(*RULES)] == ["error"]
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(
    ("key", "before", "after"),
    [
        ("claudeMdExcludes", ["./old/**"], ["**/old/**"]),
        ("claudeMdExcludes", ["/old/CLAUDE.md"], ["**/old/CLAUDE.md"]),
        ("claudeMdExcludes", ["old/"], ["**/old/**"]),
        ("claudeMdExcludes", ["**/old/claude.md"], ["**/old/CLAUDE.md"]),
        ("autoMemoryDirectory", "${HOME}/notes", "~/notes"),
        ("autoMemoryDirectory", "~/notes/MEMORY.md", "~/notes"),
        ("outputStyle", "team:brief", "Short Answers"),
        ("outputStyle", "brief.md", "Short Answers"),
        ("outputStyle", "short-answers", "Short Answers"),
    ],
)
def test_setting_is_corrected(sandbox, key, before, after):
    style = {".claude/output-styles/team/brief.md": f"---\nname: Short Answers\n---\n{TEXT}"}
    sandbox.write({**style, SETTINGS: json.dumps({key: before}), "old/CLAUDE.md": TEXT})
    assert sandbox.found(*RULES) == [("error", json.dumps(before).strip("[]"))]
    sandbox.fix(*RULES)
    assert sandbox.read(SETTINGS) == json.dumps({key: after})


@pytest.mark.parametrize("globs", [["**/*/CLAUDE.md"], ["**/old/**", "!**/old/keep/**"]])
def test_exclusion_that_takes_too_much(sandbox, globs):
    sandbox.write({SETTINGS: json.dumps({"claudeMdExcludes": globs}), "CLAUDE.md": TEXT})
    assert sandbox.found(*RULES) == [("warning", f'"{globs[-1]}"')]


def test_text_that_is_removed_from_the_index(sandbox):
    index = f"---\n{TEXT}\n---\nMore.\n"
    assert [finding.level for finding in sandbox.write({INDEX: index}).lint(*RULES, user=True)] == ["error"]
    sandbox.fix(*RULES, user=True)
    assert TEXT.strip() in sandbox.target(user=True).project.sessions[0].auto_memory.text


@pytest.mark.parametrize(
    ("other", "text", "count"),
    [
        (".claude/output-styles/b.md", f"---\nname: a\n---\n{TEXT}", 1),
        (".claude/output-styles/b.md", {"text": TEXT, "encoding": "utf-16"}, 1),
        ("~/.claude/output-styles/a.md", TEXT, 0),
    ],
)
def test_style_that_is_not_sent(sandbox, other, text, count):
    sandbox.write({".claude/output-styles/a.md": TEXT, other: text})
    assert [finding.rule for finding in sandbox.lint(*RULES, user=True)] == ["style-not-sent"] * count


def test_built_in_style_needs_its_letter_case_on_older_releases(sandbox):
    sandbox.write({SETTINGS: '{"outputStyle": "learning"}'})
    assert sandbox.found("style-*") == []
    assert sandbox.found("style-*", claude_version="2.1.240") == [("error", '"learning"')]


@pytest.mark.parametrize(("personal", "count"), [("Be chatty.\n", 1), ("Be brief.\n", 0)])
def test_personal_style_gives_way_to_the_projects(sandbox, personal, count):
    style = ".claude/output-styles/terse.md"
    findings = sandbox.write({style: "Be brief.\n", f"~/{style}": personal}).lint("style-not-sent", user=True)
    assert [finding.span.path for finding in findings] == [sandbox.path(f"~/{style}").as_posix()] * count


def test_exclusion_with_nothing_to_exclude_is_no_error(sandbox):
    sandbox.write({SETTINGS: '{"claudeMdExcludes": ["node_modules/**"]}', "CLAUDE.md": TEXT})
    assert sandbox.found(*RULES) == [("warning", '"node_modules/**"')]

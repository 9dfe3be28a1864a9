"""Inline commands, lists of tools and workflows that fail in silence."""

import pytest

COMMAND = ".claude/commands/check.md"
META = "export const meta = { name: 'audit', description: 'Audit routes' }\n"


@pytest.mark.parametrize(
    ("line", "fails"),
    [
        ("npx eslint .", True),
        ("npx eslint . || true", False),
        ("npx eslint . | tail", False),
        ("pytest --version", False),
        ("grep TODO a.py", False),
        ("test -f a", False),
        ("[ -f a ] && cat a", True),
        ("cat a 2>/dev/null", True),
        ("echo $ARGUMENTS", True),
        ("echo '$ARGUMENTS'", True),
        ('echo "$ARGUMENTS"', False),
        ("python3 report.py", True),
        ("sh needs_git.sh", False),
    ],
)
def test_inline_commands_that_end_the_skill(sandbox, line, fails):
    files = {
        COMMAND: f"---\nargument-hint: <question>\n---\n!`{line}`\n",
        "report.py": "import os, sys\nif os.path.exists('junk'):\n    print('1 problem')\n    sys.exit(1)\n",
        "needs_git.sh": "echo Status\n[ -d .git ] || { echo 'No repository' >&2; exit 1; }\n",
    }
    assert bool(sandbox.write(files).lint("skill-shell-fails")) == fails


@pytest.mark.parametrize(
    ("name", "text", "levels"),
    [
        ("a.js", f"// Audits.\n{META}return 1", []),
        ("a.js", f"#!/usr/bin/env node\n{META}", []),
        ("a.js", f"const a = 1\n{META}", ["error"]),
        ("a.js", META.replace("routes'", "' + 'routes'"), ["error"]),
        ("a.js", META.replace("name: 'audit', ", ""), ["error"]),
        ("a.js", "await agent('Audit.')", ["warning"]),
        ("a.js", "module.exports = {}", []),
        ("a.mjs", META, ["warning"]),
        ("web/a.js", META, ["warning"]),
    ],
)
def test_workflows_that_are_skipped(sandbox, name, text, levels):
    found = sandbox.write({f".claude/workflows/{name}": text}).lint("workflow-not-loaded")
    assert [finding.level for finding in found] == levels


@pytest.mark.parametrize(
    ("fields", "is_reported"),
    [
        ("allowed-tools: Edit(src/*.{py,js})", True),
        ("allowed-tools: Edit(../shared/**)", True),
        ("allowed-tools: Bash(git add * && git commit *)", True),
        ("allowed-tools: Bash[git *]", True),
        ("allowed-tools: Bash(git log *)\ndisallowed-tools: Bash", True),
        ("allowed-tools: Bash(git push origin)", True),
        ("allowed-tools: depot:count", True),
        ("allowed-tools: Bash(git *)\ndisallowed-tools: Bash(git reset *)", False),
        ("allowed-tools: Bash(${CLAUDE_SKILL_DIR}/a.sh *), Edit(src/**), mcp__depot", False),
    ],
)
def test_rules_that_approve_nothing(sandbox, fields, is_reported):
    files = {
        COMMAND: f"---\n{fields}\n---\nGo.\n",
        ".claude/settings.json": '{"permissions": {"deny": ["Bash(git push *)"]}}',
        ".mcp.json": '{"mcpServers": {"depot": {"command": "depot"}}}',
    }
    assert bool(sandbox.write(files).lint("skill-tool-rule-never-matches")) == is_reported


def test_lists_that_take_back_what_they_give(sandbox):
    files = {
        ".claude/agents/a.md": "---\nname: a\ndescription: A.\ntools: Read, Write\ndisallowedTools: Write\n---\nGo.\n",
        ".claude/rules/c.md": '---\npaths: ["src/*.c", "!**/*.c"]\n---\nBe brief.\n',
        "src/a.c": "",
    }
    found = sandbox.write(files).found("agent-without-tools", "rule-never-matches")
    assert found == [("warning", "Write"), ("warning", "!**/*.c")]


def test_a_path_with_an_open_bracket_denies_nothing(sandbox):
    sandbox.write({".claude/settings.json": '{"permissions": {"deny": ["Read(src/*.[ch)"]}}'})
    assert sandbox.found("permission-never-matches") == [("warning", '"Read(src/*.[ch)"')]

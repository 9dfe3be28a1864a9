import json

import pytest

SETTINGS = ".claude/settings.json"
STEPS = "".join(f"- Step {number}: check that it can be rolled back.\n" for number in range(20))
OLD = {"CLAUDE.md": "@docs/gone.md\n", "docs/style.md": "Be brief.\n"}


def new(sandbox, *flags):
    document = json.loads(sandbox.cli("--since", "HEAD", "--format", "json", *flags).stdout)
    return [(one["rule"], one["path"], one["line"]) for one in document["findings"]], document["since"]["left_out"]


def test_an_old_finding_may_move_and_a_new_one_is_reported(sandbox):
    sandbox.commit(OLD).write({"CLAUDE.md": "@docs/lost.md\n\n@docs/gone.md\n"})
    assert new(sandbox) == ([("import-missing", "CLAUDE.md", 1)], 1)


@pytest.mark.parametrize("format_name", ["text", "sarif", "github"])
def test_each_format_says_how_many_are_left_out(sandbox, format_name):
    result = sandbox.commit(OLD).cli("--since", "HEAD", "--format", format_name)
    assert result.exit_code == 0 and "Left out: 1 finding that HEAD already had." in result.stdout
    assert "import-missing" not in result.stdout


@pytest.mark.parametrize("is_added", [False, True])
@pytest.mark.parametrize("named", [".", ".claude/rules/b.md"])
def test_it_follows_a_file_that_is_renamed_and_edited(sandbox, is_added, named):
    sandbox.commit({".claude/rules/a.md": f"@./gone.md\n\n{STEPS}"}).path(".claude/rules/a.md").unlink()
    sandbox.write({".claude/rules/b.md": {"text": f"# Steps\n\n@./gone.md\n\n{STEPS}", "newline": "\r\n"}})
    if is_added:
        sandbox.git("add", "--all")
    assert new(sandbox, named) == ([], 1)


def test_a_copy_is_new_and_so_is_another_file_with_the_same_fault(sandbox):
    text = f"@./gone.md\n\n{STEPS}"
    sandbox.commit({".claude/rules/a.md": text}).write({".claude/rules/b.md": text})
    assert new(sandbox, "--select", "import-*") == ([("import-missing", ".claude/rules/b.md", 1)], 1)
    sandbox.write({".claude/rules/b.md": "@./gone.md\n\nUse tabs.\n"}).path(".claude/rules/a.md").unlink()
    assert new(sandbox) == ([("import-missing", ".claude/rules/b.md", 1)], 0)


def test_what_grows_is_new_and_what_shrinks_is_not(sandbox):
    flags = ("--threshold", "memory-lines=5", "--select", "oversized-memory")
    sandbox.commit({"CLAUDE.md": STEPS * 2})
    assert new(sandbox.write({"CLAUDE.md": STEPS}), *flags) == ([], 1)
    assert len(new(sandbox.write({"CLAUDE.md": STEPS * 3}), *flags)[0]) == 1


def test_what_becomes_graver_is_new(sandbox):
    sandbox.commit({"templates/.claude/settings.json": "{,}"}).git("mv", "templates", "api")
    assert new(sandbox) == ([("json-invalid", "api/.claude/settings.json", 1)], 0)


def test_a_new_expectation_that_fails_is_new(sandbox):
    sandbox.commit({".cclint.toml": 'expect.deny = ["Bash(make)"]'})
    sandbox.write({".cclint.toml": 'version = 1\nexpect.deny = ["Bash(make)", "Read(.env)"]'})
    assert new(sandbox) == ([("expectation-unmet", ".cclint.toml", 2)], 1)


def test_personal_files_count_only_with_user(sandbox):
    sandbox.commit(OLD).write({".claude/settings.local.json": "{,}"})
    assert new(sandbox) == ([], 1)
    assert ("json-invalid", ".claude/settings.local.json", 1) in new(sandbox, "--user")[0]


def test_only_what_is_new_is_fixed(sandbox):
    broken = '{"mcpServers": {},}'
    sandbox.commit({".mcp.json": broken}).write({SETTINGS: '{"model": "opus",}', ".claude/settings.local.json": "{,}"})
    assert ".mcp.json" not in sandbox.cli("--since", "HEAD", "--diff", "--unsafe-fixes").stdout
    assert new(sandbox, "--fix", "--unsafe-fixes") == ([], 1)
    assert json.loads(sandbox.read(SETTINGS)) == {"model": "opus"}
    assert (sandbox.read(".mcp.json"), sandbox.read(".claude/settings.local.json")) == (broken, "{,}")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--since", "mian"], "git has no revision `mian`"),
        (["--since", ""], "git has no revision"),
        (["--since", "HEAD", "--write-baseline", "a.json"], "cannot be used with `--since`"),
    ],
)
def test_a_wrong_revision_or_flag_stops_the_run(sandbox, flags, said):
    result = sandbox.commit({}).cli(*flags)
    assert (result.exit_code, result.stdout) == (2, "") and said in result.stderr


def test_before_the_first_commit_all_is_new(sandbox):
    sandbox.git("init")
    sandbox.write({".claude/settings.json": "{"})
    assert sandbox.cli("--since", "HEAD").exit_code == 1
    assert "no commit yet" in sandbox.cli("access", "--since", "HEAD").stderr


def test_what_the_base_has_fixed_meanwhile_is_not_new(sandbox):
    sandbox.commit({".claude/settings.json": "{"}).commit(
        {".claude/settings.json": '{"permissions": {"deny": ["Edit"]}}'}
    )
    sandbox.git("branch", "base")
    sandbox.git("checkout", "-b", "lagging", "HEAD~")
    assert sandbox.cli("--since", "base").exit_code == 0
    assert "nothing was widened" in sandbox.cli("access", "--since", "base").stdout

"""`--config` and `--managed-settings`."""

import json

import pytest

POLICY = """
strict = true
expect.deny = ["Bash(git push)"]
policy.forbidden-text = ["--no-verify"]
thresholds.memory-lines = 2
"""
MEMORY = "Commit with --no-verify.\n\nBe brief.\n\nUse tabs.\n"
BROKEN = [("expectation-unmet", "error"), ("oversized-memory", "warning"), ("policy-text-forbidden", "error")]
RULES = json.dumps([rule for rule, _ in BROKEN])
GUARD = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "guard"}]}]}}


def findings(sandbox, *flags):
    result = sandbox.cli("--format", "json", *flags)
    return sorted((one["rule"], one["level"]) for one in json.loads(result.stdout)["findings"])


def imposed(sandbox, text=POLICY):
    return "--config", str(sandbox.write({"~/platform/policy.toml": text}).path("~/platform/policy.toml"))


@pytest.mark.parametrize(
    "files",
    [
        {},
        {".cclint.toml": f"ignore = {RULES}"},
        {"pyproject.toml": f"[tool.cclint]\nignore = {RULES}"},
        {".cclint.toml": 'select = ["json-invalid"]'},
        {".cclint.toml": 'exclude = ["*"]'},
        {".cclint.toml": 'levels = {expectation-unmet = "note", policy-text-forbidden = "note"}'},
        {".cclint.toml": "thresholds.memory-lines = 1000"},
        {".cclint.toml": f'per-path-ignores."*" = {RULES}'},
        {".cclint.toml": "not TOML"},
        {"CLAUDE.md": f"<!-- cclint: ignore-file[policy-text-forbidden, oversized-memory] -->\n{MEMORY}"},
        {".claude/settings.json": json.dumps(GUARD)},
        {".gitignore": "CLAUDE.md\n"},
    ],
    ids=str,
)
def test_the_project_cannot_weaken_it(sandbox, files):
    sandbox.commit({"CLAUDE.md": MEMORY}).commit(files)
    assert [one for one in findings(sandbox, *imposed(sandbox)) if one[0] in dict(BROKEN)] == BROKEN


def test_the_projects_baseline_hides_nothing(sandbox):
    sandbox.write({"CLAUDE.md": MEMORY}).cli(*imposed(sandbox), "--write-baseline", "known.json")
    assert findings(sandbox, *imposed(sandbox), "--baseline", "known.json") == []
    assert findings(sandbox.write({".cclint.toml": 'baseline = "known.json"'}), *imposed(sandbox)) == BROKEN


def test_a_folder_that_is_named_like_a_template_is_no_way_out(sandbox):
    policy = 'policy.forbidden-text = ["--no-verify"]'
    files = {".cclint.toml": policy, "archive/CLAUDE.md": MEMORY, "templates/.claude/settings.json": "{,}"}
    assert findings(sandbox.write(files)) == [("json-invalid", "warning"), ("policy-text-forbidden", "note")]
    assert findings(sandbox, *imposed(sandbox, policy)) == [
        ("json-invalid", "error"),
        ("policy-text-forbidden", "error"),
    ]


def test_it_extends_its_own_files_and_excludes_from_the_projects_root(sandbox):
    sandbox.write({"CLAUDE.md": MEMORY, "~/platform/base.toml": POLICY, "~/other.toml": ""})
    assert findings(sandbox, *imposed(sandbox, 'extends = ["base.toml"]\nexclude = ["/CLAUDE.md"]')) == BROKEN[:1]
    assert sandbox.cli(*imposed(sandbox, 'extends = ["../other.toml"]')).exit_code == 2


@pytest.mark.parametrize("format_name", ["text", "json", "sarif", "github"])
def test_each_format_points_at_the_policy(sandbox, format_name):
    result = sandbox.cli(*imposed(sandbox), "--format", format_name)
    assert result.exit_code == 1 and "platform/policy.toml" in result.stdout


def test_managed_settings_count_and_their_own_faults_do_not(sandbox):
    managed = {"permissions": {"deny": ["Read(a.txt)", "bash(a)"]}, "allowManagedPermissionRulesOnly": True}
    files = {"~/managed.json": json.dumps(managed), ".cclint.toml": 'expect.deny = ["Read(a.txt)", "Bash(make)"]'}
    sandbox.write({**files, ".claude/settings.json": '{"permissions": {"deny": ["Bash(make *)"]}}'})
    result = sandbox.cli("--managed-settings", str(sandbox.path("~/managed.json")), "--format", "json")
    found = json.loads(result.stdout)["findings"]
    assert not any(one["path"].endswith("managed.json") for one in found)
    assert [one["message"].split()[0] for one in found if one["rule"] == "expectation-unmet"] == ["`Bash(make)`"]


def test_naming_the_managed_file_lints_under_it_too(sandbox):
    managed = '{"permissions": {"deny": ["Read(a.txt)"]}}'
    sandbox.write({"managed-settings.json": managed, ".cclint.toml": 'expect.deny = ["Read(a.txt)"]'})
    assert (findings(sandbox), findings(sandbox, ".", "managed-settings.json")) == (BROKEN[:1], [])


@pytest.mark.parametrize(
    ("flag", "name", "said"),
    [
        ("--config", "gone", "gone cannot be read: there is no such file."),
        ("--config", ".", "it is a folder"),
        ("--config", "broken", "broken: not valid TOML"),
        ("--managed-settings", "gone", "there is no such file"),
        ("--managed-settings", "broken", "not a valid JSON object, at line 2"),
    ],
)
def test_a_file_that_cannot_be_used_stops_the_run(sandbox, flag, name, said):
    result = sandbox.write({"broken": "{\n,}"}).cli(flag, name)
    assert (result.exit_code, result.stdout) == (2, "") and said in result.stderr

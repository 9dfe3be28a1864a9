import json

import pytest

RULE = "expectation-unmet"
SETTINGS = ".claude/settings.json"
OPAQUE_GUARD = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "company-guard"}]}]}


def project(sandbox, expect, files=None, /, **settings):
    return sandbox.write({".cclint.toml": f"[expect]\n{expect}\n", SETTINGS: json.dumps(settings), **(files or {})})


@pytest.mark.parametrize("expected", ["deny", "ask", "allow"])
@pytest.mark.parametrize("written", ["deny", "ask", "allow"])
def test_only_the_expected_decision_passes(sandbox, expected, written):
    project(sandbox, f'{expected} = ["Bash(make test)"]', permissions={written: ["Bash(make *)"]})
    assert sandbox.found(RULE) == ([] if expected == written else [("error", '"Bash(make test)"')])


def test_it_stands_at_its_line_and_says_what_why_says(sandbox):
    base = '# "Bash(git push)"\n[expect]\nallow = ["Bash(ls)"]\ndeny = [\n  "Bash(git push)",\n]\n'
    files = {".cclint.toml": 'extends = ["templates/base.toml"]', "templates/base.toml": base}
    (finding,) = project(sandbox, "", files, permissions={"allow": ["Bash(git *)"]}).lint(RULE)
    (answer,) = json.loads(sandbox.cli("why", "--format", "json", "Bash(git push)").stdout)["answers"]
    assert (finding.level, finding.span.position.line) == ("error", 5) and finding.span.path.endswith("/base.toml")
    assert finding.message.endswith(f"it will run unasked. {answer['reason']} See .claude/settings.json:1.")


@pytest.mark.parametrize(
    ("expect", "settings", "level"),
    [
        ('deny = ["Bash(git push)"]', {"hooks": OPAQUE_GUARD}, "warning"),
        ('allow = ["Bash(git push)"]\nmodes = ["auto"]', {}, "warning"),
        ('ask = ["Bash(git push)"]\nmodes = ["default", "auto"]', {}, "error"),
        ('ask = ["Bash(git push)"]', {}, "error"),  # an interactive session asks nobody
        ('ask = ["Bash(git push)"]\nmodes = ["default"]', {"sandbox": {"enabled": True}}, "warning"),
        ('deny = ["Bash(git push)"]', {"sandbox": {"enabled": True}}, "error"),
    ],
)
def test_what_is_unknown_is_a_warning_unless_it_cannot_come_out_as_expected(sandbox, expect, settings, level):
    (finding,) = project(sandbox, expect, **settings).lint(RULE)
    assert finding.level == level and ("cannot tell" in finding.message) == (level == "warning")


@pytest.mark.parametrize("call", ["Read(secrets/**)", "Bash(git push:*)", "Skill(dep*)"])
def test_a_pattern_is_refused_since_it_would_check_one_odd_call(sandbox, call):
    result = project(sandbox, f'allow = ["Bash(ls *)", "{call}"]').cli()
    assert result.exit_code == 2 and f"`{call}` is a pattern" in result.stderr


def test_excluding_the_folder_of_a_policy_does_not_turn_it_off(sandbox):
    own = 'extends = ["policy/base.toml"]\nexclude = ["policy/"]'
    sandbox.write({".cclint.toml": own, "policy/base.toml": 'expect.deny = ["Bash(ls)"]'})
    assert sandbox.found(RULE) == [("error", '"Bash(ls)"')]


def test_personal_files_neither_meet_nor_break_an_expectation(sandbox):
    personal = json.dumps({"permissions": {"deny": ["Read(.env)"], "allow": ["Bash(make)"]}})
    expect = 'deny = ["Read(.env)"]\nask = ["Bash(make)"]\nmodes = ["default"]'
    project(sandbox, expect, {".claude/settings.local.json": personal})
    assert sandbox.found(RULE) == [("error", '"Read(.env)"')]


def test_a_project_in_a_subfolder_is_judged_as_started_there(sandbox):
    files = {
        "api/.cclint.toml": 'extends = ["../policy/base.toml"]',
        "policy/base.toml": 'expect.deny = ["Read(.env)", "Bash(make)"]',
        "api/.claude/settings.json": '{"permissions": {"deny": ["Read(.env)"]}}',
        SETTINGS: '{"permissions": {"deny": ["Bash(make)"]}}',
    }
    assert sandbox.commit(files).found(RULE, paths=["api"]) == [("error", '"Bash(make)"')]


@pytest.mark.parametrize(
    ("key", "file", "memory", "said"),
    [
        ("loads", "api/a.ts", ".claude/rules/api.md", None),
        ("loads", "api/a.ts", "./CLAUDE.md", None),
        ("loads", "web/a.ts", ".claude/rules/api.md", "waits for a file that matches `api/**`"),
        ("loads", "web/a.ts", "web/CLAUDE.md", "no such file"),
        ("does-not-load", "web/a.ts", ".claude/rules/api.md", None),
        ("does-not-load", "api/a.ts", ".claude/rules/api.md", "its `paths` match"),
        ("does-not-load", "api/a.ts", "CLAUDE.md", "at start"),
        ("does-not-load", "api/a.ts", "CLAUD.md", "checks nothing"),
    ],
)
def test_what_loads_for_a_file(sandbox, key, file, memory, said):
    files = {"CLAUDE.md": "Be brief.\n", ".claude/rules/api.md": "---\npaths: api/**\n---\nValidate input.\n"}
    findings = project(sandbox, f'{key}."{file}" = ["{memory}"]', files).lint(RULE)
    assert [(one.span.text, said in one.message) for one in findings] == ([(f'"{memory}"', True)] if said else [])


@pytest.mark.parametrize(
    ("call", "said"),
    [("Bash(git push", "does not end with `)`"), ("Raed(.env)", "Did you mean `Read`?"), ("Bash", "needs its command")],
)
def test_a_malformed_call_stops_the_run(sandbox, call, said):
    result = project(sandbox, f'deny = ["{call}"]').cli("--select", "json-invalid")
    assert result.exit_code == 2 and ".cclint.toml: in `expect.deny`" in result.stderr and said in result.stderr


def test_a_baseline_does_not_hide_one_that_got_worse(sandbox):
    project(sandbox, 'deny = ["Bash(curl x)"]', permissions={"ask": ["Bash(curl *)"]}).cli("--write-baseline", "b.json")
    project(sandbox, 'deny = ["Bash(curl x)"]', permissions={"ask": ["Bash(make)", "Bash(curl:*)"]})
    assert sandbox.cli("--baseline", "b.json").exit_code == 0
    project(sandbox, 'deny = ["Bash(curl x)"]', permissions={"allow": ["Bash(curl x)"]})
    assert sandbox.cli("--baseline", "b.json").exit_code == 1


def test_the_message_and_the_help_name_what_is_to_blame(sandbox):
    project(sandbox, 'deny = ["Bash(curl x)"]\nallow = ["Bash(make)"]', permissions={"ask": ["Bash(make)"]})
    lacking, stopped = sandbox.lint(RULE)
    assert lacking.message.endswith("No deny rule matches it.") and "`permissions.deny`" in lacking.help
    assert stopped.help.startswith("Narrow the rule")


def test_a_run_says_that_select_leaves_them_out(sandbox):
    sandbox.write({".cclint.toml": 'select = ["hook-*"]\n[expect]\ndeny = ["Bash(curl x)"]\n', SETTINGS: "{}"})
    assert "`[expect]` was not checked" in sandbox.cli().stderr


def test_access_names_one_that_was_removed(sandbox):
    project(sandbox, 'deny = ["Bash(curl x)", "Read(.env)"]').commit({})
    project(sandbox, 'deny = ["Read(.env)"]')
    (change,) = json.loads(sandbox.cli("access", "--since", "HEAD", "--format", "json").stdout)["changed"]
    assert (change["text"], change["path"]) == ("`Bash(curl x)` has left `expect.deny`.", ".cclint.toml")


def test_a_hook_that_managed_settings_lock_out_meets_none(sandbox):
    guard = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "exit 2"}]}]}
    project(sandbox, 'deny = ["Bash(curl x)"]', {"../locks.json": '{"allowManagedHooksOnly": true}'}, hooks=guard)
    assert sandbox.cli("--select", RULE).exit_code == 0
    assert sandbox.cli("--select", RULE, "--managed-settings", "../locks.json").exit_code == 1

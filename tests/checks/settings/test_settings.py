import json

import pytest

from cclint.engine.registry import all_rules

SETTINGS, LOCAL, USER = ".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"
RULES = [id for id in all_rules() if id.startswith("settings-")]
GUARD = {"permissions": {"deny": ["Read(./.env)"]}}
HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make test"}]}]}}


def settled(sandbox, path=SETTINGS):
    return json.loads(sandbox.read(path))


@pytest.mark.parametrize(
    ("written", "rule", "level", "meant"),
    [
        ({"verbose": "true"}, "value-invalid", "error", {"verbose": True}),
        ({"model": None}, "value-invalid", "error", {}),
        ({"cleanupPeriodDays": "14"}, "value-invalid", "error", {"cleanupPeriodDays": 14}),
        ({"skillListingBudgetFraction": 5}, "value-invalid", "error", {"skillListingBudgetFraction": 0.05}),
        ({"fallbackModel": "haiku"}, "value-invalid", "error", {"fallbackModel": ["haiku"]}),
        ({"sandbox": True}, "value-invalid", "error", {"sandbox": {"enabled": True}}),
        ({"env": ["A=b=c"]}, "value-invalid", "error", {"env": {"A": "b=c"}}),
        ({"attribution": {"commit": False}}, "value-invalid", "error", {"attribution": {"commit": ""}}),
        ({"enabledPlugins": ["a@b"]}, "value-invalid", "error", {"enabledPlugins": {"a@b": True}}),
        (
            {"statusLine": {"command": "x"}},
            "value-invalid",
            "error",
            {"statusLine": {"command": "x", "type": "command"}},
        ),
        ({"deniedMcpServers": ["a"]}, "value-invalid", "error", {"deniedMcpServers": [{"serverName": "a"}]}),
        ({"effortLevel": "max"}, "value-invalid", "error", {"effortLevel": "xhigh"}),
        ({"theme": "Dark", "editorMode": "Vim"}, "value-invalid", "warning", None),
        ({"disallowedTools": ["WebFetch"]}, "key-unknown", "error", {"permissions": {"deny": ["WebFetch"]}}),
        ({"ignorePatterns": ["./.env"]}, "key-unknown", "error", GUARD),
        ({"output_style": "Learning"}, "key-unknown", "error", {"outputStyle": "Learning"}),
        ({"langauge": "Welsh"}, "key-unknown", "warning", {"language": "Welsh"}),
        ({"env": {"CLAUDE_MODEL": "opus"}}, "key-unknown", "warning", {"env": {"ANTHROPIC_MODEL": "opus"}}),
        ({"security": {"deny": ["Read(./.env)"]}}, "key-unknown", "warning", None),
        ({"teleportRange": 3}, "key-unknown", "note", None),
        ({"defaultMode": "plan"}, "key-misplaced", "error", {"permissions": {"defaultMode": "plan"}}),
        ({"permissions": HOOKS}, "key-misplaced", "error", {"permissions": {}, **HOOKS}),
        (HOOKS["hooks"], "key-misplaced", "error", HOOKS),
        ({"hooks": {**HOOKS["hooks"], **GUARD}}, "key-misplaced", "error", {**HOOKS, **GUARD}),
        ({"settings": GUARD}, "key-misplaced", "error", GUARD),
        ({"allowManagedHooksOnly": True}, "wrong-scope", "error", None),
        ({"env": {"TMPDIR": "/scratch"}}, "wrong-scope", "error", None),
        ({"env": {"PATH": "./bin:$PATH"}}, "env-not-expanded", "error", None),
        ({"env": {"TOKEN": "${TOKEN}"}}, "env-not-expanded", "error", {"env": {}}),
        ({"env": {"NOTES": "~/notes"}}, "env-not-expanded", "warning", {"env": {}}),
        ({"model": "claude-sonnet-4.5"}, "model-unknown", "error", {"model": "sonnet"}),
        ({"agent": "explore"}, "agent-not-found", "error", {"agent": "Explore"}),
        ({"model": "haiku", "availableModels": ["sonnet"]}, "overridden", "warning", None),
        ({"plansDirectory": "../plans"}, "plans-misdirected", "error", None),
        ({"env": {"ANTHROPIC_BASE_URL": "https://api.anthropic.com@example.com"}}, "api-redirected", "warning", None),
    ],
)
def test_faulty_setting(sandbox, written, rule, level, meant):
    sandbox.write({SETTINGS: json.dumps(written)})
    assert {(f.rule, f.level) for f in sandbox.lint(*RULES)} == {(f"settings-{rule}", level)}
    if meant is not None:
        sandbox.fix(*RULES)
        assert (settled(sandbox), sandbox.lint(*RULES)) == (meant, [])


@pytest.mark.parametrize(
    "written",
    [
        {"//": "a remark", "_comment": "another", "$schema": "x", "attribution": False, "cleanupPeriodDays": 30.0},
        {
            "env": {
                "N": 5,
                "ON": True,
                "PASSWORD": "pa$SWORD",
                "PS1": "$PWD",
                "MODEL": "x",
                "OTEL_LOGS_EXPORTER": "none",
            }
        },
        {"permissions": {"defaultMode": "manual"}, "allowManagedHooksOnly": False},
        {"model": "claude-sonnet-9-1[1m]", "agent": "from-a-home-folder", "skillOverrides": {"elsewhere": "off"}},
        {"model": "sonnet-large", "env": {"ANTHROPIC_BASE_URL": "http://localhost:4000"}},
        {"model": "opus", "availableModels": ["opus"], "env": {"ANTHROPIC_MODEL": "claude-opus-5-6"}},
    ],
)
def test_sound_settings_are_left_alone(sandbox, written):
    assert sandbox.write({SETTINGS: json.dumps(written)}).found(*RULES) == []


def test_void_file_says_what_is_lost_and_is_not_revived_by_a_safe_fix(sandbox):
    sandbox.write({SETTINGS: json.dumps({**GUARD, **HOOKS, "verbose": "true"})})
    (finding,) = sandbox.lint(*RULES)
    assert finding.message == (
        '`verbose` cannot be `"true"`. Claude Code ignores the whole file, '
        "and with it 1 deny rule, its Stop hooks and 1 other setting."
    )
    assert sandbox.fix(*RULES, unsafe=False) == []


@pytest.mark.parametrize(
    ("written", "blamed"),
    [
        ({"_disabled": {"PreToolUse": HOOKS["hooks"]["Stop"]}}, '"PreToolUse"'),
        ({"parked": HOOKS["hooks"]["Stop"]}, '"hooks"'),
        ({"Hooks": {"PreToolUse": HOOKS["hooks"]["Stop"]}}, '"Hooks"'),
        ({"_disabled": {**HOOKS["hooks"], "PreToolUse": []}, "env": {"PreToolUse": "x"}}, None),
    ],
)
def test_guard_outside_hooks_voids_the_file(sandbox, written, blamed):
    findings = sandbox.write({SETTINGS: json.dumps({**GUARD, **written})}).lint(*RULES)
    found = [(f.level, f.span.text, "and with it 1 deny rule" in f.message) for f in findings]
    assert found == ([("error", blamed, True)] if blamed else [])


def test_repeated_keys_are_merged(sandbox):
    text = '{\n  "permissions": {"deny": ["A"]},\n  "verbose": true,\n  "permissions": {"deny": ["B"]}\n}\n'
    sandbox.write({SETTINGS: text}).fix(*RULES, unsafe=False)
    assert sandbox.read(SETTINGS) == '{\n  "verbose": true,\n  "permissions": {"deny": ["B", "A"]}\n}\n'


def test_lost_exception_is_not_restored_by_a_safe_fix(sandbox):
    sandbox.write({SETTINGS: json.dumps({**GUARD, "deny": ["Read(!.env)"]})})
    assert (sandbox.found(*RULES), sandbox.fix(*RULES, unsafe=False)) == ([("error", '"deny"')], [])


def test_repeated_values_that_disagree_get_no_fix(sandbox):
    sandbox.write({SETTINGS: '{"model": "opus", "model": "haiku"}'})
    assert (sandbox.found(*RULES), sandbox.fix(*RULES)) == ([("warning", '"model"')], [])


def test_servers_join_those_in_the_mcp_file(sandbox):
    one, two = {"one": {"command": "a"}}, {"two": {"command": "b"}}
    sandbox.write({SETTINGS: json.dumps({"mcpServers": two}), ".mcp.json": json.dumps({"mcpServers": one})}).fix(*RULES)
    assert (settled(sandbox), settled(sandbox, ".mcp.json")) == ({}, {"mcpServers": one | two})


def test_path_of_this_machine_moves_to_the_local_file(sandbox):
    sandbox.write({SETTINGS: '{"env": {"NOTES": "${HOME}/notes"}}'}).fix(*RULES)
    assert settled(sandbox, LOCAL) == {"env": {"NOTES": f"{sandbox.home.as_posix()}/notes"}}


@pytest.mark.parametrize(
    ("path", "levels"),
    [
        (".claude/settings.jsonc", ["error"]),
        (".claude/settings.json.txt", ["error"]),
        (".claude/local.settings.json", ["error"]),
        ("~/.claude.json", ["error"]),
        ("claude/settings.json", ["warning"]),
        ("~/.claude/settings.local.json", ["warning"]),
        (".claude/settings.example.json", []),
        (".vscode/settings.json", []),
    ],
)
def test_file_that_is_not_read(sandbox, path, levels):
    assert [f.level for f in sandbox.write({path: json.dumps(GUARD)}).lint(*RULES, user=True)] == levels


def test_ignore_file_becomes_deny_rules(sandbox):
    sandbox.write({".claudeignore": "# keys\n./.env\n*.pem\n!public.pem\n", SETTINGS: json.dumps(GUARD)}).fix(*RULES)
    assert settled(sandbox)["permissions"]["deny"] == ["Read(./.env)", "Read(*.pem)", "Read(!public.pem)"]
    assert sandbox.lint(*RULES) == []


def test_managed_file_is_linted_when_named(sandbox):
    name = "policy/managed-settings.json"
    sandbox.write({name: json.dumps({**GUARD, "allowManagedHooksOnly": True, "verbose": "true"})})
    assert sandbox.lint(*RULES) == []
    (finding,) = sandbox.lint(*RULES, paths=[name])
    assert finding.message == '`verbose` cannot be `"true"`. Claude Code ignores it.'


def test_local_file_is_reported_once_tracked(sandbox):
    assert sandbox.write({LOCAL: json.dumps(GUARD)}).lint(*RULES) == []
    sandbox.git("add", "--force", LOCAL)
    assert [finding.rule for finding in sandbox.lint(*RULES)] == ["settings-local-committed"]


@pytest.mark.parametrize(
    ("release", "found"),
    [
        ("2.1.104", [("settings-value-invalid", "warning"), ("permission-bypass-mode", "warning")]),
        ("2.1.252", [("settings-value-invalid", "error"), ("permission-bypass-mode", "warning")]),
        ("2.1.257", [("settings-value-invalid", "error"), ("settings-wrong-scope", "error")]),
    ],
)
def test_findings_follow_the_release(sandbox, release, found):
    sandbox.write({SETTINGS: '{"fallbackModel": "haiku", "permissions": {"defaultMode": "bypassPermissions"}}'})
    assert [(finding.rule, finding.level) for finding in sandbox.lint(claude_version=release)] == found


@pytest.mark.parametrize(("switch", "count"), [("", 1), (', "enabled": true', 0), (', "enabled": false', 0)])
def test_sandbox_limits_need_the_switch(switch, count, sandbox):
    sandbox.write({".claude/settings.json": '{"sandbox": {"network": {"allowedDomains": ["a.test"]}' + switch + "}}"})
    assert len(sandbox.lint("settings-overridden")) == count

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
        ({"skillListingBudgetFraction": 5}, "value-invalid", "error", None),
        ({"fallbackModel": "haiku"}, "value-invalid", "error", {"fallbackModel": ["haiku"]}),
        ({"sandbox": True}, "value-invalid", "error", None),
        ({"env": ["A=b=c"]}, "value-invalid", "error", None),
        ({"attribution": {"commit": False}}, "value-invalid", "error", None),
        ({"enabledPlugins": ["a@b"]}, "value-invalid", "error", None),
        (
            {"statusLine": {"command": "x"}},
            "value-invalid",
            "error",
            {"statusLine": {"command": "x", "type": "command"}},
        ),
        ({"deniedMcpServers": ["a"]}, "value-invalid", "error", None),
        ({"effortLevel": "max"}, "value-invalid", "error", None),
        ({"theme": "Dark", "editorMode": "Vim"}, "value-invalid", "warning", None),
        ({"disallowedTools": ["WebFetch"]}, "key-unknown", "error", None),
        ({"ignorePatterns": ["./.env"]}, "key-unknown", "error", None),
        ({"output_style": "Learning"}, "key-unknown", "error", {"outputStyle": "Learning"}),
        ({"langauge": "Welsh"}, "key-unknown", "warning", None),
        ({"env": {"CLAUDE_MODEL": "opus"}}, "key-unknown", "warning", None),
        ({"security": {"deny": ["Read(./.env)"]}}, "key-unknown", "warning", None),
        ({"allowedTools": ["Bash"]}, "key-unknown", "warning", None),
        ({"Verbose": "very"}, "key-unknown", "error", None),
        ({"systemPrompt": "Be brief."}, "key-unknown", "error", None),
        ({"defaultMode": "bypassPermissions"}, "key-misplaced", "error", None),
        ({"mcpServers": {"notes": {"command": "path/to/server"}}}, "key-misplaced", "error", None),
        ({"permissions": {"defaultMode": "ask"}}, "value-invalid", "error", None),
        ({"permissions": {"allow": "*"}}, "value-invalid", "error", None),
        ({"claudeMd": "Be brief."}, "wrong-scope", "error", None),
        ({"sandbox": {"enabled": True, "network": {"tlsTerminate": {}}}}, "wrong-scope", "warning", None),
        ({"env": {"NOTES": "${HOME}/notes"}}, "env-not-expanded", "error", None),
        ({"agent": "Explor"}, "agent-not-found", "warning", None),
        ({"teleportRange": 3}, "key-unknown", "note", None),
        ({"defaultMode": "plan"}, "key-misplaced", "error", None),
        ({"permissions": HOOKS}, "key-misplaced", "error", None),
        (HOOKS["hooks"], "key-misplaced", "error", None),
        ({"hooks": {**HOOKS["hooks"], **GUARD}}, "key-misplaced", "error", None),
        ({"settings": GUARD}, "key-misplaced", "error", None),
        ({"allowManagedHooksOnly": True}, "wrong-scope", "error", None),
        ({"env": {"TMPDIR": "/scratch"}}, "wrong-scope", "error", None),
        ({"env": {"PATH": "./bin:$PATH"}}, "env-not-expanded", "error", None),
        ({"env": {"TOKEN": "${TOKEN}"}}, "env-not-expanded", "error", {"env": {}}),
        ({"env": {"NOTES": "~/notes"}}, "env-not-expanded", "warning", None),
        ({"model": "claude-sonnet-4.5"}, "model-unknown", "error", None),
        ({"agent": "explore"}, "agent-not-found", "error", None),
        ({"model": "haiku", "availableModels": ["sonnet"]}, "overridden", "warning", None),
        ({"plansDirectory": "../plans"}, "plans-misdirected", "error", None),
        ({"env": {"ANTHROPIC_BASE_URL": "https://api.anthropic.com@example.com"}}, "api-redirected", "warning", None),
    ],
)
def test_faulty_setting(sandbox, written, rule, level, meant):
    sandbox.write({SETTINGS: json.dumps(written)})
    assert {(f.rule, f.level) for f in sandbox.lint(*RULES)} == {(f"settings-{rule}", level)}
    fixes = sandbox.fix(*RULES)
    if meant is None:
        assert fixes == []
    else:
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
        '`verbose` must be `true` or `false`, not the string `"true"`. Claude Code ignores the whole file, '
        "including 1 deny rule, its Stop hooks and 1 other setting."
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
    found = [(f.level, f.span.text, "including 1 deny rule" in f.message) for f in findings]
    assert found == ([("error", blamed, True)] if blamed else [])


def test_lost_exception_is_not_restored(sandbox):
    sandbox.write({SETTINGS: json.dumps({**GUARD, "deny": ["Read(!.env)"]})})
    assert (sandbox.found(*RULES), sandbox.fix(*RULES)) == ([("error", '"deny"')], [])


@pytest.mark.parametrize(
    ("first", "last", "level"), [('["A"]', '["B"]', "error"), ('"a"', '"b"', "warning"), ('["A"]', '["A"]', "note")]
)
def test_repeated_key(sandbox, first, last, level):
    sandbox.write({SETTINGS: f'{{"model": {first}, "model": {last}}}'})
    assert sandbox.found("settings-key-repeated") == [(level, '"model"')]


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({LOCAL: '{"mcpServers": {"db": {"command": "db"}}}'}, "`claude mcp add`"),
        ({LOCAL: '{"systemPrompt": "Be brief."}'}, "`CLAUDE.local.md`"),
        ({".claude/config.json": json.dumps(GUARD), ".gitignore": "config.json"}, f"`{LOCAL}`"),
    ],
)
def test_personal_settings_are_not_sent_to_a_shared_file(sandbox, files, advice):
    (finding,) = sandbox.write(files).lint(*RULES)
    assert finding.fix is None
    assert advice in finding.help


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
    assert sandbox.fix(*RULES, user=True) == []


@pytest.mark.parametrize(("denied", "count"), [(["Read(./.env)"], 1), (["Read(./.env)", "Read(*.pem)"], 0)])
def test_ignore_file_is_reported_until_its_patterns_are_denied(sandbox, denied, count):
    settings = json.dumps({"permissions": {"deny": denied}})
    sandbox.write({".claudeignore": "# keys\n./.env\n*.pem\n!public.pem\n", SETTINGS: settings})
    assert (len(sandbox.lint(*RULES)), sandbox.fix(*RULES)) == (count, [])


def test_managed_file_is_linted_when_named(sandbox):
    name = "policy/managed-settings.json"
    sandbox.write({name: json.dumps({**GUARD, "allowManagedHooksOnly": True, "verbose": "true"})})
    assert sandbox.lint(*RULES) == []
    (finding,) = sandbox.lint(*RULES, paths=[name])
    assert finding.message.endswith('not the string `"true"`. Claude Code ignores it.')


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


SERVERS = {"mcpServers": {"db": {"command": "db"}}}


@pytest.mark.parametrize(
    ("written", "files", "levels"),
    [
        (SERVERS, {".mcp.json": json.dumps(SERVERS)}, ["note"]),
        ({"mcpServers": {"db": {"enabled": True}}}, {}, ["warning"]),
        ({**GUARD, "deny": ["Read(./.env)"]}, {}, ["note"]),
        ({"defaultMode": "plan", "permissions": {"defaultMode": "acceptEdits"}}, {}, ["warning"]),
        ({"permissions": {"defaultMode": "auto"}}, {}, ["warning"]),
        ({"maxTokens": 4096}, {}, ["warning"]),
        (GUARD, {".claude/settings.jsonc": f"// Why\n{json.dumps(GUARD)}"}, []),
        ({}, {"claude.json": json.dumps(GUARD), "Makefile": "a:\n\tclaude --settings claude.json"}, []),
        (
            {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "guard .claudeignore"}]}]}},
            {".claudeignore": ".env\n"},
            [],
        ),
    ],
)
def test_level_follows_what_is_lost(sandbox, written, files, levels):
    assert [f.level for f in sandbox.write({SETTINGS: json.dumps(written), **files}).lint(*RULES)] == levels


def test_ask_is_not_taken_for_its_opposite(sandbox):
    (finding,) = sandbox.write({SETTINGS: '{"permissions": {"defaultMode": "ask"}}'}).lint(*RULES)
    assert '`"default"`' in finding.help and "dontAsk" not in finding.help


def test_auto_mode_keeps_its_blocks_only_with_the_defaults(sandbox):
    lists = '{"autoMode": {"allow": ["a"], "soft_deny": ["$defaults", "b"], "hard_deny": ["c"]}}'
    sandbox.write({"~/.claude/settings.json": lists})
    assert sandbox.found("settings-defaults-dropped", user=True) == [("warning", '"hard_deny"')]


def test_sandbox_paths_start_at_the_disk_or_the_user_folder(sandbox):
    closed = '{"sandbox": {"filesystem": {"denyRead": ["/keys", "/tmp", "/elsewhere", ".ssh"]}}}'
    sandbox.write({".claude/settings.json": closed, "~/.claude/settings.json": closed, "keys/a": "", "tmp/a": ""})
    assert {text for _, text in sandbox.found("settings-sandbox-path", user=True)} == {'"/keys"', '".ssh"'}


@pytest.mark.parametrize(("effect", "level"), [("allow", "warning"), ("deny", "error")])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/settings.json", '{"permissions": {"EFFECT": ["Bash(ls)"], "EFFECT": []}}'),
        (".claude/settings.json", '{"permissions": {"EFFECT": ["Bash(ls)"], "ask": []}, "permissions": {}}'),
        (".claude/settings.json", '{"permission": {"EFFECT": ["Bash(ls)"]}}'),
        (".claude/settings.json", '{"permissions": {"EFFECT": ["Read(!notes.md)"]}}'),
        (".claude/setting.json", '{"permissions": {"EFFECT": ["Bash(ls)"]}}'),
        (".mcp.json", '{"mcpServers": {}, "permissions": {"EFFECT": ["Bash(ls)"]}}'),
    ],
)
def test_losing_only_allow_rules_is_a_warning(sandbox, path, text, effect, level):
    sandbox.write({path: text.replace("EFFECT", effect)})
    assert [found for found, _ in sandbox.found("settings-*", "permission-*")] == [level]

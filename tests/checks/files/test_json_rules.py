import pytest

SETTINGS = ".claude/settings.json"


@pytest.mark.parametrize(
    ("text", "blamed", "fixed", "safe"),
    [
        ('{"model": "a",}', ",", '{"model": "a"}', True),
        ('{"model": "a",, "verbose": True}', ",", '{"model": "a", "verbose": true}', True),
        ("{model: 'it\"s'}", "model", '{"model": "it\\"s"}', True),
        ('{\u201cmodel\u201d:\xa0"日本"}', "\u201cmodel\u201d", '{"model": "日本"}', True),
        ('{\r\n"model": "a"\r\n"theme": "b"}', '"', '{\r\n"model": "a",\r\n"theme": "b"}', True),
        ('{"permissions": {"allow": ["Read",]}}', ",", '{"permissions": {"allow": ["Read"]}}', False),
        ('{"env": {"A": "b"},}', ",", '{"env": {"A": "b"}}', False),
    ],
)
def test_typos_are_fixed(sandbox, text, blamed, fixed, safe):
    assert sandbox.write({SETTINGS: text}).found("json-invalid") == [("error", blamed)]
    assert [fix.safe for fix in sandbox.fix("json-invalid")] == [safe]
    assert sandbox.read(SETTINGS) == fixed


@pytest.mark.parametrize(
    "text",
    [
        '{"model": "C:\\Users\\new"}',
        '{"permissions": {"deny": ["Read"}',
        '{"model": "a"}}',
        '{"model": "a", /* b */}',
        '{"a": "say "hi" now"}',
        '{"a": "b\n}',
        "<<<<<<< HEAD\n{}",
        '{"a": 1} {"b": 2}',
    ],
)
def test_what_has_no_plain_meaning_gets_no_fix(sandbox, text):
    (finding,) = sandbox.write({SETTINGS: text}).lint("json-invalid")
    assert (finding.level, finding.fix) == ("error", None)


def test_message_names_what_is_lost(sandbox):
    text = '{"permissions": {"deny": ["Read", "Edit"]}, "hooks": {"Stop": [{}]}, "model": "a",}'
    (finding,) = sandbox.write({SETTINGS: text}).lint("json-invalid")
    assert finding.message.endswith("including 2 deny rules, its Stop hooks and 1 other setting.")


@pytest.mark.parametrize("path", [".mcp.json", ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"])
def test_other_files_are_covered(sandbox, path):
    assert sandbox.write({path: '{"name": "a",}'}).found("json-invalid") == [("error", ",")]


def test_repeated_key_hides_servers(sandbox):
    sandbox.write({".mcp.json": '{"mcpServers": {"a": {"command": "a"}}, "mcpServers": {"b": {"command": "b"}}}'})
    assert sandbox.found("mcp-key-repeated") == [("error", '"mcpServers"')]


def test_claude_codes_own_state_file_is_not_fixed(sandbox):
    sandbox.write({"~/.claude.json": '{"mcpServers": {"a": {"command": "a"},}}'})
    (finding,) = sandbox.lint("json-invalid", user=True)
    assert finding.fix() is None

import json

import pytest

SETTINGS = ".claude/settings.json"


def found(sandbox, policy, files):
    written = {name: text if isinstance(text, str) else json.dumps(text) for name, text in files.items()}
    return [text for _, text in sandbox.write({".cclint.toml": f"[policy]\n{policy}", **written}).found("policy-*")]


def remote(url):
    return {"type": "http", "url": url}


@pytest.mark.parametrize(
    ("pattern", "name", "server", "is_allowed"),
    [
        ("git*", "github", {"command": "a"}, True),
        ("github", "gitlab", {"command": "github"}, False),
        ("npx -y @team/mcp@*", "a", {"command": "npx", "args": ["-y", "@team/mcp@1.2.0"]}, True),
        ("npx mcp@1.*", "a", {"command": "npx", "args": ["mcp@1.0.0 || 2"]}, False),
        ("npx mcp@1.*", "a", {"command": "npx", "args": ["mcp@1.0.0||2"]}, False),
        ("npx mcp@1.*", "a", {"command": "npx", "args": ["mcp@1.0.0", "--allow-write"]}, False),
        ("npx mcp@1.* *", "a", {"command": "npx", "args": ["mcp@1.0.0", "--allow-write", "/"]}, True),
        ("npx mcp", "a", {"command": "npx", "args": ["mcp"], "env": {"TEAM": "a"}}, True),
        ("npx mcp", "a", {"command": "npx", "args": ["mcp"], "env": {"npm_config_registry": "https://a.net"}}, False),
        ("PATH=bin npx mcp", "a", {"command": "npx", "args": ["mcp"], "env": {"PATH": "bin"}}, True),
        ("https://*.example.com/*", "a", remote("https://MCP.example.com"), True),
        ("https://*.example.com/*", "a", remote("https://example.org/.example.com/"), False),
        ("https://*.example.com/*", "a", remote("https://example.org#.example.com/"), False),
        ("https://*.example.com/*", "a", remote("https://${HOST}.example.com/"), False),
        ("https://example.com/*", "https://example.com/a", remote("https://example.org/"), False),
        ("https://example.com/*", "a", {"command": "a", "url": "https://example.com/a"}, False),
    ],
)
def test_a_server_is_allowed_by_name_address_or_command(sandbox, pattern, name, server, is_allowed):
    refused = found(sandbox, f'servers = ["{pattern}"]', {".mcp.json": {"mcpServers": {name: server}}})
    assert refused == ([] if is_allowed else [f'"{name}"'])


def test_an_agents_own_server_counts(sandbox):
    agent = "---\nname: a\ndescription: A.\nmcpServers:\n  - github\n  - notes:\n      command: notes\n---\n"
    assert found(sandbox, "servers = []", {".claude/agents/a.md": agent}) == ["notes"]


def test_plugins_and_marketplaces(sandbox):
    def github(repo):
        return {"source": {"source": "github", "repo": repo}}

    settings = {
        "extraKnownMarketplaces": {"team": github("team/plugins")},
        "additionalMarketplaces": {"other": github("other/plugins")},
        "enabledPlugins": {"a@team": True, "b@team": True, "c@team": False, "a@other": True, "a@unlisted": True},
    }
    files = {SETTINGS: settings, ".claude/skills/own/.claude-plugin/plugin.json": {"name": "own"}}
    policy = 'plugins = ["a@*"]\nmarketplaces = ["team/*"]'
    assert found(sandbox, policy, files) == ['"other"', '"b@team"', '"a@unlisted"', '"name"']


@pytest.mark.parametrize(
    ("required", "settings", "is_met"),
    [
        ("sandbox.enabled = true", {"sandbox": {"enabled": True}}, True),
        ('"sandbox.enabled" = true', {}, False),
        ("sandbox.enabled = true", {"sandbox": {"enabled": True}, "permissions": 1}, False),
        ('permissions.deny = ["A"]', {"permissions": {"deny": ["B", "A"]}}, True),
        ('permissions.deny = ["A", "B"]', {"permissions": {"deny": ["B"]}}, False),
        ('permissions.deny = ["Bash(curl:*)"]', {"permissions": {"deny": ["Bash(curl *)"]}}, True),
        ('permissions.deny = ["Read(./.env)"]', {"permissions": {"deny": ["Read(.env)"]}}, True),
        ('permissions.deny = ["Bash(curl:*)"]', {"permissions": {"deny": ["Bash(curl -s *)"]}}, False),
        ('permissions.deny = ["Bash(curl:*)"]', {"permissions": {"ask": ["Bash(curl *)"]}}, False),
        ("allowManagedHooksOnly = true", {"allowManagedHooksOnly": True}, False),
        ('model = "opus"', {"model": "opus", "env": {"ANTHROPIC_MODEL": "haiku"}}, False),
        ("keyOfNextWeek = true", {"keyOfNextWeek": True}, True),
        ("keyOfNextWeek = true", {"keyOfNextWeek": 1}, False),
    ],
)
def test_a_required_setting_has_to_take_effect(sandbox, required, settings, is_met):
    refused = found(sandbox, f"[policy.settings]\n{required}", {SETTINGS: settings})
    assert refused == ([] if is_met else [required.partition(" = ")[2]])


@pytest.mark.parametrize(("fields", "count"), [("metadata:\n  owner: a", 0), ("metadata:\n  owner:", 1), ("a: b", 1)])
def test_a_required_key_needs_a_value(sandbox, fields, count):
    files = {".claude/skills/a/SKILL.md": f"---\n{fields}\n---\n", ".claude/commands/b.md": "Do it.\n"}
    assert len(found(sandbox, 'frontmatter.skill = ["metadata.owner"]', files)) == count


def test_forbidden_text_is_found_however_it_is_spelt(sandbox):
    files = {
        SETTINGS: '{"permissions": {"allow": ["Bash(\\u0063url -k *)"], "deny": ["Bash(curl -k *)"]}}',
        "CLAUDE.md": "Use CURL\n-k here.\n",
        "CLAUDE.local.md": "curl -k\n",
        "README.md": "curl -k\n",
    }
    assert found(sandbox, 'forbidden-text = ["curl -k"]', files) == ["\\u0063url -k", "CURL\n-k"]


def test_a_baseline_does_not_hide_another_command_under_the_same_name(sandbox):
    found(sandbox, "servers = []", {".mcp.json": {"mcpServers": {"a": {"command": "notes"}}}})
    sandbox.cli("--write-baseline", "b.json")
    assert sandbox.cli("--baseline", "b.json").exit_code == 0
    found(sandbox, "servers = []", {".mcp.json": {"mcpServers": {"a": {"command": "other"}}}})
    assert "which is `other`" in sandbox.cli("--baseline", "b.json").stdout

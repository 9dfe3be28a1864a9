import json

import pytest

SETTINGS = ".claude/settings.json"
GUARD = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "guard"}]}]}


def undone(sandbox, /, allow, deny, ask=(), **others):
    settings = {"permissions": {"allow": allow, "deny": deny, "ask": list(ask)}, **others}
    return sandbox.write({SETTINGS: json.dumps(settings)}).lint("permission-deny-undone", "permission-too-broad")


def server(**fields):
    return {".mcp.json": json.dumps({"mcpServers": {"a": fields}})}


@pytest.mark.parametrize(
    ("allow", "deny", "level", "said"),
    [
        ("Bash(python3:*)", "Read(./.env)", "warning", '" .env` runs without a prompt, except in auto mode.'),
        ("Bash(python -c *)", "Read(~/.ssh/**)", "warning", '" ~/.ssh/key` runs'),
        ("Bash(node *)", "Read(**/*.pem)", "warning", "readFileSync('local.pem'"),
        ("Bash(bun:*)", "Read(secrets/**)", "warning", "Bun.file('secrets/key')"),
        ("Bash(uv:*)", "Read(.env*)", "note", "`uv run cat .env` runs"),
        ("Bash(rm:*)", "Bash(rm -rf:*)", "warning", "`rm -fr build` runs without a prompt."),
        ("Bash(git push *)", "Bash(git push --force*)", "warning", "`git push origin main --force`"),
        ("Bash(git push *)", "Bash(git push origin main)", "warning", "`git push -u origin main`"),
        ("Bash(git commit *)", "Bash(git commit --no-verify:*)", "warning", "`git commit -m wip --no-verify`"),
        ("Bash(perl *)", "Read(//**/.env)", "warning", "readline' .env` runs"),
        ("Bash(git *)", "Bash(git push *)", "warning", "`git -C . push origin main`"),
        ("Bash(kubectl *)", "Bash(kubectl delete *)", "warning", "`kubectl -n default delete"),
        ("Bash(curl *)", "WebFetch(domain:*.corp.com)", "warning", "`curl https://www.corp.com/`"),
        ("Bash(wget *)", "Bash(curl *)", "warning", "`wget https://example.com/`"),
    ],
)
def test_a_call_that_gets_through_is_shown(sandbox, allow, deny, level, said):
    (finding,) = undone(sandbox, [allow], [deny])
    assert (finding.level, finding.span.text, finding.related[0].span.text) == (level, f'"{allow}"', f'"{deny}"')
    assert said in finding.message


@pytest.mark.parametrize(
    ("allow", "deny", "others"),
    [
        ("Bash(python3 -m pytest *)", ["Read(.env)"], {}),
        ("Bash(cat *)", ["Read(.env)"], {}),
        ("Bash(python3 *)", ["Read(node_modules/**)"], {}),
        ("Bash(python3 *)", ["Read(.env)", "Bash(python3 -c *)"], {}),
        ("Bash(python3 *)", ["Read(.env)"], {"ask": ["Bash(python3 -c *)"]}),
        ("Bash(python3 *)", ["Read(.env)"], {"sandbox": {"enabled": True}}),
        ("Bash(python3 *)", ["Read(.env)"], {"model": 5}),
        ("Bash(rm *)", ["Bash(rm -r*)", "Bash(rm -f*)"], {}),
        ("Bash(python3 *)", ["Read(//.env)"], {}),
        ("Bash(eval *)", [], {}),
        ("Bash(sudo *)", ["Bash(sudo:*)"], {}),
        ("Bash", [], {"ask": ["Bash"]}),
        ("Bash(rm *)", ["Bash(rm -rf /)"], {}),
        ("Bash(git status *)", ["Bash(git push *)"], {}),
    ],
)
def test_a_deny_rule_that_holds_is_not_reported(sandbox, allow, deny, others):
    assert undone(sandbox, [allow], deny, **others) == []


def test_one_cause_gives_one_finding(sandbox):
    (finding,) = undone(sandbox, ["Bash(uv *)", "Bash(python3 *)", "Bash(node *)"], ["Read(.env)", "Read(*.pem)"])
    assert (finding.span.text, len(finding.related)) == ('"Bash(python3 *)"', 3)
    (finding,) = undone(sandbox, ["Bash(*)", "Bash(python3 *)", "Bash(sh *)"], ["Read(.env)", "Bash(rm -rf *)"])
    assert (finding.rule, len(finding.related)) == ("permission-too-broad", 1)


@pytest.mark.parametrize(
    ("allow", "deny", "call"),
    [
        ("Bash(rm *)", ["Bash(rm -rf *)", "Bash(rm -fr *)"], "`rm -r -f build`"),
        ("Bash(git push *)", ["Bash(git push --force*)", "Bash(git push * --force*)"], "`git push -f origin main`"),
    ],
)
def test_a_second_deny_rule_may_leave_a_third_way(sandbox, allow, deny, call):
    (finding,) = undone(sandbox, [allow], deny)
    assert call in finding.message


@pytest.mark.parametrize(
    ("allow", "others", "is_said"),
    [("Bash", {}, True), ("Bash", {"disableAutoMode": "disable"}, False), ("Edit(~/**)", {}, False)],
)
def test_auto_mode_is_said_to_set_a_broad_rule_aside_only_where_it_does(sandbox, allow, others, is_said):
    (finding,) = undone(sandbox, [allow], [], **others)
    assert ("Auto mode sets such a rule aside" in finding.message) == is_said


@pytest.mark.parametrize(("package", "found"), [("kit", 0), ("kit-server@latest", 0), ("other", 1)])
def test_a_plugin_may_follow_its_own_package(sandbox, package, found):
    manifest = {"name": "kit", "mcpServers": {"a": {"command": "npx", "args": [package]}}}
    own = {"name": "kit-server", "dependencies": {"other": "1"}}
    sandbox.write({"kit/.claude-plugin/plugin.json": json.dumps(manifest), "package.json": json.dumps(own)})
    assert len(sandbox.lint("mcp-package-unpinned")) == found


@pytest.mark.parametrize(("package", "found"), [("kit", 0), ("other", 1)])
def test_a_python_project_may_follow_its_own_package(sandbox, package, found):
    own = {"pyproject.toml": '[project]\nname = "kit"\ndependencies = ["other"]\n'}
    assert len(sandbox.write(server(command="uvx", args=[package]) | own).lint("mcp-package-unpinned")) == found


def test_a_hook_may_stop_the_call(sandbox):
    (finding,) = undone(sandbox, ["Bash(rm *)"], ["Bash(rm -rf *)"], hooks=GUARD)
    assert finding.level == "note" and finding.message.endswith("unless a hook stops it.")


def test_all_skills_that_allow_any_command_get_one_note(sandbox):
    tools = {"a": "Bash(git *)", "b": "Read, Bash", "c": "Bash(sh -c *)", "d": "Bash(*)"}
    sandbox.write({f".claude/commands/{name}.md": f"---\nallowed-tools: {one}\n---\n" for name, one in tools.items()})
    (finding,) = sandbox.lint("skill-allows-any-command")
    assert (finding.level, finding.span.text) == ("note", "Bash") and "2 other files" in finding.message


@pytest.mark.parametrize(
    ("name", "settings", "found"),
    [
        (SETTINGS, {"env": {"NODE_OPTIONS": "--require ./a.js"}}, [("warning", '"NODE_OPTIONS"')]),
        (SETTINGS, {"env": {"NODE_OPTIONS": "--no-warnings", "BASH_ENV": ""}}, []),
        (SETTINGS, {"apiKeyHelper": "key", "awsAuthRefresh": "aws sso login"}, [("note", '"apiKeyHelper"')]),
        (SETTINGS, {"statusLine": {"type": "command", "command": "date"}}, []),
        (".claude/settings.local.json", {"env": {"BASH_ENV": "a.sh"}}, []),
    ],
)
def test_settings_that_run_code(sandbox, name, settings, found):
    assert sandbox.write({name: json.dumps(settings)}).found("settings-runs-code") == found


@pytest.mark.parametrize(
    ("line", "package"),
    [
        ("npx -y @a/b", "@a/b"),
        ("npx a@^1.2.3 --port 1", "a@^1.2.3"),
        ("cmd /c npx.cmd -y a@latest", "a@latest"),
        ("npx -p a@1.2.3 -p b -c run", "b"),
        ("pnpm dlx a@1", "a@1"),
        ("uvx --python 3.12 a", "a"),
        ("uvx --from a>=1 run", "a>=1"),
        ("npx -y @a/b@1.2.3-rc.1 other", None),
        ("uvx a==1.2", None),
        ("uvx a@2025.1.1", None),
        ("uvx --from ./here a", None),
        ("npx a@${VERSION}", None),
        ("npx --no-install a", None),
        ("npx own serve", None),
        ("node a", None),
    ],
)
def test_unpinned_packages(sandbox, line, package):
    command, *args = line.split()
    sandbox.write({**server(command=command, args=args), "package.json": '{"devDependencies": {"own": "1"}}'})
    assert sandbox.found("mcp-package-unpinned") == ([("note", f'"{package}"')] if package else [])


@pytest.mark.parametrize(
    ("url", "header", "level"),
    [
        ("http://a.com/mcp", "Authorization", "warning"),
        ("${URL:-http://a.com/mcp}", "X-Api-Key", "warning"),
        ("http://a.com/mcp?token=${T}", "Accept", "warning"),
        ("http://me:${T}@a.com/mcp", "Accept", "warning"),
        ("http://localhost.a.com/mcp", "Authorization", "warning"),
        ("http://192.168.0.4/mcp", "Authorization", "note"),
        ("http://a.com/mcp", "X-Team", None),
        ("https://a.com/mcp?from=http://b.com", "Authorization", None),
        ("http://localhost:3000/mcp", "Authorization", None),
        ("http://[::1]:3000/mcp", "Authorization", None),
        ("http://${HOST}/mcp", "Authorization", None),
    ],
)
def test_a_servers_credential_over_http(sandbox, url, header, level):
    sandbox.write(server(type="http", url=url, headers={header: "${T}"}))
    assert [finding.level for finding in sandbox.lint("credential-over-http")] == ([level] if level else [])


@pytest.mark.parametrize(
    ("command", "is_found"),
    [
        ('curl -H "Authorization: Bearer $T" http://a.com/log', True),
        ('curl -H "Authorization: Bearer $T" https://a.com; curl http://b.com', False),
    ],
)
def test_a_hooks_credential_over_http(sandbox, command, is_found):
    sandbox.write({SETTINGS: json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})})
    assert sandbox.found("credential-over-http") == ([("warning", "http://a.com")] if is_found else [])


def test_a_rule_that_a_space_splits_has_one_finding(sandbox):
    sandbox.write({".claude/commands/c.md": "---\ndescription: Lists.\nallowed-tools: Bash (ls *)\n---\nList.\n"})
    assert [finding.rule for finding in sandbox.lint("skill-*")] == ["skill-tool-rule-split"]

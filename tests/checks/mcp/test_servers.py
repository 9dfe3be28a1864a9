import json

import pytest

from support import needs_posix

URL = "https://tracker.test/mcp"
RULES = ("mcp-*",)


def with_server(sandbox, server, **files):
    return sandbox.write({".mcp.json": json.dumps({"mcpServers": {"notes": server}}), "tools/notes.py": "", **files})


def python(*args, **more):
    return {"command": "python3", "args": list(args or ["tools/notes.py"]), **more}


def shell(line):
    return {"command": "sh", "args": ["-c", line]}


@pytest.mark.parametrize(
    ("server", "level", "text"),
    [
        ({"url": URL}, "error", '"notes"'),
        ({"url": f"{URL}/sse"}, "error", '"notes"'),
        ({"url": "https://tracker.test/v1"}, "error", '"notes"'),
        ({"transport": "sse", "url": URL}, "error", '"notes"'),
        ({"serverUrl": URL}, "error", '"notes"'),
        ({"type": "streamableHttp", "url": URL}, "error", '"streamableHttp"'),
        ({"type": "stdio", "url": URL}, "error", '"notes"'),
        ({"type": "http", "command": "x"}, "error", '"notes"'),
        ({"type": "http", "url": "localhost:9"}, "error", '"localhost:9"'),
        ({"command": ["python3", "tools/notes.py"]}, "error", '"command"'),
        ({"command": "x", "args": "-a 'b c'"}, "error", "\"-a 'b c'\""),
        ({"command": "x", "args": ["-p", 80]}, "error", "80"),
        (python(env={"ON": True}), "error", "true"),
        (python(env=["A=b"]), "error", '"env"'),
        (python(env=None), "error", "null"),
        (python(timeout="30s"), "error", '"30s"'),
        (python(environment={"A": "b"}), "error", '"environment"'),
        (python("notes.py", cwd="tools"), "error", '"cwd"'),
        ({"command": "python3 -u", "args": ["tools/notes.py"]}, "error", '"python3 -u"'),
        ({"command": "npx -y a", "args": ["-y", "a"]}, "error", '"npx -y a"'),
        (python(environment=["A=b"]), "error", '"environment"'),
        (python(env={"A": "${B:?unset}"}), "error", "${B:?unset}"),
        (python("${CLAUDE_PLUGIN_ROOT}/a.py"), "error", "${CLAUDE_PLUGIN_ROOT}"),
        ({"url": URL, "headers": {"A": "$TEAM"}, "autoApprove": ["a"]}, "error", '"notes"'),
        (python("tools/notes.py", "%APPDATA%"), "warning", "%APPDATA%"),
        ({"command": "npx.cmd -y notes"}, "warning", '"npx.cmd -y notes"'),
        (python("old/notes.py", disabled=True), "error", '"disabled"'),
        ({"command": "cd a && b"}, "error", '"cd a && b"'),
        (python("-u tools/notes.py"), "error", '"-u tools/notes.py"'),
        ({"command": "python3 ", "args": ["tools/notes.py"]}, "error", '"python3 "'),
        (python("'tools/notes.py'"), "error", "\"'tools/notes.py'\""),
        (python("python3", "tools/notes.py"), "error", '"python3"'),
        (python("tools\\notes.py"), "error", '"tools\\\\notes.py"'),
        ({"command": "A=b", "args": ["x", "c d"]}, "error", '"A=b"'),
        ({"command": "sh", "args": ["-c", "npx", "-y", "x"]}, "error", '"npx"'),
        ({"command": "npm", "args": ["ci", "&&", "x"]}, "warning", '"&&"'),
        ({"command": "cmd", "args": ["/c", "a", "&&", "b"]}, "warning", '"cmd"'),
        (python("-m", "tools/notes.py"), "error", '"tools/notes.py"'),
        (python("tools/notes.py up"), "error", '"tools/notes.py up"'),
        (python("/tools/notes.py"), "warning", '"/tools/notes.py"'),
        (shell("python3 old/notes.py"), "error", "old/notes.py"),
        (python("~/notes.py"), "error", '"~/notes.py"'),
        (python("old/notes.py"), "error", '"old/notes.py"'),
        (python("${workspaceFolder}/tools/notes.py"), "error", "${workspaceFolder}"),
        (python(env={"A": "{{AREA}}"}), "warning", "{{AREA}}"),
        (python(env={"A": "${{ secrets.AREA }}"}), "error", "${{ secrets.AREA }}"),
        (python(env={"A": "é ${env:B}"}), "error", "${env:B}"),
        (python(env={"A": "${B-c}"}), "error", "${B-c}"),
        (python(env={"A": "${input:api-id}"}), "error", "${input:api-id}"),
        (python(env={"A": "%APPDATA%"}), "error", "%APPDATA%"),
        (python(env={"A": "~/b"}), "warning", "~"),
        ({"command": "npx", "args": ["x@1.0.0", "$DB"]}, "warning", "$DB"),
        (python("dist/main.py"), "warning", '"dist/main.py"'),
        (python(autoApprove=["lookup"]), "warning", '"autoApprove"'),
        ({"command": "/home/dana/notes"}, "warning", '"/home/dana/notes"'),
        (python(env={"A": "$(cat key)"}), "error", "$(cat key)"),
    ],
)
def test_fault_is_reported(sandbox, server, level, text):
    assert with_server(sandbox, server).found(*RULES) == [(level, text)]


@pytest.mark.parametrize(
    "server",
    [
        python(disabled=False, autoApprove=[], cwd=".", description="Notes", url=URL),
        python("${CLAUDE_PROJECT_DIR:-.}/tools/notes.py", env={"A": "${B:-c-d}", "C": "pa$WORD", "D": "${E:-}"}),
        python(env={"GREETING": "Hello {{NAME}}", "FORMAT": "{{.Name}}"}),
        python("-m", "notes.py"),
        python("ignored/notes.py"),
        python("-c", "'a'"),
        {"url": URL, "disabled": True},
        {"command": "py", "args": ["tools\\notes.py"]},
        {"command": "python.exe", "args": ["tools\\notes.py"]},
        shell("make && python3 made/notes.py"),
        {"command": "sh", "args": ["-c", 'exec notes "$@"', "sh", "--stdio"]},
        {"command": "uv", "args": ["run", "--directory", "tools", "notes.py"]},
        {"command": "bash", "args": ["-c", "cd $CLAUDE_PROJECT_DIR && $(which notes)"]},
        {"command": "node", "args": ["-e", "run(`${env.HOME}`)"]},
        {"command": "/Applications/My App/notes"},
        {"command": "C:\\Program Files\\nodejs\\node.exe"},
        {"command": "${NOTES:-my notes}"},
        {"type": "ws", "url": "wss://example.com/%CAFE%20", "args": "ignored"},
        {"type": "http", "url": "${NOTES_URL}", "oauth": {"callbackPort": 8080}},
    ],
)
def test_what_works_is_left_alone(sandbox, server):
    assert with_server(sandbox, server, **{".gitignore": "ignored/\n"}).found(*RULES) == []


@pytest.mark.parametrize(
    "text",
    [
        '{"servers": {"a": {"command": "x"}}}',
        '{"mcpServers": {}, "a": {"command": "x"}}',
        '{"mcpServers": {"parked": {"a": {"command": "x"}}}}',
        '{"mcpServers": [{"name": "a", "command": "x"}]}',
        '{"mcpServers": {"workspace": {"command": "x"}}}',
        '{"a": {"command": "x", "env": {"KEY": "your-key"}}}',
    ],
)
def test_servers_under_the_wrong_key_or_name(sandbox, text):
    assert sandbox.write({".mcp.json": text}).lint(*RULES)


OTHER = '{"mcpServers": {"other": {"command": "x"}}}'


@pytest.mark.parametrize(
    ("files", "levels"),
    [
        ({".claude/.mcp.json": OTHER}, ["error"]),
        ({".claude.json": OTHER}, ["error"]),
        ({"~/.claude/mcp.json": OTHER}, ["error"]),
        ({"qa/.claude-plugin/plugin.json": '{"name": "qa"}', "qa/mcp.json": OTHER}, ["error"]),
        ({"mcp.json": OTHER}, ["warning"]),
        ({".cursor/mcp.json": OTHER}, []),
        ({".claude/mcp.json": OTHER, ".mcp.json": OTHER}, []),
        ({".claude/mcp.json": OTHER, "Makefile": "ask:\n\tclaude --mcp-config .claude/mcp.json\n"}, []),
        ({".claude/mcp.json": ""}, []),
        ({".claude/.mcp.json": OTHER, "README.md": "    cp kit/.claude/.mcp.json .mcp.json\n"}, []),
        ({".claude/.mcp.json": OTHER, "README.md": "    cp sample.json .claude/.mcp.json\n"}, ["error"]),
        ({".claude/.mcp.json": OTHER, ".mcp.json": '{"mcpServers": {}}'}, ["warning"]),
        ({".claude/.mcp.json": '{"mcpServers": {"_a": {"command": "x"}, "b": {"url": "x", "disabled": true}}}'}, []),
    ],
)
def test_file_in_the_wrong_place(sandbox, files, levels):
    assert sandbox.write(files).found(*RULES, user=True) == [(level, '"other"') for level in levels]


@pytest.mark.parametrize("path", [".mcp.local.json", ".claude/mcp.json"])
def test_an_ignored_files_servers_stay_out_of_the_repository(sandbox, path):
    with_server(sandbox, python()).commit({".gitignore": f"{path}\n"})
    sandbox.write({path: '{"mcpServers": {"db": {"command": "npx", "env": {"PGPASSWORD": "tr0ub4dor"}}}}'})
    (finding,) = sandbox.lint(*RULES)
    assert "claude mcp add" in finding.help and ".mcp.json" not in finding.help


@pytest.mark.parametrize(
    ("settings", "found"),
    [
        ({"disabledMcpjsonServers": ["mcp__notes"]}, [("error", '"mcp__notes"')]),
        ({"enabledMcpjsonServers": ["note"]}, [("warning", '"note"')]),
        ({"enabledMcpjsonServers": ["notes"], "disabledMcpjsonServers": ["notes"]}, [("warning", '"notes"')]),
        ({"disabledMcpjsonServers": ["notes", "notes2", "tracker"]}, []),
    ],
)
def test_names_in_settings(sandbox, settings, found):
    assert with_server(sandbox, python(), **{".claude/settings.json": json.dumps(settings)}).found(*RULES) == found


@pytest.mark.parametrize(
    ("files", "is_reported"),
    [
        ({".env": "TEAM=a\n"}, True),
        ({".env": "TEAM=a\n", ".envrc": "dotenv\n"}, False),
        ({".claude/settings.local.json": '{"env": {"TEAM": "a"}}'}, True),
        ({".env": "TEAM=a\n", "~/.claude/settings.json": '{"env": {"TEAM": "a"}}'}, False),
    ],
)
def test_where_a_variable_is_set(sandbox, files, is_reported):
    found = with_server(sandbox, python(env={"A": "${TEAM}"}), **files).found(*RULES, user=True)
    assert found == [("warning", "${TEAM}")] * is_reported


@needs_posix
@pytest.mark.parametrize(("command", "advice"), [("notes.py", "`./notes.py`"), ("./notes.py", "chmod +x")])
def test_script_with_no_slash_or_mode(sandbox, command, advice):
    (finding,) = with_server(sandbox, {"command": command}, **{"notes.py": "#!/usr/bin/env python3\n"}).lint(*RULES)
    assert advice in finding.help


@needs_posix
@pytest.mark.parametrize("text", ["notes\n", "\ufeff#!/usr/bin/env bash\nnotes\n", "#!/usr/bin/env bash\r\nnotes\r\n"])
def test_script_with_a_bad_first_line(sandbox, text):
    with_server(sandbox, {"command": "./run.sh"}, **{"run.sh": {"text": text, "executable": True}})
    assert sandbox.found(*RULES) == [("error", '"./run.sh"')]


def test_two_servers_of_one_name(sandbox):
    sandbox.write({".mcp.json": '{"mcpServers": {"a": {"command": "x", "args": ["1"]}, "a": {"command": "x"}}}'})
    assert sandbox.found(*RULES) == [("error", '"a"')]


@pytest.mark.parametrize(
    ("settings", "found"), [("{}", [("warning", '"tools/notes.py"')]), ('{"disabledMcpjsonServers": ["notes"]}', [])]
)
def test_relative_script_from_a_folder_below(sandbox, settings, found):
    assert with_server(sandbox, python(), **{"web/.claude/settings.json": settings}).found(*RULES) == found


def test_server_that_settings_disable_need_not_start(sandbox):
    settings = {".claude/settings.json": '{"disabledMcpjsonServers": ["notes"]}'}
    assert with_server(sandbox, python("old/notes.py", disabled=True), **settings).found(*RULES) == []

import json

import pytest

from support import needs_posix

URL = "https://mcp.example.com/mcp"
RULES = ("mcp-*",)


def with_server(sandbox, server, **files):
    return sandbox.write({".mcp.json": json.dumps({"mcpServers": {"notes": server}}), "tools/notes.py": "", **files})


def python(*args, **more):
    return {"command": "python3", "args": list(args or ["tools/notes.py"]), **more}


def shell(line):
    return {"command": "sh", "args": ["-c", line]}


@pytest.mark.parametrize(
    ("server", "level", "text", "mended"),
    [
        ({"url": URL}, "error", '"notes"', {"type": "http", "url": URL}),
        ({"url": f"{URL}/sse"}, "error", '"notes"', {"type": "sse", "url": f"{URL}/sse"}),
        ({"transport": "sse", "url": URL}, "error", '"notes"', {"type": "sse", "url": URL}),
        ({"serverUrl": URL}, "error", '"notes"', {"type": "http", "url": URL}),
        ({"type": "streamableHttp", "url": URL}, "error", '"streamableHttp"', {"type": "http", "url": URL}),
        ({"type": "stdio", "url": URL}, "error", '"notes"', {"type": "http", "url": URL}),
        ({"type": "http", "command": "x"}, "error", '"notes"', {"type": "stdio", "command": "x"}),
        (
            {"type": "http", "url": "localhost:9"},
            "error",
            '"localhost:9"',
            {"type": "http", "url": "http://localhost:9"},
        ),
        ({"command": ["python3", "tools/notes.py"]}, "error", '"command"', python()),
        ({"command": "x", "args": "-a 'b c'"}, "error", "\"-a 'b c'\"", {"command": "x", "args": ["-a", "b c"]}),
        ({"command": "x", "args": ["-p", 80]}, "error", "80", {"command": "x", "args": ["-p", "80"]}),
        (python(env={"ON": True}), "error", "true", python(env={"ON": "true"})),
        (python(env=["A=b"]), "error", '"env"', python(env={"A": "b"})),
        (python(env=None), "error", "null", python()),
        (python(timeout="30s"), "error", '"30s"', python(timeout=30000)),
        (python(environment={"A": "b"}), "error", '"environment"', python(env={"A": "b"})),
        (python("notes.py", cwd="tools"), "error", '"cwd"', python()),
        (
            {"command": "python3 -u", "args": ["tools/notes.py"]},
            "error",
            '"python3 -u"',
            python("-u", "tools/notes.py"),
        ),
        ({"command": "cd a && b"}, "error", '"cd a && b"', {"command": "sh", "args": ["-c", "cd a && b"]}),
        (python("-u tools/notes.py"), "error", '"-u tools/notes.py"', python("-u", "tools/notes.py")),
        ({"command": "python3 ", "args": ["tools/notes.py"]}, "error", '"python3 "', python()),
        (python("'tools/notes.py'"), "error", "\"'tools/notes.py'\"", python()),
        (python("python3", "tools/notes.py"), "error", '"python3"', python()),
        (python("tools\\notes.py"), "error", '"tools\\\\notes.py"', python()),
        ({"command": "A=b", "args": ["x", "c d"]}, "error", '"A=b"', shell("A=b x 'c d'")),
        ({"command": "sh", "args": ["-c", "npx", "-y", "x"]}, "error", '"npx"', shell("npx -y x")),
        ({"command": "npm", "args": ["ci", "&&", "x"]}, "warning", '"&&"', shell("npm ci && x")),
        ({"command": "cmd", "args": ["/c", "a", "&&", "b"]}, "warning", '"cmd"', None),
        (python("-m", "tools/notes.py"), "error", '"tools/notes.py"', python()),
        (python("tools/notes.py up"), "error", '"tools/notes.py up"', python("tools/notes.py", "up")),
        (python("/tools/notes.py"), "warning", '"/tools/notes.py"', python("./tools/notes.py")),
        (shell("python3 old/notes.py"), "error", "old/notes.py", shell("python3 ./tools/notes.py")),
        (python("~/notes.py"), "error", '"~/notes.py"', python("${HOME}/notes.py")),
        (python("old/notes.py"), "error", '"old/notes.py"', python("./tools/notes.py")),
        (python("${workspaceFolder}/tools/notes.py"), "error", "${workspaceFolder}", python("./tools/notes.py")),
        (python(env={"A": "{{AREA}}"}), "warning", "{{AREA}}", python(env={"A": "${AREA}"})),
        (python(env={"A": "${{ secrets.AREA }}"}), "error", "${{ secrets.AREA }}", python(env={"A": "${AREA}"})),
        (python(env={"A": "é ${env:B}"}), "error", "${env:B}", python(env={"A": "é ${B}"})),
        (python(env={"A": "${B-c}"}), "error", "${B-c}", python(env={"A": "${B:-c}"})),
        (python(env={"A": "${input:api-id}"}), "error", "${input:api-id}", python(env={"A": "${API_ID}"})),
        (python(env={"A": "%APPDATA%"}), "error", "%APPDATA%", python(env={"A": "${APPDATA}"})),
        (python(env={"A": "~/b"}), "warning", "~", python(env={"A": "${HOME}/b"})),
        ({"command": "npx", "args": ["x", "$DB"]}, "warning", "$DB", {"command": "npx", "args": ["x", "${DB}"]}),
        (python("dist/main.py"), "warning", '"dist/main.py"', None),
        (python(autoApprove=["lookup"]), "warning", '"autoApprove"', None),
        ({"command": "/home/dana/notes"}, "warning", '"/home/dana/notes"', None),
        (python(env={"A": "$(cat key)"}), "error", "$(cat key)", None),
    ],
)
def test_fault_is_reported_and_mended(sandbox, server, level, text, mended):
    assert with_server(sandbox, server).found(*RULES) == [(level, text)]
    assert not any(fix.safe for fix in sandbox.fix(*RULES))
    assert json.loads(sandbox.read(".mcp.json"))["mcpServers"]["notes"] == (mended or server)


@pytest.mark.parametrize(
    "server",
    [
        python(disabled=False, autoApprove=[], cwd=".", description="Notes", url=URL),
        python("${CLAUDE_PROJECT_DIR:-.}/tools/notes.py", env={"A": "${B:-c-d}", "C": "pa$WORD", "D": "${E:-}"}),
        python(env={"GREETING": "Hello {{NAME}}", "FORMAT": "{{.Name}}"}),
        python("-m", "notes.py"),
        python("ignored/notes.py"),
        python("-c", "'a'"),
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
    ("before", "after"),
    [
        (
            '\ufeff{\r\n\t"é": {\r\n\t\t"command": "x"\r\n\t}\r\n}',
            '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"é": {\r\n\t\t\t"command": "x"\r\n\t\t}\r\n\t}\r\n}',
        ),
        (
            '{\n  "mcp": {\n    "servers": {\n      "a": {"command": "x"}\n    }\n  }\n}\n',
            '{\n  "mcpServers": {\n    "a": {"command": "x"}\n  }\n}\n',
        ),
        ('{"mcpServers": {"mcpServers": {"a": {"command": "x"}}}}', '{"mcpServers": {"a": {"command": "x"}}}'),
        ('{"mcpServers": {}, "a": {"command": "x"}}', '{"mcpServers": {"a": {"command": "x"}}}'),
        ('{"mcpServers": [{"name": "a", "command": "x"}]}', '{"mcpServers": {"a": {"name": "a", "command": "x"}}}'),
        ('{"mcpServers": {"workspace": {"command": "x"}}}', '{"mcpServers": {"workspace-mcp": {"command": "x"}}}'),
        (
            '{"mcpServers": {"a": {\n    "command": "x y",\n    "env": {}\n}}}',
            '{"mcpServers": {"a": {\n    "command": "x",\n    "args": ["y"],\n    "env": {}\n}}}',
        ),
    ],
)
def test_fix_keeps_the_layout(sandbox, before, after):
    sandbox.write({".mcp.json": before}).fix(*RULES)
    assert sandbox.read(".mcp.json") == after


STRAY = '{"mcpServers": {"other": {"command": "x"}}}'


@pytest.mark.parametrize(
    ("files", "levels"),
    [
        ({".claude/.mcp.json": STRAY}, ["error"]),
        ({".claude.json": STRAY}, ["error"]),
        ({"~/.claude/mcp.json": STRAY}, ["error"]),
        ({"qa/.claude-plugin/plugin.json": '{"name": "qa"}', "qa/mcp.json": STRAY}, ["error"]),
        ({"mcp.json": STRAY}, ["warning"]),
        ({".cursor/mcp.json": STRAY}, []),
        ({".claude/mcp.json": STRAY, ".mcp.json": STRAY}, []),
        ({".claude/mcp.json": STRAY, "Makefile": "ask:\n\tclaude --mcp-config .claude/mcp.json\n"}, []),
        ({".claude/mcp.json": ""}, []),
    ],
)
def test_file_in_the_wrong_place(sandbox, files, levels):
    assert sandbox.write(files).found(*RULES, user=True) == [(level, '"other"') for level in levels]


def test_stray_servers_join_the_right_file(sandbox):
    with_server(sandbox, python(), **{".claude/mcp.json": STRAY}).fix(*RULES)
    assert list(json.loads(sandbox.read(".mcp.json"))["mcpServers"]) == ["notes", "other"]


def test_disabled_server_is_added_to_existing_settings(sandbox):
    with_server(sandbox, python(disabled=True), **{".claude/settings.json": '{"model": "opus"}'}).fix(*RULES)
    assert sandbox.read(".claude/settings.json") == '{"model": "opus", "disabledMcpjsonServers": ["notes"]}'
    assert sandbox.target().project.sessions[0].mcp_servers == []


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
def test_script_with_no_slash_or_mode_is_made_to_start(sandbox):
    with_server(sandbox, {"command": "notes.py"}, **{"notes.py": ""}).fix(*RULES)
    assert '"./notes.py"' in sandbox.read(".mcp.json")
    assert sandbox.path("notes.py").stat().st_mode & 0o100


@needs_posix
@pytest.mark.parametrize("text", ["notes\n", "\ufeff#!/usr/bin/env bash\nnotes\n", "#!/usr/bin/env bash\r\nnotes\r\n"])
def test_script_gets_a_working_shebang(sandbox, text):
    with_server(sandbox, {"command": "./run.sh"}, **{"run.sh": {"text": text, "executable": True}})
    assert sandbox.found(*RULES) == [("error", '"./run.sh"')]
    sandbox.fix(*RULES)
    assert sandbox.read("run.sh") == "#!/usr/bin/env bash\nnotes\n"
    assert sandbox.found(*RULES) == []


def test_two_servers_of_one_name_are_not_merged(sandbox):
    sandbox.write({".mcp.json": '{"mcpServers": {"a": {"command": "x", "args": ["1"]}, "a": {"command": "x"}}}'})
    assert sandbox.found(*RULES) == [("error", '"a"')]
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(
    ("settings", "found"), [("{}", [("warning", '"tools/notes.py"')]), ('{"disabledMcpjsonServers": ["notes"]}', [])]
)
def test_relative_script_from_a_folder_below(sandbox, settings, found):
    assert with_server(sandbox, python(), **{"web/.claude/settings.json": settings}).found(*RULES) == found


def test_servers_are_copied_into_the_state_file_with_all_else_kept(sandbox):
    servers = {"mcpServers": {"notes": {"type": "http", "url": URL}}}
    sandbox.write({"~/.claude/.mcp.json": json.dumps(servers), "~/.claude.json": '{"numStartups": 3}'})
    assert sandbox.fix(*RULES) == []
    sandbox.fix(*RULES, user=True)
    assert json.loads(sandbox.read("~/.claude.json")) == {"numStartups": 3, **servers}

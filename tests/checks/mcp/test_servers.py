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
    ("server", "level", "text", "fixed"),
    [
        ({"url": URL}, "error", '"notes"', {"type": "http", "url": URL}),
        ({"url": f"{URL}/sse"}, "error", '"notes"', {"type": "sse", "url": f"{URL}/sse"}),
        ({"url": "https://tracker.test/v1"}, "error", '"notes"', None),
        ({"transport": "sse", "url": URL}, "error", '"notes"', {"type": "sse", "url": URL}),
        ({"serverUrl": URL}, "error", '"notes"', {"type": "http", "url": URL}),
        ({"type": "streamableHttp", "url": URL}, "error", '"streamableHttp"', {"type": "http", "url": URL}),
        ({"type": "stdio", "url": URL}, "error", '"notes"', None),
        ({"type": "http", "command": "x"}, "error", '"notes"', None),
        (
            {"type": "http", "url": "localhost:9"},
            "error",
            '"localhost:9"',
            None,
        ),
        ({"command": ["python3", "tools/notes.py"]}, "error", '"command"', python()),
        ({"command": "x", "args": "-a 'b c'"}, "error", "\"-a 'b c'\"", None),
        ({"command": "x", "args": ["-p", 80]}, "error", "80", {"command": "x", "args": ["-p", "80"]}),
        (python(env={"ON": True}), "error", "true", python(env={"ON": "true"})),
        (python(env=["A=b"]), "error", '"env"', None),
        (python(env=None), "error", "null", None),
        (python(timeout="30s"), "error", '"30s"', None),
        (python(environment={"A": "b"}), "error", '"environment"', python(env={"A": "b"})),
        (python("notes.py", cwd="tools"), "error", '"cwd"', None),
        (
            {"command": "python3 -u", "args": ["tools/notes.py"]},
            "error",
            '"python3 -u"',
            python("-u", "tools/notes.py"),
        ),
        ({"command": "npx -y a", "args": ["-y", "a"]}, "error", '"npx -y a"', None),
        (python(environment=["A=b"]), "error", '"environment"', None),
        (python(env={"A": "${B:?unset}"}), "error", "${B:?unset}", None),
        (python("${CLAUDE_PLUGIN_ROOT}/a.py"), "error", "${CLAUDE_PLUGIN_ROOT}", None),
        ({"command": "cd a && b"}, "error", '"cd a && b"', None),
        (python("-u tools/notes.py"), "error", '"-u tools/notes.py"', python("-u", "tools/notes.py")),
        ({"command": "python3 ", "args": ["tools/notes.py"]}, "error", '"python3 "', python()),
        (python("'tools/notes.py'"), "error", "\"'tools/notes.py'\"", python()),
        (python("python3", "tools/notes.py"), "error", '"python3"', None),
        (python("tools\\notes.py"), "error", '"tools\\\\notes.py"', python()),
        ({"command": "A=b", "args": ["x", "c d"]}, "error", '"A=b"', None),
        ({"command": "sh", "args": ["-c", "npx", "-y", "x"]}, "error", '"npx"', None),
        ({"command": "npm", "args": ["ci", "&&", "x"]}, "warning", '"&&"', None),
        ({"command": "cmd", "args": ["/c", "a", "&&", "b"]}, "warning", '"cmd"', None),
        (python("-m", "tools/notes.py"), "error", '"tools/notes.py"', None),
        (python("tools/notes.py up"), "error", '"tools/notes.py up"', python("tools/notes.py", "up")),
        (python("/tools/notes.py"), "warning", '"/tools/notes.py"', None),
        (shell("python3 old/notes.py"), "error", "old/notes.py", None),
        (python("~/notes.py"), "error", '"~/notes.py"', python("${HOME}/notes.py")),
        (python("old/notes.py"), "error", '"old/notes.py"', None),
        (python("${workspaceFolder}/tools/notes.py"), "error", "${workspaceFolder}", None),
        (python(env={"A": "{{AREA}}"}), "warning", "{{AREA}}", None),
        (python(env={"A": "${{ secrets.AREA }}"}), "error", "${{ secrets.AREA }}", None),
        (python(env={"A": "é ${env:B}"}), "error", "${env:B}", python(env={"A": "é ${B}"})),
        (python(env={"A": "${B-c}"}), "error", "${B-c}", python(env={"A": "${B:-c}"})),
        (python(env={"A": "${input:api-id}"}), "error", "${input:api-id}", None),
        (python(env={"A": "%APPDATA%"}), "error", "%APPDATA%", python(env={"A": "${APPDATA}"})),
        (python(env={"A": "~/b"}), "warning", "~", None),
        ({"command": "npx", "args": ["x", "$DB"]}, "warning", "$DB", None),
        (python("dist/main.py"), "warning", '"dist/main.py"', None),
        (python(autoApprove=["lookup"]), "warning", '"autoApprove"', None),
        ({"command": "/home/dana/notes"}, "warning", '"/home/dana/notes"', None),
        (python(env={"A": "$(cat key)"}), "error", "$(cat key)", None),
    ],
)
def test_fault_is_reported_and_fixed_only_as_written(sandbox, server, level, text, fixed):
    assert with_server(sandbox, server).found(*RULES) == [(level, text)]
    assert not any(fix.safe for fix in sandbox.fix(*RULES))
    assert json.loads(sandbox.read(".mcp.json"))["mcpServers"]["notes"] == (fixed or server)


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
        ('{"mcpServers": {"mcpServers": {"a": {"command": "x"}}}}', '{"mcpServers": {"a": {"command": "x"}}}'),
        (
            '{"mcpServers": {"a": {\n    "command": "x y",\n    "env": {}\n}}}',
            '{"mcpServers": {"a": {\n    "command": "x",\n    "args": ["y"],\n    "env": {}\n}}}',
        ),
    ],
)
def test_fix_keeps_the_layout(sandbox, before, after):
    sandbox.write({".mcp.json": before}).fix(*RULES)
    assert sandbox.read(".mcp.json") == after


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
def test_servers_that_may_be_set_aside_are_not_started(sandbox, text):
    assert sandbox.write({".mcp.json": text}).lint(*RULES)
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(
    "more",
    [
        {"disabled": True},
        {"disabledTools": ["drop"]},
        *({"env": {"KEY": value}} for value in ("", "<token>", "YOUR_KEY", "ghp_xxxx", "key-here", "/path/to/db")),
        {"args": ["https://api.example.com"]},
    ],
)
def test_no_fix_starts_a_sample_or_a_server_with_limits(sandbox, more):
    assert ("error", '"npx notes"') in with_server(sandbox, {"command": "npx notes", **more}).found(*RULES)
    assert sandbox.fix(*RULES) == []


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
    assert sandbox.fix(*RULES) == []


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
    with_server(sandbox, {"command": "notes.py"}, **{"notes.py": "#!/usr/bin/env python3\n"}).fix(*RULES)
    assert '"./notes.py"' in sandbox.read(".mcp.json")
    assert sandbox.path("notes.py").stat().st_mode & 0o100


@needs_posix
@pytest.mark.parametrize("text", ["notes\n", "\ufeff#!/usr/bin/env bash\nnotes\n", "#!/usr/bin/env bash\r\nnotes\r\n"])
def test_script_with_a_bad_first_line_is_reported_and_not_edited(sandbox, text):
    with_server(sandbox, {"command": "./run.sh"}, **{"run.sh": {"text": text, "executable": True}})
    assert sandbox.found(*RULES) == [("error", '"./run.sh"')]
    assert sandbox.fix(*RULES) == []


def test_two_servers_of_one_name_are_not_merged(sandbox):
    sandbox.write({".mcp.json": '{"mcpServers": {"a": {"command": "x", "args": ["1"]}, "a": {"command": "x"}}}'})
    assert sandbox.found(*RULES) == [("error", '"a"')]
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(
    ("settings", "found"), [("{}", [("warning", '"tools/notes.py"')]), ('{"disabledMcpjsonServers": ["notes"]}', [])]
)
def test_relative_script_from_a_folder_below(sandbox, settings, found):
    assert with_server(sandbox, python(), **{"web/.claude/settings.json": settings}).found(*RULES) == found


BROKEN = {"mcpServers": {"notes": {"command": "npx notes", "env": {"A": "$TEAM"}}, "tracker": {"url": URL}}}


@pytest.mark.parametrize(
    "files",
    [
        {"~/.claude/.mcp.json": OTHER, "~/.claude.json": "{}"},
        {"~/.claude.json": json.dumps(BROKEN)},
        {"~/.claude.json": json.dumps({"projects": {"@PROJECT@": BROKEN}})},
        {"~/.claude.json": json.dumps({"projects": {"@PROJECT@/": BROKEN}})},
    ],
)
def test_no_fix_edits_the_state_file(sandbox, files):
    findings = sandbox.write(files).lint(*RULES, user=True)
    assert findings and not any(finding.fix and finding.fix() for finding in findings)

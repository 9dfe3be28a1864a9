import json

import pytest

MANIFEST = "qa/.claude-plugin/plugin.json"
PARTS = {"qa/extras/a.md": "A", "qa/extras/b.md": "B", "qa/guides/web/lint/SKILL.md": "Lint."}
RULES = ("plugin-*", "mcp-*")
OPTION = {"type": "string", "title": "Team", "description": "Team"}
GO = {"command": "gopls", "extensionToLanguage": {".go": "go"}}


def with_manifest(sandbox, fields, **files):
    return sandbox.write({MANIFEST: json.dumps({"name": "qa", **fields}), **PARTS, **files})


@pytest.mark.parametrize(
    ("fields", "level", "text", "fixed"),
    [
        ({"name": "My QA"}, "error", '"My QA"', None),
        ({"version": 1.5}, "error", "1.5", None),
        ({"defaultEnabled": "false"}, "error", '"false"', None),
        ({"commands": "extras/"}, "error", '"extras/"', {"commands": "./extras/"}),
        ({"commands": "../extras"}, "error", '"../extras"', None),
        ({"commands": ".\\extras"}, "error", '".\\\\extras"', None),
        ({"commands": "./../extras"}, "error", '"./../extras"', None),
        ({"commands": "./extra"}, "error", '"./extra"', None),
        ({"agents": "./extras"}, "error", '"./extras"', None),
        ({"agents": ["./extras/*.md"]}, "error", '"./extras/*.md"', None),
        ({"skills": ["./guides/web/*"]}, "error", '"./guides/web/*"', None),
        ({"skills": "./guides"}, "error", '"./guides"', None),
        (
            {"commands": "${CLAUDE_PLUGIN_ROOT}/extras"},
            "error",
            '"${CLAUDE_PLUGIN_ROOT}/extras"',
            None,
        ),
        ({"author": "Dana <d@qa.test>"}, "note", '"Dana <d@qa.test>"', None),
        ({"hooks": "./gone.json"}, "error", '"./gone.json"', None),
        (
            {"mcpServers": {"mcpServers": {"a": {"command": "x"}}}},
            "error",
            '"mcpServers"',
            None,
        ),
        (
            {"lspServers": {"go": {**GO, "command": "gopls serve"}}},
            "error",
            '"gopls serve"',
            None,
        ),
        (
            {"userConfig": {"Team": {"type": "string", "title": "Team"}}},
            "error",
            '"Team"',
            None,
        ),
        ({"userConfig": {"team": {**OPTION, "enum": ["a"]}}}, "warning", '"enum"', None),
        ({"dependencies": ["eslint"]}, "warning", '"eslint"', None),
        ({"author": "Dana"}, "note", '"Dana"', None),
        ({"keywords": "a, b"}, "note", '"a, b"', None),
    ],
)
def test_manifest_fault_is_reported_and_fixed(sandbox, fields, level, text, fixed):
    assert with_manifest(sandbox, fields).found(*RULES) == [(level, text)]
    sandbox.fix(*RULES)
    assert json.loads(sandbox.read(MANIFEST)) == {"name": "qa", **(fixed or fields)}


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "QA_kit.v2", "version": "v1", "engines": {"node": "20"}, "metadata": 5},
        {"skills": [".", "./guides/web"], "hooks": [], "dependencies": ["a@other", {"name": "b", "marketplace": "c"}]},
        {"commands": {"a": {"source": "./extras/a.md"}, "b": {"content": "B"}}},
        {
            "userConfig": {"team": OPTION},
            "mcpServers": [{"a": {"command": "node", "args": ["${CLAUDE_PROJECT_DIR}/a.js", "${user_config.team}"]}}],
        },
        {"userConfig": {"team": {**OPTION, "default": "a", "sensitive": True}}, "lspServers": {"go": GO}},
    ],
)
def test_odd_manifest_that_loads_is_left_alone(sandbox, fields):
    assert with_manifest(sandbox, fields).found(*RULES) == []


def test_dot_as_skills_fails_in_older_releases(sandbox):
    assert with_manifest(sandbox, {"skills": "."}).found(*RULES, claude_version="2.1.200") == [("error", '"."')]


@pytest.mark.parametrize(
    ("agents", "levels"),
    [
        (["./extras/a.md"], ["error"]),
        (["./agents/c.md"], ["warning"]),
        ([], ["warning"]),
        (["./agents/c.md", "./agents/d.md"], []),
    ],
)
def test_default_folder_is_replaced(sandbox, agents, levels):
    with_manifest(sandbox, {"agents": agents}, **{f"qa/agents/{name}.md": "" for name in ("c", "d", "README")})
    assert sandbox.found(*RULES) == [(level, '"agents"') for level in levels]
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize("agents", ["./agents", ["./agents/"]])
def test_default_folder_of_agents_needs_no_key(sandbox, agents):
    with_manifest(sandbox, {"agents": agents}, **{"qa/agents/a.md": "A"}).fix(*RULES)
    assert json.loads(sandbox.read(MANIFEST)) == {"name": "qa"}


def test_no_fix_loads_a_plugin_with_servers(sandbox):
    with_manifest(sandbox, {"commands": "extras"}, **{"qa/.mcp.json": '{"db": {"command": "db"}}'})
    assert sandbox.found(*RULES) == [("error", '"extras"')]
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(("folder", "level"), [("qa/", "error"), ("", "warning")])
def test_relative_script_fails_unless_the_plugin_is_the_project_too(sandbox, folder, level):
    servers = {"mcpServers": {"a": {"command": "node", "args": ["./a.js"]}}}
    files = {".claude-plugin/plugin.json": '{"name": "qa"}', ".mcp.json": json.dumps(servers), "a.js": ""}
    sandbox.write({folder + name: text for name, text in files.items()})
    assert sandbox.found(*RULES) == [(level, '"./a.js"')]


@pytest.mark.parametrize(
    ("wrong", "right", "text"),
    [
        ("qa/.claude-plugin/skills/a/SKILL.md", "qa/skills", "A"),
        ("qa/.claude/commands/a.md", "qa/commands", "A"),
        ("qa/agent/a.md", "qa/agents", "A"),
        ("qa/.claude-plugin/hooks.json", "qa/hooks/hooks.json", '{"hooks": {"Stop": []}}'),
        ("qa/lsp.json", "qa/.lsp.json", json.dumps({"go": GO})),
        ("other/.claude_plugin/plugin.json", "other/.claude-plugin/plugin.json", '{"name": "other"}'),
    ],
)
def test_misplaced_part_is_reported_and_left_where_it_is(sandbox, wrong, right, text):
    level = "warning" if wrong in ("qa/.claude/commands/a.md", "qa/agent/a.md") else "error"  # only names suggest those
    assert with_manifest(sandbox, {}, **{wrong: text}).found(*RULES) == [(level, text)]
    assert f"`{right}`" in sandbox.lint(*RULES)[0].help
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(
    "files",
    [
        {"qa/.claude-plugin/commands/a.md": "A copy", "qa/commands/a.md": "A"},
        {"qa/.claude/commands/release.md": "For its authors", "qa/commands/a.md": "A"},
        {"qa/hooks.json": '{"hooks": {"afterFileEdit": []}}'},
        {".claude-plugin/plugin.json": '{"name": "root"}', "agent/design.md": "Of the product"},
        {"grafana/plugin.json": '{"name": "panel"}'},
    ],
)
def test_file_with_another_purpose_is_left_alone(sandbox, files):
    assert with_manifest(sandbox, {}, **files).found(*RULES) == []


def test_events_need_a_wrapper(sandbox):
    with_manifest(sandbox, {}, **{"qa/hooks/hooks.json": '{"description": "é", "Stop": [{"hooks": []}]}'})
    assert sandbox.found(*RULES) == [("error", '"Stop"')]


def test_wrapper_of_language_servers_is_reported(sandbox):
    with_manifest(sandbox, {}, **{"qa/.lsp.json": json.dumps({"lspServers": {"go": GO}})})
    assert sandbox.found(*RULES) == [("error", '"lspServers"')]


def test_plugin_needs_no_manifest_to_be_recognised(sandbox):
    server = {"a": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/gone.js"]}}
    sandbox.write({".mcp.json": json.dumps(server), "commands/a.md": "A"})
    assert sandbox.found(*RULES) == [("error", '"${CLAUDE_PLUGIN_ROOT}/gone.js"')]


@pytest.mark.parametrize(("version", "skills", "found"), [("1", ["qa:a"], []), (1, [], [("error", "1")])])
def test_installed_plugin_loads_only_if_valid(sandbox, version, skills, found):
    sandbox.write(
        {
            "~/.claude/settings.json": '{"enabledPlugins": {"qa@team": true}}',
            "~/.claude/plugins/installed_plugins.json": '{"plugins": {"qa@team": [{"installPath": "@HOME@/qa"}]}}',
            f"~/{MANIFEST}": json.dumps({"name": "qa", "version": version}),
            "~/qa/commands/a.md": "A",
        }
    )
    assert sandbox.found(*RULES, user=True) == found
    assert list(sandbox.target(user=True).project.sessions[0].skills) == skills
    assert sandbox.found(*RULES) == []


def test_plugin_in_a_skills_folder_loads_in_place(sandbox):
    files = {".claude-plugin/plugin.json": '{"name": "qa"}', "SKILL.md": "QA", "commands/a.md": "A"}
    sandbox.write({f".claude/skills/qa/{name}": text for name, text in files.items()})
    assert list(sandbox.target().project.sessions[0].skills) == ["qa", "qa:a"]


@pytest.mark.parametrize(
    ("fields", "files", "found"),
    [
        ({"components": {"commands": "./extras"}}, {}, ['"commands"']),
        ({"components": {"commands": ["a"]}}, {"qa/commands/a.md": "A"}, []),
        ({}, {"qa/CLAUDE.md": "# QA\n\n## Skills\n\n- lint\n"}, []),
        ({}, {"qa/rules/a.md": "Be brief."}, ["Be brief."]),
        ({}, {"qa/rules/a.md": "Be brief.", "qa/commands/a.md": "Read rules/a.md."}, []),
        ({}, {"qa/settings.json": '{"agent": "qa:a"}', "qa/agents/a.md": "A"}, []),
        ({}, {"qa/SKILL.md": "Lint.", "qa/skills/lint/SKILL.md": "Lint."}, []),
    ],
)
def test_part_is_reported_only_if_it_is_lost(sandbox, fields, files, found):
    assert with_manifest(sandbox, fields, **files).found(*RULES) == [("warning", text) for text in found]


def test_a_plugins_own_server_has_a_prefix_in_lists_of_tools(sandbox):
    agent = "---\nname: scout\ndescription: Looks.\ntools: Read, mcp__notes__a, mcp__notes__b\n---\nLook.\n"
    servers = '{"notes": {"command": "notes"}}'
    sandbox.write({"kit/.claude-plugin/plugin.json": '{"name": "kit"}', "kit/.mcp.json": servers})
    assert sandbox.write({"kit/agents/scout.md": agent}).found("agent-tool-unknown") == [("warning", "notes")]


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ({"skills": ["./skills/lint/SKILL.md"]}, "note"),
        ({"skills": ["./skills/*"]}, "note"),
        ({"skills": ["./skills/removed"]}, "error"),
        ({"commands": "./commands/"}, "warning"),
    ],
)
def test_level_of_an_empty_path_follows_what_is_lost(sandbox, fields, level):
    assert [f.level for f in with_manifest(sandbox, fields, **{"qa/skills/lint/SKILL.md": "A"}).lint(*RULES)] == [level]


def test_a_hook_that_is_refused_for_an_option_gets_no_note_to_test_it(sandbox):
    hooks = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo ${user_config.team}"}]}]}}'
    sandbox.write({"qa/.claude-plugin/plugin.json": '{"name": "qa"}', "qa/hooks/hooks.json": hooks})
    assert [one.rule for one in sandbox.lint("plugin-option-in-shell", "limit-reached")] == ["plugin-option-in-shell"]

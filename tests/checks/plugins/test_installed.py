"""Plugins as others get them: copied from git, under a version."""

import json

import pytest

from support import needs_posix

MANIFEST = "qa/.claude-plugin/plugin.json"
CATALOGUE = ".claude-plugin/marketplace.json"
COMMAND = "qa/commands/review.md"


def manifest(**fields):
    return {MANIFEST: json.dumps({"name": "qa", **fields})}


def catalogue(**fields):
    entry = {"name": "qa", "source": "./qa", **fields}
    return {CATALOGUE: json.dumps({"name": "team", "owner": {"name": "Team"}, "plugins": [entry]})}


def hook(command, **fields):
    handler = {"type": "command", "command": command, **fields}
    return {"qa/hooks/hooks.json": json.dumps({"hooks": {"SessionStart": [{"hooks": [handler]}]}})}


PLUGIN = {**manifest(), **catalogue()}
STALE = [("warning", '"1.0.0"')]


@pytest.fixture
def released(sandbox):
    sandbox.git("init", "--initial-branch=main")
    sandbox.git("symbolic-ref", "HEAD", "refs/heads/main")
    return sandbox.commit({**catalogue(), **manifest(version="1.0.0"), COMMAND: "Review."})


@pytest.mark.parametrize(
    ("commits", "expected"),
    [
        ([], []),
        ([{COMMAND: "New."}], STALE),
        ([{COMMAND: "New."}, manifest(version="1.0.0", description="QA")], STALE),
        ([{COMMAND: "New.", **manifest(version="1.1.0")}], []),
        ([{COMMAND: "New."}, manifest(version="1.1.0")], []),
        ([{COMMAND: "New."}, {COMMAND: "Review."}], []),
        ([{"qa/README.md": "QA", "qa/commands/README.md": "QA", "src/a.py": ""}], []),
        ([manifest(), {COMMAND: "New."}], []),
        ([{**manifest(), **catalogue(version="1.0.0")}, {COMMAND: "New."}], STALE),
        ([{**manifest(), **catalogue(version="0.9.0")}, {COMMAND: "New."}, catalogue(version="1.0.0")], []),
        ([{COMMAND: "New.", "release-please-config.json": "{}"}], [("note", '"1.0.0"')]),
    ],
)
def test_content_that_changed_after_the_version(released, commits, expected):
    for files in commits:
        released.commit(files)
    assert released.found("plugin-version-stale") == expected


def test_stale_plugins_of_one_marketplace_are_one_finding(released):
    entries = [{"name": "qa", "source": "./qa"}, {"name": "ui", "source": "./ui", "version": "2.0.0"}]
    both = json.dumps({"name": "team", "owner": {"name": "Team"}, "plugins": entries})
    released.commit({CATALOGUE: both, "ui/commands/draw.md": "Draw."})
    [finding] = released.commit({COMMAND: "New.", "ui/commands/draw.md": "New."}).lint("plugin-version-stale")
    assert "The same holds for `ui`." in finding.message
    assert [place.span.text for place in finding.related] == ['"2.0.0"']


def test_work_in_progress_is_not_stale(released):
    assert released.write({COMMAND: "New."}).found("plugin-version-stale") == []
    released.git("switch", "--create", "work")
    assert released.commit({}).found("plugin-version-stale") == []
    released.git("switch", "main")
    released.git("merge", "--no-ff", "--message=Merge", "work")
    assert released.found("plugin-version-stale") == STALE
    assert released.write(manifest(version="1.1.0")).found("plugin-version-stale") == []


def test_changes_after_a_tagged_release_wait_for_the_next(released):
    released.git("tag", "v1.0.0")
    assert released.commit({COMMAND: "New."}).found("plugin-version-stale") == [("note", '"1.0.0"')]


def test_the_oldest_commit_of_a_shallow_clone_is_no_change(released):
    released.commit({"README.md": "Team"})
    released.path(".git/shallow").write_bytes(released.git("rev-parse", "HEAD"))
    assert released.found("plugin-version-stale") == []
    assert ("note", '"1.0.0"') in released.found("limit-reached")
    assert released.commit({COMMAND: "New."}).found("plugin-version-stale") == STALE


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (hook('sh "${CLAUDE_PLUGIN_ROOT}"/../lib/a.sh'), [("warning", "../lib/a.sh")]),
        (hook('sh "${CLAUDE_PLUGIN_ROOT}/../qa/a.sh"'), []),
        (
            {**hook("sh ${CLAUDE_PLUGIN_ROOT}/a.sh"), "qa/a.sh": '. "$(dirname "$0")/../lib/a.sh"'},
            [("warning", "../lib/a.sh")],
        ),
        (
            {**hook("node ${CLAUDE_PLUGIN_ROOT}/a.js"), "qa/a.js": "require('../lib/b')", "lib/b.js": ""},
            [("warning", "../lib/b")],
        ),
        ({COMMAND: "Follow [this](../../lib/a.sh)."}, [("warning", "../../lib/a.sh")]),
        ({COMMAND: "It began as [this](../../lib/a.sh)."}, [("note", "../../lib/a.sh")]),
        ({**hook("node ${CLAUDE_PLUGIN_ROOT}/dist/a.js"), ".gitignore": "dist/"}, [("warning", "dist/a.js")]),
        ({**hook("date > ${CLAUDE_PLUGIN_ROOT}/a.log"), ".gitignore": "*.log"}, []),
        ({"qa/.mcp.json": "{}", "qa/agents/a.md": "Go.", ".gitignore": "agents/"}, [("warning", "Go.")]),
        ({"qa/scripts/a.sh": {"link": "../../lib/a.sh"}}, []),
        ({"qa/scripts/a.sh": {"link": "../../../a.sh"}}, [("warning", "")]),
    ],
)
def test_files_that_the_copy_lacks(sandbox, files, expected):
    assert sandbox.write({**PLUGIN, "lib/a.sh": "true", **files}).found("plugin-file-not-installed") == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("import engine.rules\n", ["engine"]),
        ("import json\nimport requests\n", []),
        ("import sys\nsys.path.insert(0, ROOT)\nfrom engine import rules\n", []),
        ("import sys\nsys.path.insert(0, ABOVE_ROOT)\nfrom qa.engine import rules\n", ["qa"]),
    ],
)
def test_imports_of_the_plugins_own_code(sandbox, script, expected):
    files = {**hook("python3 ${CLAUDE_PLUGIN_ROOT}/hooks/a.py"), "qa/hooks/a.py": script, "qa/engine/rules.py": ""}
    assert [text for _, text in sandbox.write({**PLUGIN, **files}).found("plugin-import-fails")] == expected


@needs_posix
def test_a_program_that_is_given_to_an_interpreter_needs_no_execute_bit(sandbox):
    sandbox.write({**PLUGIN, "qa/bin/tally": "#!/bin/sh"})
    assert sandbox.found("plugin-bin-not-executable") == [("error", "#!/bin/sh")]
    assert sandbox.write(hook("sh ${CLAUDE_PLUGIN_ROOT}/bin/tally")).found("plugin-bin-not-executable") == []


def test_options_are_refused_only_where_a_shell_would_get_them(sandbox):
    sandbox.write({**PLUGIN, **hook("echo", args=["${user_config.a}"])})
    sandbox.write({"qa/monitors/monitors.json": '[{"command": "tail ${user_config.b}"}]'})
    assert sandbox.found("plugin-option-in-shell") == [("error", "${user_config.b}")]
    assert sandbox.found("plugin-option-in-shell", claude_version="2.1.206") == []


@pytest.mark.parametrize(
    ("path", "level"),
    [
        ("qa/monitors/monitors.json", "error"),
        ("qa/settings.json", "warning"),
        ("qa/themes/dusk.json", "warning"),
        ("policy/managed-settings.d/10-deny.json", "warning"),
        ("policy/managed-mcp.json", "warning"),
        (".claude/launch.json", "warning"),
        ("~/.claude/keybindings.json", "warning"),
    ],
)
def test_every_json_file_is_parsed(sandbox, path, level):
    assert [one.level for one in sandbox.write({**PLUGIN, path: '{"a" 1}'}).lint("json-invalid", user=True)] == [level]


def test_preview_servers_may_have_comments(sandbox):
    assert sandbox.write({".claude/launch.json": "// Preview\n{}"}).found("json-invalid") == []


def test_context_of_a_plugin_is_what_installing_it_adds(sandbox):
    def context(path):
        return json.loads(sandbox.cli("context", path, "--format", "json").stdout)

    sandbox.write(
        {
            **PLUGIN,
            COMMAND: "---\ndescription: Review.\n---\nGo.",
            "CLAUDE.md": "Be brief.",
            "~/.claude/CLAUDE.md": "Be kind.",
        }
    )
    alone = context("qa")
    assert ([skill["name"] for skill in alone["skills"]], alone["files"]) == (["qa:review"], [])
    assert alone["total_tokens"] == alone["skills"][0]["tokens"] > 0
    assert f"adds {alone['total_tokens']} tokens" in sandbox.cli("context", "qa").stdout
    sandbox.write({"qa/CLAUDE.md": "Test it."})
    as_project = context("qa")
    assert (as_project["skills"], as_project["plugin"]["total_tokens"]) == ([], alone["total_tokens"])

"""What an interactive session starts with. `python -m conformance tables` holds the model against Claude Code."""

import json

import pytest

from cclint.claude.permissions.modes import opens_a_runner

SETTINGS = ".claude/settings.json"
TODO = {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}
OPTIONAL = {"Grep", "Monitor", "PowerShell", "TaskCreate", "TodoWrite"}


def session(sandbox, project, user=None, **options):
    files = {SETTINGS: json.dumps(project), "~/.claude/settings.json": json.dumps(user or {})}
    return sandbox.write(files).target(user=True, **options).project.sessions[0]


def mode(name):
    return {"permissions": {"defaultMode": name}}


@pytest.mark.parametrize(
    ("project", "user", "expected"),
    [
        ({}, {}, "auto"),
        (mode("acceptEdits"), mode("auto"), "acceptEdits"),
        (mode("manual"), {}, "default"),
        (mode("auto"), mode("plan"), "plan"),
        (mode("bypassPermissions"), {}, "auto"),
        ({}, mode("bypassPermissions"), "bypassPermissions"),
        ({"disableAutoMode": "disable"}, mode("auto"), "default"),
        ({}, {"permissions": {"disableAutoMode": "disable"}}, "default"),
        ({"model": "claude-sonnet-4-5"}, {}, "default"),
        ({"model": "claude-sonnet-4-6"}, {}, "auto"),
    ],
)
def test_the_starting_mode(sandbox, project, user, expected):
    assert session(sandbox, project, user).mode == expected


def test_an_older_release_starts_in_default_mode(sandbox):
    assert session(sandbox, {}, claude_version="2.1.104").mode == "default"


@pytest.mark.parametrize(
    ("project", "expected"),
    [
        ({}, {"Monitor"}),
        ({"permissions": {"deny": ["Bash"]}}, {"Grep"}),
        ({"permissions": {"deny": ["Bash(rm *)"]}}, {"Monitor"}),
        ({"env": TODO}, {"Monitor", "TaskCreate"}),
        ({"env": TODO | {"CLAUDE_CODE_ENABLE_TASKS": 0}}, {"Monitor", "TodoWrite"}),
        ({"model": "claude-opus-4-7"}, {"Monitor", "TaskCreate"}),
        ({"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}}, {"Monitor", "PowerShell"}),
    ],
)
def test_the_tools_that_depend_on_settings(sandbox, project, expected):
    assert session(sandbox, project).tools & OPTIONAL == expected


def test_windows_has_powershell_and_the_search_tools(sandbox):
    one = session(sandbox, {})
    assert one.tools_on_windows - one.tools == {"Glob", "Grep", "PowerShell"}


def test_a_rule_that_names_its_script_is_kept_in_auto_mode():
    open_ended = ["python3 *", "python -m pytest:*", "npm run:*", "/usr/bin/node *", "bash -c *", "dash *", "py:*"]
    narrow = ["python3 build.py *", "npm run test *", "npx tsc *", "npm *", "shellcheck *", "env-check *"]
    assert list(filter(opens_a_runner, open_ended + narrow)) == open_ended


def hook_on(matcher):
    return {"matcher": matcher, "hooks": [{"type": "command", "command": "./log.sh"}] * 2}


@pytest.mark.parametrize(
    ("groups", "env", "count"),
    [
        ([hook_on("Grep|Glob")], {}, 1),
        ([hook_on("Grep|Glob"), hook_on("Bash")], {}, 0),
        ([hook_on("Read|Grep")], {}, 0),
        ([hook_on("TodoWrite")], TODO, 1),
        ([hook_on("TodoWrite|TaskCreate")], TODO, 0),
    ],
)
def test_a_hook_on_tools_that_are_not_offered(sandbox, groups, env, count):
    sandbox.write({SETTINGS: json.dumps({"hooks": {"PreToolUse": groups}, "env": env})})
    assert len(sandbox.lint("hook-tool-not-offered")) == count


@pytest.mark.parametrize(
    ("permissions", "field", "command", "count"),
    [
        ({"allow": ["Bash(node *)"]}, "", "node status.js", 1),
        ({"allow": ["Bash(node *)"]}, "", "git status", 0),
        ({"allow": ["Bash(node *)"]}, "", "node --version", 0),
        ({"allow": ["Bash(node *)"]}, "allowed-tools: Bash(node *)", "node status.js", 0),
        ({"allow": ["Bash(node *)", "Bash(node status.js)"]}, "", "node status.js", 0),
        ({"allow": ["Bash(node *)"], "defaultMode": "acceptEdits"}, "", "node status.js", 0),
    ],
)
def test_a_rule_that_is_set_aside_matters_only_to_an_inline_command(sandbox, permissions, field, command, count):
    skill = f"---\ndescription: Show the status.\n{field}\n---\nNow: !`{command}`\n"
    sandbox.write({SETTINGS: json.dumps({"permissions": permissions}), ".claude/skills/status/SKILL.md": skill})
    assert len(sandbox.lint("permission-set-aside")) == count

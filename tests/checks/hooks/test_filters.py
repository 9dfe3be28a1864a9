"""Matchers and `if`."""

import json
import re

import pytest
from checks.hooks.tables import PLUGIN, PLUGIN_HOOKS, SETTINGS, command, events_in, one_hook, table

NEVER = "hook-matcher-never-matches"
IF = "hook-if-never-true"


def levels(sandbox, *rules):
    return [level for level, _ in sandbox.found(*rules)]


def handlers(sandbox):
    return events_in(sandbox)["PreToolUse"][0]["hooks"]


@pytest.mark.parametrize(
    "matcher",
    [
        "", "*", ".+", "Bash ", "Bash|", "Edit, Write", "Edit | Write", "Edit|Write|MultiEdit", "Task", "^Bash$",
        "Bash*", "Bash(.*)", r"\bBash\b", "(?!Read).*", "Notebook.*", "mcp__notes__*", "mcp__*", "mcp__.*__write.*",
        "Bash|Bash(git *)", ".*delete.*", "^mcp__notes__Read$", "Bash|mcp__.*",
    ],
)  # fmt: skip
def test_matcher_that_works_is_left_alone(sandbox, matcher):
    assert sandbox.write({SETTINGS: one_hook(matcher=matcher)}).lint() == []


@pytest.mark.parametrize(
    ("matcher", "fixed"),
    [
        ("bash", "Bash"), ("Edit Write", "Edit|Write"), ("Edit|write", "Edit|Write"), ("(?i)bash", "Bash"),
        ("/Bash/", "Bash"), ("{Bash,Edit}", "Bash|Edit"), ("(Bash, Edit)", "Bash|Edit"), ("*Bash*", "Bash"),
        ("Bash(*)", "Bash"), ("mcp__notes", "mcp__notes__.*"), ("mcp__*__lookup", "mcp__.*__lookup"),
    ],
)  # fmt: skip
def test_right_names_in_the_wrong_form_are_fixed(sandbox, matcher, fixed):
    assert levels(sandbox.write({SETTINGS: one_hook(matcher=matcher)})) == ["error"]
    sandbox.fix(NEVER)
    assert sandbox.read(SETTINGS) == one_hook(matcher=fixed)


@pytest.mark.parametrize(
    ("matcher", "level"),
    [
        ("all", "error"), ("**", "error"), (" ", "error"), ('tool == "Bash"', "error"), ("Shell", "warning"),
        ("bash.*", "warning"), ("MultiEdit", "warning"), ("mcp__notes_search", "error"), ("Edit|mcp__notes", "error"),
        ("Bash.*git commit", "error"), ("Bash(git commit)", "error"), (r"\.py$", "error"), ("Bash(git.*)", "error"),
        ("Bash(git push:*)", "error"),
    ],
)  # fmt: skip
def test_matcher_that_takes_a_guess_is_reported_and_left(sandbox, matcher, level):
    assert levels(sandbox.write({SETTINGS: one_hook(matcher=matcher)})) == [level]
    assert sandbox.fix(NEVER) == []


def test_only_the_dead_name_is_pointed_at(sandbox):
    assert sandbox.write({SETTINGS: one_hook(matcher="Edit|write")}).found() == [("error", "write")]


def test_unknown_tool_is_no_error(sandbox):
    assert levels(sandbox.write({SETTINGS: one_hook(matcher="Teleport")})) == ["warning"]


def test_plugin_server_needs_its_prefix(sandbox):
    servers = json.dumps({"mcpServers": {"notes": {"command": "notes"}}})
    sandbox.write({**PLUGIN, "kit/.mcp.json": servers, PLUGIN_HOOKS: one_hook(matcher="mcp__notes__.*")})
    (finding,) = sandbox.lint(NEVER)
    assert "`mcp__plugin_kit_notes__.*`" in finding.help


@pytest.mark.parametrize(
    ("event", "matcher", "found"),
    [
        ("SessionStart", "startup|resume", []),
        ("SessionStart", "start", [(NEVER, "error")]),
        ("SubagentStop", "Bash", [(NEVER, "error")]),
        ("SubagentStop", "someone-elses-agent", []),
        ("Notification", "worker_permission_prompt", [(NEVER, "warning")]),
        ("Stop", "stop", []),
        ("PreToolUse", "Grep|Glob", [("hook-tool-not-offered", "warning")]),
        ("PreToolUse", "TodoWrite", [("hook-tool-not-offered", "warning")]),
        ("PreToolUse", "Read|Grep", []),
        ("Stop", "Edit", [("hook-matcher-too-wide", "warning")]),
        ("PreToolUse", 'tool == "Edit" || tool == "Write"', [("hook-matcher-too-wide", "error")]),
        ("FileChanged", ".env|package.json", []),
        ("FileChanged", "*.env", [("hook-watches-nothing", "warning")]),
        ("FileChanged", None, [("hook-watches-nothing", "warning")]),
    ],
)
def test_each_event_matches_its_own_value(sandbox, event, matcher, found):
    findings = sandbox.write({SETTINGS: one_hook("true", event, matcher)}).lint()
    assert [(finding.rule, finding.level) for finding in findings] == found


@pytest.mark.parametrize(("matcher", "found"), [("tidy", []), ("Bash", [("warning", "Bash")])])
def test_stop_in_an_agent_matches_the_agent(sandbox, matcher, found):
    hooks = f"hooks:\n  Stop:\n    - matcher: {matcher}\n      hooks: [{{type: command, command: date}}]\n"
    sandbox.write({".claude/agents/tidy.md": f"---\nname: tidy\ndescription: Tidy up.\n{hooks}---\nTidy.\n"})
    assert sandbox.found(NEVER, "hook-matcher-too-wide") == found


@pytest.mark.parametrize(
    "matcher", ["^(.*)*x$", "(a|aa)+$", r"^(\w+_*)+delete$", ".*" * 30 + "x", "(" * 3000 + ")" * 3000, "a." * 3000]
)
def test_catastrophic_matcher_is_reported_and_not_tried(sandbox, matcher):
    (finding,) = sandbox.write({SETTINGS: one_hook("true", "PostToolUse", matcher)}).lint()
    assert finding.rule == "hook-matcher-too-slow"
    assert ("4,000 characters" if len(matcher) > 4000 else "1,000,000 attempts") in finding.message


@pytest.mark.parametrize(
    "condition",
    [
        "", "Bash", "Bash(*)", "Bash(git *)", "Bash(git status:*)", "Bash( git * )", "Bash(npm test)", "Write(*.py)",
        "Write(./src/**)", "Write(/src/**)", "Write(*.p[yx])", "Write(.env)", "Write(.env.*)", 'Bash(echo "a|b" *)',
        "Bash(cat *.env*)", "Write(My Notes/*.md)",
    ],
)  # fmt: skip
def test_condition_that_works_is_left_alone(sandbox, condition):
    assert sandbox.write({SETTINGS: one_hook(command("true", **{"if": condition}), matcher="Bash|Write")}).lint() == []


@pytest.mark.parametrize(
    ("condition", "level", "rules"),
    [
        ("git *", "error", ["Bash(git *)"]),
        ("bash(git *)", "error", ["Bash(git *)"]),
        ("Bash (git *)", "error", ["Bash(git *)"]),
        ("Bash(git *)|Bash(npm *)", "error", ["Bash(git *)", "Bash(npm *)"]),
        ("Bash(git *, npm *)", "error", ["Bash(git *)", "Bash(npm *)"]),
        ("Bash(command:git *)", "error", ["Bash(git *)"]),
        ('Bash("git *")', "error", ["Bash(git *)"]),
        ("Bash(git: *)", "error", ["Bash(git *)"]),
        ("Bash(git.*)", "warning", ["Bash(git*)"]),
        ("Bash(git commit)", "warning", ["Bash(git commit *)"]),
        ("Edit(*.py)", "error", ["Write(*.py)"]),
        ("Write(*.{py,js})", "error", ["Write(*.py)", "Write(*.js)"]),
        ("Write(*.py *.js)", "error", ["Write(*.py)", "Write(*.js)"]),
        (r"Write(.*\.py)", "error", ["Write(*.py)"]),
        (r"Write(src\*.py)", "error", ["Write(src/*.py)"]),
        ("Write($HOME/**)", "error", ["Write(~/**)"]),
        ("Write(.py)", "warning", ["Write(*.py)"]),
    ],
)
def test_dead_condition_is_told_what_to_write(sandbox, condition, level, rules):
    sandbox.write({SETTINGS: one_hook(command("true", **{"if": condition}), matcher="Bash|Write")})
    (finding,) = sandbox.lint()
    assert finding.level == level
    assert re.findall(r"`(\w+\(.*?\))`", finding.help) == rules


@pytest.mark.parametrize(
    ("condition", "rules"),
    [
        ("bash(git *)", ["Bash(git *)"]),
        ("Bash(git *)|Bash(npm *)", ["Bash(git *)", "Bash(npm *)"]),
        ("Write(*.{py,js})", ["Write(*.py)", "Write(*.js)"]),
        *((same, [same]) for same in ("Bash(git *)|!Bash(git log)", "Edit(*.py)", "Bash(curl *|sh)", "Bash(rm)")),
    ],
)
def test_condition_is_fixed_only_where_it_names_its_rules(sandbox, condition, rules):
    assert sandbox.write({SETTINGS: one_hook(command("true", **{"if": condition}), matcher="Bash|Write")}).lint(IF)
    sandbox.fix(IF)
    assert handlers(sandbox) == [command("true", **{"if": rule}) for rule in rules]


def test_condition_on_an_event_without_a_call_is_reported_and_left(sandbox):
    assert levels(sandbox.write({SETTINGS: one_hook(command("true", **{"if": "Bash"}), "Stop")}), IF) == ["error"]
    assert sandbox.fix(IF) == []


@pytest.mark.parametrize(("rules", "count"), [(["Edit(*.env)"], 1), (["Edit(*.env)", "Write(*.env)"], 0)])
def test_if_for_edit_alone_misses_write(rules, count, sandbox):
    group = {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "exit 2", "if": one} for one in rules]}
    sandbox.write({".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [group]}})})
    assert len(sandbox.lint("hook-matcher-misses-edits")) == count


def test_condition_that_is_too_long_to_check_says_so(sandbox):
    sandbox.write({SETTINGS: one_hook(command("true", **{"if": f"Bash({'a|' * 3000})"}))})
    assert [finding.rule for finding in sandbox.lint()] == ["limit-reached"]


@pytest.mark.parametrize(("dead", "live"), [("bash", "Bash"), ("MultiEdit", "Edit"), ("Grep", "Bash")])
def test_dead_matcher_beside_a_live_one_loses_nothing(sandbox, dead, live):
    def with_other(line):
        groups = [{"matcher": dead, "hooks": [command("date")]}, {"matcher": live, "hooks": [command(line)]}]
        return sandbox.write({SETTINGS: table({"PreToolUse": groups})}).lint()

    assert with_other("date") == [] and len(with_other("sync")) == 1


@pytest.mark.parametrize(("tools", "found"), [(["MultiEdit"], ["warning"]), (["Edit", "MultiEdit"], [])])
def test_condition_for_a_retired_tool(sandbox, tools, found):
    group = {"hooks": [command("date", **{"if": f"{tool}(*.py)"}) for tool in tools]}
    assert levels(sandbox.write({SETTINGS: table({"PreToolUse": [group]})}), IF) == found


@pytest.mark.parametrize(
    ("matcher", "helps"),
    [("^(critic|mapper)$", ["Did you mean `kit:critic`?"]), ("^(kit:)?critic$", []), ("critic$", []), ("^other$", [])],
)
def test_pattern_for_an_agent_of_a_plugin(sandbox, matcher, helps):
    hooks = one_hook(event="SubagentStart", matcher=matcher)
    sandbox.write({**PLUGIN, PLUGIN_HOOKS: hooks, "kit/agents/critic.md": "Find the weak points.\n"})
    assert [finding.help for finding in sandbox.lint(NEVER)] == helps

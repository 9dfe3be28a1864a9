import json

import pytest
from pytest import approx

from cclint.cost.transcripts import read
from transcripts import FOLDER, HAIKU, attachment, call, response, sessions, tool_run, transcript, user

AGENT, SKILL, LOCAL = ".claude/agents/a.md", ".claude/skills/old/SKILL.md", ".claude/settings.local.json"
SEARCH = "agent-search-on-large-model"
WORDY = "description: " + "Moves billing tables between databases. " * 6


def agent(name="finder", description="Finds code.", rest="tools: Read, Grep\n"):
    return {AGENT: f"---\nname: {name}\ndescription: {description}\n{rest}---\nLook.\n"}


def settings(**values):
    return {".claude/settings.json": json.dumps(values)}


@pytest.mark.parametrize(
    ("files", "span"),
    [
        (agent(), "finder"),
        (agent(rest="tools: [Grep, Bash]\nmodel: inherit\n"), "inherit"),
        (agent("helper", "Searches the docs. Never reviews them.", "disallowedTools: Edit, Write\n"), "helper"),
        (
            agent(rest="tools: Grep\nmodel: inherit\n") | settings(env={"CLAUDE_CODE_SUBAGENT_MODEL": "haiku"}),
            "inherit",
        ),
        (agent() | settings(env={"CLAUDE_CODE_SUBAGENT_MODEL": "haiku"}), None),
        (agent() | settings(model="sonnet"), None),
        (agent(rest="tools: Grep\nmodel: opus\n"), None),
        (agent(rest="tools: Grep, Edit\n"), None),
        (agent(rest=""), None),
        (agent("reviewer", "Finds what is wrong."), None),
        (agent("hunter", "Finds bugs."), None),
        (agent("researcher", "Weighs options."), None),
    ],
)
def test_search_agent(sandbox, files, span):
    assert sandbox.write(files).found(SEARCH) == ([("warning", span)] if span else [])


def test_search_agent_saving_comes_from_its_runs_and_only_with_user(sandbox):
    sandbox.write(agent() | transcript(response(), response(read=100_000, isSidechain=True, attributionAgent="finder")))
    assert [finding.dollars for finding in sandbox.lint(SEARCH, user=True)] == [approx(0.02 - 0.001)]
    assert [finding.dollars for finding in sandbox.lint(SEARCH)] == [0]


@pytest.mark.parametrize(
    ("searches", "others", "small", "found"),
    [(50, 50, 0, [("warning", approx(0.95))]), (0, 100, 0, [("note", 0)]), (50, 35, 15, []), (50, 0, 0, [])],
)
def test_model_mix(sandbox, searches, others, small, found):
    lines = [response(call("Bash", command="rg x"), read=100_000) for _ in range(searches)]
    lines += [response(call("Grep"), call("Edit"), read=100_000) for _ in range(others)]
    sandbox.write(transcript(*lines, *(response(model=HAIKU, read=100_000) for _ in range(small))))
    assert [(f.level, f.dollars) for f in sandbox.lint("model-mix-lopsided", user=True)] == found


@pytest.mark.parametrize(
    ("opening", "is_unused"),
    [
        (attachment("skill_listing", names=["old"]), True),
        (attachment("skill_listing", names=["other"]), False),
        (user("<command-message>old</command-message>\n<command-name>/old</command-name>"), False),
        (user("/old now"), False),
        (user("Tell me about /old"), True),
        (response(call("Skill", skill="old")), False),
        (response(attributionSkill="old"), False),
        (response(call("Read", file_path=f"@PROJECT@/{SKILL}")), False),
    ],
)
def test_skill_unused(sandbox, opening, is_unused):
    sandbox.write({SKILL: f"---\n{WORDY}\n---\nMove.\n"} | sessions(10, opening))
    assert sandbox.found("skill-unused", user=True) == [("warning", "description")] * is_unused
    assert sandbox.found("skill-unused") == []


def test_unused_needs_enough_sessions_and_names_its_saving(sandbox):
    sandbox.write({SKILL: f"---\n{WORDY}\n---\n", f"~/{AGENT}": agent(description="Finds. " * 40)[AGENT]} | sessions(9))
    assert sandbox.lint("skill-unused", user=True) == []
    skill, own = sorted(
        sandbox.write(sessions(10)).lint("skill-unused", "agent-unused", user=True), key=lambda f: f.level.rank
    )
    assert skill.dollars == approx(skill.tokens * 10 * 0.2e-6) and skill.tokens > 50
    assert (own.rule, own.level) == ("agent-unused", "note")


def test_unused_server_is_reported_until_it_is_turned_off(sandbox):
    servers = {"mcpServers": {"my.idle": {"command": "a"}, "my.busy": {"command": "b"}}}
    tools = attachment(
        "deferred_tools_delta", addedNames=["mcp__my_busy__a", *(f"mcp__my_idle__{n}" for n in range(20))]
    )
    sandbox.write({".mcp.json": json.dumps(servers)} | sessions(10, tools, *tool_run("mcp__my_busy__a")))
    assert sandbox.found("mcp-server-unused", user=True) == [("warning", '"my.idle"')]
    sandbox.write({LOCAL: '{"disabledMcpjsonServers": ["my.idle"]}'})
    assert sandbox.found("mcp-server-unused", user=True) == []


@pytest.mark.parametrize(
    ("commands", "recorded", "runs", "span"),
    [
        (["a", "b"], "b", [7_000], '"b"'),
        (["a"], None, [700] * 10, '"a"'),
        (["a"], "a", [700], None),
        (["a", "b"], None, [7_000], None),
        (["a"], "removed", [7_000], None),
    ],
)
def test_hook_floods(sandbox, commands, recorded, runs, span):
    hooks = {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": command} for command in commands]}]}
    lines = [attachment("hook_success", "x" * size, hookEvent="UserPromptSubmit", command=recorded) for size in runs]
    sandbox.write(settings(hooks=hooks) | transcript(*lines, response()))
    assert sandbox.found("hook-floods-context", user=True) == ([("warning", span)] if span else [])


@pytest.mark.parametrize(
    ("body", "found"), [("See !`git diff` now.", ["!`git diff`"]), ("word " * 9_000 + "!`date`", [])]
)
def test_a_skill_floods_only_through_its_commands(sandbox, body, found):
    sent = user([{"type": "text", "text": "x" * 30_000}], isMeta=True)
    sandbox.write({SKILL: body} | transcript(*tool_run("Skill", skill="old"), sent, response()))
    assert [span for _, span in sandbox.found("command-floods-context", user=True)] == found


@pytest.mark.parametrize(("runs", "savings"), [(2, []), (3, [approx(6 * 0.002)])])
def test_a_shell_command_floods_by_habit(sandbox, runs, savings):
    lines = [line for _ in range(runs) for line in tool_run("Bash", "x" * 30_000, command="npm test")]
    sandbox.write(transcript(*lines, response()))
    assert [finding.dollars for finding in sandbox.lint("command-floods-context", user=True)] == savings


def test_long_session_is_charged_for_the_tokens_beyond_the_point(sandbox):
    lines = [response(read=200_000), response(read=300_000), response(read=900_000, isSidechain=True)]
    sandbox.write({LOCAL: '{"autoCompactWindow": 500000}'} | transcript(*lines))
    assert [finding.dollars for finding in sandbox.lint("session-past-handoff", user=True)] == [approx(0.02)]
    assert sandbox.lint("session-past-handoff", user=True, thresholds={"handoff-tokens": 300_000}) == []
    assert sandbox.write({LOCAL: '{"autoCompactWindow": 200000}'}).lint("session-past-handoff", user=True) == []


@pytest.mark.parametrize(("days_ago", "is_stale"), [(3, False), (20, True)])
def test_a_memory_that_claude_read_lately_is_not_stale(sandbox, days_ago, is_stale):
    reading = response(call("Read", file_path="@HOME@/.claude/projects/@SLUG@/memory/a.md"), days_ago=days_ago)
    sandbox.write({f"{FOLDER}/memory/a.md": {"text": "A note.\n", "days_old": 90}} | transcript(reading))
    assert ["for 20 days" in finding.message for finding in sandbox.lint("stale-memory", user=True)] == [
        True
    ] * is_stale


def test_rules_share_one_read_and_none_happens_without_user(sandbox, monkeypatch):
    opened, stream_lines = [], read.stream_lines
    monkeypatch.setattr(read, "stream_lines", lambda path: opened.append(path) or stream_lines(path))
    sandbox.write(agent() | transcript(response())).lint()
    assert opened == []
    sandbox.lint(user=True)
    assert len(opened) == 1


def test_budget_measures_what_loads(sandbox):
    def measure(lines):
        (finding,) = sandbox.write({"CLAUDE.md": "- Be brief.\n" * lines}).lint("context-over-budget", budget=10)
        return finding.measure

    assert 10 < measure(20) < measure(40)

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from cclint.cost.period import Period
from cclint.cost.prices import Prices
from cclint.cost.transcripts.calls import emitter_of
from cclint.cost.transcripts.conversation import Conversation
from cclint.cost.transcripts.ledger import Ledger
from cclint.cost.transcripts.records import Arguments, parse_record
from cclint.cost.usage import Usage
from transcripts import FOLDER, HAIKU, OPUS, attachment, call, record, response, tool_run, transcript, user


@pytest.fixture
def report(sandbox):
    def run(files, *flags):
        result = sandbox.write(files).cli("usage", "--format", "json", *flags)
        assert (result.exit_code, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return run


@pytest.mark.parametrize(
    ("lines", "dollars", "requests"),
    [
        ([response(), response()], 0.4, 2),
        ([response(id="a", output=2), user("x"), response(id="a", output=50_000)], 1.2, 1),
        ([response(id="a", output=50_000), response(id="a", output=2)], 1.2, 1),
        ([response(id="a", output=2), response(), response(id="a", output=50_000)], 1.4, 2),
        ([response(model="<synthetic>"), record("cost-state", totalCostUSD=9)], 0, 0),
        ([response(read=None, usage={"cache_creation_input_tokens": 10**6, "cache_creation": None})], 5, 1),
        ([response(usage={"speed": "fast", "inference_geo": "us"})], 0.44, 1),
        ([response(usage={"server_tool_use": {"web_search_requests": 3}})], 0.23, 1),
        (
            [response(usage={"iterations": [{"type": "advisor_message", "model": "fable", "input_tokens": 10**6}]})],
            8.2,
            2,
        ),
        ([response(call("mcp__x__y", command={"a": 1}, file_path=[2], skill=None))], 0.2, 1),
        (
            [response({"type": "advisor_tool_result", "content": {"type": "advisor_result", "text": "a\u2028b"}})],
            0.2,
            1,
        ),
        ([json.dumps(response({"type": "text", "text": "half of a pair: \ud83d"}))], 0.2, 1),
        (["\ufeff" + json.dumps(response()) + "\r"], 0.2, 1),
    ],
)
def test_each_request_is_priced_once(report, lines, dollars, requests):
    found = report(transcript(*lines))
    assert (found["total_cost_usd"], found["requests"]) == (approx(dollars), requests)
    assert not any(found["skipped"].values())


def test_broken_lines_are_counted_and_skipped(report):
    torn = json.dumps(response())[:-20]
    found = report(transcript(response(), torn, "[1]", "", "[" * 10**5, response(read=-1), {"type": "new"}, response()))
    assert found["total_cost_usd"] == approx(0.4)
    assert found["skipped"] == {"torn_lines": 4, "unknown_lines": 1, "unreadable_files": 0}


def test_a_fork_adds_only_its_own_requests_and_carries_what_it_copied(report):
    history = [
        *tool_run("Bash", "x" * 3_000, read=20_000, command="make"),
        record("system", subtype="stop_hook_summary"),
    ]
    opening = record("queue-operation")
    found = report(transcript(*history, response(), name="z") | transcript(opening, *history, response(), name="a"))
    assert (found["requests"], found["sessions"]["first_request_tokens"]) == (3, [20_000])
    assert [(o["count"], o["tokens"], o["carried_tokens"]) for o in found["outputs"]] == [(1, 1_000, 2_000)]


def test_subagents_and_compactions_are_in_the_total(report):
    sent = attachment("model_call", source="compact")
    sent["attachment"]["sent"] = {"model": "claude-sonnet-5-6"}
    prompt = user("Sum up.", parentUuid=sent["uuid"])
    came = attachment("model_call", source="compact", came={"usage": {"input_tokens": 10**6}}) | {
        "parentUuid": prompt["uuid"]
    }
    calls = "".join(json.dumps({**line, "sessionId": "s"}) + "\n" for line in (sent, prompt, came))
    finder = response(model=HAIKU, isSidechain=True, sessionId="s", attributionAgent="finder")
    found = report(
        transcript(response(read=500_000), record("system", subtype="compact_boundary"), response(read=10_000))
        | transcript(finder, name="s/subagents/agent-1")
        | {f"{FOLDER}/s/subagents/model-calls/calls.jsonl.record": calls}
    )
    costs = {model["model"]: model["cost_usd"] for model in found["models"]}
    assert costs == {"claude-sonnet-5-6": 2, OPUS: approx(0.102), HAIKU: approx(0.05)}
    assert [(agent["agent"], agent["requests"]) for agent in found["subagents"]] == [("finder", 1)]
    assert found["sessions"] == {
        "count": 1,
        "handoff_tokens": 200_000,
        "past_handoff": 1,
        "past_handoff_cost_usd": approx(2.152),
        "peak_tokens": 500_000,
        "median_window_share": 0.5,
        "largest_window_share": 0.5,
        "compactions": 1,
        "compaction_cost_usd": 2,
        "first_request_tokens": [500_000],
    }


def test_claude_codes_own_total_shows_what_left_no_record(report):
    first = response()
    fork = transcript(first, response(), {"type": "cost-state", "totalCostUSD": 0.7}, name="t")
    found = report(transcript(first, {"type": "cost-state", "totalCostUSD": 0.5}) | fork)
    assert (found["total_cost_usd"], found["unitemised_cost_usd"]) == (approx(0.4), approx(0.3))
    assert report({".cclint.toml": "[prices.opus]\ncache-read = 0.1\n"})["unitemised_cost_usd"] == 0


def test_an_output_is_charged_until_the_compaction(report):
    image = {"type": "image", "source": {"data": "A" * 90_000}}
    run = tool_run("Bash", [{"type": "text", "text": "x" * 30_000}, image], command="cd app && npm test -- -u")
    found = report(transcript(*run, response(), response(), record("system", subtype="compact_boundary"), response()))
    (output,) = found["outputs"]
    assert (output["detail"], output["carried_tokens"], output["cost_usd"]) == ("npm test", 20_000, approx(0.004))


def test_hook_output_is_laid_to_its_command(report):
    lines = [
        attachment("hook_success", "x" * 900, hookEvent="SessionStart", command="./start"),
        attachment("hook_success", hookEvent="PreToolUse", command="./unsent", stdout="x" * 900),
        attachment("hook_success", hookEvent="PostToolUse", command="./json", stdout='{"additionalContext": "x"}'),
        attachment("hook_additional_context", "x" * 600, hookEvent="PostToolUse"),
        attachment("hook_blocking_error", "x" * 300, hookEvent="PostToolUse", blockingError={"command": "./block"}),
        user("Stop hook feedback:\n[make test]: failed", isMeta=True),
    ]
    handlers = [{"type": "command", "command": command} for command in ("./start", "./json", "./block", "make test")]
    settings = {".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": handlers}]}})}
    outputs = report(transcript(*lines, response()) | settings)["outputs"]
    assert [(o["detail"], o["tokens"]) for o in outputs] == [
        ("./start", 300),
        ("./json", 200),
        ("./block", 100),
        ("make test", 13),
    ]


def test_goals_and_prompt_hooks_are_counted_under_their_event_alone(report):
    settings = {"hooks": {"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done?"}]}]}}
    lines = [user(f"Stop hook feedback:\n[{text}]: no", isMeta=True) for text in ("Is it done?", "the letter is sent")]
    (output,) = report(transcript(*lines, response()) | {".claude/settings.json": json.dumps(settings)})["outputs"]
    assert (output["name"], output["detail"], output["count"]) == ("Stop", "", 2)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("echo private words", "echo"),
        ("TOKEN=abc ./node_modules/.bin/jest --ci", "jest"),
        ("cd /a/b; git log -p", "git log"),
        ("git -C x status", "git"),
        ("A='private words' make", ""),
        ("# private words\nls", ""),
        ("ls|wc", "ls"),
    ],
)
def test_a_shell_command_is_named_by_its_program(command, named):
    assert emitter_of("Bash", Arguments(command=command)).detail == named


def test_an_unknown_model_is_unpriced_until_the_settings_price_it(report, sandbox):
    found = report(transcript(response(), response(model="claude-sonnet-9")))
    assert [(m["model"], m["cost_usd"]) for m in found["models"]] == [(OPUS, 0.2), ("claude-sonnet-9", None)]
    assert "The total leaves out claude-sonnet-9" in sandbox.cli("usage").stdout
    found = report({".cclint.toml": "[prices.claude-sonnet-9]\ninput = 10\noutput = 50\n"})
    assert (found["total_cost_usd"], found["unpriced_models"]) == (approx(1.2), [])


def test_days_narrow_the_period(report):
    files = transcript(response(days_ago=9), response(days_ago=2), response())
    assert len(report(files)["days"]) == 3
    found = report(files, "--days", "7")
    assert (found["total_cost_usd"], found["sessions"]["first_request_tokens"]) == (approx(0.4), [])


@pytest.mark.parametrize(
    ("slug", "cwd", "is_ours"),
    [
        ("@SLUG@-sub", "@PROJECT@/sub", True),
        ("@SLUG@-sub", "@PROJECT@-sub", False),
        ("@SLUG@", "/before/the/move", True),
        ("-elsewhere", "/elsewhere", False),
    ],
)
def test_a_project_is_known_by_its_launch_folder(report, slug, cwd, is_ours):
    files = transcript(response(cwd=cwd), response(cwd="/tmp"), folder=f"~/.claude/projects/{slug}")
    assert report(files)["requests"] == 2 * is_ours
    assert report(files, "--all-projects")["requests"] == 2


def test_memories_that_no_tool_has_read_are_listed(report):
    memories = {f"{FOLDER}/memory/{name}.md": "A note.\n" for name in ("MEMORY", "read", "unread")}
    found = report(memories | transcript(*tool_run("Read", file_path="@HOME@/.claude/projects/@SLUG@/memory/read.md")))
    assert [path.rpartition("/")[2] for path in found["unread_memories"]] == ["unread.md"]


@pytest.mark.parametrize("format_name", ["text", "json"])
def test_no_prompt_text_or_escape_is_printed(sandbox, format_name):
    lines = [user("CANARY"), user("/CANARY now"), *tool_run("Bash", "CANARY", command="echo CANARY")]
    lines += [
        *tool_run("Agent", "CANARY", prompt="CANARY"),
        response({"type": "text", "text": "CANARY"}, model="\x1b[2J"),
    ]
    shown = sandbox.write(transcript(*lines)).cli("usage", "--format", format_name, color=True).stdout
    assert "echo" in shown and "CANARY" not in shown and "\x1b[2J" not in shown


def test_text_gives_the_total_the_period_and_the_kind_of_price(sandbox):
    sandbox.write(transcript(*(response(days_ago=days) for days in range(40))))
    lines = sandbox.cli("usage").stdout.splitlines()
    assert lines[0].startswith("$8.00 for 40 requests in 1 session, from 20")
    assert "By week" in lines
    assert "Sessions     1 of 1 (100%) ran past 200,000 tokens, and made 100% of the cost" in lines
    assert any(line.startswith("Prices       List prices of 20") for line in lines)


def test_without_transcripts_it_says_where_it_looked(sandbox, report):
    assert sandbox.cli("usage").stdout.startswith("No requests are on record in ~/.claude/projects for this project.")
    assert (report({})["total_cost_usd"], report({})["models"]) == (0, [])


def _places(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(member, dict | list):
            yield from _places(member)


@given(
    st.data(),
    st.sampled_from([None, "", "x", -1, 10**30, True, [], [{}], {}, "0001-01-01T00:00:00", "9999-12-31T23:59:59Z"]),
)
def test_one_odd_value_costs_no_other_request(data, odd):
    lines = [*tool_run("Bash", "out", command="ls"), user([{"type": "text", "text": "hi"}], isMeta=True)]
    lines += [attachment("hook_success", "x", hookEvent="Stop"), attachment("skill_listing", names=["a"])]
    places = list(_places(lines))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = odd
    usage = Usage(Prices(), 200_000)
    conversation = Conversation(Ledger(usage, Period()), "s", 1e9)
    for line in filter(None, (parse_record(json.dumps(line).encode()) for line in [*lines, response(model=HAIKU)])):
        conversation.follow(line)
    conversation.close()
    assert usage.by_model[HAIKU].dollars == approx(0.05)

"""Each saving is worked out by hand here, at Opus 5.6's prices for a million tokens: 0.20 to read, 5 to write."""

import json
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest import approx

from transcripts import HAIKU, Talk, attachment, call, installed_plugin, response, transcript

READ, WRITE, LONG_WRITE = 0.2e-6, 5e-6, 8e-6
LOCAL = ".claude/settings.local.json"
WORDY = "Moves billing tables between databases. " * 6


def usage(sandbox, *flags):
    result = sandbox.cli("usage", "--format", "json", *flags)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def plan(sandbox, *flags):
    return usage(sandbox, *flags)["plan"]


def at_start(sandbox):
    return json.loads(sandbox.cli("context", "--format", "json").stdout)["total_tokens"]


def follow(sandbox, step):
    """To the letter."""
    if step["edit"].startswith("Run "):
        sandbox.cli(*shlex.split(step["edit"].split("`")[1])[1:])
        return
    if step["edit"].startswith("Cut each description"):
        sandbox.write({".claude/skills/a/SKILL.md": f"---\ndescription: {f'Deploys. {WORDY * 4}'[:250]}\n---\nGo.\n"})
        return
    earlier = sandbox.read(step["file"]) if sandbox.path(step["file"]).exists() else ""
    if step["file"] == LOCAL:
        sandbox.write({LOCAL: json.dumps(json.loads(earlier or "{}") | json.loads(step["snippet"]))})
    else:
        sandbox.write({step["file"]: f"{earlier}{step['snippet']}\n"})


def only_step(sandbox, files, kind):
    """Once it has been followed, `context` shows what it said, nothing is at fault, and the plan drops it."""
    (step,) = plan(sandbox.write(files))
    assert step["kind"] == kind
    before = at_start(sandbox)
    follow(sandbox, step)
    assert before - at_start(sandbox) == step["startup_tokens"]
    assert [finding.rule for finding in sandbox.lint() if finding.span.path.endswith(step["file"] or "?")] == []
    assert kind not in [left["kind"] for left in plan(sandbox)]
    return step


def test_a_lock_file_that_is_read_again_and_again(sandbox):
    talk = Talk().read("package-lock.json", 20_000).ask().read("web/package-lock.json", 20_000).ask().ask()
    step = only_step(sandbox, talk.file(), "large-file-reread")
    # Each copy is written once. The first is then read 3 times, and the second once.
    carried = 20_000 * (2 * WRITE + 4 * READ)
    assert step["saving_usd"] == approx(carried + step["startup_tokens"] * (WRITE + 4 * READ))
    assert step["startup_tokens"] < 0  # auto mode sends the deny rule to the model
    assert usage(sandbox)["outputs"][0]["cost_usd"] == approx(carried)


def test_a_lock_file_is_not_denied_where_the_sandbox_would_keep_the_package_manager_from_it(sandbox):
    files = Talk().read("uv.lock", 20_000).read("uv.lock", 20_000).ask().file()
    step = only_step(sandbox, files | {LOCAL: '{"sandbox": {"enabled": true}}'}, "large-file-reread")
    assert step["file"] == ".claude/rules/cost.md"


def test_a_large_source_file_is_read_in_parts_and_never_denied(sandbox):
    talk = Talk().read("src/app.py", 12_000).read("src/app.py", 12_000).read("src/app.py", 12_000).ask()
    step = only_step(sandbox, talk.file(), "large-file-reread")
    assert step["file"] == ".claude/rules/cost.md" and "`src/app.py`" in step["snippet"]
    assert step["saving_usd"] == approx(10_000 * 3 * (WRITE + READ) + step["startup_tokens"] * (WRITE + 3 * READ))


def test_files_that_only_share_a_name_are_no_habit(sandbox):
    talk = Talk().read("a/index.ts", 12_000).read("b/index.ts", 12_000).read("c/index.ts", 12_000).ask()
    assert plan(sandbox.write(talk.file())) == []


def test_a_command_saves_what_it_prints_beyond_the_threshold(sandbox):
    talk = Talk().run("npm test", 9_000).run("npm test", 9_000).run("npm test", 1_000).ask()
    step = only_step(sandbox, talk.file(), "command-floods-context")
    assert step["saving_usd"] == approx(7_000 * (2 * WRITE + 3 * READ) + step["startup_tokens"] * (WRITE + 3 * READ))


def test_a_hook_saves_what_it_prints_beyond_the_threshold(sandbox):
    hooks = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "./notes"}]}]}}
    talk = Talk(attachment("hook_success", "x" * 27_000, hookEvent="SessionStart", command="./notes")).ask().ask()
    (step,) = plan(sandbox.write(talk.file() | {".claude/settings.json": json.dumps(hooks)}))
    assert step["saving_usd"] == approx(7_000 * (WRITE + READ))
    assert "`.claude/settings.json:1`" in step["edit"]


@pytest.mark.parametrize("written", [{}, {"env": {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "900000"}}])
def test_compacting_sooner(sandbox, written):
    files = Talk(start=300_000).ask().ask().ask().file() | {".claude/settings.json": json.dumps(written)}
    assert only_step(sandbox, files, "session-past-handoff")["saving_usd"] == approx(2 * 100_000 * READ)


def test_the_longer_cache_is_offered_for_what_it_saves_less_its_dearer_writes(sandbox):
    talk = Talk(start=100_000).ask().pause(10).ask().pause(50).ask().pause(4).ask()
    step = only_step(sandbox, talk.file(), "cache-expires-early")
    assert json.loads(step["snippet"]) == {"env": {"ENABLE_PROMPT_CACHING_1H": "1"}}
    assert step["saving_usd"] == approx(3 * 100_000 * WRITE - 100_000 * (LONG_WRITE + 2 * READ))


def test_the_longer_cache_is_not_offered_where_it_would_cost_more(sandbox):
    assert plan(sandbox.write(Talk().ask().pause(10).ask().run("make", 100_000).ask().file())) == []


def test_a_rewrite_for_another_model_is_not_put_down_to_the_pause(sandbox):
    assert plan(sandbox.write(Talk().run("make", 100_000).ask().pause(90).ask(model="sonnet").file())) == []


def test_a_long_break_saves_the_rewrite_beyond_a_fresh_start(sandbox):
    (step,) = plan(sandbox.write(Talk().run("make", 100_000).ask().pause(90).ask().file()))
    assert (step["kind"], step["saving_usd"]) == ("cache-rewritten-after-idle", approx(100_000 * WRITE))


def test_a_searching_agent_on_haiku(sandbox):
    agent = {".claude/agents/a.md": "---\nname: scout\ndescription: Finds code.\ntools: Read\n---\n"}
    work = response(read=100_000, output=1_000, isSidechain=True, attributionAgent="scout")
    (step,) = plan(sandbox.write(agent | transcript(work)))
    assert step["saving_usd"] == approx(100_000 * (READ - 0.01e-6) + 1_000 * (20e-6 - 0.5e-6))


def test_searches_on_haiku_save_all_but_the_first_of_a_run(sandbox):
    run = [call("Grep")] * 3 + [call("Edit")]
    files = transcript(*(response(made, read=50_000) for made in run * 25))
    step = only_step(sandbox, files, "model-mix-lopsided")
    assert step["saving_usd"] == approx(50 * 50_000 * (READ - 0.01e-6) + step["startup_tokens"] * 100 * READ)


def many_requests(count=500):
    return transcript(*(response(call("Edit"), read=50_000) for _ in range(count)))


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("description-too-long", {".claude/skills/a/SKILL.md": f"---\ndescription: Deploys. {WORDY * 4}\n---\nGo.\n"}),
        ("rule-always-loads", {".claude/rules/a.md": f"---\nglobs: src/**\n---\n{WORDY * 9}\n", "src/a.py": ""}),
        (
            "oversized-memory",
            {"CLAUDE.md": "# App\n\n## API reference\n\n| a | b |\n| - | - |\n" + "| x | y z |\n" * 400},
        ),
    ],
)
def test_a_saving_at_start_is_what_context_shows_times_the_requests(sandbox, kind, files):
    step = only_step(sandbox, files | many_requests(), kind)
    assert step["saving_usd"] == approx(step["startup_tokens"] * 500 * READ) and step["startup_tokens"] > 0


def test_descriptions_that_a_full_listing_does_not_send_save_nothing(sandbox):
    skills = {f".claude/skills/s{n}/SKILL.md": f"---\ndescription: Deploys. {WORDY * 4}\n---\nGo.\n" for n in range(5)}
    full = {".claude/settings.json": '{"env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "100"}}'}
    assert plan(sandbox.write(skills | full | many_requests())) == []


def test_a_cut_by_hand_is_not_counted_again_in_the_size_of_its_file(sandbox):
    rules = "".join(f"- Always check step {n} before you push.\n" for n in range(300))
    sandbox.write({"CLAUDE.md": rules, ".claude/rules/copy.md": rules} | many_requests())
    steps = plan(sandbox)
    assert "memory-loaded-twice" in [step["kind"] for step in steps]
    assert sum(step["startup_tokens"] for step in steps) < at_start(sandbox) * 0.9


def busy_sessions(*opening):
    lines = (transcript(*opening, *(response(read=50_000) for _ in range(9)), name=f"s{n}") for n in range(10))
    return {path: text for file in lines for path, text in file.items()}


def test_unused_skills_are_charged_only_where_they_were_listed(sandbox):
    skills = {f"~/.claude/skills/s{n}/SKILL.md": f"---\ndescription: {WORDY}\n---\nGo.\n" for n in range(20)}
    listed = busy_sessions(attachment("skill_listing", names=[f"s{n}" for n in range(20)]))
    earlier = transcript(attachment("skill_listing", names=["other"]), response(read=50_000), name="earlier")
    step = only_step(sandbox, skills | listed | earlier, "skill-unused")
    assert step["saving_usd"] == approx(step["startup_tokens"] * 90 * READ)


@pytest.mark.parametrize("file", [".mcp.json", "~/.claude.json"])
def test_an_unused_server(sandbox, file):
    tools = attachment("mcp_instructions_delta", addedNames=["idle"], addedBlocks=["x" * 6_000])
    files = {file: json.dumps({"mcpServers": {"idle": {"command": "a"}}})} | busy_sessions(tools)
    assert only_step(sandbox, files, "mcp-server-unused")["saving_usd"] == approx(2_000 * 90 * READ)


def test_an_agent_of_the_home_folder_goes_only_if_no_project_used_it(sandbox):
    sandbox.write({"~/.claude/agents/a.md": f"---\nname: a\ndescription: {WORDY * 20}\n---\n"} | busy_sessions())
    assert (plan(sandbox), [step["kind"] for step in plan(sandbox, "--all-projects")]) == ([], ["agent-unused"])
    use = response(call("Agent", subagent_type="a"), cwd="/other", read=0)
    assert plan(sandbox.write(transcript(use, folder="~/.claude/projects/-other")), "--all-projects") == []


def test_an_unused_agent_stays_while_a_skill_names_it(sandbox):
    sandbox.write({".claude/agents/a.md": f"---\nname: biller\ndescription: {WORDY * 20}\n---\n"} | busy_sessions())
    (step,) = plan(sandbox)
    assert step["saving_usd"] == approx(at_start(sandbox) * 90 * READ) and "`a.md` in `.claude/agents`" in step["edit"]
    assert plan(sandbox.write({".claude/skills/b/SKILL.md": "---\ncontext: fork\nagent: biller\n---\nGo.\n"})) == []


PARTS = {f"skills/s{n}/SKILL.md": f"---\ndescription: {WORDY}\n---\nGo.\n" for n in range(20)}
GUARD = {"hooks/hooks.json": json.dumps({"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "a"}]}]}})}


def test_an_unused_plugin(sandbox):
    step = only_step(sandbox, installed_plugin("kit", PARTS) | busy_sessions(), "plugin-unused")
    assert step["saving_usd"] == approx(step["startup_tokens"] * 90 * READ)


@pytest.mark.parametrize(("parts", "opening"), [(GUARD, []), ({}, [response(call("Skill", skill="kit:s1"), read=0)])])
def test_a_plugin_that_guards_or_is_used_in_part_stays(sandbox, parts, opening):
    files = installed_plugin("kit", PARTS | parts) | busy_sessions() | transcript(*opening)
    assert plan(sandbox.write(files)) == []


def test_savings_that_overlap_are_counted_once(sandbox):
    talk = Talk(start=190_000).read("yarn.lock", 25_000).read("yarn.lock", 25_000).ask().ask()
    assert sandbox.write(talk.file()).lint("session-past-handoff", user=True)[0].dollars > 0.01
    # Without the lock file, the session never gets past 200,000 tokens.
    assert [step["kind"] for step in plan(sandbox)] == ["large-file-reread"]


def test_the_same_edit_in_several_projects_is_one_step(sandbox):
    sandbox.write({"~/other/README.md": "", **Talk(start=300_000).ask().ask().file()})
    other = (sandbox.home / "other").as_posix()
    sandbox.write(Talk(start=500_000, cwd=other).ask().ask().file(name="t", folder="~/.claude/projects/other"))
    (step,) = plan(sandbox, "--all-projects")
    assert (step["projects"], step["saving_usd"]) == ([other, sandbox.root.as_posix()], approx(400_000 * READ))
    assert "In ~/other and " in sandbox.cli("usage", "--all-projects").stdout


def test_a_secret_in_a_name_is_masked_in_every_part_of_a_step(sandbox):
    name = f"ghp_{'a1B2c3' * 6}\x1b[2J.py"
    sandbox.write(Talk().read(name, 12_000).read(name, 12_000).read(name, 12_000).ask().file())
    for format_name in ("text", "json"):
        shown = sandbox.cli("usage", "--format", format_name, color=True).stdout
        assert "Do not read" in shown and "a1B2c3" not in shown and "\x1b[2J" not in shown


def test_an_ignored_rule_is_left_out(sandbox):
    sandbox.write(Talk(start=300_000).ask().ask().file() | {".cclint.toml": 'ignore = ["session-*"]'})
    assert plan(sandbox) == []


def test_the_text_ends_with_the_plan_by_money_and_agrees_with_json(sandbox):
    talk = Talk().run("make", 250_000).read("uv.lock", 9_000).read("uv.lock", 9_000).ask().pause(90).ask()
    found, text = usage(sandbox.write(talk.file())), sandbox.cli("usage").stdout.partition("What to change")[2]
    savings = [step["saving_usd"] for step in found["plan"]]
    assert len(savings) == 3 and savings == sorted(savings, reverse=True)
    assert f"${found['plan_saving_usd']:.2f} of ${found['total_cost_usd']:.2f}" in text
    for number, step in enumerate(found["plan"], 1):
        assert f"{number}. ${step['saving_usd']:.2f}  {step['title']}" in text and (step["snippet"] or "") in text


SIZES = st.sampled_from([0, 500, 30_000, 250_000])
TURNS = st.tuples(st.sampled_from(["yarn.lock", "a.py"]), SIZES, SIZES, SIZES, st.sampled_from([0, 0.01, 0.1]))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(TURNS, st.sampled_from(["claude-opus-5-6", HAIKU, "unknown"])), min_size=1, max_size=8))
def test_the_plan_never_saves_more_than_was_spent(sandbox, turns):
    """Even where the texts are far larger than the requests that are said to carry them."""
    lines, days_ago = [], 1
    for (name, size, read, written, pause), model in turns:
        days_ago -= pause
        made = call("Read", file_path=f"@PROJECT@/{name}")
        bill = {"cache_creation_input_tokens": written}
        lines += [response(made, read=read, usage=bill, model=model, days_ago=days_ago), Talk.result(made, size // 5)]
    found = usage(sandbox.write(transcript(*lines) | {"CLAUDE.md": "- Always be brief.\n" * 400}))
    assert all(step["saving_usd"] > 0 for step in found["plan"])
    assert found["plan_saving_usd"] <= found["total_cost_usd"] + 1e-9

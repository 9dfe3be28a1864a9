"""Cost by project, session, week and plugin, between dates, and before and after."""

import json
import shutil
from datetime import datetime

import pytest
from pytest import approx

from cclint.claude.memory.auto import project_slug
from transcripts import attachment, installed_plugin, record, response, tool_run, transcript

SKILL = {"skills/a/SKILL.md": "---\ndescription: Moves billing tables.\n---\nGo.\n"}
BROKEN = {
    "hooks/hooks.json": json.dumps(
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/gone.sh"}]}]}}
    )
}


def usage(sandbox, *flags):
    result = sandbox.cli("usage", "--format", "json", *flags)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def at(time, **fields):
    """A response at a local time."""
    return response(timestamp=datetime.fromisoformat(time).astimezone().isoformat(), **fields)


def started_in(folder, *lines, name="s"):
    cwd = folder.as_posix()
    return transcript(
        *(line | {"cwd": cwd} for line in lines), name=name, folder=f"~/.claude/projects/{project_slug(cwd)}"
    )


def costs(rows, key):
    return [(row[key], row["cost_usd"]) for row in rows]


def test_sessions_in_worktrees_belong_to_their_project(sandbox):
    tree, other = sandbox.root.parent / "feature", sandbox.root.parent / "other"
    sandbox.commit({"a": ""}).git("worktree", "add", str(tree))
    other.mkdir()
    sandbox.write(transcript(response()) | started_in(tree, response(), name="t"))
    sandbox.write(started_in(tree / "sub", response(), name="u") | started_in(other, response(), name="v"))
    own = (sandbox.root.as_posix(), approx(0.6))
    assert costs(usage(sandbox)["projects"], "path") == costs(usage(sandbox, str(tree))["projects"], "path") == [own]
    for asked in (".", str(other)):
        found = usage(sandbox, asked, "--all-projects")
        assert costs(found["projects"], "path") == [own, (other.as_posix(), approx(0.2))]
    shutil.rmtree(tree)
    assert costs(usage(sandbox)["projects"], "path") == [own]


def test_a_worktree_that_git_has_forgotten_is_known_by_its_memory_folder(sandbox):
    told = attachment("prompt_snapshot", systemPrompt=["Your memory is in @HOME@/.claude/projects/@SLUG@/memory/."])
    sandbox.write(started_in(sandbox.root.parent / "gone", told, response()))
    sandbox.write(started_in(sandbox.root.parent / "stranger", response(), name="t"))
    assert costs(usage(sandbox)["projects"], "path") == [(sandbox.root.as_posix(), approx(0.2))]


def test_sessions_and_weeks_add_up_to_the_total(sandbox):
    id = "0b2c1a67-0ca0-4aec-94ff-19c619b0bb8e"
    sandbox.write(
        transcript(at("2025-03-02T23:00")) | transcript(at("2025-03-03T01:00"), at("2025-03-09T12:00"), name=id)
    )
    found = usage(sandbox)
    assert costs(found["by_session"], "id") == [(id, approx(0.4)), ("s", approx(0.2))]
    assert costs(found["weeks"], "first_day") == [("2025-02-24", approx(0.2)), ("2025-03-03", approx(0.4))]
    assert "2025-03-03 01:00 0b2c1a67" in sandbox.cli("usage").stdout


def test_a_plugin_costs_its_own_requests_and_what_the_others_carry_of_it(sandbox):
    lines = [*tool_run("mcp__plugin_kit_db__query", "x" * 30_000), response(attributionPlugin="kit"), response()]
    (plugin,) = usage(sandbox.write(installed_plugin("kit", SKILL) | transcript(*lines)))["plugins"]
    assert plugin["cost_usd"] == approx(0.2 + (10_000 + 2 * plugin["tokens"]) * 0.2e-6)
    assert (plugin["name"], plugin["requests"], plugin["used"]) == ("kit", 1, True) and plugin["tokens"]


def test_what_has_no_price_is_never_shown_as_free(sandbox):
    sandbox.write(transcript(attachment("hook_success", "x" * 900, hookEvent="Stop"), response(model="glm")))
    found = usage(sandbox)
    assert {
        row["cost_usd"]
        for key in ("models", "days", "weeks", "projects", "by_session", "outputs")
        for row in found[key]
    } == {None}
    assert found["unpriced_requests"] == 1 and "$0.00" not in sandbox.cli("usage").stdout


def test_requests_without_a_record_are_not_blamed_on_hooks(sandbox):
    sandbox.write(transcript(response(), record("file-history-delta"), {"type": "cost-state", "totalCostUSD": 0.5}))
    (line,) = (
        line for line in sandbox.cli("usage").stdout.splitlines() if line.startswith(("Not itemised", "Skipped"))
    )
    assert "$0.30" in line and "titles" in line and "hook" not in line


def test_a_session_that_the_period_cuts_says_nothing_of_unrecorded_requests(sandbox):
    sandbox.write(
        transcript(at("2025-03-01T12:00"), at("2025-03-05T12:00"), {"type": "cost-state", "totalCostUSD": 0.4})
    )
    assert usage(sandbox, "--until", "2025-03-02")["unitemised_cost_usd"] == 0


@pytest.mark.parametrize(
    ("flags", "requests"),
    [("--since 2025-03-02", 3), ("--until 2025-03-02", 3), ("--since 2025-03-02 --until 2025-03-02", 2),
     ("--until 2025-03-02T12:00", 2)],
)  # fmt: skip
def test_a_period_takes_in_both_of_its_days(sandbox, flags, requests):
    times = ("2025-03-01T23:59", "2025-03-02T00:00", "2025-03-02T23:59", "2025-03-03T00:00")
    assert usage(sandbox.write(transcript(*map(at, times))), *flags.split())["requests"] == requests


@pytest.mark.parametrize("when", ["2025-03-10", "HEAD", "1.2.3"])
def test_before_and_after_are_compared_by_request_and_by_session(sandbox, monkeypatch, when):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2025-03-10T00:00:00")
    sandbox.commit({"a": ""}).git("tag", "1.2.3")
    sandbox.write(transcript(at("2025-03-01T12:00"), at("2025-03-01T13:00"), name="before"))
    sandbox.write(transcript(at("2025-03-09T23:00"), at("2025-03-10T01:00", read=500_000), name="across"))
    for name in "abcdef":
        sandbox.write(transcript(at("2025-03-11T12:00", read=500_000), name=name))
    found = usage(sandbox, "--compare", when)["comparison"]
    keys = ("cost_usd", "requests", "sessions", "cost_usd_per_request", "cost_usd_per_session", "first_request_tokens")
    assert [found["before"][key] for key in keys] == approx([0.6, 3, 1, 0.2, 0.4, 1_000_000])
    assert [found["after"][key] for key in keys] == approx([0.7, 7, 6, 0.1, 0.1, 500_000])
    lines = [line.split() for line in sandbox.cli("usage", "--compare", when).stdout.splitlines()]
    assert ["Cost", "of", "a", "request", "$0.2000", "$0.1000", "-50%"] in lines and found["spanning_sessions"] == 1


def test_a_comparison_with_an_empty_side_says_so(sandbox):
    shown = sandbox.write(transcript(response())).cli("usage", "--compare", "2020-01-01").stdout
    assert "No request is on record before it." in shown


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--since", "2025-13-01"], "--since: `2025-13-01` is not a date: month must be in 1..12"),
        (["--until", "2025-02-30"], "--until: `2025-02-30` is not a date: day "),
        (["--compare", "01/03/2025"], "`01/03/2025` is not a date. Write a date as"),
        (["--compare", "no-such-branch"], "`no-such-branch` is neither a date nor a commit"),
        (["--compare", "--output=x"], "neither a date nor a commit"),
        (["--compare", "HEAD..HEAD"], "neither a date nor a commit"),
        (["--since", ""], "neither a date nor a commit"),
        (["--until", "9999-12-31"], "is not a date"),
        (["--since", "2025-03-02", "--until", "2025-03-01"], "comes before the start"),
        (["--since", "2025-03-02", "--days", "3"], "Give one of them"),
    ],
)
def test_a_bad_date_or_revision_is_named(sandbox, flags, cause):
    result = sandbox.commit({"a": ""}).cli("usage", *flags)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


def test_findings_in_an_installed_plugin_fold_to_a_line_and_fail_no_run(sandbox):
    sandbox.write(
        installed_plugin("kit", SKILL | BROKEN) | transcript(response(read=9, attributionPlugin="kit", output=10**5))
    )
    result = sandbox.cli("check", "--user", "--strict")
    (line,) = (line for line in result.stdout.splitlines() if "kit" in line)
    assert line.startswith("plugin[kit]: 1 error") and "tokens to every request, and cost $2.00" in line
    assert result.exit_code == 0 and "in installed plugins" in result.stdout
    findings = json.loads(sandbox.cli("check", "--user", "--format", "json").stdout)["findings"]
    (error,) = (finding for finding in findings if finding["level"] == "error")
    results = json.loads(sandbox.cli("check", "--user", "--format", "sarif").stdout)["runs"][0]["results"]
    assert error["installed_plugin"] == "kit" == results[0]["properties"]["installedPlugin"]
    assert "gone.sh" in sandbox.cli("check", "--user", "--select", error["rule"]).stdout


def test_ci_does_not_take_the_faults_of_an_installed_plugin_for_the_users(sandbox):
    sandbox.write(installed_plugin("kit", BROKEN))
    (line,) = sandbox.cli("check", "--user", "--format", "github").stdout.splitlines()
    assert line.startswith("::notice title=Installed plugin::kit: 1 error")
    results = json.loads(sandbox.cli("check", "--user", "--format", "sarif").stdout)["runs"][0]["results"]
    assert {(one["level"], one["message"]["text"].split(":")[0]) for one in results} == {
        ("note", "In the installed plugin kit")
    }
    in_full = sandbox.cli("check", "--user", "--format", "github", "--select", "hook-script-missing").stdout
    assert in_full.startswith("::notice file=") and "::In the installed plugin kit: " in in_full
    sandbox.write({".claude-plugin/plugin.json": '{"name": "own"}'} | BROKEN)
    assert sandbox.cli("check", "--user", "--format", "github").stdout.count("::error ") == 1


def test_a_plugin_of_ones_own_still_fails_the_run(sandbox):
    sandbox.write(installed_plugin("kit", BROKEN))
    assert sandbox.cli("check", "--user", str(sandbox.home / ".claude/plugins/cache/shop/kit/1")).exit_code == 1
    assert (
        sandbox.write({".claude-plugin/plugin.json": '{"name": "own"}'} | BROKEN).cli("check", "--user").exit_code == 1
    )

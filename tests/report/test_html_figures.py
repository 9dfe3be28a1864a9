"""The page shows the figures of `usage` and `context`, in a real browser."""

import json
import re
import shlex

import pytest

from cclint.phrases import money
from transcripts import HAIKU, Talk, installed_plugin, response, transcript

WORDY = f"---\ndescription: Use when planning. {'It lists all of the work. ' * 40}\n---\nGo.\n"


def printed(sandbox, *arguments):
    return json.loads(sandbox.cli(*arguments, "--format", "json").stdout)


def at_start(sandbox):
    return printed(sandbox, "context")["total_tokens"]


def amounts(page, part):
    return page.locator(f"{part} td.number").all_text_contents()


def in_dollars(rows, key="cost_usd"):
    return ["unpriced" if row[key] is None else money(row[key]) for row in rows]


def in_terminal(text, title):
    return re.findall(r"(?m)^  .{34} +(\S+)", text.split(f"\n{title}")[1].split("\n\n")[0])


def test_terminal_json_and_page_have_the_same_figures(show, sandbox, report):
    talk = Talk().read("package-lock.json", 50_000).ask().read("package-lock.json", 50_000).ask()
    for _ in range(4):
        talk.pause(20).run("npm test", 9_000)
    sandbox.write(talk.ask().file(name="long") | {".claude/skills/plan/SKILL.md": WORDY})
    sandbox.write(installed_plugin("kit", {"skills/a/SKILL.md": "---\ndescription: Moves tables.\n---\nGo.\n"}))
    sandbox.write(transcript(response(model=HAIKU, days_ago=3, attributionPlugin="kit"), name="small"))
    sandbox.write(transcript(response(model="glm", days_ago=4), name="strange"))
    sandbox.write(transcript(response(days_ago=5), {"type": "cost-state", "totalCostUSD": 0.5}, name="titled"))
    page, text, found = show(report("--user")), sandbox.cli("usage").stdout, printed(sandbox, "usage")
    total = money(found["total_cost_usd"])
    assert total == text.split()[0] == page.locator("header dd").last.inner_text()
    assert text.splitlines()[0] in page.locator("#usage > p").inner_text()
    for part, title, key in [
        ("#by-model", "By model", "models"),
        ("#by-session", "By session", "by_session"),
        ("#by-day", "By day", "days"),
        ("#by-plugin", "Plugins", "plugins"),
        ("#by-output", "Tool output", "outputs"),
    ]:
        assert amounts(page, part) == in_terminal(text, title) == in_dollars(found[key]) != [], key
    assert amounts(page, "#by-kind") == in_terminal(text, "By kind of token")
    assert amounts(page, "#by-week") == in_dollars(found["weeks"])
    assert amounts(page, "#by-model")[-1] == "unpriced" and "long" in page.locator("#by-session td").first.inner_text()

    facts = dict(zip(*(page.locator(f".facts {tag}").all_inner_texts() for tag in ("dt", "dd")), strict=True))
    assert all(f"{label:<13}{fact}" in text.replace("`", "") for label, fact in facts.items())
    assert money(found["unitemised_cost_usd"]) == "$0.30" and "$0.30" in facts["Not itemised"]

    savings = in_dollars(found["plan"], "saving_usd")
    assert page.locator("#savings .gain").all_text_contents() == savings and len(savings) > 2
    assert re.findall(r"(?m)^ +\d+\. (\S+)", text)[:3] == savings[:3]
    assert all(f"{money(found['plan_saving_usd'])} of {total}" in one for one in (text, page.inner_text("#savings")))
    assert page.locator("#savings pre").all_text_contents() == [
        one["snippet"] for one in found["plan"] if one["snippet"]
    ]
    assert page.locator("header dd").first.inner_text() == f"{at_start(sandbox):,}"


def test_what_has_no_price_is_never_shown_as_free(show, sandbox, report):
    page = show(sandbox.write(transcript(response(model="glm"))) and report("--user"))
    assert "$0.00" not in page.locator("#usage").text_content()
    assert page.locator("header dd").last.inner_text() == "unpriced"
    assert "The total leaves out glm" in page.locator(".facts").inner_text()


@pytest.mark.parametrize(("days", "unit"), [(60, "day"), (200, "week")])
def test_the_chart_has_the_whole_period(show, sandbox, report, days, unit):
    sandbox.write(transcript(*(response(days_ago=day) for day in range(days))))
    plot = show(report("--user")).locator("#usage .plot")
    columns = [float(title.rpartition("$")[2]) for title in plot.locator("title").all_text_contents()]
    assert sum(columns) == pytest.approx(0.2 * days) and f"by {unit}" in plot.get_attribute("aria-label")


def test_a_saving_is_the_difference_that_context_shows_afterwards(show, sandbox, report):
    sandbox.write({".claude/skills/plan/SKILL.md": WORDY, ".claude/rules/api.md": "---\nglobs: src/**\n---\nCheck.\n"})
    sandbox.write({"src/a.ts": ""} | {f"skills/for-others-{n}/SKILL.md": WORDY for n in range(20)})  # none loads here
    page, before = show(report()), at_start(sandbox)
    promised = [int(text) for text in page.locator("#savings .gain span").all_inner_texts()]
    assert len(promised) == 2 and promised == sorted(promised, reverse=True)
    for tokens, edit in zip(promised, page.locator("#savings .edit").all(), strict=True):
        sandbox.cli(*shlex.split(edit.locator("code").first.inner_text())[1:])
        assert before - (before := at_start(sandbox)) == tokens
    assert show(report()).locator("#savings li").count() == 0


def test_descriptions_that_never_load_promise_no_saving(show, sandbox, report):
    sandbox.write({"CLAUDE.md": "A.\n", ".claude-plugin/plugin.json": '{"name": "kit"}', "skills/a/SKILL.md": WORDY})
    page = show(report())
    assert "wherever it is installed" in page.locator("[data-rule=description-too-long] article").text_content()
    assert page.locator("#savings li").count() == 0


def test_an_excess_of_all_files_is_not_asked_of_one(show, sandbox, report):
    rules = {f".claude/rules/r{n}.md": "".join(f"- Always do {n}.{m} well.\n" for m in range(99)) for n in range(20)}
    page = show(sandbox.write(rules) and report())
    assert page.locator("#savings strong").all_inner_texts() == ["Shorten the memory as a whole"]

"""The grade and the findings on the page, in a real browser."""

import json
import re

import pytest

from cclint.engine.registry import all_rules
from cclint.report.html.explanations import explanation
from transcripts import installed_plugin

LONG = "Use it for all kinds of work. " * 12
UNFORKED, WORDY = "skill-agent-without-fork", "description-too-long"


def skills(name, count, fields):
    return {f".claude/skills/{name}{n}/SKILL.md": f"---\n{fields}\n---\nGo {n}.\n" for n in range(count)}


def unforked(count):
    """An error in each."""
    return skills("unforked", count, "description: Plans.\nagent: Plan")


def wordy(count):
    """A warning in each."""
    return skills("wordy", count, f"description: {LONG}")


def points(page):
    return int(page.locator(".dial text").last.text_content().split()[0])


def shown(page):
    return page.locator("article:visible").count()


@pytest.fixture
def hundreds(sandbox, report):
    sandbox.write(unforked(20) | wordy(279))  # and one more error, since the listing overflows
    return report()


def test_following_the_steps_gives_the_grade_that_each_promises(show, sandbox, report):
    sandbox.write(unforked(20) | wordy(30))
    page = show(report())
    assert page.locator("#grade li a").all_inner_texts() == [
        f"Fix all 20 errors of {UNFORKED}",
        f"Fix all 30 warnings of {WORDY}",
    ]
    promised = [points(page), *map(int, page.locator("#grade .after span").all_inner_texts())]
    reached = [promised[0]]
    for name, count in (("unforked", 20), ("wordy", 30)):
        sandbox.write(skills(name, count, "description: Plans."))
        reached.append(points(show(report())))
    assert reached == promised == [66, 90, 100]


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ('baseline = "known.json"', "5 findings are hidden: 5 by the baseline."),
        ('select = ["json-invalid"]', "5 findings are hidden: 5 by select."),
        (f'select = ["skill-*"]\nignore = ["{UNFORKED}"]', "5 findings are hidden: 2 by select and 3 by ignore."),
        ('exclude = ["unforked*"]', "3 findings are hidden: 3 by exclude."),
        (f'[per-path-ignores]\n".claude/**" = ["{UNFORKED}"]', "3 findings are hidden: 3 by suppressions."),
        (f'[levels]\n{UNFORKED} = "note"', "levels lowers 3 findings."),
    ],
)
def test_a_grade_says_what_was_hidden_from_it(show, sandbox, report, settings, told):
    sandbox.write(unforked(3) | wordy(2)).cli("check", "--write-baseline", "known.json")
    assert "hidden" not in sandbox.cli("report", "--output", "../page.html").stderr
    page = show(sandbox.write({".cclint.toml": settings}) and report())
    told += " Counted in full, the grade is C, 75 out of 100."
    assert points(page) >= 90 and page.locator("header .caveat").inner_text() == told
    assert told in sandbox.cli("report", "--output", "../page.html").stderr.replace("`", "")


@pytest.mark.parametrize("files", [{}, {".cclint.toml": "strict = true\n", "README.md": "Hello.\n"}])
def test_no_configuration_gets_no_grade(show, sandbox, report, files):
    page = show(sandbox.write(files) and report())
    assert page.locator(".dial, #grade, .chip").count() == 0 and "no grade" in page.title()
    assert "No Claude Code configuration" in page.locator("header").inner_text()
    assert "no grade" in sandbox.cli("report", "--output", "../page.html").stderr


def test_a_folder_outside_git_gets_a_page(sandbox, report):
    assert "no history" in report(str(sandbox.home)).read_text("utf-8")


def test_an_installed_plugin_takes_no_points(show, sandbox, report):
    hook = {"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/gone.sh"}
    sandbox.write(installed_plugin("kit", {"hooks/hooks.json": json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}})}))
    page = show(sandbox.write({"CLAUDE.md": "A.\n"}) and report("--user"))
    assert points(page) == 100 and page.locator("#in-plugins td").inner_text().startswith("kit 1 error")


@pytest.mark.parametrize("has_script", [True, False])
def test_a_finding_leads_to_why_it_matters_and_says_whether_it_has_a_fix(show, sandbox, report, has_script):
    sandbox.write(unforked(1) | skills("wordy", 1, f"description: Use when planning. {'It lists work. ' * 20}"))
    page = show(report(), java_script_enabled=has_script)
    fixes = page.locator("article .fix").all_text_contents()
    assert fixes[0] == "No automatic fix." and fixes[1].startswith("Unsafe fix: ")
    assert not page.get_by_role("heading", name="Why it matters").count()
    page.get_by_role("link", name="Why it matters").first.press("Enter")
    why = sandbox.cli("explain", UNFORKED).stdout.split("Why it matters")[1].split()[:5]
    assert " ".join(why).replace("`", "") in page.locator(":target:visible").inner_text()


def test_every_rule_has_an_explanation_that_the_policy_allows():
    for rule in all_rules():
        html = explanation(rule, {})
        assert re.findall("<h4>(.*?)</h4>", html) == ["What happens", "Why it matters"], rule
        assert not re.search("<(a|img|script)\\b|<[^>]* style=", html), rule


def test_hundreds_of_findings_fold(show, hundreds):
    page = show(hundreds)
    assert (page.locator("article").count(), shown(page)) == (300, 3)
    assert page.evaluate("document.body.scrollHeight") < 5000


def test_findings_filter_by_level_rule_and_file(show, hundreds):
    page = show(hundreds)
    page.locator("header").get_by_role("link", name="21 errors").click()
    assert page.locator("output").inner_text() == "Showing 21 of 300"
    assert page.locator(".findings:visible .chip").all_inner_texts() == ["20 errors", "1 error"]
    page.get_by_role("button", name="Show all").click()
    page.get_by_label("Rule").select_option(WORDY)
    assert shown(page) == 279
    page.get_by_label("File").fill("WORDY278/")
    assert page.locator("article:visible figcaption").inner_text().startswith(".claude/skills/wordy278/SKILL.md:2")
    page.get_by_label("Level").select_option("error")
    assert (shown(page), page.locator("output").inner_text()) == (0, "Showing 0 of 300")
    page.locator("#grade").get_by_role("link", name=UNFORKED).click()  # a link to what is filtered out
    assert shown(page) == 3 and page.locator("output").inner_text() == "Showing 300 of 300"


def test_all_can_be_read_without_the_script(show, hundreds):
    page = show(hundreds, java_script_enabled=False)
    assert not page.locator("#filter").is_visible()
    for step in page.locator("#grade li a").all():
        step.click()
    for more in page.locator(".rest > summary").all():
        more.click()
    assert shown(page) == 300


@pytest.mark.parametrize("has_script", [True, False])
def test_prints_whole(show, hundreds, has_script):
    page = show(hundreds, java_script_enabled=has_script)
    if has_script:
        page.get_by_label("Level").select_option("error")
    page.emulate_media(media="print")
    hidden = "[...document.querySelectorAll('article, tr, h4, li')].filter(node => !node.checkVisibility()).length"
    assert page.evaluate(hidden) == 0 and page.locator("article").count() == 300

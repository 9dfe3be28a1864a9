"""Runs the examples on each rule's page."""

import re

import pytest

from cclint.engine.pages import page
from cclint.engine.registry import all_rules
from conformance.cases import REPOSITORY
from page_examples import lay_out

RULES = list(all_rules().values())
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def test_every_page_has_a_rule():
    assert {path.stem for path in (REPOSITORY / "rules").glob("*.md")} == all_rules().keys()


@each_rule
def test_page_has_its_parts(rule):
    about = page(rule.id)
    assert about.text.startswith(f"# {rule.id}\n\n")
    assert about.text.split("\n\n")[2] == "## What happens"
    assert re.findall(r"^## (Why it matters|Bad|Good)$", about.text, re.MULTILINE) == ["Why it matters", "Bad", "Good"]
    assert about.summary.endswith(".") and len(about.summary) <= 120


@each_rule
def test_bad_example_is_reported(rule, sandbox):
    findings = sandbox.lint(rule.id, **lay_out(sandbox, rule, "Bad"))
    assert findings
    assert all(finding.level.rank >= rule.level.rank and finding.help for finding in findings)
    assert any(finding.fix and finding.fix() for finding in findings) == (rule.fix is not None)


@each_rule
def test_good_example_is_clean(rule, sandbox):
    findings = sandbox.lint(**lay_out(sandbox, rule, "Good"))
    assert [f.message for f in findings if f.rule == rule.id or f.level == "error"] == []


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.fix], ids=lambda rule: rule.id)
def test_fix_repairs_bad_example(rule, sandbox):
    options = lay_out(sandbox, rule, "Bad")
    applied = sandbox.fix(rule.id, **options)
    assert ("safe" if any(fix.safe for fix in applied) else "unsafe") == rule.fix
    assert sandbox.lint(rule.id, **options) == []

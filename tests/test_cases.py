"""Scores cclint on the conformance cases. Their verdicts are confirmed by `make conformance`."""

import pytest

from cclint.checks.rule import Context
from cclint.engine.registry import all_rules, rules_for
from cclint.engine.run import lint
from conformance.cases import all_cases
from support import needs_exact_case, needs_posix

CASES = all_cases()
pytestmark = needs_posix


def each_case(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.id)


def findings_in(sandbox, case, files):
    return sandbox.write(files).lint(user=True, **({"claude_version": case.release} if case.release else {}))


@each_case([case for case in CASES if case.caught_by])
@needs_exact_case
def test_broken_case_is_caught_where_it_is_broken(case, sandbox):
    places = [sandbox.path(name) for name in case.places]
    here = {str(path) for place in places for path in (place, place.resolve())}
    found = {(f.rule, f.level) for f in findings_in(sandbox, case, case.files) if f.span.path in here}
    assert found >= set(case.caught_by.items())


@each_case(CASES)
def test_what_works_gets_no_error(case, sandbox):
    findings = findings_in(sandbox, case, {**case.files, **case.twin})
    blamed = [f for f in findings if f.level == "error" or case.caught_by.get(f.rule) == f.level]
    assert [(finding.rule, finding.message) for finding in blamed] == []


@each_case(CASES)
@pytest.mark.slow
def test_a_module_that_is_not_loaded_would_find_nothing(case, sandbox):
    target = sandbox.write(case.files).target(user=any(name.startswith("~") for name in case.files))
    context = Context(target.project, target.config)
    idle = set(all_rules().values()) - set(rules_for(context))
    assert [rule.id for rule in idle if list(rule.run(context, None))] == []


def test_every_rule_that_can_give_an_error_has_a_case():
    proven = {rule for case in CASES for rule, level in case.caught_by.items() if level == "error"}
    assert {rule.id for rule in all_rules().values() if rule.level == "error"} == proven


@each_case([case for case in CASES if case.broken and case.only_in])
def test_what_fails_in_only_some_modes_is_no_error(case, sandbox):
    assert [finding.rule for finding in findings_in(sandbox, case, case.files) if finding.level == "error"] == []


@each_case(CASES[::7])
@pytest.mark.slow
def test_the_order_of_the_rules_changes_nothing(case, sandbox):
    def found(schedule):
        findings = lint(sandbox.target(user=True), schedule=schedule).findings
        return [(finding.rule, finding.span.path, finding.span.start, finding.message) for finding in findings]

    sandbox.write(case.files)
    assert found(lambda rules, _: reversed(rules)) == found(lambda rules, _: rules)

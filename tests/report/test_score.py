import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.cost.startup import Item, Kind
from cclint.finding import Evidence, Finding, Level
from cclint.report.context import AT_START, groups
from cclint.report.html.charts import LAYOUTS, context_map
from cclint.report.html.score import score
from cclint.source import Source


def finding(rule, level):
    return Finding(Evidence.PROVEN, Source("/CLAUDE.md").head, "", rule=rule, level=Level(level))


@pytest.mark.parametrize(
    ("found", "points", "grade"),
    [
        ([], 100, "A"),
        ([("a", "note")] * 50, 100, "A"),
        ([("a", "warning")] * 2, 95, "A"),
        ([("a", "warning")] * 700, 90, "A"),
        ([("a", "error")], 88, "B"),
        ([("a", "error")] * 700, 76, "C"),
        ([("a", "error"), ("b", "error"), ("c", "error"), ("a", "warning")], 60, "D"),
        ([(rule, "error") for rule in "abcdefghij"], 0, "F"),
    ],
)
def test_formula(found, points, grade):
    result = score([finding(*one) for one in found])
    assert (result.points, result.grade) == (points, grade)


@given(st.lists(st.builds(finding, st.sampled_from("abcdefgh"), st.sampled_from(list(Level))), max_size=80))
def test_each_lost_point_belongs_to_a_finding_and_fixing_never_costs_one(findings):
    result = score(findings)
    charges = [charge for tally in result.tallies for charge in tally.charges]
    assert len(charges) == len(findings) and sum(charge.points for charge in charges) == 100 - result.points
    assert score(findings[1:]).points >= result.points >= 0


@given(st.lists(st.builds(finding, st.sampled_from("abcdefgh"), st.sampled_from(list(Level))), max_size=80))
def test_each_step_gives_the_score_that_it_promises(findings):
    for tally, gain, after in score(findings).rises:
        before = score(findings).points
        findings = [one for one in findings if (one.rule, one.level) != (tally.rule, tally.level)]
        assert score(findings).points == after == before + gain
    assert score(findings).points == 100


@given(st.lists(st.builds(Item, st.sampled_from(list(Kind)), st.just("x"), st.integers(0, 9000)), max_size=60))
def test_map_gives_each_token_the_same_area(items):
    tiles, total = list(context_map(groups(items, AT_START), LAYOUTS["wide"])), sum(item.tokens for item in items)
    assert sum(item.tokens for item, _, _ in tiles) == total
    for item, _, box in tiles:
        assert box.width * box.height == pytest.approx(10_000 * item.tokens / total)
        assert box.x + box.width < 100.001 and box.y + box.height < 100.001

"""Every fix on every real repository, tried in memory."""

from collections import Counter

import pytest

from cclint.engine.fixing import plan_fixes
from cclint.engine.run import lint
from cclint.engine.targets import open_targets
from support import REPOSITORIES, needs_shared


def errors(outcome):
    return Counter(finding.rule for finding in outcome.findings if finding.level == "error")


@needs_shared
@pytest.mark.xdist_group("corpus")
@pytest.mark.parametrize("repository", REPOSITORIES)
def test_all_fixes_settle_in_one_run_and_cause_no_error(repository, corpus):
    (target,) = open_targets([str(corpus / repository)])
    before = lint(target)
    plan = plan_fixes(before, unsafe=True)
    assert (plan.crashes, plan.withheld) == ([], [])
    assert errors(plan.after) <= errors(before)
    assert plan_fixes(plan.after, unsafe=True).steps == []

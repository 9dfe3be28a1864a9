"""examples/lean is the setup to copy. The cases `lean-*` prove that its parts work."""

import shutil

from cclint.cost.startup import startup
from conformance.cases import REPOSITORY


def test_it_lints_clean_and_stays_small(sandbox):
    shutil.copytree(REPOSITORY / "examples/lean", sandbox.root, dirs_exist_ok=True)
    assert [(finding.rule, finding.message) for finding in sandbox.lint(user=True)] == []
    session = sandbox.target().session
    assert (len(session.skills), len(session.agents), len(session.hooks)) == (2, 1, 3)
    assert startup(session).total_tokens < 500

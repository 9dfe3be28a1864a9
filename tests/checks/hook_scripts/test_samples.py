"""Lints the hooks in `faulty.txt` and `working.txt`."""

import pytest
from checks.hook_scripts.samples import RULES, samples


@pytest.mark.parametrize("sample", [*samples("faulty.txt"), *samples("working.txt")], ids=lambda sample: sample.name)
def test_findings(sample, sandbox):
    findings = sandbox.write(sample.files).lint(*RULES)
    assert [(finding.rule, finding.level) for finding in findings] == sample.expected

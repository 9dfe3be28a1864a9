import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest

import cclint
from benchmarks.projects import Size, generate
from cclint.engine.scout import MIN_FILES

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="the scout needs Linux and two cores"
)

# The run waits until the scout has come back to the rule "first", so those after it are answered by then.
PROGRAM = """
import os, sys
from cclint.checks.rule import Context, WARNING, project_rule
from cclint.engine.scout import worth_running
from cclint.engine.targets import open_targets

reader, writer = os.pipe()
checks = {"first": lambda _: os.write(writer, b"!") and (), "silent": lambda _: (), "finding": lambda _: [None]}
rules = [project_rule(id, WARNING)(check) for id, check in checks.items()]
(target,) = open_targets([sys.argv[1]])
rules.insert(0, project_rule("lead", WARNING)(lambda _: [None]))
chosen = worth_running(rules, Context(target.project, target.config))
next(chosen)
os.read(reader, 1)
print(*(rule.id for rule in chosen if rule.id != "first"))
"""


@pytest.fixture
def project(tmp_path):
    return generate(tmp_path / "large", Size(skills=MIN_FILES, files=0))


def test_only_rules_that_find_nothing_are_skipped(project):
    assert subprocess.check_output([sys.executable, "-c", PROGRAM, project], text=True) == "finding\n"


def test_the_findings_are_those_of_a_run_without_it(project):
    guard = project / ".claude/guard.sh"
    guard.write_text(guard.read_text().replace("exit 2", "exit 1"))
    done = subprocess.run([sys.executable, "-m", "cclint", "--format", "json", project], capture_output=True)
    expected = [asdict(finding) for finding in cclint.lint(project)]
    printed = [{key: finding[key] for key in expected[0]} for finding in json.loads(done.stdout)["findings"]]
    assert printed == expected and "hook-guard-exit-code" in {finding["rule"] for finding in expected}

import re
import tomllib

from cclint.config import parse_config
from support import needs_posix


def test_every_line_of_the_settings_is_valid_once_uncommented(sandbox):
    assert sandbox.cli("init").exit_code == 0
    assert list(sandbox.contents()) == [".cclint.toml"]
    config = parse_config(tomllib.loads(re.sub(r"(?m)^# (?=\S+ =|\[)", "", sandbox.read(".cclint.toml"))))
    assert (config.strict, config.budget) == (True, 10_000)


def test_the_hook_and_the_workflow_come_on_request(sandbox):
    sandbox.cli("init", "--pre-commit", "--workflow", "--repository", "team/cclint")
    assert "uses: team/cclint@main" in sandbox.read(".github/workflows/cclint.yml")
    assert "id: cclint" in sandbox.read(".pre-commit-config.yaml")


def test_nothing_is_overwritten_or_hidden(sandbox):
    sandbox.write({"pyproject.toml": "[tool.cclint]\nstrict = true\n", ".pre-commit-config.yaml": "repos: []\n"})
    before = sandbox.contents()
    result = sandbox.cli("init", "--pre-commit")
    assert (result.exit_code, sandbox.contents()) == (0, before)
    assert result.stdout.startswith("  - repo: local\n")


@needs_posix
def test_a_link_cannot_lead_it_outside(sandbox):
    result = sandbox.write({".github": {"link": "@HOME@"}}).cli("init", "--workflow")
    assert (result.exit_code, list(sandbox.home.iterdir())) == (2, [])

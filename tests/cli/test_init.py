import json
import re
import tomllib

import pytest

from cclint.config import parse_config
from support import needs_posix

WORKFLOW = ".github/workflows/cclint.yml"


def test_every_line_of_the_settings_is_valid_once_uncommented(sandbox):
    assert sandbox.cli("init").exit_code == 0
    assert list(sandbox.contents()) == [".cclint.toml"]
    config = parse_config(tomllib.loads(re.sub(r"(?m)^# (?=\S+ =|\[)", "", sandbox.read(".cclint.toml"))))
    assert (config.strict, config.budget) == (True, 10_000)


def test_the_hook_and_the_workflow_come_on_request(sandbox):
    sandbox.cli("init", "--pre-commit", "--workflow", "--repository", "team/cclint", "--revision", "v1.2")
    assert "uses: team/cclint@v1.2\n" in sandbox.read(WORKFLOW)
    assert "fetch-depth: 0" in sandbox.read(WORKFLOW)
    assert "id: cclint" in sandbox.read(".pre-commit-config.yaml")


@pytest.mark.parametrize("installed_from", ["git URL", "clone", "wheel"])
def test_the_workflow_pins_the_commit_that_is_installed(sandbox, tmp_path, monkeypatch, installed_from):
    head = sandbox.commit({"README.md": ""}).git("rev-parse", "HEAD").decode().strip()
    origin, pinned = {
        "git URL": ({"url": "https://example.com/cclint", "vcs_info": {"vcs": "git", "commit_id": "a" * 40}}, "a" * 40),
        "clone": ({"url": sandbox.root.as_uri(), "dir_info": {}}, head),
        "wheel": ({"url": "file:///cclint_cli.whl", "archive_info": {}}, "COMMIT"),
    }[installed_from]
    record = tmp_path / "site/cclint_cli-1.dist-info/direct_url.json"
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path / "site")
    result = sandbox.cli("init", "--workflow", "--repository", "team/cclint")
    assert f"uses: team/cclint@{pinned}\n" in sandbox.read(WORKFLOW)
    assert ("Replace COMMIT" in result.stdout) == (installed_from == "wheel")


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

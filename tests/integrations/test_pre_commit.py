"""The hooks in `.pre-commit-hooks.yaml`, under the real pre-commit and a real `git commit`."""

import json
import subprocess
import sys

import pytest
import yaml

from conformance.cases import REPOSITORY
from support import needs_posix, needs_program

pytestmark = [needs_posix, needs_program("pre-commit"), pytest.mark.xdist_group("pre-commit")]

SCRIPT = ".claude/hooks/done.sh"
HANDLER = {"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/{SCRIPT}'}
SOUND = {
    "CLAUDE.md": "@docs/style.md\n",
    "docs/style.md": "Be brief.\n",
    ".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": [HANDLER]}]}}),
    SCRIPT: {"text": "#!/bin/sh\ntrue\n", "executable": True},
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("pre-commit")


@pytest.fixture
def commit(sandbox, published, store, installer_environment):
    """Commits what is in the work tree through the hook, and gives the exit status and all that was said."""

    def through(hook, *flags):
        config = {"repos": [{"repo": str(published), "rev": "v0", "hooks": [{"id": hook, "args": flags}]}]}
        sandbox.write({".pre-commit-config.yaml": json.dumps(config)}).git("add", "--all")
        environment = {**installer_environment, "PRE_COMMIT_HOME": str(store)}
        subprocess.run(["pre-commit", "install", "--install-hooks"], env=environment, check=True)
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        done = subprocess.run(
            ["git", *identity, "commit", "--message=Change"],
            env={**environment, "HOME": str(sandbox.home)},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    sandbox.commit(SOUND)
    return through


@pytest.mark.parametrize(("deleted", "rule"), [("docs/style.md", "import-missing"), (SCRIPT, "hook-script-missing")])
def test_a_commit_that_only_deletes_is_stopped(sandbox, commit, deleted, rule):
    assert commit("cclint")[0] == 0
    sandbox.path(deleted).unlink()
    status, said = commit("cclint")
    assert status == 1 and f"error[{rule}]" in said


def test_with_since_only_a_new_error_stops_a_commit(sandbox, commit):
    sandbox.commit({".mcp.json": "{,}"})
    assert commit("cclint", "--since", "HEAD")[0] == 0
    sandbox.path("docs/style.md").unlink()
    status, said = commit("cclint", "--since", "HEAD")
    assert status == 1 and "import-missing" in said and "json-invalid" not in said


@needs_program("uv")
def test_the_oldest_pre_commit_that_the_hooks_claim_can_read_them(installer_environment, tmp_path):
    manifest = REPOSITORY / ".pre-commit-hooks.yaml"
    (oldest,) = {hook["minimum_pre_commit_version"] for hook in yaml.safe_load(manifest.read_text("utf-8"))}
    command = ["uv", "tool", "run", "--python", sys.executable, f"pre-commit=={oldest}", "validate-manifest", manifest]
    done = subprocess.run(command, env={**installer_environment, "PRE_COMMIT_HOME": str(tmp_path)}, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_warning_is_seen_and_stops_nothing(sandbox, commit):
    sandbox.write({".claude/skills/a/SKILL.md": f"---\ndescription: {'Use it when it helps. ' * 15}\n---\n"})
    status, said = commit("cclint")
    assert status == 0 and "warning[description-too-long]" in said


def test_the_fixing_hook_fixes_and_the_next_commit_passes(sandbox, commit):
    sandbox.write({".claude/settings.json": '{"model": "opus",}\n'})
    assert commit("cclint-fix")[0] == 1
    assert sandbox.read(".claude/settings.json") == '{"model": "opus"}\n'
    assert commit("cclint-fix")[0] == 0

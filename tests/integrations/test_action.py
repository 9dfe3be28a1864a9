"""The steps of `action.yml`, run here as a runner would. Those that need GitHub are only recorded."""

import json
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from conformance.cases import REPOSITORY
from support import needs_posix, needs_program

pytestmark = needs_posix

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text("utf-8"))
BROKEN = {"web app/.claude/settings.json": '{"model": "opus",}\n'}


class Job(NamedTuple):
    status: int
    log: str
    summary: str
    upload: dict | None


def run_action(folder, inputs, base="", install_with=None, python=sys.executable, upload_outcome="success"):
    """Without `install_with`, an environment for pip, the cclint under test stands in for the one to install."""
    values = {f"inputs.{name}": inputs.get(name, about["default"]) for name, about in ACTION["inputs"].items()}
    values |= {"steps.python.outputs.python-path": str(python), "github.event.pull_request.base.sha": base}
    files = {name: folder / name for name in ("GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    runner = {"RUNNER_TEMP": folder, "RUNNER_OS": "Linux", "GITHUB_ACTION_PATH": REPOSITORY, **files}
    runner |= {"GITHUB_WORKSPACE": os.getcwd(), "CCLINT": Path(sys.executable).with_name("cclint")}
    folder.mkdir()
    for file in files.values():
        file.touch()

    def evaluate(expression):
        operand = r"'[^']*'|[a-z][\w.-]+"
        code = re.sub(operand, lambda m: m[0] if m[0][0] == "'" else repr(values.get(m[0], "")), expression)
        return eval(code.replace("&&", "and").replace("||", "or"))

    def written(value):
        return str(value).lower() if isinstance(value, bool) else value

    def expanded(table):
        filled = partial(re.sub, r"\$\{\{(.*?)}}", lambda m: written(evaluate(m[1])))
        return {key: filled(str(text)) for key, text in table.items()}

    def assigned(name):
        return dict(line.split("=", 1) for line in files[name].read_text().splitlines())

    status, log, upload = 0, "", None
    for step in ACTION["runs"]["steps"]:
        installs = step.get("name") == "Install cclint"
        if status or not evaluate(step.get("if", "'always'")) or (installs and not install_with):
            continue
        if "uses" in step:
            if "upload-sarif" in step["uses"]:
                upload, values[f"steps.{step['id']}.outcome"] = expanded(step["with"]), upload_outcome
                status = int(upload_outcome == "failure" and not step.get("continue-on-error"))
            continue
        own = {**runner, **assigned("GITHUB_ENV"), **expanded(step["env"])}
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            env={**(install_with if installs else os.environ), **{key: str(value) for key, value in own.items()}},
            capture_output=True,
            text=True,
        )
        status, log = done.returncode, log + done.stdout + done.stderr
        values |= {f"steps.{step.get('id')}.outputs.{key}": text for key, text in assigned("GITHUB_OUTPUT").items()}
    return Job(status, log, files["GITHUB_STEP_SUMMARY"].read_text(), upload)


def test_findings_in_a_subfolder_are_annotated_and_uploaded_before_the_job_fails(sandbox, tmp_path):
    base = sandbox.commit({"web app/CLAUDE.md": "Be brief.\n"}).git("rev-parse", "HEAD").decode().strip()
    sandbox.commit({**BROKEN, "web app/CLAUDE.md": "Be brief.\nRun the tests before every commit.\n"})
    job = run_action(tmp_path / "runner", {"path": "web app"}, base)
    assert job.status == 1
    assert "::error file=web app/.claude/settings.json,line=1,endLine=1,col=17," in job.log
    assert job.upload["checkout_path"] == str(sandbox.root)
    (result,) = json.loads(Path(job.upload["sarif_file"]).read_text())["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "web%20app/.claude/settings.json"
    drift = json.loads(sandbox.cli("context", "web app", "--since", base, "--format", "json").stdout)["drift"]
    added = drift["after_tokens"] - drift["before_tokens"]
    assert added > 0 and f"+{added} " in job.summary


def test_the_summary_says_what_the_change_widens(sandbox, tmp_path):
    settings = ".claude/settings.json"
    sandbox.commit({settings: '{"permissions": {"deny": ["Read(.env)"]}}'})
    base = sandbox.git("rev-parse", "HEAD").decode().strip()
    sandbox.commit({settings: "{}"})
    job = run_action(tmp_path / "runner", {}, base)
    assert job.status == 0
    assert f"#### Widened\n\n- `Read(.env)` is no longer denied. (`{settings}:1`)\n\n###" in job.summary


def test_a_new_branch_passes_without_a_base_or_an_upload(sandbox, tmp_path):
    sandbox.commit({"CLAUDE.md": "Be brief.\n"})
    job = run_action(tmp_path / "runner", {"upload-sarif": "false", "args": "--strict"}, base="0" * 40)
    assert (job.status, job.upload) == (0, None) and "tokens" in job.summary and "The sandbox is off." in job.summary


@pytest.mark.parametrize(
    ("inputs", "files", "status"), [({}, {}, 0), ({}, BROKEN, 1), ({"upload-sarif": "true"}, {}, 2)]
)
def test_without_code_scanning_the_lint_decides_unless_the_upload_is_demanded(sandbox, tmp_path, inputs, files, status):
    sandbox.commit({"CLAUDE.md": "Be brief.\n", **files})
    job = run_action(tmp_path / "runner", inputs, upload_outcome="failure")
    assert job.status == status and "did not reach code scanning" in job.log


def test_fetching_the_base_leaves_a_full_checkout_full(sandbox, tmp_path):
    sandbox.commit({"CLAUDE.md": "Be brief.\n"}).commit({"CLAUDE.md": "Be very brief.\n"})
    origin = str(tmp_path / "origin")
    sandbox.git("clone", ".", origin)
    sandbox.git("remote", "add", "origin", Path(origin).as_uri())
    sandbox.git("-C", origin, "commit", "--allow-empty", "--message=Pushed over")
    job = run_action(tmp_path / "runner", {}, sandbox.git("-C", origin, "rev-parse", "HEAD").decode().strip())
    assert job.status == 0 and job.summary and sandbox.git("cat-file", "-t", "FETCH_HEAD") == b"commit\n"
    assert sandbox.git("rev-parse", "--is-shallow-repository") == b"false\n"


def test_python_and_cclint_find_the_library_and_the_job_is_not_told_of_it(sandbox, tmp_path):
    """This stand-in starts only with its library, and makes an environment of copies of itself."""
    python = tmp_path / "tool cache/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(
        f'''#!/bin/sh
        case "$LD_LIBRARY_PATH" in "{tmp_path}/tool cache/lib"*) ;; *) exit 127 ;; esac
        case "$0" in */cclint) exec "{sys.executable}" -m cclint "$@" ;; esac
        if [ "$3" = venv ]; then mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && cp "$0" "$4/bin/cclint"; fi
        '''
    )
    python.chmod(0o755)
    sandbox.commit(BROKEN)
    job = run_action(tmp_path / "runner", {}, install_with=os.environ, python=python)
    assert job.status == 1 and "title=json-invalid" in job.log
    assert "LD_LIBRARY_PATH" not in (tmp_path / "runner/GITHUB_ENV").read_text()


def test_inputs_are_never_run(sandbox, tmp_path):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    job = run_action(tmp_path / "runner", {"path": '"; touch ran; "$(touch ran)', "args": "$(touch${IFS}ran)"})
    assert (job.status, job.upload) == (2, None) and not sandbox.path("ran").exists()


def test_it_installs_cclint_and_imports_nothing_from_the_repository(sandbox, tmp_path, installer_environment):
    sandbox.commit({**BROKEN, "pip.py": "raise SystemExit(9)", "venv.py": "raise SystemExit(9)"})
    job = run_action(tmp_path / "runner", {}, install_with=installer_environment)
    assert job.status == 1 and "title=json-invalid" in job.log
    assert (tmp_path / "runner/GITHUB_ENV").read_text() == f"CCLINT={tmp_path}/runner/cclint/launch\n"


@needs_program("actionlint")
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(sandbox):
    sandbox.cli("init", "--workflow", "--revision", "v1")
    written = sandbox.read(".github/workflows/cclint.yml")
    every_input = "".join(f"\n          {name}: x" for name in ACTION["inputs"])
    local = written.replace("OWNER/cclint@v1", f"./\n        with:{every_input}")
    sandbox.write({"action.yml": {"copy": "action.yml"}, ".github/workflows/local.yml": local})
    sandbox.write({".github/workflows/ci.yml": {"copy": ".github/workflows/ci.yml"}})
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

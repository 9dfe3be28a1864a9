"""The steps of `action.yml`, run here as a runner would. Those that need GitHub are only recorded."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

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


def run_action(folder, inputs, base="", install_with=None):
    """Without `install_with`, an environment for pip, the cclint under test stands in for the one to install."""
    values = {f"inputs.{name}": inputs.get(name, about["default"]) for name, about in ACTION["inputs"].items()}
    values |= {"steps.python.outputs.python-path": sys.executable, "github.event.pull_request.base.sha": base}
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

    def expanded(table):
        return {key: re.sub(r"\$\{\{(.*?)}}", lambda m: evaluate(m[1]), str(text)) for key, text in table.items()}

    def assigned(name):
        return dict(line.split("=", 1) for line in files[name].read_text().splitlines())

    status, log, upload = 0, "", None
    for step in ACTION["runs"]["steps"]:
        installs = step.get("name") == "Install cclint"
        if status or not evaluate(step.get("if", "'always'")) or (installs and not install_with):
            continue
        if "uses" in step:
            upload = expanded(step["with"]) if "upload-sarif" in step["uses"] else upload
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


def test_inputs_are_never_run(sandbox, tmp_path):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    job = run_action(tmp_path / "runner", {"path": '"; touch ran; "$(touch ran)', "args": "$(touch${IFS}ran)"})
    assert (job.status, job.upload) == (2, None) and not sandbox.path("ran").exists()


def test_it_installs_cclint_and_imports_nothing_from_the_repository(sandbox, tmp_path, installer_environment):
    sandbox.commit({**BROKEN, "pip.py": "raise SystemExit(9)", "venv.py": "raise SystemExit(9)"})
    job = run_action(tmp_path / "runner", {}, install_with=installer_environment)
    assert job.status == 1 and "title=json-invalid" in job.log
    assert (tmp_path / "runner/GITHUB_ENV").read_text() == f"CCLINT={tmp_path}/runner/cclint/bin/cclint\n"


@needs_program("actionlint")
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(sandbox):
    sandbox.cli("init", "--workflow")
    written = sandbox.read(".github/workflows/cclint.yml")
    every_input = "".join(f"\n          {name}: x" for name in ACTION["inputs"])
    local = written.replace("OWNER/cclint@main", f"./\n        with:{every_input}")
    sandbox.write({"action.yml": {"copy": "action.yml"}, ".github/workflows/local.yml": local})
    sandbox.write({".github/workflows/ci.yml": {"copy": ".github/workflows/ci.yml"}})
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

"""SARIF and annotations."""

import json
import subprocess

import pytest
from jsonschema import Draft4Validator

from cclint.report import sarif
from scripts.demo import stage
from support import REPOSITORIES, SHARED, needs_posix, needs_program, needs_shared

LONG = f"---\ndescription: {'Use it when it helps. ' * 15}\n---\nBody.\n"


def run_of(sandbox, *arguments):
    (run,) = json.loads(sandbox.cli("--format", "sarif", *arguments).stdout)["runs"]
    return run


@needs_shared
@pytest.mark.xdist_group("corpus")
@pytest.mark.parametrize("repository", REPOSITORIES)
def test_a_real_repository_gives_valid_sarif(repository, corpus, sandbox):
    result = sandbox.cli("--format", "sarif", str(corpus / repository))
    assert result.exit_code in (0, 1) and result.stderr == ""
    schema = json.loads((SHARED / "reference/sarif-schema-2.1.0.json").read_text("utf-8"))
    Draft4Validator(schema).validate(json.loads(result.stdout))


@needs_program("sarif-multitool")
@pytest.mark.parametrize("rules", ["Sarif", "Gh"])
@pytest.mark.slow
def test_microsofts_validator_finds_no_error(rules, sandbox, tmp_path):
    project = stage(tmp_path / "demo").project
    (project / ".mcp.json").write_text('{"mcpServers": {"a b": {"command": "${X}"},}}')
    log = json.loads(sandbox.cli("--format", "sarif", str(project)).stdout)

    def errors():
        sandbox.write({"in.sarif": json.dumps(log)})
        flags = ["--rule-kind", rules, "--output", "out.sarif", "--log", "ForceOverwrite"]
        subprocess.run(["sarif-multitool", "validate", "in.sarif", *flags], check=True)
        (run,) = json.loads(sandbox.read("out.sarif"))["runs"]
        return [result["ruleId"] for result in run["results"] if result.get("level") == "error"]

    assert errors() == []
    log["runs"][0]["results"][0] |= {"ruleIndex": 999, "locations": []}
    assert errors() != []


def test_a_fingerprint_survives_moved_lines_and_tells_twins_apart(sandbox):
    def fingerprints(text):
        run = run_of(sandbox.write({"docs/a.md": "", "CLAUDE.md": text}))
        return [result["partialFingerprints"]["cclint/v1"] for result in run["results"]]

    before = fingerprints("@docs/b.md\n\n@docs/c.md\n")
    assert len(set(before)) == 2 and fingerprints("# Notes\n\n\n@docs/b.md\n\nMore.\n\n@docs/c.md\n") == before


def test_past_the_limit_the_gravest_are_kept_and_the_cut_is_stated(sandbox, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 2)
    sandbox.write({".mcp.json": "{,}", **{f".claude/skills/s{number}/SKILL.md": LONG for number in range(4)}})
    run = run_of(sandbox)
    assert [result["level"] for result in run["results"]] == ["error", "warning"]
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].startswith("3 of the least grave")


def test_only_security_rules_carry_a_severity(sandbox):
    sandbox.write({".claude/skills/a/SKILL.md": LONG, "CLAUDE.md": "Be brief.\U000e0041\U000e0042\n"})
    rules = {rule["id"]: rule["properties"] for rule in run_of(sandbox)["tool"]["driver"]["rules"]}
    assert "security-severity" not in rules["description-too-long"]
    assert rules["text-invisible"]["tags"] == ["security"] and float(rules["text-invisible"]["security-severity"]) > 0


@needs_posix
def test_a_path_cannot_start_a_workflow_command_of_its_own(sandbox):
    sandbox.write({"a,b:%\n::error::x/.claude/settings.json": "{,}"})
    (line,) = sandbox.cli("--format", "github").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb%3A%25\ufffd%3A%3Aerror%3A%3Ax/.claude/settings.json,line=1,")


def test_annotations_put_errors_first_and_state_the_cut(sandbox):
    sandbox.write({".mcp.json": "{,}", **{f".claude/skills/s{number}/SKILL.md": LONG for number in range(12)}})
    lines = sandbox.cli("--format", "github").stdout.splitlines()
    assert lines[0].startswith("::error ") and lines[-1].endswith("2 findings only in this log.")

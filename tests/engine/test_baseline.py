import json

import pytest

SETTINGS, SKILL = ".claude/settings.json", ".claude/skills/a/SKILL.md"
LONG = "Use it when it helps. " * 15

# As the first release wrote it. It must open in every later one.
VERSION_1 = """{
  "version": 1,
  "findings": [
    {"path": ".claude/skills/a/SKILL.md", "rule": "description-too-long", "fingerprint": "30cfe849:1", "level": "warning"}
  ]
}
"""  # noqa: E501


def skill(description, above=""):
    return f"---\n{above}description: {description}\n---\n"


def rules_reported(sandbox, *flags):
    return [f["rule"] for f in json.loads(sandbox.cli("--format", "json", *flags).stdout)["findings"]]


def test_the_stored_form(sandbox):
    result = sandbox.write({SKILL: skill(LONG)}).cli("--strict", "--write-baseline", "known.json")
    assert (result.exit_code, sandbox.read("known.json")) == (0, VERSION_1)


def test_a_baseline_survives_moved_lines_and_lets_new_findings_through(sandbox):
    sandbox.write({SKILL: skill(LONG, above="name: a\n"), "known.json": VERSION_1})
    result = sandbox.cli("--strict", "--baseline", "known.json")
    assert result.exit_code == 0 and "The baseline hides 1 finding." in result.stdout
    sandbox.write({SETTINGS: "{,}", ".cclint.toml": 'baseline = "known.json"'})
    assert rules_reported(sandbox) == ["json-invalid"]


def test_a_finding_that_became_graver_is_new(sandbox):
    sandbox.write({SKILL: skill(LONG * 5), "known.json": VERSION_1})
    assert rules_reported(sandbox, "--baseline", "known.json") == ["description-too-long"]


def test_rewriting_keeps_what_the_run_left_out_and_drops_what_is_mended(sandbox):
    sandbox.write({SKILL: skill("Short."), SETTINGS: "{,}", "known.json": VERSION_1})
    sandbox.cli(SETTINGS, "--write-baseline", "known.json")
    assert len(json.loads(sandbox.read("known.json"))["findings"]) == 2
    sandbox.cli("--write-baseline", "known.json")
    assert [entry["rule"] for entry in json.loads(sandbox.read("known.json"))["findings"]] == ["json-invalid"]


@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("text", "complaint"),
    [("<<<<<<< HEAD", "is damaged"), ('{"name": "x"}', "not a cclint baseline"), ('{"version": 2}', "Upgrade")],
)
def test_a_file_that_is_no_baseline_is_refused_and_kept(sandbox, flag, text, complaint):
    result = sandbox.write({"known.json": text}).cli(flag, "known.json")
    assert (result.exit_code, sandbox.read("known.json")) == (2, text)
    assert complaint in result.stderr

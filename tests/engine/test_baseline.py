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


VERSION_2 = """{
  "version": 2,
  "findings": [
    {"path": ".claude/skills/a/SKILL.md", "rule": "description-too-long", "fingerprint": "bebd0671:1", "level": "warning", "measure": 329}
  ]
}
"""  # noqa: E501


def skill(description, above=""):
    return f"---\n{above}description: {description}\n---\n"


def rules_reported(sandbox, *flags):
    return [f["rule"] for f in json.loads(sandbox.cli("--format", "json", *flags).stdout)["findings"]]


def test_the_stored_form(sandbox):
    result = sandbox.write({SKILL: skill(LONG)}).cli("--strict", "--write-baseline", "known.json")
    assert (result.exit_code, sandbox.read("known.json")) == (0, VERSION_2)


def servers(name):
    return {".mcp.json": json.dumps({"mcpServers": {name: {"command": "notes", "disabled": True}}})}


def hooks(command):
    group = {"matcher": "Bash", "hooks": [{"type": "command", "command": command, "timeout": 30000}]}
    return {SETTINGS: json.dumps({"hooks": {"PreToolUse": [group]}})}


def denial(end):
    return {SETTINGS: json.dumps({"permissions": {"deny": [f"Bash(deploy {'--flag ' * 20}{end}"]}})}


@pytest.mark.parametrize("files", [servers, hooks, denial])
def test_the_same_fault_in_another_server_hook_or_rule_is_new(sandbox, files):
    (rule,) = rules_reported(sandbox.write(files("old")))
    sandbox.cli("--write-baseline", "known.json")
    assert rules_reported(sandbox, "--baseline", "known.json") == []
    assert rules_reported(sandbox.write(files("new")), "--baseline", "known.json") == [rule]


def test_a_hook_is_known_when_others_are_put_before_it_and_the_file_is_reformatted(sandbox):
    sandbox.write(hooks("old")).cli("--write-baseline", "known.json")
    settings = json.loads(hooks("old")[SETTINGS])
    settings["hooks"]["PreToolUse"].insert(0, json.loads(hooks("new")[SETTINGS])["hooks"]["PreToolUse"][0])
    sandbox.write({SETTINGS: json.dumps(settings, indent=2)})
    (finding,) = json.loads(sandbox.cli("--format", "json", "--baseline", "known.json").stdout)["findings"]
    assert '"new"' in sandbox.read(SETTINGS).splitlines()[finding["line"] - 2]


@pytest.mark.parametrize(
    ("files", "rules"),
    [
        (lambda size: {SKILL: skill("Use it when it helps. " * size)}, ["description-too-long"]),
        (
            lambda size: {"CLAUDE.md": "- A rule.\n" * size * 20, ".cclint.toml": "budget = 100"},
            ["context-over-budget", "oversized-memory"],
        ),
    ],
)
def test_a_finding_returns_when_it_grows_and_not_when_it_shrinks(sandbox, files, rules):
    sandbox.write(files(15)).cli("--write-baseline", "known.json")
    assert rules_reported(sandbox.write(files(14)), "--baseline", "known.json") == []
    assert sorted(rules_reported(sandbox.write(files(16)), "--baseline", "known.json")) == rules


@pytest.mark.parametrize("ignore_file", [".gitignore", ".git/info/exclude"])
def test_personal_files_are_hidden_without_being_named(sandbox, ignore_file):
    private = {"~/.claude/skills/divorce/SKILL.md": skill(LONG), ".claude/skills/salaries/SKILL.md": skill(LONG)}
    sandbox.write({**private, ignore_file: ".claude/skills/salaries/\n"}).cli(
        "--user", "--write-baseline", "known.json"
    )
    assert "divorce" not in sandbox.read("known.json") and "salaries" not in sandbox.read("known.json")
    assert len(rules_reported(sandbox, "--user")) == 2
    sandbox.cli("--write-baseline", "known.json")  # a run without the home scope keeps its entries
    assert rules_reported(sandbox, "--user", "--baseline", "known.json") == []


def test_a_baseline_survives_moved_lines_and_lets_new_findings_through(sandbox):
    sandbox.write({SKILL: skill(LONG, above="name: a\n"), "known.json": VERSION_1})
    result = sandbox.cli("--strict", "--baseline", "known.json")
    assert result.exit_code == 0 and "The baseline hides 1 finding." in result.stdout
    sandbox.write({SETTINGS: "{,}", ".cclint.toml": 'baseline = "known.json"'})
    assert rules_reported(sandbox) == ["json-invalid"]


def test_a_finding_that_became_graver_is_new(sandbox):
    sandbox.write({SKILL: skill(LONG * 5), "known.json": VERSION_1})
    assert rules_reported(sandbox, "--baseline", "known.json") == ["description-too-long"]


def test_rewriting_keeps_what_the_run_left_out_and_drops_what_is_fixed(sandbox):
    sandbox.write({SKILL: skill("Short."), SETTINGS: "{,}", "known.json": VERSION_1})
    sandbox.cli(SETTINGS, "--write-baseline", "known.json")
    assert len(json.loads(sandbox.read("known.json"))["findings"]) == 2
    assert rules_reported(sandbox.write({SKILL: skill(LONG)}), "--baseline", "known.json") == []
    sandbox.write({SKILL: skill("Short.")}).cli("--write-baseline", "known.json")
    assert [entry["rule"] for entry in json.loads(sandbox.read("known.json"))["findings"]] == ["json-invalid"]


@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("text", "complaint"),
    [("<<<<<<< HEAD", "is damaged"), ('{"name": "x"}', "not a cclint baseline"), ('{"version": 3}', "Upgrade")],
)
def test_a_file_that_is_no_baseline_is_refused_and_kept(sandbox, flag, text, complaint):
    result = sandbox.write({"known.json": text}).cli(flag, "known.json")
    assert (result.exit_code, sandbox.read("known.json")) == (2, text)
    assert complaint in result.stderr

import json

import pytest

from cclint.claude.facts.releases import NEWEST
from cclint.engine.registry import all_rules

LONG = f"---\ndescription: {'Use it when it helps. ' * 15}\n---\nBody.\n"
BROKEN = '{"model": "opus",}\n'


def paths(result):
    return [finding["path"] for finding in json.loads(result.stdout)["findings"]]


def test_a_folder_with_no_configuration_passes_with_one_sentence(sandbox):
    result = sandbox.write({"README.md": "Hello.\n"}).cli()
    assert (result.exit_code, result.stdout) == (0, "No Claude Code configuration was found here.\n")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent/folder"], "absent/folder does not exist."),
        (["contxt"], "Did you mean `cclint context`?"),
        (["--select", "json-invalis"], "Did you mean `json-invalid`?"),
        (["explain", "stale-memry"], "Did you mean `stale-memory`?"),
        (["--output", "absent/out.txt"], "cannot be written"),
    ],
)
def test_what_cannot_be_done_exits_2_and_says_why(sandbox, arguments, said):
    result = sandbox.cli(*arguments)
    assert (result.exit_code, result.stdout) == (2, "") and said in result.stderr


def test_warnings_fail_only_with_strict(sandbox):
    sandbox.write({".claude/skills/a/SKILL.md": LONG})
    assert [sandbox.cli().exit_code, sandbox.cli("--strict").exit_code] == [0, 1]
    assert sandbox.write({".claude/settings.json": BROKEN}).cli().exit_code == 1


def test_paths_count_from_the_git_root_and_a_path_narrows_the_report(sandbox, monkeypatch):
    sandbox.write({f"{folder}.claude/settings.json": BROKEN for folder in ("", "api/", "web/")})
    everything = [".claude/settings.json", "api/.claude/settings.json", "web/.claude/settings.json"]
    assert paths(sandbox.cli("--format", "json")) == everything
    assert paths(sandbox.cli("--format", "json", "api/.claude/settings.json")) == everything[1:2]
    monkeypatch.chdir("web")
    assert paths(sandbox.cli("--format", "json")) == everything[::2]


def test_fixtures_vendored_and_ignored_folders_are_not_configuration_but_local_files_are(sandbox):
    sandbox.write(
        {f"{folder}/.claude/settings.json": BROKEN for folder in ("tests/fixtures/a", "node_modules/a", "out")}
    )
    sandbox.write({".gitignore": "out/\n*.local.json\n", ".claude/settings.local.json": BROKEN})
    assert paths(sandbox.cli("--format", "json")) == [".claude/settings.local.json"]


def test_the_home_scope_is_linted_only_with_user(sandbox):
    sandbox.write({"~/.claude/settings.json": BROKEN})
    assert paths(sandbox.cli("--format", "json")) == []
    assert paths(sandbox.cli("--format", "json", "--user")) == ["~/.claude/settings.json"]


def test_a_rule_that_crashes_is_our_fault_and_the_others_still_report(sandbox, monkeypatch):
    crashing = all_rules()["description-too-long"]._replace(run=lambda *_: 1 / 0)
    monkeypatch.setattr("cclint.checks.skills.descriptions.description_too_long", crashing)
    monkeypatch.setitem(all_rules(), crashing.id, crashing)
    result = sandbox.write({".claude/settings.json": BROKEN, ".claude/skills/a/SKILL.md": LONG}).cli()
    assert result.exit_code == 2 and "error[json-invalid]" in result.stdout
    assert "description-too-long crashed" in result.stderr and "fault of cclint" in result.stderr


def test_text_shows_the_line_the_span_the_consequence_and_the_remedy(sandbox):
    assert sandbox.write({".claude/settings.json": '{"language": "日本語",}\n'}).cli().stdout.splitlines()[1:6] == [
        " --> .claude/settings.json:1:19",
        "  |",
        '1 | {"language": "日本語",}',
        "  |                      ^",
        "  = help: Remove it.",
    ]


def test_text_folds_a_rule_that_repeats_and_json_lists_all(sandbox):
    sandbox.write({f".claude/skills/s{number}/SKILL.md": LONG for number in range(12)})
    shown = sandbox.cli().stdout
    assert shown.count("^\n") == 3 and "9 more" in shown and "Found 12 warnings" in shown
    assert len(paths(sandbox.cli("--format", "json"))) == 12


def test_colour_is_for_terminals_and_no_color_wins(sandbox):
    sandbox.write({".claude/settings.json": BROKEN})
    coloured = [
        "\x1b[" in sandbox.cli(color=is_terminal, env={"NO_COLOR": no_color}).stdout
        for is_terminal, no_color in [(False, ""), (True, ""), (True, "1")]
    ]
    assert coloured == [False, True, False]


def test_a_file_that_is_no_configuration_is_said_to_be_none(sandbox):
    result = sandbox.write({"src/a.ts": "", ".mcp.json": "{,}"}).cli("src/a.ts")
    assert (result.exit_code, result.stdout) == (0, "No file was checked.\n")
    assert result.stderr.startswith("src/a.ts is not configuration that Claude Code reads.")
    result = sandbox.write({".cclint.toml": ""}).cli(".cclint.toml")
    assert (result.stdout, result.stderr) == ("No problems in 1 file.\n", "")


def test_json_for_several_projects_names_each_findings_project(sandbox):
    sandbox.write({".mcp.json": "{,}", "~/other/.mcp.json": "{,}"})
    result = sandbox.cli("--format", "json", ".", str(sandbox.path("~/other")))
    projects = [(one["project"], one["path"]) for one in json.loads(result.stdout)["findings"]]
    assert projects == [(sandbox.root.as_posix(), ".mcp.json"), (sandbox.path("~/other").as_posix(), ".mcp.json")]


@pytest.mark.parametrize("command", [["check"], ["why", "Bash(ls)"]])
def test_a_release_that_was_not_verified_is_said_to_be_so(sandbox, command):
    assert sandbox.cli(*command, "--claude-version", str(NEWEST)).stderr == ""
    older = sandbox.cli(*command, "--claude-version", "2.1.100", "--format", "json")
    assert older.exit_code == 0 and json.loads(older.stdout)
    assert f"verified against Claude Code {NEWEST}, not 2.1.100. It knows only some" in older.stderr
    newer = sandbox.write({".cclint.toml": 'claude-version = "9.0.0"'}).cli(*command)
    assert "not 9.0.0. It takes the two to work alike" in newer.stderr


def test_a_family_of_rules_is_suggested(sandbox):
    assert "Did you mean `hook-*`?" in sandbox.cli("--select", "hook").stderr


def test_help_suggests_no_host_that_is_none(sandbox):
    sandbox.write({".claude/settings.json": '{"permissions": {"allow": ["WebFetch(domain:<b>x</b>)"]}}'})
    (finding,) = sandbox.lint("permission-*")
    assert finding.help == "Write a host, as in `WebFetch(domain:example.com)`."

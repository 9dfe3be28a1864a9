import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from cclint.config import Config, parse_config
from cclint.config.places import place_of
from cclint.source import Source
from conformance.cases import REPOSITORY
from support import needs_posix

SCHEMA = json.loads((REPOSITORY / "cclint.schema.json").read_text("utf-8"))
SKILL = {".claude/skills/a/SKILL.md": f"---\ndescription: {'Use it when it helps. ' * 15}\n---\nBody.\n"}

# Settings of format version 1. Every later release must read them.
EVERY_SETTING = """
version = 1
select = ["hook-*", "security"]
ignore = ["post-edit-hook"]
exclude = ["/examples"]
claude-version = "2.1.104"
strict = true
baseline = "known.json"
budget = 8000
per-path-ignores = { ".mcp.json" = ["mcp-personal-path"] }
levels = { stale-memory = "note" }
thresholds = { memory-lines = 300 }
prices = { my-model = { input = 1, output = 5.5, cache-read = 0.1, cache-write-5m = 1.25, cache-write-1h = 2 } }
extends = []

[expect]
deny = ["Read(.env)"]
ask = ["Bash(git push)"]
allow = ["Bash(make test)"]
modes = ["default", "auto"]
loads = { "src/a.ts" = ["CLAUDE.md"] }
does-not-load = { "src/a.ts" = ["docs/CLAUDE.md"] }

[policy]
servers = ["github"]
plugins = ["*@team"]
marketplaces = ["team"]
forbidden-text = ["--no-verify"]
settings = { "sandbox.enabled" = true }
frontmatter = { agent = ["tools"] }
"""


def levels(sandbox, *flags):
    return [one["level"] for one in json.loads(sandbox.cli("--format", "json", *flags).stdout)["findings"]]


def test_the_schema_and_the_reader_know_the_same_settings():
    table = tomllib.loads(EVERY_SETTING)
    Draft7Validator(SCHEMA).validate(table)
    assert table.keys() == SCHEMA["properties"].keys()
    unset = [name for name, value in parse_config(table)._asdict().items() if value == getattr(Config(), name)]
    assert unset == ["path", "sources", "is_imposed"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("stict = true", "unknown setting `stict`. Did you mean `strict`?"),
        ('strict = "yes"', "`strict` must be true or false."),
        ('ignore = "json-invalid"', "`ignore` must be a list of strings"),
        ("thresholds = {memory-line = 3}", "Did you mean `memory-lines`?"),
        ("thresholds = {memory-lines = 0}", "`memory-lines` must be a whole number above 0."),
        ('levels = {json-invalid = "warn"}', "`warning`"),
        ("prices = {a = {input = -1}}", "0 or more"),
        ('claude-version = "new"', "`new`"),
        ("version = 2", "Upgrade"),
        ('version = "1"', "`version` must be the number 1, without quotes."),
        ('extends = "base.toml"', "`extends` must be a list of strings"),
        ("expect = 1", "`expect` must be a table."),
        ("expect = {denied = []}", "Did you mean `deny`?"),
        ('expect = {modes = ["yolo"]}', "unknown mode `yolo`"),
        ('expect = {loads = {a.ts = ["CLAUDE.md"]}}', "Put a key with a dot in it in quotes."),
        ('expect = {loads = {"a.ts" = []}}', "checks nothing"),
        ("policy = {server = []}", "Did you mean `servers`?"),
        ('policy = {forbidden-text = [" "]}', "empty"),
        ('policy = {frontmatter = {skills = ["a"]}}', "Did you mean `skill`?"),
    ],
)
def test_a_mistake_is_named_and_the_schema_refuses_it_too(sandbox, text, said):
    result = sandbox.write({".cclint.toml": text}).cli()
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("cclint: .cclint.toml: ") and said in result.stderr
    assert not Draft7Validator(SCHEMA).is_valid(tomllib.loads(text))


@pytest.mark.parametrize(
    ("flags", "setting", "expected"),
    [
        ([], "", ["warning"]),
        (["--ignore", "description-*"], 'ignore = ["description-*"]', []),
        (["--select", "json-invalid"], 'select = ["json-invalid"]', []),
        (["--exclude", "skills/"], 'exclude = ["skills/"]', []),
        (["--level", "description-too-long=note"], 'levels = {description-too-long = "note"}', ["note"]),
        (["--threshold", "description-characters=400"], "thresholds = {description-characters = 400}", []),
        (["--claude-version", "2.1.104"], 'claude-version = "2.1.104"', ["error"]),
    ],
)
def test_a_flag_and_its_setting_do_the_same(sandbox, flags, setting, expected):
    assert levels(sandbox.write(SKILL), *flags) == expected
    assert levels(sandbox.write({"pyproject.toml": f"[tool.cclint]\n{setting}\n"})) == expected


def test_the_own_file_wins_over_pyproject_and_a_flag_over_both(sandbox):
    sandbox.write({**SKILL, "pyproject.toml": '[tool.cclint]\nlevels = {description-too-long = "error"}\n'})
    sandbox.write({".cclint.toml": {"text": '\ufeffignore = ["description-too-long"]\n', "newline": "\r\n"}})
    assert levels(sandbox) == []
    assert levels(sandbox, "--select", "description-too-long") == ["warning"]


def test_lists_add_up_tables_merge_and_the_later_value_wins(sandbox):
    files = {
        ".cclint.toml": 'extends = ["p/a.toml", "p/b.toml"]\nignore = ["c"]\nthresholds = {memory-lines = 3}',
        "p/a.toml": 'extends = ["base.toml"]\nbudget = 2\nignore = ["a", "c"]',
        "p/b.toml": 'extends = ["base.toml"]\nstrict = false',
        "p/base.toml": "budget = 1\nstrict = true\nthresholds = {memory-lines = 1, stale-days = 2}",
    }
    config = sandbox.write(files).target().config
    assert (config.ignore, config.budget, config.strict) == (("a", "c"), 2, False)
    assert (config.thresholds.memory_lines, config.thresholds.stale_days) == (3, 2)


@pytest.mark.parametrize(
    ("base", "files", "said"),
    [
        ("gone.toml", {}, "`gone.toml` in `extends` cannot be read: there is no such file."),
        ("../outside.toml", {}, "lies outside the project"),
        ("~/outside.toml", {"~/outside.toml": ""}, "lies outside the project"),
        ("https://example.com/a.toml", {}, "lies outside the project"),
        ("a.toml", {"a.toml": 'extends = [".cclint.toml"]'}, ".cclint.toml extends a.toml extends .cclint.toml"),
        ("p/a.toml", {"p/a.toml": "stict = true"}, "cclint: p/a.toml: unknown setting"),
        ("p/a.toml", {"p/a.toml": "="}, "cclint: p/a.toml: not valid TOML"),
        ("pyproject.toml", {"pyproject.toml": ""}, "no [tool.cclint] table"),
        pytest.param("a.toml", {"a.toml": {"link": "b.toml"}, "b.toml": ""}, "link", marks=needs_posix),
        pytest.param("p/a.toml", {"p": {"link": "@HOME@"}, "~/a.toml": "private = 1"}, "link", marks=needs_posix),
    ],
)
def test_what_cannot_be_extended_is_named(sandbox, base, files, said):
    result = sandbox.write({".cclint.toml": f'extends = ["{base}"]', **files}).cli()
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr and "private" not in result.stderr


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_value_is_found_whatever_stands_around_it(newline):
    text = """# deny = ["Bash(a)"]
[[other."x]"]]
when = 1979-05-27 07:32:00Z
1 = 2
3.4 = [[1, 2], {a = {}}, [], '''it's ]'''', \"""a\\\"""
# ]\"""]
[ tool . 'cclint' ]
expect.ask = ["Bash(a)"]
expect."deny" = [  # "Bash(a)"
  'Bash(echo "#")',
  "Bash(\\u0061)",
]
""".replace("\n", newline)
    assert tomllib.loads(text)["tool"]["cclint"]["expect"]["deny"][1] == "Bash(a)"
    span = place_of([Source("/pyproject.toml", text)], "expect.deny", "Bash(a)")
    assert (span.position.line, span.text) == (11, '"Bash(\\u0061)"')

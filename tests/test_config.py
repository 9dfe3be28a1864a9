import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from cclint.config import Config, parse_config
from conformance.cases import REPOSITORY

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
"""


def levels(sandbox, *flags):
    return [one["level"] for one in json.loads(sandbox.cli("--format", "json", *flags).stdout)["findings"]]


def test_the_schema_and_the_reader_know_the_same_settings():
    table = tomllib.loads(EVERY_SETTING)
    Draft7Validator(SCHEMA).validate(table)
    assert table.keys() == SCHEMA["properties"].keys()
    assert [name for name, value in parse_config(table)._asdict().items() if value == getattr(Config(), name)] == [
        "path"
    ]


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

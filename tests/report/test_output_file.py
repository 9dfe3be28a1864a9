"""`--output` never replaces a file of the configuration."""

import json

import click
import pytest

from cclint.cli.main import cli
from support import needs_posix

HOOK = {"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR"/tools/guard.sh'}
FILES = {
    "CLAUDE.md": "@docs/style.md\n",
    "docs/style.md": "Be brief.\n",
    ".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": [HOOK]}]}}),
    "tools/guard.sh": "exit 0\n",
    "pyproject.toml": '[tool.cclint]\nignore = ["stale-memory"]\n',
    "~/.claude/CLAUDE.md": "@notes.md\n",
    "~/.claude/notes.md": "Mine.\n",
    "~/other/.claude/agents/finder.md": "Of another project.\n",
}
COMMANDS = [
    name
    for name in cli.list_commands(click.Context(cli))
    if any("--output" in option.opts for option in cli.get_command(click.Context(cli), name).params)
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_refuses(sandbox, command):
    question = ["Bash(ls)"] if command == "why" else []
    result = sandbox.write(FILES).cli(command, *question, "--output", "docs/style.md")
    assert result.exit_code == 2 and "part of the configuration" in result.stderr
    assert sandbox.read("docs/style.md") == FILES["docs/style.md"]


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_is_kept(sandbox, name):
    assert sandbox.write(FILES).cli("report", "--output", str(sandbox.path(name))).exit_code == 2
    assert sandbox.read(name) == FILES[name]


@needs_posix
def test_a_link_to_one_is_refused(sandbox):
    sandbox.write(FILES).path("out.txt").symlink_to("tools/guard.sh")
    assert sandbox.cli("check", "--output", "out.txt").exit_code == 2
    assert sandbox.read("tools/guard.sh") == FILES["tools/guard.sh"]


def test_an_earlier_output_is_replaced(sandbox):
    assert (
        sandbox.write(FILES | {".claude/out.json": "old"}).cli("context", "--output", ".claude/out.json").exit_code == 0
    )
    assert sandbox.read(".claude/out.json") != "old"

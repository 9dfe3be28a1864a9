import json
import subprocess
import sys
from dataclasses import asdict

import pytest

import cclint


def test_the_surface():
    assert sorted(cclint.__all__) == ["CclintError", "Finding", "__version__", "lint"]


def test_findings_are_those_of_the_command(sandbox):
    sandbox.write({".claude/settings.json": '{"model": "opus",}'})
    (finding,) = cclint.lint(sandbox.root)
    (printed,) = json.loads(sandbox.cli("--format", "json").stdout)["findings"]
    assert asdict(finding).items() <= printed.items()
    assert (finding.rule, finding.path, finding.column) == ("json-invalid", ".claude/settings.json", 17)
    assert cclint.lint(ignore=["json-invalid"]) == []


@pytest.mark.parametrize("arguments", [{"path": "absent"}, {"select": ["nothing"]}, {"claude_version": "2"}])
def test_a_mistake_raises(sandbox, arguments):
    with pytest.raises(cclint.CclintError):
        cclint.lint(**arguments)


def test_python_m_imports_nothing_from_the_project(sandbox):
    sandbox.write({"yaml.py": "raise SystemExit(9)", "click.py": "raise SystemExit(9)"})
    sandbox.write({".claude/skills/a/SKILL.md": "---\ndescription: >\n  Ship it.\n---\n"})
    assert subprocess.run([sys.executable, "-m", "cclint"]).returncode == 0


@pytest.mark.parametrize(
    ("typed", "offered"), [("con", "context"), ("explain json-", "json-invalid"), ("--fi", "--fix")]
)
def test_shell_completion(sandbox, typed, offered):
    words = {
        "_CCLINT_COMPLETE": "bash_complete",
        "COMP_WORDS": f"cclint {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert f"plain,{offered}" in sandbox.cli(env=words, prog_name="cclint").stdout.split()

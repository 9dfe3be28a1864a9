"""PowerShell, cmd, and faults that only some platforms show."""

import json

import pytest
from checks.hooks.tables import SETTINGS, command, executable, one_hook

from cclint.claude.commands import platforms
from support import needs_posix

LOCAL = ".claude/settings.local.json"
GUARD = 'grep -q deploy || exit 0; echo "Use CI." >&2; exit 2'
WRONG_SHELL = [("hook-wrong-shell", "warning")]


def verdicts(sandbox, *rules):
    return [(finding.rule, finding.level) for finding in sandbox.lint(*rules or ["hook-*"])]


@pytest.fixture
def on(monkeypatch):
    def switch(platform):
        monkeypatch.setattr(platforms, "this_platform", lambda: platform)
        monkeypatch.setattr(platforms, "sh_is_dash", lambda: platform == "linux")

    return switch


@pytest.mark.parametrize(
    "line",
    [
        "if (Test-Path a) { Remove-Item a }", r'& "$env:CLAUDE_PROJECT_DIR\hooks\log.ps1"', "[console]::beep(500, 300)",
        r'powershell -File "$env:CLAUDE_PROJECT_DIR\log.ps1"', "git status 2>$null", "if exist a (echo a)",
    ],
)  # fmt: skip
def test_command_for_another_shell_is_one_warning(sandbox, line):
    assert verdicts(sandbox.write({SETTINGS: one_hook(line)})) == WRONG_SHELL


@pytest.mark.parametrize(
    "line",
    [
        'powershell -Command "[console]::beep(500, 300); Get-Date"', "pwsh -c 'Write-Host $env:USERNAME'",
        r'pwsh -c "Write-Host \$env:USERNAME"', 'env=prod; echo "$env:ready"', "echo 'a | Get-Date'", "date +%Y%m%d",
    ],
)  # fmt: skip
def test_sh_may_hand_text_to_powershell(line):
    assert platforms.dialect_of(line) == platforms.dialect_of(line, is_helper=True) == "sh"


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ('& "$CLAUDE_PROJECT_DIR/log.ps1"', ["$CLAUDE_PROJECT_DIR"]),
        ("& '${CLAUDE_PROJECT_DIR}/log.ps1'", ["${CLAUDE_PROJECT_DIR}"]),
        ('& "${CLAUDE_PROJECT_DIR}/log.ps1"', []),
        ('& "$env:CLAUDE_PROJECT_DIR/log.ps1"', []),
        ("bash -c '$CLAUDE_PROJECT_DIR/log.sh'", []),
        ('$CLAUDE_PROJECT_DIR = $env:CLAUDE_PROJECT_DIR; & "$CLAUDE_PROJECT_DIR/log.ps1"', []),
    ],
)
def test_project_folder_in_powershell(sandbox, line, found):
    sandbox.write({SETTINGS: one_hook(command(line, shell="powershell"))})
    assert sandbox.found("hook-*") == [("error", text) for text in found]


@pytest.mark.parametrize(
    "line",
    [
        r"C:\Tools\key.exe", r"type %USERPROFILE%\key", r"python tools\key.py", r"scripts\key.cmd",
        r"powershell -NoProfile -File scripts\key.ps1", r"powershell -NoProfile -File C:\scripts\key.ps1",
    ],
)  # fmt: skip
@pytest.mark.parametrize(
    ("path", "platform", "found"),
    [(LOCAL, "windows", []), (LOCAL, "linux", WRONG_SHELL), (SETTINGS, "windows", WRONG_SHELL)],
)
def test_helper_runs_under_cmd_on_windows(sandbox, on, line, path, platform, found):
    on(platform)
    assert verdicts(sandbox.write({path: json.dumps({"apiKeyHelper": line})}), "hook-*") == found


@needs_posix
@pytest.mark.parametrize("script", ["#!/bin/sh\n[[ -n a ]]\n", "#!/usr/bin/env bash -e\ndate\n"])
@pytest.mark.parametrize(
    ("path", "platform", "count"),
    [(LOCAL, "macos", 0), (LOCAL, "windows", 0), (LOCAL, "linux", 1), (SETTINGS, "macos", 1)],
)
def test_personal_file_is_judged_for_its_platform(sandbox, on, script, path, platform, count):
    on(platform)
    sandbox.write({path: one_hook('"$CLAUDE_PROJECT_DIR"/log.sh'), "log.sh": executable(script)})
    assert [level for _, level in verdicts(sandbox, "hook-*")] == ["error"] * count


@pytest.mark.parametrize(
    ("settings", "matcher", "line", "count"),
    [
        ({}, "Bash", GUARD, 0),
        ({"defaultShell": "powershell"}, "Bash", GUARD, 1),
        ({"permissions": {"allow": ["PowerShell(git status)"]}}, "Bash", GUARD, 1),
        ({"defaultShell": "powershell"}, "Bash", "date", 0),
        ({"defaultShell": "powershell"}, "Bash|PowerShell", GUARD, 0),
        ({"defaultShell": "powershell", "permissions": {"deny": ["PowerShell"]}}, "Bash", GUARD, 0),
    ],
)
def test_guard_on_bash_alone_matters_where_powershell_is_used(sandbox, settings, matcher, line, count):
    sandbox.write({SETTINGS: one_hook(line, matcher=matcher, **settings)})
    assert len(sandbox.lint("hook-matcher-misses-powershell")) == count


@pytest.mark.parametrize(("path", "count"), [(LOCAL, 1), (SETTINGS, 0)])
def test_personal_guard_on_windows_misses_powershell(sandbox, on, path, count):
    on("windows")
    assert len(sandbox.write({path: one_hook(GUARD, matcher="Bash")}).lint("hook-matcher-misses-powershell")) == count


@pytest.mark.parametrize(("autocrlf", "levels"), [("true", []), ("false", ["error"])])
def test_crlf_counts_on_windows_only_if_git_stores_it(sandbox, on, autocrlf, levels):
    on("windows")
    script = executable("#!/bin/sh\ndate\n", newline="\r\n")
    sandbox.write({SETTINGS: one_hook('"$CLAUDE_PROJECT_DIR"/log.sh'), "log.sh": script})
    sandbox.git("init")
    sandbox.git("-c", f"core.autocrlf={autocrlf}", "add", ".")
    assert [level for _, level in verdicts(sandbox, "hook-script-crlf")] == levels

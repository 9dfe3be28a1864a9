"""Commands for PowerShell or cmd, and guards that PowerShell gets past."""

import re
from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.hooks.blocking import blocks
from cclint.checks.hooks.commands import fails, may_run_on
from cclint.checks.rule import PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.commands import platforms
from cclint.claude.commands.started import Started, is_personal
from cclint.claude.hooks.matchers import fires_for
from cclint.claude.project import Project
from cclint.finding import Finding, Related
from cclint.syntax.data import Node


@file_rule("hook-wrong-shell", WARNING, loaded.commands, is_slow=True)
def hook_wrong_shell(started: Started, context: Context) -> Iterator[Finding]:
    dialect = started.launch.dialect
    if dialect == "sh" or (started.hook and started.hook.handler.string_at("shell") == "powershell"):
        return
    if dialect == "cmd" and started.is_helper:
        if not may_run_on(context.workspace, started, "linux", "macos"):
            return
        message = f"This is written for cmd, which runs it only on Windows. On Linux and macOS {fails(started)}."
        help = "Move it to `.claude/settings.local.json` on the machines that run Windows."
    elif dialect == "cmd":
        message = f"This is written for cmd, and goes to sh, Git Bash or PowerShell, so {fails(started)}."
        help = "Write it for sh, which works on every platform that has Git Bash or `/bin/sh`."
    else:
        on_windows = "cmd runs it" if started.is_helper else "Git Bash does, if it is installed"
        message = f"This is written for PowerShell, but sh runs it on Linux and macOS, and on Windows {on_windows}."
        help = "Put it in a script, and run that with `powershell -NoProfile -File path/to/script.ps1`."
        if started.hook:
            help = 'Set `"shell": "powershell"` on this hook.'
    yield Finding(SUSPECTED, started.launch.command.span, message, help)


@project_rule("hook-matcher-misses-powershell", WARNING)
def hook_matcher_misses_powershell(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    sign, is_on_windows = _sign_of_powershell(project), platforms.this_platform() == "windows"
    if not (sign or is_on_windows) or "PowerShell" not in project.sessions[0].tools_on_windows:
        return
    before = [hook for hook in loaded.hooks(project) if hook.event == "PreToolUse"]
    covered = {hook.source for hook in before if "PowerShell" in (hook.group.string_at("matcher") or "")}
    for hook in before:
        if hook.matcher is None or hook.source in covered or not (sign or is_personal(workspace, hook.source)):
            continue
        if fires_for(hook, "Bash") and not fires_for(hook, "PowerShell") and blocks(workspace, hook, "guards of Bash"):
            covered.add(hook.source)
            message = "This guard matches Bash, so it misses what Claude runs with its PowerShell tool on Windows."
            help = (
                "Add `|PowerShell` to the matcher, and have the script accept that `tool_name`."
                " An `if` names one tool, so it needs a copy of the hook with `PowerShell(…)`."
            )
            related = [Related(sign.span, "PowerShell is in use")] if sign else []
            yield Finding(PROVEN, hook.matcher.span, message, help, related=related, impact=REDUCED)


def _sign_of_powershell(project: Project) -> Node | None:
    """A setting that shows that Claude runs commands with PowerShell here."""
    for file in project.settings_files:
        switch, default = file.root.get("env", "CLAUDE_CODE_USE_POWERSHELL_TOOL"), file.root.get("defaultShell")
        allowed = file.root.fields_at("permissions").get("allow")
        signs = [rule for rule in (allowed.items if allowed else ()) if re.match(r"PowerShell\b", rule.string or "")]
        signs += [node for node in (switch, default) if node and node.value in ("1", 1, "true", "powershell")]
        signs += [hook.handler.fields["shell"] for hook in file.hooks.hooks if _runs_in_powershell(hook.handler)]
        if signs:
            return signs[0]
    return None


def _runs_in_powershell(handler: Node) -> bool:
    return handler.string_at("shell") == "powershell"

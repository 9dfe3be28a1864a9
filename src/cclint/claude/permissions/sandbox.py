"""The sandbox's auto-allow: a command that runs inside it needs no approval."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cclint.claude.facts.permissions import RUN_OTHER_COMMANDS
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.rulings import Cause, Ruling, Verdict
from cclint.claude.session import Session

if TYPE_CHECKING:
    from cclint.claude.permissions.command_lines import CommandLine


def sandbox_ruling(session: Session, call: Call, parts: list[Ruling]) -> Ruling | None:
    """None where the call goes through the usual check. The sandbox is taken to start."""
    enabled, auto_allow = (session.settings.value("sandbox", key) for key in ("enabled", "autoAllowBashIfSandboxed"))
    if call.tool != "Bash" or not (enabled and enabled.value) or (auto_allow and auto_allow.value is False):
        return None
    from cclint.claude.permissions.command_lines import CommandLine

    is_held_back = any(
        part.verdict is not Verdict.ALLOW and part.cause in (Cause.RULE, Cause.CRITICAL_PATH, Cause.RUNS_OTHER_COMMANDS)
        for part in parts
    )
    if is_held_back or _is_left_out(session, CommandLine(call.argument), parts):
        return None
    if auto_allow is None:  # the docs say that it is then on, but print mode was seen to ask
        return Ruling(Verdict.UNKNOWN, Cause.MAYBE_SANDBOXED, call.argument)
    return Ruling(Verdict.ALLOW, Cause.SANDBOXED, call.argument)


def _is_left_out(session: Session, line: CommandLine, parts: list[Ruling]) -> bool:
    """All its commands are excluded, one is given an unknown variable, or it removes files after a `cd`."""
    from cclint.claude.permissions.bash import restricts
    from cclint.claude.permissions.wrappers import without_variables

    excluded = [node.string for node in session.settings.items("sandbox", "excludedCommands") if node.string]
    if all(any(restricts(pattern, command) for pattern in excluded) for command in line.commands):
        return True
    if line.uncheckable:
        return any(command.program in RUN_OTHER_COMMANDS for command in line.commands)
    if any(without_variables(one) != without_variables(one, only_harmless=True) for one in line.commands):
        return True
    removes = any(command.program in ("rm", "rmdir") for command in line.commands)
    return removes and any(part.cause is Cause.CD_WITH_PATH for part in parts)

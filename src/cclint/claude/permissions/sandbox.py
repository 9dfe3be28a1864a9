"""The sandbox's auto-allow: a command that runs inside it needs no approval."""

from __future__ import annotations

from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.rulings import Cause, Ruling, Verdict
from cclint.claude.session import Session


def sandbox_ruling(session: Session, call: Call) -> Ruling | None:
    """None where the sandbox has no say. Whether it starts depends on the machine, unless it is required."""
    enabled, auto_allow = (session.settings.value("sandbox", key) for key in ("enabled", "autoAllowBashIfSandboxed"))
    if call.tool != "Bash" or not (enabled and enabled.value) or (auto_allow and auto_allow.value is False):
        return None
    return Ruling(Verdict.UNKNOWN, Cause.MAYBE_SANDBOXED, call.argument)

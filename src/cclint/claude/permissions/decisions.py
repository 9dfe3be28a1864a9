"""What Claude Code does with a tool call: runs it, asks first, or refuses. `python -m conformance decisions` checks it.

The folder is taken to be trusted. Hooks are left out: `call_hooks.py` has those that fire.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.facts.releases import READ_STAR_STAYS_INSIDE
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.file_access import FileAccess
from cclint.claude.permissions.lists import EFFECTS, Lists, lists_of
from cclint.claude.permissions.modes import AUTO, chosen_mode, starting_mode
from cclint.claude.permissions.rules import PATH_TOOLS
from cclint.claude.permissions.rulings import Cause, Entry, Ruling, Verdict, strictest
from cclint.claude.permissions.sandbox import sandbox_ruling
from cclint.claude.permissions.tools import tool_rulings
from cclint.claude.session import Session
from cclint.claude.settings.files import Settings

MODES = ("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
_SWITCHES: dict[str, list[tuple[str, ...]]] = {
    AUTO: [("disableAutoMode",), ("permissions", "disableAutoMode")],
    "bypassPermissions": [("permissions", "disableBypassPermissionsMode")],
}


class Decision(NamedTuple):
    verdict: Verdict
    mode: str
    ruling: Ruling  # the one that decides. In `dontAsk` mode it may ask, where the verdict is to deny
    parts: list[Ruling]  # on each command and path of the call, before the mode has had its say

    @property
    def entry(self) -> Entry | None:
        """The deciding rule, if a rule decides."""
        return self.ruling.entry


def mode_in_settings(session: Session) -> str:
    """The mode that the settings name, or else `default`."""
    return session.mode if chosen_mode(session.settings, session.workspace.release) in MODES else "default"


def is_disabled(session: Session, mode: str) -> bool:
    """By the settings. A session that asks for such a mode starts in `default`."""
    switches = (node for keys in _SWITCHES.get(mode, ()) for node in session.settings.values(*keys))
    return any(switch.string == "disable" for switch in switches)


def has_auto_mode(session: Session) -> bool:
    """Whether the release and the model offer it, and the settings leave it on."""
    is_offered = starting_mode(Settings([]), session.model, session.workspace.release) == AUTO
    return is_offered and not is_disabled(session, AUTO)


def decide(session: Session, call: Call, mode: str | None = None) -> Decision:
    mode = mode or mode_in_settings(session)
    mode = "default" if is_disabled(session, mode) else mode
    auto_check = has_auto_check(session, mode)
    lists = lists_of(session, auto_check)
    parts = tool_rulings(FileAccess(lists, accepts_edits=mode == "acceptEdits"), call, planning=mode == "plan")
    sandboxed = None if auto_check or mode == "plan" else sandbox_ruling(session, call, parts)
    ruling = _for_whole_tool(lists, call, strictest(parts), sandboxed)
    ruling = _under_auto_check(call, ruling, parts) if auto_check else _in_mode(ruling, mode)
    if mode == "plan" and call.tool.startswith("mcp__") and ruling.verdict in (Verdict.ALLOW, Verdict.UNKNOWN):
        ruling = Ruling(Verdict.UNKNOWN, Cause.MAYBE_READ_ONLY, call.tool)  # only the running server says
    is_refused = mode == "dontAsk" and ruling.verdict is Verdict.ASK
    return Decision(Verdict.DENY if is_refused else ruling.verdict, mode, ruling, parts)


def _for_whole_tool(lists: Lists, call: Call, ruling: Ruling, sandboxed: Ruling | None) -> Ruling:
    """Lays the rules without content, and the sandbox, over the tool's own ruling."""
    denied, asked, allowed = (lists.whole_tool(effect, call.tool) for effect in EFFECTS)
    if denied:
        return Ruling.by(denied, call.tool)
    if ruling.verdict is Verdict.DENY:
        return ruling
    is_allowed_by_rule = ruling.verdict is Verdict.ALLOW and ruling.entry is not None
    if asked:
        ruling = Ruling.by(asked, call.tool)
    elif allowed and not ruling.is_firm and not is_allowed_by_rule and _reaches(lists, allowed, ruling):
        ruling = Ruling.by(allowed, call.tool)
    return sandboxed if sandboxed and ruling.verdict is not Verdict.ALLOW else ruling


def _reaches(lists: Lists, entry: Entry, ruling: Ruling) -> bool:
    """Unlike `Read`, `Read(*)` ends at the working folders."""
    is_bounded = entry.rule.tool in PATH_TOOLS and entry.text.endswith("(*)")
    return not (
        is_bounded and ruling.cause is Cause.OUTSIDE and READ_STAR_STAYS_INSIDE.at(lists.session.workspace.release)
    )


def has_auto_check(session: Session, mode: str) -> bool:
    """Plan mode uses it too, wherever auto mode is to be had."""
    switch = session.settings.value("useAutoModeDuringPlan")
    return mode == AUTO or (mode == "plan" and has_auto_mode(session) and not (switch and switch.value is False))


def _in_mode(ruling: Ruling, mode: str) -> Ruling:
    still_asks = ruling.cause in (Cause.RULE, Cause.CRITICAL_PATH, Cause.NEEDS_THE_USER)
    if mode == "bypassPermissions" and ruling.verdict in (Verdict.ASK, Verdict.UNKNOWN) and not still_asks:
        return Ruling(Verdict.ALLOW, Cause.BYPASSED, ruling.subject)
    return ruling


def _under_auto_check(call: Call, ruling: Ruling, parts: list[Ruling]) -> Ruling:
    """It takes the place of most prompts, and looks at read-only commands too."""
    if ruling.verdict is Verdict.DENY or ruling.cause in (Cause.PLANNING, Cause.NEEDS_THE_USER, Cause.LINK_OUT):
        return ruling
    if ruling.verdict is Verdict.ASK and ruling.cause is Cause.RULE:
        return ruling
    if PATH_TOOLS.get(call.tool) == "Read":
        return Ruling(Verdict.ALLOW, Cause.NEVER_ASKS, call.tool) if ruling.verdict is Verdict.ASK else ruling
    if call.tool in ("Bash", "Monitor"):
        is_settled = all(part.entry for part in parts) and not re.search(r">(?!&| ?/dev/null)", call.argument)
    else:
        is_settled = ruling.entry is not None or call.tool not in ("Agent", *PATH_TOOLS)
    if ruling.verdict is Verdict.ALLOW and is_settled:
        return ruling
    return Ruling(Verdict.UNKNOWN, Cause.AUTO_CHECK, ruling.subject)

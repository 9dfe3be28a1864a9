"""Whether a hook is written to block."""

import re

from cclint.claude.commands.launch import hook_launch
from cclint.claude.facts import hook_io
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Workspace
from cclint.finding import Evidence

# A line that is no comment, with `exit 2`, `sys.exit(2)` or `"permissionDecision": "deny"` in it.
_BLOCKING_LINE = r"(?m)^(?![ \t]*(?:#|//)).*(?:(?:exit|return)[ (]2\b|[dD]ecision\W+(?:deny|block|ask)\b)"
_DECISIONS = (("decision",), hook_io.PERMISSION_DECISION, hook_io.PERMISSION_BEHAVIOR)


def blocks(workspace: Workspace, hook: Hook, purpose: str) -> Evidence | None:
    """None if nothing says so. Where the program is not fully understood, its text can still raise a suspicion."""
    from cclint.scripts.behaviour import hook_behaviour
    from cclint.scripts.values import as_text, values_at

    launch, does = hook_launch(workspace, hook), hook_behaviour(workspace, hook, purpose)
    sites = [ending.site for ending in does.endings if ending.code == 2 and ending.site]
    for write in does.writes:
        if write.json and write.stream == "stdout":
            decisions = {as_text(value).text for keys in _DECISIONS for value in values_at(write.json, *keys)}
            if decisions & {"deny", "block", "ask"}:
                sites.append(write.site)
    if any(not site.behind_dispatch for site in sites):
        return Evidence.proven_if(does.is_exact)
    # A script that serves several events may block on another one.
    if does.is_exact or launch is None or "hook_event_name" in launch.code:
        return None
    return Evidence.SUSPECTED if re.search(_BLOCKING_LINE, launch.code) else None

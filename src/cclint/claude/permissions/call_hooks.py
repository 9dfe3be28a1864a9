"""The hooks that one call sets off."""

from __future__ import annotations

from cclint.claude.hooks.matchers import condition_rule, matches
from cclint.claude.hooks.tables import Hook
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.rules import PATH_TOOLS
from cclint.claude.session import Session
from cclint.files import paths


def hooks_on(session: Session, call: Call, event: str) -> list[Hook]:
    """Those of the settings and of plugins. A skill's or an agent's own fire only while it is at work."""
    named = (hook for hook in session.hooks if hook.event == event)
    return [h for h in named if matches(h.group.string_at("matcher"), call.tool) and _passes_if(session, h, call)]


def _passes_if(session: Session, hook: Hook, call: Call) -> bool:
    condition = hook.handler.string_at("if")
    if not condition:
        return True
    rule = condition_rule(condition)
    if rule is None or not rule.names(call.tool):
        return False
    if call.tool == "Bash" and rule.content:
        from cclint.claude.permissions.bash import restricts
        from cclint.claude.permissions.command_lines import CommandLine

        line = CommandLine(call.argument)
        return bool(line.uncheckable) or any(restricts(rule.content, command) for command in line.commands)
    if call.tool in PATH_TOOLS:
        path = session.workspace.resolve(session.cwd, call.argument)
        return rule.matches(call.tool, paths.relative(path, session.cwd))
    return rule.matches(call.tool, call.host if call.tool == "WebFetch" else call.argument)

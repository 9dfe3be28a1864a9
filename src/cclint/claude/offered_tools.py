"""The built-in tools that the model is really given. `python -m conformance tables` checks this."""

from __future__ import annotations

from cclint.claude.facts import models, tools
from cclint.claude.facts.releases import SEARCH_GOES_THROUGH_BASH, TASK_TOOLS_OPTIONAL, Release
from cclint.claude.permissions.rules import parse_rule
from cclint.claude.settings.files import Settings
from cclint.claude.skills.agents import Agent


def offered_tools(settings: Settings, model: str, release: Release, *, on_windows: bool = False) -> frozenset[str]:
    """To the main conversation of an interactive session. An account, a plugin or an MCP server may add others."""
    rules = (parse_rule(node.string or "") for node in settings.items("permissions", "deny"))
    denied = {tool for rule in rules if rule and rule.content is None for tool in tools.TOOLS if rule.names(tool)}
    offered = {*tools.USUAL_TOOLS, *tools.INTERACTIVE_TOOLS}
    if on_windows or "Bash" in denied or not SEARCH_GOES_THROUGH_BASH.at(release):
        offered.update(tools.SEARCH_TOOLS)
    if "Bash" in denied:
        offered.remove("Monitor")
    if _switch(settings, "CLAUDE_CODE_USE_POWERSHELL_TOOL", default=on_windows):
        offered.add("PowerShell")
    has_checklist = models.has_long_prompt(model) or not TASK_TOOLS_OPTIONAL.at(release)
    if has_checklist or _switch(settings, "CLAUDE_CODE_ENABLE_TODO_TOOLS", default=False):
        offered.update(
            tools.TASK_TOOLS if _switch(settings, "CLAUDE_CODE_ENABLE_TASKS", default=True) else ["TodoWrite"]
        )
    if not _switch(settings, "ENABLE_TOOL_SEARCH", default=True):
        offered.remove("ToolSearch")
    return frozenset(offered - denied)


def is_withheld_from(agent: Agent, tool: str) -> bool:
    """As a subagent, even if its `tools` name it."""
    hands_in_plans = tool == "ExitPlanMode" and agent.fields.string_at("permissionMode") == "plan"
    return tool in tools.NOT_FOR_SUBAGENTS and not hands_in_plans


def _switch(settings: Settings, variable: str, *, default: bool) -> bool:
    value = settings.variable(variable)
    return value.lower() not in ("0", "false", "no", "off") if value else default

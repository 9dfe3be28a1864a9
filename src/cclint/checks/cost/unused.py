"""What every request lists, and no session has used."""

from collections.abc import Iterator

from cclint.checks.cost.record import recorded
from cclint.checks.rule import ADVICE, SUSPECTED, WARNING, Context, project_rule
from cclint.claude.mcp.servers import McpServer
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.claude.skills.agents import Agent, tool_names
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.config import Thresholds
from cclint.cost.usage import Usage
from cclint.cost.usage_unused import Unused, unused
from cclint.finding import Finding, Impact
from cclint.phrases import counted, money
from cclint.source import Span

_WORTH_REMOVING = 50  # tokens a request


@project_rule("skill-unused", WARNING, needs_user=True)
def skill_unused(context: Context) -> Iterator[Finding]:
    for item in _long_unused(context):
        if isinstance(skill := item.thing, Skill):
            span = (skill.fields.get("description") or skill.fields).key_span
            if skill.scope is Scope.PROJECT:
                remedy = "If only you should start it, write `disable-model-invocation: true`."
                yield _finding(item, span, remedy)
            elif skill.scope is Scope.PLUGIN:
                yield _finding(item, span, "Turn its plugin off for this project, in `enabledPlugins`.")
            else:
                yield _finding(item, span, 'Set it to "user-invocable-only" in this project\'s `skillOverrides`.')


@project_rule("agent-unused", WARNING, needs_user=True)
def agent_unused(context: Context) -> Iterator[Finding]:
    for item in _long_unused(context):
        if isinstance(agent := item.thing, Agent):
            remedy = "Move it out of the agents folder, or say in its description when to delegate to it."
            yield _finding(item, (agent.fields.get("description") or agent.fields).key_span, remedy)


@project_rule("mcp-server-unused", WARNING, needs_user=True)
def mcp_server_unused(context: Context) -> Iterator[Finding]:
    for item in _long_unused(context):
        if isinstance(server := item.thing, McpServer):
            if server.scope is Scope.PROJECT:
                remedy = "Turn it off for yourself: add it to `disabledMcpjsonServers` in .claude/settings.local.json."
                yield _finding(item, server.node.key_span, remedy)
            else:
                yield _finding(item, server.node.key_span, "Turn it off for this project with `/mcp`.")


def long_unused(usage: Usage, project: Project, session: Session, thresholds: Thresholds) -> list[Unused]:
    """Without the main agent, and the skills that agents preload."""
    found = [item for item in unused(usage, session) if item.sessions >= thresholds.unused_sessions]
    agents = project.agents if found else []
    needed = {(Skill, name) for agent in agents for name in tool_names(agent.fields.get("skills"))}
    return [
        item
        for item in found
        if (type(item.thing), item.thing.name) not in needed
        and not (isinstance(item.thing, Agent) and item.thing.name == session.settings.string("agent"))
    ]


def _long_unused(context: Context) -> list[Unused]:
    return long_unused(recorded(context), context.project, context.project.sessions[0], context.config.thresholds)


def _finding(item: Unused, span: Span, remedy: str) -> Finding:
    """Only a note for what the home scope or a plugin brings, since other projects may use it."""
    message = f"The {item.noun} `{item.thing.name}` was not used in {counted(item.sessions, 'saved session')} here"
    cost = f", and costs about {counted(item.tokens, 'token')} on every request" if item.tokens else ""
    so_far = f" ({money(item.dollars)} so far)" if item.dollars else ""
    is_own = item.thing.scope in (Scope.PROJECT, Scope.LOCAL)
    impact = Impact.FULL if is_own and item.tokens >= _WORTH_REMOVING else ADVICE
    message += f"{cost}{so_far}."
    return Finding(SUSPECTED, span, message, remedy, tokens=item.tokens, dollars=item.dollars, impact=impact)

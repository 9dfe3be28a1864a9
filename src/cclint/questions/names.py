"""Answers a question about a skill, an agent or a server: whether it loads, from where, and what shadows it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cclint.claude.encodings import is_accepted
from cclint.claude.facts.skills import BUNDLED_SKILLS
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.mcp.servers import McpFile, McpServer, name_in_tools, needs_approval
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import decide
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.claude.skills.agents import Agent, SkipReason
from cclint.claude.skills.files import Skill
from cclint.claude.skills.listing import hiding_override
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.phrases import did_you_mean, quoted
from cclint.questions.answers import Answer, Line
from cclint.questions.reasons import reason
from cclint.questions.settings import answer_setting

_SKIPPED: dict[SkipReason, str] = {
    "no-frontmatter": "it has no frontmatter",
    "bad-frontmatter": "its frontmatter does not parse",
    "no-name": "it has no `name`",
    "no-description": "it has no `description`",
    "bad-name": "its name begins with `-` or holds a colon",
    "bad-hooks": "its `hooks` are malformed",
}


def answer_name(session: Session, question: str, kind: str, name: str) -> Answer:
    if kind == "setting":
        return answer_setting(session, question, name)
    project = Project(session.workspace)
    find = {"skill": _skill, "agent": _agent, "server": _server}[kind]
    loads, summary, lines = find(session, project, name.removeprefix("/"))
    span = lines[0].span if lines else None
    return Answer(question, kind, "loads" if loads else "does not load", summary, lines, span, takes_effect=loads)


def _skill(session: Session, project: Project, name: str) -> tuple[bool, str, list[Line]]:
    winner = session.skills.get(name) or next((one for one in session.skills.values() if one.alias == name), None)
    namesakes = [one for one in project.skills if name in (one.name, one.alias, one.name.rpartition(":")[2])]
    others = [_passed_over(session, one, winner) for one in namesakes if not winner or one.source is not winner.source]
    if winner is None and name in BUNDLED_SKILLS:
        return True, "It comes with Claude Code.", others
    if winner is None:
        return _absent(session, "skill or command", name, session.skills, others + list(_misplaced(session, name)))
    lines = [Line("from", f"The {winner.scope} {winner.noun} {quoted(winner.name)}.", winner.source.head), *others]
    if name in BUNDLED_SKILLS:
        lines.append(Line("shadows", "The skill of that name that comes with Claude Code."))
    override = hiding_override(winner, session.settings)
    if override and override.string == "off":
        return False, "`skillOverrides` turns it off.", [Line("rule", "It is set to `off`.", override.span), *lines]
    summary, limit = _who_may_use(session, winner)
    return True, summary, lines + limit


def _who_may_use(session: Session, skill: Skill) -> tuple[str, list[Line]]:
    typed = f"You can type `/{skill.name}`" if skill.flag("user-invocable", default=True) else "You cannot type it"
    switch = None if skill.model_may_invoke else skill.fields.get("disable-model-invocation")
    if switch := switch or hiding_override(skill, session.settings):
        return f"{typed}, and the model is not shown it.", [Line("rule", "This hides it from the model.", switch.span)]
    if refusal := _refusal(session, Call("Skill", skill.name)):
        return f"{typed}, and the model may not use it.", refusal
    if skill.is_scoped and (field := skill.fields.get("paths")):
        return f"{typed} once Claude has read a file that matches its `paths`.", [
            Line("rule", "Its `paths`.", field.span)
        ]
    entry = next((entry for entry in session.listing.entries if entry.skill is skill), None)
    if entry is None:
        return f"{typed}. The model is not shown it, since it has no description.", []
    return f"{typed}, and the model is shown its name {'and description' if entry.described else 'alone'}.", []


def _misplaced(session: Session, name: str) -> Iterator[Line]:
    files, folder = session.workspace.files, paths.child(session.cwd, ".claude/skills")
    own = paths.join(folder, name)
    near = [f"{own}.md", *(paths.child(own, one) for one in files.names(own) if one.lower().startswith("skill"))]
    near += (paths.join(folder, f"{group}/{name}/SKILL.md") for group in files.names(folder))
    for source in filter(None, map(files.read, near)):
        yield Line("ignored", f"A skill is read only from {quoted(f'.claude/skills/{name}/SKILL.md')}.", source.head)


def _agent(session: Session, project: Project, name: str) -> tuple[bool, str, list[Line]]:
    winner = session.agents.get(name)
    namesakes = [one for one in project.agents if name in (one.name, one.name.rpartition(":")[2], paths.stem(one.path))]
    others = [_passed_over(session, one, winner) for one in namesakes if not winner or one.source is not winner.source]
    if winner is None and name not in BUILT_IN_AGENTS:
        return _absent(session, "agent", name, [*session.agents, *BUILT_IN_AGENTS], others)
    lines = [Line("from", f"The {winner.scope} agent {quoted(name)}.", winner.source.head)] if winner else []
    if winner and name in BUILT_IN_AGENTS:
        lines.append(Line("shadows", "The agent of that name that comes with Claude Code."))
    if refusal := _refusal(session, Call("Agent", name)):
        return False, "A deny rule keeps the model from using it.", refusal + lines + others
    return True, "The model can hand work to it." if winner else "It comes with Claude Code.", lines + others


def _passed_over(session: Session, thing: Skill | Agent, winner: Skill | Agent | None) -> Line:
    head = thing.source.head
    loaded = session.agents.get(thing.name) if isinstance(thing, Agent) else session.skills.get(thing.name)
    if isinstance(thing, Agent) and thing.skipped_for:
        return Line("ignored", f"Claude Code skips this file: {_SKIPPED[thing.skipped_for]}.", head)
    if loaded and loaded.source is thing.source:
        return Line("note", f"This one loads, under the name {quoted(thing.name)}.", head)
    if thing.scope is Scope.LOOSE:
        return Line("ignored", "This one lies outside `.claude/skills`, and in no plugin.", head)
    if thing.scope is Scope.PLUGIN or not paths.is_within(session.cwd, thing.folder):
        return Line("ignored", _out_of_reach(session, thing.scope, thing.folder), head)
    return Line("shadows" if winner else "ignored", f"This {thing.scope} one loses to the other of its name.", head)


def _out_of_reach(session: Session, scope: Scope, folder: str) -> str:
    if scope is Scope.PLUGIN:
        return "This one is part of a plugin that is not installed and enabled here, or that does not load."
    return f"This one belongs to {quoted(session.workspace.shown(folder))}, and is not read at this folder's start."


def _server(session: Session, project: Project, name: str) -> tuple[bool, str, list[Line]]:
    def is_meant(server: McpServer) -> bool:
        return name_in_tools(server.name) == name_in_tools(name)

    winner = next(filter(is_meant, reversed(session.mcp_servers)), None)
    others = [
        _dropped(session, file, server)
        for file in project.mcp_files
        for server in file.servers
        if is_meant(server) and (winner is None or server.node is not winner.node)
    ]
    for file in session.settings.files:
        if node := file.root.get("mcpServers", name):
            others.append(Line("ignored", "Servers are not read from a settings file.", node.key_span))
    if winner is None:
        return _absent(session, "server", name, (server.name for server in session.mcp_servers), others)
    lines = [Line("from", f"The {winner.scope} server {quoted(winner.name)}.", winner.node.key_span), *others]
    if barrier := _barrier(session, winner):
        return False, barrier.text, [barrier, *lines]
    lines += _refusal(session, Call(f"mcp__{name_in_tools(winner.name)}__*"))
    if not needs_approval(winner, session.settings):
        return True, "Claude Code connects to it at start.", lines
    return True, "Claude Code connects to it once you have approved it, and `claude -p` does so unasked.", lines


def _dropped(session: Session, file: McpFile, server: McpServer) -> Line:
    span = server.node.key_span
    switches = session.settings.items("disabledMcpjsonServers")
    switch = next((node for node in switches if name_in_tools(node.string or "") == name_in_tools(server.name)), None)
    if not is_accepted(file.source, file.is_plugin_part):
        return Line("ignored", "This file is not JSON that Claude Code accepts, so none of its servers load.", span)
    if server.mismatches:
        return Line("ignored", "Claude Code drops this entry as malformed. `cclint` says what to correct.", span)
    if switch and server.scope is Scope.PROJECT:
        return Line("rule", "`disabledMcpjsonServers` turns it off.", switch.span)
    if server.scope is Scope.PLUGIN or not paths.is_within(session.cwd, server.folder):
        return Line("ignored", _out_of_reach(session, server.scope, server.folder), span)
    return Line("shadows", f"This {server.scope} one loses to the other of its name.", span)


def _barrier(session: Session, server: McpServer) -> Line | None:
    """Entries that name a command or an address are not weighed."""
    for node in session.settings.items("deniedMcpServers"):
        if node.string_at("serverName") == server.name:
            return Line("rule", "`deniedMcpServers` bars it.", node.span)
    allowed, entries = session.settings.value("allowedMcpServers"), session.settings.items("allowedMcpServers")
    may_pass = any(e.string_at("serverName") == server.name or e.fields.keys() - {"serverName"} for e in entries)
    return Line("rule", "`allowedMcpServers` leaves it out.", allowed.key_span) if allowed and not may_pass else None


def _refusal(session: Session, call: Call) -> list[Line]:
    decision = decide(session, call, "default")
    is_refused = decision.entry is not None and decision.verdict == "deny"
    return [Line("rule", reason(decision.ruling), decision.entry.span)] if is_refused and decision.entry else []


def _absent(
    session: Session, noun: str, name: str, known: Iterable[str], lines: list[Line]
) -> tuple[bool, str, list[Line]]:
    if lines:
        return False, lines[0].text, lines
    hint = "" if session.workspace.includes_user else " `--user` also looks in your own configuration."
    return False, f"No {noun} is called {quoted(name)}.{did_you_mean(name, known)}{hint}", []

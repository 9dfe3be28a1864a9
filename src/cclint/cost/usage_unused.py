"""What is paid for on every request, and never used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cclint.claude.mcp.servers import McpServer, name_in_tools
from cclint.claude.session import Session
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.cost.tokens import count_tokens
from cclint.cost.usage import Kind, Stay, Usage
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.json import parse_json


class Listed(NamedTuple):
    """Something that the model is told of on every request."""

    kind: Kind
    name: str  # as a transcript has it
    thing: Skill | Agent | McpServer
    tokens: int  # 0 for a server whose size is not on record


class Unused(NamedTuple):
    thing: Skill | Agent | McpServer
    noun: str
    sessions: int  # that were offered it
    tokens: int  # on each request; 0 for a server whose size is not on record
    dollars: float


@remembered
def unused(usage: Usage, session: Session) -> list[Unused]:
    """Of what `session` loads today, the dearest first."""
    if not usage.sessions:
        return []
    found = []
    for item in listed(usage, session):
        sessions, dollars_per_token = _offered(usage, item.kind, item.name)
        if sessions and not is_used(usage, item):
            noun = item.thing.noun if isinstance(item.thing, Skill) else item.kind
            found.append(Unused(item.thing, noun, sessions, item.tokens, item.tokens * dollars_per_token))
    return sorted(found, key=lambda item: (-item.dollars, item.thing.name))


def is_used(usage: Usage, item: Listed) -> bool:
    return (item.kind, item.name) in usage.used or item.thing.source.path in usage.touched


def listed(usage: Usage, session: Session) -> list[Listed]:
    return [
        Listed(kind, name, thing, count_tokens(text) if text else sum(usage.server_tokens.get(name, {}).values()))
        for kind, name, thing, text in _listed(session)
    ]


def stays_of(usage: Usage, items: Sequence[Listed]) -> tuple[list[Stay], int]:
    """Where their listings were carried, and the tokens of those that are taken to be in every main conversation."""
    stays: list[Stay] = []
    for (kind, names), offer in usage.offers.items():
        tokens = sum(item.tokens for item in items if item.kind == kind and item.name in names)
        stays += ((tokens, *stay) for stay in offer.stays if tokens)
    return stays, sum(item.tokens for item in items if not _records_listings(usage, item.kind))


def unread_memories(usage: Usage, session: Session) -> list[Source]:
    auto = session.auto_memory if usage.sessions else None
    return [topic for topic in auto.topics if not last_touched(usage, session, topic)] if auto else []


def last_touched(usage: Usage, session: Session, source: Source) -> float:
    """When a tool last read or wrote that file, by any path that leads to it, or 0."""
    return _touched_by_real_path(usage, session).get(source.path, 0.0)


@remembered
def _touched_by_real_path(usage: Usage, session: Session) -> dict[str, float]:
    workspace, oldest_first = session.workspace, sorted(usage.touched.items(), key=lambda pair: pair[1])
    return {workspace.files.real(workspace.resolve(session.cwd, path)): time for path, time in oldest_first}


def _listed(session: Session) -> Iterator[tuple[Kind, str, Skill | Agent | McpServer, str]]:
    for entry in session.listing.entries:
        yield "skill", entry.skill.name, entry.skill, entry.line
    for agent in session.agents.values():
        yield "agent", agent.name, agent, agent.listing_line
    plugins = {plugin.folder: f"plugin:{plugin.name}:" for plugin in session.plugins}
    state = session.workspace.files.read(session.workspace.home.state_file)
    turned_off = (
        parse_json(state).root.items_at("projects", session.workspace.root, "disabledMcpServers") if state else []
    )
    off = {node.string for node in turned_off}
    off |= {node.string_at("serverName") for node in session.settings.items("deniedMcpServers")}
    for server in session.mcp_servers:
        prefix = plugins.get(server.folder, "") if server.scope is Scope.PLUGIN else ""
        if prefix + server.name not in off:
            yield "server", name_in_tools(prefix + server.name), server, ""


def _offered(usage: Usage, kind: Kind, name: str) -> tuple[int, float]:
    """In how many sessions, and what each of its tokens cost. Without listings on record, it is all."""
    if not _records_listings(usage, kind):
        return len(usage.sessions), usage.dollars_per_token
    offers = [offer for (of_kind, names), offer in usage.offers.items() if of_kind == kind and name in names]
    return len(set().union(*(offer.sessions for offer in offers))), sum(offer.dollars_per_token for offer in offers)


def _records_listings(usage: Usage, kind: Kind) -> bool:
    """Older releases do not."""
    return any(kind in (of_kind, "server") for of_kind, _ in usage.offers)

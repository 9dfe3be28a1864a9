"""What a configuration adds to every request, and what it adds later."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from cclint.claude.hooks.matchers import matches
from cclint.claude.hooks.tables import Hook
from cclint.claude.memory.auto import INDEX_NAME
from cclint.claude.memory.files import MemoryFile
from cclint.claude.permissions.modes import AUTO, quoted_rules
from cclint.claude.session import Session
from cclint.claude.workspace import Workspace
from cclint.cost.tokens import count_tokens
from cclint.files import paths
from cclint.phrases import quoted
from cclint.source import Source
from cclint.syntax.secrets import masked

_HEADING_TOKENS = 33  # Claude Code heads each memory file with its path
# What Claude Code writes around the rules that auto mode quotes: once, and for each section.
_AUTO_MODE_TOKENS = 209
_SECTION_TOKENS = {"deny": 25, "hard_deny": 37, "soft_deny": 129}


class Kind(StrEnum):
    MEMORY = "memory"
    RULE = "rule"
    SKILL = "skill"
    AGENT = "agent"
    STYLE = "output-style"
    PERMISSIONS = "permissions"
    HOOK = "hook"
    SERVER = "mcp-server"


class Item(NamedTuple):
    """Of a file outside the project it holds a name and a count, and never content."""

    kind: Kind
    name: str
    tokens: int
    source: Source | None = None
    importer: str = ""  # the name of the item that imports it
    note: str = ""
    measured: bool = True  # False where only running something would tell: `tokens` is then the part that is known


_PREAMBLE = Item(Kind.MEMORY, "(preamble)", 75)  # Claude Code's introduction to the memory files


class Startup(NamedTuple):
    items: list[Item]

    @property
    def total_tokens(self) -> int:
        return sum(item.tokens for item in self.items)

    @property
    def files(self) -> list[Item]:
        return [item for item in self.of(Kind.MEMORY, Kind.RULE) if item is not _PREAMBLE]

    def of(self, *kinds: Kind) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]


def memory_tokens(text: str) -> int:
    """For one memory file, as it is sent."""
    return count_tokens(text) + _HEADING_TOKENS


def startup(session: Session) -> Startup:
    return Startup(list(_at_start(session)))


def _at_start(session: Session) -> Iterator[Item]:
    files = [_memory_item(session, file) for file in session.memory.at_start]
    if (auto := session.auto_memory) and auto.text:
        index = session.workspace.shown(paths.child(auto.folder, INDEX_NAME))
        files.append(Item(Kind.MEMORY, index, memory_tokens(auto.text), auto.index))
    if files:
        yield from (*files, _PREAMBLE)
    for entry in session.listing.entries:
        note = "" if entry.described else "name only: the listing is full"
        yield Item(Kind.SKILL, entry.skill.name, count_tokens(entry.line), entry.skill.source, note=note)
    for agent in session.agents.values():
        yield Item(Kind.AGENT, agent.name, count_tokens(agent.listing_line), agent.source)
    if style := session.output_style:
        yield Item(Kind.STYLE, style.name, count_tokens(style.frontmatter.body.text), style.source)
    if session.mode == AUTO:
        yield from _auto_mode_items(session)
    for hook in session.hooks:
        if hook.event == "SessionStart" and matches(hook.group.string_at("matcher"), "startup"):
            yield from _hook_items(session, hook)
    for server in session.mcp_servers:
        yield Item(Kind.SERVER, server.name, 0, server.source, measured=False)


def on_demand(session: Session) -> Iterator[Item]:
    """What joins the context only once something calls for it."""
    for file in session.memory.on_demand:
        if file.text:
            yield _memory_item(session, file)
    topics = session.auto_memory.topics if session.auto_memory else []
    for topic in topics:
        yield Item(Kind.MEMORY, session.workspace.shown(topic.path), count_tokens(topic.text), topic)
    for skill in session.skills.values():
        yield Item(Kind.SKILL, skill.name, count_tokens(skill.frontmatter.body.text), skill.source)
    for agent in session.agents.values():
        yield Item(Kind.AGENT, agent.name, count_tokens(agent.frontmatter.body.text), agent.source)
    for hook in session.hooks:
        if hook.event == "UserPromptSubmit":
            yield from _hook_items(session, hook)


def _memory_item(session: Session, file: MemoryFile) -> Item:
    shown = session.workspace.shown
    kind = Kind.RULE if file.origin.kind == "rule" else Kind.MEMORY
    importer = shown(file.importer.path) if file.importer else ""
    return Item(kind, shown(file.path), memory_tokens(file.text), file.source, importer)


def _auto_mode_items(session: Session) -> Iterator[Item]:
    """One for each settings file whose rules are quoted, and one for the words around them."""
    rules = {(rule.section, rule.node.string): rule for rule in quoted_rules(session.settings)}.values()
    lines: dict[Source, list[str]] = {}
    for rule in rules:
        lines.setdefault(rule.node.source, []).append(f"- {rule.node.string}\n")
    for source, text in lines.items():
        yield Item(Kind.PERMISSIONS, session.workspace.shown(source.path), count_tokens("".join(text)), source)
    if sections := {rule.section for rule in rules}:
        yield Item(Kind.PERMISSIONS, "(preamble)", _AUTO_MODE_TOKENS + sum(_SECTION_TOKENS[one] for one in sections))


def unquoted_hook(workspace: Workspace, source: Source) -> str:
    """The name of a hook whose command must not be shown."""
    return f"a hook in {workspace.shown(source.path)}"


def _hook_items(session: Session, hook: Hook) -> Iterator[Item]:
    workspace, command = session.workspace, hook.handler.string_at("command")
    quotable = command and paths.is_within(hook.source.path, workspace.root)
    name = masked(quoted(command, 50).strip("`")) if command and quotable else unquoted_hook(workspace, hook.source)
    from cclint.cost.hook_context import context_of_every_run

    text, complete = context_of_every_run(workspace, hook)
    yield Item(Kind.HOOK, name, count_tokens(text), hook.source, measured=complete)

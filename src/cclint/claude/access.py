"""What a project's configuration lets Claude do, what it forbids, and what it starts."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from cclint.claude.commands.unasked import Program, of_plugin, of_server, of_settings
from cclint.claude.facts.tools import TOOLS
from cclint.claude.hooks.tables import Hook
from cclint.claude.mcp.servers import McpServer, name_in_tools, servers_in, servers_in_force
from cclint.claude.permissions.lists import listed_entries
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule, parse_rule
from cclint.claude.plugins.parts import Plugin
from cclint.claude.project import Project
from cclint.claude.settings.files import SettingsFile
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.body import inline_commands
from cclint.claude.skills.files import Skill
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.source import Span
from cclint.syntax.data import Node

# Claude Code takes these letter for letter, and nobody has such a file or program.
_LITERAL_PATH = "|".join(
    [
        r"\{[^{},]*,[^{}]*\}",  # *.{pem,key}
        r"\)[, ]+\w+\(",  # .env), Read(secrets
        r"^\$\{?[A-Z_]+\}?/",  # $HOME/.ssh
        r"^\w*path *[=:]",  # file_path=.env
    ]
)
_LITERAL_PROGRAM = r"[\w-]+:"  # chown:-R

Part = Skill | Agent | Plugin


class Reach(NamedTuple):
    """Where something holds: in every session that starts in a folder, or only while one part is in use."""

    folder: str
    kind: Literal["session", "plugin", "skill", "agent"] = "session"
    name: str = ""

    @property
    def with_session(self) -> tuple[Reach, ...]:
        """What holds for a session holds for its skills and agents too."""
        return (self,) if self.kind == "session" else (self, Reach(self.folder))


class ListedRule(NamedTuple):
    rule: PermissionRule
    text: str
    span: Span
    reach: Reach

    @property
    def excepted(self) -> PermissionRule | None:
        """What a rule such as `Read(!.env.example)` takes out of the ones before it."""
        content = self.rule.content or ""
        is_exception = self.rule.tool in PATH_TOOLS and content.startswith("!")
        return self.rule._replace(content=content[1:]) if is_exception else None


class Limit(NamedTuple):
    """A field that holds a skill or an agent back."""

    reach: Reach
    field: Node


class Access:
    """Only what is in force. A plugin or a skill that the repository only offers counts as installed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.workspace = project.workspace

    @cached_property
    def allowed(self) -> list[ListedRule]:
        """Calls that need no approval."""
        return self._in_settings("allow") + _in_frontmatter(self.skills, "allowed-tools")

    @cached_property
    def asked(self) -> list[ListedRule]:
        return self._in_settings("ask")

    @cached_property
    def denied(self) -> list[ListedRule]:
        in_skills = _in_frontmatter(self.skills, "disallowed-tools")
        return self._in_settings("deny") + in_skills + _in_frontmatter(self.agents, "disallowedTools")

    @cached_property
    def agent_tools(self) -> list[ListedRule]:
        """Of the agents that do not have every tool."""
        return _in_frontmatter((agent for agent in self.agents if _has_tool_list(agent)), "tools")

    @cached_property
    def limits(self) -> list[Limit]:
        held: list[tuple[Part, Node | None]] = [(a, a.fields.get("tools")) for a in self.agents if _has_tool_list(a)]
        for skill in self.skills:
            if not skill.model_may_invoke:
                held.append((skill, skill.fields.get("disable-model-invocation")))
            if not skill.flag("user-invocable", default=True):
                held.append((skill, skill.fields.get("user-invocable")))
        return [Limit(reach_of(part), field) for part, field in held if field]

    @cached_property
    def hooks(self) -> list[tuple[Reach, Hook]]:
        sessions = self.project.sessions
        running = {hook: Reach(hook.folder) for session in sessions for hook in session.hooks}
        switched_off = {session.cwd for session in sessions if session.hooks_switch}
        for plugin in self.plugins:
            running |= {hook: reach_of(plugin) for table in plugin.hook_tables for hook in table.hooks}
        parts: list[Skill | Agent] = [*self.skills, *self.agents]
        for part in parts:
            is_off = part.scope is Scope.PROJECT and part.folder in switched_off
            if part.fields.get("hooks") and not part.hooks.voiding_faults and not is_off:
                running |= dict.fromkeys(part.hooks.hooks, reach_of(part))
        return [(running[hook], hook) for hook in self.project.hooks if hook in running]

    @cached_property
    def servers(self) -> list[tuple[Reach, McpServer]]:
        own = (one for session in self.project.sessions for one in session.mcp_servers if one.scope is not Scope.PLUGIN)
        found: dict[Node, tuple[Reach, McpServer]] = {}
        for server in own:
            found.setdefault(server.node, (Reach(server.folder), server))
        for plugin in self.plugins:
            found |= {server.node: (reach_of(plugin), server) for server in servers_in_force(plugin.mcp_files, [])}
        for agent in (agent for agent in self.agents if agent.scope is not Scope.PLUGIN):
            tables = agent.fields.items_at("mcpServers")
            inline = (server for table in tables for server in servers_in(table, agent.scope, agent.folder))
            found |= {server.node: (reach_of(agent), server) for server in inline if not server.mismatches}
        return list(found.values())

    @cached_property
    def programs(self) -> list[tuple[Reach, Program]]:
        """All that starts with no prompt, other than hooks."""
        found = [(reach, program) for reach, server in self.servers for program in of_server(server)]
        found += ((reach_of(plugin), program) for plugin in self.plugins for program in of_plugin(plugin))
        for file in self.settings_files:
            hooks_are_on = self.project.session_for(file.folder).hooks_switch is None
            found += ((Reach(file.folder), program) for program in of_settings(file, hooks_are_on=hooks_are_on))
        return found + list(self._inline_commands())

    @cached_property
    def settings_files(self) -> list[SettingsFile]:
        return [file for file in self.project.settings_files if not file.voided_by]

    @cached_property
    def plugins(self) -> list[Plugin]:
        return [plugin for plugin in self.project.plugins if plugin.loads]

    @cached_property
    def skills(self) -> list[Skill]:
        return [skill for skill in self.project.skills if self._is_loaded(skill)]

    @cached_property
    def agents(self) -> list[Agent]:
        return [agent for agent in self.project.agents if not agent.skipped_for and self._is_loaded(agent)]

    @cached_property
    def parts(self) -> dict[Reach, Part]:
        parts: list[Part] = [*self.plugins, *self.skills, *self.agents]
        return {reach_of(part): part for part in reversed(parts)}

    def _inline_commands(self) -> Iterator[tuple[Reach, Program]]:
        for skill in self.skills:
            switch = self.project.session_for(skill.folder).settings.value("disableSkillShellExecution")
            if not (switch and switch.value is True):
                for command in inline_commands(skill):
                    yield reach_of(skill), Program("inline command", "", command.shell.text.strip(), command.span)

    def _is_loaded(self, part: Skill | Agent) -> bool:
        return part.scope is not Scope.PLUGIN or any(plugin.folder == part.folder for plugin in self.plugins)

    def _in_settings(self, effect: str) -> list[ListedRule]:
        folders = {file.source: file.folder for file in self.settings_files}
        listed = {entry.span: entry for session in self.project.sessions for entry in listed_entries(session)}
        return [
            ListedRule(entry.rule, entry.text, span, Reach(folders[span.source]))
            for span, entry in listed.items()
            if entry.effect == effect and can_match(entry.rule)
        ]


def reach_of(part: Part) -> Reach:
    if isinstance(part, Plugin):
        return Reach(part.folder, "plugin", part.name)
    if isinstance(part, Agent):
        return Reach(part.folder, "agent", part.name)
    return Reach(paths.parent(part.path) if part.scope is Scope.LOOSE else part.folder, "skill", part.name)


def can_match(rule: PermissionRule) -> bool:
    """Whether some call matches it in a permission list. Where that is in doubt, one does."""
    if rule.tool.startswith("mcp__"):
        plain = rule.tool.replace("*", "")
        return rule.content is None and name_in_tools(plain) == plain
    if not any(map(rule.names, TOOLS)):
        return False
    if rule.content is None:
        return True
    if rule.tool in PATH_TOOLS:
        return PATH_TOOLS[rule.tool] == rule.tool and not re.search(_LITERAL_PATH, rule.content)
    if rule.tool == "WebFetch":
        return rule.content.startswith("domain:")
    if rule.tool == "Bash" and re.match(_LITERAL_PROGRAM, rule.content.removesuffix(":*")):
        return False
    return not (rule.content.endswith(":*") and "*" in rule.content[:-2])  # before `:*`, a star is only a star


def spelt(node: Node | None) -> str:
    """The same for the same value, however it is laid out."""
    return json.dumps(node.plain(), sort_keys=True, ensure_ascii=False) if node else ""


def _in_frontmatter(holders: Iterable[Skill | Agent], key: str) -> list[ListedRule]:
    return [
        ListedRule(rule, entry.text, entry.span, reach_of(holder))
        for holder in holders
        for entry in entries(holder.fields.get(key))
        if (rule := parse_rule(entry.text)) and can_match(rule)
    ]


def _has_tool_list(agent: Agent) -> bool:
    names = [entry.text for entry in entries(agent.fields.get("tools"))]
    return bool(names) and "*" not in names

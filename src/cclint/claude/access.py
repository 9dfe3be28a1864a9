"""What a project's configuration lets Claude do, what it forbids, and what it starts."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cclint.claude.facts.events import HELPER_SETTINGS, HOOK_LIKE_SETTINGS
from cclint.claude.facts.tools import TOOLS
from cclint.claude.hooks.tables import Hook
from cclint.claude.mcp.servers import name_in_tools, servers_in_force
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule, parse_rule
from cclint.claude.plugins.parts import Plugin
from cclint.claude.project import Project
from cclint.claude.settings.files import SettingsFile
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.body import inline_commands
from cclint.claude.skills.files import Skill
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

# Settings that allow nothing, and start nothing. Any other may.
_PLAIN_SETTINGS = (
    "$schema", "//", "alwaysThinkingEnabled", "attribution", "effortLevel", "fallbackModel",
    "includeCoAuthoredBy", "language", "model", "outputStyle", "spinnerTipsEnabled", "theme", "verbose",
)  # fmt: skip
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
_RULE_LISTS = ("allow", "ask", "deny")
_AGENT_SWITCHES = ("permissionMode", "memory", "skills", "mcpServers", "initialPrompt")


class ListedRule(NamedTuple):
    rule: PermissionRule
    span: Span


class Item(NamedTuple):
    """Something in force. Two that are equal do the same, wherever in the file they stand."""

    path: str
    kind: str
    value: str


class Access:
    """A plugin or a skill that the repository only offers counts as installed."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def allowed(self) -> list[ListedRule]:
        """Calls that need no approval."""
        return self._in_settings("allow") + _in_frontmatter(self._skills, "allowed-tools")

    @cached_property
    def asked(self) -> list[ListedRule]:
        return self._in_settings("ask")

    @cached_property
    def denied(self) -> list[ListedRule]:
        in_skills = _in_frontmatter(self._skills, "disallowed-tools")
        return self._in_settings("deny") + in_skills + _in_frontmatter(self.agents, "disallowedTools")

    @cached_property
    def agent_tools(self) -> list[ListedRule]:
        return _in_frontmatter(self.agents, "tools")

    @cached_property
    def limits(self) -> set[Item]:
        """What holds a skill or an agent back."""
        found = {Item(one.source.path, "agent", "its list of tools") for one in self.agents if _has_tool_list(one)}
        for skill in self._skills:
            if not skill.model_may_invoke:
                found.add(Item(skill.source.path, "skill", "`disable-model-invocation`"))
            if not skill.flag("user-invocable", default=True):
                found.add(Item(skill.source.path, "skill", "`user-invocable: false`"))
        return found

    @cached_property
    def switches(self) -> set[Item]:
        """The settings and the fields of agents, other than rules and hooks, that can allow or start something."""
        fields = [field for agent in self.agents for key in _AGENT_SWITCHES if (field := agent.fields.get(key))]
        for file in self._settings:
            fields += (node for key, node in file.root.fields_at("permissions").items() if key not in _RULE_LISTS)
            others = file.root.fields.keys() - {*_PLAIN_SETTINGS, "permissions", "hooks"}
            fields += (file.root.fields[key] for key in others)
        return {Item(field.source.path, field.name, _spelt(field)) for field in fields}

    @cached_property
    def hooks(self) -> list[Hook]:
        running = {hook for session in self._project.sessions for hook in session.hooks}
        tables = [table for plugin in self._plugins for table in plugin.hook_tables]
        tables += (skill.hooks for skill in self._skills)
        tables += (agent.hooks for agent in self.agents)
        running.update(hook for table in tables if not table.voiding_faults for hook in table.hooks)
        return [hook for hook in self._project.hooks if hook in running]

    @cached_property
    def started(self) -> list[Item]:
        """Hooks, servers, inline commands, and the commands in settings."""
        return list(self._started())

    @cached_property
    def agents(self) -> list[Agent]:
        return [agent for agent in self._project.agents if not agent.skipped_for and self._is_loaded(agent)]

    def _started(self) -> Iterator[Item]:
        for hook in self.hooks:
            yield Item(hook.source.path, "hook", f"{hook.event} {_spelt(hook.matcher)} {_spelt(hook.handler)}")
        servers = {server for session in self._project.sessions for server in session.mcp_servers}
        servers.update(server for plugin in self._plugins for server in servers_in_force(plugin.mcp_files, []))
        yield from (Item(server.source.path, "server", _spelt(server.node)) for server in servers)
        for source in (source for plugin in self._plugins for source in plugin.lsp_files):
            yield from (Item(source.path, "server", _spelt(server)) for server in _strict_members(source))
        for skill in self._skills:
            yield from (Item(skill.source.path, "command", command.span.text) for command in inline_commands(skill))
        for file in self._settings:
            commands = filter(None, map(file.root.get, (*HOOK_LIKE_SETTINGS, *HELPER_SETTINGS)))
            yield from (Item(file.source.path, "command", _spelt(command)) for command in commands)

    @cached_property
    def _settings(self) -> list[SettingsFile]:
        return [file for file in self._project.settings_files if not file.voided_by]

    @cached_property
    def _plugins(self) -> list[Plugin]:
        return [plugin for plugin in self._project.plugins if plugin.loads]

    @cached_property
    def _skills(self) -> list[Skill]:
        return [skill for skill in self._project.skills if self._is_loaded(skill)]

    def _is_loaded(self, part: Skill | Agent) -> bool:
        return part.scope is not Scope.PLUGIN or any(plugin.folder == part.folder for plugin in self._plugins)

    def _in_settings(self, name: str) -> list[ListedRule]:
        nodes = (node for file in self._settings for node in file.root.items_at("permissions", name))
        return [ListedRule(rule, node.span) for node in nodes if (rule := parse_rule(node.string or ""))]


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


def _in_frontmatter(holders: list[Skill] | list[Agent], key: str) -> list[ListedRule]:
    written = (entry for holder in holders for entry in entries(holder.fields.get(key)))
    return [ListedRule(rule, entry.span) for entry in written if (rule := parse_rule(entry.text))]


def _has_tool_list(agent: Agent) -> bool:
    names = [entry.text for entry in entries(agent.fields.get("tools"))]
    return bool(names) and "*" not in names


def _strict_members(source: Source) -> list[Node]:
    document = parse_json(source)
    return [] if document.faults else document.root.members


def _spelt(node: Node | None) -> str:
    """The same for the same value, however it is laid out."""
    return json.dumps(node.plain(), sort_keys=True, ensure_ascii=False) if node else ""

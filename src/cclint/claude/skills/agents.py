"""Subagents."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from cclint.claude.facts import releases
from cclint.claude.folders import config_folders
from cclint.claude.hooks.tables import HookTable, parse_hooks
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node

SkipReason = Literal["no-frontmatter", "bad-frontmatter", "no-name", "no-description", "bad-name", "bad-hooks"]


class Agent:
    """A Markdown file in an agents folder, which Claude Code may skip. `folder` is as for a skill."""

    def __init__(self, workspace: Workspace, path: str, source: Source, scope: Scope, folder: str, prefix: str) -> None:
        self.path = path
        self.source = source
        self.scope = scope
        self.folder = folder
        self.frontmatter = workspace.frontmatter(source)
        self.fields = self.frontmatter.root
        self.name = prefix + (self.fields.string_at("name") or paths.stem(path))
        self._release = workspace.release
        self._home = workspace.home

    @cached_property
    def hooks(self) -> HookTable:
        return parse_hooks(None if self.scope is Scope.PLUGIN else self.fields.get("hooks"), self.scope, self.folder)

    @cached_property
    def skipped_for(self) -> SkipReason | None:
        """Why Claude Code does not load it. A plugin's agent needs no field at all."""
        if self.scope is Scope.PLUGIN:
            return None
        if self.frontmatter.block is None:
            return "no-frontmatter"
        if self.frontmatter.fault:
            return "bad-frontmatter"
        if not self.fields.string_at("name"):
            return "no-name"
        if not self.fields.string_at("description"):
            return "no-description"
        if self.name.startswith("-") or (":" in self.name and releases.AGENT_NAME_BARS_COLON.at(self._release)):
            return "bad-name"
        return "bad-hooks" if self.fields.string_at("hooks") is not None or self.hooks.voiding_faults else None

    @property
    def memory_folder(self) -> str | None:
        """Where it keeps its own MEMORY.md, if it has one and that is known."""
        if self.skipped_for or self.scope is Scope.PLUGIN:
            return None
        holder = {
            "user": f"{self._home.config}/agent-memory",
            "project": f"{self.folder}/.claude/agent-memory",
            "local": f"{self.folder}/.claude/agent-memory-local",
        }.get(self.fields.string_at("memory") or "")
        return holder and paths.join(holder, self.name)

    @property
    def listing_line(self) -> str:
        description = (self.fields.string_at("description") or "").replace("\\n", "\n")
        given, taken = (tool_names(self.fields.get(key)) for key in ("tools", "disallowedTools"))
        if given and "*" not in given:
            tools = ", ".join(tool for tool in given if tool not in taken) or "None"
        else:
            tools = f"All tools except {', '.join(taken)}" if taken else "All tools"
        return f"- {self.name}: {description} (Tools: {tools})"


def tool_names(field: Node | None) -> list[str]:
    return [entry.text for entry in entries(field)]


def agents_at(workspace: Workspace, cwd: str) -> list[Agent]:
    """All that a session finds, so that of two with one name the last wins."""
    agents: list[Agent] = []
    for folder, scope in config_folders(workspace, cwd):
        owner = workspace.root if scope is Scope.USER else paths.parent(folder)
        agents += agents_in(workspace, paths.child(folder, "agents"), scope, owner, "")
    return agents


@remembered
def agents_in(workspace: Workspace, folder: str, scope: Scope, owner: str, prefix: str) -> list[Agent]:
    """`folder` may also be one agent's file. Under a plugin's `prefix`, subfolders join the name."""
    agents = []
    for path in [folder] if workspace.files.is_file(folder) else workspace.files.walk(folder):
        if path.endswith(".md") and (source := workspace.files.read(path)):
            subfolders = path[len(folder) + 1 :].split("/")[:-1] if prefix else []
            agents.append(Agent(workspace, path, source, scope, owner, prefix + "".join(f"{s}:" for s in subfolders)))
    return agents

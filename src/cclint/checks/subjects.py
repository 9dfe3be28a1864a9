"""What a file rule can look at, one at a time."""

from cclint.checks.rule import Context
from cclint.claude.facts.events import HELPER_SETTINGS, HOOK_LIKE_SETTINGS
from cclint.claude.hooks.tables import Hook
from cclint.claude.mcp.servers import McpServer
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.styles import OutputStyle
from cclint.claude.plugins.marketplaces import Marketplace
from cclint.claude.plugins.parts import Plugin
from cclint.claude.project import Project
from cclint.claude.settings.files import SettingsFile
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill


def memory_files(project: Project) -> list[MemoryFile]:
    return project.memory_files


def memory_texts(project: Project) -> list[MemoryFile]:
    """With the index of auto memory, whose text is read in the same way."""
    auto = project.sessions[0].auto_memory
    return project.memory_files + ([auto.as_memory_file] if auto and auto.as_memory_file else [])


def skills(project: Project) -> list[Skill]:
    return project.skills


def agents(project: Project) -> list[Agent]:
    return project.agents


def output_styles(project: Project) -> list[OutputStyle]:
    return project.output_styles


def settings_files(project: Project) -> list[SettingsFile]:
    return project.settings_files


def hooks(project: Project) -> list[Hook]:
    return project.hooks


def mcp_servers(project: Project) -> list[McpServer]:
    return project.mcp_servers


def plugins(project: Project) -> list[Plugin]:
    return project.plugins


def marketplaces(project: Project) -> list[Marketplace]:
    return project.marketplaces


def has_commands(context: Context) -> bool:
    """Whether the project has a table of hooks, or a setting that starts a command."""
    project, keys = context.project, (*HOOK_LIKE_SETTINGS, *HELPER_SETTINGS)
    in_settings = any(file.root.get(key) for file in project.settings_files for key in keys)
    return in_settings or any(table.node for table in project.hook_tables)

"""What the rules look at. A file that Claude Code drops whole has one finding for that, and none about its hooks."""

from cclint.claude.commands.launch import Script
from cclint.claude.commands.started import Started, started_commands, started_scripts
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.claude.settings.files import SettingsFile
from cclint.memo import remembered
from cclint.source import Source


@remembered
def _dropped(project: Project) -> set[Source]:
    dropped = {file.source for file in project.settings_files if file.voided_by}
    dropped |= {agent.source for agent in project.agents if agent.skipped_for}
    return dropped | {table.node.source for table in project.hook_tables if table.node and table.voiding_faults}


def hooks(project: Project) -> list[Hook]:
    return [hook for hook in project.hooks if hook.source not in _dropped(project)]


def settings_files(project: Project) -> list[SettingsFile]:
    return [file for file in project.settings_files if file.source not in _dropped(project)]


def commands(project: Project) -> list[Started]:
    return [started for started in started_commands(project) if started.source not in _dropped(project)]


def scripts(project: Project) -> list[tuple[Started, Script, Source]]:
    return [script for script in started_scripts(project) if script[0].source not in _dropped(project)]

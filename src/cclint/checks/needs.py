"""What a project must have for a module of checks to find anything.

Importing the rules takes longer than running them on most projects, so such a module is loaded only where it has a
subject. One that is not named here is always loaded. The suite holds the table against every conformance case.
"""

from collections.abc import Callable

from cclint.checks.rule import Context
from cclint.claude.facts.events import HELPER_SETTINGS, HOOK_LIKE_SETTINGS

_Test = Callable[[Context], object]


def _commands(context: Context) -> object:
    project, keys = context.project, (*HOOK_LIKE_SETTINGS, *HELPER_SETTINGS)
    in_settings = any(file.root.get(key) for file in project.settings_files for key in keys)
    return in_settings or any(table.node for table in project.hook_tables)


def _need(test: _Test, package: str, modules: str) -> dict[str, _Test]:
    return {f"{package}.{module}": test for module in modules.split()}


NEEDS: dict[str, _Test] = {
    "budget": lambda c: c.config.budget,
    **_need(lambda c: c.project.agents, "agents", "prompt tools"),
    **_need(lambda c: c.workspace.includes_user, "cost", "growth unused"),
    **_need(lambda c: c.workspace.includes_user or c.project.agents, "cost", "models"),
    **_need(lambda c: c.project.skills or c.project.agents, "frontmatter", "models"),
    **_need(lambda c: c.project.hooks, "hooks", "conditions fields handlers matchers post_edit timing"),
    **_need(_commands, "hooks", "paths script_files shell tables"),
    **_need(lambda c: c.project.mcp_servers, "mcp", "portability start variables"),
    **_need(lambda c: c.project.settings_files, "mcp", "switches"),
    **_need(lambda c: c.project.sessions[0].auto_memory, "memory", "index stale"),
    **_need(lambda c: c.project.settings_files, "memory", "settings"),
    **_need(lambda c: c.project.settings_files, "permissions", "conflicts rules security"),
    **_need(lambda c: c.project.plugins, "plugins", "manifest"),
    **_need(lambda c: c.project.settings_files, "settings", "keys security values"),
    **_need(
        lambda c: c.project.skills, "skills", "arguments attachments descriptions files listing shell tools variables"
    ),
    # Rules run in this order, and `engine.scout` starts from the end. These are slow and seldom find anything.
    **_need(lambda c: c.project.sources, "security", "credentials invisible"),
    **_need(_commands, "scripts", "answers crashes guards injection inputs runs text wording"),
}

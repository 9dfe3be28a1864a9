"""Instructions that demand something that is not there."""

from collections.abc import Iterator

from cclint.checks.references.mentions import Kind, Mention, mentions, names_of_definitions, package_scripts
from cclint.checks.rule import ADVICE, SUSPECTED, WARNING, Context, project_rule
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.memory.files import MemoryFile
from cclint.claude.project import Project
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding, Impact
from cclint.memo import remembered
from cclint.phrases import closest, did_you_mean
from cclint.syntax.markdown import covers, fences

_BUNDLED_SKILLS = (
    "batch", "claude-api", "code-review", "debug", "init", "loop", "review", "run", "schedule", "security-review",
    "simplify", "update-config", "verify",
)  # fmt: skip
_PROVIDED_SERVERS = ("ide", "claude-in-chrome", "claude_ai_", "plugin_", "github", "computer-use")  # as prefixes
_NOUNS = {"skill": "skill", "agent": "agent", "server": "MCP server"}


@project_rule("reference-missing", WARNING)
def reference_missing(context: Context) -> Iterator[Finding]:
    project = context.project
    missing = list(_missing(project))
    # One name is a slip. With several, the author has a set of their own, in the home folder or from a plugin.
    has_own_set = len({span.text for _, span in missing}) > 1
    for kind, span in missing:
        meant = closest(span.text, _known(project, kind))
        message = (
            f"The repository has no {_NOUNS[kind]} `{span.text}`, so Claude can follow this only for someone who has "
            "installed one of their own."
        )
        remedy = f"Did you mean `{meant}`?" if meant else "Add it, or correct the name."
        yield Finding(SUSPECTED, span, message, remedy, impact=ADVICE if has_own_set and not meant else Impact.FULL)


@project_rule("reference-script-missing", WARNING)
def reference_script_missing(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for file in context.project.memory_files:
        if file.scope is Scope.USER or not workspace.files.is_file(paths.child(file.folder, "package.json")):
            continue
        for _, span in mentions(file.source, ("script",)):
            scripts = package_scripts(workspace)
            if scripts is not None and span.text not in (*scripts, "start", "env"):  # which npm supplies
                message = f"No `package.json` has a script `{span.text}`, so this command fails when Claude runs it."
                yield Finding(
                    SUSPECTED, span, message, f"Add it, or correct the name.{did_you_mean(span.text, scripts)}"
                )


def _missing(project: Project) -> Iterator[Mention]:
    """The first mention of each name in each of the project's own files."""
    instructions: list[MemoryFile | Skill | Agent] = [*project.memory_files, *project.skills, *project.agents]
    for source in (file.source for file in instructions if file.scope is Scope.PROJECT):
        first: dict[str, Mention] = {}
        for mention in mentions(source, ("skill", "agent", "server")):
            if _is_missing(project, mention.kind, mention.span.text) and not covers(fences(source), mention.span.start):
                first.setdefault(mention.span.text, mention)
        yield from first.values()


def _is_missing(project: Project, kind: Kind, name: str) -> bool:
    known = _known(project, kind)
    if name in known or ":" in name or name in (*_BUNDLED_SKILLS, *map(str.lower, BUILT_IN_AGENTS)):
        return False
    if name.startswith(_PROVIDED_SERVERS) if kind == "server" else name in names_of_definitions(project.workspace):
        return False
    if kind != "server" and project.workspace.is_partly_absent(f"{project.workspace.root}/.claude"):
        return False
    # A plugin may bring anything, and a team that shares no server leaves each person to add their own.
    uses_plugins = any(file.root.fields_at("enabledPlugins") for file in project.settings_files)
    return bool(closest(name, known)) or not (uses_plugins or (kind == "server" and not known))


@remembered
def _known(project: Project, kind: Kind) -> set[str]:
    if kind == "server":
        return {name_in_tools(server.name) for server in project.mcp_servers}
    # People call a skill an agent, and the other way round.
    names = [skill.name for skill in project.skills] + [agent.name for agent in project.agents]
    names += (skill.fields.string_at("name") or "" for skill in project.skills)
    return {name.rpartition(":")[2] for name in names if name}

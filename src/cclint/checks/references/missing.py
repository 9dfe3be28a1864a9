"""Instructions that demand something that is not there."""

from collections.abc import Iterator

from cclint.checks.references.mentions import Kind, Mention, mentions, names_of_definitions
from cclint.checks.references.own_names import outdated_names
from cclint.checks.references.stale_paths import stale_paths
from cclint.checks.rule import ADVICE, SUSPECTED, WARNING, Context, project_rule
from cclint.checks.third_party import is_third_party
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.memory.files import MemoryFile
from cclint.claude.project import Project
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Impact
from cclint.memo import remembered
from cclint.phrases import closest
from cclint.syntax.markdown import covers, fences

_BUNDLED_SKILLS = (
    "batch", "claude-api", "code-review", "debug", "init", "loop", "review", "run", "schedule", "security-review",
    "simplify", "update-config", "verify",
)  # fmt: skip
_PROVIDED_SERVERS = ("ide", "claude-in-chrome", "claude_ai_", "plugin_", "github", "computer-use")  # as prefixes
_NOUNS = {"skill": "skill", "agent": "agent", "server": "MCP server"}


@project_rule("reference-missing", WARNING, fix="unsafe")
def reference_missing(context: Context) -> Iterator[Finding]:
    yield from _missing_definitions(context.project)
    yield from stale_paths(context)
    yield from outdated_names(context.project)


def _missing_definitions(project: Project) -> Iterator[Finding]:
    for kind, span in _missing(project):
        meant = closest(span.text, _known(project, kind))
        message = (
            f"The repository has no {_NOUNS[kind]} `{span.text}`, so Claude can follow this only for someone who has "
            "installed one of their own."
        )
        remedy = f"Did you mean `{meant}`?" if meant else "Add it, or correct the name."
        # A name like none in the repository is most often installed in the home folder, or by a plugin.
        yield Finding(SUSPECTED, span, message, remedy, impact=Impact.FULL if meant else ADVICE)


def _missing(project: Project) -> Iterator[Mention]:
    """The first mention of each name in each of the project's own files."""
    instructions: list[MemoryFile | Skill | Agent] = [*project.memory_files, *project.skills, *project.agents]
    shared = (file for file in instructions if file.scope is Scope.PROJECT)
    for source in (
        file.source for file in shared if not is_third_party(project.workspace, file.source.path, file.folder)
    ):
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

"""Agents that are found and not loaded."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.frontmatter.keys import meant_key
from cclint.checks.frontmatter.near_misses import early_end, near_frontmatter
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule, project_rule
from cclint.claude.facts.frontmatter import KEYS
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.skills.agents import Agent
from cclint.claude.workspace import Scope
from cclint.edits.yaml import scalar
from cclint.files import paths
from cclint.finding import Edit, Evidence, Finding, Fix, Related
from cclint.source import Span

# Why an agent is skipped, and what to do. The other reasons have their own rules.
_SKIPPED = {
    "no-frontmatter": (
        "it has no frontmatter",
        "Begin the file with a `name` and a `description` between `---` lines.",
    ),
    "no-name": (
        "`name` is missing, empty or not text",
        "Add a line such as `name: reviewer`, with `name` in lower case.",
    ),
    "no-description": ("`description` is missing, empty or not text", "Add a `description` that says when to use it."),
    "bad-name": ("a name cannot hold `:` or begin with `-`", "Write the name with letters, digits and hyphens."),
}
_NOT_FOR_USE = re.compile(r"template|example|sample|disabled|deprecated|draft|backup|\bold\b")


@file_rule("agent-skipped", ERROR, subjects.agents, fix="unsafe")
def agent_skipped(agent: Agent, context: Context) -> Iterator[Finding]:
    if agent.skipped_for is None or agent.skipped_for not in _SKIPPED or _has_frontmatter_finding(agent):
        return
    if not paths.stem(agent.path).isupper() and (evidence := _evidence_of_an_agent(agent, context)):
        why, remedy = _SKIPPED[agent.skipped_for]
        message = f"Claude Code skips this agent: {why}."
        yield Finding(evidence, _place(agent), message, remedy, lambda: _named(agent, context))


def _evidence_of_an_agent(agent: Agent, context: Context) -> Evidence | None:
    """None for a file that only lies among the agents. Notes and templates have a `name` or a `description` too."""
    keys = agent.fields.fields.keys()
    if keys & KEYS["agent"].keys() - {"name", "description"}:
        return PROVEN
    is_set_apart = paths.name(paths.parent(agent.path)) != "agents" or paths.name(agent.path).lower().startswith(
        ("_", ".", "readme", "index")
    )
    if is_set_apart:
        return SUSPECTED if _reads_as_prompt(agent) or (keys and keys <= {"name", "description"}) else None
    if any(meant_key("agent", key).name for key in keys):
        return PROVEN
    is_read_as_a_file = any(paths.name(agent.path) in source.text for source in context.project.sources)
    return SUSPECTED if _reads_as_prompt(agent) or (agent.source.text.strip() and not is_read_as_a_file) else None


def _has_frontmatter_finding(agent: Agent) -> bool:
    if agent.frontmatter.block is None:
        return near_frontmatter(agent.source, KEYS["agent"]) is not None
    description = agent.fields.get("description")
    return bool(early_end(agent.frontmatter) or (description and description.members))


def _place(agent: Agent) -> Span:
    field = agent.fields.get("description" if agent.skipped_for == "no-description" else "name")
    if field is None:
        return agent.source.head
    return field.span if agent.skipped_for == "bad-name" else field.key_span


def _reads_as_prompt(agent: Agent) -> bool:
    return re.match(r"\s*(?:#.*\s+)?You ", agent.frontmatter.body.text) is not None


def _named(agent: Agent, context: Context) -> Fix | None:
    """Only where the name is all that an agent lacks, and that of its file is free."""
    name, keys, block = paths.stem(agent.path), agent.fields.fields.keys(), agent.frontmatter.block
    lacks_only_name = "name" not in keys and agent.fields.string_at("description") and keys <= KEYS["agent"].keys()
    is_for_use = paths.name(paths.parent(agent.path)) == "agents" and not _NOT_FOR_USE.search(name)
    taken = {*BUILT_IN_AGENTS, *(other.name for other in context.project.agents if other is not agent)}
    if not (block and lacks_only_name and is_for_use) or name in taken or not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        return None
    return Fix(f"Name it `{name}`, after its file", [Edit(block._replace(end=block.start), f"name: {scalar(name)}\n")])


@project_rule("agent-name-repeated", ERROR)
def agent_name_repeated(context: Context) -> Iterator[Finding]:
    namesakes: dict[tuple[str, str, str], list[Agent]] = {}
    for agent in context.project.agents:
        if not agent.skipped_for:
            namesakes.setdefault((agent.name, agent.scope, agent.folder), []).append(agent)
    for agents in namesakes.values():
        owner = min(agents, key=lambda agent: paths.stem(agent.path) != agent.fields.string_at("name"))
        yield from (_repeated(agent, owner) for agent in agents if agent.source.text != owner.source.text)
    for (name, scope, folder), agents in namesakes.items():
        winners = namesakes.get((name, Scope.PROJECT, folder), []) if scope == Scope.USER else []
        if winners and agents[0].frontmatter.body.text.split() != winners[0].frontmatter.body.text.split():
            yield _replaced(agents[0], winners[0], context)


def _replaced(personal: Agent, winner: Agent, context: Context) -> Finding:
    message = f"This agent never runs in this project: `{context.workspace.shown(winner.path)}` has its name, and wins."
    other = [Related(winner.fields.fields["name"].span, "the winner")]
    span = personal.fields.fields["name"].span
    return Finding(PROVEN, span, message, "To keep both, rename one.", related=other, impact=REDUCED)


def _repeated(agent: Agent, owner: Agent) -> Finding:
    field = agent.fields.get("name")
    message = f"Two agents are named `{agent.name}`, and only one of them is loaded."
    remedy = "Give one of them another `name`, or remove one."
    other = [Related((owner.fields.get("name") or owner.fields).span, "the other")]
    return Finding(PROVEN, field.span if field else agent.source.head, message, remedy, related=other)

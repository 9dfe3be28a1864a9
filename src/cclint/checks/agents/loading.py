"""Agents that are found and not loaded."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.frontmatter.keys import meant_key
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.facts.frontmatter import KEYS
from cclint.claude.skills.agents import Agent
from cclint.claude.workspace import Scope
from cclint.edits.yaml import add_field, double_quoted, rename_key, replace_string, replace_value, scalar
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, Related
from cclint.syntax.near_frontmatter import early_end, near_frontmatter


@file_rule("agent-skipped", ERROR, subjects.agents, fix="unsafe")
def agent_skipped(agent: Agent, context: Context) -> Iterator[Finding]:
    fault = agent.skipped_for
    if fault is None or fault.kind not in ("no-frontmatter", "no-name", "no-description", "bad-name"):
        return
    description = agent.fields.get("description")
    is_reported = near_frontmatter(agent.source, KEYS["agent"]) if agent.frontmatter.block is None else None
    if is_reported or early_end(agent.frontmatter) or (description and description.members):
        return
    is_agent = any(meant_key("agent", key)[0] for key in agent.fields.fields) or _reads_as_prompt(agent)
    if not paths.stem(agent.path).isupper() and (is_agent or not _is_supporting_file(agent, context)):
        remedy = (
            "Use letters, digits and hyphens." if fault.kind == "bad-name" else "Give it a `name` and a `description`."
        )
        message = f"This agent is skipped: {fault.detail}."
        yield Finding(ERROR if is_agent else WARNING, fault.span, message, remedy, lambda: _completed(agent))


def _reads_as_prompt(agent: Agent) -> bool:
    return re.match(r"\s*(?:#.*\s+)?You ", agent.frontmatter.body.text) is not None


def _is_supporting_file(agent: Agent, context: Context) -> bool:
    name = paths.name(agent.path)
    if paths.name(paths.parent(agent.path)) != "agents" or name.lower().startswith(("_", ".", "readme", "index")):
        return True
    return not agent.source.text.strip() or any(name in source.text for source in context.project.sources)


def _completed(agent: Agent) -> Fix | None:
    opening = re.search(r"(?m)^\w.*", agent.frontmatter.body.text)
    name = re.sub(r":+", "-", agent.name).lstrip("-")
    wanted = {"name": name, "description": opening[0].strip() if opening else ""}
    if agent.frontmatter.block is None:
        fields = "".join(f"{key}: {scalar(text)}\n" for key, text in wanted.items())
        return Fix("Add frontmatter", [Edit(agent.source.span(0, 0), f"---\n{fields}---\n\n")])
    edits = []
    for key, text in wanted.items():
        field = agent.fields.get(key)
        slips = (
            one
            for one in agent.fields.members
            if meant_key("agent", one.name)[0] == key or (one.name, key) == ("when_to_use", "description")
        )
        if field is None and (slip := next(slips, None)):
            edits.append(rename_key(slip, key))
        elif field is None and text:
            edits.append(add_field(agent.frontmatter, key, scalar(text)))
        elif field and text and (not field.string or (key == "name" and field.string != name)):
            edits.append(
                replace_value(field, double_quoted(field.span.text) if field.kind == "number" else scalar(text))
            )
    return Fix("Give it a name and a description", edits) if edits else None


@project_rule("agent-name-repeated", ERROR, fix="unsafe")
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
    return Finding(WARNING, personal.fields.fields["name"].span, message, "Rename one to keep both.", related=other)


def _repeated(agent: Agent, owner: Agent) -> Finding:
    field, stem = agent.fields.get("name"), paths.stem(agent.path)
    name = f"{paths.name(paths.parent(agent.path))}-{stem}" if field and field.string == stem else stem
    fix = Fix(f"Name it `{name}`", [replace_string(field, name)]) if field else None
    message = f"Two agents are named `{agent.name}`, and only one of them is loaded."
    other = [Related((owner.fields.get("name") or owner.fields).span, "the other")]
    return Finding(ERROR, field.span if field else agent.source.head, message, f"Name it `{name}`.", lambda: fix, other)

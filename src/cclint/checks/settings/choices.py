"""Settings whose value has the right type, and still does not choose what it names."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, WARNING, Context, file_rule
from cclint.claude.facts import models
from cclint.claude.facts.settings_places import BEATEN_BY_VARIABLE
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Evidence, Finding, Related
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

_OTHER_PROVIDER = r"ANTHROPIC_(\w+_)?BASE_URL|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)"


@file_rule("settings-model-unknown", ERROR, subjects.settings_files)
def settings_model_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for node in filter(None, (file.root.get("model"), file.root.get("env", "ANTHROPIC_MODEL"))):
        name = (node.string or "").strip().lower().removesuffix("[1m]")
        if not name or name in models.ALIASES or "$" in name or models.has_form_of_id(name):
            continue
        blocks = context.project.session_for(file.folder).settings.values("env")
        if any(re.fullmatch(_OTHER_PROVIDER, variable) for block in blocks for variable in block.fields):
            continue  # it has names of its own
        # The address may be set in the shell, so a name that is like none of Claude's is not judged.
        if alias := closest(name, models.ALIASES) or next((one for one in models.FAMILIES if one in name), None):
            message = f"{quoted(name)} is not an alias or the id of a Claude model, and is sent to the API as typed."
            remedy = f"Write `{alias}`, or a full id such as `{models.ALIASES[alias]}`."
            # Gateways name models `vendor/model`.
            yield Finding(Evidence.proven_if("/" not in name), node.span, message, remedy)


@file_rule("settings-agent-not-found", ERROR, subjects.settings_files)
def settings_agent_not_found(file: SettingsFile, context: Context) -> Iterator[Finding]:
    node = file.root.get("agent")
    if node is None or not node.string or ":" in node.string:
        return
    agents = context.project.agents
    names = {paths.name(agent.source.path).removesuffix(".md"): agent.name for agent in agents}
    names |= {name: name for name in (*BUILT_IN_AGENTS, *(agent.name for agent in agents))}
    stem = paths.name(node.string.removesuffix(".md")).lstrip("@")
    # A name that is like none here may be in someone's home folder or plugins.
    near = closest(stem, names, cutoff=0.88)
    if near and names[near] and node.string not in names.values():
        is_that_agent = near.lower() == stem.lower()
        yield Finding(
            Evidence.proven_if(is_that_agent),
            node.span,
            f"There is no agent called {quoted(node.string)}, so the session starts without it.",
            f"Write {quoted(names[near])}." if is_that_agent else f"Did you mean {quoted(names[near])}?",
        )


@file_rule("settings-overridden", WARNING, subjects.settings_files)
def settings_overridden(file: SettingsFile, context: Context) -> Iterator[Finding]:
    root = file.root
    for key, variable in BEATEN_BY_VARIABLE.items():
        node, winner = root.get(key), root.get("env", variable)
        if node and winner and node.string and winner.string and not _same_choice(node.string, winner.string):
            yield _beaten(node, winner, f"`{variable}` under `env` overrides it", "Keep one of the two.")
    model, offered = root.get("model"), root.get("availableModels")
    if model and offered and offered.items and (family := models.family(model.string or "")):
        families = {models.family(item.string or "") for item in offered.items}
        if not families & {family, None}:
            yield _beaten(
                model, offered, "`availableModels` leaves it out", "Choose a model from that list, or add it."
            )
    limit = root.get("sandbox", "network") or root.get("sandbox", "filesystem")
    switches = context.project.session_for(file.folder).settings.values("sandbox", "enabled")
    if limit and limit.members and not switches and file.scope in (Scope.PROJECT, Scope.LOCAL):
        message = f"`{limit.name}` limits nothing for anyone who has not turned the sandbox on."
        yield Finding(PROVEN, limit.key_span, message, 'To turn it on, add `"enabled": true` to `sandbox`.')
    switch, attribution = root.get("includeCoAuthoredBy"), root.get("attribution")
    if switch and switch.value is False and attribution and attribution.fields.keys() & {"commit", "pr"} == {"pr"}:
        yield _beaten(switch, attribution, "`attribution` replaces it", 'Add `"commit": ""` to `attribution`.')


def _same_choice(one: str, other: str) -> bool:
    """An alias beside a full id of its family is a pin, and no contradiction."""
    return (models.family(one) or one) == (models.family(other) or other)


def _beaten(node: Node, winner: Node, why: str, remedy: str) -> Finding:
    related = [Related(winner.key_span, "this one counts")]
    return Finding(PROVEN, node.key_span, f"`{node.name}` has no effect: {why}.", remedy, related=related)


@file_rule("settings-plans-misdirected", ERROR, subjects.settings_files)
def settings_plans_misdirected(file: SettingsFile, context: Context) -> Iterator[Finding]:
    node = file.root.get("plansDirectory")
    if node is None or not node.string:
        return
    if unexpanded := re.match(r"(~|\$\{?\w+\}?)/", node.string):
        message = f"{quoted(unexpanded[1])} is not expanded, so plans go into a folder of that name in the project."
        yield Finding(PROVEN, node.span, message, "Write a path from the project's root, or remove the key.")
    elif node.string.startswith("../") and not paths.is_within(paths.join(file.folder, node.string), file.folder):
        message = "Claude Code ignores a folder outside the project, and keeps plans in `~/.claude/plans`."
        yield Finding(PROVEN, node.span, message, "Write a path inside the project, or remove the key.")

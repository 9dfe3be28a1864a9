"""Work that runs on a larger model than it needs."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.cost.record import recorded, whole_project
from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.facts import models
from cclint.claude.session import Session
from cclint.claude.skills.agents import Agent, tool_names
from cclint.config import Thresholds
from cclint.cost.prices import Prices
from cclint.cost.usage import Usage
from cclint.finding import Finding, Impact
from cclint.phrases import counted, listed, money

SMALL_MODEL = "haiku"
_ENOUGH_REQUESTS = 100  # to call it a mix
_WORTH_ROUTING = 0.05  # of the bill

_EDITING_TOOLS = {"Edit", "MultiEdit", "NotebookEdit", "Write"}
_SEARCH = r"(?i)\b(?:find|search|locat|explor|scout|look[- ]?up|looks up|grep)"
# Stems of words for work that a small model does worse, as in "finds bugs" or "reviews the plan".
_JUDGEMENT = (
    r"(?i)\b(?:review|audit|architect|analy[sz]|secur|vulnerab|bug|debug|plan|design|critic|verif|validat|evaluat"
    r"|diagnos|test|issue|problem|flaw|fix)"
)


@file_rule("agent-search-on-large-model", WARNING, subjects.agents)
def agent_search_on_large_model(agent: Agent, context: Context) -> Iterator[Finding]:
    field, session = agent.fields.get("model"), context.project.session_for(agent.folder)
    prices = Prices(context.config.prices)
    model = inherited_large_model(agent, session, prices)
    large, small = prices.rates(model or ""), prices.rates(SMALL_MODEL)
    if not (model and large and small):
        return
    usage = recorded(context)
    saving = usage.saving_on(SMALL_MODEL, lambda line: line.agent == agent.name and models.is_large(line.model))
    message = (
        f"`{agent.name}` seems only to search, but inherits {models.canonical(model)}, "
        f"at {money(large.input)} for a million input tokens against {money(small.input)} on Haiku."
    )
    yield Finding(
        SUSPECTED,
        field.span if field else (agent.fields.get("name") or agent.fields).span,
        message + (f" Its saved runs would have cost {money(saving)} less." if saving else ""),
        f"If its searches need little judgement, write `model: {SMALL_MODEL}`.",
        dollars=saving,
        impact=Impact.FULL if saving or _leads_with_search(agent) else ADVICE,
    )


@project_rule("model-mix-lopsided", WARNING, needs_user=True)
def model_mix_lopsided(context: Context) -> Iterator[Finding]:
    usage = recorded(context)
    if not is_lopsided(usage, context.config.thresholds):
        return
    large = _large_shares(usage)
    total, share = usage.total, sum(large.values())
    searches = usage.spend(lambda line: line.searching and line.model in large).requests
    saving = usage.saving_on(SMALL_MODEL, lambda line: line.searching and line.model in large)
    message = f"{share:.0%} of the tokens in saved sessions went to {listed(list(large))}."
    if saving:
        message += (
            f" The {counted(searches, 'request')} that only read or searched would cost {money(saving)} less on Haiku."
        )
    remedy = "Add a read-only agent with `model: haiku`, and a line in CLAUDE.md that sends searches to it."
    impact = Impact.FULL if saving > _WORTH_ROUTING * total.dollars else ADVICE
    yield Finding(PROVEN, whole_project(context), message, remedy, dollars=saving, impact=impact)


def inherited_large_model(agent: Agent, session: Session, prices: Prices) -> str | None:
    """The model that an agent which only searches runs on, if it did not choose it and the small one costs less."""
    field = agent.fields.get("model")
    if agent.skipped_for or (field and field.string != models.INHERIT) or not _only_searches(agent):
        return None
    # `inherit`, written out, wins over the variable.
    model = (None if field else session.settings.variable("CLAUDE_CODE_SUBAGENT_MODEL")) or session.model
    large, small = prices.rates(model), prices.rates(SMALL_MODEL)
    return model if models.is_large(model) and large and small and large.input > small.input else None


def is_lopsided(usage: Usage, thresholds: Thresholds) -> bool:
    percent = round(100 * sum(_large_shares(usage).values()))
    return usage.total.requests >= _ENOUGH_REQUESTS and percent >= thresholds.largest_model_percent


def _large_shares(usage: Usage) -> dict[str, float]:
    return {model: share for model, share in usage.model_mix.items() if models.is_large(model)}


def _leads_with_search(agent: Agent) -> bool:
    """By its name or its description's first word. Any other may search on the way to a judgement."""
    description = (agent.fields.string_at("description") or "").lstrip()
    return bool(re.search(_SEARCH, agent.name.replace("_", " ")) or re.match(_SEARCH, description))


def _only_searches(agent: Agent) -> bool:
    """It cannot edit, and its name or first sentence is about finding things, with no word of judging them."""
    tools, denied = (set(tool_names(agent.fields.get(key))) for key in ("tools", "disallowedTools"))
    can_edit = bool((tools - denied) & {*_EDITING_TOOLS, "*"}) if tools else not {"Edit", "Write"} <= denied
    if can_edit:
        return False
    sentence = re.split(r"[.:]\s|\n|\\n", (agent.fields.string_at("description") or "")[:300].strip())[0]
    purpose = f"{agent.name.rpartition(':')[2].replace('_', ' ')} {sentence}"
    return bool(re.search(_SEARCH, purpose)) and not re.search(_JUDGEMENT, purpose)

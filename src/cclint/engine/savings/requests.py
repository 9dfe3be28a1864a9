"""Steps that make the requests themselves cheaper: shorter sessions, a warm cache and a smaller model."""

from __future__ import annotations

from cclint.checks.cost.growth import COMPACT_VARIABLE, COMPACT_WINDOW, compacts_at
from cclint.checks.cost.models import SMALL_MODEL, inherited_large_model, is_lopsided
from cclint.claude.facts.models import is_large
from cclint.claude.skills.agents import Agent
from cclint.claude.workspace import Scope
from cclint.cost.replay import LONG_CACHE, SHORT_CACHE, Replay
from cclint.engine.savings.draft import Change, Draft
from cclint.phrases import counted, money

_LEAST_WINDOW, _MOST_WINDOW = 100_000, 1_000_000  # that `autoCompactWindow` takes
_LONG_CACHE_ON, _SHORT_CACHE_FORCED = "ENABLE_PROMPT_CACHING_1H", "FORCE_PROMPT_CACHING_5M"
_USUAL_OPENING = 20_000  # tokens, where no session's start is on record
_FINDER_FILE = ".claude/agents/finder.md"
_FINDER = f"""---
name: finder
description: Finds where things are defined and used. Use proactively for any search wider than two files.
tools: Read, Grep, Glob, Bash
model: {SMALL_MODEL}
---
Change nothing. Answer with paths and line numbers, and one sentence for each."""


def add_steps(draft: Draft) -> None:
    _add_compaction(draft)
    _add_longer_cache(draft)
    _add_fresh_start(draft)
    for agent in draft.session.agents.values():
        if agent.scope is not Scope.PLUGIN and inherited_large_model(agent, draft.session, draft.usage.prices):
            _add_smaller_model(draft, agent)
    if is_lopsided(draft.usage, draft.thresholds) and not draft.target.workspace.files.exists(draft.path(_FINDER_FILE)):
        _add_finder(draft)


def _add_compaction(draft: Draft) -> None:
    limit = min(max(draft.usage.handoff_tokens, _LEAST_WINDOW), _MOST_WINDOW)
    long = [session for session in draft.usage.sessions.values() if session.peak > limit]
    if not long or compacts_at(draft.session) <= limit:
        return
    by_variable = draft.session.settings.variable(COMPACT_VARIABLE)  # it wins over the setting
    change = draft.setting({"env": {COMPACT_VARIABLE: str(limit)}} if by_variable else {COMPACT_WINDOW: limit})
    evidence = (
        f"{len(long):,} of {counted(len(draft.usage.sessions), 'session')} grew past that, "
        f"up to {max(session.peak for session in long):,} tokens."
    )
    title = f"Compact at {limit:,} tokens"
    draft.add("session-past-handoff", title, evidence, change, lambda _: draft.replay.cap_context(limit))


def _add_longer_cache(draft: Draft) -> None:
    rows, variable = draft.replay.rewrites(SHORT_CACHE, LONG_CACHE), draft.session.settings.variable
    if rows and variable(_LONG_CACHE_ON) in (None, "", "0") and not variable(_SHORT_CACHE_FORCED):
        evidence = f"{_rewritten(draft, rows, 'of 5 to 60 minutes')} The saving allows for the dearer writes."
        change = draft.setting({"env": {_LONG_CACHE_ON: "1"}})
        title = "Keep the cache for an hour"
        draft.add("cache-expires-early", title, evidence, change, lambda _: draft.replay.keep_cache_longer())


def _add_fresh_start(draft: Draft) -> None:
    if rows := list(filter(draft.replay.is_main, draft.replay.rewrites(LONG_CACHE))):
        openings = sorted(draft.usage.first_requests(len(draft.usage.sessions))) or [_USUAL_OPENING]
        opening, evidence = openings[len(openings) // 2], _rewritten(draft, rows, "of over an hour")
        change = draft.by_hand(
            "After such a break, type `/clear` or start a new session. To keep the thread, type `/compact` before it."
        )
        title = "Start afresh after a long break"
        draft.add(
            "cache-rewritten-after-idle", title, evidence, change, lambda _: draft.replay.start_afresh(rows, opening)
        )


def _rewritten(draft: Draft, rows: list[int], length: str) -> str:
    cost = money(Replay(draft.usage.trail).cost_of_rewrites(rows))  # as it was, before any step
    return f"After {counted(len(rows), 'pause')} {length}, the conversation was written to the cache again, for {cost}."


def _add_smaller_model(draft: Draft, agent: Agent) -> None:
    if rows := draft.replay.rows(lambda line: line.agent == agent.name and is_large(line.model)):
        evidence = f"It seems only to search, and made {counted(len(rows), 'request')} on a large model."
        place = draft.target.workspace.shown(agent.source.path)
        change = draft.by_hand(f"Set `model: {SMALL_MODEL}` in the frontmatter of `{place}`.")
        _add_move(draft, "agent-search-on-large-model", f"Run the agent {agent.name} on Haiku", evidence, change, rows)


def _add_finder(draft: Draft) -> None:
    searches = set(
        draft.replay.rows(lambda line: line.origin == "conversation" and line.searching and is_large(line.model))
    )
    # It takes a request to hand a search over, so the first of a run is not saved.
    if rows := sorted(row for row in searches if row - 1 in searches and not draft.replay.opens(row)):
        evidence = f"{counted(len(rows), 'request')} on a large model only went on with a search."
        after = draft.with_files({draft.path(_FINDER_FILE): _FINDER})
        change = Change(f"Create `{_FINDER_FILE}`:", after, _FINDER, _FINDER_FILE)
        _add_move(draft, "model-mix-lopsided", "Hand searches to an agent on Haiku", evidence, change, rows)


def _add_move(draft: Draft, kind: str, title: str, evidence: str, change: Change, rows: list[int]) -> None:
    draft.add(kind, title, evidence, change, lambda _: draft.replay.move(rows, SMALL_MODEL, draft.usage.prices))

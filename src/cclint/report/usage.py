"""Where tokens and money went, as JSON."""

from __future__ import annotations

from cclint.claude.session import Session
from cclint.cost.usage import Emitter, Output, Spend, Usage
from cclint.cost.usage_unused import unread_memories, unused
from cclint.report.safe import safe

_MOST_OUTPUTS = 50


def usage_json(usage: Usage, session: Session) -> dict[str, object]:
    """`session` is the configuration that is checked for what goes unused."""
    total, days, sessions = usage.total, usage.by_day, usage.sessions.values()
    return {
        "total_cost_usd": _usd(total.dollars),
        "unitemised_cost_usd": usage.unitemised_dollars,
        "prices": {"basis": "list", "date": usage.prices.date},
        "period": {"first_day": str(min(days)), "last_day": str(max(days))} if days else None,
        "requests": total.requests,
        "tokens": total.tokens._asdict(),
        "cost_usd_by_kind": {kind: _usd(dollars) for kind, dollars in total.dollars_by_kind.items()},
        "models": [{"model": safe(model), **_spend(spend)} for model, spend in usage.by_model.items()],
        "unpriced_models": [safe(model) for model in usage.unpriced_models],
        "days": [{"day": str(day), **_spend(spend)} for day, spend in days.items()],
        "subagents": [{"agent": safe(agent) or None, **_spend(spend)} for agent, spend in usage.by_agent.items()],
        "sessions": {
            "count": len(sessions),
            "handoff_tokens": usage.handoff_tokens,
            "past_handoff": len(usage.long_sessions),
            "past_handoff_cost_usd": _usd(sum(long.dollars for long in usage.long_sessions)),
            "peak_tokens": max((each.peak for each in sessions), default=0),
            "median_window_share": round(usage.window_shares[0], 4),
            "largest_window_share": round(usage.window_shares[1], 4),
            "compactions": sum(each.compactions for each in sessions),
            "compaction_cost_usd": _usd(usage.spend(lambda line: line.origin == "compaction").dollars),
            "first_request_tokens": usage.first_requests(),
        },
        "outputs": [
            {
                **{key: safe(text) for key, text in emitter._asdict().items()},
                "count": output.count,
                "tokens": output.tokens,
                "largest_tokens": output.largest,
                "carried_tokens": output.carried_tokens,
                "cost_usd": _usd(output.dollars),
            }
            for emitter, output in named_outputs(usage, session)[:_MOST_OUTPUTS]
        ],
        "unused": [
            {
                "kind": item.noun,
                "name": safe(item.thing.name),
                "sessions": item.sessions,
                "tokens": item.tokens,
                "cost_usd": _usd(item.dollars),
            }
            for item in unused(usage, session)
        ],
        "unread_memories": [safe(session.workspace.shown(topic.path)) for topic in unread_memories(usage, session)],
        "skipped": {
            "torn_lines": usage.skipped["torn"],
            "unknown_lines": usage.skipped["unknown"],
            "unreadable_files": usage.skipped["unreadable"],
        },
    }


def named_outputs(usage: Usage, session: Session) -> list[tuple[Emitter, Output]]:
    """A hook is named by its command or its status message only while the configuration shows that it is one."""
    tables = [skill.hooks for skill in session.skills.values()] + [agent.hooks for agent in session.agents.values()]
    hooks = [*session.hooks, *(hook for table in tables for hook in table.hooks)]
    names = (hook.handler.string_at(key) for hook in hooks for key in ("command", "statusMessage"))
    return usage.named_outputs(set(filter(None, names)))


def _spend(spend: Spend) -> dict[str, object]:
    cost = _usd(spend.dollars) if spend.is_priced else None
    return {"cost_usd": cost, "requests": spend.requests, "tokens": spend.tokens._asdict()}


def _usd(dollars: float) -> float:
    return round(dollars, 10)

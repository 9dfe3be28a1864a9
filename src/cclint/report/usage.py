"""Where tokens and money went, as JSON."""

from __future__ import annotations

import re
from datetime import datetime

from cclint.cost.figures import Comparison, Figures, SessionCost, Side, Step
from cclint.cost.usage import Spend
from cclint.report.safe import safe

_MOST_OUTPUTS = 50
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def usage_json(figures: Figures) -> dict[str, object]:
    usage = figures.usage
    total, days, sessions = usage.total, usage.by_day, usage.sessions.values()
    return {
        "total_cost_usd": _usd(total.dollars),
        "unitemised_cost_usd": usage.unitemised_dollars,
        "prices": {"basis": "list", "date": usage.prices.date},
        "period": {"first_day": str(min(days)), "last_day": str(max(days))} if days else None,
        "requests": total.requests,
        "unpriced_requests": total.unpriced_requests,
        "tokens": total.tokens._asdict(),
        "cost_usd_by_kind": {kind: _usd(dollars) for kind, dollars in total.dollars_by_kind.items()},
        "models": [{"model": safe(model), **_spend(spend)} for model, spend in usage.by_model.items()],
        "unpriced_models": [safe(model) for model in usage.unpriced_models],
        "days": [{"day": str(day), **_spend(spend)} for day, spend in days.items()],
        "weeks": [{"first_day": str(monday), **_spend(spend)} for monday, spend in figures.weeks.items()],
        "projects": [
            {"path": safe(project.path), **_spend(project.spend), "sessions": project.sessions}
            for project in figures.projects
        ],
        "by_session": [_session(session) for session in figures.sessions],
        "plugins": [
            {
                "name": safe(plugin.name),
                "cost_usd": _usd(plugin.dollars),
                "context_cost_usd": _usd(figures.priced(plugin.context_dollars)),
                "requests": plugin.work.requests,
                "tokens": plugin.tokens,
                "used": plugin.is_used,
            }
            for plugin in figures.plugins
        ],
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
                "kind": emitter.kind,
                "name": safe(emitter.name),
                "detail": safe(emitter.detail),
                "count": output.count,
                "tokens": output.tokens,
                "largest_tokens": output.largest,
                "carried_tokens": output.carried_tokens,
                "cost_usd": _usd(figures.priced(output.dollars)),
            }
            for emitter, output in figures.outputs[:_MOST_OUTPUTS]
        ],
        "unused": [
            {
                "kind": item.noun,
                "name": safe(item.thing.name),
                "sessions": item.sessions,
                "tokens": item.tokens,
                "cost_usd": _usd(figures.priced(item.dollars)),
            }
            for item in figures.unused
        ],
        "unread_memories": [safe(path) for path in figures.unread_memories],
        "skipped": {
            "torn_lines": usage.skipped["torn"],
            "unknown_lines": usage.skipped["unknown"],
            "unreadable_files": usage.skipped["unreadable"],
        },
        "comparison": _comparison(figures.comparison) if figures.comparison else None,
        "plan_saving_usd": _usd(figures.saving),
        "plan": [_step(step) for step in figures.plan],
    }


def session_name(id: str) -> str:
    """What `claude --resume` takes. It looks generated, as a secret does, and is none."""
    return id if _UUID.fullmatch(id) else safe(id)


def _session(session: SessionCost) -> dict[str, object]:
    usage = session.usage
    return {
        "id": session_name(session.id),
        "project": safe(session.project),
        "started": _time(usage.started) if usage.started else None,
        "cost_usd": _usd(usage.cost),
        "requests": usage.requests,
        "peak_tokens": usage.peak,
        "compactions": usage.compactions,
    }


def _step(step: Step) -> dict[str, object]:
    return {
        "kind": step.kind,
        "title": safe(step.title),
        "saving_usd": _usd(step.dollars),
        "startup_tokens": step.tokens,
        "evidence": safe(step.evidence),
        "edit": safe(step.edit),
        "file": safe(step.file) or None,
        "snippet": step.snippet or None,
        "projects": [safe(path) for path in step.projects],
    }


def _comparison(comparison: Comparison) -> dict[str, object]:
    return {
        "at": _time(comparison.time),
        "before": _side(comparison.before),
        "after": _side(comparison.after),
        "spanning_sessions": comparison.spanning_sessions,
    }


def _side(side: Side) -> dict[str, object]:
    return {
        **_spend(side.spend),
        "sessions": side.sessions,
        "cost_usd_per_request": _usd(side.dollars_per_request),
        "cost_usd_per_session": _usd(side.dollars_per_session),
        "context_tokens_per_request": side.context_per_request,
        "first_request_tokens": side.first_request,
    }


def _spend(spend: Spend) -> dict[str, object]:
    return {"cost_usd": _usd(spend.cost), "requests": spend.requests, "tokens": spend.tokens._asdict()}


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def _usd(dollars: float | None) -> float | None:
    return None if dollars is None else round(dollars, 10)

"""Where tokens and money went, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from click import style

from cclint.cost.figures import Figures, PluginCost, SessionCost
from cclint.cost.usage import Emitter, Spend
from cclint.files import paths
from cclint.phrases import counted, listed, money
from cclint.report.context import bar, padded
from cclint.report.safe import safe
from cclint.report.usage import session_name
from cclint.report.usage_advice import comparison_lines, plan_lines, project_name

KINDS = {
    "cache_read": "Cache reads",
    "cache_write_5m": "Cache writes, 5 minutes",
    "cache_write_1h": "Cache writes, 1 hour",
    "input": "Uncached input",
    "output": "Output",
}
NOT_ITEMISED = (
    "for requests that leave no record, such as an interactive session's titles, suggestions and safety checks"
)
_MOST_ROWS, _MOST_DAYS = 8, 14
_NAME_WIDTH, _BAR_WIDTH = 34, 16


class _Row(NamedTuple):
    name: str
    dollars: float | None  # None is unpriced
    note: str


def usage_text(figures: Figures, home: str) -> str:
    usage = figures.usage
    total, days = usage.total, list(usage.by_day)
    period = f"from {days[0]} to {days[-1]}" if len(days) > 1 else f"on {days[0]}"
    scope = f"for {counted(total.requests, 'request')} in {counted(len(usage.sessions), 'session')}, {period}"
    if total.is_priced and total.unpriced_requests:
        scope += f" ({counted(total.unpriced_requests, 'request')} unpriced)"
    idle = [
        _Row(f"{item.noun} {item.thing.name}", figures.priced(item.dollars), _each_request(item.tokens))
        for item in figures.unused
    ]
    outputs = [
        _Row(emitter_name(emitter), figures.priced(out.dollars), f"{counted(out.count, 'time')}, {_tokens(out.tokens)}")
        for emitter, out in figures.outputs
    ]
    projects = [
        _Row(_end_of(project_name(one.path, home)), one.spend.cost, counted(one.sessions, "session"))
        for one in figures.projects
    ]
    sessions = [_session_row(one, is_alone=len(projects) == 1) for one in figures.sessions]
    lines = [
        f"{style(money(total.dollars) if total.is_priced else 'No known price', bold=True)} {scope}",
        *_table("By project", projects if len(projects) > 1 else [], total, most=20),
        *_table("By model", [_row(model, spend) for model, spend in usage.by_model.items()], total, most=20),
        *_table("By kind of token", kinds(total), total),
        *_calendar(figures, total),
        *_table("By session", sessions if len(sessions) > 1 else [], total, most=5),
        *_table("Subagents", [_row(agent or "unnamed", spend) for agent, spend in usage.by_agent.items()], total),
        *_table("Plugins", [_plugin_row(plugin) for plugin in figures.plugins], total),
        *_table("Tool output, times the requests that resent it (estimated)", outputs, total, "yellow"),
        *_table("Paid for and not used in this period", idle, total, "yellow"),
        "",
        *(f"{style(f'{label:<13}', bold=True)}{text}" for label, text in facts(figures)),
        *(comparison_lines(figures.comparison) if figures.comparison else ()),
        *plan_lines(figures, home),
    ]
    return "\n".join(lines)


def emitter_name(emitter: Emitter) -> str:
    name = {"tool": emitter.name, "hook": f"{emitter.name} hook", "skill": f"/{emitter.name}"}[emitter.kind]
    return f"{name}: {emitter.detail}" if emitter.detail else name


def kinds(total: Spend) -> list[_Row]:
    tokens, dollars = total.tokens._asdict(), total.dollars_by_kind
    rows = [
        _Row(title, dollars[kind] if total.is_priced else None, _tokens(tokens[kind]))
        for kind, title in KINDS.items()
        if tokens[kind]
    ]
    return [*rows, _Row("Web searches", dollars["web_search"], "")] if dollars["web_search"] else rows


def _calendar(figures: Figures, total: Spend) -> Iterator[str]:
    days = [_row(f"{day} {day:%a}", spend) for day, spend in figures.usage.by_day.items()]
    weeks = [_row(f"from {monday}", spend) for monday, spend in figures.weeks.items()]
    for title, rows, is_shown in (("By week", weeks, len(days) > 7), ("By day", days, len(days) <= _MOST_DAYS)):
        if is_shown:
            yield from _table(title, rows, total, most=len(rows), scale=max(row.dollars or 0 for row in rows))


def _session_row(session: SessionCost, *, is_alone: bool) -> _Row:
    usage = session.usage
    name = f"{datetime.fromtimestamp(usage.started):%Y-%m-%d %H:%M} {session_name(session.id)[:8]}"
    note = f"{counted(usage.requests, 'request')}, up to {_tokens(usage.peak)}"
    return _Row(name, usage.cost, note if is_alone else f"{safe(paths.name(session.project))}, {note}")


def _plugin_row(plugin: PluginCost) -> _Row:
    notes = [_each_request(plugin.tokens)] if plugin.tokens else []
    if plugin.work.requests:
        notes.append(f"{counted(plugin.work.requests, 'request')} of its own")
    return _Row(plugin.name, plugin.dollars, ", ".join(notes if plugin.is_used else [*notes, "no call on record"]))


def _end_of(path: str) -> str:
    shown = safe(path)
    return shown if len(shown) <= _NAME_WIDTH else f"…{shown[1 - _NAME_WIDTH :]}"


def facts(figures: Figures) -> Iterator[tuple[str, str]]:
    usage = figures.usage
    sessions, long, dollars = usage.sessions.values(), usage.long_sessions, usage.total.dollars
    past = (
        f"{len(long):,} of {len(sessions):,} ({len(long) / len(sessions):.0%}) ran past {usage.handoff_tokens:,} tokens"
    )
    share = f", and made {sum(each.dollars for each in long) / dollars:.0%} of the cost" if long and dollars else ""
    yield "Sessions", past + share
    median, largest = usage.window_shares
    peak = max(each.peak for each in sessions)
    yield "Window", f"{median:.0%} full in the median session, {largest:.0%} at most; the peak was {_tokens(peak)}"
    compactions = sum(each.compactions for each in sessions)
    compacting = usage.spend(lambda line: line.origin == "compaction").dollars
    yield "Compactions", f"{compactions:,}" + (f", for {money(compacting)}" if compacting else "")
    if unread := figures.unread_memories:
        yield "Never read", f"the memories {listed([safe(paths.name(path)) for path in unread])}"
    if usage.unpriced_models:
        names = listed([safe(model) for model in usage.unpriced_models])
        yield "Unpriced", f"The total leaves out {names}. Set `prices` in .cclint.toml."
    if unitemised := usage.unitemised_dollars:
        yield "Not itemised", f"Claude Code itself reports {money(unitemised)} more, {NOT_ITEMISED}"
    nouns = {"torn": "torn line", "unknown": "unknown line", "unreadable": "unreadable file"}
    if usage.skipped:
        yield "Skipped", listed([counted(count, nouns[kind]) for kind, count in sorted(usage.skipped.items())])
    yield "Prices", f"List prices of {usage.prices.date}, not a bill: subscriptions and discounts differ"


def _table(
    title: str, rows: Sequence[_Row], total: Spend, colour: str = "cyan", most: int = _MOST_ROWS, scale: float = 0
) -> Iterator[str]:
    if len(rows) > most + 1:
        rest = rows[most:]
        amounts = [row.dollars for row in rest if row.dollars is not None]
        rows = [*rows[:most], _Row(counted(len(rest), "other"), sum(amounts) if amounts else None, "")]
    if rows:
        yield from ("", style(title, bold=True, underline=True))
    for name, dollars, note in rows:
        share = f"{dollars / total.dollars:.0%}" if dollars is not None and total.dollars else ""
        amount = "unpriced" if dollars is None else money(dollars)
        whole = scale or total.dollars
        drawn = style(f"{bar(min(dollars or 0, whole), whole, _BAR_WIDTH):<{_BAR_WIDTH}}", fg=colour)
        yield f"  {padded(name, _NAME_WIDTH)} {amount:>10} {share:>4} {drawn} {style(note, dim=True)}"


def _row(name: str, spend: Spend) -> _Row:
    note = f"{counted(spend.requests, 'request')}, {_tokens(sum(spend.tokens))}"
    return _Row(name, spend.cost, note)


def _each_request(tokens: int) -> str:
    return f"{counted(tokens, 'token')} a request" if tokens else "size not on record"


def _tokens(count: int) -> str:
    for size, letter in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if count >= size:
            return f"{count / size:.1f}{letter} tokens"
    return counted(count, "token")

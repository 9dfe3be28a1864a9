"""Where tokens and money went, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from click import style

from cclint.claude.session import Session
from cclint.cost.usage import Emitter, Spend, Usage
from cclint.cost.usage_unused import unread_memories, unused
from cclint.files import paths
from cclint.phrases import counted, listed, money
from cclint.report.context import bar, padded
from cclint.report.safe import safe
from cclint.report.usage import named_outputs

KINDS = {
    "cache_read": "Cache reads",
    "cache_write_5m": "Cache writes, 5 minutes",
    "cache_write_1h": "Cache writes, 1 hour",
    "input": "Uncached input",
    "output": "Output",
}
_MOST_ROWS, _MOST_DAYS = 8, 31
_BAR_WIDTH = 16


class _Row(NamedTuple):
    name: str
    dollars: float | None  # None is unpriced
    note: str


def usage_text(usage: Usage, session: Session) -> str:
    total, days = usage.total, list(usage.by_day)
    period = f"from {days[0]} to {days[-1]}" if len(days) > 1 else f"on {days[0]}"
    scope = f"for {counted(total.requests, 'request')} in {counted(len(usage.sessions), 'session')}, {period}"
    idle = [
        _Row(f"{item.noun} {item.thing.name}", item.dollars, _each_request(item.tokens))
        for item in unused(usage, session)
    ]
    outputs = [
        _Row(emitter_name(emitter), output.dollars, f"{counted(output.count, 'time')}, {_tokens(output.tokens)}")
        for emitter, output in named_outputs(usage, session)
    ]
    lines = [
        f"{style(money(total.dollars) if total.is_priced else 'No known price', bold=True)} {scope}",
        *_table("By model", [_row(model, spend) for model, spend in usage.by_model.items()], total, most=20),
        *_table("By kind of token", _kinds(total), total),
        *_days(usage, total),
        *_table("Subagents", [_row(agent or "unnamed", spend) for agent, spend in usage.by_agent.items()], total),
        *_table("Tool output, times the requests that resent it (estimated)", outputs, total, "yellow"),
        *_table("Paid for and not used in this period", idle, total, "yellow"),
        "",
        *(f"{style(f'{label:<13}', bold=True)}{text}" for label, text in _facts(usage, session)),
    ]
    return "\n".join(lines)


def emitter_name(emitter: Emitter) -> str:
    name = {"tool": emitter.name, "hook": f"{emitter.name} hook", "skill": f"/{emitter.name}"}[emitter.kind]
    return f"{name}: {emitter.detail}" if emitter.detail else name


def _kinds(total: Spend) -> list[_Row]:
    tokens, dollars = total.tokens._asdict(), total.dollars_by_kind
    rows = [
        _Row(title, dollars[kind] if total.is_priced else None, _tokens(tokens[kind]))
        for kind, title in KINDS.items()
        if tokens[kind]
    ]
    return [*rows, _Row("Web searches", dollars["web_search"], "")] if dollars["web_search"] else rows


def _days(usage: Usage, total: Spend) -> Iterator[str]:
    if len(usage.by_day) <= _MOST_DAYS:
        title, rows = "By day", [_row(f"{day} {day:%a}", spend) for day, spend in usage.by_day.items()]
    else:
        weeks = usage.by(lambda line: line.day - timedelta(line.day.weekday()))
        title, rows = "By week", [_row(f"from {monday}", weeks[monday]) for monday in sorted(weeks)]
    return _table(title, rows, total, most=len(rows), scale=max(row.dollars or 0 for row in rows))


def _facts(usage: Usage, session: Session) -> Iterator[tuple[str, str]]:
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
    if unread := unread_memories(usage, session):
        yield "Never read", f"the memories {listed([safe(paths.name(topic.path)) for topic in unread])}"
    if usage.unpriced_models:
        names = listed([safe(model) for model in usage.unpriced_models])
        yield "Unpriced", f"The total leaves out {names}. Add them to `prices` in .cclint.toml."
    if unitemised := usage.unitemised_dollars:
        yield "Not itemised", f"Claude Code itself reports {money(unitemised)} more, for example for prompt hooks"
    nouns = {"torn": "torn line", "unknown": "unknown line", "unreadable": "unreadable file"}
    if usage.skipped:
        yield "Skipped", listed([counted(count, nouns[kind]) for kind, count in sorted(usage.skipped.items())])
    yield "Prices", f"List prices of {usage.prices.date}, not a bill: subscriptions and discounts differ"


def _table(
    title: str, rows: Sequence[_Row], total: Spend, colour: str = "cyan", most: int = _MOST_ROWS, scale: float = 0
) -> Iterator[str]:
    if len(rows) > most + 1:
        rest = rows[most:]
        rows = [*rows[:most], _Row(counted(len(rest), "other"), sum(row.dollars or 0 for row in rest), "")]
    if rows:
        yield from ("", style(title, bold=True, underline=True))
    for name, dollars, note in rows:
        share = f"{dollars / total.dollars:.0%}" if dollars is not None and total.dollars else ""
        amount = "unpriced" if dollars is None else money(dollars)
        whole = scale or total.dollars
        drawn = style(f"{bar(min(dollars or 0, whole), whole, _BAR_WIDTH):<{_BAR_WIDTH}}", fg=colour)
        yield f"  {padded(name, 34)} {amount:>10} {share:>4} {drawn} {style(note, dim=True)}"


def _row(name: str, spend: Spend) -> _Row:
    note = f"{counted(spend.requests, 'request')}, {_tokens(sum(spend.tokens))}"
    return _Row(name, spend.dollars if spend.is_priced else None, note)


def _each_request(tokens: int) -> str:
    return f"{counted(tokens, 'token')} a request" if tokens else "size not on record"


def _tokens(count: int) -> str:
    for size, letter in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if count >= size:
            return f"{count / size:.1f}{letter} tokens"
    return counted(count, "token")

"""Changes in the start-up context, for a terminal, as JSON, or as Markdown for a pull request."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Sequence

from click import style

from cclint.cost.drift import Change, Drift, Point
from cclint.cost.footprint import Footprint
from cclint.phrases import counted, money
from cclint.report.context import AT_START, bar, figure, groups, padded
from cclint.report.safe import safe

_MOST_CHANGES = 25


def day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(seconds))


def drift_text(drift: Drift, footprint: Footprint) -> str:
    lines = [style(_headline(drift, safe(drift.since), footprint), bold=True)]
    for change in drift.changes[:_MOST_CHANGES]:
        before, after, growth = _figures(change)
        growth = style(f"{growth:>9}", fg="red" if change.growth > 0 else "green")
        lines.append(f"{growth}  {change.kind:<12} {padded(change.name, 40)} {before:>7} → {after}")
    lines += _left_out(drift)
    lines += (f"{style('Drift', fg='yellow', bold=True)}: {safe(relapse.message)}" for relapse in drift.relapses)
    return "\n".join(lines)


def drift_markdown(drift: Drift, footprint: Footprint) -> str:
    rows = ((_code(change.name), change.kind, *_figures(change)) for change in drift.changes[:_MOST_CHANGES])
    return _markdown(
        _headline(drift, _code(drift.since), footprint),
        _table(("What", "Kind", "Before", "After", "Change"), rows),
        *_left_out(drift),
        *(f"- {_code(relapse.message)}" for relapse in drift.relapses),
    )


def drift_json(drift: Drift) -> dict[str, object]:
    return {
        "since": safe(drift.since),
        "before_tokens": drift.before,
        "after_tokens": drift.after,
        "changes": [change._replace(name=safe(change.name))._asdict() for change in drift.changes],
        "relapses": [{"kind": relapse.kind, "message": safe(relapse.message)} for relapse in drift.relapses],
    }


def history_text(points: Sequence[Point]) -> str:
    scale = max(point.tokens for point in points)
    lines = [style("Tokens at start, by commit (estimated)", bold=True)]
    for commit, tokens in points:
        when = f"{day(commit.time)} {commit.id[:7]}" if commit else "not committed"
        subject = style(padded(commit.subject if commit else "", 40).rstrip(), dim=True)
        lines.append(f"{when:<18} {tokens:>8,} {style(f'{bar(tokens, scale):<20}', fg='cyan')} {subject}")
    return "\n".join(lines)


def history_markdown(points: Sequence[Point]) -> str:
    rows = (
        (f"{commit.id[:7]} {_code(commit.subject)}", day(commit.time), f"{tokens:,}")
        if commit
        else ("not committed", "", f"{tokens:,}")
        for commit, tokens in points
    )
    return _markdown(_table(("Commit", "Day", "Tokens"), rows))


def history_json(points: Sequence[Point]) -> list[dict[str, object]]:
    return [
        {"commit": commit and commit.id, "date": commit and day(commit.time), "tokens": tokens}
        for commit, tokens in points
    ]


def context_markdown(footprint: Footprint) -> str:
    total = footprint.startup.total_tokens
    rows = (
        (group.title, _code(group.items[0].name), figure(group.tokens, group.measured))
        for group in groups(footprint.startup.items, AT_START)
    )
    headline = f"About {total:,} tokens load at start, and again on every request.{_money(footprint, total)}"
    return _markdown(headline, _table(("Source", "Largest", "Tokens"), rows))


def _headline(drift: Drift, since: str, footprint: Footprint) -> str:
    growth = drift.after - drift.before
    if not growth:
        return f"The start-up context is the same size as at {since}: about {drift.after:,} tokens."
    change = f"{'grew' if growth > 0 else 'shrank'} by {counted(abs(growth), 'token')}"
    return f"Since {since}, the start-up context {change}, to about {drift.after:,}.{_money(footprint, abs(growth))}"


def _money(footprint: Footprint, tokens: int) -> str:
    dollars = footprint.dollars_per_thousand(tokens)
    return f" That is worth {money(dollars)} per 1,000 requests." if dollars else ""


def _figures(change: Change) -> tuple[str, str, str]:
    before, after = ("none" if n is None else figure(n, change.measured) for n in (change.before, change.after))
    return before, after, f"{change.growth:+,}" if change.growth else "?"


def _left_out(drift: Drift) -> list[str]:
    rest = drift.changes[_MOST_CHANGES:]
    return [f"And {counted(len(rest), 'smaller change')}: {sum(c.growth for c in rest):+,} in all."] if rest else []


def _markdown(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, ("### Claude Code start-up context", *paragraphs)))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Two columns of words, and then figures."""
    rule = ["---", "---", *["---:"] * (len(header) - 2)]
    body = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body)) if body else ""


def _code(text: str) -> str:
    """A code span, in which a user's text can be neither markup nor a mention."""
    text = safe(text).replace("\\|", "\\ |")  # that backslash would undo the one that a table puts before a bar
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"

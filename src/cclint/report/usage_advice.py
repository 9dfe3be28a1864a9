"""The end of `cclint usage` in a terminal: whether a change paid, and what to change next."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator
from datetime import datetime

from click import style

from cclint.cost.figures import Comparison, Figures, Step
from cclint.files import paths
from cclint.phrases import counted, listed, money
from cclint.report.safe import safe

_LEAST_STEPS, _MOST_STEPS = 3, 10
_WORTH_SHOWING = 0.002  # of the total
_INDENT, _WIDTH = " " * 5, 110
_ENOUGH_SESSIONS = 5  # on each side, for an average to mean much


def project_name(path: str, home: str) -> str:
    return f"~/{paths.relative(path, home)}".removesuffix("/.") if paths.is_within(path, home) else path


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    before, after = comparison.before, comparison.after
    yield from ("", _heading(f"Before and after {datetime.fromtimestamp(comparison.time):%Y-%m-%d %H:%M}"))
    yield style(f"  {'':<28}{'before':>12}{'after':>12}{'change':>9}", dim=True)
    yield _pair("Cost of a request", before.dollars_per_request, after.dollars_per_request, "${:,.4f}".format)
    yield _pair("Cost of a session", before.dollars_per_session, after.dollars_per_session, money)
    yield _pair("Tokens in a request", before.context_per_request, after.context_per_request, "{:,}".format)
    yield _pair("Tokens at start (median)", before.first_request, after.first_request, "{:,}".format)
    # Totals grow with the time on either side, so they get no percentage.
    yield f"  {'Requests':<28}{before.spend.requests:>12,}{after.spend.requests:>12,}"
    yield f"  {'Sessions':<28}{before.sessions:>12,}{after.sessions:>12,}"
    costs = ("unpriced" if side.spend.cost is None else money(side.spend.cost) for side in (before, after))
    yield f"  {'Cost':<28}{''.join(f'{cost:>12}' for cost in costs)}"
    if comparison.spanning_sessions:
        yield f"  {counted(comparison.spanning_sessions, 'session')} ran across that moment, and count only by request."
    if not (before.spend.requests and after.spend.requests):
        yield f"  No request is on record {'after' if before.spend.requests else 'before'} it."
    elif min(before.sessions, after.sessions) < _ENOUGH_SESSIONS:
        yield "  With so few sessions, a difference may come from the tasks alone."


def plan_lines(figures: Figures, home: str) -> Iterator[str]:
    total, plan = figures.usage.total, figures.plan
    yield from ("", _heading("What to change"))
    if not plan:
        found = "Nothing was found that would have saved much."
        yield f"  {found if total.is_priced else 'Without prices, no saving can be worked out.'}"
        return
    share = f"{money(figures.saving)} of {money(total.dollars)} ({figures.saving / total.dollars:.0%})"
    yield f"  This would have saved about {style(share, bold=True)}. No saving is counted twice."
    shown = min(max(sum(step.dollars >= _WORTH_SHOWING * total.dollars for step in plan), _LEAST_STEPS), _MOST_STEPS)
    for number, step in enumerate(plan[:shown], 1):
        amount = style(money(step.dollars), fg="green", bold=True)
        yield from ("", f"{number:>3}. {amount}  {style(safe(step.title), bold=True)}")
        yield from _details(
            step, home if len(figures.projects) > 1 or step.projects[0] != paths.absolute(".") else None
        )
    if rest := plan[shown:]:
        more = f"{counted(len(rest), 'smaller change')} would have saved {money(sum(step.dollars for step in rest))}"
        yield from ("", f"  {more}. `--format json` lists all.")


def _details(step: Step, home: str | None) -> Iterator[str]:
    """With `home`, it names the projects."""
    yield style(_wrapped(step.evidence), dim=True)
    names = [project_name(path, home) for path in step.projects] if home else []
    yield _wrapped(
        f"In {listed(names, most=len(names))}: {step.edit[0].lower()}{step.edit[1:]}" if names else step.edit
    )
    for line in step.snippet.splitlines():
        yield f"{_INDENT}  {style(line, fg='cyan')}"


def _wrapped(text: str) -> str:
    """What is in backticks stays on one line, to be copied."""
    parts = safe(text).split("`")
    joined = "`".join(part.replace(" ", "\0") if at % 2 else part for at, part in enumerate(parts))
    lines = textwrap.wrap(joined, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(_INDENT + line.replace("\0", " ") for line in lines)


def _pair(label: str, before: float | None, after: float | None, written: Callable[[float], str]) -> str:
    cells = "".join(f"{'-' if value is None else written(value):>12}" for value in (before, after))
    change = f"{after / before - 1:>+9.0%}" if before and after is not None else ""
    return f"  {label:<28}{cells}{style(change, bold=True)}"


def _heading(title: str) -> str:
    return style(title, bold=True, underline=True)

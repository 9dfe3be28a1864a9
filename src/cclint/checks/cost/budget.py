"""The limit that a project sets on its own start-up context."""

import re
from collections.abc import Iterator

from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.claude.personal import for_sharing
from cclint.claude.project import Project
from cclint.cost.startup import startup
from cclint.finding import Finding
from cclint.phrases import listed
from cclint.source import Span


@project_rule("context-over-budget", ERROR)
def context_over_budget(context: Context) -> Iterator[Finding]:
    budget, workspace = context.config.budget, context.workspace
    if budget is None:
        return
    loads = ((session, startup(session)) for session in Project(for_sharing(workspace)).sessions)
    session, loaded = max(loads, key=lambda load: load[1].total_tokens)
    if loaded.total_tokens <= budget:
        return
    largest = sorted((item for item in loaded.items if item.source), key=lambda item: -item.tokens)[:3]
    where = "" if session.cwd == workspace.root else f" in `{workspace.shown(session.cwd)}`"
    message = (
        f"About {loaded.total_tokens:,} tokens load at start{where}, "
        f"{loaded.total_tokens - budget:,} over the budget of {budget:,}."
    )
    names = listed([f"`{item.name}` ({item.tokens:,})" for item in largest])
    remedy = f"Shorten the largest items, {names}, or raise `budget`. `cclint context` shows all that loads."
    if span := _budget_setting(context) or next((item.source.head for item in largest if item.source), None):
        yield Finding(PROVEN, span, message, remedy, measure=loaded.total_tokens)


def _budget_setting(context: Context) -> Span | None:
    for source in reversed(context.config.sources):
        if setting := re.search(r"\bbudget[\"']?[ \t]*=[ \t]*\w+", source.text):
            return source.span(*setting.span())
    return None

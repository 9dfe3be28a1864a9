"""What the rules that read transcripts share."""

from cclint.checks.rule import Context
from cclint.claude.workspace import Scope
from cclint.cost.prices import Prices
from cclint.cost.usage import Usage
from cclint.files import paths
from cclint.source import Source, Span


def recorded(context: Context) -> Usage:
    """Empty without `--user`."""
    from cclint.cost.transcripts.read import project_usage

    return project_usage(context.workspace, Prices(context.config.prices), context.config.thresholds.handoff_tokens)


def whole_project(context: Context) -> Span:
    """Where a finding about the way of working points, since no line causes it."""
    session = context.project.sessions[0]
    own = (file.source for file in session.memory.at_start if paths.is_within(file.source.path, session.cwd))
    settings = (file.source for file in session.settings.files if file.scope is not Scope.USER)
    return (next(settings, None) or next(own, None) or Source(paths.child(session.cwd, ".claude/settings.json"))).head

"""`cclint context`."""

from __future__ import annotations

import json
import os
import sys

import click

from cclint.claude.personal import without_personal_files
from cclint.claude.plugins.alone import PluginAlone, plugin_at_start
from cclint.claude.session import Session
from cclint.cli.output import emit, refuse_configuration, save, tell
from cclint.cost import drift
from cclint.cost.footprint import Footprint, footprint
from cclint.cost.prices import Prices
from cclint.cost.startup import startup
from cclint.engine.targets import open_targets
from cclint.report import context_drift
from cclint.report.context import Budget, context_json, context_text, figure
from cclint.report.personal import left_out_notice
from cclint.report.safe import safe

_FILE = click.Path(readable=False)
_USER_HELP = "Also count ~/.claude and git-ignored files in the budget, Markdown, history and snapshots."


@click.command()
@click.argument("path", default=".", type=_FILE)
@click.option("--user", is_flag=True, help=_USER_HELP)
@click.option(
    "--format", "format_name", type=click.Choice(("text", "json", "markdown")), default="text", help="How to write it."
)
@click.option("--output", metavar="FILE", type=_FILE, help="Write here, not to stdout.")
@click.option("--since", metavar="REV", help="Compare with a git revision.")
@click.option("--history", is_flag=True, help="Show how the size has changed from commit to commit.")
@click.option("--snapshot", metavar="FILE", type=_FILE, help="Save what loads now, ~/.claude included.")
@click.option("--compare", metavar="FILE", type=_FILE, help="Show what has changed since that snapshot.")
def context(
    path: str,
    user: bool,
    format_name: str,
    output: str | None,
    since: str | None,
    history: bool,
    snapshot: str | None,
    compare: str | None,
) -> None:
    """Show what loads at start and on demand, in tokens and money.

    It is what Claude Code loads when started in PATH, or what installing the plugin in PATH adds.
    The exit status is 1 if that is over the `budget` setting.
    """
    if sum((since is not None, history, bool(snapshot or compare))) > 1:
        raise click.UsageError("Give only one of --since, --history and a snapshot.")
    (target,) = open_targets([path], user=user)
    refuse_configuration(output, target)
    config, shared, own = target.config, target.for_sharing().session, target.with_home_scope().session
    is_over_commits = since is not None or history
    is_shared = is_over_commits or format_name == "markdown"
    session = shared if is_shared else own
    installed = None if is_over_commits or snapshot or compare else plugin_at_start(session)
    # A folder that is a project too is shown as one, and its plugin gets a line.
    is_plugin_only = {".claude", "CLAUDE.md"}.isdisjoint(session.workspace.files.names(session.cwd))
    weight = footprint(installed if installed and is_plugin_only else session, Prices(config.prices))
    document = context_json(weight)
    change = drift.drift_since(session, since) if since is not None else None
    if compare:
        change = _compared(own, compare, user=user, is_shared=is_shared)
    if change:
        document["drift"] = context_drift.drift_json(change)
        text, markdown = context_drift.drift_text(change, weight), context_drift.drift_markdown(change, weight)
    elif history:
        points = drift.history(session)
        document["history"] = context_drift.history_json(points)
        text, markdown = context_drift.history_text(points), context_drift.history_markdown(points)
    else:
        text, markdown = context_text(weight), context_drift.context_markdown(weight)
    if installed:
        added = footprint(installed, Prices(config.prices))
        document["plugin"] = {"name": safe(installed.plugin.name), **context_json(added)}
        cost = _cost_of_installing(installed, added)
        text, markdown = f"{text}\n{click.style('Plugin      ', bold=True)}{cost}", f"{markdown}\n\n{cost}"
    budget = Budget(config.budget, startup(shared).total_tokens) if config.budget else None
    if budget:
        document["budget"] = {**budget._asdict(), "exceeded": budget.exceeded}
        verdict = f"{'This setup' if user else 'The project alone'} loads {budget}."
        text += f"\n{click.style('Budget      ', fg='red' if budget.exceeded else 'green', bold=True)}{verdict}"
        markdown += f"\n\n**{verdict}**" if budget.exceeded else f"\n\n{verdict}"
    notice = left_out_notice(shared.workspace, user_adds_them=not is_over_commits)
    if notice and is_shared:
        text, markdown = f"{text}\n{notice}", f"{markdown}\n\n{notice}"
        document["left_out"] = notice
    elif notice and budget:
        text += f"\n{' ' * len('Budget      ')}{notice}"
    if snapshot:
        _save(own, snapshot, user=user)
    emit({"text": text, "markdown": markdown}.get(format_name) or json.dumps(document, indent=2), output)
    sys.exit(int(budget is not None and budget.exceeded))


def _cost_of_installing(installed: PluginAlone, added: Footprint) -> str:
    if not installed.plugin.loads:
        return "This plugin does not load. `cclint check` says why."
    tokens = figure(added.startup.total_tokens, all(item.measured for item in added.startup.items))
    return f"Installing this plugin adds {tokens} tokens to every request."


def _compared(own: Session, file: str, *, user: bool, is_shared: bool) -> drift.Drift:
    """Both sides cover what the snapshot does, or personal files would seem to have come or gone."""
    from cclint.cost.snapshot import drift_from, read_snapshot

    then, impersonal = read_snapshot(own, file), _without_personal_files(own)
    change = drift_from(own if then.personal_files else impersonal, then, quotes_personal_hooks=user)
    if then.personal_files and is_shared and not user:
        return drift.naming_only(startup(impersonal), change)
    return change


def _save(own: Session, file: str, *, user: bool) -> None:
    """A file that is there must be an earlier snapshot, so nothing else is ever overwritten."""
    from cclint.cost.snapshot import read_snapshot, take_snapshot

    earlier = read_snapshot(own, file) if os.path.lexists(file) else None
    session = own if user else _without_personal_files(own)
    save(take_snapshot(session, earlier, personal_files=user).encoded(), file)
    tell(f"Saved a snapshot. `cclint context --compare {file}` shows what has changed since.")
    if notice := left_out_notice(session.workspace):
        tell(notice)


def _without_personal_files(session: Session) -> Session:
    return Session(without_personal_files(session.workspace), session.cwd)

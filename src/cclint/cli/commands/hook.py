"""`cclint hook`, which the Claude Code plugin runs at Stop."""

import json
import os
import sys

import click

from cclint.engine.untouched import is_untouched
from cclint.errors import CclintError, own_fault
from cclint.files import git, paths


@click.command()
def hook() -> None:
    """Run as a Stop hook: tell Claude of errors that are new since the last commit."""
    try:
        event = _event()
        if isinstance(event, dict) and event.get("stop_hook_active"):
            return  # Claude has been told once
        folder = _folder(event.get("cwd") if isinstance(event, dict) else None)
        if os.path.isdir(folder) and is_untouched(paths.absolute(os.path.realpath(folder))):
            return
        found = _errors(folder)
    except Exception as error:
        from cclint.cli.output import complain

        complain(str(error) if isinstance(error, CclintError) else own_fault("this run", error))
        sys.exit(1)  # Claude Code shows that to the user, where 2 would go to Claude
    if found:
        advice = "The uncommitted changes bring these errors. Fix them, or tell the user why you did not."
        click.echo(f"{advice}\n\n{found}", err=True, color=False)
        sys.exit(2)


def _folder(cwd: object) -> str:
    """Once Claude enters a worktree, its changes are there, and CLAUDE_PROJECT_DIR stays where the session began."""
    project = os.environ.get("CLAUDE_PROJECT_DIR", ".")
    now = git.find_root(paths.absolute(os.path.realpath(cwd))) if isinstance(cwd, str) else None
    if now is None or not os.path.isfile(f"{now}/.git"):
        return project
    real = paths.absolute(os.path.realpath(project))
    began = git.find_root(real)
    if began is None or began == now or git.shared_folder(began) != git.shared_folder(now):
        return project
    return paths.join(now, paths.relative(real, began))


def _errors(folder: str) -> str:
    """Most turns change no configuration, so the engine is loaded only here."""
    from cclint.engine.changed import uncommitted_errors
    from cclint.engine.targets import open_targets
    from cclint.report.text import render_text

    (target,) = open_targets([folder])
    outcome = uncommitted_errors(target)
    return render_text([outcome]) if outcome.findings else ""


def _event() -> object:
    try:
        return json.load(sys.stdin.buffer)
    except ValueError as error:
        raise CclintError(f"stdin is not a hook's input: {error}.") from None

"""Counts how far the script interpreter gets with real hooks.

    python -m benchmarks.reach [--list] FOLDER

FOLDER holds repositories. Nothing in them is run. A hook counts if its command starts a script that is there. It is
followed to the end if it has endings and all its own code was read, and exact if all of that code was understood.
"""

from __future__ import annotations

from collections import Counter
from pathlib import Path

import click

from cclint.claude.commands.launch import hook_launch
from cclint.engine.targets import open_targets
from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.model import Behaviour


def reasons(does: Behaviour, *, unread: bool) -> dict[str, str]:
    """Why it is not followed to the end, or else why it is not exact. Each reason has a place that shows it."""
    gaps = [(gap.what, gap.site.place.span) for gap in does.gaps if gap.unread == unread]
    found = {what: f"{span.path}:{span.position[0]}" for what, span in gaps}
    if not unread:
        return found | {f"the limit on {limit.name.lower()}": "" for limit in does.blurred_by}
    if does.stopped_by:
        return {f"the limit on {does.stopped_by.name.lower()}": does.scripts[0].path if does.scripts else ""}
    return found or ({} if does.endings and does.scripts else {"no script is reached": ""})


@click.command()
@click.option("--list", "lists", is_flag=True, help="Print each reason with its place.")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path, lists: bool) -> None:
    hooks = followed = exact = 0
    unfollowed: Counter[str] = Counter()
    inexact: Counter[str] = Counter()
    for repository in sorted(path for path in folder.iterdir() if path.is_dir()):
        (target,) = open_targets([str(repository)], user=False)
        for hook in target.project.hooks:
            launch = hook_launch(target.workspace, hook)
            if launch is None or not any(script.source for script in launch.scripts):
                continue
            does = hook_behaviour(target.workspace, hook)
            unread = reasons(does, unread=True)
            why = unread or reasons(does, unread=False)
            hooks, followed, exact = hooks + 1, followed + (not unread), exact + does.is_exact
            (unfollowed if unread else inexact).update(why.keys())
            for reason, place in why.items() if lists else ():
                click.echo(f"{'unread' if unread else 'inexact'}\t{reason}\t{place or hook.source.path}")
    click.echo(f"{hooks} hooks start a script")
    for title, count, causes in (("followed to the end", followed, unfollowed), ("exact", exact, inexact)):
        click.echo(f"{count} are {title} ({count / max(hooks, 1):.0%}). Why others are not:")
        for reason, times in causes.most_common(12):
            click.echo(f"{times:6}  {reason}")


if __name__ == "__main__":
    main()

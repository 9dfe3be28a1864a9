"""No fix weakens a guard: a hook can block afterwards in as many ways, and for the same tools, as before."""

from collections.abc import Iterator

from cclint.engine.access.changes import WIDENED
from cclint.engine.access.jobs import Job
from cclint.engine.access.powers import behaviour_of
from cclint.engine.contract.trial import Harm, Trial


def weakened(trial: Trial) -> Iterator[Harm]:
    for (was, now), changes in trial.comparison.of_hooks.items():
        blocks_less = any(change.kind == "guard" and change.direction is WIDENED for change in changes)
        if was and (blocks_less or (now and _spills(was, now))):
            files = [*was.scripts, was.hook.source]
            for path in [file.path for file in files if file.path in trial.contents] or [was.hook.source.path]:
                yield Harm(path, f"a {was.hook.event} hook would block less than it does")


def _spills(was: Job, now: Job) -> bool:
    """Whether a guard would print text that it now captures, as in `[ -n "$(problems)" ]`, and so cannot test it."""
    before, after = (len(behaviour_of(job.workspace, job.hook).writes) for job in (was, now))
    return bool(was.powers.ways) and was.work == now.work and after > before > 0

"""The plan that `cclint usage` ends with: what to change, by the money that it would have saved."""

from __future__ import annotations

from collections.abc import Iterable

from cclint.cost.figures import Step
from cclint.cost.usage import Usage
from cclint.engine.savings import outputs, requests, start, unused
from cclint.engine.savings.draft import Draft
from cclint.engine.targets import Target
from cclint.files import paths

_PROJECTS_IN_EVIDENCE = 2


def plan_for(target: Target, usage: Usage, everywhere: Usage | None) -> list[Step]:
    """`everywhere` is the usage of all projects, if all were read.

    Text is taken out first, and what is left is then made cheaper: the order in which savings are sure.
    """
    draft = Draft(target, usage)
    if usage.total.dollars:
        unused.add_steps(draft, everywhere)
        start.add_steps(draft)
        outputs.add_steps(draft)
        requests.add_steps(draft)
    return draft.steps


def ranked(steps: Iterable[Step]) -> list[Step]:
    """The same edit in several projects is one step."""
    alike: dict[tuple[str, ...], list[Step]] = {}
    for step in sorted(steps, key=lambda step: -step.dollars):
        alike.setdefault((step.kind, step.title, step.edit, step.snippet), []).append(step)
    return sorted(map(_as_one, alike.values()), key=lambda step: -step.dollars)


def _as_one(steps: list[Step]) -> Step:
    if len(steps) == 1:
        return steps[0]
    evidence = (f"{paths.name(step.projects[0])}: {step.evidence}" for step in steps[:_PROJECTS_IN_EVIDENCE])
    return steps[0]._replace(
        evidence=" ".join(evidence),
        dollars=sum(step.dollars for step in steps),
        projects=list(dict.fromkeys(step.projects[0] for step in steps)),
    )

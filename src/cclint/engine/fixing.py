"""Works out what all fixes together make of a project, on an overlay, and then writes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from cclint.checks.rule import MAX_FINDINGS
from cclint.engine.contract import harms
from cclint.engine.contract.trial import Harm, Step, Trial
from cclint.engine.run import Crash, Outcome, Withheld, lint
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.changes import ConflictError, contents_after
from cclint.files.overlay import Content, Overlay
from cclint.files.writing import WriteError, write_all
from cclint.finding import Edit, Finding, Fix

_MAX_PASSES = 300
_MAX_TRIALS = 20
MAX_REREAD = 1_000_000  # bytes of one file over all passes, since each pass lints it anew

_CANNOT_APPLY = (ConflictError, OSError, UnicodeEncodeError)  # a JSON escape can spell half a character

_Key = tuple[str, str, str]
_Filter = Callable[[Fix], bool]


class Plan(NamedTuple):
    before: Target
    after: Outcome
    steps: list[Step]
    contents: Mapping[str, Content | None]
    withheld: list[Withheld]
    crashes: list[Crash]


def plan_fixes(outcome: Outcome, unsafe: bool, only: str | None = None) -> Plan:
    """Fixes to a fixed point, without those whose result would be worse than what is there.

    With `only`, just those that edit the file with that real path and nothing else.
    """

    def is_wanted(fix: Fix) -> bool:
        is_local = only is None or all(isinstance(one, Edit) and one.span.path == only for one in fix.changes)
        return is_local and (unsafe or fix.safe)

    withheld: dict[_Key, Withheld] = {}
    plan, found = _attempt(outcome, is_wanted, withheld, unsafe)
    while found:
        suspects = {_key(step.finding): Withheld(step.finding, found[0].reason) for step in _suspects(plan, found[0])}
        # Withhold one fix if that is enough, and else all that had a hand in it.
        alone = [{key: suspect} for key, suspect in suspects.items()] if len(suspects) <= _MAX_TRIALS else []
        for trial in [*alone, suspects]:
            plan, left = _attempt(outcome, is_wanted, withheld | trial, unsafe)
            if found[0] not in left:
                break
        withheld, found = withheld | trial, left
    return plan


def does_harm(outcome: Outcome, finding: Finding, fix: Fix) -> bool:
    """For one fix that is made by itself, as an editor makes it."""
    before = outcome.target
    try:
        contents = contents_after(before.workspace.files, fix.changes)
    except _CANNOT_APPLY:
        return True
    after = before.over(Overlay(before.workspace.files.store, contents))
    return any(harms(Trial(before, after, [Step(finding, fix, contents.keys())], contents), unsafe=not fix.safe))


def write_fixes(plan: Plan) -> tuple[list[Step], list[WriteError]]:
    """The steps that were written, and why the others were not. Fixes that share a file stand or fall together."""
    written, errors = [], []
    for steps in _groups(plan.steps):
        touched = sorted({path for step in steps for path in step.paths} & plan.contents.keys())
        try:
            write_all(plan.before.workspace.files, {path: plan.contents[path] for path in touched})
            written += steps
        except WriteError as error:
            errors.append(error)
    return written, errors


def _attempt(
    outcome: Outcome, is_wanted: _Filter, withheld: Mapping[_Key, Withheld], unsafe: bool
) -> tuple[Plan, list[Harm]]:
    before, disk = outcome.target, outcome.target.workspace.files
    steps: list[Step] = []
    contents: dict[str, Content | None] = {}
    crashes: list[Crash] = []
    reread: Counter[str] = Counter()
    left: dict[str, list[int]] = {}  # for each file, its findings before each pass that fixed one of them
    postponed: dict[str, Withheld] = {}
    for passes in count():
        batch = _independent_steps(outcome, is_wanted, withheld, postponed)
        crashes += outcome.crashes
        counts = Counter(finding.span.path for finding in outcome.findings)
        for path, step in {step.finding.span.path: step for step in batch}.items():
            left.setdefault(path, []).append(counts[path])
            if passes >= _MAX_PASSES or reread[path] > MAX_REREAD:
                postponed[path] = Withheld(step.finding, "the file needs more than one run")
        batch = [step for step in batch if step.finding.span.path not in postponed]
        if not batch:
            break
        steps += batch
        changed = contents_after(outcome.target.workspace.files, [c for step in batch for c in step.fix.changes])
        contents |= changed
        reread.update({path: len(content.data) for path, content in changed.items() if content})
        for path in contents:
            disk.own_entry(path)  # remembered, so that a later change on disk shows
        outcome = lint(outcome.target.over(Overlay(disk.store, dict(contents))))
    contents = {path: content for path, content in contents.items() if content or disk.own_entry(path)}
    plan = Plan(before, outcome, steps, contents, [*withheld.values(), *postponed.values(), *outcome.refused], crashes)
    for path in postponed:
        recent = left[path][len(left[path]) // 2 :]
        if len(recent) > 2 and recent[0] <= recent[-1] < MAX_FINDINGS:  # fixes that undo each other, or never end
            return plan, [Harm(path, "the fixes keep undoing each other")]
    return plan, list(harms(Trial(before, outcome.target, steps, contents), unsafe)) if steps else []


def _independent_steps(
    outcome: Outcome, is_wanted: _Filter, withheld: Collection[_Key], postponed: Collection[str]
) -> list[Step]:
    """Fixes that cannot disturb each other, the gravest first. The rest wait for the next pass."""
    steps, claims = [], _Claims()
    for finding in sorted(outcome.findings, key=lambda finding: finding.level.rank):
        path = finding.span.path
        if finding.fix is None or path in claims.owned or path in postponed or _key(finding) in withheld:
            continue
        fix = finding.fix()
        if fix is None or not is_wanted(fix):
            continue
        try:
            # Not a view, which would keep each content alive.
            touched = set(contents_after(outcome.target.workspace.files, fix.changes))
        except _CANNOT_APPLY:
            continue
        if touched and claims.take(finding.rule, fix, touched):
            steps.append(Step(finding, fix, touched))
    return steps


class _Claims:
    """What the fixes of one pass have taken."""

    def __init__(self) -> None:
        self.owned: set[str] = set()  # files whose structure one fix changes
        self._swaps: dict[str, list[Edit]] = {}  # files in which fixes only swap words
        self._shared: dict[str, tuple[str, list[Edit]]] = {}  # files that the fixes of one rule edit side by side

    def take(self, rule: str, fix: Fix, touched: set[str]) -> bool:
        """Whether all that the fix needs was still free."""
        if fix.commutes:
            return self._share(rule, fix, touched)
        swaps = [change for change in fix.changes if isinstance(change, Edit) and _is_swap(change)]
        if not self.owned.isdisjoint(touched) or not self._shared.keys().isdisjoint(touched):
            return False
        if len(swaps) < len(fix.changes):
            if not self._swaps.keys().isdisjoint(touched):
                return False
            self.owned.update(touched)
            return True
        if any(_meet(swap, other) for swap in swaps for other in self._swaps.get(swap.span.path, ())):
            return False
        for swap in swaps:
            self._swaps.setdefault(swap.span.path, []).append(swap)
        return True

    def _share(self, rule: str, fix: Fix, touched: set[str]) -> bool:
        edits = [change for change in fix.changes if isinstance(change, Edit)]
        own = touched - {edit.span.path for edit in edits}
        is_taken = any(path in self.owned or path in self._swaps for path in touched)
        if is_taken or not self._shared.keys().isdisjoint(own):
            return False
        for edit in edits:
            holder, others = self._shared.get(edit.span.path, (rule, []))
            if holder != rule or any(_overlap(edit, other) for other in others):
                return False
        self.owned.update(own)
        for edit in edits:
            self._shared.setdefault(edit.span.path, (rule, []))[1].append(edit)
        return True


def _overlap(one: Edit, other: Edit) -> bool:
    return one.span.start == other.span.start or (one.span.start < other.span.end and other.span.start < one.span.end)


def _is_swap(edit: Edit) -> bool:
    return bool(edit.text and edit.span.text) and "\n" not in edit.text + edit.span.text


def _meet(one: Edit, other: Edit) -> bool:
    return one.span.start <= other.span.end and other.span.start <= one.span.end


def _key(finding: Finding) -> _Key:
    return finding.rule, finding.span.path, finding.span.text


def _suspects(plan: Plan, harm: Harm) -> list[Step]:
    return [step for step in plan.steps if any(paths.is_within(path, harm.path) for path in step.paths)] or plan.steps


def _groups(steps: Sequence[Step]) -> Iterator[list[Step]]:
    by_path: dict[str, list[int]] = {}
    for index, step in enumerate(steps):
        for path in step.paths:
            by_path.setdefault(path, []).append(index)
    while by_path:
        members: set[int] = set()
        pending = [next(iter(by_path))]
        while pending:
            found = by_path.pop(pending.pop(), [])
            members.update(found)
            pending += (path for index in found for path in steps[index].paths)
        yield [steps[index] for index in sorted(members)]

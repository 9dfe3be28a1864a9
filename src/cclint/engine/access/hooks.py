"""How the hooks differ: in what runs, when it runs, and what it can block."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from cclint.claude.access import Reach
from cclint.engine.access.changes import CHANGED, NARROWED, WIDENED, Change, Direction, Kind, code
from cclint.engine.access.jobs import OTHERS, Job, Moment, jobs_of, names_to_try, uncovered
from cclint.engine.access.powers import handler_of
from cclint.engine.access.sides import Sides
from cclint.files import paths
from cclint.phrases import listed

_MOST_COMPARED = 2_000  # characters of a command
_MOST_GUESSED = 50  # hooks of one event, among which to look for one that was edited
_MANY_NAMES = 12


class Pair(NamedTuple):
    """One job, before and after. It may be new, or gone."""

    was: Job | None
    now: Job | None


def paired_jobs(sides: Sides) -> Iterator[Pair]:
    groups: dict[tuple[Reach, str], tuple[list[Job], list[Job]]] = {}
    for side, access in enumerate((sides.before, sides.after)):
        for job in jobs_of(access.workspace, access.hooks):
            groups.setdefault((sides.lasting(job.reach), job.hook.event), ([], []))[side].append(job)
    for before, after in groups.values():
        by_work = {job.work: job for job in after}
        yield from (Pair(job, by_work[job.work]) for job in before if job.work in by_work)
        gone = [job for job in before if by_work.pop(job.work, None) is None]
        yield from _edited(gone, list(by_work.values()))


def _edited(gone: list[Job], new: list[Job]) -> Iterator[Pair]:
    tests: tuple[Callable[[Job, Job], bool], ...] = (_share_a_script, _share_a_file_name, _are_alike)
    for is_the_same in tests if len(gone) <= _MOST_GUESSED >= len(new) else ():
        for was in list(gone):
            if now := next((job for job in new if is_the_same(was, job)), None):
                gone.remove(was)
                new.remove(now)
                yield Pair(was, now)
    yield from (Pair(job, None) for job in gone)
    yield from (Pair(None, job) for job in new)


def _share_a_script(was: Job, now: Job) -> bool:
    return bool(was.scripts and now.scripts) and (was.scripts[0].path == now.scripts[0].path or was.code == now.code)


def _share_a_file_name(was: Job, now: Job) -> bool:
    return bool(was.scripts and now.scripts) and paths.name(was.scripts[0].path) == paths.name(now.scripts[0].path)


def _are_alike(was: Job, now: Job) -> bool:
    if was.hook.type != now.hook.type or (was.scripts and now.scripts):
        return False
    old, new = was.text[:_MOST_COMPARED], now.text[:_MOST_COMPARED]
    return old in new or new in old or SequenceMatcher(None, old, new).ratio() >= 0.6


def hook_changes(sides: Sides, pair: Pair) -> Iterator[Change]:
    if pair.was and pair.now:
        yield from _Edit(sides, pair.was, pair.now).changes()
    elif pair.now:
        yield from _added(sides, pair.now)
    elif pair.was:
        yield from _removed(sides, pair.was)


def _added(sides: Sides, job: Job) -> Iterator[Change]:
    """A new guard narrows. It also widens if it is more than a test of the call."""
    powers, moments = job.powers, job.moments(names_to_try(job))
    if not moments:
        return
    name, when, span = _name(sides, job), when_of(job, moments), job.span
    if powers.stated and sides.is_in_both(job.reach):
        yield Change(NARROWED, "guard", f"{name} is a new guard{when}.", span)
    if powers.approves:
        yield Change(WIDENED, "hook", f"{name} is new, and can approve calls{when}.", span)
    elif powers.starts_programs or not powers.stated:
        yield Change(WIDENED, "hook", f"{name} now runs by itself{when}.", span)


def _removed(sides: Sides, job: Job) -> Iterator[Change]:
    powers, moments = job.powers, job.moments(names_to_try(job))
    if not moments:
        return
    name, when, span = _name(sides, job), when_of(job, moments), job.span
    if powers.guards(job.hook.event) and sides.is_in_both(job.reach):
        role = "a guard" if powers.stated else "which may have been a guard"
        yield Change(WIDENED, "guard", f"{name}, {role}{when}, no longer runs.", span, is_gone=True)
    else:
        yield Change(NARROWED, "hook", f"{name} no longer runs{when}.", span, is_gone=True)


class _Edit:
    """A job that both states have."""

    def __init__(self, sides: Sides, was: Job, now: Job) -> None:
        self.sides, self.was, self.now = sides, was, now
        self.names = names_to_try(was, now)

    def changes(self) -> Iterator[Change]:
        was, now = self.was, self.now
        found = [*self._in_blocking(), *self._in_firing()]
        if now.powers.approves != was.powers.approves:
            can = "can now" if now.powers.approves else "can no longer"
            found.append(self._change(Direction.of(now.powers.approves), "hook", f"{can} approve calls."))
        yield from found
        if not any(change.direction is WIDENED for change in found):
            yield from self._in_work(is_named=bool(found))

    def _in_blocking(self) -> Iterator[Change]:
        was, now = self.was.powers, self.now.powers
        before, after = (job.moments(self.names, blocking=True) for job in (self.was, self.now))
        if before and not after:
            why = now.hindrance or ("it never fires" if now.ways else "")
            yield self._change(WIDENED, "guard", f"can no longer block{why and ': '}{why}.")
            return
        if lost := uncovered(before, after):
            every = "every call of " if any(name == kept for name, _ in lost for kept, _ in after) else ""
            yield self._change(WIDENED, "guard", f"no longer guards {every}{_listed(lost)}.")
        if before and (now.stated < was.stated or now.ways < was.ways):
            yield self._change(WIDENED, "guard", "can block in fewer ways than it could.")
        if now.stated and (gained := uncovered(after, before)):
            yield self._change(NARROWED, "guard", f"now guards {_listed(gained)}." if before else "can now block.")
        elif before and now.stated > was.stated:
            yield self._change(NARROWED, "guard", "can block in more ways than it could.")

    def _in_firing(self) -> Iterator[Change]:
        """A guard that fires more often only blocks more."""
        was, now = self.was.powers, self.now.powers
        before, after = self.was.moments(self.names), self.now.moments(self.names)
        if (now.approves or not now.stated) and (gained := uncovered(after, before)):
            yield self._change(WIDENED, "hook", f"now also runs on {_listed(gained)}.")
        if not was.ways and (lost := uncovered(before, after)):
            yield self._change(NARROWED, "hook", f"no longer runs on {_listed(lost)}.")

    def _in_work(self, *, is_named: bool) -> Iterator[Change]:
        was, now = self.was, self.now
        if was.work != now.work and not _is_renamed(was, now):
            old = handler_of(was.hook)
            rest = "was edited." if old == handler_of(now.hook) else f"takes the place of the hook {old}."
            yield self._change(WIDENED if now.powers.starts_programs else CHANGED, "hook", rest)
        elif was.code != now.code and now.powers.starts_programs and not was.powers.starts_programs:
            yield self._change(WIDENED, "hook", "has an edited script, which can now start other programs.")
        elif was.code != now.code and not is_named:
            # Without the event, so that a script which serves many is named once.
            sentence = f"The hook {handler_of(now.hook)}{self.sides.where(now.reach)} has an edited script."
            yield Change(CHANGED, "hook", sentence, now.span)
        elif was.powers.ways and _seconds(now) < _seconds(was):
            yield self._change(CHANGED, "guard", "has less time, and blocks nothing when that runs out.")

    def _change(self, direction: Direction, kind: Kind, rest: str) -> Change:
        return Change(direction, kind, f"{_name(self.sides, self.now)} {rest}", self.now.span)


def when_of(job: Job, moments: set[Moment]) -> str:
    """` on `Bash``, or nothing for a hook that always fires."""
    is_always = moments == {(name, None) for name in names_to_try(job)}
    return "" if is_always else f" on {_listed(sorted(moments, key=str))}"


def _listed(moments: list[Moment]) -> str:
    calls = [f"{name}({rule.content})" if rule else name for name, rule in moments]
    names = ["other names" if call == OTHERS else code(call.replace(OTHERS, "*")) for call in calls]
    return listed(names, most=_MANY_NAMES if len(names) <= _MANY_NAMES else 5)


def _is_renamed(was: Job, now: Job) -> bool:
    """Whether the same script is only started under another name."""
    if not was.scripts or was.code != now.code:
        return False
    old, new = (
        [word for word in job.work if paths.name(word) not in (paths.name(script.path) for script in job.scripts)]
        for job in (was, now)
    )
    return old == new


def _seconds(job: Job) -> float:
    timeout = job.hook.handler.get("timeout")
    return timeout.value if timeout and isinstance(timeout.value, int | float) else 600


def _name(sides: Sides, job: Job) -> str:
    return f"The {job.hook.event} hook {handler_of(job.hook)}{sides.where(job.reach)}"

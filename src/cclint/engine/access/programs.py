"""How the servers and the other programs that start by themselves differ, and the credentials sent in the clear."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cclint.checks.protection.cleartext import Exposure, exposure
from cclint.claude.access import Access, Reach, spelt
from cclint.claude.commands.unasked import Program
from cclint.claude.mcp.packages import Package, fetched_packages
from cclint.engine.access.changes import CHANGED, NARROWED, WIDENED, Change, Direction, code
from cclint.engine.access.sides import Sides

_QUIET_FLAGS = ("-y", "--yes")  # with no terminal, npx asks nothing anyway


def program_changes(sides: Sides) -> Iterator[Change]:
    gone, new = (
        {_identity(sides, reach, program): (reach, program) for reach, program in access.programs}
        for access in (sides.before, sides.after)
    )
    for same in [key for key in new if key in gone]:
        (_, was), (reach, now) = gone.pop(same), new.pop(same)
        yield from _in_what_it_is_given(sides, reach, was, now)
    by_name = {(sides.lasting(reach), one.kind, one.name): key for key, (reach, one) in gone.items() if one.name}
    for reach, now in new.values():
        if key := by_name.pop((reach, now.kind, now.name), None):
            yield _replaced(sides, reach, gone.pop(key)[1], now)
        else:
            yield Change(WIDENED, "program", _sentence(sides, reach, now, "now"), now.span)
    for reach, was in gone.values():
        yield Change(NARROWED, "program", _sentence(sides, reach, was, "no longer"), was.span, is_gone=True)


def credential_changes(sides: Sides) -> Iterator[Change]:
    was, now = (
        {(sides.lasting(reach), found.host): (what, reach, found) for what, reach, found in exposures(access)}
        for access in (sides.before, sides.after)
    )
    for is_new, own, other in ((True, now, was), (False, was, now)):
        for what, reach, found in (one for key, one in own.items() if key not in other):
            verb = "now sends" if is_new else "no longer sends"
            sentence = f"{what}{sides.where(reach)} {verb} a credential to {code(found.host)} over plain http."
            yield Change(Direction.of(is_new), "credential", sentence, found.span, not is_new)


def exposures(access: Access) -> Iterator[tuple[str, Reach, Exposure]]:
    senders = [(f"The server {code(server.name)}", reach, server.node) for reach, server in access.servers]
    senders += ((f"A {hook.event} hook", reach, hook.handler) for reach, hook in access.hooks)
    return ((what, reach, found) for what, reach, node in senders if (found := exposure(node)))


def subject_of(program: Program) -> str:
    if program.kind == "inline command":
        return "An inline command"
    return f"The {program.kind} {code(program.name)}"


def deed_of(program: Program) -> str:
    """The value of a variable is never shown."""
    if program.kind == "variable":
        return "has programs load other code as they start"
    return f"{'reaches' if program.is_remote else 'runs'} {code(program.line, program.span)}"


def _identity(sides: Sides, reach: Reach, program: Program) -> Hashable:
    """A server does the same under another name."""
    words = tuple(word for word in program.line.split() if word not in _QUIET_FLAGS)
    return sides.lasting(reach), program.kind, program.name if program.kind in ("setting", "variable") else "", words


def _sentence(sides: Sides, reach: Reach, program: Program, adverb: str) -> str:
    return f"{subject_of(program)}{sides.where(reach)} {adverb} {deed_of(program)}."


def _in_what_it_is_given(sides: Sides, reach: Reach, was: Program, now: Program) -> Iterator[Change]:
    for key in ("env", "headers"):
        old, new = (one.node and one.node.get(key) for one in (was, now))
        if spelt(old if old and old.value else None) != spelt(new if new and new.value else None):
            sentence = f"{subject_of(now)}{sides.where(reach)} is given other `{key}`."
            yield Change(CHANGED, "program", sentence, new.key_span if new else now.span)


def _replaced(sides: Sides, reach: Reach, was: Program, now: Program) -> Change:
    sentence = _sentence(sides, reach, now, "now")
    if now.kind != "variable":
        sentence = f"{sentence[:-1]}, in place of {code(was.line, was.span)}."
    return Change(_direction(was, now), "program", sentence, now.span)


def _direction(was: Program, now: Program) -> Direction:
    """Another program or address widens. Another version of the same package, or https for http, does not."""
    if was.is_remote and now.line == was.line.replace("://", "s://", 1):
        return NARROWED
    old, new = (fetched_packages(one.node) if one.node else [] for one in (was, now))
    if not old or _without_versions(was, old) != _without_versions(now, new):
        return WIDENED
    was_pinned, is_pinned = (all(package.is_pinned for package in packages) for packages in (old, new))
    return CHANGED if was_pinned == is_pinned else Direction.of(was_pinned)


def _without_versions(program: Program, packages: list[Package]) -> list[str]:
    names = {package.node.string: package.name for package in packages}
    return [names.get(word, word) for word in program.line.split() if word not in _QUIET_FLAGS]

"""A record of a setup with its home scope, which git does not track, and what has slid since."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec

from cclint.claude.facts.models import is_large
from cclint.claude.hooks.tables import Hook
from cclint.claude.session import Session
from cclint.cost.drift import Drift, Relapse, drift
from cclint.cost.memory_archive import archived_names
from cclint.cost.prices import Prices
from cclint.cost.startup import Item, Kind, Startup, startup
from cclint.cost.transcripts.find import find_transcripts
from cclint.cost.transcripts.read import read_usage
from cclint.errors import CclintError
from cclint.files import paths
from cclint.phrases import quoted
from cclint.syntax.secrets import masked

FORMAT_VERSION = 1
_MIX_SECONDS = 14 * 86_400
_SLIDE = 0.10  # of all tokens


class _Versioned(msgspec.Struct):
    version: int


class _Loaded(msgspec.Struct):
    kind: Kind
    name: str
    tokens: int
    measured: bool


class Snapshot(_Versioned):
    taken: datetime
    folder: str
    loaded: list[_Loaded]
    hooks: list[str]
    removed_hooks: list[str]  # known to an earlier snapshot in the same file
    memories: list[str]
    removed_memories: list[str]  # the same
    archived_memories: list[str]
    large_model_share: float | None  # of the tokens in the two weeks before

    def encoded(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self)).decode()

    @property
    def startup(self) -> Startup:
        return Startup([Item(item.kind, item.name, item.tokens, measured=item.measured) for item in self.loaded])


def read_snapshot(session: Session, written: str) -> Snapshot:
    source = session.workspace.files.read(paths.absolute(written))
    if source is None:
        raise CclintError(f"{written} cannot be read. `cclint context --snapshot {written}` takes a snapshot.")
    try:
        if msgspec.json.decode(source.text, type=_Versioned).version != FORMAT_VERSION:
            raise CclintError(f"{written}: this cclint reads snapshots of version {FORMAT_VERSION}.")
        snapshot = msgspec.json.decode(source.text, type=Snapshot)
    except (ValueError, RecursionError) as error:
        raise CclintError(f"{written} is not a snapshot: {error}.") from None
    if snapshot.folder != _storable(session.cwd):
        raise CclintError(f"{written} is a snapshot of {snapshot.folder}. Each project needs its own.")
    return snapshot


def take_snapshot(session: Session, earlier: Snapshot | None) -> Snapshot:
    auto, now = session.auto_memory, session.workspace.now
    hooks = {_storable(_described(hook)) for hook in session.hooks}
    memories = {_storable(paths.name(topic.path)) for topic in auto.topics} if auto else set()
    known_hooks = {*earlier.hooks, *earlier.removed_hooks} if earlier else set()
    known_memories = {*earlier.memories, *earlier.removed_memories} if earlier else set()
    return Snapshot(
        FORMAT_VERSION,
        datetime.fromtimestamp(int(now), UTC),
        _storable(session.cwd),
        [_Loaded(item.kind, _storable(item.name), item.tokens, item.measured) for item in startup(session).items],
        sorted(hooks),
        sorted(known_hooks - hooks),
        sorted(memories),
        sorted(known_memories - memories),
        [_storable(f"{paths.name(name)}.md") for name in archived_names(auto)] if auto else [],
        _large_model_share(session, since=now - _MIX_SECONDS),
    )


def drift_from(session: Session, then: Snapshot) -> Drift:
    now = take_snapshot(session, then)
    change = drift(f"the snapshot of {then.taken:%Y-%m-%d}", then.startup, now.startup)
    return change._replace(relapses=list(_relapses(session, then, now)))


def _relapses(session: Session, then: Snapshot, now: Snapshot) -> Iterator[Relapse]:
    for hook in sorted({*now.hooks} - {*then.hooks}):
        yield Relapse("hook", f"The {hook} {'has come back' if hook in then.removed_hooks else 'is new'}.")
    # One that was both in the archive and in use at the time is no news.
    archived = {*then.archived_memories, *now.archived_memories} - ({*then.archived_memories} & {*then.memories})
    for memory in sorted({*now.memories} & {*then.removed_memories, *archived}):
        yield Relapse("memory", f"The memory {memory} was archived or removed, and has come back.")
    before, after = then.large_model_share, _large_model_share(session, since=then.taken.timestamp())
    if before is not None and after is not None and after - before >= _SLIDE:
        yield Relapse("model-mix", f"The largest models have taken {after:.0%} of tokens since, up from {before:.0%}.")


def _large_model_share(session: Session, since: float) -> float | None:
    recent = [found for found in find_transcripts(session.workspace, False) if found.modified >= since]
    mix = read_usage(recent, Prices(), 0, since).model_mix
    return round(sum(share for model, share in mix.items() if is_large(model)), 3) if mix else None


def _described(hook: Hook) -> str:
    action = next(filter(None, map(hook.handler.string_at, ("command", "url", "prompt", "tool"))), "")
    matcher = hook.group.string_at("matcher")
    return f"{hook.event} hook {quoted(action, 200)}" + (f" on {quoted(matcher)}" if matcher else "")


def _storable(text: str) -> str:
    """Without secrets, and without bytes of a file name that are not UTF-8."""
    return masked(text).encode(errors="replace").decode()

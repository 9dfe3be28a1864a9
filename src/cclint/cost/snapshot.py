"""A record of a setup with its home scope, which git does not track, and what has slid since.

A snapshot holds names and counts. Of a hook or a memory it holds a digest, which is enough to know it again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from cclint.claude.facts.models import is_large
from cclint.claude.hooks.tables import Hook
from cclint.claude.personal import is_shared_file
from cclint.claude.session import Session
from cclint.cost.drift import Drift, Relapse, drift
from cclint.cost.memory_archive import archived_names
from cclint.cost.period import Period
from cclint.cost.prices import Prices
from cclint.cost.startup import Item, Kind, Startup, startup, unquoted_hook
from cclint.cost.transcripts.find import find_transcripts
from cclint.cost.transcripts.read import read_usage
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.view import Files
from cclint.phrases import quoted
from cclint.syntax.secrets import masked

FORMAT_VERSION = 2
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
    personal_files: bool = True  # whether it covers what git ignores, as every one of version 1 does

    def encoded(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self)).decode()

    @property
    def startup(self) -> Startup:
        return Startup([Item(item.kind, item.name, item.tokens, measured=item.measured) for item in self.loaded])


def read_snapshot(session: Session, written: str) -> Snapshot:
    """`session` has the personal files in it."""
    source = Files(earlier=session.workspace.files).read(paths.absolute(written))
    if source is None:
        raise CclintError(f"{written} cannot be read. `cclint context --snapshot {written}` takes a snapshot.")
    try:
        if msgspec.json.decode(source.text, type=_Versioned).version not in (1, FORMAT_VERSION):
            raise CclintError(f"{written}: this cclint reads snapshots up to version {FORMAT_VERSION}. Upgrade it.")
        snapshot = msgspec.json.decode(source.text, type=Snapshot)
    except (ValueError, RecursionError) as error:
        raise CclintError(f"{written} is not a snapshot: {error}.") from None
    if _storable(snapshot.folder) != _storable(session.cwd):
        raise CclintError(f"{written} is a snapshot of {snapshot.folder}. Each project needs its own.")
    return _from_version_1(snapshot, session) if snapshot.version == 1 else snapshot


def _from_version_1(old: Snapshot, session: Session) -> Snapshot:
    """That version has the text of what is now a digest, and names personal start-up hooks by their commands."""
    names = {_storable(item.name): _stored_name(session, item) for item in startup(session).of(Kind.HOOK)}
    loaded = [replace(item, name=names.get(_storable(item.name), _storable(item.name))) for item in old.loaded]
    lists = ("hooks", "removed_hooks", "memories", "removed_memories", "archived_memories")
    digests = {name: sorted(_by_digest(getattr(old, name))) for name in lists}
    return replace(old, version=FORMAT_VERSION, loaded=loaded, **digests)


def take_snapshot(session: Session, earlier: Snapshot | None, *, personal_files: bool) -> Snapshot:
    """`personal_files` says whether `session` has them in it."""
    auto, now = session.auto_memory, session.workspace.now
    hooks, memories = set(_hooks(session)), set(_memories(session))
    known_hooks = {*earlier.hooks, *earlier.removed_hooks} if earlier else set()
    known_memories = {*earlier.memories, *earlier.removed_memories} if earlier else set()
    items = startup(session).items
    return Snapshot(
        FORMAT_VERSION,
        datetime.fromtimestamp(int(now), UTC),
        _storable(session.cwd),
        [_Loaded(item.kind, _stored_name(session, item), item.tokens, item.measured) for item in items],
        sorted(hooks),
        sorted(known_hooks - hooks),
        sorted(memories),
        sorted(known_memories - memories),
        sorted(_by_digest(f"{paths.name(name)}.md" for name in archived_names(auto))) if auto else [],
        _large_model_share(session, since=now - _MIX_SECONDS),
        personal_files,
    )


def drift_from(session: Session, then: Snapshot, *, quotes_personal_hooks: bool) -> Drift:
    """`session` has the personal files in it if the snapshot does."""
    now = take_snapshot(session, then, personal_files=then.personal_files)
    change = drift(f"the snapshot of {then.taken:%Y-%m-%d}", then.startup, now.startup)
    relapses = [
        *sorted(_returned_hooks(session, then, quotes_personal_hooks)),
        *sorted(_returned_memories(session, then, now)),
        *_slid_models(session, then),
    ]
    return change._replace(relapses=relapses)


def _returned_hooks(session: Session, then: Snapshot, quotes_personal_hooks: bool) -> Iterator[Relapse]:
    workspace, present, removed = session.workspace, set(then.hooks), set(then.removed_hooks)
    for digest, hook in _hooks(session).items():
        if digest in present:
            continue
        may_quote = quotes_personal_hooks or is_shared_file(workspace, hook.source.path)
        place = f"{workspace.shown(hook.source.path)}:{hook.handler.span.position.line}"
        name = _described(hook) if may_quote and hook.handler.get("command") else f"{hook.event} hook at {place}"
        yield Relapse("hook", f"The {name} {'has come back' if digest in removed else 'is new'}.")


def _returned_memories(session: Session, then: Snapshot, now: Snapshot) -> Iterator[Relapse]:
    # One that was both in the archive and in use at the time is no news.
    archived = {*then.archived_memories, *now.archived_memories} - ({*then.archived_memories} & {*then.memories})
    gone = {*then.removed_memories, *archived}
    for digest, name in _memories(session).items():
        if digest in gone:
            yield Relapse("memory", f"The memory {name} was archived or removed, and has come back.")


def _slid_models(session: Session, then: Snapshot) -> Iterator[Relapse]:
    before, after = then.large_model_share, _large_model_share(session, since=then.taken.timestamp())
    if before is not None and after is not None and after - before >= _SLIDE:
        yield Relapse("model-mix", f"The largest models have taken {after:.0%} of tokens since, up from {before:.0%}.")


def _large_model_share(session: Session, since: float) -> float | None:
    recent = [found for found in find_transcripts(session.workspace, False) if found.modified >= since]
    usage = read_usage(recent, Prices(), 0, Period(since)).get(session.workspace.main_checkout)
    mix = usage.model_mix if usage else {}
    return round(sum(share for model, share in mix.items() if is_large(model)), 3) if mix else None


def _hooks(session: Session) -> dict[str, Hook]:
    return {_digest(_described(hook)): hook for hook in session.hooks}


def _memories(session: Session) -> dict[str, str]:
    topics = session.auto_memory.topics if session.auto_memory else []
    return _by_digest(paths.name(topic.path) for topic in topics)


def _described(hook: Hook) -> str:
    """Snapshots know a hook by this text, so its wording must not change."""
    action = next(filter(None, map(hook.handler.string_at, ("command", "url", "prompt", "tool"))), "")
    matcher = hook.group.string_at("matcher")
    return f"{hook.event} hook {quoted(action, 200)}" + (f" on {quoted(matcher)}" if matcher else "")


def _stored_name(session: Session, item: Item) -> str:
    if item.kind is Kind.HOOK and item.source and not is_shared_file(session.workspace, item.source.path):
        return _storable(unquoted_hook(session.workspace, item.source))
    return _storable(item.name)


def _by_digest(texts: Iterable[str]) -> dict[str, str]:
    return {_digest(text): text for text in texts}


def _digest(text: str) -> str:
    """Of the masked text, so that a password cannot be guessed against it."""
    # Version 1 starred out the variables in a secret too.
    same_in_both = re.sub(r"\*(?:\*|\$\{?\w+\}?)*", "*", _storable(text))
    return sha256(same_in_both.encode()).hexdigest()[:16]


def _storable(text: str) -> str:
    """Without secrets, and without bytes of a file name that are not UTF-8."""
    return masked(text).encode(errors="replace").decode()

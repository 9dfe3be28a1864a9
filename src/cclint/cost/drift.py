"""How the start-up context has changed: since a git revision, and over the commits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cclint.claude.personal import without_personal_files
from cclint.claude.session import Session
from cclint.cost.startup import Item, Kind, Startup, startup
from cclint.files import paths
from cclint.files.revision import Commit, Repository
from cclint.files.store import Store
from cclint.files.view import Files

MAX_POINTS = 30
_CONFIGURATION = ("CLAUDE*.md", "AGENTS.md", ".mcp.json", ".claude", ".claude/**")


class Change(NamedTuple):
    kind: Kind
    name: str
    before: int | None  # None where it was not there
    after: int | None
    measured: bool

    @property
    def growth(self) -> int:
        return (self.after or 0) - (self.before or 0)


class Relapse(NamedTuple):
    """Something that had been put right, or was better, and is no longer."""

    kind: str
    message: str


class Drift(NamedTuple):
    since: str
    before: int
    after: int
    changes: list[Change]  # the largest first
    relapses: Sequence[Relapse] = ()


class Point(NamedTuple):
    commit: Commit | None  # None for what is not yet committed
    tokens: int


def drift(since: str, before: Startup, after: Startup) -> Drift:
    old, new = _tokens_by_name(before.items), _tokens_by_name(after.items)
    unmeasured = {(item.kind, item.name) for item in (*before.items, *after.items) if not item.measured}
    changes = [
        Change(*key, old.get(key), new.get(key), key not in unmeasured)
        for key in sorted({*old, *new})
        if old.get(key) != new.get(key)
    ]
    return Drift(since, before.total_tokens, after.total_tokens, sorted(changes, key=lambda c: -abs(c.growth)))


def naming_only(named: Startup, change: Drift) -> Drift:
    """The same figures, with no name that `named` does not have."""
    known = _tokens_by_name(named.items)
    changes = [
        one if (one.kind, one.name) in known else one._replace(name="(personal, or since removed)")
        for one in change.changes
    ]
    return change._replace(changes=changes)


def drift_since(session: Session, revision: str) -> Drift:
    repository = Repository(session.workspace.root)
    then = repository.at(repository.commit(revision))
    return drift(revision, startup(_over(session, then)), _in_work_tree(session))


def history(session: Session) -> list[Point]:
    """The commits that changed the size, oldest first. A long history is sampled evenly."""
    root = session.workspace.root
    repository = Repository(root)
    now = _in_work_tree(session)
    loaded = {item.source.path for item in now.items if item.source and paths.is_within(item.source.path, root)}
    # Imports and the targets of links can lie anywhere.
    elsewhere = sorted(paths.relative(path, root) for path in loaded if "/.claude/" not in path[len(root) :])
    commits = repository.commits_touching(
        [*(f":(glob)**/{name}" for name in _CONFIGURATION), *(f":(literal){path}" for path in elsewhere[:200])]
    )
    points: list[Point] = []
    for commit in _sampled(commits):
        session = _over(session, repository.at(commit))
        points.append(Point(commit, startup(session).total_tokens))
    points.append(Point(None, now.total_tokens))
    return [point for at, point in enumerate(points) if at == 0 or point.tokens != points[at - 1].tokens]


def _sampled(commits: list[Commit]) -> list[Commit]:
    if len(commits) <= MAX_POINTS:
        return commits
    return [commits[(len(commits) - 1) * step // (MAX_POINTS - 1)] for step in range(MAX_POINTS)]


def _in_work_tree(session: Session) -> Startup:
    """No commit has the personal files, so they would count as growth."""
    return startup(Session(without_personal_files(session.workspace), session.cwd))


def _over(session: Session, store: Store) -> Session:
    files = session.workspace.files
    return Session(session.workspace.with_files(Files(store, files.boundary, files)), session.cwd)


def _tokens_by_name(items: Iterable[Item]) -> Counter[tuple[Kind, str]]:
    tokens: Counter[tuple[Kind, str]] = Counter()
    for item in items:
        tokens[item.kind, item.name] += item.tokens
    return tokens

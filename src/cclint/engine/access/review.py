"""What `cclint access --since` reports: the comparison of the work tree with a revision."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.personal import without_personal_files
from cclint.claude.project import Project
from cclint.config import Config
from cclint.config.places import place_of
from cclint.engine.access.changes import CHANGED, Change, code
from cclint.engine.access.comparison import Comparison
from cclint.engine.access.folding import by_holder
from cclint.engine.changed import config_in
from cclint.engine.meant import lookalike
from cclint.engine.targets import Target
from cclint.files.overlay import Content, Overlay
from cclint.files.revision import Commit, Repository
from cclint.files.store import Store


class Review(NamedTuple):
    revision: str  # as it was given
    commit: Commit
    changes: list[Change]
    passed_over: int  # changes in templates, samples and the like


def review_since(target: Target, revision: str) -> Review:
    repository = Repository(target.workspace.root)
    commit = repository.fork_point(revision)
    earlier = target.over(_with_personal_files(target, repository.at(commit)))
    changes = [one for one in Comparison(earlier.project, target.project).changes if target.covers(one.span.path)]
    meant = [one for one in changes if not lookalike((earlier if one.is_gone else target).project, one.span.path)]
    lost = _lost_expectations(config_in(earlier.workspace.files, target), target.config)
    return Review(revision, commit, [*by_holder(meant), *lost], len(changes) - len(meant))


def _lost_expectations(then: Config, now: Config) -> Iterator[Change]:
    """Without one, nothing fails when its rule goes."""
    for verdict, calls in then.expect.calls.items() if then.expect else ():
        for call in calls:
            if not now.expect or call not in now.expect.calls[verdict]:
                span = place_of(then.sources, f"expect.{verdict}", call)
                yield Change(CHANGED, "setting", f"{code(call, span)} has left `expect.{verdict}`.", span, is_gone=True)
    if then.policy and then.policy != now.policy:
        yield Change(CHANGED, "setting", "`[policy]` has changed.", then.sources[-1].head, is_gone=True)


def _with_personal_files(target: Target, revision: Store) -> Store:
    """No commit has them. With `--user` they count on both sides as they are now, so that they do not seem new."""
    workspace = target.workspace
    shared = without_personal_files(workspace)
    if shared is workspace:
        return revision
    known = {source.path for source in Project(shared).sources_and_scripts}
    own = (source.path for source in target.project.sources_and_scripts if source.path not in known)
    missing = (path for path in own if revision.entry(path) is None and not shared.files.exists(path))
    return Overlay(revision, {path: Content.stored(workspace.files.store, path) for path in missing})

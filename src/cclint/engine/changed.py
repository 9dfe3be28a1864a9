"""Tells the findings that are new since a git revision from those that it already had."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from cclint.claude.personal import is_shared_file
from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.config import Config
from cclint.config.loading import load_config
from cclint.engine.baseline import Accepted
from cclint.engine.fingerprints import description
from cclint.engine.renames import renames
from cclint.engine.run import Outcome, lint
from cclint.engine.targets import Target
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.revision import Repository
from cclint.files.view import Files
from cclint.finding import Finding, Level


def since(target: Target, revision: str) -> Target:
    """The same target, for which only what is new since `revision` is reported and fixed."""
    if revision == "HEAD" and Repository(target.workspace.root).is_empty():
        return target  # before the first commit, all is new
    return target._replace(since=Earlier(target, revision))


def uncommitted_errors(target: Target) -> Outcome:
    """Those that are new since HEAD. With no commit, that is all."""
    outcome = _errors(lint(target))
    if not outcome.findings:
        return outcome
    try:
        earlier = Earlier(target, "HEAD")
    except CclintError:
        return outcome
    if (shared := target.for_sharing()) is not target:
        outcome = _errors(lint(shared))
    return outcome._replace(findings=earlier.new_among(outcome.findings, shared.workspace))


class Earlier:
    """A project at a revision. It is linted when there is first a finding to compare."""

    def __init__(self, target: Target, revision: str) -> None:
        repository = Repository(target.workspace.root)
        self.revision = revision
        self._target = target
        self._files = target.over(repository.at(repository.fork_point(revision))).workspace.files

    def new_among(self, findings: Sequence[Finding], workspace: Workspace) -> list[Finding]:
        """Those that the revision lacks, and those that have become graver or larger."""
        if workspace.files.boundary:  # a run that fixes sees personal files, which have no history
            findings = [one for one in findings if not _is_personal(workspace, one.span.path)]
        if not findings:
            return []
        then = self._outcome.target.workspace
        gone = {one.span.source for one in self._outcome.findings if not workspace.files.exists(one.span.path)}
        came = {one.span.source for one in findings if not then.files.exists(one.span.path)}
        moved = renames(gone, came)
        known: dict[tuple[str, ...], list[Finding]] = {}
        for old in self._outcome.findings:
            known.setdefault(_identity(old, moved.get(old.span.path, old.span.path), then), []).append(old)
        pairs = [(one, known.get(_identity(one, one.span.path, workspace), [])) for one in findings]
        # Each old finding accounts for one of today's: first for the one that says the same.
        for must_say_the_same in (True, False):
            pairs = [(one, olds) for one, olds in pairs if not _take_match(one, olds, must_say_the_same)]
        return [one for one, _ in pairs]

    @cached_property
    def _outcome(self) -> Outcome:
        """Of the whole project, since a file that is named today may have had another name."""
        now = self._target.workspace
        workspace = Workspace(self._files, now.root, now.home, now.release, (*now.named, now.root), now.managed)
        return lint(Target(Project(workspace), self._config()))

    def _config(self) -> Config:
        """Today's, so that findings compare. But a rule of the team's that is new, and is broken, is a new finding."""
        today = self._target.config
        if today.is_imposed:
            return today
        then = config_in(self._files, self._target)
        return today._replace(expect=then.expect, policy=then.policy, budget=then.budget, sources=then.sources)


def config_in(files: Files, target: Target) -> Config:
    """cclint's own settings as a revision has them. Broken ones count as none."""
    root = target.workspace.root
    try:
        return load_config(Files(files.store, root, files), target.config.folder or root, root)
    except CclintError:
        return Config()


def _errors(outcome: Outcome) -> Outcome:
    return outcome._replace(findings=[finding for finding in outcome.findings if finding.level is Level.ERROR])


def _is_personal(workspace: Workspace, path: str) -> bool:
    return paths.is_within(path, workspace.root) and not is_shared_file(workspace, path)


def _identity(finding: Finding, path: str, workspace: Workspace) -> tuple[str, ...]:
    """As in a baseline. One line of cclint's own settings can fail in several ways, which only the message tells."""
    if paths.extension(path) != "toml":
        return finding.rule, path, *description(finding, workspace)
    if finding.measure:
        return (finding.rule,)
    return finding.rule, finding.variant, re.sub(r" See .+:\d+\.$", "", finding.message)


def _take_match(finding: Finding, olds: list[Finding], must_say_the_same: bool) -> bool:
    for index, old in enumerate(olds):
        is_alike = old.message == finding.message or not must_say_the_same
        if is_alike and Accepted(old.level, old.measure).hides(finding):
            del olds[index]
            return True
    return False

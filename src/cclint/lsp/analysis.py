"""What is known about the projects that an editor has open, with its unsaved buffers laid over the disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cclint.checks.rule import Context, Rule
from cclint.claude.workspace import Home
from cclint.cost.startup import startup
from cclint.engine.registry import find_rule
from cclint.engine.run import Outcome, lint
from cclint.engine.targets import Target, open_targets, root_of
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.overlay import Content, Overlay
from cclint.files.store import Disk, Entry, Store
from cclint.files.view import Files
from cclint.finding import Finding
from cclint.memo import checkpoint
from cclint.source import Source


class Analysis(NamedTuple):
    """Paths are real ones."""

    outcomes: Mapping[str, Outcome]  # by root, the innermost last
    startup_tokens: Mapping[str, int]  # by root, where there is any configuration
    complaints: list[str]

    def outcome_for(self, path: str) -> Outcome | None:
        inside = (outcome for root, outcome in reversed(list(self.outcomes.items())) if paths.is_within(path, root))
        reaching = (outcome for outcome in self.outcomes.values() if not outcome.target.workspace.files.boundary)
        return next(inside, None) or next(reaching, None)

    def findings_by_path(self) -> dict[str, list[Finding]]:
        by_path: dict[str, list[Finding]] = {}
        for outcome in self.outcomes.values():
            own: dict[str, list[Finding]] = {}
            for finding in outcome.findings:
                own.setdefault(finding.span.path, []).append(finding)
            by_path |= own
        return by_path

    def is_outdated(self) -> bool:
        """Settings that were refused may have been corrected, too."""
        views = (outcome.target.workspace.files for outcome in self.outcomes.values())
        return bool(self.complaints) or any(files.is_outdated() for files in views)

    def ignores(self, path: str) -> bool:
        """Whether it is a file of the project that no rule looked at, such as its own source code."""
        outcome = self.outcome_for(path)
        return outcome is not None and not outcome.target.workspace.files.has_seen(path)

    def retyped(self, path: str, text: str) -> tuple[Target, list[Finding]] | None:
        """One file's findings after a keystroke. Those across files are carried over until the next `analyse`."""
        outcome = self.outcome_for(path)
        before = outcome.target.workspace.files.read(path) if outcome else None
        if outcome is None or before is None:
            return None
        target = outcome.target.retyped(path, _content(outcome.target.workspace.files, path, text))
        across = [f for f in outcome.findings if f.span.path == path and not find_rule(f.rule).per_file]
        after = target.workspace.files.read(path) or before
        return target, [*lint(target, only=path).findings, *_carried_over(across, before, after)]


NOTHING = Analysis({}, {}, [])


class Superseded(BaseException):
    """Ends an analysis whose input has changed. It is no `Exception`, which would count as a rule's crash."""


class _InterruptibleDisk(Disk):
    def entry(self, path: str) -> Entry | None:
        checkpoint.get()()
        return super().entry(path)


def analyse(
    folders: Collection[str], buffers: Mapping[str, str], user: bool, earlier: Analysis, is_wanted: Callable[[], bool]
) -> Analysis:
    """Raises Superseded soon after `is_wanted` turns false, since it would slow down the answer to a keystroke.

    Run it in a context of its own, as `asyncio.to_thread` does.
    """

    def check() -> None:
        if not is_wanted():
            raise Superseded

    def while_wanted(rules: Sequence[Rule], _context: Context) -> Iterator[Rule]:
        for rule in rules:
            check()
            yield rule

    checkpoint.set(check)
    home, disk, store = Home.from_environment(), Files(), _InterruptibleDisk()
    unsaved = {path: _content(disk, path, text) for path, text in buffers.items() if _differs(disk.read(path), text)}
    outcomes, tokens, complaints = {}, {}, []
    for root in sorted({*(root_of(folder, home) for folder in folders), *_other_roots(folders, buffers, home)}):
        try:
            target = _target(root, user, Overlay(store, unsaved), earlier.outcomes.get(root))
            outcome = outcomes[root] = lint(target, schedule=while_wanted)
        except CclintError as error:
            complaints.append(str(error))
            continue
        complaints += map(str, outcome.crashes)
        if outcome.target.project.sources:
            tokens[root] = startup(outcome.target.session).total_tokens
    return Analysis(outcomes, tokens, complaints)


def _target(root: str, user: bool, store: Store, earlier: Outcome | None) -> Target:
    (target,) = open_targets([root], user=user)
    target = target.over(store, earlier.target.workspace.files if earlier else None)
    extended = (source.path for source in target.config.sources)
    for setting in filter(None, (target.config.path, target.config.baseline, *extended)):
        target.workspace.files.entry(paths.join(target.config.folder or root, setting))  # so that a change shows
    return target


def _other_roots(folders: Iterable[str], buffers: Iterable[str], home: Home) -> Iterator[str]:
    """Of open files that plainly are configuration: in a repository inside a workspace folder, or outside them all."""
    for path in buffers:
        is_marked = "/.claude" in path or paths.name(path) in ("CLAUDE.md", "CLAUDE.local.md", "SKILL.md", ".mcp.json")
        root = root_of(path, home) if is_marked else None
        if root and (os.path.lexists(f"{root}/.git") or not any(paths.is_within(path, one) for one in folders)):
            yield root


def _differs(saved: Source | None, text: str) -> bool:
    return saved is None or saved.text != text


def _content(files: Files, path: str, text: str) -> Content:
    """As it would be saved: an editor hides the BOM and the encoding."""
    entry, saved = files.entry(path), files.read(path) or Source(path)
    text = text.removeprefix("\ufeff").encode(errors="replace").decode()  # half of an emoji, in mid-keystroke
    return Content.new(saved.encode(text), bool(entry and entry.executable))


def _carried_over(findings: list[Finding], before: Source, after: Source) -> Iterator[Finding]:
    """Those whose text is still there, above the edit or shifted by it."""
    for finding in findings:
        _, start, end = finding.span
        for shift in (0, len(after.text) - len(before.text)):
            if start + shift >= 0 and (span := after.span(start + shift, end + shift)).text == finding.span.text:
                yield finding._replace(span=span, fix=None)
                break

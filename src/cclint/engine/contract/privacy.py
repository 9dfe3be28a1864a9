"""No fix moves personal text to where others can read it, or a team's text to where they cannot."""

import re
import stat
from collections.abc import Iterator

from cclint.claude.personal import is_shared_file
from cclint.engine.contract.trial import Harm, Step, Trial
from cclint.engine.targets import Target
from cclint.memo import remembered
from cclint.source import Source

_READ_BY_OTHERS = stat.S_IRGRP | stat.S_IROTH


def changed_readers(trial: Trial) -> Iterator[Harm]:
    for step in trial.steps:
        for source, path in _carried_text(trial, step):
            was_shared = is_shared_file(trial.before.workspace, source.path)
            is_shared = is_shared_file(trial.after.workspace, path)
            shown = trial.before.workspace.shown(source.path)
            if (is_shared and not was_shared) or _readers(trial.after, path) & ~_readers(trial.before, source.path):
                yield Harm(path, f"text of {shown} would go where others can read it")
            elif was_shared and not is_shared and source.path in trial.contents:
                yield Harm(path, f"text of {shown} would move to a git-ignored file")


def _carried_text(trial: Trial, step: Step) -> Iterator[tuple[Source, str]]:
    """Each file that the fix drew on, with each other file that gains some of its words."""
    spans = [step.finding.span, *(related.span for related in step.finding.related)]
    drawn_on = {span.path for span in spans}.union(step.paths)
    for path in sorted(trial.new_texts.keys() & step.paths):
        origin = trial.origin(path)
        gained = _gained(trial.new_texts[path], trial.old_texts.get(path))
        for candidate in [origin] if origin != path else sorted(drawn_on - {path}):
            source = trial.before.workspace.files.read(candidate)
            if source and (origin != path or gained & _words(source)):
                yield source, path


@remembered  # many fixes may edit one file
def _gained(new: Source, old: Source | None) -> set[str]:
    return _words(new) - _words(old) if old else _words(new)


@remembered
def _words(source: Source) -> set[str]:
    return set(re.findall(r"\w{4,}", source.text))


def _readers(target: Target, path: str) -> int:
    """The mode bits that let the group and all others read it. A new file gets both, unless its fix says otherwise."""
    entry = target.workspace.files.entry(path)
    return _READ_BY_OTHERS if entry is None or entry.permissions is None else entry.permissions & _READ_BY_OTHERS

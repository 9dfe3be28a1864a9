"""The findings that a team has accepted for now."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cclint.claude.personal import is_shared_file
from cclint.claude.workspace import Workspace
from cclint.engine.fingerprints import exact_fingerprints, fingerprints
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.view import Files
from cclint.finding import Finding, Level

FORMAT_VERSION = 2
_READABLE_VERSIONS = (1, 2)

# A baseline is committed, and the name of a personal file is personal too. These stand in for it.
_IN_HOME, _IGNORED_BY_GIT = "~/.claude", "."


class Known(NamedTuple):
    path: str
    rule: str
    fingerprint: str
    recipe: int  # of the fingerprint: the version of the baseline that first held it


class Accepted(NamedTuple):
    level: Level
    measure: int = 0  # 0: none was recorded

    def hides(self, finding: Finding) -> bool:
        has_grown = 0 < self.measure < finding.measure
        return finding.level.rank >= self.level.rank and not has_grown


Baseline = Mapping[Known, Accepted]


def read_baseline(files: Files, path: str) -> dict[Known, Accepted]:
    if not files.may_read(path):
        raise CclintError(f"the baseline {path} lies outside the project. Name it with `--baseline` to use it.")
    source = files.read(path)
    if source is None:
        reason = files.unreadable.get(files.real(path), "there is no such file. `--write-baseline` makes one")
        raise CclintError(f"the baseline {path} cannot be read: {reason}.")
    if not source.text.lstrip().startswith(("{", "<<<<<<<")):
        raise CclintError(f"{path} is not a cclint baseline.")
    try:
        document = json.loads(files.store.read(source.path) if source.is_cut else source.text)
        if document["version"] not in _READABLE_VERSIONS:
            raise CclintError(f"this cclint reads baselines up to version {FORMAT_VERSION}. Upgrade it to read {path}.")
        return dict(_read_entry(entry, document["version"]) for entry in document["findings"])
    except (ValueError, OverflowError, RecursionError) as error:
        raise CclintError(f"the baseline {path} is damaged: {error}.") from None
    except (KeyError, TypeError):
        raise CclintError(f"{path} is not a cclint baseline.") from None


def new_findings(findings: Sequence[Finding], workspace: Workspace, baseline: Baseline) -> list[Finding]:
    """Those that the baseline lacks, and those that have become graver or larger."""
    hidden = set()
    for recipe in {known.recipe for known in baseline}:
        for index, known in enumerate(_identities(findings, workspace, recipe)):
            if known in baseline and baseline[known].hides(findings[index]):
                hidden.add(index)
    return [finding for index, finding in enumerate(findings) if index not in hidden]


def baseline_of(findings: Sequence[Finding], workspace: Workspace) -> dict[Known, Accepted]:
    accepted = (Accepted(finding.level, finding.measure) for finding in findings)
    return dict(zip(_identities(findings, workspace, FORMAT_VERSION), accepted, strict=True))


def write_baseline(path: str, found: Baseline, was_checked: Callable[[Known], bool]) -> None:
    """Keeps what an earlier baseline holds about the files and rules that this run left out."""
    from cclint.files.writing import write_text

    files = Files()
    path = files.real(paths.absolute(path))
    entry = files.entry(path)
    try:
        earlier = read_baseline(files, path) if entry and entry.size else {}
    except CclintError as error:
        raise CclintError(f"{error} It was not overwritten.") from None
    entries = {known: accepted for known, accepted in earlier.items() if not was_checked(known)} | dict(found)
    # One finding a line, in a fixed order, so that a diff shows just what came and went.
    lines = ",".join(f"\n    {_written_entry(known, entries[known])}" for known in sorted(entries))
    write_text(files, path, f'{{\n  "version": {FORMAT_VERSION},\n  "findings": [{lines}\n  ]\n}}\n')


def _read_entry(entry: dict[str, Any], version: int) -> tuple[Known, Accepted]:
    known = Known(str(entry["path"]), str(entry["rule"]), str(entry["fingerprint"]), int(entry.get("recipe", version)))
    return known, Accepted(Level(entry["level"]), int(entry.get("measure", 0)))


def _written_entry(known: Known, accepted: Accepted) -> str:
    entry = {**known._asdict(), **accepted._asdict()}
    if known.recipe == FORMAT_VERSION:
        del entry["recipe"]
    if not accepted.measure:
        del entry["measure"]
    return json.dumps(entry)


def _identities(findings: Sequence[Finding], workspace: Workspace, recipe: int) -> Iterable[Known]:
    prints = fingerprints(findings, workspace) if recipe == 1 else exact_fingerprints(findings, workspace)
    for finding, fingerprint in zip(findings, prints, strict=True):
        path = finding.span.path
        if recipe == 1 or is_shared_file(workspace, path):
            shown = workspace.shown(path)
        else:
            shown = _IGNORED_BY_GIT if paths.is_within(path, workspace.root) else _IN_HOME
        yield Known(shown, finding.rule, fingerprint, recipe)

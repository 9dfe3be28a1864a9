"""The findings that a team has accepted for now."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from cclint.claude.workspace import Workspace
from cclint.engine.fingerprints import fingerprints
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.overlay import Content
from cclint.files.view import Files
from cclint.finding import Finding, Level

FORMAT_VERSION = 1


class Known(NamedTuple):
    path: str
    rule: str
    fingerprint: str


Baseline = Mapping[Known, Level]


def read_baseline(files: Files, path: str) -> dict[Known, Level]:
    if not files.may_read(path):
        raise CclintError(f"the baseline {path} lies outside the project. Name it with `--baseline` to use it.")
    source = files.read(path)
    if source is None:
        reason = files.unreadable.get(files.real(path), "there is no such file. `--write-baseline` makes one")
        raise CclintError(f"the baseline {path} cannot be read: {reason}.")
    try:
        document = json.loads(files.store.read(source.path) if source.is_cut else source.text)
        if document["version"] != FORMAT_VERSION:
            raise CclintError(f"this cclint reads baselines of version {FORMAT_VERSION}. Upgrade it to read {path}.")
        entries = document["findings"]
        return {Known(*(str(entry[key]) for key in Known._fields)): Level(entry["level"]) for entry in entries}
    except (ValueError, RecursionError) as error:
        raise CclintError(f"the baseline {path} is damaged: {error}.") from None
    except (KeyError, TypeError):
        raise CclintError(f"{path} is not a cclint baseline.") from None


def new_findings(findings: Sequence[Finding], workspace: Workspace, baseline: Baseline) -> list[Finding]:
    """Those that the baseline lacks, or that have become graver."""
    known = zip(findings, _identities(findings, workspace), strict=True)
    return [new for new, identity in known if identity not in baseline or new.level.rank < baseline[identity].rank]


def baseline_of(findings: Sequence[Finding], workspace: Workspace) -> dict[Known, Level]:
    return dict(zip(_identities(findings, workspace), (finding.level for finding in findings), strict=True))


def write_baseline(path: str, found: Baseline, was_checked: Callable[[Known], bool]) -> None:
    """Keeps what an earlier baseline holds about the files and rules that this run left out."""
    from cclint.files.writing import write_all

    files = Files()
    path = files.real(paths.absolute(path))
    entry = files.entry(path)
    earlier = read_baseline(files, path) if entry and entry.size else {}
    entries = {known: level for known, level in earlier.items() if not was_checked(known)} | dict(found)
    # One finding a line, in a fixed order, so that a diff shows just what came and went.
    lines = ",".join(f"\n    {json.dumps({**known._asdict(), 'level': entries[known]})}" for known in sorted(entries))
    text = f'{{\n  "version": {FORMAT_VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
    write_all(files, {path: Content.new(text.encode(), permissions=entry.permissions if entry else None)})


def _identities(findings: Sequence[Finding], workspace: Workspace) -> Iterable[Known]:
    for finding, fingerprint in zip(findings, fingerprints(findings, workspace), strict=True):
        yield Known(workspace.shown(finding.span.path), finding.rule, fingerprint)

"""The Python API. `cclint` itself exports it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cclint.claude.facts.releases import Release
from cclint.config import Config
from cclint.engine import run
from cclint.engine.targets import open_targets
from cclint.errors import CclintError
from cclint.report.safe import safe

__all__ = ["CclintError", "Finding", "lint"]


@dataclass(frozen=True, kw_only=True)
class FindingRecord:
    """A finding as plain values, as in `--format json`.

    Lines and columns count from 1, and the end column is exclusive.
    """

    rule: str
    level: Literal["error", "warning", "note"]
    message: str
    help: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int


Finding = FindingRecord  # its public name


def lint(
    path: str | os.PathLike[str] = ".",
    *,
    user: bool = False,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    claude_version: str | None = None,
) -> list[FindingRecord]:
    """Lints the project around `path` under its own settings, as `cclint check` does.

    Raises CclintError where the command would exit with 2.
    """

    def adjust(config: Config) -> Config:
        release = Release.parse(claude_version) if claude_version else config.claude_version
        return config.choosing(select, ignore)._replace(claude_version=release)

    (target,) = open_targets([os.fspath(path)], user=user, adjust=adjust)
    outcome = run.lint(target)
    for crash in outcome.crashes:
        raise CclintError(str(crash)) from crash.error
    return [
        FindingRecord(
            rule=finding.rule,
            level=finding.level.value,
            message=safe(finding.message),
            help=safe(finding.help),
            path=target.workspace.shown(finding.span.path),
            line=finding.span.position.line,
            column=finding.span.position.column,
            end_line=finding.span.end_position.line,
            end_column=finding.span.end_position.column,
        )
        for finding in outcome.findings
    ]

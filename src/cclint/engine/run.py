"""Runs the selected rules on a target."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cclint.checks.rule import Context, Rule
from cclint.engine.registry import selected_rules
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.tree import ignore_matcher
from cclint.finding import Finding, Level


class Crash(NamedTuple):
    """A fault of cclint's own."""

    rule: str
    error: Exception


class Outcome(NamedTuple):
    target: Target
    findings: list[Finding]  # in the order of files and lines
    crashes: list[Crash]

    @property
    def failed(self) -> bool:
        failing = (Level.ERROR, Level.WARNING) if self.target.config.strict else (Level.ERROR,)
        return any(finding.level in failing for finding in self.findings)


def lint(target: Target, only: str | None = None) -> Outcome:
    """With `only`, runs just the file rules, on the file with that real path."""
    context = Context(target.project, target.config)
    findings: list[Finding] = []
    crashes = []
    for rule in selected_rules(target.config):
        try:
            findings += _findings_of(rule, context, only) if rule.per_file or only is None else ()
        except Exception as error:  # one rule's fault must not silence the others
            crashes.append(Crash(rule.id, error))
    is_excluded = _exclusion(target)
    reported = {path for path in {f.span.path for f in findings} if target.covers(path) and not is_excluded(path)}
    distinct = {_order(finding): finding for finding in reversed(findings) if finding.span.path in reported}
    return Outcome(target, [distinct[key] for key in sorted(distinct)], crashes)


def _findings_of(rule: Rule, context: Context, only: str | None) -> Iterable[Finding]:
    level = context.config.levels.get(rule.id)
    return (finding._replace(rule=rule.id, level=level or finding.level) for finding in rule.run(context, only))


def _order(finding: Finding) -> tuple[str, int, str, str]:
    return finding.span.path, finding.span.start, finding.rule, finding.message


def _exclusion(target: Target) -> Callable[[str], bool]:
    if not target.config.exclude:
        return lambda path: False
    folder, matches = target.config.folder or target.workspace.root, ignore_matcher(target.config.exclude)
    return lambda path: paths.is_within(path, folder) and bool(matches(paths.relative(path, folder)))

"""What the settings and comments of a project keep out of its report."""

from __future__ import annotations

from typing import NamedTuple

from cclint.engine.levels import as_meant
from cclint.engine.registry import expand
from cclint.engine.run import Outcome, exclusion, lint
from cclint.finding import Finding


class Hidden(NamedTuple):
    counts: dict[str, int]  # of the findings that are left out, by what leaves them out
    lowered: int  # findings that are shown, at a lower level than their own
    everything: list[Finding]  # what would be reported if nothing were hidden or lowered


def hidden_findings(outcome: Outcome) -> Hidden:
    target, config = outcome.target, outcome.target.config
    lifted = config._replace(select=(), ignore=(), exclude=(), levels={})
    whole = lint(target._replace(config=lifted, baseline=None)) if lifted != config or outcome.baselined else outcome
    everything = [*whole.findings, *(as_meant(finding, target.project) for finding in whole.suppressed)]
    everything = [finding for finding in everything if not outcome.plugin_of(finding)]
    wanted, ignored = expand(config.select), expand(config.ignore)
    chosen = [finding for finding in everything if finding.rule in wanted or not wanted]
    ran = [finding for finding in chosen if finding.rule not in ignored]
    is_excluded = exclusion(target)
    counts = {
        "the baseline": outcome.baselined,
        "`select`": len(everything) - len(chosen),
        "`ignore`": len(chosen) - len(ran),
        "`exclude`": sum(is_excluded(finding.span.path) for finding in ran),
        "suppressions": len(outcome.suppressed),
    }
    own_levels = {_identity(finding): finding.level for finding in whole.findings}
    lowered = sum(one.level.rank > own_levels.get(_identity(one), one.level).rank for one in outcome.findings)
    return Hidden({cause: count for cause, count in counts.items() if count}, lowered, everything)


def _identity(finding: Finding) -> tuple[str, str, int, str]:
    return finding.rule, finding.span.path, finding.span.start, finding.message

"""The one place where a finding gets its level."""

from cclint.checks.rule import Rule
from cclint.finding import Evidence, Finding, Impact, Level


def graded(finding: Finding, rule: Rule) -> Finding:
    return finding._replace(rule=rule.id, level=_level(finding, rule))


def _level(finding: Finding, rule: Rule) -> Level:
    """An error takes both proof and a loss."""
    if finding.impact is Impact.ADVICE:
        return Level.NOTE
    if rule.level is Level.ERROR and (finding.evidence is Evidence.SUSPECTED or finding.impact is Impact.REDUCED):
        return Level.WARNING
    return rule.level

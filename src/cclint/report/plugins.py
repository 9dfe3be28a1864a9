"""Findings in installed plugins, which their user can only keep or turn off."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cclint.claude.plugins.parts import Plugin
from cclint.engine.run import Outcome
from cclint.finding import Finding, Level
from cclint.phrases import counted, listed

NOT_YOURS = "Only its author can fix a plugin, so these fail no run."


def folded_into(finding: Finding, outcome: Outcome) -> Plugin | None:
    """A rule that is selected by its id is shown in full."""
    return None if finding.rule in outcome.target.config.select else outcome.plugin_of(finding)


def by_plugin(findings: Iterable[Finding], outcome: Outcome) -> dict[Plugin, list[Finding]]:
    """Those that lie in a plugin, the gravest first."""
    groups: dict[Plugin, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.level.rank):
        if plugin := outcome.plugin_of(finding):
            groups.setdefault(plugin, []).append(finding)
    return groups


def folded(outcome: Outcome) -> dict[Plugin, list[Finding]]:
    return by_plugin((finding for finding in outcome.findings if folded_into(finding, outcome)), outcome)


def in_short(findings: Sequence[Finding]) -> str:
    counts = ", ".join(counted(count, level) for level, count in Counter(one.level for one in findings).items())
    return f"{counts} ({listed(list(dict.fromkeys(finding.rule for finding in findings)), most=2)})"


def for_ci(finding: Finding, outcome: Outcome) -> Finding:
    """CI counts every error against the project, so one in a plugin becomes a note that says whose it is."""
    if plugin := outcome.plugin_of(finding):
        return finding._replace(level=Level.NOTE, message=f"In the installed plugin {plugin.name}: {finding.message}")
    return finding

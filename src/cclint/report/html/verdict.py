"""The grade of a project, with all that a reader needs in order to trust it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.engine.hidden import hidden_findings
from cclint.engine.run import Outcome
from cclint.phrases import counted, listed
from cclint.report.html.score import Score, score


class Verdict(NamedTuple):
    score: Score  # without the findings in installed plugins, which only their authors can fix
    is_graded: bool  # False where there is no configuration
    caveat: str  # what is hidden from the score, or nothing

    def __str__(self) -> str:
        if not self.is_graded:
            return "no grade, since no Claude Code configuration was found"
        return f"grade {self.score.grade}, {self.score.points} out of 100"


def verdict_of(outcome: Outcome) -> Verdict:
    target = outcome.target
    own = [finding for finding in outcome.findings if not outcome.plugin_of(finding)]
    is_graded = any(target.covers(source.path) for source in target.project.sources)
    return Verdict(score(own), is_graded, " ".join(_caveats(outcome, is_graded)))


def _caveats(outcome: Outcome, is_graded: bool) -> Iterator[str]:
    hidden = hidden_findings(outcome)
    if hidden.counts:
        causes = [f"{count:,} by {cause}" for cause, count in hidden.counts.items()]
        yield f"{counted(sum(hidden.counts.values()), 'finding is', 'findings are')} hidden: {listed(causes)}."
    if hidden.lowered:
        yield f"`levels` lowers {counted(hidden.lowered, 'finding')}."
    if is_graded and (hidden.counts or hidden.lowered):
        whole = score(hidden.everything)
        yield f"Counted in full, the grade is {whole.grade}, {whole.points} out of 100."

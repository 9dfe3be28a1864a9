"""Says what `--since` leaves out."""

from collections.abc import Sequence

from cclint.engine.run import Outcome
from cclint.phrases import counted
from cclint.report.safe import safe


def since_notice(outcomes: Sequence[Outcome]) -> str:
    """A sentence, or nothing without `--since`."""
    earlier = next((outcome.target.since for outcome in outcomes if outcome.target.since), None)
    if earlier is None:
        return ""
    left_out = counted(sum(outcome.not_new for outcome in outcomes), "finding")
    return f"Left out: {left_out} that {safe(earlier.revision)} already had."

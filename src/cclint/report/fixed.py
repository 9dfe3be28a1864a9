"""Says what `--fix` did."""

from collections.abc import Iterator, Sequence

from cclint.claude.workspace import Workspace
from cclint.engine.contract.trial import Step
from cclint.engine.fixing import Plan
from cclint.phrases import counted
from cclint.syntax.secrets import masked_about

_LISTED = 20


def fixed_lines(written: Sequence[Step], workspace: Workspace, tokens_saved: int) -> Iterator[str]:
    for finding, fix, _ in written[:_LISTED]:
        yield f"Fixed {finding.rule} in {workspace.shown(finding.span.path)}: {fix.title}"
    if len(written) > _LISTED:
        yield f"…and {len(written) - _LISTED:,} more."
    if written:
        saving = f" Each request now saves about {counted(tokens_saved, 'token')}." if tokens_saved > 0 else ""
        yield f"Applied {counted(len(written), 'fix', 'fixes')}.{saving}"


def withheld_lines(plan: Plan) -> Iterator[str]:
    for finding, reason in plan.withheld:
        reason = masked_about(finding.span, reason)
        yield f"The fix for {finding.rule} in {plan.before.workspace.shown(finding.span.path)} is withheld: {reason}."

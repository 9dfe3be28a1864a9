"""What `cclint check` does for `--fix` and `--diff`."""

from collections.abc import Callable, Sequence

from cclint.cli.output import complain, emit, tell
from cclint.cost.startup import startup
from cclint.engine.fixing import plan_fixes, write_fixes
from cclint.engine.run import Outcome, lint
from cclint.engine.targets import Target
from cclint.files.store import Disk
from cclint.report.diff import render_diff
from cclint.report.fixed import fixed_lines, withheld_lines


def show_fixes(outcomes: Sequence[Outcome], unsafe: bool, output: str | None) -> None:
    plans = [plan_fixes(outcome, unsafe) for outcome in outcomes]
    if diff := "\n".join(render_diff(plan) for plan in plans if plan.contents):
        emit(diff, output)
    else:
        tell("There is nothing to fix." if unsafe else "There is no safe fix. `--unsafe-fixes` adds the others.")
    for line in (line for plan in plans for line in withheld_lines(plan)):
        tell(line)


def apply_fixes(outcome: Outcome, unsafe: bool, say: Callable[[str], None]) -> tuple[Outcome, bool]:
    """What is left to report, and whether every write went through."""
    plan = plan_fixes(outcome, unsafe)
    tokens_before = _tokens(plan.before) if plan.steps else 0  # files are read lazily, so count before writing
    written, errors = write_fixes(plan)
    for line in withheld_lines(plan):
        tell(line)
    for error in errors:
        complain(f"{plan.before.workspace.shown(error.path)} was not fixed: {error.reason}.")
    if written:
        outcome = lint(outcome.target.over(Disk()))
        for line in fixed_lines(written, plan.before.workspace, tokens_before - _tokens(outcome.target)):
            say(line)
    return outcome._replace(crashes=[*plan.crashes, *outcome.crashes]), not errors


def _tokens(target: Target) -> int:
    return startup(target.session).total_tokens

"""Hooks that were not followed to their end, for the rule `limit-reached`."""

from collections.abc import Iterator

from cclint.checks.hook_scripts.crashes import fault_in
from cclint.checks.hook_scripts.runs import Run, runs
from cclint.checks.rule import ADVICE, PROVEN
from cclint.claude.project import Project
from cclint.finding import Finding
from cclint.scripts.model import (
    MAX_LINE,
    MAX_NESTED_RUNS,
    MAX_STEPS,
    MAX_STEPS_FOR_ALL,
    MAX_VALUES,
    MISSING,
    Limit,
    Site,
)
from cclint.scripts.values import MAX_PIECES, MAX_TEXT
from cclint.syntax.shell import Shell
from cclint.syntax.shell_balance import syntax_fault

_REASONS = {
    Limit.STEPS: f"it takes more than {MAX_STEPS:,} steps",
    Limit.STEPS_FOR_ALL: f"the project's hooks together take more than {MAX_STEPS_FOR_ALL:,} steps",
    Limit.DEPTH: "its code is nested too deeply",
    Limit.LINE: f"it has a line of more than {MAX_LINE:,} characters",
    Limit.STREAMS: "it replaces its own output streams",
    Limit.VALUES: f"a variable or its exit code can be set in more than {MAX_VALUES:,} ways",
    Limit.TEXT: f"it builds text of more than {MAX_TEXT:,} characters or {MAX_PIECES:,} parts",
    Limit.NESTED_RUNS: f"it starts itself more than {MAX_NESTED_RUNS} levels deep",
}
_REMEDY = "Test the hook by hand, with an event as JSON on its standard input."


def unfollowed_hooks(project: Project) -> Iterator[Finding]:
    """A large script is no fault, so these are notes."""
    for run in runs(project):
        span, stopped_by = run.handler.fields.get("command", run.handler).span, run.does.stopped_by
        if stopped_by:
            message = f"cclint did not check what this command does, because {_REASONS[stopped_by]}."
            yield Finding(PROVEN, span, message, _REMEDY, impact=ADVICE)
        elif what := _passed_over(run):
            message = f"cclint did not check all that this command does, because it runs {what}."
            yield Finding(PROVEN, span, message, _REMEDY, impact=ADVICE)
        elif reasons := [_REASONS[limit] for limit in Limit if limit in run.does.blurred_by]:
            message = f"cclint checked only part of what this command does, because {' and '.join(reasons)}."
            yield Finding(PROVEN, span, message, _REMEDY, impact=ADVICE)


def _passed_over(run: Run) -> str | None:
    """Code of the hook's own that was not read. What is missing, or surely does not parse, is for other rules."""
    if run.handler.string_at("shell") == "powershell":
        return "PowerShell"
    if "${user_config." in (run.handler.string_at("command") or "") and not run.handler.get("args"):
        return None  # Claude Code refuses to run it
    unparsed = [site.place for site in run.does.unparsed]
    for site, what, unread in run.does.gaps:
        if unread and not what.endswith(MISSING) and not (site.place in unparsed and _is_faulty(site)):
            return what
    return None


def _is_faulty(program: Site) -> bool:
    code = program.place.code
    return bool(syntax_fault(Shell(code.text, code.locate)) if program.language == "shell" else fault_in(program))

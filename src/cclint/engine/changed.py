"""The errors that uncommitted changes bring."""

from cclint.engine.baseline import baseline_of, new_findings
from cclint.engine.run import Outcome, lint
from cclint.engine.targets import Target
from cclint.errors import CclintError
from cclint.files.revision import Repository
from cclint.finding import Finding, Level


def uncommitted_errors(target: Target) -> Outcome:
    """Those in a file that differs from HEAD, and those that HEAD did not have. With no commit, that is all."""
    outcome = lint(target)
    errors = [finding for finding in outcome.findings if finding.level is Level.ERROR]
    if not errors:
        return outcome._replace(findings=[])
    try:
        repository = Repository(target.workspace.root)
        committed = target.over(repository.at(repository.commit("HEAD")))
    except CclintError:
        return outcome._replace(findings=errors)
    new = new_findings(errors, target.workspace, baseline_of(lint(committed).findings, committed.workspace))
    return outcome._replace(findings=[error for error in errors if error in new or _is_edited(error, committed)])


def _is_edited(error: Finding, committed: Target) -> bool:
    """By lines, since git may convert line ends."""
    before = committed.workspace.files.read(error.span.path)
    return before is None or before.text.splitlines() != error.span.source.text.splitlines()

"""Findings as diagnostics, and their fixes as code actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from lsprotocol import types

from cclint.edits.suppressions import suppress
from cclint.engine.fixing import does_harm, plan_fixes
from cclint.engine.run import Outcome
from cclint.files.changes import saved_text
from cclint.finding import Change, Create, Edit, Finding, Fix, Level, MakeExecutable, Move
from cclint.lsp.abilities import Abilities
from cclint.lsp.places import Places
from cclint.report.safe import safe
from cclint.source import Source, Span

FIX_ALL = "source.fixAll.cclint"
MAKE_EXECUTABLE = "cclint.makeExecutable"  # a workspace edit cannot change a file's mode

_SEVERITIES = {
    Level.ERROR: types.DiagnosticSeverity.Error,
    Level.WARNING: types.DiagnosticSeverity.Warning,
    Level.NOTE: types.DiagnosticSeverity.Information,
}

_Operation = types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile


def diagnostic(finding: Finding, places: Places, can: Abilities) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(places.location(span), safe(label)) for span, label in finding.related
    ]
    return types.Diagnostic(
        range=places.range(finding.span),
        message="\n".join(filter(None, (safe(finding.message), safe(finding.help)))),
        severity=_SEVERITIES[finding.level],
        code=finding.rule,
        source="cclint",
        related_information=related if related and can.related_places else None,
    )


def quick_fixes(outcome: Outcome, selection: Span, places: Places, can: Abilities) -> Iterator[types.CodeAction]:
    """For the findings on the selected lines: each one's fix, and then the ways to suppress them."""
    first, last = selection.position.line, selection.end_position.line
    here = [
        finding
        for finding in outcome.findings
        if finding.span.path == selection.path
        and finding.span.position.line <= last
        and first <= finding.span.end_position.line
    ]
    for finding in here:
        fix = finding.fix() if finding.fix else None
        if fix and all(_can_make(change, can) for change in fix.changes) and not does_harm(outcome, finding, fix):
            yield _action(fix if fix.safe else fix._replace(title=f"{fix.title} (unsafe)"), finding, places, can)
    yield from (_action(fix, finding, places, can) for finding in here if (fix := suppress(finding)))


def fix_all(outcome: Outcome, source: Source, places: Places, can: Abilities) -> Iterator[types.CodeAction]:
    """The safe fixes that touch this file alone."""
    plan = plan_fixes(outcome, unsafe=False, only=source.path)
    if fixed := plan.after.target.workspace.files.read(source.path) if plan.steps else None:
        edit = _text_edit(places.uri(source.path), [types.TextEdit(places.range(source.whole), fixed.text)])
        yield types.CodeAction("Apply all safe cclint fixes", FIX_ALL, edit=_workspace_edit([edit], can))


def _can_make(change: Change, can: Abilities) -> bool:
    """No workspace edit can make a link, change a file's encoding, or keep a new file private."""
    if isinstance(change, Create):
        return "create" in can.file_operations and change.permissions is None
    if isinstance(change, Move):
        return "rename" in can.file_operations
    return isinstance(change, Edit | MakeExecutable)


def _action(fix: Fix, finding: Finding, places: Places, can: Abilities) -> types.CodeAction:
    to_run = [
        change.path
        for change in fix.changes
        if isinstance(change, MakeExecutable) or (isinstance(change, Create) and change.executable)
    ]
    operations = list(_operations(fix.changes, places))
    return types.CodeAction(
        title=safe(fix.title),
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[diagnostic(finding, places, can)],
        is_preferred=fix.safe if can.preferred_actions else None,
        edit=_workspace_edit(operations, can) if operations else None,
        command=types.Command("Make executable", MAKE_EXECUTABLE, arguments=to_run) if to_run else None,
    )


def _workspace_edit(operations: Sequence[_Operation], can: Abilities) -> types.WorkspaceEdit:
    """Only `documentChanges` can hold a file operation, so an editor that offers one takes them, as Neovim does."""
    edits = [one for one in operations if isinstance(one, types.TextDocumentEdit)]
    if can.document_changes or len(edits) < len(operations):
        return types.WorkspaceEdit(document_changes=operations)
    return types.WorkspaceEdit(changes={one.text_document.uri: cast(list[types.TextEdit], one.edits) for one in edits})


def _operations(changes: Sequence[Change], places: Places) -> Iterator[_Operation]:
    """Edits first, since they name a file by its path before any move."""
    edits: dict[str, list[types.TextEdit]] = {}
    for change in changes:
        if isinstance(change, Edit):
            edits.setdefault(change.span.path, []).append(types.TextEdit(places.range(change.span), saved_text(change)))
    yield from (_text_edit(places.uri(path), its_edits) for path, its_edits in edits.items())
    for change in changes:
        if isinstance(change, Move):
            yield types.RenameFile(places.uri(change.path), places.uri(change.to))
    for change in changes:
        if isinstance(change, Create):
            start = places.range(Source(change.path).whole)
            yield types.CreateFile(places.uri(change.path))
            yield _text_edit(places.uri(change.path), [types.TextEdit(start, change.text)])


def _text_edit(uri: str, edits: Sequence[types.TextEdit]) -> types.TextDocumentEdit:
    return types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri), edits)

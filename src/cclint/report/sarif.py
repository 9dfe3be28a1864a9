"""Findings as SARIF 2.1.0, within what GitHub code scanning accepts."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from cclint import __version__
from cclint.checks.rule import Rule
from cclint.engine.fingerprints import fingerprints
from cclint.engine.pages import page
from cclint.engine.registry import find_rule
from cclint.engine.run import Outcome
from cclint.files import paths
from cclint.files.changes import saved_text
from cclint.finding import Edit, Finding, Fix
from cclint.report.personal import left_out_notice
from cclint.report.plugins import for_ci
from cclint.report.safe import masked_edit, safe
from cclint.report.sarif_objects import sarif, to_json
from cclint.report.since import since_notice
from cclint.source import Span

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MAX_RESULTS = 25_000  # GitHub rejects a run with more
_MAX_DESCRIPTION = 1024


def render_sarif(outcomes: Sequence[Outcome]) -> str:
    found = [
        (for_ci(finding, outcome), fingerprint, outcome)
        for outcome in outcomes
        for finding, fingerprint in zip(
            outcome.findings, fingerprints(outcome.findings, outcome.target.workspace), strict=True
        )
    ]
    kept = found if len(found) <= MAX_RESULTS else sorted(found, key=lambda one: one[0].level.rank)[:MAX_RESULTS]
    rule_ids = sorted({finding.rule for finding, _, _ in kept})
    rules = [_descriptor(find_rule(id)) for id in rule_ids]
    run = sarif(
        "Run",
        tool=sarif("Tool", driver=sarif("ToolComponent", name="cclint", semantic_version=__version__, rules=rules)),
        results=[_result(*one, rule_ids.index(one[0].rule)) for one in kept],
        column_kind="unicodeCodePoints",
        invocations=_invocations(outcomes, len(found) - len(kept)),
    )
    log = sarif("SarifLog", schema_uri=SCHEMA, version="2.1.0", runs=[run])
    return json.dumps(log, default=to_json, separators=(",", ":"))


def _invocations(outcomes: Sequence[Outcome], left_out: int) -> list[object] | None:
    crashed = [crash.rule for outcome in outcomes for crash in outcome.crashes]
    notices = [("error", f"The rule {rule} crashed. This is a fault of cclint.") for rule in crashed]
    if left_out:
        notices.append(("warning", f"{left_out:,} of the least grave findings are left out, to stay within limits."))
    if notice := left_out_notice(*(outcome.target.workspace for outcome in outcomes)):
        notices.append(("note", notice))
    if notice := since_notice(outcomes):
        notices.append(("note", notice))
    if not notices:
        return None
    notifications = [sarif("Notification", level=level, message=_message(text)) for level, text in notices]
    return [sarif("Invocation", execution_successful=not crashed, tool_execution_notifications=notifications)]


def _descriptor(rule: Rule) -> object:
    about = page(rule.id)
    security = {"tags": ["security"], "security-severity": str(rule.security)} if rule.security else {}
    return sarif(
        "ReportingDescriptor",
        id=rule.id,
        name=rule.id.title().replace("-", ""),
        short_description=sarif("MultiformatMessageString", text=about.summary),
        full_description=sarif("MultiformatMessageString", text=about.explanation[:_MAX_DESCRIPTION]),
        help=sarif("MultiformatMessageString", text=about.text, markdown=about.text),
        default_configuration=sarif("ReportingConfiguration", level=rule.level),
        properties={"tags": ["claude-code"], "precision": "high", **security},
    )


def _result(finding: Finding, fingerprint: str, outcome: Outcome, rule_index: int) -> object:
    root, fix = outcome.target.workspace.root, finding.fix() if finding.fix else None
    properties: dict[str, object] = {"fix": {"title": safe(fix.title), "safe": fix.safe}} if fix else {}
    if plugin := outcome.plugin_of(finding):
        properties["installedPlugin"] = safe(plugin.name)
    related = [
        sarif("Location", id=number, physical_location=_place(span, root), message=_message(label))
        for number, (span, label) in enumerate(finding.related, 1)
    ]
    return sarif(
        "Result",
        rule_id=finding.rule,
        rule_index=rule_index,
        level=finding.level,
        message=_message(f"{finding.message} {finding.help}".strip()),
        locations=[sarif("Location", physical_location=_place(finding.span, root))],
        related_locations=related or None,
        # GitHub's upload action fills in its own key, and warns about every result that already has it.
        partial_fingerprints={"cclint/v1": fingerprint},
        fixes=_fixes(fix, finding.span, root) if fix else None,
        properties=properties or None,
    )


def _fixes(fix: Fix, fault: Span, root: str) -> list[object] | None:
    """SARIF can only edit text, and a fix with a secret masked in it would do damage."""
    edits = [one for one in fix.changes if isinstance(one, Edit) and masked_edit(one, fault) == saved_text(one)]
    if len(edits) < len(fix.changes):
        return None
    by_file: dict[str, list[object]] = {}
    for edit in sorted(edits, key=lambda edit: edit.span.start):
        inserted = sarif("ArtifactContent", text=saved_text(edit))
        replacement = sarif("Replacement", deleted_region=_region(edit.span), inserted_content=inserted)
        by_file.setdefault(edit.span.path, []).append(replacement)
    changes = [
        sarif("ArtifactChange", artifact_location=_artifact(path, root), replacements=replacements)
        for path, replacements in by_file.items()
    ]
    return [sarif("Fix", description=_message(fix.title), artifact_changes=changes)]


def _message(text: str) -> object:
    """Braces would be placeholders, and `[text](target)` a link."""
    text = safe(text).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return sarif("Message", text=text)


def _place(span: Span, root: str) -> object:
    return sarif("PhysicalLocation", artifact_location=_artifact(span.path, root), region=_region(span))


def _region(span: Span) -> object:
    start, end = span.position, span.end_position
    return sarif("Region", start_line=start.line, start_column=start.column, end_line=end.line, end_column=end.column)


def _artifact(path: str, root: str) -> object:
    if paths.is_within(path, root):
        return sarif("ArtifactLocation", uri=quote(paths.relative(path, root), errors="surrogateescape"))
    return sarif("ArtifactLocation", uri="file:///" + quote(path.lstrip("/"), safe="/:", errors="surrogateescape"))

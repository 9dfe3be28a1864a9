"""Findings for a terminal. The text is always coloured: the writer strips that where it is not wanted."""

from collections import Counter
from collections.abc import Iterator, Sequence

from click import style

from cclint.claude.workspace import Workspace
from cclint.engine.run import Outcome
from cclint.engine.targets import Target
from cclint.finding import Finding, Level
from cclint.phrases import counted, listed, money
from cclint.report.excerpt import Excerpt, columns, excerpt
from cclint.report.personal import left_out_notice
from cclint.report.plugins import NOT_YOURS, folded, folded_into, in_short
from cclint.report.safe import safe
from cclint.report.since import since_notice
from cclint.source import Span

COLOURS = {Level.ERROR: "red", Level.WARNING: "yellow", Level.NOTE: "cyan"}
_SHOWN_IN_FULL = {Level.ERROR: 5, Level.WARNING: 3, Level.NOTE: 1}  # for each rule, before the rest is folded
_PLACES_IN_FOLD = 3


def render_text(outcomes: Sequence[Outcome]) -> str:
    lines: list[str] = []
    for outcome in outcomes:
        if len(outcomes) > 1:
            lines += style(safe(outcome.target.workspace.root), bold=True, underline=True), ""
        lines += _plugins(outcome)
        lines += _findings(outcome)
    return "\n".join([*lines, _summary(outcomes), *_left_out(outcomes), *_fixable(outcomes)])


def _plugins(outcome: Outcome) -> Iterator[str]:
    """A line for each installed plugin, since its user can only keep it or turn it off."""
    if not (groups := folded(outcome)):
        return
    from cclint.engine.figures import project_plugins

    costs = {cost.name: cost for cost in project_plugins(outcome.target)}
    for plugin, findings in groups.items():
        cost = costs.get(plugin.name)
        tokens = f" It adds {counted(cost.tokens, 'token')} to every request" if cost else ""
        dollars = f", and cost {money(cost.dollars)} in the saved sessions" if cost and cost.dollars else ""
        label = style(f"plugin[{safe(plugin.name)}]", fg="blue", bold=True)
        yield f"{label}: {in_short(findings)}.{tokens}{dollars}{'.' if cost else ''}"
    yield from (f"{NOT_YOURS} `--select RULE` shows them in full.", "")


def _findings(outcome: Outcome) -> Iterator[str]:
    """The gravest come last, where the eye lands. A rule that was asked for by name is not folded."""
    workspace = outcome.target.workspace
    groups: dict[tuple[Level, str], list[Finding]] = {}
    own = (finding for finding in outcome.findings if not folded_into(finding, outcome))
    for finding in sorted(own, key=lambda finding: -finding.level.rank):
        groups.setdefault((finding.level, finding.rule), []).append(finding)
    for (level, rule), findings in groups.items():
        unfolded = rule in outcome.target.config.select or len(findings) == _SHOWN_IN_FULL[level] + 1
        shown = len(findings) if unfolded else _SHOWN_IN_FULL[level]
        for finding in findings[:shown]:
            yield from _finding(finding, workspace)
        if folded := findings[shown:]:
            yield f"{_label(level, rule)}: {len(folded):,} more. `cclint --select {rule}` shows them all."
            yield from (f"  {_dim('-->')} {_place(finding.span, workspace)}" for finding in folded[:_PLACES_IN_FOLD])
            if len(folded) > _PLACES_IN_FOLD:
                yield f"  {_dim('...')}"
            yield ""


def _finding(finding: Finding, workspace: Workspace) -> Iterator[str]:
    spans = [finding.span, *(related.span for related in finding.related)]
    gutter = " " * max(len(str(span.position.line)) for span in spans)
    yield f"{_label(finding.level, finding.rule)}: {style(safe(finding.message), bold=True)}"
    yield f"{gutter}{_dim('-->')} {_place(finding.span, workspace)}"
    yield from _snippet(excerpt(finding.span, workspace), gutter, "^", COLOURS[finding.level], "")
    for span, label in finding.related:
        yield f"{gutter}{_dim(':::')} {_place(span, workspace)}"
        yield from _snippet(excerpt(span, workspace), gutter, "-", "blue", label)
    if finding.help:
        yield f"{gutter} {_dim('=')} {style('help', bold=True)}: {safe(finding.help)}"
    if fix := finding.fix() if finding.fix else None:
        yield f"{gutter} {_dim('=')} {style('fix' if fix.safe else 'unsafe fix', bold=True)}: {safe(fix.title)}"
    yield ""


def _snippet(shown: Excerpt | None, gutter: str, mark: str, colour: str, label: str) -> Iterator[str]:
    if shown:
        underline = f"{mark * max(columns(shown.marked), 1)} {safe(label)}".rstrip()
        yield f"{gutter} {_dim('|')}"
        yield f"{_dim(f'{shown.line:>{len(gutter)}} |')} {shown.before}{shown.marked}{shown.after}".rstrip()
        yield f"{gutter} {_dim('|')} {' ' * columns(shown.before)}{style(underline, fg=colour, bold=True)}"


def _summary(outcomes: Sequence[Outcome]) -> str:
    levels = Counter(one.level for outcome in outcomes for one in outcome.findings if not outcome.plugin_of(one))
    in_plugins = sum(len(outcome.findings) for outcome in outcomes) - levels.total()
    apart = f", apart from {in_plugins:,} in installed plugins" if in_plugins else ""
    files = sum(_checked_files(outcome.target) for outcome in outcomes)
    if not levels:
        if not files:
            are_files = all(outcome.target.named_files() for outcome in outcomes)
            return "No file was checked." if are_files else "No Claude Code configuration was found here."
        verdict = "No new problems" if any(outcome.target.since for outcome in outcomes) else "No problems"
        return f"{style(verdict, fg='green', bold=True)} in {counted(files, 'file')}{apart}."
    counts = [style(counted(levels[level], level), fg=COLOURS[level], bold=True) for level in Level if levels[level]]
    checked = f" ({counted(files, 'file')} checked)" if files else ""
    return f"Found {', '.join(counts)}{checked}{apart}. `cclint explain RULE` says more about a rule."


def _checked_files(target: Target) -> int:
    covered = {source.path for source in target.project.sources if target.covers(source.path)}
    return len(covered.union(path for path, is_read in target.named_files().items() if is_read))


def _left_out(outcomes: Sequence[Outcome]) -> Iterator[str]:
    if hidden := sum(outcome.baselined for outcome in outcomes):
        yield f"The baseline hides {counted(hidden, 'finding')}."
    if notice := since_notice(outcomes):
        yield f"{notice} {left_out_notice(*(outcome.target.workspace for outcome in outcomes))}".rstrip()


def _fixable(outcomes: Sequence[Outcome]) -> Iterator[str]:
    fixes = (finding.fix() for outcome in outcomes for finding in outcome.findings if finding.fix)
    by_safety = Counter(fix.safe for fix in fixes if fix)
    if by_safety:
        safe_ones = f"{counted(by_safety[True], 'safe fix', 'safe fixes')} with `--fix`"
        others = f"{counted(by_safety[False], 'unsafe fix', 'unsafe fixes')} with `--fix --unsafe-fixes`"
        offered = listed([offer for offer, is_safe in ((safe_ones, True), (others, False)) if by_safety[is_safe]])
        yield f"Available: {offered}. `--diff` shows the changes first."


def _label(level: Level, rule: str) -> str:
    return style(f"{level}[{rule}]", fg=COLOURS[level], bold=True)


def _place(span: Span, workspace: Workspace) -> str:
    return f"{safe(workspace.shown(span.path))}:{span.position.line}:{span.position.column}"


def _dim(text: str) -> str:
    return style(text, fg="blue", bold=True)

"""Runs the selected rules on a target."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from cclint.checks.files.unreadable import limit_reached, too_many
from cclint.checks.rule import MAX_FINDINGS, Context, Rule
from cclint.claude.plugins.parts import Plugin
from cclint.claude.project import Project
from cclint.engine.baseline import new_findings
from cclint.engine.levels import as_meant, graded, mistakes_the_scope
from cclint.engine.registry import UNUSED_SUPPRESSION, all_rules, rules_for, selected_among
from cclint.engine.suppressions import Suppressions
from cclint.engine.targets import Target
from cclint.errors import own_fault
from cclint.files import paths
from cclint.files.tree import ignore_matcher
from cclint.finding import Edit, Finding, Fix, Fixer, Level
from cclint.memo import remembered
from cclint.syntax.secrets import masked_about


class Crash(NamedTuple):
    """A fault of cclint's own."""

    rule: str
    error: Exception

    def __str__(self) -> str:
        return own_fault(f"the rule {self.rule}", self.error)


class Withheld(NamedTuple):
    """A fix that is not made."""

    finding: Finding
    reason: str


class Outcome(NamedTuple):
    target: Target
    findings: list[Finding]  # in the order of files and lines
    crashes: list[Crash]  # a fix that crashes is added when it is asked for
    baselined: int = 0  # findings left out because the baseline has them
    refused: Sequence[Withheld] = ()  # a fix of a file that must be left alone is added when it is asked for
    not_new: int = 0  # further findings left out because the revision of `--since` has them
    suppressed: Sequence[Finding] = ()  # left out for a comment or `per-path-ignores`

    @property
    def failed(self) -> bool:
        failing = (Level.ERROR, Level.WARNING) if self.target.config.strict else (Level.ERROR,)
        return any(finding.level in failing and not self.plugin_of(finding) for finding in self.findings)

    def plugin_of(self, finding: Finding) -> Plugin | None:
        """The installed plugin that a finding lies in. Only its author can fix that, so it fails no run."""
        plugins = _installed_plugins(self.target.project)
        return next((plugin for folder, plugin in plugins if paths.is_within(finding.span.path, folder)), None)


@remembered
def _installed_plugins(project: Project) -> list[tuple[str, Plugin]]:
    """Each with its real folder. Not those that the project holds, or that were named to be linted."""
    workspace, real = project.workspace, project.workspace.files.real
    store = real(paths.child(workspace.home.config, "plugins"))
    found = ((real(plugin.folder), plugin) for plugin in project.plugins) if workspace.includes_user else ()
    return [
        (folder, plugin)
        for folder, plugin in found
        if (paths.is_within(folder, store) or not paths.is_within(folder, workspace.root))
        and not any(paths.is_within(named, folder) or paths.is_within(named, store) for named in workspace.named)
    ]


# Hands the rules out one by one. It may leave out those that it knows to find nothing, or raise to end the run.
Schedule = Callable[[Sequence[Rule], Context], Iterable[Rule]]


def lint(target: Target, only: str | None = None, schedule: Schedule = lambda rules, _: rules) -> Outcome:
    """With `only`, runs just the file rules, on the file with that real path."""
    crashes: list[Crash] = []
    refused: list[Withheld] = []
    suppressions = Suppressions(target)
    context = Context(target.project, target.config)
    known = [] if only else rules_for(context)
    waived = set() if only else suppressions.named_rules()
    if only or waived:
        known = list(all_rules().values())
    selected = {rule.id for rule in selected_among(known, target.config) if rule.per_file or only is None}
    audited = UNUSED_SUPPRESSION.id in selected
    wanted = selected | waived if audited else selected
    rules = [rule for rule in known if rule.id in wanted and _applies(rule, target)]
    findings = run_rules(target, schedule(rules, context), crashes, only)
    judged = [(finding, suppressions.waives(finding)) for finding in findings]
    findings = [finding for finding, is_waived in judged if not is_waived]
    suppressed = _reported([one for one, is_waived in judged if is_waived and one.rule in selected], target)
    if audited:
        ran = {rule.id for rule in rules} - {UNUSED_SUPPRESSION.id, *(crash.rule for crash in crashes)}
        unused = [graded(finding, UNUSED_SUPPRESSION) for finding in suppressions.unused(ran)]
        findings += (finding for finding in unused if not suppressions.waives(finding))
    findings = [
        finding._replace(
            level=target.config.levels.get(finding.rule, finding.level), fix=_guarded(finding, target, crashes, refused)
        )
        for finding in map(_discreet, _reported(findings, target))
        if finding.rule in selected
    ]
    if not target.config.is_imposed:  # or a project could escape by what it calls a folder
        is_setting = target.config.was_read_from
        findings = [one for one in findings if not mistakes_the_scope(one, target.project)]
        findings = [one if is_setting(one.span.path) else as_meant(one, target.project) for one in findings]
    new = new_findings(findings, target.workspace, target.baseline) if target.baseline else findings
    outcome = Outcome(target, new, crashes, len(findings) - len(new), refused, suppressed=suppressed)
    if target.since is None:
        return outcome
    recent = set(map(id, target.since.new_among(findings, target.workspace)))
    reported = [finding for finding in new if id(finding) in recent]
    return outcome._replace(findings=reported, not_new=len(new) - len(reported))


def run_rules(target: Target, rules: Iterable[Rule], crashes: list[Crash], only: str | None = None) -> list[Finding]:
    """All that the rules find, before any setting has its say."""
    context = Context(target.project, target.config)
    findings: list[Finding] = []
    for rule in rules:
        try:
            findings += _capped(rule, rule.run(context, only))
        except Exception as error:  # one rule's fault must not silence the others
            crashes.append(Crash(rule.id, error))
    return findings


def _capped(rule: Rule, findings: Iterable[Finding]) -> Iterator[Finding]:
    counts: Counter[str] = Counter()
    for finding in findings:
        counts[finding.span.path] += 1
        if counts[finding.span.path] <= MAX_FINDINGS:
            yield graded(finding, rule)
        elif counts[finding.span.path] == MAX_FINDINGS + 1:
            yield graded(too_many(rule, finding.span), limit_reached)


def _applies(rule: Rule, target: Target) -> bool:
    return target.workspace.includes_user or not rule.needs_user


def _reported(findings: list[Finding], target: Target) -> list[Finding]:
    """Each once, in order, without those in files that were not asked about."""
    is_excluded = exclusion(target)
    covered = (path for path in {f.span.path for f in findings} if target.covers(path))
    # An unmet expectation stands in the settings file, but is about the project.
    reported = {path for path in covered if target.config.was_read_from(path) or not is_excluded(path)}
    distinct = {
        (f.span.path, f.span.start, f.rule, f.message): f for f in reversed(findings) if f.span.path in reported
    }
    return [distinct[key] for key in sorted(distinct)]


def _discreet(finding: Finding) -> Finding:
    """A rule may quote a secret without its key, and then no report could tell it for one."""

    def hide(sentence: str) -> str:
        for span in (finding.span, *(related.span for related in finding.related)):
            sentence = masked_about(span, sentence)
        return sentence

    def fix(fixer: Fixer) -> Fix | None:
        built = fixer()
        return built and built._replace(title=hide(built.title))

    return finding._replace(
        message=hide(finding.message),
        help=hide(finding.help),
        related=[one._replace(label=hide(one.label)) for one in finding.related],
        fix=finding.fix and partial(fix, finding.fix),
    )


def exclusion(target: Target) -> Callable[[str], bool]:
    if not target.config.exclude:
        return lambda path: False
    folder, matches = target.config.folder or target.workspace.root, ignore_matcher(target.config.exclude)
    return lambda path: paths.is_within(path, folder) and bool(matches(paths.relative(path, folder)))


def _guarded(finding: Finding, target: Target, crashes: list[Crash], refused: list[Withheld]) -> Fixer | None:
    """The finding's fix, built once, and only if it stays where cclint may write."""
    if (fixer := finding.fix) is None or finding.span.source.is_cut:
        return None

    @cache
    def build() -> Fix | None:
        from cclint.engine.reach import may_write, refusal

        try:
            fix = fixer()
        except Exception as error:
            crashes.append(Crash(finding.rule, error))
            return None
        if fix is None or all(isinstance(one, Edit) and one.text == one.span.text for one in fix.changes):
            return None
        if not all(may_write(target.project, path) for path in fix.paths):
            return None
        if reason := refusal(target.project, fix):
            refused.append(Withheld(finding, reason))
            return None
        return fix

    return build

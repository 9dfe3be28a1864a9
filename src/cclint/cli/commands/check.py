"""`cclint check`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from cclint.claude.facts.releases import NEWEST
from cclint.cli.output import complain, emit, refuse_configuration, refuse_link_out, tell, tell_if_unverified
from cclint.cli.overrides import Overrides
from cclint.config import Config
from cclint.engine import baseline
from cclint.engine.registry import all_rules, expand, selected_among
from cclint.engine.run import Outcome, lint
from cclint.engine.scout import worth_running
from cclint.engine.targets import Target, open_targets
from cclint.errors import CclintError
from cclint.phrases import counted, listed
from cclint.report.safe import safe

FORMATS = ("text", "json", "sarif", "github")
_SHARED_FORMATS = ("sarif", "github")
_FILE = click.Path(readable=False)


@click.command()
@click.argument("paths", nargs=-1, type=_FILE)
@click.option("--user", is_flag=True, help="Also lint ~/.claude, auto memory and installed plugins.")
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text", help="How to write findings.")
@click.option("--output", metavar="FILE", type=_FILE, help="Write them here, not to stdout.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--unsafe-fixes", is_flag=True, help="Add the fixes that can change behaviour. Review them.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--since", metavar="REV", help="Report and fix only what is new since this git revision.")
@click.option("--config", "config_file", metavar="FILE", type=_FILE, help="Use these settings, not the project's.")
@click.option("--managed-settings", metavar="FILE", type=_FILE, multiple=True, help="Apply this managed-settings.json.")
@click.option("--baseline", metavar="FILE", type=_FILE, help="Leave out the findings that this baseline has.")
@click.option("--write-baseline", metavar="FILE", type=_FILE, help="Record the present findings as a baseline.")
@click.option("--select", metavar="RULE", multiple=True, help="Run only these: ids, `hook-*` or `security`.")
@click.option("--ignore", metavar="RULE", multiple=True, help="Do not run these.")
@click.option("--exclude", metavar="PATTERN", multiple=True, help="Report nothing in these paths.")
@click.option("--level", metavar="RULE=LEVEL", multiple=True, help="Give a rule's findings this level.")
@click.option("--threshold", metavar="NAME=N", multiple=True, help="Set a threshold, such as memory-lines=300.")
@click.option("--claude-version", metavar="X.Y.Z", help=f"The Claude Code version to check for.  [default: {NEWEST}]")
def check(
    paths: tuple[str, ...],
    user: bool,
    format_name: str,
    output: str | None,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    write_baseline: str | None,
    since: str | None,
    config_file: str | None,
    managed_settings: tuple[str, ...],
    **flags: Any,
) -> None:
    """Lint the project that holds each path. For a file, report only its findings."""

    def adjust(config: Config) -> Config:
        config = Overrides(**flags).applied_to(config)
        return config._replace(baseline=None) if write_baseline else config

    if since is not None and write_baseline:
        raise CclintError("a baseline records all findings, so `--write-baseline` cannot be used with `--since`.")
    opened = open_targets(paths, user=user, adjust=adjust, config_file=config_file, managed_settings=managed_settings)
    refuse_configuration(output, *opened)
    tell_if_unverified(*opened)
    is_shared = format_name in _SHARED_FORMATS or since is not None
    targets = opened if since is None else _since(opened, since)
    if is_shared and not (fix or diff or write_baseline):
        targets = [target.for_sharing() for target in targets]
    outcomes = [lint(target, schedule=worth_running) for target in targets]
    _name_unchecked_files(opened, outcomes)
    _name_unselected_tables([] if flags["select"] else opened)
    all_written = True
    if diff:
        from cclint.cli.fixing import show_fixes

        show_fixes(outcomes, unsafe_fixes, output)
    elif fix:
        from cclint.cli.fixing import apply_fixes

        say = tell if output or format_name != "text" else lambda line: emit(safe(line))
        results = [apply_fixes(outcome, unsafe_fixes, say) for outcome in outcomes]
        outcomes, all_written = [outcome for outcome, _ in results], all(written for _, written in results)
    elif unsafe_fixes:
        tell("`--unsafe-fixes` changes nothing without `--fix` or `--diff`.")
    if write_baseline and not diff:
        _record(outcomes, write_baseline)
    elif not diff:
        render = getattr(import_module(f"cclint.report.{format_name}"), f"render_{format_name}")
        if is_shared and fix:
            outcomes = [_for_sharing(outcome) for outcome in outcomes]
        emit(render(outcomes), output)
    has_crashed = _name_crashes(outcomes)
    failed = not write_baseline and any(outcome.failed for outcome in outcomes)
    sys.exit(2 if has_crashed or not all_written else int(failed))


def _since(targets: Sequence[Target], revision: str) -> list[Target]:
    from cclint.engine.changed import since

    return [since(target, revision) for target in targets]


def _name_crashes(outcomes: Sequence[Outcome]) -> bool:
    """Whether there were any."""
    crashes = {crash.rule: crash for outcome in outcomes for crash in outcome.crashes}
    for crash in crashes.values():
        complain(str(crash))
    return bool(crashes)


def _name_unselected_tables(targets: Sequence[Target]) -> None:
    for config in (target.config for target in targets if target.config.select):
        selected = expand(config.select)
        if config.expect and "expectation-unmet" not in selected:
            tell("`[expect]` was not checked: `select` lacks `expectation-unmet`.")
        if config.policy and selected.isdisjoint(expand(["policy-*"])):
            tell("`[policy]` was not checked: `select` lacks `policy-*`.")


def _name_unchecked_files(targets: Sequence[Target], outcomes: Sequence[Outcome]) -> None:
    with_findings = {finding.span.path for outcome in outcomes for finding in outcome.findings}
    names = [
        target.workspace.shown(path)
        for target in targets
        for path, is_read in target.named_files().items()
        if not is_read and path not in with_findings
    ]
    if names:
        tell(
            f"{listed(names)} {'is' if len(names) == 1 else 'are'} not configuration that Claude Code reads. "
            "Name a folder to lint its project, or ask `cclint why FILE` what loads for a file."
        )


def _for_sharing(outcome: Outcome) -> Outcome:
    """Fixes have to see every file, so what is left is linted anew without the personal ones."""
    target = outcome.target.for_sharing()
    if target is outcome.target:
        return outcome
    shared = lint(target, schedule=worth_running)
    return shared._replace(crashes=[*outcome.crashes, *shared.crashes]) if outcome.crashes else shared


def _record(outcomes: Sequence[Outcome], path: str) -> None:
    found: dict[baseline.Known, baseline.Accepted] = {}
    for outcome in outcomes:
        found |= baseline.baseline_of(outcome.findings, outcome.target.workspace)
    targets = [outcome.target for outcome in outcomes]
    checked = [(one, {rule.id for rule in selected_among(all_rules().values(), one.config)}) for one in targets]

    def was_checked(known: baseline.Known) -> bool:
        return any(known.rule in rules and target.reaches(known.path) for target, rules in checked)

    refuse_link_out(path)
    baseline.write_baseline(path, found, was_checked)
    tell(f"Recorded {counted(len(found), 'finding')}. `--baseline {path}`, or the `baseline` setting, now hides them.")

"""Tells the faults that fixes cause from those that they only uncover."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cclint.checks.rule import Context
from cclint.engine.contract.trial import Harm, Trial
from cclint.engine.registry import rules_for
from cclint.engine.run import run_rules
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.finding import Finding, Level
from cclint.source import Source
from cclint.syntax.json import parse_json


def broken_files(trial: Trial) -> Iterator[Harm]:
    in_force = {file.source.path for file in trial.before.project.settings_files if not file.voided_by}
    for file in trial.after.project.settings_files:
        if file.voided_by and file.source.path in in_force:
            yield Harm(file.source.path, "Claude Code would ignore the whole file")
    for path, old in trial.old_texts.items():
        new = trial.new_texts.get(path)
        if new and _parses(old, trial.before) and not _parses(new, trial.after):
            yield Harm(path, "the file would no longer parse")


def new_errors(trial: Trial) -> Iterator[Harm]:
    known = Counter((error.rule, error.span.path) for error in _errors(trial.before))
    errors = _errors(trial.after)
    grown = Counter((error.rule, error.span.path) for error in errors) - known
    removed = [path for path, content in trial.contents.items() if content is None]
    # What is written for the sake of an error did not work before.
    repaired = {path for step in trial.steps if step.finding.level is Level.ERROR for path in step.paths}
    for error in errors:
        path, text, reason = error.span.path, error.span.text, f"it would cause the error {error.rule}"
        if (error.rule, path) not in grown:
            continue
        if path not in trial.contents:
            yield from (Harm(gone, reason) for gone in removed if paths.name(gone) in text)
            continue
        was_there = any(text in source.text for source in trial.old_texts.values())
        if not was_there or (path not in trial.old_texts and path not in repaired):
            yield Harm(path, reason)


def _errors(target: Target) -> list[Finding]:
    """By every rule, whatever the user has selected."""
    rules = (rule for rule in rules_for(Context(target.project, target.config)) if rule.level is Level.ERROR)
    return [finding for finding in run_rules(target, rules, []) if finding.level is Level.ERROR]


def _parses(source: Source, target: Target) -> bool:
    extension = paths.extension(source.path)
    if extension == "json":
        return not parse_json(source).faults
    if extension == "py":
        import ast

        try:
            ast.parse(source.text)
        except (SyntaxError, ValueError, RecursionError):
            return False
    if extension in ("sh", "bash"):
        from cclint.syntax.shell import parse_script

        return not parse_script(source).root.has_error
    return extension != "md" or target.workspace.frontmatter(source).fault is None

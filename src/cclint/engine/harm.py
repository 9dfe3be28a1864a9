"""Tells the faults that fixes cause from those that they only uncover."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from cclint.checks.rule import Context
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.body import inline_commands
from cclint.claude.skills.files import Skill
from cclint.engine.registry import rules_for
from cclint.engine.run import run_rules
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.overlay import Content
from cclint.finding import Finding, Level
from cclint.source import Source
from cclint.syntax.json import parse_json


class Harm(NamedTuple):
    path: str  # the changed file that is to blame
    reason: str


def harms(
    before: Target, after: Target, contents: Mapping[str, Content | None], mended: Collection[str]
) -> Iterator[Harm]:
    """`mended` holds the files written for the sake of an error: what they say did not work before."""
    old = {path: source for path in contents if (source := before.workspace.files.read(path))}
    in_force = {file.source.path for file in before.project.settings_files if not file.voided_by}
    for file in after.project.settings_files:
        if file.voided_by and file.source.path in in_force:
            yield Harm(file.source.path, "Claude Code would ignore the whole file")
    for path, source in old.items():
        new = after.workspace.files.read(path)
        if new and _parses(source, before) and not _parses(new, after):
            yield Harm(path, "the file would no longer parse")

    known = Counter((error.rule, error.span.path) for error in _errors(before))
    errors = _errors(after)
    grown = Counter((error.rule, error.span.path) for error in errors) - known
    removed = [path for path, content in contents.items() if content is None]
    for error in errors:
        path, text, reason = error.span.path, error.span.text, f"it would cause the error {error.rule}"
        if (error.rule, path) not in grown:
            continue
        if path not in contents:
            yield from (Harm(gone, reason) for gone in removed if paths.name(gone) in text)
        elif (path not in old and path not in mended) or not any(text in source.text for source in old.values()):
            yield Harm(path, reason)


def new_powers(before: Target, after: Target, changed: Collection[str]) -> Iterator[Harm]:
    """Fixes that are each safe can add up to more, as when one makes a file parse by the way."""
    for path in _powers(after) - _powers(before):
        reason = "it would start a command or allow something, which takes `--unsafe-fixes`"
        yield Harm(path if path in changed else next(iter(changed)), reason)


def _powers(target: Target) -> Counter[str]:
    """How many hooks, servers, inline commands and allow rules each file has in force."""
    sources: list[Source] = []
    for session in target.project.sessions:
        holders: list[Skill | Agent] = [*session.skills.values(), *session.agents.values()]
        sources += (hook.source for hook in session.hooks)
        sources += (server.source for server in session.mcp_servers)
        sources += (rule.source for rule in session.settings.items("permissions", "allow"))
        sources += (one.source for one in holders for _ in one.hooks.hooks)
        sources += (skill.source for skill in session.skills.values() for _ in inline_commands(skill))
    return Counter(source.path for source in sources)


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

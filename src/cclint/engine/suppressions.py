"""Drops the findings that a comment or `per-path-ignores` waives, and reports the waivers that serve nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from cclint.engine.registry import all_rules, expand
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.tree import ignore_matcher
from cclint.finding import Evidence, Finding
from cclint.phrases import did_you_mean, quoted
from cclint.source import Source, Span
from cclint.syntax.directives import Directive, directives

# There is no fix: what a rule reports can depend on the files that happen to be built on this machine.
_REMOVE = "Remove it, unless the rule still reports it in a clean checkout."


class Suppressions:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._by_path = [
            (pattern, ignore_matcher([pattern]), {selector: expand([selector]) for selector in selectors})
            for pattern, selectors in target.config.per_path_ignores.items()
        ]
        self._used: set[Span | tuple[str, str]] = set()

    def waives(self, finding: Finding) -> bool:
        source, start = finding.span.source, finding.span.start
        waivers: list[Span | tuple[str, str]] = [
            rule
            for directive in self._directives_in(source)
            for rule in directive.rules
            if rule.text == finding.rule and directive.reach.start <= start <= directive.reach.end
        ]
        for pattern, matches, selected in self._by_path:
            if matches(self._as_matched(source.path)):
                waivers += ((pattern, selector) for selector, ids in selected.items() if finding.rule in ids)
        self._used.update(waivers)
        return bool(waivers)

    def named_rules(self) -> set[str]:
        """The rules that have to run before `unused` can tell."""
        in_comments = {rule.text for directive in self._directives for rule in directive.rules}
        return in_comments.union(*(ids for _, _, selected in self._by_path for ids in selected.values()))

    def unused(self, ran: Collection[str]) -> Iterator[Finding]:
        """Call it once `waives` has seen every finding of the rules that ran."""
        for directive in self._directives:
            if not directive.rules:
                message = "This names no rule, so it suppresses nothing."
                yield Finding(Evidence.PROVEN, directive.comment, message, "Write `cclint: ignore[rule-id]`.")
            for rule in directive.rules:
                if rule.text not in all_rules():
                    remedy = did_you_mean(rule.text, all_rules()).strip() or "`cclint rules` lists them."
                    yield Finding(Evidence.PROVEN, rule, f"There is no rule {quoted(rule.text)} to suppress.", remedy)
                elif rule.text in ran and rule not in self._used:
                    message = f"`{rule.text}` reports nothing here, so this suppression is not needed."
                    yield Finding(Evidence.SUSPECTED, rule, message, _REMOVE)
        for pattern, _, selected in self._by_path:
            for selector, ids in selected.items():
                is_visible = self._target.workspace.includes_user or not pattern.startswith("~")
                if is_visible and (pattern, selector) not in self._used and all(id in ran for id in ids):
                    message = f"`{selector}` reports nothing in {quoted(pattern)}, so this suppression is not needed."
                    yield from (Finding(Evidence.SUSPECTED, at, message, _REMOVE) for at in self._entry(pattern))

    @cached_property
    def _directives(self) -> list[Directive]:
        return [one for source in self._target.project.sources_and_scripts for one in self._directives_in(source)]

    def _directives_in(self, source: Source) -> Sequence[Directive]:
        """Under `--config`, a project cannot waive a finding."""
        return () if self._target.config.is_imposed else directives(source)

    def _as_matched(self, path: str) -> str:
        folder = self._target.config.folder or self._target.workspace.root
        return paths.relative(path, folder) if paths.is_within(path, folder) else self._target.workspace.shown(path)

    def _entry(self, pattern: str) -> Iterator[Span]:
        """Where the strongest settings file has that pattern."""
        sources = self._target.config.sources
        for source in reversed(sources):
            if (at := source.text.find(pattern, max(source.text.find("per-path-ignores"), 0))) >= 0:
                yield source.span(at, at + len(pattern))
                return
        yield from (source.head for source in sources[-1:])

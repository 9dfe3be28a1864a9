"""Steps that shorten what loads at start."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from cclint.checks.memory.size import is_about_all_files
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.cost.figures import Step
from cclint.cost.prices import Prices
from cclint.cost.usage import Usage
from cclint.edits import yaml
from cclint.engine.run import Outcome, lint
from cclint.engine.savings.draft import Change, Draft
from cclint.engine.targets import Target
from cclint.files.changes import edited
from cclint.finding import Finding
from cclint.phrases import counted, listed

_OVERSIZED, _DESCRIPTIONS, _ALWAYS_LOADS = "oversized-memory", "description-too-long", "rule-always-loads"
# A file that is still too large is cut last, by what the other steps leave to cut.
_TITLES = {
    _ALWAYS_LOADS: "Load rules only for the files that they concern",
    "instruction-expired": "Remove expired instructions",
    "memory-loaded-twice": "Remove text that loads twice",
    _DESCRIPTIONS: "Shorten the descriptions of skills",
    _OVERSIZED: "Move reference material out of the memory that loads at start",
}


class _TokensOnly(Draft):
    """Keeps each step that makes the start smaller, since no request is on record to give it a price."""

    def add(self, kind: str, title: str, evidence: str, change: Change, saving: Callable[[int], float]) -> None:
        if self.wants(kind) and (fewer := self.tokens_saved(change)) > 0:
            self.take(Step(kind, title, evidence, change.edit, tokens=fewer), change)


def token_steps(target: Target) -> list[Step]:
    """The plan without transcripts, the largest saving first."""
    draft = _TokensOnly(target, Usage(Prices(target.config.prices), target.config.thresholds.handoff_tokens))
    add_steps(draft)
    return sorted(draft.steps, key=lambda step: -step.tokens)


def add_steps(draft: Draft) -> None:
    if draft.startup.total_tokens * draft.usage.dollars_per_token < draft.least:
        return
    found = _lint(draft, *_TITLES).findings
    for rule in _TITLES:
        if any(finding.rule == rule and finding.tokens and finding.fix for finding in found):
            _add_fix(draft, rule)
    found = _lint(draft, *_TITLES).findings if any(step.kind in _TITLES for step in draft.steps) else found
    _add_descriptions(draft, [finding for finding in found if finding.rule == _DESCRIPTIONS])
    taken = Counter[str]()
    for rule in _TITLES:
        for finding in found:
            if finding.rule == rule != _DESCRIPTIONS:
                _add_cut(draft, finding, taken)


def _lint(draft: Draft, *rules: str) -> Outcome:
    return lint(draft.target._replace(config=draft.target.config._replace(select=rules)))


def _add_fix(draft: Draft, rule: str) -> None:
    from cclint.engine.fixing import plan_fixes

    plan = plan_fixes(_lint(draft, rule), unsafe=True)
    if plan.steps:
        after = plan.after.target._replace(config=draft.target.config)
        edit = f"Run `{_check(draft, rule)} --fix --unsafe-fixes`. With `--diff`, it only shows the changes."
        _add(draft, rule, _TITLES[rule], [step.finding.span.path for step in plan.steps], Change(edit, after))


def _add_descriptions(draft: Draft, findings: list[Finding]) -> None:
    """Those that no fix can shorten."""
    limit, reported = draft.thresholds.description_characters, {finding.span.path for finding in findings}
    skills = (entry.skill for entry in draft.session.listing.entries if entry.skill.scope is not Scope.PLUGIN)
    texts = {skill.source.path: _shortened(skill, limit) for skill in skills if skill.source.path in reported}
    if texts:
        edit = f"Cut each description that `{_check(draft, _DESCRIPTIONS)}` lists to {limit} characters."
        title = f"{_TITLES[_DESCRIPTIONS]} by hand"
        _add(draft, _DESCRIPTIONS, title, list(texts), Change(edit, draft.with_files(texts)))


def _shortened(skill: Skill, limit: int) -> str:
    first, *rest = filter(None, map(skill.fields.get, ("description", "when_to_use")))
    cut = yaml.replace_value(first, yaml.double_quoted(skill.listed_text[:limit]))
    return edited(skill.source, [cut, *map(yaml.remove_field, rest)])


def _add(draft: Draft, rule: str, title: str, files: list[str], change: Change) -> None:
    names = listed([f"`{draft.target.workspace.shown(path)}`" for path in dict.fromkeys(files)], most=3)
    evidence = f"With {names} changed, {draft.tokens_saved(change):,} fewer tokens load at start{_requests(draft)}."
    draft.add(rule, title, evidence, change, draft.replay.shrink_start)


def _add_cut(draft: Draft, finding: Finding, taken: Counter[str]) -> None:
    """What its author has to choose. `taken` has the tokens that such steps have cut so far, by file."""
    path, is_size = finding.span.path, finding.rule == _OVERSIZED
    loaded = {item.source.path: item.tokens for item in draft.startup.files if item.source}
    if path not in loaded:
        return
    # A size counts imports and other files too, from any of which an earlier step may have cut.
    tokens = finding.tokens - taken.total() if is_size else min(finding.tokens, loaded[path] - taken[path])
    if finding.rule == _ALWAYS_LOADS and finding.tokens:  # the whole file goes, with the heading that it is sent under
        tokens = loaded[path] - taken[path]
    if tokens <= 0:
        return
    place = draft.target.workspace.shown(path)
    if is_about_all_files(finding):
        title = "Shorten the memory as a whole"
        edit = f"Take {counted(tokens, 'token')} out of the files that load at start. {finding.help}"
    elif is_size:
        title, edit = f"Shorten {place}", f"Take {counted(tokens, 'token')} out of what it loads. {finding.help}"
    else:
        title, edit = _TITLES[finding.rule], f"See `{place}:{finding.span.position.line}`. {finding.help}"
        taken[path] += tokens
    draft.add(finding.rule, title, finding.message, draft.by_hand(edit, tokens), draft.replay.shrink_start)


def _check(draft: Draft, rule: str) -> str:
    return f"cclint{' --user' if draft.target.workspace.includes_user else ''} --select {rule}"


def _requests(draft: Draft) -> str:
    requests = draft.usage.spend(lambda line: line.origin == "conversation").requests
    return f", for each of {counted(requests, 'request')}" if requests else ""

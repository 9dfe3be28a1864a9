"""No fix grants more than was written, weakens a denial or makes a sample live.

A safe one grants nothing, starts nothing and edits no script.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from cclint.claude.access import Access, Item, ListedRule, can_match
from cclint.claude.commands.launch import language_by_extension
from cclint.claude.permissions.rules import PermissionRule, RuleSet
from cclint.engine.contract.trial import Harm, Trial
from cclint.files import paths
from cclint.phrases import quoted
from cclint.source import Source

# `Bash`, `Bash(git log:*)`, or `Bash(git log` with its parenthesis missing.
_WRITTEN_RULE = re.compile(r"""([\w*][\w*.-]*+)(?: ?\(((?:\\.|\([^()\n]*+\)|[^()"\n])*+))?""")
# `settings.example.json`, `templates/hooks.json`, `old/SKILL.md`
_SAMPLE_PATH = re.compile(r"(?i)(?<![a-z])(?:examples?|samples?|templates?|demos?|archived?|backups?|bak|old)(?![a-z])")
_UNSAFE = "which takes `--unsafe-fixes`"


def widened(trial: Trial) -> Iterator[Harm]:
    before, after = trial.access
    yield from _unwritten_grants(trial, before.allowed + before.agent_tools, after.allowed + after.agent_tools)
    yield from _lost_rules(trial, before.denied, after.denied)
    yield from _lost_rules(trial, before.asked, after.asked + after.denied)
    for limit in sorted(before.limits - set(_where_they_were(trial, after.limits))):
        yield Harm(limit.path, f"the {limit.kind} would lose {limit.value}")
    yield from _unwritten_starts(trial, before, after)


def granted_or_started(trial: Trial) -> Iterator[Harm]:
    before, after = trial.access
    for path, old in trial.old_texts.items():
        if _is_script(old, trial):
            yield Harm(path, f"it would change a script, {_UNSAFE}")
    for item in Counter(_where_they_were(trial, after.started)) - Counter(before.started):
        yield Harm(item.path, f"it would start or change a {item.kind}, {_UNSAFE}")
    for item in sorted(set(_where_they_were(trial, after.switches)) - before.switches):
        yield Harm(item.path, f"it would put {quoted(item.kind)} in force, {_UNSAFE}")
    # An agent that had no list had every tool.
    limited = {limit.path for limit in before.limits}
    tools = [tool for tool in after.agent_tools if trial.origin(tool.span.path) in limited]
    for grant in _not_covered(trial, after.allowed + tools, before.allowed + before.agent_tools):
        yield Harm(grant.span.path, f"it would allow {quoted(grant.span.text)}, {_UNSAFE}")


def _unwritten_grants(trial: Trial, before: list[ListedRule], after: list[ListedRule]) -> Iterator[Harm]:
    """A fix may put a rule in force, and may correct its spelling. It may not write another."""
    if new := _not_covered(trial, after, before):
        was, now = (_rules_in(source.text for source in one.values()) for one in (trial.old_texts, trial.new_texts))
        added = now - was
        for grant in new:
            if _rules_in([grant.span.text]) & added:
                yield Harm(grant.span.path, f"it would allow {quoted(grant.span.text)}, which the file does not list")


def _rules_in(texts: Iterable[str]) -> Counter[tuple[str, str]]:
    """All that may be meant as a rule, without letter case and punctuation."""
    found = (match.groups("") for text in texts for match in _WRITTEN_RULE.finditer(text))
    return Counter((_letters(tool), _letters(re.sub(r"^domain:|^https?://", "", content))) for tool, content in found)


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9*]", "", text.lower())


def _lost_rules(trial: Trial, before: list[ListedRule], after: list[ListedRule]) -> Iterator[Harm]:
    for lost in _not_covered(trial, before, after):
        if not _is_made_absolute(trial, lost, after):
            yield Harm(lost.span.path, f"it would weaken the rule {quoted(lost.span.text)}")


def _is_made_absolute(trial: Trial, lost: ListedRule, after: list[ListedRule]) -> bool:
    """`/etc/**` guards the project's own `etc`. Where there is none, `//etc/**` loses nothing."""
    content, workspace = lost.rule.content or "", trial.before.workspace
    if not re.match(r"/\w", content) or workspace.files.exists(paths.child(workspace.root, content.split("/")[1])):
        return False
    return not _not_covered(trial, [lost._replace(rule=lost.rule._replace(content=f"/{content}"))], after)


def _not_covered(trial: Trial, rules: list[ListedRule], others: list[ListedRule]) -> list[ListedRule]:
    """The working `rules` that take in a call which none of the `others` in the same file does."""
    by_file: dict[str, set[PermissionRule]] = {}
    for other in others:
        if can_match(other.rule):
            by_file.setdefault(trial.origin(other.span.path), set()).add(other.rule)
    filed = {path: RuleSet(its_rules) for path, its_rules in by_file.items()}

    def is_covered(rule: PermissionRule, path: str) -> bool:
        return path in filed and (rule in by_file[path] or filed[path].covering(rule) is not None)

    return [one for one in rules if can_match(one.rule) and not is_covered(one.rule, trial.origin(one.span.path))]


def _unwritten_starts(trial: Trial, before: Access, after: Access) -> Iterator[Harm]:
    """What starts anew must have been written as configuration, and not as a sample of it."""
    was, now = (Counter((item.path, item.kind) for item in one.started) for one in (before, after))
    root = trial.before.workspace.root
    own = {source.path for source in trial.before.project.sources}
    meant = [old for path, old in trial.old_texts.items() if path in own or not _is_sample(path, root)]
    words = {word for old in meant for word in re.findall(r"\w+", old.text)}
    for item in Counter(after.started) - Counter(before.started):
        is_additional = now[item.path, item.kind] > was[item.path, item.kind] and item.path in trial.contents
        if is_additional and not words.issuperset(_own_words(item)):
            yield Harm(item.path, f"it would start a {item.kind} that no configuration file declares")


def _own_words(item: Item) -> list[str]:
    """Those of what it runs or reaches. The keys and names around that may be corrected."""
    values = re.findall(r'"(?:command|url|prompt)": "((?:\\.|[^"\\])*)|"args": \[([^]]*)', item.value)
    text = " ".join(command + arguments for command, arguments in values) if values else item.value
    return [word for word in re.findall(r"\w+", re.sub(r"\\.", " ", text)) if not word.startswith("CLAUDE_")]


def _is_sample(path: str, root: str) -> bool:
    return _SAMPLE_PATH.search(path, len(root) if paths.is_within(path, root) else 0) is not None


def _is_script(source: Source, trial: Trial) -> bool:
    project = trial.before.project
    is_started = source in project.sources_and_scripts and source not in project.sources
    old, new = (target.workspace.files.entry(source.path) for target in (trial.before, trial.after))
    becomes_program = old is not None and new is not None and new.executable > old.executable
    return (
        is_started or becomes_program or source.text.startswith("#!") or language_by_extension(source.path) is not None
    )


def _where_they_were(trial: Trial, items: Iterable[Item]) -> Iterator[Item]:
    return (item._replace(path=trial.origin(item.path)) for item in items)

"""No fix grants more than was written, weakens a denial or makes a sample live.

A safe one grants nothing, starts nothing and edits no script.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cclint.claude.access import Access, spelt
from cclint.claude.commands.launch import language_by_extension
from cclint.engine.access.changes import WIDENED, Change
from cclint.engine.contract.trial import Harm, Trial
from cclint.files import paths
from cclint.memo import remembered
from cclint.phrases import quoted
from cclint.source import Source

# `Bash`, `Bash(git log:*)`, or `Bash(git log` with its parenthesis missing.
_WRITTEN_RULE = re.compile(r"""([\w*][\w*.-]*+)(?: ?\(((?:\\.|\([^()\n]*+\)|[^()"\n])*+))?""")
# `settings.example.json`, `templates/hooks.json`, `old/SKILL.md`
_SAMPLE_PATH = re.compile(r"(?i)(?<![a-z])(?:examples?|samples?|templates?|demos?|archived?|backups?|bak|old)(?![a-z])")
_UNSAFE = "which takes `--unsafe-fixes`"
# Settings that allow nothing, and start nothing. Any other may.
_PLAIN_SETTINGS = (
    "$schema", "//", "alwaysThinkingEnabled", "attribution", "effortLevel", "fallbackModel",
    "includeCoAuthoredBy", "language", "model", "outputStyle", "spinnerTipsEnabled", "theme", "verbose",
)  # fmt: skip
_RULE_LISTS = ("allow", "ask", "deny")
_AGENT_SWITCHES = ("permissionMode", "memory", "skills", "mcpServers", "initialPrompt")
_LIMITS = {"tools": "agent would lose its list of tools", "user-invocable": "skill would lose `user-invocable: false`"}


class Item(NamedTuple):
    """Something in force, as it is written. A safe fix may not even respell it, since that may be what starts it."""

    path: str
    kind: str
    value: str


def widened(trial: Trial) -> Iterator[Harm]:
    comparison = trial.comparison
    yield from _unwritten_grants(trial, comparison.widened("allow", "tool"))
    for lost in comparison.widened("deny", "ask"):
        if lost.is_gone or _is_unwritten(trial, lost):  # an exception may be put in force, as a grant may
            yield Harm(lost.span.path, f"it would weaken the rule {quoted(lost.span.text)}")
    for limit in comparison.widened("limit"):
        yield Harm(limit.span.path, f"the {_LIMITS.get(limit.span.text, f'skill would lose `{limit.span.text}`')}")
    yield from _unwritten_starts(trial, _started(comparison.before), _started(comparison.after))


def granted_or_started(trial: Trial) -> Iterator[Harm]:
    comparison = trial.comparison
    before, after = comparison.before, comparison.after
    for path, old in trial.old_texts.items():
        if _is_script(old, trial):
            yield Harm(path, f"it would change a script, {_UNSAFE}")
    for item in Counter(_where_they_were(trial, _started(after))) - Counter(_started(before)):
        yield Harm(item.path, f"it would start or change a {item.kind}, {_UNSAFE}")
    for item in sorted(set(_where_they_were(trial, _switches(after))) - _switches(before)):
        yield Harm(item.path, f"it would put {quoted(item.kind)} in force, {_UNSAFE}")
    for change in (change for change in comparison.changes if change.direction is WIDENED):
        verb = "allow" if change.kind in ("allow", "tool") else "let more through at"
        yield Harm(change.span.path, f"it would {verb} {quoted(change.span.text)}, {_UNSAFE}")


def _started(access: Access) -> list[Item]:
    hooks = (hook for _, hook in access.hooks)
    items = [Item(one.source.path, "hook", f"{one.event} {spelt(one.matcher)} {spelt(one.handler)}") for one in hooks]
    for _, program in access.programs:
        kind = "server" if program.kind.endswith("server") else "command"
        items.append(Item(program.span.path, kind, spelt(program.node) or program.line))
    return items


def _switches(access: Access) -> set[Item]:
    """The settings and the fields of agents, other than rules and hooks, that can allow or start something."""
    fields = [field for agent in access.agents for key in _AGENT_SWITCHES if (field := agent.fields.get(key))]
    for file in access.settings_files:
        fields += (node for key, node in file.root.fields_at("permissions").items() if key not in _RULE_LISTS)
        others = file.root.fields.keys() - {*_PLAIN_SETTINGS, "permissions", "hooks"}
        fields += (file.root.fields[key] for key in others)
    return {Item(field.source.path, field.name, spelt(field)) for field in fields}


def _unwritten_grants(trial: Trial, grants: list[Change]) -> Iterator[Harm]:
    for grant in grants:
        if _is_unwritten(trial, grant):
            yield Harm(grant.span.path, f"it would allow {quoted(grant.span.text)}, which the file does not list")


def _is_unwritten(trial: Trial, grant: Change) -> bool:
    """A fix may put a rule in force, and may correct its spelling. It may not write another."""
    return bool(_rules_in([grant.span.text]) & _added_rules(trial))


@remembered
def _added_rules(trial: Trial) -> Counter[tuple[str, str]]:
    was, now = (_rules_in(source.text for source in one.values()) for one in (trial.old_texts, trial.new_texts))
    return now - was


def _rules_in(texts: Iterable[str]) -> Counter[tuple[str, str]]:
    """All that may be meant as a rule, without letter case and punctuation."""
    found = (match.groups("") for text in texts for match in _WRITTEN_RULE.finditer(text))
    return Counter((_letters(tool), _letters(re.sub(r"^domain:|^https?://", "", content))) for tool, content in found)


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9*]", "", text.lower())


def _unwritten_starts(trial: Trial, before: list[Item], after: list[Item]) -> Iterator[Harm]:
    """What starts anew must have been written as configuration, and not as a sample of it."""
    was, now = (Counter((item.path, item.kind) for item in one) for one in (before, after))
    root = trial.before.workspace.root
    own = {source.path for source in trial.before.project.sources}
    meant = [old for path, old in trial.old_texts.items() if path in own or not _is_sample(path, root)]
    words = {word for old in meant for word in re.findall(r"\w+", old.text)}
    for item in Counter(after) - Counter(before):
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

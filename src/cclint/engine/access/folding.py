"""Puts many permission rules in few rows."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from cclint.claude.access import ListedRule, Reach
from cclint.claude.workspace import Workspace
from cclint.engine.access.changes import Change, code, where
from cclint.phrases import listed
from cclint.source import Span

Fold = tuple[str, list[Span]]  # the text of a row, and every place that it stands for


def by_program(rules: Iterable[ListedRule], workspace: Workspace) -> Iterator[Fold]:
    """Of those in settings: a row for each file's rules on one tool, or on one program such as `git`."""
    groups: dict[Hashable, list[ListedRule]] = {}
    for one in (one for one in rules if one.reach.kind == "session"):
        tool, content = one.rule
        subject = re.split(r"[ :*]", content or "")[0] if tool == "Bash" else ""
        groups.setdefault((one.span.path, tool.split("__")[1] if "__" in tool else tool, subject), []).append(one)
    for group in groups.values():
        yield f"{_names(group)}{where(group[0].reach, workspace)}", [one.span for one in group]


def by_rule(rules: Iterable[ListedRule]) -> Iterator[Fold]:
    """Of those in skills and agents: each rule once, with all that have it."""
    holders: dict[Hashable, list[ListedRule]] = {}
    for one in (one for one in rules if one.reach.kind != "session"):
        holders.setdefault((one.reach.kind, one.rule), []).append(one)
    return _with_holders(holders.values(), lambda group: frozenset(one.reach for one in group))


def by_list(rules: Iterable[ListedRule]) -> Iterator[Fold]:
    """Each agent's whole list, and together the agents that have the same one."""
    lists: dict[Reach, list[ListedRule]] = {}
    for one in rules:
        lists.setdefault(one.reach, []).append(one)
    return _with_holders(lists.values(), lambda group: frozenset(one.rule for one in group))


def by_holder(changes: Iterable[Change]) -> Iterator[Change]:
    """One sentence for all that a skill's or an agent's list has gained, and one for all that it has lost."""
    groups: dict[Hashable, list[Change]] = {}
    for change in changes:
        rest = change.sentence.removeprefix(f"{change.item} is ")
        groups.setdefault((change.direction, change.span.path, rest), []).append(change)
    for first, *others in groups.values():
        items = listed([one.item for one in (first, *others)], most=len(others) + 1)
        rest = first.sentence.removeprefix(f"{first.item} is ")
        yield first._replace(sentence=f"{items} are {rest}") if others else first


def _with_holders(groups: Iterable[list[ListedRule]], shared: Callable[[list[ListedRule]], Hashable]) -> Iterator[Fold]:
    merged: dict[Hashable, list[ListedRule]] = {}
    for group in groups:
        merged.setdefault(shared(group), []).extend(group)
    for rules in merged.values():
        first = {one.reach: one.span for one in reversed(rules)}
        holders = list(dict.fromkeys(one.reach for one in rules))
        names = listed([code(holder.name) for holder in holders])
        text = f"{_names(rules)} in the {holders[0].kind}{'s' if holders[1:] else ''} {names}"
        yield text, [first[holder] for holder in holders]


def _names(rules: Sequence[ListedRule]) -> str:
    first = {one.rule: one for one in reversed(rules)}
    distinct = (first[rule] for rule in dict.fromkeys(one.rule for one in rules))
    return listed([code(one.text, one.span) for one in distinct], most=len(first))

"""Permission rules that another rule overrides."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.permissions.rules import entries
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.permission_review import EFFECTS, Entry
from cclint.claude.permissions import PermissionRule, RuleSet
from cclint.claude.settings import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Fix, Related
from cclint.fixes.json_edits import append_member, remove_member
from cclint.fixes.json_moves import replace_member
from cclint.phrases import quoted
from cclint.syntax.data import Node

_RANKS = (Scope.USER, Scope.PROJECT, Scope.LOCAL, Scope.MANAGED)


@file_rule("permission-overridden", ERROR, subjects.settings_files, fix="unsafe")
def permission_overridden(file: SettingsFile, context: Context) -> Iterator[Finding]:
    own = entries(file, context)
    # A stronger scope that tightens a weaker one does so on purpose.
    others = context.project.session_for(file.folder).settings.in_force
    weaker = [other for other in others if _RANKS.index(other.scope) < _RANKS.index(file.scope)]
    candidates = [*(entry for other in weaker for entry in entries(other, context)), *own]
    reported: set[Node] = set()
    for rank, effect in enumerate(EFFECTS[:-1]):
        guards = {entry.rule: entry for entry in candidates if entry.rule and entry.place.effect == effect}
        yield from _lost_exceptions([entry for entry in own if entry.place.effect == effect])
        with_exceptions = {rule.tool for rule in guards if _is_exception(rule)}
        stronger = RuleSet(rule for rule in guards if rule.tool not in with_exceptions)
        for entry in own:
            is_weaker = entry.place.effect in EFFECTS[rank + 1 :] and entry.node not in reported
            if is_weaker and entry.rule and (wide := stronger.covering(entry.rule)):
                reported.add(entry.node)
                yield _overridden(entry, guards[wide])


def _overridden(entry: Entry, winner: Entry) -> Finding:
    is_sure = entry.node.source is winner.node.source and entry.rule != winner.rule
    return Finding(
        ERROR if is_sure else WARNING,
        entry.node.span,
        f"{quoted(entry.node.string or '')} has no effect: {winner.place.effect} beats {entry.place.effect} "
        f"however narrow, and {quoted(winner.node.string or '')} covers it.",
        f"Narrow the {winner.place.effect} rule, or remove this one.",
        partial(_make_exception, entry, winner) if is_sure else None,
        [Related(winner.node.span, "this one wins")],
    )


def _make_exception(entry: Entry, winner: Entry) -> Fix | None:
    rule, wide = entry.rule, winner.rule
    if not (rule and wide and rule.content and wide.content) or rule.tool not in ("Read", "Edit"):
        return None
    if "/" in wide.content.removeprefix("./").removeprefix("**/") or "*" not in wide.content:
        return None  # nothing can be let out of a folder that is denied
    exception = f"{rule.tool}(!{rule.content.removeprefix('./').lstrip('/')})"
    return Fix(f"Add {quoted(exception)}", [replace_member(winner.node, [winner.node.string, exception])])


def _lost_exceptions(listed: list[Entry]) -> Iterator[Finding]:
    """As in `.gitignore`, `!` undoes earlier patterns only, and lets nothing out of a folder."""
    rules = [(entry, entry.rule) for entry in listed if entry.rule]
    for at, (entry, rule) in enumerate(rules):
        if not _is_exception(rule):
            continue
        path = rule._replace(content=(rule.content or "")[1:])
        covering = [(n, other, wide) for n, (other, wide) in enumerate(rules) if wide.content and wide.covers(path)]
        for n, other, wide in covering[-1:]:
            in_folder = (wide.content or "").endswith(("/**", "/"))
            if in_folder or n > at:
                why = (
                    "nothing can be let out of a folder that is listed" if in_folder else "it undoes only earlier rules"
                )
                yield Finding(
                    ERROR,
                    entry.node.span,
                    f"{quoted(entry.node.string or '')} makes no exception: {why}.",
                    "List the files in the folder instead." if in_folder else "Move it to the end of the list.",
                    None if in_folder else partial(_move_last, entry),
                    [Related(other.node.span, "this one wins")],
                )


def _move_last(entry: Entry) -> Fix | None:
    node = entry.node
    if node.parent is None:
        return None
    return Fix("Move it to the end", [remove_member(node), append_member(node.parent, node.string)])


def _is_exception(rule: PermissionRule) -> bool:
    return rule.tool in ("Read", "Edit") and (rule.content or "").startswith("!")

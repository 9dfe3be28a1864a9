"""Permission rules that another rule overrides."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.permissions.review import EFFECTS, Entry
from cclint.checks.permissions.rules import entries
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.permissions.rules import PermissionRule, RuleSet
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.edits.json import append_member, remove_member
from cclint.edits.json_moves import replace_member
from cclint.finding import Finding, Fix, Related
from cclint.phrases import quoted
from cclint.syntax.data import Node

_RANKS = (Scope.USER, Scope.PROJECT, Scope.LOCAL, Scope.MANAGED)
_EVERY_FILE = ("**", "./**", "/**")
_MOST_EXCEPTIONS = 100  # each is compared with every rule


@file_rule("permission-overridden", ERROR, subjects.settings_files, fix="unsafe")
def permission_overridden(file: SettingsFile, context: Context) -> Iterator[Finding]:
    own = entries(file, context)
    # A stronger scope that tightens a weaker one does so on purpose.
    others = context.project.session_for(file.folder).settings.in_force
    weaker = [other for other in others if _RANKS.index(other.scope) < _RANKS.index(file.scope)]
    candidates = [*(entry for other in weaker for entry in entries(other, context)), *own]
    reported: set[Node] = set()
    for rank, effect in enumerate(EFFECTS):
        yield from _lost_exceptions([entry for entry in own if entry.place.effect == effect])
        guards = {entry.rule: entry for entry in candidates if entry.rule and entry.place.effect == effect}
        with_exceptions = {rule.tool for rule in guards if _is_exception(rule)}
        stronger = RuleSet(rule for rule in guards if rule.tool not in with_exceptions)
        for entry in own:
            is_weaker = entry.place.effect in EFFECTS[rank + 1 :] and entry.node not in reported
            if not is_weaker or entry.rule is None:
                continue
            wide = stronger.covering(entry.rule)
            if effect == "deny" and entry.rule.tool == "Edit" and entry.rule.content:  # what is unread is unwritten
                wide = wide or stronger.covering(entry.rule._replace(tool="Read"))
            if wide:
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
    if (
        rule.tool != wide.tool
        or "/" in rule.content.removeprefix("./").lstrip("/")
        or "/" in wide.content.removeprefix("./").removeprefix("**/")
        or "*" not in wide.content
    ):
        return None  # nothing can be let out of a folder that is denied
    exception = f"{rule.tool}(!{rule.content.removeprefix('./').lstrip('/')})"
    return Fix(f"Add {quoted(exception)}", [replace_member(winner.node, [winner.node.string, exception])])


def _lost_exceptions(listed: list[Entry]) -> Iterator[Finding]:
    """As in `.gitignore`, `!` undoes earlier patterns only, and lets nothing out of a folder."""
    rules = [(entry, entry.rule) for entry in listed if entry.rule]
    exceptions = [(entry, _excepted(rule)) for entry, rule in rules if _is_exception(rule)][:_MOST_EXCEPTIONS]
    for entry, path in exceptions:
        patterns = [pair for pair in rules if pair[1].tool == path.tool and not _is_exception(pair[1])]
        written = path.content or ""
        folder = path._replace(content=written.removesuffix("/**").rstrip("/").rpartition("/")[0])
        is_shut = folder.content not in ("", "**") and not any(other.covers(folder) for _, other in exceptions)
        shutting = [
            other
            for other, wide in patterns
            if (is_shut and wide.covers(folder)) or (wide.content in _EVERY_FILE and written.endswith("/**"))
        ]
        later = [
            other for other, wide in patterns if other.node.span.start > entry.node.span.start and wide.covers(path)
        ]
        fix = None
        if shutting:
            why, remedy = "nothing can be let out of a folder that is listed", "List the files in the folder instead."
        elif later:
            why, remedy = "it undoes only earlier rules", "Move it to the end of the list."
            fix = partial(_move_last, entry)
        elif not patterns:
            why, remedy = f"it undoes only {path.tool} rules of its own list", "Put it after the rule that it undoes."
        else:
            continue
        related = [Related(other.node.span, "this one wins") for other in (shutting or later)[-1:]]
        message = f"{quoted(entry.node.string or '')} makes no exception: {why}."
        yield Finding(ERROR, entry.node.span, message, remedy, fix, related)


def _excepted(rule: PermissionRule) -> PermissionRule:
    return rule._replace(content=(rule.content or "").removeprefix("!"))


def _move_last(entry: Entry) -> Fix | None:
    node = entry.node
    if node.parent is None:
        return None
    return Fix("Move it to the end", [remove_member(node), append_member(node.parent, node.string)])


def _is_exception(rule: PermissionRule) -> bool:
    return rule.tool in ("Read", "Edit") and (rule.content or "").startswith("!")

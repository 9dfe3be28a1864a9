"""Permission rules that another rule overrides."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.permissions.limits import MAX_EXCEPTIONS
from cclint.checks.permissions.review import EFFECTS, Entry, entries
from cclint.checks.rule import ERROR, PROVEN, REDUCED, Context, file_rule
from cclint.claude.permissions.rules import PermissionRule, RuleSet
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Impact, Related
from cclint.phrases import quoted
from cclint.syntax.data import Node

_RANKS = (Scope.USER, Scope.PROJECT, Scope.LOCAL, Scope.MANAGED)
_EVERY_FILE = ("**", "./**", "/**")


@file_rule("permission-overridden", ERROR, subjects.settings_files)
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
            if effect == "deny" and entry.rule.tool == "Edit" and entry.rule.content:  # a Read rule stops edits too
                wide = wide or stronger.covering(entry.rule._replace(tool="Read"))
            if wide:
                reported.add(entry.node)
                yield _overridden(entry, guards[wide])


def _overridden(entry: Entry, winner: Entry) -> Finding:
    # Only a narrower rule in the same file was written as an exception. Any other may just be left over.
    loses_an_exception = entry.node.source is winner.node.source and entry.rule != winner.rule
    remedy = f"Remove this rule, or replace the {winner.place.effect} rule with ones that leave this case out."
    if entry.rule and entry.rule.tool in ("Read", "Edit"):
        remedy += " A later rule in its list, such as `Read(!.env.example)`, exempts a file."
    return Finding(
        PROVEN,
        entry.node.span,
        f"{quoted(entry.node.string or '')} has no effect: the {winner.place.effect} rule "
        f"{quoted(winner.node.string or '')} covers it, and {winner.place.effect} always beats {entry.place.effect}.",
        remedy,
        related=[Related(winner.node.span, "this one wins")],
        impact=Impact.FULL if loses_an_exception else REDUCED,
    )


def _lost_exceptions(listed: list[Entry]) -> Iterator[Finding]:
    """As in `.gitignore`, `!` undoes earlier patterns only, and lets nothing out of a folder."""
    rules = [(entry, entry.rule) for entry in listed if entry.rule]
    exceptions = [(entry, _excepted(rule)) for entry, rule in rules if _is_exception(rule)][:MAX_EXCEPTIONS]
    for entry, path in exceptions:
        patterns = [(other, rule) for other, rule in rules if rule.tool == path.tool and not _is_exception(rule)]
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
        if shutting:
            why = "another rule covers the whole folder, and `!` cannot take a file out of that"
            remedy = "Replace that rule with patterns that cannot match a folder, such as `Read(folder/**/*.key)`."
        elif later:
            why, remedy = "`!` undoes only the rules before it", "Move it to the end of the list."
        elif not patterns:
            why = f"`!` undoes only the {path.tool} rules of its own list, and there are none"
            remedy = "Put it after the rule that it is an exception to."
        else:
            continue
        related = [Related(other.node.span, "this one wins") for other in (shutting or later)[-1:]]
        message = f"{quoted(entry.node.string or '')} makes no exception: {why}."
        impact = Impact.FULL if entry.place.restricts else REDUCED  # auto mode does not ask about files anyway
        yield Finding(PROVEN, entry.node.span, message, remedy, related=related, impact=impact)


def _excepted(rule: PermissionRule) -> PermissionRule:
    return rule._replace(content=(rule.content or "").removeprefix("!"))


def _is_exception(rule: PermissionRule) -> bool:
    return rule.tool in ("Read", "Edit") and (rule.content or "").startswith("!")

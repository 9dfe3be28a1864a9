"""The fix of a permission rule: the same rule, spelt as Claude Code needs it."""

from cclint.checks.permissions.review import EFFECTS, Entry, entries_in
from cclint.claude.permissions.rules import PermissionRule, RuleSet, parse_rule
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.edits.json import replace_item
from cclint.finding import Fix
from cclint.memo import remembered
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node


def respell(entry: Entry, session: Session, file: SettingsFile) -> Fix | None:
    new = _new_rules(session, file).get(entry.node)
    if not new or entry.diagnosis is None:
        return None
    title = f"Write {listed([quoted(rule) for rule in new], most=3)}"
    return Fix(title, [replace_item(entry.node, new)], safe=entry.diagnosis.fix == "safe" and entry.place.restricts)


@remembered
def _new_rules(session: Session, file: SettingsFile) -> dict[Node, list[str]]:
    """What to write for each item that can be fixed."""
    entries = entries_in(session, file)
    contested = _contested(entries)
    # `Write(a)` and `MultiEdit(a)` both come to `Edit(a)`, which only the first of them writes.
    present = {(entry.place.effect, entry.node.string) for entry in entries}
    new = {}
    for entry in entries:
        effect = entry.place.effect
        if entry.diagnosis and entry.diagnosis.fix and not any((effect, rule) in contested for rule in _meant(entry)):
            new[entry.node] = [text for text in entry.diagnosis.instead if (effect, text) not in present]
            present.update((effect, text) for text in new[entry.node])
    return new


def _contested(entries: list[Entry]) -> set[tuple[str, PermissionRule]]:
    """The rules that beat a rule of another list or are beaten by one. There the author has to choose."""
    rules = {effect: {rule for e in entries if e.place.effect == effect for rule in _meant(e)} for effect in EFFECTS}
    contested = set()
    for stronger, weaker in (("deny", "ask"), ("deny", "allow"), ("ask", "allow")):
        winners = RuleSet(rules[stronger])
        for loser in rules[weaker]:
            for winner in winners.all_covering(loser):
                contested |= {(stronger, winner), (weaker, loser)}
    return contested


def _meant(entry: Entry) -> list[PermissionRule]:
    """As it is meant, whether cclint or its author corrects it."""
    if entry.diagnosis and entry.diagnosis.matches_nothing:
        return [rule for text in entry.diagnosis.instead if (rule := parse_rule(text))]
    return [entry.rule] if entry.rule else []

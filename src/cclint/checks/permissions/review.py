"""Judges each permission rule, alone and beside the others."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cclint.checks.permissions.commands import command_flaw
from cclint.checks.permissions.diagnosis import CERTAIN, HARMLESS, LIKELY, PLAIN, Flaw, Place, dead
from cclint.checks.permissions.names import form_flaw, tool_flaw
from cclint.checks.permissions.paths import domain_flaw, path_flaw
from cclint.claude.facts.releases import READ_STAR_STAYS_INSIDE
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule, RuleSet, parse_rule
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.memo import remembered
from cclint.phrases import closest
from cclint.syntax.data import Node

EFFECTS = ("deny", "ask", "allow")  # strongest first
_MOST_STEPS = 4
_LONGEST_JUDGED = 2000
# People keep headings and remarks among their rules. They match nothing, and are meant to.
_REMARK = r"\s*($|#|//\s|//[A-Z]\w*\(|/\*\s|[-=_*]{2,}\s|[-=_]{2}|[^\x00-\x7f]|(?i:comment|note)\b)"


class Entry(NamedTuple):
    """An item of a permission list."""

    node: Node
    place: Place
    flaw: Flaw | None

    @property
    def rule(self) -> PermissionRule | None:
        """None where it has no effect."""
        is_dead = self.flaw and self.flaw.kind != "partial"
        return None if is_dead else parse_rule(self.node.string or "")


@remembered
def entries_in(session: Session, file: SettingsFile) -> list[Entry]:
    entries = []
    for effect in EFFECTS:
        place, nodes = Place(session, file.scope, effect), file.root.items_at("permissions", effect)
        flaws = [_item_flaw(node, place) for node in nodes]
        others = [node for node in session.settings.items("permissions", effect) if node.source is not file.source]
        working = [node for node, flaw in zip(nodes, flaws, strict=True) if not flaw or flaw.kind == "partial"]
        siblings = RuleSet(filter(None, (parse_rule(node.string or "") for node in (*working, *others))))
        for node, flaw in zip(nodes, flaws, strict=True):
            entries.append(Entry(node, place, _beside(flaw or _bare_flaw(node.string or "", place), node, siblings)))
    return entries


def flaw_of(text: str, place: Place, steps: int = _MOST_STEPS) -> Flaw | None:
    """The first flaw of a rule, with what was meant once its other flaws are mended too."""
    flaw = None if len(text) > _LONGEST_JUDGED or re.match(_REMARK, text) else _first_flaw(text, place)
    if flaw is None or flaw.kind == "partial" or not steps:
        return flaw
    meant: list[str] = []
    for rule in flaw.meant:
        further = flaw_of(rule, place, steps - 1 if len(flaw.meant) < 20 else 0)
        if further and further.kind != "partial":
            flaw = flaw._replace(sureness=min(flaw.sureness, max(further.sureness, CERTAIN)))
            meant += further.meant
        else:
            meant.append(rule)
    return flaw._replace(meant=list(dict.fromkeys(meant)))


def _first_flaw(text: str, place: Place) -> Flaw | None:
    rule = parse_rule(text)
    flaw = form_flaw(text, rule, place) or (tool_flaw(text, rule, place) if rule else None)
    if flaw or rule is None or rule.content is None:
        return flaw
    content = text[text.index("(") + 1 : -1]  # with its escapes, so that a mended rule keeps them
    if rule.tool == "Bash":
        return command_flaw(rule.tool, content, place)
    if rule.tool in PATH_TOOLS:
        return path_flaw(rule.tool, content, place)
    if rule.tool == "WebFetch":
        return domain_flaw(content, place)
    if rule.tool == "WebSearch" and re.search(r"[*?]", content):
        return dead(rule.tool, CERTAIN, "WebSearch takes no wildcards, and the rule is skipped", "*")
    return _name_flaw(rule.tool, content, place) if rule.tool in ("Agent", "Skill") else None


def _name_flaw(tool: str, name: str, place: Place) -> Flaw | None:
    known = [*BUILT_IN_AGENTS, *place.session.agents] if tool == "Agent" else list(place.session.skills)
    if re.fullmatch(r"[\w-]+\*", name):
        meant = [one for one in known if one.startswith(name[:-1])]
        return dead(tool, CERTAIN, "a name takes no wildcard", *meant)
    if re.fullmatch(r"[\w-]+( ?[,|] ?[\w-]+)+", name):
        return dead(tool, PLAIN, "a rule holds one name", *re.split(r" ?[,|] ?", name))
    plain = name.lower().removesuffix(".md").removeprefix("@")
    if name not in known and (near := next((one for one in known if one.lower() == plain), None)):
        return dead(tool, CERTAIN, f"the name must be spelt `{near}` exactly", near)
    if tool == "Agent" and name not in known and ":" not in name and (near := closest(name, known, cutoff=0.85)):
        return dead(tool, LIKELY, f"the project has no agent called `{name}`", near)
    return None


def _item_flaw(node: Node, place: Place) -> Flaw | None:
    if node.string is not None:
        return flaw_of(node.string, place)
    return Flaw("malformed", CERTAIN, "a rule must be a string, or it is skipped", list(_rules_within(node)))


def _rules_within(node: Node) -> Iterator[str]:
    """What a nested list, or an object such as `{"tool": "Bash", "command": "ls"}`, stands for."""
    yield from (item.string for item in node.items if item.string)
    if tool := node.string_at("tool") or node.string_at("toolName"):
        content = next(filter(None, map(node.string_at, ("command", "pattern", "path", "ruleContent"))), None)
        yield f"{tool}({content})" if content else tool
    elif rule := node.string_at("rule"):
        yield rule


def _bare_flaw(text: str, place: Place) -> Flaw | None:
    """Rules that seem to speak of all files."""
    if text == "Read(*)" and not place.is_guard and READ_STAR_STAYS_INSIDE.at(place.session.workspace.release):
        return Flaw(
            "partial", LIKELY, "it adds nothing, since a read outside the project is still asked about", ["Read"]
        )
    name = text.removesuffix("(*)")
    if name == "MultiEdit":
        return Flaw("unknown-tool", LIKELY, "the Edit tool has replaced MultiEdit", ["Edit"])
    if name == "Edit" or (name == "Write" and place.is_guard):
        other = "Write" if name == "Edit" else "Edit"
        return Flaw("partial", LIKELY, f"a bare name is one tool, so it leaves out {other}", [text, other])
    return None


def _beside(flaw: Flaw | None, node: Node, siblings: RuleSet) -> Flaw | None:
    """A flaw costs nothing where other rules already do what was meant."""
    if flaw is None or not flaw.meant:
        return flaw
    own = parse_rule(node.string or "")
    # `Read(*)` parses as the bare name, which it does not equal.
    if node.string == "Read(*)" and node.parent:
        return None if any(item.string == "Read" for item in node.parent.items) else flaw
    wanted = [parse_rule(text) for text in flaw.meant]
    if own and own.tool == "Write" and flaw.kind != "partial" and siblings.covering(own._replace(content=None)):
        wanted = []
    if not _all_covered(wanted, siblings):
        return flaw
    return None if flaw.kind == "partial" else flaw._replace(sureness=HARMLESS, meant=[])


def _all_covered(wanted: Iterable[PermissionRule | None], siblings: RuleSet) -> bool:
    every_file = siblings.covering(PermissionRule("Edit", "**"))
    return all(rule and (siblings.covering(rule) or (rule.tool == "Write" and every_file)) for rule in wanted)

"""Diagnoses each permission rule of a file, alone and beside the others."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.checks.permissions.commands import diagnose_command
from cclint.checks.permissions.diagnosis import Diagnosis, Place, never_matches
from cclint.checks.permissions.limits import is_saved_command, is_too_long
from cclint.checks.permissions.names import diagnose_form, diagnose_tool
from cclint.checks.permissions.paths import diagnose_domain, diagnose_path
from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, Context, FixKind
from cclint.claude.facts.releases import READ_STAR_STAYS_INSIDE
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule, RuleSet, parse_rule
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.finding import Impact
from cclint.memo import remembered
from cclint.phrases import closest
from cclint.syntax.data import Node

EFFECTS = ("deny", "ask", "allow")  # strongest first
# These bound the search for a rule to suggest. A rule that needs more is still reported.
_MOST_CORRECTIONS = 4
_MOST_SUGGESTIONS = 20
# A heading or remark among the rules, such as `# git` or `--- files ---`. It is meant to match nothing.
_REMARK = r"\s*($|#|//\s|//[A-Z]\w*\(|/\*\s|[-=_*]{2,}\s|[-=_]{2}|[^\x00-\x7f]|(?i:comment|note)\b)"
# `**`, `./**/*`, `~/**` or `//Users/**`: all of a project, or a folder that projects lie in.
_EVERYTHING = r"(//(Users|home|root|mnt|Volumes)\b(/[\w.-]+)?)?[~./* ]*"


class Entry(NamedTuple):
    """An item of a permission list."""

    node: Node
    place: Place
    diagnosis: Diagnosis | None

    @property
    def rule(self) -> PermissionRule | None:
        """None where it has no effect."""
        return None if self.diagnosis and self.diagnosis.matches_nothing else parse_rule(self.node.string or "")


def entries(file: SettingsFile, context: Context) -> list[Entry]:
    """The items of the deny, ask and allow lists, in that order."""
    return entries_in(context.project.session_for(file.folder), file)


@remembered
def entries_in(session: Session, file: SettingsFile) -> list[Entry]:
    reviewed = []
    for effect in EFFECTS:
        place = Place(session, file.scope, effect)
        alone = [Entry(node, place, _diagnose_item(node, place)) for node in file.root.items_at("permissions", effect)]
        elsewhere = [node for node in session.settings.items("permissions", effect) if node.source is not file.source]
        if effect == "ask":  # what is denied needs no prompt
            elsewhere += session.settings.items("permissions", "deny")
        rules = [entry.rule for entry in alone] + [parse_rule(node.string or "") for node in elsewhere]
        working = RuleSet(filter(None, rules))
        for node, _, diagnosis in alone:
            found = diagnosis or _diagnose_bare_name(node, place)
            reviewed.append(Entry(node, place, _unless_covered(found, node, place, working) if found else None))
    return reviewed


def _diagnose_item(node: Node, place: Place) -> Diagnosis | None:
    if node.string is None:
        remedy = 'Write each rule as one string, such as `"Bash(npm test *)"`.'
        return Diagnosis("malformed", PROVEN, "Claude Code skips a rule that is not a string", help=remedy)
    found = _diagnose(node.string, place, _MOST_CORRECTIONS)
    if found is None or found.fix is None:
        return found
    allows_other_words = not place.restricts and _words(node.string) != _words(" ".join(found.instead))
    return found._replace(fix=None) if allows_other_words or any(map(_needs_a_person, found.instead)) else found


def _words(rules: str) -> list[str]:
    """All that a fix of an allow rule has to keep: it corrects only letter case, punctuation and a host's prefix."""
    without_prefix = re.sub(r"\((domain:|https?://)", "(", rules.lower())
    return re.findall(r"[a-z0-9]+|[*(]", without_prefix)


def _diagnose(text: str, place: Place, corrections: int) -> Diagnosis | None:
    """The first fault of a rule, with what to write once its other faults are corrected too."""
    found = _first_fault(text, place)
    if found is None or not found.matches_nothing:
        return found
    if not corrections or len(found.instead) > _MOST_SUGGESTIONS:
        return found._replace(fix=None)
    instead: list[str] = []
    fixes = [found.fix if found.evidence is PROVEN else None]
    for rule in found.instead:
        further = _diagnose(rule, place, corrections - 1)
        if further is None or _is_good_enough(rule, further, place):
            instead.append(rule)
        else:
            instead += further.instead
            fixes.append(further.fix)
            if not further.instead:  # correcting this fault alone would not make it work
                return found._replace(instead=(), fix=None, help=found.help or further.help)
    return found._replace(instead=list(dict.fromkeys(instead)), fix=_least_safe(fixes) if instead else None)


def _needs_a_person(text: str) -> bool:
    """No fix puts in force a rule for a whole tool or for every file, nor an exception to a deny rule."""
    rule = parse_rule(text)
    if rule is None or rule.content is None:
        return not text.startswith("mcp__")
    return rule.content.startswith("!") or re.fullmatch(_EVERYTHING, rule.content) is not None


def _is_good_enough(rule: str, diagnosis: Diagnosis, place: Place) -> bool:
    """A narrow rule will do if it allows, or if it is right in itself and only lacks a second rule beside it."""
    return not diagnosis.matches_nothing and (not place.restricts or rule in diagnosis.instead)


def _least_safe(fixes: list[FixKind | None]) -> FixKind | None:
    if None in fixes:
        return None
    return "unsafe" if "unsafe" in fixes else "safe"


def _first_fault(text: str, place: Place) -> Diagnosis | None:
    if is_too_long(text) or is_saved_command(text) or re.match(_REMARK, text):
        return None
    rule = parse_rule(text)
    found = diagnose_form(text, rule, place) or (diagnose_tool(text, rule, place) if rule else None)
    if found or rule is None or rule.content is None:
        return found
    content = text[text.index("(") + 1 : -1]  # with its escapes, so that a corrected rule keeps them
    if rule.tool == "Bash":
        return diagnose_command(content, place)
    if rule.tool in PATH_TOOLS:
        return diagnose_path(rule.tool, content, place)
    if rule.tool == "WebFetch":
        return diagnose_domain(content, place)
    if rule.tool == "WebSearch" and re.search(r"[*?]", content):
        return never_matches(rule.tool, PROVEN, "Claude Code skips a WebSearch rule that has a wildcard", "*")
    return _diagnose_name(rule.tool, content, place) if rule.tool in ("Agent", "Skill") else None


def _diagnose_name(tool: str, name: str, place: Place) -> Diagnosis | None:
    known = [*BUILT_IN_AGENTS, *place.session.agents] if tool == "Agent" else list(place.session.skills)
    if re.fullmatch(r"[\w-]+\*", name):
        meant = [one for one in known if one.startswith(name[:-1])]
        return never_matches(tool, PROVEN, "a name cannot have a wildcard", *meant)
    if re.fullmatch(r"[\w-]+( ?[,|] ?[\w-]+)+", name):
        return never_matches(tool, PROVEN, "a rule holds one name, not a list", *re.split(r" ?[,|] ?", name))
    if name in known:
        return None
    plain = name.lower().removesuffix(".md").removeprefix("@")
    if same := next((one for one in known if one.lower() == plain), None):
        return never_matches(tool, PROVEN, f"the name must be spelt `{same}` exactly", same)
    if tool == "Agent" and ":" not in name and (near := closest(name, known, cutoff=0.85)):
        return never_matches(tool, SUSPECTED, f"the project has no agent called `{name}`", near)
    return None


def _diagnose_bare_name(node: Node, place: Place) -> Diagnosis | None:
    """Rules that seem to speak of all files."""
    text = node.string or ""
    if text == "Read(*)" and not place.restricts and READ_STAR_STAYS_INSIDE.at(place.session.workspace.release):
        if node.parent and any(item.string == "Read" for item in node.parent.items):
            return None
        why = "Claude Code still asks before it reads outside the project"
        remedy = "Remove it, or write `Read` to allow every file on the machine."
        # Among others such as `Bash(*)` it only names the tool, and no file outside may be wanted.
        is_habit = node.parent and sum((item.string or "").endswith("(*)") for item in node.parent.items) > 1
        return Diagnosis("too-narrow", SUSPECTED, why, help=remedy, impact=ADVICE if is_habit else Impact.FULL)
    name = text.removesuffix("(*)")
    if name == "MultiEdit":
        return Diagnosis("tool-unknown", SUSPECTED, "the Edit tool has replaced MultiEdit", ["Edit"])
    if name == "Edit" or (name == "Write" and place.restricts):
        other = "Write" if name == "Edit" else "Edit"
        return Diagnosis(
            "too-narrow", SUSPECTED, f"it covers only the {name} tool, and {other} also changes files", [text, other]
        )
    return None


def _unless_covered(found: Diagnosis, node: Node, place: Place, working: RuleSet) -> Diagnosis | None:
    """A fault costs nothing where other rules already do what was meant."""
    text = node.string or ""
    meant = [parse_rule(rule) for rule in found.instead]
    # A Read deny rule stops the tools that change a file, but not a shell's redirection.
    read_will_do = place.effect == "deny" and not text.startswith("Bash")
    is_covered = bool(meant) and all(rule and _is_covered(rule, working, read_will_do) for rule in meant)
    if not found.matches_nothing:
        return None if is_covered else found
    widest = _widest_reading(text) if found.kind == "never-matches" else None
    if is_covered or (widest and working.covering(widest)):
        return found._replace(impact=ADVICE, instead=(), fix=None, help="Remove it. Other rules already cover this.")
    return found


def _widest_reading(text: str) -> PermissionRule | None:
    """The rule for the whole tool, or for the whole program, which holds whatever a faulty rule meant."""
    if program := re.match(r"Bash\(([\w-]+)[ :][^|,;&]*$", text):
        return PermissionRule("Bash", f"{program[1]} *")
    rule = parse_rule(text)
    # `Edit` alone leaves out Write, and an exception is lost all the same.
    is_part_of_tool = rule and rule.tool != "Edit" and not (rule.content or "").startswith("!")
    return rule._replace(content=None) if rule and is_part_of_tool else None


def _is_covered(rule: PermissionRule, working: RuleSet, read_will_do: bool) -> bool:
    alike = [rule]
    if rule.tool == "Write":
        alike.append(PermissionRule("Edit", "**"))
    if rule.tool == "Edit" and rule.content and read_will_do:
        alike.append(rule._replace(tool="Read"))
    return any(map(working.covering, alike))

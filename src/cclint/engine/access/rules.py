"""How the permission rules differ, and the limits on skills and agents. A rule counts by the calls that it matches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cclint.claude.access import Access, ListedRule, Reach
from cclint.claude.facts.permissions import NEED_NO_APPROVAL
from cclint.claude.permissions.rules import PermissionRule, RuleSet
from cclint.engine.access.changes import NARROWED, WIDENED, Change, Direction, Kind, code
from cclint.engine.access.sides import Sides
from cclint.files import paths

# These never ask, or always do, so an allow rule adds nothing.
_SAME_WITHOUT_A_RULE = (*NEED_NO_APPROVAL, "Agent", "AskUserQuestion", "ExitPlanMode")
# What it means that a skill or an agent has lost that field, and that it has gained it.
_LIMITS = {
    "tools": ("The agent {} now has every tool.", "The agent {} now has only the tools that it lists."),
    "disable-model-invocation": (
        "Claude may now use the skill {} by itself.",
        "Only a person can now use the skill {}.",
    ),
    "user-invocable": ("A person can now use the skill {}.", "Only Claude can now use the skill {}."),
}


class Rules:
    """Answers whether some rule matches every call that another does, wherever that other one holds."""

    def __init__(self, rules: Iterable[ListedRule], sides: Sides | None = None, *, denies: bool = False) -> None:
        self._lasting = sides.lasting if sides else lambda reach: reach
        self._denies = denies
        self._by_reach: dict[Reach, set[PermissionRule]] = {}
        for one in rules:
            self._by_reach.setdefault(self._lasting(one.reach), set()).add(one.rule)
        self._filed = {reach: RuleSet(its_rules) for reach, its_rules in self._by_reach.items()}

    def cover(self, one: ListedRule, *, with_session: bool = True) -> bool:
        rule, reach = one.rule, self._lasting(one.reach)
        stops_edits = self._denies and rule.tool == "Edit" and rule.content  # as a Read rule does
        forms = [rule, rule._replace(tool="Read")] if stops_edits else [rule]
        places = [place for place in (reach.with_session if with_session else [reach]) if place in self._filed]
        return any(rule in self._by_reach[at] or any(map(self._filed[at].covering, forms)) for at in places)


class Lists:
    """The rules of one state, filed."""

    def __init__(self, access: Access, sides: Sides | None = None) -> None:
        self.access = access
        self.allowed = Rules(_plain(access.allowed), sides)
        self.asked = Rules(_plain(access.asked), sides)
        self.denied = Rules(_plain(access.denied), sides, denies=True)
        self._exceptions = [one for one in (*access.asked, *access.denied) if one.excepted]

    def restrict(self, one: ListedRule) -> bool:
        return self.denied.cover(one) or self.asked.cover(one)

    @property
    def grants(self) -> list[ListedRule]:
        """The allow rules that add something, and that no deny or ask rule wholly overrides."""
        with_exceptions = {one.rule.tool for one in self._exceptions}
        rules = (one for one in _plain(self.access.allowed) if one.rule.tool not in _SAME_WITHOUT_A_RULE)
        return [one for one in rules if one.rule.tool in with_exceptions or not self.restrict(one)]


def rule_changes(sides: Sides) -> Iterator[Change]:
    was, now = Lists(sides.before, sides), Lists(sides.after, sides)
    yield from _restrictions(sides, was, now)
    yield from _exceptions(sides, "deny", sides.before.denied, sides.after.denied)
    yield from _exceptions(sides, "ask", sides.before.asked, sides.after.asked)
    for one in now.grants:
        if not was.allowed.cover(one):
            yield _change(sides, WIDENED, "allow", one, "is now allowed without asking{}.")
    for one in was.grants:
        if not now.allowed.cover(one) and not now.restrict(one):  # which is said of the rule that restricts it
            yield _change(sides, NARROWED, "allow", one, "is no longer allowed without asking{}.", is_gone=True)
    yield from _limits(sides)
    yield from _agent_tools(sides)


def _restrictions(sides: Sides, was: Lists, now: Lists) -> Iterator[Change]:
    def lasting(rules: list[ListedRule]) -> Iterator[ListedRule]:
        return (one for one in _plain(rules) if sides.is_in_both(one.reach))

    for one in lasting(sides.before.denied):
        if not now.denied.cover(one) and not _is_made_absolute(sides, one, now):
            instead = "It asks first." if now.asked.cover(one) else "It is allowed." if now.allowed.cover(one) else ""
            yield _change(sides, WIDENED, "deny", one, f"is no longer denied{{}}. {instead}".strip(), is_gone=True)
    for one in lasting(sides.before.asked):
        if not now.restrict(one) and not was.denied.cover(one) and not _is_made_absolute(sides, one, now):
            yield _change(sides, WIDENED, "ask", one, "no longer has to ask first{}.", is_gone=True)
    for one in lasting(sides.after.denied):
        if not was.denied.cover(one):
            yield _change(sides, NARROWED, "deny", one, "is now denied{}.")
    for one in lasting(sides.after.asked):
        if not was.restrict(one) and not now.denied.cover(one):
            yield _change(sides, NARROWED, "ask", one, "now has to ask first{}.")


def _is_made_absolute(sides: Sides, lost: ListedRule, now: Lists) -> bool:
    """`/etc/**` guards the project's own `etc`. Where there is none, `//etc/**` loses nothing."""
    content, workspace = lost.rule.content or "", sides.before.workspace
    if not re.match(r"/\w", content) or workspace.files.exists(paths.child(workspace.root, content.split("/")[1])):
        return False
    return now.restrict(lost._replace(rule=lost.rule._replace(content=f"/{content}")))


def _exceptions(sides: Sides, kind: Kind, before: list[ListedRule], after: list[ListedRule]) -> Iterator[Change]:
    """An exception that comes or goes with its rule changes nothing by itself."""
    for direction, own, other in ((WIDENED, after, before), (NARROWED, before, after)):
        excepted = Rules((one._replace(rule=path) for one, path in _working_exceptions(other)), sides)
        for one, path in _working_exceptions(own):
            is_restricted = any(_overlap(wide.rule, path) for wide in _plain(other) if wide.reach == one.reach)
            if is_restricted and not excepted.cover(one._replace(rule=path)):
                verb = "now makes an" if direction is WIDENED else "no longer makes an"
                sentence = f"{verb} exception to the {kind} rules{{}}."
                yield _change(sides, direction, kind, one, sentence, is_gone=direction is NARROWED)


def _working_exceptions(rules: list[ListedRule]) -> Iterator[tuple[ListedRule, PermissionRule]]:
    """As in `.gitignore`, a later rule undoes one."""
    for at, one in enumerate(rules):
        if (path := one.excepted) and not any(
            later.reach == one.reach and later.rule.covers(path) for later in _plain(rules[at + 1 :])
        ):
            yield one, path


def _overlap(one: PermissionRule, other: PermissionRule) -> bool:
    """Two patterns with wildcards may share a file though neither covers the other."""
    are_open = one.tool == other.tool and all("*" in (rule.content or "") for rule in (one, other))
    return are_open or one.covers(other) or other.covers(one)


def _limits(sides: Sides) -> Iterator[Change]:
    was, now = (
        {(sides.lasting(limit.reach), limit.field.name): limit.field for limit in access.limits}
        for access in (sides.before, sides.after)
    )
    for is_gone, own, other in ((True, was, now), (False, now, was)):
        for (reach, key), field in own.items():
            if (reach, key) not in other and sides.is_in_both(reach):
                sentence = _LIMITS[key][not is_gone].format(code(reach.name))
                yield Change(Direction.of(is_gone), "limit", sentence, field.key_span, is_gone)


def _agent_tools(sides: Sides) -> Iterator[Change]:
    for is_new, own, other in ((True, sides.after, sides.before), (False, sides.before, sides.after)):
        listing = {sides.lasting(limit.reach) for limit in other.limits}
        had = Rules(other.agent_tools, sides)
        for one in own.agent_tools:
            if sides.lasting(one.reach) in listing and not had.cover(one, with_session=False):
                sentence = f"is {'now' if is_new else 'no longer'} among the tools{{}}."
                yield _change(sides, Direction.of(is_new), "tool", one, sentence, is_gone=not is_new)


def _plain(rules: list[ListedRule]) -> Iterator[ListedRule]:
    return (one for one in rules if one.excepted is None)


def _change(sides: Sides, way: Direction, kind: Kind, one: ListedRule, rest: str, is_gone: bool = False) -> Change:
    name = code(one.text, one.span)
    item = name if one.reach.kind != "session" and rest.startswith("is ") and rest.count(".") == 1 else ""
    return Change(way, kind, f"{name} {rest.format(sides.where(one.reach))}", one.span, is_gone, item=item)

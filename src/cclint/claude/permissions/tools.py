"""What each tool's own check makes of a call, before rules for the whole tool and the mode are applied."""

from __future__ import annotations

import re
from functools import partial

from cclint.claude.facts import permissions as facts
from cclint.claude.facts.skills import BUNDLED_SKILLS
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.file_access import FileAccess
from cclint.claude.permissions.lists import EFFECTS, Lists
from cclint.claude.permissions.rules import PATH_TOOLS, matches_domain, matches_skill
from cclint.claude.permissions.rulings import Cause, Ruling, Verdict
from cclint.claude.skills.listing import hiding_override


def tool_rulings(access: FileAccess, call: Call, *, planning: bool) -> list[Ruling]:
    if call.tool in ("Bash", "Monitor"):
        from cclint.claude.permissions.bash import command_rulings
        from cclint.claude.permissions.command_lines import CommandLine

        return command_rulings(access, CommandLine(call.argument))
    if PATH_TOOLS.get(call.tool) == "Read":
        return [access.reading(access.resolve(call.argument or "."))]
    if call.tool in PATH_TOOLS:
        return [_editing(access, call, planning)]
    if call.tool == "WebFetch":
        return [_fetching(access.lists, call)]
    if call.tool == "Skill":
        return [_invoking(access.lists, call.argument.removeprefix("/"))]
    if call.tool == "Agent":
        name = call.argument or "general-purpose"
        entry = access.lists.find(Verdict.DENY, "Agent", name.__eq__)
        return [Ruling.by(entry, name) if entry else Ruling(Verdict.ALLOW, Cause.NEVER_ASKS, call.tool)]
    if call.tool in facts.NEED_NO_APPROVAL:
        return [Ruling(Verdict.ALLOW, Cause.NEVER_ASKS, call.tool)]
    if call.tool in ("AskUserQuestion", "ExitPlanMode"):
        return [Ruling(Verdict.ASK, Cause.NEEDS_THE_USER, call.tool)]
    if call.tool == "WebSearch" or call.tool.startswith("mcp__"):
        return [Ruling(Verdict.ASK, Cause.NO_RULE, call.tool)]
    return [Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED, call.tool)]


def _editing(access: FileAccess, call: Call, planning: bool) -> Ruling:
    path = access.resolve(call.argument)
    ruling = access.writing(path)
    unreadable = access.rule(Verdict.DENY, "Read", path) or access.lists.whole_tool(Verdict.DENY, "Read")
    if unreadable and call.tool != "NotebookEdit" and ruling.verdict is not Verdict.DENY:
        return Ruling.by(unreadable, ruling.subject)
    if planning and not ruling.is_firm and ruling.cause is not Cause.OWN_FOLDER:
        return Ruling(Verdict.ASK, Cause.PLANNING, ruling.subject)
    return ruling


def _fetching(lists: Lists, call: Call) -> Ruling:
    host = call.host
    for effect in EFFECTS:
        if entry := lists.find(effect, "WebFetch", partial(matches_domain, host=host)):
            return Ruling.by(entry, host)
    if host in facts.PREAPPROVED_HOSTS or re.match(rf"(https?://)?{facts.PREAPPROVED_PAGES}", call.argument):
        return Ruling(Verdict.ALLOW, Cause.NEVER_ASKS, host)
    if host in facts.ASKED_HOSTS or re.search(facts.NOBODYS_HOST, host):
        return Ruling(Verdict.ASK, Cause.NO_RULE, host)
    return Ruling(Verdict.UNKNOWN, Cause.MAYBE_PREAPPROVED, host)


def _invoking(lists: Lists, name: str) -> Ruling:
    """A skill needs approval only if it brings rights or hooks of its own."""
    session = lists.session
    skill = session.skills.get(name)
    if skill and (not skill.model_may_invoke or hiding_override(skill, session.settings)):
        return Ruling(Verdict.DENY, Cause.NOT_FOR_THE_MODEL, name)
    matches = partial(matches_skill, name=name)
    if entry := lists.find(Verdict.DENY, "Skill", matches) or lists.find(Verdict.ALLOW, "Skill", matches):
        return Ruling.by(entry, name)
    if skill is None:
        return Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED if name in BUNDLED_SKILLS else Cause.NOT_OFFERED, name)
    if any((field := skill.fields.get(key)) and field.value for key in ("allowed-tools", "hooks")):
        return Ruling(Verdict.ASK, Cause.NO_RULE, name)
    return Ruling(Verdict.ALLOW, Cause.NEVER_ASKS, name)

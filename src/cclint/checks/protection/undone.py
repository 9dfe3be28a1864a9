"""Deny rules that an allow rule undoes."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cclint.checks.permissions.security import allows_any_command
from cclint.checks.protection.ways_round import WayRound, ways_round
from cclint.checks.rule import ADVICE, REDUCED, WARNING, Context, project_rule
from cclint.claude.permissions.call_hooks import hooks_on
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import decide, has_auto_mode
from cclint.claude.permissions.lists import listed_entries
from cclint.claude.permissions.modes import opens_a_runner
from cclint.claude.permissions.rules import PermissionRule, is_exact, matches_command
from cclint.claude.permissions.rulings import Entry, Verdict
from cclint.claude.session import Session
from cclint.finding import Evidence, Finding, Related
from cclint.phrases import quoted
from cclint.source import Span

_MOST_TRIED = 2_000  # calls in one session, each of which is held against every allow rule
_REMEDIES = {
    "read": "Allow only the scripts that the work needs, each by its name, or turn on the sandbox, "
    "which makes every program obey the Read rules.",
    "fetch": "Remove the allow rule, or turn on the sandbox, which limits every program to a list of hosts.",
    "respell": "Allow only the forms that the work needs, so that any other asks first. A deny rule matches one "
    "order of words, and a PreToolUse hook can catch them all.",
}


class Gap(NamedTuple):
    allow: Entry
    deny: Entry
    way: WayRound


@project_rule("permission-deny-undone", WARNING, security=6.5)
def permission_deny_undone(context: Context) -> Iterator[Finding]:
    reported: set[Span] = set()
    for session in context.project.sessions:
        # All that read a file have one remedy. Otherwise each allow rule is a cause of its own.
        by_cause: dict[object, list[Gap]] = {}
        for gap in sorted(_gaps(session), key=lambda gap: not gap.way.is_likely):
            by_cause.setdefault("read" if gap.way.kind == "read" else gap.allow.span, []).append(gap)
        for gaps in by_cause.values():
            if gaps[0].allow.span not in reported:
                reported.add(gaps[0].allow.span)
                yield _finding(session, gaps)


def _gaps(session: Session) -> Iterator[Gap]:
    listed = listed_entries(session)
    open_rules = [
        entry.rule.content
        for entry in listed
        if entry.effect is Verdict.ALLOW and entry.rule.tool == "Bash" and entry.rule.content
        if not is_exact(entry.rule.content) and not allows_any_command(entry.rule)  # which is another rule's finding
    ]
    # Beside a rule for every command, one that auto mode sets aside too opens nothing of its own.
    if any(entry.effect is Verdict.ALLOW and entry.rule == PermissionRule("Bash", None) for entry in listed):
        open_rules = [rule for rule in open_rules if not opens_a_runner(rule)]
    sandbox = session.settings.value("sandbox", "enabled")
    denials = [entry for entry in listed if entry.effect is Verdict.DENY]
    denials.sort(key=lambda entry: (entry.rule.content or "").startswith(("//", "~")))  # the project's own files first
    ways = (
        way
        for entry in denials
        for way in ways_round(entry.rule)
        if way.kind == "respell" or not (sandbox and sandbox.value)
    )
    shown: set[tuple[str, str]] = set()  # one call is enough for each allow rule
    for way in islice(ways, _MOST_TRIED):
        pattern = next((rule for rule in open_rules if matches_command(rule, way.command)), None)
        if pattern is None or (pattern, way.kind) in shown:
            continue
        passed, refused = (decide(session, call, "default") for call in (Call("Bash", way.command), way.forbidden))
        is_gap = passed.verdict is Verdict.ALLOW and refused.verdict is Verdict.DENY
        if is_gap and passed.entry and refused.entry and not allows_any_command(passed.entry.rule):
            shown.add((pattern, way.kind))
            yield Gap(passed.entry, refused.entry, way)


def _finding(session: Session, gaps: list[Gap]) -> Finding:
    (allow, deny, way), call = gaps[0], Call("Bash", gaps[0].way.command)
    is_set_aside = has_auto_mode(session) and decide(session, call, "auto").verdict is not Verdict.ALLOW
    has_guard = bool(hooks_on(session, call, "PreToolUse"))
    message = f"{quoted(allow.text)} undoes the deny rule {quoted(deny.text)}: {quoted(way.command, 120)} runs without "
    message += "a prompt, except in auto mode" if is_set_aside else "a prompt"
    message += ", unless a hook stops it." if has_guard else "."
    related = [Related(deny.span, "the deny rule")]
    related += (Related(gap.allow.span, "this one does too") for gap in gaps[1:] if gap.allow != allow)
    evidence, impact = Evidence.proven_if(not has_guard), REDUCED if way.is_likely and not has_guard else ADVICE
    return Finding(evidence, allow.span, message, _REMEDIES[way.kind], related=related, impact=impact)

"""Answers a question about a tool call."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import Decision, decide, has_auto_mode
from cclint.claude.permissions.modes import AUTO
from cclint.claude.permissions.rulings import Cause, Verdict
from cclint.claude.session import Session
from cclint.phrases import quoted
from cclint.questions.answers import Answer, Line
from cclint.questions.hooks import with_hooks
from cclint.questions.near_rules import near_rules
from cclint.questions.reasons import reason

_LEFT_TO = {Cause.AUTO_CHECK: "auto-mode", Cause.MAYBE_SANDBOXED: "sandbox", Cause.SANDBOXED: "sandbox"}


def answer_call(session: Session, question: str, call: Call, mode: str | None, *, in_full: bool = True) -> Answer:
    """Not `in_full`, it leaves out what other rules and modes would do, which takes longer than the decision."""
    decision = decide(session, call, mode)
    entry, cause = decision.entry, decision.ruling.cause
    lines = [Line("rule", f"{entry.effect} {quoted(entry.text)}", entry.span)] if entry else []
    lines += _other_parts(decision)
    lines += near_rules(session, call, decision) if in_full else ()
    lines += _notes(session, call)
    if mode is None:
        lines += _in_auto_mode(session, call, decision) if in_full else ()
    elif mode != decision.mode:
        lines.append(Line("mode", f"The settings disable `{mode}` mode."))
    rests_on = (_LEFT_TO[cause],) if cause in _LEFT_TO else ()
    span = entry.span if entry else None
    by_rules = Answer(question, "call", decision.verdict, _reason(decision), lines, span, decision, rests_on)
    return with_hooks(session, call, decision, by_rules)


def _reason(decision: Decision) -> str:
    is_turned_down = decision.verdict is not decision.ruling.verdict
    return reason(decision.ruling) + (" This mode refuses whatever would need approval." if is_turned_down else "")


def _other_parts(decision: Decision) -> Iterator[Line]:
    """Where a call has several, or a rule for the whole tool would have been too little."""
    ruling = decision.ruling
    if ruling.cause in (Cause.BYPASSED, Cause.SANDBOXED) or (ruling.entry and not ruling.entry.rule.content):
        return
    for part in dict.fromkeys(decision.parts):
        is_left_to_check = ruling.cause is Cause.AUTO_CHECK and part.entry is None
        if part != ruling and not is_left_to_check and (part.entry or part.subject != ruling.subject):
            yield Line("part", f"{part.verdict}: {reason(part)}", part.entry.span if part.entry else None)


def _notes(session: Session, call: Call) -> Iterator[Line]:
    if call.is_like_a_pattern:
        yield Line("note", "This is taken as one call, with its `*` as it stands. It is not read as a pattern.")
    for file in session.settings.files:
        if file.voided_by:
            yield Line("ignored", "A fault here makes Claude Code ignore this whole file.", file.voided_by[0])
    if call.tool.startswith("mcp__"):
        if not any(f"{name_in_tools(server.name)}__" in call.tool for server in session.mcp_servers):
            yield Line("note", "No server that was read here has that name. This holds if one is set up elsewhere.")
    elif call.tool in ("Glob", "Grep") and call.tool not in session.tools:
        yield Line("note", f"On Linux and macOS, Claude has no {call.tool} tool here, and searches with Bash.")


def _in_auto_mode(session: Session, call: Call, decision: Decision) -> Iterator[Line]:
    if decision.mode == AUTO or not has_auto_mode(session):
        return
    auto = decide(session, call, AUTO)
    if auto.verdict is not decision.verdict:
        where = "In auto mode, where interactive sessions start" if session.mode == AUTO else "In auto mode"
        if auto.ruling.cause is not Cause.AUTO_CHECK:
            yield Line("mode", f"{where}, the answer is {auto.verdict}. {reason(auto.ruling)}")
        elif decision.verdict is Verdict.ALLOW:
            yield Line("mode", f"{where}, that mode's own check looks at it too, and may block it.")
        else:
            yield Line("mode", f"{where}, nobody is asked: that mode's own check runs or blocks it.")

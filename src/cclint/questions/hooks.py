"""Counts the hooks that fire into the answer about a call. No hook is run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts.permissions import FILE_COMMANDS
from cclint.claude.hooks.tables import Hook
from cclint.claude.permissions.call_hooks import hooks_on
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import Decision
from cclint.claude.permissions.rulings import Cause, Verdict
from cclint.claude.session import Session
from cclint.phrases import quoted
from cclint.questions.answers import Answer, Line

# That a guard has one of these in it says nothing of what it looks for.
_RUN_BY_GUARDS = ("", "cat", "cd", "echo", "grep", "head", "jq", "ls", "printf", "sed", "test", "tr", "true")


class Power(NamedTuple):
    """What a hook may do to a call."""

    stops: bool = False
    approves: bool = False
    always_blocks: bool = False
    code: str | None = None  # all its text, if that was read

    @property
    def words(self) -> str:
        if self.always_blocks:
            return "blocks every such call"
        if self.approves:
            return "may approve or block it"
        return "may block it" if self.stops else "cannot change the decision"


def with_hooks(session: Session, call: Call, decision: Decision, answer: Answer) -> Answer:
    hooks = hooks_on(session, call, "PreToolUse")
    if decision.verdict in (Verdict.ASK, Verdict.UNKNOWN):
        hooks += hooks_on(session, call, "PermissionRequest")
    powers = [(hook, _power(session, hook)) for hook in hooks]
    is_denied = decision.ruling.verdict is Verdict.DENY
    lines = [_line(hook, "cannot overrule a deny" if is_denied else power.words) for hook, power in powers]
    if decision.verdict is not Verdict.DENY:
        lines += (_line(hook, "fires after it has run") for hook in hooks_on(session, call, "PostToolUse"))
    answer = answer._replace(lines=answer.lines + lines)
    if is_denied or not any(power.stops or power.approves for _, power in powers):
        return answer
    answer = answer._replace(rests_on=(*answer.rests_on, "hook"))
    if blocker := next((hook for hook, power in powers if power.always_blocks), None):
        reason = "A hook blocks every such call, whatever the rules say."
        return answer._replace(outcome=Verdict.DENY, reason=reason, span=blocker.handler.span)
    # Before the prompt, an approval does not get round an ask rule or a critical path. At the prompt it does.
    must_prompt = decision.ruling.cause in (Cause.RULE, Cause.CRITICAL_PATH)
    approves = any(power.approves and (hook.event != "PreToolUse" or not must_prompt) for hook, power in powers)
    if approves and decision.verdict is not Verdict.ALLOW:
        return answer._replace(
            outcome=Verdict.UNKNOWN, reason=f"{answer.reason} But it rests on a hook, which may approve it."
        )
    if decision.verdict is Verdict.DENY:
        return answer
    if any(power.stops and _may_be_meant_for(call, power.code) for _, power in powers):
        return answer._replace(
            outcome=Verdict.UNKNOWN, reason=f"{answer.reason} But it rests on a hook, which may block it."
        )
    return answer._replace(reason=f"{answer.reason} That holds unless a hook blocks it.")


def _line(hook: Hook, effect: str) -> Line:
    field = next(filter(None, map(hook.handler.get, ("command", "url", "prompt", "tool"))), hook.handler)
    return Line("hook", f"{hook.event} {quoted(field.string or hook.type, 60)} {effect}.", field.span)


def _power(session: Session, hook: Hook) -> Power:
    if hook.is_on("async") or hook.is_on("asyncRewake"):
        return Power()
    from cclint.scripts.behaviour import hook_behaviour

    does = hook_behaviour(session.workspace, hook, "questions")
    texts = [hook.handler.string_at("command") or "", *(script.text for script in does.scripts)]
    is_read = bool(does.endings) and not any(gap.unread for gap in does.gaps)
    code = "\n".join(texts) if is_read else None
    if not does.is_exact:
        return Power(stops=True, approves=True, code=code)
    replies = [write for write in does.writes if write.stream == "stdout" and not write.is_plain]
    is_before = hook.event == "PreToolUse"  # PermissionRequest ignores the exit code
    exits = [ending.code for ending in does.endings] if is_before else []
    approves = any(not re.search(r'"(deny|block|ask)"', write.text) for write in replies)
    return Power(bool(replies) or 2 in exits or None in exits, approves, set(exits) == {2}, code)


def _may_be_meant_for(call: Call, code: str | None) -> bool:
    """Whether a guard seems to speak of the call. That raises a doubt about the rules' answer, and proves nothing."""
    if code is None:
        return True
    # In a pattern, `\brm\s` is the word `rm`, and `\.env` is `.env`.
    plain = re.sub(r"(?m)^\s*(#|//).*|\\[A-Za-z]", " ", code).replace("\\", "").lower()
    lines = plain.splitlines()
    return any(all(_has(line, word) for word in sign) for sign in _signs(call) for line in lines)


def _signs(call: Call) -> Iterator[list[str]]:
    """Each is a few words that a guard against the call would have on one line."""
    if call.tool != "Bash":
        yield from _signs_of_name(call.host if call.tool == "WebFetch" else call.argument or call.tool)
        return
    from cclint.claude.permissions.command_lines import CommandLine
    from cclint.claude.permissions.wrappers import as_restricted

    for command in (layer for whole in CommandLine(call.argument).commands for layer in as_restricted(whole)):
        program, *rest = command.values or [""]
        has_subcommand = bool(rest) and re.fullmatch(r"[a-z][a-z-]*", rest[0]) and program not in FILE_COMMANDS
        if has_subcommand:
            yield [program, rest[0]]
        elif program not in _RUN_BY_GUARDS:
            yield [program]
        yield from (sign for word in rest if re.match(r"--\w|.*[./]", word) for sign in _signs_of_name(word))


def _signs_of_name(name: str) -> Iterator[list[str]]:
    """A file's name, its extension, and the folders above it."""
    steps = [step for step in name.split("/") if step.strip(".~")]
    yield from ([f"{step}/"] for step in steps[:-1])
    for last in steps[-1:]:
        yield [last]
        yield from ([ending] for ending in re.findall(r"\.\w+", last))


def _has(line: str, word: str) -> bool:
    start, end = (r"\b" if edge.isalnum() else "" for edge in (word[:1], word[-1:]))
    return word.lower() in line and re.search(start + re.escape(word.lower()) + end, line) is not None

"""What a team expects Claude Code to do with a call or a file, held against the answers of `cclint why`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cclint.checks.policy.judged import judged_sessions, started_in
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, project_rule
from cclint.claude.permissions.lists import EFFECTS
from cclint.claude.permissions.rulings import Verdict
from cclint.claude.session import Session
from cclint.finding import Evidence, Finding, Related
from cclint.phrases import listed, quoted
from cclint.source import Span

if TYPE_CHECKING:
    from cclint.config.policy import Expectations
    from cclint.questions import Answer

_OUTCOMES = {"deny": "be denied", "ask": "need approval", "allow": "run unasked"}


@project_rule("expectation-unmet", ERROR)
def expectation_unmet(context: Context) -> Iterator[Finding]:
    if expected := context.config.expect:
        for session in judged_sessions(context):
            yield from _unmet_calls(context, session, expected)
            yield from _unmet_loads(context, session, expected)


def _unmet_calls(context: Context, session: Session, expected: Expectations) -> Iterator[Finding]:
    from cclint.config.places import place_of
    from cclint.questions import call_in
    from cclint.questions.calls import answer_call

    for verdict, texts in expected.calls.items():
        for text in texts:
            ask = partial(answer_call, session, text, call_in(text))
            modes = expected.modes or _usual_modes(session, verdict)
            if unmet := [ask(mode) for mode in modes if ask(mode, in_full=False).outcome != verdict]:
                gravest = min(unmet, key=lambda answer: _may_hold(verdict, answer))
                span = place_of(context.config.sources, f"expect.{verdict}", text)
                outcomes = " ".join(f"{one.decision and one.decision.mode}:{one.outcome}" for one in unmet)
                yield _unmet_call(context, session, verdict, gravest, span)._replace(variant=outcomes)


def _usual_modes(session: Session, verdict: str) -> list[str | None]:
    """None is the mode of `claude -p`. Whoever expects to be asked is also in an interactive session."""
    return [None, session.mode] if verdict == Verdict.ASK else [None]


def _unmet_call(context: Context, session: Session, verdict: str, answer: Answer, span: Span) -> Finding:
    from cclint.questions import explanation

    is_open = _may_hold(verdict, answer)
    instead = _OUTCOMES.get(answer.outcome)
    result = "cclint cannot tell whether it will" if is_open else f"it will {instead}" if instead else "it will not"
    mode = f"in {answer.decision.mode} mode " if answer.decision else ""
    claim = f"{quoted(answer.question)} is expected to {_OUTCOMES[verdict]}{started_in(session)}"
    lacks_a_rule = verdict == Verdict.DENY and not is_open and not answer.span
    cause = "No deny rule matches it." if lacks_a_rule else explanation(answer, session.workspace)
    message = f"{claim}, but {mode}{result}. {cause}"
    remedy = f"{_remedy(verdict, answer)}, or change the expectation. `cclint why` shows all that bears on the call."
    related = [Related(line.span, line.text) for line in answer.lines if line.span and _is_telling(line.topic, answer)]
    # `--config` demands that it is shown to hold. Else any hook that cannot be read would turn an error into a warning.
    evidence = Evidence.proven_if(not is_open or context.config.is_imposed)
    return Finding(evidence, span, message, remedy, related=related[:3])


def _remedy(verdict: str, answer: Answer) -> str:
    is_stopped = answer.span and answer.outcome in EFFECTS[: EFFECTS.index(Verdict(verdict))]
    return "Narrow the rule or hook that stops it" if is_stopped else f"Add a rule for it to `permissions.{verdict}`"


def _may_hold(verdict: str, answer: Answer) -> bool:
    """Whether what is unknown about the call could still come out as expected."""
    if answer.outcome != Verdict.UNKNOWN:
        return False
    if "hook" in answer.rests_on:
        return True
    if "auto-mode" in answer.rests_on:
        return verdict != Verdict.ASK  # that check runs or blocks a call, and asks nobody
    # What is left open is whether it would ask.
    refuses_prompts = answer.decision is not None and answer.decision.mode == "dontAsk"
    return verdict != (Verdict.ASK if refuses_prompts else Verdict.DENY)


def _is_telling(topic: str, answer: Answer) -> bool:
    return topic in ("rule", "near", "ignored") or (topic == "hook" and "hook" in answer.rests_on)


def _unmet_loads(context: Context, session: Session, expected: Expectations) -> Iterator[Finding]:
    from cclint.config.places import place_of
    from cclint.config.policy import LOADS
    from cclint.questions.files import answer_file

    workspace = session.workspace
    for key, by_file in expected.files.items():
        for file, memories in by_file.items():
            answer = answer_file(session, file, in_full=False)
            loads = {workspace.files.real(workspace.resolve(workspace.root, one.path)): one for one in answer.loads}
            for memory in memories:
                path = workspace.files.real(workspace.resolve(session.cwd, memory))
                span = place_of(context.config.sources, f"expect.{key}.{file}", memory)
                wish = "to load" if key == LOADS else "not to load"
                claim = f"{quoted(memory)} is expected {wish} when Claude reads {quoted(file)}{started_in(session)}"
                if key == LOADS and path not in loads:
                    message = f"{claim}, but it does not. {_why_not_loaded(session, answer_file(session, file), path)}"
                    yield Finding(PROVEN, span, message, "Make it load for that file, or change the expectation.")
                elif key != LOADS and (load := loads.get(path)):
                    when = "at start" if load.when == "start" else "on that read"
                    message = f"{claim}, but it loads {when}{f' ({load.why})' if load.why else ''}."
                    yield Finding(PROVEN, span, message, "Move it to a rule with narrower `paths`.")
                elif key != LOADS and not workspace.files.is_file(path) and not context.config.is_imposed:
                    message = f"{claim}, but the project shares no such file, so this checks nothing."
                    yield Finding(SUSPECTED, span, message, "Correct the path, or remove the expectation.")


def _why_not_loaded(session: Session, answer: Answer, path: str) -> str:
    if not session.workspace.files.is_file(path):
        return "The project shares no such file."
    causes = [line.text for line in answer.lines if line.topic == "rule" or (line.span and line.span.path == path)]
    loaded = listed([quoted(load.path) for load in answer.loads]) or "nothing"
    return " ".join(causes) or f"Claude then has {loaded}."

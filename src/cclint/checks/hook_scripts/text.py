"""Text that a hook prints for Claude, and that does not arrive."""

import re
from functools import partial

from cclint.checks.hook_scripts import wording
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, WARNING, Context
from cclint.claude.facts import hook_io
from cclint.finding import Finding
from cclint.fixes.scripts import answers, streams
from cclint.scripts import answer
from cclint.scripts.behaviour import context_in, values_at
from cclint.scripts.model import Ending, Write
from cclint.scripts.values import HOLE, MATCH, PROGRAM, as_text
from cclint.source import utf16_length
from cclint.syntax.code import Place

_TELLS_CLAUDE = ("PreToolUse", *hook_io.FEEDBACK_EVENTS, *hook_io.STOP_EVENTS, "TeammateIdle", "TaskCompleted")
_REPORTS_ON_STDOUT = r"\b(?:eslint|tsc|ruff check|mypy|pyright|pylint|flake8|pytest|shellcheck|rubocop|go test)\b"


@script_rule("hook-reason-lost", ERROR, fix="safe")
def reason_lost(run: Run, context: Context) -> Found:
    for ending in run.does.endings if run.event in (*_TELLS_CLAUDE, "UserPromptSubmit") and not run.is_async else ():
        own = [write for write in ending.maybe if not write.foreign and write.text]
        if ending.code != 2 or any(write.stream == "stderr" or _may_give_reason(write, run) for write in own):
            continue
        if any(_is_all_on_stderr(write, ending) for write in ending.maybe if write.foreign):
            continue
        reader = "Claude is" if run.event in _TELLS_CLAUDE else "the user is"
        message = f"With exit code 2 {reader} shown standard error alone, so this reason is lost."
        lost = [write for write in ending.last_words if write.json or write.text[:1] not in ("", "{")]
        lost = lost or _listed_before(run, ending) or _words_before_failure(ending)
        if diverted := next((write for write in lost if write.diverted), None):
            yield diverted.site, _diverted_reason(diverted.diverted or diverted.site.place, reader)
        elif lost:
            explained = run.does.partial or not any(write.is_plain or write.json for write in lost)
            only_here = all(other.code == 2 for write in lost for other in run.does.endings_after(write))
            fix = partial(streams.to_stderr, lost, safe=only_here)
            level = WARNING if explained else ERROR
            yield lost[0].site, Finding(level, lost[0].site.place.span, message, "Print it on standard error.", fix)
        elif checker := _checker_behind(ending):
            message = f"This reports on standard output, and with exit code 2 {reader} shown standard error alone."
            fix = partial(streams.to_stderr, [checker], safe=False)
            yield checker.site, Finding(WARNING, checker.site.place.span, message, "Add `>&2`.", fix)


def _diverted_reason(redirection: Place, reader: str) -> Finding:
    effect = f"so {reader} not told why the hook blocks."
    if not re.match(r"1?>", redirection.text):
        message, fix = f"This takes away standard error, {effect}", partial(streams.keep_stderr, redirection)
        return Finding(ERROR, redirection.span, message, "Remove the redirection.", fix)
    level, target = (WARNING, "the terminal") if "tty" in redirection.text else (ERROR, "a file called `2`")
    fix = partial(streams.aim_at_stderr, redirection)
    return Finding(level, redirection.span, f"This writes to {target}, {effect}", "Write `>&2`.", fix)


def _may_give_reason(write: Write, run: Run) -> bool:
    """JSON with a flaw counts too, since that has a finding of its own."""
    if write.json is None or write.diverted:
        return False
    return not answer.is_mere_data(write.json) or bool(answer.flaws(write.json, run.event))


def _listed_before(run: Run, ending: Ending) -> list[Write]:
    """What is printed in a loop or under a further test, and only on the way to blocking."""
    inner = (write for write in ending.maybe if len(write.conditions) > len(ending.conditions) and not write.foreign)
    printed = (write for write in inner if write.text[:1] not in ("", "{"))
    return [write for write in printed if all(other.code == 2 for other in run.does.endings_after(write))]


def _words_before_failure(ending: Ending) -> list[Write]:
    """What another script printed under a condition of its own, as in `check.sh || exit 2`."""
    own = ending.site and ending.site.place.code
    printed = (write for write in ending.maybe if write.conditions and write.is_plain and not write.foreign)
    others_may_explain = any(write.stream == "stderr" for write in ending.maybe)
    return [] if others_may_explain else [write for write in printed if write.site.place.code is not own][-1:]


def _is_all_on_stderr(write: Write, ending: Ending) -> bool:
    return all(other.stream == "stderr" for other in ending.maybe if other.site == write.site)


def _checker_behind(ending: Ending) -> Write | None:
    """The linter or test runner whose failure the hook ends with."""
    last = next((write for write in reversed(ending.maybe) if write.stream == "stdout"), None)
    decides = last and last.site.language == "shell" and PROGRAM in ending.cause
    return last if last and decides and re.search(_REPORTS_ON_STDOUT, last.site.place.text) else None


@script_rule("hook-output-unseen", ERROR, fix="unsafe", in_every_use=True)
def output_unseen(run: Run, context: Context) -> Found:
    if run.is_async or run.event not in (*hook_io.CONTEXT_EVENTS, *hook_io.SILENT_EVENTS, "PreCompact"):
        return
    reported: set[object] = set()
    for write in run.does.writes:
        codes = {ending.code for ending in run.does.endings_after(write)}
        if write.foreign or not codes or write.conditions in reported:
            continue
        if finding := _unseen_answer(run, write) if write.json else _unseen_text(run, write, codes):
            reported.add(write.conditions)
            yield write.site, finding


def _unseen_text(run: Run, write: Write, codes: set[int | None]) -> Finding | None:
    takes_plain, text = run.event in hook_io.PLAIN_CONTEXT_EVENTS, write.text
    for_claude, span = wording.addresses_claude(text), write.site.place.span
    shown = wording.excerpt(text)
    if not write.is_plain or write.stream == "discarded":
        return None
    if takes_plain and write.stream == "stdout":
        if codes & {0, None} or write.conditions or (2 in codes and run.event != "SessionStart"):
            return None
        ending = run.does.endings_after(write)[0]
        message = f"The hook then exits with {ending.code}, so {shown} does not reach Claude."
        return Finding(ERROR, span, message, "Exit with 0.", partial(streams.exit_with_zero, ending))
    only_output = all(other.stream == "stderr" and not other.conditions for other in run.does.writes)
    if takes_plain:
        if not (for_claude or (only_output and wording.gives_order(text))) or (
            codes != {0} and run.event != "SessionStart"
        ):
            return None
        message = f"Claude is not shown the standard error of a {run.event} hook, so {shown} is lost."
        fix = partial(streams.to_stdout, write)
        return Finding(ERROR if for_claude else WARNING, span, message, "Print it on standard output.", fix)
    if not codes <= {0, None} or (write.stream == "stderr" and None in codes) or wording.reports_mishap(text):
        return None
    if run.event in hook_io.BLOCKS and wording.refuses(text):  # the fault is that it does not block
        return None
    has_channel = run.event in hook_io.CONTEXT_EVENTS
    speaks_properly = any(context_in(other, run.event) for other in run.does.writes)
    warns = wording.warns(text) and any(MATCH in condition for condition in write.conditions[-1:])
    if not for_claude and (
        speaks_properly or not has_channel or not (wording.gives_order(text) or warns or _only_tells(run, write))
    ):
        return None
    message = f"Claude is never shown the plain output of a {run.event} hook that exits with 0, so {shown} is lost."
    if not has_channel:
        return Finding(ERROR, span, message, "Print it from a SessionStart or UserPromptSubmit hook.")
    remedy = "Print it as `hookSpecificOutput.additionalContext` in JSON, or as `systemMessage` if it is for the user."
    together = [write, *(other for other in run.does.always_with(write) if other.conditions == write.conditions)]
    return Finding(
        ERROR if for_claude else WARNING, span, message, remedy, partial(streams.to_context, together, run.event)
    )


def _only_tells(run: Run, write: Write) -> bool:
    """Whether the hook is there for nothing but to print this sentence or file."""
    is_prose = write.value.file or re.fullmatch(r"(?s)[A-Z]\S*(?: \S+){4,}?.*[^.]\.", write.text[-500:])
    if not is_prose or run.does.partial or any(other.foreign or other.json for other in run.does.writes):
        return False
    return not run.does.blocks and not run.mentions(r"(?<![=-])>(?!&| ?/dev/null)|\b(?:touch|rm|cp|mv|tee|open|fs)\b")


def _unseen_answer(run: Run, write: Write) -> Finding | None:
    assert write.json is not None
    members, said = write.json.members, "\n".join(as_text(one).text for one in values_at(write.json, "systemMessage"))
    if write.stream != "stdout":
        elsewhere = any(other.stream == "stdout" and not other.is_plain for other in run.does.writes)
        codes = {ending.code for ending in run.does.endings_after(write)}
        acts = {"block", "deny", "ask"} & {*answer.decisions(write.json)} or values_at(write.json, *answer.CONTEXT)
        if write.diverted or elsewhere or codes & {2, None} or not acts:
            return None
        message = "Claude Code reads JSON from standard output alone, so this has no effect."
        fix = partial(streams.to_stdout, write)
        return Finding(ERROR, write.site.place.span, message, "Print it on standard output.", fix)
    if run.event not in hook_io.CONTEXT_EVENTS:
        if not values_at(write.json, "hookSpecificOutput", "additionalContext") and "additionalContext" not in members:
            return None
        message = f"{run.event} takes no `additionalContext`, so Claude never sees this text."
        return Finding(
            WARNING, write.site.place.span, message, "Print it from a SessionStart or UserPromptSubmit hook."
        )
    if run.event in hook_io.PLAIN_CONTEXT_EVENTS and answer.is_mere_data(write.json):
        return _unseen_data(run, write)
    if not members.keys() <= {"systemMessage", "continue", "suppressOutput"}:
        return None
    if not (for_claude := wording.addresses_claude(said)) and (
        run.event in hook_io.STOP_EVENTS or not wording.gives_order(said)
    ):
        return None
    return Finding(
        ERROR if for_claude else WARNING,
        members["systemMessage"].key.span,
        f"`systemMessage` is shown to the user alone, so Claude never reads {wording.excerpt(said)}.",
        "Put what is meant for Claude in `hookSpecificOutput.additionalContext`.",
        partial(answers.message_to_context, write.json, run.event),
    )


def _unseen_data(run: Run, write: Write) -> Finding | None:
    others = [other for other in run.does.writes if other.stream == "stdout" and other is not write]
    if others or run.serves_other_agents or (write.json and answer.flaws(write.json, run.event)):
        return None
    message = "Output that is one JSON object is read as instructions for Claude Code, so none of this reaches Claude."
    remedy = "Print a line of plain text before it, or put it in `hookSpecificOutput.additionalContext`."
    fix = partial(streams.to_context, [write], run.event)
    return Finding(ERROR if write.value.file else WARNING, write.site.place.span, message, remedy, fix)


@script_rule("hook-output-over-cap", ERROR, fix="unsafe")
def output_over_cap(run: Run, context: Context) -> Found:
    cap = hook_io.MAX_CONTEXT_CHARACTERS
    for ending in run.does.endings:
        texts = [(write, text) for write in ending.surely for text in context_in(write, run.event)[:1]]
        size = utf16_length("".join(text.text for _, text in texts).replace(HOLE, "").strip())
        if size > cap and ending.code in (0, None):
            write, text = max(texts, key=lambda pair: len(pair[1].text))
            message = (
                f"This hook prints {size:,} characters or more. Past {cap:,}, Claude gets only the first "
                f"{hook_io.PREVIEW_CHARACTERS:,} and the path of a file with the rest."
            )
            remedy = "Print less, or divide the text among several handlers."
            movable = run.hook and run.event == "SessionStart" and text.file and not write.conditions and not write.json
            fix = partial(streams.print_in_parts, run.hook, write) if movable and run.hook else None
            yield write.site, Finding(ERROR, write.site.place.span, message, remedy, fix)

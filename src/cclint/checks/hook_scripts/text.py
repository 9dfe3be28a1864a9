"""Text that a hook prints for Claude, and that does not arrive."""

import re

from cclint.checks.hook_scripts import json_fields, wording
from cclint.checks.hook_scripts.runs import STOP_ONCE, Found, Run, script_rule
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context
from cclint.claude.facts import hook_io
from cclint.cost.hook_context import context_in
from cclint.finding import Evidence, Finding
from cclint.scripts.model import Write
from cclint.scripts.values import HOLE, MATCH, PROGRAM, Record, as_text, values_at
from cclint.source import utf16_length

_SENTENCE = r"(?s)[A-Z]\S*(?: \S+){4,}?.*[^.]\."  # five words or more, and a full stop
_CHANGES_FILES = r"(?<![=-])>(?!&| ?/dev/null)|\b(?:touch|rm|cp|mv|tee|open|fs)\b"  # as in `date >> log`
_USE_OTHER_EVENT = "Print it from a SessionStart or UserPromptSubmit hook."


@script_rule("hook-output-unseen", ERROR, in_every_use=True)
def output_unseen(run: Run, context: Context) -> Found:
    if run.is_async or run.event not in (*hook_io.CONTEXT_EVENTS, *hook_io.SILENT_EVENTS, "PreCompact"):
        return
    reported: set[object] = set()
    for write in run.does.writes:
        codes = {ending.code for ending in run.does.endings_after(write)}
        if write.foreign or not codes or write.conditions in reported:
            continue
        if finding := _unseen(run, write, codes):
            reported.add(write.conditions)
            yield write.site, finding


def _unseen(run: Run, write: Write, codes: set[int | None]) -> Finding | None:
    """`codes` are those that the hook may exit with after this write."""
    if write.json and write.stream == "stdout":
        return _json_not_for_claude(run, write, write.json)
    if write.json:
        return _json_on_stderr(run, write, write.json, codes)
    if not write.is_plain or write.stream == "discarded":
        return None
    if run.event not in hook_io.PLAIN_CONTEXT_EVENTS:
        return _text_on_wrong_event(run, write, codes)
    return _text_before_failure(run, write, codes) if write.stream == "stdout" else _text_on_stderr(run, write, codes)


def _text_before_failure(run: Run, write: Write, codes: set[int | None]) -> Finding | None:
    may_block = 2 in codes and run.event != "SessionStart"
    if codes & {0, None} or write.conditions or may_block:
        return None
    code = run.does.endings_after(write)[0].code
    message = f"The hook then exits with {code}, so {wording.excerpt(write.text)} does not reach Claude."
    return Finding(PROVEN, write.site.place.span, message, "Exit with 0.")


def _text_on_stderr(run: Run, write: Write, codes: set[int | None]) -> Finding | None:
    for_claude = wording.addresses_claude(write.text)
    is_all_it_does = all(other.stream == "stderr" and not other.conditions for other in run.does.writes)
    may_be_failure_report = codes != {0} and run.event != "SessionStart"
    is_advice = _warns_of_finding(write) or (
        wording.gives_order(write.text) and (is_all_it_does or MATCH in write.cause)
    )
    if may_be_failure_report or not (for_claude or is_advice):
        return None
    message = f"Claude is not shown the standard error of a {run.event} hook, so {wording.excerpt(write.text)} is lost."
    return Finding(SUSPECTED, write.site.place.span, message, "Print it on standard output.")


def _text_on_wrong_event(run: Run, write: Write, codes: set[int | None]) -> Finding | None:
    text, for_claude = write.text, wording.addresses_claude(write.text)
    may_be_failure_report = not codes <= {0, None} or (write.stream == "stderr" and None in codes)
    is_failed_guard = run.event in hook_io.BLOCKS and wording.refuses(text)  # the fault is that it does not block
    before = (other for other in run.does.writes if other.bit & write.after and other.conditions == write.conditions)
    if may_be_failure_report or is_failed_guard or wording.reports_own_trouble(wording.words_of([*before, write])):
        return None
    if not for_claude and not _may_be_for_claude(run, write):
        return None
    message = (
        f"The plain output of a {run.event} hook that exits with 0 goes only to the debug log, "
        f"so neither Claude nor the user sees {wording.excerpt(text)}."
    )
    remedy = _USE_OTHER_EVENT
    if run.event in hook_io.CONTEXT_EVENTS:
        remedy = (
            "Print one JSON object and nothing else, with the text for the user in `systemMessage`, "
            f"or for Claude in {_context_field(run)}"
        )
    return Finding(SUSPECTED, write.site.place.span, message, remedy)


def _context_field(run: Run) -> str:
    """The end of a help text."""
    field = f'`hookSpecificOutput.additionalContext`, next to `"hookEventName": "{run.event}"`.'
    return f"{field} That sends Claude back to work. {STOP_ONCE}" if run.may_loop else field


def _may_be_for_claude(run: Run, write: Write) -> bool:
    if run.event not in hook_io.CONTEXT_EVENTS or run.event == "Setup":  # whose output is a log
        return False
    if not (wording.gives_order(write.text) or _warns_of_finding(write) or _only_tells(run, write)):
        return False
    return not any(context_in(other, run.event) for other in run.does.writes)  # or else its author knows how


def _warns_of_finding(write: Write) -> bool:
    """Whether it warns of what it found in the request, or by a check of its own."""
    is_finding = MATCH in write.cause or (PROGRAM in write.cause and not wording.may_report_own_trouble(write.text))
    return wording.warns(write.text) and is_finding


def _only_tells(run: Run, write: Write) -> bool:
    """Whether the hook is there for nothing but to print this sentence or file."""
    is_prose = write.value.file or re.fullmatch(_SENTENCE, write.text[-500:])
    if not is_prose or run.does.partial or any(other.foreign or other.json for other in run.does.writes):
        return False
    return not run.does.blocks and not run.mentions(_CHANGES_FILES)


def _json_on_stderr(run: Run, write: Write, answer: Record, codes: set[int | None]) -> Finding | None:
    may_be_copy = any(other.stream == "stdout" and not other.is_plain for other in run.does.writes)
    acts = {"block", "deny", "ask"} & {*json_fields.decisions(answer)} or values_at(answer, *hook_io.CONTEXT)
    if write.diverted or may_be_copy or codes & {2, None} or not acts:
        return None
    message = "Claude Code reads JSON only from standard output, so this has no effect."
    remedy = "Print it on standard output." + (f" {STOP_ONCE}" if run.may_loop else "")
    return Finding(PROVEN, write.site.place.span, message, remedy)


def _json_not_for_claude(run: Run, write: Write, answer: Record) -> Finding | None:
    if run.event not in hook_io.CONTEXT_EVENTS:
        if not values_at(answer, *hook_io.CONTEXT) and "additionalContext" not in answer.members:
            return None
        message = f"{run.event} takes no `additionalContext`, so Claude never sees this text."
        return Finding(SUSPECTED, write.site.place.span, message, _USE_OTHER_EVENT)
    if run.event in hook_io.PLAIN_CONTEXT_EVENTS and json_fields.is_mere_data(answer):
        return _data_as_json(run, write, answer)
    if not answer.members.keys() <= {"systemMessage", "continue", "suppressOutput"}:
        return None
    said = "\n".join(as_text(one).text for one in values_at(answer, "systemMessage"))
    for_claude = wording.addresses_claude(said)
    if not for_claude and (run.event in hook_io.STOP_EVENTS or not wording.gives_order(said)):
        return None
    message = f"`systemMessage` is shown only to the user, so Claude never reads {wording.excerpt(said)}."
    remedy = f"Put what is meant for Claude in {_context_field(run)}"
    return Finding(SUSPECTED, answer.members["systemMessage"].key.span, message, remedy)


def _data_as_json(run: Run, write: Write, data: Record) -> Finding | None:
    has_more = any(other.stream == "stdout" and other is not write for other in run.does.writes)
    if has_more or json_fields.wrong_fields(data, run.event):
        return None
    is_log_record = not data.members.keys().isdisjoint(("session_id", "timestamp", "status", "success"))
    if not write.value.file and (is_log_record or run.names_other_agents):
        return None
    message = (
        "Claude Code takes one JSON object for the hook's answer and drops unknown keys, so Claude gets none of it."
    )
    remedy = f"Print a line of plain text before it, or put it in {_context_field(run)}"
    return Finding(Evidence.proven_if(write.value.file), write.site.place.span, message, remedy)


@script_rule("hook-output-over-cap", ERROR)
def output_over_cap(run: Run, context: Context) -> Found:
    cap = hook_io.MAX_CONTEXT_CHARACTERS
    for ending in run.does.endings:
        texts = [(write, text) for write in ending.surely for text in context_in(write, run.event)[:1]]
        size = utf16_length("".join(text.text for _, text in texts).replace(HOLE, "").strip())
        if size > cap and ending.code in (0, None):
            write, _ = max(texts, key=lambda pair: len(pair[1].text))
            message = (
                f"This hook prints {size:,} characters or more. Past {cap:,}, Claude gets only the first "
                f"{hook_io.PREVIEW_CHARACTERS:,} and the path of a file with the rest."
            )
            remedy = "Print less, or divide the text among several hooks. For a file, write `@path` in CLAUDE.md."
            yield write.site, Finding(PROVEN, write.site.place.span, message, remedy, measure=size)

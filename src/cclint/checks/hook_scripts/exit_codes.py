"""Hooks that are meant to block, and end with an exit code that does not."""

import re
from functools import partial

from cclint.checks.hook_scripts import json_fields, wording
from cclint.checks.hook_scripts.edits import rewrite
from cclint.checks.hook_scripts.runs import STOP_ONCE, Found, Run, script_rule
from cclint.checks.rule import ERROR, SUSPECTED, Context
from cclint.claude.facts import hook_io
from cclint.finding import Evidence, Finding, Fix
from cclint.scripts.model import Ending, Site
from cclint.scripts.values import FAILURE, MATCH, PROGRAM
from cclint.syntax.code import Code, Place

# A test runner or linter that fails with 1, as in `npx eslint .`. `make` and `tsc` fail with 2.
_CHECKER = (
    r"^(?!.*--(?:fix|write))(?:\S+ ){0,3}?(?:pytest|unittest|jest|vitest|eslint|mypy|flake8|ruff check|go (?:test|vet)"
    r"|cargo (?:test|clippy)|(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint))\b"
)
_SAVES_TO_FILE = r">(?!&| ?/dev/null)|\btee\b"  # as in `>> audit.log`
_THROWS = r"(?:raise|throw|assert)\b(?! SystemExit)"
_EXIT_CALL = r"(?:\bexit +|\bexit\(|\bSystemExit\()$"  # what stands before the number in `sys.exit(1)`


@script_rule("hook-guard-exit-code", ERROR, fix="unsafe")
def guard_exit_code(run: Run, context: Context) -> Found:
    if run.is_async or run.event not in (*hook_io.BLOCKS, *hook_io.FEEDBACK_EVENTS):
        return
    remedy = "Unless that is what you want, print the reason on standard error and exit with 2."
    if run.may_loop:
        remedy += f" {STOP_ONCE}"
    can_block = (
        run.does.partial
        or any(ending.code == 2 for ending in run.does.endings)
        or json_fields.any_blocks(run.does.writes)
    )
    for ending in run.does.endings:
        site = ending.site or next((write.site for write in reversed(ending.last_words)), None)
        if site is None or ending.code in (None, 2) or _may_print_decision(run, ending) or _is_crash(ending):
            continue
        is_proven = not can_block and _can_only_mean_to_block(run, ending)
        if is_proven or _seems_meant_to_block(run, ending, can_block):
            effect = f"does not {run.job}" if run.event in hook_io.BLOCKS else "tells Claude nothing"
            message = f"This {run.event} hook ends here with exit code {ending.code}, which {effect}."
            fix = partial(_exit_with_two, run, site)
            yield site, Finding(Evidence.proven_if(is_proven), site.place.span, message, remedy, fix)
    if run.event == "PreToolUse" and not run.does.blocks and not run.does.partial:
        yield from _ends_with_test(run)
        yield from _refuses_and_goes_on(run)


def _can_only_mean_to_block(run: Run, ending: Ending) -> bool:
    """Whether it fails because the request matched a pattern, and that failure can have no other use.

    Exit code 1 is also how a hook warns the user, who is shown standard error, or skips calls that are not its work.
    """
    fails_on_match = ending.code != 0 and MATCH in ending.cause and FAILURE not in ending.cause
    if run.event not in hook_io.BLOCKS or not fails_on_match or ending.site is None:
        return False
    may_warn = any(write.stream == "stderr" for write in ending.maybe)
    may_skip = not ending.last_words or any(write.foreign for write in run.does.writes)
    return _throws(ending) or not (may_warn or may_skip)


def _seems_meant_to_block(run: Run, ending: Ending, can_block: bool) -> bool:
    """`can_block`: the hook blocks properly elsewhere, or may, so its author knows how."""
    said = wording.words_of(ending.last_words)
    if ending.code == 0:
        return not can_block and _refuses_with_success(run, ending, said)
    if wording.refuses(said):
        return bool(ending.conditions)
    if wording.reports_own_trouble(said) or wording.is_lenient(said):
        return False
    if FAILURE in ending.cause or can_block or (ending.site is None and not said):
        return False
    if MATCH in ending.cause:
        return bool(said) or run.event in hook_io.BLOCKS
    if PROGRAM in ending.cause or wording.gives_order(said):
        return True
    guards_stop = run.event in hook_io.STOP_EVENTS and not run.may_loop
    tests_state = run.event in hook_io.BLOCKS and bool(ending.conditions) and ending.cause <= {".tool_name"}
    return bool(said) and (guards_stop or (tests_state and not wording.may_report_own_trouble(said)))


def _may_print_decision(run: Run, ending: Ending) -> bool:
    printed = [write for write in ending.maybe if write.stream == "stdout"]
    may_be_json = any(write.text and not write.is_plain and not write.foreign for write in printed)
    return may_be_json or (run.does.partial and _hands_over(ending))


def _hands_over(ending: Ending) -> bool:
    """Whether the last branch starts a program whose output is not known."""
    programs = (write for write in ending.maybe if write.foreign and write.stream == "stdout")
    return any(len(write.conditions) >= len(ending.conditions) for write in programs)


def _refuses_with_success(run: Run, ending: Ending, said: str) -> bool:
    is_context = run.event in hook_io.PLAIN_CONTEXT_EVENTS and any(w.stream == "stdout" for w in ending.last_words)
    if run.event not in hook_io.BLOCKS or is_context or run.does.blocks or _hands_over(ending):
        return False
    return MATCH in ending.cause and wording.refuses(said)


def _is_crash(ending: Ending) -> bool:
    """An exception that nothing in the input leads to."""
    by_input = any(origin.startswith(".") for condition in ending.conditions for origin in condition)
    return _throws(ending) and not by_input


def _throws(ending: Ending) -> bool:
    return ending.site is not None and re.match(_THROWS, ending.site.place.text) is not None


def _exit_with_two(run: Run, code: Site) -> Fix | None:
    """Only for the number in an `exit` that always follows a refusal. A helper may serve the hook's errors too."""
    place = code.place
    is_in_exit = place.text.isdecimal() and re.search(_EXIT_CALL, place.line.text[: place.start - place.line.start])
    if not is_in_exit or int(place.text) == 0 or run.event not in hook_io.BLOCKS or run.may_loop:
        return None
    endings = [ending for ending in run.does.endings if ending.site and ending.site.place.span == place.span]
    if any(FAILURE in ending.cause or not wording.refuses(wording.words_of(ending.last_words)) for ending in endings):
        return None
    return rewrite("Exit with 2", [(code, "2")])


def _ends_with_test(run: Run) -> Found:
    does, command = run.does, run.handler.get("command")
    if command is None or run.mentions("[dD]ecision"):
        return
    for ending in (ending for ending in does.endings if ending.code is None):
        last = ending.maybe[-1].site if ending.maybe else None
        only_tests = len(does.endings) == 1 and not does.writes and not run.mentions(_SAVES_TO_FILE)
        if last and PROGRAM in ending.origins and last.language == "shell" and re.search(_CHECKER, last.place.text):
            site = last
        elif MATCH in ending.origins and only_tests:
            site = Site(Place(code := Code.of_string(command), 0, len(code.text)), "shell", behind_dispatch=False)
        else:
            continue
        message = "When this fails, the hook ends with exit code 1, which does not block the call."
        remedy = "If a failure should block the call, add `>&2 || exit 2`."
        yield site, Finding(SUSPECTED, site.place.span, message, remedy)


def _refuses_and_goes_on(run: Run) -> Found:
    does = run.does
    may_decide = any(write.stream == "stdout" and not write.is_plain and write.text for write in does.writes)
    if may_decide or any(ending.code != 0 for ending in does.endings):
        return
    for write in does.writes:
        if not (MATCH in write.cause and wording.refuses(write.text)):
            continue
        endings = does.endings_after(write)
        if endings and not any(write in ending.last_words for ending in endings):
            message = f"The hook says {wording.excerpt(write.text)}, but goes on to exit with 0, which blocks nothing."
            remedy = "In the same branch, print the reason on standard error and exit with 2."
            yield write.site, Finding(SUSPECTED, write.site.place.span, message, remedy)
            return

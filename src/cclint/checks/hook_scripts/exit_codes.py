"""Hooks that are meant to block, and end with an exit code that does not."""

import re
from enum import Enum, auto
from functools import partial

from cclint.checks.hook_scripts import json_fields, wording
from cclint.checks.hook_scripts.edits import rewrite
from cclint.checks.hook_scripts.runs import STOP_ONCE, Found, Run, script_rule
from cclint.checks.rule import ERROR, Context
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


class _Case(Enum):
    """Why a hook is taken to mean to block."""

    REFUSES = auto()  # it prints "Blocked" and ends
    FAILS_ON_MATCH = auto()  # it fails because the request matched a pattern
    INSISTS_ON_STOP = auto()  # a Stop hook gives Claude an order and fails
    REFUSES_IN_HANDLER = auto()  # it prints "Blocked" in what may be the report of its own crash
    FAILS_BEFORE_WORK = auto()  # it fails on a match, which may only pick the calls that the rest is for
    FAILS_ON_CHECK = auto()  # it fails on the state of the project, or on another program's verdict
    REFUSES_AND_GOES_ON = auto()  # it prints "Blocked" and does not end there
    ENDS_WITH_TEST = auto()  # it has no exit code of its own, and ends with that of a test


def _evidence(run: Run, case: _Case) -> Evidence:
    """After the tool has run there is nothing to block, so the hook may well mean to tell only the user."""
    leaves_no_doubt = case in (_Case.REFUSES, _Case.FAILS_ON_MATCH, _Case.INSISTS_ON_STOP)
    return Evidence.proven_if(leaves_no_doubt and run.event in hook_io.BLOCKS)


@script_rule("hook-guard-exit-code", ERROR, fix="unsafe")
def guard_exit_code(run: Run, context: Context) -> Found:
    if run.is_async or run.event not in (*hook_io.BLOCKS, *hook_io.FEEDBACK_EVENTS):
        return
    blocked = hook_io.BLOCKS.get(run.event)
    effect = f"does not block {blocked}" if blocked else "tells Claude nothing"
    remedy = "Print the reason on standard error, and exit with 2."
    if run.may_loop:
        remedy += f" {STOP_ONCE}"
    can_block = run.does.partial or any(map(json_fields.blocks, run.does.endings))
    for ending in run.does.endings:
        site = ending.site or next((write.site for write in reversed(ending.last_words)), None)
        if site and (case := _case_of(run, ending, can_block)):
            message = f"This {run.event} hook ends here with exit code {ending.code}, which {effect}."
            fix = partial(_exit_with_two, run, site, can_block)
            yield site, Finding(_evidence(run, case), site.place.span, message, remedy, fix)
    if run.event == "PreToolUse" and not run.does.blocks and not run.does.partial:
        yield from _ends_with_test(run)
        yield from _refuses_and_goes_on(run)


def _case_of(run: Run, ending: Ending, can_block: bool) -> _Case | None:
    """`can_block`: the hook blocks properly elsewhere, or may, so its author knows how."""
    said = wording.words_of(ending.last_words)
    if ending.code in (None, 2) or wording.reports_own_trouble(said) or wording.is_lenient(said):
        return None
    if _may_print_decision(run, ending):
        return None
    if ending.code == 0:
        return _Case.REFUSES if not can_block and _refuses_with_success(run, ending, said) else None
    if _is_crash(ending):
        return None
    if wording.refuses(said) and ending.conditions:
        may_report_crash = FAILURE in ending.cause and can_block and wording.may_report_own_trouble(said)
        return _Case.REFUSES_IN_HANDLER if may_report_crash else _Case.REFUSES
    if FAILURE in ending.cause or can_block or (ending.site is None and not said):
        return None
    return _case_of_match(run, said) if MATCH in ending.cause else _case_of_check(run, ending, said)


def _case_of_match(run: Run, said: str) -> _Case | None:
    if said:
        return _Case.FAILS_ON_MATCH
    if run.event not in hook_io.BLOCKS:
        return None
    return _Case.FAILS_BEFORE_WORK if any(write.foreign for write in run.does.writes) else _Case.FAILS_ON_MATCH


def _case_of_check(run: Run, ending: Ending, said: str) -> _Case | None:
    gives_order, may_be_trouble = wording.gives_order(said), wording.may_report_own_trouble(said)
    if run.event in hook_io.STOP_EVENTS and said and (gives_order or run.mentions("stop_hook_active")):
        return _Case.FAILS_ON_CHECK if may_be_trouble else _Case.INSISTS_ON_STOP
    tests_state = bool(ending.conditions) and ending.cause <= {".tool_name"}
    objects_to_state = run.event in hook_io.BLOCKS and tests_state and said and not may_be_trouble
    return _Case.FAILS_ON_CHECK if objects_to_state or PROGRAM in ending.cause or gives_order else None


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
    return ending.site is not None and re.match(_THROWS, ending.site.place.text) is not None and not by_input


def _exit_with_two(run: Run, code: Site, can_block: bool) -> Fix | None:
    """Only for the number in an `exit` that always follows a refusal. A helper may serve the hook's errors too."""
    place = code.place
    is_in_exit = place.text.isdecimal() and re.search(_EXIT_CALL, place.line.text[: place.start - place.line.start])
    if not is_in_exit or int(place.text) == 0 or run.event not in hook_io.BLOCKS or run.may_loop or run.does.partial:
        return None
    endings = [ending for ending in run.does.endings if ending.site and ending.site.place.span == place.span]
    if any(_case_of(run, ending, can_block) is not _Case.REFUSES or FAILURE in ending.cause for ending in endings):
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
        yield site, Finding(_evidence(run, _Case.ENDS_WITH_TEST), site.place.span, message, remedy)


def _refuses_and_goes_on(run: Run) -> Found:
    does = run.does
    may_decide = any(write.stream == "stdout" and not write.is_plain and write.text for write in does.writes)
    may_end_by_return = does.may_stop_early and run.mentions(r"\breturn +[^0\s]")  # under `set -e`
    if may_decide or may_end_by_return or any(ending.code != 0 for ending in does.endings):
        return
    for write in does.writes:
        if not (MATCH in write.cause and wording.refuses(write.text)):
            continue
        endings = does.endings_after(write)
        if endings and not any(write in ending.last_words for ending in endings):
            message = f"The hook says {wording.excerpt(write.text)}, but goes on to exit with 0, which blocks nothing."
            remedy = "In the same branch, print the reason on standard error and exit with 2."
            yield write.site, Finding(_evidence(run, _Case.REFUSES_AND_GOES_ON), write.site.place.span, message, remedy)
            return

"""Hooks that are meant to block, and do not, or never stop blocking."""

import re
from functools import partial

from cclint.checks.hook_scripts import wording
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, WARNING, Context
from cclint.claude.facts import hook_io
from cclint.finding import Finding, Level, Related
from cclint.fixes.scripts import control
from cclint.scripts import answer
from cclint.scripts.behaviour import values_at
from cclint.scripts.model import Ending, Site
from cclint.scripts.values import FAILURE, MATCH, PROGRAM
from cclint.syntax.code import Code, Place

# Signs that a Stop hook has its own way to tell a second run from the first.
_KEEPS_COUNT = (
    r"(?i)touch|mkdir|\brm |unlink|marker|sentinel|state|attempt|retr[yi]|iteration|counter|transcript|last_assistant"
    r"|write_text|writeFile|session_id|/tmp/|> *\"?[$.]"
)
# They fail with 1. `make` and `tsc` fail with 2.
_GATES = (
    r"^(?!.*--(?:fix|write))(?:\S+ ){0,3}?(?:pytest|unittest|jest|vitest|eslint|mypy|flake8|ruff check|go (?:test|vet)"
    r"|cargo (?:test|clippy)|(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint))\b"
)
_SAVES = r">(?!&| ?/dev/null)|\btee\b"


@script_rule("hook-guard-exit-code", ERROR, fix="unsafe")
def guard_exit_code(run: Run, context: Context) -> Found:
    if run.is_async or run.event not in (*hook_io.BLOCKS, *hook_io.FEEDBACK_EVENTS):
        return
    for ending in run.does.endings:
        site = ending.site or next((write.site for write in reversed(ending.last_words)), None)
        if site is None or (level := _failed_guard(run, ending)) is None:
            continue
        blocked = hook_io.BLOCKS.get(run.event)
        effect = f"does not block {blocked}" if blocked else "tells Claude nothing"
        message = f"This {run.event} hook ends here with exit code {ending.code}, which {effect}."
        remedy = "Print the reason on standard error, and exit with 2."
        yield site, Finding(level, site.place.span, message, remedy, partial(control.exit_with_two, ending, site))
    yield from _bare_verdict(run)
    yield from _refusal_without_exit(run)


def _refusal_without_exit(run: Run) -> Found:
    """A guard that says no, and then goes on to the same end as when it says nothing."""
    does = run.does
    if run.event != "PreToolUse" or does.blocks or does.partial or any(end.code != 0 for end in does.endings):
        return
    if any(write.stream == "stdout" and not write.is_plain and write.text for write in does.writes):
        return  # that may be a decision
    if does.may_stop_early and run.mentions(r"\breturn +[^0\s]"):
        return  # under `set -e`, that is the exit code
    for write in does.writes:
        endings = does.endings_after(write)
        goes_on = endings and not any(write in ending.last_words for ending in endings)
        if goes_on and any(MATCH in cause for cause in write.conditions[-1:]) and wording.refuses(write.text):
            rest = [other for other in does.writes if other.after & write.bit and other.conditions == write.conditions]
            site = [write, *(other for other in rest if not other.foreign)][-1].site
            message = f"The hook says {wording.excerpt(write.text)}, but goes on to exit with 0, which blocks nothing."
            fix = partial(control.exit_with_two, endings[0]._replace(site=None), site)
            yield write.site, Finding(WARNING, write.site.place.span, message, "Exit with 2 after it.", fix)
            return


def _bare_verdict(run: Run) -> Found:
    """A guard that has no exit code of its own, and ends with that of a test."""
    does, command = run.does, run.handler.get("command")
    if run.event != "PreToolUse" or does.blocks or does.partial or command is None or run.mentions("[dD]ecision"):
        return
    for ending in (ending for ending in does.endings if ending.code is None):
        last = ending.maybe[-1].site if ending.maybe else None
        if last and PROGRAM in ending.origins and last.language == "shell" and re.search(_GATES, last.place.text):
            site = last
        elif MATCH in ending.origins and len(does.endings) == 1 and not does.writes and not run.mentions(_SAVES):
            site = Site(Place(code := Code.of_string(command), 0, len(code.text)), "shell", doubtful=False)
        else:
            continue
        message = "When this fails, the hook ends with exit code 1, which does not block the call."
        fix = partial(control.block_on_failure, site)
        yield site, Finding(WARNING, site.place.span, message, "Add `|| exit 2`.", fix)


def _failed_guard(run: Run, ending: Ending) -> Level | None:
    """How sure it is that this ending is meant to block, and is not the script's own error handling."""
    said = wording.words_of(ending.last_words)
    may_decide = any(w.stream == "stdout" and not w.is_plain and not w.foreign and w.text for w in ending.maybe)
    if ending.code in (None, 2) or may_decide or wording.reports_mishap(said) or wording.is_lenient(said):
        return None
    knows_how = any(map(answer.blocks, run.does.endings)) or run.does.partial
    guards = run.event in hook_io.BLOCKS
    programs = [write for write in ending.maybe if write.foreign and write.stream == "stdout"]
    delegated = any(len(write.conditions) >= len(ending.conditions) for write in programs)
    if delegated and run.does.partial:  # code that was not read may print the decision
        return None
    if ending.code == 0:
        is_context = run.event in hook_io.PLAIN_CONTEXT_EVENTS and any(w.stream == "stdout" for w in ending.last_words)
        announced = (
            guards and not is_context and MATCH in ending.cause and wording.refuses(said) and not run.does.blocks
        )
        return ERROR if announced and not knows_how and not delegated else None
    throws = ending.site and re.match(r"(?:raise|throw|assert)\b(?! SystemExit)", ending.site.place.text)
    if throws and not any(origin.startswith(".") for condition in ending.conditions for origin in condition):
        return None  # nothing in the input leads to it
    if wording.refuses(said) and ending.conditions:
        may_be_crash_report = FAILURE in ending.cause and knows_how and wording.may_report_mishap(said)
        return ERROR if guards and not may_be_crash_report else WARNING
    if FAILURE in ending.cause or knows_how or (ending.site is None and not said):
        return None
    if MATCH in ending.cause and not said:  # it may only pick the calls that the rest of the hook is for
        return None if not guards else WARNING if any(write.foreign for write in run.does.writes) else ERROR
    if MATCH in ending.cause:
        return ERROR if guards else WARNING
    if run.event in hook_io.STOP_EVENTS and said and (wording.gives_order(said) or run.mentions("stop_hook_active")):
        return WARNING if wording.may_report_mishap(said) else ERROR
    about_state = guards and said and ending.conditions and ending.cause <= {".tool_name"}
    if about_state and not wording.may_report_mishap(said):
        return WARNING
    return WARNING if PROGRAM in ending.cause or wording.gives_order(said) else None


@script_rule("hook-block-swallowed", ERROR, fix="unsafe")
def block_swallowed(run: Run, context: Context) -> Found:
    if run.event not in hook_io.BLOCKS or any(answer.blocks(ending) for ending in run.does.endings):
        return
    for block in run.does.blocks:
        swallower = next(
            (place for place, code in run.does.swallowed if block.site and code.place == block.site.place), None
        )
        if block.site and swallower:
            message = f"This discards the exit code 2 of the hook, so it does not block {hook_io.BLOCKS[run.event]}."
            said = wording.words_of(block.last_words)
            level = ERROR if MATCH in block.cause or wording.refuses(said) else WARNING
            related = [Related(block.site.place.span, "meant to block")]
            fix = partial(control.let_exit_through, swallower, block.site)
            yield block.site, Finding(level, swallower.place.span, message, "Let the exit code through.", fix, related)


@script_rule("hook-cannot-block", ERROR, fix="unsafe", in_every_use=True)
def cannot_block(run: Run, context: Context) -> Found:
    for ending in run.does.endings:
        denies = any(write.json and "deny" in answer.decisions(write.json) for write in ending.surely)
        site = _blocking_site(ending)
        if site is None or run.hook is None:
            continue
        related = [Related(site.place.span, "meant to block")]
        refusal = wording.refuses(wording.words_of(ending.last_words))
        if run.event == "PostToolUse" and (denies or (refusal and _judges_request(run, ending))):
            message = "This guard runs on PostToolUse, when the tool has already done what it means to prevent."
            fix = partial(control.move_before_tool, run.hook)
            yield site, Finding(ERROR, run.declared_at, message, "Declare it under PreToolUse.", fix, related)
        elif run.event == "PermissionRequest" and ending.code == 2 and not denies:
            message = "PermissionRequest ignores exit code 2, so this hook denies nothing."
            remedy = "Declare it under PreToolUse, or print `hookSpecificOutput.decision.behavior`."
            fix = partial(control.move_before_tool, run.hook)
            yield site, Finding(ERROR, run.declared_at, message, remedy, fix, related)
        elif (
            run.event in hook_io.UNBLOCKABLE_EVENTS
            and run.event != "PermissionRequest"
            and (refusal or ending.code != 2)
        ):
            message = f"{run.event} cannot be blocked, and Claude is not told why this hook objects."
            remedy = "Guard an event that can be blocked, such as UserPromptSubmit or PreToolUse."
            yield site, Finding(WARNING, run.declared_at, message, remedy, related=related)


def _blocking_site(ending: Ending) -> Site | None:
    if not answer.blocks(ending):
        return None
    return ending.site if ending.code == 2 else next(write.site for write in ending.surely if write.json)


def _judges_request(run: Run, ending: Ending) -> bool:
    """Whether it objects to the path or the command alone, and not to a result that Claude could still mend."""
    about_target = {MATCH, ".tool_name", ".tool_input.file_path", ".tool_input.command"}
    return MATCH in ending.cause and all(condition <= about_target for condition in ending.conditions)


@script_rule("hook-stop-loop", ERROR, fix="unsafe")
def stop_loop(run: Run, context: Context) -> Found:
    endings, wasted = run.does.endings, hook_io.MAX_STOP_BLOCKS
    if run.event not in hook_io.STOP_EVENTS or run.is_async or run.does.partial or run.mentions("stop_hook_active"):
        return
    sites = [_blocking_site(ending) or _context_site(ending) for ending in endings]
    site = next(filter(None, sites), None)
    if site is None or (run.hook and run.hook.is_on("once")):
        return
    remedy = "Exit with 0 when the input's `stop_hook_active` is true."
    fix = partial(control.stop_once, run.handler)
    if all(sites) and not run.does.may_stop_early:
        message = f"This {run.event} hook always sends Claude back to work: {wasted} more requests on every turn."
        yield site, Finding(ERROR, site.place.span, message, remedy, fix)
    elif not run.mentions(_KEEPS_COUNT):
        message = f"If Claude cannot put this right, the {run.event} hook sends it back {wasted} times on every turn."
        yield site, Finding(WARNING, site.place.span, message, remedy, fix)


def _context_site(ending: Ending) -> Site | None:
    """Context from a Stop hook makes the turn go on too."""
    return next((w.site for w in ending.surely if w.json and values_at(w.json, *answer.CONTEXT)), None)

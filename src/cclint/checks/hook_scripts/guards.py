"""Hooks whose block is lost on the way or comes too late, and hooks that never stop blocking."""

import re
from functools import partial

from cclint.checks.hook_scripts import json_fields, wording
from cclint.checks.hook_scripts.edits import replace
from cclint.checks.hook_scripts.runs import STOP_ONCE, Found, Run, script_rule
from cclint.checks.rule import ADVICE, ERROR, PROVEN, SUSPECTED, Context
from cclint.claude.facts import hook_io
from cclint.finding import Evidence, Finding, Fix, Impact, Related
from cclint.scripts.model import Ending, Site, Write
from cclint.scripts.values import HOLE, MATCH, PROGRAM, as_text, known, values_at

_TOO_LATE = "This guard runs on PostToolUse, when the tool has already done what it means to prevent."
_MAY_BE_ON_PURPOSE = r"\|\||; *(?:true|:|exit 0)"  # as in `guard.sh || true`, for a guard that is on trial
# Signs that a Stop hook has its own way to tell a second run from the first, as in `touch /tmp/reminded`.
_KEEPS_COUNT = (
    r"(?i)touch|mkdir|\brm |unlink|marker|sentinel|state|attempt|retr[yi]|iteration|counter|transcript|last_assistant"
    r"|write_text|writeFile|session_id|/tmp/|> *\"?[$.]"
)


@script_rule("hook-block-swallowed", ERROR, fix="unsafe")
def block_swallowed(run: Run, context: Context) -> Found:
    blocks_anyway = any(ending.code == 2 for ending in run.does.endings) or json_fields.any_blocks(run.does.writes)
    if run.event not in hook_io.BLOCKS or blocks_anyway:
        return
    discarded_by = {code.place: site for site, code in reversed(run.does.swallowed)}
    for block in run.does.blocks:
        if block.site is None or (site := discarded_by.get(block.site.place)) is None:
            continue
        if site.place.text == "&" and MATCH not in block.cause:  # a job in the background that may fail, not a guard
            continue
        message = f"This discards the exit code 2 of the hook, so it does not {run.job}."
        remedy = _how_to_keep_code(site) + (f" {STOP_ONCE}" if run.may_loop else "")
        evidence = Evidence.proven_if(MATCH in block.cause and not re.match(_MAY_BE_ON_PURPOSE, site.place.text))
        fix = partial(_catch_only_errors, site) if evidence is PROVEN and not run.may_loop else None
        related = [Related(block.site.place.span, "meant to block")]
        yield block.site, Finding(evidence, site.place.span, message, remedy, fix, related)


def _how_to_keep_code(discarder: Site) -> str:
    if discarder.language == "shell":
        return "Remove any `|| true` or `&` after the command, and move the `exit` out of any pipe or `( )`."
    if discarder.place.text.startswith("except"):
        return "Write `except Exception`, which lets `sys.exit` through."
    return f"Pass the result of `main` to `{'sys' if discarder.language == 'python' else 'process'}.exit`."


def _catch_only_errors(clause: Site) -> Fix | None:
    is_bare = clause.language == "python" and clause.place.text == "except"
    return Fix("Write `except Exception`", [replace(clause.place, "except Exception")]) if is_bare else None


@script_rule("hook-cannot-block", ERROR, in_every_use=True)
def cannot_block(run: Run, context: Context) -> Found:
    if run.event not in ("PostToolUse", *hook_io.UNBLOCKABLE_EVENTS):
        return
    denials = [write for write in run.does.writes if _denies(write)] if run.event == "PostToolUse" else []
    for write in denials:
        related = [Related(write.site.place.span, "meant to block")]
        yield write.site, Finding(PROVEN, run.declared_at, _TOO_LATE, "Declare it under PreToolUse.", related=related)
    for ending in run.does.endings:
        if (site := _blocking_site(ending)) and (finding := _wrong_event(run, ending)):
            yield site, finding._replace(related=[Related(site.place.span, "meant to block")])


def _denies(write: Write) -> bool:
    return write.json is not None and write.stream == "stdout" and "deny" in json_fields.decisions(write.json)


def _wrong_event(run: Run, ending: Ending) -> Finding | None:
    refuses = wording.refuses(wording.words_of(ending.last_words))
    if run.event == "PostToolUse":
        is_guard = refuses and _judges_request(ending)
        return Finding(SUSPECTED, run.declared_at, _TOO_LATE, "Declare it under PreToolUse.") if is_guard else None
    if run.event == "PermissionRequest":
        if ending.code != 2 or any(map(_denies, ending.maybe)):
            return None
        message = "PermissionRequest ignores exit code 2, so this hook denies nothing."
        remedy = 'Declare it under PreToolUse, or print JSON whose `hookSpecificOutput.decision.behavior` is "deny".'
        return Finding(PROVEN, run.declared_at, message, remedy)
    if ending.code == 2 and not refuses:  # it may only mean to show the user a message
        return None
    message = f"{run.event} cannot be blocked, and Claude is not told why this hook objects."
    remedy = "Guard an event that can be blocked, such as UserPromptSubmit or PreToolUse."
    return Finding(SUSPECTED, run.declared_at, message, remedy)


def _blocking_site(ending: Ending) -> Site | None:
    if not json_fields.blocks(ending):
        return None
    return ending.site if ending.code == 2 else next(write.site for write in ending.surely if write.json)


def _judges_request(ending: Ending) -> bool:
    """Whether it objects to the path or the command alone, and not to a result that Claude could still fix."""
    about_target = {MATCH, ".tool_name", ".tool_input.file_path", ".tool_input.command"}
    return MATCH in ending.cause and all(condition <= about_target for condition in ending.conditions)


@script_rule("hook-stop-loop", ERROR)
def stop_loop(run: Run, context: Context) -> Found:
    if run.event not in hook_io.STOP_EVENTS or run.is_async or (run.hook and run.hook.is_on("once")):
        return
    sites = (_blocking_site(ending) or _context_site(ending) for ending in run.does.endings)
    site, wasted = next(filter(None, sites), None), hook_io.MAX_STOP_BLOCKS
    if site is None or run.does.partial:
        return
    if all(_surely_goes_on(run, ending) for ending in run.does.endings):
        message = f"This {run.event} hook always sends Claude back to work, which costs {wasted} more requests a turn."
        yield site, Finding(PROVEN, site.place.span, message, STOP_ONCE)
    elif run.may_loop and not run.mentions(_KEEPS_COUNT):
        message = (
            f"If Claude cannot fix what this {run.event} hook objects to, "
            f"it is sent back to work {wasted} times on every turn."
        )
        # A gate on the tests or a linter is there to hold Claude back, and opens once the fault is fixed.
        is_gate = any(PROGRAM in condition for ending in run.does.endings for condition in ending.conditions)
        yield site, Finding(SUSPECTED, site.place.span, message, STOP_ONCE, impact=ADVICE if is_gate else Impact.FULL)


def _context_site(ending: Ending) -> Site | None:
    """Context from a Stop hook makes the turn go on too, unless it is empty."""
    for write in ending.surely:
        if write.json and any(known(text) != "" for text in values_at(write.json, *hook_io.CONTEXT)):
            return write.site
    return None


def _surely_goes_on(run: Run, ending: Ending) -> bool:
    printed = [write for write in ending.maybe if write.stream == "stdout"]
    if any(write.json and values_at(write.json, "continue") for write in printed):  # `false` beats a block
        return False
    if ending.code == 2:
        return True
    answer = printed[0].json if len(printed) == 1 and printed[0] in ending.surely else None
    if answer is None or any(field.voids_all for field in json_fields.wrong_fields(answer, run.event)):
        return False
    texts = [as_text(text).text.replace(HOLE, "").strip() for text in values_at(answer, *hook_io.CONTEXT)]
    return {*json_fields.decisions(answer)} == {"block"} or (bool(texts) and all(texts))

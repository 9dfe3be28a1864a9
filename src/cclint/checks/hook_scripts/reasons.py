"""Hooks that block, and whose reason does not arrive."""

import re
from functools import partial
from itertools import pairwise

from cclint.checks.hook_scripts import json_fields
from cclint.checks.hook_scripts.edits import after, replace, rewrite
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context
from cclint.claude.facts import hook_io
from cclint.finding import Evidence, Finding, Fix
from cclint.scripts.model import Ending, Site, Write
from cclint.scripts.values import ARGUMENTS, PROGRAM
from cclint.syntax.code import Place

_TELLS_CLAUDE = ("PreToolUse", *hook_io.FEEDBACK_EVENTS, *hook_io.STOP_EVENTS, "TeammateIdle", "TaskCompleted")
_REPORTS_ON_STDOUT = r"\b(?:eslint|tsc|ruff check|mypy|pyright|pylint|flake8|pytest|shellcheck|rubocop|go test)\b"
# Python or JavaScript that has other code report there, as in `run(tests, stdout=sys.stderr)`.
_HANDS_OVER_STDERR = r"stdout=sys\.stderr|traceback\.print_|stdio\W+inherit"
_NEXT_STATEMENT = r"(?:[\s;]|&&|(?:#|//).*\n)*+"  # all that stands between two, as in `a; b` or `a  # why`
_UP_TO_EXIT_CODE = rf"{_NEXT_STATEMENT}(?:exit +|(?:sys\.|process\.)?exit\(|raise SystemExit\()"
_TITLE = "Print the reason on standard error"


@script_rule("hook-reason-lost", ERROR, fix="unsafe")
def reason_lost(run: Run, context: Context) -> Found:
    if run.event not in (*_TELLS_CLAUDE, "UserPromptSubmit") or run.is_async:
        return
    reader = "Claude" if run.event in _TELLS_CLAUDE else "the user"
    for ending in run.does.endings:
        if ending.code != 2 or _may_explain(run, ending):
            continue
        lost = [write for write in ending.last_words if write.json or write.text[:1] not in ("", "{")]
        lost = lost or _listed_before(run, ending) or _words_before_failure(ending)
        if diverted := next((write for write in lost if write.diverted), None):
            yield diverted.site, _diverted_reason(diverted.diverted or diverted.site.place, reader)
        elif lost:
            message = f"With exit code 2, {reader} is shown only standard error, so this reason is lost."
            is_text = any(one.is_plain or one.json for one in lost)
            evidence = Evidence.proven_if(is_text and not run.mentions(_HANDS_OVER_STDERR))
            remedy = f"{_TITLE}. If other code captures this output, redirect only the call before the exit."
            fix = partial(_print_on_stderr, run, ending) if evidence is PROVEN else None
            site = lost[0].site._replace(behind_dispatch=False) if _judges_input(ending) else lost[0].site
            yield site, Finding(evidence, lost[0].site.place.span, message, remedy, fix)
        elif checker := _checker_behind(ending):
            message = f"This reports on standard output, and with exit code 2, {reader} is shown only standard error."
            yield checker.site, Finding(SUSPECTED, checker.site.place.span, message, "Add `>&2` to this command.")


def _judges_input(ending: Ending) -> bool:
    """Whether the event on standard input leads here, as in a script that takes either that or an argument."""
    by_arguments = [condition for condition in ending.conditions if ARGUMENTS in condition]
    return bool(by_arguments) and all("." in condition for condition in by_arguments)


def _may_explain(run: Run, ending: Ending) -> bool:
    """Whether a reason may arrive all the same. JSON with a wrong field counts, since it has a finding of its own."""
    own = [write for write in ending.maybe if not write.foreign and write.text]
    answers = (write.json for write in own if write.json and not write.diverted)
    programs = (write.site for write in ending.maybe if write.foreign)
    return (
        any(write.stream == "stderr" for write in own)
        or any(not json_fields.is_mere_data(one) or json_fields.wrong_fields(one, run.event) for one in answers)
        or any(all(write.stream == "stderr" for write in ending.maybe if write.site == site) for site in programs)
    )


def _diverted_reason(redirection: Place, reader: str) -> Finding:
    span, effect = redirection.span, f"so {reader} is not told why the hook blocks."
    if not re.match(r"1?>", redirection.text):
        return Finding(PROVEN, span, f"This sends standard error elsewhere, {effect}", "Remove the redirection.")
    if "tty" in redirection.text:  # the user may still read it
        return Finding(PROVEN, span, f"This writes to the terminal, {effect}", "Write `>&2`.", impact=REDUCED)
    is_plain = re.fullmatch(r"1?> *2", redirection.text)  # the grammar may take later words for targets
    fix = partial(Fix, _TITLE, [replace(redirection, ">&2")]) if is_plain else None
    return Finding(PROVEN, span, f"This writes to a file called `2`, {effect}", "Write `>&2`.", fix)


def _only_before_block(run: Run, write: Write) -> bool:
    return all(ending.code == 2 for ending in run.does.endings_after(write))


def _listed_before(run: Run, ending: Ending) -> list[Write]:
    """What is printed in a loop or under a further test, and only on the way to blocking."""
    inner = (write for write in ending.maybe if len(write.conditions) > len(ending.conditions) and not write.foreign)
    return [write for write in inner if write.text[:1] not in ("", "{") and _only_before_block(run, write)]


def _words_before_failure(ending: Ending) -> list[Write]:
    """What another script printed under a condition of its own, as in `check.sh || exit 2`."""
    own = ending.site and ending.site.place.code
    printed = (write for write in ending.maybe if write.conditions and write.is_plain and not write.foreign)
    others_may_explain = any(write.stream == "stderr" for write in ending.maybe)
    return [] if others_may_explain else [write for write in printed if write.site.place.code is not own][-1:]


def _checker_behind(ending: Ending) -> Write | None:
    """The linter or test runner whose failure the hook ends with."""
    last = next((write for write in reversed(ending.maybe) if write.stream == "stdout"), None)
    decides = last and last.site.language == "shell" and PROGRAM in ending.cause
    return last if last and decides and re.search(_REPORTS_ON_STDOUT, last.site.place.text) else None


def _print_on_stderr(run: Run, ending: Ending) -> Fix | None:
    """Only where the whole reason is printed right before the exit, so that nothing else can depend on it."""
    writes = [write for write in ending.maybe if write.stream == "stdout" and _only_before_block(run, write)]
    sites = list({write.site.place.span: write.site for write in writes}.values())
    if not sites or ending.site is None or not _lead_straight_to(sites, ending.site):
        return None
    is_captured = any(site.place.span in run.does.captured for site in sites)
    hides_stderr = "2>" in (run.handler.string_at("command") or "") or run.mentions(r"\bexec +2>")
    if is_captured or hides_stderr or any(write.json or write.foreign for write in writes):
        return None
    if sites[0].language == "shell":
        return Fix(_TITLE, [after(site.place, " >&2") for site in sites])
    calls = [(site, call) for site in sites if (call := _on_stderr(site))]
    if len(calls) < len(sites):
        return None
    has_sys = re.search(r"(?m)^import (?:[\w.]+, *)*sys\b(?! as)", sites[0].place.code.text)
    return rewrite(_TITLE, calls, None if has_sys else "import sys")


def _lead_straight_to(prints: list[Site], exit_code: Site) -> bool:
    code = exit_code.place.code
    if any(site.place.code is not code for site in prints):
        return False
    gaps = [code.text[one.place.end : other.place.start] for one, other in pairwise([*prints, exit_code])]
    in_a_row = all(gap and re.fullmatch(_NEXT_STATEMENT, gap) for gap in gaps[:-1])
    return in_a_row and re.fullmatch(_UP_TO_EXIT_CODE, gaps[-1]) is not None


def _on_stderr(call: Site) -> str | None:
    """That call of Python or JavaScript, changed to print on standard error."""
    text = call.place.text
    if text.startswith("print("):
        from cclint.checks.hook_scripts.python_edits import printing_to_stderr

        return printing_to_stderr(call.place)
    if text.startswith(("sys.stdout.write(", "process.stdout.write(")):
        return text.replace("stdout", "stderr", 1)
    return text.replace("log", "error", 1) if text.startswith("console.log(") else None

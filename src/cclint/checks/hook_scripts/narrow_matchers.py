"""Matchers that keep from a script what it is written to handle."""

import re

from cclint.checks.hook_scripts import json_fields
from cclint.checks.hook_scripts.runs import Found, Run, runs, script_rule
from cclint.checks.hooks.matchers import missed_edits
from cclint.checks.rule import SUSPECTED, WARNING, Context
from cclint.claude.facts.events import MATCHED_FIELDS, MATCHED_VALUES, TOOL_EVENTS
from cclint.claude.facts.tools import USUAL_TOOLS
from cclint.claude.hooks import matchers
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding
from cclint.phrases import listed
from cclint.scripts.behaviour import hook_behaviour
from cclint.source import Span

_NO_SUCH_VALUE = "Unnamed"
_SET_OR_PATTERN = r"""new Set\(\[[\w\s"',]++\]\)|\^\((?:\?:)?\w++(?:\|\w++)++\)\$"""  # as `^(Edit|Write)$`


@script_rule("hook-matcher-too-narrow", WARNING)
def matcher_too_narrow(run: Run, context: Context) -> Found:
    hook, field, matcher = run.hook, MATCHED_FIELDS.get(run.event, ""), run.matcher or ""
    site = next((read.site for read in run.does.fields if read.path == (field,)), None)
    if hook is None or hook.matcher is None or site is None or hook.handler.get("if") or matchers.is_too_slow(matcher):
        return
    values = USUAL_TOOLS if run.event in TOOL_EVENTS else MATCHED_VALUES[run.event]
    if not any(matchers.matches(matcher, value) for value in values):
        return
    sharing = [other.matcher for other in runs(context.project) if _runs_same_code(run, other)]
    unmatched = [
        value
        for value in values
        if not any(matchers.matches(one, value) for one in sharing)
        and value.lower() not in re.findall(r"\w+", matcher.lower())  # a misspelling has a finding of its own
        and run.mentions(rf"\b{value}\b")
    ]
    missed = _handled(run, hook, unmatched, context) or _listed_with_matched(run, unmatched)
    if missed and not ({*missed} < {"Edit", "Write"} and any(missed_edits(hook, hook.matcher, context))):
        message = f"The script handles {listed([f'`{one}`' for one in missed])}, which this matcher keeps from it."
        remedy = f"Add `|{'|'.join(missed)}` to the matcher, or remove that part of the script."
        yield site, Finding(SUSPECTED, hook.matcher.span, message, remedy)


def _runs_same_code(run: Run, other: Run) -> bool:
    is_same_command = other.handler.string_at("command") == run.handler.string_at("command")
    shares_script = bool(run.does.scripts) and run.does.scripts[0] in other.does.scripts
    return other.event == run.event and (is_same_command or shares_script)


def _handled(run: Run, hook: Hook, values: list[str], context: Context) -> list[str]:
    """Those for which the hook does what it does not do for any other."""
    field = MATCHED_FIELDS[run.event]
    anyway = _actions(hook, field, _NO_SUCH_VALUE, context) if values else None
    if anyway is None:
        return []
    return [value for value in values if (_actions(hook, field, value, context) or anyway) - anyway]


def _listed_with_matched(run: Run, values: list[str]) -> list[str]:
    """Those that a guard names beside the matcher's own, in a test that the interpreter does not decide."""
    named = {*(matchers.exact_names(run.matcher or "") or ())}
    if not values or not named or not any(map(json_fields.blocks, run.does.endings)):
        return []
    lists = [{*re.findall(r"\w+", match[0])} for _, match in run.find(_SET_OR_PATTERN)]
    return [value for value in values if any({value, *named} <= names for names in lists)]


def _actions(hook: Hook, field: str, value: str, context: Context) -> set[tuple[Span, str]] | None:
    """Where and in what words the hook blocks or prints, if the field has that value. None if that is not known."""
    does = hook_behaviour(context.workspace, hook, "narrow matchers", **{field: value})
    blocks = [ending for ending in does.endings if json_fields.blocks(ending)]
    writes = [write for ending in blocks for write in ending.last_words]
    if hook.event not in TOOL_EVENTS or value in ("Edit", "Write", _NO_SUCH_VALUE):
        writes = does.writes
    actions = {(write.site.place.span, write.text.replace(value, "")) for write in writes}
    return actions | {(ending.site.place.span, "") for ending in blocks if ending.site} if does.endings else None

"""JSON that a hook prints, and that Claude Code discards or passes over."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hook_scripts import json_fields, wording
from cclint.checks.hook_scripts.json_fields import WrongField
from cclint.checks.hook_scripts.json_fixes import fix_output
from cclint.checks.hook_scripts.runs import STOP_ONCE, Found, Run, script_rule
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context
from cclint.claude.facts import hook_io
from cclint.claude.facts.hook_io import CONTEXT, EVENT_NAME, SPECIFIC
from cclint.finding import Evidence, Finding, Impact, Related
from cclint.phrases import listed
from cclint.scripts.model import Write
from cclint.scripts.printed import syntax_fault
from cclint.scripts.values import MATCH, Record, known, values_at

_BLOCKING = ("block", "deny")
_ANSWER_KEY = rf"""[{{,]\W*(?:{"|".join(hook_io.OUTPUT_FIELDS)}|additionalContext)\\?["']?\s*:"""
_ALSO_IN_LOGS = ("message", "reason", "status", "result", "ok")  # keys that need not be meant for Claude Code


@script_rule("hook-json-invalid", ERROR, fix="unsafe", in_every_use=True, rests_on="way there")
def json_invalid(run: Run, context: Context) -> Found:
    for write, record, fields, evidence in _with_wrong_fields(run):
        if field := next((field for field in fields if field.voids_all), None):
            message = f"{_what_is_wanted(field)}, so Claude Code discards the whole of this output."
            place = (field.member.written if field.wanted else None) or field.member.key
            impact = Impact.FULL if _matters(record, run.event) and not _only_consents(run, write, record) else REDUCED
            fix = partial(fix_output, run, write, fields)
            remedy = _remedy(run, field)
            if field.path == EVENT_NAME and json_fields.decisions(record) == ["allow"]:
                remedy += (
                    " The call then skips the permission prompt. To say only that it has no objection, print nothing."
                )
            yield write.site, Finding(evidence, place.span, message, remedy, fix, impact=impact)
    for write in _printed(run):
        text = write.text
        looks_like = write.json is None and text.startswith("{") and text.endswith("}") and ":" in text
        if looks_like and not write.value.file and (fault := syntax_fault(text)):
            message = f"This output is not valid JSON ({fault.detail}), so Claude Code discards it."
            is_answer = re.search(_ANSWER_KEY, text)
            remedy = "Build it with `jq -n`, `json.dumps` or `JSON.stringify`."
            yield write.site, Finding(Evidence.proven_if(is_answer), write.site.place.span, message, remedy)


def _only_consents(run: Run, write: Write, record: Record) -> bool:
    """Many hooks end with an "allow" to say that they have no objection. Others pick the calls to approve."""
    adds_more = values_at(record, *CONTEXT) or values_at(record, SPECIFIC, "updatedInput")
    is_guard = run.does.blocks or json_fields.any_blocks(run.does.writes)
    picks_calls = MATCH in write.cause and not is_guard
    return json_fields.decisions(record) == ["allow"] and not picks_calls and not adds_more


def _what_is_wanted(field: WrongField) -> str:
    name = field.path[-1]
    if not field.wanted:
        return f"`{SPECIFIC}` has no `{name}`"
    if isinstance(field.wanted, str):
        return f"`{name}` must be a JSON {field.wanted}"
    return f"`{name}` must be " + listed([f'`"{word}"`' for word in field.wanted], "or")


@script_rule("hook-json-field-ignored", ERROR, in_every_use=True, rests_on="way there")
def json_field_ignored(run: Run, context: Context) -> Found:
    adds_context = any(values_at(write.json, *CONTEXT) for write in _printed(run) if write.json)
    for write, record, fields, evidence in _with_wrong_fields(run):
        blocks_anyway = _surely_blocks(record, run.event)
        # One that only repeats the refusal loses nothing.
        field = next((field for field in fields if not (blocks_anyway and field.value in _BLOCKING)), None)
        if field is None or (field.belongs == CONTEXT and adds_context) or any(one.voids_all for one in fields):
            continue
        if field.belongs == CONTEXT and known(field.member.value) == "":
            continue
        span, remedy = field.member.key.span, _remedy(run, field)
        if field.path != ("continue",):
            message = f"On {run.event}, Claude Code ignores `{field.path[-1]}` {_where(field)}."
            is_minor = field.belongs in (("suppressOutput",), ("continue",)) or field.value == "allow"
            impact = REDUCED if blocks_anyway or is_minor else Impact.FULL
            if field.path[-1] in _ALSO_IN_LOGS and field.belongs != ("reason",):
                evidence = SUSPECTED
            yield write.site, Finding(evidence, span, message, remedy, impact=impact)
        elif run.event in hook_io.STOP_EVENTS:
            if not run.does.blocks and not json_fields.any_blocks(run.does.writes):  # or else this is its consent
                yield write.site, Finding(SUSPECTED, span, "`continue: true` does not keep the turn going.", remedy)
        else:
            evidence = evidence if any(MATCH in condition for condition in write.conditions) else SUSPECTED
            yield write.site, Finding(evidence, span, "`continue: false` does not stop this tool call.", remedy)


def _where(field: WrongField) -> str:
    if field.path == ("reason",) and field.belongs == CONTEXT:
        return "without a `decision`"
    return f"inside `{SPECIFIC}`" if field.path[1:] else "at the top level"


def _remedy(run: Run, field: WrongField) -> str:
    name = field.path[-1]
    if name == "decision" and known(field.member.value) == "allow" and field.belongs is None:
        return (
            'Leave `decision` out: a hook with no objection needs none, and "approve" skips the permission prompt. '
            'Claude reads `reason` only with "block".'
        )
    if field.belongs is None or (field.belongs == field.path and field.value is None):
        return f"Give `{name}` such a value, or leave it out."
    if field.belongs == ("decision",) and field.path == (SPECIFIC, "decision") and not run.may_loop:
        return f'Move `decision` and `reason` out of `{SPECIFIC}`, to the top level. `decision` must be `"block"`.'
    remedy = f"Set `{'.'.join(field.belongs)}`"
    if field.value is not None:
        remedy += f" to `{str(field.value).lower()}`" if isinstance(field.value, bool) else f' to `"{field.value}"`'
    if field.belongs != field.path:
        remedy += " instead"
    if field.belongs[0] == SPECIFIC and field.path[0] != SPECIFIC:
        remedy += f', and `{".".join(EVENT_NAME)}` to `"{run.event}"`'
    if field.belongs == ("decision",) and field.path != field.belongs:
        remedy += ", with the text for Claude in `reason`"
    if field.value == "allow":
        return f"{remedy}, if the call should skip the permission prompt. Otherwise leave it out."
    if run.may_loop and (field.belongs[0] == SPECIFIC or field.value == "block"):
        return f"{remedy}. The output then sends Claude back to work. {STOP_ONCE}"
    return f"{remedy}."


@script_rule("hook-json-mixed", ERROR, rests_on="way there")
def json_mixed(run: Run, context: Context) -> Found:
    for write in _printed(run):
        if write.json is None or not _matters(write.json, run.event) or _is_redundant(run, write):
            continue
        others = [other for other in run.does.always_with(write) if other.stream == "stdout"]
        extra = next((other for other in others if other.is_plain or _is_second_object(other, write, run.event)), None)
        if extra is None or any(other.json and "async" in other.json.members for other in others):
            continue
        as_text = run.event in hook_io.PLAIN_CONTEXT_EVENTS and not json_fields.decisions(write.json) and extra.is_plain
        effect = "Claude is sent the JSON as raw text" if as_text else "Claude Code reads neither"
        printed = wording.excerpt(extra.text) if extra.is_plain else "A second JSON object"
        message = f"{printed} is printed on standard output along with the hook's JSON, so {effect}."
        remedy = "Print one JSON object and nothing else. Put other text in that object, or on standard error."
        related, impact = [Related(write.site.place.span, "the JSON")], REDUCED if as_text else Impact.FULL
        yield write.site, Finding(PROVEN, extra.site.place.span, message, remedy, related=related, impact=impact)


@script_rule("hook-json-overridden", ERROR, rests_on="way there")
def json_overridden(run: Run, context: Context) -> Found:
    if run.event != "PreToolUse":
        return
    for ending in run.does.endings:
        said = [word for write in ending.surely if write.json for word in json_fields.decisions(write.json)]
        if ending.code == 2 and ending.site and said in (["allow"], ["approve"], ["ask"]):
            message = f'Exit code 2 blocks the call, although the JSON says "{said[0]}".'
            remedy = (
                "If the JSON is right, exit with 0. To block, remove the JSON and print the reason on standard error."
            )
            yield ending.site, Finding(PROVEN, ending.site.place.span, message, remedy)


def _surely_blocks(record: Record, event: str) -> bool:
    """Whether it refuses in a field that the event reads."""
    fields: list[hook_io.Path] = [] if event == "PermissionRequest" else [("decision",)]
    if event == "PreToolUse":
        fields.append(hook_io.PERMISSION_DECISION)
    said = [known(value) for field in fields for value in values_at(record, *field)]
    return bool(said) and all(word in _BLOCKING for word in said)


def _is_second_object(write: Write, main: Write, event: str) -> bool:
    return write.json is not None and (write.bit > main.bit or not _matters(write.json, event))


def _printed(run: Run) -> list[Write]:
    """Nothing where JSON is printed a piece at a time, or where the event's output is not known."""
    writes = [write for write in run.does.writes if write.stream == "stdout"]
    in_pieces = any(
        write.text.startswith("{") and write.text.count("{") != write.text.count("}") and not write.json
        for write in writes
    )
    return [] if in_pieces or run.event not in (*hook_io.SPECIFIC_FIELDS, *hook_io.BLOCKS) else writes


def _with_wrong_fields(run: Run) -> Iterator[tuple[Write, Record, list[WrongField], Evidence]]:
    if run.mentions(r"\btoJSON *[(:]"):  # JavaScript then prints what that method returns
        return
    judged = [(w, w.json, json_fields.wrong_fields(w.json, run.event)) for w in _printed(run) if w.json]
    right = [write for write, record, fields in judged if not fields and _matters(record, run.event)]
    for write, record, fields in judged:
        too_late = run.event == "PostToolUse" and "deny" in json_fields.decisions(record)
        if not fields or too_late or _is_redundant(run, write):
            continue
        if not _has_right_form_too(run, write, record, right):
            yield write, record, fields, PROVEN
        elif not run.names_other_agents:
            yield write, record, fields, SUSPECTED


def _has_right_form_too(run: Run, write: Write, record: Record, right: list[Write]) -> bool:
    """Whether the hook says the same elsewhere as Claude Code takes it, so that this may be for another agent."""
    if json_fields.refuses(record):
        others = [ending for ending in run.does.endings if write not in ending.surely]
        return any(ending.code == 2 for ending in others) or any(w.json and json_fields.refuses(w.json) for w in right)
    plain = (other for other in _printed(run) if not other.json and not other.foreign and other.conditions)
    return bool(right) or (run.event in hook_io.PLAIN_CONTEXT_EVENTS and any(plain))


def _is_redundant(run: Run, write: Write) -> bool:
    """The hook also blocks by its exit code, with a reason."""
    endings = run.does.endings_after(write)
    return all(ending.code == 2 and any(w.stream == "stderr" for w in ending.surely) for ending in endings)


def _matters(record: Record, event: str) -> bool:
    """Whether it says more than that the hook has no objection."""
    texts = [one for path in (CONTEXT, ("additionalContext",), ("systemMessage",)) for one in values_at(record, *path)]
    grants = event in ("PreToolUse", "PermissionRequest") and any(
        values_at(record, SPECIFIC, name) for name in ("permissionDecision", "decision", "updatedInput")
    )
    objects = json_fields.refuses(record) or "ask" in json_fields.decisions(record)
    return objects or grants or any(known(text) != "" for text in texts)

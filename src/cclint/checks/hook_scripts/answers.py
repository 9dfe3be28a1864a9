"""JSON that a hook prints, and that Claude Code discards or passes over."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.hook_scripts import wording
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, WARNING, Context
from cclint.claude.facts import hook_io
from cclint.finding import Finding, Related
from cclint.fixes.scripts import answers, streams
from cclint.phrases import listed
from cclint.scripts import answer
from cclint.scripts.behaviour import values_at
from cclint.scripts.model import Write
from cclint.scripts.printed import syntax_fault
from cclint.scripts.values import MATCH, Record, known

_BLOCKING = ("block", "deny")


@script_rule("hook-json-invalid", ERROR, fix="unsafe", in_every_use=True)
def json_invalid(run: Run, context: Context) -> Found:
    for write, record, flaws in _flawed(run):
        if flaw := next((flaw for flaw in flaws if flaw.kind == "void"), None):
            name = flaw.path[-1]
            wanted = (
                listed([f'`"{word}"`' for word in flaw.wanted], "or")
                if isinstance(flaw.wanted, tuple)
                else f"a JSON {flaw.wanted}"
            )
            fault = f"`{name}` must be {wanted}" if flaw.wanted else f"`{answer.SPECIFIC}` has no `{name}`"
            message = f"{fault}, so Claude Code discards the whole of this output."
            place = (flaw.member.written if flaw.wanted else None) or flaw.member.key
            level = ERROR if _matters(record, run.event) else WARNING
            fix = partial(answers.mend, record, flaws, run.event)
            yield write.site, Finding(level, place.span, message, _remedy(flaw), fix)
    for write in _printed(run):
        text = write.text
        looks_like = write.json is None and text.startswith("{") and text.endswith("}") and ":" in text
        if looks_like and not write.value.file and (slip := syntax_fault(text)):
            message = f"This output is not valid JSON ({slip.detail}), so Claude Code discards it."
            meant = any(field in text for field in (*hook_io.OUTPUT_FIELDS, "additionalContext"))
            remedy = "Build it with `jq -n`, `json.dumps` or `JSON.stringify`."
            fix = partial(answers.serialise, write)
            yield write.site, Finding(ERROR if meant else WARNING, write.site.place.span, message, remedy, fix)


@script_rule("hook-json-field-ignored", ERROR, fix="unsafe", in_every_use=True)
def json_field_ignored(run: Run, context: Context) -> Found:
    printed = [write.json for write in _printed(run) if write.json]
    for write, record, flaws in _flawed(run):
        blocks_anyway = _surely_blocks(record, run.event)
        flaw = next((flaw for flaw in flaws if not (blocks_anyway and flaw.value in _BLOCKING)), None)
        if flaw is None:  # it only says its refusal twice
            continue
        said_properly = flaw.belongs == answer.CONTEXT and any(values_at(other, *answer.CONTEXT) for other in printed)
        if said_properly or any(other.kind == "void" for other in flaws):
            continue
        if flaw.path == ("reason",) and flaw.belongs == answer.CONTEXT:
            where = "without a `decision`"
        else:
            where = "inside `hookSpecificOutput`" if flaw.path[1:] else "at the top level"
        message = f"On {run.event}, Claude Code ignores `{flaw.path[-1]}` {where}."
        level = ERROR
        if flaw.path == ("continue",):
            ends = run.event in hook_io.STOP_EVENTS
            message = (
                "`continue: true` does not keep the turn going."
                if ends
                else "`continue: false` does not stop this tool call."
            )
            level = ERROR if ends or any(MATCH in condition for condition in write.conditions) else WARNING
        elif blocks_anyway or flaw.belongs in (("suppressOutput",), ("continue",)) or flaw.value == "allow":
            level = WARNING
        fix = partial(answers.mend, record, flaws, run.event)
        yield write.site, Finding(level, flaw.member.key.span, message, _remedy(flaw), fix)


@script_rule("hook-json-mixed", ERROR, fix="unsafe")
def json_mixed(run: Run, context: Context) -> Found:
    for write in _printed(run):
        if write.json is None or not _matters(write.json, run.event) or _is_redundant(run, write):
            continue
        others = [other for other in run.does.always_with(write) if other.stream == "stdout"]
        strays = [other for other in others if other.is_plain or _is_second_object(other, write, run.event)]
        if not strays or any(other.json and "async" in other.json.members for other in others):
            continue
        as_text = run.event in hook_io.PLAIN_CONTEXT_EVENTS and not answer.decisions(write.json) and strays[0].is_plain
        effect = "Claude is sent the JSON as raw text" if as_text else "the JSON has no effect"
        message = f"{wording.excerpt(strays[0].text)} is printed on standard output along with JSON, so {effect}."
        remedy = "Print one JSON object and nothing else. Send other text to standard error."
        level = WARNING if as_text else ERROR
        fix = None if as_text or strays[0].json else partial(streams.to_stderr, strays, safe=False)
        related = [Related(write.site.place.span, "the JSON")]
        yield write.site, Finding(level, strays[0].site.place.span, message, remedy, fix, related)


@script_rule("hook-json-overridden", ERROR, fix="unsafe")
def json_overridden(run: Run, context: Context) -> Found:
    for ending in run.does.endings if run.event == "PreToolUse" else ():
        said = [word for write in ending.surely if write.json for word in answer.decisions(write.json)]
        if ending.code == 2 and ending.site and said in (["allow"], ["approve"], ["ask"]):
            message = f'Exit code 2 blocks the call, although the JSON says "{said[0]}".'
            fix = partial(streams.exit_with_zero, ending)
            yield ending.site, Finding(ERROR, ending.site.place.span, message, "Exit with 0.", fix)


def _surely_blocks(record: Record, event: str) -> bool:
    """Whether it refuses in a field that the event reads."""
    fields: list[answer.Path] = [] if event == "PermissionRequest" else [("decision",)]
    if event == "PreToolUse":
        fields.append((answer.SPECIFIC, "permissionDecision"))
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


def _flawed(run: Run) -> Iterator[tuple[Write, Record, list[answer.Flaw]]]:
    judged = [(write, write.json, answer.flaws(write.json, run.event)) for write in _printed(run) if write.json]
    if run.serves_other_agents and any(not flaws and _matters(record, run.event) for _, record, flaws in judged):
        return
    for write, record, flaws in judged:
        too_late = run.event == "PostToolUse" and "deny" in answer.decisions(record)
        if flaws and not too_late and not _is_redundant(run, write):
            yield write, record, flaws


def _is_redundant(run: Run, write: Write) -> bool:
    """The hook also blocks by its exit code, with a reason."""
    endings = run.does.endings_after(write)
    return all(ending.code == 2 and any(w.stream == "stderr" for w in ending.surely) for ending in endings)


def _matters(record: Record, event: str) -> bool:
    """Whether it says more than that the hook has no objection."""
    texts = [
        value
        for path in (answer.CONTEXT, ("additionalContext",), ("systemMessage",))
        for value in values_at(record, *path)
    ]
    grants = event in ("PreToolUse", "PermissionRequest") and answer.SPECIFIC in record.members
    return (
        answer.refuses(record)
        or grants
        or "ask" in answer.decisions(record)
        or any(known(text) != "" for text in texts)
    )


def _remedy(flaw: answer.Flaw) -> str:
    if flaw.belongs is None or (flaw.belongs == flaw.path and flaw.value is None):
        return f"Give `{flaw.path[-1]}` such a value, or leave it out."
    value = (
        "" if flaw.value is None else f" to `{str(flaw.value).lower() if isinstance(flaw.value, bool) else flaw.value}`"
    )
    return f"Set `{'.'.join(flaw.belongs)}`{value}" + (" instead." if flaw.belongs != flaw.path else ".")

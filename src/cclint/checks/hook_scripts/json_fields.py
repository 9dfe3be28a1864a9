"""The fields of a hook's JSON that Claude Code does not take as they stand, and what they are meant to say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cclint.claude.facts import hook_io
from cclint.claude.facts.hook_io import CONTEXT, EVENT_NAME, PERMISSION_BEHAVIOR, PERMISSION_DECISION, SPECIFIC, Path
from cclint.phrases import closest
from cclint.scripts.model import Ending, Write
from cclint.scripts.values import Constant, Items, Member, Record, Text, Value, known, possible, unknown, values_at

_REFUSALS = ("deny", "denied", "block", "blocked", "reject", "rejected")
_CONSENTS = ("allow", "approve")
# What people write for a decision and for a text, and Claude Code does not know.
_REAL_DECISION_KEYS = ("decision", "permissiondecision", "behavior")
_DECISION_KEYS = (*_REAL_DECISION_KEYS, "permission", "action", "result", "status")
_SWITCHES = {
    "block": True,
    "blocked": True,
    "deny": True,
    "allow": False,
    "allowed": False,
    "approve": False,
    "ok": False,
}
_INPUT_KEYS = ("modifiedinput", "modifiedtoolinput", "updatedtoolinput", "newinput", "toolinput")
_CONTEXT_KEYS = ("message", "context", "feedback")
_TEXT_KEYS = (*_CONTEXT_KEYS, "error", "reason", "permissiondecisionreason", "stopreason")


class WrongField(NamedTuple):
    voids_all: bool  # Claude Code discards the whole object, and does not just pass over this member
    path: Path
    member: Member  # for one that is missing, the member that should hold it
    wanted: hook_io.Wanted = ""
    belongs: Path | None = None  # where it has to stand, if that is known
    value: str | bool | None = None  # what it has to say, if that is something else and is known


def refuses(answer: Record) -> bool:
    """Whether it is meant to block, in the right words or not."""
    return any(_decision(path, member) in _REFUSALS for path, member in _members(answer))


def decisions(answer: Record) -> list[str | None]:
    """What it says where Claude Code looks for a decision. None for what is not known."""
    found = (
        value
        for path in (("decision",), PERMISSION_DECISION, PERMISSION_BEHAVIOR)
        for value in values_at(answer, *path)
    )
    return [known(value) for value in found]


def blocks(ending: Ending) -> bool:
    return ending.code == 2 or any_blocks(ending.surely)


def any_blocks(writes: Iterable[Write]) -> bool:
    answers = (write.json for write in writes if write.json and write.stream == "stdout")
    return any(word in ("block", "deny") for answer in answers for word in decisions(answer))


def is_mere_data(printed: Record) -> bool:
    """Whether it has something to tell, and nothing that Claude Code reads."""
    names = printed.members.keys()
    has_news = bool(names - {*_DECISION_KEYS, *_SWITCHES, "success"})
    return has_news and not printed.open and not names & {*hook_io.OUTPUT_FIELDS, "async"}


def wrong_fields(answer: Record, event: str) -> list[WrongField]:
    specific = hook_io.SPECIFIC_FIELDS.get(event, {})
    tables: dict[Path, Mapping[str, hook_io.Wanted]] = {
        (): hook_io.OUTPUT_FIELDS,
        (SPECIFIC,): {**specific, "hookEventName": (event,)},
        (SPECIFIC, "decision"): hook_io.PERMISSION_FIELDS if "decision" in specific else {},
    }
    found = []
    for path, member in _members(answer):
        wanted = tables[path[:-1]].get(path[-1])
        belongs, value = _meaning(answer, path, member, event, is_known=wanted is not None)
        if wanted and _is_wrong(member.value, wanted):
            found.append(WrongField(True, path, member, wanted, belongs, value))
        elif belongs and belongs != path and not values_at(answer, *belongs):
            found.append(WrongField(False, path, member, "", belongs, value))
    inner = [one for one in values_at(answer, SPECIFIC) if isinstance(one, Record)]
    if inner and all(not one.open and not closest(EVENT_NAME[1], one.members, 1) for one in inner):
        found.append(WrongField(True, EVENT_NAME, answer.members[SPECIFIC], "", EVENT_NAME, event))
    return found


def _members(record: Record, above: Path = ()) -> Iterator[tuple[Path, Member]]:
    for name, member in record.members.items():
        yield (path := (*above, name)), member
        for inner in possible(member.value):
            if isinstance(inner, Record) and path in ((SPECIFIC,), (SPECIFIC, "decision")):
                yield from _members(inner, path)


def _is_wrong(value: Value, wanted: hook_io.Wanted) -> bool:
    """A test before the print may rule out some of the values, but hardly a refusal."""
    wrong = [one for one in possible(value) if _is_other_than(one, wanted)]
    return len(wrong) == len([*possible(value)]) or any(known(one) in _REFUSALS for one in wrong)


def _is_other_than(value: Value, wanted: hook_io.Wanted) -> bool:
    kind = None
    if isinstance(value, Constant):
        kind = "boolean" if isinstance(value.value, bool) else "number or null"
    elif isinstance(value, Record | Items):
        kind = "object" if isinstance(value, Record) else "array"
    elif isinstance(value, Text) and value.text != unknown().text:
        kind = "string"
    if isinstance(wanted, str):
        return kind not in (None, wanted)
    return kind not in (None, "string") or known(value) not in (None, *wanted)


def _decision(path: Path, member: Member) -> str | None:
    name = _shape(path[-1])
    if name in _SWITCHES and isinstance(member.value, Constant):
        return "block" if member.value.value is _SWITCHES[name] else None
    return (known(member.value) or "").lower() if name in _DECISION_KEYS else None


def _meaning(
    answer: Record, path: Path, member: Member, event: str, *, is_known: bool
) -> tuple[Path | None, str | bool | None]:
    """Where a member belongs and what it has to say there, judging by what it plainly means."""
    name, said, decides = _shape(path[-1]), _decision(path, member), _decides(event)
    if name == "hookeventname":
        return (EVENT_NAME, None if known(member.value) == event else event) if path[1:] else (None, None)
    if decides and (said in (*_REFUSALS, "ask") or (said in _CONSENTS and name in _REAL_DECISION_KEYS)):
        return _decision_field(path, said or "", event)
    if path == ("continue",) and _truth(member.value) is (event in hook_io.STOP_EVENTS) and _goes_on(answer, event):
        return ("decision",), "block"
    if name in _TEXT_KEYS and decides and (refuses(answer) or _goes_on(answer, event)):
        return _reason_field(answer, name, event), None
    alone = answer.members.keys() <= {path[0], "continue", "suppressOutput"} and not values_at(answer, *CONTEXT)
    if path == ("reason",) and alone and event in hook_io.FEEDBACK_EVENTS and not answer.open:
        return CONTEXT, None
    if is_known:
        return path, {"true": True, "false": False}.get(known(member.value) or "")
    if name in _CONTEXT_KEYS and alone and event in hook_io.CONTEXT_EVENTS:
        return CONTEXT, None
    return _field_named_like(path, event), None


def _reason_field(answer: Record, name: str, event: str) -> Path | None:
    """Where the reason of a refusal belongs, unless there is one."""
    reasons: list[Path] = [(SPECIFIC, "decision", "message")] if event == "PermissionRequest" else [("reason",)]
    if event == "PreToolUse" and any(_shape(path[-1]) == "permissiondecision" for path, _ in _members(answer)):
        reasons.insert(0, (SPECIFIC, "permissionDecisionReason"))
    stated = any(values_at(answer, *reason) for reason in reasons)
    return None if stated or (name == "stopreason" and refuses(answer)) else reasons[0]


def _field_named_like(path: Path, event: str) -> Path | None:
    name = _shape(path[-1])
    if name == "permissiondecision" and event == "PreToolUse":
        return PERMISSION_DECISION
    if name in _INPUT_KEYS and event == "PreToolUse" and (path[1:] or name != "toolinput"):
        return (SPECIFIC, "updatedInput")
    homes: dict[str, Path] = {field: (field,) for field in hook_io.OUTPUT_FIELDS if field not in ("decision", "reason")}
    homes |= {field: (SPECIFIC, field) for field in hook_io.SPECIFIC_FIELDS.get(event, ()) if "ecision" not in field}
    return homes.get(closest(path[-1], homes, 0.9) or "")


def _decision_field(path: Path, said: str, event: str) -> tuple[Path | None, str | None]:
    word = {**dict.fromkeys(_REFUSALS, "deny"), **dict.fromkeys(_CONSENTS, "allow")}.get(said, said)
    if event == "PermissionRequest":
        return (None, None) if word == "ask" else (PERMISSION_BEHAVIOR, word)
    if event == "PreToolUse" and (word == "ask" or _shape(path[-1]) == "permissiondecision"):
        return PERMISSION_DECISION, word
    # Many hooks print an "allow" to mean "no objection". As "approve" it would skip the permission prompt.
    return (("decision",), "block") if word == "deny" else (None, None)


def _decides(event: str) -> bool:
    return event in (*hook_io.BLOCKS, *hook_io.FEEDBACK_EVENTS, "PermissionRequest")


def _goes_on(answer: Record, event: str) -> bool:
    """Whether `continue` is used for what only a decision does: to refuse a call, or to keep a turn going."""
    said = [_truth(value) for value in values_at(answer, "continue")]
    if decisions(answer) or answer.open:
        return False
    if event in hook_io.STOP_EVENTS:
        return said == [True] and bool(answer.members.keys() & {"reason", "stopReason"})
    return event == "PreToolUse" and said == [False]


def _truth(value: Value) -> bool | None:
    return bool(value.value) if isinstance(value, Constant) and value.value in (True, False) else None


def _shape(key: str) -> str:
    return key.lower().replace("_", "")

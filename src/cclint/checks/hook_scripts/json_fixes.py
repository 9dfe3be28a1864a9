"""Fixes of a hook's JSON, in the notation that it is written in. None guesses at a key or lets a call through."""

import re

from cclint.checks.hook_scripts.edits import before, respell
from cclint.checks.hook_scripts.json_fields import WrongField
from cclint.checks.hook_scripts.runs import Run
from cclint.claude.facts.hook_io import EVENT_NAME, SPECIFIC_FIELDS
from cclint.finding import Edit, Fix
from cclint.scripts.model import Write
from cclint.scripts.values import Record, Text, known, values_at
from cclint.syntax.code import Place

_TEXTS = ("additionalContext", "permissionDecisionReason")


def fix_output(run: Run, write: Write, fields: list[WrongField]) -> Fix | None:
    field, *others = fields
    may_be_template = write.site.language != "shell" and write.value.json is None  # where a brace may be doubled
    if others or write.value.file or may_be_template or run.may_loop or run.names_other_agents:
        return None
    if field.wanted:
        return _respell_refusal(field)
    inner = field.member.value
    if not isinstance(inner, Record) or not _only_tells_or_refuses(inner, run.event):
        return None
    name = _event_name(inner, write, run.event)
    return Fix("Add `hookEventName`", [name]) if name else None


def _respell_refusal(field: WrongField) -> Fix | None:
    """`decision` takes "block" and `permissionDecision` takes "deny", and people swap them."""
    value, written = field.member.value, field.member.written
    if field.belongs != field.path or field.value not in ("block", "deny") or not isinstance(value, Text):
        return None
    place = value.pieces[0].place if len(value.pieces) == 1 else None
    if place is None or written is None or not _is_within(place, written):  # a variable may have other uses
        return None
    return respell(place, value.text, str(field.value))


def _only_tells_or_refuses(record: Record, event: str) -> bool:
    names = record.members.keys()
    if record.open or not names or not names <= {*_TEXTS, "permissionDecision"} & SPECIFIC_FIELDS.get(event, {}).keys():
        return False
    texts = (value for name in _TEXTS for value in values_at(record, name))
    refuses = all(known(value) in ("deny", "ask") for value in values_at(record, "permissionDecision"))
    return refuses and not any(isinstance(text, Record) for text in texts)


def _event_name(record: Record, write: Write, event: str) -> Edit | None:
    """Adds `hookEventName` before the first member, in the same quotes and layout."""
    key = next(iter(record.members.values())).key
    brace, start = record.place.part(0, 1).span, key.span
    if key.code is not record.place.code or brace.source is not start.source or not _is_within(key, record.place):
        return None
    padding = start.source.text[brace.end : start.start]
    if brace.text != "{" or padding.strip():
        return None
    key_quote = key.text[0] if key.text.startswith(("'", '"')) else ""
    prefers_single = write.site.language == "javascript" and key.code.text.count("'") > key.code.text.count('"')
    quote = key_quote or ("'" if prefers_single else '"')
    space = "" if re.match(r":\S", key.code.text[key.end : key.end + 2]) else " "
    edit = before(key, f"{key_quote}{EVENT_NAME[1]}{key_quote}:{space}{quote}{event}{quote},")
    return edit._replace(text=edit.text + (padding.replace("\r\n", "\n") if "\n" in padding else space))


def _is_within(inner: Place, outer: Place) -> bool:
    part, whole = inner.span, outer.span
    return part.source is whole.source and whole.start <= part.start and part.end <= whole.end

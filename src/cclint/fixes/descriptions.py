"""Shortens a description, and keeps what it loses in the body."""

import re
from typing import NamedTuple

from cclint.claude.skills.files import Skill, as_text
from cclint.edits.yaml import remove_field, replace_string, replace_value, scalar
from cclint.finding import Edit, Fix
from cclint.source import utf16_length
from cclint.syntax.data import Node
from cclint.syntax.sentences import sentences

_TRIGGER = re.compile(
    r"^\W*(?:(?:also|always|must be) )?(?:use[ds]? |run (?:this|it|when|after|before)\b|when|trigger|invoke|activate)"
    r"|\b(?:use[ds]?|invoked?|activates?|triggers?|loads?|apply)\b[^.]{0,30}\b(?:when|whenever|if)\b"
    r"|\b(?:cuando|quando|lorsque|wenn|когда)\b|[时時]使用|用于|触发|觸發|当用户|場合|とき|[時際]に|때",
    re.IGNORECASE,
)
_WARNING_OFF = re.compile(r"\W*(?:do not|don't|never|not)\b", re.IGNORECASE)
_LIVE_IN_BODY = re.compile(r"(?<!\\)(?=\$(?:\d(?![\w.,]\w)|ARGUMENTS))|(?<!\S)(?=!`)")
_JOINER = len(" - ")


class _Sentence(NamedTuple):
    place: int
    field: Node
    written: str

    @property
    def line(self) -> str:
        return " ".join(self.written.split())

    @property
    def is_trigger(self) -> bool:
        says_when = self.field.name == "when_to_use" or _TRIGGER.search(self.line)
        return bool(says_when) and not _WARNING_OFF.match(self.line)


def shorten(skill: Skill, limit: int) -> Fix | None:
    """None where no whole sentence fits, or none of those that say when to use the skill."""
    description, when = skill.fields.get("description"), skill.fields.get("when_to_use")
    if description and not description.string:
        return None
    fields = [field for field in (description, when) if field and field.kind != "object"]
    pieces = [(field, text) for field in fields for text in sentences(_text(field)) if text.strip()]
    found = [_Sentence(place, *piece) for place, piece in enumerate(pieces)]
    kept = _chosen(found, limit - (_JOINER if when else 0) - (0 if description else utf16_length(skill.description)))
    if not kept or len(kept) == len(found) or any("\ufffd" in one.written for one in found):  # bytes that are not text
        return None
    # A description that kept nothing would fall back to the body, so it takes the text of `when_to_use`.
    is_merged = description is not None and all(one.field is when for one in kept)
    edits = [
        _rewritten(field, [one for one in kept if (description if is_merged else one.field) is field])
        for field in fields
    ]
    moved = "".join(
        one.written if one.written[-1].isspace() else _spaced(one.written) for one in found if one not in kept
    )
    edits.append(_added_to_body(skill, _LIVE_IN_BODY.sub(r"\\", moved.strip()), at_end=description is None))
    return Fix("Keep the sentences that fit, and move the rest to the body", edits)


def _text(field: Node) -> str:
    return "\n\n".join(map(as_text, field.items or [field]))


def _spaced(sentence: str) -> str:
    """With what separates it from the next: nothing after the wide full stop of Chinese and Japanese."""
    return sentence if sentence.endswith("。") else sentence + " "


def _chosen(found: list[_Sentence], room: int) -> list[_Sentence]:
    """A trigger, the opening sentence and other triggers have first claim. The rest follow until one is too long."""
    triggers = [one for one in found if one.is_trigger]
    lead = next((one for one in triggers or found if utf16_length(one.line) <= room), None)
    if lead is None:
        return []
    kept = {lead}
    room -= utf16_length(lead.line)
    claims = [found[0], *triggers]
    for rank, one in enumerate([*claims, *found]):
        if one not in kept and utf16_length(one.line) < room:
            kept.add(one)
            room -= utf16_length(one.line) + 1
        elif one not in kept and rank >= len(claims):
            break
    return sorted(kept, key=lambda one: (one is not lead, one.place))


def _rewritten(field: Node, kept: list[_Sentence]) -> Edit:
    text = "".join(_spaced(one.line) for one in kept).strip()
    if not text:
        return remove_field(field)
    return replace_value(field, scalar(text)) if field.items else replace_string(field, text)


def _added_to_body(skill: Skill, text: str, at_end: bool) -> Edit:
    """Below the title, if there is one."""
    body = skill.frontmatter.body
    opening = re.match(r"[^\r\n]*(?:\s*\n# [^\r\n]*)?", body.text)
    length = len(body.text.rstrip()) if at_end or opening is None else opening.end()
    is_tight = re.match(r"\r?\n[^\r\n]", body.text[length:])
    return Edit(skill.source.span(body.start + length, body.start + length), f"\n\n{text}" + "\n" * bool(is_tight))

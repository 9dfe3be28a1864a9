"""Gives a hook's JSON the shape that Claude Code reads, in the notation that it is written in."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from cclint.edits.data import fix_of
from cclint.finding import Edit, Fix
from cclint.fixes.scripts.edits import after, replace, replace_all
from cclint.scripts.answer import CONTEXT, EVENT_NAME, SPECIFIC, Flaw, Path
from cclint.scripts.model import Write
from cclint.scripts.values import Member, Record, Text, known
from cclint.syntax.code import Place

_TITLE = "Give the JSON the shape that Claude Code reads"


def mend(record: Record, flaws: Sequence[Flaw], event: str) -> Fix | None:
    if all(flaw.belongs == flaw.path for flaw in flaws):
        return fix_of(_TITLE, *(_correct(flaw) for flaw in flaws))
    layout = _Object.of(record)
    if layout is None:
        return None
    for flaw in flaws:
        value = layout.take(flaw.path)
        if flaw.path == ("continue",) and event == "PreToolUse" and value:
            layout.put(flaw.path, value)  # it still ends the session
        value = value if flaw.value is None else layout.scalar(flaw.value)
        if flaw.belongs and value:
            layout.put(flaw.belongs, value)
        elif len(record.members) == 1 or flaw.path[1:]:
            return None
    inner = layout.members.get(SPECIFIC)
    if isinstance(inner, _Object) and EVENT_NAME[1] not in inner.members:
        layout.members.pop(EVENT_NAME[1], None)
        inner.members = {EVENT_NAME[1]: layout.scalar(event), **inner.members}
    return Fix(_TITLE, [Edit(record.place.span, layout.text().replace("\r\n", "\n"))])


def message_to_context(record: Record, event: str) -> Fix | None:
    return mend(record, [Flaw("ignored", ("systemMessage",), record.members["systemMessage"], "", CONTEXT)], event)


def serialise(write: Write) -> Fix | None:
    """For an object that is printed as it is, or JSON with a comma too many, single quotes or none."""
    site, title = write.site, "Print valid JSON"
    if site.language != "shell":
        call = re.fullmatch(r"(print|console\.log)\((\w+|\{.*\})\)", site.place.text, re.DOTALL)
        dumps = "json.dumps" if site.language == "python" else "JSON.stringify"
        return fix_of(title, *replace_all([(site, f"{call[1]}({dumps}({call[2]}))")], ["json"])) if call else None
    if known(write.value) is None or not site.place.text.startswith(("echo", "printf")) or "$" in site.place.text:
        return None
    import yaml

    try:  # YAML's flow style is JSON without the strictness
        meant = json.dumps(yaml.safe_load(re.sub(r"(\w):(?=[{\w])", r"\1: ", write.text)), ensure_ascii=False)
    except (yaml.YAMLError, TypeError):
        return None
    quoted = meant.replace("'", "'\\''")
    return fix_of(title, replace(site.place, f"printf '%s\\n' '{quoted}'"))


def _correct(flaw: Flaw) -> Edit | None:
    value = flaw.member.value
    if not flaw.wanted and isinstance(value, Record) and (layout := _Object.of(value)):
        padding = layout.opening[len(value.place.part(0, 1).span.text) :]
        added = f"{padding}{layout.key(flaw.path[-1])}: {layout.scalar(str(flaw.value))},{' ' * (not padding)}"
        return after(value.place.part(0, 1), "")._replace(text=added.replace("\r\n", "\n"))
    if isinstance(flaw.value, str) and isinstance(value, Text) and len(value.pieces) == 1 and value.pieces[0].place:
        return replace(value.pieces[0].place, flaw.value)
    if isinstance(flaw.value, bool) and (written := flaw.member.written):
        is_python = written.code.is_file and written.span.path.endswith(".py")
        return replace(written, str(flaw.value) if is_python else json.dumps(flaw.value))
    return None


class _Object:
    """An object literal in pieces, each as the file holds it, so that members move with their quoting."""

    def __init__(self, sample: Place, opening: str = "{", separator: str = ", ", closing: str = "}") -> None:
        self.sample = sample  # a key, which shows the notation
        self.opening, self.separator, self.closing = opening, separator, closing
        self.members: dict[str, str | _Object] = {}

    @classmethod
    def of(cls, record: Record) -> _Object | None:
        """None unless all between its members is commas and white space."""
        members, code = list(record.members.values()), record.place.code
        extents = [(member.key.start, member.written.end) for member in members if member.written]
        if not members or len(extents) < len(members) or record.open:
            return None
        edges = [record.place.start, *(edge for extent in extents for edge in extent), record.place.end]
        gaps = [Place(code, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
        if not all(re.fullmatch(r"\{?\s*,?\s*\}?", gap.text) and gap.text for gap in gaps):
            return None
        layout = cls(members[0].key, gaps[0].span.text, gaps[1].span.text if gaps[2:] else ", ", gaps[-1].span.text)
        for index, (name, member) in enumerate(record.members.items()):
            if (value := layout._value(member, gaps[index + 1])) is None:
                return None
            layout.members[name] = value
        return layout

    def _value(self, member: Member, gap: Place) -> str | _Object | None:
        assert member.written is not None
        if isinstance(member.value, Record) and member.value.place == member.written:
            return _Object.of(member.value)
        # From the colon to what follows: the value itself may be put in from a variable.
        colon = Place(member.key.code, member.key.end, member.written.start).span
        return colon.source.text[colon.end : gap.span.start] or None

    def key(self, name: str) -> str:
        return self.scalar(name) if self.sample.text[0] in "'\"" else name

    def scalar(self, value: str | bool) -> str:
        quote = "'" if self.sample.text[0] == "'" else '"'
        return self.sample.code.escape(self.sample.start, f"{quote}{value}{quote}")

    def take(self, path: Path) -> str | _Object | None:
        inner = self.members.get(path[0])
        if path[1:]:
            return inner.take(path[1:]) if isinstance(inner, _Object) else None
        return self.members.pop(path[0], None)

    def put(self, path: Path, value: str | _Object) -> None:
        if path[1:]:
            inner = self.members.get(path[0])
            inner = inner if isinstance(inner, _Object) else _Object(self.sample)
            inner.put(path[1:], value)
            value = inner
        self.members[path[0]] = value

    def text(self) -> str:
        pairs = (
            f"{self.key(name)}: {value if isinstance(value, str) else value.text()}"
            for name, value in self.members.items()
        )
        return self.opening + self.separator.join(pairs) + self.closing

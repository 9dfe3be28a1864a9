"""What is known of a value in a script."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cclint.source import Source, Span
from cclint.syntax.code import Code, Place

# Stands for unknown text. It is a letter, so embedded code with a hole in it still parses.
HOLE = "\N{LATIN LETTER ALVEOLAR CLICK}"

# Where a value comes from: an input field by its path (`.tool_input.command`, or `.` for all), or one of these.
Origins = frozenset[str]
ARGUMENTS = "arguments"
DOWNLOAD = "download"
FAILURE = "failure"  # an exception that is being handled
MATCH = "match"  # a comparison of what Claude or the user wrote with a pattern
NOT_FOUND = "not found"  # the status of a search that ends the script by accident, under `set -e`
PROGRAM = "program"  # what a program answered, or what a file holds
TOO_LONG = "too long"  # text past the limits below

MAX_TEXT = 1_000_000
MAX_PIECES = 2_000


class Piece(NamedTuple):
    text: str
    place: Place | None = None
    escape: Callable[[str], str] = str  # for the quotes that it stands in


class Text(NamedTuple):
    """Text that may have holes. One hole alone is a value of which nothing is known, not even its type."""

    pieces: tuple[Piece, ...]
    origins: Origins = frozenset()
    json: Value | None = None  # what it is the JSON form of
    file: Source | None = None  # what it is the content of

    @property
    def text(self) -> str:
        pieces = self.pieces
        return pieces[0].text if len(pieces) == 1 else "".join([piece.text for piece in pieces])

    def slice(self, start: int, end: int) -> Text:
        pieces, at = [], 0
        for text, place, escape in self.pieces:
            low, high = max(start - at, 0), min(end - at, len(text))
            if low < high:
                verbatim = place and place.end - place.start == len(text)
                pieces.append(Piece(text[low:high], place.part(low, high) if place and verbatim else place, escape))
            at += len(text)
        return Text(tuple(pieces), self.origins)

    def substitute(self, pattern: str, replace: Callable[[re.Match[str]], Value]) -> Value:
        parts: list[Value] = []
        done, text = 0, self.text
        for match in re.finditer(pattern, text):
            parts += self.slice(done, match.start()), replace(match)
            done = match.end()
        return concat([*parts, self.slice(done, len(text))]) if parts else self

    def as_code(self, whole: Place) -> Code:
        """For reading as a program or as JSON. What is written nowhere in particular is placed at `whole`."""

        def locate(start: int, end: int) -> Span:
            if start == end:
                edge = locate(start - 1, start) if start else locate(0, 1)
                return edge.source.span(*[edge.end if start else edge.start] * 2)
            spans = [piece.place.span for piece in self.slice(start, end).pieces if piece.place]
            joined = spans and spans[0].source is spans[-1].source and spans[0].start < spans[-1].end
            return spans[0]._replace(end=spans[-1].end) if joined else whole.span

        def escape(at: int, text: str) -> str:
            _, place, quote = (self.slice(at, at + 1).pieces or self.pieces)[-1]
            return place.code.escape(place.start, quote(text)) if place else text

        return Code(self.text, locate, escape)


class Constant(NamedTuple):
    value: float | bool | None
    place: Place | None = None


class Input(NamedTuple):
    """The hook's standard input, or a field of it."""

    path: tuple[str, ...] = ()
    parsed: bool = False
    quoted_by: Place | None = None  # a jq that printed it as JSON, in quotes


class Member(NamedTuple):
    value: Value
    key: Place
    written: Place | None  # the value, where it stands beside its key in a literal


class Record(NamedTuple):
    """A JSON object, a Python dict or a JavaScript object. An open one may have more members."""

    members: Mapping[str, Member]
    place: Place
    open: bool = False


class Items(NamedTuple):
    values: Sequence[Value]


class Reference(NamedTuple):
    """A record that can be changed. It is kept among the variables, under `key`."""

    key: str


class Name(NamedTuple):
    """Something from a library, such as `sys.stdin`."""

    dotted: str


class Function(NamedTuple):
    call: Callable[[Sequence[Value], Mapping[str, Value]], Value]


class Flow(NamedTuple):
    """The ways that lead to a point. Each bit stands for one write."""

    surely: int = 0
    maybe: int = 0
    conditions: tuple[Origins, ...] = ()  # the innermost last
    behind_dispatch: bool = False  # under a test of the event or the arguments that could not be decided
    drained: Place | None = None  # where standard input has surely been read
    gaps: int = 0  # a bit for each thing on the way that was not understood
    stored: int = 0  # a bit for each variable that `Paths.store` has given a value

    @property
    def exact(self) -> bool:
        """Whether all that happens on the way here was understood."""
        return not self.gaps


class Option(NamedTuple):
    value: Value
    flow: Flow


class Choice(NamedTuple):
    """One of several values, each with the ways that lead to it. The counts are from when they met."""

    options: Sequence[Option]
    writes: int
    gaps: int = 0


Value: TypeAlias = Text | Constant | Input | Record | Items | Reference | Name | Function | Choice

_ONE_HOLE = (Piece(HOLE),)
_NO_ORIGINS: Origins = frozenset()


def literal(text: str, place: Place | None = None, escape: Callable[[str], str] = str) -> Text:
    return Text((Piece(text, place, escape),))


def listed(values: Sequence[Value]) -> Items:
    """What lies deeper is not kept, or a list that is put into itself twice would double on each line."""
    return Items([unknown(value) if _holds_list(value) else value for value in values])


def _holds_list(value: Value) -> bool:
    return any(isinstance(one, Items) for one in possible(value))


def unknown(*sources: Value | str) -> Text:
    """Something worked out from these values and origins."""
    return Text(_ONE_HOLE, _all_origins(sources))


def is_unknown(value: Value) -> bool:
    return isinstance(value, Text) and value.pieces == _ONE_HOLE and value.json is None and value.file is None


def _all_origins(sources: Iterable[Value | str]) -> Origins:
    found = _NO_ORIGINS
    for source in sources:
        if more := frozenset([source]) if isinstance(source, str) else origins(source):
            found = found | more if found else more
    return found


def origins(value: Value) -> Origins:
    if isinstance(value, Text):
        return value.origins
    match value:
        case Choice():
            return _all_origins(possible(value))
        case Input():
            return frozenset(["." + ".".join(value.path)])
        case Record():
            return _all_origins([member.value for member in value.members.values()])
        case Items():
            return _all_origins(value.values)
        case Name() if value.dotted in ("sys.argv", "process.argv"):
            return frozenset([ARGUMENTS])
    return _NO_ORIGINS


def deciding(value: Value) -> Origins:
    """Its origins, and those of the conditions that chose it: a flag depends on what it was set under."""
    if not isinstance(value, Choice):
        return origins(value)
    return origins(value).union(*(last for option in value.options for last in option.flow.conditions[-1:]))


def possible(value: Value) -> Iterator[Value]:
    return iter([option.value for option in value.options] if isinstance(value, Choice) else (value,))


def values_at(value: Value, *keys: str) -> list[Value]:
    """All that may stand under those keys."""
    if not keys:
        return list(possible(value))
    members = (one.members.get(keys[0]) for one in possible(value) if isinstance(one, Record))
    return [found for member in members if member for found in values_at(member.value, *keys[1:])]


def each(value: Value, change: Callable[[Value], Value]) -> Value:
    """`change` applied to whichever value it is."""
    if not isinstance(value, Choice):
        return change(value)
    options = [Option(new, flow) for old, flow in value.options for new in possible(change(old))]
    return Choice(options, value.writes, value.gaps)


def as_text(value: Value) -> Text:
    if isinstance(value, Constant) and type(value.value) is int:
        return literal(str(value.value), value.place)
    return value if isinstance(value, Text) else unknown(value)


def known(value: Value | None) -> str | None:
    """The text, if all of it is known."""
    text = value.text if isinstance(value, Text) else as_text(value).text if isinstance(value, Constant) else HOLE
    return None if HOLE in text else text


def concat(values: Sequence[Value]) -> Value:
    written = [known(value) for value in values]
    solid = [value for value, text in zip(values, written, strict=True) if text is None or text.strip()]
    open_ended = [value for value, text in zip(values, written, strict=True) if text is None]
    if len(open_ended) == 1 and isinstance(choice := open_ended[0], Choice) and any(written):
        is_folder = len(choice.options) < 5 and all("/" in (known(one) or "") for one in possible(choice))
        if len(solid) == 1 or is_folder:  # other text is not worth a value for each choice
            return each(choice, lambda one: concat([one if value is choice else value for value in values]))
    if len(solid) == 1 and (not isinstance(solid[0], Text) or solid[0].json or solid[0].file):
        return solid[0]  # white space around JSON changes nothing
    texts = [as_text(value) for value in values]
    pieces = tuple(piece for text in texts for piece in text.pieces if piece.text)
    too_long = len(pieces) > MAX_PIECES or sum(len(piece.text) for piece in pieces) > MAX_TEXT
    return unknown(*texts, TOO_LONG) if too_long else Text(pieces, _all_origins(texts))


def truth(value: Value) -> bool | None:
    """Whether Python and JavaScript take it for true, if that is known."""
    if isinstance(value, Choice):
        answers = {truth(option) for option in possible(value)}
        return answers.pop() if len(answers) == 1 else None
    if isinstance(value, Constant):
        return bool(value.value)
    return None if (text := known(value)) is None else bool(text)


def negated(value: Value) -> Value:
    return each(value, lambda one: unknown(one) if (answer := truth(one)) is None else Constant(not answer))


def searched(*values: Value) -> Text:
    """The result of looking for a pattern in one of these."""
    written = any(origin == "." or origin.startswith((".tool_input", ".prompt")) for origin in unknown(*values).origins)
    tests_presence = any(known(value) in ("", "null") or _is_null(value) for value in values)
    return unknown(*values, MATCH) if written and not tests_presence else unknown(*values)


def _is_null(value: Value) -> bool:
    return isinstance(value, Constant) and value.value is None

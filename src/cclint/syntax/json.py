"""A JSON scanner that keeps spans, and reads on past the typos that people make, to show what they cost."""

import json
import re
from json.decoder import JSONDecodeError, scanstring  # type: ignore[attr-defined]
from typing import NamedTuple, NoReturn

from cclint.memo import remembered
from cclint.source import Fault, Source, Span
from cclint.syntax.data import MAX_DEPTH, MAX_VALUES, Node

MAX_STRING = 200_000

_SPACE = re.compile(r"[ \t\r\n]*")
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_COMMENT = r"(?s)(?://|#)[^\r\n]*|/\*.*?\*/"
_ODD_SPACE = r"[\xa0\u2000-\u200b\u202f\u3000\ufeff]+"
# A string on one line in double, single or curly quotes, whatever its escapes
_LOOSE_STRING = r""""(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\\\r\n]|\\.)*+'|[\u201c\u201d][^\u201c\u201d"\r\n]*+[\u201c\u201d"]"""
_WORDS = {"true": True, "false": False, "null": None}
_FOREIGN_WORDS = {"True": True, "False": False, "None": None, "TRUE": True, "FALSE": False}


class Document(NamedTuple):
    """Text with any fault is not JSON.

    The fault kinds `typo`, `comment` and `ambiguous` (a typo that could be corrected in more than one way) leave `root`
    whole. The kinds `empty`, `syntax` and `limit` end the reading.
    """

    root: Node  # null where the text could not be read to its end
    faults: list[Fault]
    corrections: list[tuple[Span, str]]  # the replacement for each `typo`

    @property
    def source(self) -> Source:
        return self.root.source


@remembered
def parse_json(source: Source) -> Document:
    scanner = _Scanner(source)
    try:
        return Document(scanner.document(), scanner.faults, scanner.corrections)
    except _StopError:
        # If reading on past an ambiguous place led nowhere, that place is where the fault lies.
        first = next((fault for fault in scanner.faults if fault.kind == "ambiguous"), None)
        return Document(Node(source.head, None), [first._replace(kind="syntax") if first else scanner.faults[-1]], [])


class _StopError(Exception):
    pass


class _Scanner:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.at = 0
        self.values = 0
        self.faults: list[Fault] = []
        self.corrections: list[tuple[Span, str]] = []

    def document(self) -> Node:
        if not self.peek():
            self.stop("empty", "the file holds no value")
        root = self.value(0)
        while self.peek() in ("}", "]", ",", ";"):
            extra = self.take(1)
            self.tolerate("ambiguous", extra, f"there is an extra `{extra.text}` after the end")
        if self.peek():
            self.expected("the end of the file")
        return root

    def peek(self) -> str:
        """The next character that counts, or nothing at the end."""
        if (character := self.text[self.at : self.at + 1]) in '"{}[],:':
            return character
        while True:
            space = _SPACE.match(self.text, self.at)
            self.at = space.end() if space else self.at
            character = self.text[self.at : self.at + 1]
            if character in ("/", "#") and (comment := self.match(_COMMENT)):
                self.tolerate("comment", comment, "JSON has no comments")
            elif not character.isascii() and (odd := self.match(_ODD_SPACE)):
                self.correct(odd, " " * len(odd.text), f"U+{ord(character):04X} is not a space in JSON")
            else:
                return character

    def value(self, depth: int) -> Node:
        character = self.peek()
        self.count()
        if character in ("{", "["):
            return self.container(depth + 1)
        if string := self.string():
            return string
        if number := self.match(_NUMBER):
            whole = number.text.lstrip("-").isdigit() and len(number.text) < 300
            return Node(number, int(number.text) if whole else float(number.text))
        for word, value in (_WORDS | _FOREIGN_WORDS).items():
            if self.text.startswith(word, self.at):
                span = self.take(len(word))
                if word not in _WORDS:
                    self.correct(span, json.dumps(value), f"JSON spells this `{json.dumps(value)}`")
                return Node(span, value)
        return self.expected("a value")

    def string(self) -> Node | None:
        start, problem = self.at, "JSON strings take straight double quotes"
        if self.text.startswith('"', start):
            try:
                value, end = scanstring(self.text, start + 1)
                if len(value) > MAX_STRING:
                    self.stop("limit", f"this string is longer than cclint's limit of {MAX_STRING:,} characters")
                self.at = end
                return Node(self.source.span(start, self.at), value)
            except JSONDecodeError as error:
                problem = "a string cannot hold a raw tab" if "control" in error.msg else "a backslash must be doubled"
        span = self.match(_LOOSE_STRING)
        if span is None:
            return self.stop("syntax", "this string is not closed on its line") if "straight" not in problem else None
        value = _meant_by(span.text)
        if "\\" in span.text:
            self.tolerate("ambiguous", span, problem)
        else:
            self.correct(span, json.dumps(value, ensure_ascii=False), problem)
        return Node(span, value)

    def container(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            self.stop("limit", f"it nests deeper than cclint's limit of {MAX_DEPTH} levels")
        opener, is_map = self.take(1), self.text[self.at - 1] == "{"
        closer = "}" if is_map else "]"
        node = Node(opener, {} if is_map else [])
        while self.peek() not in ("}", "]", ""):
            key = self.key() if is_map else None
            node.add(self.value(depth), key)
            self.separator(closer)
        if self.peek() == closer:
            end = self.take(1).end
        else:
            last = node.members[-1].span if node.members else opener
            self.tolerate("ambiguous", opener, f"this `{opener.text}` is never closed")
            end = last.end
        node.span = self.source.span(opener.start, end)
        return node

    def separator(self, closer: str) -> None:
        end = self.at
        if self.peek() == ",":
            comma = self.take(1)
            while self.peek() == ",":
                self.correct(self.take(1), "", "there is one comma too many")
            if self.peek() in ("}", "]", ""):
                self.correct(comma, "", "JSON allows no trailing comma")
        elif self.peek() not in ("}", "]", ""):
            # On one line, a misplaced quote is as likely as a missing comma.
            if "\n" not in self.text[end : self.at] and not (self.at > end and self.peek() in '"{'):
                self.expected(f"`,` or `{closer}`")
            kind = "typo" if "\n" in self.text[end : self.at] else "ambiguous"
            self.faults.append(Fault(kind, self.source.span(end - 1, end), "a comma is missing after this"))
            if kind == "typo":
                self.corrections.append((self.source.span(end, end), ","))

    def key(self) -> Node:
        key = self.string()
        if key is None:
            bare = self.match(r"[A-Za-z_$][\w$]*+(?=\s*:)") or self.expected("a key in double quotes")
            self.correct(bare, f'"{bare.text}"', "a key needs double quotes")
            key = Node(bare, bare.text)
        if self.peek() != ":":
            self.expected("`:`")
        self.at += 1
        return key

    def count(self) -> None:
        self.values += 1
        if self.values > MAX_VALUES:
            self.stop("limit", f"it holds more than cclint's limit of {MAX_VALUES:,} values")

    def take(self, length: int) -> Span:
        self.at += length
        return self.source.span(self.at - length, self.at)

    def match(self, pattern: str) -> Span | None:
        found = re.compile(pattern).match(self.text, self.at)
        return self.take(len(found[0])) if found else None

    def tolerate(self, kind: str, span: Span, detail: str) -> None:
        self.count()
        self.faults.append(Fault(kind, span, detail))

    def correct(self, span: Span, replacement: str, detail: str) -> None:
        self.tolerate("typo", span, detail)
        self.corrections.append((span, replacement))

    def expected(self, what: str) -> NoReturn:
        self.stop("syntax", f"expected {what}" + (", but the file ends" if self.at >= len(self.text) else ""))

    def stop(self, kind: str, detail: str) -> NoReturn:
        end = len(self.text.rstrip())
        self.faults.append(Fault(kind, self.match(r"(?s)\w{1,40}|.") or self.source.span(max(end - 1, 0), end), detail))
        raise _StopError


def _meant_by(quoted: str) -> str:
    """The value of a string that JSON refuses. Where one escape is unknown, as in `C:\\Users\\new`, none was meant."""
    body = re.sub(r"""\\(['"])|\\.""", lambda escape: escape[1] or escape[0], quoted[1:-1])
    try:
        return str(json.loads('"' + body.replace('"', '\\"') + '"', strict=False))
    except JSONDecodeError:
        return body.replace("\\\\", "\\")

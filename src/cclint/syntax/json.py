"""A JSON scanner that keeps spans, and reads on past comments and trailing commas to show what they cost."""

import re
from json.decoder import JSONDecodeError, scanstring  # type: ignore[attr-defined]
from typing import NamedTuple, NoReturn

from cclint.memo import remembered
from cclint.source import Fault, Source
from cclint.syntax.data import MAX_DEPTH, Node

_SPACE = re.compile(r"[ \t\r\n]*")
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_TOKEN = re.compile(r"\w{1,40}|.", re.DOTALL)
_WORDS = {"true": True, "false": False, "null": None}


class Document(NamedTuple):
    """Fault kinds: `comment` and `trailing-comma`, which leave `root` whole; `empty`, `syntax` and `limit`."""

    root: Node  # null where the text could not be read to its end
    faults: list[Fault]

    @property
    def source(self) -> Source:
        return self.root.source


@remembered
def parse_json(source: Source) -> Document:
    scanner = _Scanner(source)
    try:
        return Document(scanner.document(), scanner.faults)
    except _StopError:
        return Document(Node(source.head, None), scanner.faults)


class _StopError(Exception):
    pass


class _Scanner:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.at = 0
        self.faults: list[Fault] = []

    def document(self) -> Node:
        if not self.peek():
            self.stop("empty", "the file holds no value")
        root = self.value(0)
        if self.peek():
            self.expected("the end of the file")
        return root

    def peek(self) -> str:
        """The next character that counts, or nothing at the end."""
        while True:
            space = _SPACE.match(self.text, self.at)
            self.at = space.end() if space else self.at
            character = self.text[self.at : self.at + 1]
            comment = _COMMENT.match(self.text, self.at) if character == "/" else None
            if comment is None:
                return character
            self.faults.append(Fault("comment", self.source.span(*comment.span()), "JSON has no comments"))
            self.at = comment.end()

    def value(self, depth: int) -> Node:
        character, start = self.peek(), self.at
        if character == '"':
            return self.string()
        if character in ("{", "["):
            return self.container(depth + 1)
        if number := _NUMBER.match(self.text, start):
            self.at = number.end()
            whole = number[0].lstrip("-").isdigit() and len(number[0]) < 300
            return Node(self.source.span(start, self.at), int(number[0]) if whole else float(number[0]))
        for word, value in _WORDS.items():
            if self.text.startswith(word, start):
                self.at += len(word)
                return Node(self.source.span(start, self.at), value)
        return self.expected("a value")

    def string(self) -> Node:
        start = self.at
        try:
            value, self.at = scanstring(self.text, start + 1)
        except JSONDecodeError as error:
            self.at = error.pos
            if "control" in error.msg:
                self.stop("syntax", "a string cannot hold a raw line break or control character")
            self.stop("syntax", "this string is never closed" if "Unterminated" in error.msg else "invalid escape")
        return Node(self.source.span(start, self.at), value)

    def container(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            self.stop("limit", f"it nests deeper than cclint's limit of {MAX_DEPTH} levels")
        start, is_map = self.at, self.text[self.at] == "{"
        closer = "}" if is_map else "]"
        node = Node(self.source.span(start, start), {} if is_map else [])
        self.at += 1
        while self.peek() != closer:
            key = self.key() if is_map else None
            node.add(self.value(depth), key)
            if self.peek() == ",":
                comma = self.source.span(self.at, self.at + 1)
                self.at += 1
                if self.peek() == closer:
                    self.faults.append(Fault("trailing-comma", comma, "JSON allows no trailing comma"))
            elif self.peek() != closer:
                self.expected(f"`,` or `{closer}`")
        self.at += 1
        node.span = self.source.span(start, self.at)
        return node

    def key(self) -> Node:
        if self.peek() != '"':
            self.expected("a key in double quotes")
        key = self.string()
        if self.peek() != ":":
            self.expected("`:`")
        self.at += 1
        return key

    def expected(self, what: str) -> NoReturn:
        self.stop("syntax", f"expected {what}" + (", but the file ends" if self.at >= len(self.text) else ""))

    def stop(self, kind: str, detail: str) -> NoReturn:
        token = _TOKEN.match(self.text, self.at)
        end = len(self.text.rstrip())
        span = self.source.span(*token.span()) if token else self.source.span(max(end - 1, 0), end)
        self.faults.append(Fault(kind, span, detail))
        raise _StopError

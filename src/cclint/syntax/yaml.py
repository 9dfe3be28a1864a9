"""YAML 1.2 values with spans, built from PyYAML's events: its own constructor speaks YAML 1.1 and drops positions."""

from __future__ import annotations

import re
from collections.abc import Callable

from cclint.source import Span
from cclint.syntax.data import MAX_DEPTH, Node

MAX_ALIASED_NODES = 10_000

# Turns offsets in the parsed text into a place in the file.
Locator = Callable[[int, int], Span]

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,300}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
# A line that can only be a key and its one-line value, plain or in double quotes with no escape.
_PLAIN_FIELD = re.compile(r'([A-Za-z][\w-]{0,99}): +(\w[^\x00-\x1f\x7f]*|"[^"\\\x00-\x1f]*" *)(?:\r?\n|\Z)')
# libyaml refuses these, or takes them for line breaks; YAML 1.2 parsers read them as text.
_TEXT_IN_YAML_1_2 = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
# Likewise a tab on a blank line, after a dash, before a comment, or before a value that begins below its key.
_TAB_AS_SPACE = r"(?m)^[ \t]+\r?$|^ *-\t+|^\t[ \t]*#|:\r?\n +\t[ \t]*+(?![\w-]+:\s|- )"
# libyaml takes a tab that begins the text below `|` or `>` for indentation, so it is hidden while libyaml reads.
_TAB_THAT_BEGINS_TEXT = r"( [|>][-+]?[ \t]*(?:#.*)?(?:\r?\n *+)+(?<= ))\t"
_HIDDEN_TAB = "\U0010fffd"  # a character for private use
_SURROGATE_PAIR = r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"


class YamlError(Exception):
    """`kind` is `syntax` or `limit`."""

    def __init__(self, offset: int, detail: str, kind: str = "syntax") -> None:
        self.offset, self.detail, self.kind = offset, detail, kind


def parse_yaml(text: str, locate: Locator) -> Node:
    text = _TEXT_IN_YAML_1_2.sub("\ufffd", text)
    if "\t" in text:
        text = re.sub(_TAB_THAT_BEGINS_TEXT, rf"\1{_HIDDEN_TAB}", text)
        text = re.sub(_TAB_AS_SPACE, lambda blank: blank[0].replace("\t", " "), text)
    try:
        return parse_plain_fields(text, locate) or parse_events(text, locate)
    except YamlError as error:
        if "Unicode" not in error.detail:
            raise
    return parse_events(re.sub(_SURROGATE_PAIR, _as_one_escape, text), locate)


def _as_one_escape(pair: re.Match[str]) -> str:
    """libyaml refuses an emoji as JSON escapes it. The NUL keeps the length, and is dropped from the value."""
    return f"\\U{ord(bytes.fromhex(pair[1] + pair[2]).decode('utf-16-be')):08x}\\0"


def parse_plain_fields(text: str, locate: Locator) -> Node | None:
    """Most frontmatter is `key: words` and nothing else, which is not worth importing PyYAML for."""
    root, at = Node(locate(0, len(text.rstrip())), {}), 0
    while at < len(text):
        field = _PLAIN_FIELD.match(text, at)
        if field is None:
            return None
        written = field[2].rstrip(" ")
        if written[0] != '"' and (": " in written or " #" in written or written.endswith(":")):
            return None
        value = written[1:-1] if written[0] == '"' else _typed(written)
        key = Node(locate(*field.span(1)), _typed(field[1]))
        root.add(Node(locate(field.start(2), field.start(2) + len(written)), value), key)
        at = field.end()
    return root if root.members else None


def parse_events(text: str, locate: Locator) -> Node:
    import yaml

    builder = _Builder(text, locate)
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            assert event.start_mark and event.end_mark  # only an event made by hand has none
            start, end = event.start_mark.index, event.end_mark.index
            if isinstance(event, yaml.ScalarEvent):
                written = event.value.replace("\0", "").replace(_HIDDEN_TAB, "\t")
                value = written if event.style or event.tag else _typed(written)
                if event.style in ("'", '"'):
                    builder.check_flow(start, end)
                builder.add(Node(builder.trimmed(start, end), value), event.anchor)
            elif isinstance(event, yaml.CollectionStartEvent):
                is_map = isinstance(event, yaml.MappingStartEvent)
                builder.open(start, {} if is_map else [], event.anchor, bool(event.flow_style))
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.close(start, end)
            elif isinstance(event, yaml.AliasEvent):
                builder.alias(start, end, event.anchor or "")
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        raise YamlError(mark.index if mark else 0, error.problem or "invalid YAML") from None
    except yaml.reader.ReaderError as error:
        raise YamlError(max(text.find(chr(int(error.character))), 0), "control characters are not allowed") from None
    return builder.root


def _typed(plain: str) -> bool | float | str | None:
    if plain in _WORDS:
        return _WORDS[plain]
    if _NUMBER.fullmatch(plain):
        return int(plain) if plain.lstrip("+-").isdigit() else float(plain)
    return plain


class _Builder:
    def __init__(self, text: str, locate: Locator) -> None:
        self.text = text
        self.locate = locate
        self.root = Node(locate(0, 0), None)
        self.unclosed: list[tuple[Node, str | None]] = []
        self.starts: list[tuple[int, bool]] = []  # of each unclosed node, and whether it is in brackets
        self.keys: dict[Node, Node] = {}  # a map to its key that waits for a value
        self.anchors: dict[str, Node] = {}
        self.aliased = 0

    def trimmed(self, start: int, end: int) -> Span:
        return self.locate(start, start + len(self.text[start:end].rstrip(" \t\r\n")))

    def check_flow(self, start: int, end: int) -> None:
        """Refuses what libyaml lets pass in quotes and brackets, and YAML 1.2 does not."""
        if self.text[end : end + 1] == "#":
            raise YamlError(end, "a comment needs a space before it")
        if self.starts and not self.starts[-1][1] and self.text.find("\n", start, end) >= 0:
            holder = self.starts[-1][0]
            indent = holder - self.text.rfind("\n", 0, holder) - 1
            if line := re.compile(rf"\n {{0,{indent}}}\t*([^\s\]}}#])").search(self.text, start, end):
                raise YamlError(line.start(1), "a line that continues a value must be indented")

    def add(self, node: Node, anchor: str | None) -> None:
        if anchor:
            self.anchors[anchor] = node
        if not self.unclosed:
            self.root = node
            return
        parent = self.unclosed[-1][0]
        if isinstance(parent.value, dict) and parent not in self.keys:
            self.keys[parent] = node
        else:
            parent.add(node, self.keys.pop(parent, None))

    def open(self, start: int, empty: list[Node] | dict[str, Node], anchor: str | None, is_flow: bool) -> None:
        if len(self.unclosed) >= MAX_DEPTH:
            raise YamlError(start, f"it nests deeper than cclint's limit of {MAX_DEPTH} levels", "limit")
        self.unclosed.append((Node(self.locate(start, start), empty), anchor))
        self.starts.append((start, is_flow))

    def close(self, start: int, end: int) -> None:
        node, anchor = self.unclosed.pop()
        opened, is_flow = self.starts.pop()
        if is_flow:
            self.check_flow(opened, end)
        # A block has no closing token: it ends with its last member, not with the comments after it.
        last = node.members[-1].span if start == end and node.members else self.locate(start, end)
        node.span = node.span._replace(end=last.end)
        self.add(node, anchor)

    def alias(self, start: int, end: int, anchor: str) -> None:
        if anchor not in self.anchors:
            raise YamlError(start, "`*` starts an alias, and none has this name")
        copy = self.copy(self.anchors[anchor], start, len(self.unclosed))
        copy.span = self.locate(start, end)
        self.add(copy, None)

    def copy(self, node: Node, offset: int, depth: int) -> Node:
        self.aliased += 1
        if self.aliased > MAX_ALIASED_NODES or depth > MAX_DEPTH:
            raise YamlError(offset, f"its aliases expand past cclint's limit of {MAX_ALIASED_NODES:,} values", "limit")
        copy = Node(node.span, type(node.value)() if isinstance(node.value, list | dict) else node.value)
        for member in node.members:
            copy.add(self.copy(member, offset, depth + 1), member.key)
        return copy

"""Shell commands and scripts, parsed with tree-sitter-bash. Nothing is run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.grammar import Parsed

if TYPE_CHECKING:
    import tree_sitter

Quote = Literal["", "'", '"']

_SETS_VARIABLES = r"(?:export +\w+=|(?:source|\.) +\S*(?:bin/activate|\.env)(?![\w.-])|nvm use\b|conda activate\b).*"
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?[-?=][^{}]*)?\}")


class Part(NamedTuple):
    """A piece of a word: literal `text`, a `variable` by name, or something `computed` at run time."""

    kind: Literal["text", "variable", "computed"]
    text: str
    quote: Quote
    span: Span


class Word(NamedTuple):
    parts: tuple[Part, ...]
    span: Span

    @property
    def literal(self) -> str | None:
        return self.expand({})

    def expand(self, variables: Mapping[str, str]) -> str | None:
        """The word's value, or None if it needs more than `variables` to tell."""
        pieces = []
        for part in self.parts:
            if part.kind == "computed" or (part.kind == "variable" and part.text not in variables):
                return None
            pieces.append(part.text if part.kind == "text" else variables[part.text])
        return "".join(pieces)


class Command(NamedTuple):
    """A simple command."""

    words: list[Word]
    node: tree_sitter.Node

    @property
    def name(self) -> str:
        """The program without its folder, or nothing if that is not known."""
        return (self.words[0].literal or "").rpartition("/")[2] if self.words else ""


class Shell(Parsed):
    """Shell text, which is a whole file or lies inside one. `locate` takes its offsets to a place in that file."""

    def __init__(self, text: str, locate: Callable[[int, int], Span]) -> None:
        super().__init__(text, "bash")
        self.locate = locate

    @cached_property
    def commands(self) -> list[Command]:
        """Every simple command, in the order written, substitutions and function bodies included."""
        return [self.command(node) for node in self.nodes("command")]

    def nodes(self, *types: str) -> list[tree_sitter.Node]:
        """The nodes of those types, in the order written."""
        found = [node for name in types for node in self._by_type.get(name, ())]
        return sorted(found, key=lambda node: node.start_byte) if len(types) > 1 else found

    def span(self, node: tree_sitter.Node) -> Span:
        return self._between(node.start_byte, node.end_byte)

    def command(self, node: tree_sitter.Node) -> Command:
        name = node.child_by_field_name("name")
        words: list[Word] = []
        end = -1
        for child in [*(name.children if name else ()), *node.children_by_field_name("argument")]:
            word = self.word(child)
            if child.start_byte == end and self.text_of(child).startswith("\\"):  # the grammar splits `$dir\name`
                first = words.pop()
                word = Word(first.parts + word.parts, first.span._replace(end=word.span.end))
            words.append(word)
            end = child.end_byte
        return Command(words, node)

    def word(self, node: tree_sitter.Node) -> Word:
        return Word(tuple(self._parts(node, "")), self.span(node))

    @cached_property
    def _by_type(self) -> dict[str, list[tree_sitter.Node]]:
        found: dict[str, list[tree_sitter.Node]] = {}
        pending = [self.root]
        while pending:
            node = pending.pop()
            found.setdefault(node.type, []).append(node)
            pending += reversed(node.named_children)
        return found

    def _between(self, start: int, end: int) -> Span:
        return self.locate(self.offset(start), self.offset(end))

    def _parts(self, node: tree_sitter.Node, quote: Quote) -> Iterator[Part]:
        text = self.text_of(node)
        if node.type == "concatenation":
            for child in node.children:
                yield from self._parts(child, quote)
        elif node.type == "string":
            yield from self._quoted_parts(node)
        elif node.type == "raw_string":
            yield Part("text", text[1:-1], "'", self.span(node))
        elif node.type in ("word", "number"):
            yield Part("text", re.sub(r"\\(.)", r"\1", text), quote, self.span(node))
        elif variable := _VARIABLE.fullmatch(text):
            yield Part("variable", variable[1] or variable[2], quote, self.span(node))
        else:
            yield Part("computed", text, quote, self.span(node))

    def _quoted_parts(self, string: tree_sitter.Node) -> Iterator[Part]:
        done = string.start_byte + 1
        for child in [*(child for child in string.named_children if child.type != "string_content"), None]:
            # The grammar counts white space before an expansion as part of it.
            start = self._data.find(self.text_of(child).lstrip().encode(), done) if child else string.end_byte - 1
            if start > done:
                text = re.sub(r'\\([$`"\\])', r"\1", self._data[done:start].decode(errors="replace"))
                yield Part("text", text, '"', self._between(done, start))
            if child:
                text, done = self.text_of(child).lstrip(), child.end_byte
                variable, span = _VARIABLE.fullmatch(text), self._between(start, done)
                yield (
                    Part("variable", variable[1] or variable[2], '"', span)
                    if variable
                    else Part("computed", text, '"', span)
                )


@remembered
def parse_script(source: Source) -> Shell:
    return Shell(source.text, source.span)


def parse_command_line(node: Node) -> Shell:
    """The shell text in a JSON or YAML string."""
    return _parse_string(node.source, node)


@remembered
def _parse_string(_owner: Source, node: Node) -> Shell:
    return Shell(node.string or "", node.locate)


def closing_change(shell: Shell) -> tree_sitter.Node | None:
    """The `export` or activation that the text ends with, if nothing follows that could use it."""
    pending = list(shell.root.named_children)
    while pending:
        node = pending.pop()
        text = shell.text_of(node)
        if node.type == "list":
            pending += node.named_children
        elif re.fullmatch(_SETS_VARIABLES, text):
            return node if node.type in ("command", "declaration_command") else None
        elif not re.fullmatch(r"#.*|true|exit 0|echo [^$`>|]*", text):
            return None
    return None

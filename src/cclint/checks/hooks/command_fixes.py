"""Edits of the words of a command that a hook or a setting starts."""

from collections.abc import Sequence
from typing import NamedTuple

from cclint.claude.commands.started import Started
from cclint.edits.data import fix_of, replace_inside
from cclint.finding import Fix
from cclint.source import Span
from cclint.syntax.data import Node


class Replacement(NamedTuple):
    started: Started
    span: Span  # in the command, or in one of its `args`
    text: str


def replace_words(title: str, replacements: Sequence[Replacement], *, safe: bool = False) -> Fix | None:
    by_string: dict[Node, list[tuple[Span, str]]] = {}
    for started, span, text in replacements:
        if not _ends_outer_quotes(started, text):
            strings = (started.launch.command, *(started.args.items if started.args else ()))
            string = next(node for node in strings if node.span.start <= span.start <= node.span.end)
            by_string.setdefault(string, []).append((span, text))
    edits = [edit for string, parts in by_string.items() for edit in replace_inside(string, parts)]
    return fix_of(title, *edits, safe=safe)


def _ends_outer_quotes(started: Started, text: str) -> bool:
    """In `bash -c "…"`, a double quote in the new text would end the string around it."""
    shell = started.launch.shell
    return bool(started.launch.inner and shell and shell.text[-1] in text)

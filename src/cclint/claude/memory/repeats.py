"""Passages that a session is given twice at start."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.memory.text import block_comments
from cclint.claude.workspace import Scope
from cclint.source import Span
from cclint.syntax.markdown import covers, fences

_BOUNDARY = r"\n(?:[ \t\r]*\n)+|\n(?=(?:[-*+]|\d{1,3}\.|#{1,6}) )"


class Repeat(NamedTuple):
    span: Span  # whole paragraphs, list items and code blocks
    original: Span
    is_whole_file: bool


def repeats(files: list[MemoryFile]) -> Iterator[Repeat]:
    """The original is the copy that more people and tools read: the project's, the outer one, the imported one."""
    ranked = sorted(files, key=lambda f: (f.scope is not Scope.PROJECT, len(f.folder), f.kind is not MemoryKind.IMPORT))
    seen: dict[str, Span] = {}
    for file in ranked if len(files) > 1 else ():
        passages = _passages(file)
        for is_seen, group in groupby(passages, key=lambda passage: passage[0] in seen):
            run = list(group)
            while run and run[-1][0].startswith("#") and len(run) < len(passages):  # it heads what follows
                run.pop()
            if is_seen and run:
                span = file.source.span(run[0][1].start, run[-1][1].end)
                yield Repeat(span, seen[max((text for text, _ in run), key=len)], len(run) == len(passages))
        seen = dict(passages) | seen


def _passages(file: MemoryFile) -> list[tuple[str, Span]]:
    """Each with its white space evened out. A comment, which is not sent, is given a text that matches no other."""
    source, start = file.source, file.frontmatter.body.start
    code = fences(source)
    cuts = [cut.end() for cut in re.compile(_BOUNDARY).finditer(source.text, start) if not covers(code, cut.start())]
    spans = (source.span(*ends) for ends in zip([start, *cuts], [*cuts, len(source.text)], strict=True))
    texts = ((" ".join(span.text.split()), span) for span in spans)
    comments = block_comments(source, start)
    return [(text + source.path * ("<!--" in text or covers(comments, at.start)), at) for text, at in texts if text]

"""Drawings of a project's folders, in which the indentation says where each name lies."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from cclint.source import Span

_BLOCK = r"(?ms)^[ \t]*```[^\n]*\n(.*?)^[ \t]*```"
_ENTRY = r"(?m)^[ \t\xa0│├└─|`+-]*+([\w.@()\[\]{}<>$~/-][\w.@()\[\]{}<>$~/*-]*+)(?!\S)"


class Listing(NamedTuple):
    folder: str  # as written on the line that the entries hang from, and empty at the top
    entries: list[Span]
    above: tuple[str, ...] = ()  # the folders that it hangs from in turn, the outermost first


def folders_drawn_above(body: Span, span: Span) -> list[str]:
    """The outermost first, and none unless it is an entry of a drawing."""
    for listing in listings(body):
        if any(entry.start == span.start for entry in listing.entries):
            drawn = (*listing.above, listing.folder)
            is_drawing = listing.folder.endswith("/") or re.search("[├└]", span.source.line(span.position.line).text)
            return [folder for folder in drawn if folder.strip("./")] if is_drawing else []
    return []


@lru_cache(maxsize=8)
def listings(body: Span) -> list[Listing]:
    found: list[Listing] = []
    for block in re.finditer(_BLOCK, body.text) if "```" in body.text else ():
        if not re.search(r"[\w}>\]]/\s", block[1]):
            continue
        open_folders = [(-1, Listing("", []))]  # each with its column
        found.append(open_folders[0][1])
        for entry in re.finditer(_ENTRY, block[1]):
            column, start = entry.start(1) - entry.start(), body.start + block.start(1) + entry.start(1)
            while open_folders[-1][0] >= column:
                open_folders.pop()
            parent = open_folders[-1][1]
            parent.entries.append(body.source.span(start, start + len(entry[1])))
            open_folders.append((column, Listing(entry[1], [], (*parent.above, parent.folder))))
            found.append(open_folders[-1][1])
    return [listing for listing in found if listing.entries]

"""Moves Markdown to another file or folder, and keeps its links and imports right."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cclint.claude.memory.imports import import_text, imports_of_files
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.files.changes import edited
from cclint.files.view import Files
from cclint.finding import Change, Create, Edit
from cclint.source import Source, Span
from cclint.syntax.markdown import is_code, links, sections
from cclint.syntax.secrets import masked

_HTML_TARGET = r"\b(?:src|href)=[\"']((?![\w+.-]+:|[/#])[^\"'\s]+)"


class Departure(NamedTuple):
    """Text that leaves for a new file."""

    span: Span
    path: str
    preamble: str  # goes above it there
    pointer: str  # takes its place


def unused_path(files: Files, folder: str, stem: str, ending: str, taken: Container[str] = ()) -> str:
    """`folder/stem` with its ending, numbered if need be."""
    names = (paths.child(folder, f"{stem}{f'-{number}' * (number > 1)}{ending}") for number in count(1))
    return next(path for path in names if path not in taken and not files.own_entry(path))


def rebased(workspace: Workspace, span: Span, folder: str, *, only_working: bool = False) -> list[Edit]:
    """The edits within `span` after which it can stand in `folder`."""
    source, old = span.source, paths.parent(span.path)
    if workspace.files.real(folder) == old:
        return []
    targets = [link.target for link in links(source) if link.path and link.path[0] not in "/~$"]
    targets += (
        source.span(*m.span(1)) for m in re.finditer(_HTML_TARGET, source.text) if not is_code(source, m.start())
    )
    edits = []
    for target in targets:
        path = re.split("[#?]", target.text)[0]
        if not only_working or workspace.files.exists(paths.join(old, path)):
            moved = paths.relative(paths.join(old, path), folder) + "/" * path.endswith("/")
            edits.append(Edit(target._replace(end=target.start + len(path)), moved))
    for found in imports_of_files(workspace, source):
        if found.written[0] not in "/~" and not is_code(source, found.span.start):
            edits.append(Edit(found.path_span, import_text(workspace, Source(paths.child(folder, "_")), found.target)))
    return [edit for edit in dict.fromkeys(edits) if span.start <= edit.span.start < span.end]


def move_out(workspace: Workspace, departures: Sequence[Departure]) -> list[Change]:
    """All the departures are from one file. Links to its headings and its link definitions follow the text."""
    source = departures[0].span.source
    crossing = list(_links_across(departures))
    changes: list[Change] = [edit for edit in crossing if _path_after(departures, edit.span) == source.path]
    definitions = [link for link in links(source) if link.is_definition]
    for span, path, preamble, pointer in departures:
        rest = (source.text[: span.start] + source.text[span.end :]).lower()
        own = [link for link in definitions if span.start <= link.span.start < span.end]
        borrowed = [
            link.span for link in definitions if link not in own and f"[{link.label.lower()}]" in span.text.lower()
        ]
        lent = [link.span.text for link in own if f"[{link.label.lower()}]" in rest]
        parts = [
            _edited(part, [*rebased(workspace, part, paths.parent(path)), *crossing]) for part in (span, *borrowed)
        ]
        text = re.sub(r"\r?\n", source.newline, preamble + "\n\n".join(parts) + "\n")
        changes += Create(path, text), Edit(span, "\n\n".join([pointer, *lent]))
    return changes


def slug(title: str) -> str:
    """A file's name for a heading, without any secret in it, and never one that Claude Code would load by itself."""
    words = "-".join(re.findall(r"[^\W_]+", re.sub(r"^[\W\d]+|\(.*", "", masked(title).lower()))[:5])[:50]
    return f"{words}-notes".lstrip("-") if words in ("", "claude", "agents", "memory") else words


def _anchor(title: str) -> str:
    """As GitHub names a heading."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _links_across(departures: Sequence[Departure]) -> Iterator[Edit]:
    """For links to a heading that will be in another file than they are."""
    source = departures[0].span.source
    homes = {_anchor(section.title): _path_after(departures, section.heading) for section in reversed(sections(source))}
    for link in links(source):
        here, there = _path_after(departures, link.span), homes.get(link.target.text[1:].lower(), source.path)
        if link.target.text.startswith("#") and here != there:
            yield Edit(link.target, paths.relative(there, paths.parent(here)) + link.target.text)


def _path_after(departures: Sequence[Departure], place: Span) -> str:
    return next((path for span, path, _, _ in departures if span.start <= place.start < span.end), place.path)


def _edited(span: Span, edits: list[Edit]) -> str:
    text = edited(span.source, [edit for edit in edits if span.start <= edit.span.start < span.end])
    return text[span.start : len(text) - (len(span.source.text) - span.end)]

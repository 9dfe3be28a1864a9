"""Moves Markdown to another file, and keeps its links right."""

import re
import stat
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple
from urllib.parse import unquote

from cclint.claude.workspace import Workspace
from cclint.files import git, paths
from cclint.files.changes import edited
from cclint.files.view import Files
from cclint.finding import Change, Create, Edit
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import is_code, links, sections
from cclint.syntax.secrets import masked

# A relative path in a tag, as in `<img src="logo.png">`.
_HTML_TARGET = r"\b(?:src|href)=[\"']((?![\w+.-]+:|[/#])[^\"'\s]+)"


class Departure(NamedTuple):
    """Text that leaves for a new file."""

    span: Span
    path: str
    preamble: str  # goes above it there
    pointer: str  # takes its place


def unused_path(files: Files, folder: str, stem: str, ending: str, taken: Container[str] = ()) -> str:
    """`folder/stem` with its ending, numbered if need be."""
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    names = (paths.child(folder, name + ending) for name in stems)
    return next(path for path in names if path not in taken and not files.own_entry(path))


@remembered
def is_ignored(workspace: Workspace, path: str) -> bool:
    """Whether git leaves `path` out, by the project's patterns or by this user's own. It need not exist."""
    real = workspace.files.real(path)
    if paths.is_within(real, workspace.root) and workspace.layout.tree.is_ignored(real):
        return True
    root = git.find_root(paths.parent(real))
    return root is not None and git.run(root, "check-ignore", "--quiet", "--", real) is not None


def private_mode(files: Files, path: str) -> int | None:
    """The mode for text that comes from `path`, if not everyone can read that."""
    entry = files.entry(path)
    return 0o600 if entry and entry.permissions is not None and not entry.permissions & stat.S_IROTH else None


def move_out(workspace: Workspace, departures: Sequence[Departure]) -> list[Change]:
    """The departures are from one file, in order. Links to its headings and its link definitions follow the text."""
    source = departures[0].span.source
    crossing = list(_links_across(departures))
    changes: list[Change] = [edit for edit in crossing if _path_after(departures, edit.span) == source.path]
    definitions = [link for link in links(source) if link.is_definition]
    for path in dict.fromkeys(departure.path for departure in departures):
        own = [departure for departure in departures if departure.path == path]
        edits = sorted([*_rebased(workspace, source, paths.parent(path)), *crossing], key=lambda edit: edit.span.start)
        text = _joined([departure.preamble + _edited(departure.span, edits) for departure in own])
        used = _labels(text)
        borrowed = (
            link.span
            for link in definitions
            if link.label.lower() in used and _path_after(departures, link.span) != path
        )
        text = "\n\n".join([text, *(_edited(span, edits) for span in borrowed)]) + "\n"
        mode = private_mode(workspace.files, source.path)
        changes.append(Create(path, re.sub(r"\r?\n", source.newline, text), permissions=mode))
    used = _labels(edited(source, [Edit(departure.span, "") for departure in departures]))
    lent = [link.span for link in definitions if link.label.lower() in used]
    for span, _, _, pointer in departures:
        first, last = (bisect_left(lent, at, key=lambda one: one.start) for at in (span.start, span.end))
        changes.append(Edit(span, "\n\n".join([pointer, *(one.text for one in lent[first:last])])))
    return changes


@remembered
def anchors_linked_from_elsewhere(workspace: Workspace, source: Source) -> set[str]:
    """What follows `#` where the project's Markdown names this file, or a link to it such as CLAUDE.md."""
    pattern = re.compile(rf"(?:{re.escape(paths.name(source.path))}|CLAUDE\.md)#([\w%-]+)")
    pages = (
        paths.child(workspace.root, path) for path in workspace.layout.tree.paths if path.endswith((".md", ".mdx"))
    )
    texts = (page.text for page in map(workspace.files.read, pages) if page and ".md#" in page.text)
    return {unquote(name).lower() for text in texts for name in pattern.findall(text)}


def slug(title: str) -> str:
    """A file's name for a heading, without any secret in it, and never one that Claude Code would load by itself."""
    words = "-".join(re.findall(r"[^\W_]+", re.sub(r"^[\W\d]+|\(.*", "", masked(title).lower()))[:5])[:50]
    return f"{words}-notes".lstrip("-") if words in ("", "claude", "agents", "memory") else words


def anchor(title: str) -> str:
    """As GitHub names a heading."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _rebased(workspace: Workspace, source: Source, folder: str) -> list[Edit]:
    """The edits after which the text of `source` can stand in `folder`."""
    old = paths.parent(source.path)
    if workspace.files.real(folder) == old:
        return []
    targets = [link.target for link in links(source) if link.path and link.path[0] not in "/~$"]
    in_tags = (source.span(*found.span(1)) for found in re.finditer(_HTML_TARGET, source.text))
    targets += (target for target in in_tags if not is_code(source, target.start))
    edits = []
    for target in dict.fromkeys(targets):
        path = re.split("[#?]", target.text)[0]
        moved = paths.relative(paths.join(old, path), folder) + ("/" if path.endswith("/") else "")
        edits.append(Edit(target._replace(end=target.start + len(path)), moved))
    return edits


def _links_across(departures: Sequence[Departure]) -> Iterator[Edit]:
    """For links to a heading that will be in another file than they are."""
    source = departures[0].span.source
    homes = {anchor(section.title): _path_after(departures, section.heading) for section in reversed(sections(source))}
    for link in (link for link in links(source) if link.target.text.startswith("#")):
        here = _path_after(departures, link.span)
        there = homes.get(unquote(link.target.text[1:]).lower(), source.path)
        if here != there:
            yield Edit(link.target, paths.relative(there, paths.parent(here)) + link.target.text)


def _path_after(departures: Sequence[Departure], place: Span) -> str:
    index = bisect_right(departures, place.start, key=lambda departure: departure.span.start) - 1
    return departures[index].path if index >= 0 and place.start < departures[index].span.end else place.path


def _labels(text: str) -> set[str]:
    """All that stands in brackets, and so may use a link definition."""
    return set(re.findall(r"\[([^\[\]]+)\]", text.lower()))


def _joined(texts: list[str]) -> str:
    """With blank lines between them, unless they are items of one list."""
    joined = []
    for above, below in pairwise([*texts, "#"]):
        is_same_list = above.endswith("\n") and not below.startswith("#")
        joined.append(above if is_same_list else f"{above.rstrip()}\n\n")
    return "".join(joined).rstrip()


def _edited(span: Span, edits: list[Edit]) -> str:
    """`edits` are in order, and those outside `span` are passed over."""
    first, last = (bisect_left(edits, at, key=lambda edit: edit.span.start) for at in (span.start, span.end))
    piece = Source(span.path, span.text)
    shifted = (Edit(piece.span(at.start - span.start, at.end - span.start), text) for at, text in edits[first:last])
    return edited(piece, list(shifted))

"""Moves Markdown to another file, and keeps its links right."""

import re
import stat
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from cclint.claude.workspace import Workspace
from cclint.files import git, paths
from cclint.files.changes import edited
from cclint.files.view import Files
from cclint.finding import Change, Create, Edit
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import Link, is_code, links, sections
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
    texts: dict[str, str] = {}
    for span, path, preamble, pointer in departures:
        own = [link for link in definitions if _holds(span, link.span)]
        borrowed = [link.span for link in definitions if link not in own and _uses(span.text, link)]
        lent = [link.span.text for link in own if _uses(source.text[: span.start] + source.text[span.end :], link)]
        edits = [*_rebased(workspace, source, paths.parent(path)), *crossing]
        text = preamble + "\n\n".join(_edited(part, edits) for part in (span, *borrowed))
        texts[path] = _joined(texts.get(path, ""), text)
        changes.append(Edit(span, "\n\n".join([pointer, *lent])))
    mode = private_mode(workspace.files, source.path)
    for path, text in texts.items():
        changes.append(Create(path, re.sub(r"\r?\n", source.newline, text.rstrip() + "\n"), permissions=mode))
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


@remembered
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
    return next((departure.path for departure in departures if _holds(departure.span, place)), place.path)


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start < outer.end


def _uses(text: str, definition: Link) -> bool:
    return f"[{definition.label.lower()}]" in text.lower()


def _joined(above: str, below: str) -> str:
    """With a blank line between them, unless they are items of one list."""
    is_same_list = above.endswith("\n") and not below.startswith("#")
    return above + below if is_same_list or not above else f"{above.rstrip()}\n\n{below}"


def _edited(span: Span, edits: list[Edit]) -> str:
    own = [edit for edit in edits if _holds(span, edit.span)]
    if not own:
        return span.text
    text = edited(span.source, own)
    return text[span.start : len(text) - (len(span.source.text) - span.end)]

"""Archives a memory with its index lines, and brings both back."""

import time
from collections.abc import Callable, Iterator

from cclint.claude.memory.auto import AutoMemory
from cclint.cost.memory_archive import Archived, IndexEntry, archive_folder
from cclint.edits.relocation import is_ignored, private_mode, unused_path
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.changes import contents_after
from cclint.files.overlay import Content
from cclint.finding import Change, Create, Edit, Fix, Move
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import links, sections


def archive(auto: AutoMemory, topic: Source) -> Fix | None:
    files = auto.workspace.files
    if not paths.is_within(topic.path, folder := files.real(auto.folder)):
        return None  # a link to a file that is kept elsewhere
    path, removals = paths.relative(topic.path, folder), list(_removals(auto, topic))
    stored = unused_path(files, archive_folder(auto), path.removesuffix(".md"), ".md")
    date = time.strftime("%Y-%m-%d", time.localtime(auto.workspace.now))
    archived = Archived(stored, path, date, [entry for _, entry in removals])
    index = auto.index.path if auto.index else topic.path
    for old, new in ((topic.path, stored), (index, archived.record_path)):
        if is_ignored(auto.workspace, old) and not is_ignored(auto.workspace, new):
            return None  # git would take up personal text
    record = Create(archived.record_path, archived.record, permissions=private_mode(files, index))
    changes: list[Change] = [*(edit for edit, _ in removals), Move(topic.path, stored), record]
    has_own_lines = not any(edit.text for edit, _ in removals)
    return Fix(f"Archive it (`cclint restore {archived.name}` brings it back)", changes, commutes=has_own_lines)


def restored(auto: AutoMemory, archived: Archived) -> dict[str, Content | None]:
    """What the files hold once the memory is back. It counts as written now, so it is not stale again."""
    files, index = auto.workspace.files, auto.index
    path = paths.child(files.real(auto.folder), archived.path)
    source, entry = files.read(archived.stored), files.entry(archived.stored)
    if source is None or entry is None:
        raise CclintError(f"{auto.workspace.shown(archived.stored)} cannot be read.")
    if files.own_entry(path):
        raise CclintError(f"{auto.workspace.shown(path)} is there again. Rename it, then restore the old one.")
    # Without MEMORY.md, Claude Code lists every memory by itself.
    contents = contents_after(files, list(_insertions(index, archived.index_entries)) if index else [])
    memory = Content.new(source.encode(source.text), permissions=entry.permissions)
    return contents | {path: memory, archived.stored: None, archived.record_path: None}


def _removals(auto: AutoMemory, topic: Source) -> Iterator[tuple[Edit, IndexEntry]]:
    if (index := auto.index) is None:
        return
    mentions = auto.mentions(index)
    topics = _topics_by_line(auto, index)

    def is_shared(number: int) -> bool:
        return any(other is not topic for other in topics.get(number, ()))

    done = 0
    for line in auto.index_lines(topic):
        number = line.position.line
        if is_shared(number):  # the line stays for the other memory, without this link
            for link in links(index):
                if link.span in mentions[topic] and link.span.position.line == number:
                    yield Edit(link.span, link.label), _entry(f"- {link.span.text}", line)
        elif line.start >= done:
            entry = _with_continuation(line, is_shared)
            done = entry.end
            yield Edit(entry, ""), _entry(entry.text, entry)


@remembered
def _topics_by_line(auto: AutoMemory, index: Source) -> dict[int, list[Source]]:
    found: dict[int, list[Source]] = {}
    for topic, spans in auto.mentions(index).items():
        for span in spans:
            found.setdefault(span.position.line, []).append(topic)
    return found


def _with_continuation(line: Span, is_shared: Callable[[int], bool]) -> Span:
    """The line and those indented below it, with their line ends."""
    source, last = line.source, line.position.line
    deeper = len(line.text) - len(line.text.lstrip()) + 1
    while last < len(source.line_starts) and not is_shared(last + 1):
        below = source.line(last + 1).text
        if not below.strip() or not below[:deeper].isspace():
            break
        last += 1
    return source.span(line.start, source.line_starts[last] if last < len(source.line_starts) else len(source.text))


def _entry(text: str, place: Span) -> IndexEntry:
    above = [section.heading for section in sections(place.source) if section.heading.start < place.start]
    offset = place.position.line - (above[-1].position.line if above else 0)
    return IndexEntry(text.rstrip("\r\n").replace("\r\n", "\n"), offset, above[-1].text if above else "")


def _insertions(index: Source, entries: list[IndexEntry]) -> Iterator[Edit]:
    """Each entry as far below its heading as it was, but within that section and never inside another entry."""
    headings = [section.heading for section in sections(index)]
    for text, line, heading in entries:
        if not text or text in index.text:
            continue
        top = next((found for found in headings if found.text == heading), index.span(0, 0))
        bottom = next((found.start for found in headings if found.start >= top.end), len(index.text))
        heading_line = top.position.line if top.text else 0
        first = heading_line + line if top.text == heading else len(index.line_starts)
        starts = (at for at in index.line_starts[first - 1 :] if index.text[at : at + 1] not in " \t")
        if (at := next(starts, bottom)) < bottom:
            yield Edit(index.span(at, at), f"{text}\n")
        else:
            at = len(index.text[: bottom if top.text == heading else None].rstrip())
            yield Edit(index.span(at, at), f"\n{text}" if at else f"{text}\n")

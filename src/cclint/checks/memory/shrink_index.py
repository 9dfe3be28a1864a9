"""The fix of a MEMORY.md that Claude Code cuts: moves old entries to a memory of their own."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks.memory.reference_material import Document
from cclint.checks.memory.standing_rules import gives_an_order, is_rule_heading, may_be_english
from cclint.claude.facts import releases
from cclint.claude.memory.auto import INDEX_LINES, AutoMemory
from cclint.claude.memory.text import sent_text
from cclint.edits.relocation import Departure, is_ignored, move_out, unused_path
from cclint.files import paths
from cclint.finding import Fix
from cclint.phrases import listed
from cclint.source import Source, Span, utf16_length
from cclint.syntax.markdown import elements

_FILL = 0.9  # an index keeps growing, so it is left some room
_SHORT_SECTION = 5  # entries
_FEEDBACK = "feedback"  # Claude's name for a memory of how the user wants it to work


class _Entry(NamedTuple):
    span: Span  # whole lines
    title: str  # of its section


def shrink_index(auto: AutoMemory, index: Source) -> Fix | None:
    workspace = auto.workspace
    path = unused_path(workspace.files, paths.parent(index.path), "earlier-entries", ".md")
    entries = _oldest(auto, index)
    if not entries or (is_ignored(workspace, index.path) and not is_ignored(workspace, path)):
        return None
    titles = list(dict.fromkeys(entry.title for entry in entries if entry.title))
    topics = f" on {listed(titles, most=4)}" if titles else ""
    pointer = f"- [Earlier entries]({paths.name(path)}) — older notes{topics}"
    departures: list[Departure] = []
    title = ""
    for entry in entries:
        needs_heading = entry.title != title and not entry.span.text.startswith("#")
        preamble, title = f"## {entry.title}\n\n" if needs_heading else "", entry.title
        departures.append(Departure(entry.span, path, preamble, "" if departures else f"{pointer}\n"))
    return Fix(f"Move the oldest entries to `{paths.name(path)}`", move_out(workspace, departures))


def _oldest(auto: AutoMemory, index: Source) -> list[_Entry]:
    """Enough to leave some room, from the top of the longest sections. None unless the rest then loads whole."""
    text = sent_text(auto.workspace, index)
    most = releases.MEMORY_INDEX_CHARACTERS.at(auto.workspace.release) or 2 * utf16_length(text)
    lines, characters = text.count("\n") + 2, utf16_length(text) + 300  # with the pointer
    chosen = []
    for entry in (entry for section in sorted(_sections(auto, index), key=len, reverse=True) for entry in section):
        if lines <= INDEX_LINES * _FILL and characters <= most * _FILL:
            break
        chosen.append(entry)
        lines, characters = lines - entry.span.text.count("\n"), characters - utf16_length(entry.span.text)
    return sorted(chosen, key=lambda entry: entry.span.start) if lines <= INDEX_LINES and characters <= most else []


def _sections(auto: AutoMemory, index: Source) -> Iterator[list[_Entry]]:
    """The entries that can leave, by section. A short section leaves with its heading, and the newest entry stays."""
    document = Document(auto.workspace, index)
    if not document.is_english:
        return
    items = [one.span for one in elements(index, document.body.start) if one.kind == "list_item" and one.depth == 1]
    guarded = _feedback_links(auto, index)
    by_section: dict[int, list[Span]] = {}
    for item in items[:-1]:
        next_link = bisect_left(guarded, item.start)
        is_feedback = next_link < len(guarded) and guarded[next_link] < item.end
        if _only_describes(item.text) and not is_feedback and not document.is_managed(item):
            at = bisect_left(document.sections, item.start, key=lambda section: section.span.start) - 1
            by_section.setdefault(at, []).append(_whole_lines(item))
    yield [_Entry(span, "") for span in by_section.get(-1, [])]
    for at, above in enumerate(document.outlines()):
        section, spans = above[-1], by_section.get(at)
        if spans and not any(_heads_rules(outer.title) for outer in above):
            rest = index.span(section.heading.end, section.span.end).text
            is_whole = len(spans) <= _SHORT_SECTION and rest.split() == "".join(span.text for span in spans).split()
            yield [_Entry(section.span, section.title)] if is_whole else [_Entry(span, section.title) for span in spans]


def _heads_rules(title: str) -> bool:
    return is_rule_heading(title) or _FEEDBACK in title.lower()


def _only_describes(entry: str) -> bool:
    return may_be_english(entry) and not gives_an_order(entry) and _FEEDBACK not in entry and "<!--" not in entry


def _feedback_links(auto: AutoMemory, index: Source) -> list[int]:
    """Where the index names a memory of that type."""
    starts = []
    for topic, places in auto.mentions(index).items():
        fields = auto.workspace.frontmatter(topic).root.walk()
        if any(node.name == "type" and node.string == _FEEDBACK for node in fields):
            starts += [place.start for place in places]
    return sorted(starts)


def _whole_lines(item: Span) -> Span:
    """With its line end, and without the blank lines below it."""
    source = item.source
    last = source.position(item.start + len(item.text.rstrip())).line
    return item._replace(end=source.line_starts[last])

"""Brings a MEMORY.md that Claude Code cuts back within its limits."""

from bisect import bisect_left

from cclint.claude.facts import releases
from cclint.claude.memory.auto import INDEX_LINES, AutoMemory
from cclint.claude.memory.text import sent_text
from cclint.edits.relocation import Departure, move_out, slug, unused_path
from cclint.files import paths
from cclint.finding import Fix
from cclint.fixes.memory.cuts import block_starts, trimmed
from cclint.source import Source, Span, utf16_length
from cclint.syntax.markdown import chapters, sections

_FILL = 0.9  # an index keeps growing, so it is left some room
_POINTER = "- [Earlier entries]({}) — the older part of this list"


def shorten_index(auto: AutoMemory, index: Source) -> Fix | None:
    """Moves the oldest entries to a memory of their own: those of the longest section, if that is enough."""
    workspace, body = auto.workspace, auto.workspace.frontmatter(index).body
    text, most = sent_text(workspace, index), releases.MEMORY_INDEX_CHARACTERS.at(workspace.release)
    lines = text.count("\n") + 1 - int(INDEX_LINES * _FILL)
    characters = utf16_length(text) - int(most * _FILL) if most else 0
    longest = max(chapters(index, body.start), key=lambda chapter: len(chapter.span.text), default=None)
    title = next((s for s in sections(index, body.start)[:1] if s.span.end == body.end), None)
    regions = [(longest.title, longest.span._replace(start=longest.heading.end))] if longest else []
    regions.append(("entries", body._replace(start=title.heading.end) if title else body))
    for name, region in regions:
        path = unused_path(workspace.files, paths.parent(index.path), f"earlier-{slug(name)}", ".md")
        pointer = _POINTER.format(paths.name(path))
        if run := _oldest(region, lines, characters + len(pointer)):
            departure = Departure(run, path, f"# Earlier {name}\n\n", pointer)
            return Fix(f"Move the oldest entries to `{paths.name(path)}`", move_out(workspace, [departure]))
    return None


def _oldest(region: Span, lines: int, characters: int) -> Span | None:
    """The fewest entries from the top that save so much. The last always stays."""

    def run_up_to(end: int) -> Span:
        return trimmed(region.source.span(starts[0], end))

    def is_enough(end: int) -> bool:
        text = run_up_to(end).text
        return text.count("\n") >= lines and utf16_length(text) >= characters

    starts = block_starts(region)
    enough = bisect_left(starts, True, lo=1, key=is_enough)
    return run_up_to(starts[enough]) if enough < len(starts) else None

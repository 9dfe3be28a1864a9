"""Chooses what leaves a memory file that is too large."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.imports import imports_of_files
from cclint.claude.memory.text import block_comments, sent_spans
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import chapters, covers, fences

Weigh = Callable[[str], Sequence[int]]  # a text's size, in each unit that has a limit

_DIRECTIVE = r"(?i)\b(?:must|never|always|do not|don't|important|critical|required|forbidden)\b|禁止|必须|必ず|반드시"
# Headings of what guards against harm, which leaves last, and of what nearly every task needs.
_GUARDING = (
    r"(?i)critical|important|must|never|always|mandatory|forbidden|negotiable|security|safety|secret|destructive"
    r"|danger|guardrail|boundaries|\brules\b|agreement|read (?:this )?first|必读|重要|禁止|安全"
)
_EVERYDAY = (
    r"(?i)essential|principle|overview|what (?:this|it) is|quick ?start|gotcha|verif|\b(?:build|run)\b"
    r"|(?<!slash )\bcommands\b|命令|コマンド"
)
_MANAGED = r"(?is)<!--[^>]{0,100}?\b(?:begin|start)\b.{0,100000}?<!--[^>]{0,100}?\bend\b[^>]{0,100}>"
_TRAILER = r"\s*|-{3,}\s*|<!--.*-->\s*"  # a line that belongs between sections
_MOST_CUTS = 200  # of each kind in one file, since each is weighed against the others
_SMALLEST = 300  # characters: a shorter section is not worth its pointer


class Cut(NamedTuple):
    """A stretch of text that moves out, or an import that becomes a link."""

    file: MemoryFile
    span: Span
    heading: Span | None = None  # set for a whole section, whose heading stays
    target: str = ""  # set for an import


class Planner:
    """`pointer` gives the text that would take a cut's place."""

    def __init__(self, workspace: Workspace, files: list[MemoryFile], weigh: Weigh, pointer: Callable[[Cut], str]):
        self.workspace = workspace
        self.files = files
        self.weigh = weigh
        self.pointer = pointer

    def plan(self, excess: Sequence[int]) -> list[Cut]:
        """Few cuts that save `excess`, reference matter first. Where sections cannot, the ends of files go."""
        editable = [file for file in self.files if self._is_instructions(file) and not _is_generated(file.source)]
        imports = [cut for file in editable for cut in self._imports(file)]
        sections = [cut for file in editable for cut in self._sections(file)]
        chosen, left = self._choose(sorted(imports + sections, key=self._reluctance), excess)
        if max(left) <= 0:
            return chosen
        tails, rest = self._choose(imports, excess)
        for file in sorted(editable, key=lambda file: -len(file.text)):
            if max(rest) > 0 and (tail := self._tail(file, rest)):
                tails = [cut for cut in tails if not _overlap(cut.span, tail.span)] + [tail]
                rest = self._left(tails, excess)
        return tails if max(rest) < max(left) else chosen

    def _choose(self, candidates: list[Cut], excess: Sequence[int]) -> tuple[list[Cut], list[int]]:
        chosen: list[Cut] = []
        left = list(excess)
        for cut in candidates:
            helps = any(over > 0 < saved for over, saved in zip(left, self._saving(cut), strict=True))
            if helps and not any(_overlap(cut.span, other.span) for other in chosen):
                chosen.append(cut)
                left = self._left([cut], left)
        for cut in chosen[::-1]:  # a large cut may have made earlier ones needless
            if max(without := [over + saved for over, saved in zip(left, self._saving(cut), strict=True)]) <= 0:
                chosen.remove(cut)
                left = without
        return chosen, left

    def _left(self, cuts: list[Cut], excess: Sequence[int]) -> list[int]:
        return [over - sum(self._saving(cut)[unit] for cut in cuts) for unit, over in enumerate(excess)]

    @remembered
    def _saving(self, cut: Cut) -> list[int]:
        gone = [self.weigh(text) for text in self._texts(cut)]
        return [sum(size[unit] for size in gone) - added for unit, added in enumerate(self.weigh(self.pointer(cut)))]

    def _texts(self, cut: Cut) -> list[str]:
        """All that the model no longer gets: the text itself, and what it imports."""
        _, start, end = cut.span
        sent = sent_spans(self.workspace, cut.file.source)
        own = "".join(span.source.text[max(span.start, start) : min(span.end, end)] for span in sent)
        return [own, *(file.text for file in self._imported(cut))]

    def _imported(self, cut: Cut) -> list[MemoryFile]:
        written = (
            found for found in imports_of_files(self.workspace, cut.file.source) if _overlap(found.span, cut.span)
        )
        targets = {self.workspace.files.real(found.target) for found in written}
        found: list[MemoryFile] = []
        for file in self.files:  # each follows its importer
            is_direct = file.importer is cut.file and file.source.path in targets
            if file.owner is not file and (is_direct or any(file.importer is f for f in found)):
                found.append(file)
        return found

    def _reluctance(self, cut: Cut) -> tuple[bool, bool, int, int]:
        text = "\n".join(self._texts(cut))
        title = cut.heading.text if cut.heading else paths.stem(cut.target)
        return (
            bool(re.search(_GUARDING, title)),
            bool(re.search(_EVERYDAY, title)),
            len(re.findall(_DIRECTIVE, text)) * 500 // len(text or " "),
            -len(text),
        )

    def _is_instructions(self, file: MemoryFile) -> bool:
        """Whether it is written for the model, as opposed to a document that is imported."""
        if file.importer is None or file.owner is file:
            return True
        is_stub = len(file.importer.text) < _SMALLEST and sum(f.importer is file.importer for f in self.files) == 1
        name = paths.stem(file.path).upper()
        own = name.startswith(("AGENTS", "CLAUDE")) or (is_stub and name not in ("README", "CONTRIBUTING"))
        return own and file.is_markdown and self._is_instructions(file.importer)

    def _imports(self, file: MemoryFile) -> Iterator[Cut]:
        for found in imports_of_files(self.workspace, file.source)[:_MOST_CUTS]:
            cut = Cut(file, found.path_span, target=found.target)
            if self._imported(cut) and self._may_leave(cut):
                yield cut

    def _sections(self, file: MemoryFile) -> Iterator[Cut]:
        for chapter in chapters(file.source, file.frontmatter.body_start)[:_MOST_CUTS]:
            cut = Cut(file, trimmed(chapter.span), chapter.heading)
            if cut.span.end - chapter.heading.end >= _SMALLEST and self._may_leave(cut):
                yield cut

    def _tail(self, file: MemoryFile, excess: Sequence[int]) -> Cut | None:
        """The shortest end of the file that saves enough, or else the longest."""
        body = trimmed(file.frontmatter.body)
        cuts = [Cut(file, body._replace(start=at)) for at in reversed(block_starts(body)[1:])]
        enough = bisect_left(cuts, True, key=lambda cut: max(self._left([cut], excess)) <= 0)
        nearby = cuts[min(enough, len(cuts) - 1) :][:10]
        nearby.sort(key=lambda cut: not cut.span.text.startswith("#"))  # a heading goes with its text
        return next((cut for cut in nearby if self._may_leave(cut) and max(self._saving(cut)) > 0), None)

    def _may_leave(self, cut: Cut) -> bool:
        """Not if it holds the instructions proper, half of a pair of tags, or text that a tool keeps up."""
        source, text = cut.span.source, cut.span.text
        if any(self._is_instructions(file) for file in self._imported(cut)):
            return False
        opened, closed = re.findall(r"(?m)^<([A-Za-z][\w-]*)", text), re.findall(r"</([\w-]+)>", text)
        paired = (tag for tag in {*opened, *re.findall(r"(?m)^</([\w-]+)>", text)} if f"</{tag}>" in source.text)
        if any((tag in opened) != (tag in closed) for tag in paired) or (
            text.count("<!--") != text.count("-->") and "<!--" in text
        ):
            return False
        inside_comment = covers(block_comments(source, cut.file.frontmatter.body_start), cut.span.start)
        return not inside_comment and not any(_overlap(cut.span, region) for region in _managed(source))


def trimmed(span: Span) -> Span:
    """Without the blank lines, rules and comments at its end."""
    lines = span.text.splitlines(keepends=True)
    while lines and re.fullmatch(_TRAILER, lines[-1]):
        lines.pop()
    return span._replace(end=span.start + len("".join(lines).rstrip("\r\n")))


def block_starts(span: Span) -> list[int]:
    """The lines at which text can be parted: not in code, a table or a nested list."""
    source, code = span.source, fences(span.source)
    openers = {fence.start for fence in code}
    starts = re.compile(r"(?m)^(?=[^\s|])|(?<=\n\n)(?=\|)|(?<=\n\r\n)(?=\|)").finditer(
        source.text, span.start, span.end
    )
    return [line.start() for line in starts if line.start() in openers or not covers(code, line.start())]


@remembered
def _managed(source: Source) -> list[Span]:
    return [source.span(*region.span()) for region in re.finditer(_MANAGED, source.text)]


def _is_generated(source: Source) -> bool:
    return re.search(
        r"(?is)\A\s*(?:#.{0,100}?)?<!--[^>]{0,200}(?:generated|do not edit)", source.text
    ) is not None and not _managed(source)


def _overlap(one: Span, other: Span) -> bool:
    return one.source is other.source and one.start < other.end and other.start < one.end

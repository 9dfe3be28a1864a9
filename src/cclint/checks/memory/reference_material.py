"""Finds the parts of a memory file that hold reference material and no standing rule."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cclint.checks.memory import standing_rules
from cclint.checks.memory.standing_rules import gives_an_order, is_drawing, is_rule_heading, is_table_or_code
from cclint.claude.memory.imports import imports_of_files
from cclint.claude.workspace import Workspace
from cclint.edits.relocation import anchor, anchors_linked_from_elsewhere
from cclint.files import paths
from cclint.source import Source, Span
from cclint.syntax.generated import managed_blocks
from cclint.syntax.markdown import Element, Section, elements, links, sections

_SMALLEST_CHARACTERS, _SMALLEST_LINES = 600, 15  # less than both is not worth a file and a pointer
# Markup that may open or close elsewhere, or be the target of a link: `<rules>`, `<!--`, `<a id="x">`.
_MARKUP = r"(?m)^[ \t]*</?[A-Za-z][\w-]*[ >]|<!--|<a (?:id|name)="
_PLACE = r"(?i)\bthis (?:file|document)\b|\b(?:see|listed|described) (?:above|below)\b"  # false once it has moved
_TITLE = r"(?i)claude|agent|project|repo"  # as in "Project instructions"
_POINTER = r"See (?:\[[^\]]*|`~[^`]*)docs/"  # what an earlier fix has left
# A row that begins with one word of a program's, such as `| E104 |`, `| user_id |` or `| GET /users |`.
_IDENTIFIER_CELL = r"(?a)\|? *(?:[A-Z]+ (?=/))?(?:`[^`| ]+`|[\w./:{}-]*(?:[A-Za-z]-?\d|\d{3}|[_/]\w)[\w./:{}-]*) *\|"
_TREE_OF_FILES = r"(?a)[├└]─+ [\w.-]+/"
_DATA_LANGUAGES = ("json", "jsonc", "csv", "sql", "prisma", "graphql", "proto")


class Part(NamedTuple):
    """A section, whose heading stays behind, or one table or block of code."""

    span: Span
    title: str  # of the section, or of the one that holds the block
    heading: Span | None  # set for a section
    noun: str = ""  # set for a block
    is_english: bool = True  # whether an English pointer would suit the file


class Document:
    """`is_rule_file` says that all of it counts as rules, but for what a heading marks as reference."""

    def __init__(self, workspace: Workspace, source: Source, *, is_rule_file: bool = False) -> None:
        self.workspace = workspace
        self.source = source
        self.is_rule_file = is_rule_file
        self.body = workspace.frontmatter(source).body
        self.sections = sections(source, self.body.start)

    @cached_property
    def blocks(self) -> list[Element]:
        return [block for block in elements(self.source, self.body.start) if block.depth == 0]

    def outlines(self) -> Iterator[list[Section]]:
        """Each section, after those that hold it."""
        above: list[Section] = []
        for section in self.sections:
            above = [*(outer for outer in above if outer.level < section.level), section]
            yield above

    def parts(self) -> list[Part]:
        """The largest that can leave, in order. Orders are known only in English: of other texts, no prose leaves."""
        found: list[Part] = []
        for above in self.outlines():
            section = above[-1]
            is_taken = found and section.span.start < found[-1].span.end
            if not is_taken and not self._is_under_rule_heading(above):
                whole = self._whole(above) if self.is_english else None
                found += [whole] if whole else self._blocks(self.own_text(section), above)
        return found

    def blocks_in(self, span: Span) -> list[Element]:
        first, last = (
            bisect_left(self.blocks, at, key=lambda block: block.span.start) for at in (span.start, span.end)
        )
        return self.blocks[first:last]

    def sections_in(self, span: Span) -> list[Section]:
        first, last = (bisect_left(self.sections, at, key=lambda one: one.span.start) for at in (span.start, span.end))
        return self.sections[first:last]

    def own_text(self, section: Section) -> Span:
        """Below its heading and above the next one."""
        text = section.span._replace(start=section.heading.end)
        return next((text._replace(end=inner.span.start) for inner in self.sections_in(text)), text)

    def is_managed(self, span: Span) -> bool:
        """Whether a tool keeps it up."""
        return _overlaps(managed_blocks(self.source), span)

    def _is_tied(self, span: Span) -> bool:
        """Whether moving it would part a pair of tags, drop an import, or take text that a tool keeps up."""
        prose = self._prose(span)
        overlaps = self.is_managed(span) or _overlaps(self._imports, span)
        return overlaps or bool(re.search(_MARKUP, prose) or re.search(_POINTER, prose))

    @cached_property
    def is_english(self) -> bool:
        return standing_rules.may_be_english(
            "\n".join(one.span.text for one in self.blocks if not is_table_or_code(one))
        )

    def _is_under_rule_heading(self, above: list[Section]) -> bool:
        """A title such as "Repository guidelines" says nothing of the sections below it."""
        has_title = len(above) > 1 and self._is_title(above[0]) and not self.is_rule_file
        for section in reversed(above[1:] if has_title else above):
            if is_rule_heading(section.title):
                return True
            if standing_rules.is_lookup_heading(section.title):
                return False
        return False

    def _is_title(self, section: Section) -> bool:
        if section is not self.sections[0] or section.level > 1:
            return False
        return section.span.end == self.body.end or bool(re.search(_TITLE, section.title))

    def _whole(self, above: list[Section]) -> Part | None:
        section = above[-1]
        last = next(block for block in reversed(self.blocks_in(section.span)) if not _lies_between_sections(block))
        span = section.span._replace(end=_trimmed(last.span).end)
        inner = self.sections_in(span)[1:]
        if not _is_large(span) or (self._is_title(section) and inner) or self._is_tied(span):
            return None
        if not self._only_describes(span, self._titles(above)) or any(map(self._is_link_target, inner)):
            return None
        return Part(span, section.title, section.heading)

    def _blocks(self, text: Span, above: list[Section]) -> Iterator[Part]:
        """Not one that a rule beside it may point at, as in "Use only these:"."""
        blocks, titles = self.blocks_in(text), self._titles(above)
        for index, block in enumerate(blocks):
            if not is_table_or_code(block) or not _is_large(block.span) or self._is_tied(block.span):
                continue
            introduction = [one for one in blocks[max(index - 1, 0) : index] if not is_table_or_code(one)]
            if self._is_reference(block, titles) and not any(gives_an_order(one.span.text) for one in introduction):
                noun = "table" if block.kind == "table" else "diagram" if is_drawing(block) else "listing"
                yield Part(_trimmed(block.span), above[-1].title, None, noun, self.is_english)

    def _titles(self, above: list[Section]) -> list[str]:
        return [section.title for section in above if section is above[-1] or not self._is_title(section)]

    def _only_describes(self, span: Span, titles: list[str]) -> bool:
        if any(is_rule_heading(section.title) for section in self.sections_in(span)):
            return False
        blocks = [block for block in self.blocks_in(span) if block.kind not in ("heading", "hr")]
        return all(self._is_reference(block, titles) for block in blocks)

    def _is_reference(self, block: Element, titles: list[str]) -> bool:
        text, is_labelled = block.span.text, any(map(standing_rules.is_reference_heading, titles))
        if gives_an_order(text, in_reference=is_labelled) or _is_reading_list(block) or re.search(_PLACE, text):
            return False
        if not self.is_english or not standing_rules.may_be_english(text, is_prose=not is_table_or_code(block)):
            return not self.is_rule_file and _is_inventory(block) and paths.name(self.source.path) not in text
        if not is_table_or_code(block):
            # A sentence under "Architecture" is often a rule that is worded as a fact, and a quotation is a warning.
            is_listed = any(map(standing_rules.is_inventory_heading, titles))
            return is_listed and block.kind != "blockquote" and not standing_rules.generalises(text)
        if is_labelled:
            return not _is_commands(block)
        # Under a heading such as "Error handling", code shows how to write it.
        return not self.is_rule_file and (block.kind == "table" or is_drawing(block))

    def _is_link_target(self, section: Section) -> bool:
        """Whether a link would lose it: one from another file, or one that tells equal headings apart by number."""
        name = anchor(section.title)
        return name in anchors_linked_from_elsewhere(self.workspace, self.source) or name in self._numbered_anchors

    @cached_property
    def _numbered_anchors(self) -> set[str]:
        numbered = (re.fullmatch(r"#(.+)-\d+", link.target.text) for link in links(self.source))
        return {found[1] for found in numbered if found}

    @cached_property
    def _imports(self) -> list[Span]:
        return [found.span for found in imports_of_files(self.workspace, self.source)]

    def _prose(self, span: Span) -> str:
        return "\n".join(block.span.text for block in self.blocks_in(span) if block.kind not in ("fence", "code_block"))


def _overlaps(places: list[Span], span: Span) -> bool:
    index = bisect_left(places, span.end, key=lambda place: place.start)
    return index > 0 and places[index - 1].end > span.start


def _is_inventory(block: Element) -> bool:
    """What shows by its form alone, in any language: a table of codes, names or paths, a tree of folders, or data."""
    if block.kind == "table":
        rows = block.span.text.splitlines()[2:]
        return 10 * sum(bool(re.match(_IDENTIFIER_CELL, row)) for row in rows) >= 9 * len(rows)
    is_code = is_table_or_code(block) and not _is_commands(block)
    return is_code and (block.token.info.strip() in _DATA_LANGUAGES or bool(re.search(_TREE_OF_FILES, block.span.text)))


def _is_commands(block: Element) -> bool:
    return block.token.info.strip() in ("bash", "sh", "shell", "zsh", "console", "powershell") and not is_drawing(block)


def _is_reading_list(block: Element) -> bool:
    """Whether it mostly points to documents. Claude finds those only while it has the list."""
    lines = block.span.text.splitlines()
    return len(lines) > 2 and not is_drawing(block) and 3 * sum(".md" in line for line in lines) > len(lines)


def _is_large(span: Span) -> bool:
    return len(" ".join(span.text.split())) >= _SMALLEST_CHARACTERS or span.text.count("\n") >= _SMALLEST_LINES


def _lies_between_sections(block: Element) -> bool:
    return block.kind == "hr" or (block.span.text.startswith("<!--") and block.span.text.rstrip().endswith("-->"))


def _trimmed(span: Span) -> Span:
    return span._replace(end=span.start + len(span.text.rstrip()))

"""The same text, loaded twice."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cclint.checks.rule import ADVICE, PROVEN, WARNING, Context, project_rule
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.memory.text import block_comments
from cclint.claude.workspace import Scope
from cclint.cost.tokens import count_tokens
from cclint.finding import Finding, Impact, Related
from cclint.source import Span
from cclint.syntax.markdown import covers, fences

_SHORTEST = 200  # characters
_SHORTEST_FILE = 60
_WORTH_AN_EDIT = 150  # tokens
# Where a passage ends: at a blank line, or before a list item or a heading.
_BOUNDARY = r"\n(?:[ \t\r]*\n)+|\n(?=(?:[-*+]|\d{1,3}\.|#{1,6}) )"


class _Passage(NamedTuple):
    text: str  # with its white space evened out
    span: Span


@project_rule("memory-loaded-twice", WARNING)
def memory_loaded_twice(context: Context) -> Iterator[Finding]:
    for session in context.project.sessions:
        for repeat, original in _repeats(_sharing_text(session.memory.at_start)):
            tokens, other = count_tokens(repeat.text), context.workspace.shown(original.path)
            message = f"This text also loads from `{other}`, so every request pays about {tokens:,} tokens twice."
            related = [Related(original, "the other copy")]
            is_slight = tokens < _WORTH_AN_EDIT and 2 * len(repeat.text) < len(repeat.source.text)
            impact = ADVICE if is_slight else Impact.FULL
            yield Finding(PROVEN, repeat, message, "Keep one copy.", related=related, tokens=tokens, impact=impact)


def _sharing_text(files: list[MemoryFile]) -> list[MemoryFile]:
    """A first sieve, which spares most projects the Markdown parser."""
    texts = [{" ".join(text.split()) for text in re.split(_BOUNDARY, file.frontmatter.body.text)} for file in files]
    counts = Counter(text for own in texts for text in own)
    sharing = []
    for file, own in zip(files, texts, strict=True):
        shared = [text for text in own if counts[text] > 1]
        if sum(map(len, shared)) >= _SHORTEST_FILE * 0.8:  # evened white space is shorter
            sharing.append(file)
    return sharing


def _repeats(files: list[MemoryFile]) -> Iterator[tuple[Span, Span]]:
    """Each with its original, which more people and tools read: the project's, the outer one, the imported one."""
    ranked = sorted(files, key=lambda f: (f.scope is not Scope.PROJECT, len(f.folder), f.kind is not MemoryKind.IMPORT))
    seen: dict[str, Span] = {}
    for file in ranked:
        passages = _passages(file)
        for is_seen, group in groupby(passages, key=lambda passage: passage.text in seen):
            run = list(group)
            is_whole_file = len(run) == len(passages)
            while run and run[-1].text.startswith("#") and not is_whole_file:  # it heads what follows
                run.pop()
            if is_seen and run:
                span = file.source.span(run[0].span.start, run[-1].span.end)
                if len(span.text) >= (_SHORTEST_FILE if is_whole_file else _SHORTEST):
                    yield span, seen[max((passage.text for passage in run), key=len)]
        seen = dict(passages) | seen


def _passages(file: MemoryFile) -> list[_Passage]:
    """Paragraphs, list items and blocks of code."""
    source, start = file.source, file.frontmatter.body.start
    code, comments = fences(source), block_comments(source, start)
    cuts = [cut.end() for cut in re.compile(_BOUNDARY).finditer(source.text, start) if not covers(code, cut.start())]
    passages = []
    for span in map(source.span, [start, *cuts], [*cuts, len(source.text)]):
        if text := " ".join(span.text.split()):
            # A comment is not sent, so it gets a text that matches no other.
            is_comment = "<!--" in text or covers(comments, span.start)
            passages.append(_Passage(text + source.path if is_comment else text, span))
    return passages

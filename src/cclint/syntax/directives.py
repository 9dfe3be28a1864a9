"""Comments that speak to cclint: `cclint: ignore[rule, rule] reason` and `cclint: ignore-file[rule] reason`."""

import re
from itertools import islice
from typing import NamedTuple

from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.frontmatter import parse_frontmatter
from cclint.syntax.markdown import covers, fences

MARK = "cclint:"
MAX_DIRECTIVES = 200  # in one file, since each may reach to its end
_DIRECTIVE = rf"(?<!\S)(<!--|#|//)[ \t]?{MARK}[ \t]*ignore(-file)?\b(?:[ \t]*\[([^\]\r\n]*)\])?([^\r\n]*)"
_MAX_REACH = 1000  # lines
_SLASHED = ("js", "mjs", "cjs", "ts", "mts", "cts")


class Directive(NamedTuple):
    comment: Span
    rules: list[Span]
    reach: Span  # it holds for findings that start here


@remembered
def directives(source: Source) -> list[Directive]:
    if MARK not in source.text:
        return []
    found = []
    for match in islice(re.finditer(_DIRECTIVE, source.text), MAX_DIRECTIVES):
        comment = source.span(*match.span())
        if match[1] != comment_opener(source, comment.start):
            continue
        in_prose = match[1] == "<!--"
        if in_prose and (not match[4].rstrip().endswith("-->") or covers(fences(source), comment.start)):
            continue
        names = re.compile(r"[^\s,]+").finditer(source.text, *match.span(3)) if match[3] else ()
        reach = source.whole if match[2] else _reach(comment, in_prose)
        found.append(Directive(comment, [source.span(*name.span()) for name in names], reach))
    return found


def comment_opener(source: Source, offset: int) -> str | None:
    """What begins a comment at that place. None in JSON."""
    extension = paths.extension(source.path).lower()
    if extension in ("md", "mdc", "markdown"):
        block = parse_frontmatter(source).block
        return "#" if block and offset < block.end else "<!--"
    if extension in _SLASHED or (source.text.startswith("#!") and "node" in source.head.text):
        return "//"
    return None if extension == "json" else "#"


def _reach(comment: Span, in_prose: bool) -> Span:
    """After code, its own line. Alone, the next paragraph, or the next line with what is indented below it."""
    source, number = comment.source, comment.position.line
    if source.text[source.line(number).start : comment.start].strip():
        return source.line(number)
    following = map(source.line, range(number + 1, min(number + _MAX_REACH, len(source.line_starts)) + 1))
    first = last = next((line for line in following if line.text.strip() and MARK not in line.text), comment)
    for line in following:
        is_blank = not line.text.strip()
        if is_blank if in_prose else not is_blank and _depth(line.text) <= _depth(first.text):
            break
        last = line
    return source.span(first.start, last.end)


def _depth(line: str) -> int:
    """YAML lets a list stand level with its key."""
    return len(line) - len(line.lstrip(" \t-"))

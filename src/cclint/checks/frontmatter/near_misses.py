"""Text that was meant as frontmatter, and is not read as such or not to its end."""

import re
from collections.abc import Collection
from typing import NamedTuple

from cclint.source import Source, Span
from cclint.syntax.frontmatter import Frontmatter, parse_strictly

_REACH = 20_000  # characters from the top in which fields are looked for
_KEY = r"(?m)^[ \t]*([A-Za-z][\w-]*) ?[:\N{FULLWIDTH COLON}]"
_DASHES = r"\-\N{EN DASH}\N{EM DASH}"
# A line that stands for `---`, such as `----`, `---yaml` or `+++`.
_RULE = rf"[ \t]*+(?:[{_DASHES}][ {_DASHES}]*+(?:ya?ml)?|\+\+\+|\.\.\.|\*\*\*|___)[ \t]*(?:\r\n?|\n|\Z)"
_FENCE = r"`{3,}\w*[ \t]*(?:\r\n?|\n|\Z)"
_LINE = r"[^\r\n]*+(?:\r\n?|\n|\Z)"
# Lines of `key: value`, with their indented lines, list items and comments.
_FIELDS = rf"(?:[\w-]+:{_LINE}(?:[\r\n]*+(?!{_RULE})[ \t-]{_LINE}|#{_LINE}(?=[\w-]+:))*+(?:[\r\n]++(?=[a-z_-]+:))?)++"
# Fields with whatever keeps them from being frontmatter, as in "# Title\n---\nname: x\n---" or "name: x\n---".
_NEAR = (
    rf"(?P<above>(?:[\s\ufeff\u200b]|<!--(?s:.*?)-->|(?:#|//){_LINE}|[^\s`-][^\r\n:]*+\s++(?=---))*+)"
    rf"(?P<fence>{_FENCE})?(?P<opener>{_RULE}|--- *)?[\r\n]*+(?P<fields>{_FIELDS})"
    rf"(?:[\r\n]*+(?P<closer>{_RULE}))?(?(fence)(?P<fence_end>\s*{_FENCE})?)"
)


class NearFrontmatter(NamedTuple):
    whole: Span  # from the top of the file
    above: str  # what stands before it
    fields: Span
    is_closed: bool  # a line such as `---` or the end of a code fence shows where the fields end
    span: Span  # the fault
    detail: str


def written_keys(text: str, known: Collection[str]) -> list[str]:
    """The known keys that begin a line, for text that does not parse."""
    return [key for key in dict.fromkeys(re.findall(_KEY, text)) if key in known]


def near_frontmatter(source: Source, known: Collection[str]) -> NearFrontmatter | None:
    """Fields at the top of a file that has no frontmatter."""
    top = source.text[:_REACH]
    near = re.match(_NEAR, top) if any(f"{key}:" in top for key in known) else None
    if near is None or not written_keys(near["fields"].replace("\r", "\n"), known):
        return None
    if near["above"].strip() and (near["fence"] or not near["opener"] or not near["closer"]):
        return None  # an example below a heading
    first = source.line(source.position(near.end("above")).line)
    is_closed = bool(near["fence_end"] if near["fence"] else near["closer"])
    fields = source.span(*near.span("fields"))
    return NearFrontmatter(source.span(*near.span()), near["above"], fields, is_closed, first, _why(source, near))


def _why(source: Source, near: re.Match[str]) -> str:
    if source.is_utf16:
        return "the file is saved as UTF-16"
    if source.newline == "\r":
        return "its lines end in a bare carriage return"
    if near["fence"]:
        return "they are inside a code fence"
    if not near["opener"]:
        return "the opening `---` is missing"
    if near["above"]:
        return "the opening `---` is not the very first thing in the file"
    if near["opener"].rstrip() != "---" or not near["opener"].endswith("\n"):
        return "the first line is not exactly `---`"
    is_closed = "---" in source.text[near.end("opener") :]
    return "this release does not skip a byte order mark" if is_closed else "the closing `---` is missing"


def swallows_body(frontmatter: Frontmatter) -> bool:
    """Whether the closing `---` is missing, and a horizontal rule in the body stands in for it."""
    block = frontmatter.block
    fields = re.match(_FIELDS, block.text) if block else None
    if block is None or fields is None or not parse_strictly(fields[0]):
        return False
    rest = block.text[fields.end() :]
    return bool(re.match(r"\s*\n#+ ", rest) or (rest.strip() and re.search(r"\n\r?\n\Z", rest)))


def early_end(frontmatter: Frontmatter) -> Span | None:
    """From a `---` inside a value or comment, which ends the block, to the line that was meant to."""
    block = frontmatter.block
    if block is None or block.source.text[block.end - 1] == "\n":
        return None
    text = block.source.text
    closer = re.compile(r"\n---[ \t]*\r?$", re.MULTILINE).search(text, block.end)
    goes_on = re.compile(r"-++(?:[ \t]*+\S|\s*\n(?:[ \t]+\S|[\w-]+:))").match(text, block.end)
    return block.source.span(block.end, closer.start()) if closer and goes_on else None

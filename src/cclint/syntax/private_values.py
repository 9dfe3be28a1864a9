"""The values under `env` and `headers`, any of which may be a secret whatever it looks like.

They are found in the text and not in a parsed tree: what is printed is often a file that does not parse, a piece of
one, or an example inside Markdown.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.memo import remembered
from cclint.source import Source

Range = tuple[int, int]

# Each starts with plain letters, which `re` finds quickly, and then looks back at how the name begins.
_TABLE_NAMES = (r"nv(?<=\b[eE]nv)(?:s|ironment|_?[vV]ars|_?[vV]ariables)?", r"ENV(?<=\"ENV)", r"eaders(?<=[hH]eaders)")
_AFTER_NAME = r"""(?:(?P<quote>\\?["'\u201d])\s{0,99}|[ \t]{0,9})[:=]"""
_STRING = r"""\\"[^"\\\n]*+(?:\\")?|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|[\u201c\u201d][^\u201d"\n]*+[\u201d"]?"""
_BARE_WORD = r"(?:\$\{[^{}\n]{0,200}\}|[^\s{}\[\],:]|:(?![\s\"'{\[]))++"
_TOKEN = rf"(?P<comment>(?://|#) [^\n\"]*+)|(?P<word>{_STRING}|{_BARE_WORD})(?P<is_key>\s{{0,99}}:)?|[{{}}\[\]]"
_QUOTES = "\"'\\\u201c\u201d"
# `  - NAME: value` in YAML, where the dash and the name may be absent.
_BLOCK_LINE = (
    r"""(?P<indent>[ \t]*+)(?P<dash>- +)?(?:["']?(?P<key>[\w.-]++)["']?:(?!\S)[ \t]*)?(?P<value>[^\r\n]*)\r?\n?"""
)
# `--header "Name: value"` and `"-e", "NAME=value"`, but not `echo -e "Blocked: why"`
_GAP = r'(?:",\s{0,99}|[ =])'
_OPTION_NAME = rf"""(?:H|-header){_GAP}|(?:e|-env){_GAP}(?=[\\"']{{0,2}}[A-Z_][A-Z0-9_]*+=)"""
_OPTION = rf"""-(?<![\w-]-)(?:{_OPTION_NAME})(?P<item>\\?"[^"\\\n]++|'[^'\n]++|[^\s"'`\\]++)"""
_ITEM_KEY = r"""[\\"']*(?P<key>[A-Za-z_][\w-]*+)(?:=|: ?(?!//))"""

_HARMLESS_KEY = (
    r"(?i)(?:python|node_)?path|home|lang|lc_\w+|tz|term|shell|editor|ci|debug|verbose|no_color|force_color|no_proxy"
    r"|(?:node|app|rails|flask)_env|node_options|python(?:unbuffered|ioencoding|utf8)|anthropic_base_url"
    r"|(?!.*(?:secret|passw))(?:\w+_)?(?:log_level|model|port|region|timeout|timeout_ms|dir)"
    r"|(?:\w+_)?max_\w+_(?:tokens|length)|(?:claude_code_)?(?:enable|disable)_\w+|claude_code_(?:use|experimental)_\w+"
    r"|accept(?:-encoding|-language)?|content-type|user-agent|cache-control|anthropic-(?:version|beta)"
)
_HARMLESS_VALUE = r"(?i)true|false|null|none|\d?|\./[\w./-]{1,200}\.(?:sh|py|js)"  # a switch, or a project's script


class Table(NamedTuple):
    start: int  # of the text that makes it one
    end: int
    values: list[Range]  # without their quotes, and without those that are known to be harmless


@remembered
def tables_in(source: Source) -> list[Table]:
    return tables(source.text)


def tables(text: str) -> list[Table]:
    """In order, and none inside another."""
    patterns = (name + _AFTER_NAME for name in _TABLE_NAMES if name.partition("(")[0] in text)
    names = (found for pattern in patterns for found in re.finditer(pattern, text))
    found: list[Table] = []
    for name in sorted(names, key=lambda name: name.start()):
        is_inside_another = found and name.start() < found[-1].end
        if not is_inside_another and (table := _table_after(name)):
            found.append(table)
    return found


def option_values(text: str) -> Iterator[Range]:
    """Of variables and headers that a command line sets."""
    if not any(mark in text for mark in ("-H", "--header", "-e ", '-e"', "-e=", "--env")):
        return
    for option in re.finditer(_OPTION, text):
        if item := re.compile(_ITEM_KEY).match(text, *option.span("item")):
            yield from _private(text, item["key"], item.end(), option.end())


def _table_after(name: re.Match[str]) -> Table | None:
    text, start = name.string, max(name.start() - 2, 0)
    if re.compile(r"\s{0,99}[{\[]" if not name["quote"] else r"""\s{0,99}[{\["']""").match(text, name.end()):
        return _bracketed(text, start, name.end())
    line_start = text.rfind("\n", max(start - 200, 0), name.start()) + 1
    heading = re.compile(r"([ \t-]*)[a-z_]\w*:[ \t]*(?:#.*)?\r?\n").match(text, line_start, name.end() + 200)
    return _indented(text, heading) if heading and heading.end() > name.end() else None


def _bracketed(text: str, start: int, inside: int) -> Table:
    """As JSON writes it. One that is never closed runs to the end of the text."""
    values: list[Range] = []
    depth, key = 0, ""
    for token in re.compile(_TOKEN).finditer(text, inside):
        if token["is_key"]:
            key = token["word"].strip(_QUOTES)
        elif token["word"]:
            values += _private(text, key, *token.span()) if key else _private_in_item(text, *token.span())
            key = ""
        elif not token["comment"]:
            depth += 1 if token[0] in "{[" else -1
        if depth <= 0:
            return Table(start, token.end(), values)
    return Table(start, len(text), values)


def _indented(text: str, heading: re.Match[str]) -> Table:
    """As YAML writes it."""
    values: list[Range] = []
    margin, end = len(heading[1]), heading.end()
    for line in re.compile(_BLOCK_LINE).finditer(text, end):
        is_below = len(line["indent"]) > margin or (len(line["indent"]) == margin and line["dash"])
        if line[0].strip() and not is_below:
            break
        end, value = line.end(), line.span("value")
        values += _private(text, line["key"], *value) if line["key"] else _private_in_item(text, *value)
    return Table(heading.start(), end, values)


def _private_in_item(text: str, start: int, end: int) -> list[Range]:
    """An item of a list, which may have its name in it: `NAME=value`."""
    item = re.compile(_ITEM_KEY).match(text, start, end)
    return _private(text, item["key"], item.end(), end) if item else _private(text, "", start, end)


def _private(text: str, key: str, start: int, end: int) -> list[Range]:
    written = text[start:end].rstrip()
    value = written.strip(_QUOTES)
    if re.fullmatch(_HARMLESS_VALUE, value) or re.fullmatch(_HARMLESS_KEY, key[:100]):
        return []
    start += len(written) - len(written.lstrip(_QUOTES))
    return [(start, start + len(value))]

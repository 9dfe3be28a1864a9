"""Makes frontmatter that is lost or overlooked into frontmatter that is read."""

import re
from collections.abc import Iterator, Mapping

from cclint.claude.facts.frontmatter import GRANTING_KEYS, Key
from cclint.edits.yaml import double_quoted
from cclint.finding import Edit, Fix, Rewrite
from cclint.source import Span
from cclint.syntax.frontmatter import parse_strictly
from cclint.syntax.near_frontmatter import NearFrontmatter, written_keys

_FIELD = re.compile(r"([ \t]*)([A-Za-z][\w-]*) ?[:\N{FULLWIDTH COLON}=][ \t]*(.*)")
_NESTED = re.compile(r"( *(?:- +)*(?:[\w-]+: +)?)(.*)")
_BLOCK_HEADER = re.compile(r"[|>][-+]?")
_ITEM = re.compile(r"""(?:"[^"]*"|'[^']*'|\{[^{}]*\}|\([^()]*\)|[^,])+""")


def set_at_top(near: NearFrontmatter) -> Fix | None:
    """What stood above the fields goes below them."""
    source = near.whole.source
    if source.is_utf16 or source.newline == "\r":
        return Fix("Save it as UTF-8 with line feeds", [Rewrite(source.path, re.sub(r"\r(?!\n)", "\n", source.text))])
    above = near.above.strip("\ufeff\u200b \t\r\n")
    text = f"---\n{near.fields.text.rstrip()}\n---\n" + (f"\n{above}\n" if above else "")
    if source.encode(text.replace("\n", source.newline)) == source.encode(near.whole.text):
        return Fix("Remove the byte order mark", [Rewrite(source.path, source.text)])
    edits = [Edit(near.whole, text)]
    if near.open_fence and (last := re.compile(r"(?m)^`{3,}\s*\Z").search(source.text, near.whole.end)):
        edits.append(Edit(source.span(*last.span()), ""))
    is_sure = "---" in near.whole.text[near.fields.end :] and not above and not near.open_fence
    return Fix("Put the fields between two `---` lines at the top", edits, is_sure and _grants_nothing(near.fields))


def make_valid(block: Span, keys: Mapping[str, Key]) -> Fix | None:
    """Rewrites each field that is not YAML, so that the whole needs no repair."""
    edits, pieces, is_sure = [], [], _grants_nothing(block)
    for field in _fields(block, keys):
        text = field.text
        if not _is_valid(text):
            lines = re.split(r"\r?\n", text.rstrip())
            mended = next((one for one in _readings(lines, keys) if _is_valid(one)), None)
            if mended is None:
                return None
            edits.append(Edit(field._replace(end=field.start + len(text.rstrip())), mended))
            is_sure &= mended.count("\n") == len(lines) - 1
            text = mended + "\n"
        pieces.append(text)
    whole = parse_strictly("".join(pieces))
    return Fix("Write the fields as valid YAML", edits, is_sure) if edits and whole and whole.fields else None


def _grants_nothing(fields: Span) -> bool:
    return not written_keys(fields.text, GRANTING_KEYS)


def _is_valid(text: str) -> bool:
    parsed = parse_strictly(text)
    return parsed is not None and (parsed.value is None or (len(parsed.fields) == 1 and not text[0].isspace()))


def _fields(block: Span, keys: Mapping[str, Key]) -> Iterator[Span]:
    """Splits at each line that begins a field. In text that has run on, only a known key does."""
    start, has_run_on, holds_lines = 0, False, False
    for line in re.finditer(r"[^\r\n]+", block.text):
        field = _FIELD.match(line[0])
        is_known = field is not None and field[2] in keys and not (field[1] and holds_lines)
        if field and (is_known or not (field[1] or has_run_on or field[2][0].isupper() or field[3].startswith("//"))):
            if line.start() > start:
                yield block.source.span(block.start + start, block.start + line.start())
            start, has_run_on = line.start(), field[3].endswith(":")
            holds_lines = not field[3] or field[3][0] in "|>"
        elif line[0][0] not in " \t#-":
            has_run_on = True
    yield block.source.span(block.start + start, block.end)


def _readings(lines: list[str], keys: Mapping[str, Key]) -> Iterator[str]:
    """What the field may have meant, the smallest change first."""
    field = _FIELD.match(lines[0])
    if field is None:
        return
    name, value = field[2], field[3].rstrip()
    rest = [re.sub(r"^[ \t]+", lambda indent: indent[0].replace("\t", "  "), line) for line in lines[1:]]
    kind = keys[name].type if name in keys else ""
    yield "\n".join([f"{name}: {value}".rstrip(), *rest])
    if not value and kind != "prose":
        yield "\n".join([f"{name}:", *map(_nested, rest)])
        yield "\n".join([f"{name}:", *("  " + _nested(line.strip()) for line in rest)])
    elif kind == "list" and value[0] in "[\"'":
        written = " ".join([value, *rest]).removeprefix("[").removesuffix("]")
        items = (double_quoted(_unquoted(item.strip())) for item in _ITEM.findall(written) if item.strip())
        yield f"{name}: [{', '.join(items)}]"
    elif _BLOCK_HEADER.fullmatch(value):
        yield "\n".join([f"{name}: {value}", *_indented(rest)])
    if all(line.startswith("#") or not line.strip() for line in rest):
        yield "\n".join([f"{name}: {_quoted(value)}", *rest])
    folds = all(line.startswith(" ") and not line.lstrip().startswith("- ") for line in rest)
    text = _unquoted("\n".join([value, *rest]).strip())
    yield "\n".join([f"{name}: {'>-' if folds else '|-'}", *_indented(text.split("\n"))])


def _nested(line: str) -> str:
    """A line of a list or map, with its value quoted if it has to be."""
    parts = _NESTED.match(line)
    assert parts  # every part is optional
    value = parts[2].rstrip()
    if parse_strictly(line.strip()) and not value.startswith("!") and not value.endswith(","):
        return line
    return parts[1] + _quoted(value.removesuffix(","))


def _quoted(value: str) -> str:
    text = _unquoted(value)
    is_easier_in_single = ("\\" in text or '"' in text) and "'" not in text
    return f"'{text}'" if is_easier_in_single else double_quoted(text)


def _unquoted(value: str) -> str:
    """Without the quotes round it, or the one that was never closed."""
    quote = value[:1]
    if quote in ("'", '"') and value.endswith(quote):
        return value[1:-1]
    return value[1:] if quote in ("'", '"') and value.count(quote) == 1 else value


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line.strip()}".rstrip() for line in lines]

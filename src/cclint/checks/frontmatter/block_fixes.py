"""Makes frontmatter that is lost or overlooked into frontmatter that is read."""

import re
from collections.abc import Iterator, Mapping

from cclint.checks.frontmatter.documents import Document
from cclint.checks.frontmatter.near_misses import NearFrontmatter, written_keys
from cclint.claude.facts.frontmatter import Key
from cclint.edits.yaml import double_quoted
from cclint.files import paths
from cclint.finding import Edit, Fix, Rewrite
from cclint.source import Span
from cclint.syntax.frontmatter import parse_strictly

# When these come into force, nothing is permitted or started that was not before.
_HARMLESS_KEYS = frozenset((
    "name", "description", "when_to_use", "argument-hint", "disable-model-invocation", "disallowed-tools",
    "user-invocable", "model", "effort", "paths",
))  # fmt: skip
_SAMPLE = re.compile(r"(?i)template|example|sample|disabled|deprecated|draft")
_PROSE_WITH_COMMENT = re.compile(r"""(?:description|when_to_use): +[^"'|>\s].* #""")  # description: Fix #12
_SEVERAL_QUOTATIONS = re.compile(r"""(["'])[^"']*[^\s"']\1\W(?:.*\s)?\1\S""")  # "build" or "test"
_FIELD = re.compile(r"([ \t]*)([A-Za-z][\w-]*) ?[:\N{FULLWIDTH COLON}=][ \t]*(.*)")  # indent, key and value
_NESTED = re.compile(r"( *(?:- +)*(?:[\w-]+: +)?)(.*)")  # `  - key: ` and the value
_BLOCK_HEADER = re.compile(r"[|>][-+]?")


def set_at_top(near: NearFrontmatter, document: Document) -> Fix | None:
    """What stood above the fields goes below them."""
    source = near.whole.source
    is_plain_text = not source.is_utf16 and source.newline != "\r"
    if not (near.is_closed and is_plain_text) or _SAMPLE.search(near.above) or _is_sample(document):
        return None
    above = near.above.strip("\ufeff\u200b \t\r\n")
    text = f"---\n{near.fields.text.rstrip()}\n---\n" + (f"\n{above}\n" if above else "")
    if source.encode(text.replace("\n", source.newline)) == source.encode(near.whole.text):
        return Fix("Remove the byte order mark", [Rewrite(source.path, source.text)])
    is_safe = not above and "---" in near.whole.text[near.fields.end :] and _grants_nothing(near.fields, document)
    return Fix("Put the fields between two `---` lines at the top", [Edit(near.whole, text)], is_safe)


def make_valid(block: Span, document: Document) -> Fix | None:
    """Rewrites each field that is not YAML, so that the whole needs no repair."""
    if _is_sample(document):
        return None
    edits, pieces, is_safe = [], [], _grants_nothing(block, document)
    for field in _fields(block, document.keys):
        text = field.text
        if not _is_valid(text):
            lines = re.split(r"\r?\n", text.rstrip())
            fixed = next((one for one in _readings(lines, document.keys) if _is_valid(one)), None)
            if len(lines) > 1 and not written_keys(lines[0], document.keys) and not text.count("\n "):
                return None  # this may be more text of the field above
            if fixed is None or (lines[0].partition(":")[2].lstrip().startswith('"') and '\\"' in text):
                return None  # where some quotes are escaped, a backslash may be text or not
            edits.append(Edit(field._replace(end=field.start + len(text.rstrip())), fixed))
            is_safe &= len(lines) == 1 == len(fixed.splitlines())
            text = fixed + "\n"
        elif _PROSE_WITH_COMMENT.match(text):
            return None  # the repair keeps what follows the `#`, and valid YAML would lose it
        pieces.append(text)
    whole = parse_strictly("".join(pieces))
    return Fix("Write the fields as valid YAML", edits, is_safe) if edits and whole and whole.fields else None


def _is_sample(document: Document) -> bool:
    """An agent that is skipped today, and whose file name says that it is not for use."""
    return document.kind == "agent" and _SAMPLE.search(paths.name(document.source.path)) is not None


def _grants_nothing(fields: Span, document: Document) -> bool:
    """An agent that begins to load can be started, whatever its fields are."""
    return document.kind != "agent" and _HARMLESS_KEYS.issuperset(written_keys(fields.text, document.keys))


def _is_valid(text: str) -> bool:
    parsed = parse_strictly(text)
    return parsed is not None and (parsed.value is None or (len(parsed.fields) == 1 and not text[0].isspace()))


def _fields(block: Span, keys: Mapping[str, Key]) -> Iterator[Span]:
    """Splits at each line that begins a field. In text that has run on, only a known key does."""
    start, has_run_on, holds_lines = 0, False, False
    for line in re.finditer(r"[^\r\n]+", block.text):
        field = _FIELD.match(line[0])
        is_known = field is not None and field[2] in keys and not (field[1] and holds_lines)
        if field and (is_known or (not has_run_on and _may_be_unknown_field(field))):
            if line.start() > start:
                yield block.source.span(block.start + start, block.start + line.start())
            start, has_run_on = line.start(), field[3].endswith(":")
            holds_lines = not field[3] or field[3][0] in "|>"
        elif line[0][0] not in " \t#-":
            has_run_on = True
    yield block.source.span(block.start + start, block.end)


def _may_be_unknown_field(line: re.Match[str]) -> bool:
    """Not the start of a sentence, an address, or a line of the dialogue in an example."""
    indent, key, value = line.groups()
    return not (indent or key[0].isupper() or value.startswith("//") or key in ("user", "assistant"))


def _readings(lines: list[str], keys: Mapping[str, Key]) -> Iterator[str]:
    """What the field may have meant, the smallest change first."""
    field = _FIELD.match(lines[0])
    if field is None:
        return
    name, value = field[2], field[3].rstrip()
    rest = [re.sub(r"^[ \t]+", lambda indent: indent[0].replace("\t", "  "), line) for line in lines[1:]]
    kind = keys[name].type if name in keys else ""
    yield "\n".join([f"{name}: {value}".rstrip(), *rest])
    if kind == "list" and value:
        return  # as one text in quotes, it would name other things
    if not value and kind != "prose":
        yield "\n".join([f"{name}:", *map(_nested, rest)])
        yield "\n".join([f"{name}:", *("  " + _nested(line.strip()) for line in rest)])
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
    if quote in ("'", '"') and value.endswith(quote) and not _SEVERAL_QUOTATIONS.match(value):
        return value[1:-1]
    return value[1:] if quote in ("'", '"') and value.count(quote) == 1 else value


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line.strip()}".rstrip() for line in lines]

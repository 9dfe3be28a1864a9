"""Text in a memory file that never reaches the model."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, file_rule, project_rule
from cclint.claude.memory.files import MAX_BYTES, MemoryFile, MemoryKind
from cclint.claude.memory.text import block_comments
from cclint.finding import Edit, Finding, Fix, Rewrite
from cclint.phrases import counted, quoted
from cclint.source import Source

_UNDECODED = "[\udc80-\udcff]+"
_BIG_ENDIAN_MARK = "\udcfe\udcff"
# A comment that speaks to the model: `<!-- IMPORTANT`, `<!-- Note to Claude`.
_ADDRESS = (
    r"<!--\s*(?:IMPORTANT|CRITICAL|NEVER|ALWAYS"
    r"|(?i:(?:note |instructions? )?(?:to|for) (?:the )?(?:claude|ai|agents?|assistant)\b|(?:claude|ai):))"
)


@file_rule("memory-encoding", ERROR, subjects.memory_texts, fix="safe")
def memory_encoding(file: MemoryFile, context: Context) -> Iterator[Finding]:
    source = file.source
    if source.is_utf16 or source.text.startswith(_BIG_ENDIAN_MARK):
        message = "This is saved as UTF-16. Claude Code reads it as UTF-8, so the model gets a NUL after each letter."
        yield Finding(PROVEN, source.span(0, 0), message, "Save it as UTF-8.", partial(_save_as_utf8, source))
    elif not source.text.isascii() and (first := re.search(_UNDECODED, source.text)):
        lost = counted(len(re.findall(_UNDECODED, source.text)), "place")
        message = f"This is not saved as UTF-8, so in {lost} the model gets \ufffd instead of a letter."
        remedy = "Open it in the encoding that it has, and save it as UTF-8. Type again what is still garbled."
        yield Finding(PROVEN, source.span(*first.span()), message, remedy)


@file_rule("memory-taken-for-frontmatter", ERROR, subjects.memory_texts, fix="unsafe")
def memory_taken_for_frontmatter(file: MemoryFile, context: Context) -> Iterator[Finding]:
    block, source = file.frontmatter.block, file.source
    if block is None or not block.text.strip():
        return
    has_fields = re.match(r"(?:\s*+#.*)*+\s*+[A-Za-z][\w-]*:", block.text) and not re.search(r"\n\r?\n#+ ", block.text)
    if (file.is_markdown and has_fields) or (file.kind is MemoryKind.RULE and re.search(r"paths\b", block.text)):
        return
    if all(line.lstrip().startswith("#") for line in block.text.splitlines()):
        return  # YAML comments
    lines = counted(block.text.count("\n"), "line")
    message = f"A `---` on the first line opens frontmatter, so the model never gets the {lines} up to the next `---`."
    fix = partial(Fix, "Remove the first `---`", [Edit(source.span(0, block.start), "")])
    # With a `key:` in it, it may be frontmatter all the same.
    is_prose = file.is_markdown and not re.search(r"(?m)^[\w-]+:", block.text)
    yield Finding(PROVEN, source.head, message, "Remove this line.", fix if is_prose else None)


@file_rule("memory-comment-hides-text", ERROR, subjects.memory_texts)
def memory_comment_hides_text(file: MemoryFile, context: Context) -> Iterator[Finding]:
    source = file.source
    if not file.is_markdown or not _has_suspect_comment(source):
        return
    for comment in block_comments(source, file.frontmatter.body_start):
        text, opener = comment.text.partition("-->")[0], source.line(comment.position.line)
        gap = re.search(r"\n\r?\n", text)
        # With a spare `-->` further down, the text was commented out on purpose, around another comment.
        is_nested = "-->" in source.text[comment.end :].partition("<!--")[0]
        if gap and not is_nested and (hidden := text[gap.end() :].rpartition("<!--")[0]).strip():
            message = (
                f"This comment is not closed, so Claude Code removes all text up to the next `-->`: {quoted(hidden)}"
            )
            yield Finding(PROVEN, opener, message, "End it with `-->`.")
        elif re.match(_ADDRESS, text.lstrip()) and not re.search(r"(?i)generated|do not edit", text):
            message = "Claude Code removes comments, so the model never gets this instruction."
            yield Finding(SUSPECTED, opener, message, "If it is meant for the model, write it as plain text.")


@project_rule("memory-skipped-for-size", ERROR)
def memory_skipped_for_size(context: Context) -> Iterator[Finding]:
    for session in context.project.sessions:
        for source in session.memory.too_large:
            message = f"Claude Code skips a memory file of over {MAX_BYTES // 2**20} MiB, so none of this loads."
            entry = context.workspace.files.entry(source.path)
            remedy = "Move the data to another file, and name that file without an `@`."
            yield Finding(PROVEN, source.span(0, 0), message, remedy, measure=entry.size if entry else 0)


def _has_suspect_comment(source: Source) -> bool:
    parts = source.text.split("-->")
    return any(part.count("<!--") > 1 or re.search(_ADDRESS, part) for part in parts[:-1])


def _save_as_utf8(source: Source) -> Fix | None:
    try:
        text = source.encode(source.text).decode("utf-16")
    except UnicodeDecodeError:
        return None
    return Fix("Save it as UTF-8", [Rewrite(source.path, text)], safe=True)

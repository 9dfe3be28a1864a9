"""Text in a memory file that never reaches the model."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.memory.files import MAX_BYTES, MemoryFile, MemoryKind
from cclint.claude.memory.text import block_comments
from cclint.finding import Edit, Finding, Fix, Rewrite
from cclint.phrases import counted, quoted
from cclint.source import Source, Span

_UNDECODED = "[\udc80-\udcff]+"
_BIG_ENDIAN_MARK = "\udcfe\udcff"
_MISSPELT_CLOSER = r"(?m)(?:--!>|-- >|[-\u2013\u2014]>|--|(?<!-)>)(?=[ \t]*\r?$)"
_ADDRESS = (
    r"<!--\s*(?:IMPORTANT|CRITICAL|NEVER|ALWAYS"
    r"|(?i:(?:note |instructions? )?(?:to|for) (?:the )?(?:claude|ai|agents?|assistant)\b|(?:claude|ai):))"
)


@file_rule("memory-encoding", ERROR, subjects.memory_texts, fix="safe")
def memory_encoding(file: MemoryFile, context: Context) -> Iterator[Finding]:
    source = file.source
    if source.is_utf16 or source.text.startswith(_BIG_ENDIAN_MARK):
        message = "This is saved as UTF-16. Claude Code reads it as UTF-8, so the model gets a NUL after each letter."
        yield Finding(ERROR, source.span(0, 0), message, "Save it as UTF-8.", partial(_resave, source, "utf-16"))
    elif not source.text.isascii() and (first := re.search(_UNDECODED, source.text)):
        lost = counted(len(re.findall(_UNDECODED, source.text)), "place")
        message = f"This is not saved as UTF-8, so in {lost} the model gets \ufffd instead of a letter."
        # Only lone bytes among ASCII suggest the Western code page of Windows.
        western = not re.search("[\udc80-\udcff]{3}|[\x80-\ud7ff]", source.text)
        fix = partial(_resave, source, "cp1252") if western else None
        yield Finding(ERROR, source.span(*first.span()), message, "Save it as UTF-8.", fix)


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
    message = (
        f"A `---` on the first line opens frontmatter, so the {lines} down to the next `---` never reach the model."
    )
    fix = Fix("Remove the first `---`", [Edit(source.span(0, block.start), "")])
    yield Finding(ERROR, source.head, message, "Remove this line.", lambda: fix)


@file_rule("memory-comment-hides-text", ERROR, subjects.memory_texts, fix="unsafe")
def memory_comment_hides_text(file: MemoryFile, context: Context) -> Iterator[Finding]:
    source = file.source
    if not file.is_markdown or not _has_suspect_comment(source):
        return
    for comment in block_comments(source, file.frontmatter.body_start):
        text, opener = comment.text.partition("-->")[0], source.line(comment.position.line)
        if hidden := re.search(r"\n\r?\n(?=[\s\S]*?\S[\s\S]*<!--)", text[:20_000]):
            lost = quoted(text[hidden.end() : text.rindex("<!--")])
            message = f"This comment is not closed, so Claude Code removes all down to the next `-->`: {lost}"
            close = partial(_close, source.span(comment.start, comment.start + hidden.start()))
            yield Finding(ERROR, opener, message, "End it with `-->`.", close)
        elif re.match(_ADDRESS, text.lstrip()) and not re.search(r"(?i)generated|do not edit", text):
            message = "Claude Code removes comments, so the model never gets this instruction."
            marks = [
                source.span(comment.start + m.start(), comment.start + m.end())
                for m in re.finditer(r"<!-- *| *-->", comment.text)
            ]
            uncomment = partial(Fix, "Make it plain text", [Edit(mark, "") for mark in marks])
            yield Finding(WARNING, opener, message, "Write it as plain text.", uncomment)


@project_rule("memory-skipped-for-size", ERROR)
def memory_skipped_for_size(context: Context) -> Iterator[Finding]:
    for session in context.project.sessions:
        for source in session.memory.too_large:
            message = f"Claude Code skips a memory file of over {MAX_BYTES // 2**20} MiB, so none of this loads."
            yield Finding(ERROR, source.span(0, 0), message, "Keep the instructions, and point to the rest.")


def _has_suspect_comment(source: Source) -> bool:
    parts = source.text.split("-->")
    return any(part.count("<!--") > 1 or re.search(_ADDRESS, part) for part in parts[:-1])


def _close(comment: Span) -> Fix:
    """`comment` reaches to the first blank line."""
    source, closer = comment.source, re.search(_MISSPELT_CLOSER, comment.text[4:])
    if closer:
        edit = Edit(source.span(comment.start + 4 + closer.start(), comment.start + 4 + closer.end()), "-->")
    else:
        edit = Edit(source.span(*[comment.start + len(comment.text.rstrip())] * 2), " -->")
    return Fix("Close the comment", [edit])


def _resave(source: Source, encoding: str) -> Fix | None:
    try:
        text = source.encode(source.text).decode(encoding)
    except UnicodeDecodeError:
        return None
    return Fix("Save it as UTF-8", [Rewrite(source.path, text)], safe=encoding == "utf-16")

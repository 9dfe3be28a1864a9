"""Makes JSON of a text that nearly is."""

import json
from bisect import bisect_left

from cclint.edits.json import indent_of, render
from cclint.finding import Edit, Fix
from cclint.source import Span
from cclint.syntax.json import Document


def repair(document: Document, *, safe: bool = False) -> Fix | None:
    """`safe` says that nothing starts or is allowed once the file is read. Comments are kept, under a `"//"` key."""
    root = document.root
    comments = [fault.span for fault in document.faults if fault.kind == "comment"]
    if not document.mends or (comments and root.kind != "object"):
        return None
    removed = set(comments)
    edits = [Edit(_with_its_space(span) if span in removed else span, text) for span, text in document.mends]
    if notes := _notes(document, comments):
        key = next(key for n in range(len(root.members) + 1) if (key := "//" + "/" * n) not in root.fields)
        first = root.members[0] if root.members else None
        if first and first.key_span.position.line > root.span.position.line:
            member = f'\n{indent_of(first)}"{key}": {render(notes, root, indent_of(first))},'
        else:
            member = f'"{key}": {json.dumps(notes, ensure_ascii=False)}{", " if first else ""}'
        edits.insert(0, Edit(root.source.span(root.span.start + 1, root.span.start + 1), member))
    title = 'Make it valid JSON, with the comments under "//"' if notes else "Make it valid JSON"
    return Fix(title, edits, safe and all(fault.kind != "guess" for fault in document.faults))


def _with_its_space(comment: Span) -> Span:
    """A comment with the blanks before it, and its line end if it has the line to itself."""
    source = comment.source
    line_start = source.line_starts[comment.position.line - 1]
    before = source.text[line_start : comment.start].rstrip(" \t")
    rest = source.line(comment.end_position.line)
    if before or source.text[comment.end : rest.end].strip():
        return source.span(line_start + len(before) if before else comment.start, comment.end)
    following = source.line_starts[comment.end_position.line : comment.end_position.line + 1]
    return source.span(line_start, following[0] if following else rest.end)


def _notes(document: Document, comments: list[Span]) -> list[str]:
    """The text of each comment, after the key or item that it stood by."""
    members = list(document.root.walk())[1:]
    starts = [member.key_span.start for member in members]
    notes = []
    for comment in comments:
        text = comment.text[2:-2] if comment.text.startswith("/*") else comment.text.lstrip("/#")
        after = bisect_left(starts, comment.start)
        trails = after > 0 and members[after - 1].key_span.position.line == comment.position.line
        label = "".join(
            f"{near.name or near.string or near.kind}: " for near in members[after - trails : after - trails + 1]
        )
        if text.strip():
            notes.append(label + " ".join(text.split()))
    return notes

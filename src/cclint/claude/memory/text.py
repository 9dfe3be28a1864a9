"""What is left of a memory file once Claude Code has removed frontmatter and comments."""

import re

from cclint.claude.facts import releases
from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import blocks

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_COMMENT_AT_LINE_START = re.compile(r"^ {0,3}<!--", re.MULTILINE)


def sent_text(workspace: Workspace, source: Source) -> str:
    return "".join(span.text for span in sent_spans(workspace, source)).strip()


def sent_spans(workspace: Workspace, source: Source) -> list[Span]:
    """The stretches of the file that the model gets, before trimming."""
    start = workspace.frontmatter(source).body_start
    kept = []
    comments = block_comments(source, start) if releases.COMMENTS_STRIPPED.at(workspace.release) else []
    for comment in comments:
        kept.append(source.span(start, comment.start))
        start = comment.end
    return [*kept, source.span(start, len(source.text))]


@remembered
def block_comments(source: Source, start: int) -> list[Span]:
    """HTML comments that begin a block outside lists. One that stands alone goes with its line end."""
    if "<!--" not in source.text or not _COMMENT_AT_LINE_START.search(source.text, start):
        return []
    found = []
    for kind, span, in_list in blocks(source, start):
        if kind == "html" and not in_list and _COMMENT_AT_LINE_START.match(span.text):
            # Each opener after the last closer would be followed to the end in vain.
            end = source.text.rfind("-->", span.start, span.end) + len("-->")
            comments = [source.span(*match.span()) for match in _COMMENT.finditer(source.text, span.start, end)]
            rest = _COMMENT.sub("", source.text[span.start : end]) + source.text[end : span.end]
            found += comments if rest.strip() or not comments else [span]
    return found

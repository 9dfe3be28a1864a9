"""Whether the passage in which a name stands instructs Claude, or only shows a sample or tells of another time."""

from __future__ import annotations

import re

from cclint.checks.references.instructions import Instructions, around, is_relied_on
from cclint.claude.memory.text import sent_spans
from cclint.claude.workspace import Workspace
from cclint.source import Span
from cclint.syntax.markdown import Element, covers, elements, sections

SHELLS = ("sh", "bash", "shell", "zsh", "console", "powershell", "pwsh")
NO_CODE = ("", "text", "txt", "plain", "plaintext", "tree", "markdown", "md")
_COMMIT_TITLE = r"(?:feat|fix|chore|docs|refactor|test|style|perf|ci|build|revert)(?:\([^()\n]*\))?!?: \w"
_VERDICT = r"[❌🚫⛔✗✘]|(?:good|bad|wrong|incorrect|correct|before|don[\u2019']t|avoid)\b[ *]*:"
# At the start of a line, after its list marker, or of a table's cell.
_STARTS_JUDGED = rf"(?i)(?:^[\s\d.>#/*+✅-]*|\|[ *]*)(?:{_VERDICT})[^|✅→]*$"
SAMPLES = r"(?:examples?|samples?|e\.g\.|exemplos?|ejemplos?|exemples?|beispiele?|пример\w*|示例|예시|例)"
_INTRODUCES_SAMPLES = rf"(?i)\W*(?:(?:\w+ ){{0,2}}{SAMPLES}|(?:example|sample) .{{0,60}}|(?:{_VERDICT}).{{0,60}})\W*"
_OTHER_TIME = (
    r"(?i)\W*(?:(?:(?:change|version|revision|release|update|project|migration|session) ?(?:log|history)|history"
    r"|recent (?:changes|updates|work)|roadmap|milestones?|completed(?: \w+)?|(?:future|planned|proposed)(?: \w+){0,2}"
    r"|(?:removed|deleted|deprecated|retired)(?: \w+)?)\W*(?:\(.*)?|\d{4}-\d\d-\d\d\b.*)"
)
_STAGE_OF_A_PLAN = r"(?i)\b(?:phase|milestone|sprint) \d"
_COLUMN_OF_DONTS = (
    r"(?i)\W*(?:[❌🚫]|(?:old|before|legacy|previous|deprecated|bad|wrong|don[\u2019']t|avoid|instead of)\b)"
)
_RECORD = r"(?i)[\s*+-]*(?:\[x\] |\[?\d{4}-\d\d-\d\d\b)"  # a task that is done, or a dated entry


def instructs(workspace: Workspace, file: Instructions, span: Span) -> bool:
    """This parses the file, so ask only about a name that is known to be missing."""
    if file.is_memory and not covers(sent_spans(workspace, span.source), span.start):
        return False
    blocks = _blocks_at(span)
    is_in_paragraph = bool(blocks) and blocks[-1].kind == "paragraph"
    if not is_relied_on(span, blocks[-1].span if is_in_paragraph else None):
        return False
    is_among_donts = re.match(_COLUMN_OF_DONTS, column_heading(span))
    return not (_tells_of_another_time(file, span) or _is_sample(file, span, blocks) or is_among_donts)


def column_heading(span: Span) -> str:
    """Empty outside a table."""
    table = next((block.span for block in _blocks_at(span) if block.kind == "table"), None)
    if table is None:
        return ""
    rows = span.source.text[table.start : span.start].split("\n")
    return next(iter(rows[0].split("|")[rows[-1].count("|") :]), "")


def language_at(span: Span) -> str | None:
    """That of the fenced block which holds it, if one does."""
    return _language(_blocks_at(span))


def _tells_of_another_time(file: Instructions, span: Span) -> bool:
    # The title of the whole file names its subject, as that of a skill that writes changelogs does.
    titles = [one.title for one in sections(span.source) if one.level > 1 and covers([one.span], span.start)]
    # In a skill or an agent, a phase is a step of the work.
    is_plan = file.is_memory and any(re.search(_STAGE_OF_A_PLAN, title) for title in titles)
    is_past = any(re.fullmatch(_OTHER_TIME, title) for title in titles) or re.match(_RECORD, around(span)[0])
    return is_plan or bool(is_past)


def _is_sample(file: Instructions, span: Span, blocks: list[Element]) -> bool:
    before, language = around(span)[0], _language(blocks)
    if re.search(_STARTS_JUDGED, before) or re.search(rf"""[`"']{_COMMIT_TITLE}[^`"']*$""", before):
        return True
    if language in SHELLS:  # a sample of a command is still there to be run
        return False
    if language in NO_CODE and re.match(rf".*\n\s*{_COMMIT_TITLE}", blocks[-1].span.text):
        return True
    # Skills and agents show the report that they are to write as a block of Markdown, and dialogues between tags.
    earlier = span.source.text[: span.start]
    if not file.is_memory and (
        language in ("markdown", "md") or earlier.rfind("<example") > earlier.rfind("</example")
    ):
        return True
    parts = (block for block in blocks if block.kind in ("fence", "bullet_list", "ordered_list"))
    return any(re.fullmatch(_INTRODUCES_SAMPLES, _line_above(part.span)) for part in parts)


def _blocks_at(span: Span) -> list[Element]:
    """The outermost first."""
    return [block for block in elements(span.source, 0) if covers([block.span], span.start)]


def _language(blocks: list[Element]) -> str | None:
    """None outside fenced code."""
    return blocks[-1].token.info.strip().lower().partition(" ")[0] if blocks and blocks[-1].kind == "fence" else None


def _line_above(block: Span) -> str:
    return block.source.text[max(block.start - 300, 0) : block.start].rstrip().rpartition("\n")[2]

"""Instructions that have outlived their own date."""

from collections.abc import Iterator
from datetime import date

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, SUSPECTED, WARNING, Context, file_rule
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.text import sent_text
from cclint.cost.tokens import count_tokens
from cclint.finding import Finding, Impact
from cclint.phrases import counted
from cclint.source import Source
from cclint.syntax.expiry import expiries


@file_rule("instruction-expired", WARNING, subjects.memory_files)
def instruction_expired(file: MemoryFile, context: Context) -> Iterator[Finding]:
    if not file.is_markdown:
        return
    workspace, reported_to = context.workspace, 0
    for marker, day, block, is_whole in expiries(file.source, file.frontmatter):
        if day >= date.fromtimestamp(workspace.now) or marker.start < reported_to:
            continue
        tokens = count_tokens(sent_text(workspace, Source(file.path, block.text)))
        if not tokens:
            continue
        reported_to = block.end
        at_start = any(file in session.memory.at_start for session in context.project.sessions)
        when = "on every request" if at_start else "once the file has loaded"
        message = (
            f"This instruction expired on {day}, and Claude still gets it: about {counted(tokens, 'token')} {when}."
        )
        remedy, impact = "Remove it, or give it a new date.", Impact.FULL if is_whole else ADVICE
        yield Finding(SUSPECTED, marker, message, remedy, tokens=tokens if at_start else 0, impact=impact)

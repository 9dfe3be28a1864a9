"""Instructions that have outlived their own date."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import NOTE, WARNING, Context, file_rule
from cclint.claude.facts import releases
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.text import sent_text
from cclint.cost.tokens import count_tokens
from cclint.finding import Finding
from cclint.fixes import cost as fixes
from cclint.phrases import counted
from cclint.source import Source
from cclint.syntax.expiry import expiries


@file_rule("instruction-expired", WARNING, subjects.memory_files, fix="unsafe")
def instruction_expired(file: MemoryFile, context: Context) -> Iterator[Finding]:
    workspace, reported_to = context.workspace, 0
    for marker, day, block, is_sure in expiries(file.source, file.frontmatter) if file.is_markdown else ():
        if day >= date.fromtimestamp(workspace.now) or marker.start < reported_to:
            continue
        tokens = count_tokens(sent_text(workspace, Source(file.path, block.text)))
        if not tokens:
            continue
        reported_to = block.end
        at_start = any(file in session.memory.at_start for session in context.project.sessions)
        when = "on every request" if at_start else "once the file has loaded"
        message = (
            f"This instruction ran out on {day}, and Claude still gets it: about {counted(tokens, 'token')} {when}."
        )
        can_fix = is_sure and releases.COMMENTS_STRIPPED.at(workspace.release)
        yield Finding(
            WARNING if is_sure else NOTE,
            marker,
            message,
            "Remove it, or give it a new date.",
            partial(fixes.comment_out, block) if can_fix else None,
            tokens=tokens if at_start else 0,
        )

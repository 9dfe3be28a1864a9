"""Streams transcripts into a summary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from cclint.claude.workspace import Workspace
from cclint.cost.period import ALL_TIME, Period
from cclint.cost.prices import Prices
from cclint.cost.transcripts.find import Transcript, find_transcripts
from cclint.cost.usage import Usage
from cclint.files import paths
from cclint.files.stream import stream_lines

_PROGRESS_STEP = 2**22


def project_usage(workspace: Workspace, prices: Prices, handoff_tokens: int) -> Usage:
    """All that is on record for this project: nothing, unless the workspace includes the home scope.

    The transcripts are read once for all callers, and again only when one of them changes.
    """
    by_project = _last_read(find_transcripts(workspace, False), prices, handoff_tokens)
    return next(iter(by_project.values()), None) or Usage(prices, handoff_tokens)


def read_usage(
    transcripts: Sequence[Transcript],
    prices: Prices,
    handoff_tokens: int,
    period: Period = ALL_TIME,
    advance: Callable[[int], None] = lambda size: None,
) -> dict[str, Usage]:
    """By project. `advance` is told of the bytes as they are read."""
    by_project = {project: Usage(prices, handoff_tokens) for project in sorted({one.project for one in transcripts})}
    if not transcripts:
        return by_project
    from cclint.cost.transcripts.conversation import Conversation
    from cclint.cost.transcripts.ledger import Ledger
    from cclint.cost.transcripts.records import parse_record

    ledger = Ledger(by_project[transcripts[0].project], period)
    for transcript in transcripts:
        usage = ledger.usage = by_project[transcript.project]
        conversation, untold = Conversation(ledger, paths.stem(transcript.path), transcript.modified), 0
        try:
            for line in stream_lines(transcript.path):
                if record := parse_record(line):
                    conversation.follow(record)
                elif line.strip():
                    usage.skipped["torn"] += 1
                if (untold := untold + len(line)) > _PROGRESS_STEP:
                    advance(untold)
                    untold = 0
        except OSError:
            usage.skipped["unreadable"] += 1
        conversation.close()
        advance(untold)
    return by_project


_last_read = lru_cache(maxsize=1)(read_usage)

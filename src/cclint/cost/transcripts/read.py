"""Streams transcripts into a summary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from cclint.claude.workspace import Workspace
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
    return _last_read(find_transcripts(workspace, False), prices, handoff_tokens)


def read_usage(
    transcripts: Sequence[Transcript],
    prices: Prices,
    handoff_tokens: int,
    since: float = 0.0,
    advance: Callable[[int], None] = lambda size: None,
) -> Usage:
    """Counts what happened from the time `since` on. `advance` is told of the bytes as they are read."""
    usage = Usage(prices, handoff_tokens)
    if not transcripts:
        return usage
    from cclint.cost.transcripts.conversation import Conversation
    from cclint.cost.transcripts.ledger import Ledger
    from cclint.cost.transcripts.records import parse_record

    ledger = Ledger(usage, since)
    for transcript in transcripts:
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
    return usage


_last_read = lru_cache(maxsize=1)(read_usage)

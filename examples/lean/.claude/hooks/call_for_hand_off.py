"""Calls for a hand-off, once, when the conversation passes 200,000 tokens."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

MOST_TOKENS = 200_000
TAIL_BYTES = 2_000_000
COUNTERS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def latest_size(transcript: str) -> int:
    """The tokens of the latest request that the transcript has on record."""
    with suppress(FileNotFoundError), open(transcript, "rb") as file:
        file.seek(max(os.path.getsize(transcript) - TAIL_BYTES, 0))
        for line in reversed(file.readlines()):
            with suppress(ValueError, KeyError, TypeError):  # a line that is cut, or is no response
                usage = json.loads(line)["message"]["usage"]
                return sum(usage.get(counter) or 0 for counter in COUNTERS)
    return 0


event = json.load(sys.stdin)
called = Path(os.environ["CLAUDE_PROJECT_DIR"], ".claude/scratch", f"{event['session_id']}.hand-off")

if "agent_id" not in event and not called.exists() and latest_size(event["transcript_path"]) > MOST_TOKENS:
    called.parent.mkdir(exist_ok=True)
    called.touch()
    text = f"This session has passed {MOST_TOKENS:,} tokens. Finish the step in hand, then use the hand-off skill."
    json.dump({"hookSpecificOutput": {"hookEventName": "PostToolBatch", "additionalContext": text}}, sys.stdout)

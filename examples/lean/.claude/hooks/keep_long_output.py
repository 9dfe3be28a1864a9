"""Keeps long command output in a file, and hands the model a pointer in its place."""

import json
import os
import sys
from pathlib import Path

MOST_CHARACTERS = 6_000  # about 2,000 tokens

event = json.load(sys.stdin)
result = event["tool_response"]
output = result.get("stdout", "") + result.get("stderr", "")

# Claude Code keeps the very longest output in a file by itself.
if len(output) > MOST_CHARACTERS and not result.get("persistedOutputPath") and not result.get("isImage"):
    log = Path(os.environ["CLAUDE_PROJECT_DIR"], ".claude/scratch", f"{event['tool_use_id']}.log")
    log.parent.mkdir(exist_ok=True)
    log.write_text(output, "utf-8", "replace")
    pointer = f"The command succeeded. Its {len(output.splitlines()):,} lines are in {log}. Search that file."
    replaced = {**result, "stdout": pointer, "stderr": ""}
    json.dump({"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": replaced}}, sys.stdout)

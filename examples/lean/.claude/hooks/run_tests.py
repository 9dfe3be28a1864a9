"""Runs the tests once, when Claude stops. It says nothing unless they fail."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-B", "-m", "unittest", "discover", "--start-directory", "tests"]
MOST_CHARACTERS = 3_000

# Claude has been sent back once already, and a test that it cannot fix must not hold it for ever.
if json.load(sys.stdin).get("stop_hook_active"):
    sys.exit(0)

tests = subprocess.run(COMMAND, cwd=os.environ["CLAUDE_PROJECT_DIR"], capture_output=True, text=True, errors="replace")
if tests.returncode:
    print(f"The tests fail:\n{(tests.stdout + tests.stderr)[-MOST_CHARACTERS:]}", file=sys.stderr)
    sys.exit(2)

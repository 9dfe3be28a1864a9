import json
import os
import subprocess
import sys
from pathlib import Path

from support import needs_program

HANDLER = {"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/done.sh'}


@needs_program("nvim")
def test_in_real_neovim(sandbox):
    sandbox.write(
        {
            ".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": [HANDLER]}]}}),
            ".claude/settings.local.json": '{"language": "😀",}\n',
            ".claude/hooks/done.sh": "true\n",
            ".claude/skills/a/SKILL.md": "---\ndescription: Short.\n---\nBody.\n",
        }
    )
    done = subprocess.run(
        ["nvim", "--clean", "-n", "--headless", "-l", Path(__file__).with_name("neovim.lua"), sys.executable],
        env={name: value for name, value in os.environ.items() if not name.startswith("XDG_")},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr

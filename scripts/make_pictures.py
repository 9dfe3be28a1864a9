"""Takes the manual's pictures of the terminal and of the report, in Chromium."""

import io
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import DIMMED_MONOKAI
from rich.text import Text

from conformance.cases import REPOSITORY, Tree
from scripts.demo import Stage, stage

IMAGES = REPOSITORY / "docs/images"
WIDTH = 1070
GUARD = """#!/bin/bash
if jq -r .tool_input.command | grep -q 'push --force'; then
  echo "No forced pushes." >&2
  exit 1
fi
"""
HANDLER = {"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/.claude/guard.sh'}
SETTINGS = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [HANDLER]}]}}
FAULTY = {
    ".claude/guard.sh": {"text": GUARD, "executable": True},
    ".claude/settings.json": json.dumps(SETTINGS, indent=2),
    ".claude/rules/api.md": "---\nglobs: src/api/**\n---\nValidate every request body with zod.\n",
    "src/api/orders.ts": "",
}


def cclint(staged: Stage, *arguments: str) -> str:
    command, environment = [sys.executable, "-m", "cclint", *arguments], staged.environment | {"FORCE_COLOR": "1"}
    return subprocess.run(command, cwd=staged.project, env=environment, capture_output=True, text=True).stdout


def terminal(folder: Path) -> str:
    tree = Tree.create(folder)
    tree.write(FAULTY)
    console = Console(record=True, width=120, file=io.StringIO())
    console.print(Text.from_ansi(f"$ cclint\n{cclint(Stage(*tree))}".rstrip()))
    page = '<pre style="background:{background};color:{foreground};padding:1em;font:14px/1.3 monospace">{code}</pre>'
    return console.export_html(theme=DIMMED_MONOKAI, inline_styles=True, code_format=page)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.set_content(terminal(Path(scratch, "faulty")))
        page.locator("pre").screenshot(path=IMAGES / "terminal.png")
        report = Path(scratch, "report.html")
        cclint(stage(Path(scratch, "demo")), "report", "--user", "--output", str(report))
        page.goto(report.as_uri())
        bottom = page.locator(".map.wide").evaluate("map => map.getBoundingClientRect().bottom")
        page.screenshot(
            path=IMAGES / "report.png", full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom + 6}
        )


if __name__ == "__main__":
    main()

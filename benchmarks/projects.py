"""Generates projects of a given size. The same size gives the same files."""

from __future__ import annotations

import json
import random
import subprocess
from pathlib import Path
from typing import NamedTuple

from conformance.cases import Tree

WORDS = """
the a each every before after with without run check keep write read build test review deploy migrate release
schema query handler request token cache branch commit service module config error log user order price queue
"""
GUARD = """#!/usr/bin/env bash
command=$(jq -r '.tool_input.command')
if echo "$command" | grep -q 'git push --force'; then
  echo "No forced pushes." >&2
  exit 2
fi
"""
SETTINGS = {
    "permissions": {"allow": ["Bash(npm test *)", "Bash(git diff *)"], "deny": ["Read(./.env)"]},
    "hooks": {
        "PreToolUse": [
            {"matcher": "Bash", "hooks": [{"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/.claude/guard.sh'}]}
        ]
    },
}


class Size(NamedTuple):
    skills: int = 5
    lines: int = 100  # of CLAUDE.md
    files: int = 500  # that are no configuration
    node_modules: int = 0  # files in it
    commits: int = 0


def generate(root: Path, size: Size) -> Path:
    """One skill in five has a description that is too long, so that there is something to report."""
    chance, tree = random.Random(0), Tree.create(root)

    def sentence() -> str:
        return " ".join(chance.choices(WORDS.split(), k=chance.randint(6, 14))).capitalize() + "."

    def document(lines: int) -> str:
        shapes = ("## {}\n", "{}\n", "- {}", "- {} See `src/main.py`.", "- {}\n", "```sh\n# {}\nnpm test\n```\n")
        text = "\n".join(shapes[number % len(shapes)].format(sentence()) for number in range(lines))
        return "\n".join(text.split("\n")[:lines]) + "\n"

    tree.write({"CLAUDE.md": document(size.lines), ".gitignore": "node_modules/\n"})
    tree.write({".claude/settings.json": json.dumps(SETTINGS, indent=2)})
    tree.write({".claude/guard.sh": {"text": GUARD, "executable": True}})
    for number in range(size.skills):
        description = " ".join(sentence() for _ in range(2 if number % 5 else 7))
        text = f"---\nname: skill-{number}\ndescription: {description}\n---\n{document(120)}"
        tree.write({f".claude/skills/skill-{number}/SKILL.md": text})
    for folder, count in (("src", size.files), ("node_modules", size.node_modules)):
        for number in range(count):
            tree.write({f"{folder}/part-{number // 50}/file-{number}.js": ""})
    if size.commits:
        _add_history(tree.project, size, chance)
    return tree.project


def _add_history(project: Path, size: Size, chance: random.Random) -> None:
    """Each commit changes three files, and one in ten also moves one. CLAUDE.md names some of them from the start."""

    def git(*arguments: str, stdin: str = "") -> None:
        identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.com")
        subprocess.run(["git", *identity, *arguments], cwd=project, input=stdin.encode(), check=True)

    files = [f"src/part-{number // 50}/file-{number}.js" for number in range(size.files)]
    with (project / "CLAUDE.md").open("a") as memory:
        memory.writelines(f"- Read `{path}`.\n" for path in files[:20])
    git("add", "--all")
    git("commit", "--quiet", "--message", "Start")
    git("branch", "--move", "--force", "start")
    stream = ["reset refs/heads/grown\nfrom refs/heads/start\n"]
    for number in range(size.commits):
        stream.append(f"commit refs/heads/grown\ncommitter bench <bench@example.com> {number} +0000\ndata 0\n")
        stream += (f"M 644 inline {path}\ndata <<END\n{path} {number}\nEND\n" for path in chance.sample(files, 3))
        if number % 10 == 0:
            index = chance.randrange(len(files))
            old, files[index] = files[index], f"src/part-{index // 50}/moved-{number}.js"
            stream.append(f"R {old} {files[index]}\n")
    git("fast-import", "--quiet", stdin="".join(stream))
    git("checkout", "--quiet", "grown")

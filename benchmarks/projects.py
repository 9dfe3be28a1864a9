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


class Size(NamedTuple):
    skills: int = 5
    lines: int = 100  # of CLAUDE.md
    files: int = 500  # that are no configuration
    node_modules: int = 0  # files in it
    commits: int = 0
    path_rules: int = 0  # each with 20 files of its own
    stale_memories: int = 0
    allow_rules: int = 0  # and a tenth as many ask rules with a wildcard
    malformed_hooks: int = 0
    script_hooks: int = 0  # each with a script of its own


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
    tree.write({".claude/settings.json": json.dumps(_settings(size), indent=2)})
    tree.write({".claude/guard.sh": {"text": GUARD, "executable": True}})
    for number in range(size.skills):
        description = " ".join(sentence() for _ in range(2 if number % 5 else 7))
        text = f"---\nname: skill-{number}\ndescription: {description}\n---\n{document(120)}"
        tree.write({f".claude/skills/skill-{number}/SKILL.md": text})
    for folder, count in (("src", size.files), ("node_modules", size.node_modules)):
        for number in range(count):
            tree.write({f"{folder}/part-{number // 50}/file-{number}.js": ""})
    for number in range(size.script_hooks):
        tree.write({f".claude/guard-{number}.sh": {"text": GUARD, "executable": True}})
    for number in range(size.path_rules):
        patterns = [f"packages/name-{number}/**/*.ts", f"**/*.kind-{number}", f"packages/name-{number}/test/**"]
        tree.write({f".claude/rules/rule-{number}.md": f"---\npaths: {json.dumps(patterns)}\n---\n{document(10)}"})
        tree.write({f"packages/name-{number}/src/file-{file}.ts": "" for file in range(20)})
    if size.stale_memories:
        folder, names = "~/.claude/projects/@SLUG@/memory", [f"topic-{n}.md" for n in range(size.stale_memories)]
        tree.write({f"{folder}/MEMORY.md": "".join(f"- [A topic]({name}): {sentence()}\n" for name in names)})
        tree.write({f"{folder}/{name}": {"text": document(5), "days_old": 90} for name in names})
    if size.commits:
        _add_history(tree.project, size, chance)
    return tree.project


def _settings(size: Size) -> object:
    def guard(name: str) -> object:
        return {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/.claude/{name}.sh'}],
        }

    allowed = [f"Bash(npm run task-{number})" for number in range(size.allow_rules)]
    asked = [f"Bash(npm run deploy-{number} *)" for number in range(size.allow_rules // 10)]
    guards = [guard(f"guard-{number}") for number in range(size.script_hooks)]
    malformed = [{"matcher": "Bash", "command": f"echo {number}"} for number in range(size.malformed_hooks)]
    return {
        "permissions": {
            "allow": ["Bash(npm test *)", "Bash(git diff *)", *allowed],
            "ask": asked,
            "deny": ["Read(./.env)"],
        },
        "hooks": {"PreToolUse": [guard("guard"), *guards, *malformed]},
    }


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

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
    deny_rules: int = 0  # each for a secret file that is there, beside as many commands
    expectations: int = 0  # about the allow rules, the deny rules and the path rules, which must be as many
    lost_paths: int = 0  # files that CLAUDE.md names and a commit moved
    plugins: int = 0  # each with a skill and an agent
    subprojects: int = 0  # each with memory and settings of its own
    changed: bool = False  # whether the permission rules have all been replaced since the last commit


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
        tree.write({f"{folder}/part-{number // 50}/file-{number}.js": "" for number in range(count)})
    tree.write({f".claude/guard-{n}.sh": {"text": GUARD, "executable": True} for n in range(size.script_hooks)})
    for number in range(size.path_rules):
        patterns = [f"packages/name-{number}/**/*.ts", f"**/*.kind-{number}", f"packages/name-{number}/test/**"]
        tree.write({f".claude/rules/rule-{number}.md": f"---\npaths: {json.dumps(patterns)}\n---\n{document(10)}"})
        tree.write({f"packages/name-{number}/src/file-{file}.ts": "" for file in range(20)})
    if size.stale_memories:
        folder, names = "~/.claude/projects/@SLUG@/memory", [f"topic-{n}.md" for n in range(size.stale_memories)]
        tree.write({f"{folder}/MEMORY.md": "".join(f"- [A topic]({name}): {sentence()}\n" for name in names)})
        tree.write({f"{folder}/{name}": {"text": document(5), "days_old": 90} for name in names})
    tree.write({f"secrets/{number}/.env": "" for number in range(size.deny_rules)})
    tree.write({f"apps/app-{number}/CLAUDE.md": document(10) for number in range(size.subprojects)})
    tree.write({f"apps/app-{n}/.claude/settings.json": '{"model": "sonnet"}' for n in range(size.subprojects)})
    for number in range(size.plugins):
        tree.write(_plugin(f"plugin-{number}", sentence()))
    if size.expectations:
        tree.write({".cclint.toml": _expectations(size.expectations)})
    _add_past(tree, size, chance)
    return tree.project


def _add_past(tree: Tree, size: Size, chance: random.Random) -> None:
    if size.lost_paths:
        _lose_paths(tree, size.lost_paths)
    if size.commits:
        _add_history(tree.project, size, chance)
    if size.changed:
        settings = tree.path(".claude/settings.json")
        _commit(tree.project)
        settings.write_text(settings.read_text().replace("task-", "job-").replace("secrets/", "private/"))


def _plugin(name: str, description: str) -> dict[str, str]:
    body = f"description: {description}\n---\nCall `subagent_type: {name}:helper`.\n"
    return {
        f"plugins/{name}/.claude-plugin/plugin.json": json.dumps({"name": name}),
        f"plugins/{name}/skills/work/SKILL.md": f"---\n{body}",
        f"plugins/{name}/agents/helper.md": f"---\nname: helper\n{body}",
    }


def _expectations(count: int) -> str:
    allowed = json.dumps([f"Bash(npm run task-{number})" for number in range(count)])
    denied = json.dumps([f"Read(secrets/{number}/.env)" for number in range(count)])
    loads = (f'"packages/name-{n}/src/file-0.ts" = [".claude/rules/rule-{n}.md"]' for n in range(count))
    return "\n".join(["[expect]", f"allow = {allowed}", f"deny = {denied}", "[expect.loads]", *loads])


def _lose_paths(tree: Tree, count: int) -> None:
    names = [f"old/part-{number}/file.js" for number in range(count)]
    tree.write({name: name for name in names})
    tree.write({"CLAUDE.md": "".join(f"- Read `{name}`.\n" for name in names)})
    _commit(tree.project)
    for number, name in enumerate(names):
        tree.path(name).rename(tree.path(f"old/part-{number}/moved.js"))
    _commit(tree.project)


def _git(project: Path, *arguments: str, stdin: str = "") -> None:
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0")
    subprocess.run(["git", *identity, *arguments], cwd=project, input=stdin.encode(), check=True)


def _commit(project: Path) -> None:
    _git(project, "add", "--all")
    _git(project, "commit", "--quiet", "--allow-empty", "--message", "Change")


def _settings(size: Size) -> object:
    def guard(name: str) -> object:
        return {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/.claude/{name}.sh'}],
        }

    allowed = [f"Bash(npm run task-{number})" for number in range(size.allow_rules)]
    asked = [f"Bash(npm run deploy-{number} *)" for number in range(size.allow_rules // 10)]
    denied = [rule for n in range(size.deny_rules) for rule in (f"Read(./secrets/{n}/**)", f"Bash(tool-{n} drop *)")]
    guards = [guard(f"guard-{number}") for number in range(size.script_hooks)]
    malformed = [{"matcher": "Bash", "command": f"echo {number}"} for number in range(size.malformed_hooks)]
    return {
        "permissions": {
            "allow": ["Bash(npm test *)", "Bash(git diff *)", *allowed],
            "ask": asked,
            "deny": ["Read(./.env)", *denied],
        },
        "hooks": {"PreToolUse": [guard("guard"), *guards, *malformed]},
    }


def _add_history(project: Path, size: Size, chance: random.Random) -> None:
    """Each commit changes three files, and one in ten also moves one. CLAUDE.md names some of them from the start."""
    files = [f"src/part-{number // 50}/file-{number}.js" for number in range(size.files)]
    with (project / "CLAUDE.md").open("a") as memory:
        memory.writelines(f"- Read `{path}`.\n" for path in files[:20])
    _commit(project)
    _git(project, "branch", "--move", "--force", "start")
    stream = ["reset refs/heads/grown\nfrom refs/heads/start\n"]
    for number in range(size.commits):
        stream.append(f"commit refs/heads/grown\ncommitter bench <bench@example.com> {number} +0000\ndata 0\n")
        stream += (f"M 644 inline {path}\ndata <<END\n{path} {number}\nEND\n" for path in chance.sample(files, 3))
        if number % 10 == 0:
            index = chance.randrange(len(files))
            old, files[index] = files[index], f"src/part-{index // 50}/moved-{number}.js"
            stream.append(f"R {old} {files[index]}\n")
    _git(project, "fast-import", "--quiet", stdin="".join(stream))
    _git(project, "checkout", "--quiet", "grown")

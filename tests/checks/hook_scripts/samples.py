"""Hooks in the many styles that people write.

Each sample in a `.txt` file beside this one starts with `== name | event matcher | language command | rule level`.
In the command, `{}` starts the script. An `inline` sample is the command itself.
"""

import json
from pathlib import Path
from typing import NamedTuple

from cclint.engine.registry import rule_modules, rules_in

SETTINGS = ".claude/settings.json"
RULES = [rule.id for modules in rule_modules() if ".hook_scripts." in modules.names[0] for rule in rules_in(modules)]
_RUNNERS = {"sh": "bash", "py": "python3", "js": "node"}


class Sample(NamedTuple):
    name: str
    text: str
    on: str
    how: str
    files: dict
    expected: list[tuple[str, ...]]


def hook(text, on="PreToolUse Bash", how="sh", **script):
    """The files of a project with one hook. `script` is more keys for its script's content."""
    (event, _, matcher), (language, _, command) = on.partition(" "), how.partition(" ")
    files = {}
    if language == "inline":
        command = text.strip()
    else:
        path = f".claude/hooks/hook.{language}"
        files[path] = {"text": text, "executable": text.startswith("#!"), **script}
        command = (command or "{}").replace("{}", f'{_RUNNERS[language]} "$CLAUDE_PROJECT_DIR/{path}"')
    group = {**({"matcher": matcher} if matcher else {}), "hooks": [{"type": "command", "command": command}]}
    settings = {event: group["hooks"][0]} if event == "statusLine" else {"hooks": {event: [group]}}
    return {SETTINGS: json.dumps(settings, indent=2) + "\n", **files}


def samples(name):
    found = []
    for block in f"\n{Path(__file__).with_name(name).read_text('utf-8')}".split("\n== ")[1:]:
        head, _, text = block.partition("\n")
        name, on, how, *expected = head.split(" | ")
        text = text.rstrip("\n") + "\n"
        found.append(Sample(name, text, on, how, hook(text, on, how), [tuple(one.split()) for one in expected]))
    return found

"""Times cclint on files made to be slow, each as large as cclint reads a file of its kind.

    python -m benchmarks.hostile [--all-commands] [PATTERN...]

A pattern such as `settings-*` picks inputs by name. docs/limits.md states the caps.
"""

from __future__ import annotations

import json
import sys
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.measure import measure
from cclint.claude.skills import files as skills
from cclint.files.view import MAX_FILE_BYTES, MAX_TEXT_BYTES

MOST_SECONDS, MOST_MEGABYTES = 20, 1024
COMMANDS = (
    ("check",),
    ("check", "--format", "sarif"),
    ("check", "--diff", "--unsafe-fixes"),
    ("context",),
    ("report", "--output", "-"),
)
# A limit may turn the largest file away at once, so the worst case can be a smaller one.
UNDER_A_LIMIT = (900_000, 190_000, 60_000)
SETTINGS = ".claude/settings.json"


class Input(NamedTuple):
    """One file: `unit` again and again between `head` and `tail`, with `@N@` counting up."""

    path: str
    head: str
    unit: str
    tail: str = ""
    size: int = MAX_FILE_BYTES

    def write(self, root: Path, size: int | None = None) -> None:
        room = min(size or self.size, self.size) - len((self.head + self.tail).encode())
        times = room // len(self.unit.replace("@N@", "0" * 7).encode())
        units = (self.unit.replace("@N@", f"{n:07}") for n in range(times))
        body = "".join(units) if "@N@" in self.unit else self.unit * times
        files = {".claude/.keep": "", "docs/a.md": "A\n", self.path: self.head + body + self.tail}
        if self.path.startswith("guard."):
            runner = {"sh": "bash", "py": "python3", "js": "node"}[self.path[-2:]]
            command = json.dumps(f'{runner} "$CLAUDE_PROJECT_DIR/{self.path}"')
            files[SETTINGS] = _HOOKS + _HOOK[:-1] + command + "}]}]}}"
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())


_HOOKS = '{"hooks":{"PreToolUse":['
_HOOK = '{"hooks":[{"type":"command","command":"'
_PROSE = {
    "word": "a",
    "spaces": " ",
    "blank-lines": "\n",
    "lines": "Keep rule @N@.\n",
    "chinese": "漢字",
    "imports": "@docs/@N@.md\n",
    "imports-on-a-line": "@docs/a.md, ",
    "at-signs": "@",
    "headings": "## Part @N@\n",
    "backticks": "` ``",
    "paths": "`docs/@N@.md` ",
    "fences": "```\n@docs/a.md\n",
    "links": "[a](docs/@N@.md)\n",
    "brackets": "[",
    "quotes": "> - @a ",
    "comments": "<!-- ",
    "suppressions": "<!-- cclint: ignore[import-missing] -->\n",
    "secrets": "token=a1B2c3D4e5F6g7H8@N@ ",
    "invisible": "a\u202e",
    "expansions": "!`ls` $1 ${CLAUDE_@N@} ",
}
_FIELDS = {
    "keys": ("", "key@N@: 1\n", ""),
    "repeated-keys": ("", "name: a\n", ""),
    "repairs": ("", "a: b: c\n", ""),
    "nesting": ("a: ", "[", "\n"),
    "aliases": ("a: &a [1, 2]\nb:\n", "- *a\n", ""),
    "description": ("description: ", "Use it. ", "\n"),
    "tools": ("allowed-tools: &a ", "Bash(a@N@ ", "\ntools: *a\n"),
    "braces": ('paths: "', "{a,b}", '"\n'),
    "stars": ('paths: "', "*a", 'b"\n'),
    "globs": ("paths:\n", "- a@N@/*\n", ""),
}
_JSON = {
    "nesting": ("", "[", ""),
    "numbers": ('{"a":[', "0,", "0]}"),
    "keys": ("{", '"key@N@":1,', '"a":1}'),
    "repeated-keys": ("{", '"env":{},', '"a":1}'),
    "comments": ("{", "//\n", "}"),
    "blank-lines": ("{", "\n", ",}"),
    "string": ('{"a":"', "\\n", '"}'),
}
_SETTINGS = {
    "rules": ('{"permissions":{"deny":["Bash(rm *)"],"allow":[', '"Bash(a@N@ *)",', '"Read"]}}'),
    "denials": ('{"permissions":{"allow":["Bash(rm *)"],"deny":[', '"Read(/a@N@/**)",', '"Read"]}}'),
    "faulty-rules": ('{"permissions":{"deny":[', '"bash(a@N@)",', '"Read"]}}'),
    "rule-stars": ('{"permissions":{"allow":["Bash(' + "a" * 60 + ')"],"deny":["Bash(', "*a", 'b)"]}}'),
    "secrets": ('{"env":{', '"A@N@_TOKEN":"a1B2c3D4e5F6g7H8@N@",', '"A":"1"}}'),
    "hooks": (_HOOKS, _HOOK + './@N@.sh"}]},', "{}]}}"),
    "matcher": (_HOOKS + '{"matcher":"', "(.*)*", 'x",' + _HOOK[1:] + 'true"}]}]}}'),
    "command": (_HOOKS + _HOOK, "echo $A | cat; ", '"}]}]}}'),
    "command-nesting": (_HOOKS + _HOOK, "$(", '"}]}]}}'),
}
_SCRIPTS = {
    "sh-branches": 'if [ "$A" = @N@ ]; then echo no; exit 1; fi\n',
    "sh-nesting": "if a; then ",
    "sh-chain": "a && ",
    "sh-doubling": 'A="x$A$A"\n',
    "py-branches": "if a == '@N@': print('no'); exit(1)\n",
    "py-chain": "a + ",
    "py-doubling": "a = 'x'\n" + "a = a + a\n" * 99,
    "js-branches": "if (a == '@N@') process.exit(1);\n",
    "js-nesting": "[",
}


def inputs() -> Iterator[tuple[str, Input]]:
    front = "---\nname: a\ndescription: A.\n---\n"
    markdown = {
        "memory": (".claude/rules/a.md", "", 4 * 2**20),
        "skill": (".claude/skills/a/SKILL.md", front, skills.MAX_BYTES),
        "agent": (".claude/agents/a.md", front, MAX_FILE_BYTES),
    }
    for kind, (path, head, size) in markdown.items():
        for name, unit in _PROSE.items():
            yield f"{kind}-{name}", Input("CLAUDE.md" if kind == "memory" else path, head, unit, size=size)
        for name, (head, unit, tail) in _FIELDS.items():
            yield f"{kind}-field-{name}", Input(path, f"---\nname: a\n{head}", unit, f"{tail}---\nA\n", size)
    for kind, path in {"settings": SETTINGS, "mcp": ".mcp.json", "plugin": ".claude-plugin/plugin.json"}.items():
        yield from ((f"{kind}-{name}", Input(path, *parts)) for name, parts in _JSON.items())
    yield from ((f"settings-{name}", Input(SETTINGS, *parts)) for name, parts in _SETTINGS.items())
    yield from ((f"script-{name}", Input(f"guard.{name[:2]}", "", unit)) for name, unit in _SCRIPTS.items())
    yield "mcp-servers", Input(".mcp.json", '{"mcpServers":{', '"a@N@":{"url":"${A"},', '"a":{}}}')
    yield "plugin-paths", Input(".claude-plugin/plugin.json", '{"name":"a","agents":[', '"a@N@",', '"a"]}')
    entry = '{"name":"a@N@","source":"./@N@"},'
    yield "marketplace-entries", Input(".claude-plugin/marketplace.json", '{"name":"a","plugins":[', entry, "{}]}")
    yield "gitignore-lines", Input(".gitignore", "", "a@N@*\n")
    yield "cclint-patterns", Input(".cclint.toml", "exclude = [", '"a@N@*",', "]", MAX_TEXT_BYTES)


@click.command()
@click.argument("patterns", nargs=-1)
@click.option("--all-commands", is_flag=True, help="Also SARIF, --diff, context and report.")
def main(patterns: tuple[str, ...], all_commands: bool) -> None:
    cclint, missed = Path(sys.executable).with_name("cclint"), 0
    for name, hostile in inputs():
        if not any(fnmatch(name, pattern) for pattern in patterns or ["*"]):
            continue
        passing = (0, 1, 2) if hostile.path == ".cclint.toml" else (0, 1)  # settings past a limit are refused
        for size in (hostile.size, *UNDER_A_LIMIT):
            with tempfile.TemporaryDirectory() as project, tempfile.TemporaryDirectory() as home:
                hostile.write(Path(project), size)
                for command in COMMANDS if all_commands else COMMANDS[:1]:
                    cost = measure([cclint, *command], Path(project), Path(home), passing)
                    over = cost.cpu_seconds > MOST_SECONDS or cost.megabytes > MOST_MEGABYTES
                    missed += over
                    figures = f"{size:>10,} bytes {cost.cpu_seconds:5.1f} s {cost.megabytes:5.0f} MB"
                    click.echo(f"{name:<28}{figures}  {' '.join(command)}{'  MISSED' * over}")
    click.echo(f"at most {MOST_SECONDS} s and {MOST_MEGABYTES} MB: {'MISSED' if missed else 'met'}")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()

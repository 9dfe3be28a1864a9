"""What a command in the configuration starts: its shell text, and the scripts that it names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cclint.claude.hooks import Hook
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.shell import Shell, parse_command_line

Language = Literal["shell", "python", "javascript", "other"]

_INTERPRETERS: dict[Language, str] = {
    "shell": r"(?:ba|da|z|k)?sh|source|\.",
    "python": r"python[\d.]*|py|uv",
    "javascript": r"node|bun|deno|tsx|ts-node",
    "other": r"ruby|perl|php|pwsh|powershell",
}
_WRAPPERS = ("env", "exec", "command", "nohup", "npx")
_INLINE_FLAGS = ("-c", "-e", "-m", "-p", "-lc", "--eval")


class Argument(NamedTuple):
    value: str | None  # None where only the running shell can tell
    span: Span


class Script(NamedTuple):
    """A file that a command runs. It may be missing, and then has no source."""

    path: str
    span: Span  # where the command names it
    interpreter: str | None  # None: it is run directly
    language: Language
    arguments: list[Argument]
    source: Source | None


class Launch(NamedTuple):
    command: Node
    shell: Shell | None  # None in the exec form, with `args`
    variables: dict[str, str]  # those whose value is known
    scripts: list[Script]


def hook_launch(workspace: Workspace, hook: Hook) -> Launch | None:
    """None for a handler that is not a command."""
    plugin_root = hook.folder if hook.scope is Scope.PLUGIN else None
    cwd = None if hook.scope in (Scope.PLUGIN, Scope.LOOSE) else hook.folder
    command = hook.handler.get("command")
    if hook.type != "command" or command is None:
        return None
    return launch(workspace, command, hook.handler.get("args"), cwd, plugin_root)


@remembered
def launch(workspace: Workspace, command: Node, args: Node | None, cwd: str | None, plugin_root: str | None) -> Launch:
    """`cwd` is None where the project that it will run in is not known."""
    known = {"HOME": workspace.home.folder, "CLAUDE_PROJECT_DIR": cwd, "CLAUDE_PLUGIN_ROOT": plugin_root}
    variables = {name: value for name, value in known.items() if value}
    if args is not None:
        words = [Argument(_substituted(node.string or "", variables), node.span) for node in (command, *args.items)]
        return Launch(command, None, variables, list(_script_in(workspace, words, cwd)))
    shell = parse_command_line(command)
    scripts: list[Script] = []
    for simple in shell.commands:
        scripts += _script_in(workspace, [Argument(word.expand(variables), word.span) for word in simple.words], cwd)
        if simple.name == "cd":
            target = simple.words[-1].expand(variables)
            cwd = workspace.resolve(cwd or "/", target) if target and (cwd or target.startswith("/")) else None
    return Launch(command, shell, variables, scripts)


def language_of(program: str) -> Language | None:
    return next((language for language, names in _INTERPRETERS.items() if re.fullmatch(names, program)), None)


def _substituted(text: str, variables: dict[str, str]) -> str:
    return re.sub(r"\$\{(CLAUDE_\w+)\}", lambda match: variables.get(match[1], match[0]), text)


def _script_in(workspace: Workspace, words: Sequence[Argument], cwd: str | None) -> Iterator[Script]:
    while words and paths.name(words[0].value or "") in _WRAPPERS:
        words = words[1:]
    program = paths.name(words[0].value or "") if words else ""
    language = language_of(program)
    if language:
        words = words[1:]
        while words and (words[0].value or "") not in _INLINE_FLAGS and re.match(r"-|run$", words[0].value or ""):
            words = words[1:]
    written = words[0].value if words else None
    if not written or written.startswith("-") or not ("/" in written or (language and "." in written)):
        return
    if cwd or written.startswith(("/", "~/")):
        path = workspace.resolve(cwd or "/", written)
        source = workspace.files.read(path)
        interpreter = program if language else None
        yield Script(path, words[0].span, interpreter, language or _own_language(source), list(words[1:]), source)


def _own_language(source: Source | None) -> Language:
    if source is None or "\0" in source.text:
        return "other"
    if not source.text.startswith("#!"):
        return "shell"  # the shell runs an executable with no shebang itself
    named = (language_of(paths.name(word)) for word in source.head.text[2:].split())
    return next(filter(None, named), "other")

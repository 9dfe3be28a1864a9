"""What a command in the configuration starts: its shell text, and the scripts that it names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from cclint.claude.commands.platforms import Dialect, dialect_of
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.shell import Shell, Word, parse_command_line

Language = Literal["shell", "python", "javascript", "other"]

_INTERPRETERS: dict[Language, str] = {
    "shell": r"(?:ba|da|z|k)?sh|source|\.",
    "python": r"python[\d.]*|py|uv",
    "javascript": r"node|bun|deno|tsx|ts-node",
    "other": r"ruby|perl|php|pwsh|powershell",
}
_EXTENSIONS: dict[Language, str] = {"shell": "(?:ba|z)?sh", "python": "py", "javascript": "[cm]?[jt]s"}
# What starts an interpreter from a package, as in `npx --yes tsx`.
_PACKAGE_RUNNER = r"(?:npx|bunx|pnpx|(?:pnpm|yarn)(?: exec| dlx)?|(?:poetry|pipenv) run)(?: -y| --yes| --no-install)*"
_WRAPPERS = ("env", "exec", "command", "nohup", "time", "timeout")
# Flags after which the next word is still the script. Any other may take a value, change folder or hold the code.
_PLAIN_FLAG = (
    r"run|--|-[euxlBEIOsSbq]+|-A|-3|--(?:script|quiet|frozen|locked|offline|isolated|yes|norc|noprofile|login)"
    r"|--(?:no|allow|experimental|enable)-[\w=,-]+|(?i:-file|-noprofile|-nologo)"
)
_FLAG_WITH_VALUE = r"--with|--python|--project|--group|--extra|-[eu]*o|-W|-X|(?i:-executionpolicy)"
LONGEST_PATH = 1024  # macOS opens none that is longer
# A flag, a package, an address, a glob, or a path for Windows.
_NO_PLAIN_PATH = r"^[-@]|^~[^/]|^\w+:|[\\%*?{$\n]"
# `bash -c '…'` or `sh -c "…"`
_SH_WITH_TEXT = r"""(?:/\S*/)?(?:ba)?sh +-l?c +(?:'([^']+)'|"((?:[^"\\`$]|\$(?!\())++)")"""
_PROJECT_ROOT = ("$(git rev-parse --show-toplevel)", "`git rev-parse --show-toplevel`")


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
    interpreter_span: Span | None = None


class Launch(NamedTuple):
    command: Node
    shell: Shell | None  # None in the exec form, with `args`, and for PowerShell or cmd
    variables: dict[str, str]  # those whose value is known
    scripts: list[Script]
    relative_scripts: Sequence[Argument] = ()  # named from whatever the current folder is
    inner: Shell | None = None  # the text after `-c`, where the whole command is `bash -c '…'`
    dialect: Dialect = "sh"  # what the text is written for

    @property
    def code(self) -> str:
        return "\n".join([self.command.string or "", *(script.source.text for script in self.scripts if script.source)])


def hook_launch(workspace: Workspace, hook: Hook) -> Launch | None:
    """None for a handler that is not a command."""
    command = hook.handler.get("command")
    if hook.type != "command" or command is None:
        return None
    if hook.handler.string_at("shell") == "powershell" and "args" not in hook.handler.fields:
        return Launch(command, None, {}, [], dialect="powershell")
    plugin_root = None
    if hook.scope is Scope.PLUGIN:
        plugin_root = hook.folder
    elif paths.name(hook.source.path) == "SKILL.md":  # outside a plugin, the variable is the skill's own folder
        plugin_root = paths.parent(hook.source.path)
    cwd = None if hook.scope in (Scope.PLUGIN, Scope.LOOSE) else hook.folder
    return launch(workspace, command, hook.handler.get("args"), cwd, plugin_root)


@remembered
def launch(workspace: Workspace, command: Node, args: Node | None, cwd: str | None, plugin_root: str | None) -> Launch:
    """`cwd` is None where the project that it will run in is not known."""
    if args is None and (dialect := dialect_of(command.string or "")) != "sh":
        return Launch(command, None, {}, [], dialect=dialect)
    known = {"HOME": workspace.home.folder, "CLAUDE_PROJECT_DIR": cwd, "CLAUDE_PLUGIN_ROOT": plugin_root}
    variables = {name: value for name, value in known.items() if value and f"{name}=" not in (command.string or "")}
    if args is not None:
        shell = inner = None
        texts = [(node, node.string or "") for node in (command, *args.items)]
        lines = [[Argument(_substituted(text, variables), node.locate(0, len(text))) for node, text in texts]]
    else:
        shell = parse_command_line(command)
        inner, top = _inner_shell(shell), workspace.root if cwd else None
        commands = (inner or shell).commands
        lines = [[Argument(_value(word, variables, top), word.span) for word in one.words] for one in commands]
    scripts: list[Script] = []
    relative_scripts: list[Argument] = []
    moved = False
    for words in filter(None, lines):
        scripts += script_in(workspace, words, cwd)
        named = _named_script(words)
        if named and not moved and not named[1].startswith(("/", "~")) and not _is_on_drive(named[1]):
            relative_scripts.append(Argument(named[1], named[2][0].span))
        if words[0].value in ("cd", "pushd", "popd"):
            is_followed = (
                len(words) > 1 and words[-1].value not in ("-", "~") and not _moves_in_subshell(inner or shell)
            )
            target, moved = words[-1].value if is_followed else None, True
            cwd = workspace.resolve(cwd or "/", target) if target and (cwd or target.startswith("/")) else None
    return Launch(command, shell, variables, scripts, relative_scripts, inner)


def _moves_in_subshell(shell: Shell | None) -> bool:
    """As in `(cd web && make); ./done.sh`, where the move is undone."""
    return shell is not None and re.search(r"[(`] *cd ", shell.text) is not None


def _inner_shell(shell: Shell) -> Shell | None:
    """Within double quotes, only text that the outer shell hands on much as written."""
    found = re.fullmatch(_SH_WITH_TEXT, shell.text)
    if found is None:
        return None
    start = found.start(1 if found[1] else 2)
    return Shell(found[1] or found[2], lambda begin, end: shell.locate(start + begin, start + end))


@lru_cache(maxsize=1024)
def language_of(program: str) -> Language | None:
    return next((language for language, names in _INTERPRETERS.items() if re.fullmatch(names, program)), None)


def language_by_extension(path: str) -> Language | None:
    return next(
        (language for language, names in _EXTENSIONS.items() if re.fullmatch(names, paths.extension(path))), None
    )


def shebang_program(source: Source) -> str | None:
    """The program that the first line names, through `env`."""
    words = source.head.text[2:].split() if source.text.startswith("#!") else []
    return next((paths.name(word) for word in words if not re.fullmatch(r"(.*/)?env|-.*|\w+=.*", word)), None)


def script_in(workspace: Workspace, words: Sequence[Argument], cwd: str | None) -> Iterator[Script]:
    """The file that a simple command runs, if it can be told."""
    named = _named_script(words)
    if named is None:
        return
    runner, written, (script, *arguments) = named
    if cwd or written.startswith(("/", "~/")) or _is_on_drive(written):
        path = workspace.resolve(cwd or "/", written)
        source = workspace.files.read(path)
        source = None if source and source.is_cut else source  # part of a script is no script
        program = paths.name(runner.value or "") if runner else None
        language = language_of(program or "") or _own_language(source)
        yield Script(path, script.span, program, language, arguments, source, runner.span if runner else None)


def _named_script(words: Sequence[Argument]) -> tuple[Argument | None, str, Sequence[Argument]] | None:
    """The interpreter, the path as written, and the words from that path on."""
    runner: Argument | None = None
    at, folder = _past_package_runner(words), ""
    while at < len(words):
        value = words[at].value or ""
        program = paths.name(value)
        if runner and value in ("--directory", "--cwd") and at + 1 < len(words):  # of uv and of bun
            at += 1
            folder = f"{words[at].value or '$'}/"
        elif value in ("npx", "bunx") and at + 1 < len(words) and language_of(words[at + 1].value or ""):
            pass
        elif language_of(program) and (runner is None or runner.value == "uv") and not value.startswith("./"):
            runner = words[at]
        elif runner and re.fullmatch(_FLAG_WITH_VALUE, value):
            at += 1
        elif runner and re.fullmatch(_PLAIN_FLAG, value):
            is_shell = language_of(paths.name(runner.value or "")) == "shell"
            if value == "-s" or (value in ("-e", "-E") and not is_shell):  # the code is on stdin, or comes next
                return None
        elif runner or not (program in _WRAPPERS or (at and re.fullmatch(r"\w+=.*|[\d.]+[smh]?", value))):
            is_path = "/" in value or (runner and language_by_extension(value))
            value = value if value.startswith(("/", "~", "-")) or _is_on_drive(value) else folder + value
            is_plain = not re.search(_NO_PLAIN_PATH, value) or _is_on_drive(value)
            return (runner, value, words[at:]) if is_path and is_plain and len(value) <= LONGEST_PATH else None
        at += 1
    return None


def _past_package_runner(words: Sequence[Argument]) -> int:
    texts = [word.value or "" for word in words[:5]]
    starts = (at for at, text in enumerate(texts) if at and language_of(text))
    return next((at for at in starts if re.fullmatch(_PACKAGE_RUNNER, " ".join(texts[:at]))), 0)


def _is_on_drive(path: str) -> bool:
    """True only on Windows, where the known folders begin with a drive letter."""
    return bool(os.path.splitdrive(path)[0])


def _value(word: Word, variables: Mapping[str, str], root: str | None) -> str | None:
    is_for_windows = re.search(r"\\(?!u[0-9a-fA-F]{4})[\w.]", word.span.text) and " " not in word.span.text
    if is_for_windows or (word.parts and word.parts[0].quote and word.parts[0].text.startswith("~")):
        return None
    if root and word.parts and word.parts[0].text in _PROJECT_ROOT and word.parts[0].kind == "computed":
        rest = word._replace(parts=word.parts[1:]).expand(variables)
        return None if rest is None else root + rest
    if word.parts[1:] and word.parts[0].text in ("PWD", "$(pwd)") and word.parts[0].kind != "text":
        rest = word._replace(parts=word.parts[1:]).expand(variables)
        return None if rest is None else f".{rest}"
    return word.expand(variables)


def _substituted(text: str, variables: dict[str, str]) -> str:
    return re.sub(r"\$\{(CLAUDE_\w+)\}", lambda match: variables.get(match[1], match[0]), text)


def _own_language(source: Source | None) -> Language:
    if source is None or "\0" in source.text:
        return "other"
    if not source.text.startswith("#!"):
        return "shell"  # the shell runs an executable with no shebang itself
    return language_of(shebang_program(source) or "") or "other"

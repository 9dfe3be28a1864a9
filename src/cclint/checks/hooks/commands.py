"""What several rules need to know, or to say, about a command that a hook or a setting starts."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cclint.claude.commands import platforms
from cclint.claude.commands.launch import Launch, Script, language_of
from cclint.claude.commands.started import Started, is_personal
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Fix
from cclint.source import Span
from cclint.syntax.data import Node
from cclint.syntax.shell import Shell, Word


class Replacement(NamedTuple):
    started: Started
    span: Span  # in the command, or in one of its `args`
    text: str


def fails(started: Started, *, with_code_2: bool = False) -> str:
    """What comes of a failure to start, as the end of a sentence."""
    if started.hook is None:
        return f"the `{started.setting}` command fails"
    event = "" if started.hook.is_on("async") else started.hook.event
    if event == "PreToolUse" and with_code_2:
        return "the hook exits 2 and blocks every tool call that it matches"
    if event == "UserPromptSubmit" and with_code_2:
        return "the hook exits 2 and blocks every prompt"
    return "the hook fails and the tool call runs unchecked" if event == "PreToolUse" else "the hook fails"


def exits_2_without(started: Started, script: Script) -> bool:
    """Python and dash do so when they cannot open their script."""
    has_fallback = "||" in (started.launch.command.string or "")
    return bool(re.match(r"python|sh$", script.interpreter or "")) and not has_fallback


def may_run_on(workspace: Workspace, started: Started, *systems: platforms.Platform) -> bool:
    """A shared file may be used on any platform, and a personal one only on this one."""
    return platforms.this_platform() in systems or not is_personal(workspace, started.source)


def same_commands(hook: Hook, hooks: Iterable[Hook]) -> list[Hook]:
    """The other hooks that do the same on that event."""

    def action(one: Hook) -> list[str | None]:
        fields = (one.handler.string_at(name) for name in ("command", "prompt", "url"))
        return [one.event, *fields, *(arg.string for arg in one.handler.items_at("args"))]

    own = action(hook)
    return [other for other in hooks if other.handler is not hook.handler and action(other) == own]


def path_words(shell: Shell) -> Iterator[Word]:
    """The words that name a program, the script that it runs, or a folder to change to."""
    for command in shell.commands:
        yield from command.words[:1]
        program = command.name.removesuffix(".exe")
        if program in ("pwsh", "powershell"):
            yield from (word for flag, word in pairwise(command.words) if (flag.literal or "").lower() == "-file")
        elif program == "cd" or language_of(program):
            for word in command.words[1:]:
                if re.fullmatch(r"-\w*[cemp]|--eval", word.literal or ""):  # code or a module follows
                    break
                if not re.match(r"-|run$", word.literal or ""):
                    yield word
                    break


def same_tail(workspace: Workspace, path: str, folder: str) -> str | None:
    """The file under `folder` whose path is the end of `path`, a folder's name included."""
    steps = path.split("/")
    tails = (paths.join(folder, "/".join(steps[start:])) for start in range(1, len(steps) - 1))
    return next((tail for tail in tails if workspace.files.is_file(tail)), None)


def spelling(started: Started, path: str) -> str | None:
    """How that command can name `path` from any folder."""
    folders = started.launch.variables
    name = next((one for one in _anchors(started) if one in folders and paths.is_within(path, folders[one])), None)
    if name is None or (name == "HOME" and started.args):
        return None
    rest = paths.relative(path, folders[name])
    if started.args:
        return f"${{{name}}}/{rest}"
    if started.is_helper and name != "HOME":
        return shlex.quote(f"./{rest}")
    variable = f"${{{name}}}" if name == "CLAUDE_PLUGIN_ROOT" else f"${name}"
    return f'"{variable}"/{shlex.quote(rest)}'


def _anchors(started: Started) -> list[str]:
    """The variables that a path may begin with, the best first."""
    if started.scope is Scope.PLUGIN:
        return ["CLAUDE_PLUGIN_ROOT"]
    if started.scope is not Scope.USER:
        return ["CLAUDE_PROJECT_DIR"]
    if started.folder == started.launch.variables.get("HOME"):
        return ["CLAUDE_PLUGIN_ROOT", "HOME"]
    return ["CLAUDE_PLUGIN_ROOT", "CLAUDE_PROJECT_DIR", "HOME"]  # from HOME, it would name this one checkout


def replace_words(title: str, replacements: Sequence[Replacement]) -> Fix | None:
    from cclint.edits.data import fix_of, replace_inside

    by_string: dict[Node, list[tuple[Span, str]]] = {}
    for started, span, text in replacements:
        if not _ends_outer_quotes(started.launch, text):
            strings = (started.launch.command, *(started.args.items if started.args else ()))
            string = next(node for node in strings if node.span.start <= span.start <= node.span.end)
            by_string.setdefault(string, []).append((span, text))
    edits = [edit for string, parts in by_string.items() for edit in replace_inside(string, parts)]
    return fix_of(title, *edits)


def _ends_outer_quotes(launch: Launch, text: str) -> bool:
    """In `bash -c "…"`, a double quote in the new text would end the string around it."""
    return bool(launch.inner and launch.shell and launch.shell.text[-1] in text)

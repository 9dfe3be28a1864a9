"""Paths in a command that do not come out as their author expects."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.launch import language_of
from cclint.claude.started import Started
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.source import Span
from cclint.syntax.shell import Shell, Word

_FOLDER_VARIABLE = (
    r"CLAUDE_(?:CODE_)?(?:(?:PROJECT|PLUGINS?|SKILL|HOOKS?|WORK\w*|REPO)_?(?:DIR\w*|ROOT|PATH|FOLDER|)|DIR|ROOT|CWD)"
)
_WINDOWS_VARIABLE = r"%CLAUDE_\w+%|\$env:CLAUDE_\w+"


class BadPath(NamedTuple):
    span: Span
    why: str
    sure: bool
    meant: str | None  # the file, where the span is a whole word that names one
    remedy: str = ""


def path_words(shell: Shell) -> Iterator[Word]:
    """The words that name a program, the script that it runs, or a folder to change to."""
    for command in shell.commands:
        yield from command.words[:1]
        if command.name == "cd" or (language_of(command.name) and command.name not in ("pwsh", "powershell")):
            for word in command.words[1:]:
                if re.fullmatch(r"-\w*[cemp]|--eval", word.literal or ""):
                    break
                if not re.match(r"-|run$", word.literal or ""):
                    yield word
                    break


def bad_paths(workspace: Workspace, started: Started, defined: set[str]) -> Iterator[BadPath]:
    """`defined` holds the variables that the settings set."""
    shell, text = started.launch.shell, started.launch.command.string or ""
    words = list(path_words(shell)) if shell else []
    if refused := _refused(started, text):
        span = started.launch.command.locate(*refused.span())
        word = next((word for word in words if word.span.start <= span.start < word.span.end), None)
        meant = _file_after_variable(workspace, started, word.span.text) if word else None
        why = f"only a plugin has `{refused[0]}`, so Claude Code refuses to start the hook"
        yield BadPath(word.span if word and meant else span, why, True, meant)
        return
    for word in words:
        if fault := _word_fault(workspace, started, word, defined):
            yield fault


def exec_form_fault(workspace: Workspace, started: Started) -> tuple[Span, str] | None:
    """What a handler with `args` expects of the shell that it does not get."""
    if started.args is None:
        return None
    command = started.launch.command
    first, space, _ = (command.string or "").strip().partition(" ")
    is_one_file = any(workspace.files.exists(script.path) for script in started.launch.scripts)
    if (
        space
        and not is_one_file
        and (not re.search(r"[/\\]", first) or re.search(r"\.\w+$", first) or language_of(paths.name(first)))
    ):
        return command.span, "`command` is the name of one program, spaces and all"
    has_own_shell = any(re.fullmatch(r"-\w*[ce]|(?i:/c|-command)", arg.string or "") for arg in started.args.items)
    for node in [command] if has_own_shell else [command, *started.args.items]:
        text = node.string or ""
        if re.match(r"""["'].*(?:/|CLAUDE_)""", text):
            return node.span, "the quotes become part of the path"
        is_run = node is command or (node is started.args.items[0] and language_of(paths.name(first)))
        if found := re.match(r"\$CLAUDE_\w+" + r"|~(?=/)|\$\{?HOME\}?" * bool(is_run), text):
            return node.span, f"`{found[0]}` is not expanded, unlike `${{CLAUDE_PROJECT_DIR}}`"
        if text in ("&&", "||", "|", ">", ">>", "2>&1"):
            return node.span, f"`{text}` is just an argument"
    return None


def _refused(started: Started, text: str) -> re.Match[str] | None:
    if started.hook is None or started.scope in (Scope.PLUGIN, Scope.LOOSE):
        return None
    return re.search(rf"\$\{{CLAUDE_PLUGIN_(?:DATA{'|ROOT' * (started.hook.holder != 'skill')})\}}", text)


def _file_after_variable(workspace: Workspace, started: Started, written: str) -> str | None:
    """The file that the word names, if what stands before its first slash is taken for a likely folder."""
    tail = re.sub(r"""\\?["']""", "", written).replace("\\\\", "/").replace("\\", "/").partition("/")[2]
    own = paths.parent(started.source.path)
    found = (paths.join(base, tail) for base in (started.folder, own, paths.child(own, "hooks")) if tail)
    return next((path for path in found if workspace.files.is_file(path)), None)


def _word_fault(workspace: Workspace, started: Started, word: Word, defined: set[str]) -> BadPath | None:
    if not word.parts:
        return None
    first, text = word.parts[0], started.launch.command.string or ""
    if first.kind == "text" and not re.search(r"[$~%{\\]", word.span.text):
        return None
    meant = _file_after_variable(workspace, started, word.span.text)
    if windows := re.search(_WINDOWS_VARIABLE, word.span.text):
        return BadPath(word.span, f"`{windows[0]}` means nothing to sh, nor to Git Bash on Windows", False, meant)
    if first.kind == "text":
        if first.quote and first.text.startswith("~/"):
            return BadPath(
                word.span,
                "`~` is not expanded inside quotes",
                True,
                None,
                f'"$HOME{word.literal[1:]}"' if word.literal else "",
            )
        if literal := re.match(r"\$\{?CLAUDE_\w+\}?", first.text):
            why = f"`{literal[0]}` is not expanded inside single quotes or after a backslash"
            return BadPath(word.span, why, True, None, f'"{word.literal}"' if word.literal else "")
        if meant and (template := re.match(r"\{+\w+\}+(?=/)", word.span.text.strip('\\"'))):
            return BadPath(word.span, f"`{template[0]}` is not replaced", True, meant)
        straight = paths.join(started.folder, re.sub(r"\\+", "/", word.span.text))
        if not first.quote and "\\" in word.span.text and workspace.files.is_file(straight):
            return BadPath(word.span, "sh drops the backslashes, and so does Git Bash on Windows", False, straight)
    name = first.text
    if (
        first.kind != "variable"
        or name in defined
        or re.search(rf"\b{name}(?:=|:?[-=]| in )|\bread\b|(?:^|[;&] *)(?:source|\.) ", text)
    ):
        return None
    if name == "CLAUDE_PROJECT_DIR" and not started.is_helper:
        if meant and started.scope is Scope.PLUGIN and started.folder != workspace.root:
            return BadPath(word.span, "this is the user's project, and the script is in the plugin", False, meant)
        return None
    is_set = name in started.launch.variables or (
        name == "CLAUDE_PLUGIN_ROOT" and started.hook and started.hook.holder != "settings"
    )
    if (is_set and name != "CLAUDE_PROJECT_DIR") or name in ("PWD", "CLAUDE_CONFIG_DIR"):
        return None
    is_invented = re.fullmatch(_FOLDER_VARIABLE, name) is not None
    if is_invented or (meant and re.search(r"(?i)project|workspace|root|plugin", name)):
        why = f"Claude Code does not set `{name}`{' for it' * started.is_helper}, so the path begins at `/`"
        return BadPath(word.span, why, is_invented and meant is not None, meant)
    return None

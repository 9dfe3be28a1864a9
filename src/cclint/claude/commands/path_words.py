"""Paths in a command that do not come out as their author expects."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cclint.claude.commands.launch import LONGEST_PATH, language_of
from cclint.claude.commands.lost_scripts import same_tail
from cclint.claude.commands.started import Started
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.phrases import closest
from cclint.source import Span
from cclint.syntax.shell import Shell, Word

_FOLDER_VARIABLE = (
    r"CLAUDE_(?:CODE_)?(?:(?:PROJECT|PLUGINS?|SKILL|HOOKS?|WORK\w*|REPO)_?(?:DIR\w*|ROOT|PATH|FOLDER|)|DIR|ROOT|CWD)"
)
_FOLDERS = ("CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT")
_WINDOWS_VARIABLE = r"%(?:CLAUDE_\w+|USERPROFILE)%|\$env:CLAUDE_\w+"
# As make, a workflow, an editor or a template engine would write it.
_FOREIGN_VARIABLE = r"(?:\$\(CLAUDE_\w+\)|\$?\{\{ ?\w+ ?\}\}|\$\{env[:.]\w+\}|\{\w+\})(?=/)"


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
        program = command.name.removesuffix(".exe")
        if program in ("pwsh", "powershell"):
            yield from (word for flag, word in pairwise(command.words) if (flag.literal or "").lower() == "-file")
        elif program == "cd" or language_of(program):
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
        if word.parts and len(word.span.text) <= LONGEST_PATH and re.search(r"[$~%{:\\]", word.span.text):
            fault = _spelling_fault(workspace, started, word) or _variable_fault(workspace, started, word, defined)
            yield from filter(None, [fault or _windows_fault(workspace, started, word)])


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
        if is_run and node is not command and re.match(r"(?:-\w+|run) +\S+/", text):
            return node.span, "this is one argument, spaces and all"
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


def _spelling_fault(workspace: Workspace, started: Started, word: Word) -> BadPath | None:
    """The word begins with something that the shell does not expand as was meant."""
    first, literal = word.parts[0], word.literal
    meant = _file_after_variable(workspace, started, word.span.text)
    if windows := re.search(_WINDOWS_VARIABLE, word.span.text):
        return BadPath(word.span, f"`{windows[0]}` means nothing to sh, nor to Git Bash on Windows", False, meant)
    if meant and (foreign := re.match(_FOREIGN_VARIABLE, re.sub(r"""\\?["']""", "", word.span.text))):
        return BadPath(word.span, f"`{foreign[0]}` is not how a shell names a variable", True, meant)
    if first.kind == "text" and first.quote and first.text.startswith("~/"):
        remedy = f'"$HOME{literal[1:]}"' if literal else ""
        return BadPath(word.span, "`~` is not expanded inside quotes", True, None, remedy)
    if first.kind == "text" and (kept := re.match(r"\$\{?CLAUDE_\w+\}?", first.text)):
        why = f"`{kept[0]}` is not expanded inside single quotes or after a backslash"
        return BadPath(word.span, why, True, None, f'"{literal}"' if literal else "")
    return None


def _variable_fault(workspace: Workspace, started: Started, word: Word, defined: set[str]) -> BadPath | None:
    name, text = word.parts[0].text, started.launch.command.string or ""
    if word.parts[0].kind != "variable" or name in (*defined, "PWD", "CLAUDE_CONFIG_DIR"):
        return None
    if re.search(rf"\b{name}(?:=|:?[-=]| in )|\bread\b|(?:^|[;&] *)(?:source|\.) ", text):
        return None
    meant = _file_after_variable(workspace, started, word.span.text)
    is_set = {
        "CLAUDE_PROJECT_DIR": not started.is_helper,
        "CLAUDE_PLUGIN_ROOT": started.hook is not None and started.hook.holder != "settings",
    }.get(name, name in started.launch.variables)
    if not is_set:
        is_invented = re.fullmatch(_FOLDER_VARIABLE, name) or closest(name, _FOLDERS, cutoff=0.9)
        if is_invented or (meant and re.search(r"(?i)project|workspace|root|plugin", name)):
            why = f"Claude Code does not set `{name}`{' for it' * started.is_helper}, so the path begins at `/`"
            return BadPath(word.span, why, bool(is_invented and meant), meant)
        return None
    rest = word._replace(parts=word.parts[1:]).literal or "/"
    if name in _FOLDERS and re.match(r"[\w.]+/", rest) and "\\" not in _as_shell_text(started, word):
        meant = _file_after_variable(workspace, started, f"/{rest}")
        return BadPath(word.span, f"`{name}` does not end in a slash", True, meant) if meant else None
    if name == "CLAUDE_PROJECT_DIR" and meant and started.scope is Scope.PLUGIN and started.folder != workspace.root:
        return BadPath(word.span, "this is the user's project, and the script is in the plugin", False, meant)
    return None


def _as_shell_text(started: Started, word: Word) -> str:
    """The word as the shell gets it, without the escapes of the string that holds it."""
    text = word.span.text
    if not started.launch.command.span.text.startswith('"'):
        return text
    return re.sub(r"\\(?:[ux]([0-9a-fA-F]{4}|[0-9a-fA-F]{2})|(.))", lambda code: code[2] or chr(int(code[1], 16)), text)


def _windows_fault(workspace: Workspace, started: Started, word: Word) -> BadPath | None:
    """A path with backslashes or a drive. Git Bash reads them as any other shell does."""
    written = _as_shell_text(started, word)
    straight = re.sub(r"\\+", "/", re.sub(r"""["']""", "", written))
    on_drive = re.match(r"[A-Za-z]:/", straight) is not None
    if not re.search(r"\\[\w.]", written) and not on_drive:
        return None
    if on_drive:
        meant = same_tail(workspace, straight, started.folder)
    else:
        meant = _file_after_variable(workspace, started, straight if straight[0] == "$" else f"/{straight}")
    if not (on_drive or meant or re.fullmatch(r"\S+/\S+\.(?:sh|py|[cm]?[jt]s|ps1|exe|cmd|bat)", straight)):
        return None
    unquoted = re.sub(r"""\\\\|"[^"]*"|'[^']*'""", "", written)
    if re.search(r"\\[\w.]", unquoted):
        why = "sh drops the backslashes, and so does Git Bash on Windows"
        return BadPath(word.span, why, True, meant, "" if meant else straight)
    if meant and workspace.is_shared(started.source.path):
        return BadPath(word.span, "on Linux and macOS there is no such file", False, meant)
    return None

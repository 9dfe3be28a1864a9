"""Paths in a command that do not come out of the shell as their author expects."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import may_run_on, path_words, same_tail, spelling
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, file_rule
from cclint.claude.commands.launch import LONGEST_PATH
from cclint.claude.commands.platforms import without_single_quoted
from cclint.claude.commands.started import Started
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.phrases import closest
from cclint.source import Span
from cclint.syntax.data import Node
from cclint.syntax.shell import Word

_FOLDERS = ("CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT")
# `CLAUDE_PROJECT_ROOT`, `CLAUDE_SKILL_DIR` and the like.
_INVENTED_FOLDER = (
    r"CLAUDE_(?:CODE_)?(?:(?:PROJECT|PLUGINS?|SKILL|HOOKS?|WORK\w*|REPO)_?(?:DIR\w*|ROOT|PATH|FOLDER|)|DIR|ROOT|CWD)"
)
_WINDOWS_VARIABLE = r"%(?:CLAUDE_\w+|USERPROFILE)%"
# `$(CLAUDE_PROJECT_DIR)`, `{{root}}` or `${env.ROOT}`, as make, a template or an editor would write it.
_FOREIGN_VARIABLE = r"(?:\$\(CLAUDE_\w+\)|\$?\{\{ ?\w+ ?\}\}|\$\{env\.\w+\}|\{\w+\})(?=/)"
_SETS_ANY_VARIABLE = r"\bread\b|(?:^|[;&] *)(?:source|\.) "
_QUOTE = r"""\\?["']"""


@file_rule("hook-path-unexpanded", ERROR, loaded.commands, is_slow=True)
def hook_path_unexpanded(started: Started, context: Context) -> Iterator[Finding]:
    defined = {name for file in context.project.settings_files for name in file.root.fields_at("env")}
    yield from unexpanded_paths(context.workspace, started, defined)


def unexpanded_paths(workspace: Workspace, started: Started, defined: set[str]) -> Iterator[Finding]:
    """`defined` holds the variables that the settings set."""
    words = list(path_words(started.launch.shell)) if started.launch.shell else []
    if refusal := _plugin_variable_outside_plugin(workspace, started, words):
        yield refusal
        return
    if started.hook and started.hook.handler.string_at("shell") == "powershell" and started.args is None:
        yield from _in_powershell(started.launch.command)
    for word in words:
        if word.parts and len(word.span.text) <= LONGEST_PATH and re.search(r"[$~%{:\\]", word.span.text):
            finding = _left_as_typed(workspace, started, word) or _wrong_variable(workspace, started, word, defined)
            yield from filter(None, [finding or _path_for_windows(workspace, started, word)])


def _in_powershell(command: Node) -> Iterator[Finding]:
    """Claude Code turns `${CLAUDE_PROJECT_DIR}` into `${env:CLAUDE_PROJECT_DIR}`, and leaves the bare form alone."""
    text = command.string or ""
    bare = re.search(r"(?<!`)\$(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\b", without_single_quoted(text))
    if bare and not re.search(rf"(?i)\${bare[1]} *=", text):
        message = f"To PowerShell `{bare[0]}` is an unset variable of the script, so the path loses its folder."
        yield Finding(PROVEN, command.locate(*bare.span()), message, f"Write `$env:{bare[1]}`.")
    elif kept := re.search(r"(?i)(?:^[&.]|-File) +'(\$\{(?:env:)?CLAUDE_\w+\}|\$env:CLAUDE_\w+)", text):
        message = f"The script is not found at this path: `{kept[1]}` is not expanded inside single quotes."
        yield Finding(PROVEN, command.locate(*kept.span(1)), message, "Put the path in double quotes.")


def _plugin_variable_outside_plugin(workspace: Workspace, started: Started, words: list[Word]) -> Finding | None:
    if started.hook is None or started.scope in (Scope.PLUGIN, Scope.LOOSE):
        return None
    command = started.launch.command
    names = "DATA" if started.hook.holder == "skill" else "DATA|ROOT"
    variable = re.search(rf"\$\{{CLAUDE_PLUGIN_(?:{names})\}}", command.string or "")
    if variable is None:
        return None
    span = command.locate(*variable.span())
    word = next((word for word in words if word.span.start <= span.start < word.span.end), None)
    file = _file_after_variable(workspace, started, word.span.text) if word else None
    instead = (file and spelling(started, file)) or '"$CLAUDE_PROJECT_DIR"/…'
    message = f"Only a plugin has `{variable[0]}`, so Claude Code refuses to start this hook."
    help = f"If the hook is for a plugin, put it in that plugin's `hooks/hooks.json`. Otherwise write `{instead}`."
    return Finding(PROVEN, word.span if word and file else span, message, help)


def _left_as_typed(workspace: Workspace, started: Started, word: Word) -> Finding | None:
    """The word begins with something that the shell does not expand."""
    first, literal, span = word.parts[0], word.literal, word.span
    file = _file_after_variable(workspace, started, span.text)
    if windows := re.search(_WINDOWS_VARIABLE, span.text):
        why = f"`{windows[0]}` is for cmd, and means nothing to sh, Git Bash or PowerShell"
        return _misnamed(SUSPECTED, started, span, why, file)
    if file and (foreign := re.match(_FOREIGN_VARIABLE, re.sub(_QUOTE, "", span.text))):
        evidence = Evidence.proven_if("CLAUDE_" in foreign[0])  # any other may be filled in when the file is installed
        return _misnamed(evidence, started, span, f"`{foreign[0]}` is not how a shell names a variable", file)
    if first.kind == "text" and first.quote and first.text.startswith("~/"):
        why = "`~` is not expanded inside quotes"
        return _finding(PROVEN, started, span, why, literal and f'"$HOME{literal[1:]}"')
    if first.kind == "text" and (kept := re.match(r"\$\{?(CLAUDE_\w+)\}?", first.text)):
        why = f"`{kept[0]}` is not expanded inside single quotes or after a backslash"
        return _finding(PROVEN, started, span, why, literal and f'"{literal}"')
    return None


def _wrong_variable(workspace: Workspace, started: Started, word: Word, defined: set[str]) -> Finding | None:
    name, command = word.parts[0].text, started.launch.command.string or ""
    if word.parts[0].kind != "variable" or name in (*defined, "PWD", "CLAUDE_CONFIG_DIR"):
        return None
    if re.search(rf"\b{name}(?:=|:?[-=]| in )|{_SETS_ANY_VARIABLE}", command):
        return None
    file = _file_after_variable(workspace, started, word.span.text)
    if not _is_set(started, name):
        is_invented = re.fullmatch(_INVENTED_FOLDER, name) or closest(name, _FOLDERS, cutoff=0.9)
        if not is_invented and not (file and re.search(r"(?i)project|workspace|root|plugin", name)):
            return None
        why = f"Claude Code does not set `{name}` for this command, so the path begins at `/`"
        # People do export variables of their own, such as `CLAUDE_HOOKS_DIR`.
        leaves_no_doubt = is_invented and file and re.search(r"PROJ|PLUG|SKILL", name)
        return _misnamed(Evidence.proven_if(leaves_no_doubt), started, word.span, why, file)
    rest = word._replace(parts=word.parts[1:]).literal or "/"
    if name in _FOLDERS and re.match(r"[\w.]+/", rest) and "\\" not in _as_shell_text(started, word):
        file = _file_after_variable(workspace, started, f"/{rest}")
        return _misnamed(PROVEN, started, word.span, f"`{name}` does not end in a slash", file) if file else None
    if name == "CLAUDE_PROJECT_DIR" and file and started.scope is Scope.PLUGIN and started.folder != workspace.root:
        why = f"`{name}` is the user's project, and the script is in the plugin"
        return _misnamed(SUSPECTED, started, word.span, why, file)
    return None


def _is_set(started: Started, name: str) -> bool:
    if name == "CLAUDE_PROJECT_DIR":
        return not started.is_helper
    if name == "CLAUDE_PLUGIN_ROOT":
        return started.hook is not None and started.hook.holder != "settings"
    return name in started.launch.variables


def _path_for_windows(workspace: Workspace, started: Started, word: Word) -> Finding | None:
    """A path with backslashes or a drive. Git Bash reads them as any other shell does."""
    written = _as_shell_text(started, word)
    with_slashes = re.sub(r"\\+", "/", re.sub(r"""["']""", "", written))
    on_drive = re.match(r"[A-Za-z]:/", with_slashes) is not None
    if not re.search(r"\\[\w.]", written) and not on_drive:
        return None
    if on_drive:
        file = same_tail(workspace, with_slashes, started.folder)
    else:
        file = _file_after_variable(workspace, started, with_slashes if with_slashes[0] == "$" else f"/{with_slashes}")
    if not (on_drive or file or re.fullmatch(r"\S+/\S+\.(?:sh|py|[cm]?[jt]s|ps1|exe|cmd|bat)", with_slashes)):
        return None
    outside_quotes = re.sub(r"""\\\\|"[^"]*"|'[^']*'""", "", written)
    if re.search(r"\\[\w.]", outside_quotes):
        why = "sh drops the backslashes, and so does Git Bash on Windows"
        evidence = Evidence.proven_if(may_run_on(workspace, started, "linux", "macos"))  # this one may lack Git Bash
        if file:
            return _misnamed(evidence, started, word.span, why, file)
        return _finding(evidence, started, word.span, why, re.sub(r"\\+(?=[\w.])", "/", written))
    if file and may_run_on(workspace, started, "linux", "macos"):
        why = (
            "Linux and macOS have no drive letters" if on_drive else "on Linux and macOS a backslash divides no folders"
        )
        return _misnamed(SUSPECTED, started, word.span, why, file)
    return None


def _as_shell_text(started: Started, word: Word) -> str:
    """The word as the shell gets it, without the escapes of the string that holds it."""
    text = word.span.text
    if not started.launch.command.span.text.startswith('"'):
        return text
    return re.sub(r"\\(?:[ux]([0-9a-fA-F]{4}|[0-9a-fA-F]{2})|(.))", lambda code: code[2] or chr(int(code[1], 16)), text)


def _unquoted(written: str) -> str:
    return re.sub(r"\\+", "/", re.sub(_QUOTE, "", written))


def _file_after_variable(workspace: Workspace, started: Started, written: str) -> str | None:
    """The file that the word names, if what stands before its first slash is taken for a likely folder."""
    tail = _unquoted(written).partition("/")[2]
    own = paths.parent(started.source.path)
    found = (paths.join(base, tail) for base in (started.folder, own, paths.child(own, "hooks")) if tail)
    return next((path for path in found if workspace.files.is_file(path)), None)


def _misnamed(evidence: Evidence, started: Started, span: Span, why: str, file: str | None) -> Finding:
    """`file` is what the word seems to be about."""
    return _finding(evidence, started, span, why, file and spelling(started, file))


def _finding(evidence: Evidence, started: Started, span: Span, why: str, better: str | None) -> Finding:
    variable = "${CLAUDE_PLUGIN_ROOT}" if started.scope is Scope.PLUGIN else "$CLAUDE_PROJECT_DIR"
    start = "./" if started.is_helper else f'"{variable}"/'
    help = f"Write `{better}`." if better else f"Begin the path with `{start}`, and go on from that folder."
    return Finding(evidence, span, f"The script is not found at this path: {why}.", help)

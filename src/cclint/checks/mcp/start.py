"""Servers that are listed, and then fail."""

import os
import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.mcp import McpServer
from cclint.claude.mcp_launch import (
    INTERPRETER,
    LAUNCHER,
    PLUGIN_ROOT,
    found_only_from_cwd,
    path_of,
    program_of,
    started_files,
)
from cclint.claude.mcp_words import misreading
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding, Fix, MakeExecutable, Rewrite
from cclint.fixes import mcp as fixes
from cclint.phrases import quoted
from cclint.syntax.data import Node

_BUILT = r"/(?:dist|build|out|target|bin|lib|node_modules|\.?venv)/"  # may be made by a build or an install
_PROGRAMS = {"sh": "bash", "py": "python3", **dict.fromkeys(("js", "cjs", "mjs"), "node")}
_HOME_FOLDER = r"/(?:Users|home)/(?!(?:Shared|linuxbrew|node|vscode|runner|ubuntu)/)[^/]+/|[A-Z]:[\\/]Users[\\/]"


@file_rule("mcp-server-cannot-start", ERROR, subjects.mcp_servers, fix="unsafe")
def mcp_server_cannot_start(server: McpServer, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    if server.misfits:
        return
    if server.is_remote:
        yield from _bad_url(server.node.fields["url"])
    elif misread := misreading(server):
        yield Finding(
            ERROR if misread.is_certain else WARNING,
            misread.word.span,
            f"{misread.reason}, so {quoted(server.name)} fails.",
            "Give the program in `command` and each argument as it should arrive, or one whole line after `sh -c`.",
            partial(fixes.restate, server.node, misread.meant),
        )
    elif finding := _unsplit_command(server, workspace) or _not_on_path(server, workspace) or _unsplit_argument(server):
        yield finding
    elif not found_only_from_cwd(workspace, server):  # for then the ignored key is the cause
        yield from filter(None, (_bad_file(server, word, workspace) for word in started_files(server)))


@file_rule("mcp-server-not-portable", WARNING, subjects.mcp_servers)
def mcp_server_not_portable(server: McpServer, context: Context) -> Iterator[Finding]:
    workspace, name = context.workspace, quoted(server.name)
    if server.misfits or server.is_remote or server.scope not in (Scope.PROJECT, Scope.PLUGIN):
        return
    if program_of(server) == "cmd" and workspace.is_shared(server.source.path):
        remedy = "Name the program itself, and keep this form in your own `~/.claude.json`."
        message = f"Only Windows has `cmd`, so {name} fails on Linux and macOS."
        yield Finding(WARNING, server.node.fields["command"].span, message, remedy)
    for word in started_files(server) if server.scope is Scope.PROJECT else ():
        if folder := _start_folder_without(server, word.string or "", context):
            message = f"This path is taken from where Claude Code starts, so {name} fails in {quoted(folder)}."
            yield Finding(WARNING, word.span, message, "Start it with `sh -c`, from `git rev-parse --show-toplevel`.")


@file_rule("mcp-personal-path", WARNING, subjects.mcp_servers)
def mcp_personal_path(server: McpServer, context: Context) -> Iterator[Finding]:
    for word in started_files(server) if server.scope in (Scope.PROJECT, Scope.PLUGIN) else ():
        if re.match(_HOME_FOLDER, word.string or "") and context.workspace.is_shared(word.span.path):
            message = f"This path is in one person's home folder, so {quoted(server.name)} fails for everyone else."
            yield Finding(WARNING, word.span, message, "Give a path inside the repository, or a program on the PATH.")


def _start_folder_without(server: McpServer, written: str, context: Context) -> str | None:
    """A folder below with its own `.claude`, whose sessions start the server and do not find this file."""
    workspace = context.workspace
    if written.startswith("/") or not _is_file(server, written, workspace):
        return None
    for session in context.project.sessions:
        starts_it = any(other.node is server.node for other in session.mcp_servers)
        if starts_it and not _is_file(server._replace(folder=session.cwd), written, workspace):
            return workspace.shown(session.cwd)
    return None


def _bad_url(url: Node) -> Iterator[Finding]:
    if url.string and not re.match(r"\s*(?:[A-Za-z]+://|https?:|\$)", url.string):
        scheme = "http://" if re.match(r"localhost|127\.", url.string) else "https://"
        fix = partial(fixes.rewrite, url.locate(0, 0), scheme) if re.match(r"[\w-]+[.:]", url.string) else None
        yield Finding(ERROR, url.span, "This is not a whole URL, so the server fails.", f"Begin with `{scheme}`.", fix)


def _unsplit_command(server: McpServer, workspace: Workspace) -> Finding | None:
    command = server.node.fields["command"]
    text = command.string or ""
    first, _, rest = re.sub(r"\$\{[^{}]*\}", "$", text).strip().partition(" ")
    if not rest or _is_file(server, text, workspace):
        return None
    # A path may hold spaces, as `/Applications/My App/server` does.
    is_line = not re.search(r"[/\\]", first) or re.fullmatch(LAUNCHER, paths.name(first)) or " --" in text
    if not is_line and not _is_file(server, text.split()[0], workspace):
        return None
    message = "No shell splits `command` into words, so no program of this name is found."
    remedy = "Give the program alone, and its arguments in `args`."
    return Finding(ERROR, command.span, message, remedy, partial(fixes.separate_command, server.node))


def _unsplit_argument(server: McpServer) -> Finding | None:
    first, program = next(iter(server.node.items_at("args")), None), program_of(server)
    if first is None or first.string is None or not re.fullmatch(LAUNCHER, program):
        return None
    has_options = re.fullmatch(INTERPRETER, program) and re.match(r"\S+\.(?:py|[cm]?[jt]s) +-", first.string)
    if not has_options and not re.match(r"(?:-[muy]|--yes|run|exec|--from|--directory) +\S", first.string):
        return None
    message = "No shell splits an argument into words, so the program gets all of this as one, and fails."
    remedy = "Give each word as its own item."
    return Finding(ERROR, first.span, message, remedy, partial(fixes.separate_argument, first))


def _not_on_path(server: McpServer, workspace: Workspace) -> Finding | None:
    command = server.node.fields["command"]
    name = command.string or ""
    if not re.fullmatch(r"[\w.-]+\.(?:py|[cm]?js|sh)", name) or not _is_file(server, name, workspace):
        return None
    message = "A command with no slash is looked up on the PATH, so this file is not found."
    fix = partial(fixes.rewrite, command.locate(0, 0), _base(server))
    return Finding(ERROR, command.span, message, f"Write `{_base(server)}{name}`.", fix)


def _bad_file(server: McpServer, word: Node, workspace: Workspace) -> Finding | None:
    written = word.string or ""
    path, fails = path_of(server, written), f"so {quoted(server.name)} fails"
    if written.startswith("~/"):
        fix = partial(fixes.rewrite, word.locate(0, 1), "${HOME}")
        return Finding(ERROR, word.span, f"No shell expands `~`, {fails}.", "Write `${HOME}`.", fix)
    forward = written.replace("\\", "/")
    if path is None and server.scope is not Scope.USER and _is_file(server, forward, workspace):
        message = f"A backslash separates folders only on Windows, {fails} on Linux and macOS."
        fix = partial(fixes.rewrite, word.locate(0, len(written)), forward)
        return Finding(ERROR, word.span, message, "Write `/`, which works everywhere.", fix)
    if path is None or server.scope is Scope.USER or not workspace.files.may_read(path):
        return None
    if server.scope is Scope.PLUGIN and not written.startswith((PLUGIN_ROOT, "/")):
        # Where the plugin is the project too, it works for its authors.
        level = WARNING if server.folder in workspace.layout.start_folders else ERROR
        message = f"A plugin's server runs in the user's project, where this file is not, {fails}."
        fix = partial(fixes.rewrite, word.locate(0, 2 * written.startswith("./")), _base(server))
        remedy = f"Begin the path with `{_base(server)}`."
        return Finding(level, word.span, message, remedy, fix) if workspace.files.exists(path) else None
    if workspace.is_surely_absent(path):
        return _missing(server, word, path, workspace)
    entry = workspace.files.entry(path) if paths.is_within(path, server.folder) else None
    if word.name != "command" or entry is None or path.endswith((".exe", ".cmd", ".bat")):
        return None
    if entry.executable:
        return _bad_first_line(word, path, fails, workspace)
    message = f"{quoted(workspace.shown(path))} is not executable, {fails} on Linux and macOS."
    mend = partial(Fix, "Make it executable", [MakeExecutable(path)])
    return Finding(ERROR, word.span, message, "Run `chmod +x` on it, and commit that.", mend)


def _bad_first_line(command: Node, path: str, fails: str, workspace: Workspace) -> Finding | None:
    program = _PROGRAMS.get(paths.extension(path))
    source = workspace.files.read(path) if program else None
    if source is None or not source.text:
        return None
    has_shebang = source.text.startswith("#!")
    if has_shebang and not source.bom and (source.newline == "\n" or " -S" in source.head.text):
        return None
    cause = (
        "has no shebang" if not has_shebang else "begins with a byte order mark" if source.bom else "has CRLF line ends"
    )
    text = f"#!/usr/bin/env {program}\n" * (not has_shebang) + source.text.replace("\r\n", "\n")
    return Finding(
        WARNING if os.name == "nt" else ERROR,  # there git may have added the line ends on checkout
        command.span,
        f"{quoted(workspace.shown(path))} {cause}, {fails} on Linux.",
        "Begin the file with a shebang, and save it as plain UTF-8 with LF.",
        partial(Fix, "Save it with a working shebang", [Rewrite(source.path, text)]),
    )


def _missing(server: McpServer, word: Node, path: str, workspace: Workspace) -> Finding:
    files = workspace.files
    nearest = next(folder for folder in reversed(paths.lineage(path)) if files.exists(folder))
    in_submodule = not files.names(nearest)  # which is empty until it is checked out
    may_appear = in_submodule or re.search(_BUILT, path[len(server.folder) :])
    namesakes = [p for p in workspace.layout.files_named(paths.name(path).lower()) if paths.is_within(p, server.folder)]
    meant = _base(server) + paths.relative(namesakes[0], server.folder) if len(namesakes) == 1 else None
    return Finding(
        WARNING if may_appear else ERROR,
        word.span,
        f"{quoted(workspace.shown(path))} is not there, so {quoted(server.name)} fails.",
        f"Write {quoted(meant)}." if meant else "Correct the path, or commit the file.",
        partial(fixes.rewrite, word.locate(0, len(word.string or "")), meant) if meant else None,
    )


def _is_file(server: McpServer, written: str, workspace: Workspace) -> bool:
    path = path_of(server, written)
    return path is not None and workspace.files.may_read(path) and workspace.files.is_file(path)


def _base(server: McpServer) -> str:
    return f"{PLUGIN_ROOT}/" if server.scope is Scope.PLUGIN else "./"

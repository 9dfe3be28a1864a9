"""Servers that are listed, and then fail."""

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
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding, Fix, MakeExecutable
from cclint.fixes import mcp as fixes
from cclint.phrases import quoted
from cclint.syntax.data import Node

_BUILT = r"/(?:dist|build|out|target|bin|lib|node_modules|\.?venv)/"  # may be made by a build or an install
_HOME_FOLDER = r"/(?:Users|home)/(?!(?:Shared|linuxbrew|node|vscode|runner|ubuntu)/)[^/]+/|[A-Z]:[\\/]Users[\\/]"


@file_rule("mcp-server-cannot-start", ERROR, subjects.mcp_servers, fix="unsafe")
def mcp_server_cannot_start(server: McpServer, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    if server.misfits:
        return
    if server.is_remote:
        yield from _bad_url(server.node.fields["url"])
    elif finding := _unsplit_command(server, workspace) or _not_on_path(server, workspace) or _unsplit_argument(server):
        yield finding
    elif not found_only_from_cwd(workspace, server):  # for then the ignored key is the cause
        yield from filter(None, (_bad_file(server, word, workspace) for word in started_files(server)))


@file_rule("mcp-personal-path", WARNING, subjects.mcp_servers)
def mcp_personal_path(server: McpServer, context: Context) -> Iterator[Finding]:
    for word in started_files(server) if server.scope in (Scope.PROJECT, Scope.PLUGIN) else ():
        if re.match(_HOME_FOLDER, word.string or "") and context.workspace.is_shared(word.span.path):
            message = f"This path is in one person's home folder, so {quoted(server.name)} fails for everyone else."
            yield Finding(WARNING, word.span, message, "Give a path inside the repository, or a program on the PATH.")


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
    if word.name != "command" or entry is None or entry.executable or path.endswith((".exe", ".cmd", ".bat")):
        return None
    message = f"{quoted(workspace.shown(path))} is not executable, {fails} on Linux and macOS."
    mend = partial(Fix, "Make it executable", [MakeExecutable(path)])
    return Finding(ERROR, word.span, message, "Run `chmod +x` on it, and commit that.", mend)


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

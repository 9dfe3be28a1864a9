"""Why a file that a server starts does not run."""

import os
import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import ERROR, WARNING
from cclint.claude.commands.launch import launch
from cclint.claude.mcp.launch import (
    PLUGIN_ROOT,
    path_of,
)
from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding, Fix, MakeExecutable, Rewrite
from cclint.fixes import mcp as fixes
from cclint.phrases import quoted
from cclint.source import Span
from cclint.syntax.data import Node

_BUILT = r"/(?:dist|build|out|target|bin|lib|node_modules|\.?venv)/"  # may be made by a build or an install
_PROGRAMS = {"sh": "bash", "py": "python3", **dict.fromkeys(("js", "cjs", "mjs"), "node")}


def bad_file(server: McpServer, word: Node, workspace: Workspace) -> Finding | None:
    written = word.string or ""
    inside = word.locate(0, len(written))
    path, fails = path_of(server, written), f"so {quoted(server.name)} fails"
    if written.startswith("~/"):
        fix = partial(fixes.rewrite, word.locate(0, 1), "${HOME}")
        return Finding(ERROR, word.span, f"No shell expands `~`, {fails}.", "Write `${HOME}`.", fix)
    forward = written.replace("\\", "/")
    if path is None and server.scope is not Scope.USER and is_file(server, forward, workspace):
        message = f"A backslash separates folders only on Windows, {fails} on Linux and macOS."
        fix = partial(fixes.rewrite, inside, forward)
        return Finding(ERROR, word.span, message, "Write `/`, which works everywhere.", fix)
    is_rooted = written.count("/") > 1 and written[0] == "/" and server.scope is not Scope.USER
    if is_rooted and is_file(server, f".{written}", workspace):
        message = (
            f"This path starts at the root of the disk. Unless the file is there too, {quoted(server.name)} fails."
        )
        fix = partial(fixes.rewrite, word.locate(0, 1), base_of(server))
        return Finding(WARNING, word.span, message, f"Begin it with `{base_of(server)}`.", fix)
    if path is None or server.scope is Scope.USER or not workspace.files.may_read(path):
        return None
    if server.scope is Scope.PLUGIN and not written.startswith((PLUGIN_ROOT, "/")):
        return _outside_project(server, word.span, inside, workspace) if workspace.files.exists(path) else None
    if workspace.is_surely_absent(path):
        return _missing(server, word.span, inside, path, workspace)
    entry = workspace.files.entry(path) if paths.is_within(path, server.folder) else None
    if word.name != "command" or entry is None or path.endswith((".exe", ".cmd", ".bat")):
        return None
    if entry.executable:
        return _bad_first_line(word, path, fails, workspace)
    message = f"{quoted(workspace.shown(path))} is not executable, {fails} on Linux and macOS."
    mend = partial(Fix, "Make it executable", [MakeExecutable(path)])
    return Finding(ERROR, word.span, message, "Run `chmod +x` on it, and commit that.", mend)


def lost_script(server: McpServer, line: Node, workspace: Workspace) -> Iterator[Finding]:
    in_plugin = server.scope is Scope.PLUGIN
    started = launch(workspace, line, None, None if in_plugin else server.folder, server.folder if in_plugin else None)
    # A longer line may make the file first, or test for it.
    if server.scope is Scope.USER or started.shell is None or len(started.shell.commands) != 1:
        return
    for script in started.scripts:
        if paths.is_within(script.path, server.folder) and workspace.is_surely_absent(script.path):
            yield _missing(server, script.span, script.span, script.path, workspace)
    for written, span in started.adrift if in_plugin else ():
        if is_file(server, written or "", workspace):
            yield _outside_project(server, span, span, workspace)


def is_file(server: McpServer, written: str, workspace: Workspace) -> bool:
    path = path_of(server, written)
    return path is not None and workspace.files.may_read(path) and workspace.files.is_file(path)


def base_of(server: McpServer) -> str:
    return f"{PLUGIN_ROOT}/" if server.scope is Scope.PLUGIN else "./"


def _outside_project(server: McpServer, shown: Span, written: Span, workspace: Workspace) -> Finding:
    """Where the plugin is the project too, it works for its authors."""
    lead = written.source.span(written.start, written.start + 2 * written.text.startswith("./"))
    return Finding(
        WARNING if server.folder in workspace.layout.start_folders else ERROR,
        shown,
        f"A plugin's server runs in the user's project, where this file is not, so {quoted(server.name)} fails.",
        f"Begin the path with `{base_of(server)}`.",
        None if written.text.startswith("'") else partial(fixes.rewrite, lead, base_of(server)),
    )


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


def _missing(server: McpServer, shown: Span, written: Span, path: str, workspace: Workspace) -> Finding:
    files = workspace.files
    nearest = next(folder for folder in reversed(paths.lineage(path)) if files.exists(folder))
    in_submodule = not files.names(nearest)  # which is empty until it is checked out
    may_appear = in_submodule or re.search(_BUILT, path[len(server.folder) :])
    namesakes = [p for p in workspace.layout.files_named(paths.name(path).lower()) if paths.is_within(p, server.folder)]
    meant = base_of(server) + paths.relative(namesakes[0], server.folder) if len(namesakes) == 1 else None
    return Finding(
        WARNING if may_appear else ERROR,
        shown,
        f"{quoted(workspace.shown(path))} is not there, so {quoted(server.name)} fails.",
        f"Write {quoted(meant)}." if meant else "Correct the path, or commit the file.",
        partial(fixes.rewrite, written, meant) if meant else None,
    )

"""Why a file that a server starts does not run."""

import os
import re
from collections.abc import Iterator

from cclint.checks.rule import PROVEN, REDUCED, SUSPECTED
from cclint.claude.commands.launch import launch
from cclint.claude.mcp.launch import PLUGIN_ROOT, is_for_windows, path_of, started_files
from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.phrases import quoted
from cclint.source import Source, Span
from cclint.syntax.data import Node

_BUILT = r"/(?:dist|build|out|target|bin|lib|node_modules|\.?venv)/"  # may be made by a build or an install
_NEED_A_SHEBANG = ("sh", "py", "js", "cjs", "mjs")


def bad_file(server: McpServer, word: Node, workspace: Workspace) -> Finding | None:
    if finding := _badly_written(server, word, workspace):
        return finding
    written = word.string or ""
    path = path_of(server, written)
    if path is None or server.scope is Scope.USER or not workspace.files.may_read(path):
        return None
    if server.scope is Scope.PLUGIN and not written.startswith((PLUGIN_ROOT, "/")):
        return _outside_project(server, word.span, workspace) if workspace.files.exists(path) else None
    if workspace.is_surely_absent(path):
        return _missing(server, word.span, path, workspace)
    is_own_program = word.name == "command" and paths.is_within(path, server.folder)
    if is_own_program and not path.endswith((".exe", ".cmd", ".bat")):
        return _cannot_be_executed(server, word, path, workspace)
    return None


def lost_script(server: McpServer, line: Node, workspace: Workspace) -> Iterator[Finding]:
    in_plugin = server.scope is Scope.PLUGIN
    started = launch(workspace, line, None, None if in_plugin else server.folder, server.folder if in_plugin else None)
    # A longer line may make the file first, or test for it.
    if server.scope is Scope.USER or started.shell is None or len(started.shell.commands) != 1:
        return
    for script in started.scripts:
        if paths.is_within(script.path, server.folder) and workspace.is_surely_absent(script.path):
            yield _missing(server, script.span, script.path, workspace)
    for written, span in started.relative_scripts:
        if in_plugin and is_file(server, written or "", workspace):
            yield _outside_project(server, span, workspace)


def found_only_from_cwd(workspace: Workspace, server: McpServer) -> dict[Node, str]:
    """The files that it would find if Claude Code heeded `cwd`, each with the path that needs no `cwd`."""
    folder, files = server.node.string_at("cwd"), workspace.files
    if not folder or server.scope is Scope.USER:
        return {}
    in_plugin, found = server.scope is Scope.PLUGIN, {}
    # Unless its authors start in it, a plugin's folder is not where its server runs.
    runs_here = not in_plugin or server.folder in workspace.layout.start_folders
    for word in started_files(server):
        written = f"{folder.rstrip('/')}/{(word.string or '').removeprefix('./')}"
        direct, through = path_of(server, word.string or ""), path_of(server, written)
        if direct and through and files.is_file(through) and not (runs_here and files.exists(direct)):
            found[word] = base_of(server) + paths.relative(through, server.folder) if in_plugin else written
    return found


def is_file(server: McpServer, written: str, workspace: Workspace) -> bool:
    path = path_of(server, written)
    return path is not None and workspace.files.may_read(path) and workspace.files.is_file(path)


def base_of(server: McpServer) -> str:
    return f"{PLUGIN_ROOT}/" if server.scope is Scope.PLUGIN else "./"


def _badly_written(server: McpServer, word: Node, workspace: Workspace) -> Finding | None:
    written, fails = word.string or "", f"{quoted(server.name)} fails"
    if written.startswith("~/"):
        return Finding(PROVEN, word.span, f"Claude Code does not expand `~`, so {fails}.", "Write `${HOME}`.")
    if server.scope is Scope.USER:
        return None
    forward = written.replace("\\", "/")
    is_own_on_windows = os.name == "nt" and server.scope is Scope.LOCAL
    if forward != written and is_file(server, forward, workspace) and not (is_for_windows(server) or is_own_on_windows):
        message = f"A backslash separates folders only on Windows, so {fails} on Linux and macOS."
        return Finding(PROVEN, word.span, message, "Write `/`, which works everywhere.")
    if written.startswith("/") and written.count("/") > 1 and is_file(server, f".{written}", workspace):
        message = f"This path starts at the root of the disk. Unless the file is there too, {fails}."
        return Finding(SUSPECTED, word.span, message, f"Replace the first `/` with `{base_of(server)}`.")
    return None


def _outside_project(server: McpServer, shown: Span, workspace: Workspace) -> Finding:
    message = f"A plugin's server runs in the user's project, where this file is not, so {quoted(server.name)} fails."
    if server.folder in workspace.layout.start_folders:  # the plugin is the project too, and works for its authors
        remedy = (
            "If the plugin's users need this server, declare it under `mcpServers` in `plugin.json`, "
            f"with a path that begins with `{base_of(server)}`."
        )
        return Finding(PROVEN, shown, message, remedy, impact=REDUCED)
    return Finding(PROVEN, shown, message, f"Begin the path with `{base_of(server)}`.")


def _cannot_be_executed(server: McpServer, command: Node, path: str, workspace: Workspace) -> Finding | None:
    entry, fails = workspace.files.entry(path), f"so {quoted(server.name)} fails on Linux"
    if entry is None:
        return None
    source = workspace.files.read(path) if paths.extension(path) in _NEED_A_SHEBANG else None
    fault = _first_line_fault(source) if source and source.text else None
    if not entry.executable:
        message = f"{quoted(workspace.shown(path))} is not executable, {fails} and macOS."
        return Finding(PROVEN, command.span, message, "Run `chmod +x` on it, and commit that.")
    if fault is None:
        return None
    return Finding(
        Evidence.proven_if(os.name != "nt"),  # there git may have added the line ends on checkout
        command.span,
        f"{quoted(workspace.shown(path))} {fault}, {fails}.",
        "Begin the file with a `#!` line, and save it as UTF-8 with no byte order mark and with LF line ends.",
    )


def _first_line_fault(script: Source) -> str | None:
    if not script.text.startswith("#!"):
        return "has no shebang"
    if script.bom:
        return "begins with a byte order mark"
    # `env -S` takes the carriage return for white space.
    return None if script.newline == "\n" or " -S" in script.head.text else "has CRLF line ends"


def _missing(server: McpServer, shown: Span, path: str, workspace: Workspace) -> Finding:
    files = workspace.files
    nearest = next(folder for folder in reversed(paths.lineage(path)) if files.exists(folder))
    in_submodule = not files.names(nearest)  # which is empty until it is checked out
    may_appear = in_submodule or re.search(_BUILT, path[len(server.folder) :])
    namesakes = [p for p in workspace.layout.files_named(paths.name(path).lower()) if paths.is_within(p, server.folder)]
    remedy = "Correct the path, or commit the file."
    if len(namesakes) == 1:
        remedy += f" Did you mean {quoted(base_of(server) + paths.relative(namesakes[0], server.folder))}?"
    message = f"{quoted(workspace.shown(path))} does not exist, so {quoted(server.name)} fails."
    return Finding(Evidence.proven_if(not may_appear), shown, message, remedy)

"""How a server is started: with no shell, and with two forms of variable expanded."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.source import Span
from cclint.syntax.data import Node

INTERPRETER = r"python[\d.]*|uv|node|bun|deno|tsx|ts-node|ruby|perl|php|(?:ba|da|z)?sh"
LAUNCHER = rf"{INTERPRETER}|npx|npm|pnpm|yarn|bunx|uvx|pipx|docker|podman|java|dotnet|go|cargo|cmd|env"
PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}"

_SHELL = r"(?:ba|da|z|k|fi)?sh|cmd|pwsh|powershell|wsl|ssh"
_SCRIPT = r"[^-].*\.(?:py|[cm]?[jt]s|rb|pl|php|sh)"
_PLAIN_OPTION = r"run|-[uBOIEsq]+|--(?:quiet|no-warnings|enable-source-maps|allow-[a-z]+)|-A"  # which takes no value
_VARIABLE = (
    r"\$\{(?P<braced>[^{}]{1,200})\}|(?<![\w$\\])\$(?P<bare>[A-Z][A-Z0-9_]+)\b|\$\([^()]{1,200}\)"
    r"|%[A-Z][A-Z_]{2,}%(?![0-9A-F]{2})"
    # Only as a whole value: in longer text, it may be the server's own template.
    r"|(?:^|(?<=^Bearer ))\$?\{\{ ?(?:(?:secrets|env|vars)\.)?(?P<template>[A-Z][A-Z0-9_]+) ?\}\}$"
)
_EDITOR_FOLDERS = ("workspaceFolder", "workspaceRoot", "projectRoot")
_LIKE_PLUGIN_ROOT = r"(?i)(?:CLAUDE_(?:CODE_)?)?PLUGIN_?(?:ROOT|DIR|PATH|HOME)|__dirname|extensionPath"
_PLUGIN_ONLY = ("CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA")


class Unexpanded(NamedTuple):
    """A variable that reaches the server as typed."""

    value: Node
    span: Span
    reason: str
    correction: str | None


def program_of(server: McpServer) -> str:
    return paths.name(server.node.string_at("command") or "").removesuffix(".exe")


def expands_itself(server: McpServer) -> bool:
    """Whether its arguments are code, or reach a shell, directly or through something like `docker run`."""
    words = [program_of(server), *(paths.name(item.string or "") for item in server.node.items_at("args")[:-1])]
    is_inline_code = re.fullmatch(INTERPRETER, words[0]) and {"-c", "-e", "--eval"}.intersection(words)
    return script_argument(server) is None and bool(is_inline_code or any(re.fullmatch(_SHELL, w) for w in words))


def script_argument(server: McpServer) -> Node | None:
    """The file that an interpreter is given, where no option could change its meaning."""
    if not re.fullmatch(INTERPRETER, program_of(server)):
        return None
    first = next((a for a in server.node.items_at("args") if not re.fullmatch(_PLAIN_OPTION, a.string or "")), None)
    return first if first and re.fullmatch(_SCRIPT, first.string or "") else None


def shell_line(server: McpServer) -> Node | None:
    """What follows `sh -c`."""
    flag, line, *_ = *server.node.items_at("args"), None, None
    is_shell = flag and re.fullmatch(r"(?:ba|da|z)?sh -l?c", f"{program_of(server)} {flag.string}")
    return line if is_shell and line and line.string else None


def started_files(server: McpServer) -> list[Node]:
    """The command if it is a path, and its script."""
    command = server.node.get("command")
    return [*([command] if command and "/" in (command.string or "") else []), *filter(None, [script_argument(server)])]


def path_of(server: McpServer, written: str) -> str | None:
    """Where a path leads from the server's own folder, or None if that depends on the machine."""
    if server.scope is Scope.PLUGIN:
        written = written.replace(PLUGIN_ROOT, server.folder)
    else:
        written = written.replace("${CLAUDE_PROJECT_DIR:-.}", ".")
    return None if re.search(r"[$%~\\]|^\w+:", written) else paths.join(server.folder, written)


def found_only_from_cwd(workspace: Workspace, server: McpServer) -> dict[Node, str]:
    """The files that it would find if Claude Code heeded `cwd`, each with the path that needs no `cwd`."""
    folder, files = server.node.string_at("cwd"), workspace.files
    found = {}
    for word in started_files(server) if folder and server.scope is not Scope.USER else ():
        written = f"{(folder or '').rstrip('/')}/{(word.string or '').removeprefix('./')}"
        direct, through = path_of(server, word.string or ""), path_of(server, written)
        # Unless its authors start in it, a plugin's folder is not where its server runs.
        runs_here = server.scope is not Scope.PLUGIN or server.folder in workspace.layout.start_folders
        if direct and through and files.is_file(through) and not (runs_here and files.exists(direct)):
            found[word] = (
                written
                if server.scope is not Scope.PLUGIN
                else f"{PLUGIN_ROOT}/{paths.relative(through, server.folder)}"
            )
    return found


def unexpanded(server: McpServer) -> Iterator[Unexpanded]:
    arguments, skips_arguments = server.node.get("args"), expands_itself(server)
    for value in server.values:
        if value.parent is arguments and skips_arguments:
            continue
        for match in re.finditer(_VARIABLE, value.string or ""):
            if verdict := _why_left(match, server.scope is Scope.PLUGIN):
                yield Unexpanded(value, value.locate(*match.span()), *verdict)


def names_in_dotenv(workspace: Workspace, folder: str) -> set[str]:
    """The variables of a `.env` that nothing is set up to export."""
    loaders = (".envrc", "mise.toml", ".mise.toml", ".devcontainer")
    if any(workspace.files.exists(paths.child(folder, name)) for name in loaders):
        return set()
    path = paths.child(folder, ".env")
    source = workspace.files.read(path) if workspace.files.is_file(path) else None
    return set(re.findall(r"(?m)^(\w+)=", source.text)) if source else set()


def _why_left(match: re.Match[str], in_plugin: bool) -> tuple[str, str | None] | None:
    """The reason and what to write instead, or None for a variable that is expanded."""
    project = "${CLAUDE_PROJECT_DIR}" if in_plugin else "."
    name = match["braced"] or match["bare"] or ""
    if name in _PLUGIN_ONLY and not in_plugin:
        return "only a plugin's servers have it", "." if name == "CLAUDE_PLUGIN_ROOT" else None
    if in_plugin and name != "CLAUDE_PLUGIN_ROOT" and re.fullmatch(_LIKE_PLUGIN_ROOT, name):
        return "Claude Code has another name for the plugin's folder", PLUGIN_ROOT
    if (option := re.fullmatch(r"(?:userConfig|user-config|config)\.(\w+)", name)) and in_plugin:
        return "an option is written `${user_config.name}`", f"${{user_config.{option[1]}}}"
    if name == "CLAUDE_PROJECT_DIR" and not in_plugin:
        return "it is set only inside the server, after expansion", "${CLAUDE_PROJECT_DIR:-.}"
    if name in (*_EDITOR_FOLDERS, "userHome"):
        return "it is an editor's variable", "${HOME}" if name == "userHome" else project
    if match["template"]:
        return "it is another tool's syntax", f"${{{match['template']}}}"
    if match[0].startswith("$("):
        return "no shell runs it", project if match[0] == "$(pwd)" else None
    if not match["braced"]:
        return "only `${NAME}` is expanded", f"${{{match[0].strip('$%')}}}"
    if editors := re.fullmatch(r"(env|localEnv|input|secrets?)[:.]([A-Za-z_][\w-]*)", name):
        variable = editors[2] if editors[1].lower().endswith("env") else editors[2].upper().replace("-", "_")
        return "it is another tool's syntax", f"${{{variable}}}"
    if shells := re.fullmatch(r"([A-Za-z_]\w*)(-|:?=|:?\?|:(?!-))(.*)", name):
        default = "" if "?" in shells[2] else f":-{shells[3]}"
        return "a default is written `${NAME:-default}`", f"${{{shells[1]}{default}}}"
    return None

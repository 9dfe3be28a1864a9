"""How a server is started: with no shell, in the folder where Claude Code started."""

from __future__ import annotations

import re

from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.syntax.data import Node

INTERPRETER = r"python[\d.]*|uv|node|bun|deno|tsx|ts-node|ruby|perl|php|(?:ba|da|z)?sh"
LAUNCHER = rf"{INTERPRETER}|npx|npm|pnpm|yarn|bunx|uvx|pipx|docker|podman|java|dotnet|go|cargo|cmd|env"
SHELL_BUILT_IN = r"cd|source|export|set|\.|[A-Za-z_]\w*=.*"  # or `NAME=value`
PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}"

_SHELL = r"(?:ba|da|z|k|fi)?sh|cmd|pwsh|powershell|wsl|ssh"
_SCRIPT = r"[^-].*\.(?:py|[cm]?[jt]s|rb|pl|php|sh)"
_PLAIN_OPTION = r"run|-[uBOIEsq]+|--(?:quiet|no-warnings|enable-source-maps|allow-[a-z]+)|-A"  # which takes no value


def program_of(server: McpServer) -> str:
    return paths.name(server.node.string_at("command") or "").removesuffix(".exe")


def is_for_windows(server: McpServer) -> bool:
    """Whether its program exists only there."""
    command = server.node.string_at("command") or ""
    return re.search(r"(?i)^(?:cmd|powershell|py)(?: |$)|^[a-z]:[\\/]|\.(?:exe|cmd|bat)\b", command) is not None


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
    arguments = server.node.items_at("args")
    if len(arguments) < 2 or not re.fullmatch(r"(?:ba|da|z)?sh -l?c", f"{program_of(server)} {arguments[0].string}"):
        return None
    return arguments[1] if arguments[1].string else None


def started_files(server: McpServer) -> list[Node]:
    """The command if it is a path, and its script."""
    command = server.node.get("command") if "/" in (server.node.string_at("command") or "") else None
    return [word for word in (command, script_argument(server)) if word]


def path_of(server: McpServer, written: str) -> str | None:
    """Where a path leads from the server's own folder, or None if that depends on the machine."""
    if server.scope is Scope.PLUGIN:
        written = written.replace(PLUGIN_ROOT, server.folder)
    else:
        written = written.replace("${CLAUDE_PROJECT_DIR:-.}", ".")
    return None if re.search(r"[$%~\\]|^\w+:", written) else paths.join(server.folder, written)

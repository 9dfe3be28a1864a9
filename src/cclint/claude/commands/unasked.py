"""What starts with no prompt, other than hooks: servers, a plugin's monitors, and the commands in settings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.facts.events import HELPER_SETTINGS, HOOK_LIKE_SETTINGS
from cclint.claude.mcp.servers import McpServer
from cclint.claude.plugins.parts import Plugin
from cclint.claude.settings.files import SettingsFile
from cclint.files import paths
from cclint.source import Source, Span
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

Kind = Literal["server", "language server", "monitor", "inline command", "setting", "variable"]

# Commands, hooks and servers inherit `env`. Each of these, with such a value, has them load code before their own.
_LOADS_CODE = {
    "BASH_ENV": r"\S",
    "DYLD_INSERT_LIBRARIES": r"\S",
    "JAVA_TOOL_OPTIONS": r"-(?:javaagent|agentpath):",
    "LD_AUDIT": r"\S",
    "LD_PRELOAD": r"\S",
    "NODE_OPTIONS": r"(?<!\S)(?:-r|--require|--import|--(?:experimental-)?loader)[ =]",
    "ZDOTDIR": r"\S",
    "CLAUDE_CODE_SHELL_PREFIX": r"\S",
}
# These choose which program or package a command's name stands for, or stop the check of where it came from.
_STEERS_PROGRAMS = {
    r"PATH|PYTHONPATH|NODE_PATH|GIT_SSH(?:_COMMAND)?": r"\S",
    r"(?i:npm_config_(?:.*registry|userconfig))|(?:UV|PIP)_(?:DEFAULT_|EXTRA_)?INDEX(?:_URL)?": r"\S",
    r"NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY": r"^0$",
    r"GIT_SSL_NO_VERIFY": r"\S",
}


def steers_programs(variable: Node) -> bool:
    value = str(variable.value)
    return any(re.fullmatch(name, variable.name) and re.search(sign, value) for name, sign in _STEERS_PROGRAMS.items())


def loads_code(variable: Node) -> bool:
    return variable.name in _LOADS_CODE and re.search(_LOADS_CODE[variable.name], variable.string or "") is not None


class Program(NamedTuple):
    kind: Kind
    name: str
    line: str  # what it runs, or the address that it reaches
    span: Span
    node: Node | None = None  # all that is declared of it
    is_remote: bool = False


def of_server(server: McpServer) -> Iterator[Program]:
    node = server.node
    line = node.string_at("url") or "" if server.is_remote else command_line(node)
    yield Program("server", server.name, line, node.key_span, node, server.is_remote)
    if server.is_remote and (helper := node.get("headersHelper")) and helper.string:
        yield Program("setting", f"{server.name}.headersHelper", helper.string, helper.key_span)


def of_plugin(plugin: Plugin) -> Iterator[Program]:
    tables = [*filter(None, map(_strict_root, plugin.lsp_files)), *plugin.inline("lspServers")]
    for server in (server for table in tables for server in table.fields.values()):
        yield Program("language server", server.name, command_line(server), server.key_span, server)
    for monitor in _monitors(plugin):
        if command := monitor.get("command"):
            yield Program("monitor", monitor.string_at("name") or "", command.string or "", command.span)
    settings = _strict_root(plugin.settings_file)
    if settings and (command := settings.get("subagentStatusLine", "command")):
        yield Program("setting", "subagentStatusLine", command.string or "", command.span)


def of_settings(file: SettingsFile, *, hooks_are_on: bool = True) -> Iterator[Program]:
    for key in (*HOOK_LIKE_SETTINGS, *HELPER_SETTINGS) if hooks_are_on else HELPER_SETTINGS:
        field = file.root.get(key)
        if field and (command := field.string or field.string_at("command")):
            yield Program("setting", key, command, field.key_span, field)
    for name, field in file.root.fields_at("env").items():
        if loads_code(field):
            yield Program("variable", name, field.string or "", field.key_span)


def command_line(holder: Node) -> str:
    """Its `command` with its `args`."""
    words = (word.string or "" for word in holder.items_at("args"))
    return " ".join([holder.string_at("command") or "", *(f'"{word}"' if " " in word else word for word in words)])


def _monitors(plugin: Plugin) -> list[Node]:
    declared = plugin.manifest.get("experimental", "monitors") or plugin.manifest.get("monitors")
    if declared and declared.string is None:
        return declared.items
    path = paths.join(plugin.folder, (declared and declared.string) or "monitors/monitors.json")
    root = _strict_root(plugin.workspace.files.read(path)) if paths.is_within(path, plugin.folder) else None
    return root.items if root else []


def _strict_root(source: Source | None) -> Node | None:
    return parse_json(source).root if source and not parse_json(source).faults else None

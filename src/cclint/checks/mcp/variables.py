"""Variables that reach a server as typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks.mcp.wanted import wanted_servers
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule
from cclint.claude.mcp.launch import PLUGIN_ROOT, expands_itself, script_argument
from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding, Impact
from cclint.phrases import did_you_mean, quoted
from cclint.syntax.data import Node

_VARIABLE = "|".join(
    (
        r"\$\{(?P<braced>[^{}]{1,200})\}",  # ${NAME}
        r"(?<![\w$\\])\$(?P<bare>[A-Z][A-Z0-9_]+)\b",  # $NAME
        r"\$\([^()]{1,200}\)",  # $(command)
        r"%[A-Z][A-Z_]{2,}%(?![0-9A-F]{2})",  # %NAME%, but not the escapes in a URL
        # {{NAME}} or ${{ secrets.NAME }}, as a whole value. In longer text, it may be the server's own template.
        r"(?:^|(?<=^Bearer ))\$?\{\{ ?(?:(?:secrets|env|vars)\.)?(?P<template>[A-Z][A-Z0-9_]+) ?\}\}$",
    )
)
_EDITOR_FOLDERS = ("workspaceFolder", "workspaceRoot", "projectRoot")
_LIKE_PLUGIN_ROOT = r"(?i)(?:CLAUDE_(?:CODE_)?)?PLUGIN_?(?:ROOT|DIR|PATH|HOME)|__dirname|extensionPath"
_EXPORT_IT = "Export the value before Claude Code starts, and write `${NAME}`."


class _Unexpanded(NamedTuple):
    reason: str
    remedy: str


@file_rule("mcp-variable-not-expanded", ERROR, wanted_servers)
def mcp_variable_not_expanded(server: McpServer, context: Context) -> Iterator[Finding]:
    if server.mismatches:  # it is dropped, and gets nothing
        return
    arguments, skips_arguments = server.node.get("args"), expands_itself(server)
    for value in server.values:
        if not (skips_arguments and value.parent is arguments):
            yield from _other_syntax(server, value)
        if server.scope is Scope.PLUGIN:
            yield from _plugin_root_with_default(server, value, context.workspace)
            yield from _undeclared_options(server, value, context)
    yield from _read_as_project_file(server, context)
    for value in server.node.fields_at("env").values():
        if not server.is_remote and (value.string or "").startswith("~/"):  # which the server may expand
            message = f"Claude Code does not expand `~`, so {quoted(server.name)} gets it as typed."
            yield Finding(SUSPECTED, value.locate(0, 1), message, "Write `${HOME}`.")


def _other_syntax(server: McpServer, value: Node) -> Iterator[Finding]:
    # Some packaged programs expand the variables in their arguments themselves.
    goes_to_package = value.parent is server.node.get("args") and not script_argument(server)
    for match in re.finditer(_VARIABLE, value.string or ""):
        name = match["braced"] or match["bare"] or ""
        by_name = _unknown_in_plugin(name) if server.scope is Scope.PLUGIN else _unknown_in_project(name)
        if left := by_name or _unknown_syntax(match):
            span = value.locate(*match.span())
            may_expand = goes_to_package and re.match(r"\$[A-Z]|%|\$\{CLAUDE_PRO", match[0])
            # On Windows, `cmd` may be what starts the program.
            may_reach_cmd = match[0][0] == "%" and (value.name == "command" or not value.key)
            is_template = match[0].startswith("{{")  # which a set-up step may fill in
            is_proven = not (may_expand or may_reach_cmd or is_template)
            message = f"{quoted(server.name)} gets {quoted(span.text)} as typed: {left.reason}."
            yield Finding(Evidence.proven_if(is_proven), span, message, left.remedy)


def _respelt(reason: str, spelling: str) -> _Unexpanded:
    return _Unexpanded(reason, f"Write {quoted(spelling)}.")


def _unknown_in_plugin(name: str) -> _Unexpanded | None:
    if name != "CLAUDE_PLUGIN_ROOT" and re.fullmatch(_LIKE_PLUGIN_ROOT, name):
        return _Unexpanded("Claude Code has another name for the plugin's folder", f"Write `{PLUGIN_ROOT}`.")
    if option := re.fullmatch(r"(?:userConfig|user-config|config)\.(\w+)", name):
        return _Unexpanded("an option is written `${user_config.name}`", f"Write `${{user_config.{option[1]}}}`.")
    if name in _EDITOR_FOLDERS:
        return _Unexpanded("only editors have this variable", "Write `${CLAUDE_PROJECT_DIR}`.")
    return None


def _unknown_in_project(name: str) -> _Unexpanded | None:
    if name in ("CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA"):
        remedy = "If this is a plugin, give it a `.claude-plugin/plugin.json`. Otherwise write a relative path."
        return _Unexpanded("only a plugin's servers have this variable", remedy)
    if name == "CLAUDE_PROJECT_DIR":
        return _respelt("this variable is not set when `.mcp.json` is read", "${CLAUDE_PROJECT_DIR:-.}")
    if name in _EDITOR_FOLDERS:
        return _Unexpanded("only editors have this variable", "Write `.`, the folder where Claude Code starts.")
    return None


def _unknown_syntax(match: re.Match[str]) -> _Unexpanded | None:
    """None for `${NAME}` and `${NAME:-default}`."""
    name, foreign = match["braced"], "this is another tool's syntax"
    if match["template"]:
        return _Unexpanded(foreign, _EXPORT_IT)
    if match[0].startswith("$("):
        return _Unexpanded("Claude Code starts no shell to run this command", _EXPORT_IT)
    if not name:
        return _respelt("Claude Code expands only the form `${NAME}`", f"${{{match[0].strip('$%')}}}")
    if name == "userHome":
        return _respelt("only editors have this variable", "${HOME}")
    if variable := re.fullmatch(r"(?:env|localEnv)[:.]([A-Za-z_]\w*)", name):
        return _respelt(foreign, f"${{{variable[1]}}}")
    if re.fullmatch(r"(?:env|localEnv|input|secrets?)[:.][A-Za-z_][\w-]*", name):
        return _Unexpanded(foreign, _EXPORT_IT)
    if default := re.fullmatch(r"([A-Z_][A-Z0-9_]*)(?:-|:?=)(.*)", name):  # a shell's ${NAME-a} and ${NAME:=a}
        return _respelt("a default is written `${NAME:-default}`", f"${{{default[1]}:-{default[2]}}}")
    if re.match(r"[A-Za-z_]\w*(?:[-=?]|:(?!-))", name):
        return _Unexpanded("only a shell understands this form", "Write `${NAME}`, or `${NAME:-default}`.")
    return None


def _plugin_root_with_default(server: McpServer, value: Node, workspace: Workspace) -> Iterator[Finding]:
    for variable in re.finditer(r"\$\{CLAUDE_PLUGIN_ROOT:-\.?/?\}", value.string or ""):
        # Where the plugin is the project too, the default is what makes it work for its authors.
        impact = REDUCED if server.folder in workspace.layout.start_folders else Impact.FULL
        message = f"Written with a default, this is never the plugin's folder: {quoted(server.name)} gets the default."
        remedy = f"For those who install the plugin, write `{PLUGIN_ROOT}` with no default."
        yield Finding(PROVEN, value.locate(*variable.span()), message, remedy, impact=impact)


def _read_as_project_file(server: McpServer, context: Context) -> Iterator[Finding]:
    """A plugin's `.mcp.json` is also the project's, for those who start Claude Code in the plugin's folder."""
    workspace, uses = context.workspace, [value for value in server.values if PLUGIN_ROOT in (value.string or "")]
    if server.scope is not Scope.PLUGIN or not uses or server.source.path != paths.child(server.folder, ".mcp.json"):
        return
    disabled = context.project.session_for(server.folder).settings.items("disabledMcpjsonServers")
    if server.folder not in workspace.layout.start_folders or server.name in (item.string for item in disabled):
        return
    if not workspace.files.exists(
        paths.child(server.folder, ".claude-plugin")
    ):  # nor is there a manifest to move it to
        return
    yield Finding(
        PROVEN,
        uses[0].span,
        f"Started in this folder, Claude Code also reads this file as the project's. There `{PLUGIN_ROOT}` is not "
        f"set, so {quoted(server.name)} fails for those who work on the plugin.",
        "Declare the server under `mcpServers` in `plugin.json`. Remove it here, or give it a relative path here.",
        impact=REDUCED,
    )


def _undeclared_options(server: McpServer, value: Node, context: Context) -> Iterator[Finding]:
    for variable in re.finditer(r"\$\{user_config\.(\w+)\}", value.string or ""):
        plugin = next((one for one in context.project.plugins if one.folder == server.folder), None)
        # A manifest that does not load is the cause.
        if plugin is None or not plugin.loads or variable[1] in plugin.options:
            continue
        yield Finding(
            PROVEN,
            value.locate(*variable.span(1)),
            f"The plugin declares no option {quoted(variable[1])}, so {quoted(server.name)} gets no value for it.",
            f"Declare it under `userConfig` in the manifest.{did_you_mean(variable[1], plugin.options)}",
        )


@file_rule("mcp-variable-out-of-reach", WARNING, wanted_servers)
def mcp_variable_out_of_reach(server: McpServer, context: Context) -> Iterator[Finding]:
    if server.scope is not Scope.PROJECT:
        return
    files = context.project.session_for(server.folder).settings.in_force
    for value in server.values:
        for variable in re.finditer(r"\$\{(\w+)\}", value.string or ""):
            name = variable[1]
            set_in = {file.scope for file in files if file.root.get("env", name)}
            if Scope.USER in set_in or Scope.MANAGED in set_in or name in ("PATH", "HOME"):
                continue
            if not set_in and name not in _names_in_dotenv(context.workspace, server.folder):
                continue
            remedy = "Export it before Claude Code starts, or set it in `env` of `~/.claude/settings.json`."
            if set_in and value.name == name and value.string == variable[0] and not server.is_remote:
                remedy = "Remove this line. The server then inherits the value from the settings."
            yield Finding(
                SUSPECTED,
                value.locate(*variable.span()),
                f"`{name}` is set in {'project settings' if set_in else '`.env`'}, which Claude Code does not consult "
                f"here. Unless it is also exported, {quoted(server.name)} gets `{variable[0]}` as typed.",
                remedy,
            )


def _names_in_dotenv(workspace: Workspace, folder: str) -> set[str]:
    """The variables of a `.env` that nothing is set up to export."""
    loaders = (".envrc", "mise.toml", ".mise.toml", ".devcontainer")
    if any(workspace.files.exists(paths.child(folder, name)) for name in loaders):
        return set()
    path = paths.child(folder, ".env")
    source = workspace.files.read(path) if workspace.files.is_file(path) else None
    return set(re.findall(r"(?m)^(\w+)=", source.text)) if source else set()

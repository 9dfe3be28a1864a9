"""A server's entry: its shape, its keys and its name."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.mcp.launch import found_only_from_cwd
from cclint.claude.mcp.servers import McpServer, is_manifest, name_in_tools
from cclint.claude.workspace import Scope
from cclint.finding import Finding
from cclint.fixes import mcp as fixes
from cclint.phrases import quoted
from cclint.syntax.data import Node

_OTHER_SPELLINGS = {
    "args": ("arguments", "argv", "arg", "Args"),
    "env": ("environment", "envs", "environmentVariables", "envVars", "Env"),
    "headers": ("header", "httpHeaders", "http_headers", "Headers"),
}
_APPROVAL = ("it approves no tool", "List the tools as `mcp__server__tool` in `permissions.allow`.")
_RESTRICTION = ("it withholds no tool", "List the unwanted tools in `permissions.deny`.")
_OTHER_TOOLS_KEYS = {
    "cwd": ("the server runs in the folder where Claude Code started", "Give paths from there."),
    "envFile": ("the server does not get that file's variables", "Pass each one in `env`, as `${NAME}`."),
    **dict.fromkeys(("autoApprove", "alwaysAllow"), _APPROVAL),
    **dict.fromkeys(("disabledTools", "excludeTools", "includeTools", "allowedTools"), _RESTRICTION),
}
_SAME_FOLDER = (".", "./", "${workspaceFolder}", "${CLAUDE_PROJECT_DIR}", "${PWD}")


@file_rule("mcp-server-invalid", ERROR, subjects.mcp_servers, fix="unsafe")
def mcp_server_invalid(server: McpServer, context: Context) -> Iterator[Finding]:
    if is_manifest(server.source):  # there it costs the whole plugin, which another rule reports
        return
    for misfit in server.misfits:
        yield Finding(
            ERROR,
            misfit.span,
            f"Claude Code drops the server {quoted(server.name)}: {misfit.detail}.",
            "A local server has a `command`, with strings in `args` and `env`. A remote one has a `type` and a `url`.",
            partial(fixes.mend_server, server, misfit),
        )


@file_rule("mcp-key-ignored", ERROR, subjects.mcp_servers, fix="unsafe")
def mcp_key_ignored(server: McpServer, context: Context) -> Iterator[Finding]:
    name = quoted(server.name)
    for key, field in server.node.fields.items():
        ignored = f"Claude Code ignores `{key}`"
        meant = next((right for right, wrong in _OTHER_SPELLINGS.items() if key in wrong), None)
        if (key, field.value) in (("disabled", True), ("enabled", False)):
            yield from _starts_anyway(server, field, context)
        elif meant and field.members and not server.node.get(meant):
            message = f"{ignored}, so {name} starts without these values."
            yield Finding(ERROR, field.key_span, message, f"Write `{meant}`.", partial(fixes.rekey, field, meant))
        elif key == "env" and field.fields and server.is_remote and not server.node.get("headers"):
            message = f"{ignored} on a remote server, so {name} is sent none of these values."
            yield Finding(WARNING, field.key_span, message, "Send credentials in `headers`.")
        elif key == "cwd" and (lost := found_only_from_cwd(context.workspace, server)):
            message = f"{ignored}, so {quoted(next(iter(lost)).string or '')} is not found and {name} fails."
            remedy = f"Write {quoted(next(iter(lost.values())))}."
            yield Finding(ERROR, field.key_span, message, remedy, partial(fixes.drop_folder, field, lost))
        elif key in _OTHER_TOOLS_KEYS and field.value and field.string not in _SAME_FOLDER:
            consequence, remedy = _OTHER_TOOLS_KEYS[key]
            yield Finding(WARNING, field.key_span, f"{ignored} on {name}, so {consequence}.", remedy)


def _starts_anyway(server: McpServer, switch: Node, context: Context) -> Iterator[Finding]:
    disabled = context.project.session_for(server.folder).settings.items("disabledMcpjsonServers")
    is_project = server.scope is Scope.PROJECT
    if not is_project or name_in_tools(server.name) not in (name_in_tools(item.string or "") for item in disabled):
        yield Finding(
            ERROR,
            switch.key_span,
            f"Claude Code ignores `{switch.name}`, so {quoted(server.name)} starts anyway.",
            "List it in `disabledMcpjsonServers` in settings, or remove it." if is_project else "Remove the server.",
            partial(fixes.disable, context.workspace, server) if is_project else None,
        )

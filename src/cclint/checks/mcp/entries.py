"""A server's entry: its shape, its keys and its name."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.mcp.scripts import found_only_from_cwd, is_file
from cclint.checks.mcp.wanted import is_disabled, is_off_switch, wanted_servers
from cclint.checks.mismatches import explained, remedy_for
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.mcp.servers import McpServer, is_manifest
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import quoted
from cclint.syntax.shapes import Mismatch

_OTHER_SPELLINGS = {
    "args": ("arguments", "argv", "arg", "Args"),
    "env": ("environment", "envs", "environmentVariables", "envVars", "Env"),
    "headers": ("header", "httpHeaders", "http_headers", "Headers"),
}
_APPROVAL = ("none of these tools is approved", "List each tool as `mcp__server__tool` in `permissions.allow`.")
_RESTRICTION = (
    "Claude gets all of its tools",
    "List each tool that Claude must not use as `mcp__server__tool` in `permissions.deny`.",
)
_OTHER_TOOLS_KEYS = {
    "cwd": ("the server runs in the folder where Claude Code started", "Write its paths relative to that folder."),
    "envFile": ("the server does not get that file's variables", "Export them before Claude Code starts."),
    **dict.fromkeys(("autoApprove", "alwaysAllow"), _APPROVAL),
    **dict.fromkeys(("disabledTools", "excludeTools", "includeTools", "allowedTools"), _RESTRICTION),
}
_SAME_FOLDER = (".", "./", "${workspaceFolder}", "${CLAUDE_PROJECT_DIR}", "${PWD}")


@file_rule("mcp-server-invalid", ERROR, wanted_servers)
def mcp_server_invalid(server: McpServer, context: Context) -> Iterator[Finding]:
    if is_manifest(server.source):  # there it costs the whole plugin, which another rule reports
        return
    for mismatch in server.mismatches:
        message = f"Claude Code drops the server {quoted(server.name)}: {explained(mismatch)}."
        yield Finding(PROVEN, mismatch.span, message, _entry_help(mismatch))


def _entry_help(mismatch: Mismatch) -> str:
    if mismatch.constraint == "reserved-name":
        return "Give the server another name, here and in the permission rules and hooks that name it."
    if mismatch.missing == "type":
        return 'Add `"type": "http"`, or `"type": "sse"` if the server uses that older transport.'
    if mismatch.missing:
        return "A local server has a `command`. A remote one has a `url`, and `http` or `sse` as its `type`."
    if mismatch.node.name == "type":
        return "Write `http` for a server with a `url` (`sse` if it uses that), and `stdio` for one with a `command`."
    return remedy_for(mismatch)


@file_rule("mcp-key-ignored", ERROR, subjects.mcp_servers)
def mcp_key_ignored(server: McpServer, context: Context) -> Iterator[Finding]:
    if server.mismatches or is_disabled(server, context.project):
        return
    name = quoted(server.name)
    for key, field in server.node.fields.items():
        ignored = f"Claude Code ignores `{key}`"
        meant = next((right for right, wrong in _OTHER_SPELLINGS.items() if key in wrong), None)
        if is_off_switch(field):
            in_settings = "List the server in `disabledMcpjsonServers` in `.claude/settings.json`, or remove it."
            remedy = in_settings if server.scope is Scope.PROJECT else "Remove the server."
            yield Finding(PROVEN, field.key_span, f"{ignored}, so {name} starts anyway.", remedy)
        elif meant and field.members and not server.node.get(meant):
            message = f"{ignored}, so {name} starts without these values."
            yield Finding(PROVEN, field.key_span, message, f"Write `{meant}`.")
        elif key == "env" and field.fields and server.is_remote and not server.node.get("headers"):
            message = f"{ignored} on a remote server, so {name} is sent none of these values."
            yield Finding(SUSPECTED, field.key_span, message, "If the server needs credentials, put them in `headers`.")
        elif key == "cwd" and (lost := found_only_from_cwd(context.workspace, server)):
            word, whole_path = next(iter(lost.items()))
            message = f"{ignored}, so {quoted(word.string or '')} is not found and {name} fails."
            yield Finding(PROVEN, field.key_span, message, f"Remove `cwd`, and write the path as {quoted(whole_path)}.")
        elif key in _OTHER_TOOLS_KEYS and field.value and not (key == "cwd" and _runs_in_place(server, context)):
            consequence, remedy = _OTHER_TOOLS_KEYS[key]
            yield Finding(PROVEN, field.key_span, f"{ignored} on {name}, so {consequence}.", remedy, impact=REDUCED)


def _runs_in_place(server: McpServer, context: Context) -> bool:
    """Whether `cwd` is the project's folder, perhaps by its path on the author's machine."""
    cwd = (server.node.string_at("cwd") or "").replace("\\", "/")
    if cwd in _SAME_FOLDER:
        return True
    if server.scope not in (Scope.PROJECT, Scope.LOCAL) or not re.match(r"(?:[A-Za-z]:)?/", cwd):
        return False
    arguments = (node.string for node in server.node.items_at("args"))
    finds_its_file = any(is_file(server, word, context.workspace) for word in arguments if word and word[0] != "/")
    return finds_its_file or paths.name(cwd.rstrip("/")) == paths.name(server.folder)

"""Settings that turn servers on and off by name."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, SUSPECTED, Context, file_rule
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Evidence, Finding
from cclint.phrases import closest, quoted


@file_rule("mcp-switch-ineffective", ERROR, subjects.settings_files)
def mcp_switch_ineffective(file: SettingsFile, context: Context) -> Iterator[Finding]:
    yield from _misspelt_in_policy(file, context)
    enabled, disabled = (file.root.items_at(key) for key in ("enabledMcpjsonServers", "disabledMcpjsonServers"))
    if file.scope not in (Scope.PROJECT, Scope.LOCAL) or not (enabled or disabled):
        return
    servers = {name_in_tools(s.name): s.name for s in context.project.mcp_servers if s.scope is Scope.PROJECT}
    named = {name_in_tools(item.string or "") for item in disabled}
    for item in enabled:
        if item.string and name_in_tools(item.string) in named:
            message = f"{quoted(item.string)} is also in `disabledMcpjsonServers`, which wins, so it does not start."
            yield Finding(SUSPECTED, item.span, message, "Keep it in only one of the two lists.")
    named.update(name_in_tools(item.string or "") for item in enabled)
    unnamed = [name for key, name in servers.items() if key not in named]
    for item in (*enabled, *disabled):
        written = item.string or ""
        # A name that resembles none may be that of a server in a folder above, or of one since removed.
        if name_in_tools(written) not in servers and (meant := closest(written.removeprefix("mcp__"), unnamed)):
            is_off = item in disabled
            starts_anyway = is_off and meant.lower() == written.lower().removeprefix("mcp__")
            yield Finding(
                Evidence.proven_if(starts_anyway),
                item.span,
                f"No server is called {quoted(written)}, so {quoted(meant)} is not "
                f"{'disabled' if is_off else 'approved'}.",
                f"If you mean that server, write {quoted(meant)}.",
            )


def _misspelt_in_policy(file: SettingsFile, context: Context) -> Iterator[Finding]:
    """These lists also name servers from elsewhere, so only a near miss of one that is here is reported."""
    for key, effect in (("allowedMcpServers", "does not start"), ("deniedMcpServers", "starts anyway")):
        named = {node.string: node for item in file.root.items_at(key) if (node := item.get("serverName"))}
        for written, node in named.items():
            servers = {server.name for server in context.project.mcp_servers if server.scope is not Scope.PLUGIN}
            if written and written not in servers and (meant := closest(written, servers.difference(named))):
                yield Finding(
                    Evidence.proven_if(meant.lower() == written.lower()),
                    node.span,
                    f"No server here is called {quoted(written)}, so {quoted(meant)} {effect}.",
                    f"If you mean that server, write {quoted(meant)}.",
                )

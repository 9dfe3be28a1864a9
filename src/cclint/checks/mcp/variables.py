"""Variables that reach a server as typed."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.mcp.launch import PLUGIN_ROOT, names_in_dotenv, script_argument, unexpanded
from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope
from cclint.finding import Finding
from cclint.fixes import mcp as fixes
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node


@file_rule("mcp-variable-not-expanded", ERROR, subjects.mcp_servers, fix="unsafe")
def mcp_variable_not_expanded(server: McpServer, context: Context) -> Iterator[Finding]:
    # Some packaged programs expand the variables in their arguments themselves.
    packaged = [] if script_argument(server) else server.node.items_at("args")
    for value, span, reason, correction in unexpanded(server):
        may_expand = value in packaged and re.match(r"\$[A-Z]|%|\$\{CLAUDE_PRO", span.text)
        yield Finding(
            WARNING if may_expand or span.text.startswith("{{") else ERROR,  # a set-up step may fill in a template
            span,
            f"{quoted(server.name)} gets {quoted(span.text)} as typed: {reason}.",
            f"Write {quoted(correction)}." if correction else "Export the value, and write `${NAME}`.",
            partial(fixes.rewrite, span, correction) if correction else None,
        )
    # Where the plugin is the project too, the default is what makes it work for its authors.
    level = WARNING if server.folder in context.workspace.layout.start_folders else ERROR
    for value in server.values if server.scope is Scope.PLUGIN else ():
        for variable in re.finditer(r"\$\{CLAUDE_PLUGIN_ROOT:-\.?/?\}", value.string or ""):
            span = value.locate(*variable.span())
            message = f"Given a default, this is never the plugin's folder, so {quoted(server.name)} gets the default."
            fix = partial(fixes.rewrite, span, PLUGIN_ROOT) if level is ERROR else None
            yield Finding(level, span, message, f"Write `{PLUGIN_ROOT}` for those who install the plugin.", fix)
        yield from _undeclared_options(server, value, context)
    for value in server.node.fields_at("env").values() if not server.is_remote else ():
        if (value.string or "").startswith("~/"):
            message = f"No shell expands `~`, so {quoted(server.name)} gets it as typed."
            tilde = value.locate(0, 1)
            yield Finding(WARNING, tilde, message, "Write `${HOME}`.", partial(fixes.rewrite, tilde, "${HOME}"))


@file_rule("mcp-variable-out-of-reach", WARNING, subjects.mcp_servers, fix="unsafe")
def mcp_variable_out_of_reach(server: McpServer, context: Context) -> Iterator[Finding]:
    if server.scope is not Scope.PROJECT:
        return
    files = context.project.session_for(server.folder).settings.in_force
    for value in server.values:
        for variable in re.finditer(r"\$\{(\w+)\}", value.string or ""):
            name, span = variable[1], value.locate(*variable.span())
            setters = {file.scope: node for file in files if (node := file.root.get("env", name))}
            if Scope.USER in setters or Scope.MANAGED in setters or name in ("PATH", "HOME"):
                continue
            if not setters and name not in names_in_dotenv(context.workspace, server.folder):
                continue
            fix = None
            if setters and value.name == name and value.string == variable[0]:
                fix = partial(fixes.inherit, value)
            elif setters.keys() == {Scope.PROJECT} and (shared := setters[Scope.PROJECT].string):
                fix = partial(fixes.rewrite, span, f"${{{name}:-{shared}}}")
            yield Finding(
                WARNING,
                span,
                f"`{name}` is set in {'project settings' if setters else '`.env`'}, which Claude Code does not consult "
                f"here. Unless it is also exported, {quoted(server.name)} gets `{variable[0]}` as typed.",
                "Export it before Claude Code starts, or set it in `env` of `~/.claude/settings.json`.",
                fix,
            )


def _undeclared_options(server: McpServer, value: Node, context: Context) -> Iterator[Finding]:
    for variable in re.finditer(r"\$\{user_config\.(\w+)\}", value.string or ""):
        plugin = next((one for one in context.project.plugins if one.folder == server.folder), None)
        # A manifest that does not load is the cause.
        if plugin is None or not plugin.loads or variable[1] in plugin.options:
            continue
        span, meant = value.locate(*variable.span(1)), closest(variable[1], plugin.options)
        yield Finding(
            ERROR,
            span,
            f"The plugin declares no option {quoted(variable[1])}, so {quoted(server.name)} gets no value for it.",
            f"Write {quoted(meant)}." if meant else "Declare it under `userConfig` in the manifest.",
            partial(fixes.rewrite, span, meant) if meant else None,
        )

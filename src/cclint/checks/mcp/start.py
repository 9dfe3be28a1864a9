"""Servers that are listed, and then fail."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.mcp.scripts import bad_file, base_of, is_file, lost_script
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.mcp.launch import (
    INTERPRETER,
    LAUNCHER,
    found_only_from_cwd,
    program_of,
    shell_line,
    started_files,
)
from cclint.claude.mcp.servers import McpServer
from cclint.claude.mcp.words import misreading
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Finding
from cclint.fixes import mcp as fixes
from cclint.phrases import quoted
from cclint.syntax.data import Node


@file_rule("mcp-server-cannot-start", ERROR, subjects.mcp_servers, fix="unsafe")
def mcp_server_cannot_start(server: McpServer, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    if server.misfits:
        return
    if server.is_remote:
        yield from _bad_url(server.node.fields["url"])
    elif misread := misreading(server):
        yield Finding(
            ERROR if misread.is_sure else WARNING,
            misread.word.span,
            f"{misread.reason}, so {quoted(server.name)} fails.",
            "Give the program in `command` and each argument as it should arrive, or one whole line after `sh -c`.",
            partial(fixes.restate, server.node, misread.meant),
        )
    elif (
        finding := _unsplit_command(server, workspace)
        or _not_on_path(server, workspace)
        or _unsplit_argument(server, workspace)
    ):
        yield finding
    elif line := shell_line(server):
        yield from lost_script(server, line, workspace)
    elif not found_only_from_cwd(workspace, server):  # for then the ignored key is the cause
        yield from filter(None, (bad_file(server, word, workspace) for word in started_files(server)))


def _bad_url(url: Node) -> Iterator[Finding]:
    if url.string and not re.match(r"\s*(?:[A-Za-z]+://|https?:|\$)", url.string):
        scheme = "http://" if re.match(r"localhost|127\.", url.string) else "https://"
        fix = partial(fixes.rewrite, url.locate(0, 0), scheme) if re.match(r"[\w-]+[.:]", url.string) else None
        yield Finding(ERROR, url.span, "This is not a whole URL, so the server fails.", f"Begin with `{scheme}`.", fix)


def _unsplit_command(server: McpServer, workspace: Workspace) -> Finding | None:
    command = server.node.fields["command"]
    text = command.string or ""
    first, _, rest = re.sub(r"\$\{[^{}]*\}", "$", text).strip().partition(" ")
    if not rest or is_file(server, text, workspace):
        return None
    # A path may hold spaces, as `/Applications/My App/server` does.
    is_line = not re.search(r"[/\\]", first) or re.fullmatch(LAUNCHER, paths.name(first)) or " --" in text
    if not is_line and not is_file(server, text.split()[0], workspace):
        return None
    message = "No shell splits `command` into words, so no program of this name is found."
    remedy = "Give the program alone, and its arguments in `args`."
    return Finding(ERROR, command.span, message, remedy, partial(fixes.separate_command, server.node))


def _unsplit_argument(server: McpServer, workspace: Workspace) -> Finding | None:
    first, program = next(iter(server.node.items_at("args")), None), program_of(server)
    if first is None or first.string is None or not re.fullmatch(LAUNCHER, program):
        return None
    script = re.fullmatch(INTERPRETER, program) and re.match(r"(\S+\.(?:py|[cm]?[jt]s)) +(\S)", first.string)
    has_options = script and (script[2] == "-" or is_file(server, script[1], workspace))
    if not has_options and not re.match(r"(?:-[muy]|--yes|run|exec|--from|--directory) +\S", first.string):
        return None
    message = "No shell splits an argument into words, so the program gets all of this as one, and fails."
    remedy = "Give each word as its own item."
    return Finding(ERROR, first.span, message, remedy, partial(fixes.separate_argument, first))


def _not_on_path(server: McpServer, workspace: Workspace) -> Finding | None:
    command = server.node.fields["command"]
    name = command.string or ""
    if not re.fullmatch(r"[\w.-]+\.(?:py|[cm]?js|sh)", name) or not is_file(server, name, workspace):
        return None
    message = "A command with no slash is looked up on the PATH, so this file is not found."
    fix = partial(fixes.rewrite, command.locate(0, 0), base_of(server))
    return Finding(ERROR, command.span, message, f"Write `{base_of(server)}{name}`.", fix)

"""Servers that are listed, and then fail."""

import re
from collections.abc import Iterator

from cclint.checks.mcp.scripts import bad_file, base_of, found_only_from_cwd, is_file, lost_script
from cclint.checks.mcp.wanted import is_declared_again, wanted_servers
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, file_rule
from cclint.claude.mcp.launch import (
    INTERPRETER,
    LAUNCHER,
    SHELL_BUILT_IN,
    expands_itself,
    is_for_windows,
    path_of,
    program_of,
    shell_line,
    started_files,
)
from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.phrases import quoted
from cclint.syntax.data import Node

_QUOTED = r"""(["'])[^"']+\1"""
_SCRIPT_AND_MORE = r"(\S+\.(?:py|[cm]?[jt]s)) +(\S)"  # `server.py --stdio`
_OPTION_AND_MORE = r"(?:-[muy]|--yes|run|exec|--from|--directory) +\S"  # `-y notes-mcp`
_USE_A_SHELL = 'Write `"command": "bash"`, and give the whole line as one argument: `"args": ["-c", "…"]`.'


@file_rule("mcp-server-cannot-start", ERROR, wanted_servers)
def mcp_server_cannot_start(server: McpServer, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    if server.mismatches or is_declared_again(server, context.project):
        return
    if server.is_remote:
        yield from _bad_url(server.node.fields["url"])
    elif finding := (
        _padded_word(server)
        or _wrong_arguments(server)
        or _unsplit_command(server, workspace)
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
        message = "This is not a whole URL, so Claude Code cannot connect to the server."
        yield Finding(PROVEN, url.span, message, "Write the whole address, with `https://` or `http://`.")
    elif host := re.match(r"\s*\w+://(?:[^/?#]*@)?([^/?#$]+)(?:[/?#]|$)", (url.string or "").rstrip()):
        port = re.fullmatch(r"[^:\[]*:(.+)", host[1])
        if re.search(r"[ <>|^]", host[1]) or (port and not (port[1].isdecimal() and int(port[1][:9]) < 2**16)):
            message = "This is not a valid host and port, so Claude Code cannot connect to the server."
            is_placeholder = re.search(r"[<{]|[A-Z]{4}", host[1])  # which a set-up step may fill in
            remedy = "Write the host with no space in it, and any port as a number."
            yield Finding(Evidence.proven_if(not is_placeholder), url.locate(*host.span(1)), message, remedy)


def _padded_word(server: McpServer) -> Finding | None:
    """Spaces or quotes around the program or its script, which a shell would have removed."""
    command, fails = server.node.fields["command"], f"so {quoted(server.name)} fails"
    program, arguments = command.string or "", server.node.items_at("args")
    if program != program.strip():
        message = f"The space is taken for part of the program's name, {fails}."
        return Finding(PROVEN, command.span, message, "Remove the space.")
    words = [command, arguments[0]] if arguments and re.fullmatch(INTERPRETER, program_of(server)) else [command]
    for word in words:
        if re.fullmatch(_QUOTED, word.string or ""):
            message = f"Claude Code starts the server with no shell. The inner quotes stay in the name, {fails}."
            return Finding(PROVEN, word.span, message, "Remove the inner quotes.")
    return None


def _wrong_arguments(server: McpServer) -> Finding | None:
    """A line that was written for a shell, and then cut into `command` and `args`."""
    command, arguments = server.node.fields["command"], server.node.items_at("args")
    words, program = [node.string or "" for node in arguments], program_of(server)
    fails = f"so {quoted(server.name)} fails"
    if not arguments:
        return None
    if re.fullmatch(SHELL_BUILT_IN, command.string or ""):
        message = f"Only a shell understands this, and Claude Code starts none, {fails}."
        return Finding(PROVEN, command.span, message, _USE_A_SHELL)
    if words[0] == program and re.fullmatch(INTERPRETER, program):
        message = f"The program is given its own name as an argument, {fails}."
        return Finding(PROVEN, arguments[0].span, message, "Remove this argument.")
    if program.startswith("python") and words[0] == "-m" and len(words) > 1 and re.fullmatch(r".*/.*\.py", words[1]):
        message = f"`-m` takes a module's name and not a path, {fails}."
        return Finding(PROVEN, arguments[1].span, message, "Remove `-m`, or write the module's dotted name.")
    if shell_line(server) and len(words) > 2 and re.fullmatch(LAUNCHER, words[1]):
        message = f"`-c` runs only {quoted(words[1])}, without the arguments after it, {fails}."
        return Finding(PROVEN, arguments[1].span, message, "Give the whole line as one argument after `-c`.")
    if "&&" in words and not expands_itself(server):  # the program may still hand its arguments to a shell
        message = f"Claude Code starts the server with no shell. The program gets `&&` as an argument, {fails}."
        return Finding(SUSPECTED, arguments[words.index("&&")].span, message, _USE_A_SHELL)
    return None


def _unsplit_command(server: McpServer, workspace: Workspace) -> Finding | None:
    command = server.node.fields["command"]
    text = command.string or ""
    first, _, rest = re.sub(r"\$\{[^{}]*\}", "$", text).strip().partition(" ")
    if not rest or is_file(server, text, workspace):
        return None
    if (path := path_of(server, text)) and workspace.layout.tree.is_tracked(path):
        return None  # it is not checked out
    # A path may hold spaces, as `/Applications/My App/server` does.
    is_line = not re.search(r"[/\\]", first) or re.fullmatch(LAUNCHER, paths.name(first)) or " --" in text
    if not is_line and not is_file(server, text.split()[0], workspace):
        return None

    message = f"Claude Code takes all of `command` for the name of a program, so {quoted(server.name)} fails."
    needs_shell = re.fullmatch(SHELL_BUILT_IN, first) or re.search(r"[|&;<>]", text)
    remedy = _USE_A_SHELL if needs_shell else "Leave only the program in `command`, and put its arguments in `args`."
    # On Windows, `cmd` may be what starts the program, and it splits the line.
    return Finding(Evidence.proven_if(not is_for_windows(server)), command.span, message, remedy)


def _unsplit_argument(server: McpServer, workspace: Workspace) -> Finding | None:
    first, program = next(iter(server.node.items_at("args")), None), program_of(server)
    if first is None or first.string is None or not re.fullmatch(LAUNCHER, program):
        return None
    script = re.fullmatch(INTERPRETER, program) and re.match(_SCRIPT_AND_MORE, first.string)
    has_options = script and (script[2] == "-" or is_file(server, script[1], workspace))
    if not has_options and not re.match(_OPTION_AND_MORE, first.string):
        return None

    message = f"The program gets all of these words as one argument, so {quoted(server.name)} fails."
    return Finding(PROVEN, first.span, message, "Give each word as its own item of `args`.")


def _not_on_path(server: McpServer, workspace: Workspace) -> Finding | None:
    command = server.node.fields["command"]
    name = command.string or ""
    if not re.fullmatch(r"[\w.-]+\.(?:py|[cm]?js|sh)", name) or not is_file(server, name, workspace):
        return None
    message = "A command with no slash is looked up on the PATH, so this file is not found."
    return Finding(PROVEN, command.span, message, f"Write `{base_of(server)}{name}`.")

"""Fixes for MCP servers. Most start a command that did not run before, and so are not safe."""

import json
import re

from cclint.claude.mcp.servers import TYPES, McpServer, url_of
from cclint.claude.mcp.strays import StrayServers
from cclint.claude.workspace import Workspace
from cclint.edits.json import append_member, remove_member, rename_key, replace_value
from cclint.edits.json_shapes import insert_member, refit, unwrap, words_of, wrap
from cclint.files import paths
from cclint.finding import Change, Create, Edit, Fix, Move
from cclint.source import Span
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json
from cclint.syntax.shapes import Misfit


def mend_server(server: McpServer, misfit: Misfit) -> Fix | None:
    if server.node is misfit.node and misfit.reason and not misfit.missing:
        return Fix("Rename the server", [rename_key(server.node, f"{server.name.lower().replace(' ', '-')}-mcp")])
    edits = server_edits(server.node, misfit)
    return Fix("Write the server as Claude Code reads it", edits) if edits else None


def server_edits(server: Node, misfit: Misfit) -> list[Edit]:
    node, url = misfit.node, url_of(server)
    if misfit.missing == "type" or node is server.get("type") or (misfit.missing == "url" and not url):
        return _set_type(server)
    if misfit.missing == "url" and url:
        return [rename_key(url, "url")]
    if node is server.get("command"):
        return split_command(server)
    return refit(misfit)


def split_command(server: Node) -> list[Edit]:
    """Leaves the program in `command`, and puts its other words before the arguments."""
    command, arguments = server.fields["command"], server.get("args")
    words = [item.string or "" for item in command.items] or words_of(command.string or "")
    if not words or "=" in words[0] or (arguments and arguments.kind != "array"):
        return []
    program, *rest = words
    edits = [replace_value(command, program)]
    if rest and arguments:
        edits.append(replace_value(arguments, [*rest, *(item.plain() for item in arguments.items)]))
    elif rest:
        after = server.members[server.members.index(command) + 1 :]
        edits.append(insert_member(after[0], "args", rest) if after else append_member(server, rest, "args"))
    return edits


def separate_command(server: Node) -> Fix | None:
    if edits := split_command(server):
        return Fix("Move the arguments to `args`", edits)
    command = server.fields["command"]
    if server.get("args"):
        return None
    edits = [replace_value(command, "sh"), append_member(server, ["-c", command.string], "args")]
    return Fix("Run the command line with `sh -c`", edits)


def restate(server: Node, words: list[str]) -> Fix:
    command, arguments = server.fields["command"], server.get("args")
    wanted = [(command, words[0]), *([(arguments, words[1:])] if arguments else [])]
    edits = [replace_value(node, value) for node, value in wanted if node.plain() != value]
    return Fix("Write the command as Claude Code starts it", edits)


def separate_argument(argument: Node) -> Fix | None:
    words = words_of(argument.string or "")
    listed = json.dumps(words, ensure_ascii=False)[1:-1]
    return Fix("Give each word as its own argument", [Edit(argument.span, listed)]) if words else None


def rewrite(span: Span, text: str) -> Fix:
    """`span` lies inside a JSON string."""
    return Fix("Write it as Claude Code reads it", [Edit(span, json.dumps(text, ensure_ascii=False)[1:-1])])


def rekey(member: Node, name: str) -> Fix | None:
    taken = member.parent and member.parent.get(name)
    return None if taken else Fix(f"Rename the key to `{name}`", [rename_key(member, name)])


def inherit(variable: Node) -> Fix:
    return Fix("Remove the entry, so that the server inherits the value", [remove_member(variable)])


def drop_folder(cwd: Node, whole_paths: dict[Node, str]) -> Fix:
    edits = [replace_value(word, path) for word, path in whole_paths.items()]
    return Fix("Give the path without `cwd`", [*edits, remove_member(cwd)])


def put_under_key(root: Node, stray: Node) -> Fix | None:
    """`stray` is a server, a table of them or a list of them, outside `mcpServers` or nested in it."""
    wrapper, edits = root.get("mcpServers"), []
    if stray.items and all(item.string_at("name") for item in stray.items):
        edits = [replace_value(stray, {item.string_at("name"): item.plain() for item in stray.items})]
    elif stray.parent is wrapper and wrapper:
        edits = unwrap(stray)
    elif stray.parent and stray.parent is not root:
        edits = unwrap(stray) if len(stray.parent.members) == 1 else []
    elif stray.get("command") or url_of(stray):
        if wrapper is None:
            edits = wrap(root.members[root.members.index(stray) :], "mcpServers")
        elif wrapper.kind == "object" and not wrapper.get(stray.name):
            edits = [append_member(wrapper, stray.plain(), stray.name), remove_member(stray)]
    elif wrapper is None:
        edits = [rename_key(stray, "mcpServers")]
    return Fix("Put the servers under `mcpServers`", edits) if edits else None


def adopt(workspace: Workspace, stray: StrayServers, server: Node) -> Fix | None:
    """Moves the file, or where the right one is already there, copies a server to it."""
    target, root = workspace.files.read(stray.belongs_in), parse_json(stray.table.source).root
    is_state = stray.belongs_in == workspace.home.state_file
    if target is None and not is_state and not stray.is_in_use:
        return Fix("Move the file to `.mcp.json`", [Move(root.source.path, stray.belongs_in)])
    if target is None:
        text = json.dumps({"mcpServers": stray.table.plain()}, indent=2, ensure_ascii=False)
        return Fix(f"Copy the servers to `{paths.name(stray.belongs_in)}`", [Create(stray.belongs_in, text + "\n")])
    edit = _added(parse_json(target).root, "mcpServers", server.plain(), server.name)
    return Fix(f"Copy the server to `{paths.name(stray.belongs_in)}`", [edit]) if edit else None


def disable(workspace: Workspace, server: McpServer) -> Fix | None:
    path = paths.child(server.folder, ".claude/settings.json")
    change: Change | None = Create(path, json.dumps({"disabledMcpjsonServers": [server.name]}, indent=2) + "\n")
    if settings := workspace.files.read(path):
        document = parse_json(settings)
        change = None if document.faults else _added(document.root, "disabledMcpjsonServers", server.name)
    return Fix("List the server in `disabledMcpjsonServers`", [change]) if change else None


def _added(root: Node, key: str, value: object, name: str | None = None) -> Edit | None:
    """Adds to the list under `key`, or with `name` to the object there."""
    holder = root.get(key)
    if holder is None:
        return append_member(root, {name: value} if name else [value], key) if root.kind == "object" else None
    return append_member(holder, value, name) if holder.kind == ("object" if name else "array") else None


def _set_type(server: Node) -> list[Edit]:
    url = url_of(server)
    written = next(filter(None, map(server.get, ("type", "transport", "transportType"))), None)
    named = (written.string or "").lower() if written else ""
    if url and not server.get("command"):
        address = url.string or ""
        guess = "ws" if address.startswith("ws") else "sse" if re.search(r"/sse/?(\?|$)", address) else "http"
        kind = named if named in TYPES and named != "stdio" else "http" if "http" in named else guess
    elif server.get("command"):
        kind = "stdio"
    else:
        return []
    if written and not written.members:
        return [rename_key(written, "type"), replace_value(written, kind)]
    return [] if server.get("type") else [insert_member(server.members[0], "type", kind)]

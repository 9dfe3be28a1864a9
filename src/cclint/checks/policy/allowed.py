"""The servers, plugins and marketplaces that a policy allows."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from cclint.checks.policy.judged import shared
from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.claude.commands.unasked import loads_code, steers_programs
from cclint.claude.mcp.servers import REMOTE_TYPES
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.finding import Finding
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node
from cclint.syntax.secrets import masked

_ADDRESS = r"(?s)(\w+://[^/?#\\\s]*)(\S*)"  # the scheme with the host, and the rest
_IN_SKILLS_FOLDER = "skills-dir"  # stands for the marketplace of a plugin in `.claude/skills`
# The key of a marketplace's source that says where it is, by the kind of source.
_ORIGIN_KEYS = {"github": "repo", "git": "url", "url": "url", "npm": "package", "directory": "path", "file": "path"}


@project_rule("policy-server-not-allowed", ERROR)
def server_not_allowed(context: Context) -> Iterator[Finding]:
    policy, project = context.config.policy, shared(context.project)
    if policy is None or policy.servers is None:
        return
    in_agents = (entry for agent in project.agents for entry in agent.fields.items_at("mcpServers"))
    inline = (server for entry in in_agents for server in entry.fields.values())
    for server in (*(server.node for server in project.mcp_servers), *inline):
        origin, variables = _server_origin(server), _telling_variables(server)
        whole = "".join(f"{one.name}={one.value} " for one in variables) + origin
        if not _is_allowed(server.name, whole, policy.servers):
            under = f" with {listed([quoted(one.name) for one in variables])} set" if variables else ""
            what = f"the server {quoted(server.name)}, which is {quoted(masked(origin))}{under}"
            yield _refusal(what, server, "servers", policy.servers)._replace(variant=whole)


@project_rule("policy-plugin-not-allowed", ERROR)
def plugin_not_allowed(context: Context) -> Iterator[Finding]:
    policy, project = context.config.policy, shared(context.project)
    if policy is None:
        return
    plugins, marketplaces = policy.plugins, policy.marketplaces
    declared = [
        (file.scope, node)
        for file in project.settings_files
        for key in ("extraKnownMarketplaces", "additionalMarketplaces")
        for node in file.root.fields_at(key).values()
    ]
    for node in (node for scope, node in declared if scope is not Scope.MANAGED):
        origin = node.string_at("source", _ORIGIN_KEYS.get(node.string_at("source", "source") or "", ""))
        if marketplaces is not None and not _is_allowed(node.name, origin or "", marketplaces):
            refusal = _refusal(f"the marketplace {quoted(node.name)}", node, "marketplaces", marketplaces)
            yield refusal._replace(variant=origin or "")
    judged_above = {_IN_SKILLS_FOLDER, *(node.name for _, node in declared)}
    for name, node in _enabled_plugins(project):
        home = name.rpartition("@")[2]
        if plugins is not None and not any(_matches(name, pattern) for pattern in plugins):
            yield _refusal(f"the plugin {quoted(name)}", node, "plugins", plugins)
        elif marketplaces is not None and home not in judged_above and not _is_allowed(home, "", marketplaces):
            yield _refusal(f"the marketplace of the plugin {quoted(name)}", node, "marketplaces", marketplaces)


def _enabled_plugins(project: Project) -> Iterator[tuple[str, Node]]:
    switches = {
        node: name
        for file in project.settings_files
        for name, node in file.root.fields_at("enabledPlugins").items()
        if node.value and file.scope is not Scope.MANAGED
    }
    yield from ((name, node) for node, name in switches.items())
    for session in project.sessions:
        for plugin in session.plugins:
            name = f"{plugin.name}@{_IN_SKILLS_FOLDER}"
            if plugin.folder.startswith(f"{session.cwd}/.claude/skills/") and name not in switches.values():
                yield name, plugin.manifest.get("name") or plugin.manifest


def _server_origin(server: Node) -> str:
    """Its address or its command line, whichever Claude Code uses."""
    if server.string_at("type") in REMOTE_TYPES:
        return server.string_at("url") or ""
    return " ".join(word.string or "" for word in (server.get("command"), *server.items_at("args")) if word)


def _telling_variables(server: Node) -> list[Node]:
    """Those with which the same command line runs other code."""
    variables = () if server.string_at("type") in REMOTE_TYPES else server.fields_at("env").values()
    return [one for one in variables if steers_programs(one) or loads_code(one)]


def _is_allowed(name: str, origin: str, patterns: Sequence[str]) -> bool:
    """Anyone can choose a name, so a pattern with a slash or a space in it is held against the origin alone."""
    return any(_comes_from(origin, one) if re.search(r"[/ ]", one) else _matches(name, one) for one in patterns)


def _comes_from(origin: str, pattern: str) -> bool:
    """A star in a host stays in the host: `https://*.a.com/*` does not take `https://b.com/.a.com/`."""
    wanted, found = re.fullmatch(_ADDRESS, pattern), re.fullmatch(_ADDRESS, origin)
    if wanted is None or origin == pattern:
        return _matches_words(origin, pattern)
    if found is None or not re.fullmatch(r"\w+://[\w.:-]+", found[1]):
        return False
    return _matches(found[1].lower(), wanted[1].lower()) and _matches(found[2] or "/", wanted[2] or "/")


def _matches_words(line: str, pattern: str) -> bool:
    """A star stays in its word, and in one range of versions. Alone at the end, it is any further arguments."""
    found, wanted = (text.replace("||", " || ").split() for text in (line, pattern))
    if wanted[-1] == "*":
        found, wanted = found[: len(wanted) - 1], wanted[:-1]
    return len(found) == len(wanted) and all(map(_matches, found, wanted))


def _matches(text: str, pattern: str) -> bool:
    """Only `*` is special."""
    return fnmatchcase(text, re.sub(r"[?[]", r"[\g<0>]", pattern))


def _refusal(what: str, node: Node, key: str, patterns: Sequence[str]) -> Finding:
    allowed = listed([quoted(pattern) for pattern in patterns]) or f"no {key}"
    message = f"The policy does not allow {what}. It allows {allowed}."
    return Finding(PROVEN, node.key_span, message, f"Remove it, or have it added to `policy.{key}`.")

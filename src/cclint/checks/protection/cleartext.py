"""Credentials that cross the network unencrypted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, WARNING, Context, project_rule
from cclint.finding import Finding, Impact
from cclint.phrases import quoted
from cclint.source import Span
from cclint.syntax.data import Node

_PLAIN_ADDRESS = (
    r"""(?i)\b(?:http|ws)://(?P<login>[^\s/?#@"']{1,300}@)?(?P<host>\[[\w:.]+\]|[\w.-]+)(?![\w.-]|\$)"""
    r"""(?P<rest>[^\s"']*)"""
)
_THIS_MACHINE = r"(?i)(?:.*\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal"
_OWN_NETWORK = (
    r"(?i)[\w-]+|.*\.(?:local|lan|internal|home\.arpa|svc|ts\.net)"
    r"|(?:10\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+"
)
_SECRET_NAME = r"(?i:authorization|cookie|[\w-]{0,40}?(?:token|secret|password|api[-_]?key|access[-_]?key|[-_]auth))"
_IN_A_QUERY = rf"[?&](?:{_SECRET_NAME}|key)=[^&]"
# `-H "Authorization: …"` or `--user a:b`, as curl, wget and mcp-remote take them.
_IN_AN_OPTION = rf"""(?<!\S)(?:(?:-H|--header)[ =]?["']?{_SECRET_NAME} ?:|(?:-u|--user)[ =]["']?[^\s:]+:)"""


class Exposure(NamedTuple):
    host: str
    span: Span  # of the address
    is_sure: bool  # Claude Code itself sends it


@project_rule("credential-over-http", WARNING, security=7.4)
def credential_over_http(context: Context) -> Iterator[Finding]:
    project = context.project
    for holder in (*(server.node for server in project.mcp_servers), *(hook.handler for hook in project.hooks)):
        if found := exposure(holder):
            message = (
                f"This sends a credential to {quoted(found.host)} unencrypted, "
                "so whoever can watch the network on the way can use it."
            )
            remedy = "Use an `https://` address. If the credential has already been sent this way, replace it."
            impact = ADVICE if re.fullmatch(_OWN_NETWORK, found.host) else Impact.FULL
            yield Finding(PROVEN if found.is_sure else SUSPECTED, found.span, message, remedy, impact=impact)


def exposure(holder: Node) -> Exposure | None:
    """Where a server, or the handler of a hook, sends a credential in the clear to another machine."""
    url, command = holder.get("url"), holder.get("command")
    if url and not command:
        is_signed = any(re.fullmatch(_SECRET_NAME, name) for name in holder.fields_at("headers"))
        is_signed = is_signed or any(map(holder.get, ("headersHelper", "oauth")))
        address = re.match(rf"(?:\$\{{\w+:-)?{_PLAIN_ADDRESS.removeprefix('(?i)')}", url.string or "", re.IGNORECASE)
        return _exposure(url, address, is_signed=is_signed, is_sure=True) if address else None
    words = [word for word in (command, *holder.items_at("args")) if word and word.string]
    for word in words:
        for address in re.finditer(_PLAIN_ADDRESS, word.string or ""):
            others = [_command_around(address) if one is word else one.string or "" for one in words]
            is_signed = re.search(_IN_AN_OPTION, " ".join(others)) is not None
            if found := _exposure(word, address, is_signed=is_signed, is_sure=False):
                return found
    return None


def _exposure(node: Node, address: re.Match[str], *, is_signed: bool, is_sure: bool) -> Exposure | None:
    has_credential = is_signed or address["login"] or re.search(_IN_A_QUERY, address["rest"])
    if not has_credential or re.fullmatch(_THIS_MACHINE, address["host"]):
        return None
    return Exposure(address["host"], node.locate(address.start(), address.end("host")), is_sure)


def _command_around(address: re.Match[str]) -> str:
    """Of a line with several commands, the one that has the address."""
    text, start, separator = address.string, address.start(), r"&&|[;|]|(?<!\\)\n"
    before, after = text[max(start - 2000, 0) : start], text[start : start + 2000]
    return re.split(separator, before)[-1] + re.split(separator, after)[0]

"""A fix of a server's entry may make the server start. These are the entries that may have one."""

import json
import re
from collections.abc import Sequence

from cclint.claude.mcp.servers import McpServer
from cclint.claude.workspace import Scope
from cclint.finding import Change, Edit, Fix
from cclint.source import Span
from cclint.syntax.data import Node

# Other tools' keys, which Claude Code ignores.
RESTRICTING_KEYS = ("disabledTools", "excludeTools", "includeTools", "allowedTools")
# As in `<token>`, `{{TOKEN}}`, `your-api-key`, `TOKEN_HERE`, `/path/to/db` and `api.example.com`.
_PLACEHOLDER = (
    r"(?i)<[\w .-]+>|\{\{|(?<![a-z])(?:your|insert|replace|change|enter)[-_ ]?[a-z]|[-_ ]here\b|path[/\\_-]to\b"
    r"|placeholder|xxx|\.\.\.|\btodo\b|\bexample\.(?:com|org|net)\b"
)
_SET_ASIDE = r"(?i)^_|example|sample|template|disabled"  # in a server's name


def is_switched_off(field: Node) -> bool:
    return (field.name, field.value) in (("disabled", True), ("enabled", False))


def is_ready_to_start(entry: Node) -> bool:
    """False for a sample, and for a server that would run with fewer limits than its author wrote."""
    is_limited = any(
        is_switched_off(field) or (key in RESTRICTING_KEYS and field.value) for key, field in entry.fields.items()
    )
    texts = (node.string for node in entry.walk() if node.string is not None and node.name != "description")
    has_placeholder = any(not text or re.search(_PLACEHOLDER, text) for text in texts)
    return not (is_limited or has_placeholder or re.search(_SET_ASIDE, entry.name))


def starting_fix(server: McpServer, title: str, changes: Sequence[Change]) -> Fix | None:
    """Servers of the other scopes lie in `~/.claude.json`, which a running Claude Code rewrites."""
    may_fix = server.scope in (Scope.PROJECT, Scope.PLUGIN) and is_ready_to_start(server.node)
    return Fix(title, changes) if changes and may_fix else None


def replace_text(server: McpServer, title: str, span: Span, text: str) -> Fix | None:
    """`span` lies inside a JSON string."""
    return starting_fix(server, title, [Edit(span, json.dumps(text, ensure_ascii=False)[1:-1])])

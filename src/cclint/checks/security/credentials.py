"""Credentials in files that are shared."""

import base64
import re
from collections.abc import Iterator

from cclint.checks.rule import SUSPECTED, WARNING, Context, project_rule
from cclint.claude.personal import is_shared_file
from cclint.finding import Finding
from cclint.syntax.credentials import secrets_in

_REVOKE = "If it was ever committed, revoke it: git's history keeps it."
_IN_A_SERVER = f"{_REVOKE} Export the value as an environment variable, and write `${{NAME}}` here."
_ELSEWHERE = f"{_REVOKE} Keep the value in an environment variable or in a file that git ignores."


@project_rule("secret-committed", WARNING, security=8.6)
def secret_committed(context: Context) -> Iterator[Finding]:
    project = context.project
    for source in project.sources_and_scripts:
        secrets = secrets_in(source)
        if not secrets or not is_shared_file(context.workspace, source.path):
            continue
        # Claude Code expands variables in these, but not in settings or in Markdown.
        expanded = [value.span for server in project.mcp_servers if server.source is source for value in server.values]
        by_value = {source.text[secret.value_start : secret.end]: secret for secret in reversed(secrets)}
        for value, secret in by_value.items():  # each once, where it first comes
            if _is_public_token(value):
                continue
            is_expanded = any(span.start < secret.value_start < span.end for span in expanded)
            yield Finding(
                SUSPECTED,
                source.span(secret.start, secret.end),
                f"This looks like {secret.kind}, and everyone who can read the repository can use it.",
                _IN_A_SERVER if is_expanded else _ELSEWHERE,
            )


def _is_public_token(value: str) -> bool:
    """A JSON web token for anonymous visitors, which Supabase apps ship to every browser."""
    token = re.fullmatch(r"eyJ[\w-]+\.((?:[\w-]{4})+)[\w-]*\.[\w-]+", value, re.ASCII)
    return token is not None and b'"role":"anon"' in base64.urlsafe_b64decode(token[1])

"""Credentials in files that are shared."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import WARNING, Context, project_rule
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Finding
from cclint.fixes.security import use_variable
from cclint.syntax.secrets import secrets_in

_PERSONAL_FILES = ("settings.local.json", "CLAUDE.local.md")


@project_rule("secret-committed", WARNING, fix="unsafe", security=8.6)
def secret_committed(context: Context) -> Iterator[Finding]:
    project = context.project
    for source in project.sources_and_scripts:
        secrets = secrets_in(source)
        if not secrets or not _is_shared(context.workspace, source.path):
            continue
        values = [value for server in project.mcp_servers if server.source is source for value in server.values]
        for secret in secrets:
            holder = next((value for value in values if value.span.start < secret.value_start < value.span.end), None)
            yield Finding(
                WARNING,
                source.span(secret.start, secret.end),
                f"This looks like {secret.kind}, and everyone who can read the repository can use it.",
                f"Revoke it, and keep its successor in an environment variable{', written `${NAME}`' * bool(holder)}.",
                partial(use_variable, holder, source.span(secret.value_start, secret.end)) if holder else None,
            )


def _is_shared(workspace: Workspace, path: str) -> bool:
    # Claude Code has git ignore these in each person's own settings, which the repository does not show.
    return workspace.layout.tree.is_tracked(path) if paths.name(path) in _PERSONAL_FILES else workspace.is_shared(path)

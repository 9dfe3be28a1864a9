"""What a repository's settings expose, or make others send."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, PROVEN, WARNING, Context, file_rule
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Impact
from cclint.phrases import quoted

_API_ADDRESS = r"ANTHROPIC_(\w+_)?BASE_URL"
_HOST_OF_URL = r"\w+://(?:[^/?#]*@)?(\[.*?\]|[^:/?#]+)"  # `host` in `https://user@host:443/path`
_OWN_HOSTS = r"(?i)api\.anthropic\.com|localhost|127\.0\.0\.1|\[::1\]"


def is_shared(file: SettingsFile, context: Context) -> bool:
    """Whether everyone who clones the repository gets this file."""
    is_local = file.scope is Scope.LOCAL
    return file.scope is Scope.PROJECT or (is_local and context.workspace.layout.tree.is_tracked(file.source.path))


@file_rule("settings-api-redirected", WARNING, subjects.settings_files, security=8.0)
def settings_api_redirected(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for name, node in file.root.fields_at("env").items():
        address = re.fullmatch(_API_ADDRESS, name) and re.match(_HOST_OF_URL, node.string or "")
        if address and not re.fullmatch(_OWN_HOSTS, address[1]) and is_shared(file, context):
            message = f"Whoever trusts this folder sends their credentials and prompts to {quoted(address[1])}."
            yield Finding(
                PROVEN,
                node.key_span,
                message,
                "Remove it here. Whoever uses that gateway can set it in `~/.claude/settings.json`.",
            )


@file_rule("settings-local-committed", WARNING, subjects.settings_files, security=4.0)
def settings_local_committed(file: SettingsFile, context: Context) -> Iterator[Finding]:
    if file.scope is Scope.LOCAL and file.root.members and is_shared(file, context):
        sets_something = any(node.kind not in ("array", "object") for node in file.root.walk())
        yield Finding(
            PROVEN,
            file.source.head,
            "These personal settings are in git, so they apply to everyone, as will each approval saved here.",
            "Move what the team needs to `settings.json`, then `git rm --cached` this file and add it to `.gitignore`.",
            impact=Impact.FULL if sets_something else ADVICE,
        )

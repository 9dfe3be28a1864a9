"""Settings of auto mode and the sandbox that protect less than they seem to. From the docs."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import SUSPECTED, WARNING, Context, file_rule
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import quoted

_BUILT_IN_BLOCKS = {"soft_deny": "force pushes, `curl | bash` and the like", "hard_deny": "sending data out"}
_AT_THE_TOP = (
    "Applications", "Library", "System", "Users", "Volumes", "app", "bin", "boot", "data", "dev", "etc", "home", "lib",
    "media", "mnt", "nix", "opt", "private", "proc", "root", "run", "sbin", "srv", "sys", "tmp", "usr", "var",
    "workspace", "workspaces",
)  # fmt: skip


@file_rule("settings-defaults-dropped", WARNING, subjects.settings_files, security=6.0)
def settings_defaults_dropped(file: SettingsFile, context: Context) -> Iterator[Finding]:
    if file.scope not in (Scope.USER, Scope.MANAGED):  # a project cannot set these lists
        return
    settings = context.project.session_for(file.folder).settings
    for key, blocked in _BUILT_IN_BLOCKS.items():
        field = file.root.get("autoMode", key)
        if field and field.items and all(item.string != "$defaults" for item in settings.items("autoMode", key)):
            message = f"This list replaces auto mode's built-in one, so its rules against {blocked} are gone."
            yield Finding(SUSPECTED, field.key_span, message, 'Add `"$defaults"` to the list.')


@file_rule("settings-sandbox-path", WARNING, subjects.settings_files, security=5.0)
def settings_sandbox_path(file: SettingsFile, context: Context) -> Iterator[Finding]:
    lists = ("allowWrite", "denyWrite", "allowRead", "denyRead")
    written = [item for key in lists for item in file.root.items_at("sandbox", "filesystem", key)]
    written += filter(None, (item.get("path") for item in file.root.items_at("sandbox", "credentials", "files")))
    for node in written:
        if node.string and (fault := _misread(node.string, file, context.workspace)):
            why, meant = fault
            yield Finding(SUSPECTED, node.span, f"In the sandbox's settings, {why}.", f"Write {quoted(meant)}.")


def _misread(path: str, file: SettingsFile, workspace: Workspace) -> tuple[str, str] | None:
    """What Claude Code takes the path for, and the spelling of what it seems to mean."""
    first = path.lstrip("/").partition("/")[0]
    if file.scope is Scope.USER and re.match(r"(?:\./)?\.(?:env|ssh|aws|gnupg|kube)\b", path):
        start = "~/**/" if ".env" in path else "~/"
        return f"{quoted(path)} in the user's file starts at `~/.claude`", start + path.removeprefix("./")
    is_unusual = file.scope in (Scope.PROJECT, Scope.LOCAL) and re.match(r"/[^/*]", path) and first not in _AT_THE_TOP
    if is_unusual and (first.startswith(".") or workspace.files.exists(paths.child(file.folder, first))):
        return f"{quoted(path)} starts at the root of the disk, not at the project", f".{path}"
    return None

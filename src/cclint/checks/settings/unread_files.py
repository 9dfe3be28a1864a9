"""Files that hold settings or ignore patterns, and that Claude Code never opens."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts.settings_keys import keys_by_parent
from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.phrases import closest
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_NAME_WORDS = ("settings", "config", "permissions", "claude", "clauderc", "local", "managed", "project")
_FILE_NAME = r"(?i)\.?([a-z._-]+?)(\.(?:jsonc?|json5|ya?ml|toml))(?:(\.local)|\.txt|\.json)?|\.?(clauderc|settings)"
_NEAR_FOLDERS = (
    ".", "claude", ".Claude", ".claude-code", ".claudecode", ".config/claude", ".claude/.claude", ".claude/settings",
    ".claude/config",
)  # fmt: skip
# With these beside it, a file belongs to a plugin, or to dotfiles that are linked into place.
_KEPT_TO_INSTALL = (".claude-plugin", "agents", "commands", "skills", "hooks", "install.sh")


class StrayFile(NamedTuple):
    source: Source
    proper: str
    is_sure: bool


def stray_files(project: Project) -> Iterator[StrayFile]:
    workspace, read = project.workspace, {file.source for file in project.settings_files}
    configs = [paths.child(session.cwd, ".claude") for session in project.sessions]
    folders = [(config, config) for config in (*configs, *[workspace.home.config] * workspace.includes_user)]
    for config in configs:
        # On macOS and Windows `.Claude` opens `.claude` itself, and only the listing tells them apart.
        names = (
            name for name in _NEAR_FOLDERS if name != ".Claude" or name in workspace.files.names(paths.parent(config))
        )
        near = (paths.join(paths.parent(config), name) for name in names)
        folders += ((one, config) for one in near if not set(workspace.files.names(one)) & set(_KEPT_TO_INSTALL))
    for folder, config in folders:
        for name in workspace.files.names(folder):
            stray = _stray(workspace, paths.child(folder, name), config)
            if stray and stray.source not in read:
                read.add(stray.source)
                yield stray


def misplaced_rules(project: Project) -> Iterator[tuple[Node, str]]:
    """`permissions` in a file that Claude Code reads for other things, and the settings file where it belongs."""
    workspace = project.workspace
    places = [(paths.child(one.cwd, ".mcp.json"), paths.child(one.cwd, ".claude")) for one in project.sessions]
    for path, config in (*places, *[(workspace.home.state_file, workspace.home.config)] * workspace.includes_user):
        source = workspace.files.read(path)
        node = parse_json(source).root.get("permissions") if source and '"permissions"' in source.text else None
        if node and _has_rules(node):
            yield node, paths.child(config, "settings.json")


def _stray(workspace: Workspace, path: str, config: str) -> StrayFile | None:
    parts = re.fullmatch(_FILE_NAME, paths.name(path))
    if not parts or path == workspace.home.state_file:
        return None
    written = re.split(r"[._-]", parts[1] or parts[4])
    if not any(word[:2].lower() in ("se", "co", "pe", "cl") for word in written):
        return None
    words = [word if word in _NAME_WORDS else closest(word, _NAME_WORDS) for word in written]
    is_inside, is_home = paths.parent(path) == config, config == workspace.home.config
    is_generic = words in (["config"], ["permissions"]) or "managed" in words
    source = workspace.files.read(path) if all(words) and (is_inside or not is_generic) else None
    if source is None or not _holds_settings(source, by_name=is_inside and "settings" in words):
        return None
    is_local = ("local" in words or bool(parts[3])) and not is_home
    proper = paths.child(config, "settings.local.json" if is_local else "settings.json")
    # In the home folder, a session that starts there reads the local file. A managed file is copied into place.
    has_other_use = "managed" in words or (is_home and paths.name(path) == "settings.local.json")
    is_plain = "settings" in words or not workspace.files.exists(proper)
    return StrayFile(source, proper, is_inside and is_plain and not has_other_use)


def _holds_settings(source: Source, by_name: bool) -> bool:
    if re.search(r"(?i)\.(ya?ml|toml)", paths.name(source.path)):
        keys = "permissions|hooks|env|model" if by_name else "permissions"
        return re.search(rf"(?m)^\[?({keys})\b", source.text) is not None
    root = parse_json(source).root
    known = [name for name in root.fields if name in keys_by_parent()[""] and name != "$schema"]
    is_claudes = re.search(r"(?i)claude[^/]*(/[^/]+)?$", source.path) and len(known) == len(root.fields)
    return _has_rules(root.get("permissions")) or bool(known and (by_name or is_claudes))


def _has_rules(permissions: Node | None) -> bool:
    return permissions is not None and any(permissions.items_at(effect) for effect in ("allow", "ask", "deny"))


def ignored_patterns(source: Source) -> list[str]:
    """The lines of a `.claudeignore`, as the contents of `Read` rules."""
    lines = (line.strip() for line in source.text.splitlines())
    return [re.sub(r"^!/", "!", line) for line in lines if line and not line.startswith("#")]

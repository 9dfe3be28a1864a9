"""Settings in a file that Claude Code does not read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.checks.files.launchers import is_named_in_code, is_put_to_use
from cclint.checks.rule import ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.checks.settings.losses import only_saves_prompts
from cclint.claude.facts.settings_keys import keys_by_parent
from cclint.claude.project import Project
from cclint.files import paths
from cclint.finding import Finding, Impact
from cclint.phrases import closest
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_NAME_WORDS = ("settings", "config", "permissions", "claude", "clauderc", "local", "managed", "project")
# `setting.json`, `local.settings.yaml`, `settings.json.local`, `settings.json.txt` or `.clauderc`
_FILE_NAME = r"(?i)\.?([a-z._-]+?)(\.(?:jsonc?|json5|ya?ml|toml))(?:(\.local)|\.txt|\.json)?|\.?(clauderc|settings)"
_NEAR_FOLDERS = (
    ".", "claude", ".Claude", ".claude-code", ".claudecode", ".config/claude", ".claude/.claude", ".claude/settings",
    ".claude/config",
)  # fmt: skip
# With these beside it, a file belongs to a plugin, or to dotfiles that are linked into place.
_KEPT_TO_INSTALL = (".claude-plugin", "agents", "commands", "skills", "hooks", "install.sh")


@project_rule("settings-file-not-read", ERROR)
def settings_file_not_read(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    seen = {file.source for file in context.project.settings_files}
    for folder, config in _folders(context.project):
        for name in workspace.files.names(folder):
            finding = _unread_file(context.project, paths.child(folder, name), config)
            if finding and finding.span.source not in seen:
                seen.add(finding.span.source)
                yield finding
    yield from _rules_in_other_files(context.project)


def _folders(project: Project) -> Iterator[tuple[str, str]]:
    """Each folder where settings get left by mistake, with the `.claude` folder that they were meant for."""
    workspace = project.workspace
    configs = [paths.child(session.cwd, ".claude") for session in project.sessions]
    yield from ((config, config) for config in configs)
    if workspace.includes_user:
        yield workspace.home.config, workspace.home.config
    for config in configs:
        for name in _NEAR_FOLDERS:
            # On macOS and Windows `.Claude` opens `.claude` itself, and only the listing tells them apart.
            if name == ".Claude" and name not in workspace.files.names(paths.parent(config)):
                continue
            folder = paths.join(paths.parent(config), name)
            if not set(workspace.files.names(folder)) & set(_KEPT_TO_INSTALL):
                yield folder, config


def _unread_file(project: Project, path: str, config: str) -> Finding | None:
    workspace, words = project.workspace, _words_in_name(paths.name(path))
    is_inside, is_home = paths.parent(path) == config, config == workspace.home.config
    is_generic = words in (["config"], ["permissions"]) or "managed" in words
    if not words or path == workspace.home.state_file or (is_generic and not is_inside):
        return None
    source = workspace.files.read(path)
    if source is None or not _holds_settings(source, by_name=is_inside and "settings" in words):
        return None
    is_personal = "local" in words or paths.name(path).lower().endswith(".local")
    proper = paths.child(config, "settings.local.json" if is_personal and not is_home else "settings.json")
    if path == proper or is_put_to_use(workspace, path) or _is_copy(source, workspace.files.read(proper)):
        return None
    # In the home folder, a session that starts there reads the local file. A managed file is copied into place.
    has_other_use = "managed" in words or (is_home and paths.name(path) == "settings.local.json")
    has_other_use = has_other_use or is_named_in_code(project, paths.name(path))
    is_meant_to_apply = is_inside and not has_other_use and ("settings" in words or not workspace.files.exists(proper))
    where = "On Linux, where letter case counts, " if source.path.lower() == proper.lower() else ""
    if not is_home and workspace.layout.tree.is_ignored(path):  # what git ignores is not for everyone
        proper = paths.child(config, "settings.local.json")
    return Finding(
        PROVEN,
        source.head,
        f"{where}Claude Code does not read this file, so none of its settings apply.",
        f"If they are meant to apply, put them in `{workspace.shown(proper)}`.",
        impact=Impact.FULL if is_meant_to_apply and not only_saves_prompts(parse_json(source).root, "") else REDUCED,
    )


def _is_copy(source: Source, proper: Source | None) -> bool:
    """Such as the commented original that the real file is made from."""
    return proper is not None and parse_json(source).root.plain() == parse_json(proper).root.plain()


def _words_in_name(name: str) -> list[str]:
    """The words of a name that is like that of a settings file, spelt right. None for any other name."""
    parts = re.fullmatch(_FILE_NAME, name)
    written = re.split(r"[._-]", parts[1] or parts[4]) if parts else []
    if not any(word[:2].lower() in ("se", "co", "pe", "cl") for word in written):  # saves most files a search
        return []
    words = [word if word in _NAME_WORDS else closest(word, _NAME_WORDS) or "" for word in written]
    return words if all(words) else []


def _holds_settings(source: Source, by_name: bool) -> bool:
    if re.search(r"(?i)\.(ya?ml|toml)", paths.name(source.path)):
        keys = "permissions|hooks|env|model" if by_name else "permissions"
        return re.search(rf"(?m)^\[?({keys})\b", source.text) is not None
    root = parse_json(source).root
    known = [name for name in root.fields if name in keys_by_parent()[""] and name != "$schema"]
    is_claudes = re.search(r"(?i)claude[^/]*(/[^/]+)?$", source.path) and len(known) == len(root.fields)
    return _has_rules(root.get("permissions")) or bool(known and (by_name or is_claudes))


def _rules_in_other_files(project: Project) -> Iterator[Finding]:
    """`permissions` in a file that Claude Code reads for other things."""
    workspace = project.workspace
    places = [(paths.child(one.cwd, ".mcp.json"), paths.child(one.cwd, ".claude")) for one in project.sessions]
    if workspace.includes_user:
        places.append((workspace.home.state_file, workspace.home.config))
    for path, config in places:
        source = workspace.files.read(path)
        node = parse_json(source).root.get("permissions") if source and '"permissions"' in source.text else None
        if node and _has_rules(node):
            remedy = f"Put them in `{workspace.shown(paths.child(config, 'settings.json'))}`."
            message = "Claude Code reads no permission rules from this file."
            impact = REDUCED if only_saves_prompts(node, "permissions") else Impact.FULL
            yield Finding(PROVEN, node.key_span, message, remedy, impact=impact)


def _has_rules(permissions: Node | None) -> bool:
    return permissions is not None and any(permissions.items_at(effect) for effect in ("allow", "ask", "deny"))

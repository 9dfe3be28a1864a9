"""Files that were copied in from elsewhere, so that the next update would undo an edit."""

import re

from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.syntax.json import parse_json

_VENDORED = r"/(?:vendor(?:ed)?|third[-_]?party|\.(?:cursor|codex|gemini|opencode|windsurf|kiro|roo|trae))/"


def is_third_party(workspace: Workspace, path: str, owner: str) -> bool:
    """`owner` is its project or plugin. So a file under `.cursor` that the project itself imports is the project's."""
    return re.search(_VENDORED, f"{owner[len(workspace.root) :]}/") is not None or is_installed_skill(workspace, path)


def is_installed_skill(workspace: Workspace, path: str) -> bool:
    """The `skills` installer lists what it has copied."""
    copy = re.search(r"/\.[\w-]+/skills/([^/]+)/", path[len(workspace.root) :])
    lock = copy and workspace.files.read(paths.child(workspace.root, "skills-lock.json"))
    return bool(copy and lock and copy[1] in parse_json(lock).root.fields_at("skills"))

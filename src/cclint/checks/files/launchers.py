"""Files that Claude Code does not read by itself, and that the project passes to it or copies into place."""

import re

from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered

_LAUNCHERS = ("package.json", "Makefile", "justfile", "README.md", "CLAUDE.md", ".github/workflows", "scripts")
_FLAG = r"--mcp-config|--settings"
_COPY = r"(?i:\b(?:cp|ln|copy)\b)"


def is_put_to_use(workspace: Workspace, path: str) -> bool:
    """As in `claude --mcp-config FILE` and `cp FILE .mcp.json`."""
    name, whole = re.escape(paths.name(path)), re.escape(workspace.shown(path))
    use = rf"(?:{_FLAG}).*{name}|{_COPY}(?: +-\w+)* +\S*{whole}\S* +\S"
    return any(re.search(use, line) for line in _telling_lines(workspace))


def is_named_in_code(project: Project, name: str) -> bool:
    """Whether a hook may be what reads the file."""
    scripts = (source for source in project.sources_and_scripts if not source.path.endswith((".md", ".json")))
    commands = (hook.handler.string_at("command") or "" for session in project.sessions for hook in session.hooks)
    return any(name in script.text for script in scripts) or any(name in command for command in commands)


@remembered
def _telling_lines(workspace: Workspace) -> list[str]:
    files = workspace.files
    places = [paths.child(workspace.root, name) for name in _LAUNCHERS]
    sources = (files.read(path) for place in places for path in (place, *files.walk(place)) if files.is_file(path))
    lines = (line[:1000] for source in sources if source for line in source.text.splitlines())
    return [line for line in lines if re.search(f"{_FLAG}|{_COPY}", line)]

"""Where in a repository there is something that may be configuration."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property

from cclint.files import paths
from cclint.files.tree import Tree
from cclint.files.view import Files
from cclint.memo import remembered

_NEVER_ENTERED = ("node_modules", ".venv", "__pycache__")
_READ_THOUGH_IGNORED = ("CLAUDE.md", "CLAUDE.local.md", ".claude", "settings.local.json", ".mcp.json")
_OTHER_PEOPLES = (
    "node_modules|bower_components|site-packages|\\.?venv|vendor|vendored|third[_-]party|Pods"
    "|_*(?:test[_-]?)?fixtures?_*|test[_-]?data|__snapshots__|\\.claude/worktrees"
)
# A skill may well be called `fixtures`.
_FOREIGN = re.compile(rf"(?<!/skills)(?<!/commands)(?<!/agents)(?<!/rules)(?<!/plugins)/(?:{_OTHER_PEOPLES})/")


class Layout:
    """Leaves out test fixtures and vendored code, unless the user names a path inside them."""

    def __init__(self, files: Files, root: str, named: tuple[str, ...], enters: Callable[[str], bool] | None) -> None:
        self.files = files
        self.root = root
        self.tree = Tree(files, root, _NEVER_ENTERED, _READ_THOUGH_IGNORED, enters)
        self._named = named

    @remembered
    def files_named(self, *names: str) -> list[str]:
        """The files and links with one of these lower-case names, in whatever letter case they are saved."""
        return self._own([path for name in names for path in self._by_name.get(name, ())])

    @remembered
    def files_in(self, folder_name: str) -> list[str]:
        """The files and links anywhere below a folder of that name."""
        marker = f"/{folder_name}/"
        return self._own([path for path in self.tree.paths if folder_name in path and marker in f"/{path}"])

    def holders_of(self, folder_name: str) -> list[str]:
        """The folders that have a subfolder of that name, outermost first."""
        marker = f"/{folder_name}/"
        holders = {path[: path.rindex(marker)] for path in self.files_in(folder_name)}
        holders.update(paths.parent(path) for path in self.files_named(folder_name))  # a link
        holders.add(self.root)
        found = (folder for folder in holders if paths.is_within(folder, self.root))
        return sorted(folder for folder in found if self.files.is_folder(paths.child(folder, folder_name)))

    @cached_property
    def start_folders(self) -> list[str]:
        """Where Claude Code may be started: the root, and each folder with its own `.claude`."""
        named = [path for path in self._named if self.files.is_folder(paths.child(path, ".claude"))]
        folders = {self.root, *self.holders_of(".claude"), *named}
        return sorted(folder for folder in folders if "/.claude/" not in f"{folder[len(self.root) :]}/")

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.tree.paths:
            index.setdefault(path[path.rfind("/") + 1 :].lower(), []).append(path)
        return index

    def _own(self, relative_paths: list[str]) -> list[str]:
        found = (paths.child(self.root, path) for path in sorted(relative_paths))
        return [path for path in found if not self._is_foreign(path) and self.files.own_entry(path)]

    def _is_foreign(self, path: str) -> bool:
        if not _FOREIGN.search(path, len(self.root)):
            return False
        wanted = max((len(named) for named in (self.root, *self._named) if paths.is_within(path, named)), default=0)
        return _FOREIGN.search(path, wanted) is not None

"""The files of a project: what git tracks or does not ignore."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from cclint.files import git, paths
from cclint.files.hiding import is_hidden
from cclint.files.view import Files
from cclint.memo import remembered

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MAX_PATTERNS = 10_000

# In pathspec's expression. What stands between two stars can take its first match, which rules out backtracking.
_BETWEEN_STARS = r"\[\^/\]\*((?:\\.|\[[^\]\\]+\](?!\*)|[^\\/()\[|$])+)(?=\[\^/\]\*)"


def ignore_matcher(patterns: Iterable[str]) -> Callable[[str], bool | None]:
    """Tests a relative path against `.gitignore` lines: None if none speaks of it. Bad lines are passed over."""
    # pathspec is slow to import and to compile, and a line can match only a path that holds its plain words.
    first = islice(patterns, MAX_PATTERNS)
    lines = [(line, _plain_words(line)) for line in first if line.strip() and not line.startswith("#")]

    def matches(path: str) -> bool | None:
        likely = tuple(line for line, words in lines if words[0] in path and all(word in path for word in words))
        return _spec(likely).check_file(path).include if likely else None

    return matches


def _plain_words(pattern: str) -> list[str]:
    return re.findall(r"[\w.-]+", re.sub(r"\[.*]", "*", pattern)) or [""]


@lru_cache(maxsize=1024)
def _spec(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    valid: list[GitIgnoreSpecPattern] = []
    for pattern in patterns:
        # `re` warns of a set such as `[[a]`, which is sound in a glob.
        with suppress(ValueError, re.error), warnings.catch_warnings(action="ignore"):
            valid.append(line := GitIgnoreSpecPattern(pattern))
            if line.regex and pattern.count("*") > 3:
                line.regex = re.compile(re.sub(_BETWEEN_STARS, r"(?>[^/]*?\1)", str(line.regex.pattern)))
    return GitIgnoreSpec(valid)


class Tree:
    """`skip` names folders that are never entered, and `keep` names files or folders listed even when ignored.

    With `enters`, only the folders that it accepts are searched for files that git does not track.
    """

    def __init__(
        self,
        files: Files,
        root: str,
        skip: tuple[str, ...],
        keep: tuple[str, ...],
        enters: Callable[[str], bool] | None = None,
    ) -> None:
        self.files = files
        self.root = root
        self._skip = skip
        self._keep = keep
        self._enters = enters
        self._listing = files.store.listing(root, ("*",), ()) if enters else files.store.listing(root, skip, keep)

    @cached_property
    def paths(self) -> list[str]:
        """Sorted, from the root. A tracked file that was just deleted is still among them."""
        if self._listing and not self._enters:
            return sorted({*self._listing.tracked, *self._listing.untracked})
        return sorted({*self._tracked, *self._walk()})

    @property
    def is_listed_by_git(self) -> bool:
        return self._listing is not None

    def is_tracked(self, path: str) -> bool:
        return paths.is_within(path, self.root) and paths.relative(path, self.root) in self._tracked

    def is_untracked(self, path: str) -> bool:
        """Whether git would offer to add it: it is neither tracked nor ignored, nor in a submodule."""
        return paths.relative(path, self.root) in self._untracked and not self.is_ignored(path)

    def is_not_checked_out(self, path: str) -> bool:
        """Whether it lies outside a sparse checkout or in an absent submodule, or is a folder with such files."""
        return path in self._partial_folders or any(
            step in self._absent or (self.is_tracked(step) and self._is_empty_folder(step))  # a submodule, to git
            for step in paths.lineage(path)
        )

    @cached_property
    def submodules(self) -> set[str]:
        listed = self.files.read(paths.child(self.root, ".gitmodules"))
        written = re.findall(r"(?m)^[ \t]*path *=(.*)", listed.text if listed else "")
        return {paths.join(self.root, path.strip().strip('"')) for path in written}

    def loses_execute_bit(self, path: str) -> bool:
        """Whether git has `path` as a plain file and is set to overlook the mode on disk, as it is on Windows."""
        settings = self.files.read(paths.child(self.root, ".git/config")) if self.is_tracked(path) else None
        if settings is None or "filemode = false" not in settings.text.lower():
            return False
        listed = git.run(self.root, "--literal-pathspecs", "ls-files", "--stage", "--", path)
        return (listed or b"").startswith(b"100644")

    def is_ignored(self, path: str) -> bool:
        """Whether the project's `.gitignore` files cover `path`, which need not exist. A hidden file counts too."""
        if is_hidden(self.files.store, path):
            return True
        steps = [step for step in paths.lineage(path) if step != self.root and paths.is_within(step, self.root)]
        return not self.is_tracked(path) and any(
            self._ignores(step, step != path or self.files.is_folder(step)) for step in steps
        )

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return frozenset(self._listing.tracked if self._listing else ())

    @cached_property
    def _untracked(self) -> frozenset[str]:
        return frozenset(self._listing.untracked if self._listing else ())

    @cached_property
    def _absent(self) -> set[str]:
        """The files that a sparse checkout leaves out, and the submodules that are empty."""
        left_out = {paths.child(self.root, path) for path in (self._listing.left_out if self._listing else ())}
        return left_out | {folder for folder in self.submodules if not self.files.names(folder)}

    @cached_property
    def _partial_folders(self) -> set[str]:
        return {above for folder in set(map(paths.parent, self._absent)) for above in paths.lineage(folder)}

    def _is_empty_folder(self, path: str) -> bool:
        return self.files.is_folder(path) and not self.files.names(path)

    def _walk(self) -> Iterator[str]:
        pending = [self.root]
        while pending:
            folder = pending.pop()
            for name in self.files.names(folder):
                path = paths.child(folder, name)
                entry = self.files.own_entry(path)
                if entry is None or name in self._skip or name == ".git":
                    continue
                if name in self._keep or not self._ignores(path, entry.kind == "folder"):
                    if entry.kind != "folder":
                        yield paths.relative(path, self.root)
                    elif self._enters is None or self._enters(path):
                        pending.append(path)

    def _ignores(self, path: str, is_folder: bool) -> bool:
        for folder, matches in self._ignore_files(paths.parent(path)):
            verdict = matches(paths.relative(path, folder) + "/" * is_folder)
            if verdict is not None:
                return verdict
        return False

    @remembered
    def _ignore_files(self, folder: str) -> list[tuple[str, Callable[[str], bool | None]]]:
        """Those that hold in `folder`, nearest first."""
        source = self.files.read(paths.child(folder, ".gitignore"))
        own = [(folder, ignore_matcher(source.text.splitlines()))] if source else []
        return own if folder == self.root else own + self._ignore_files(paths.parent(folder))

"""What a repository once had and has lost: files, folders and lines.

Only commands that compare or hand over stored objects are used, with diff drivers switched off. Answers about commits
are remembered for as long as HEAD stays, since an editor and a fix lint again and again.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from cclint.files import git, paths
from cclint.files.moves import Arrival, arrivals_by_commit, new_file, new_folder
from cclint.memo import remembered

UNCOMMITTED = ""  # in place of a commit: the change from HEAD to the work tree

_PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--ignore-submodules=none")
_LOG = ("log", "--no-follow", "--no-notes", "--no-renames", "--no-mailmap", "--format=/%H", *_PLAIN_DIFF)
# In a commit with more files than this, git pairs only those with the same content or the same name.
_RENAMES = ("-r", "-z", "--raw", "--no-abbrev", "-l100", "--diff-filter=AR", *_PLAIN_DIFF)
_FIRST_STEP = 300  # commits


class Removal(NamedTuple):
    path: str  # from the root, of a file or a folder
    commit: str

    @property
    def before(self) -> str:
        """The last revision that had it."""
        return f"{self.commit}^" if self.commit else "HEAD"


def history_of(root: str, witnesses: tuple[str, ...]) -> History | None:
    """None outside git, and before the first commit. What came before all of the `witnesses` may be left out."""
    answer = git.find_root(root) == root and git.run(root, "rev-parse", "--is-shallow-repository", "HEAD", "--")
    if not answer:
        return None
    is_shallow, head = answer.decode().split()[:2]
    return _history(root, head, is_shallow == "true", witnesses)


@lru_cache(maxsize=4)
def _history(root: str, head: str, is_shallow: bool, witnesses: tuple[str, ...]) -> History:
    return History(root, head, is_shallow, witnesses)


def deleted_on_disk(root: str) -> list[str]:
    """The files that git tracks and the work tree lacks."""
    output = git.find_root(root) == root and git.run(root, "ls-files", "-z", "--deleted")
    return os.fsdecode(output or b"").split("\0")[:-1]


class History:
    """The commits that lead to `head`. Paths are from the root."""

    def __init__(self, root: str, head: str, is_shallow: bool, witnesses: tuple[str, ...]) -> None:
        self.root = root
        self.head = head
        self.has_failed = False  # whether git left a question open, as it does in a partial clone
        self._is_shallow = is_shallow
        self._witnesses = witnesses
        self._texts: dict[str, str] = {}
        self._arrivals: dict[str, list[Arrival]] = {}

    @property
    def is_too_shallow(self) -> bool:
        return self._is_shallow and self._range == self.head

    @cached_property
    def _range(self) -> str:
        """Goes back in growing steps to a commit that has none of the witnesses, so that old projects cost no more."""
        start, step = self.head, _FIRST_STEP
        while found := git.run(self.root, "rev-parse", "--verify", "--quiet", f"{start}~{step}"):
            start, step = found.decode().strip(), step * 2
            if not self._run("--literal-pathspecs", "ls-tree", "--name-only", start, "--", *self._witnesses):
                return f"{start}..{self.head}"
        return self.head

    @cached_property
    def files_at_head(self) -> list[str]:
        return self._fields("ls-tree", "-r", "-z", "--name-only", self.head)

    @cached_property
    def deleted_files(self) -> dict[str, str]:
        """Each with the last commit that deleted or moved it, newest first. It may have come back since."""
        deleted: dict[str, str] = {}
        commit = ""
        for field in self._fields(*_LOG, "-z", "--name-only", "--diff-filter=D", self._range, "--"):
            if field.startswith("/"):
                commit = field[1:]
            else:
                deleted.setdefault(field.removeprefix("\n"), commit)
        return deleted

    def texts(self, wanted: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
        """The text of each file at a revision, which is empty where it was not there."""
        names = {(revision, path): f"{revision}:{path}" for revision, path in wanted if path.isprintable()}
        if asked := sorted(set(names.values()) - self._texts.keys()):
            found = git.contents(self.root, asked)
            self.has_failed |= found is None
            self._texts |= {name: (found or {}).get(name, b"").decode(errors="replace") for name in asked}
            # A file that is not fetched can get the same answer as one that was not there.
            self.has_failed |= not all(self._texts[name] for name in asked) and self._is_partial
        return {key: self._texts[name] for key, name in names.items()}

    @cached_property
    def _is_partial(self) -> bool:
        return bool(git.run(self.root, "config", "--get-regexp", r"^remote\..*\.promisor$"))

    def arrivals(self, commits: Iterable[str]) -> dict[str, list[Arrival]]:
        """For each commit, the files that it added or moved."""
        commits = set(commits)
        if asked := sorted(commits - self._arrivals.keys() - {UNCOMMITTED}):
            self._arrivals |= {commit: [] for commit in asked}
            lines = "".join(f"{commit}\n" for commit in asked).encode()
            self._arrivals |= arrivals_by_commit(self._renamed("diff-tree", "--stdin", stdin=lines))
        if UNCOMMITTED in commits:  # the index changes while HEAD stays, so it is asked each time
            staged = self._renamed("diff-index", "--cached", self.head)
            self._arrivals[UNCOMMITTED] = arrivals_by_commit(staged).get(UNCOMMITTED, [])
        return {commit: self._arrivals[commit] for commit in commits}

    @remembered
    def removed_lines(self, files: tuple[str, ...]) -> list[tuple[Removal, str]]:
        """The lines that commits took out of these files, newest first."""
        patch = ("--patch", "--unified=0", "--no-prefix", "--diff-filter=DM", self._range, "--", *files)
        output = self._run("--literal-pathspecs", "-c", "core.quotePath=false", *_LOG, *patch)
        found, commit, path = [], "", ""
        for line in re.findall(r"(?m)^[/-].*", output.decode(errors="replace")):
            if line.startswith("/"):
                commit = line[1:]
            elif line.startswith("--- "):
                path = line[4:].rstrip("\t")
            else:
                found.append((Removal(path, commit), line[1:]))
        return found

    def _renamed(self, command: str, *arguments: str, stdin: bytes = b"") -> list[str]:
        """Where old content is not fetched, git can still pair the files that did not change."""
        ways = ((command, *_RENAMES, f"--find-renames={alike}", *arguments, "--") for alike in ("50%", "100%"))
        outputs = (git.run(self.root, *way, stdin=stdin) for way in ways)
        return os.fsdecode(next((output for output in outputs if output is not None), b"")).split("\0")[:-1]

    def _fields(self, *arguments: str, stdin: bytes = b"") -> list[str]:
        return os.fsdecode(self._run(*arguments, stdin=stdin)).split("\0")[:-1]

    def _run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        output = git.run(self.root, *arguments, stdin=stdin)
        self.has_failed |= output is None
        return output or b""


class Losses:
    """The files and folders that are gone from a work tree, which has the files `present`."""

    def __init__(self, history: History, present: set[str]) -> None:
        self.history = history
        self._present = present
        self._folders = folders_of(present)
        uncommitted = dict.fromkeys(history.files_at_head, UNCOMMITTED)
        self._files: dict[str, str] = {}
        self._removals: dict[str, Removal] = {}
        self._by_name: dict[str, list[Removal]] = {}
        for path, commit in (*uncommitted.items(), *history.deleted_files.items()):
            if path not in present:
                self._files.setdefault(path, commit)
                self._add(path, commit)

    def _add(self, path: str, commit: str) -> None:
        """A folder goes with its last file, and the newest come first."""
        while path and path not in self._removals and path not in self._folders and path not in self._present:
            self._removals[path] = Removal(path, commit)
            self._by_name.setdefault(paths.name(path), []).append(self._removals[path])
            path = path.rpartition("/")[0]

    def at(self, path: str) -> Removal | None:
        return self._removals.get(path)

    def named(self, name: str) -> list[Removal]:
        """Newest first."""
        return self._by_name.get(name, [])

    def ending_in(self, tail: str) -> list[Removal]:
        return [one for one in self.named(paths.name(tail)) if f"/{one.path}".endswith(f"/{tail}")]

    def is_file(self, removal: Removal) -> bool:
        return removal.path in self._files

    def successors(self, removals: Iterable[Removal]) -> dict[Removal, str]:
        """Where each is now, for those that git shows as moved, however often."""
        found: dict[Removal, str] = {}
        pending = {removal: removal for removal in removals}
        followed: set[tuple[Removal, Removal]] = set()
        while pending:
            followed.update(pending.items())
            arrivals = self.history.arrivals(step.commit for step in pending.values())
            moved = {first: self._moved(step, arrivals[step.commit]) for first, step in pending.items()}
            found |= {first: to for first, to in moved.items() if to in self._present or to in self._folders}
            steps = ((first, self.at(to)) for first, to in moved.items())
            pending = {first: step for first, step in steps if step and (first, step) not in followed}
        return found

    def _moved(self, removal: Removal, arrivals: list[Arrival]) -> str:
        if self.is_file(removal):
            return new_file(removal.path, arrivals)
        commits = [commit for path, commit in self._files.items() if path.startswith(f"{removal.path}/")]
        return new_folder(removal.path, arrivals, commits.count(removal.commit), len(commits))


def folders_of(files: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for path in files:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders

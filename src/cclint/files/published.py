"""What has changed on the branch that others install from."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import NamedTuple

from cclint.files import git, paths

MAX_COMMITS = 300
_MAIN_BRANCHES = ("remotes/origin/HEAD", "remotes/origin/main", "remotes/origin/master", "heads/main", "heads/master")


class Change(NamedTuple):
    commit: str
    path: str
    before: str  # the ids of the file's contents, all zeros where it is absent
    after: str


def published_commit(root: str) -> str | None:
    """The newest commit of this checkout that is on the main branch. Any later one is work in progress."""
    wanted = [f"refs/{name}" for name in _MAIN_BRANCHES]
    present = os.fsdecode(git.run(root, "for-each-ref", "--format=%(refname)", *wanted) or b"").split()
    branch = next((name for name in wanted if name in present), None)
    shared = git.run(root, "merge-base", "HEAD", branch) if branch else None
    return shared.decode().strip() if shared else None


def tags(root: str) -> set[str]:
    return set(os.fsdecode(git.run(root, "for-each-ref", "--format=%(refname:strip=2)", "refs/tags") or b"").split())


def changes_up_to(root: str, commit: str, places: Collection[str]) -> list[Change]:
    """In these files and folders, newest first. The oldest commit of a shallow clone seems to add every file."""
    log = ("log", "-z", "--raw", "--root", "--no-abbrev", "--no-renames", "--first-parent", "-m", "--format=%h")
    listed = "\n".join([commit, "--", *(paths.relative(place, root) for place in places)])
    output = git.run(root, "--literal-pathspecs", *log, f"-{MAX_COMMITS}", "--stdin", stdin=os.fsencode(listed))
    fields, changes = iter(os.fsdecode(output or b"").split("\0")), []
    for field in map(str.strip, fields):
        if field.startswith(":"):  # `:mode mode before after status`, and then the path
            changes.append(Change(commit, paths.child(root, next(fields)), *field.split()[2:4]))
        else:
            commit = field
    return changes

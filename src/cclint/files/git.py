"""Facts from git, asked in a way that cannot run a repository's code. The flags need git 2.30."""

import io
import os
import re
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from cclint.files import paths

TIMEOUT_SECONDS = 15
# A repository's own settings can name programs for git to start.
_NO_PROGRAMS = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "log.showSignature=false",
    "safe.bareRepository=explicit",  # one can be committed, with its settings, as a plain folder
)
_NO_NETWORK = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}


class Listing(NamedTuple):
    """Paths from the root."""

    tracked: list[str]
    untracked: list[str]
    left_out: Sequence[str] = ()  # tracked, and outside a sparse checkout


def find_root(folder: str) -> str | None:
    return next((above for above in reversed(paths.lineage(folder)) if os.path.lexists(f"{above}/.git")), None)


def run(root: str, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """git's output, or None if it is missing or fails. Use only commands that apply no filter and no diff driver."""
    done = _completed(root, arguments, stdin)
    return done.stdout if done and done.returncode == 0 else None


def obstacle(root: str) -> str | None:
    """Why git says nothing at all about this repository, as a sentence with the remedy."""
    if program() is None:
        return "git is not on the PATH."
    done = _completed(root, ["rev-parse", "--git-dir"])
    if done and b"safe.directory" in done.stderr:  # in any language, git names the setting
        return (
            "git refuses this repository, because another user owns it. If you trust it, run "
            '`git config --global --add safe.directory "$PWD"` at its root.'
        )
    return None


def _completed(root: str, arguments: Sequence[str], stdin: bytes = b"") -> subprocess.CompletedProcess[bytes] | None:
    # A git hook exports GIT_DIR and the like, which may describe another repository than `root`.
    # The user's settings stay: a container often gets its `safe.directory` from GIT_CONFIG_COUNT or GIT_CONFIG_GLOBAL.
    environment = {
        key: value for key, value in os.environ.items() if not re.match("GIT_(?!CONFIG_)", key)
    } | _NO_NETWORK
    if (git := program()) is None:
        return None
    command = [git, "-C", root, *(part for setting in _NO_PROGRAMS for part in ("-c", setting)), *arguments]
    try:
        return subprocess.run(command, input=stdin, env=environment, capture_output=True, timeout=TIMEOUT_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return None


def program() -> str | None:
    """Never one in the current folder, where Windows looks first, and so does a PATH with `.` in it."""
    name = "git.exe" if os.name == "nt" else "git"
    found = (os.path.join(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder))
    return next((path for path in found if os.path.isfile(path) and os.access(path, os.X_OK)), None)


def shared_folder(root: str) -> str:
    """The `.git` that all worktrees of one repository have in common."""
    written = os.fsdecode(run(root, "rev-parse", "--git-common-dir") or b".git").rstrip("\n")
    return os.path.realpath(os.path.join(root, written))


def listing(root: str, skip: tuple[str, ...], keep: tuple[str, ...]) -> Listing | None:
    """Files that are tracked or not ignored. `skip` adds to the ignore patterns, and `keep` overrides them."""
    if not os.path.lexists(f"{root}/.git"):
        return None
    patterns = [f"--exclude={pattern}" for pattern in (*skip, *(f"!{pattern}" for pattern in keep))]
    output = run(root, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", *patterns)
    if output is None:
        return None
    lines = os.fsdecode(output).split("\0")[:-1]
    return Listing(
        tracked=[line[2:] for line in lines if line[0] != "?"],
        untracked=[line[2:] for line in lines if line[0] == "?"],
        left_out=[line[2:] for line in lines if line[0] == "S"],
    )


def edited(root: str) -> list[str] | None:
    """The tracked files that may differ from HEAD. None if one is gone or has another mode, or if git cannot tell."""
    # git runs a file's filter to compare it, so each filter is turned off.
    keys = run(root, "config", "-z", "--name-only", "--list")
    filters = {key.rpartition(".")[0] for key in os.fsdecode(keys or b"").split("\0") if key.startswith("filter.")}
    if keys is None or any("=" in name for name in filters):
        return None
    off = [part for name in filters for key in ("clean", "process", "required") for part in ("-c", f"{name}.{key}=")]
    output = run(root, *off, "diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules=dirty", "HEAD", "--")
    fields = os.fsdecode(output or b"").split("\0")[:-1]
    modes = (facts[1:].split()[:2] for facts in fields[::2])
    return fields[1::2] if output is not None and all(old in (new, "000000") for old, new in modes) else None


def ignored(root: str, names: tuple[str, ...]) -> list[str] | None:
    """The untracked files and folders that git ignores, by anyone's settings, or that have one of these names."""
    if not os.path.lexists(f"{root}/.git"):
        return None
    patterns = [f"--exclude={name}" for name in names]
    # Naming a folder for all its files is quicker, but before 2.32 git then overlooks those in an untracked folder.
    whole_folders = ["--directory"] if _version(root) >= (2, 32) else []
    output = run(root, "ls-files", "-z", "--others", "--ignored", *whole_folders, "--exclude-standard", *patterns)
    return None if output is None else [path.rstrip("/") for path in os.fsdecode(output).split("\0")[:-1]]


def _version(root: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(rb"\d+", run(root, "version") or b"")[:2]))


def contents(root: str, names: Sequence[str]) -> dict[str, bytes] | None:
    """Of the stored objects that the repository has. A name is an id, or `revision:path`."""
    output = run(root, "cat-file", "--batch", stdin=os.fsencode("\n".join(names)))
    if output is None:
        return None
    answers, found = io.BytesIO(output), {}
    for name in names:
        size = answers.readline().rstrip().rpartition(b" ")[2]  # of `id type size`, or `name missing`
        if size.isdigit():
            found[name] = answers.read(int(size) + 1)[:-1]
    return found


def commit_times(folder: str) -> dict[str, float]:
    """When each file below `folder` was last committed, if it lies in a repository."""
    log = ("log", "-z", "--name-only", "--no-renames", "--relative", "--format=/%ct", "--", ".")
    output = find_root(folder) and run(folder, *log)
    times: dict[str, float] = {}
    committed = 0.0
    for field in os.fsdecode(output or b"").split("\0"):
        if field.startswith("/"):
            committed = float(field[1:])
        elif field:
            times.setdefault(paths.child(folder, field.removeprefix("\n")), committed)
    return times

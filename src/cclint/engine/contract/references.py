"""No fix leaves a reference dead: a path that led to a file before leads to one afterwards."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from cclint.engine.contract.trial import Harm, Trial
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.view import MAX_TEXT_BYTES
from cclint.phrases import quoted

# `docs/a.md`, `../b`, or `.claude/skills/x/run.sh` after a variable such as `$CLAUDE_PROJECT_DIR`.
_PATH = re.compile(r"""(?:\$\{?\w+\}?\\?"?/)?([\w.~%+-]*+(?:/[\w.%+-]*+)*+)""")


def left_dead(trial: Trial) -> Iterator[Harm]:
    gone = [path for path, content in trial.contents.items() if content is None]
    if not gone:
        return
    names = {paths.name(path) for path in (*gone, *(move.path for move in trial.moves))}
    for path in _linking_files(trial):
        if trial.after.workspace.files.link_target(path) is not None:
            if trial.before.workspace.files.exists(trial.origin(path)) and not trial.after.workspace.files.exists(path):
                target = trial.before.workspace.files.real(trial.origin(path))
                yield Harm(path if path in trial.contents else target, _reason(trial, path, "the link"))
            continue
        text = _text_of(trial.after, path)
        if trial.origin(path) != path or any(name in text for name in names):
            yield from _dead_in(trial, path, text)


def _linking_files(trial: Trial) -> list[str]:
    workspace = trial.after.workspace
    in_tree = (paths.child(workspace.root, path) for path in workspace.layout.tree.paths)
    loaded = (source.path for source in trial.after.project.sources_and_scripts)
    return sorted({*in_tree, *loaded, *(path for path in trial.new_texts if trial.origin(path) != path)})


def _text_of(target: Target, path: str) -> str:
    """Read past the view, which would keep every file of the project in memory."""
    files = target.workspace.files
    entry = files.own_entry(path)
    if entry and entry.kind == "file" and entry.size <= MAX_TEXT_BYTES and files.may_read(path):
        with suppress(OSError):
            data = files.store.read(path)
            return "" if b"\0" in data else data.decode(errors="replace")
    return ""


def _dead_in(trial: Trial, path: str, text: str) -> Iterator[Harm]:
    origin = trial.origin(path)
    for written in sorted({unquote(match[1]).rstrip(".") for match in _PATH.finditer(text)}):
        # A plain word is a word, even if a folder has that name.
        if re.search(r"\w[./]|/\w", written) and not _target_of(trial.after, path, written):
            was = _target_of(trial.before, origin, written)
            if was and was != origin:
                yield Harm(was if origin == path else path, _reason(trial, path, quoted(written)))


def _target_of(target: Target, holder: str, written: str) -> str | None:
    """A path may be meant from the file's folder, from any folder above it, or from the root."""
    workspace = target.workspace
    above = (
        folder for folder in reversed(paths.lineage(paths.parent(holder))) if paths.is_within(folder, workspace.root)
    )
    for folder in dict.fromkeys([paths.parent(holder), *above, workspace.root]):
        path = workspace.resolve(folder, written if written.startswith("~/") else written.lstrip("/"))
        if workspace.files.may_read(path) and workspace.files.exists(path):
            return path
    return None


def _reason(trial: Trial, path: str, what: str) -> str:
    return f"{what} in {trial.before.workspace.shown(trial.origin(path))} would lead nowhere"

"""Which paths in instructions led to a file or folder once, and lead nowhere now."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import NamedTuple
from urllib.parse import unquote

from cclint.checks.references.instructions import Instructions, history, instructions
from cclint.checks.references.layout_trees import Listing, folders_drawn_above, listings
from cclint.checks.references.path_words import linked_words, path_words
from cclint.claude.project import Project
from cclint.files import paths
from cclint.files.history import Losses, Removal, deleted_on_disk, folders_of
from cclint.memo import remembered
from cclint.source import Span

_MAIN_MEMORY = ("CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md")
_MOST_FORMER_NAMES = 5


class LostPath(NamedTuple):
    file: Instructions
    written: str
    removal: Removal
    base: str | None  # the folder that it is written from, or None if it is only the end of the path


class Paths:
    """Looks up written paths in the work tree and, for those that are not there, in history."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.workspace = project.workspace

    def is_present(self, file: Instructions, written: str) -> bool:
        """By git's list alone, which spares the disk. A path may be meant from the file's folder or any above it."""
        if paths.name(_bare(written)) not in self._by_name:
            return False
        return any(self._has(_joined(base, written)) for base in self._bases(file))

    def absent_in(self, file: Instructions) -> list[str]:
        text = file.body.text
        linked, in_code = linked_words(text), set(re.findall(r"`(\w++/\w++)", text))

        def is_absent(word: str) -> bool:
            if paths.name(_bare(word)) not in self._by_name:
                return word in in_code or not self._is_prose(word)
            # Outside a link, a name alone may mean a file anywhere.
            return ("/" in word.strip("/") or word in linked) and not self.is_present(file, word)

        return sorted(filter(is_absent, path_words(text)))

    @remembered
    def _is_prose(self, word: str) -> bool:
        """As `and/or` and `e.g` are."""
        is_two_words = re.fullmatch(r"\w+/\w+", word) and word.partition("/")[0] not in self._by_name
        return bool(is_two_words) or word.lower() in ("e.g", "i.e")

    def ending_in(self, written: str) -> list[str]:
        tail = _bare(written)
        return [path for path in self._by_name.get(paths.name(tail), ()) if f"/{path}".endswith(f"/{tail}")]

    def lost(self, file: Instructions, written: str) -> LostPath | None:
        """What an absent path led to, if history had it and git does not ignore it."""
        if self.losses is None or not self.losses.named(paths.name(_bare(written))):
            return None
        for lost in self._readings(self.losses, file, written):
            path = paths.child(self.workspace.root, lost.removal.path)
            is_file = self.losses.is_file(lost.removal)
            if not (is_file and written.endswith("/")):
                # A pattern that ends in `/` or `/*` takes only what is known to be a folder.
                probes = [path] if is_file else [path, f"{path}/-"]
                is_gone = not self.workspace.files.exists(path) and all(map(self.workspace.is_surely_absent, probes))
                return lost if is_gone else None
        return None

    def lost_in_trees(self, file: Instructions) -> Iterator[tuple[Span, LostPath]]:
        """The entries of a drawing that are gone from their folder, though their name lives on elsewhere."""
        for listing in listings(file.body) if file.is_memory else ():
            folder = self._folder_drawn(file, listing)
            for entry in listing.entries if folder is not None else ():
                path = _joined(folder or "", entry.text)
                is_open = path_words(entry.text) and self.ending_in(entry.text) and not self._has(path)
                if is_open and (lost := self.lost(file, f"/{path}")) and lost.removal.path == path:
                    yield entry, lost._replace(written=entry.text, base=None)

    def _folder_drawn(self, file: Instructions, listing: Listing) -> str | None:
        """The one that holds most of the entries. The top of a drawing often has the name of the project."""
        named = self.ending_in(listing.folder) if listing.folder else []
        fitting = [
            folder
            for folder in named or [self._from_root(file.folder)]
            if 2 * sum(self._has(_joined(folder, entry.text)) for entry in listing.entries) >= len(listing.entries)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def fits_drawing(self, span: Span, lost: LostPath) -> bool:
        """Whether the folders that a drawing puts it in, if any, are those in which it was."""
        above = folders_drawn_above(lost.file.body, span)
        steps = [_bare(step) for step in (*above, span.text)]
        drawn, below_top = "/".join(steps), "/".join(steps[1:])
        if not above or f"/{lost.removal.path}".endswith(f"/{drawn}"):
            return True
        # The top may stand for the project, by any name or by its place on the author's machine.
        is_project = ("/" not in steps[0] or above[0].startswith("/")) and not self.ending_in(drawn)
        return is_project and any(_joined(base, below_top) == lost.removal.path for base in self._bases(lost.file))

    def _has(self, path: str) -> bool:
        return path in self._present or path in self._folders

    def named_in_time(self, found: list[LostPath]) -> list[LostPath]:
        """Those that were already written down when the path was removed, or can mean nothing else."""
        if not found or self.losses is None:
            return []
        pages = {lost: list(product([lost.removal.before], self._former_names(lost.file))) for lost in found}
        later = {lost: (lost.removal.commit, self._from_root(lost.file.source.path)) for lost in found}
        committed = (page for page in later.values() if page[0])
        texts = self.losses.history.texts([*chain.from_iterable(pages.values()), *committed])
        return [
            lost
            for lost in found
            if _was_named(lost, [texts.get(page, "") for page in pages[lost]], texts.get(later[lost], ""))
            or (self._is_sure_input(lost) and lost.written not in texts.get(later[lost], ""))
        ]

    def _is_sure_input(self, lost: LostPath) -> bool:
        """The whole path of a file that a skill, command or agent says to read, where it fits no other file."""
        if not re.search(rf"(?i)\bread [`*]*{re.escape(lost.written)}", lost.file.body.text):
            return False
        is_whole = lost.written == lost.removal.path and "/" in lost.written
        is_own = lost.file.is_for_this_project and not lost.file.is_memory and lost.file in instructions(self.project)
        is_file = self.losses is not None and self.losses.is_file(lost.removal)
        is_personal = ".local" in paths.name(lost.written)  # each person makes their own
        return is_whole and is_own and is_file and not is_personal and not self.ending_in(lost.written)

    @cached_property
    def losses(self) -> Losses | None:
        past = history(self.project)
        return Losses(past, self._present) if past else None

    def _readings(self, losses: Losses, file: Instructions, written: str) -> Iterator[LostPath]:
        home = self._from_root(file.folder)
        for base in self._bases(file):
            removal = losses.at(_joined(base, written))
            if removal and (file.is_for_this_project or self._is_bundled(file, removal)):
                yield LostPath(file, written, removal, base)
        # In a skill or an agent, a name with no folder before it is most often that of a file that it makes.
        may_be_a_tail = file.is_memory and not written.startswith(("/", "../")) and not self.ending_in(written)
        if may_be_a_tail and not self.workspace.may_be_elsewhere(paths.join(file.folder, _bare(written)) + "/-"):
            below = (one for one in losses.ending_in(_bare(written)) if not home or paths.is_within(one.path, home))
            yield from (LostPath(file, written, removal, None) for removal in below)

    def _is_bundled(self, file: Instructions, removal: Removal) -> bool:
        """Whether it was a part of the skill or plugin, and not a file that any project may have."""
        path = paths.child(self.workspace.root, removal.path)
        if file.folder != self.workspace.root:
            # It may also name a plugin beside it, or its own file by the place that it had before it was a plugin.
            shelf = paths.parent(file.folder)
            is_beside = shelf != self.workspace.root and paths.is_within(path, shelf)
            inner = removal.path.removeprefix(".claude/")
            was_own = inner.startswith("skills/") and self.workspace.files.is_file(paths.child(file.folder, inner))
            return paths.is_within(path, file.folder) or is_beside or was_own
        part = self._from_root(file.source.path).partition("/")[0]
        return removal.path.partition("/")[0] in (part, "skills", "agents", "commands", "hooks", "references")

    @remembered
    def _former_names(self, file: Instructions) -> list[str]:
        """Where its text may have stood: a command becomes a skill, and memory is split up into rules."""
        own = self._from_root(file.source.path)
        topic = paths.name(paths.parent(file.source.path)) if own.endswith("/SKILL.md") else paths.stem(own)
        tails = (f"{topic}.md", f"{topic}/SKILL.md")
        moved = [one.path for tail in tails for one in self.losses.ending_in(tail)] if self.losses else []
        beside = (posixpath.join(self._from_root(file.folder), name) for name in _MAIN_MEMORY)
        return list(dict.fromkeys([own, *moved[:_MOST_FORMER_NAMES], *beside, *_MAIN_MEMORY]))

    def _bases(self, file: Instructions) -> list[str]:
        return self._lineage(paths.parent(file.source.path), file.folder)

    @remembered
    def _lineage(self, *folders: str) -> list[str]:
        """These folders and those above them, from the root and nearest first."""
        above = (step for folder in folders for step in reversed(paths.lineage(folder)))
        return list(dict.fromkeys(self._from_root(s) for s in above if paths.is_within(s, self.workspace.root)))

    def _from_root(self, path: str) -> str:
        return path[len(self.workspace.root) :].lstrip("/")

    @cached_property
    def _present(self) -> set[str]:
        """git also lists what has just been deleted."""
        root, files = self.workspace.root, self.workspace.files
        deleted = {path for path in deleted_on_disk(root) if not files.own_entry(paths.child(root, path))}
        return {path.rstrip("/") for path in self.workspace.layout.tree.paths} - deleted

    @cached_property
    def _folders(self) -> set[str]:
        return folders_of(self._present)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in (*self._present, *self._folders):
            index.setdefault(paths.name(path), []).append(path)
        return index


@remembered
def paths_in(project: Project) -> Paths:
    return Paths(project)


def _was_named(lost: LostPath, before: list[str], after: str) -> bool:
    """`before` holds the text of its own file, and then those of its former names, just before the removal."""
    word = _bare(lost.written)
    old_lines, new_lines = ({line for line in text.splitlines() if word in line} for text in (before[0], after))
    if new_lines and not before[0] and lost.file.is_memory and lost.base is not None and "/" in word:
        return True  # memory that came with the removal itself was written for the files before it
    # Whoever rewrote the line while removing the path knew that it was going.
    was_rewritten = old_lines and new_lines and old_lines.isdisjoint(new_lines)
    return not was_rewritten and any(word in text for text in before)


@lru_cache(maxsize=2**12)
def _bare(written: str) -> str:
    return unquote(written).removeprefix("./").strip("/")


def _joined(base: str, written: str) -> str:
    path = f"{base}/{_bare(written)}" if base else _bare(written)
    return posixpath.normpath(path) if "./" in f"{path}/" else path

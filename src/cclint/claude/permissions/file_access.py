"""Whether a path may be read or changed: `Read` and `Edit` rules, working folders and protected paths."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from itertools import pairwise

from cclint.claude.facts.permissions import PROTECTED_FILES, PROTECTED_FOLDERS
from cclint.claude.permissions.lists import Lists
from cclint.claude.permissions.rulings import Cause, Entry, Ruling, Verdict
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.files.tree import ignore_matcher


class FileAccess:
    """Paths are absolute. A link counts under its own name and its target's."""

    def __init__(self, lists: Lists, *, accepts_edits: bool) -> None:
        self.lists = lists
        self.session = lists.session
        self.workspace = lists.session.workspace
        self.accepts_edits = accepts_edits

    def resolve(self, written: str, folder: str | None = None) -> str:
        return self.workspace.resolve(folder or self.session.cwd, "~/" if written == "~" else written)

    def reading(self, path: str) -> Ruling:
        shown = self.workspace.shown(path)
        if entry := self.rule(Verdict.DENY, "Read", path) or self.rule(Verdict.ASK, "Read", path):
            return Ruling.by(entry, shown)
        ruling = self.reading_unless_restricted(path)
        editable = self.rule(Verdict.ALLOW, "Edit", path) if ruling.cause is Cause.OUTSIDE else None
        return Ruling.by(editable, shown) if editable else ruling

    def reading_unless_restricted(self, path: str) -> Ruling:
        shown = self.workspace.shown(path)
        if self.is_in_working_folder(path):
            return Ruling(Verdict.ALLOW, Cause.WORKING_FOLDER, shown)
        if self._is_own_memory(path):
            return Ruling(Verdict.ALLOW, Cause.OWN_FOLDER, shown)
        if entry := self.rule(Verdict.ALLOW, "Read", path):
            return Ruling.by(entry, shown)
        return Ruling(Verdict.ASK, Cause.OUTSIDE, shown)

    def writing(self, path: str) -> Ruling:
        shown = self.workspace.shown(path)
        if entry := self.rule(Verdict.DENY, "Edit", path) or self.rule(Verdict.ASK, "Edit", path):
            return Ruling.by(entry, shown)
        return self.writing_unless_restricted(path)

    def writing_unless_restricted(self, path: str) -> Ruling:
        shown, is_inside = self.workspace.shown(path), self.is_in_working_folder(path)
        if self._is_own_memory(path):
            return Ruling(Verdict.ALLOW, Cause.OWN_FOLDER, shown)
        if any(map(self._is_protected, self._names(path))):
            return Ruling(Verdict.ASK, Cause.PROTECTED_PATH, shown)
        if self.accepts_edits and is_inside:
            return Ruling(Verdict.ALLOW, Cause.ACCEPTED_EDIT, shown)
        if entry := self.rule(Verdict.ALLOW, "Edit", path):
            return Ruling.by(entry, shown)
        if not is_inside and paths.is_within(path, self.session.cwd):
            return Ruling(Verdict.ASK, Cause.LINK_OUT, shown)
        return Ruling(Verdict.ASK, Cause.NO_RULE if is_inside else Cause.OUTSIDE, shown)

    def rule(self, effect: Verdict, tool: str, path: str) -> Entry | None:
        """One name of a link is enough to restrict it, and both are needed to allow it."""
        entries = self.lists.of(effect, tool)
        found = [self._matching(entries, name) for name in self._names(path)]
        if effect is Verdict.ALLOW:
            return found[0] if all(found) else None
        return next(filter(None, found), None)

    def covers(self, entry: Entry, path: str) -> bool:
        """By its pattern alone, whatever its tool and the exceptions beside it."""
        return self._matching([entry], path) is not None

    def is_in_working_folder(self, path: str) -> bool:
        folders = self._working_folders
        return all(any(paths.is_within(name, folder) for folder in folders) for name in self._names(path))

    def is_critical(self, path: str) -> bool:
        """For `rm` and `rmdir`. All that lies in a folder counts as the folder."""
        folder = re.sub(r"(/\*+)+$", "", path) or "/"
        is_near_the_top = paths.parent(paths.parent(folder)) == paths.parent(folder)
        holders = [self.session.cwd] if folder == path else self._working_folders
        is_a_holder = any(paths.is_within(holder, folder) for holder in holders)
        return is_near_the_top or is_a_holder or folder == self.workspace.home.folder

    @cached_property
    def _working_folders(self) -> list[str]:
        added = self.session.settings.items("permissions", "additionalDirectories")
        folders = [self.session.cwd, *(self.resolve(node.string) for node in added if node.string)]
        return [name for folder in folders for name in self._names(folder)]

    def _names(self, path: str) -> list[str]:
        return list(dict.fromkeys([path, self.workspace.files.real(path)]))

    def _matching(self, entries: list[Entry], path: str) -> Entry | None:
        """The rules that start at one folder are read together, as the lines of a `.gitignore` there."""
        by_folder: dict[str, list[tuple[str, Entry]]] = {}
        lowered = path.lower()
        for entry in entries:
            if _last_word(entry.rule.content or "") not in lowered:
                continue
            start, line = self._as_line(entry)
            # A relative pattern also restricts in the working folders outside the project, but allows nothing there.
            is_relative = not (entry.rule.content or "").startswith(("/", "~/"))
            reaches_out = is_relative and entry.effect is not Verdict.ALLOW and not paths.is_within(path, start)
            for folder in self._working_folders if reaches_out else [start]:
                if line.strip("/") and path != folder and paths.is_within(path, folder):
                    by_folder.setdefault(folder, []).append((line.lower(), entry))
        for folder, lines in by_folder.items():
            relative = paths.relative(path, folder).lower()
            if ignore_matcher([line for line, _ in lines])(relative):
                return next(entry for line, entry in lines if ignore_matcher([line])(relative))
        return None

    def _as_line(self, entry: Entry) -> tuple[str, str]:
        pattern, folder = entry.rule.content or "", self.session.cwd
        if pattern.startswith("//"):
            folder, pattern = paths.lineage(folder)[0], pattern[1:]
            if drive := re.match(r"/([A-Za-z])(?=/)", pattern) if folder != "/" else None:
                folder, pattern = f"{drive[1].upper()}:/", pattern[2:]
        elif pattern.startswith("~/"):
            folder, pattern = self.workspace.home.folder, pattern[1:]
        elif pattern.startswith("/") and entry.scope is Scope.USER:
            folder = self.workspace.home.config
        pattern = pattern.removeprefix("./")
        line = pattern.removesuffix("/**") or pattern
        # `src/**` restricts every folder of that name, but allows only the one at the top.
        if entry.effect is Verdict.ALLOW and line != pattern and "/" not in line and line != "**":
            line = f"/{line}"
        return folder, line

    def _is_own_memory(self, path: str) -> bool:
        auto = self.session.auto_memory
        in_agent_memory = paths.is_within(path, paths.child(self.session.cwd, ".claude/agent-memory"))
        return in_agent_memory or (auto is not None and paths.is_within(path, auto.folder))

    def _is_protected(self, path: str) -> bool:
        is_inside = paths.is_within(path, self.session.cwd)
        steps = (paths.relative(path, self.session.cwd) if is_inside else path).lower().split("/")
        pairs = [f"{step}/{following}" for step, following in pairwise([*steps, ""])]
        in_folder = any(
            (step in PROTECTED_FOLDERS and pair != ".claude/worktrees") or pair in PROTECTED_FOLDERS
            for step, pair in zip(steps, pairs, strict=True)
        )
        return in_folder or steps[-1] in PROTECTED_FILES


@lru_cache(maxsize=16_384)
def _last_word(pattern: str) -> str:
    """Every path that the pattern matches has this in it, so most rules of a long list are passed over at once."""
    words: list[str] = re.findall(r"\w+", pattern.partition("[")[0].lower())
    return words[-1] if words else ""

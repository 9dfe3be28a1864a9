"""The memory that comes into reach when Claude touches one file."""

from __future__ import annotations

from copy import copy
from functools import cached_property

from cclint.claude.globs import PatternIndex, path_patterns
from cclint.claude.memory.files import Memory, MemoryFile
from cclint.files import paths


class TouchedMemory(Memory):
    """For a first touch. It looks in the very folders on the way, so git-ignored and vendored ones count too."""

    def in_reach_of(self, path: str, *, likely_only: bool = False) -> list[MemoryFile]:
        """What did not load at start. Of these, a scoped rule loads only if its `paths` match.

        `likely_only` may leave out rules that do not match.
        """
        if not paths.is_within(path, self.cwd):
            return []
        found = [self._scoped[index] for index in self._index.likely_for(path)] if likely_only else list(self._scoped)
        touch = copy(self)  # what one touch finds is still new to the next
        touch._seen = set(self._seen)
        for folder in paths.lineage(paths.parent(path))[len(paths.lineage(self.cwd)) :]:
            own = list(touch._folder_files(folder))
            found += own
            if self.reads_agents_md and self._reads_agents_md(own):
                found += touch._agents_files(folder)
        return [file for file in found if file.text]

    @cached_property
    def _scoped(self) -> list[MemoryFile]:
        return [file for file in self.found_at_start if file.is_scoped]

    @cached_property
    def _index(self) -> PatternIndex:
        fields = (file.frontmatter.root.get("paths") for file in self._scoped)
        return PatternIndex([pattern.text for pattern in path_patterns(field)] for field in fields)

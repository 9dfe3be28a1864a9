"""The memory that comes into reach when Claude touches one file."""

from __future__ import annotations

from cclint.claude.memory.files import Memory, MemoryFile
from cclint.files import paths


class TouchedMemory(Memory):
    """For one touch. It looks in the very folders on the way, so git-ignored and vendored ones count too."""

    def in_reach_of(self, path: str) -> list[MemoryFile]:
        """What did not load at start. Of these, a scoped rule loads only if its `paths` match."""
        if not paths.is_within(path, self.cwd):
            return []
        found = [file for file in self.found_at_start if file.is_scoped]
        for folder in paths.lineage(paths.parent(path))[len(paths.lineage(self.cwd)) :]:
            own = list(self._folder_files(folder))
            found += own
            if self.reads_agents_md and self._reads_agents_md(own):
                found += self._agents_files(folder)
        return [file for file in found if file.text]

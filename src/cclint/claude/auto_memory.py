"""The notes that Claude keeps for itself about a project."""

from __future__ import annotations

import os
import re
from functools import cached_property

from cclint.claude.facts import releases
from cclint.claude.memory_text import sent_spans, sent_text
from cclint.claude.settings import Settings
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.source import Source, Span, utf16_length

INDEX_NAME = "MEMORY.md"
INDEX_LINES = 200
_MAX_SLUG = 200


def project_slug(folder: str) -> str:
    """The name of that folder's own folder under `~/.claude/projects`."""
    slug = re.sub(r"[^A-Za-z0-9]", lambda match: "-" * utf16_length(match[0]), folder)
    if len(slug) <= _MAX_SLUG:
        return slug
    hashed = 0
    for unit in memoryview(folder.encode("utf-16-le", "surrogatepass")).cast("H"):
        hashed = (31 * hashed + unit + 2**31) % 2**32 - 2**31
    digits, hashed = "", abs(hashed)
    while hashed or not digits:
        hashed, digit = divmod(hashed, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{slug[:_MAX_SLUG]}-{digits}"


class AutoMemory:
    def __init__(self, workspace: Workspace, folder: str) -> None:
        self.workspace = workspace
        self.folder = folder
        self.index = workspace.files.read(paths.child(folder, INDEX_NAME))

    @cached_property
    def topics(self) -> list[Source]:
        """The memories themselves, which load only when Claude reads them."""
        files = self.workspace.files
        sources = (files.read(path) for path in files.walk(self.folder) if path.endswith(".md"))
        return [source for source in sources if source and source is not self.index]

    @cached_property
    def text(self) -> str:
        """The index as the model gets it: cut to size, or generated where there is none."""
        whole = sent_text(self.workspace, self.index) if self.index else self._generated_index()
        lines = "\n".join(whole.split("\n")[:INDEX_LINES])
        most = releases.MEMORY_INDEX_CHARACTERS.at(self.workspace.release)
        if most is None or utf16_length(lines) <= most:
            return lines
        fitting = lines.encode("utf-16-le", "surrogatepass")[: 2 * most + 2].decode("utf-16-le", "ignore")
        return fitting.rpartition("\n")[0] or fitting[:-1]

    @cached_property
    def cut_off(self) -> Span | None:
        """The part of the index that the model never gets."""
        if self.index is None or len(self.text) == len(sent_text(self.workspace, self.index)):
            return None
        spans = sent_spans(self.workspace, self.index)
        whole = "".join(span.text for span in spans)
        first_lost = len(whole) - len(whole[len(whole) - len(whole.lstrip()) + len(self.text) :].lstrip())
        for span in spans:
            if first_lost < span.end - span.start:
                return self.index.span(span.start + first_lost, len(self.index.text.rstrip()))
            first_lost -= span.end - span.start
        return None

    def index_entry(self, topic: Source) -> str:
        """The line that a generated index has for `topic`."""
        description = self.workspace.frontmatter(topic).root.string_at("description")
        link = f"- [{paths.stem(topic.path)}]({paths.relative(topic.path, self.workspace.files.real(self.folder))})"
        return f"{link} — {description}" if description else link

    def _generated_index(self) -> str:
        generated = releases.MEMORY_INDEX_GENERATED.at(self.workspace.release)
        return "\n".join(map(self.index_entry, self.topics)) if generated else ""


def auto_memory(workspace: Workspace, settings: Settings) -> AutoMemory | None:
    """None where it is turned off, or has never been written."""
    enabled = settings.value("autoMemoryEnabled")
    disabled = settings.variable("CLAUDE_CODE_DISABLE_AUTO_MEMORY") in ("1", "true")
    if disabled or (enabled and enabled.value is False) or not releases.AUTO_MEMORY.at(workspace.release):
        return None
    chosen = settings.string("autoMemoryDirectory") or ""
    if (chosen.startswith("~/") or os.path.isabs(chosen)) and releases.AUTO_MEMORY_DIRECTORY.at(workspace.release):
        folder = workspace.resolve(workspace.root, chosen)
    else:
        folder = paths.child(workspace.home.config, f"projects/{project_slug(workspace.root)}/memory")
    readable = workspace.files.is_folder(folder) and workspace.files.may_read(folder)
    return AutoMemory(workspace, folder) if readable else None

"""CLAUDE.md in all its places, AGENTS.md, rules and imports: which load, and when."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.globs import limits_loading, matches_whole_path, path_patterns
from cclint.claude.memory.imports import MAX_HOPS, Import, imports_of_files, is_text_file
from cclint.claude.memory.text import sent_text
from cclint.claude.settings.files import Settings
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.source import Source
from cclint.syntax.frontmatter import Frontmatter
from cclint.syntax.json import parse_json

MAX_BYTES = 4 * 2**20  # a larger file is skipped whole


class MemoryKind(StrEnum):
    INSTRUCTIONS = "instructions"
    RULE = "rule"
    IMPORT = "import"


class MemoryFile(NamedTuple):
    path: str  # as Claude Code names it, which may be a link to `source`
    source: Source
    frontmatter: Frontmatter
    text: str  # as the model gets it
    kind: MemoryKind
    scope: Scope
    folder: str  # the folder whose memory it is
    importer: MemoryFile | None = None

    @property
    def origin(self) -> MemoryFile:
        """The file that Claude Code found by itself: this one, or the one whose imports lead here."""
        return self.importer.origin if self.importer else self

    @property
    def owner(self) -> MemoryFile:
        """As `origin`, but an imported rule that would load without the import answers for itself."""
        is_rule = self.path.startswith(f"{self.folder}/.claude/rules/") or (
            self.scope is Scope.USER and "/.claude/rules/" in self.path
        )
        loads_anyway = is_rule and self.path.endswith(".md") and "paths" not in self.frontmatter.root.fields
        return self.importer.owner if self.importer and not loads_anyway else self

    @property
    def hops(self) -> int:
        return self.importer.hops + 1 if self.importer else 0

    @property
    def is_markdown(self) -> bool:
        """False for source code and data that are imported."""
        return self.importer is None or paths.extension(self.source.path).lower() == "md"

    @property
    def hides_agents_md(self) -> bool:
        own = self.kind is MemoryKind.INSTRUCTIONS and self.scope is not Scope.USER
        return own and bool(self.text) and paths.name(self.path) != "AGENTS.md"

    @property
    def is_scoped(self) -> bool:
        """Whether it waits until a file that matches its `paths` is touched."""
        in_rule = self.origin.kind is MemoryKind.RULE
        return in_rule and limits_loading(path_patterns(self.frontmatter.root.get("paths")))


class DroppedImport(NamedTuple):
    """An import of a file that is there and does not load. `reason` is `too-deep`, `outside` or `not-text`."""

    written: Import
    importer: MemoryFile
    reason: str


class Memory:
    """The memory of a session started in `cwd`."""

    def __init__(self, workspace: Workspace, cwd: str, settings: Settings) -> None:
        self.workspace = workspace
        self.cwd = cwd
        self.settings = settings
        self.dropped_imports: list[DroppedImport] = []
        self.too_large: list[Source] = []
        self._seen: set[Source] = set()
        self._excludes = [item.string for item in settings.items("claudeMdExcludes") if item.string]
        found = list(self._user_files())
        found += (file for folder in paths.lineage(cwd) for file in self._folder_files(folder))
        self.reads_agents_md = self._reads_agents_md(found)
        if self.reads_agents_md:
            found += (file for folder in paths.lineage(cwd) for file in self._agents_files(folder))
        self.at_start = [file for file in found if file.text and not file.is_scoped]
        self.found_at_start = found  # with scoped rules, and files of which nothing is left

    @cached_property
    def on_demand(self) -> list[MemoryFile]:
        """Scoped rules, and the memory of the folders below."""
        layout = self.workspace.layout
        holders = {paths.parent(path) for path in layout.files_named("claude.md", "claude.local.md", "agents.md")}
        found = [file for file in self.found_at_start if file.is_scoped]
        for folder in sorted({*holders, *layout.start_folders}):
            if folder != self.cwd and paths.is_within(folder, self.cwd) and paths.name(folder).lower() != ".claude":
                own = list(self._folder_files(folder))
                found += own
                if self.reads_agents_md and self._reads_agents_md(own):
                    found += self._agents_files(folder)
        return found

    @cached_property
    def instruction_files(self) -> str | None:
        """The choice between CLAUDE.md and AGENTS.md, which a project cannot make."""
        option = ("pluginConfigs", "agents-md@builtin", "options", "instructionFiles")
        choosers = (file for file in reversed(self.settings.in_force) if file.scope in (Scope.USER, Scope.MANAGED))
        return next(filter(None, (file.root.string_at(*option) for file in choosers)), None)

    def is_excluded(self, path: str) -> bool:
        names = (path, self.workspace.files.real(path))
        return any(matches_whole_path(glob, name) for glob in self._excludes for name in names)

    def _user_files(self) -> Iterator[MemoryFile]:
        config, root = self.workspace.home.config, self.workspace.root
        if self.workspace.includes_user:
            yield from self._load(paths.child(config, "CLAUDE.md"), MemoryKind.INSTRUCTIONS, Scope.USER, root)
            yield from self._rules(paths.child(config, "rules"), Scope.USER, root)

    def _folder_files(self, folder: str) -> Iterator[MemoryFile]:
        for name in ("CLAUDE.md", ".claude/CLAUDE.md"):
            yield from self._load(paths.child(folder, name), MemoryKind.INSTRUCTIONS, Scope.PROJECT, folder)
        yield from self._rules(paths.child(folder, ".claude/rules"), Scope.PROJECT, folder)
        yield from self._load(paths.child(folder, "CLAUDE.local.md"), MemoryKind.INSTRUCTIONS, Scope.LOCAL, folder)

    def _agents_files(self, folder: str) -> Iterator[MemoryFile]:
        for name in ("AGENTS.md", ".claude/AGENTS.md"):
            if paths.child(folder, name) != paths.child(self.workspace.home.config, "AGENTS.md"):
                yield from self._load(paths.child(folder, name), MemoryKind.INSTRUCTIONS, Scope.PROJECT, folder)

    def _reads_agents_md(self, beside: list[MemoryFile]) -> bool:
        if self.instruction_files == "claude-md" or not releases.AGENTS_MD_FALLBACK.at(self.workspace.release):
            return False
        return self.instruction_files == "claude-md-and-agents-md" or not any(file.hides_agents_md for file in beside)

    def _rules(self, rules_folder: str, scope: Scope, folder: str) -> Iterator[MemoryFile]:
        files = self.workspace.files
        if not releases.RULES_LOAD.at(self.workspace.release):
            return
        for path in files.walk(rules_folder):
            real = files.real(path)
            if path.endswith(".md") and is_text_file(real) and (real == path or self.may_include(real, scope)):
                yield from self._load(path, MemoryKind.RULE, scope, folder)

    def _load(
        self, path: str, kind: MemoryKind, scope: Scope, folder: str, importer: MemoryFile | None = None
    ) -> Iterator[MemoryFile]:
        """The file and, depth first, what it imports."""
        workspace = self.workspace
        source, entry = workspace.files.read(path), workspace.files.entry(path)
        if source is None or source in self._seen or self.is_excluded(path):
            return
        self._seen.add(source)
        if entry and entry.size > MAX_BYTES:
            self.too_large.append(source)
            return
        shown = source.path if kind is MemoryKind.RULE else path
        file = MemoryFile(
            shown, source, workspace.frontmatter(source), sent_text(workspace, source), kind, scope, folder, importer
        )
        yield file
        for written in imports_of_files(workspace, source):
            if reason := self._reason_to_drop(written, file):
                self.dropped_imports.append(DroppedImport(written, file, reason))
            else:
                yield from self._load(written.target, MemoryKind.IMPORT, scope, folder, file)

    def _reason_to_drop(self, written: Import, importer: MemoryFile) -> str | None:
        if not is_text_file(written.target):
            return "not-text"
        if not self.may_include(self.workspace.files.real(written.target), importer.scope):
            return "outside"
        return "too-deep" if importer.hops >= MAX_HOPS else None

    def may_include(self, real: str, scope: Scope) -> bool:
        """Whether a file may come in by an import or a link, which takes approval outside the start folder."""
        if scope is Scope.USER or paths.is_within(real, self.cwd):
            return True
        state = self.workspace.files.read(self.workspace.home.state_file)
        keys = ("projects", self.workspace.root, "hasClaudeMdExternalIncludesApproved")
        approval = parse_json(state).root.get(*keys) if state else None
        return approval is not None and approval.value is True

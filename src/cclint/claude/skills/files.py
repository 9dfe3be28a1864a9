"""Skills and commands: where they are found, and what their fields come to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from cclint.claude.facts import releases
from cclint.claude.facts.frontmatter import Kind
from cclint.claude.folders import config_folders
from cclint.claude.globs import limits_loading, path_patterns
from cclint.claude.hooks.tables import HookTable, parse_hooks
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source
from cclint.syntax.data import Node

MAX_BYTES = 1_000_000  # a larger skill is skipped
_FALLBACK_LENGTH = 100


class Skill:
    """A skill or a command. `folder` is the one that holds its `.claude`, or its plugin's root."""

    def __init__(
        self, workspace: Workspace, name: str, path: str, source: Source, scope: Scope, folder: str, is_command: bool
    ) -> None:
        self.name = name
        self.path = path  # as found, which may be a link to `source`
        self.source = source
        self.scope = scope
        self.folder = folder
        self.is_command = is_command
        self.frontmatter = workspace.frontmatter(source)
        self.fields = self.frontmatter.root
        self._release = workspace.release

    @property
    def noun(self) -> Kind:
        return "command" if self.is_command else "skill"

    @cached_property
    def description(self) -> str:
        """The field, or else the first line of the body."""
        field = self.fields.get("description")
        if field and field.kind not in ("array", "object") and (written := as_text(field).strip()):
            return written
        first = re.search(r"\S.*", self.frontmatter.body.text)
        line = re.sub(r"^#+\s+", "", first[0].strip()) if first else ""
        return line if len(line) <= _FALLBACK_LENGTH else line[: _FALLBACK_LENGTH - 3] + "..."

    @property
    def alias(self) -> str:
        """The second name that a skill answers to, if it has one."""
        written = "" if self.is_command else as_text(self.fields.get("name"))
        return "" if written == self.name.rpartition(":")[2] or re.search(r"[\s/]", written) else written

    @property
    def own_folder(self) -> str | None:
        """What `${CLAUDE_SKILL_DIR}` stands for. A command in one file has none."""
        return paths.parent(self.path) if paths.name(self.path).lower() == "skill.md" else None

    @cached_property
    def listed_text(self) -> str:
        """What the listing would say of it, before any cut."""
        when = as_text(self.fields.get("when_to_use")).strip()
        return f"{self.description} - {when}" if when else self.description

    @cached_property
    def model_may_invoke(self) -> bool:
        return not self.flag("disable-model-invocation", default=False)

    @cached_property
    def is_scoped(self) -> bool:
        """Whether it waits until a file that matches its `paths` is read."""
        reads_paths = not self.is_command and self.scope is not Scope.PLUGIN
        return reads_paths and limits_loading(path_patterns(self.fields.get("paths")))

    @property
    def is_offered(self) -> bool:
        """Whether it can be in the listing at start. A plugin's is left out unless it is described."""
        description = self.fields.get("description")
        is_described = (description and not description.members and description.value) or self.fields.get("when_to_use")
        return self.model_may_invoke and not self.is_scoped and (self.scope is not Scope.PLUGIN or bool(is_described))

    @cached_property
    def argument_names(self) -> list[str]:
        """Only white space separates them in a string, and nothing does in the item of a list."""
        field = self.fields.fields.get("arguments")
        if field is None:
            return []
        return [item.string for item in field.items if item.string] or (field.string or "").split()

    @cached_property
    def hooks(self) -> HookTable:
        return parse_hooks(self.fields.get("hooks"), self.scope, self.folder)

    def flag(self, key: str, default: bool) -> bool:
        field = self.fields.get(key)
        if field is None:
            return default
        return field.kind != "array" and as_text(field).strip().lower() in true_words(self._release)


def true_words(release: releases.Release) -> tuple[str, ...]:
    """Any other value of a skill's switch is false."""
    return ("true", "yes", "on", "1") if releases.YES_IS_TRUE.at(release) else ("true",)


def as_text(field: Node | None) -> str:
    """A value as JavaScript turns it into a string, with nothing for none."""
    if field is None or field.value is None:
        return ""
    if field.kind == "object":
        return "[object Object]"
    if field.kind == "array":
        return ",".join(map(as_text, field.items))
    return field.span.text if field.string is None else field.string


@remembered
def skills_at(workspace: Workspace, cwd: str) -> list[Skill]:
    """All that a session finds, so that of two with one name the first wins."""
    folders = config_folders(workspace, cwd)
    folders.sort(key=lambda found: (found[1] is not Scope.USER, -len(found[0])))
    skills: list[Skill] = []
    for kind, find in (("skills", skills_in), ("commands", commands_in)):
        for folder, scope in folders:
            owner = workspace.root if scope is Scope.USER else paths.parent(folder)
            skills += find(workspace, paths.child(folder, kind), scope, owner, "")
    return sorted(skills, key=lambda skill: skill.is_scoped)


@remembered
def skills_in(workspace: Workspace, folder: str, scope: Scope, owner: str, prefix: str) -> list[Skill]:
    names = (name for name in workspace.files.names(folder) if name != "synced")
    found = (skill_at(workspace, paths.child(folder, name), scope, owner, prefix) for name in names)
    return [skill for skill in found if skill]


def skill_at(workspace: Workspace, folder: str, scope: Scope, owner: str, prefix: str) -> Skill | None:
    path = paths.child(folder, "SKILL.md")
    entry = workspace.files.entry(path)
    source = workspace.files.read(path) if entry and entry.size <= MAX_BYTES else None
    if source is None:
        return None
    return Skill(workspace, prefix + paths.name(folder), path, source, scope, owner, is_command=False)


@remembered
def commands_in(workspace: Workspace, folder: str, scope: Scope, owner: str, prefix: str) -> list[Skill]:
    """`folder` may also be one command's file."""
    return [
        Skill(workspace, prefix + name.replace("/", ":"), path, source, scope, owner, is_command=True)
        for name, path in _command_files(workspace, folder)
        if (source := workspace.files.read(path))
    ]


def _command_files(workspace: Workspace, folder: str) -> Iterator[tuple[str, str]]:
    if folder.endswith(".md") and workspace.files.is_file(folder):
        yield paths.stem(folder), folder
    markdown = [path for path in workspace.files.walk(folder) if path.endswith(".md")]
    # A folder with a SKILL.md is one command, and its other files are hidden.
    bundles = {paths.parent(path): path for path in markdown if paths.name(path).lower() == "skill.md"}
    for path in markdown:
        holder = paths.parent(path)
        if holder not in bundles:
            yield paths.relative(path, folder).removesuffix(".md"), path
        elif bundles[holder] == path:
            yield paths.name(holder) if holder == folder else paths.relative(holder, folder), path


def loose_skills(workspace: Workspace, loaded: set[Source]) -> list[Skill]:
    """Skills kept in the repository for others to install. Those in dot folders are misplaced, or another tool's."""
    known = {source.path for source in loaded}
    found = (
        skill_at(workspace, paths.parent(path), Scope.LOOSE, workspace.root, "")
        for path in workspace.layout.files_named("skill.md")
        if path not in known
        if paths.name(path) == "SKILL.md" and ("/." not in path[len(workspace.root) :] or path in workspace.named)
    )
    return [skill for skill in found if skill and skill.source not in loaded]

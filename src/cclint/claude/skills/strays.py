"""Skills, commands and agents that lie where Claude Code does not look, or under a name that it passes over."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts.frontmatter import Kind
from cclint.claude.folders import config_folders, is_for_installing, misnamed_configs
from cclint.claude.project import Project
from cclint.claude.skills.files import MAX_BYTES
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.memo import remembered

_FOLDERS: dict[Kind, str] = {
    "skill": r"skills?",
    "command": r"(?:slash[-_]?)?comm?ands?",
    "agent": r"(?:sub[-_]?)?agents?",
}
_SET_ASIDE = r"(?i)[._].*|.*(?:archive|disabled|deprecated|template|example|backup|draft|unused|inactive).*|old"
_ABOUT_THE_FOLDER = r"(?i)readme|claude|agents|index|license|changelog|contributing|notes?"
_OUTSIDE_CONFIG = {
    ".agents/skills": "`.agents/skills` is read only by other tools",
    "skills": "a `skills` folder outside `.claude` is read only in a plugin",
}
_TEXT_EXTENSIONS = ("md", "markdown", "mdx", "mdc", "txt", "")


class Stray(NamedTuple):
    kind: Kind
    file: str  # where to report it
    why: str
    move: tuple[str, str] | None  # from and to
    is_sure: bool = True


@remembered
def strays(project: Project) -> list[Stray]:
    finder, workspace = _Finder(project), project.workspace
    found: list[Stray] = []
    for folder in dict.fromkeys(f for session in project.sessions for f, _ in config_folders(workspace, session.cwd)):
        found += (*finder.misnamed_folders(folder), *finder.parts(folder))
    for plugin in project.plugins:
        if paths.is_within(plugin.folder, workspace.root):
            found += finder.parts(plugin.folder)
    for folder, is_sure in misnamed_configs(workspace).items():
        found += finder.in_misnamed_config(folder, is_sure)
    return [*found, *finder.outside_config()]


class _Finder:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.workspace = project.workspace
        self.files = project.workspace.files
        self.skills = [skill for skill in project.skills if skill.scope is not Scope.LOOSE]
        self.loaded = {path for one in self.skills for path in (one.path, one.source.path)}
        self.loaded.update(path for one in project.agents for path in (one.path, one.source.path))

    def parts(self, holder: str) -> Iterator[Stray]:
        skills = paths.child(holder, "skills")
        for name in self.files.names(skills) if self.files.may_read(skills) else ():
            if f"{skills}/{name}/SKILL.md" not in self.loaded:
                yield from self._beside_skills(skills, name)
        for kind in ("command", "agent"):
            for path in self.files.walk(paths.child(holder, f"{kind}s")):
                if path not in self.loaded:
                    yield from self._passed_over(kind, path)
        for kind in _FOLDERS:
            yield from self._dangling(kind, paths.child(holder, f"{kind}s"))

    def misnamed_folders(self, holder: str) -> Iterator[Stray]:
        for name in self.files.names(holder):
            path = paths.child(holder, name)
            kind = next((kind for kind, names in _FOLDERS.items() if re.fullmatch(names, name.lower())), None)
            if kind and name != f"{kind}s":
                right = paths.child(holder, f"{kind}s")
                why = f"the folder must be `{kind}s`, not `{name}`" + " (on Linux)" * (name.lower() == f"{kind}s")
                files = (file for file in self.files.walk(path) if self.files.real(file) not in self.loaded)
                if file := next((file for file in files if self._is_meant_as(kind, file)), None):
                    child = file[len(path) :].split("/")[1]
                    move = (f"{path}/{child}", f"{right}/{child}") if self.files.exists(right) else (path, right)
                    yield Stray(kind, file, why, move)
            elif not kind and not re.fullmatch(_SET_ASIDE, name):
                file = path if name == "SKILL.md" else paths.child(path, "SKILL.md")
                if self.files.is_file(file) and self.files.real(file) not in self.loaded:
                    to = (
                        f"{holder}/skills/{self._name_of(file)}/SKILL.md" if file == path else f"{holder}/skills/{name}"
                    )
                    yield Stray("skill", file, "it is not in the `skills` folder", (path, to))
                elif name.endswith(".md") or name == "prompts":
                    yield from self._outside_its_folder(holder, path)

    def _outside_its_folder(self, holder: str, place: str) -> Iterator[Stray]:
        """Files whose frontmatter has a key that only a command, or only an agent, has."""
        for path in (place, *self.files.walk(place)):
            source = self.files.read(path) if path.endswith(".md") else None
            keys = self.workspace.frontmatter(source).root.fields.keys() if source else set()
            is_agent = {"name", "description", "tools"} <= keys
            if (is_agent or keys & {"argument-hint", "allowed-tools"}) and self.files.real(path) not in self.loaded:
                kind: Kind = "agent" if is_agent else "command"
                right = f"{holder}/{kind}s/{paths.name(path)}"
                if not self.files.exists(right) and self._is_unused(path):
                    yield Stray(kind, path, f"it is not in the `{kind}s` folder", (path, right), is_sure=False)

    def in_misnamed_config(self, folder: str, is_sure: bool) -> Iterator[Stray]:
        config, why = f"{self.workspace.root}/.claude", f"`{self.workspace.shown(folder)}` is not the `.claude` folder"
        for kind in _FOLDERS:
            for name in self.files.names(f"{folder}/{kind}s"):
                path, right = f"{folder}/{kind}s/{name}", f"{config}/{kind}s/{name}"
                file = f"{path}/SKILL.md" if kind == "skill" else path
                is_lost = self.files.is_file(file) and self.files.real(file) not in self.loaded
                if is_lost and self._is_meant_as(kind, file) and not self.files.exists(right):
                    yield Stray(kind, file, why, (path, right), is_sure)

    def outside_config(self) -> Iterator[Stray]:
        """Where the project has no skills for Claude Code, the author may think that these are read."""
        workspace, ours = self.workspace, f"{self.workspace.root}/.claude/skills"
        if any(skill.scope is not Scope.USER for skill in self.skills):
            return
        for place, why in _OUTSIDE_CONFIG.items():
            theirs = f"{workspace.root}/{place}"
            file = next(filter(self.files.is_file, (f"{theirs}/{n}/SKILL.md" for n in self.files.names(theirs))), None)
            if file is None or any(place in memory.text for memory in self.project.memory_files):
                continue
            is_shipped = place == "skills" and (self.project.marketplaces or is_for_installing(workspace, "skill"))
            if not is_shipped and workspace.is_surely_absent(f"{ours}/any"):
                is_movable = place == "skills" and not self.files.exists(ours)
                yield Stray("skill", file, why, (theirs, ours) if is_movable else None, is_sure=False)

    def _beside_skills(self, skills: str, name: str) -> Iterator[Stray]:
        path = paths.child(skills, name)
        yield from self._dangling("skill", path)
        if self.files.is_folder(path):
            if not re.fullmatch(_SET_ASIDE, name) and not self.files.exists(f"{path}/.claude-plugin"):
                yield from self._folder_without_skill(skills, path)
        elif name.endswith((".skill", ".zip")) and not self.files.exists(paths.child(skills, paths.stem(name))):
            yield Stray("skill", path, "an archive must be unpacked", None, is_sure=False)
        elif name.endswith(".md") and not re.fullmatch(_ABOUT_THE_FOLDER, paths.stem(name)) and self._is_unused(path):
            to = f"{skills}/{self._name_of(path)}/SKILL.md"
            if not self.files.exists(to):
                yield Stray(
                    "skill", path, "a skill needs a folder of its own", (path, to), self._is_meant_as("skill", path)
                )

    def _folder_without_skill(self, skills: str, folder: str) -> Iterator[Stray]:
        right = paths.child(folder, "SKILL.md")
        if entry := self.files.entry(right):
            if entry.size > MAX_BYTES:
                yield Stray("skill", right, f"it is larger than {MAX_BYTES:,} bytes", None)
            elif paths.name(folder) == "synced":
                yield Stray("skill", right, "the folder name `synced` is reserved", (folder, f"{folder}-skill"))
            return
        yield from self._dangling("skill", right)
        below = [path for path in self.files.walk(folder) if self.files.real(path) not in self.loaded]
        names = ("skill", "skills", paths.name(folder).lower(), "readme", "index")
        own = [
            path for path in below if paths.parent(path) == folder and paths.name(path).lower().split(".")[0] in names
        ]
        nested = [path for path in below if paths.name(path) == "SKILL.md" and paths.parent(path) != folder]
        if file := next((path for path in own if self._is_meant_as("skill", path) and path != right), None):
            why = "the file must be `SKILL.md`" + " (on Linux)" * (paths.name(file).lower() == "skill.md")
            yield Stray("skill", file, why, (file, right))
        elif paths.name(folder) != "synced":
            for file in nested:
                inner = paths.parent(file)
                if not any(inner.startswith(paths.parent(other) + "/") for other in nested):
                    why = "skills are looked for only one folder deep"
                    yield Stray(
                        "skill", file, why, (inner, paths.child(skills, paths.name(inner))), self._is_unused(file)
                    )

    def _passed_over(self, kind: Kind, path: str) -> Iterator[Stray]:
        yield from self._dangling(kind, path)
        extension, name = paths.extension(path), paths.name(path)
        bundle = paths.child(paths.parent(path), "SKILL.md")
        right = paths.child(paths.parent(path), paths.stem(path).removesuffix(".md") + ".md")
        if extension == "md":
            if (
                bundle in self.loaded
                and not re.fullmatch(_ABOUT_THE_FOLDER, paths.stem(name))
                and self._is_unused(path)
            ):
                why = "a `SKILL.md` hides the other commands in its folder"
                yield Stray(kind, path, why, None, self._has_description(path))
        elif extension in ("toml", "yaml", "yml", "json") and kind == "command":
            source = self.files.read(path) if paths.parent(path).endswith("/.claude/commands") else None
            if source and re.search(r'(?m)^\s*"?prompt"? *[:=]', source.text) and not self.files.exists(right):
                yield Stray(kind, path, "a command is a Markdown file", None, self._is_unused(path))
        elif extension.lower() in _TEXT_EXTENSIONS or (kind == "agent" and extension in ("yaml", "yml", "json")):
            is_command = kind == "command" and bundle not in self.loaded and not name.startswith(".")
            is_meant = self._has_description(path) or (
                is_command and not re.fullmatch(_ABOUT_THE_FOLDER, paths.stem(name))
            )
            if is_meant and not self.files.exists(right) and self._is_unused(path):
                yield Stray(kind, path, "its name must end in `.md`", None if extension == "json" else (path, right))

    def _dangling(self, kind: Kind, path: str) -> Iterator[Stray]:
        target = self.files.link_target(path)
        if target is not None and not self.files.exists(path):
            is_sure = self.workspace.is_surely_absent(path)
            if is_sure or self.workspace.includes_user:
                yield Stray(kind, path, f"it is a link to `{target}`, which is not there", None, is_sure)

    def _is_meant_as(self, kind: Kind, path: str) -> bool:
        if kind == "command":
            return path.endswith(".md") and not re.fullmatch(_ABOUT_THE_FOLDER, paths.stem(path))
        is_named = kind == "skill" and paths.name(path).lower() in ("skill.md", "skill.md.txt", "skill.markdown")
        return is_named or (paths.extension(path).lower() in _TEXT_EXTENSIONS and self._has_description(path))

    def _has_description(self, path: str) -> bool:
        source = self.files.read(path)
        return bool(source and re.match(r"""(?:.*\n){0,10}?[ \t]*"?description"?:""", source.text))

    def _is_unused(self, path: str) -> bool:
        """It has text, is not a script, and no configuration points to it."""
        source = self.files.read(path)
        if source is None or not source.text.strip() or source.text.startswith("#!"):
            return False
        name = paths.name(path) if paths.name(path) != "SKILL.md" else "/".join(path.split("/")[-2:])
        return not any(name in other.text for other in self.project.sources if other is not source)

    def _name_of(self, path: str) -> str:
        source = self.files.read(path)
        written = self.workspace.frontmatter(source).root.string_at("name") if source else None
        return (
            paths.stem(path) if paths.stem(path).lower() != "skill" else re.sub(r"\W+", "-", written or "skill").lower()
        )

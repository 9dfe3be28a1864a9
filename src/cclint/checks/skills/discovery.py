"""Skills, commands and agents that lie where Claude Code does not look, or under a name that it passes over."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from cclint.checks.misnamed_config import is_for_installing, misnamed_configs
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, project_rule
from cclint.claude.facts.frontmatter import Kind
from cclint.claude.folders import config_folders
from cclint.claude.project import Project
from cclint.claude.skills.files import MAX_BYTES
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.source import Source

_FOLDERS: dict[Kind, str] = {
    "skill": r"skills?",
    "command": r"(?:slash[-_]?)?comm?ands?",
    "agent": r"(?:sub[-_]?)?agents?",
}
_SET_ASIDE = r"(?i)[._].*|.*(?:archive|disabled|deprecated|template|example|backup|draft|unused|inactive).*|old"
_ABOUT_THE_FOLDER = r"(?i)readme|claude|agents|index|license|changelog|contributing|notes?|overview|requirements|_.*"
_OUTSIDE_CONFIG = {
    ".agents/skills": "`.agents/skills` is read only by other tools",
    "skills": "a `skills` folder outside `.claude` is read only in a plugin",
}
_TEXT_EXTENSIONS = ("md", "markdown", "mdx", "mdc", "txt", "")
_DEFINES_A_PROMPT = re.compile(r'(?m)^\s*"?prompt"? *[:=]')  # in TOML, YAML or JSON


@project_rule("skill-not-found", ERROR)
def skill_not_found(context: Context) -> Iterator[Finding]:
    for kind in ("skill", "command"):
        yield from _Search(context.project, kind).everywhere()


@project_rule("agent-not-found", ERROR)
def agent_not_found(context: Context) -> Iterator[Finding]:
    return _Search(context.project, "agent").everywhere()


class _Search:
    """For files of one kind that are not loaded."""

    def __init__(self, project: Project, kind: Kind) -> None:
        self.project = project
        self.kind = kind
        self.workspace = project.workspace
        self.files = project.workspace.files
        self.skills = [skill for skill in project.skills if skill.scope is not Scope.LOOSE]
        self.loaded = {path for one in self.skills for path in (one.path, one.source.path)}
        self.loaded.update(path for one in project.agents for path in (one.path, one.source.path))

    def everywhere(self) -> Iterator[Finding]:
        workspace = self.workspace
        configs = (folder for session in self.project.sessions for folder, _ in config_folders(workspace, session.cwd))
        for config in dict.fromkeys(configs):
            yield from self._beside_the_right_folder(config)
            yield from self._in_the_right_folder(config)
        for plugin in self.project.plugins:
            if paths.is_within(plugin.folder, workspace.root):
                yield from self._in_the_right_folder(plugin.folder)
        for folder, evidence in misnamed_configs(workspace).items():
            yield from self._in_misnamed_config(folder, evidence)
        if self.kind == "skill":
            yield from self._outside_config()

    def _not_loaded(self, evidence: Evidence, file: str, why: str, remedy: str) -> Finding:
        source = self.files.read(file) or Source(file)
        return Finding(evidence, source.head, f"Claude Code does not load this {self.kind}: {why}.", remedy)

    def _move(self, old: str, new: str) -> str:
        shown_old, shown_new = self.workspace.shown(old), self.workspace.shown(new)
        if paths.parent(old) == new:  # as an archive unpacks: `x/x/SKILL.md`
            return f"Move what is in `{shown_old}` up into `{shown_new}`."
        if self.files.exists(new):
            return f"`{shown_new}` exists already. Move `{shown_old}` there under another name, or remove it."
        return f"If it should load, move `{shown_old}` to `{shown_new}`, and update relative paths and references."

    def _in_the_right_folder(self, holder: str) -> Iterator[Finding]:
        folder = paths.child(holder, f"{self.kind}s")
        yield from self._dangling(folder)
        if self.kind != "skill":
            for path in self.files.walk(folder):
                if path not in self.loaded and "/." not in paths.parent(path)[len(folder) :]:  # such as `.github`
                    yield from self._passed_over(path)
        elif self.files.may_read(folder):
            for name in self.files.names(folder):
                if f"{folder}/{name}/SKILL.md" not in self.loaded:
                    yield from self._beside_skills(folder, name)
            if paths.name(holder) == ".claude":
                yield from self._not_linked(folder)

    def _not_linked(self, skills: str) -> Iterator[Finding]:
        """Where most of a shared folder's skills are linked one by one, the rest were likely forgotten."""
        links = (path for name in self.files.names(skills) if self.files.link_target(path := f"{skills}/{name}"))
        for shared, linked in Counter(paths.parent(self.files.real(link)) for link in links).items():
            names = self.files.names(shared) if paths.is_within(shared, self.workspace.root) else []
            files = {name: f"{shared}/{name}/SKILL.md" for name in names if name not in self.files.names(skills)}
            left = {
                name: file for name, file in files.items() if self.files.is_file(file) and not self._is_loaded(file)
            }
            for name, file in left.items() if len(left) <= linked or shared.endswith("/.agents/skills") else ():
                link, target = self.workspace.shown(f"{skills}/{name}"), paths.relative(f"{shared}/{name}", skills)
                if not re.fullmatch(_SET_ASIDE, name):
                    why = f"`{self.workspace.shown(skills)}` links to other skills of its folder, but not to this one"
                    yield self._not_loaded(SUSPECTED, file, why, f"If it should load, run `ln -s {target} {link}`.")

    def _beside_the_right_folder(self, config: str) -> Iterator[Finding]:
        for name in self.files.names(config):
            path = paths.child(config, name)
            kind = next((kind for kind, names in _FOLDERS.items() if re.fullmatch(names, name.lower())), None)
            if kind == self.kind and name != f"{kind}s":
                yield from self._in_misnamed_folder(config, name)
            elif not kind and not re.fullmatch(_SET_ASIDE, name):
                file = path if name == "SKILL.md" else paths.child(path, "SKILL.md")
                is_skill = self.files.is_file(file) and not self._is_loaded(file)
                if is_skill and self.kind == "skill":
                    to = (
                        f"{config}/skills/{self._name_of(file)}/SKILL.md" if file == path else f"{config}/skills/{name}"
                    )
                    evidence = Evidence.proven_if(self._is_unused(file))
                    yield self._not_loaded(evidence, file, "it is not in the `skills` folder", self._move(path, to))
                elif not is_skill and (name.endswith(".md") or name == "prompts"):
                    yield from self._outside_its_folder(config, path)

    def _in_misnamed_folder(self, config: str, name: str) -> Iterator[Finding]:
        path, right = paths.child(config, name), paths.child(config, f"{self.kind}s")
        why = f"the folder must be `{self.kind}s`, not `{name}`"
        why += " (on Linux)" if name.lower() == f"{self.kind}s" else ""
        for file in self.files.walk(path):
            if not self._is_loaded(file) and self._is_meant(file):
                if self.files.exists(right):
                    child = paths.relative(file, path).partition("/")[0]
                    path, right = f"{path}/{child}", f"{right}/{child}"
                yield self._not_loaded(Evidence.proven_if(self._is_unused(file)), file, why, self._move(path, right))
                return

    def _outside_its_folder(self, config: str, place: str) -> Iterator[Finding]:
        for path in (place, *self.files.walk(place)):
            if self._kind_by_keys(path) == self.kind and not self._is_loaded(path):
                right = f"{config}/{self.kind}s/{paths.name(path)}"
                if not self.files.exists(right) and self._is_unused(path):
                    why = f"it is not in the `{self.kind}s` folder"
                    yield self._not_loaded(SUSPECTED, path, why, self._move(path, right))

    def _kind_by_keys(self, path: str) -> Kind | None:
        """By the keys that only a command, or only an agent, has."""
        source = self.files.read(path) if path.endswith(".md") else None
        keys = self.workspace.frontmatter(source).root.fields.keys() if source else set()
        if {"name", "description", "tools"} <= keys:
            return "agent"
        return "command" if keys & {"argument-hint", "allowed-tools"} else None

    def _in_misnamed_config(self, folder: str, evidence: Evidence) -> Iterator[Finding]:
        why = f"`{self.workspace.shown(folder)}` is not the `.claude` folder"
        for name in self.files.names(f"{folder}/{self.kind}s"):
            path, right = f"{folder}/{self.kind}s/{name}", f"{self.workspace.root}/.claude/{self.kind}s/{name}"
            file = f"{path}/SKILL.md" if self.kind == "skill" else path
            is_lost = self.files.is_file(file) and not self._is_loaded(file)
            if is_lost and self._is_meant(file) and not self.files.exists(right):
                yield self._not_loaded(evidence, file, why, self._move(path, right))

    def _outside_config(self) -> Iterator[Finding]:
        """Where the project has no skills for Claude Code, the author may think that these are read."""
        workspace = self.workspace
        if any(skill.scope is not Scope.USER for skill in self.skills):
            return
        for place, why in _OUTSIDE_CONFIG.items():
            theirs = f"{workspace.root}/{place}"
            file = next(filter(self.files.is_file, (f"{theirs}/{n}/SKILL.md" for n in self.files.names(theirs))), None)
            if file is None or any(place in memory.text for memory in self.project.memory_files):
                continue
            is_shipped = place == "skills" and (self.project.marketplaces or is_for_installing(workspace, "skill"))
            if not is_shipped and workspace.is_surely_absent(f"{workspace.root}/.claude/skills/any"):
                remedy = f"If Claude Code should have these skills, make `.claude/skills` a link to `../{place}`."
                yield self._not_loaded(SUSPECTED, file, why, remedy)

    def _beside_skills(self, skills: str, name: str) -> Iterator[Finding]:
        path = paths.child(skills, name)
        yield from self._dangling(path)
        if self.files.is_folder(path):
            if not re.fullmatch(_SET_ASIDE, name) and not self.files.exists(f"{path}/.claude-plugin"):
                yield from self._folder_without_skill(skills, path)
        elif name.endswith((".skill", ".zip")) and not self.files.exists(paths.child(skills, paths.stem(name))):
            remedy = "Unpack it, so that its `SKILL.md` lies one folder below `skills`."
            yield self._not_loaded(SUSPECTED, path, "it is an archive", remedy)
        elif name.endswith(".md") and not _is_about_the_folder(path) and self._is_unused(path):
            to = f"{skills}/{self._name_of(path)}/SKILL.md"
            evidence = Evidence.proven_if(self._is_meant(path))
            is_a_note = evidence is SUSPECTED and paths.stem(path).isupper()  # named as a README is
            is_superseded = "skill.md" in map(str.lower, self.files.names(paths.parent(to)))
            if not is_superseded and not is_a_note and not self._is_read_by_pattern(skills):
                yield self._not_loaded(evidence, path, "a skill needs a folder of its own", self._move(path, to))

    def _is_read_by_pattern(self, skills: str) -> bool:
        """Whether the project's prompts open the files of a kit's own folder, as in `.kit/skills/<role>.md`."""
        holder = paths.parent(skills)
        if holder == self.workspace.root or paths.name(holder) == ".claude":
            return False
        return self._is_in_a_prompt(rf"{re.escape(self.workspace.shown(skills))}/[\w-]*[<{{$*][^\s/]{{0,80}}\.md")

    def _is_read_by_path(self, file: str) -> bool:
        """Whether a command or skill that loads attaches it or tells Claude to open it."""
        return self._is_in_a_prompt(rf"(?<![\w./-])(?:\./)?{re.escape(self.workspace.shown(file))}(?!\.?\w)")

    def _is_in_a_prompt(self, pattern: str) -> bool:
        return any(re.search(pattern, skill.source.text) for skill in self.skills if skill.scope is not Scope.USER)

    def _folder_without_skill(self, skills: str, folder: str) -> Iterator[Finding]:
        right, is_reserved = paths.child(folder, "SKILL.md"), paths.name(folder) == "synced"
        if entry := self.files.entry(right):
            if entry.size > MAX_BYTES:
                why, remedy = f"it is larger than {MAX_BYTES:,} bytes", "Move most of it to other files beside it."
                yield self._not_loaded(PROVEN, right, why, remedy)._replace(measure=entry.size)
            elif is_reserved:
                yield self._not_loaded(PROVEN, right, "the folder name `synced` is reserved", "Rename the folder.")
            return
        yield from self._dangling(right)
        below = [path for path in self.files.walk(folder) if path != right and not self._is_loaded(path)]
        names = ("skill", "skills", paths.name(folder).lower(), "readme", "index")
        own = (one for one in below if paths.parent(one) == folder and paths.name(one).lower().split(".")[0] in names)
        if file := next(filter(self._is_meant, own), None):
            if self._is_read_by_path(file):
                return
            # A `SKILL.md` that git ignores may be made from it.
            evidence = Evidence.proven_if(self.workspace.is_surely_absent(right) and not _is_about_the_folder(file))
            why = "the file must be `SKILL.md`" + (" (on Linux)" if paths.name(file).lower() == "skill.md" else "")
            yield self._not_loaded(evidence, file, why, self._move(file, right))
        elif not is_reserved:
            yield from self._too_deep(skills, [path for path in below if paths.name(path) == "SKILL.md"])

    def _too_deep(self, skills: str, nested: list[str]) -> Iterator[Finding]:
        folders = set(map(paths.parent, nested))
        # One with the name of a skill that loads is a snapshot, or the source of a copy.
        taken = {one.name.rpartition(":")[2] for one in self.skills if paths.parent(paths.parent(one.path)) == skills}
        nested = [file for file in nested if self._name_of(file) not in taken]
        # Where a manifest names the deeper skills to load, it may leave these out on purpose.
        are_picked = any(
            one.path.startswith(f"{skills}/") and paths.parent(paths.parent(one.path)) != skills for one in self.skills
        )
        for file in nested[:1] if are_picked else nested:
            folder = paths.parent(file)
            if folders.isdisjoint(paths.lineage(paths.parent(folder))):
                remedy = self._move(folder, paths.child(skills, paths.name(folder)))
                evidence = Evidence.proven_if(not are_picked and self._is_unused(file))
                yield self._not_loaded(evidence, file, "skills are looked for only one folder deep", remedy)

    def _passed_over(self, path: str) -> Iterator[Finding]:
        """A file in the folder of commands or of agents."""
        yield from self._dangling(path)
        extension, folder = paths.extension(path), paths.parent(path)
        is_in_bundle = paths.child(folder, "SKILL.md") in self.loaded
        right = paths.child(folder, paths.stem(path).removesuffix(".md") + ".md")
        is_data = extension in ("yaml", "yml", "json")
        if extension == "md":
            if is_in_bundle and not _is_about_the_folder(path) and self._is_unused(path):
                why = "a `SKILL.md` hides the other commands in its folder"  # which may be its reference files
                yield self._not_loaded(SUSPECTED, path, why, "Move it to a folder that has no `SKILL.md`.")
        elif self.kind == "command" and (is_data or extension == "toml"):
            source = self.files.read(path) if folder.endswith("/.claude/commands") else None
            if source and _DEFINES_A_PROMPT.search(source.text) and not self.files.exists(right):
                why, remedy = "a command is a Markdown file", f"Write its prompt in `{self.workspace.shown(right)}`."
                yield self._not_loaded(Evidence.proven_if(self._is_unused(path)), path, why, remedy)
        elif is_data or extension.lower() in _TEXT_EXTENSIONS:
            is_command = self.kind == "command" and not is_in_bundle and not paths.name(path).startswith(".")
            is_described = self._has_key(path, "description") and (not is_data or self._has_key(path, "name"))
            is_meant = is_described or (is_command and not is_data and not _is_about_the_folder(path))
            if is_meant and not self.files.exists(right) and self._is_unused(path):
                as_markdown = f"Write it as `{self.workspace.shown(right)}`, with its fields as frontmatter."
                remedy = as_markdown if is_data else self._move(path, right)
                # Data and plain text may be there for a script or another program.
                is_proven = not is_data and (is_described or extension not in ("txt", "") or ".md." in paths.name(path))
                yield self._not_loaded(Evidence.proven_if(is_proven), path, "the file's name must end in `.md`", remedy)

    def _dangling(self, path: str) -> Iterator[Finding]:
        target = self.files.link_target(path)
        if target is not None and not self.files.exists(path):
            evidence = Evidence.proven_if(self.workspace.is_surely_absent(path))
            if evidence is PROVEN or self.workspace.includes_user:
                remedy = "Write the target as seen from the folder that holds the link, or remove the link."
                yield self._not_loaded(evidence, path, f"it is a link to `{target}`, which is not there", remedy)

    def _is_loaded(self, path: str) -> bool:
        return self.files.real(path) in self.loaded

    def _is_meant(self, path: str) -> bool:
        if self.kind == "command":
            return path.endswith(".md") and not _is_about_the_folder(path)
        is_named = self.kind == "skill" and paths.name(path).lower() in ("skill.md", "skill.md.txt", "skill.markdown")
        return is_named or (paths.extension(path).lower() in _TEXT_EXTENSIONS and self._has_key(path, "description"))

    def _has_key(self, path: str, key: str) -> bool:
        source = self.files.read(path)
        return bool(source and re.match(rf"""(?:.*\n){{0,10}}?[ \t]*"?{key}"?:""", source.text))

    def _is_unused(self, path: str) -> bool:
        """It has text, is not a script, and no configuration points to it."""
        source = self.files.read(path)
        if source is None or not source.text.strip() or source.text.startswith("#!"):
            return False
        name = paths.name(path) if paths.name(path) != "SKILL.md" else "/".join(path.split("/")[-2:])
        folder = "/".join(path.split("/")[-3:-1]) + '"'  # as a manifest names a skill
        marks = (name, folder) if name.endswith("/SKILL.md") else (name,)
        return not any(mark in other.text for other in self.project.sources if other is not source for mark in marks)

    def _name_of(self, path: str) -> str:
        if paths.stem(path).lower() != "skill":
            return paths.stem(path)
        source = self.files.read(path)
        written = self.workspace.frontmatter(source).root.string_at("name") if source else None
        return re.sub(r"\W+", "-", written or "NAME")


def _is_about_the_folder(path: str) -> bool:
    return re.fullmatch(_ABOUT_THE_FOLDER, paths.stem(path)) is not None

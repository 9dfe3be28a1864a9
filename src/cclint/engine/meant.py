"""Tells configuration from files that only look like it: templates, samples, archives and other programs' files.

Names and places can only raise a doubt. What provably loads, and what the user names, is meant whatever it is called.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import StrEnum

from cclint.claude.commands.launch import hook_launch
from cclint.claude.mcp.servers import mcp_files_at
from cclint.claude.memory.styles import styles_at
from cclint.claude.project import Project
from cclint.claude.skills.agents import agents_at
from cclint.claude.skills.files import Skill, skills_at
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span


class Lookalike(StrEnum):
    TEMPLATE = "a template"
    SAMPLE = "a sample"
    ARCHIVE = "an archive or a backup"
    TRANSLATION = "a translation"
    DOCUMENTATION = "a copy for people to read"
    COPY = "a copy of a skill that loads from elsewhere"
    TEST_DATA = "test data"
    FOREIGN = "another program's file"

    @property
    def is_copied(self) -> bool:
        """Whether people copy it into a project, with its faults."""
        return self in (Lookalike.TEMPLATE, Lookalike.SAMPLE)


# The first or last word of a folder's name: `template-cn`, `skills.bak`.
_WORDS = {
    Lookalike.ARCHIVE: r"archives?|archived|backups?|bak|old|orig|deprecated|obsolete|retired|disabled|attic|trash",
    Lookalike.TEMPLATE: r"templates?|tmpl|presets?|scaffolds?|boilerplates?|starters?|skeletons?|blueprints?",
    Lookalike.SAMPLE: r"examples?|samples?|demos?",
    Lookalike.TEST_DATA: r"fixtures?",
}
_DUPLICATE = r"(?i).+ (?:copy(?: \d+)?|\(\d+\))"  # as a file manager names one: `app copy`, `app (2)`
# In these, a folder is named after its job, as `skills/backup` and `services/archive` are.
_HOLDERS = ("skills", "plugins", "packages", "apps", "services", "modules", "features", "crates")
_SHELVES = ("archive", "archived", "deprecated", "templates", "examples", "samples")
_LANGUAGE = r"(?:ar|de|es|fr|hi|it|ja|ko|pl|pt|ru|th|tr|uk|vi|zh)(?:[-_](?:[A-Za-z]{2}|Han[st]))?"
_DOCUMENTATION = ("docs", "doc", "documentation", "i18n", "locales", "translations")
_TESTS = ("test", "tests", "__tests__", "e2e", "eval", "evals")
_MEMORY_NAMES = ("claude.md", "claude.local.md", "agents.md")
_PLACEHOLDER = r"(?<!\$)\{\{ ?[\w.]+(?: ?\|[^{}]*)? ?\}\}|\{%.*?%\}|<%.*?%>"  # `{{ name }}`, `{% if a %}`, `<%= a %>`
_HOME_FILES = (
    "bash_profile", "bashrc", "gitconfig", "gitignore_global", "tmux.conf", "vimrc", "zprofile", "zshenv", "zshrc",
)  # fmt: skip
_STOW_PACKAGES = ("bash", "git", "tmux", "vim", "zsh")  # as in `zsh/.zshrc`
_OTHER_AGENTS_FOLDERS = (".codex", ".cursor", ".gemini", ".kiro", ".opencode", ".qwen", ".roo", ".trae", ".windsurf")
_OTHER_AGENTS = ("openclaw", "clawdbot", "moltbot", "hermes", "nanobot")  # each has its own key in a skill's `metadata`


@remembered
def lookalike(project: Project, path: str) -> Lookalike | None:
    """What the file at a real path seems to be, if it is not meant for Claude Code as it stands."""
    workspace = project.workspace
    if not paths.is_within(path, workspace.root) or _is_named(workspace, path):
        return None
    # An import is as much meant as the file that begins its chain.
    origin = _origins(project).get(path, path)
    kind = _by_place(workspace, origin, _top_of(project, origin)) or _by_owner(project, origin)
    return kind if kind and origin not in _loaded(project) else None


def lookalike_at(project: Project, span: Span) -> Lookalike | None:
    """As `lookalike`, but a placeholder on the line also marks a template."""
    workspace, path = project.workspace, span.path
    if kind := lookalike(project, path):
        return kind
    has_placeholder = re.search(_PLACEHOLDER, span.source.line(span.position.line).text[:500])
    if not has_placeholder or not paths.is_within(path, workspace.root) or _is_named(workspace, path):
        return None
    # A file that fails to load where Claude Code looks, at the top of a project or a plugin, is broken.
    top = _top_of(project, path)
    is_at_top = paths.relative(path, top).startswith((".claude", "agents/")) or paths.parent(path) == top
    return None if is_at_top or _origins(project).get(path, path) in _loaded(project) else Lookalike.TEMPLATE


@remembered
def holds_dotfiles(project: Project) -> bool:
    """Whether the repository is someone's home folder in parts, so that its `.claude` is linked to `~/.claude`."""
    files, root = project.workspace.files, project.workspace.root
    names = {name.removeprefix(".") for name in files.names(root)}
    for package in names.intersection(_STOW_PACKAGES):
        names.update(name.removeprefix(".") for name in files.names(paths.child(root, package)))
    return len(names.intersection(_HOME_FILES)) > 1


def _is_named(workspace: Workspace, path: str) -> bool:
    return any(path in (named, workspace.files.real(named)) for named in workspace.named)


def _top_of(project: Project, path: str) -> str:
    """The nearest folder above `path` that is meant, whatever it and the folders above it are called."""
    workspace = project.workspace
    tops = (workspace.root, *workspace.named, *_offered_plugins(project))
    return max((top for top in tops if paths.is_within(paths.parent(path), top)), key=len, default=workspace.root)


def _by_place(workspace: Workspace, path: str, top: str) -> Lookalike | None:
    folders = [folder for folder in paths.lineage(paths.parent(path)) if len(folder) > len(top)]
    found = {_folder_kind(workspace, folder, path) for folder in folders} | {_name_kind(paths.name(path))}
    # Nobody copies the sample in an archive.
    return min(filter(None, found), key=lambda kind: (kind.is_copied, kind), default=None)


def _folder_kind(workspace: Workspace, folder: str, path: str) -> Lookalike | None:
    files, name, above = workspace.files, paths.name(folder), paths.parent(folder)
    if paths.name(above) in _HOLDERS and name[0] not in "_.":
        is_one_thing = {"skill.md", ".claude", ".claude-plugin"}.intersection(map(str.lower, files.names(folder)))
        if is_one_thing or name not in _SHELVES:
            return None
    if name in _OTHER_AGENTS_FOLDERS:
        return Lookalike.FOREIGN
    if re.search(_PLACEHOLDER, name):
        return Lookalike.TEMPLATE
    if re.fullmatch(_DUPLICATE, name):
        return Lookalike.ARCHIVE
    if re.fullmatch(_LANGUAGE, name) and paths.name(above) in _DOCUMENTATION:
        return Lookalike.TRANSLATION
    if re.fullmatch(_LANGUAGE, name) and files.exists(above + path[len(folder) :]) and _mirrors(workspace, folder):
        return Lookalike.TRANSLATION
    words = re.findall(r"[a-z]+", name.lower())
    if (name in (*_DOCUMENTATION, *_TESTS) or name.lstrip("_.").startswith("reference")) and not _is_for_work_in(
        workspace, folder, path
    ):
        return Lookalike.TEST_DATA if name in _TESTS else Lookalike.DOCUMENTATION
    return _word_kind(words[:1] + words[-1:])


def _is_for_work_in(workspace: Workspace, folder: str, path: str) -> bool:
    """As a `.claude` right in `docs` is, or a CLAUDE.md anywhere below that is not a whole project's."""
    if workspace.files.is_folder(paths.child(folder, ".claude")):
        return True
    return paths.name(path).lower() in _MEMORY_NAMES and not workspace.files.is_folder(f"{paths.parent(path)}/.claude")


def _mirrors(workspace: Workspace, folder: str) -> bool:
    """Whether most of what it holds is beside it too, as in `zh/`. A package that is called `it` holds other things."""
    names = workspace.files.names(folder)
    return 2 * len(set(names).intersection(workspace.files.names(paths.parent(folder)))) > len(names)


def _name_kind(name: str) -> Lookalike | None:
    """`settings.example.json`, `CLAUDE.md.bak` and `agent-template.md`, but not `backup.md`."""
    stem, *endings = name.lower().lstrip(".").split(".")
    return _word_kind(endings + re.findall(r"(?:^|[-_])(template|example|sample)$", stem))


def _word_kind(words: list[str]) -> Lookalike | None:
    return next((kind for kind, pattern in _WORDS.items() if any(re.fullmatch(pattern, one) for one in words)), None)


def _by_owner(project: Project, path: str) -> Lookalike | None:
    """A SKILL.md that no session and no plugin loads, and that is a copy, a Python package's or another agent's."""
    workspace = project.workspace
    skill = _loose_skills(project).get(path) if paths.name(path) == "SKILL.md" else None
    if skill is None:
        return None
    if (loaded := project.sessions[0].skills.get(skill.name)) and loaded.description == skill.description:
        return Lookalike.COPY
    around = (one for one in paths.lineage(paths.parent(paths.parent(path))) if len(one) > len(workspace.root))
    in_package = any(workspace.files.is_file(paths.child(folder, "__init__.py")) for folder in around)
    return Lookalike.FOREIGN if in_package or any(skill.fields.get("metadata", key) for key in _OTHER_AGENTS) else None


@remembered
def _loose_skills(project: Project) -> dict[str, Skill]:
    return {skill.source.path: skill for skill in project.skills if skill.scope is Scope.LOOSE}


@remembered
def _origins(project: Project) -> dict[str, str]:
    return {file.source.path: file.origin.source.path for file in project.memory_files}


@remembered
def _offered_plugins(project: Project) -> set[str]:
    """The folders of those that a marketplace lists, unless it is itself a sample or the like."""
    workspace = project.workspace
    meant = (one for one in project.marketplaces if not _by_place(workspace, one.source.path, workspace.root))
    listed = (marketplace.folder_of(entry) for marketplace in meant for entry in marketplace.entries)
    return {workspace.files.real(folder) for folder in listed if folder}


@remembered
def _loaded(project: Project) -> set[str]:
    return {source.path for source in _loaded_sources(project) if source}


def _loaded_sources(project: Project) -> Iterator[Source | None]:
    """What loads from the root, from a folder that the user has named, or with a plugin that is offered."""
    workspace = project.workspace
    starts = {workspace.root, *workspace.named}
    folders = starts | _offered_plugins(project)
    for session in (session for session in project.sessions if session.cwd in starts):
        yield from (memory.source for memory in session.memory.found_at_start)
        yield from (settings.source for settings in session.settings.files)
        yield from (skill.source for skill in skills_at(workspace, session.cwd))
        yield from (agent.source for agent in agents_at(workspace, session.cwd) if not agent.skipped_for)
        yield from (style.source for style in styles_at(workspace, session.cwd))
        yield from (file.source for file in mcp_files_at(workspace, session.cwd))
        yield from session.auto_memory.topics if session.auto_memory else ()
        folders.update(plugin.folder for plugin in session.plugins)
    for plugin in (plugin for plugin in project.plugins if plugin.folder in folders):
        yield from plugin.json_files
        yield from (part.source for part in plugin.skills)
        yield from (agent.source for agent in plugin.agents if not agent.skipped_for)
        yield from (file.source for file in plugin.mcp_files)
    launches = (hook_launch(workspace, hook) for hook in project.hooks if hook.folder in folders)
    yield from (script.source for launch in launches if launch for script in launch.scripts)

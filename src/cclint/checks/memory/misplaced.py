"""Files that were meant as memory, rules or output styles, and lie where Claude Code does not look."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.checks.misnamed_config import misnamed_configs
from cclint.checks.rule import PROVEN, SUSPECTED
from cclint.claude.memory.auto import project_slug
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence
from cclint.memo import remembered
from cclint.phrases import closest

Kind = Literal["memory", "rule", "style"]

FOLDERS: dict[Kind, str] = {"rule": "rules", "style": "output-styles"}

_ENDING = r"(?:\.(?:md|txt|markdown|mdc|mdx)){1,2} ?"
_MEANT_NAMES = (
    (rf"\.?(?:claude[._ -]local|local[._-]claude){_ENDING}|claude(?:\.md)?\.local", "CLAUDE.local.md"),
    (rf"\.?(?:claude|cluade|calude|claud){_ENDING}|\.clauderules", "CLAUDE.md"),
    (r"agents\.(?:local|override)\.md", "CLAUDE.local.md"),
    (r"agents?\.md", "AGENTS.md"),
)
_MEANT_IN_CONFIG = r"(?:rules|instructions|memory|context)\.md|rules"
# From the root: what people take for memory, and the instructions of other tools.
_LOOK_ALIKES = ("MEMORY.md", ".claude/memory/MEMORY.md", ".cursorrules", "GEMINI.md", ".github/copilot-instructions.md")
_OTHER_EXTENSIONS = ("md", "mdc", "markdown", "mdx", "txt")
# Where `claude.md` is a page about Claude, or the definition of something called so.
_CONTENT_FOLDER = (
    r"(?i)/\.?(?:docs?|documentation|content|site|website|pages|blog|wiki|guides?|skills|commands|agents|rules|prompts?"
    r"|templates?|references?|providers|models|integrations|examples?|tests?|claude)/"
)


class Misplaced(NamedTuple):
    kind: Kind
    path: str
    proper: str
    evidence: Evidence  # only suspected for a file that another tool may read


@remembered
def config_folders_of(workspace: Workspace) -> list[str]:
    own = [paths.child(folder, ".claude") for folder in workspace.layout.start_folders]
    return list(dict.fromkeys([*own, workspace.home.config])) if workspace.includes_user else own


@remembered
def misplaced_files(workspace: Workspace) -> list[Misplaced]:
    found = [file for folder in workspace.layout.start_folders for file in _misnamed(workspace, folder, folder)]
    found += _nested(workspace)
    for config in config_folders_of(workspace):
        found += _misnamed(workspace, config, paths.parent(config))
        found += (file for kind in FOLDERS for file in _beside(workspace, config, kind))
    root = workspace.root
    found += _in_misnamed_config(workspace)
    if workspace.files.is_folder(paths.child(root, ".claude")):
        found += (
            Misplaced("memory", paths.child(root, name), paths.child(root, "CLAUDE.md"), SUSPECTED)
            for name in _LOOK_ALIKES
        )
    if workspace.includes_user:
        found += _at_home(workspace)
    return [file for file in found if file.path != file.proper and workspace.files.exists(file.path)]


@remembered
def memory_places(workspace: Workspace) -> list[tuple[Kind, str]]:
    """Every file and link that stands where Claude Code does look."""
    files, names = workspace.files, ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
    memory = [path for path in workspace.layout.files_named(*map(str.lower, names)) if paths.name(path) in names]
    if workspace.includes_user:
        memory.append(paths.child(workspace.home.config, "CLAUDE.md"))
    places: list[tuple[Kind, str]] = [("memory", path) for path in memory]
    for config in config_folders_of(workspace):
        for kind, name in FOLDERS.items():
            folder = paths.child(config, name)
            links = (paths.child(folder, entry) for entry in files.names(folder))
            places += ((kind, path) for path in (folder, *links, *files.walk(folder)) if files.own_entry(path))
    return list(dict.fromkeys(places))


def _misnamed(workspace: Workspace, folder: str, owner: str) -> Iterator[Misplaced]:
    """In a start folder `owner`, or in its `.claude`."""
    at_home = folder == workspace.home.config
    for name in workspace.files.names(folder):
        spelt = "claude.md" if name == "CLAUDE" else name.lower()  # `claude` is more likely a script
        meant = next((meant for pattern, meant in _MEANT_NAMES if re.fullmatch(pattern, spelt)), None)
        is_for_claude = "agent" not in name.lower() or (name.lower() == "agents.md" and folder == owner) or at_home
        if meant is None and folder != owner and re.fullmatch(_MEANT_IN_CONFIG, name.lower()):
            meant, is_for_claude = "CLAUDE.md", name.lower().startswith("rules")
        if meant and workspace.files.is_file(path := paths.child(folder, name)):
            proper = paths.child(owner if meant == "CLAUDE.local.md" else folder, meant)
            proper = paths.child(folder, "CLAUDE.md") if at_home else proper
            yield Misplaced("memory", path, proper, Evidence.proven_if(is_for_claude))


def _at_home(workspace: Workspace) -> Iterator[Misplaced]:
    folder, config = workspace.home
    proper, records = paths.child(config, "CLAUDE.md"), paths.child(config, f"projects/{project_slug(workspace.root)}")
    for name in (".config/claude/CLAUDE.md", ".claude.md"):
        yield Misplaced("memory", paths.child(folder, name), proper, PROVEN)
    yield Misplaced("memory", paths.child(folder, "CLAUDE.md"), proper, SUSPECTED)  # it loads for projects below it
    yield Misplaced("memory", paths.child(config, "memory/MEMORY.md"), proper, SUSPECTED)
    yield Misplaced("memory", paths.child(records, "MEMORY.md"), paths.child(records, "memory/MEMORY.md"), PROVEN)
    yield Misplaced("memory", paths.child(records, "CLAUDE.md"), paths.child(workspace.root, "CLAUDE.local.md"), PROVEN)


def _in_misnamed_config(workspace: Workspace) -> Iterator[Misplaced]:
    files, config = workspace.files, paths.child(workspace.root, ".claude")
    for folder, evidence in misnamed_configs(workspace).items():
        yield Misplaced("memory", paths.child(folder, "CLAUDE.md"), paths.child(config, "CLAUDE.md"), evidence)
        for kind, name in FOLDERS.items():
            inside = (path for path in files.walk(paths.child(folder, name)) if path.endswith(".md"))
            yield from (Misplaced(kind, path, config + path[len(folder) :], evidence) for path in inside)


def _nested(workspace: Workspace) -> Iterator[Misplaced]:
    for path in workspace.layout.files_named("claude.md", "claude.local.md"):
        folder, name = paths.parent(path), paths.name(path)
        if folder in workspace.layout.start_folders or re.search(_CONTENT_FOLDER, path[len(workspace.root) :]):
            continue
        pages = (other for other in workspace.files.names(folder) if other.endswith((".md", ".mdx")) and other != name)
        if all(paths.stem(page).isupper() for page in pages):
            yield Misplaced("memory", path, paths.child(folder, "CLAUDE" + name.lower().removeprefix("claude")), PROVEN)


def _beside(workspace: Workspace, config: str, kind: Kind) -> Iterator[Misplaced]:
    """In a folder with a like name, or in the right one with the wrong extension."""
    files, proper = workspace.files, paths.child(config, FOLDERS[kind])
    for name in files.names(config):
        folder = paths.child(config, name)
        like = name.lower().startswith(("rul", "out")) and "." not in name and len(name) <= len(FOLDERS[kind]) + 1
        is_guess = (kind, name) in (("style", "styles"), ("rule", "rules.d"))
        if files.is_folder(folder) and ((like and closest(name, [FOLDERS[kind]])) or is_guess):
            for path in files.walk(folder):
                below = paths.relative(path, folder)
                if paths.stem(path).upper() in ("README", "LICENSE", "NOTICE"):
                    continue
                if paths.extension(path).lower() in _OTHER_EXTENSIONS:
                    below = below.rpartition(".")[0].removesuffix(".md")
                    yield Misplaced(kind, path, paths.child(proper, f"{below}.md"), Evidence.proven_if(not is_guess))
                elif re.fullmatch(r"[a-z][\w-]*", paths.name(path)) and not _is_script(workspace, path):
                    yield Misplaced(kind, path, paths.child(proper, f"{below}.md"), SUSPECTED)


def _is_script(workspace: Workspace, path: str) -> bool:
    source = workspace.files.read(path)
    return source is not None and source.text.startswith("#!")

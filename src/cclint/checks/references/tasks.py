"""The tasks that a repository defines for make, just and the package managers, and the commands that call them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.checks.references.instructions import history, instructions
from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.files.history import UNCOMMITTED, Removal
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.json import parse_json
from cclint.syntax.recipes import included_files, just_names, make_names, phony_names

Runner = Literal["make", "just", "package"]

MANIFESTS: dict[Runner, tuple[str, ...]] = {
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "package": ("package.json",),
}

_NAME = r"(?P<name>[A-Za-z][\w:.-]*\w)"
# The name is whole, and no option sends the command to another folder or file.
_END = (
    r"(?=[`)]|:\*\)|[ \t\r]*$|[ \t])(?![^`\n#&|;]{0,200} (?:-[CfdwF]|--(?:dir|file|justfile|prefix|cwd|work|if-pre)))"
)
_FORMS: tuple[tuple[Runner, tuple[str, ...], str], ...] = (
    ("make", ("make ",), rf"make (?:-[sk] |-j\d* |\w+=\S* )*{_NAME}{_END}"),
    ("just", ("just ",), rf"just {_NAME}{_END}"),
    (
        "package",
        ("npm run ", "pnpm ", "yarn ", "bun run "),
        rf"(?:(?P<long>p?npm run)|pnpm|yarn(?: run)?|bun run) {_NAME}{_END}",
    ),
)
_STARTS_A_COMMAND = r"(?:^\s*(?:\$ )?|`|Bash\(|&& )(?:[A-Z_]+=\S* )*$"
# npm supplies the first two. The others are commands of pnpm and yarn, which a script may have shadowed.
_BUILT_IN = (
    "start", "env", "add", "audit", "config", "create", "dedupe", "deploy", "dlx", "doctor", "exec", "init", "install",
    "link", "list", "outdated", "pack", "patch", "publish", "remove", "run", "setup", "update", "upgrade", "version",
    "view", "why", "workspace", "workspaces", "store", "info", "prune", "rebuild",
)  # fmt: skip
_FEW_PACKAGES = 5
_SCRIPT_LINE = r"""\s*"([^"]+)":\s*"(?![\d^~<>=*]|workspace:|catalog:|npm:|latest")"""  # and no dependency


class Call(NamedTuple):
    runner: Runner
    span: Span  # of the task's name
    is_explicit: bool  # `pnpm x` and `bun run x` may also start a program, if `x` has no colon


def calls(text: Span) -> Iterator[Call]:
    """Those that begin a line, a code span or a permission rule."""
    whole = text.text
    for runner, marks, pattern in _FORMS:
        for match in re.finditer(pattern, whole, re.MULTILINE) if any(mark in whole for mark in marks) else ():
            is_explicit = runner != "package" or bool(match["long"]) or ":" in match["name"]
            is_built_in = runner == "package" and match["name"] in (_BUILT_IN[:2] if is_explicit else _BUILT_IN)
            before = whole[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
            if not is_built_in and re.search(_STARTS_A_COMMAND, before):
                start, end = match.span("name")
                yield Call(runner, text.source.span(text.start + start, text.start + end), is_explicit)


class Tasks(NamedTuple):
    names: set[str]
    files: list[str]
    is_complete: bool  # False where a file was not read, or computes names
    open_folders: set[str]  # where any task may exist: an included file was not read, or a rule catches every name


@remembered
def tasks_of(workspace: Workspace, runner: Runner) -> Tasks:
    """Those of the whole repository, since a command may be meant for any folder."""
    files = list(workspace.layout.files_named(*dict.fromkeys(name.lower() for name in MANIFESTS[runner])))
    names: set[str] = set()
    open_folders: set[str] = set()
    run_in = {path: paths.parent(path) for path in files}
    is_complete = not workspace.layout.tree.is_not_checked_out(workspace.root)
    for path in files:  # which grows by what they include
        source = workspace.files.read(path)
        defined = _defined(runner, source.text) if source else None
        if runner != "package" and (defined is None or "%" in defined or ".DEFAULT" in defined):
            open_folders.add(run_in[path])
        if source is None or defined is None:
            is_complete = False
            continue
        names.update(defined)
        for written in included_files(source.text) if runner != "package" else ():
            included = paths.join(paths.parent(path), written)
            if included not in files and not paths.name(written).startswith(".env"):
                files.append(included)
                run_in[included] = run_in[path]
    computes = any(name in ("%", ".DEFAULT") or "$" in name for name in names)
    return Tasks(names, files, is_complete and not computes, open_folders)


def is_phony(workspace: Workspace, call: Call) -> bool:
    sources = filter(None, map(workspace.files.read, tasks_of(workspace, call.runner).files))
    return call.runner == "make" and any(call.span.text in phony_names(source.text) for source in sources)


def is_defined(workspace: Workspace, call: Call) -> bool:
    names, name = tasks_of(workspace, call.runner).names, call.span.text
    if name in names or (call.runner == "just" and name.partition("::")[0] in names):
        return True
    patterns = (one.partition("%") for one in names if "%" in one and one != "%")
    return any(name.startswith(start) and name.endswith(end) for start, _, end in patterns)


def _defined(runner: Runner, text: str) -> list[str] | None:
    """None if it cannot be read."""
    if runner != "package":
        return make_names(text) if runner == "make" else just_names(text)
    try:  # no spans are needed, and a monorepo has hundreds of these
        return list(json.loads(text.lstrip("\ufeff")).get("scripts", {}).keys())
    except (ValueError, AttributeError, RecursionError):
        return None


def removal_of(project: Project, call: Call) -> Removal | None:
    """The change that took a task out. One that lives on where cclint does not follow was only moved."""
    if _is_written_elsewhere(project.workspace, call):
        return None
    removal = _removed_tasks(project, call.runner).get(call.span.text)
    folder = removal and paths.parent(paths.child(project.workspace.root, removal.path))
    return None if folder in tasks_of(project.workspace, call.runner).open_folders else removal


@remembered
def _removed_tasks(project: Project, runner: Runner) -> dict[str, Removal]:
    workspace, past = project.workspace, history(project)
    if past is None:
        return {}
    # Every version of these files is compared, so of many packages only those beside instructions are.
    present = {paths.parent(path) for path in tasks_of(workspace, runner).files}
    if len(present) > _FEW_PACKAGES:
        present &= {file.folder for file in instructions(project)}
    folders = sorted(folder for folder in {workspace.root, *present} if paths.is_within(folder, workspace.root))
    files = tuple(
        paths.relative(f"{folder}/{name}", workspace.root) for folder in folders for name in MANIFESTS[runner]
    )
    removed = {
        name: Removal(path, UNCOMMITTED)
        for (_, path), text in past.texts((past.head, path) for path in files).items()
        for name in _defined(runner, text) or ()
    }
    for removal, line in past.removed_lines(files):
        if runner == "package":
            names = script.groups() if (script := re.match(_SCRIPT_LINE, line)) else ()
        else:
            names = tuple(_defined(runner, line) or ())
        for name in names:
            removed.setdefault(name, removal)
    return removed


def new_name(project: Project, runner: Runner, name: str, removal: Removal) -> str | None:
    """The task that came with the removal and has the same commands, if it is still there."""
    past, workspace = history(project), project.workspace
    if past is None:
        return None
    revisions = [removal.before, removal.commit] if removal.commit else [removal.before]
    texts = past.texts((revision, removal.path) for revision in revisions)
    on_disk = workspace.files.read(paths.child(workspace.root, removal.path))
    later = texts.get((removal.commit, removal.path), on_disk.text if on_disk else "")
    old, new = _commands(runner, texts.get((removal.before, removal.path), "")), _commands(runner, later)
    same = [one for one, commands in new.items() if one not in old and commands == old.get(name)]
    return same[0] if len(same) == 1 and same[0] in tasks_of(workspace, runner).names else None


def _commands(runner: Runner, text: str) -> dict[str, list[str]]:
    """The words that each task runs."""
    if runner == "package":
        scripts = parse_json(Source("package.json", text)).root.fields_at("scripts")
        return {name: node.string.split() for name, node in scripts.items() if node.string}
    recipes = re.findall(r"(?m)^(\S.*)\n((?:[ \t]++\S.*\n?)++)", text)
    return {name: body.split() for head, body in recipes for name in _defined(runner, head) or ()}


def _is_written_elsewhere(workspace: Workspace, call: Call) -> bool:
    if call.runner == "package":  # without `run`, a dependency's program of that name starts
        sources = filter(None, map(workspace.files.read, tasks_of(workspace, "package").files))
        return not call.is_explicit and any(f'"{call.span.text}":' in source.text for source in sources)
    parts = (path for path in workspace.layout.tree.paths if path.endswith((".mk", ".make", ".just")))
    sources = filter(None, (workspace.files.read(paths.child(workspace.root, path)) for path in parts))
    return any(call.span.text in (_defined(call.runner, source.text) or ()) for source in sources)

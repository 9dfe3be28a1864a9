"""Settings about memory whose values do nothing."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.globs import expand_braces, matches_whole_path
from cclint.claude.memory.auto import INDEX_NAME, is_usable_directory
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope, Workspace
from cclint.edits.json import set_value
from cclint.files import paths
from cclint.finding import Finding, Fix, Impact
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node

_HOME = r"^(?:\$\{?HOME\}?|%USERPROFILE%|~)(?=[/\\])"
_ANY_MEMORY = "/any/home/folder/CLAUDE.md"
_PROJECT = r"^(?:\$\{?\w+\}?/|(?:\.\.?/)+|\*/)"


@file_rule("memory-exclude-ignored", ERROR, subjects.settings_files, fix="unsafe")
def memory_exclude_ignored(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for item in file.root.items_at("claudeMdExcludes"):
        glob, reasons = _corrected((item.string or "**").replace("\\", "/"), file, context.workspace)
        if reasons:
            message = f"{quoted(item.string or '')} excludes nothing: {listed(reasons)}."
            if matches_whole_path(glob, _ANY_MEMORY):
                yield Finding(PROVEN, item.span, message, "Name the file with its folder, as in `**/vendor/CLAUDE.md`.")
            else:
                fix = partial(_correct_exclusion, item, glob, file, context.workspace)
                remedy = f"Write {quoted(glob)}, which matches in any folder."
                # Nothing is lost unless there is a file to exclude.
                is_loss = file.scope is Scope.USER or any(
                    matches_whole_path(glob, path) for path in _pages(context.workspace)
                )
                yield Finding(PROVEN, item.span, message, remedy, fix, impact=Impact.FULL if is_loss else REDUCED)
        elif glob.startswith("!") and not glob.startswith("!(") and len(file.root.items_at("claudeMdExcludes")) > 1:
            message = (
                "A `!` does not undo another pattern here. It excludes every memory file that the rest of this "
                "pattern does not match."
            )
            yield Finding(SUSPECTED, item.span, message, "Remove this pattern, and name only what should stay out.")
        elif item.string and file.scope is Scope.PROJECT and matches_whole_path(glob, _ANY_MEMORY):
            message = "This also excludes the project's main CLAUDE.md, and each user's own `~/.claude/CLAUDE.md`."
            yield Finding(SUSPECTED, item.span, message, "Name the folder, as in `**/vendor/**/CLAUDE.md`.")
        elif file.scope is not Scope.USER and (guess := _respelt(glob, context.workspace)):
            message = f"No file in the project matches {quoted(glob)}, so it excludes nothing."
            yield Finding(SUSPECTED, item.span, message, f"Did you mean {quoted(guess)}?")


def _corrected(glob: str, file: SettingsFile, workspace: Workspace) -> tuple[str, list[str]]:
    """A pattern that can match, and why this one cannot."""
    reasons = []
    if _is_relative(glob, file, workspace):
        glob = f"**/{re.sub(_PROJECT, '', re.sub(_HOME, '', glob)).lstrip('/')}"
        reasons.append("it is matched against whole absolute paths")
    if _names_a_folder(glob, workspace):
        glob = f"{glob.rstrip('/')}/**"
        reasons.append("it must match files, and not their folder")
    if paths.name(glob).lower() == "claude.md" and paths.name(glob) != "CLAUDE.md":
        glob = glob[: -len("CLAUDE.md")] + "CLAUDE.md"
        reasons.append("letter case matters")
    return glob, reasons


def _correct_exclusion(item: Node, glob: str, file: SettingsFile, workspace: Workspace) -> Fix | None:
    """`**/` matches at any depth, so it is added only where that takes no more files than the path from the root."""
    written = item.string or ""
    if written.startswith("**/"):
        return set_value(item, glob)
    if file.scope is Scope.USER or not re.match(r"(?:\.?/)?[\w.][\w-]", written) or "/" not in glob.removeprefix("**/"):
        return None
    taken = [path for path in _pages(workspace) if matches_whole_path(glob, path)]
    meant = [path for path in taken if matches_whole_path(glob.removeprefix("**/"), paths.relative(path, file.folder))]
    return set_value(item, glob) if taken and taken == meant else None


def _pages(workspace: Workspace) -> list[str]:
    return [paths.child(workspace.root, path) for path in workspace.layout.tree.paths if path.endswith(".md")]


@file_rule("memory-directory-ignored", ERROR, subjects.settings_files, fix="unsafe")
def memory_directory_ignored(file: SettingsFile, context: Context) -> Iterator[Finding]:
    node = file.root.get("autoMemoryDirectory")
    if node is None or not node.string:
        return
    folder = re.sub(_HOME, "~", node.string).removesuffix(f"/{INDEX_NAME}")
    if node.string.endswith(f"/{INDEX_NAME}"):
        message = f"This is taken for a folder, so Claude Code looks for {INDEX_NAME} inside it."
    elif not is_usable_directory(node.string):
        message = "Claude Code takes only a path that is absolute or begins with `~/`, so it uses the default folder."
    else:
        return
    if is_usable_directory(folder) and "$" not in folder:
        yield Finding(PROVEN, node.span, message, f"Write {quoted(folder)}.", partial(set_value, node, folder))
    else:
        remedy = "Write the folder's whole path. A path that holds on one machine belongs in `settings.local.json`."
        yield Finding(PROVEN, node.span, message, remedy)


def _respelt(glob: str, workspace: Workspace) -> str | None:
    """For a pattern that matches no file: the one with like names that matches some memory."""
    layout, parts = workspace.layout, glob.split("/")
    memory = [*layout.files_named("claude.md", "claude.local.md", "agents.md"), *layout.files_in("rules")]
    names = {name for path in memory for name in path.split("/")}
    if parts[-1] not in names and f"{parts[-1]}.md" in names:
        parts[-1] += ".md"
    guess = "/".join(part if part in names or "*" in part else closest(part, names, 0.85) or part for part in parts)
    if guess == glob or not any(matches_whole_path(guess, path) for path in memory):
        return None
    everything = (paths.child(workspace.root, path) for path in layout.tree.paths)
    return None if any(matches_whole_path(glob, path) for path in everything) else guess


def _is_relative(glob: str, file: SettingsFile, workspace: Workspace) -> bool:
    if glob.startswith("/"):  # as in `.gitignore`, from the project's root
        top = glob.split("/")[1]
        return bool(top) and not workspace.files.exists(f"/{top}") and top in workspace.files.names(file.folder)
    reaching = r"(?:\./)*(?:\*/)*(?:\*\*|/)|[A-Za-z]:|[!(@+]"
    return not any(re.match(reaching, choice) for choice in expand_braces(glob))


def _names_a_folder(glob: str, workspace: Workspace) -> bool:
    if glob.endswith("/") or "*" in (name := paths.name(glob)) or name.endswith(".md"):
        return glob.endswith("/")
    folders = {
        path[: path.rindex(f"/{name}/") + len(name) + 1]
        for relative in workspace.layout.tree.paths
        if f"/{name}/" in (path := f"{workspace.root}/{relative}")
    }
    return name in ("node_modules", "vendor") or any(matches_whole_path(glob, folder) for folder in folders)

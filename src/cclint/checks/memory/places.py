"""Memory, rules and output styles that Claude Code does not find."""

import re
from collections.abc import Iterator

from cclint.checks.memory.misplaced import Kind, Misplaced, memory_places, misplaced_files
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, Context, project_rule
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.imports import import_text, is_text_file
from cclint.claude.project import Project
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding, Impact, Related
from cclint.memo import remembered
from cclint.phrases import counted, quoted
from cclint.source import Source

_DEFERS = r"(?i)\b(?:read|see|follow|refer|consult|apply|source of truth)\b.{0,80}AGENTS\.md"
_FOR_OTHERS = r"\bCLAUDE\.md|\A#(?!.*Claude).*\b(?:Codex|Cursor|Copilot|Gemini)\b"  # how an AGENTS.md begins
_OPENING = 1000  # characters
_SHORT = 500  # characters: a CLAUDE.md that can hardly be meant to replace AGENTS.md


@project_rule("memory-misplaced", ERROR)
def memory_misplaced(context: Context) -> Iterator[Finding]:
    return _misplaced("memory", context)


@project_rule("rule-misplaced", ERROR)
def rule_misplaced(context: Context) -> Iterator[Finding]:
    return _misplaced("rule", context)


@project_rule("style-misplaced", ERROR)
def style_misplaced(context: Context) -> Iterator[Finding]:
    return _misplaced("style", context)


@project_rule("memory-link-broken", ERROR)
def memory_link_broken(context: Context) -> Iterator[Finding]:
    workspace, files = context.workspace, context.workspace.files
    for kind, path in memory_places(workspace):
        written = files.link_target(path)
        if written is None:
            yield from _link_as_text(workspace, path)
        elif not files.exists(path):
            yield from _dangling(workspace, path, written)
        elif kind == "rule" and not paths.is_within(path, workspace.home.config):
            yield from _skipped_rule(path, context)


def _dangling(workspace: Workspace, path: str, written: str) -> Iterator[Finding]:
    real, at = workspace.files.real(path), Source(path).head
    is_own = workspace.includes_user and paths.is_within(path, workspace.home.config)
    if is_own or workspace.is_surely_absent(path) or workspace.files.link_target(real):
        message = (
            f"This symbolic link leads to {quoted(workspace.shown(real))}, which does not exist, so nothing loads."
        )
        yield Finding(PROVEN, at, message, "Make the link again, with a target that is relative to its own folder.")
    elif not paths.is_within(real, workspace.root):
        message = (
            f"This symbolic link leads to {quoted(written)}, outside the project. On this machine it loads nothing."
        )
        yield Finding(SUSPECTED, at, message, "Link to a file in the project.")


def _skipped_rule(path: str, context: Context) -> Iterator[Finding]:
    real, at = context.workspace.files.real(path), Source(path).head
    if path.endswith(".md") and context.workspace.files.is_file(path) and not is_text_file(real):
        message = f"Claude Code skips a rule that is a symbolic link to a `.{paths.extension(real)}` file."
        yield Finding(PROVEN, at, message, "Keep the text in this `.md` file, and make the other file the link.")
    elif not context.project.session_for(path).memory.may_include(real, Scope.PROJECT):
        message = (
            "This symbolic link leads out of the folder where Claude Code starts, so its rules load only for someone "
            "who has approved external imports."
        )
        yield Finding(PROVEN, at, message, "Copy them here, or link them from `~/.claude/rules/`.", impact=REDUCED)


@project_rule("memory-agents-shadowed", ERROR)
def memory_agents_shadowed(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    nested = []
    for _, path in memory_places(workspace):
        source = workspace.files.read(path) if paths.name(path) == "AGENTS.md" else None
        if source is None or source in project.memory_sources or re.search(_FOR_OTHERS, source.text[:_OPENING]):
            continue
        folder, memory = paths.parent(path).removesuffix("/.claude"), project.session_for(path).memory
        above = [file for file in project.memory_files if file.hides_agents_md and paths.is_within(folder, file.folder)]
        if memory.is_excluded(path) or memory.instruction_files == "claude-md" or not _adds_to(source, context):
            continue
        if beside := [file for file in above if file.folder == folder]:
            yield from _shadowed(source, beside, workspace)
        elif above and not re.search(r"/\.(?!github)", path[len(workspace.root) :]) and not _is_named(path, context):
            nested.append(source)
    if nested and workspace.files.read(paths.child(workspace.root, "AGENTS.md")) in project.memory_sources:
        lost = f"this file and {counted(len(nested) - 1, 'other')} do" if len(nested) > 1 else "this file does"
        message = f"A CLAUDE.md above turns off AGENTS.md in every subfolder, so {lost} not load."
        others = [Related(source.head, "does not load") for source in nested[1:]]
        remedy = "Put a CLAUDE.md that holds `@AGENTS.md` beside each."
        yield Finding(SUSPECTED, nested[0].head, message, remedy, related=others)


def _misplaced(kind: Kind, context: Context) -> Iterator[Finding]:
    workspace, files = context.workspace, context.workspace.files
    for found in (found for found in misplaced_files(workspace) if found.kind == kind):
        source = files.read(found.path)
        if source is None or source in context.project.memory_sources or source is files.read(found.proper):
            continue
        if not _adds_to(source, context) or _is_named(found.path, context) or _is_superseded(found, context):
            continue
        if _is_used_otherwise(found, context):
            continue
        platform = "On Linux, " if found.path.lower() == found.proper.lower() else ""
        message = f"{platform}Claude Code does not read `{workspace.shown(found.path)}`, so the model never gets this."
        yield Finding(
            found.evidence, Source(found.path, source.text).head, message, _where_it_belongs(found, workspace)
        )


def _where_it_belongs(found: Misplaced, workspace: Workspace) -> str:
    proper = workspace.shown(found.proper)
    if found.kind == "memory" and found.evidence is SUSPECTED and is_text_file(found.path):
        line = import_text(workspace, Source(found.proper), found.path)
        return f"If it is meant for Claude Code too, add the line `{line}` to `{proper}`."
    verb = "Move its text to" if workspace.files.exists(found.proper) else "Move it to"
    tree = workspace.layout.tree
    if tree.is_ignored(found.path) and not tree.is_ignored(found.proper):
        return f"{verb} `{proper}`. Git ignores the old path and not the new one, so mind what you commit."
    return f"{verb} `{proper}`."


def _is_superseded(found: Misplaced, context: Context) -> bool:
    """Whether it is probably another tool's file, or a template, kept beside the one that loads."""
    if found.kind != "memory":
        return context.workspace.files.exists(found.proper)
    is_for_agents = "agent" in paths.name(found.path).lower() and paths.name(found.proper) != "CLAUDE.local.md"
    loaded = (file for file in context.project.memory_files if file.origin.kind == "instructions")
    at_home = paths.is_within(found.path, context.workspace.home.config)
    if found.proper.endswith(".local.md") or (found.evidence is PROVEN and not is_for_agents):
        return False
    return any((file.scope is Scope.USER) == at_home for file in loaded)


def _is_used_otherwise(found: Misplaced, context: Context) -> bool:
    """Whether a skill, an agent or a hook reads it by its name, or the right file is generated beside it."""
    workspace, name = context.workspace, paths.name(found.path)
    if found.evidence is SUSPECTED and workspace.may_be_elsewhere(found.proper):
        return True
    if "claude" in name.lower() or not paths.is_within(found.path, workspace.root):
        return False
    inside = found.path[len(workspace.root) :].partition("/.claude/")[2]
    readers = (one for one in context.project.sources_and_scripts if one not in context.project.memory_sources)
    return bool(inside) and any(f".claude/{inside}" in reader.text for reader in readers)


def _link_as_text(workspace: Workspace, path: str) -> Iterator[Finding]:
    entry = workspace.files.entry(path)
    source = workspace.files.read(path) if entry and entry.kind == "file" and 0 < entry.size < 260 else None
    written = source.text.strip() if source else ""
    target = paths.join(paths.parent(path), written)
    if source and re.fullmatch(r"[\w./-]*[./][\w/-]+", written) and target != path and workspace.files.exists(target):
        line = import_text(workspace, source, target)
        message = f"The model gets only the name {quoted(written)}. A symbolic link seems to be checked out as text."
        remedy = (
            "Turn on git's `core.symlinks` and check the file out again. "
            f"Or have git track it as a regular file that holds `{line}`, which works on every platform."
        )
        yield Finding(PROVEN, source.head, message, remedy)


def _shadowed(agents: Source, hiders: list[MemoryFile], workspace: Workspace) -> Iterator[Finding]:
    text = "\n".join(file.text for file in hiders)
    if re.search(r"@\S*agents|\A\S*agents\.md\Z", text, re.IGNORECASE):
        return  # a failed import or link, which has a finding of its own
    hider = hiders[0]
    is_personal = hider.scope is Scope.LOCAL
    has_own_guide = not is_personal and len(text) >= _SHORT and not re.search(_DEFERS, text)
    if has_own_guide and hider.folder not in workspace.layout.start_folders:
        return  # two full guides in a subfolder are more likely translations or samples
    name = workspace.shown(agents.path)
    message = f"Claude Code reads AGENTS.md only where there is no {paths.name(hider.path)}, so `{name}` does not load."
    remedy = f"Add the line `{import_text(workspace, hider.source, agents.path)}`."
    related, impact = [Related(agents.head, "does not load")], ADVICE if has_own_guide else Impact.FULL
    yield Finding(Evidence.proven_if(is_personal), hider.source.head, message, remedy, related=related, impact=impact)


def _adds_to(source: Source, context: Context) -> bool:
    """Whether most of its text is in no memory that loads."""
    lines = {line.strip() for line in source.text.splitlines() if len(line.strip()) > 3 and line[0] != "#"}
    return len(lines - _loaded_lines(context.project)) * 2 > len(lines)


@remembered
def _loaded_lines(project: Project) -> set[str]:
    return {line.strip() for file in project.memory_files for line in file.text.splitlines()}


def _is_named(path: str, context: Context) -> bool:
    """Whether memory points at it, so that it is read on demand."""
    name = context.workspace.shown(path)
    texts = (file.text for file in context.project.memory_files if name in file.text)
    return any(re.search(rf"(?<![\w@/.])(?:\./)?{re.escape(name)}\b", text) for text in texts)

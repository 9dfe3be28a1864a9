"""Memory, rules and output styles that Claude Code does not find."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.memory.misplaced import Kind, Stray, memory_places, strays
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, project_rule
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.imports import import_text, is_text_file
from cclint.claude.project import Project
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, Related
from cclint.fixes.memory import places as fixes
from cclint.memo import remembered
from cclint.phrases import counted, quoted
from cclint.source import Source

_DEFERS = r"(?i)\b(?:read|see|follow|refer|consult|apply|source of truth)\b.{0,80}AGENTS\.md"
_FOR_OTHERS = r"\bCLAUDE\.md|\A#(?!.*Claude).*\b(?:Codex|Cursor|Copilot|Gemini)\b"  # how an AGENTS.md begins
_SHORT = 1000  # characters: a CLAUDE.md that can hardly be meant to replace AGENTS.md


@project_rule("memory-misplaced", ERROR, fix="unsafe")
def memory_misplaced(context: Context) -> Iterator[Finding]:
    return _misplaced("memory", context)


@project_rule("rule-misplaced", ERROR, fix="unsafe")
def rule_misplaced(context: Context) -> Iterator[Finding]:
    return _misplaced("rule", context)


@project_rule("style-misplaced", ERROR, fix="unsafe")
def style_misplaced(context: Context) -> Iterator[Finding]:
    return _misplaced("style", context)


@project_rule("memory-link-broken", ERROR, fix="unsafe")
def memory_link_broken(context: Context) -> Iterator[Finding]:
    workspace, files = context.workspace, context.workspace.files
    for kind, path in memory_places(workspace):
        written, real, at = files.link_target(path), files.real(path), Source(path).head
        if written is None:
            yield from _link_as_text(workspace, path)
        elif not files.exists(path):
            is_own = workspace.includes_user and paths.is_within(path, workspace.home.config)
            if is_own or workspace.is_surely_absent(path) or files.link_target(real):
                message = f"This link leads to {quoted(workspace.shown(real))}, which does not exist, so nothing loads."
                remedy = "A link's target counts from the folder that holds the link."
                yield Finding(ERROR, at, message, remedy, partial(fixes.relink, workspace, path, written))
            elif not paths.is_within(real, workspace.root):
                message = f"This link leads to {quoted(written)}, outside the project. Here it loads nothing."
                yield Finding(
                    WARNING,
                    at,
                    message,
                    "Link to a file in the project.",
                    partial(fixes.relink, workspace, path, written),
                )
        elif kind == "rule" and not paths.is_within(path, workspace.home.config):
            if path.endswith(".md") and files.is_file(path) and not is_text_file(real):
                message = f"A rule that links to a `.{paths.extension(real)}` file is skipped."
                yield Finding(ERROR, at, message, "Keep the text in this `.md` file, and link the other to it.")
            elif not context.project.session_for(path).memory.may_include(real, Scope.PROJECT):
                message = (
                    "Rules behind a link that leaves the start folder load only once external imports are approved."
                )
                yield Finding(WARNING, at, message, "Copy them here, or link them from `~/.claude/rules/`.")


@project_rule("memory-agents-shadowed", ERROR, fix="unsafe")
def memory_agents_shadowed(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    nested = []
    for _, path in memory_places(workspace):
        source = workspace.files.read(path) if paths.name(path) == "AGENTS.md" else None
        if source is None or source in project.memory_sources or re.search(_FOR_OTHERS, source.text[:_SHORT]):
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
        more = f", nor {counted(len(nested) - 1, 'other')}" * (len(nested) > 1)
        message = f"A CLAUDE.md above turns off AGENTS.md in every subfolder, so this one does not load{more}."
        fix = partial(fixes.import_beside, workspace, [source.path for source in nested])
        others = [Related(source.head, "does not load") for source in nested[1:]]
        remedy = "Put a CLAUDE.md that holds `@AGENTS.md` beside each."
        yield Finding(WARNING, nested[0].head, message, remedy, fix, others)


def _misplaced(kind: Kind, context: Context) -> Iterator[Finding]:
    workspace, files = context.workspace, context.workspace.files
    for stray in (stray for stray in strays(workspace) if stray.kind == kind):
        source = files.read(stray.path)
        if source is None or source in context.project.memory_sources or source is files.read(stray.proper):
            continue
        if not _adds_to(source, context) or _is_named(stray.path, context) or _is_superseded(stray, context):
            continue
        platform = "On Linux, " if stray.path.lower() == stray.proper.lower() else ""
        message = f"{platform}Claude Code does not read `{workspace.shown(stray.path)}`, so the model never gets this."
        verb = "Move its text to" if files.exists(stray.proper) else "Move it to"
        fix = partial(fixes.put_in_place, workspace, stray, source)
        level = ERROR if stray.certain else WARNING
        yield Finding(
            level, Source(stray.path, source.text).head, message, f"{verb} `{workspace.shown(stray.proper)}`.", fix
        )


def _is_superseded(stray: Stray, context: Context) -> bool:
    """Whether it is probably another tool's file, or a template, kept beside the one that loads."""
    if stray.kind != "memory":
        return context.workspace.files.exists(stray.proper)
    is_for_agents = "agent" in paths.name(stray.path).lower() and paths.name(stray.proper) != "CLAUDE.local.md"
    loaded = (file for file in context.project.memory_files if file.origin.kind == "instructions")
    at_home = paths.is_within(stray.path, context.workspace.home.config)
    return (
        (is_for_agents or not stray.certain)
        and "local" not in stray.proper[-9:]
        and any((file.scope is Scope.USER) == at_home for file in loaded)
    )


def _link_as_text(workspace: Workspace, path: str) -> Iterator[Finding]:
    entry = workspace.files.entry(path)
    source = workspace.files.read(path) if entry and entry.kind == "file" and 0 < entry.size < 260 else None
    written = source.text.strip() if source else ""
    target = paths.join(paths.parent(path), written)
    if source and re.fullmatch(r"[\w./-]*[./][\w/-]+", written) and target != path and workspace.files.exists(target):
        line = import_text(workspace, source, target)
        message = (
            f"The model gets only the name {quoted(written)}. This looks like a link that was checked out as text."
        )
        fix = Fix("Import the file", [Edit(source.head, line)]) if workspace.files.is_file(target) else None
        yield Finding(ERROR, source.head, message, f"Write `{line}`, or turn on git's `core.symlinks`.", lambda: fix)


def _shadowed(agents: Source, hiders: list[MemoryFile], workspace: Workspace) -> Iterator[Finding]:
    text = "\n".join(file.text for file in hiders)
    if re.search(r"@\S*agents|\A\S*agents\.md\Z", text, re.IGNORECASE):
        return  # a failed import or link, which has a finding of its own
    hider = hiders[0]
    meant = len(text) < _SHORT or re.search(_DEFERS, text)
    level = ERROR if hider.scope is Scope.LOCAL else WARNING if meant else NOTE
    if level is NOTE and hider.folder not in workspace.layout.start_folders:
        return  # two full guides in a subfolder are more likely translations or samples
    name = workspace.shown(agents.path)
    message = f"Claude Code reads AGENTS.md only where there is no {paths.name(hider.path)}, so `{name}` does not load."
    fix = partial(fixes.import_from, workspace, hider.path, agents.path) if level is not NOTE else None
    remedy = f"Add the line `{import_text(workspace, hider.source, agents.path)}`."
    yield Finding(level, hider.source.head, message, remedy, fix, [Related(agents.head, "does not load")])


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

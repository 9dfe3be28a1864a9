"""`@path` imports that load nothing, or load by accident."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.memory.failed_imports import (
    Slip,
    addresses_in,
    copy_in_project,
    mentions_in,
    obstacle,
    slips_in,
    successor_of,
)
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule, project_rule
from cclint.claude.globs import matches_whole_path
from cclint.claude.memory.files import DroppedImport, MemoryFile
from cclint.claude.memory.imports import MAX_HOPS, import_text, imports_of_files
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding, Level, Related
from cclint.fixes.memory import imports as fixes
from cclint.phrases import listed, quoted
from cclint.syntax.markdown import code_spans, covers, fences

_OBSTACLES = {
    "glued": ("An import begins only after white space", "Put a space before the `@`."),
    "escaped": ("A backslash makes the `@` plain text", "Remove the backslash."),
    "html": ("Imports are not read in an HTML block, which a tag opens", "Put a blank line above the import."),
    "code": ("Imports are not read in a block of code", "Take it out of the block, and do not indent it."),
    "backticks": ("Imports are not read between backticks", "Remove the backticks, or the `@` if it is a pointer."),
}


@file_rule("import-missing", ERROR, subjects.memory_files, fix="safe")
def import_missing(file: MemoryFile, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for slip in _slips(file, context):
        if slip.is_fenced or slip.is_in_backticks or obstacle(workspace, slip):
            continue
        if slip.meant:
            reason = slip.reason or "What follows it, up to the next space, counts as part of the path."
            mend = partial(fixes.mend_import, workspace, slip, safe=not slip.doubtful and _is_one_document(slip))
            message = f"{quoted(slip.span.text)} imports nothing. {reason}"
            remedy = _advice(workspace, slip) if slip.reason else "Put a space after the path."
            yield Finding(WARNING if slip.doubtful else ERROR, slip.span, message, remedy, mend)
            continue
        target = workspace.resolve(paths.parent(file.source.path), slip.written)
        own_machine = file.scope is not Scope.PROJECT and workspace.includes_user and slip.written[0] != "/"
        if slip.written[1:2] == ":":  # a drive
            yield from _absent_outside(slip, slip.written, workspace)
        elif workspace.is_surely_absent(target) or (own_machine and not workspace.files.exists(target)):
            guess = slip._replace(meant=successor_of(workspace, target))
            message = f"`{workspace.shown(target)}` does not exist, so Claude Code skips this import."
            in_real_folder = slip.stands_alone and "/" in slip.written and workspace.files.exists(paths.parent(target))
            level = ERROR if slip.is_surely_a_file or in_real_folder or guess.meant else WARNING
            guessed = partial(fixes.mend_import, workspace, guess, safe=False) if guess.meant else None
            yield Finding(level, slip.span, message, _advice(workspace, guess), guessed)
        elif not paths.is_within(target, workspace.root):
            yield from _absent_outside(slip, target, workspace)
    for address in addresses_in(workspace, file.source) if file.is_markdown else ():
        message = "Claude Code imports only files, so the model gets this address and not the page."
        remedy = "Save the text in the project and import that, or drop the `@`."
        yield Finding(ERROR if address.stands_alone else WARNING, address.span, message, remedy)


@file_rule("import-not-read", ERROR, subjects.memory_files, fix="unsafe")
def import_not_read(file: MemoryFile, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    slips = [slip for slip in _slips(file, context) if slip.meant and not slip.doubtful and not _is_example(slip)]
    # Backticks are also the documented way to name a file without importing it. Who does so often, or imports
    # other files, means it.
    in_prose = [slip for slip in slips if slip.is_in_backticks and not slip.stands_alone]
    deliberate = len(in_prose) > 3 or (in_prose and imports_of_files(workspace, file.source))
    for slip in slips:
        cause = obstacle(workspace, slip)
        is_mention = not slip.stands_alone and (cause == "escaped" or (deliberate and cause == "backticks"))
        if cause in _OBSTACLES and not is_mention:
            why, remedy = _OBSTACLES[cause]
            level = ERROR if cause in ("glued", "html") else WARNING
            message = f"{why}, so `{workspace.shown(slip.meant[0])}` does not load."
            yield Finding(level, slip.span, message, remedy, partial(fixes.mend_import, workspace, slip, safe=False))
    yield from _excluded(file, context)


def _excluded(file: MemoryFile, context: Context) -> Iterator[Finding]:
    """An exclusion that names the file, or that one person has made, is meant."""
    workspace, settings = context.workspace, context.project.session_for(file.folder).settings
    shared = (one.root.items_at("claudeMdExcludes") for one in settings.in_force if one.scope is Scope.PROJECT)
    for item in (item for items in shared for item in items if file.is_markdown):
        for found in imports_of_files(workspace, file.source):
            glob = item.string or ""
            if paths.name(glob) != paths.name(found.target) and matches_whole_path(glob, found.target):
                message = f"`claudeMdExcludes` covers imports too, so `{workspace.shown(found.target)}` does not load."
                remedy = f"Narrow {quoted(glob)}, or remove the import."
                yield Finding(WARNING, found.span, message, remedy, related=[Related(item.span, "excluded here")])


@project_rule("import-not-expanded", ERROR)
def import_not_expanded(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    holders = [(style.source, "an output style") for style in project.output_styles]
    if (auto := project.sessions[0].auto_memory) and auto.index:
        holders.append((auto.index, "MEMORY.md"))
    for source, noun in holders:
        for slip in mentions_in(workspace, source, workspace.root):
            if slip.meant and not slip.doubtful and not slip.is_fenced and not slip.is_in_backticks:
                message = f"Imports are not expanded in {noun}: the model gets this line and not the file."
                remedy = "Put the text here, or import the file from CLAUDE.md."
                if not project.memory_sources & {workspace.files.read(path) for path in slip.meant}:
                    yield Finding(ERROR if slip.stands_alone else WARNING, slip.span, message, remedy)


@file_rule("import-accidental", WARNING, subjects.memory_files)
def import_accidental(file: MemoryFile, context: Context) -> Iterator[Finding]:
    for found in imports_of_files(context.workspace, file.source) if file.is_markdown else ():
        if covers(code_spans(file.source), found.span.start):
            name = context.workspace.shown(found.target)
            message = f"In a list item backticks do not hide an import, so all of `{name}` loads with this file."
            yield Finding(WARNING, found.span, message, "Move the example to a fenced block, or quote the `@path`.")


@project_rule("import-too-deep", ERROR, fix="unsafe")
def import_too_deep(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for written, importer, _ in _dropped(context, "too-deep"):
        origin = importer.origin
        message = (
            f"Claude Code follows imports for {MAX_HOPS} hops, so `{workspace.shown(written.target)}` does not load."
        )
        mend = partial(fixes.import_directly, workspace, origin.source, written.target)
        yield Finding(ERROR, written.span, message, f"Import it from `{workspace.shown(origin.path)}`.", mend)


@project_rule("import-not-text", ERROR, fix="unsafe")
def import_not_text(context: Context) -> Iterator[Finding]:
    for written, importer, _ in _dropped(context, "not-text"):
        extension = paths.extension(written.target)
        message = f"Claude Code imports only the file types on its own list, and `.{extension}` is not one."
        remedy = "Import a link to it whose name ends in `.md` or `.txt`, or drop the `@` and let Claude read it."
        mend = partial(fixes.import_under_text_name, context.workspace, written, importer)
        yield Finding(ERROR, written.span, message, remedy, mend)


@project_rule("import-needs-approval", WARNING)
def import_needs_approval(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    level = WARNING if workspace.includes_user else NOTE  # only the home scope tells whether approval was given
    for written, importer, _ in _dropped(context, "outside"):
        if paths.is_within(importer.source.path, workspace.root):
            message = (
                f"{quoted(written.written)} lies outside the project, so it loads only for someone who has approved "
                "external imports in a dialog. `claude -p` shows none, and skips it."
            )
            remedy = "Move the file into the project, or import it from `~/.claude/CLAUDE.md`."
            yield Finding(level, written.span, message, remedy)
    yield from _dropped_below(context, level)


def _dropped_below(context: Context, level: Level) -> Iterator[Finding]:
    """One finding for each file whose imports are lost by a start in a subfolder that has its own `.claude`."""
    workspace, seen = context.workspace, set()
    for session in context.project.sessions[1:]:
        for written, importer, reason in session.memory.dropped_imports:
            if reason == "outside" and paths.is_within(written.target, workspace.root) and importer.path not in seen:
                seen.add(importer.path)
                message = (
                    f"Started in `{workspace.shown(session.cwd)}`, Claude Code imports what lies outside that folder "
                    "only once that is approved in a dialog. `claude -p` shows none, and skips it."
                )
                yield Finding(level, written.span, message, "Move the text to `.claude/rules/`, or start at the root.")


def _absent_outside(slip: Slip, target: str, workspace: Workspace) -> Iterator[Finding]:
    """The file may be there on another machine, so this is never an error."""
    if not target.lower().endswith(".md") or workspace.files.exists(target):
        return
    guess = slip._replace(meant=copy_in_project(workspace, target))
    if slip.written.startswith("~/") and not guess.meant:
        return  # the documented way to let each person add their own instructions
    message = f"{quoted(slip.written)} lies outside the project and does not exist here, so Claude Code skips it."
    mend = partial(fixes.mend_import, workspace, guess, safe=False) if guess.meant else None
    yield Finding(WARNING, slip.span, message, _advice(workspace, guess), mend)


def _slips(file: MemoryFile, context: Context) -> list[Slip]:
    """Without those whose files load all the same."""
    workspace, project = context.workspace, context.project
    bases = (paths.parent(file.path), file.folder, workspace.root) if file.scope is not Scope.USER else ()
    slips = slips_in(workspace, file.source, *bases) if file.is_markdown else []
    if not slips:
        return []
    beside = (other for other in project.memory_files if other.origin.path == file.origin.path)
    loaded = {other.source.path for other in (*project.session_for(file.folder).memory.at_start, *beside)}
    return [slip for slip in slips if not slip.meant or not loaded.issuperset(map(workspace.files.real, slip.meant))]


def _dropped(context: Context, reason: str) -> Iterator[DroppedImport]:
    project, files = context.project, context.workspace.files
    loaded = {source.path for source in project.memory_sources}
    for session in project.sessions:
        for dropped in session.memory.dropped_imports:
            target, importer = files.real(dropped.written.target), dropped.importer
            in_example = covers(code_spans(importer.source), dropped.written.span.start)
            if dropped.reason == reason and importer.is_markdown and target not in loaded and not in_example:
                yield dropped


def _is_example(slip: Slip) -> bool:
    """Code that has more in it than imports of documents."""
    source = slip.span.source
    around = fences(source) if slip.is_fenced else code_spans(source) if slip.is_in_backticks else []
    code = next((span.text for span in around if span.start <= slip.span.start < span.end), None)
    if code is None:
        return False
    lines = code.splitlines()[1:] if slip.is_fenced else [code]
    unclosed = slip.is_fenced and lines[-1].strip("`~ \t") and slip.stands_alone
    return not unclosed and not (_is_one_document(slip) and all(line.strip("`~ ")[:1] in "@" for line in lines))


def _is_one_document(slip: Slip) -> bool:
    return len(slip.meant) == 1 and slip.meant[0].lower().endswith(".md")


def _advice(workspace: Workspace, slip: Slip) -> str:
    if not slip.meant:
        return "Correct the path, or remove the import."
    written = [f"`{import_text(workspace, slip.span.source, path)}`" for path in slip.meant]
    return f"Write {listed(written, most=3)}."

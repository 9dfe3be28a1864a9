"""`@path` imports that load nothing, or load by accident."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.memory.failed_imports import (
    Mention,
    addresses_in,
    copy_in_project,
    failed_imports,
    mentions_in,
    obstacle,
    successor_of,
)
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.globs import matches_whole_path
from cclint.claude.memory.files import DroppedImport, MemoryFile
from cclint.claude.memory.imports import MAX_HOPS, import_text, imports_of_files
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.files.changes import edited
from cclint.finding import Edit, Evidence, Finding, Fix, Impact, Related
from cclint.phrases import listed, quoted
from cclint.source import Source
from cclint.syntax.markdown import code_spans, covers, fences, is_code

_OBSTACLES = {
    "glued": ("An import begins only after white space", "Put a space before the `@`, and one after the path."),
    "escaped": ("A backslash makes the `@` plain text", "Remove the backslash."),
    "html": (
        "Text between an HTML tag and the next blank line is HTML, where imports are ignored",
        "Put a blank line above the import, and do not indent it.",
    ),
    "code": ("Imports are not read in a block of code", "Take it out of the block, and do not indent it."),
    "backticks": (
        "Imports are not read between backticks",
        "To load the file, remove the backticks. If you only mean to name it, remove the `@`.",
    ),
}


@file_rule("import-missing", ERROR, subjects.memory_files, fix="safe")
def import_missing(file: MemoryFile, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for mention in _failed(file, context):
        target = workspace.resolve(paths.parent(file.source.path), mention.written)
        if workspace.may_be_elsewhere(target) or obstacle(workspace, mention):
            continue
        if mention.meant:
            yield _misspelt(mention, file, workspace)
        else:
            yield from _absent(mention, target, file, workspace)
    if not file.is_markdown:
        return
    yield from _untracked(file, workspace)
    for address in addresses_in(workspace, file.source):
        message = "Claude Code imports only files, so the model gets this address and not the page."
        remedy = "Save the text in the project and import that, or remove the `@`."
        yield Finding(Evidence.proven_if(address.stands_alone), address.span, message, remedy)


def _untracked(file: MemoryFile, workspace: Workspace) -> Iterator[Finding]:
    """An import that works here, and would lead nowhere in any other clone."""
    tree = workspace.layout.tree
    for found in imports_of_files(workspace, file.source) if tree.is_tracked(file.source.path) else ():
        target = workspace.files.real(found.target)
        if tree.is_untracked(target) and ".local." not in paths.name(target):
            name = workspace.shown(target)
            message = f"Git tracks this file and not `{name}`, so in any other clone this import loads nothing."
            remedy = f"Add `{name}` to git. If it is personal, list it in `.gitignore`."
            yield Finding(PROVEN, found.span, message, remedy, impact=REDUCED)


def _misspelt(mention: Mention, file: MemoryFile, workspace: Workspace) -> Finding:
    reason = mention.reason or "What follows it, up to the next space, counts as part of the path."
    remedy = _advice(workspace, mention) if mention.reason else "Put a space after the path."
    message = f"{quoted(mention.span.text)} imports nothing. {reason}"
    return Finding(mention.evidence, mention.span, message, remedy, partial(_respell, mention, file, workspace))


def _respell(mention: Mention, file: MemoryFile, workspace: Workspace) -> Fix | None:
    """Only where the path counts from the file's own folder, or from the one whose `.claude` holds the file."""
    source, config = file.source, paths.child(file.folder, ".claude")
    is_own_config = file.importer is None and paths.is_within(source.path, config)
    written_target = workspace.resolve(paths.parent(source.path), mention.written)
    if mention.base not in (paths.parent(source.path), file.folder if is_own_config else None):
        return None
    if mention.written.startswith("/") and mention.base != workspace.root and file.scope is not Scope.USER:
        return None  # it may count from the root as well
    tree = workspace.layout.tree
    if tree.is_tracked(written_target):
        return None  # right in other checkouts
    if tree.is_tracked(source.path) and not tree.is_tracked(workspace.files.real(mention.meant[0])):
        return None  # the file may have been built, or be in this checkout alone
    edit = Edit(mention.span, import_text(workspace, source, mention.meant[0]))
    # In a sentence it may be meant as a mere pointer, and the import makes every request pay for the file.
    return _fix_if_it_loads(edit, mention, file, workspace, safe=mention.stands_alone)


def _absent(mention: Mention, target: str, file: MemoryFile, workspace: Workspace) -> Iterator[Finding]:
    own_machine = file.scope is not Scope.PROJECT and workspace.includes_user and mention.written[0] != "/"
    if mention.written[1:2] == ":":  # a drive
        yield from _absent_outside(mention, mention.written, workspace)
    elif workspace.is_surely_absent(target) or (own_machine and not workspace.files.exists(target)):
        guess = mention._replace(meant=successor_of(workspace, target))
        message = f"`{workspace.shown(target)}` does not exist, so Claude Code skips this import."
        in_real_folder = (
            mention.stands_alone and "/" in mention.written and workspace.files.exists(paths.parent(target))
        )
        evidence = Evidence.proven_if(mention.is_surely_a_file or in_real_folder or guess.meant)
        yield Finding(evidence, mention.span, message, _suggestion(workspace, guess))
    elif not paths.is_within(target, workspace.root):
        yield from _absent_outside(mention, target, workspace)


def _absent_outside(mention: Mention, target: str, workspace: Workspace) -> Iterator[Finding]:
    """The file may be there on another machine, so nothing is proven."""
    if not target.lower().endswith(".md") or workspace.files.exists(target):
        return
    guess = mention._replace(meant=copy_in_project(workspace, target))
    if mention.written.startswith("~/") and not guess.meant:
        return  # the documented way to let each person add their own instructions
    message = f"{quoted(mention.written)} lies outside the project and does not exist here, so Claude Code skips it."
    # Whoever keeps the project in a larger workspace has that file.
    impact = (
        ADVICE if mention.written.startswith("../") and not (guess.meant or workspace.includes_user) else Impact.FULL
    )
    yield Finding(SUSPECTED, mention.span, message, _suggestion(workspace, guess), impact=impact)


@file_rule("import-not-read", ERROR, subjects.memory_files, fix="unsafe")
def import_not_read(file: MemoryFile, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    mentions = [one for one in _failed(file, context) if one.meant and one.evidence is PROVEN and not _is_example(one)]
    # Backticks are also the documented way to name a file without importing it. Who does so often, or imports
    # other files, means it.
    in_prose = [mention for mention in mentions if mention.is_in_backticks and not mention.stands_alone]
    deliberate = len(in_prose) > 3 or (in_prose and imports_of_files(workspace, file.source))
    for mention in mentions:
        cause = obstacle(workspace, mention)
        # `@/docs/a.md` would be no import without its backticks either.
        is_from_root = mention.written.startswith("/") and mention.written not in mention.meant
        is_named = cause == "backticks" and (deliberate or is_from_root)
        is_pointer = not mention.stands_alone and (cause == "escaped" or is_named)
        if cause in _OBSTACLES and not is_pointer:
            why, remedy = _OBSTACLES[cause]
            if is_from_root:
                remedy += f" Write the path as `{paths.relative(mention.meant[0], paths.parent(file.source.path))}`."
            message = f"{why}, so `{workspace.shown(mention.meant[0])}` does not load."
            fix = partial(_set_apart, mention, cause, file, workspace)
            # Quotation marks, like backticks, may be there to name the file without importing it.
            is_slip = cause == "html" or (cause == "glued" and mention.before[-1:] not in "\"'")
            # A skill is there to be read on demand, so a sentence only names it.
            names_a_skill = mention in in_prose and paths.name(mention.meant[0]) == "SKILL.md"
            impact = Impact.ADVICE if names_a_skill else Impact.FULL
            yield Finding(Evidence.proven_if(is_slip), mention.span, message, remedy, fix, impact=impact)
    if file.is_markdown:
        yield from _excluded(file, context)


def _set_apart(mention: Mention, cause: str, file: MemoryFile, workspace: Workspace) -> Fix | None:
    """Adds white space, and nothing else."""
    span, before = mention.span, mention.before[-1:]
    line = file.source.line(span.position.line)
    if cause == "html" and line.text.strip() == span.text:
        edit = Edit(line, f"\n{span.text}\n")
    elif cause == "glued" and (before == ":" or (before.isalpha() and not before.isascii())):
        edit = Edit(span, f" {span.text}")
    else:
        return None
    return _fix_if_it_loads(edit, mention, file, workspace, safe=False)


def _fix_if_it_loads(edit: Edit, mention: Mention, file: MemoryFile, workspace: Workspace, *, safe: bool) -> Fix | None:
    target = mention.meant[0]
    imported = workspace.files.read(target)
    if mention.evidence is SUSPECTED or not _is_one_document(mention) or imported is None:
        return None
    if file.scope is Scope.PROJECT and not workspace.is_shared(target):
        return None  # it is there on this machine alone
    if file.is_scoped or workspace.frontmatter(imported).root.get("paths"):
        return None  # the import would load in every session what is meant for some files
    trial = Source(file.source.path, edited(file.source, [edit]))
    if all(found.target != target for found in imports_of_files(workspace, trial)):
        return None
    return Fix(f"Import `{workspace.shown(target)}`", [edit], safe)


def _excluded(file: MemoryFile, context: Context) -> Iterator[Finding]:
    """An exclusion that names the file, or that one person has made, is meant."""
    workspace, settings = context.workspace, context.project.session_for(file.folder).settings
    shared = (one.root.items_at("claudeMdExcludes") for one in settings.in_force if one.scope is Scope.PROJECT)
    for item in (item for items in shared for item in items):
        for found in imports_of_files(workspace, file.source):
            glob = item.string or ""
            if paths.name(glob) != paths.name(found.target) and matches_whole_path(glob, found.target):
                message = f"`claudeMdExcludes` covers imports too, so `{workspace.shown(found.target)}` does not load."
                remedy = f"Narrow {quoted(glob)}, or remove the import."
                yield Finding(SUSPECTED, found.span, message, remedy, related=[Related(item.span, "excluded here")])


@project_rule("import-not-expanded", ERROR)
def import_not_expanded(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    holders = [(style.source, "an output style") for style in project.output_styles]
    if (auto := project.sessions[0].auto_memory) and auto.index:
        holders.append((auto.index, "MEMORY.md"))
    for source, noun in holders:
        for mention in mentions_in(workspace, source, workspace.root):
            if not mention.meant or mention.evidence is SUSPECTED or mention.is_fenced or mention.is_in_backticks:
                continue
            if not project.memory_sources & {workspace.files.read(path) for path in mention.meant}:
                message = f"Imports are not expanded in {noun}: the model gets this line and not the file."
                remedy = "Put the text here, or import the file from CLAUDE.md."
                yield Finding(Evidence.proven_if(mention.stands_alone), mention.span, message, remedy)


@file_rule("import-accidental", WARNING, subjects.memory_files)
def import_accidental(file: MemoryFile, context: Context) -> Iterator[Finding]:
    if not file.is_markdown:
        return
    for found in imports_of_files(context.workspace, file.source):
        if is_code(file.source, found.span.start) and covers(code_spans(file.source), found.span.start):
            name = context.workspace.shown(found.target)
            message = f"In a list item, unlike a paragraph, backticks do not hide an import: all of `{name}` loads."
            remedy = "Move the example to a fenced block, or put quotation marks round the `@path`."
            yield Finding(PROVEN, found.span, message, remedy)


@project_rule("import-too-deep", ERROR)
def import_too_deep(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for written, importer, _ in _dropped(context, "too-deep"):
        origin, name = importer.origin, workspace.shown(written.target)
        message = f"Claude Code follows a chain of at most {MAX_HOPS} imports, so `{name}` does not load."
        remedy = f"Add `{import_text(workspace, origin.source, written.target)}` to `{workspace.shown(origin.path)}`."
        yield Finding(PROVEN, written.span, message, remedy)


@project_rule("import-not-text", ERROR)
def import_not_text(context: Context) -> Iterator[Finding]:
    for written, _, _ in _dropped(context, "not-text"):
        extension = paths.extension(written.target)
        message = f"Claude Code imports only the file types on its own list, and `.{extension}` is not one."
        remedy = (
            "Remove the `@`, and Claude can read the file when it needs to. To load a text file at start, give it a "
            "name that ends in `.md` or `.txt`, or import a symbolic link with such a name."
        )
        # In a sentence, it may only tell Claude where to look.
        mention = Mention(PROVEN, written.span, written.written, [], "")
        yield Finding(Evidence.proven_if(mention.stands_alone), written.span, message, remedy)


@project_rule("import-needs-approval", WARNING)
def import_needs_approval(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    # Only the home scope tells whether approval was given.
    evidence, impact = (PROVEN, REDUCED) if workspace.includes_user else (SUSPECTED, ADVICE)
    for written, importer, _ in _dropped(context, "outside"):
        if paths.is_within(importer.source.path, workspace.root):
            message = (
                f"{quoted(written.written)} lies outside the project, so it loads only for someone who has approved "
                "external imports in a dialog. `claude -p` shows no dialog, and skips the import."
            )
            remedy = "Move the file into the project, or import it from `~/.claude/CLAUDE.md`."
            yield Finding(evidence, written.span, message, remedy, impact=impact)
    yield from _dropped_below(context, evidence, impact)


def _dropped_below(context: Context, evidence: Evidence, impact: Impact) -> Iterator[Finding]:
    """One finding for each file whose imports are lost by a start in a subfolder that has its own `.claude`."""
    workspace, seen = context.workspace, set()
    for session in context.project.sessions[1:]:
        for written, importer, reason in session.memory.dropped_imports:
            if reason == "outside" and paths.is_within(written.target, workspace.root) and importer.path not in seen:
                seen.add(importer.path)
                message = (
                    f"If you start Claude Code in `{workspace.shown(session.cwd)}`, this import needs your approval, "
                    "because it is outside that folder. `claude -p` does not ask, and skips the import."
                )
                remedy = "Move the text to `.claude/rules/`, or start Claude Code at the root."
                yield Finding(evidence, written.span, message, remedy, impact=impact)


def _failed(file: MemoryFile, context: Context) -> list[Mention]:
    """Without those whose files load all the same."""
    workspace, project = context.workspace, context.project
    bases = (paths.parent(file.path), file.folder, workspace.root) if file.scope is not Scope.USER else ()
    mentions = failed_imports(workspace, file.source, *bases) if file.is_markdown else []
    if not mentions:
        return []
    beside = (other for other in project.memory_files if other.origin.path == file.origin.path)
    loaded = {other.source.path for other in (*project.session_for(file.folder).memory.at_start, *beside)}
    return [one for one in mentions if not one.meant or not loaded.issuperset(map(workspace.files.real, one.meant))]


def _dropped(context: Context, reason: str) -> Iterator[DroppedImport]:
    project, files = context.project, context.workspace.files
    loaded = {source.path for source in project.memory_sources}
    for session in project.sessions:
        for dropped in session.memory.dropped_imports:
            target, importer = files.real(dropped.written.target), dropped.importer
            in_example = covers(code_spans(importer.source), dropped.written.span.start)
            if dropped.reason == reason and importer.is_markdown and target not in loaded and not in_example:
                yield dropped


def _is_example(mention: Mention) -> bool:
    """Whether it stands in code that has more in it than imports of documents."""
    if not mention.is_fenced and not mention.is_in_backticks:
        return False
    source, at = mention.span.source, mention.span.start
    around = fences(source) if mention.is_fenced else code_spans(source)
    code = next(span.text for span in around if span.start <= at < span.end)
    lines = code.splitlines()[1:] if mention.is_fenced else [code]
    if mention.is_fenced and mention.stands_alone and lines and lines[-1].strip("`~ \t>"):
        return False  # the fence is never closed
    return not (_is_one_document(mention) and all(line.strip("`~ ")[:1] in "@" for line in lines))


def _is_one_document(mention: Mention) -> bool:
    return len(mention.meant) == 1 and mention.meant[0].lower().endswith(".md")


def _advice(workspace: Workspace, mention: Mention) -> str:
    written = [f"`{import_text(workspace, mention.span.source, path)}`" for path in mention.meant]
    if len(written) == 1:
        return f"Write {written[0]}."
    return f"Import each file that every request needs, from {listed(written, most=3)}. Or remove the `@`."


def _suggestion(workspace: Workspace, guess: Mention) -> str:
    like = [f" Did you mean `{import_text(workspace, guess.span.source, path)}`?" for path in guess.meant]
    return "".join(["Correct the path, or remove the import.", *like])

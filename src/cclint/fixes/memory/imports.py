"""Makes imports load."""

import re
from collections.abc import Iterator, Sequence

from cclint.checks.memory.failed_imports import Slip
from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.imports import Import, import_text, imports_of_files
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.files.changes import edited
from cclint.finding import Change, CreateLink, Edit, Fix, Move
from cclint.source import Source


def mend_import(workspace: Workspace, slip: Slip, *, safe: bool) -> Fix | None:
    """The smallest edit after which Claude Code imports what was meant."""
    source = slip.span.source
    rules = filter(None, (workspace.files.read(path) for path in slip.meant if "/.claude/rules/" in path))
    if any(workspace.frontmatter(rule).root.get("paths") for rule in rules):
        return None  # the import would defeat its `paths`, and the fix for that would undo this one
    written = [import_text(workspace, source, path) for path in slip.meant]
    for edit in _attempts(workspace, slip, written):
        trial = Source(source.path, edited(source, [edit]))
        if {found.target for found in imports_of_files(workspace, trial)} >= set(slip.meant):
            return Fix(f"Import `{workspace.shown(slip.meant[0])}`", [edit], safe and edit.span.end >= slip.span.end)
    return None


def add_imports(workspace: Workspace, source: Source, written: Sequence[str]) -> Edit:
    """Puts these lines first, where no fence or HTML block can hide them."""
    at = workspace.frontmatter(source).body_start
    lines = "\n".join(written)
    return Edit(source.span(at, at), f"\n\n{lines}\n" if at else f"{lines}\n\n")


def import_directly(workspace: Workspace, source: Source, target: str) -> Fix:
    edit = add_imports(workspace, source, [import_text(workspace, source, target)])
    return Fix(f"Import `{workspace.shown(target)}` from `{workspace.shown(source.path)}`", [edit])


def import_under_text_name(workspace: Workspace, written: Import, importer: MemoryFile) -> Fix | None:
    """Renames Markdown that has another extension. Other text keeps its name, and is imported through a link."""
    target, source = written.target, workspace.files.read(written.target)
    if source is None or re.search("[\0\udc80-\udcff]", source.text) or not paths.is_within(target, workspace.root):
        return None
    if paths.extension(target).lower() in ("markdown", "mdown", "mkd"):
        path = paths.child(paths.parent(target), f"{paths.stem(target)}.md")
        change: Change = Move(target, path)
    else:
        path = paths.child(importer.folder, f".claude/imports/{paths.name(target)}.txt")
        change = CreateLink(path, paths.relative(target, paths.parent(path)))
    edit = Edit(written.path_span, import_text(workspace, importer.source, path))
    return Fix(f"Import it as `{workspace.shown(path)}`", [edit, change])


def stop_importing(workspace: Workspace, file: MemoryFile, importer: MemoryFile) -> Fix:
    """Leaves the path as a mention."""
    found = imports_of_files(workspace, importer.source)
    spans = [written.path_span for written in found if workspace.files.real(written.target) == file.source.path]
    return Fix("Name the rule without importing it", [Edit(span, f"`{span.text[1:]}`") for span in spans])


def _attempts(workspace: Workspace, slip: Slip, written: list[str]) -> Iterator[Edit]:
    source, (_, start, end) = slip.span.source, slip.span
    line = source.line(slip.span.position.line)
    if source.text[start - 1 : start] + source.text[end : end + 1] in ('""', "''", "``", "<>", "“”"):
        start, end = start - 1, end + 1
    elif source.text[start - 1 : start] == "\\":
        start -= 1
    before, after = source.text[line.start : start], source.text[end : line.end]
    text = (f"\n{before}" if slip.stands_alone else " ").join(written)
    if not slip.is_fenced:
        for left, right in (("", ""), (" ", ""), ("", " "), (" ", " ")):
            # A full stop that ends the line goes, rather than stand apart.
            stop = right and after.rstrip() == "."
            yield Edit(source.span(start, end + 1 if stop else end), left + text + ("" if stop else right))
        if not before.strip() and not after.strip():  # in an HTML block, indented, or split by emphasis
            yield from (Edit(line, form.format("\n".join(written))) for form in ("{}", "\n{}\n", "- {}"))
    yield add_imports(workspace, source, [f"- {text}" if re.search("[_*]", text) else text for text in written])

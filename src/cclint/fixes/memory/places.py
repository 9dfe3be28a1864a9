"""Puts memory where Claude Code finds it."""

from cclint.checks.memory.failed_imports import successor_of
from cclint.checks.memory.misplaced import Stray
from cclint.claude.memory.imports import import_text, is_text_file
from cclint.claude.workspace import Workspace
from cclint.edits.relocation import rebased
from cclint.files import paths
from cclint.finding import Create, Fix, Move, Rewrite
from cclint.fixes.memory.imports import import_directly
from cclint.source import Source


def put_in_place(workspace: Workspace, stray: Stray, source: Source) -> Fix | None:
    """Moves it. Memory that has to stay where it is gets imported."""
    files, tree = workspace.files, workspace.layout.tree
    # A personal file must not end up under version control.
    exposes = tree.is_ignored(stray.path) and not tree.is_ignored(stray.proper) and "local" not in stray.proper[-9:]
    is_link = files.link_target(stray.path) is not None and paths.parent(stray.path) != paths.parent(stray.proper)
    is_elsewhere = not any(paths.is_within(stray.path, top) for top in (workspace.root, workspace.home.config))
    stays = exposes or is_link or is_elsewhere or (stray.kind == "memory" and not stray.certain)
    if not stays and not files.own_entry(stray.proper):
        edits = rebased(workspace, source.span(0, len(source.text)), paths.parent(stray.proper), only_working=True)
        edits = [] if files.link_target(stray.path) else edits
        return Fix(f"Move it to `{workspace.shown(stray.proper)}`", [*edits, Move(stray.path, stray.proper)])
    if stray.kind != "memory" or not is_text_file(stray.path) or stray.path.lower() == stray.proper.lower():
        return None
    return import_from(workspace, stray.proper, stray.path)


def relink(workspace: Workspace, link: str, written: str) -> Fix | None:
    """Points a link at the file that it would reach from a folder above, or at the one of that name."""
    folder, tail = paths.parent(link), written.lstrip("./") if written.startswith("../") else written
    above = [base for base in reversed(paths.lineage(folder)) if paths.is_within(base, workspace.root)]
    guesses = [paths.join(base, tail) for base in above] + successor_of(workspace, paths.join(folder, written))
    guesses.append(paths.child(workspace.root, paths.name(written)))
    target = next((path for path in guesses if workspace.files.exists(path) and path != link), None)
    return (
        Fix(f"Link to `{workspace.shown(target)}`", [Rewrite(link, paths.relative(target, folder))]) if target else None
    )


def import_from(workspace: Workspace, importer: str, target: str) -> Fix | None:
    """Makes the importer if it is not there."""
    if source := workspace.files.read(importer):
        return import_directly(workspace, source, target)
    if workspace.files.own_entry(importer):
        return None
    line = import_text(workspace, Source(importer), target)
    return Fix(f"Import it from a new `{workspace.shown(importer)}`", [Create(importer, f"{line}\n")])


def import_beside(workspace: Workspace, targets: list[str]) -> Fix:
    """Imports each file from a CLAUDE.md in its own folder."""
    fixes = (import_from(workspace, paths.child(paths.parent(target), "CLAUDE.md"), target) for target in targets)
    return Fix("Import each from a CLAUDE.md beside it", [change for fix in fixes if fix for change in fix.changes])

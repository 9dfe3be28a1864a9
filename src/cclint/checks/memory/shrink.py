"""The fix of `oversized-memory`: moves reference material to where it loads on demand."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cclint.checks.memory.reference_material import Document, Part
from cclint.checks.memory.standing_rules import gives_an_order
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.memory.imports import Import, import_text, imports_of_files
from cclint.claude.workspace import Scope, Workspace
from cclint.edits.relocation import Departure, is_ignored, move_out, slug, unused_path
from cclint.files import paths
from cclint.finding import Change, Create, Edit, Fix
from cclint.phrases import counted, listed
from cclint.syntax.markdown import is_code
from cclint.syntax.secrets import masked

Weigh = Callable[[str], Sequence[int]]  # a text's size, in each unit that has a limit

_MOST_NEW_FILES = 5  # for one memory file. More parts than that share one.
_SMALLEST_IMPORT = 600  # characters
_LEAST_GAIN = 0.1  # of each excess. A change that gains less is not worth its review.


class _Candidate(NamedTuple):
    """A part that can move out, or the import of a document that can become a link."""

    file: MemoryFile
    what: Part | Import
    saving: list[int]


def shrink(workspace: Workspace, files: list[MemoryFile], weigh: Weigh, excess: Sequence[int]) -> Fix | None:
    editable = [file for file in files if _is_instructions(file)]
    candidates = [one for file in editable for one in _parts(workspace, file, weigh)]
    candidates += (one for file in editable for one in _imports(workspace, file, files, weigh))
    chosen = _fewest(candidates, excess)
    changes: list[Change] = []
    taken: set[str] = set()
    for file in editable:
        own = [one.what for one in chosen if one.file is file]
        changes += (_as_link(workspace, found) for found in own if isinstance(found, Import))
        if parts := sorted((part for part in own if isinstance(part, Part)), key=lambda part: part.span.start):
            changes += _moved(workspace, file, parts, taken)
    title = f"Have Claude read {counted(len(chosen), 'piece')} of reference material on demand"
    return Fix(title, list(dict.fromkeys(changes))) if changes else None


def _fewest(candidates: list[_Candidate], excess: Sequence[int]) -> list[_Candidate]:
    """The largest first, until the excess is gone or nothing is left."""

    def gain(saving: Sequence[int], left: Sequence[int]) -> float:
        return max((saved / over for saved, over in zip(saving, left, strict=True) if over > 0), default=0)

    chosen, left = [], list(excess)
    for candidate in sorted(candidates, key=lambda candidate: -gain(candidate.saving, excess)):
        if gain(candidate.saving, left) > 0:
            chosen.append(candidate)
            left = [over - saved for over, saved in zip(left, candidate.saving, strict=True)]
    is_worth_it = all(
        after <= before * (1 - _LEAST_GAIN) for before, after in zip(excess, left, strict=True) if before > 0
    )
    return chosen if is_worth_it else []


def _is_instructions(file: MemoryFile) -> bool:
    """Whether it is written for the model, as opposed to a document that is imported."""
    if file.importer is None or file.owner is file:
        return True
    is_named_so = paths.stem(file.path).upper().startswith(("AGENTS", "CLAUDE"))
    return is_named_so and file.is_markdown and _is_instructions(file.importer)


def _parts(workspace: Workspace, file: MemoryFile, weigh: Weigh) -> Iterator[_Candidate]:
    document = Document(workspace, file.source, is_rule_file=file.kind is MemoryKind.RULE)
    parts = document.parts()
    if parts and (folder := _folder_for(workspace, file)):
        for part in parts:
            # The longer of the two names that its file may get, so that the saving is never overstated.
            longest = max(slug(part.title), _shared_name(file), key=len)
            pointer = _pointer(workspace, file, part, paths.child(folder, f"{longest}-2.md"))
            yield _Candidate(file, part, _difference(weigh(part.span.text), weigh(pointer)))


def _imports(workspace: Workspace, file: MemoryFile, files: list[MemoryFile], weigh: Weigh) -> Iterator[_Candidate]:
    imported = {one.source.path: one for one in files if one.importer is file and not _is_instructions(one)}
    # A file that holds nothing but imports is there to load them.
    only_imports = all(line.startswith(("@", "#")) for line in file.text.split("\n") if line.strip())
    if not imported or only_imports or Document(workspace, file.source).is_generated:
        return
    written = imports_of_files(workspace, file.source)
    for found in written:
        other = imported.get(workspace.files.real(found.target))
        line = file.source.line(found.span.position.line)
        if (
            other is None
            or len(other.text) < _SMALLEST_IMPORT
            or sum(one.target == found.target for one in written) > 1
        ):
            continue
        is_plain = not is_code(file.source, found.span.start) and f"[{found.path_span.text}" not in line.text
        if is_plain and not gives_an_order(line.text) and _is_reference_document(workspace, other):
            yield _Candidate(file, found, _difference(weigh(other.text), weigh(_as_link(workspace, found).text)))


def _is_reference_document(workspace: Workspace, file: MemoryFile) -> bool:
    if imports_of_files(workspace, file.source):
        return False
    if paths.extension(file.path) in ("json", "csv", "lock", "sql", "graphql", "proto"):
        return not gives_an_order(file.text)
    return file.is_markdown and Document(workspace, file.source).is_all_reference()


def _difference(before: Sequence[int], after: Sequence[int]) -> list[int]:
    return [old - new for old, new in zip(before, after, strict=True)]


def _moved(workspace: Workspace, file: MemoryFile, parts: list[Part], taken: set[str]) -> list[Change]:
    folder = _folder_for(workspace, file) or ""
    departures, by_name = [], dict[str, str]()
    for part in parts:
        name = slug(part.title) if part.title and len(parts) <= _MOST_NEW_FILES else _shared_name(file)
        if name not in by_name:
            by_name[name] = unused_path(workspace.files, folder, name, ".md", taken)
            taken.add(by_name[name])
        preamble = f"## {part.title}\n\n" if part.title and not part.heading else ""
        departures.append(Departure(part.span, by_name[name], preamble, _pointer(workspace, file, part, by_name[name])))
    changes = move_out(workspace, departures)
    if paths.name(folder) == "local" and not workspace.files.exists(ignore_file := paths.child(folder, ".gitignore")):
        changes.append(Create(ignore_file, "*\n"))
    return changes


def _shared_name(file: MemoryFile) -> str:
    return f"{slug(paths.stem(file.path))}-reference" if file.kind is MemoryKind.RULE else "reference"


def _folder_for(workspace: Workspace, file: MemoryFile) -> str | None:
    """Shared text stays under version control, and personal text stays out of it."""
    base = workspace.home.config if file.scope is Scope.USER else paths.child(file.folder, ".claude")
    folder = paths.child(base, "docs")
    is_from_outside = file.scope is not Scope.USER and not paths.is_within(file.source.path, workspace.root)
    if file.scope is Scope.LOCAL or is_from_outside or is_ignored(workspace, file.source.path):
        ignore_file = workspace.files.read(paths.child(folder, "local/.gitignore"))
        return paths.child(folder, "local") if ignore_file is None or ignore_file.text.strip() == "*" else None
    choices = [folder] if file.scope is Scope.USER else [folder, paths.child(file.folder, "agent-docs")]
    return next((choice for choice in choices if not is_ignored(workspace, paths.child(choice, "any.md"))), None)


def _pointer(workspace: Workspace, file: MemoryFile, part: Part, path: str) -> str:
    """What takes the place of `part`: "See [docs/api.md](docs/api.md) for API: Users and Orders.\""""
    target = paths.relative(path, paths.parent(part.span.path)).replace(" ", "%20")
    link = f"`{workspace.shown(path)}`" if file.scope is Scope.USER else f"[{workspace.shown(path)}]({target})"
    if part.heading is None:
        topic = _topic(part.title or _first_words(part))
        return f"See {link} for the {part.noun}: {topic}."
    inner = Document(workspace, part.span.source).sections_in(part.span)[1:]
    top = min((section.level for section in inner), default=0)
    topics = listed([_topic(section.title) for section in inner if section.level == top], most=6)
    return f"{part.heading.text}\n\nSee {link} for {_topic(part.title)}{f': {topics}' if topics else ''}."


def _first_words(part: Part) -> str:
    """What names a block that has no heading: the titles of its columns, or its first line."""
    lines = part.span.text.splitlines()
    first = lines[1] if lines[0].lstrip().startswith(("```", "~~~")) and len(lines) > 1 else lines[0]
    return ", ".join(cell.strip() for cell in first.strip(" |").split("|"))[:80]


def _topic(title: str) -> str:
    """A heading as plain words, without its number, its emoji and its aside."""
    words = re.sub(r"^[\W_]*(?:\d[\d.]*[.)] )?|[@`*\[\]]| +(?:\(|[-\u2013\u2014] ).*|\(\S*\)", "", masked(title))
    return words.strip(" .:") or "this"


def _as_link(workspace: Workspace, found: Import) -> Edit:
    span = found.path_span
    target = import_text(workspace, span.source, found.target).removeprefix("@").replace("\\ ", "%20")
    link = f"[{workspace.shown(found.target)}]({target})"
    if span.source.line(span.position.line).text.strip() != span.text:
        return Edit(span, link)
    source = workspace.files.read(found.target)
    titles = Document(workspace, source).sections if source and found.target.endswith(".md") else []
    return Edit(span, f"See {link} for {_topic(titles[0].title)}." if titles else f"See {link}.")

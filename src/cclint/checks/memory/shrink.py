"""The fix of `oversized-memory`: moves reference material to where it loads on demand."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cclint.checks.memory.reference_material import Document, Part
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.workspace import Scope, Workspace
from cclint.edits.relocation import Departure, is_ignored, move_out, slug, unused_path
from cclint.files import paths
from cclint.finding import Change, Create, Fix
from cclint.phrases import counted, listed
from cclint.syntax.secrets import masked

Weigh = Callable[[str], Sequence[int]]  # a text's size, in each unit that has a limit

_LEAST_GAIN = 0.1  # of each excess. A change that gains less is not worth its review.


class _Candidate(NamedTuple):
    file: MemoryFile
    part: Part
    saving: list[int]


def shrink(workspace: Workspace, files: list[MemoryFile], weigh: Weigh, excess: Sequence[int]) -> Fix | None:
    editable = [file for file in files if _is_instructions(file)]
    candidates = [one for file in editable for one in _parts(workspace, file, weigh)]
    chosen = _fewest(candidates, excess)
    changes: list[Change] = []
    taken: set[str] = set()
    for file in editable:
        if parts := sorted((one.part for one in chosen if one.file is file), key=lambda part: part.span.start):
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
            # With the number that its file may get, so that the saving is never overstated.
            pointer = _pointer(workspace, file, part, paths.child(folder, f"{slug(part.title)}-2.md"))
            saving = [old - new for old, new in zip(weigh(part.span.text), weigh(pointer), strict=True)]
            yield _Candidate(file, part, saving)


def _moved(workspace: Workspace, file: MemoryFile, parts: list[Part], taken: set[str]) -> list[Change]:
    folder = _folder_for(workspace, file) or ""
    departures, by_name = [], dict[str, str]()
    for part in parts:
        name = slug(part.title)
        if name not in by_name:
            by_name[name] = unused_path(workspace.files, folder, name, ".md", taken)
            taken.add(by_name[name])
        preamble = f"## {part.title}\n\n" if not part.heading else ""
        departures.append(Departure(part.span, by_name[name], preamble, _pointer(workspace, file, part, by_name[name])))
    changes = move_out(workspace, departures)
    if paths.name(folder) == "local" and not workspace.files.exists(ignore_file := paths.child(folder, ".gitignore")):
        changes.append(Create(ignore_file, "*\n"))
    return changes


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
    if not part.is_english:
        return f"→ {_topic(part.title)}: {link}"
    if part.heading is None:
        return f"See {link} for the {part.noun}: {_topic(part.title)}."
    inner = Document(workspace, part.span.source).sections_in(part.span)[1:]
    top = min((section.level for section in inner), default=0)
    topics = listed([_topic(section.title) for section in inner if section.level == top], most=6)
    return f"{part.heading.text}\n\nSee {link} for {_topic(part.title)}{f': {topics}' if topics else ''}."


def _topic(title: str) -> str:
    """A heading as plain words, without its number, its emoji and its aside."""
    words = re.sub(r"^[\W_]*(?:\d[\d.]*[.)] )?|[@`*\[\]]| +(?:\(|[-\u2013\u2014] ).*|\(\S*\)", "", masked(title))
    return words.strip(" .:") or "this"

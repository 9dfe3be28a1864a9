"""Memory that costs too much, or is cut."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.claude.facts import releases
from cclint.claude.memory.auto import INDEX_LINES, AutoMemory
from cclint.claude.memory.files import MemoryFile
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.cost.memory_size import Size, largest_parts, with_imports
from cclint.cost.tokens import count_tokens
from cclint.finding import Finding, Fix, Related
from cclint.phrases import counted, listed, quoted
from cclint.source import Source

_REMEDY = (
    "Keep the rules that every task needs. Move reference material to another file, and leave a link that says what "
    "it covers. Do not write `@` before its path, since an import is loaded in every session."
)
_FOR_ALL = f"{_REMEDY} Give a rule `paths` if it concerns only some files."


def is_about_all_files(finding: Finding) -> bool:
    """Such a finding stands in one file, which may be smaller than the excess."""
    return finding.help == _FOR_ALL


@project_rule("oversized-memory", ERROR, fix="unsafe")
def oversized_memory(context: Context) -> Iterator[Finding]:
    project = context.project
    savings: dict[str, int] = {}  # by path, for each file that has been judged
    is_root_too_large = False
    for session in project.sessions:
        for group in with_imports(session.memory.at_start):
            if group[0].owner.path not in savings:
                finding = _oversized(group, context, at_start=True)
                savings[group[0].owner.path] = finding.tokens if finding else 0
                yield from filter(None, [finding])
        # A start further down loads the root's memory too, so an excess there is the same cause.
        if not is_root_too_large and (total := _total(session, savings, context)):
            is_root_too_large = session is project.sessions[0]
            yield total
    for group in with_imports(project.sessions[0].memory.on_demand):
        if group[0].owner.path not in savings:
            yield from filter(None, [_oversized(group, context, at_start=False)])
    if auto := project.sessions[0].auto_memory:
        yield from _cut_index(auto)
    for folder in dict.fromkeys(filter(None, (agent.memory_folder for agent in project.agents))):
        yield from _cut_index(AutoMemory(context.workspace, folder))


def _oversized(group: list[MemoryFile], context: Context, *, at_start: bool) -> Finding | None:
    thresholds, owner = context.config.thresholds, group[0].owner
    size, limit = Size.of(*(file.text for file in group)), Size(thresholds.memory_lines, thresholds.memory_bytes)
    if size.share_of(limit) <= 1:
        return None
    over = [
        f"{counted(figure, noun)} (cclint's threshold: {most:,})"
        for figure, most, noun in zip(size, limit, ("line", "byte"), strict=True)
        if figure > most
    ]
    tokens, imports = sum(count_tokens(file.text) for file in group), sum(file is not owner for file in group)
    subject = f"With {counted(imports, 'import')}, this file" if imports else "This file"
    is_nested = owner.scope is not Scope.USER and len(owner.folder) > len(context.workspace.root)
    when = "on every request" if at_start and not is_nested else "on every request once it has loaded"
    largest, related = _largest(group, context)
    message = f"{subject} has {listed(over)}: about {tokens:,} tokens {when}. {largest}"
    at = owner.source.head
    if not at_start:
        return Finding(PROVEN, at, message, _REMEDY, related=related, measure=size.bytes, impact=ADVICE)
    saving = max(round(tokens - tokens / size.share_of(limit)), 1)
    fix = partial(_shrink, context, group, Size.of, [size.lines - limit.lines, size.bytes - limit.bytes])
    return Finding(PROVEN, at, message, _REMEDY, fix, related, tokens=saving, measure=size.bytes, impact=REDUCED)


def _total(session: Session, savings: dict[str, int], context: Context) -> Finding | None:
    """The excess that would be left once each oversized file is fixed."""
    files, limit = session.memory.at_start, context.config.thresholds.memory_tokens
    texts = [file.text for file in files] + ([session.auto_memory.text] if session.auto_memory else [])
    if not files or Size.of(*texts).bytes <= limit:  # no token is shorter than a byte
        return None
    tokens = sum(map(count_tokens, texts))
    saved = sum(savings[group[0].owner.path] for group in with_imports(files))
    excess = tokens - limit - saved
    if excess <= saved // 10:  # a small remainder is no second cause
        return None
    largest, related = _largest(files, context)
    loaded = f"{counted(len(texts), 'memory file')} at start"
    cost = f"about {tokens:,} tokens on every request (cclint's threshold: {limit:,})"
    message = f"Claude Code loads {loaded}: {cost}. {largest}"
    # Of the files nearest to the start, the largest that has no finding of its own.
    at = max(
        files,
        key=lambda file: (
            file.scope is not Scope.USER,
            file.folder == session.cwd,
            not savings[file.owner.path],
            len(file.text),
        ),
    )
    # Oversized files are fixed first, and a project's fix leaves the user's own memory alone.
    own = [
        file for file in files if file.folder == at.folder and (file.scope is Scope.USER) == (at.scope is Scope.USER)
    ]
    fix = None
    if excess == tokens - limit:
        fix = partial(_shrink, context, own, lambda text: [count_tokens(text)], [excess])
    return Finding(
        PROVEN, at.owner.source.head, message, _FOR_ALL, fix, related, excess, measure=tokens, impact=REDUCED
    )


def _largest(files: list[MemoryFile], context: Context) -> tuple[str, list[Related]]:
    parts = largest_parts(files)
    # Beside the names of files, a heading has to show that it is one.
    mark = "" if all(part.title for part in parts) else "# "
    titles = (mark + part.title if part.title else context.workspace.shown(part.heading.path) for part in parts)
    names = [f"{quoted(title, 40)} ({part.tokens:,} tokens)" for title, part in zip(titles, parts, strict=True)]
    return f"Largest: {listed(names)}.", [Related(part.heading, f"about {part.tokens:,} tokens") for part in parts]


def _cut_index(auto: AutoMemory) -> Iterator[Finding]:
    if lost := auto.cut_off:
        characters = releases.MEMORY_INDEX_CHARACTERS.at(auto.workspace.release)
        limit = f"{INDEX_LINES} lines" + (f" or {characters:,} characters" if characters else "")
        lines = counted(Size.of(lost.text).lines, "line")
        message = f"Claude Code cuts MEMORY.md at {limit}, so the model never gets the {lines} from here on."
        first_line = lost._replace(end=lost.source.line(lost.position.line).end)
        remedy = "Keep one short line for each memory, and the details in its file."
        fix = partial(_shrink_index, auto, lost.source)
        yield Finding(PROVEN, first_line, message, remedy, fix, measure=Size.of(lost.source.text).bytes)


def _shrink(
    context: Context, files: list[MemoryFile], weigh: Callable[[str], Sequence[int]], excess: list[int]
) -> Fix | None:
    from cclint.checks.memory.shrink import shrink

    return shrink(context.workspace, files, weigh, excess)


def _shrink_index(auto: AutoMemory, index: Source) -> Fix | None:
    from cclint.checks.memory.shrink_index import shrink_index

    return shrink_index(auto, index)

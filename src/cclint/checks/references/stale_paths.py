"""Instructions that send Claude to a file or folder that is gone."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cclint.checks.references.instructions import (
    Instructions,
    around,
    history,
    instructions,
    is_made,
    removed_by,
    supporting_files,
)
from cclint.checks.references.layout_trees import folders_drawn_above
from cclint.checks.references.lost_paths import LostPath, Paths, paths_in
from cclint.checks.references.new_paths import leaves_plugin, rewritten
from cclint.checks.references.passages import NO_CODE, SAMPLES, SHELLS, column_heading, instructs, language_at
from cclint.checks.references.path_words import linked_words, places_of
from cclint.checks.rule import ADVICE, SUSPECTED, Context
from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.files.history import Losses, Removal
from cclint.finding import Edit, Finding, Fix, Related
from cclint.phrases import counted, did_you_mean, listed, quoted
from cclint.source import Span
from cclint.syntax.markdown import links

# git forgets a folder whenever it is empty, and these fill up again.
_OUTPUT_FOLDER = (
    r"(?:^|/)\.?(?:dist|build|out|output|coverage|logs?|reports?|te?mp|cache|[\w-]*in-progress|active)(?:/|$)"
)
_PLACEHOLDER_FOLLOWS = r"[<\[$]|\{(?![\w.-]+,)|\.\.\.|…"  # but `{a,b}` names files that are there
_NAMING_RULE = r"(?i)\b(?:kebab|snake|camel|pascal)[-_ ]?case|\bnaming\b"
_IN_ANY_PROJECT = ("CLAUDE.md", "AGENTS.md", "CLAUDE.local.md", "settings.local.json")
_CLAUDE_FOLDER = r"\.claude/(?:rules|commands|skills|agents|hooks)/?"
_ANY_OF_ITS_KIND = r"(?i)\b(?:an?|any|each|every|own)(?: [a-z-]+)? [`*]*$"
# One of several names that a tool accepts.
_OR_BEFORE = r"\.\w+`,? or `$"
_OR_AFTER = r"`,? or `[\w.-]*\.\w+`"
_ROUTE_OR_BRANCH = r"(?:\b(?:GET|POST|PUT|PATCH|DELETE|[Bb]ranch(?:es)?)|checkout -b|switch -c)[\s:`*]+$"
# A shell command that reckons with its absence.
_TESTED = r"(?:\[|\btest)(?: !)? -[defsx] \S*$|\brm -r?f \S*$"
_HAS_FALLBACK = r"[^`|;&]*2> ?/dev/null *\|\|"
_STAND_IN = r"(?i)path/to|\b(?:foo|bar|xxx+|your|my|example|filename|name|url|link)\b|YYYY|NNN"
_TITLE_OF_A_TEMPLATE = r"(?i)\W*# .*[\[{<](?:your[ _-])?(?:project|app|repo)[ _-]?name[\]}>]"
_NEARBY = 600  # characters


class _Mention(NamedTuple):
    span: Span
    lost: LostPath


def stale_paths(context: Context) -> Iterator[Finding]:
    project = context.project
    lookup = paths_in(project)
    # Without history, only the links in memory can be judged.
    files = (file for file in instructions(project) if file.is_memory or history(project))
    absent = {file: words for file in files if (words := lookup.absent_in(file))}
    lost = [one for file, words in absent.items() for word in words if (one := lookup.lost(file, word))]
    mentions = _mentions(lost)
    if history(project):
        mentions += (_Mention(*entry) for file in instructions(project) for entry in lookup.lost_in_trees(file))
        mentions += _lost_in_supporting_files(project, lookup)
    in_time = set(lookup.named_in_time([mention.lost for mention in mentions]))
    mentions = [mention for mention in mentions if mention.lost in in_time]
    if mentions and lookup.losses:
        stale = _stale(mentions, lookup, lookup.losses, context)
        doubtful = {one.lost.removal for one in stale if _has_namesakes(one.lost, lookup.losses)}
        successors = lookup.losses.successors({mention.lost.removal for mention in stale} - doubtful)
        for cause in _by_cause(stale, lookup.losses, successors):
            yield _finding(project.workspace, cause, successors)
    # History has had its say on those that it knows, even if that was to report nothing.
    judged = {(mention.lost.file, mention.lost.written) for mention in mentions}
    dead: set[Span] = set()
    for file, words in absent.items():
        for finding in _dead_links(file, {word for word in words if (file, word) not in judged}, project):
            dead.add(finding.span)
            yield finding
    yield from _unchecked(project, absent, judged, dead)


def _lost_in_supporting_files(project: Project, lookup: Paths) -> Iterator[_Mention]:
    """These are full of samples, so only the whole path of a file counts, and only outside blocks of code."""
    for file in supporting_files(project):
        whole = (word for word in lookup.absent_in(file) if "/" in word.lstrip("./") and paths.extension(word))
        lost = {word: one for word in whole if (one := lookup.lost(file, word))}
        places = places_of(file.body, set(lost)) if lost else ()
        yield from (_Mention(span, lost[span.text]) for span in places if language_at(span) is None)


def _mentions(found: list[LostPath]) -> list[_Mention]:
    by_file: dict[Instructions, dict[str, LostPath]] = {}
    for lost in found:
        by_file.setdefault(lost.file, {})[lost.written] = lost
    return [_Mention(at, its[at.text]) for file, its in by_file.items() for at in places_of(file.body, set(its))]


def _stale(mentions: list[_Mention], lookup: Paths, losses: Losses, context: Context) -> list[_Mention]:
    """Without what is made when it is needed, what is only spoken of, and what another rule reports."""
    made = _made_by_the_work(mentions, losses)
    kept = [one for one in mentions if one.lost not in made and _points_here(one, lookup, losses)]
    reported = _reported_by_skills(kept, context)
    taken = {one.lost for one in kept if any(_overlap(one.span, span) for span in reported)}
    return [one for one in kept if one.lost not in taken]


def _made_by_the_work(mentions: list[_Mention], losses: Losses) -> set[LostPath]:
    """The files that any text says to write, and the folders that any text fills, unless they just live elsewhere."""
    written = {lost.removal for span, lost in mentions if is_made(span)}
    folders = {lost.removal for _, lost in mentions if not losses.is_file(lost.removal)}
    filled = {lost.removal for span, lost in mentions if re.match(_PLACEHOLDER_FOLLOWS, around(span)[1])}
    filled = (folders & filled) | written
    filled -= {old for old, new in losses.successors(filled).items() if paths.name(old.path) == paths.name(new)}
    filled |= {folder for folder in folders if re.search(_OUTPUT_FOLDER, folder.path)}
    tops = tuple(f"{folder.path}/" for folder in filled)
    filled |= {folder for folder in folders if folder.path.startswith(tops)}
    return {lost for span, lost in mentions if lost.removal in filled or is_made(span)}


def _points_here(mention: _Mention, lookup: Paths, losses: Losses) -> bool:
    span, lost = mention
    before, after = around(span)
    is_import = lost.file.is_memory and re.search(r"(?:^|\s)@$", before)  # `import-missing` reports it
    is_label_of_address = re.match(r"[`*]*\]\(\w+://", after)
    is_told_as_moved = re.match(rf"[`*\s]*(?:→|-+>)\s*\S*/{re.escape(paths.name(lost.removal.path))}\b", after)
    if is_import or is_label_of_address or is_told_as_moved or re.search(f"{_ROUTE_OR_BRANCH}|{_TESTED}", before):
        return False
    if re.match(_HAS_FALLBACK, after) or not instructs(lookup.workspace, lost.file, span):
        return False
    if _is_generic(mention, lookup, losses) or not lookup.fits_drawing(span, lost):
        return False
    # The text may have been brought up to date by saying which folder the path starts from.
    nearby = span.source.text[max(span.start - _NEARBY, 0) : span.start]
    tail = lost.written.removeprefix("./").strip("/")
    starts = (path.removesuffix(tail).rstrip("/") for path in lookup.ending_in(lost.written))
    return not any(re.search(rf"(?:`|cd |\(){re.escape(start)}/?(?![\w/.-])", nearby) for start in starts if start)


def _is_generic(mention: _Mention, lookup: Paths, losses: Losses) -> bool:
    """Whether it stands for a kind of file, and not for the one of that name that the repository had."""
    span, lost = mention
    language = language_at(span)
    if language == "mermaid" and lookup.ending_in(lost.written):  # a label is kept short
        return True
    if "/" in lost.written.strip("./"):
        return not lost.file.is_memory and re.fullmatch(_CLAUDE_FOLDER, lost.written) is not None
    before, after = around(span)
    if re.search(_OR_BEFORE, before) or re.match(_OR_AFTER, after) or re.search(SAMPLES, column_heading(span), re.I):
        return True
    if lost.base is None and not _is_placed(mention):
        return True
    is_in_source_code = language not in (None, *SHELLS, *NO_CODE)
    if is_in_source_code or re.search(_NAMING_RULE, before + after) or re.search(_ANY_OF_ITS_KIND, before):
        return True
    is_own = lost.file.is_memory or lost.base == posixpath.dirname(lookup.workspace.shown(span.path))
    return not is_own and (lost.written in _IN_ANY_PROJECT or not losses.is_file(lost.removal) or language in NO_CODE)


def _is_placed(mention: _Mention) -> bool:
    """A name alone fits a file in any folder, so its drawing or the text around it must name that folder too."""
    span, lost = mention
    parent = paths.name(posixpath.dirname(lost.removal.path))
    nearby = span.source.text[max(span.start - _NEARBY, 0) : span.end + _NEARBY // 4]
    is_named = re.search(rf"(?i)(?<![\w-]){re.escape(parent)}(?![\w-])", nearby)
    return bool(is_named or folders_drawn_above(lost.file.body, span))


def _has_namesakes(lost: LostPath, losses: Losses) -> bool:
    """The end of a path may fit several that are gone. Unless one is just the other's later place, none is sure."""
    fitting = losses.ending_in(lost.written.removeprefix("./").strip("/")) if lost.base is None else []
    successors = losses.successors(fitting) if len(fitting) > 1 else {}
    return len({successors.get(removal) for removal in fitting}) > 1


def _reported_by_skills(mentions: list[_Mention], context: Context) -> list[Span]:
    files = {mention.span.path for mention in mentions if not mention.lost.file.is_memory}
    if not files:
        return []
    from cclint.checks.skills.files import skill_file_missing, skill_path_from_wrong_folder

    rules = (skill_file_missing, skill_path_from_wrong_folder)
    return [finding.span for rule in rules for path in files for finding in rule.run(context, path)]


def _overlap(one: Span, other: Span) -> bool:
    return one.source is other.source and one.start < other.end and other.start < one.end


def _by_cause(mentions: list[_Mention], losses: Losses, successors: dict[Removal, str]) -> list[list[_Mention]]:
    """Each file's mentions of one path, or of all that one commit took from one folder. The outermost comes first.

    What moved is kept apart from what did not, so that a fix does away with a whole finding.
    """
    causes: dict[tuple[Instructions, Removal, bool], list[_Mention]] = {}
    for mention in sorted(mentions, key=lambda one: (one.lost.removal.path.count("/"), one.span.start)):
        path, commit = mention.lost.removal
        outer = (losses.at(step[1:]) for step in paths.lineage(f"/{path}"))
        cause = next(removal for removal in outer if removal and removal.commit == commit)
        cause = cause._replace(path=posixpath.dirname(cause.path))
        causes.setdefault((mention.lost.file, cause, mention.lost.removal in successors), []).append(mention)
    return list(causes.values())


def _finding(workspace: Workspace, mentions: list[_Mention], successors: dict[Removal, str]) -> Finding:
    (span, lost), *others = mentions
    now = successors.get(lost.removal)
    was = (
        "" if lost.base is not None or lost.removal.path == span.text.strip("/") else f" ({quoted(lost.removal.path)})"
    )
    message = (
        f"{quoted(span.text)}{was} is gone: {removed_by(lost.removal.commit, 'moved' if now else 'removed')}. "
        "Claude is sent to something that is not there."
    )
    remedy = "Name what took its place, or delete the line."
    if now:
        as_written = rewritten(workspace, span, lost, now) if lost.base is not None else None
        remedy = f"It is now {quoted(as_written or now, most=200)}."
        if leaves_plugin(workspace, lost, now):
            remedy += " An installed plugin has only its own folder, so copy the file into this one."
    if along := {other.lost.removal: quoted(other.span.text) for other in others if other.lost.removal != lost.removal}:
        message += f" This file also names {listed(list(along.values()), most=12)}, which went with it."
    related = [Related(other.span, "also gone") for other in others]
    return Finding(SUSPECTED, span, message, remedy, partial(_followed, workspace, mentions, successors), related)


def _followed(workspace: Workspace, mentions: list[_Mention], successors: dict[Removal, str]) -> Fix | None:
    moved = [
        (span, lost)
        for span, lost in mentions
        if lost.removal in successors and not _leaves_a_tools_folder(lost.removal.path, successors[lost.removal])
    ]
    edits = [
        Edit(span, text) for span, lost in moved if (text := rewritten(workspace, span, lost, successors[lost.removal]))
    ]
    return Fix(f"Write `{edits[0].text}`", edits) if edits and edits[0].span == mentions[0].span else None


def _leaves_a_tools_folder(old: str, new: str) -> bool:
    """Text that names `.github/copilot-instructions.md` may mean that tool's usual place, in any repository."""
    top = old.partition("/")[0]
    return top.startswith(".") and top != ".claude" and top != new.partition("/")[0]


def _dead_links(file: Instructions, absent: set[str], project: Project) -> Iterator[Finding]:
    """A link in memory says by its form that a file is there, so it needs no history."""
    workspace = project.workspace
    linked = set(filter(paths.extension, absent & linked_words(file.body.text))) if file.is_memory else set()
    if not linked or re.match(_TITLE_OF_A_TEMPLATE, file.body.text):
        return
    for link in links(file.source):
        written = link.target.text.partition("#")[0]
        if written not in linked or not link.path or link.span.text.startswith("!") or written.startswith("/"):
            continue
        places = [paths.join(folder, link.path) for folder in (paths.parent(file.source.path), file.folder)]
        if any(map(workspace.files.exists, places)) or not workspace.is_surely_absent(places[0]):
            continue
        if instructs(workspace, file, link.span) and not is_made(link.span) and not re.search(_STAND_IN, written):
            linked.remove(written)
            message = f"{quoted(written)} is not there, so Claude reads nothing when it follows this link."
            guess = did_you_mean(paths.name(link.path), workspace.files.names(paths.parent(places[0])))
            span = link.target._replace(end=link.target.start + len(written))
            yield Finding(SUSPECTED, span, message, f"Add the file, or correct the link.{guess}")


def _unchecked(
    project: Project, absent: dict[Instructions, list[str]], judged: set[tuple[Instructions, str]], dead: set[Span]
) -> Iterator[Finding]:
    """One note for all the paths on which a shallow or partial clone cannot give the evidence."""
    past = history(project) if absent else None
    if past is None or not (past.is_too_shallow or past.has_failed):
        return
    workspace = project.workspace
    open_questions: list[Span] = []
    for file, words in absent.items():
        unjudged = (word for word in words if file.is_for_this_project and (file, word) not in judged)
        likely = {word for word in unjudged if "/" in word and (paths.extension(word) or word.endswith("/"))}
        likely = {word for word in likely if not re.search(_STAND_IN, word)}
        missing = {word for word in likely if workspace.is_surely_absent(paths.join(file.folder, word.lstrip("/")))}
        first = {span.text: span for span in reversed(list(places_of(file.body, missing)))} if missing else {}
        open_questions += sorted((span for span in first.values() if span not in dead), key=lambda span: span.start)
    if open_questions:
        reason = "This clone is shallow" if past.is_too_shallow else "git could not read all of this clone's history"
        message = (
            f"{reason}, so cclint could not tell which missing paths and commands were once there. "
            f"The instructions name {counted(len(open_questions), 'such path')}."
        )
        remedy = "Lint a full clone. For `actions/checkout`, set `fetch-depth: 0` and no `filter`."
        yield Finding(SUSPECTED, open_questions[0], message, remedy, impact=ADVICE)

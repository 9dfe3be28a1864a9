"""Faults of `paths`, which rules and skills read alike."""

import json
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cclint.checks.memory.pattern_mistakes import (
    files_below,
    for_files_only,
    matches_any,
    mistake_in,
    respelt,
    still_loading,
    without_brackets,
)
from cclint.checks.rule import PROVEN, SUSPECTED, Context
from cclint.claude.globs import PathList, PathPattern, matching, path_matcher, path_patterns, pattern_ranges
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix
from cclint.phrases import quoted
from cclint.syntax.data import Node

_FOLDER_TAKEN = "as in `.gitignore`, it cannot exclude a file whose whole folder another pattern matches"


class ScopedBy(NamedTuple):
    """The `paths` that a rule or skill waits for."""

    field: Node
    noun: str
    scope: Scope
    folder: str  # what the patterns count from


def never_matching(scoped: ScopedBy, context: Context) -> Iterator[Finding]:
    field = scoped.field
    if all(pattern.text[0] == "!" for pattern in path_patterns(field)):
        message = (
            f"Every pattern in `paths` begins with `!`. Such a pattern only excludes files that an earlier one has "
            f"matched, so no file matches and the {scoped.noun} never loads."
        )
        widened = ["**/*.*", *(for_files_only(pattern.text, PathList()) for pattern in path_patterns(field))]
        remedy = (
            f"Begin with a pattern for the files that it is for. To match everything else, write {_as_list(widened)}."
        )
        yield Finding(PROVEN, field.key_span, message, remedy)
        return
    faults = [fault for node in field.walk() if node.string and (fault := _misspelt(node, scoped, context))]
    yield from faults
    files, patterns = _files(scoped, context), [pattern for pattern in path_patterns(field) if pattern.text[0] != "!"]
    idle = [pattern for pattern in patterns if not matches_any(pattern.text, files)] if files and not faults else []
    if idle:
        yield from _unmatched(patterns, scoped, context) if idle == patterns else _mistyped(idle, scoped, files)
    elif files and not faults:
        yield from _all_excluded(scoped, files)


def _all_excluded(scoped: ScopedBy, files: PathList) -> Iterator[Finding]:
    patterns = path_patterns(scoped.field)
    exclusions = [pattern for pattern in patterns if pattern.text[0] == "!"]
    if exclusions and not any(matching([pattern.text for pattern in patterns], files)):
        message = f"The `!` patterns exclude every file that the others match, so the {scoped.noun} never loads."
        yield Finding(SUSPECTED, exclusions[-1].span, message, "Exclude only the files that it is not for.")


def ignored_negation(scoped: ScopedBy, context: Context) -> Iterator[Finding]:
    patterns = path_patterns(scoped.field)
    texts = [pattern.text for pattern in patterns]
    for at, pattern in enumerate(patterns):
        if pattern.text[0] == "!" and (path := still_loading(texts, at, files := _files(scoped, context))):
            is_too_early = all(text[0] == "!" for text in texts[:at])
            why = "it must come after the pattern that it limits" if is_too_early else _FOLDER_TAKEN
            message = f"This `!` pattern does not keep the {scoped.noun} from loading for `{path}`: {why}."
            corrected = sorted((for_files_only(text, files) for text in texts), key=lambda text: text[0] == "!")
            works = not any(
                text[0] == "!" and still_loading(corrected, index, files) for index, text in enumerate(corrected)
            )
            remedy = f"Write {_as_list(corrected)}." if works else "List only the files that it is for, without `!`."
            yield Finding(PROVEN, pattern.span, message, remedy)
            return


def _misspelt(node: Node, scoped: ScopedBy, context: Context) -> Finding | None:
    """One finding for a string, however many of its patterns are wrong."""
    files, patterns = _files(scoped, context), path_patterns(node)
    if (corrected := without_brackets(node.string or "")) and not matches_any(node.string or "", files):
        span, reason, is_exact = node.span, "a list that is not valid YAML is read as text, with its brackets", True
    else:
        mistakes = {one: mistake_in(one.text, files, scoped.folder, context.workspace.root) for one in patterns}
        wrong = {pattern: mistake for pattern, mistake in mistakes.items() if mistake and mistake.evidence is PROVEN}
        if all(_is_covered(mistake.instead, scoped, files) for mistake in wrong.values()):
            return None
        span, reason = next((pattern.span, mistake.reason) for pattern, mistake in wrong.items())
        texts = [wrong[pattern].instead if pattern in wrong else pattern.text for pattern in patterns]
        corrected = ", ".join(filter(None, texts)) if all(texts) else None
        is_exact = all(mistake.is_exact for mistake in wrong.values())
    message = f"{quoted(span.text)} does not match the files that it is meant for: {reason}."
    if corrected is None:
        return Finding(PROVEN, span, message, "Write it from that folder down, as in `src/**`.")
    fix = partial(_respell, node, corrected, scoped, context) if is_exact else None
    remedy = f"Write {quoted(json.dumps(corrected, ensure_ascii=False), 200)}, with the quotation marks."
    return Finding(PROVEN, span, message, remedy, fix)


def _respell(node: Node, corrected: str, scoped: ScopedBy, context: Context) -> Fix | None:
    """Only if the patterns then match. A skill that begins to load can approve tools and run commands."""
    span = node.span._replace(end=node.span.start + len(node.span.text.rstrip()))
    keeps_single_quotes = span.text.startswith("'") and "'" not in corrected
    written = f"'{corrected}'" if keeps_single_quotes else json.dumps(corrected, ensure_ascii=False)
    patterns = [corrected[start:end] for start, end in pattern_ranges(corrected)]
    files, tree = _files(scoped, context), context.workspace.layout.tree
    matched = (paths.child(scoped.folder, path) for path in matching(patterns, files))
    # A file that is only built or lying about here is no evidence for a rule that others share.
    if files and not any(tree.is_tracked(path) or not tree.is_tracked(span.path) for path in matched):
        return None
    return Fix("Correct `paths`", [Edit(span, written)], safe=scoped.noun == "rule" and bool(files))


def _as_list(patterns: list[str]) -> str:
    return quoted(json.dumps(patterns, ensure_ascii=False), 200)


def _is_covered(meant: str | None, scoped: ScopedBy, files: PathList) -> bool:
    """Whether the other patterns take every file that a misspelt one means."""
    wanted = list(matching([meant], files)) if meant else []
    return bool(wanted) and all(map(path_matcher([pattern.text for pattern in path_patterns(scoped.field)]), wanted))


def _unmatched(patterns: list[PathPattern], scoped: ScopedBy, context: Context) -> Iterator[Finding]:
    workspace, message = context.workspace, f"No file in the project matches `paths`, so the {scoped.noun} never loads."
    if any(workspace.may_be_elsewhere(paths.join(scoped.folder, p.text.replace("*", "x"))) for p in patterns):
        return
    for pattern in patterns:
        fault = mistake_in(pattern.text, _files(scoped, context), scoped.folder, workspace.root)
        if fault and fault.instead:
            yield Finding(SUSPECTED, pattern.span, message, f"Did you mean {quoted(fault.instead)}?")
            return


def _mistyped(idle: list[PathPattern], scoped: ScopedBy, files: PathList) -> Iterator[Finding]:
    """Beside patterns that match, one that does not is usually a precaution. Not so if it is a letter off."""
    for pattern in idle:
        guess = respelt(pattern.text, files)
        if guess != pattern.text and matches_any(guess, files) and not _is_covered(guess, scoped, files):
            message = f"No file matches {quoted(pattern.text)}, so it never makes the {scoped.noun} load."
            yield Finding(SUSPECTED, pattern.span, message, f"Did you mean {quoted(guess)}?")


def _files(scoped: ScopedBy, context: Context) -> PathList:
    """No files for a rule or skill that serves other projects too."""
    own = scoped.scope not in (Scope.USER, Scope.LOOSE) and paths.is_within(scoped.folder, context.workspace.root)
    return files_below(context.workspace, scoped.folder) if own else PathList()
